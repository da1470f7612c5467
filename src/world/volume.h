// An effect in 3D that a shader draws ray by ray, such as a fireball. docs/volumes.md tells of it.
#ifndef WU_WORLD_VOLUME_H
#define WU_WORLD_VOLUME_H

#include "base/affine.h"
#include "world/shader.h"

typedef struct {
    const wu_shader *shader;
    const wu_uniform *values; // in the world, so a list is good only until the next tick
    wu_affine place;          // from the eye; it turns and moves, and does not scale
    float radius, length;     // metres; a beam goes so far along its own z
    float age, duration;      // seconds; the duration is 0 if it has no end
    float seed;               // from 0 to 1
    bool glows;
    float ahead; // it is drawn after what is further ahead of the eye than this
} wu_volume;

// Its start, or for a beam any share of the way to its end.
static inline wu_point wu_along_volume(const wu_volume *volume, float share) {
    return wu_moved_by(&volume->place, wu_point_of(0, 0, volume->length * share));
}

// How far it reaches from there in a direction of length 1.
float wu_reach_of_volume(const wu_volume *volume, wu_point way);

#endif
