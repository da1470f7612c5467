// A chunk while it is made. Whatever reaches across a border is worked out by each chunk that it
// touches, in the same order, and each keeps its own share.
#ifndef WU_BLOCKS_LAND_MAKING_WORKPIECE_H
#define WU_BLOCKS_LAND_MAKING_WORKPIECE_H

#include "blocks/land/making/survey.h"

typedef struct {
    const wu_generator *generator;
    wu_land_survey survey;
    wu_plot plot;
    wu_made_chunk *made;
    wu_column columns[WU_LAND_LAYER];
} wu_workpiece;

// NULL for a place outside the chunk.
static inline wu_cube *wu_workpiece_cell(const wu_workpiece *work, wu_cube_place at) {
    bool is_inside = wu_plots_meet(work->plot, wu_plot_around(at.x, at.z, 0)) && at.y >= 0 &&
                     at.y < work->generator->height;
    return is_inside ? &work->made->cells[wu_cube_index(at.x, at.y, at.z)] : NULL;
}

static inline wu_vec wu_floor_of(wu_cube_place cell) {
    return wu_vec_of(wu_whole(cell.x) + WU_ONE / 2, wu_whole(cell.y),
                     wu_whole(cell.z) + WU_ONE / 2);
}

// Writes a column's strata and sea, `stride` cells apart, up to the higher of the two.
void wu_lay_column(const wu_generator *generator, const wu_column *column, wu_cube *cells,
                   int stride);
void wu_lay_veins(wu_workpiece *work);

// Tells of each cell of a shape that lies in the area, in the order in which they are built.
typedef struct {
    const wu_generator *generator;
    wu_plot area;
    void (*visit)(void *context, wu_cube_place at, const wu_shape_symbol *symbol, int quarters);
    void *context;
} wu_shape_walk;

void wu_walk_shape(const wu_shape_walk *walk, wu_standing standing);
// `structure` is the kind that it is built as, or NULL.
void wu_build_shape(wu_workpiece *work, wu_standing standing, wu_name structure);
void wu_scatter_over(wu_workpiece *work);

// Leaves the chunk as it was if the script fails.
bool wu_run_chunk_script(wu_workpiece *work, wu_problems *problems);

#endif
