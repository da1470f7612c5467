#include "blocks/kits/boxes.h"

#include "base/sort.h"
#include "world/world.h"

#include <math.h>

enum { MOST_PLAIN_TRIANGLES = 256 };

static const wu_fixed least_thickness = WU_ONE / 32;
static const float near = 0.002f;

wu_fixed wu_to_millimetre(float metres) {
    return wu_from_double(round((double)metres * 1000) / 1000);
}

wu_piece wu_piece_around(const wu_extent *extent) {
    wu_piece piece = {.layers = WU_LAYER_WORLD, .sorts = WU_SOLID};
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed least = wu_to_millimetre(extent->min.axis[axis]);
        wu_fixed most = wu_to_millimetre(extent->max.axis[axis]);
        piece.box.min.axis[axis] = least < most ? least : most - least_thickness;
        piece.box.max.axis[axis] = most;
    }
    return piece;
}

static wu_point vertex_of(const wu_figure_part *part, int index) {
    return wu_moved_by(&part->place, part->mesh->vertices[index].position);
}

// Whether the mesh is highest at one end of an axis, and lies under the slope to its other end.
static bool find_slope(const wu_figure_part *part, const wu_extent *extent, int axis,
                       wu_piece *piece) {
    float from = extent->min.axis[axis], length = extent->max.axis[axis] - from;
    float tops[2] = {extent->min.y, extent->min.y};
    if (length < 2 * near) return false;
    for (int i = 0; i < part->mesh->vertex_count; i++) {
        wu_point at = vertex_of(part, i);
        if (at.axis[axis] < from + near) tops[0] = fmaxf(tops[0], at.y);
        if (at.axis[axis] > from + length - near) tops[1] = fmaxf(tops[1], at.y);
    }
    if (fabsf(tops[0] - tops[1]) < 5 * near) return false;
    for (int i = 0; i < part->mesh->vertex_count; i++) {
        wu_point at = vertex_of(part, i);
        if (at.y > tops[0] + (tops[1] - tops[0]) * (at.axis[axis] - from) / length + near)
            return false;
    }
    piece->ramp_axis = axis;
    for (int end = 0; end < 2; end++)
        piece->sunk[end] = piece->box.max.y - wu_to_millimetre(tops[end]);
    return true;
}

void wu_add_node_boxes(wu_boxes *boxes, const wu_figure *colliders, float detail) {
    for (int i = 0; i < colliders->count; i++) {
        const wu_figure_part *part = &colliders->parts[i];
        wu_extent extent = WU_NO_EXTENT;
        for (int v = 0; v < part->mesh->vertex_count; v++) wu_extend(&extent, vertex_of(part, v));
        if (part->mesh->index_count > 3 * MOST_PLAIN_TRIANGLES) {
            wu_add_fitted_boxes(boxes, &(wu_figure){part, 1, extent}, detail);
            continue;
        }
        wu_piece piece = wu_piece_around(&extent);
        if (!find_slope(part, &extent, WU_Z, &piece)) find_slope(part, &extent, WU_X, &piece);
        *WU_PUSH(boxes) = piece;
    }
}

// Two that may merge along an axis are level in this order.
static int compare_across(const wu_piece *a, const wu_piece *b, int along) {
    for (int axis = 0; axis < WU_AXES; axis++) {
        if (axis == along) continue;
        wu_fixed apart = a->box.min.axis[axis] - b->box.min.axis[axis];
        if (!apart) apart = a->box.max.axis[axis] - b->box.max.axis[axis];
        if (apart) return wu_sign(apart);
    }
    const int64_t differences[] = {
        a->sunk[0] - b->sunk[0],        a->sunk[1] - b->sunk[1],      a->ramp_axis - b->ramp_axis,
        (int64_t)a->layers - b->layers, (int64_t)a->sorts - b->sorts,
    };
    for (int i = 0; i < WU_COUNT(differences); i++)
        if (differences[i]) return wu_sign(differences[i]);
    return strcmp(a->material ? a->material : "", b->material ? b->material : "");
}

static int compare_along(const wu_piece *a, const wu_piece *b, int axis) {
    int across = compare_across(a, b, axis);
    return across ? across : wu_sign(a->box.min.axis[axis] - b->box.min.axis[axis]);
}

static int compare_along_x(const void *a, const void *b) {
    return compare_along(a, b, WU_X);
}

static int compare_along_y(const void *a, const void *b) {
    return compare_along(a, b, WU_Y);
}

static int compare_along_z(const void *a, const void *b) {
    return compare_along(a, b, WU_Z);
}

// A slope would change, and the lower of two one-way tops would be lost.
static bool may_grow(const wu_piece *piece, int axis) {
    if (wu_is_ramp(piece)) return axis != WU_Y && axis != piece->ramp_axis;
    return axis != WU_Y || piece->sorts == WU_SOLID;
}

static void merge_along(wu_boxes *boxes, int axis) {
    int (*const orders[])(const void *, const void *) = {compare_along_x, compare_along_y,
                                                         compare_along_z};
    wu_sort(boxes->items, boxes->count, sizeof(wu_piece), orders[axis], NULL);
    int kept = 1;
    for (int i = 1; i < boxes->count; i++) {
        wu_piece *last = &boxes->items[kept - 1], *next = &boxes->items[i];
        if (next->box.min.axis[axis] <= last->box.max.axis[axis] && may_grow(last, axis) &&
            !compare_across(last, next, axis))
            last->box = wu_box_around(&last->box, &next->box);
        else boxes->items[kept++] = *next;
    }
    boxes->count = kept;
}

void wu_merge_boxes(wu_boxes *boxes) {
    for (int before = 0; boxes->count > 1 && boxes->count != before;) {
        before = boxes->count;
        merge_along(boxes, WU_X);
        merge_along(boxes, WU_Z);
        merge_along(boxes, WU_Y);
    }
}
