#include "play/play.h"

#include "data/document.h"
#include "world/requests.h"

#include <inttypes.h>
#include <stdlib.h>

// `windup mv` keeps those up to date, so their scenes have missed no rename.
static bool lies_in_game(wu_play *play, const char *file) {
    wu_problems told_later = {0};
    const char *game = wu_game_folder(&play->arena, play->desc.game.path, &told_later);
    wu_problems_free(&told_later);
    for (size_t length = SIZE_MAX; game && strlen(file) < length;) {
        length = strlen(file);
        file = wu_path_folder(&play->arena, file);
        if (wu_is_same_file(file[0] ? file : ".", game[0] ? game : ".")) return true;
    }
    return false;
}

static bool open_replay(wu_play *play) {
    wu_play_desc *desc = &play->desc;
    wu_bytes text;
    if (!wu_read_text(&play->arena, desc->replay, &text, play->problems) ||
        !wu_replay_open(&play->replay, desc->replay, text.bytes, play->problems))
        return false;
    const wu_replay_header *header = &play->replay.header;
    if (header->reloaded_at && !desc->unchecked)
        return wu_error(play->problems, (wu_place){.path = desc->replay}, "reloaded-replay",
                        "cannot be replayed, since the game was reloaded at tick %" PRId64
                        "; add --unchecked to play its inputs all the same",
                        header->reloaded_at);
    if (!desc->has_seed) desc->game.seed = header->seed;
    if (!desc->game.scene) {
        desc->game.scene = header->scene;
        desc->game.scene_named_at = header->scene_place;
        if (!lies_in_game(play, desc->replay)) desc->game.scene_stamp = header->renames;
    }
    desc->game.debug |= header->debug;
    desc->game.top_down |= header->top_down;
    return true;
}

static bool replay_still_matches(wu_play *play) {
    if (play->handed_over || play->checks_passed == play->replay.checks.count) return true;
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
                    "; if the game was meant to change, renew it with `windup test --accept`, "
                    "or with --unchecked --record FILE",
                    check->tick, before, hash);
}

bool wu_play_open(wu_play *play, const wu_play_desc *desc, wu_problems *problems) {
    *play = (wu_play){*desc, .problems = problems, .failed = true,
                      .history.budget = desc->history_budget};
    if (desc->replay && !open_replay(play)) return false;
    play->storage = wu_storage_open(play);
    const wu_game_desc *game = &play->desc.game;
    play->game = wu_game_open(game, problems);
    if (!play->game) return false;
    if (desc->unchecked) play->replay.checks.count = 0; // they may outlast inputs that were cut
    if (desc->replay && !wu_replay_bind(&play->replay, &play->game->project.registry, problems))
        return false;
    // Better to hear now than after an hour of play.
    if (desc->record &&
        (!wu_is_folder(wu_path_folder(&play->arena, desc->record)) || wu_is_folder(desc->record)))
        return wu_error(problems, (wu_place){.path = desc->record}, "unwritable",
                        "cannot be written; name a file in a folder that exists");
    play->header = (wu_replay_header){game->seed, .top_down = game->top_down, .debug = game->debug};
    if (!play->game->is_bare_map)
        play->header.scene =
            wu_arena_format(&play->arena, "%s", wu_scene_asset(play->game->world)->path);
    wu_play_remember(play);
    play->failed = !replay_still_matches(play);
    return !play->failed;
}

bool wu_play_is_replaying(const wu_play *play) {
    return !play->handed_over && wu_tick(play->game->world) < play->replay.length;
}

void wu_play_cut(wu_play *play) {
    int64_t tick = wu_tick(play->game->world);
    if (tick == play->journal.length && play->asides_passed == play->journal.asides.count) return;
    wu_journal_cut(&play->journal, tick, play->asides_passed);
    wu_history_cut(&play->history, tick);
}

