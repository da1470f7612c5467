// Which cells a mesh's surface enters, and which lie inside of it.
#include "blocks/kits/fit/fit.h"

#include <math.h>
#include <stdlib.h>

// Each of six cuts adds at most one corner to a triangle.
enum { MOST_CORNERS = 12 };

typedef struct {
    wu_point corners[MOST_CORNERS];
    int count;
} polygon;

typedef struct {
    wu_lattice *lattice;
    const wu_facet *facet;
    int facing; // the axis that is nearest to its normal
    int at[3];
    WU_ARRAY(const wu_piece *) ramps; // those near it
} marker;

// What lies on one side of a plane: above it for a `side` of 1, and below it for -1.
static polygon clipped(const polygon *whole, int axis, float place, float side) {
    polygon part = {0};
    for (int i = 0; i < whole->count && part.count + 2 <= MOST_CORNERS; i++) {
        wu_point from = whole->corners[i], to = whole->corners[(i + 1) % whole->count];
        float start = side * (from.axis[axis] - place), end = side * (to.axis[axis] - place);
        if (start >= 0) part.corners[part.count++] = from;
        if ((start < 0) != (end < 0))
            part.corners[part.count++] = wu_point_mix(from, to, start / (start - end));
    }
    return part;
}

static float area_of(const polygon *shape) {
    wu_point sum = {0};
    for (int i = 2; i < shape->count; i++)
        sum =
            wu_point_add(sum, wu_cross(wu_point_subtract(shape->corners[i - 1], shape->corners[0]),
                                       wu_point_subtract(shape->corners[i], shape->corners[0])));
    return wu_point_length(sum) / 2;
}

static uint16_t share_of(const float *cuts, float place) {
    if (place < cuts[0] + 2 * WU_FIT_TOLERANCE) return 0;
    if (place > cuts[1] - 2 * WU_FIT_TOLERANCE) return UINT16_MAX;
    return (uint16_t)(UINT16_MAX * (place - cuts[0]) / (cuts[1] - cuts[0]));
}

static void tell_neighbours(const marker *mark, float area) {
    int axis = mark->facing, ahead = mark->facet->normal.axis[axis] > 0 ? 1 : -1;
    for (int side = -1; side <= 1; side += 2) {
        int at[3] = {mark->at[0], mark->at[1], mark->at[2]};
        at[axis] += side * ahead;
        // Open space counts for more, so that a room with a stray face in it is not filled.
        if (at[axis] >= 0 && at[axis] < mark->lattice->counts[axis])
            wu_fit_cell_at(mark->lattice, at)->behind += side < 0 ? area : -4 * area;
    }
}

// Its corners may be in different strips of one slope.
static bool is_within_ramps(const marker *mark, const polygon *shape) {
    for (int corner = 0; corner < shape->count; corner++) {
        int i = 0;
        while (i < mark->ramps.count &&
               !wu_ramp_holds(mark->ramps.items[i], shape->corners[corner]))
            i++;
        if (i == mark->ramps.count) return false;
    }
    return true;
}

static void mark_cell(const marker *mark, const polygon *shape) {
    if (is_within_ramps(mark, shape)) return;
    wu_fit_cell *cell = wu_fit_cell_at(mark->lattice, mark->at);
    wu_extent extent = wu_extent_of_points(shape->corners, shape->count);
    for (int axis = 0; axis < 3; axis++) {
        const float *cuts = mark->lattice->cuts[axis] + mark->at[axis];
        uint16_t min = share_of(cuts, extent.min.axis[axis]);
        uint16_t max = share_of(cuts, extent.max.axis[axis]);
        if (!cell->sort || min < cell->min[axis]) cell->min[axis] = min;
        if (!cell->sort || max > cell->max[axis]) cell->max[axis] = max;
    }
    cell->sort = WU_SURFACE_CELL;
    tell_neighbours(mark, area_of(shape));
}

