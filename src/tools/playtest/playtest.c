#include "tools/playtest/playtest.h"

#include "play/keeping.h"
#include "play/tweak.h"
#include "tools/playtest/sources.h"

#include <stdlib.h>

// Seconds: how long edits must be still, and the most simulation that an edit tries to repeat.
static const double settling = 0.15, quick_to_repeat = 0.4;

static void listen(wu_playtest *test) {
    wu_mark halt = wu_mark_messages(&test->chronicle, wu_playtest_world(test), &test->heard);
    if (halt.text) test->halt = halt;
    test->paused |= halt.text || test->play.failed;
}

static void say(wu_playtest *test, wu_mark_sort sort, const char *text) {
    wu_cut_chronicle(&test->chronicle, wu_playtest_world(test));
    wu_add_mark(&test->chronicle, (wu_mark){wu_tick(wu_playtest_world(test)), sort, text});
}

static void mark_repeated_tick(void *context, wu_world *world) {
    wu_playtest *test = context;
    wu_mark_tick(&test->repeated, world);
    wu_mark_messages(&test->repeated, world, &(wu_problems){0});
}

static void place_hero(wu_playtest *test, wu_vec place) {
    wu_world *world = wu_playtest_world(test);
    wu_entity hero = wu_find(world, "player");
    json_t *change =
        json_pack("{so}", "position", wu_write(wu_world_registry(world), &wu_vec_type, &place));
    if (hero.generation) wu_playtest_tweak(test, hero, "transform", change);
    else say(test, WU_MARK_WARNING, "No entity is named \"player\", so nobody was put there.");
    json_decref(change);
}

bool wu_playtest_open(wu_playtest *test, wu_workspace *workspace, wu_play_desc desc,
                      wu_outset outset, wu_problems *problems) {
    *test = (wu_playtest){.workspace = workspace};
    test->changes_taken = test->changes_seen = wu_change_count(workspace);
    desc.game.drafts = wu_unsaved_texts(workspace);
    if (!wu_resolve_outset(&desc.game, &outset, &test->arena, problems)) return false;
    desc = (wu_play_desc){desc.game,
                          .has_seed = true,
                          .ticks = -1,
                          .clock = desc.clock,
                          .repeated = mark_repeated_tick,
                          .repeated_context = test};
    desc.game.scene = outset.file;
    if (!wu_play_open(&test->play, &desc, &test->heard)) {
        for (int i = 0; i < test->heard.count; i++) {
            const wu_problem *problem = &test->heard.items[i];
            if (!problem->warning)
                wu_error(problems, problem->place, problem->id, "%s", problem->message);
        }
        return false;
    }
    wu_problems_free(&test->heard); // the editor has shown the files' warnings already
    wu_mark_tick(&test->chronicle, wu_playtest_world(test));
    listen(test);
    wu_mark halt = test->halt;
    if (outset.has_place) place_hero(test, outset.place);
    test->halt = halt;
    return true;
}

void wu_playtest_close(wu_playtest *test) {
    wu_play_close(&test->play);
    wu_free_chronicle(&test->chronicle);
    wu_problems_free(&test->heard);
    wu_problems_free(&test->refusal);
    wu_watch_free(&test->watch);
    wu_arena_free(&test->arena);
}

static void go_to(wu_playtest *test, int64_t tick) {
    wu_play_seek(&test->play, tick);
    if (!test->play.failed) wu_play_pass_orders(&test->play);
    wu_chronicle heard_before = {0};
    wu_mark_messages(&heard_before, wu_playtest_world(test), &test->heard);
    wu_free_chronicle(&heard_before);
}

void wu_playtest_step(wu_playtest *test, const wu_input *input) {
    wu_world *world = wu_playtest_world(test);
    if (test->play.failed) go_to(test, wu_tick(world) - 1);
    test->halt = (wu_mark){0};
    wu_cut_chronicle(&test->chronicle, world);
    double start = test->play.desc.clock();
    if (wu_play_step(&test->play, input)) wu_mark_tick(&test->chronicle, world);
    test->work += test->play.desc.clock() - start;
    listen(test);
}

