// The ways in which a run takes on files that have changed.
#include "assets/substitutes.h"
#include "blocks/story/dialogue.h"
#include "blocks/ui/widget.h"
#include "play/play.h"
#include "play/reload/carry.h"
#include "script/script.h"
#include "world/state.h"

#include <math.h>
#include <stdlib.h>

// Seconds that an edit to art may take to be played again.
static const double patience = 1;

// A module is only read once it is required, and a scene once it is gone to, which would be too
// late to refuse a broken one.
static wu_game *open_again(const wu_play *play, wu_problems *problems) {
    wu_game *game = wu_game_open(&play->desc.game, problems);
    if (!game) return NULL;
    wu_catalogue *catalogue = game->project.catalogue;
    bool whole = wu_load_edited(catalogue, play->game->project.catalogue, problems);
    const char *path;
    json_t *unused;
    json_object_foreach (wu_noted_files(play->game->project.catalogue), path, unused)
        if (wu_ends_with(path, ".lua") && wu_has_file(catalogue, path))
            whole &= wu_load(catalogue, path, NULL, (wu_place){0}, problems) != NULL;
    if (whole) return game;
    wu_is_no_worse(catalogue, play->game->project.catalogue, problems);
    wu_game_close(game);
    return NULL;
}

// Substitutes let a broken game start, but a broken edit does not replace a version that runs.
static bool is_no_worse(const wu_play *play, const wu_game *game, wu_problems *problems) {
    wu_warn_of_excused(game->project.catalogue, problems);
    return wu_is_no_worse(game->project.catalogue, play->game->project.catalogue, problems);
}

// The replay that is being played, if any, must fit the new game too. Its hashes will not.
static bool bind_replay(wu_play *play, const wu_game *game, wu_problems *problems) {
    if (!play->desc.replay || play->handed_over) return true;
    play->replay_is_astray = true;
    wu_replay_seek(&play->replay, 0);
    if (wu_replay_bind(&play->replay, &game->project.registry, problems)) {
        play->desc.unchecked = true;
        return true;
    }
    wu_replay_bind(&play->replay, &play->game->project.registry, problems);
    return false;
}

static void replace_game(wu_play *play, wu_game *game) {
    wu_game_close(play->game);
    wu_history_free(&play->history);
    play->game = game;
    play->failed = false;
}

bool wu_play_reload(wu_play *play, wu_problems *problems) {
    int64_t tick = wu_tick(play->game->world), sound_tick = tick - play->failed;
    wu_game *game = open_again(play, problems);
    if (!game) return false;
    if (sound_tick != tick) wu_play_seek(play, sound_tick);
    play->dropped.length = 0;
    bool carried = wu_carry_over(play->game, game, play->header.seed, &play->dropped, problems);
    if (!is_no_worse(play, game, problems) || !carried || !bind_replay(play, game, problems)) {
        if (sound_tick != tick) wu_play_seek(play, tick);
        wu_game_close(game);
        return false;
    }
    // The inputs are kept from the very start, for wu_play_again.
    wu_play_cut(play);
    for (int i = 0; i < play->journal.changes.count; i++) {
        wu_input *input = &play->journal.changes.items[i].input;
        *input = wu_translate_input(input, &play->game->project.registry, &game->project.registry);
    }
    replace_game(play, game);
    if (!play->header.reloaded_at) play->header.reloaded_at = wu_max(wu_tick(game->world), 1);
    wu_game_tidy(game);
    wu_play_remember(play);
    return true;
}

static void repeat_orders(const wu_play *play, wu_play *again, int *next) {
    for (; *next < play->asides_passed; ++*next) {
        const wu_aside *aside = &play->journal.asides.items[*next];
        if (aside->tick > again->journal.length) return;
        const char *order = aside->line ? wu_replay_order(aside->line) : NULL;
        wu_buffer reply = {0};
        if (order) wu_play_order(again, "", order, &reply);
        free(reply.bytes);
    }
}

static bool repeat(const wu_play *play, wu_play *again, double deadline) {
    int next = 0;
    wu_play_remember(again);
    repeat_orders(play, again, &next);
    for (int64_t tick = 0; tick < wu_tick(play->game->world); tick++) {
        wu_input input =
            wu_translate_input(wu_journal_at(&play->journal, tick), &play->game->project.registry,
                               &again->game->project.registry);
        if (!wu_play_advance(again, &input)) return false;
        if (play->desc.repeated)
            play->desc.repeated(play->desc.repeated_context, again->game->world);
        if (play->desc.clock && play->desc.clock() > deadline) return false;
        repeat_orders(play, again, &next);
    }
    return true;
}

// Longer words or wider gaps change how much of a line is typed and how far a list has scrolled.
static bool have_come_as_far(const wu_game *a, const wu_game *b) {
    static const wu_component *const left_out[] = {&wu_typewriter_component, &wu_layout_component,
                                                   NULL};
    return wu_world_hash_without(a->world, left_out) == wu_world_hash_without(b->world, left_out);
}

static bool play_again(wu_play *play, bool must_match, wu_problems *problems) {
    wu_play again = {play->desc, open_again(play, problems), problems,
                     .history.budget = play->history.budget};
    const wu_asset *first_scene = again.game ? wu_scene_asset(again.game->world) : NULL;
    double deadline = must_match ? play->desc.clock() + patience : INFINITY;
    if (!again.game || !repeat(play, &again, deadline) ||
        (must_match && !have_come_as_far(again.game, play->game)) ||
        !is_no_worse(play, again.game, problems) || !bind_replay(play, again.game, problems)) {
        wu_play_close(&again);
        return false;
    }
    if (play->header.scene)
        play->header.scene = wu_arena_format(&play->arena, "%s", first_scene->path);
    play->header.reloaded_at = 0;
    replace_game(play, again.game);
    wu_journal_free(&play->journal);
    play->journal = again.journal;
    play->asides_passed = again.asides_passed;
    play->history = again.history;
    play->work = again.work;
    play->dropped.length = 0;
    return true;
}

bool wu_play_again(wu_play *play, wu_problems *problems) {
    return play_again(play, false, problems);
}

bool wu_play_restyle(wu_play *play, wu_problems *problems) {
    wu_problems heard_before = {0};
    bool same = play->desc.clock && !play->failed && !play->header.reloaded_at &&
                play_again(play, true, &heard_before);
    if (same) wu_script_report(play->game->world, &heard_before, NULL);
    wu_problems_free(&heard_before);
    return same || wu_play_reload(play, problems);
}
