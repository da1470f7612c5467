// Plays a game from a test, by the same inputs as a player's.
#ifndef WU_TESTS_PLAY_H
#define WU_TESTS_PLAY_H

#include "support/test.h"

#include "tools/check.h"
#include "windup/game.h"

// Like TEST, and closes the game afterwards.
#define GAME_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_game)

int leave_game(void **state);

// The game that was opened last, and its world.
extern wu_game *game;
extern wu_world *world;

// Opens a folder or a map, and fails on any problem. try_game leaves them in test_problems.
void open_game(const char *path);
bool try_game(const char *path);
bool try_desc(wu_game_desc desc);

// Writes main.scene.json, with ' for ", and a game.json if there is none, then opens them. Also
// writes test.tileset.json, whose 16 px tiles are: # solid, - one-way, H ladder, / and L ramps that
// rise and fall to the right, and ~ solid of the material "ice".
WU_PRINTF(1) void open_scene(const char *format, ...);
WU_PRINTF(1) bool try_scene(const char *format, ...);

// Lines of a replay, with ";" for a line's end: play("30 right; 12 right jump; 60").
WU_PRINTF(1) void play(const char *format, ...);

// These fail if there is no such entity or component.
wu_entity named(const char *name);
void *component_of(const char *name, const wu_component *component);
wu_vec position_of(const char *name);

// How many events of this name the last `play` raised.
int events_seen(const char *name);

// Leaves what `windup check` finds in the current folder in test_problems.
void check_game(void);

#endif
