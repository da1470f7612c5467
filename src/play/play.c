#include "play/play.h"

#include <inttypes.h>
#include <stdlib.h>

static bool open_replay(wu_play *play) {
    wu_play_desc *desc = &play->desc;
    wu_bytes text;
    if (!wu_read_text(&play->arena, desc->replay, &text, play->problems) ||
        !wu_replay_open(&play->replay, desc->replay, text.bytes, play->problems))
        return false;
    const wu_replay_header *header = &play->replay.header;
    if (!desc->has_seed) desc->game.seed = header->seed;
    if (!desc->game.scene) desc->game.scene = header->scene;
    desc->game.top_down |= header->top_down;
    return true;
}

static bool replay_still_matches(wu_play *play) {
    if (play->desc.unchecked || play->checks_passed == play->replay.checks.count) return true;
    const wu_replay_check *check = &play->replay.checks.items[play->checks_passed];
    if (check->tick != wu_tick(play->game->world)) return true;
    uint64_t hash = wu_game_hash(play->game);
    if (hash == check->hash) {
        play->checks_passed++;
        return true;
    }
    const char *before =
        play->checks_passed
            ? wu_arena_format(&play->arena, "tick %" PRId64 " still matched", check[-1].tick)
            : "its first check";
    return wu_error(play->problems, check->place, "replay-differs",
                    "the replay differs at tick %" PRId64 " (%s): the hash is now %016" PRIx64
                    "; if the game was meant to change, renew it with --unchecked --record FILE",
                    check->tick, before, hash);
}

bool wu_play_open(wu_play *play, const wu_play_desc *desc, wu_problems *problems) {
    *play = (wu_play){*desc, .problems = problems, .last_recorded_hash = -1, .failed = true};
    if (desc->replay && !open_replay(play)) return false;
    const wu_game_desc *game = &play->desc.game;
    play->game = wu_game_open(game, problems);
    if (!play->game) return false;
    const wu_registry *registry = &play->game->project.registry;
    if (desc->replay && !wu_replay_bind(&play->replay, registry, problems)) return false;
    if (desc->record) {
        // Better to hear now than after an hour of play.
        if (!wu_is_folder(wu_path_folder(&play->arena, desc->record)) || wu_is_folder(desc->record))
            return wu_error(problems, (wu_place){.path = desc->record}, "unwritable",
                            "cannot be written; name a file in a folder that exists");
        const char *scene =
            play->game->is_bare_map ? NULL : wu_scene_asset(play->game->world)->path;
        wu_recorder_start(&play->recorder, registry,
                          (wu_replay_header){game->seed, scene, .top_down = game->top_down});
    }
    play->failed = !replay_still_matches(play);
    return !play->failed;
}

bool wu_play_is_replaying(const wu_play *play) {
    return wu_tick(play->game->world) < play->replay.length;
}

static void record_hash(wu_play *play) {
    int64_t tick = wu_tick(play->game->world);
    if (tick != play->last_recorded_hash)
        wu_record_hash(&play->recorder, tick, wu_game_hash(play->game));
    play->last_recorded_hash = tick;
}

// A replay that is recorded again, to renew its hashes, keeps what its author wrote in it.
static bool next_replayed(wu_play *play, wu_input *input) {
    const char *unread = play->replay.cursor.next_line;
    bool more = wu_replay_next(&play->replay, input);
    if (play->desc.record)
        wu_record_comments(&play->recorder, unread, play->replay.cursor.next_line);
    return more;
}

bool wu_play_step(wu_play *play, const wu_input *live) {
    const wu_play_desc *desc = &play->desc;
    if (play->failed || wu_tick(play->game->world) == desc->ticks) return false;
    wu_input input = *live;
    if (desc->replay && !next_replayed(play, &input) && !desc->hand_over) {
        if (desc->ticks < 0) return false;
        input = (wu_input){0};
    }
    if (desc->record) wu_record_input(&play->recorder, &input);
    play->failed =
        !(desc->paranoid ? wu_game_step_twice : wu_game_step)(play->game, &input, play->problems) ||
        !replay_still_matches(play);
    if (desc->record && wu_tick(play->game->world) % WU_TICKS_BETWEEN_HASHES == 0)
        record_hash(play);
    return !play->failed;
}

bool wu_play_save(wu_play *play) {
    const char *path = play->desc.record;
    if (!path) return true;
    if (wu_play_is_replaying(play) && wu_is_same_file(path, play->desc.replay))
        return wu_error(
            play->problems, (wu_place){.path = path}, "kept",
            "is kept as it was, since it did not play to its end; record to another file");
    record_hash(play);
    return wu_write_file(path, play->recorder.text.bytes, play->recorder.text.length,
                         play->problems);
}

void wu_play_close(wu_play *play) {
    wu_game_close(play->game);
    wu_replay_close(&play->replay);
    free(play->recorder.text.bytes);
    wu_arena_free(&play->arena);
}
