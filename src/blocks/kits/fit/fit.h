// Fitting boxes to a mesh. Its plain slopes become ramps. Its space is cut into cells along its
// largest faces, the cells that its surface enters or encloses are marked, and those are gathered
// into boxes, each of which shrinks to what is in it. So a mesh of boxes gets its own boxes back.
#ifndef WU_BLOCKS_KITS_FIT_FIT_H
#define WU_BLOCKS_KITS_FIT_FIT_H

#include "blocks/kits/boxes.h"

#define WU_FIT_TOLERANCE 0.0015f // metres

typedef struct {
    wu_point corners[3], normal;
    float area;
} wu_facet;

typedef WU_ARRAY(wu_facet) wu_facets;

wu_extent wu_extent_of_points(const wu_point *points, int count);

void wu_add_ramps(wu_boxes *ramps, const wu_facets *facets);
// Whether a point is in the ramp, or on it.
bool wu_ramp_holds(const wu_piece *ramp, wu_point point);

enum { WU_EMPTY_CELL, WU_SURFACE_CELL, WU_INNER_CELL, WU_OUTER_CELL };

typedef struct {
    uint16_t min[3], max[3]; // of the surface within it, in shares of the cell
    uint8_t sort;            // WU_EMPTY_CELL, ...
    bool taken;              // by a box
    float behind;            // the area of faces beside it that turn their backs, less the others'
} wu_fit_cell;

typedef struct {
    float *cuts[3]; // one more than there are cells
    int counts[3];
    wu_fit_cell *cells;
} wu_lattice;

static inline wu_fit_cell *wu_fit_cell_at(const wu_lattice *lattice, const int at[3]) {
    return &lattice->cells[(at[1] * lattice->counts[2] + at[2]) * lattice->counts[0] + at[0]];
}

// The cells are empty.
wu_lattice wu_cut_lattice(wu_arena *arena, const wu_facets *facets, const wu_extent *extent,
                          float detail);
// The cell that holds a place, or else the nearest.
int wu_fit_index(const wu_lattice *lattice, int axis, float place);

// Gives every cell its sort. What lies within a ramp is passed over.
void wu_mark_lattice(wu_lattice *lattice, const wu_facets *facets, const wu_boxes *ramps);

#endif
