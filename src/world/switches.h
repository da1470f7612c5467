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

#endif
