// A game in metres has more stock actions: for looking round, locking on, and a hero's moves.
#ifndef WU_PLAY_CONTROLS_3D_H
#define WU_PLAY_CONTROLS_3D_H

#include "world/bindings.h"

// Neither does anything in another game.
void wu_declare_3d_actions(wu_registry *registry);
void wu_bind_3d_actions(const wu_registry *registry, wu_controls *controls);

#endif
