// Plays a stream at any speed, through a windowed sinc that leaves out what the output cannot hold.
#ifndef WU_AUDIO_RESAMPLER_H
#define WU_AUDIO_RESAMPLER_H

#include "assets/sound.h"

enum { WU_BLOCK = 64 }; // frames that are mixed at a time

enum { WU_SINC_LOBES = 12, WU_SINC_STEPS = 128, WU_RESAMPLER_ROOM = 2048 };

// One half of it, which all resamplers can share.
typedef struct {
    float at[(WU_SINC_LOBES + 1) * WU_SINC_STEPS];
} wu_sinc;

void wu_make_sinc(wu_sinc *sinc);

typedef struct {
    wu_stream stream;
    int64_t read, length; // of the stream, whose length is INT64_MAX while it has no known end
    int filled;
    double place; // in `frames`
    float frames[WU_RESAMPLER_ROOM * 2];
} wu_resampler;

// The first and the last millisecond are faded, for sounds that were cut in the middle of a wave.
void wu_resampler_start(wu_resampler *self, wu_stream stream, int64_t length);
// Gives one block, going `step` of the stream's frames for each. False if it was the last.
bool wu_resample(wu_resampler *self, const wu_sinc *sinc, double step, float *block);

#endif
