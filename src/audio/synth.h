// The synthesizer: a small recipe becomes a sound. docs/sound.md says what the fields do.
#ifndef WU_AUDIO_SYNTH_H
#define WU_AUDIO_SYNTH_H

#include "assets/sound.h"

enum { WU_SQUARE, WU_TRIANGLE, WU_SAW, WU_SINE, WU_NOISE, WU_CRUNCH };

// One wave, with its envelope and its filters. Times are in seconds, and intervals in semitones.
typedef struct {
    int32_t wave;
    double pitch, level;
    double delay, attack, hold, decay, punch;
    double slide, vibrato, vibrato_rate, tremolo, tremolo_rate;
    wu_list steps; // double
    double step_time;
    bool steps_repeat;
    double duty, duty_slide;
    double low_pass, high_pass, filter_slide, resonance;
} wu_tone;

static inline double wu_tone_ends(const wu_tone *tone) {
    return tone->delay + tone->attack + tone->hold + tone->decay;
}

// Adds the tone to `count` samples in mono, at `rate`. The seed is for noise.
void wu_add_tone(const wu_tone *tone, uint64_t seed, int rate, float *samples, int64_t count);

extern const wu_asset_kind wu_synth_kind;

#endif
