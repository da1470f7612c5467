// The scene's tiles, changed while the game runs. The map's asset stays as it is: a chunk of a
// layer is copied into the world's block when it is first written, and freed when it is as it was
// again. wu_scene_map gives the changed map.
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

bool wu_cell_exists(const wu_world *world, wu_cell cell);
// An index into the map's tiles, with its WU_FLIP bits. Outside the layer it is 0, for empty.
uint32_t wu_tile_in(const wu_world *world, wu_cell cell);
// False if the cell is outside its layer, or the map has no such tile. A cell that gets another
// tile loses its links.
bool wu_set_tile(wu_world *world, wu_cell cell, uint32_t tile);
// These two leave out the part of `area` that is outside the layer.
void wu_fill_tiles(wu_world *world, int layer, wu_rect area, uint32_t tile);
void wu_reset_tiles(wu_world *world, int layer, wu_rect area);

wu_cell wu_cell_beside(wu_cell cell, int side);
bool wu_is_linked(const wu_world *world, wu_cell cell, int side);
// Links each cell to the next along a line of steps across and down, after putting `tile` in them
// unless that is 0. Empty cells take no links. False, with no change, if an end is outside.
bool wu_link_tiles(wu_world *world, wu_cell from, wu_cell to, uint32_t tile);
bool wu_unlink_tiles(wu_world *world, wu_cell from, wu_cell to);

// Raises wu_tiles_changed_event for each layer that was changed since the last call.
void wu_announce_tiles(wu_world *world);
extern const char wu_tiles_changed_event[];

// The cells whose collision may have changed since the scene's collision last emptied this and set
// `complete`. When there are too many to be worth listing, `complete` goes false.
typedef struct {
    WU_ARRAY(wu_cell) cells;
    bool complete;
} wu_tile_news;

wu_tile_news *wu_tile_news_of(wu_world *world);

#endif
