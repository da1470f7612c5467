#include "assets/font_tables.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_GLYPH = 8 };

static wu_bytes part_of(wu_bytes file, const char *tag) {
    wu_font_table table = wu_font_table_named(file, tag);
    return (wu_bytes){file.bytes + table.at, table.size};
}

wu_font_table wu_font_table_named(wu_bytes file, const char *tag) {
    for (size_t i = 0, entry = 12; i < wu_font_number(file, 4, 2); i++, entry += 16)
        if (memcmp(file.bytes + entry, tag, 4) == 0)
            return (wu_font_table){wu_font_number(file, entry + 8, 4),
                                   wu_font_number(file, entry + 12, 4)};
    return (wu_font_table){0};
}

static bool directory_is_sound(wu_bytes file) {
    size_t end = 12 + (size_t)wu_font_number(file, 4, 2) * 16;
    for (size_t entry = 12; entry < end; entry += 16) {
        uint64_t at = wu_font_number(file, entry + 8, 4),
                 size = wu_font_number(file, entry + 12, 4);
        if (at + size > file.size || (size && at < end)) return false;
    }
    return end <= file.size;
}

// 0 for a format that stb_truetype does not read.
static uint64_t size_of_map(wu_bytes maps, uint64_t at) {
    uint32_t format = wu_font_number(maps, at, 2);
    if (format == 0) return 6 + 256;
    if (format == 4) return 16 + (uint64_t)wu_font_number(maps, at + 6, 2) * 4;
    if (format == 6) return 10 + (uint64_t)wu_font_number(maps, at + 8, 2) * 2;
    return format == 12 || format == 13 ? 16 + (uint64_t)wu_font_number(maps, at + 12, 4) * 12 : 0;
}

size_t wu_character_map_of(wu_bytes file) {
    enum { UNICODE = 0, WINDOWS = 3, FIRST_PLANE = 1, ALL_PLANES = 10 };
    wu_bytes maps = part_of(file, "cmap");
    uint64_t best = 0;
    for (uint64_t i = 0, entry = 4; i < wu_font_number(maps, 2, 2); i++, entry += 8) {
        uint32_t platform = wu_font_number(maps, entry, 2),
                 encoding = wu_font_number(maps, entry + 2, 2);
        uint64_t at = wu_font_number(maps, entry + 4, 4), size = size_of_map(maps, at);
        bool is_unicode =
            platform == UNICODE ||
            (platform == WINDOWS && (encoding == FIRST_PLANE || encoding == ALL_PLANES));
        if (is_unicode && at && size && at + size <= maps.size &&
            (!best || wu_font_number(maps, at, 2) == 12))
            best = at;
    }
    return best ? (size_t)(maps.bytes - file.bytes) + (size_t)best : 0;
}

typedef struct {
    wu_bytes places, outlines;
    uint32_t count;
    bool long_places;
    uint8_t *heights; // of each glyph's tree of parts; 0 until it is known to be sound
} glyphs;

static uint64_t place_of(const glyphs *all, uint64_t glyph) {
    return all->long_places ? wu_font_number(all->places, glyph * 4, 4)
                            : (uint64_t)wu_font_number(all->places, glyph * 2, 2) * 2;
}

static bool contours_fit(wu_bytes glyph, uint32_t contours) {
    enum { SHORT_X = 2, SHORT_Y = 4, REPEATS = 8, SAME_X = 16, SAME_Y = 32 };
    uint64_t at = 10 + (uint64_t)contours * 2, coordinates = 0;
    int64_t points = wu_font_number(glyph, at - 2, 2) + 1;
    at += 2 + wu_font_number(glyph, at, 2);
    while (points > 0 && at < glyph.size) {
        uint32_t flags = wu_font_number(glyph, at++, 1);
        int64_t run = wu_min(flags & REPEATS ? wu_font_number(glyph, at++, 1) + 1 : 1, points);
        coordinates += run * (flags & SHORT_X ? 1 : flags & SAME_X ? 0 : 2);
        coordinates += run * (flags & SHORT_Y ? 1 : flags & SAME_Y ? 0 : 2);
        points -= run;
    }
    return !points && at + coordinates <= glyph.size;
}

