// Fonts: the built-in ones, and .font.json files. Every measure is worked out in integers, so that
// text takes the same room on every machine.
#ifndef WU_ASSETS_FONT_H
#define WU_ASSETS_FONT_H

#include "assets/catalogue.h"

typedef struct wu_font wu_font;

// A `const wu_asset *` whose data is a wu_font: a path, or "pixel", "mono" or "sans".
extern const wu_type wu_font_type;

// These need no game. All letters of the second are WU_GLYPH_WIDTH by WU_GLYPH_HEIGHT pixels.
extern const wu_font wu_pixel_font, wu_mono_font;

struct wu_font {
    bool mono;
};

void wu_add_font_kinds(wu_registry *registry);

#endif
