// Where changed cells are kept, for the files that make up world/tiles.h.
#ifndef WU_WORLD_TILE_EDITS_H
#define WU_WORLD_TILE_EDITS_H

#include "data/kind.h"
#include "world/tiles.h"

typedef struct {
    const wu_map *original;
    wu_map *copy;      // followed by its layers, and then by `unannounced`
    bool *unannounced; // by layer
    uint64_t digest;   // a sum over the cells that differ, so that undoing an edit undoes its hash
    wu_list runs;      // as read, until `start` has made them
} wu_tile_edits;

// Sets a cell with its links, and leaves its neighbours alone. Outside its layer it does nothing.
void wu_write_cell(wu_world *world, wu_cell cell, uint32_t value);
// The first x from this one on whose cell differs from the layer's own, or else the layer's width.
int wu_next_edit(const wu_map_layer *layer, int x, int y);

// The written form, in tile_runs.c.
bool wu_read_tile_runs(wu_reader *reader, const wu_node *node, const wu_type *type, void *value);
json_t *wu_write_tile_runs(wu_registry *registry, const wu_type *type, const void *value);
void wu_make_tile_runs(wu_world *world, wu_list runs);

#endif
