// Adds voices up. One thread renders, and another makes every other call; neither ever waits for
// the other. Streams are opened and closed by the second, so rendering allocates and frees nothing.
//
// Nothing that a voice is told takes effect with a jump, so nothing clicks.
#ifndef WU_AUDIO_MIXER_H
#define WU_AUDIO_MIXER_H

#include "assets/sound.h"

enum {
    WU_MOST_VOICES = 32,
    WU_MOST_OF_ONE_SOUND = 6, // among voices that do not loop
    WU_VOICE_SLOTS = 64       // those that are fading out need one too
};

typedef struct wu_mixer wu_mixer;

// Safe to keep after its voice has ended. All zero is none.
typedef struct {
    int slot;
    uint64_t serial;
} wu_voice;

typedef struct {
    float gain, pan, pitch;
    bool paused;
} wu_voice_mix;

typedef struct {
    wu_sound *sound; // the voice holds it
    wu_voice_mix mix;
    bool loops;
    int rank;       // it takes the place of no voice that has a higher one
    double fade_in; // seconds
} wu_voice_desc;

wu_mixer *wu_mixer_open(void);
// Once nothing renders any more.
void wu_mixer_close(wu_mixer *mixer);

// Over the limit, it ends the voice that will be missed least; which may be this one.
wu_voice wu_mixer_start(wu_mixer *mixer, const wu_voice_desc *desc);
void wu_mixer_adjust(wu_mixer *mixer, wu_voice voice, wu_voice_mix mix);
// A fade out and a fade in of the same length add up to a steady loudness.
void wu_mixer_stop(wu_mixer *mixer, wu_voice voice, double seconds);
// Also while it fades out.
bool wu_mixer_is_playing(const wu_mixer *mixer, wu_voice voice);
// Pauses every voice, or lets them go on.
void wu_mixer_hush(wu_mixer *mixer, bool hushed);
// Lets go of what the voices that have ended held. Call it now and then.
void wu_mixer_tidy(wu_mixer *mixer);

// Whether any voice has ever been started.
bool wu_mixer_is_used(const wu_mixer *mixer);
// How many frames have been rendered. It wraps round.
uint32_t wu_mixer_clock(const wu_mixer *mixer);

// Gives frames of a left and a right sample, at WU_MIXER_RATE.
void wu_mixer_render(wu_mixer *mixer, float *frames, int count);

#endif
