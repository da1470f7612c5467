// A flat land for tests: stone up to y = 3, then grass, on which one stands at y = 4.
#ifndef WU_TESTS_LAND_H
#define WU_TESTS_LAND_H

#include "support/edit.h"
#include "support/items.h"

#include "blocks/land/loaded.h"
#include "blocks/land/stored.h"
#include "windup/physics.h"

#define FLAT_CUBES                                                                                 \
    "'stone': {'values': {'hardness': 3}}, 'grass': {}, 'brick': {'material': 'hard'},"            \
    " 'water': {'liquid': true}, 'fern': {'solid': false}"
#define LAND_SCENE(land, player, entities)                                                         \
    "{'extends': 'stock/3d/scene.prefab.json', 'components': {'land':"                             \
    " {'generator': 'flat.generator.json', 'seed': 1, 'reach': 1, 'find_start': false" land "}},"  \
    " 'entities': [{'name': 'player', 'at': [0.5, 4, 0.5], 'components': {'body':"                 \
    " {'size': [0.6, 1.6, 0.6], 'step_height': 1}" player "}}" entities "]}"

// With a prefab, each chunk has one of it at (8.5, 4, 8.5).
static inline void put_flat_land(const char *prefab) {
    put_json("flat.cubes.json", "{'cubes': {" FLAT_CUBES "}}");
    put_json("native.prefab.json", "%s", prefab ? prefab : "{}");
    put_file("placing.lua", "return function(chunk)\n"
                            "  chunk:place(chunk.x + 8, 4, chunk.z + 8, 'native.prefab.json')\n"
                            "end\n");
    put_json("flat.generator.json",
             "{'cubes': 'flat.cubes.json', 'height': 12, 'fields': {'ground': 4},"
             " 'strata': ['grass', 'stone']%s}",
             prefab ? ", 'script': 'placing.lua', 'prefabs': ['native.prefab.json']" : "");
}

static inline wu_vec at(double x, double y, double z) {
    return wu_vec_of(wu_from_double(x), wu_from_double(y), wu_from_double(z));
}

// Long enough for all that was loaded to be put away.
static inline void go_to(double x, double z) {
    wu_teleport(world, named("player"), at(x, 4, z));
    play("12");
}

static inline void go_and_come_back(void) {
    go_to(1000.5, 0.5);
    assert_null(wu_cube_kind_at(world, (wu_cube_place){0}));
    go_to(0.5, 0.5);
}

static inline bool is_stored(int64_t x, int64_t z) {
    wu_buffer record = {0};
    bool found = wu_fetch_stored_chunk(world, wu_land_name(world), x, z, &record);
    free(record.bytes);
    return found;
}

#endif
