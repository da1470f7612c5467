// A game of two scenes, which the jump button goes between. Each has art of its own, and some that
// they share.
#ifndef WU_TESTS_HOUSES_H
#define WU_TESTS_HOUSES_H

#include "support/edit.h"

#include "assets/usage.h"

#define DOOR_TO(scene)                                                                             \
    "{'when': {'is': 'pressed', 'action': 'jump'}, 'run': [{'do': 'go_to_scene', 'scene': '" scene \
    ".scene.json'}]}"

static inline void put_art(const char *name) {
    put_json(wu_arena_format(&test_arena, "%s.pixels.json", name),
             "{'palette': {'x': '#ff0000'}, 'frames': {'a': ['xx', 'xx']}}");
}

// The entities are added to each scene's own, and start with a comma.
static inline void put_houses(const char *in_hall, const char *in_cellar) {
    const char *const arts[] = {"hall", "cellar", "shared", "bat"};
    for (int i = 0; i < WU_COUNT(arts); i++) put_art(arts[i]);
    put_json("bat.prefab.json",
             "{'name': 'bat', 'components': {'sprite': {'sheet': 'bat.pixels.json'}, 'health': 3},"
             " 'rules': [{'on': 'split', 'run': [{'do': 'spawn', 'prefab': 'bat.prefab.json'}]}]}");
    put_json("game.json", "{'scene': 'hall.scene.json'}");
#define HOUSE(name, other)                                                                         \
    "{'rules': [" DOOR_TO(                                                                         \
        other) "], 'entities': [{'at': [9, 9], 'components': {'sprite': {'sheet': '" name          \
               ".pixels.json'}}}, {'at': [9, 9], 'components': {'sprite': {'sheet': 'shared.pixels.json'}}}%s]}"
    put_json("hall.scene.json", HOUSE("hall", "cellar"), in_hall);
    put_json("cellar.scene.json", HOUSE("cellar", "hall"), in_cellar);
#undef HOUSE
}

// Zeroed if it is not loaded.
static inline wu_asset_use use_of(const char *path) {
    wu_arena scratch = {0};
    wu_asset_uses uses = wu_loaded_assets(wu_world_registry(world)->catalogue, &scratch);
    wu_asset_use use = {0};
    for (int i = 0; i < uses.count; i++)
        if (wu_equal(uses.items[i].path, path)) use = uses.items[i];
    wu_arena_free(&scratch);
    return use;
}

#define assert_loaded(name) assert_non_null(use_of(name).path)
#define assert_freed(name) assert_null(use_of(name).path)
#define assert_in(scene) assert_string_equal(wu_scene_asset(world)->path, scene ".scene.json")

// For a development run.
static inline void use_the_door(void) {
    hold("jump", 1);
    hold("", 2);
}

#endif
