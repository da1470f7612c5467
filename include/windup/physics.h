// Bodies move, solids and tiles stop them, and triggers notice them. docs/movement.md is the
// manual.
//
// Each of these is a box that stands on its entity's position, moved by `offset`. A size with no
// depth is flat, and meets all that is near z = 0; in 3D it is as deep as it is wide. Speeds are
// per second.
#ifndef WINDUP_PHYSICS_H
#define WINDUP_PHYSICS_H

#include "windup/world.h"

enum {
    WU_IDLE,
    WU_RUNNING,
    WU_JUMPING,
    WU_FALLING,
    WU_CLIMBING,
    WU_SLIDING,
    WU_GRIPPING,
    WU_PUSHING,
    WU_PULLING,
    WU_DASHING,
    WU_GRAPPLING
};

typedef struct {
    wu_vec size, offset, velocity;
    wu_fixed gravity_scale, max_fall, step_height;
    uint32_t layers, mask;

    // A controller sets these before the move, and they last for that one move.
    bool floats; // gravity does not pull it
    bool drops;  // one-way platforms and the tops of ladders do not hold it

    // How the last move ended.
    bool grounded, on_ramp, ceiling, crushed;
    int32_t wall, wall_z; // the direction along x and z in which it was stopped, or 0
    wu_entity ground;     // nobody for tiles
    wu_name material;     // of the ground

    // Controllers keep these right, for animation.
    int32_t motion; // WU_IDLE, ...
    wu_vec facing;
} wu_body;

typedef struct {
    wu_vec size, offset, velocity;
    bool one_way;
    int32_t ramp; // WU_NO_RAMP, ...
    wu_name material;
    uint32_t layers;
} wu_solid;

enum { WU_NO_RAMP, WU_RISES_RIGHT, WU_RISES_LEFT, WU_RISES_FRONT, WU_RISES_BACK };

typedef struct {
    wu_vec size, offset;
    int32_t shape; // WU_TRIGGER_BOX or WU_TRIGGER_CIRCLE
    uint32_t mask;
    int32_t inside; // how many bodies
    int32_t digest; // of which they are, for the state hash
} wu_trigger;

enum { WU_TRIGGER_BOX, WU_TRIGGER_CIRCLE };

extern const wu_component wu_body_component, wu_solid_component, wu_trigger_component;
extern const wu_type wu_motion_type;

// The names of events, to compare by address.
extern const char wu_landed_event[], wu_bumped_event[], wu_crushed_event[];
extern const char wu_entered_event[], wu_left_event[], wu_jumped_event[];

// Queries see the world as it is at the moment of asking, also before the first tick. A `mask` has
// one bit for each collision layer; tiles are on the first.

// The box of an entity's body, else of its solid, else of its trigger. False if it has none.
bool wu_box_of(const wu_world *world, wu_entity entity, wu_box *box);

// Whether there is anything to stand on or bump into.
bool wu_has_solids(wu_world *world);
// Whether a box is in no solid. One-way platforms, ladders and bodies do not count.
bool wu_box_is_free(wu_world *world, wu_box box, uint32_t mask);
// Whether a box is free, and a solid, a ramp or a one-way top is right under it.
bool wu_can_stand(wu_world *world, wu_box box, uint32_t mask);

typedef struct {
    uint32_t mask;
    wu_entity ignored; // usually who is asking
} wu_filter;

// As wu_box_is_free, for one who may be a solid itself.
bool wu_box_is_free_of(wu_world *world, wu_box box, wu_filter filter);

typedef struct {
    wu_entity entity; // nobody for tiles
    wu_name material;
    // Of casts only.
    wu_vec position; // where the ray ended, or where the box's min corner did
    wu_vec normal;   // of length 1; zero if the cast started inside
    wu_fixed share;  // of the whole way, from 0 to 1
} wu_hit;

// These find tiles (once for each material), then solids, then bodies. They return how many they
// wrote, which is at most `most`. In 3D the circle is a sphere.
int wu_overlap_box(wu_world *world, wu_box box, wu_filter filter, wu_hit *hits, int most);
int wu_overlap_circle(wu_world *world, wu_vec centre, wu_fixed radius, wu_filter filter,
                      wu_hit *hits, int most);

// These find the first tile, solid or body on a straight line. One-way tops count from above only.
bool wu_cast_ray(wu_world *world, wu_vec from, wu_vec by, wu_filter filter, wu_hit *hit);
bool wu_cast_box(wu_world *world, wu_box box, wu_vec by, wu_filter filter, wu_hit *hit);

#endif
