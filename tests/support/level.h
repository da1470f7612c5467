// Small levels of 16 px tiles, for the tests of bodies and their controllers.
#ifndef WU_TESTS_LEVEL_H
#define WU_TESTS_LEVEL_H

#include "support/play.h"

#include "windup/physics.h"
#include "world/world.h"

// `rows` and `entities` are the insides of two JSON lists; the second is a format.
#define LEVEL(rows, ...) LEVEL_WITH_GRAVITY("900", rows, __VA_ARGS__)
#define LEVEL_WITH_GRAVITY(gravity, rows, ...)                                                     \
    open_scene("{'format':1, 'components':{'environment':{'gravity':[0," gravity "]}},"            \
               "'tileset':'test.tileset.json', 'layers':[{'name':'ground','rows':[%s]}],"          \
               "'entities':[%s]}",                                                                 \
               rows, wu_arena_format(&test_arena, __VA_ARGS__))

#define THING(name, x, y, components)                                                              \
    "{'name':'" name "','at':[" #x "," #y "],'components':{" components "}}"

#define assert_near(value, expected, tolerance)                                                    \
    assert_float_equal((float)(value), (float)(expected), (float)(tolerance))

static inline double x_of(const char *name) {
    return wu_to_double(position_of(name).x);
}

static inline double y_of(const char *name) {
    return wu_to_double(position_of(name).y);
}

static inline wu_body *body_of(const char *name) {
    return component_of(name, &wu_body_component);
}

static inline wu_vec point(double x, double y) {
    return wu_vec_of(wu_from_double(x), wu_from_double(y), 0);
}

static inline bool is_free(const char *name) {
    wu_box box;
    return wu_box_of(world, named(name), &box) && wu_box_is_free(world, box, WU_LAYER_WORLD);
}

#endif
