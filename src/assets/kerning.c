#include "assets/kerning.h"

#include "assets/font_tables.h"

enum { MOST_PARTS = 1024, MOST_LOOKUPS = 1 << 16, PAIRS = 2, EXTENSION = 9, X_ADVANCE = 4 };

static uint32_t word(wu_bytes table, uint64_t at) {
    return wu_font_number(table, at, 2);
}

static bool add_parts(wu_bytes table, uint64_t lookup, uint32_t *parts, int *count) {
    if (lookup + 6 > table.size) return false;
    for (uint64_t i = 0; i < word(table, lookup + 4); i++) {
        uint64_t at = lookup + word(table, lookup + 6 + i * 2);
        uint32_t type = word(table, lookup);
        if (type == EXTENSION) {
            type = word(table, at + 2);
            at += wu_font_number(table, at + 4, 4);
        }
        if (type != PAIRS) break; // all parts of a lookup are of one type
        if (at + 10 > table.size) return false;
        if (*count == MOST_PARTS) break;
        parts[(*count)++] = (uint32_t)at;
    }
    return true;
}

bool wu_find_pairs(wu_arena *arena, wu_bytes table, wu_pairs *pairs) {
    enum { KERN = 0x6B65726E, MOST_USES = 1 << 20 };
    uint32_t parts[MOST_PARTS];
    uint8_t wanted[MOST_LOOKUPS / 8] = {0};
    uint64_t features = word(table, 6), lookups = word(table, 8), uses = 0;
    *pairs = (wu_pairs){table};
    if (!features || !lookups) return true;
    for (uint64_t i = 0, entry = features + 2; i < word(table, features); i++, entry += 6) {
        if (wu_font_number(table, entry, 4) != KERN) continue;
        uint64_t feature = features + word(table, entry + 4);
        for (uint64_t j = 0; j < word(table, feature + 2); j++) {
            uint32_t index = word(table, feature + 4 + j * 2);
            if (index >= word(table, lookups) || ++uses > MOST_USES) return false;
            wanted[index / 8] |= (uint8_t)(1 << index % 8);
        }
    }
    for (uint64_t i = 0; i < word(table, lookups); i++)
        if (wanted[i / 8] >> i % 8 & 1 &&
            !add_parts(table, lookups + word(table, lookups + 2 + i * 2), parts,
                       &pairs->part_count))
            return false;
    pairs->parts = wu_arena_copy(arena, parts, (size_t)pairs->part_count * sizeof *parts);
    return true;
}

// Among sorted records after their count at `at`, the last that starts at or before the glyph; or
// 0.
static uint64_t record_for(wu_bytes table, uint64_t at, uint64_t size, uint32_t glyph) {
    uint64_t low = 0, high = word(table, at);
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (word(table, at + 2 + middle * size) <= glyph) low = middle + 1;
        else high = middle;
    }
    return low ? at + 2 + (low - 1) * size : 0;
}

// -1 for a glyph that is not covered.
static int64_t coverage_index(wu_bytes table, uint64_t at, uint32_t glyph) {
    bool in_ranges = word(table, at) == 2;
    uint64_t record = record_for(table, at + 2, in_ranges ? 6 : 2, glyph);
    if (!record || glyph > word(table, in_ranges ? record + 2 : record)) return -1;
    if (in_ranges) return (int64_t)word(table, record + 4) + glyph - word(table, record);
    return (int64_t)(record - at - 4) / 2;
}

static uint64_t class_of(wu_bytes table, uint64_t at, uint32_t glyph) {
    if (word(table, at) == 1) {
        uint32_t index = glyph - word(table, at + 2);
        return index < word(table, at + 4) ? word(table, at + 6 + (uint64_t)index * 2) : 0;
    }
    uint64_t record = record_for(table, at + 2, 6, glyph);
    return record && glyph <= word(table, record + 2) ? word(table, record + 4) : 0;
}

// A record of values has a word for each bit of its format.
static uint64_t size_of(uint32_t format) {
    return format ? (format & 1) * 2 + size_of(format >> 1) : 0;
}

// Where the pair's values are; 0 if this part does not have it.
static uint64_t values_of(wu_bytes table, uint64_t part, uint32_t first, uint32_t second) {
    int64_t index = coverage_index(table, part + word(table, part + 2), first);
    if (index < 0) return 0;
    uint64_t size = size_of(word(table, part + 4)) + size_of(word(table, part + 6));
    if (word(table, part) == 1) {
        uint64_t set = part + word(table, part + 10 + (uint64_t)index * 2);
        uint64_t record = record_for(table, set, 2 + size, second);
        return record && word(table, record) == second ? record + 2 : 0;
    }
    uint64_t row = class_of(table, part + word(table, part + 8), first);
    uint64_t column = class_of(table, part + word(table, part + 10), second);
    return part + 16 + (row * word(table, part + 14) + column) * size;
}

int wu_pair_kerning(const wu_pairs *pairs, uint32_t first, uint32_t second) {
    for (int i = 0; i < pairs->part_count; i++) {
        uint32_t part = pairs->parts[i], format = word(pairs->table, part + 4);
        uint64_t values = format & X_ADVANCE ? values_of(pairs->table, part, first, second) : 0;
        int amount = values ? (int16_t)word(pairs->table, values + size_of(format % X_ADVANCE)) : 0;
        // A pair that is listed by itself is an exception to its classes, even at 0.
        if (amount || (values && word(pairs->table, part) == 1)) return amount;
    }
    return 0;
}
