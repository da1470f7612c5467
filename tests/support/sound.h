// Makes sound files, and measures what is heard.
#ifndef WU_TESTS_SOUND_H
#define WU_TESTS_SOUND_H

#include "support/test.h"

#include "assets/wav.h"

#include <math.h>

#define TURN 6.283185307179586

// Frames of a left and a right sample, at the mixer's rate.
typedef struct {
    float *frames;
    int count;
} recording;

enum { LEFT, RIGHT };

#define assert_within(value, least, most)                                                          \
    do {                                                                                           \
        double found = (value);                                                                    \
        if (!(found >= (least) && found <= (most)))                                                \
            fail_msg("%s is %g, not from %g to %g", #value, found, (double)(least),                \
                     (double)(most));                                                              \
    } while (0)
#define assert_about(value, wanted) assert_within(value, (wanted)*0.97, (wanted)*1.03)
#define assert_silent(value) assert_within(value, 0, 0.002)

// A wave of height 0.5. It starts at its top, so it clicks unless it is faded in.
static inline void put_tone(const char *path, double hertz, double seconds, int rate) {
    wu_wav_writer writer = {rate};
    for (int i = 0; i < lround(seconds * rate); i++) {
        float sample = (float)(cos(TURN * hertz * i / rate) / 2);
        wu_wav_add(&writer, (float[]){sample, sample}, 1);
    }
    assert_true(wu_wav_finish(&writer, path, &test_problems));
}

static inline recording new_recording(int count) {
    return (recording){WU_NEW(&test_arena, float, count * 2), count};
}

static inline recording part_of(recording whole, double from, double seconds) {
    int first = (int)(from * WU_MIXER_RATE), count = (int)(seconds * WU_MIXER_RATE);
    assert_true(first + count <= whole.count);
    return (recording){whole.frames + first * 2, count};
}

// The height of the wave of this frequency.
static inline double height_on(int side, recording heard, double hertz) {
    double along = 0, across = 0;
    for (int i = 0; i < heard.count; i++) {
        double sample = heard.frames[i * 2 + side] * (1 - cos(TURN * i / heard.count));
        along += sample * cos(TURN * hertz * i / WU_MIXER_RATE);
        across += sample * sin(TURN * hertz * i / WU_MIXER_RATE);
    }
    return hypot(along, across) * 2 / heard.count;
}

static inline double height_of(recording heard, double hertz) {
    return height_on(LEFT, heard, hertz);
}

static inline double peak_of(recording heard) {
    double peak = 0;
    for (int i = 0; i < heard.count * 2; i++)
        if (!(fabsf(heard.frames[i]) <= peak))
            peak = isnan(heard.frames[i]) ? INFINITY : fabsf(heard.frames[i]);
    return peak;
}

// The largest step from one frame to the next, which is how a click shows in a low tone.
static inline double jump_in(recording heard) {
    double jump = 0;
    for (int i = 2; i < heard.count * 2; i++)
        jump = fmax(jump, fabsf(heard.frames[i] - heard.frames[i - 2]));
    return jump;
}

#endif
