// The built-in pixel font: Latin, Greek, Cyrillic, arrows and box drawing. The build makes a table
// of cells of one size from the system's Terminus Font (see cmake/font_tool.c), and the
// proportional font is cut from those.
#ifndef WU_ASSETS_PIXEL_FONT_H
#define WU_ASSETS_PIXEL_FONT_H

#include "windup/basics.h"

enum { WU_GLYPH_WIDTH = 6, WU_GLYPH_HEIGHT = 12, WU_GLYPH_BASELINE = 10, WU_GLYPH_CAP_HEIGHT = 8 };

typedef struct {
    uint16_t character;
    uint8_t rows[WU_GLYPH_HEIGHT]; // from the top; bit 0 is the rightmost pixel
} wu_glyph;

// By rising character.
extern const wu_glyph wu_font_glyphs[];
extern const int wu_font_glyph_count;

typedef struct {
    int left, advance;
    uint8_t rows[WU_GLYPH_HEIGHT]; // bit 7 is the leftmost pixel
} wu_pixel_letter;

// False if the font lacks the character.
bool wu_pixel_letter_of(uint32_t character, bool mono, wu_pixel_letter *letter);

#endif
