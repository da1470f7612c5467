// How long each system takes. It is measured from outside the world, which never learns of it.
#ifndef WU_PLAY_DEBUG_PROFILE_H
#define WU_PLAY_DEBUG_PROFILE_H

#include "world/world.h"

typedef struct {
    const wu_system *system;
    double seconds; // for a tick, averaged over about the last half second
} wu_system_time;

// Zeroed, it is empty. It holds the systems of one game.
typedef struct {
    WU_ARRAY(wu_system_time) times;
    wu_step_observer observer;
    double (*clock)(void), since;
} wu_profile;

// Call it just before a tick, and give that tick the observer.
const wu_step_observer *wu_profile_tick(wu_profile *profile, double (*clock)(void));
void wu_profile_free(wu_profile *profile);

#endif
