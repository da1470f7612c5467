// TrueType and OpenType outlines, through stb_truetype. Measures are in the font's own units.
#ifndef WU_ASSETS_TRUETYPE_H
#define WU_ASSETS_TRUETYPE_H

#include "assets/kerning.h"

typedef struct {
    const struct stbtt_fontinfo *info;
    uint64_t key; // a hash of the file
    int em, ascent, descent, gap, cap_height;
    int glyph_count;
    bool kerns;
    wu_pairs pairs;
} wu_truetype;

// How much of each pixel a letter covers. `left` and `top` are from the pen, on the baseline.
typedef struct {
    int left, top, width, height;
    uint8_t *coverage;
} wu_ink;

// Keeps a copy of the file. NULL, with the reason, if it is no sound font.
const wu_truetype *wu_open_truetype(wu_arena *arena, wu_bytes file, const char **damage);
// DejaVu Sans, which is compiled in.
const wu_truetype *wu_open_sans(wu_arena *arena);

// 0 if the font lacks the character.
int wu_truetype_glyph(const wu_truetype *font, uint32_t character);
int wu_truetype_advance(const wu_truetype *font, int glyph);
int wu_truetype_kerning(const wu_truetype *font, int first, int second);
// At `size` pixels to the em, and moved right by `shift`. A glyph that cannot be drawn has no ink.
wu_ink wu_truetype_ink(const wu_truetype *font, int glyph, int size, float shift, wu_arena *arena);

#endif
