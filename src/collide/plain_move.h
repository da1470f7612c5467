// A short cut for the usual move of a 2D game: one of no more than a cell, that starts in no piece
// and comes near none but whole solid cells. It needs no pieces at all. On each axis it looks at
// the cells where the box would end, and if they are not empty the box stops at the edge of its
// own.
#ifndef WU_COLLIDE_PLAIN_MOVE_H
#define WU_COLLIDE_PLAIN_MOVE_H

#include "collide/move.h"

// The cells that a box covers along one axis.
typedef struct {
    ptrdiff_t first, last;
} wu_span;

// The cell that holds a place within the bounds of a grid that has reciprocals.
WU_HOT ptrdiff_t wu_cell_along(const wu_grid *grid, int axis, wu_fixed place) {
    uint64_t units = (uint64_t)(place - grid->bounds.min.axis[axis]) / WU_ONE;
    return (ptrdiff_t)(units * grid->reciprocals[axis] >> 32);
}

WU_HOT wu_span wu_span_of(const wu_grid *grid, const wu_box *box, int axis) {
    return (wu_span){wu_cell_along(grid, axis, box->min.axis[axis]),
                     wu_cell_along(grid, axis, box->max.axis[axis] - 1)};
}

// All the bits of some cells. Most boxes cover no more than their corners', and whether that is one
// cell or four cannot be guessed, so no branch depends on it.
WU_HOT int wu_bits_of_cells(const wu_grid *grid, wu_span columns, wu_span rows) {
    ptrdiff_t width = grid->counts[WU_X];
    const uint16_t *low = grid->cells + rows.first * width, *high = grid->cells + rows.last * width;
    if (((columns.last - columns.first) | (rows.last - rows.first)) <= 1)
        return low[columns.first] | low[columns.last] | high[columns.first] | high[columns.last];
    return wu_bits_of_many_cells(low + columns.first, (int)(columns.last - columns.first + 1),
                                 (int)(rows.last - rows.first + 1), width);
}

// Whether a box is within the space's one flat grid, and not in its outermost cells.
WU_HOT bool wu_is_well_inside(const wu_space *space, const wu_box *box) {
    if (space->grid_count != 1) return false;
    const wu_box *inner = &space->grids->inner;
    return ((box->min.x - inner->min.x) | (inner->max.x - box->max.x) |
            (box->min.y - inner->min.y) | (inner->max.y - box->max.y)) >= 0;
}

WU_HOT bool wu_touches_trees(const wu_space *space, const wu_box *box, wu_fixed x, wu_fixed y) {
    if (!(space->fixed.count | space->loose.count | space->fixture_count)) return false;
    if (space->fixture_count) return true;
    wu_box region = {wu_vec_of(box->min.x + wu_min(x, 0), box->min.y + wu_min(y, 0), box->min.z),
                     wu_vec_of(box->max.x + wu_max(x, 0), box->max.y + wu_max(y, 0), box->max.z)};
    return wu_tree_touches(&space->fixed, &region) || wu_tree_touches(&space->loose, &region);
}

// True only if it is quick to see that a box is in no piece.
WU_HOT bool wu_plainly_free(const wu_space *space, const wu_box *box) {
    const wu_grid *grid = space->grids;
    return wu_is_well_inside(space, box) &&
           !wu_bits_of_cells(grid, wu_span_of(grid, box, WU_X), wu_span_of(grid, box, WU_Y)) &&
           !wu_touches_trees(space, box, 0, 0);
}

// Sweeps a box that covers the cells `along` and `across`. False if it meets a shaped cell.
WU_HOT bool wu_sweep_cells(const wu_grid *grid, wu_box *box, int axis, wu_fixed distance,
                           wu_span *along, wu_span across, wu_stop *stop) {
    wu_shift_box(box, axis, distance);
    wu_span end = wu_span_of(grid, box, axis);
    int bits =
        axis == WU_X ? wu_bits_of_cells(grid, end, across) : wu_bits_of_cells(grid, across, end);
    if (!bits) {
        *along = end;
        return true;
    }
    if (bits & WU_CELL_SHAPED) return false;
    int direction = distance > 0 ? 1 : -1, other = WU_Y - axis;
    ptrdiff_t met = distance > 0 ? end.last : end.first, width = grid->counts[WU_X];
    wu_fixed edge =
        grid->bounds.min.axis[axis] + (met + (distance < 0)) * grid->cell_size.axis[axis];
    wu_shift_box(box, axis, edge - wu_box_face(box, axis, direction));
    *along = wu_span_of(grid, box, axis);

    // The material is that of the cell in line with the box's middle, or else of the first.
    const uint16_t *line = grid->cells + met * (axis == WU_X ? 1 : width);
    ptrdiff_t stride = axis == WU_X ? width : 1;
    int cell = line[wu_cell_along(grid, other, wu_box_middle(box, other)) * stride];
    for (ptrdiff_t i = across.first; !cell; i++) cell = line[i * stride];
    *stop = (wu_stop){direction, .material = grid->pieces[grid->patterns[cell].first].material};
    return true;
}

WU_HOT bool wu_is_within(wu_fixed value, wu_fixed most) {
    return (uint64_t)(value + most) <= 2 * (uint64_t)most;
}

// Gives what wu_make_move would, for a box that solids on the layers of `mask` stop and that does
// not cling or step. The stops must be zero. If the move is not a plain one it returns false, and
// leaves the box and the stops anyhow.
WU_HOT bool wu_make_plain_move(const wu_space *space, uint32_t mask, wu_move *move) {
    const wu_grid *grid = space->grids;
    wu_box *box = &move->box;
    wu_fixed x = move->by.x, y = move->by.y;
    if (move->by.z || !wu_is_well_inside(space, box) || !(grid->layers & mask) ||
        !wu_is_within(x, grid->cell_size.x) || !wu_is_within(y, grid->cell_size.y) ||
        wu_touches_trees(space, box, x, y))
        return false;
    wu_span columns = wu_span_of(grid, box, WU_X), rows = wu_span_of(grid, box, WU_Y);
    return !wu_bits_of_cells(grid, columns, rows) &&
           wu_sweep_cells(grid, box, WU_X, x, &columns, rows, &move->stops[WU_X]) &&
           wu_sweep_cells(grid, box, WU_Y, y, &rows, columns, &move->stops[WU_Y]);
}

#endif
