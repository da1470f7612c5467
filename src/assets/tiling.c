#include "assets/tiling.h"

#include "base/hash.h"
#include "base/text.h"

unsigned wu_without_loose_corners(unsigned neighbours) {
    unsigned sides = neighbours & 0xF, next_sides = (sides >> 1 | sides << 3) & 0xF;
    return sides | (neighbours & (sides & next_sides) << WU_SIDES);
}

unsigned wu_joined(const wu_tiling *tiling, const wu_map_layer *layer, int x, int y) {
    if (tiling->by == WU_BY_LINKS)
        return (wu_layer_cell(layer, x, y) & WU_LINK_BITS) >> WU_LINK_SHIFT;
    unsigned joined = 0;
    for (int i = 0; i < (tiling->by == WU_BY_CORNERS ? WU_NEIGHBOURS : WU_SIDES); i++) {
        int column = x + wu_neighbour_offsets[i].x, row = y + wu_neighbour_offsets[i].y;
        if (wu_layer_has(layer, column, row) ? wu_joins(tiling, wu_layer_cell(layer, column, row))
                                             : tiling->joins_edge)
            joined |= 1U << i;
    }
    return wu_without_loose_corners(joined);
}

uint32_t wu_variant_at(const wu_map *map, uint32_t cell, int column, int row) {
    const wu_tile *tile = &map->tiles[cell & WU_TILE_BITS];
    uint64_t roll = wu_hash_mix(wu_hash_mix(0, (uint32_t)column), (uint32_t)row) %
                    tile->variants[tile->variant_count - 1].weights;
    const wu_tile_variant *variant = tile->variants;
    while (roll >= variant->weights) variant++;
    return (cell & WU_FLIP_BITS) | variant->tile;
}

wu_rect wu_quarter_of(wu_rect source, uint32_t cell, int quarter) {
    bool right = (quarter % 2 == 1) != !!(cell & WU_FLIP_X);
    bool lower = (quarter >= 2) != !!(cell & WU_FLIP_Y), swapped = cell & WU_FLIP_DIAGONAL;
    int width = source.width / 2, height = source.height / 2;
    return (wu_rect){source.x + (swapped ? lower : right) * width,
                     source.y + (swapped ? right : lower) * height, width, height};
}

static const char *const link_characters[] = {".", "╵", "╶", "└", "╷", "│", "┌", "├",
                                              "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"};

const char *wu_links_character(uint32_t cell) {
    return link_characters[(cell & WU_LINK_BITS) >> WU_LINK_SHIFT];
}

bool wu_next_links(const char **text, uint32_t *links) {
    uint32_t character = wu_next_character(text);
    for (uint32_t i = 0; i < WU_COUNT(link_characters); i++) {
        const char *known = link_characters[i];
        *links = i << WU_LINK_SHIFT;
        if (wu_next_character(&known) == character) return true;
    }
    *links = 0;
    return character == ' ';
}
