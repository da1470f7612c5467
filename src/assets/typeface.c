#include "assets/typeface.h"

#include "assets/pixel_font.h"
#include "base/hash.h"

enum { LARGEST_SIZE = 512, LARGEST_ZOOM = 4096, REPLACEMENT_MARK = 0xFFFD, NO_BREAK_SPACE = 0xA0 };

// To the nearest, and halves away from zero.
static int scaled(int64_t units, int64_t size, int64_t em) {
    return (int)((units * size * 2 + (units < 0 ? -em : em)) / (em * 2));
}

static int magnification(const wu_font_face *face) {
    return (int)wu_max(scaled(1, face->size, WU_GLYPH_HEIGHT + 2), 1);
}

static void add_faces(wu_typeface *type, const wu_font *font) {
    for (int i = 0; i < font->face_count; i++) {
        wu_font_face *face = &type->faces[type->face_count++];
        *face = font->faces[i];
        if (!type->crisp || !face->crisp) face->size = type->size;
    }
}

// Makes the line tall enough for a face.
static void fit_line(wu_typeface *type, const wu_font_face *face) {
    const wu_truetype *font = face->outlines;
    // The top row of a cell holds only the tips of capitals' accents, which may enter the line
    // above.
    int above = (WU_GLYPH_BASELINE - !face->mono) * magnification(face);
    int below = (WU_GLYPH_HEIGHT - WU_GLYPH_BASELINE) * magnification(face);
    if (font) {
        int gap = (int)wu_max(font->gap, 0);
        above = scaled(wu_clamp(font->ascent + gap / 2, 0, font->em * 3), face->size, font->em);
        below = scaled(wu_clamp(font->descent + gap / 2, 0, font->em * 3), face->size, font->em);
    }
    below = (int)wu_max(below, type->line_height - type->baseline);
    type->baseline = (int)wu_max(wu_max(type->baseline, above), 1);
    type->line_height = type->baseline + below;
}

void wu_set_typeface(wu_typeface *type, const wu_font *font, const wu_extra_faces *extra, int size,
                     int scale) {
    const wu_font_face *first = &font->faces[0];
    int zoom = (int)wu_clamp(scale, 1, LARGEST_ZOOM);
    *type = (wu_typeface){.crisp = first->crisp, .size = first->size, .zoom = zoom, .stroke = 1};
    if (!type->crisp) {
        type->size = (int)wu_min((int64_t)(size > 0 ? size : first->size) * zoom, LARGEST_SIZE);
        type->zoom = 1;
        type->stroke = (int)wu_max(scaled(1, type->size, 14), 1);
    }
    add_faces(type, font);
    if (extra) add_faces(type, &extra->font);
    add_faces(type, &wu_pixel_font);
    fit_line(type, &type->faces[0]);
    if (extra && extra->is_own) fit_line(type, &type->faces[font->face_count]);
    if (font->line_height) {
        int height = (int)wu_clamp(scaled(font->line_height, type->size, first->size), 1, 1 << 14);
        type->baseline += (height - type->line_height) / 2;
        type->line_height = height;
    }
    type->cap_height = first->outlines
                           ? scaled(first->outlines->cap_height, type->size, first->outlines->em)
                           : WU_GLYPH_CAP_HEIGHT;
}

bool wu_is_invisible(uint32_t character) {
    return character < ' ' || character == 0xAD || (character >= 0x200B && character <= 0x200F) ||
           character == 0x2060 || (character >= 0xFE00 && character <= 0xFE0F) ||
           character == 0xFEFF;
}

// A crisp font's letters stand on whole dots.
static int distance(const wu_typeface *type, const wu_font_face *face, int units) {
    int em = face->outlines->em;
    units = (int)wu_clamp(units, -em * 8, em * 8);
    return type->crisp ? scaled(units, face->size, em) * WU_DOT
                       : scaled(units, face->size * WU_DOT, em);
}

static bool find_letter(const wu_typeface *type, uint32_t character, wu_letter *letter) {
    if (character == NO_BREAK_SPACE || character == 0x202F) character = ' ';
    for (int i = 0; i < type->face_count; i++) {
        const wu_font_face *face = &type->faces[i];
        wu_pixel_letter pixels;
        int glyph = face->outlines ? wu_truetype_glyph(face->outlines, character) : 0;
        if (glyph) {
            int advance = distance(type, face, wu_truetype_advance(face->outlines, glyph));
            *letter = (wu_letter){i, glyph, (int)wu_max(advance, 0)};
            return true;
        }
        if (face->outlines || !wu_pixel_letter_of(character, face->mono, &pixels)) continue;
        *letter = (wu_letter){i, (int)character, pixels.advance * magnification(face) * WU_DOT};
        return true;
    }
    return false;
}

bool wu_has_letter(const wu_typeface *type, uint32_t character) {
    wu_letter letter;
    return find_letter(type, character, &letter);
}

wu_letter wu_letter_for(const wu_typeface *type, uint32_t character) {
    wu_letter letter = {0};
    if (!find_letter(type, character, &letter)) find_letter(type, REPLACEMENT_MARK, &letter);
    return letter;
}

int wu_kerning(const wu_typeface *type, wu_letter first, wu_letter second) {
    const wu_font_face *face = &type->faces[first.face];
    if (first.face != second.face || !face->outlines || !face->outlines->kerns) return 0;
    int kerning =
        distance(type, face, wu_truetype_kerning(face->outlines, first.glyph, second.glyph));
    return (int)wu_max(kerning, -first.advance);
}

static wu_ink pixel_ink(const wu_font_face *face, uint32_t character, wu_arena *arena) {
    wu_pixel_letter letter;
    wu_pixel_letter_of(character, face->mono, &letter);
    int times = magnification(face);
    wu_ink ink = {letter.left * times, -WU_GLYPH_BASELINE * times, 8 * times,
                  WU_GLYPH_HEIGHT * times};
    ink.coverage = WU_NEW(arena, uint8_t, ink.width * ink.height);
    for (int y = 0; y < ink.height; y++)
        for (int x = 0; x < ink.width; x++)
            ink.coverage[y * ink.width + x] = letter.rows[y / times] & 0x80 >> x / times ? 255 : 0;
    return ink;
}

wu_ink wu_ink_of(const wu_typeface *type, wu_letter letter, int shift, wu_arena *arena) {
    const wu_font_face *face = &type->faces[letter.face];
    if (!face->outlines) return pixel_ink(face, (uint32_t)letter.glyph, arena);
    return wu_truetype_ink(face->outlines, letter.glyph, face->size, (float)shift / WU_DOT, arena);
}

uint64_t wu_ink_key(const wu_typeface *type, wu_letter letter, int shift) {
    const wu_font_face *face = &type->faces[letter.face];
    return wu_hash_mix(wu_hash_mix(0, face->outlines ? face->outlines->key : face->mono),
                       (uint64_t)letter.glyph << 32 | (uint64_t)face->size << 8 | (uint64_t)shift);
}
