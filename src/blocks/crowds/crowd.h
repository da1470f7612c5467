// A member of a crowd. docs/crowds.md is the manual.
#ifndef WU_BLOCKS_CROWDS_CROWD_H
#define WU_BLOCKS_CROWDS_CROWD_H

#include "blocks/physics/physics.h"

enum { WU_SWARM, WU_FLANK, WU_CIRCLE, WU_FLEE, WU_FOLLOW, WU_CHARGE, WU_HOLD };
enum { WU_FACES_WAY, WU_FACES_GOAL, WU_FACES_FREELY };

typedef struct {
    wu_fixed radius, height, speed, acceleration, mass;
    int32_t manner, faces;
    wu_name goal;
    wu_entity quarry, leader;
    wu_vec offset;
    wu_fixed until, distance, circling, sight;
    wu_vec velocity, knock;
    int32_t knock_left;
    uint32_t mask;
    bool hunts, passes;
} wu_crowd;

typedef struct {
    wu_vec centre, size;
    wu_fixed radius;
} wu_arena_bounds;

extern const wu_component wu_crowd_component, wu_crowd_bounds_component;

static inline wu_box wu_box_of_member(const wu_crowd *crowd, const wu_vec *position, int down) {
    wu_fixed width = 2 * crowd->radius;
    wu_vec size = wu_vec_of(width, crowd->height ? crowd->height : width, 0);
    return wu_box_on(position, &(wu_vec){0}, &size, down);
}

// Throws back one that has no body.
void wu_knock_member(wu_world *world, wu_entity entity, wu_crowd *crowd, wu_vec away,
                     wu_fixed speed);

#endif
