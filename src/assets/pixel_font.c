#include "assets/pixel_font.h"

#include <stdlib.h>

enum { REPLACEMENT_MARK = 0xFFFD };

static int compare_glyph(const void *wanted, const void *glyph) {
    uint32_t a = *(const uint32_t *)wanted, b = ((const wu_glyph *)glyph)->character;
    return (a > b) - (a < b);
}

static const wu_glyph *find(uint32_t character) {
    return bsearch(&character, wu_font_glyphs, (size_t)wu_font_glyph_count, sizeof(wu_glyph),
                   compare_glyph);
}

const wu_glyph *wu_font_glyph(uint32_t character) {
    const wu_glyph *glyph = find(character);
    if (!glyph) glyph = find(REPLACEMENT_MARK);
    return glyph ? glyph : wu_font_glyphs;
}
