// Works out one tone. The corners of its wave are rounded over two samples (polyBLEP), which keeps
// high notes from folding back as a whine.
#include "audio/synth.h"

#include "base/hash.h"
#include "base/maths.h"

#include <math.h>

enum { CONTROL_STEP = 16 }; // samples between two looks at pitch, duty and filters

static double within(double value, double least, double most) {
    return fmax(least, fmin(value, most));
}

static double up_by(double semitones) {
    return wu_pow(2, within(semitones, -240, 240) / 12);
}

// What rounds off a jump from -1 to 1 at phase 0.
static double rounding(double phase, double step) {
    double after = phase / step, before = (1 - phase) / step;
    if (after < 1) return -(1 - after) * (1 - after);
    return before < 1 ? (1 - before) * (1 - before) : 0;
}

typedef struct {
    double phase, step, duty;
    double held, next; // by "crunch"
    wu_random random;
} oscillator;

static double noise(oscillator *self) {
    return (double)(wu_random_next(&self->random) >> 40) / (1 << 23) - 1;
}

static double wave_at(oscillator *self, int wave) {
    double phase = self->phase, step = self->step, duty = self->duty;
    switch (wave) {
    case WU_SQUARE:
        return (phase < duty ? 1 : -1) - (duty * 2 - 1) + rounding(phase, step) -
               rounding(phase - duty + (phase < duty), step);
    case WU_TRIANGLE: return phase < 0.25 ? phase * 4 : fabs(phase * 4 - 3) - 1;
    case WU_SAW: return 1 - phase * 2 + rounding(phase, step);
    case WU_SINE: return wu_sine(phase * 360);
    case WU_CRUNCH: return self->held + (self->next - self->held) * fmax(1 - (1 - phase) / step, 0);
    default: return noise(self);
    }
}

static double oscillate(oscillator *self, int wave) {
    double sample = wave_at(self, wave);
    self->phase += self->step;
    if (self->phase < 1) return sample;
    self->phase -= 1;
    self->held = self->next;
    self->next = noise(self);
    return sample;
}

// A state-variable filter with trapezoidal integrators, which stays stable while it sweeps.
typedef struct {
    double gain, damping;
    double band, low;
} filter;

static void tune(filter *self, double hertz, double resonance, int rate) {
    double degrees = 180 * within(hertz, 10, rate * 0.45) / rate;
    self->gain = wu_sine(degrees) / wu_cosine(degrees);
    self->damping = sqrt(2) * (1 - 0.9 * resonance);
}

static double pass(filter *self, double sample, bool high) {
    double gain = self->gain;
    double band = (self->band + gain * (sample - self->low)) / (1 + gain * (gain + self->damping));
    double low = self->low + gain * band;
    self->band = 2 * band - self->band;
    self->low = 2 * low - self->low;
    return high ? sample - self->damping * band - low : low;
}

static double semitones_at(const wu_tone *tone, double time) {
    double semitones = tone->slide * time;
    if (tone->vibrato > 0) semitones += tone->vibrato * wu_sine(tone->vibrato_rate * time * 360);
    if (!tone->steps.count) return semitones;
    int64_t step = (int64_t)(time / tone->step_time), count = tone->steps.count;
    const double *steps = tone->steps.items;
    return semitones + steps[tone->steps_repeat ? step % count : wu_min(step, count - 1)];
}

static double loudness_at(const wu_tone *tone, double time) {
    double level = tone->level;
    if (tone->tremolo > 0)
        level *= 1 - tone->tremolo * (1 - wu_cosine(tone->tremolo_rate * time * 360)) / 2;
    if (time < tone->attack) return level * (1 + tone->punch) * time / tone->attack;
    time -= tone->attack;
    if (time < tone->hold) return level * (1 + tone->punch * (1 - time / tone->hold));
    time -= tone->hold;
    double left = time < tone->decay ? 1 - time / tone->decay : 0;
    return level * left * left * (tone->hold > 0 ? 1 : 1 + tone->punch);
}

void wu_add_tone(const wu_tone *tone, uint64_t seed, int rate, float *samples, int64_t count) {
    int64_t first = (int64_t)(tone->delay * rate);
    int64_t end = wu_min(count, (int64_t)ceil(wu_tone_ends(tone) * rate));
    oscillator wave = {.random = {seed}};
    filter low = {0}, high = {0};
    wave.next = noise(&wave);
    for (int64_t i = first; i < end; i++) {
        double time = (double)(i - first) / rate;
        if ((i - first) % CONTROL_STEP == 0) {
            double hertz = tone->pitch * up_by(semitones_at(tone, time));
            double sweep = up_by(tone->filter_slide * time);
            wave.step = within(hertz, 1, fmin(20000, rate * 0.45)) / rate;
            wave.duty = within(tone->duty + tone->duty_slide * time, 0.05, 0.95);
            if (tone->low_pass > 0) tune(&low, tone->low_pass * sweep, tone->resonance, rate);
            if (tone->high_pass > 0) tune(&high, tone->high_pass * sweep, 0, rate);
        }
        double sample = oscillate(&wave, tone->wave);
        if (tone->low_pass > 0) sample = pass(&low, sample, false);
        if (tone->high_pass > 0) sample = pass(&high, sample, true);
        samples[i] += (float)(sample * loudness_at(tone, time));
    }
}
