#include "audio/composer/sounding.h"

#include "assets/sound.h"
#include "base/maths.h"

#include <math.h>

enum { BLOCK = WU_SCORE_BLOCK, HIGHEST_HERTZ = 15000 };
#define BLOCK_SECONDS ((float)BLOCK / WU_MIXER_RATE)
#define TURN 4294967296.0F
#define INAUDIBLE 0.002F

// Their tones die before a pitch can be made out, so they suit any key.
static const wu_drum kits[][WU_DRUM_SOUNDS] = {
    {{52, 2.2F, 1, 0.2F, 0.25F, 0.015F, 800, 4000},
     {180, 0.5F, 0.4F, 0.09F, 0.95F, 0.16F, 900, 7000},
     {0, 0, 0, 0.01F, 0.5F, 0.05F, 7000, 14000},
     {0, 0, 0, 0.01F, 0.4F, 0.26F, 6500, 14000},
     {150, 0.6F, 0.65F, 0.2F, 0.15F, 0.04F, 500, 4000},
     {100, 0.6F, 0.7F, 0.26F, 0.15F, 0.04F, 400, 3000},
     {0, 0, 0, 0.01F, 0.45F, 1.3F, 3500, 11000}},
    {{60, 4, 0.9F, 0.11F, 0.2F, 0.02F, 200, 2000},
     {220, 1, 0.25F, 0.05F, 0.9F, 0.12F, 500, 8000},
     {0, 0, 0, 0.01F, 0.55F, 0.03F, 6000, 15000},
     {0, 0, 0, 0.01F, 0.4F, 0.14F, 6000, 15000},
     {190, 1.5F, 0.6F, 0.1F, 0, 0.01F, 500, 4000},
     {120, 1.5F, 0.65F, 0.12F, 0, 0.01F, 500, 4000},
     {0, 0, 0, 0.01F, 0.4F, 0.6F, 2500, 12000}},
    {{75, 0.7F, 0.85F, 0.2F, 0.3F, 0.03F, 150, 900},
     {330, 0.3F, 0.45F, 0.06F, 0.6F, 0.04F, 900, 3500},
     {0, 0, 0, 0.01F, 0.36F, 0.07F, 4500, 9000},
     {0, 0, 0, 0.01F, 0.32F, 0.16F, 5000, 10000},
     {260, 0.2F, 0.55F, 0.12F, 0.25F, 0.02F, 600, 3000},
     {175, 0.2F, 0.6F, 0.16F, 0.25F, 0.02F, 500, 2500},
     {0, 0, 0, 0.01F, 0.3F, 0.5F, 5500, 11000}},
    {{48, 1.2F, 0.9F, 0.4F, 0.9F, 0.16F, 60, 400},
     {160, 0.4F, 0.35F, 0.12F, 1, 0.24F, 600, 4000},
     {0, 0, 0, 0.01F, 0.28F, 0.07F, 5000, 10000},
     {0, 0, 0, 0.01F, 0.25F, 0.4F, 5000, 10000},
     {110, 0.5F, 0.65F, 0.3F, 0.5F, 0.1F, 150, 1200},
     {76, 0.5F, 0.75F, 0.36F, 0.5F, 0.12F, 100, 900},
     {0, 0, 0, 0.01F, 0.45F, 2, 2200, 8000}},
};

void wu_fill_sines(wu_sines *sines) {
    for (int i = 0; i < WU_COUNT(sines->at); i++)
        sines->at[i] = (float)wu_sine(360.0 * i / (1 << WU_SINE_BITS));
}

static inline float sine(const wu_sines *sines, uint32_t phase) {
    const float *at = sines->at + (phase >> (32 - WU_SINE_BITS));
    return at[0] + (at[1] - at[0]) * ((float)(phase << WU_SINE_BITS) / TURN);
}

static inline float noise(wu_sounding *self) {
    self->noise = self->noise * 1664525U + 1013904223U;
    return (float)(self->noise >> 8) / (1 << 23) - 1;
}

// What a block leaves of something that falls to a twentieth in this time.
static float kept(float seconds) {
    return (float)wu_exp(-3.0 * BLOCK_SECONDS / seconds);
}

// Numbers too small to hear would at last become ones that are slow to multiply.
static float decayed(float level, float factor) {
    return level > 1e-6F ? level * factor : 0;
}

static uint32_t phase_step(float hertz) {
    return (uint32_t)(fminf(hertz, HIGHEST_HERTZ) / WU_MIXER_RATE * TURN);
}

// How far a one-pole filter moves toward its input in a sample.
static float pull(float hertz) {
    float angle = hertz * (6.2831853F / WU_MIXER_RATE);
    return angle / (1 + angle);
}

