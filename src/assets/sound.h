// The data of every asset of the family "sound": a recording, a recipe or a composed piece.
//
// A sound may still be heard after its scene has been left or its game reloaded, so it does not lie
// in its asset's memory. It has its own, which goes when the last holder lets go.
#ifndef WU_ASSETS_SOUND_H
#define WU_ASSETS_SOUND_H

#include "assets/catalogue.h"

#include <stdatomic.h>

enum { WU_MIXER_RATE = 44100, WU_LOWEST_RATE = 1000, WU_HIGHEST_RATE = 384000 };
enum { WU_MOST_CHANNELS = 8 };

// One playing of a sound. It is opened and closed on the game's thread, and read on another.
typedef struct {
    void *state;
    // Gives up to `count` frames, each a left and a right sample from -1 to 1, at the sound's own
    // rate. Returns how many, which is fewer only at its end; one that loops has no end.
    int (*read)(void *state, float *frames, int count);
    void (*close)(void *state);
    // Optional, and only for wu_looping: goes to a frame.
    void (*seek)(void *state, int64_t frame);
} wu_stream;

typedef struct wu_sound wu_sound;

// A kind of sound puts this first in a struct of its own.
struct wu_sound {
    int rate, channels;
    int64_t frames;             // once through
    int64_t loop_from, loop_to; // the part that repeats; if `loop_to` is 0, all of it
    // Hold the sound for as long as the stream is open. It may work out its samples at this point.
    wu_stream (*open)(wu_sound *sound, bool loops);

    uint64_t version; // differs between two files, and between two edits of one
    wu_arena arena;   // for all that the streams need, which may not point into anything else
    atomic_int holders;
};

// For a kind's `load`: a zeroed struct of this size, which the asset holds.
void *wu_new_sound(wu_loader *loader, size_t size);
// For a kind's `describe`.
void wu_describe_sound(const void *data, json_t *facts);

// For a kind's `open`: makes a stream that can seek repeat the sound's loop for ever.
wu_stream wu_looping(const wu_sound *sound, wu_stream once);
// The same for samples that are all in memory: `channels` of them, 1 or 2, for each frame.
wu_stream wu_stream_samples(const wu_sound *sound, const float *samples, int channels, bool loops);

// NULL if there is no asset, or it is not loaded.
static inline wu_sound *wu_sound_of(const wu_asset *asset) {
    return asset ? (wu_sound *)asset->data : NULL;
}

void wu_hold_sound(wu_sound *sound);
void wu_release_sound(wu_sound *sound);

// Makes a left and a right of one frame. `places` has a letter for each channel: l and r in front,
// L and R at the side or behind, c in the middle, and - for the subwoofer.
void wu_fold_to_stereo(const float *samples, const char *places, float *frame);

// A recording's own loop, if it is a sensible one; else there is a warning.
void wu_set_loop(wu_loader *loader, wu_sound *sound, int64_t from, int64_t to);
// False, after an error, unless the rate and the channels are within the limits.
bool wu_check_sound_format(wu_loader *loader, int64_t rate, int channels);
// Reports what the file seems to be, since it is not the `expected` format. Returns false.
bool wu_wrong_sound_format(wu_loader *loader, wu_bytes file, const char *expected);

extern const wu_asset_kind wu_wav_kind, wu_ogg_kind;

#endif
