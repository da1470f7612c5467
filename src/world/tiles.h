// The scene's tiles, changed while the game runs. The map's asset stays as it is: a layer is copied
// into the world's block when it is first written, and wu_scene_map then gives the changed map.
#ifndef WU_WORLD_TILES_H
#define WU_WORLD_TILES_H

#include "world/world.h"

typedef struct {
    int32_t layer, column, row;
} wu_cell;

extern const wu_component wu_tile_edits_component;

// The tile layer of that name, or the first one for NULL. -1 if there is none.
int wu_tile_layer(const wu_world *world, const char *name);
// The cell of a tile layer that holds a place. It may lie outside the layer.
wu_cell wu_cell_at(const wu_world *world, int layer, wu_vec place);
wu_vec wu_cell_middle(const wu_world *world, wu_cell cell);

// An index into the map's tiles, with its WU_FLIP bits. Outside the layer it is 0, for empty.
uint32_t wu_tile_in(const wu_world *world, wu_cell cell);
// False if the cell is outside its layer, or the map has no such tile.
bool wu_set_tile(wu_world *world, wu_cell cell, uint32_t tile);

// Grows with each change, so that a cache can tell that it is stale.
int64_t wu_tile_changes(const wu_world *world);

#endif
