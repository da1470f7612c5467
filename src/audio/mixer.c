#include "audio/mixer.h"

#include "audio/limiter.h"
#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

#define QUICKEST_FADE 0.006 // seconds
#define GLIDE 0.15F         // of the way to a new gain or pitch, in each block: about 10 ms

enum { SPARE_SLOTS = 8 };

// The game's thread owns a voice that is FREE or DONE, and hands it over by making it PLAYING.
enum { FREE, PLAYING, DONE };

typedef struct {
    atomic_int state;

    // What the game's thread wishes. Each is a target of its own, so they need not come together.
    _Atomic float left, right, step, fade_rate;
    atomic_bool paused;

    // The game's thread's.
    wu_voice_desc desc;
    uint64_t serial;
    uint32_t started; // by the mixer's clock

    // The rendering thread's.
    struct {
        float left, right, step;
        float fade, gate; // from 0 to 1; the gate shuts for a pause
    } now;
    wu_resampler *resampler;
} voice;

struct wu_mixer {
    voice voices[WU_VOICE_SLOTS];
    uint64_t serials;
    atomic_bool hushed;
    atomic_uint clock;
    wu_sinc sinc;
    wu_limiter limiter;
    float block[WU_BLOCK * 2];
    int unread; // frames at the end of the block
};

wu_mixer *wu_mixer_open(void) {
    return wu_alloc(sizeof(wu_mixer));
}

static void release(voice *voice) {
    voice->resampler->stream.close(voice->resampler->stream.state);
    wu_release_sound(voice->desc.sound);
    voice->state = FREE;
}

void wu_mixer_tidy(wu_mixer *mixer) {
    for (int i = 0; i < WU_VOICE_SLOTS; i++)
        if (mixer->voices[i].state == DONE) release(&mixer->voices[i]);
}

void wu_mixer_close(wu_mixer *mixer) {
    for (int i = 0; mixer && i < WU_VOICE_SLOTS; i++) {
        if (mixer->voices[i].state != FREE) release(&mixer->voices[i]);
        free(mixer->voices[i].resampler);
    }
    free(mixer);
}

static float per_block(double seconds) {
    return (float)(WU_BLOCK / (fmax(seconds, QUICKEST_FADE) * WU_MIXER_RATE));
}

static void fade_out(voice *voice, double seconds) {
    voice->fade_rate = fminf(voice->fade_rate, -per_block(seconds));
}

// Panning keeps the power, and leaves a sound in the middle as it is.
static void wish(voice *voice, wu_voice_mix mix) {
    voice->desc.mix = mix;
    voice->left = mix.gain * sqrtf(1 - mix.pan);
    voice->right = mix.gain * sqrtf(1 + mix.pan);
    voice->step = mix.pitch * (float)voice->desc.sound->rate / WU_MIXER_RATE;
    voice->paused = mix.paused;
}

// Its rank, and below that how much of it is still to be heard.
static double worth_of(const wu_voice_desc *desc, uint32_t age) {
    double length = (double)desc->sound->frames * WU_MIXER_RATE / desc->sound->rate;
    double left = desc->loops ? 1 : fmax(1 - (double)age * desc->mix.pitch / length, 0);
    double loudness = desc->mix.gain * left;
    return desc->rank + loudness / (1 + loudness);
}

typedef struct {
    int count;
    voice *least;
    double worth;
} crowd;

static void join(crowd *crowd, voice *voice, double worth) {
    if (crowd->count++ && worth >= crowd->worth) return;
    crowd->least = voice;
    crowd->worth = worth;
}

static bool make_room(wu_mixer *mixer, const wu_voice_desc *desc) {
    crowd all = {0}, alike = {0};
    int taken = 0;
    for (int i = 0; i < WU_VOICE_SLOTS; i++) {
        voice *voice = &mixer->voices[i];
        taken += voice->state == PLAYING;
        if (voice->state != PLAYING || voice->fade_rate < 0) continue;
        double worth = worth_of(&voice->desc, mixer->clock - voice->started);
        join(&all, voice, worth);
        if (voice->desc.sound == desc->sound && !voice->desc.loops && !desc->loops)
            join(&alike, voice, worth);
    }
    for (int i = 0; i < WU_VOICE_SLOTS && taken > WU_VOICE_SLOTS - SPARE_SLOTS; i++) {
        voice *voice = &mixer->voices[i];
        if (voice->state == PLAYING && voice->fade_rate < 0) fade_out(voice, 0);
    }
    const crowd *full = alike.count >= WU_MOST_OF_ONE_SOUND ? &alike
                        : all.count >= WU_MOST_VOICES       ? &all
                                                            : NULL;
    if (full && full->worth > worth_of(desc, 0)) return false;
    if (full) fade_out(full->least, 0);
    return true;
}