// Karplus and Strong's string: a loop of one period, which loses its overtones first. The damping
// delays it by an eighth of a sample, and an all-pass filter makes up the fraction that is left.
static void pluck(wu_sounding *self) {
    float period = WU_MIXER_RATE / self->hertz, mean = 0, smooth = 0;
    while (period > WU_LONGEST_STRING) period /= 2;
    int length = self->string_length = (int)(period - 0.625F);
    float fraction = period - 0.125F - (float)length;
    self->tuning = (1 - fraction) / (1 + fraction);
    for (int i = 0; i < length; i++) {
        float shape = (float)i < self->instrument->duty * (float)length ? 1 : 0;
        smooth += (shape + 0.2F * noise(self) - smooth) * 0.5F;
        self->string[i] = smooth;
        mean += smooth / (float)length;
    }
    for (int i = 0; i < length; i++) self->string[i] -= mean;
}

void wu_start_note(wu_sounding *self, const wu_instrument *instrument, int kit,
                   const wu_score_note *note) {
    memset(self, 0, offsetof(wu_sounding, string));
    self->instrument = instrument;
    self->blocks = note->blocks;
    self->force = note->force;
    self->body = self->bite = self->tail = 1;
    self->noise = (uint32_t)wu_hash_mix((uint64_t)note->step, (uint64_t)note->pitch);
    if (!instrument) {
        self->drum = &kits[kit][note->pitch];
        self->body_kept = kept(self->drum->tone_time);
        self->tail_kept = kept(self->drum->noise_time);
        self->bite_kept = kept(0.05F);
        return;
    }
    self->hertz = fminf((float)(440 * wu_pow(2, (note->pitch - 69) / 12.0)), HIGHEST_HERTZ / 2.0F);
    self->body_kept = kept(instrument->decay);
    self->bite_kept = kept(instrument->bite_time);
    self->tail_kept = kept(instrument->release);
    if (instrument->wave <= WU_TRIANGLE_WAVE) self->phases[1] = 1U << 30;
    if (instrument->wave == WU_STRING) pluck(self);
    for (int i = 0; i < instrument->partials.count; i++) {
        const wu_partial *partial = (const wu_partial *)instrument->partials.items + i;
        self->partials[i] = self->hertz * partial->ratio < HIGHEST_HERTZ ? partial->level : 0;
        self->partials_kept[i] = partial->decay > 0 ? kept(partial->decay) : 1;
    }
}

// A falling saw whose jump is rounded over two samples (polyBLEP), so that it does not fold back.
static inline float saw(uint32_t phase, uint32_t step) {
    float value = 1 - (float)phase * (2 / TURN);
    if (phase >= step && ~phase >= step) return value;
    float near = 1 - (float)(phase < step ? phase : ~phase) / (float)step;
    return phase < step ? value - near * near : value + near * near;
}

static void add_wave(const wu_instrument *instrument, uint32_t *phase, float hertz,
                     float *samples) {
    uint32_t at = *phase, step = phase_step(hertz), width = (uint32_t)(instrument->duty * TURN);
    int wave = instrument->wave;
    for (int i = 0; i < BLOCK; i++, at += step)
        samples[i] += wave == WU_SAW_WAVE     ? saw(at, step)
                      : wave == WU_PULSE_WAVE ? saw(at, step) - saw(at - width, step)
                                              : fabsf((float)at * (4 / TURN) - 2) - 1;
    *phase = at;
}

static void add_partials(wu_sounding *self, const wu_sines *sines, float hertz, float *samples) {
    const wu_partial *partials = self->instrument->partials.items;
    for (int p = 0; p < self->instrument->partials.count; p++) {
        float level = self->partials[p];
        if (level < INAUDIBLE / 4) continue;
        self->partials[p] *= self->partials_kept[p];
        float glide = (self->partials[p] - level) / BLOCK;
        uint32_t at = self->phases[p], step = phase_step(hertz * partials[p].ratio);
        for (int i = 0; i < BLOCK; i++, at += step)
            samples[i] += sine(sines, at) * (level + glide * (float)i);
        self->phases[p] = at;
    }
}

static void add_fm(wu_sounding *self, const wu_sines *sines, float hertz, float overtones,
                   float *samples) {
    float ratio = self->instrument->ratio;
    float index = fminf(overtones, HIGHEST_HERTZ / 2.0F / hertz) / (ratio + 1);
    float depth = index * (TURN / 6.2831853F);
    uint32_t step = phase_step(hertz), other_step = phase_step(hertz * ratio);
    for (int i = 0; i < BLOCK; i++) {
        int64_t bend = (int64_t)(sine(sines, self->phases[1]) * depth);
        samples[i] = sine(sines, self->phases[0] + (uint32_t)bend);
        self->phases[0] += step;
        self->phases[1] += other_step;
    }
}

