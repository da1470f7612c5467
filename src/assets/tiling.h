// Which picture a cell shows, where that depends on its neighbours, its links or its place.
#ifndef WU_ASSETS_TILING_H
#define WU_ASSETS_TILING_H

#include "assets/map.h"

static inline bool wu_joins(const wu_tiling *tiling, uint32_t cell) {
    return (cell & WU_TILE_BITS) < tiling->join_count && tiling->joins[cell & WU_TILE_BITS];
}

// The set of neighbours that a cell is joined to, by its place in the layer's area.
unsigned wu_joined(const wu_tiling *tiling, const wu_map_layer *layer, int x, int y);
// Drops each corner that lacks one of its two sides, which leaves 47 different sets.
unsigned wu_without_loose_corners(unsigned neighbours);

// The cell with one of its tile's variants in place of that tile, always the same for one place.
uint32_t wu_variant_at(const wu_map *map, uint32_t cell, int column, int row);

// The part of a picture that the cell's flips bring to this quarter, counted in reading order.
wu_rect wu_quarter_of(wu_rect source, uint32_t cell, int quarter);

// In files, a cell's links are the box-drawing character that looks like them, or a dot.
const char *wu_links_character(uint32_t cell);
// Moves past one character, and gives its WU_LINK_BITS. False if it is no such character.
bool wu_next_links(const char **text, uint32_t *links);

#endif
