// What the files of this folder share.
#ifndef WU_TOOLS_TESTING_INSIDE_H
#define WU_TOOLS_TESTING_INSIDE_H

#include "play/play.h"
#include "script/script.h"
#include "tools/testing/testing.h"

#define WU_OWN_SOURCE "windup test" // what Lua calls the files in lua/
#define WU_PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct {
    const char *file; // from the game's folder
    const char *title;
    // Of a Lua test only.
    const char *name, *scene;
    int line;
    uint64_t seed;
    int64_t limit; // in ticks
} wu_test;

// One run of all tests.
typedef struct {
    const wu_testing_desc *desc;
    wu_problems *problems;
    WU_ARRAY(wu_test) tests;
    WU_ARRAY(const char *) used_files;
    wu_buffer printed, remarks; // since the last report
    int failures;
    wu_arena arena;
    json_t *overlay; // for an archive
} wu_testing;

// One Lua test, in a game of its own. Its coroutine lies in the world's Lua state but runs between
// ticks, so the game neither waits for it nor sees it, and a snapshot is never taken under it.
typedef struct {
    wu_testing *testing;
    const wu_test *test; // with no name, the file's tests are only listed
    wu_play play;
    lua_State *thread;
    bool ended, failed;
    wu_input input; // for the next tick
    WU_ARRAY(wu_input) inputs;
    WU_ARRAY(int) restarts;    // how many inputs came before each
    uint64_t trail;            // of the states along the way
    WU_ARRAY(wu_event) events; // the latest
    int64_t events_dropped;
    int late_events;  // how many of the latest came after their step, and will be in the next too
    wu_arena listing; // of loaded assets; not on the stack, since Lua's errors jump
} wu_trial;

// testing.c
// A path from the game's folder, as one from the current folder.
const char *wu_testing_path(wu_testing *testing, const char *path);
wu_play_desc wu_testing_play(const wu_testing *testing);
// Runs one tick. False if the run is over or has failed, as it does on a script's error.
bool wu_testing_step(wu_testing *testing, wu_play *play, const wu_input *input);
// Whether this run has used the file before. `path` must last as long as the run.
bool wu_was_used(wu_testing *testing, const char *path);
// Makes the folder for what a failed test leaves behind, and gives a path in it; or NULL.
const char *wu_evidence_path(wu_testing *testing, const char *name, const char *suffix);

// replays.c
void wu_test_replay(wu_testing *testing, const wu_test *test);

// trial.c
void wu_list_lua_tests(wu_testing *testing, const char *file);
void wu_test_lua(wu_testing *testing, const wu_test *test);

// host.c
// Pushes the function that the test's coroutine runs, and its arguments; returns their number.
int wu_push_test_runner(lua_State *lua, wu_trial *trial);
// Adds those that see widgets to the table of its functions, which is on top.
void wu_add_menu_functions(lua_State *lua);

// space.c
void wu_add_space_functions(lua_State *lua);
// The lines of the game's files through which the test came to the line where it is.
void wu_describe_test_callers(const wu_trial *trial, wu_buffer *text);

// pictures.c: NULL if the screen is like tests/NAME.png in all but `spare` pixels, else why not.
const char *wu_compare_screen(wu_testing *testing, const wu_world *world, const char *name,
                              int64_t spare);
// Pushes two sorted lists of "#rrggbb": the colours on the screen, and those of its palettes.
// False, with nothing pushed, if the screen could not be drawn.
bool wu_push_screen_colors(lua_State *lua, wu_testing *testing, const wu_world *world);

#endif
