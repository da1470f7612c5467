// A development run of the game in the current folder, with a clock that the test sets.
#ifndef WU_TESTS_RUN_H
#define WU_TESTS_RUN_H

#include "support/play.h"

#include "play/debug/debugger.h"

#define RUN_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_run)

int leave_run(void **state);

// `world` is kept at the run's, so that `named` and the like work.
extern wu_play run;
extern wu_debugger debugger;
// How far the clock moves each time that it is read. A tick's work is one such step.
extern double clock_step;

// Writes main.scene.json as open_scene does, and opens it.
WU_PRINTF(1) void open_run(const char *format, ...);
// The game's path, the clock and the lack of a limit on ticks are filled in.
void open_run_of(wu_play_desc desc);

// Frames of one tick each, with this action held; "" for none.
void hold(const char *action, int ticks);
// Frames in which no tick is due.
void let_pass(double seconds);
// Presses a key and lets it go, then runs one frame in which no tick is due.
void tap(int key);

uint64_t hash_now(void);
// The hash that a replay file leads to, after passing all of its own checks.
uint64_t hash_of_replay(const char *path);

void assert_contains(const char *text, const char *part);
void assert_logged(const char *part);

#endif
