// Which of a game's assets its world needs. See assets/usage.h for how they are counted.
#ifndef WU_PLAY_RESIDENTS_H
#define WU_PLAY_RESIDENTS_H

#include "assets/usage.h"
#include "world/world.h"

// Holds all that the world uses now, so that a snapshot of it can be restored at any later time.
wu_holding wu_hold_assets_of(const wu_world *world);

// Frees what neither this world nor any holder uses. No other world may share its registry.
void wu_free_unused_assets(wu_world *world);

#endif
