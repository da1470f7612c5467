// Among whole solid cells a move needs no pieces at all: it looks at the lines of cells that its
// leading face enters, and stops at the first that is not empty.
#include "collide/move.h"

// The cells that a box covers along one axis.
typedef struct {
    int first, last;
} span;

static inline span span_of(const wu_grid *grid, const wu_box *box, int axis) {
    return (span){wu_cell_at(grid, axis, box->min.axis[axis]),
                  wu_cell_at(grid, axis, box->max.axis[axis] - 1)};
}

// All the bits of a line of cells. Most boxes span one or two, which takes no branch to tell apart.
static inline int bits_of(const uint16_t *line, span cells, ptrdiff_t stride) {
    int bits = line[cells.first * stride] | line[cells.last * stride];
    for (int cell = cells.first + 1; cell < cells.last; cell++) bits |= line[cell * stride];
    return bits;
}

static inline bool all_empty(const wu_grid *grid, span columns, span rows) {
    ptrdiff_t width = grid->counts[WU_X];
    int bits = bits_of(grid->cells + rows.first * width, columns, 1) |
               bits_of(grid->cells + rows.last * width, columns, 1);
    for (int row = rows.first + 1; row < rows.last; row++)
        bits |= bits_of(grid->cells + row * width, columns, 1);
    return !bits;
}

// The space's grid, if it is flat and is all that there is in the region; otherwise NULL.
static inline const wu_grid *sole_grid(const wu_space *space, const wu_box *region) {
    if (space->grid_count != 1 || space->grids->counts[WU_Z] != 1) return NULL;
    const wu_box *bounds = &space->grids->bounds;
    wu_fixed margins = (region->min.x - bounds->min.x) | (bounds->max.x - region->max.x) |
                       (region->min.y - bounds->min.y) | (bounds->max.y - region->max.y) |
                       (region->min.z - bounds->min.z) | (bounds->max.z - region->max.z);
    if (margins < 0) return NULL;
    if (space->fixed.count && wu_tree_touches(&space->fixed, region)) return NULL;
    if (space->loose.count && wu_tree_touches(&space->loose, region)) return NULL;
    return space->grids;
}

bool wu_plainly_free(const wu_space *space, const wu_box *box) {
    const wu_grid *grid = sole_grid(space, box);
    return grid && all_empty(grid, span_of(grid, box, WU_X), span_of(grid, box, WU_Y));
}

// The material of the cell in line with the box's middle, or else of the first that is not empty.
static wu_name material_in(const wu_grid *grid, const uint16_t *line, span cells, ptrdiff_t stride,
                           int middle) {
    int cell = line[middle * stride];
    for (int i = cells.first; !cell; i++) cell = line[i * stride];
    return grid->pieces[grid->patterns[cell].first].material;
}

// Sweeps a box that covers the cells `along` and `across`. False if it meets a shaped cell.
static inline bool sweep_cells(const wu_grid *grid, wu_box *box, int axis, wu_fixed distance,
                               span along, span across, wu_stop *stop) {
    int direction = distance > 0 ? 1 : -1, other = WU_Y - axis;
    ptrdiff_t step = axis == WU_X ? 1 : grid->counts[WU_X];
    ptrdiff_t stride = axis == WU_X ? grid->counts[WU_X] : 1;
    wu_fixed size = grid->cell_size.axis[axis], origin = grid->bounds.min.axis[axis];
    int cell = distance > 0 ? along.last + 1 : along.first - 1;
    wu_fixed gap = distance > 0 ? origin + cell * size - box->max.axis[axis]
                                : box->min.axis[axis] - origin - along.first * size;
    *stop = (wu_stop){0};
    for (; gap < wu_abs(distance); gap += size, cell += direction) {
        const uint16_t *line = grid->cells + cell * step;
        int bits = bits_of(line, across, stride);
        if (!bits) continue;
        if (bits & WU_CELL_SHAPED) return false;
        int middle = wu_cell_at(grid, other, wu_box_middle(box, other));
        stop->direction = direction;
        stop->material = material_in(grid, line, across, stride, middle);
        distance = direction * gap;
        break;
    }
    wu_shift_box(box, axis, distance);
    return true;
}

bool wu_make_plain_move(const wu_probe *probe, wu_move *move) {
    wu_box box = move->box, region = box;
    region.min.x += wu_min(move->by.x, 0);
    region.max.x += wu_max(move->by.x, 0);
    region.min.y += wu_min(move->by.y, 0);
    region.max.y += wu_max(move->by.y, 0);
    const wu_grid *grid = sole_grid(probe->space, &region);
    if (!grid || move->by.z || !(grid->layers & probe->mask) || !(probe->sorts & WU_SOLID))
        return false;

    span columns = span_of(grid, &box, WU_X), rows = span_of(grid, &box, WU_Y);
    if (!all_empty(grid, columns, rows)) return false;
    if (!sweep_cells(grid, &box, WU_X, move->by.x, columns, rows, &move->stops[WU_X])) return false;
    columns = span_of(grid, &box, WU_X);
    if (!sweep_cells(grid, &box, WU_Y, move->by.y, rows, columns, &move->stops[WU_Y])) return false;
    // It has left the ground, and there may be a ramp to follow.
    if (move->clings && !move->stops[WU_Y].direction) return false;
    move->stops[WU_Z] = (wu_stop){0};
    move->box = box;
    return true;
}