// `start` is when the work that it ends began.
static bool end_tick(wu_play *play, double start) {
    const wu_play_desc *desc = &play->desc;
    play->waiting = 0;
    if (!desc->paranoid) play->failed = !wu_game_end_step(play->game, play->problems);
    if (play->failed) return false;
    wu_game_tidy(play->game);
    if (desc->clock) play->work += desc->clock() - start;
    // A run that is only kept in case it fails is spared the cost of hashes.
    if ((desc->record || desc->clock) && play->journal.length % WU_TICKS_BETWEEN_HASHES == 0)
        wu_journal_hash(&play->journal, wu_game_hash(play->game));
    play->asides_passed = play->journal.asides.count;
    wu_play_remember(play);
    return true;
}

bool wu_play_advance(wu_play *play, const wu_input *input) {
    const wu_play_desc *desc = &play->desc;
    wu_play_cut(play);
    wu_journal_input(&play->journal, input);
    double start = desc->clock ? desc->clock() : 0;
    if (desc->paranoid) play->failed = !wu_game_step_twice(play->game, input, play->problems);
    else wu_game_begin_step(play->game, input);
    if (play->may_wait && !play->failed && wu_game_awaits(play->game))
        play->waiting = ++play->waits;
    return play->waiting || end_tick(play, start);
}

bool wu_play_order(wu_play *play, const char *prefix, const char *text, wu_buffer *reply) {
    if (wu_world_failure(play->game->world)) {
        wu_buffer_format(reply, "the game has stopped; wind back first");
        return false;
    }
    wu_play_cut(play);
    // A tick's hash is checked before its orders are obeyed, so this is the last chance to take it.
    wu_journal_hash(&play->journal, wu_game_hash(play->game));
    wu_journal_line(&play->journal, prefix, text);
    play->asides_passed = play->journal.asides.count;
    const char *line = play->journal.asides.items[play->asides_passed - 1].line;
    return wu_game_obey(play->game, line, reply);
}

bool wu_play_command(wu_play *play, const char *command, wu_buffer *reply) {
    return wu_play_order(play, WU_COMMAND_PREFIX, command, reply);
}

void wu_play_answer(wu_play *play, const char *name, json_t *fields) {
    wu_buffer line = {0}, reply = {0};
    wu_buffer_format(&line, "%s%s", name, fields ? " " : "");
    if (fields) wu_json_write(&line, fields, 0);
    if (!wu_play_is_replaying(play) && !wu_play_order(play, WU_ANSWER_PREFIX, line.bytes, &reply) &&
        !wu_world_failure(play->game->world))
        wu_warn(play->problems, (wu_place){.path = play->game->path}, "bad-answer", "%s",
                reply.bytes);
    json_decref(fields);
    free(line.bytes);
    free(reply.bytes);
}

void wu_play_add_service(wu_play *play, wu_service service) {
    *WU_PUSH(&play->services) = service;
}

static void find_place_in_replay(wu_play *play) {
    int64_t tick = wu_tick(play->game->world);
    wu_replay_seek(&play->replay, tick);
    play->checks_passed = 0;
    while (play->checks_passed < play->replay.checks.count &&
           play->replay.checks.items[play->checks_passed].tick <= tick)
        play->checks_passed++;
    play->replay_is_astray = false;
}

// Runs the commands in these lines. Comments are kept too, for a replay that is recorded again.
static void follow_lines(wu_play *play, const char *line, const char *end) {
    wu_play_cut(play);
    for (; line < end; line += strcspn(line, "\n") + 1) {
        const char *order = wu_replay_order(line), *comment = wu_replay_comment(line);
        wu_buffer reply = {0};
        if (!order && comment) wu_journal_line(&play->journal, "", comment);
        if (order && !wu_play_order(play, "", order, &reply) && order[0] != WU_COMMAND_PREFIX[0])
            wu_warn(play->problems,
                    wu_place_in(play->replay.path, play->replay.text,
                                (size_t)(order - play->replay.text)),
                    order[0] == WU_TWEAK_PREFIX[0] ? "bad-tweak" : "bad-answer", "%s", reply.bytes);
        play->asides_passed = play->journal.asides.count;
        free(reply.bytes);
    }
}

