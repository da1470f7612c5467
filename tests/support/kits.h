// Scenes of a small kit, whose models are plain boxes.
#ifndef WU_TESTS_KITS_H
#define WU_TESTS_KITS_H

#include "support/play.h"

#include "blocks/kits/assembly.h"
#include "blocks/kits/kit.h"
#include "blocks/physics/physics.h"
#include "world/frame.h"

// `more` are further pieces, and start with a comma.
static inline void put_kit(const char *more) {
    put_json("slab.model.json", "{'shapes': [{'from': [-1, -0.25, -1], 'to': [1, 0, 1]}]}");
    put_json("wall.model.json", "{'shapes': [{'from': [-1, 0, -1], 'to': [1, 3, -0.75]}]}");
    put_json(
        "cube.model.json",
        "{'materials': {'rock': '#888'}, 'shapes': [{'box': [0.2, 0.2, 0.2], 'material': 'rock'}]}");
    put_json("a.kit.json",
             "{'pieces': {'floor': {'model': 'slab.model.json', 'material': 'stone'},"
             " 'wall': 'wall.model.json',"
             " 'pebble': {'model': 'cube.model.json', 'free': true, 'boxes': 'none'}%s}}",
             more);
}

// The insides of "pieces", and any further keys, which start with a comma.
#define SCENE_OF(pieces, keys)                                                                     \
    "{'extends': 'stock/3d/scene.prefab.json', 'kit': 'a.kit.json', 'pieces': [" pieces "]" keys "}"

static inline wu_vec place(double x, double y, double z) {
    return wu_vec_of(wu_from_double(x), wu_from_double(y), wu_from_double(z));
}

#define assert_place(vec, x, y, z)                                                                 \
    assert_string_equal(wu_text_of_vec(vec).text, wu_text_of_vec(place(x, y, z)).text)

static inline int box_count(void) {
    return wu_scene_assembly(world)->boxes.count;
}

static inline const wu_piece *box_at(int index) {
    assert_in_range(index, 0, box_count() - 1);
    return (const wu_piece *)wu_scene_assembly(world)->boxes.items + index;
}

static inline bool is_solid_at(double x, double y, double z) {
    return !wu_box_is_free(world, (wu_box){place(x, y, z), place(x + 0.001, y + 0.001, z + 0.001)},
                           WU_LAYER_WORLD);
}

// Where a ray from above ends; far below if it meets nothing.
static inline double ground_at(double x, double z) {
    wu_hit hit;
    return wu_cast_ray(world, place(x, 50, z), place(0, -100, 0), (wu_filter){WU_LAYER_WORLD}, &hit)
               ? wu_to_double(hit.position.y)
               : -100;
}

#endif
