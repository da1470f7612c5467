// Something that is on or off, for doors and rules to go by.
#ifndef WU_BLOCKS_PUZZLES_SWITCH_H
#define WU_BLOCKS_PUZZLES_SWITCH_H

#include "windup/actions.h"

extern const wu_component wu_switch_component;

// Whether there is a switch with this name or id, and all that have it are on.
bool wu_is_switched_on(const wu_world *world, const wu_cast *cast, wu_name target);

#endif
