// One note as it sounds. It is worked out a block at a time; its loudness, colour and pitch are
// looked at once a block, and the loudness glides between those.
#ifndef WU_AUDIO_COMPOSER_SOUNDING_H
#define WU_AUDIO_COMPOSER_SOUNDING_H

#include "audio/composer/score.h"

enum { WU_SINE_BITS = 10, WU_LONGEST_STRING = 2048 };

// One turn, and its first sample again.
typedef struct {
    float at[(1 << WU_SINE_BITS) + 1];
} wu_sines;

// A falling tone and a band of noise. Times are in seconds.
typedef struct {
    float hertz, drop, tone, tone_time;
    float noise, noise_time, lowest, highest;
} wu_drum;

typedef struct {
    const wu_instrument *instrument; // or else
    const wu_drum *drum;
    int age, blocks;
    float hertz, force;
    float level, swell, body, bite, tail;  // the envelope, and its factors
    float body_kept, bite_kept, tail_kept; // what a block leaves of those
    uint32_t phases[WU_MOST_PARTIALS], noise;
    float partials[WU_MOST_PARTIALS], partials_kept[WU_MOST_PARTIALS];
    float filters[3];
    int string_at, string_length;
    float tuning, string_last, tuner_in, tuner_out;
    float string[WU_LONGEST_STRING];
} wu_sounding;

void wu_fill_sines(wu_sines *sines);
// Without an instrument, the note is one of the kit's drums.
void wu_start_note(wu_sounding *self, const wu_instrument *instrument, int kit,
                   const wu_score_note *note);
// Gives one block in mono. False if that was its last.
bool wu_sound_note(wu_sounding *self, const wu_sines *sines, float *samples);

#endif
