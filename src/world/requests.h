// The engine's own side of requests and answers.
#ifndef WU_WORLD_REQUESTS_H
#define WU_WORLD_REQUESTS_H

#include "windup/requests.h"

// The game calls this after each tick, so that the next one forgets them.
void wu_hand_over_requests(wu_world *world);

// A request that holds a wu_warning.
extern const char wu_warning_request[];
typedef struct {
    const char *id; // static
    wu_name text;
} wu_warning;

// Tells the game's maker of a slip that the game can go on from.
WU_PRINTF(3) void wu_warn_in_play(wu_world *world, const char *id, const char *format, ...);

#endif