wu_voice wu_mixer_start(wu_mixer *mixer, const wu_voice_desc *desc) {
    wu_mixer_tidy(mixer);
    int slot = 0;
    while (slot < WU_VOICE_SLOTS && mixer->voices[slot].state != FREE) slot++;
    if (slot == WU_VOICE_SLOTS || !make_room(mixer, desc)) return (wu_voice){0};
    if (!mixer->serials) wu_make_sinc(&mixer->sinc);
    voice *voice = &mixer->voices[slot];
    wu_sound *sound = desc->sound;
    wu_hold_sound(sound);
    if (!voice->resampler) voice->resampler = wu_alloc(sizeof *voice->resampler);
    wu_resampler_start(voice->resampler, sound->open(sound, desc->loops),
                       desc->loops ? INT64_MAX : sound->frames);
    voice->desc = *desc;
    voice->serial = ++mixer->serials;
    voice->started = mixer->clock;
    voice->fade_rate = per_block(desc->fade_in);
    wish(voice, desc->mix);
    voice->now.left = voice->left;
    voice->now.right = voice->right;
    voice->now.step = voice->step;
    voice->now.fade = desc->fade_in > 0 ? 0 : 1;
    voice->now.gate = desc->mix.paused || mixer->hushed ? 0 : 1;
    voice->state = PLAYING;
    return (wu_voice){slot, voice->serial};
}

bool wu_mixer_is_playing(const wu_mixer *mixer, wu_voice voice) {
    return mixer->voices[voice.slot].serial == voice.serial &&
           mixer->voices[voice.slot].state == PLAYING;
}

void wu_mixer_adjust(wu_mixer *mixer, wu_voice voice, wu_voice_mix mix) {
    if (wu_mixer_is_playing(mixer, voice)) wish(&mixer->voices[voice.slot], mix);
}

void wu_mixer_stop(wu_mixer *mixer, wu_voice voice, double seconds) {
    if (wu_mixer_is_playing(mixer, voice)) fade_out(&mixer->voices[voice.slot], seconds);
}

void wu_mixer_hush(wu_mixer *mixer, bool hushed) {
    mixer->hushed = hushed;
}

bool wu_mixer_is_used(const wu_mixer *mixer) {
    return mixer->serials > 0;
}

uint32_t wu_mixer_clock(const wu_mixer *mixer) {
    return mixer->clock;
}

static float glided(float from, float to) {
    return fabsf(to - from) < 1e-5F ? to : from + (to - from) * GLIDE;
}

static float share(float value) {
    return fmaxf(0, fminf(value, 1));
}

static float envelope_of(const voice *voice) {
    return (float)wu_sine(voice->now.fade * 90.0) * voice->now.gate;
}

// False once it has ended.
static bool add_voice(const wu_mixer *mixer, voice *voice, float *block) {
    float fade_rate = voice->fade_rate, gate_rate = per_block(0.015);
    bool paused = voice->paused || mixer->hushed;
    if (paused && voice->now.gate == 0) return fade_rate >= 0;
    float envelope = envelope_of(voice);
    float left = voice->now.left * envelope, right = voice->now.right * envelope;
    voice->now.left = glided(voice->now.left, voice->left);
    voice->now.right = glided(voice->now.right, voice->right);
    voice->now.step = glided(voice->now.step, voice->step);
    voice->now.fade = share(voice->now.fade + fade_rate);
    voice->now.gate = share(voice->now.gate + (paused ? -gate_rate : gate_rate));
    envelope = envelope_of(voice);
    float left_slope = (voice->now.left * envelope - left) / WU_BLOCK;
    float right_slope = (voice->now.right * envelope - right) / WU_BLOCK;
    float own[WU_BLOCK * 2];
    bool goes_on = wu_resample(voice->resampler, &mixer->sinc, voice->now.step, own);
    for (int i = 0; i < WU_BLOCK; i++) {
        block[i * 2] += own[i * 2] * (left + left_slope * (float)i);
        block[i * 2 + 1] += own[i * 2 + 1] * (right + right_slope * (float)i);
    }
    return goes_on && voice->now.fade > 0;
}

static void mix_block(wu_mixer *mixer) {
    memset(mixer->block, 0, sizeof mixer->block);
    for (int i = 0; i < WU_VOICE_SLOTS; i++) {
        voice *voice = &mixer->voices[i];
        if (voice->state == PLAYING && !add_voice(mixer, voice, mixer->block)) voice->state = DONE;
    }
    wu_limit(&mixer->limiter, mixer->block);
    mixer->unread = WU_BLOCK;
}

void wu_mixer_render(wu_mixer *mixer, float *frames, int count) {
    mixer->clock += (unsigned)count;
    while (count > 0) {
        if (!mixer->unread) mix_block(mixer);
        int some = (int)wu_min(count, mixer->unread);
        memcpy(frames, mixer->block + (WU_BLOCK - mixer->unread) * 2,
               sizeof *frames * 2 * (size_t)some);
        mixer->unread -= some;
        frames += some * 2;
        count -= some;
    }
}