static bool glyph_is_sound(glyphs *all, uint32_t index, int depth) {
    enum { WORDS = 1, SCALE = 8, MORE = 32, TWO_SCALES = 64, MATRIX = 128, COMPOSITE = 0x8000 };
    if (index >= all->count || depth + all->heights[index] > DEEPEST_GLYPH) return false;
    if (all->heights[index]) return true;
    uint64_t from = place_of(all, index), to = place_of(all, index + 1), at = 10;
    if (from > to || to > all->outlines.size || (from < to && to - from < at)) return false;
    wu_bytes glyph = {all->outlines.bytes + from, (size_t)(to - from)};
    uint32_t contours = wu_font_number(glyph, 0, 2);
    if (contours && contours < COMPOSITE && !contours_fit(glyph, contours)) return false;
    int64_t height = 1;
    for (uint32_t flags = contours >= COMPOSITE ? MORE : 0; flags & MORE;) {
        flags = wu_font_number(glyph, at, 2);
        uint32_t part = wu_font_number(glyph, at + 2, 2);
        at += flags & WORDS ? 8 : 6;
        at += flags & SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0;
        if (at > glyph.size || !glyph_is_sound(all, part, depth + 1)) return false;
        height = wu_max(height, all->heights[part] + 1);
    }
    all->heights[index] = (uint8_t)height;
    return true;
}

static bool outlines_are_sound(wu_bytes file, uint32_t count) {
    uint32_t format = wu_font_number(part_of(file, "head"), 50, 2);
    glyphs all = {part_of(file, "loca"), part_of(file, "glyf"), count, format == 1};
    if (format > 1 || all.places.size < ((size_t)count + 1) * (all.long_places ? 4 : 2))
        return false;
    all.heights = wu_alloc(count);
    bool sound = true;
    for (uint32_t i = 0; i < count && sound; i++) sound = glyph_is_sound(&all, i, 0);
    free(all.heights);
    return sound;
}

static bool kerning_is_sound(wu_bytes file) {
    wu_bytes pairs = part_of(file, "kern");
    bool is_read = wu_font_number(pairs, 2, 2) && wu_font_number(pairs, 8, 2) == 1;
    return !is_read || 18 + (size_t)wu_font_number(pairs, 10, 2) * 6 <= pairs.size;
}

static const char *wrong_sort(wu_bytes file) {
    if (file.size < 12) return "it is too short to be one";
    if (!memcmp(file.bytes, "ttcf", 4)) return "it is a collection of several";
    if (!memcmp(file.bytes, "wOF", 3)) return "it is packed for the web as WOFF";
    bool known = wu_font_number(file, 0, 4) == 0x10000 || !memcmp(file.bytes, "OTTO", 4) ||
                 !memcmp(file.bytes, "true", 4);
    return known ? NULL : "it does not start as TrueType or OpenType does";
}

const char *wu_find_font_damage(wu_bytes file) {
    if (wrong_sort(file)) return wrong_sort(file);
    if (!directory_is_sound(file)) return "it is cut short, or its list of tables is damaged";
    wu_bytes head = part_of(file, "head"), line = part_of(file, "hhea");
    uint32_t count = wu_font_number(part_of(file, "maxp"), 4, 2), em = wu_font_number(head, 18, 2);
    uint32_t widths = wu_font_number(line, 34, 2);
    if (head.size < 54 || em < 16 || em > 16384) return "its table \"head\" is missing or damaged";
    if (!count || part_of(file, "maxp").size < 6) return "its table \"maxp\" is missing or damaged";
    if (line.size < 36 || !widths || part_of(file, "hmtx").size < (size_t)widths * 4)
        return "its letters' widths are missing or damaged";
    if (!wu_character_map_of(file)) return "it has no sound table of Unicode characters";
    if (!kerning_is_sound(file)) return "its kerning is damaged";
    if (wu_font_table_named(file, "glyf").at)
        return outlines_are_sound(file, count) ? NULL : "its outlines are damaged";
    return part_of(file, "CFF ").size ? NULL : "it has no outlines in a \"glyf\" or \"CFF \" table";
}
