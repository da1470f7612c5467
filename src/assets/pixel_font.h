// The built-in pixel font: Latin, Greek, Cyrillic, arrows and box drawing in cells of one size. The
// build makes its table from the system's Terminus Font (see cmake/font_tool.c).
#ifndef WU_ASSETS_PIXEL_FONT_H
#define WU_ASSETS_PIXEL_FONT_H

#include "windup/basics.h"

enum { WU_GLYPH_WIDTH = 6, WU_GLYPH_HEIGHT = 12 };

typedef struct {
    uint16_t character;
    uint8_t rows[WU_GLYPH_HEIGHT]; // from the top; bit 0 is the rightmost pixel
} wu_glyph;

// By rising character.
extern const wu_glyph wu_font_glyphs[];
extern const int wu_font_glyph_count;

// A character that the font lacks gives the replacement mark.
const wu_glyph *wu_font_glyph(uint32_t character);

#endif
