// A block of equal cells, in which finding what is at a place takes constant time. Its owner gives
// it its memory.
#ifndef WU_COLLIDE_GRID_H
#define WU_COLLIDE_GRID_H

#include "collide/tree.h"

// A cell is 0 if empty, and otherwise the index of a pattern. It has the bit WU_CELL_SHAPED too,
// unless that pattern is a single solid piece that fills the cell.
enum { WU_CELL_SHAPED = 0x8000, WU_CELL_PATTERN = 0x7FFF };

// A run of the grid's pieces. They are placed from the cell's min corner, and stay inside the cell.
typedef struct {
    int first, count;
} wu_pattern;

// A 2D map is one cell thick, from z = -WU_SLAB to WU_SLAB, so that nothing can miss it.
#define WU_SLAB (2 * WU_FARTHEST)

typedef struct {
    wu_box bounds;
    wu_vec cell_size;
    // For plain moves, if it is a 2D map of whole units and no vast size: 2^32 / cell_size, rounded
    // up, and the bounds without the outermost cells. Otherwise no box is within `inner`.
    uint64_t reciprocals[2];
    wu_box inner;
    int counts[WU_AXES];
    uint32_t layers;
    uint16_t *cells; // x runs fastest, then y
    const wu_pattern *patterns;
    const wu_piece *pieces;
} wu_grid;

// A grid that still needs its layers, cells, patterns and pieces.
wu_grid wu_grid_of(wu_vec origin, wu_vec cell_size, int columns, int rows, int slabs);

// All the bits of a rectangle of cells, in rows that are `stride` apart.
int wu_bits_of_many_cells(const uint16_t *cells, int columns, int rows, ptrdiff_t stride);

// Visits the pieces of each cell that the region overlaps, in the order of the cells.
void wu_visit_grid(const wu_grid *grid, const wu_box *region, wu_visitor *visit, void *context);

#endif
