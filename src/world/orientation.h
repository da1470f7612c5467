// Which way an entity is turned in 3D. At a turn of 0 its front faces +z, and at 90 it faces +x.
#ifndef WU_WORLD_ORIENTATION_H
#define WU_WORLD_ORIENTATION_H

#include "base/affine.h"
#include "windup/world.h"

typedef struct {
    wu_fixed turn, tilt, roll;
    wu_vec spin;
    wu_vec previous; // the three angles, about x, y and z, at the start of the tick
    // Only for show: it is drawn this much lower, which soon fades, so that a step is no jolt.
    wu_fixed sag, sag_before;
} wu_orientation;

extern const wu_component wu_orientation_component;

// An entity with this is drawn where the function says, unless that returns false.
typedef struct {
    bool (*place)(const wu_world *world, const wu_frame *frame, wu_entity entity, wu_affine *place);
} wu_mounted;

extern const wu_component wu_mounted_component;

void wu_add_orientation(wu_registry *registry);

// Whether the scene is in metres with y up, and its ground is x and z.
bool wu_is_3d(const wu_world *world);

// 0 for an entity with no orientation.
wu_fixed wu_turn_of(const wu_world *world, wu_entity entity);
// Gives it an orientation if it has none. On screen it turns during the tick.
void wu_set_turn(wu_world *world, wu_entity entity, wu_fixed degrees);
// The same with no glide.
void wu_cut_to_turn(wu_world *world, wu_entity entity, wu_fixed degrees);

// From -180 up to but not including 180.
wu_fixed wu_wrapped_degrees(wu_fixed degrees);
// The turn that faces along a way's level part.
wu_fixed wu_turn_toward(wu_vec way);
// An offset or a direction, turned about y. Quarter turns are exact.
wu_vec wu_turned(wu_vec vec, wu_fixed degrees);

// An entity between the last two ticks: its position, its rotation, and all of its placement from
// the eye.
wu_vec wu_drawn_position(const wu_frame *frame, const wu_transform *transform);
wu_quaternion wu_drawn_rotation(const wu_world *world, const wu_frame *frame, wu_entity entity);
wu_affine wu_drawn_place(const wu_world *world, const wu_frame *frame, wu_entity entity);

#endif
