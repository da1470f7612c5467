// What the steering actions share. They are meant to run in every tick: a body is given a velocity,
// which it keeps until it is given another, and anything else is moved by one tick's worth.
#ifndef WU_BLOCKS_STEERING_STEERING_H
#define WU_BLOCKS_STEERING_STEERING_H

#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"

#define WU_SPEED_FIELD(owner)                                                                      \
    WU_FIELD(owner, speed, .initial = "40", .in_3d = "2.5", .range = {0, 1e5}, .unit = "px/s",     \
             .help = "How fast.")

// Goes and looks along `way`, which may have any length; zero stops it.
void wu_steer(wu_world *world, wu_entity entity, wu_vec way, wu_fixed speed);
// The same, without overshooting the end of `way`. Returns whether this step gets there.
bool wu_steer_by(wu_world *world, wu_entity entity, wu_vec way, wu_fixed speed);

// Sets a body's velocity, from which its motion then follows.
void wu_steer_body(wu_world *world, wu_entity entity, wu_body *body, wu_vec velocity);

// Whether the body's last move that way was stopped.
bool wu_is_walled_in(const wu_world *world, const wu_body *body, wu_vec way);
// Whether it stands, and one tick's step that way would take its toes off the ground.
bool wu_nears_ledge(wu_world *world, wu_entity entity, wu_vec way, wu_fixed speed);
bool wu_mover_nears_ledge(const wu_world *world, const wu_mover *mover, wu_vec way, wu_fixed speed);

// How far apart two with "spacing" or "crowd" keep their middles; else 0.
wu_fixed wu_room_between(const wu_world *world, wu_entity a, wu_entity b);

// The highest lip for a body whose paths are walked, as in 3D those of one that falls are; else 0.
wu_fixed wu_path_step_of(const wu_world *world, const wu_body *body);

#endif
