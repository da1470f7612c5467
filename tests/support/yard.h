// A 3D scene with a floor of 40 by 40 metres about the origin, whose top is at y = 0.
#ifndef WU_TESTS_YARD_H
#define WU_TESTS_YARD_H

#include "support/arena.h"

#include "world/orientation.h"

#define PLACED(name, x, y, z, components, keys)                                                    \
    "{'name':'" name "','at':[" #x "," #y "," #z "],'components':{" components "}," keys "}"
#define PROP(name, x, y, z, components) PLACED(name, x, y, z, components, "'rules':[]")
#define BLOCK_AT(name, x, y, z, width, height, depth)                                              \
    PROP(name, x, y, z, "'solid':{'size':[" #width "," #height "," #depth "]}")
#define PERSON "'body':{'size':[0.6,1.2,0.6]}"

// The entities are the inside of a JSON list, as a format.
#define YARD(...)                                                                                  \
    open_scene("{'components':{'environment':{'up':'+y','gravity':[0,-30,0]}},"                    \
               "'entities':[" BLOCK_AT("floor", 0, -1, 0, 40, 1, 40) ",%s]}",                      \
               wu_arena_format(&test_arena, __VA_ARGS__))

static inline double z_of(const char *name) {
    return wu_to_double(position_of(name).z);
}

static inline double turn_of(const char *name) {
    return wu_to_double(wu_wrapped_degrees(wu_turn_of(world, named(name))));
}

#define assert_stands_at(name, x, y, z, tolerance)                                                 \
    do {                                                                                           \
        assert_near(x_of(name), x, tolerance);                                                     \
        assert_near(y_of(name), y, tolerance);                                                     \
        assert_near(z_of(name), z, tolerance);                                                     \
    } while (0)

#endif
