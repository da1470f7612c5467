// Directions: which way an entity looks, and which way another lies.
#ifndef WU_BLOCKS_STEERING_FACING_H
#define WU_BLOCKS_STEERING_FACING_H

#include "logic/actions.h"
#include "windup/physics.h"
#include "world/orientation.h"

// In a block with two parties, `target` is whom it is about and `who` does it.
#define WU_WHO_FIELD(owner)                                                                        \
    WU_FIELD_OF(owner, who, &wu_target_type, .initial = "\"self\"", .help = "Who does it.")

// The body's facing, else that of its "facing" component, else to the right. In 3D it is level and
// of length 1, and follows from the entity's orientation alone.
wu_vec wu_facing_of(const wu_world *world, wu_entity entity);
// Turns it to the nearest of the eight directions; in 3D to any angle, at its "turn_speed" if it
// has one. A `way` of zero changes nothing.
void wu_face(wu_world *world, wu_entity entity, wu_vec way);
// Which way it will face once it has finished turning.
wu_vec wu_heading_of(const wu_world *world, wu_entity entity);
// In 3D: turns it at once, also on screen, and ends any turn that it was making.
void wu_snap_turn(wu_world *world, wu_entity entity, wu_fixed degrees);
wu_vec wu_nearest_of_eight(wu_vec way);

// An offset that is given for an entity as it faces right, or in 3D +z: mirrored, or in 3D turned,
// as it faces now. The second undoes the first.
wu_vec wu_as_it_faces(const wu_world *world, wu_entity entity, wu_vec offset);
wu_vec wu_as_it_sees(const wu_world *world, wu_entity entity, wu_vec way);
// Whether a way lies in a cone of that whole width about the facing. In 3D only its level part
// counts.
bool wu_is_ahead(const wu_world *world, wu_entity entity, wu_vec way, double degrees);

// The middle of the entity's box, or its position if it has none, or the origin if it is gone.
wu_vec wu_middle_of(const wu_world *world, wu_entity entity);
wu_vec wu_middle_of_box(const wu_box *box);
// From one middle to the other; zero if either is gone.
wu_vec wu_way_between(const wu_world *world, wu_entity from, wu_entity to);

// The same direction. Zero stays zero.
wu_vec wu_with_length(wu_vec way, wu_fixed length);

// A body that falls is steered along the ground, and any other in all directions.
static inline bool wu_falls(const wu_world *world, const wu_body *body) {
    return body && body->gravity_scale && wu_environment_of(world)->gravity.y;
}

#endif
