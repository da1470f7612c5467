// Runs a game's tests: the Lua files in its tests/ folder, and the replays under it.
// docs/testing.md is the manual.
#ifndef WU_TOOLS_TESTING_TESTING_H
#define WU_TOOLS_TESTING_TESTING_H

#include "windup/game.h"
#include "world/draw_list.h"

typedef struct {
    const char *title; // "tests/door.lua: opens with the key", or a file's path alone
    bool passed;
    const char *printed; // by scripts; whole lines, or empty
    const char *remarks; // about the files that were written; the same
} wu_test_result;

typedef struct {
    const char *folder; // the game's; "" for the current one
    void (*add_blocks)(wu_registry *registry);
    const char *only;   // run the tests whose titles hold this; NULL for all
    const char *record; // where the one Lua test that is picked leaves its replay; or NULL
    bool accept, paranoid;
    // Called only when a test asks for a picture.
    bool (*render)(void *context, const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                   wu_problems *problems);
    // Called after each test, whose problems have been added by then. It may clear them.
    void (*report)(void *context, const wu_test_result *result);
    void *context;
    const char *archive; // is played in place of the folder, which gives only the tests; or NULL
} wu_testing_desc;

// False if a test failed, or if there was none to run.
bool wu_run_tests(const wu_testing_desc *desc, wu_problems *problems);

#endif
