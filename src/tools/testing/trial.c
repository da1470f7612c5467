// Runs one Lua test, a tick at a time, and turns its inputs into a replay.
#include "tools/testing/inside.h"

#include "base/hash.h"
#include "script/sandbox/sandbox.h"

#include <stdlib.h>

static wu_world *world_of(const wu_trial *trial) {
    return trial->play.game->world;
}

// A line of the built-in Lua files means nothing to the test's author.
static const char *without_own_place(const char *message) {
    static const char start[] = WU_OWN_SOURCE ":";
    const char *end = strstr(message, ": ");
    return end && strncmp(message, start, strlen(start)) == 0 ? end + 2 : message;
}

// Reports at the line where the test has stopped or is waiting. NULL stands for the error it
// raised.
static void fail(wu_trial *trial, const char *id, const char *message) {
    wu_testing *testing = trial->testing;
    wu_arena scratch = {0};
    wu_script_error error = wu_sandbox_explain(trial->thread, &scratch);
    if (!error.place.path)
        error.place = (wu_place){wu_testing_path(testing, trial->test->file), trial->test->line};
    if (!message) message = without_own_place(error.message);
    if (trial->test->name)
        message = wu_arena_format(&scratch, "at tick %lld, %s", (long long)wu_tick(world_of(trial)),
                                  message);
    wu_buffer callers = {0};
    wu_describe_test_callers(trial, &callers);
    wu_error_with_details(testing->problems, error.place, id, message, callers.bytes);
    free(callers.bytes);
    wu_arena_free(&scratch);
    trial->failed = true;
}

static void resume(lua_State *lua, void *context) {
    wu_trial *trial = context;
    int arguments = 0, results;
    if (!trial->thread) {
        trial->thread = lua_newthread(lua);
        luaL_ref(lua, LUA_REGISTRYINDEX);
        arguments = wu_push_test_runner(lua, trial);
        lua_xmove(lua, trial->thread, arguments + 1);
    }
    int status = lua_resume(trial->thread, lua, arguments, &results);
    if (status == LUA_YIELD) lua_pop(trial->thread, results);
    else if (status == LUA_OK) trial->ended = true;
    else fail(trial, "test-failed", NULL);
}

// Lets the test run until it asks for a tick. False if it is over instead.
static bool take_turn(wu_trial *trial) {
    wu_testing *testing = trial->testing;
    wu_world *world = world_of(trial);
    bool entered = wu_script_enter(world, wu_game_entity(world), resume, trial);
    // What the test calls can set off the game's scripts, and they can fail.
    bool well = wu_script_report(world, testing->problems, &testing->printed) && entered;
    if (!trial->failed && wu_world_failure(world))
        fail(trial, "game-failed", wu_world_failure(world));
    trial->failed |= !well;
    return !trial->failed && !trial->ended;
}

// Costs one hash a second, and tells two runs apart even if they end alike.
static uint64_t extend_trail(uint64_t trail, const wu_play *play) {
    if (wu_tick(play->game->world) % WU_TICKS_BETWEEN_HASHES != 0) return trail;
    return wu_hash_mix(trail, wu_game_hash(play->game));
}

static uint64_t finish_trail(uint64_t trail, const wu_play *play) {
    return wu_hash_mix(wu_hash_mix(trail, wu_game_hash(play->game)),
                       (uint64_t)wu_script_errors(play->game->world));
}

static void keep_events(wu_trial *trial) {
    enum { KEPT = 1 << 16 };
    int count, dropped = trial->events.count - KEPT;
    if (dropped > KEPT) {
        memmove(trial->events.items, trial->events.items + dropped, KEPT * sizeof(wu_event));
        trial->events.count = KEPT;
        trial->events_dropped += dropped;
    }
    const wu_event *events = wu_events(world_of(trial), &count);
    // They are compared, since a load or a restart forgets them.
    int known = 0, first_late = trial->events.count - trial->late_events;
    while (known < trial->late_events && known < count &&
           wu_hash_event(&events[known]) == wu_hash_event(&trial->events.items[first_late + known]))
        known++;
    for (int i = known; i < count; i++) *WU_PUSH(&trial->events) = events[i];
    trial->late_events = (int)wu_clamp(wu_count_late_events(world_of(trial)), 0, count - known);
}

static bool step(wu_trial *trial) {
    wu_testing *testing = trial->testing;
    if (trial->inputs.count >= trial->test->limit) {
        fail(trial, "test-too-long",
             "the test has not ended; mend what it waits for, or give it a higher `limit`");
        return false;
    }
    *WU_PUSH(&trial->inputs) = trial->input;
    trial->failed = !wu_testing_step(testing, &trial->play, &trial->input);
    memset(trial->input.typed, 0, sizeof trial->input.typed);
    trial->trail = extend_trail(trial->trail, &trial->play);
    keep_events(trial);
    return !trial->failed;
}

