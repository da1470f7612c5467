// A system that is switched off neither steps nor draws. All are on until they are switched.
#ifndef WU_WORLD_SWITCHES_H
#define WU_WORLD_SWITCHES_H

#include "world/world.h"

extern const wu_component wu_systems_component;
// A system's name, as a `const wu_system *`.
extern const wu_type wu_system_name_type;

bool wu_system_is_on(const wu_world *world, const wu_system *system);
// The owner is the scene, whose switches end with it, or the game.
void wu_switch_system(wu_world *world, wu_entity owner, const wu_system *system, bool on);

// A bit for each switch that is off. A switch keeps its bit for as long as its owner lasts.
uint64_t wu_switched_off(const wu_world *world);
// `which` are bits of `other`, which may be a world of another registry.
void wu_switch_back_on(wu_world *world, const wu_world *other, uint64_t which);

#endif
