// A .synth.json file, as it is written.
#ifndef WU_AUDIO_RECIPE_H
#define WU_AUDIO_RECIPE_H

#include "audio/synth.h"

enum { WU_MOST_LAYERS = 8 };

typedef struct {
    wu_tone tone; // first, so that the fields of a tone serve for both
    wu_name preset;
    int32_t seed;
    double variation, volume, transpose, stretch, echo, echo_time;
    wu_list layers; // wu_tone
} wu_recipe;

extern const wu_type wu_recipe_type;

// A frequency, which a file gives in Hz or as a note such as "C#5".
extern const wu_type wu_pitch_type;

#endif
