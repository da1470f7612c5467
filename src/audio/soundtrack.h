// Makes a mixer play what a world sounds like. After each tick it starts the sounds that were asked
// for, and brings music, sources and buses into line with the world's state. It keeps no pointer
// into the world or its game, so a seek or a reload may come between any two calls.
#ifndef WU_AUDIO_SOUNDTRACK_H
#define WU_AUDIO_SOUNDTRACK_H

#include "audio/mixer.h"
#include "windup/world.h"

enum { WU_FRAMES_IN_A_TICK = WU_MIXER_RATE / WU_TICK_RATE };

typedef struct wu_soundtrack wu_soundtrack;

// The mixer must outlast it.
wu_soundtrack *wu_soundtrack_open(wu_mixer *mixer);
void wu_soundtrack_close(wu_soundtrack *track);

// Single sounds are left out if `muted` is set, in a cutscene that is being skipped, and while
// ticks come much faster than the mixer plays.
void wu_soundtrack_follow(wu_soundtrack *track, const wu_world *world, bool muted);

#endif
