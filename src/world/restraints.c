#include "world/restraints.h"

#include "world/clock.h"
#include "world/switches.h"

wu_restraints wu_restraints_of(const wu_world *world) {
    const wu_clock *clock = wu_get(world, wu_scene_entity(world), &wu_clock_component);
    return (wu_restraints){wu_switched_off(world), clock && clock->paused,
                           clock && (clock->speed < WU_ONE || clock->slow_left)};
}

bool wu_track_restraints(wu_restraints *held, wu_restraints before, wu_restraints after) {
    wu_restraints came = {after.switches & ~before.switches, after.paused && !before.paused,
                          after.slowed && !before.slowed};
    *held = (wu_restraints){came.switches | (held->switches & after.switches),
                            came.paused || (held->paused && after.paused),
                            came.slowed || (held->slowed && after.slowed)};
    return came.switches || came.paused || came.slowed;
}

void wu_lift_restraints(wu_world *world, const wu_world *other, wu_restraints held) {
    wu_clock *clock = wu_get(world, wu_scene_entity(world), &wu_clock_component);
    if (clock && held.paused) clock->paused = false;
    if (clock && held.slowed) {
        clock->speed = WU_ONE;
        clock->slow_left = 0;
        clock->slow_speed = 0;
    }
    wu_switch_back_on(world, other, held.switches);
}
