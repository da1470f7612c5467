// What keeps the world from running as usual, so that it can be laid at someone's door and lifted.
#ifndef WU_WORLD_RESTRAINTS_H
#define WU_WORLD_RESTRAINTS_H

#include "windup/world.h"

typedef struct {
    uint64_t switches; // as wu_switched_off gives them
    bool paused, slowed;
} wu_restraints;

wu_restraints wu_restraints_of(const wu_world *world);
// Adds to `held` what came between `before` and `after`, and takes away what is no longer there.
// False if nothing came.
bool wu_track_restraints(wu_restraints *held, wu_restraints before, wu_restraints after);
// `held` are restraints of `other`, which `world` has succeeded.
void wu_lift_restraints(wu_world *world, const wu_world *other, wu_restraints held);

#endif
