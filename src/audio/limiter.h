// Keeps a mix from clipping. It runs one block behind, so it has turned down before a peak comes.
#ifndef WU_AUDIO_LIMITER_H
#define WU_AUDIO_LIMITER_H

#include "audio/resampler.h"

#define WU_CEILING 0.95F

// Zeroed, it is ready.
typedef struct {
    float cut; // the share by which it has turned down
    float held[WU_BLOCK * 2], held_peak;
} wu_limiter;

// Takes a block, and gives the one before in its place.
void wu_limit(wu_limiter *self, float *block);

#endif
