// The pairs in an OpenType font's table "GPOS". stb_truetype reads that too, but passes over
// extension lookups, in which most fonts of today keep them.
#ifndef WU_ASSETS_KERNING_H
#define WU_ASSETS_KERNING_H

#include "base/files.h"

typedef struct {
    wu_bytes table;
    const uint32_t *parts; // where each table of pairs starts
    int part_count;
} wu_pairs;

// Finds those of the feature "kern", for any script. False if the table is damaged.
bool wu_find_pairs(wu_arena *arena, wu_bytes table, wu_pairs *pairs);
// What to add to the first glyph's advance, in the font's units.
int wu_pair_kerning(const wu_pairs *pairs, uint32_t first, uint32_t second);

#endif
