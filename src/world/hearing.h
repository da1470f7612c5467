// Menus, dialogue and cutscenes take the input from the rest of the world by being modal.
#ifndef WU_WORLD_HEARING_H
#define WU_WORLD_HEARING_H

#include "windup/world.h"

// The buttons that have just been pressed are not heard again until they have been let go, so that
// one key does not both talk and jump.
void wu_use_up_presses(wu_world *world, int player);

// What the player does, whoever has the input.
bool wu_held_anyway(const wu_world *world, int player, int action);
bool wu_pressed_anyway(const wu_world *world, int player, int action);
bool wu_released_anyway(const wu_world *world, int player, int action);

#endif
