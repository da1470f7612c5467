// The data of every asset of the family "sound": a recording, a recipe or a composed piece.
#ifndef WU_ASSETS_SOUND_H
#define WU_ASSETS_SOUND_H

#include "windup/basics.h"

enum { WU_MIXER_RATE = 44100 };

// One playing of a sound. It may be read on another thread than the one that opened it.
typedef struct {
    void *state;
    // Gives up to `count` frames, each a left and a right sample from -1 to 1, at the sound's own
    // rate. Returns how many, which is fewer only at its end; one that loops has no end.
    int (*read)(void *state, float *frames, int count);
    void (*close)(void *state);
} wu_stream;

typedef struct wu_sound wu_sound;

// A kind of sound puts this first in a struct of its own.
struct wu_sound {
    int rate, channels;
    int64_t frames; // once through
    // The stream may use the sound, which must outlast it.
    wu_stream (*open)(const wu_sound *sound, bool loops);
};

#endif