// False if the run ends with its replay.
static bool take_replayed_input(wu_play *play, wu_input *input) {
    if (play->replay_is_astray) find_place_in_replay(play);
    const char *unread = play->replay.cursor.next_line;
    bool more = wu_replay_next(&play->replay, input);
    follow_lines(play, unread, play->replay.cursor.next_line);
    if (more) return true;
    play->handed_over = play->desc.hand_over;
    if (!play->handed_over) *input = (wu_input){0};
    return play->handed_over || play->desc.ticks >= 0;
}

static bool begin_tick(wu_play *play, const wu_input *live) {
    if (play->failed || play->has_quit || wu_tick(play->game->world) == play->desc.ticks)
        return false;
    wu_input input = *live;
    if (play->desc.replay && !play->handed_over && !take_replayed_input(play, &input)) return false;
    return wu_play_advance(play, &input);
}

static void pass_on_warnings(wu_play *play) {
    int count;
    const wu_request *requests = wu_requests(play->game->world, &count);
    for (int i = 0; i < count; i++) {
        if (requests[i].kind != wu_warning_request) continue;
        wu_warning warning;
        memcpy(&warning, requests[i].data, sizeof warning);
        wu_warn(play->problems, (wu_place){.path = play->game->path}, warning.id, "%s",
                warning.text);
    }
}

bool wu_play_step(wu_play *play, const wu_input *live) {
    if (!(play->waiting ? end_tick(play, play->desc.clock ? play->desc.clock() : 0)
                        : begin_tick(play, live)))
        return false;
    if (play->waiting) return true;
    play->failed = !replay_still_matches(play);
    pass_on_warnings(play);
    for (int i = 0; i < play->services.count && !play->failed; i++)
        play->services.items[i].serve(play->services.items[i].context, play);
    return !play->failed;
}

bool wu_play_write(const wu_play *play, const char *path, wu_problems *problems) {
    int64_t tick = wu_tick(play->game->world);
    int asides = play->asides_passed;
    wu_recorder recorder;
    wu_replay_header header = play->header;
    header.stored = wu_stored_at_start(play);
    header.chunks = wu_stored_chunks_read(play);
    wu_recorder_start(&recorder, &play->game->project.registry, header);
    json_decref(header.stored);
    json_decref(header.chunks);
    wu_record_journal(&recorder, &play->journal, wu_min(tick, play->journal.length), asides);
    // The state that a failure left is nothing to hold a mended game to.
    if (!play->failed && !play->waiting && !wu_journal_has_hash(&play->journal, tick, asides))
        wu_record_hash(&recorder, tick, wu_game_hash(play->game));
    bool written = wu_write_file(path, recorder.text.bytes, recorder.text.length, problems);
    free(recorder.text.bytes);
    return written;
}

bool wu_play_save(wu_play *play) {
    const char *path = play->desc.record;
    if (!path) return true;
    if (wu_play_is_replaying(play) && wu_is_same_file(path, play->desc.replay))
        return wu_error(
            play->problems, (wu_place){.path = path}, "kept",
            "is kept as it was, since it did not play to its end; record to another file");
    if (play->header.reloaded_at)
        wu_warn(play->problems, (wu_place){.path = path}, "reloaded-replay",
                "cannot be replayed, since the game was reloaded at tick %" PRId64
                "; next time, play the run again before you quit",
                play->header.reloaded_at);
    return wu_play_write(play, path, play->problems);
}

void wu_play_close(wu_play *play) {
    wu_storage_flush(play);
    wu_game_close(play->game);
    wu_storage_close(play->storage);
    wu_replay_close(&play->replay);
    wu_journal_free(&play->journal);
    wu_history_free(&play->history);
    free(play->dropped.bytes);
    free(play->services.items);
    wu_arena_free(&play->arena);
}