// A face that lies on a cut belongs to the cell behind it, and an edge on a cut to no cell.
static void mark_slices(marker *mark, const polygon *shape, int axis) {
    if (axis == 3) {
        mark_cell(mark, shape);
        return;
    }
    wu_extent extent = wu_extent_of_points(shape->corners, shape->count);
    float from = extent.min.axis[axis], to = extent.max.axis[axis];
    if (to - from < 3 * WU_FIT_TOLERANCE) {
        float inward = -2 * WU_FIT_TOLERANCE * mark->facet->normal.axis[axis];
        mark->at[axis] = wu_fit_index(mark->lattice, axis, (from + to) / 2 + inward);
        mark_slices(mark, shape, axis + 1);
        return;
    }
    const float *cuts = mark->lattice->cuts[axis];
    int last = wu_fit_index(mark->lattice, axis, to);
    for (int i = wu_fit_index(mark->lattice, axis, from); i <= last; i++) {
        polygon above = clipped(shape, axis, cuts[i] + WU_FIT_TOLERANCE, 1);
        polygon slice = clipped(&above, axis, cuts[i + 1] - WU_FIT_TOLERANCE, -1);
        mark->at[axis] = i;
        if (slice.count >= 3) mark_slices(mark, &slice, axis + 1);
    }
}

static void mark_facet(marker *mark, const wu_facet *facet, const wu_boxes *ramps) {
    wu_extent extent = wu_extent_of_points(facet->corners, 3);
    wu_vec slack = wu_vec_of(WU_ONE / 64, WU_ONE / 64, WU_ONE / 64);
    wu_box box = {wu_vec_subtract(wu_from_point(extent.min), slack),
                  wu_vec_add(wu_from_point(extent.max), slack)};
    mark->facet = facet;
    mark->facing = mark->ramps.count = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabsf(facet->normal.axis[axis]) > fabsf(facet->normal.axis[mark->facing]))
            mark->facing = axis;
    for (int i = 0; i < ramps->count; i++)
        if (wu_boxes_overlap(&ramps->items[i].box, &box)) *WU_PUSH(&mark->ramps) = &ramps->items[i];
    mark_slices(mark, &(polygon){{facet->corners[0], facet->corners[1], facet->corners[2]}, 3}, 0);
}

// Floods the empty cells that join this one. They are inside if the faces around them say so. Those
// of the margin never are, since beyond them is nothing to keep out.
static void sort_region(wu_lattice *lattice, int first, int32_t *queue) {
    const int *counts = lattice->counts, strides[3] = {1, counts[0] * counts[2], counts[0]};
    int count = 1;
    float behind = 0;
    bool open = false;
    queue[0] = first;
    lattice->cells[first].sort = WU_OUTER_CELL;
    for (int i = 0; i < count; i++) {
        behind += lattice->cells[queue[i]].behind;
        for (int side = 0; side < 6; side++) {
            int axis = side / 2, way = side % 2 ? 1 : -1, next = queue[i] + way * strides[axis];
            int along = queue[i] / strides[axis] % counts[axis] + way;
            // A mesh may be open below, as one that stands on the ground often is.
            if (along < 1 || along > counts[axis] - 2) {
                open |= (axis != WU_Y || way > 0) && lattice->cells[next].sort != WU_SURFACE_CELL;
            } else if (!lattice->cells[next].sort) {
                lattice->cells[next].sort = WU_OUTER_CELL;
                queue[count++] = next;
            }
        }
    }
    for (int i = 0; !open && behind > 0 && i < count; i++)
        lattice->cells[queue[i]].sort = WU_INNER_CELL;
}

void wu_mark_lattice(wu_lattice *lattice, const wu_facets *facets, const wu_boxes *ramps) {
    marker mark = {lattice};
    for (int i = 0; i < facets->count; i++) mark_facet(&mark, &facets->items[i], ramps);
    free(mark.ramps.items);
    const int *counts = lattice->counts;
    int32_t *queue = wu_alloc(sizeof *queue * counts[0] * counts[1] * counts[2]);
    int at[3];
    for (at[1] = 1; at[1] < counts[1] - 1; at[1]++)
        for (at[2] = 1; at[2] < counts[2] - 1; at[2]++)
            for (at[0] = 1; at[0] < counts[0] - 1; at[0]++) {
                wu_fit_cell *cell = wu_fit_cell_at(lattice, at);
                if (!cell->sort) sort_region(lattice, (int)(cell - lattice->cells), queue);
            }
    free(queue);
}
