// A short cut for the usual move of a 2D game: one that starts in no piece, and comes near none but
// whole solid cells. It needs no pieces at all. It looks at the lines of cells that the leading
// face enters, and stops at the first that is not empty.
#ifndef WU_COLLIDE_PLAIN_MOVE_H
#define WU_COLLIDE_PLAIN_MOVE_H

#include "collide/move.h"

// The cells that a box covers along one axis.
typedef struct {
    ptrdiff_t first, last;
} wu_span;

// The cell that holds a place within the bounds of a grid that has reciprocals.
WU_HOT ptrdiff_t wu_cell_at(const wu_grid *grid, int axis, wu_fixed place) {
    uint64_t units = (uint64_t)(place - grid->bounds.min.axis[axis]) / WU_ONE;
    return (ptrdiff_t)(units * grid->reciprocals[axis] >> 32);
}

WU_HOT wu_span wu_span_of(const wu_grid *grid, const wu_box *box, int axis) {
    return (wu_span){wu_cell_at(grid, axis, box->min.axis[axis]),
                     wu_cell_at(grid, axis, box->max.axis[axis] - 1)};
}

// All the bits of a line of cells. Most boxes span one or two, which takes no branch to tell apart.
WU_HOT int wu_bits_of_line(const uint16_t *line, wu_span cells, ptrdiff_t stride) {
    int bits = line[cells.first * stride] | line[cells.last * stride];
    for (ptrdiff_t cell = cells.first + 1; cell < cells.last; cell++) bits |= line[cell * stride];
    return bits;
}

WU_HOT bool wu_cells_are_empty(const wu_grid *grid, wu_span columns, wu_span rows) {
    ptrdiff_t width = grid->counts[WU_X];
    const uint16_t *first = grid->cells + rows.first * width,
                   *last = grid->cells + rows.last * width;
    int bits =
        first[columns.first] | first[columns.last] | last[columns.first] | last[columns.last];
    if (((columns.last - columns.first) | (rows.last - rows.first)) > 1)
        for (ptrdiff_t row = rows.first; row <= rows.last; row++)
            bits |= wu_bits_of_line(grid->cells + row * width, columns, 1);
    return !bits;
}

// Whether the space's one flat grid is all that a box can meet on a move in x and y.
WU_HOT bool wu_only_cells_near(const wu_space *space, const wu_box *box, wu_fixed x, wu_fixed y) {
    if (space->grid_count != 1 || !space->grids->reciprocals[WU_X]) return false;
    const wu_box *bounds = &space->grids->bounds;
    wu_fixed left = box->min.x + wu_min(x, 0), right = box->max.x + wu_max(x, 0);
    wu_fixed low = box->min.y + wu_min(y, 0), high = box->max.y + wu_max(y, 0);
    wu_fixed margins = (left - bounds->min.x) | (bounds->max.x - right) | (low - bounds->min.y) |
                       (bounds->max.y - high);
    if (margins < 0) return false;
    if (!(space->fixed.count | space->loose.count)) return true;
    wu_box region = {wu_vec_of(left, low, box->min.z), wu_vec_of(right, high, box->max.z)};
    return !wu_tree_touches(&space->fixed, &region) && !wu_tree_touches(&space->loose, &region);
}

// True only if it is quick to see that a box is in no piece.
WU_HOT bool wu_plainly_free(const wu_space *space, const wu_box *box) {
    const wu_grid *grid = space->grids;
    return wu_only_cells_near(space, box, 0, 0) &&
           wu_cells_are_empty(grid, wu_span_of(grid, box, WU_X), wu_span_of(grid, box, WU_Y));
}

// Sweeps a box that covers the cells `along` and `across`. False if it meets a shaped cell.
WU_HOT bool wu_sweep_cells(const wu_grid *grid, wu_box *box, int axis, wu_fixed distance,
                           wu_span along, wu_span across, wu_stop *stop) {
    *stop = (wu_stop){0};
    ptrdiff_t step = axis == WU_X ? 1 : grid->counts[WU_X];
    ptrdiff_t stride = axis == WU_X ? grid->counts[WU_X] : 1;
    // Which way a body goes cannot be guessed, so the leading cell is picked without a branch.
    ptrdiff_t forward = -(ptrdiff_t)(distance > 0);
    int direction = (int)(~forward | 1);
    ptrdiff_t cell = along.first + ((along.last - along.first) & forward);
    wu_fixed face = box->min.axis[axis] + (wu_box_side(box, axis) & forward);
    wu_fixed size = grid->cell_size.axis[axis];
    wu_fixed gap = direction * (grid->bounds.min.axis[axis] + (cell - forward) * size - face);
    for (; gap < direction * distance; gap += size) {
        cell += direction;
        const uint16_t *line = grid->cells + cell * step;
        int bits = wu_bits_of_line(line, across, stride);
        if (!bits) continue;
        if (bits & WU_CELL_SHAPED) return false;
        int other = WU_Y - axis;
        int met = line[wu_cell_at(grid, other, wu_box_middle(box, other)) * stride];
        for (ptrdiff_t i = across.first; !met; i++) met = line[i * stride];
        stop->direction = direction;
        stop->material = grid->pieces[grid->patterns[met].first].material;
        distance = direction * gap;
        break;
    }
    wu_shift_box(box, axis, distance);
    return true;
}

// Gives what wu_make_move would, for a box that solids on the layers of `mask` stop. If the move is
// not a plain one it returns false, and leaves the box anywhere.
WU_HOT bool wu_make_plain_move(const wu_space *space, uint32_t mask, wu_move *move) {
    const wu_grid *grid = space->grids;
    wu_box *box = &move->box;
    if (move->by.z || !wu_only_cells_near(space, box, move->by.x, move->by.y)) return false;
    wu_span columns = wu_span_of(grid, box, WU_X), rows = wu_span_of(grid, box, WU_Y);
    if (!(grid->layers & mask) || !wu_cells_are_empty(grid, columns, rows)) return false;

    wu_stop *stops = move->stops;
    stops[WU_Z] = (wu_stop){0};
    if (!wu_sweep_cells(grid, box, WU_X, move->by.x, columns, rows, &stops[WU_X])) return false;
    columns = wu_span_of(grid, box, WU_X);
    if (!wu_sweep_cells(grid, box, WU_Y, move->by.y, rows, columns, &stops[WU_Y])) return false;
    // One that has left the ground may have a ramp to follow.
    return !move->clings || stops[WU_Y].direction;
}

#endif
