// A third-person hero in the yard. It starts at the origin and looks along +z, so "right" is -x.
#ifndef WU_TESTS_HERO_H
#define WU_TESTS_HERO_H

#include "support/yard.h"

#include "blocks/hero/orbit_camera.h"
#include "blocks/hero/third_person.h"

#define HERO_WITH(controller, camera, more, keys)                                                  \
    PLACED("player", 0, 0, 0,                                                                      \
           "'third_person':{" controller "},'orbit_camera':{" camera "},'lock_on':{}" more, keys)
#define HERO HERO_WITH("", "'drift':0", "", "'rules':[]")
#define FOE(name, x, z) PROP(name, x, 0, z, PERSON ",'lock_target':{},'health':1")

static inline wu_body *hero_body(void) {
    return component_of("player", &wu_body_component);
}

static inline wu_third_person *runner(void) {
    return component_of("player", &wu_third_person_component);
}

static inline wu_orbit_camera *orbit(void) {
    return component_of("player", &wu_orbit_camera_component);
}

static inline wu_eye eye_at(double between) {
    return wu_world_aim(world, wu_from_double(between), NULL).outlook.eye;
}

// The most that the hero rises while these inputs are held.
static inline double peak_during(int ticks, const char *held) {
    double peak = y_of("player");
    for (int tick = 0; tick < ticks; tick++) {
        play("1 %s", held);
        if (y_of("player") > peak) peak = y_of("player");
    }
    return peak;
}

#endif
