// A .tileset.json says what each character in a scene's rows stands for: a tile, an entity, or
// both.
#ifndef WU_LOGIC_TILESET_H
#define WU_LOGIC_TILESET_H

#include "assets/map.h"
#include "logic/prefab.h"

#define WU_TILE_NAMES "tile" // the family of its characters, for wu_note_mention

typedef struct {
    int width, height, tile_count;
    wu_list symbols;               // a table, for wu_next_symbol
    const wu_tile *tiles;          // the one for symbol N is at N + 1
    const uint32_t *cells;         // by symbol: what it puts in a layer, or 0
    const wu_placement **entities; // by symbol: what it places, or NULL
} wu_tileset;

void wu_add_tilesets(wu_registry *registry);

#endif
