// Loads a generator with no game, and looks at what it makes.
#ifndef WU_TESTS_GENERATORS_H
#define WU_TESTS_GENERATORS_H

#include "support/test.h"

#include "base/hash.h"
#include "blocks/land/land.h"
#include "blocks/land/making/generator.h"
#include "play/project.h"
#include "windup/game.h"

#define GENERATOR_TEST(function)                                                                   \
    cmocka_unit_test_setup_teardown(function, enter_scratch, leave_generator)
// Ground whose top is at y = 4.
#define FLAT "'fields': {'ground': 4}, 'strata': ['stone']"

static wu_project generator_project;
static const wu_generator *generator;
static uint64_t land_seed;
static wu_cube made_cells[WU_LAND_LAYER * WU_TALLEST_LAND];
static wu_made_chunk made = {made_cells};
static wu_chunk_key made_key;
static bool is_made;

static inline void close_generator(void) {
    if (generator_project.catalogue) wu_project_close(&generator_project);
    generator_project = (wu_project){0};
    generator = NULL;
    is_made = false;
}

static inline int leave_generator(void **state) {
    close_generator();
    land_seed = 0;
    return leave_scratch(state);
}

static inline bool try_generator_file(const char *path) {
    close_generator();
    assert_true(wu_project_open(&generator_project, ".", wu_add_importers, &test_problems));
    const wu_asset *asset =
        wu_load(generator_project.catalogue, path, "generator", (wu_place){0}, &test_problems);
    generator = asset ? asset->data : NULL;
    return generator;
}

static inline bool try_generator(const char *keys) {
    put_json("a.cubes.json",
             "{'cubes': {'stone': {}, 'dirt': {}, 'grass': {}, 'sand': {}, 'ore': {},"
             " 'log': {}, 'leaves': {}, 'ice': {}, 'water': {'liquid': true}}}");
    put_json("folk.prefab.json", "{}");
    put_json("a.generator.json", "{'cubes': 'a.cubes.json', 'height': 32,\n%s}", keys);
    return try_generator_file("a.generator.json");
}

static inline void open_generator(const char *keys) {
    try_generator(keys);
    assert_no_problems();
}

static inline void make_chunk(int64_t x, int64_t z) {
    wu_make_chunk(generator, land_seed, x, z, &made, &test_problems);
    made_key = (wu_chunk_key){x, z};
    is_made = true;
}

static inline wu_name name_of_cube(wu_cube cube) {
    return ((const wu_cubes *)wu_generator_cubes(generator)->data)->kinds[cube].name;
}

static inline wu_name cube_at(int64_t x, int64_t y, int64_t z) {
    wu_chunk_key key = wu_chunk_key_of(x, z);
    if (!is_made || key.x != made_key.x || key.z != made_key.z) make_chunk(key.x, key.z);
    return name_of_cube(made_cells[wu_cube_index(x, y, z)]);
}

static inline bool is_cube(int64_t x, int64_t y, int64_t z, const char *name) {
    return wu_equal(cube_at(x, y, z), name);
}

// By names, so that it does not depend on the order of the kinds.
static inline uint64_t hash_of_chunk(int64_t x, int64_t z) {
    const wu_cube_kind *kinds = ((const wu_cubes *)wu_generator_cubes(generator)->data)->kinds;
    uint64_t hash = 0;
    make_chunk(x, z);
    for (int i = 0; i < WU_LAND_LAYER * wu_generator_height(generator); i++)
        hash = wu_hash_mix(hash, kinds[made_cells[i]].key);
    for (int i = 0; i < made.prefabs.count; i++) {
        const wu_made_prefab *it = &made.prefabs.items[i];
        hash = wu_hash_mix(hash, wu_hash_text(it->prefab->path) + (uint64_t)it->quarters);
        for (int axis = 0; axis < 3; axis++) hash = wu_hash_mix(hash, (uint64_t)it->at.axis[axis]);
    }
    return hash;
}

#endif
