#include "collide/grid.h"

wu_grid wu_grid_of(wu_vec origin, wu_vec cell_size, int columns, int rows, int slabs) {
    wu_grid grid = {{origin, origin}, cell_size, .counts = {columns, rows, slabs}};
    for (int axis = 0; axis < WU_AXES; axis++)
        grid.bounds.max.axis[axis] += cell_size.axis[axis] * grid.counts[axis];

    // A reciprocal is off by less than 1, which cannot change the quotient of a number that is
    // below 2^32 / size.
    const int64_t one = (int64_t)1 << 32;
    bool exact = origin.z <= -WU_SLAB && origin.z + cell_size.z >= WU_SLAB;
    for (int axis = WU_X; axis <= WU_Y; axis++) {
        int64_t size = wu_floor(cell_size.axis[axis]);
        exact = exact && wu_whole(size) == cell_size.axis[axis] &&
                grid.counts[axis] < one / size / size;
    }
    if (!exact) return grid;
    for (int axis = WU_X; axis <= WU_Y; axis++) {
        grid.reciprocals[axis] = (uint64_t)((one - 1) / wu_floor(cell_size.axis[axis]) + 1);
        grid.inner.min.axis[axis] = grid.bounds.min.axis[axis] + cell_size.axis[axis];
        grid.inner.max.axis[axis] = grid.bounds.max.axis[axis] - cell_size.axis[axis];
    }
    return grid;
}

int wu_bits_of_many_cells(const uint16_t *cells, int columns, int rows, ptrdiff_t stride) {
    int bits = 0;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) bits |= cells[row * stride + column];
    return bits;
}

static int cell_at(const wu_grid *grid, int axis, wu_fixed place) {
    return (int)((place - grid->bounds.min.axis[axis]) / grid->cell_size.axis[axis]);
}

static void visit_cell(const wu_grid *grid, int cell, wu_vec index, wu_visitor *visit,
                       void *context) {
    wu_vec corner = grid->bounds.min;
    for (int axis = 0; axis < WU_AXES; axis++)
        corner.axis[axis] += index.axis[axis] * grid->cell_size.axis[axis];
    wu_pattern pattern = grid->patterns[cell & WU_CELL_PATTERN];
    for (int i = 0; i < pattern.count; i++) {
        wu_piece piece = grid->pieces[pattern.first + i];
        piece.box = wu_box_moved(piece.box, corner);
        piece.layers = grid->layers;
        visit(context, &piece);
    }
}

void wu_visit_grid(const wu_grid *grid, const wu_box *region, wu_visitor *visit, void *context) {
    if (!wu_boxes_overlap(&grid->bounds, region)) return;
    int first[WU_AXES], last[WU_AXES];
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed from = wu_max(region->min.axis[axis], grid->bounds.min.axis[axis]);
        wu_fixed to = wu_min(region->max.axis[axis], grid->bounds.max.axis[axis]);
        first[axis] = cell_at(grid, axis, from);
        last[axis] = cell_at(grid, axis, to - 1);
    }
    for (int z = first[WU_Z]; z <= last[WU_Z]; z++) {
        for (int y = first[WU_Y]; y <= last[WU_Y]; y++) {
            const uint16_t *row = grid->cells + (z * grid->counts[WU_Y] + y) * grid->counts[WU_X];
            for (int x = first[WU_X]; x <= last[WU_X]; x++)
                if (row[x]) visit_cell(grid, row[x], wu_vec_of(x, y, z), visit, context);
        }
    }
}
