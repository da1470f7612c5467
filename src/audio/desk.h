// How loud each bus is at the moment: its own volume, the player's, a fade, and any ducking.
#ifndef WU_AUDIO_DESK_H
#define WU_AUDIO_DESK_H

#include "blocks/sound/sound.h"

typedef struct {
    uint64_t name; // hashed, to outlast a reload
    double fade, fade_from, fade_to, ducking;
    float gain;
    bool pauses;
} wu_fader;

// Zeroed, it is ready.
typedef struct {
    wu_fader faders[WU_MOST_BUSES];
    int count;
} wu_desk;

// Moves on by one tick. `sounding` has a bit for each fader; `at_once` skips to the end of fades.
void wu_desk_follow(wu_desk *desk, const wu_world *world, uint32_t sounding, bool at_once);
// That of "effects" for a bus that there is not.
int wu_fader_of(const wu_desk *desk, const char *bus);

#endif
