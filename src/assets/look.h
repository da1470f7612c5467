// How a thing is drawn, apart from its picture. Entities, particles, layers and tiles all have one.
#ifndef WU_ASSETS_LOOK_H
#define WU_ASSETS_LOOK_H

#include "windup/basics.h"

enum { WU_MOST_PALETTES = 8, WU_MOST_SHADES = 16 };

// The families of names that files make up, for wu_declare and wu_note_mention.
#define WU_PALETTE_NAMES "palette"
#define WU_TARGET_NAMES "off-screen target"
#define WU_LAYER_NAMES "map layer"

// Files can name the first three. surface.fragment.glsl knows these numbers too.
typedef enum {
    WU_BLEND_NORMAL,
    WU_BLEND_RECOLOR, // gives what is under it its palette and shade
    WU_BLEND_GLAZE,   // the same, and its own greys shift the shade further
    WU_BLEND_SHADOW,  // `shade` is how many shades darker, or in full colour how many hundredths
    WU_BLEND_LIGHT,   // adds to the light map
    // These three cover the screen, and rework what has been drawn so far.
    WU_BLEND_DARKNESS,
    WU_BLEND_VEIL,
    WU_BLEND_LAST,
} wu_blend;
#define WU_BLEND_WORDS "normal", "recolor", "glaze"

// Zeroed, it changes nothing.
typedef struct {
    wu_name palette, target;
    int32_t blend, shade;
    bool glows;
} wu_look;

static inline bool wu_look_is_plain(const wu_look *look) {
    return !look->palette && !look->target && !look->blend && !look->shade && !look->glows;
}

#endif