static void add_string(wu_sounding *self, float *samples) {
    for (int i = 0; i < BLOCK; i++) {
        float *at = &self->string[self->string_at];
        float damped = 0.875F * *at + 0.125F * self->string_last;
        samples[i] = self->string_last = *at;
        *at = self->tuner_out = self->tuning * (damped - self->tuner_out) + self->tuner_in;
        self->tuner_in = damped;
        if (++self->string_at == self->string_length) self->string_at = 0;
    }
}

static void dull(wu_sounding *self, float hertz, float *samples) {
    float amount = pull(hertz), first = self->filters[0], second = self->filters[1];
    for (int i = 0; i < BLOCK; i++) {
        first += (samples[i] - first) * amount;
        samples[i] = second += (first - second) * amount;
    }
    self->filters[0] = first;
    self->filters[1] = second;
}

static bool sound_drum(wu_sounding *self, const wu_sines *sines, float *samples) {
    const wu_drum *drum = self->drum;
    float tone = drum->tone * self->body, hiss = drum->noise * self->tail;
    float low = pull(drum->lowest), high = pull(drum->highest), *filters = self->filters;
    uint32_t step = phase_step(drum->hertz * (1 + drum->drop * self->bite));
    for (int i = 0; i < BLOCK; i++, self->phases[0] += step) {
        filters[0] += (noise(self) - filters[0]) * high;
        filters[1] += (filters[0] - filters[1]) * high;
        filters[2] += (filters[1] - filters[2]) * low;
        float force = self->age ? self->force : self->force * (float)i / BLOCK;
        samples[i] =
            force * (sine(sines, self->phases[0]) * tone + (filters[1] - filters[2]) * 2 * hiss);
    }
    self->age++;
    self->body = decayed(self->body, self->body_kept);
    self->tail = decayed(self->tail, self->tail_kept);
    self->bite = decayed(self->bite, self->bite_kept);
    return tone + hiss > INAUDIBLE / 2;
}

static bool shape(wu_sounding *self, float *samples) {
    const wu_instrument *instrument = self->instrument;
    if (self->swell < 1) self->swell = fminf(self->swell + BLOCK_SECONDS / instrument->attack, 1);
    else self->body = decayed(self->body, self->body_kept);
    if (self->age++ >= self->blocks) self->tail *= self->tail_kept;
    self->bite = decayed(self->bite, self->bite_kept);
    float left = (instrument->sustain + (1 - instrument->sustain) * self->body) * self->tail;
    float level = left > INAUDIBLE ? left * self->swell * self->force : 0;
    float glide = (level - self->level) / BLOCK;
    for (int i = 0; i < BLOCK; i++) samples[i] *= self->level + glide * (float)i;
    self->level = level;
    return left > INAUDIBLE;
}

bool wu_sound_note(wu_sounding *self, const wu_sines *sines, float *samples) {
    const wu_instrument *instrument = self->instrument;
    if (!instrument) return sound_drum(self, sines, samples);
    // Vibrato comes in once a note has settled, as a singer's does. A semitone is 5.9 per cent.
    float settled = fminf(fmaxf((float)self->age * BLOCK_SECONDS * 3 - 0.5F, 0), 1);
    float waver = sine(sines, (uint32_t)self->age * phase_step(5.4F * BLOCK));
    float hertz = self->hertz * (1 + 0.059F * instrument->vibrato * settled * waver);
    float overtones = instrument->brightness + instrument->bite * self->bite * self->force;
    float apart = 0.059F / 2 * instrument->detune;
    memset(samples, 0, sizeof *samples * BLOCK);
    switch (instrument->wave) {
    case WU_PARTIALS: add_partials(self, sines, hertz, samples); return shape(self, samples);
    case WU_FM: add_fm(self, sines, hertz, overtones, samples); return shape(self, samples);
    case WU_STRING: add_string(self, samples); break;
    default:
        if (apart > 0) add_wave(instrument, &self->phases[1], hertz * (1 + apart), samples);
        for (int i = 0; i < BLOCK && apart > 0; i++) samples[i] *= 0.6F; // so they never cancel
        add_wave(instrument, &self->phases[0], hertz * (1 - apart), samples);
    }
    dull(self, hertz * fmaxf(overtones, 1), samples);
    return shape(self, samples);
}