static void find_halt(wu_playtest *test) {
    const wu_chronicle *chronicle = &test->chronicle;
    int64_t tick = wu_tick(wu_playtest_world(test));
    test->halt = (wu_mark){0};
    for (int i = wu_first_mark_from(chronicle, tick + 1) - 1;
         i >= 0 && chronicle->marks.items[i].tick == tick; i--)
        if (chronicle->marks.items[i].sort == WU_MARK_ERROR) test->halt = chronicle->marks.items[i];
}

void wu_playtest_seek(wu_playtest *test, int64_t tick) {
    test->paused = true;
    tick = wu_clamp(tick, wu_play_earliest(&test->play), test->play.journal.length);
    if (tick == wu_tick(wu_playtest_world(test))) return;
    go_to(test, tick);
    find_halt(test);
}

// `answer` is taken over.
static bool end_order(wu_playtest *test, bool well, wu_buffer answer) {
    if (!test->play.failed) test->play.failed = !wu_game_is_well(test->play.game, &test->heard);
    listen(test);
    if (answer.length) say(test, well ? WU_MARK_PRINT : WU_MARK_WARNING, answer.bytes);
    free(answer.bytes);
    return well;
}

bool wu_playtest_tweak(wu_playtest *test, wu_entity entity, const char *component,
                       const json_t *change) {
    wu_buffer reply = {0};
    bool well = wu_play_tweak(&test->play, entity, component, change, &reply);
    if (well) {
        // A drag is many tweaks, and one mark.
        const char *line = test->play.journal.asides.items[test->play.asides_passed - 1].line;
        wu_cut_chronicle(&test->chronicle, wu_playtest_world(test));
        const wu_mark *last = &test->chronicle.marks.items[test->chronicle.marks.count - 1];
        size_t subject = (size_t)(strrchr(line, ':') - line);
        test->chronicle.marks.count -= last->sort == WU_MARK_ORDER &&
                                       last->tick == test->play.journal.length &&
                                       !strncmp(last->text, line, subject);
        say(test, WU_MARK_ORDER, line);
    }
    return end_order(test, well, reply);
}

bool wu_playtest_command(wu_playtest *test, const char *lua) {
    wu_buffer reply = {0};
    say(test, WU_MARK_ORDER, wu_arena_format(&test->arena, WU_COMMAND_PREFIX "%s", lua));
    bool well = wu_play_command(&test->play, lua, &reply);
    return end_order(test, well, reply);
}

// The marks of the run that was repeated, with the orders that it was given.
static void adopt_repeated(wu_playtest *test) {
    wu_chronicle merged = {0};
    const wu_chronicle *repeated = &test->repeated;
    const wu_journal *journal = &test->play.journal;
    int next = 0;
    for (int i = 0; i <= journal->asides.count; i++) {
        const wu_aside *aside = i < journal->asides.count ? &journal->asides.items[i] : NULL;
        int end = aside ? wu_first_mark_from(repeated, aside->tick + 1) : repeated->marks.count;
        for (; next < end; next++) wu_add_mark(&merged, repeated->marks.items[next]);
        if (aside && aside->line && aside->line[0] != WU_ANSWER_PREFIX[0])
            wu_add_mark(&merged, (wu_mark){aside->tick, WU_MARK_ORDER, aside->line});
    }
    merged.scene = wu_arena_format(&merged.arena, "%s", repeated->scene);
    wu_free_chronicle(&test->chronicle);
    test->chronicle = merged;
}