static wu_play_desc play_of(const wu_testing *testing, const wu_test *test) {
    wu_play_desc desc = wu_testing_play(testing);
    desc.game.scene = test->scene;
    desc.game.seed = test->seed;
    desc.has_seed = true;
    return desc;
}

static const char *shell_word(wu_arena *arena, const char *path) {
    if (!path[strspn(path, WU_PLAIN_CHARACTERS "-./")]) return path;
    wu_buffer word = {0};
    wu_buffer_format(&word, "'");
    for (; *path; path++) wu_buffer_format(&word, *path == '\'' ? "'\\'%c" : "%c", *path);
    wu_buffer_format(&word, "'");
    return wu_arena_adopt(arena, word.bytes, word.length + 1);
}

// There are many ways to arrange a world, so none is watched for. The inputs are played again with
// no test present, and are written only if that comes to the same. False if it does not.
static bool write_replay(const wu_trial *trial, const char *path) {
    wu_testing *testing = trial->testing;
    wu_play_desc desc = play_of(testing, trial->test);
    desc.record = path;
    wu_play play;
    bool is_true = true;
    if (wu_play_open(&play, &desc, testing->problems)) {
        wu_problems again = {0};
        play.problems = &again;
        uint64_t trail = 0;
        for (int i = 0, restarts = 0; i < trial->inputs.count; i++) {
            for (; restarts < trial->restarts.count && trial->restarts.items[restarts] == i;
                 restarts++)
                wu_play_answer(&play, "restart", NULL);
            wu_play_step(&play, &trial->inputs.items[i]);
            trail = extend_trail(trail, &play);
        }
        wu_problems_free(&again);
        play.problems = testing->problems;
        play.failed |= wu_script_errors(play.game->world) > 0; // so that no hash of that is kept
        is_true = finish_trail(trail, &play) == finish_trail(trial->trail, &trial->play);
        if (is_true && wu_play_save(&play))
            wu_buffer_format(&testing->remarks, "watch it: windup run %s --replay %s\n",
                             shell_word(&testing->arena, desc.game.path),
                             shell_word(&testing->arena, path));
    }
    wu_play_close(&play);
    return is_true;
}

static void keep_inputs(const wu_trial *trial) {
    wu_testing *testing = trial->testing;
    const wu_test *test = trial->test;
    const char *record = testing->desc->record, *name = wu_path_name(test->file);
    if (!trial->failed && record && !write_replay(trial, record))
        wu_error(testing->problems, (wu_place){wu_testing_path(testing, test->file), test->line},
                 "not-a-replay",
                 "this test changes the world itself, so no replay can repeat it; use inputs only");
    if (!trial->failed || !trial->inputs.count) return;
    name = wu_arena_format(&testing->arena, "%.*s-%s", (int)strlen(name) - 4, name, test->name);
    const char *path = wu_evidence_path(testing, name, ".replay");
    if (path && !write_replay(trial, path))
        wu_buffer_format(&testing->remarks,
                         "there is no replay to watch, since the test changed the world itself\n");
}

static void close_trial(wu_trial *trial) {
    wu_play_close(&trial->play);
    free(trial->inputs.items);
    free(trial->restarts.items);
    free(trial->events.items);
    wu_arena_free(&trial->listing);
}

void wu_test_lua(wu_testing *testing, const wu_test *test) {
    wu_trial trial = {testing, test};
    wu_play_desc desc = play_of(testing, test);
    if (wu_play_open(&trial.play, &desc, testing->problems) &&
        wu_script_report(world_of(&trial), testing->problems, &testing->printed)) {
        while (take_turn(&trial) && step(&trial)) continue;
        keep_inputs(&trial);
    }
    close_trial(&trial);
}

void wu_list_lua_tests(wu_testing *testing, const char *file) {
    wu_trial trial = {testing, &(wu_test){file}};
    wu_play_desc desc = wu_testing_play(testing);
    if (wu_play_open(&trial.play, &desc, testing->problems) &&
        wu_load(trial.play.game->project.catalogue, file, "script", (wu_place){0},
                testing->problems)) {
        // What goes wrong in the first scene fails the tests that start there, not the file.
        for (wu_note note; wu_script_take_note(world_of(&trial), &note);) continue;
        if (take_turn(&trial))
            fail(&trial, "test-failed", "this waits outside a test; move it into one");
    }
    close_trial(&trial);
}
