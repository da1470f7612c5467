// The pictures of a tileset's tiles: clips, variants, and pieces that follow neighbours or links.
// Each picture that a tile may show is a further tile, after those of the symbols.
#ifndef WU_LOGIC_TILE_PICTURES_H
#define WU_LOGIC_TILE_PICTURES_H

#include "logic/tileset.h"

typedef WU_ARRAY(wu_tile) wu_tile_array;

typedef struct {
    wu_reader *reader;
    const wu_tileset *tileset;
    wu_tile_array *tiles;
    const wu_asset *sheet; // of the tile in hand, or NULL
} wu_tile_maker;

typedef struct {
    int32_t by;
    wu_list pieces;
    wu_name joins;
    bool joins_edge, turns;
} wu_tiling_source;

extern const wu_type wu_tiling_type, wu_weights_type;

#define WU_VARIANTS_FIELD(owner)                                                                   \
    WU_FIELD_OF(owner, variants, &wu_weights_type, .range = {1, 10000},                            \
                .help = "In place of a clip: clips and their weights. Each cell keeps to one.")

// A tile that shows a clip, or one of these variants, or nothing.
wu_tile wu_picture_tile(const wu_tile_maker *maker, const wu_node *node, wu_name clip,
                        wu_list variants);
// For the tile of this symbol. NULL after an error.
const wu_tiling *wu_make_tiling(const wu_tile_maker *maker, const wu_node *node,
                                const wu_tiling_source *source, int symbol);

#endif
