// stb_truetype believes every offset in a font, so a file's tables are gone through here first.
#ifndef WU_ASSETS_FONT_TABLES_H
#define WU_ASSETS_FONT_TABLES_H

#include "base/files.h"

// Some tables hold chains of 16-bit offsets, which are not all followed here. None can lead further
// than this beyond the file's end, so a font is kept with as many zeros after it.
enum { WU_FONT_PADDING = 1 << 20 };

// Big-endian. Bytes beyond the end count as zero.
static inline uint32_t wu_font_number(wu_bytes bytes, uint64_t at, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | (at + i < bytes.size ? (uint8_t)bytes.bytes[at + i] : 0);
    return value;
}

typedef struct {
    size_t at, size; // 0 and 0 for a table that the font lacks
} wu_font_table;

wu_font_table wu_font_table_named(wu_bytes file, const char *tag);
// Where the best table from Unicode to glyphs starts; 0 if there is none.
size_t wu_character_map_of(wu_bytes file);

// NULL if it is sound, or else what is wrong. The insides of "CFF " and "GPOS" are left out.
const char *wu_find_font_damage(wu_bytes file);

#endif