static bool take_on_files(wu_playtest *test, bool (*take)(wu_play *, wu_problems *)) {
    test->changes_taken = test->changes_seen = wu_change_count(test->workspace);
    test->play.desc.game.drafts = wu_unsaved_texts(test->workspace);
    wu_problems_free(&test->refusal);
    test->repeated.scene = test->play.header.scene;
    wu_add_mark(&test->repeated,
                (wu_mark){0, WU_MARK_SCENE, test->repeated.scene, .place = {test->repeated.scene}});
    bool taken = take(&test->play, &test->refusal);
    if (taken) {
        wu_problems_free(&test->refusal);
        test->files_watched = 0;
        if (test->play.header.reloaded_at) say(test, WU_MARK_ORDER, "Reloaded");
        else adopt_repeated(test);
        test->halt = (wu_mark){0};
        if (!test->play.header.reloaded_at) find_halt(test);
        listen(test);
    }
    wu_free_chronicle(&test->repeated);
    return taken;
}

bool wu_playtest_again(wu_playtest *test) {
    return take_on_files(test, wu_play_again);
}

// Saving a draft changes its file to what is running already.
static bool is_running_already(const wu_catalogue *catalogue, const char *file, wu_arena *arena) {
    const char *folder = wu_file_of(catalogue, arena, "");
    const char *path = file + strlen(folder);
    const char *text = json_string_value(wu_draft_in(catalogue, path + (*path == '/')));
    wu_problems unheard = {0};
    wu_bytes saved;
    bool same = text && wu_read_file(arena, file, &saved, &unheard) && wu_equal(saved.bytes, text);
    wu_problems_free(&unheard);
    return same;
}

static bool files_have_changed(wu_playtest *test, double seconds) {
    const wu_catalogue *catalogue = test->play.game->project.catalogue;
    wu_arena scratch = {0};
    json_t *files = wu_noted_files(catalogue), *unused;
    const char *path;
    if (json_object_size(files) != test->files_watched)
        json_object_foreach (files, path, unused)
            wu_watch_add(&test->watch, wu_file_of(catalogue, &scratch, path));
    test->files_watched = json_object_size(files);
    bool settled = wu_watch_poll(&test->watch, seconds), changed = false;
    for (int i = 0; settled && i < test->watch.files.count; i++) {
        wu_watched *file = &test->watch.files.items[i];
        changed |= file->has_changed && !is_running_already(catalogue, file->path, &scratch);
        file->has_changed = false;
    }
    wu_arena_free(&scratch);
    return changed;
}

bool wu_playtest_follow_edits(wu_playtest *test, double seconds) {
    int64_t changes = wu_change_count(test->workspace);
    test->still_for = changes == test->changes_seen ? test->still_for + seconds : 0;
    test->changes_seen = changes;
    bool is_due = changes != test->changes_taken && test->still_for >= settling;
    // An edit that makes no difference to the run so far then leaves all of it within reach.
    return (files_have_changed(test, seconds) || is_due) &&
           take_on_files(test, test->work < quick_to_repeat ? wu_play_restyle : wu_play_reload);
}

bool wu_playtest_is_true(const wu_playtest *test) {
    return !test->play.header.reloaded_at && !test->refusal.errors &&
           test->changes_taken == wu_change_count(test->workspace);
}

const char *wu_playtest_keep(wu_playtest *test, const char *path, wu_problems *problems) {
    wu_play *play = &test->play;
    int64_t tick = wu_tick(wu_playtest_world(test));
    if (!wu_playtest_is_true(test)) {
        wu_error(problems, (wu_place){0}, "reloaded-replay",
                 "The files have changed since this run began; play it again first");
        return NULL;
    }
    if (path) {
        path = wu_file_of(play->game->project.catalogue, &test->arena, path);
        return wu_make_folder(wu_path_folder(&test->arena, path), problems) &&
                       wu_play_write(play, path, problems)
                   ? path
                   : NULL;
    }
    for (int i = 0; i < wu_first_mark_from(&test->chronicle, tick + 1); i++) {
        const wu_mark *mark = &test->chronicle.marks.items[i];
        if (mark->sort != WU_MARK_ERROR) continue;
        wu_error(problems, mark->place, "failing-test",
                 "This test would fail at tick %lld; mend that error and play the run again, or "
                 "go back to before it",
                 (long long)mark->tick);
        return NULL;
    }
    return wu_keep_as_test(play, &test->arena, problems);
}
