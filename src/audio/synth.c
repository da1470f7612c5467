// Makes a sound of a recipe. Its samples are worked out when it is first played.
#include "audio/recipe.h"

#include "base/hash.h"
#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_SECONDS = 20, HALF_FILTER = 23 };

typedef struct {
    wu_sound sound;
    wu_tone tones[1 + WU_MOST_LAYERS];
    int tone_count;
    uint64_t seed;
    double volume, echo;
    int64_t echo_frames;
    const float *samples;
} synth;

// Tones are made at twice the rate. This cuts off what the mixer's rate cannot hold.
static void halve(const float *doubled, float *samples, int64_t count) {
    float weights[HALF_FILTER + 1] = {0};
    for (int i = 1; i <= HALF_FILTER; i += 2) {
        double angle = 180.0 * i / (HALF_FILTER + 1);
        double window = 0.42 + 0.5 * wu_cosine(angle) + 0.08 * wu_cosine(2 * angle);
        weights[i] = (float)(window * wu_sine(90.0 * i) / (3.14159265358979 * i));
    }
    for (int64_t at = 0; at < count; at++) {
        const float *middle = doubled + at * 2;
        samples[at] = *middle / 2;
        for (int i = 1; i <= HALF_FILTER; i += 2)
            samples[at] += weights[i] * (middle[-i] + middle[i]);
    }
}

// Noise and sudden envelopes leave an offset, which would thump and take up headroom.
static void remove_offset(float *samples, int64_t count) {
    double offset = 0;
    for (int64_t i = 0; i < count; i++) {
        offset += (samples[i] - offset) * (2 * 3.1416 * 15 / WU_MIXER_RATE);
        samples[i] -= (float)offset;
    }
}

static void set_peak(float *samples, int64_t count, double volume) {
    float peak = 0;
    for (int64_t i = 0; i < count; i++) peak = fmaxf(peak, fabsf(samples[i]));
    for (int64_t i = 0; i < count && peak > 1e-9F; i++) samples[i] *= (float)volume / peak;
}

static const float *render(synth *self) {
    int64_t count = self->sound.frames;
    float *samples = WU_NEW(&self->sound.arena, float, count);
    float *doubled = wu_alloc(sizeof *doubled * (size_t)(count + HALF_FILTER) * 2);
    for (int i = 0; i < self->tone_count; i++)
        wu_add_tone(&self->tones[i], wu_hash_mix(self->seed, (uint64_t)i), WU_MIXER_RATE * 2,
                    doubled + HALF_FILTER, count * 2);
    halve(doubled + HALF_FILTER, samples, count);
    free(doubled);
    for (int64_t i = self->echo_frames; i < count; i++)
        samples[i] += samples[i - self->echo_frames] * (float)self->echo;
    remove_offset(samples, count);
    set_peak(samples, count, self->volume);
    return samples;
}

static wu_stream open_synth(wu_sound *sound, bool loops) {
    synth *self = (synth *)sound;
    if (!self->samples) self->samples = render(self);
    return wu_stream_samples(sound, self->samples, 1, loops);
}

typedef struct {
    wu_random random;
    double variation;
} dice;

// A factor of up to so many octaves either way.
static double stray(dice *dice, double octaves) {
    double roll = (double)wu_random_below(&dice->random, 2001) / 1000 - 1;
    return wu_pow(2, roll * octaves * dice->variation);
}

// The layers keep their tune and their timing, and differ in colour.
static void vary(wu_tone *tone, double higher, double longer, dice *dice) {
    double brighter = higher * stray(dice, 0.8);
    tone->pitch *= higher;
    tone->low_pass *= brighter;
    tone->high_pass *= brighter;
    tone->duty *= stray(dice, 1);
    tone->delay *= longer;
    tone->attack *= longer;
    tone->hold *= longer;
    tone->step_time *= longer;
    tone->decay *= longer * stray(dice, 0.5);
    tone->slide *= stray(dice, 0.6) / longer;
    tone->filter_slide *= stray(dice, 0.6) / longer;
    tone->duty_slide /= longer;
    tone->vibrato_rate *= stray(dice, 0.6);
    tone->tremolo_rate *= stray(dice, 0.6);
}

// Returns how long they last.
static double take_tones(synth *self, const wu_recipe *recipe) {
    dice dice = {{self->seed}, recipe->seed ? recipe->variation : 0};
    double higher = wu_pow(2, recipe->transpose / 12) * stray(&dice, 0.8);
    double longer = recipe->stretch * stray(&dice, 0.5), seconds = 0;
    self->tone_count = 1 + recipe->layers.count;
    for (int i = 0; i < self->tone_count; i++) {
        wu_tone *tone = &self->tones[i];
        *tone = i ? ((const wu_tone *)recipe->layers.items)[i - 1] : recipe->tone;
        tone->steps.items = wu_arena_copy(&self->sound.arena, tone->steps.items,
                                          sizeof(double) * (size_t)tone->steps.count);
        vary(tone, higher, longer, &dice);
        seconds = fmax(seconds, wu_tone_ends(tone));
    }
    return seconds;
}

static const void *load_synth(wu_loader *loader) {
    wu_node root;
    const wu_recipe *recipe = wu_load_described(loader, &wu_recipe_type, &root);
    if (!recipe) return NULL;
    synth *self = wu_new_sound(loader, sizeof *self);
    self->seed = (uint64_t)recipe->seed;
    self->volume = recipe->volume;
    self->echo = recipe->echo;
    self->echo_frames = (int64_t)(recipe->echo_time * WU_MIXER_RATE);
    double seconds = take_tones(self, recipe);
    // Echoes go on until they are a hundredth as loud.
    if (recipe->echo > 0) seconds += recipe->echo_time * ceil(wu_log_to_base(0.01, recipe->echo));
    if (seconds > LONGEST_SECONDS) {
        wu_error(loader->reader.problems, wu_node_place(&root), "too-large",
                 "this lasts %.1f seconds, over the limit of %d; shorten it", seconds,
                 LONGEST_SECONDS);
        return NULL;
    }
    self->sound.rate = WU_MIXER_RATE;
    self->sound.channels = 1;
    self->sound.frames = (int64_t)(seconds * WU_MIXER_RATE + 0.5);
    self->sound.open = open_synth;
    return self;
}

const wu_asset_kind wu_synth_kind = {"synth",
                                     "sound",
                                     {".synth.json"},
                                     .load = load_synth,
                                     .describe = wu_describe_sound,
                                     .type = &wu_recipe_type};
