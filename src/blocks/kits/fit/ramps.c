// A ramp is two triangles that make a rectangle, which slopes along x or z and can be walked on.
#include "blocks/kits/fit/fit.h"

#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RAMPS = 1024 };

// Anything smaller is a bevel.
static const float least_side = 0.3f, least_rise = 0.05f;
// What has a sloping underside too is cut into ramps of this rise, to leave room beneath.
static const wu_fixed strip_rise = WU_ONE / 4;

wu_extent wu_extent_of_points(const wu_point *points, int count) {
    wu_extent extent = WU_NO_EXTENT;
    for (int i = 0; i < count; i++) wu_extend(&extent, points[i]);
    return extent;
}

static bool is_half_a_ramp(const wu_facet *facet, wu_piece *ramp) {
    wu_point normal = facet->normal;
    int axis = fabsf(normal.x) > fabsf(normal.z) ? WU_X : WU_Z;
    wu_extent extent = wu_extent_of_points(facet->corners, 3);
    wu_point size = wu_point_subtract(extent.max, extent.min);
    if (normal.y < 0.5f || fabsf(normal.axis[WU_Z - axis]) > 0.002f || size.y < least_rise ||
        fminf(size.x, size.z) < least_side || facet->area * normal.y < 0.49f * size.x * size.z)
        return false;
    *ramp = wu_piece_around(&extent);
    ramp->ramp_axis = axis;
    ramp->sunk[normal.axis[axis] > 0] = wu_box_side(&ramp->box, WU_Y);
    return true;
}

static int compare_ramps(const void *one, const void *other) {
    const wu_piece *a = one, *b = other;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed apart = a->box.min.axis[axis] - b->box.min.axis[axis];
        if (!apart) apart = a->box.max.axis[axis] - b->box.max.axis[axis];
        if (apart) return wu_sign(apart);
    }
    return a->ramp_axis != b->ramp_axis ? a->ramp_axis - b->ramp_axis
                                        : wu_sign(a->sunk[0] - b->sunk[0]);
}

bool wu_ramp_holds(const wu_piece *ramp, wu_point point) {
    const float slack = 4 * WU_FIT_TOLERANCE;
    wu_point min = wu_to_point(ramp->box.min), max = wu_to_point(ramp->box.max);
    for (int axis = 0; axis < WU_AXES; axis++)
        if (point.axis[axis] < min.axis[axis] - slack || point.axis[axis] > max.axis[axis] + slack)
            return false;
    int along = ramp->ramp_axis;
    double share = (point.axis[along] - min.axis[along]) / (max.axis[along] - min.axis[along]);
    double sunk = wu_to_double(ramp->sunk[0]) * (1 - share) + wu_to_double(ramp->sunk[1]) * share;
    return point.y <= max.y - sunk + slack;
}

static bool has_underside(const wu_piece *ramp, const wu_facets *facets) {
    for (const wu_facet *facet = facets->items; facet < facets->items + facets->count; facet++) {
        if (facet->normal.y > -0.3f || facet->normal.y < -0.999f) continue;
        wu_point middle = wu_point_mix(wu_point_mix(facet->corners[0], facet->corners[1], 0.5f),
                                       facet->corners[2], 1.0f / 3);
        if (wu_ramp_holds(ramp, middle)) return true;
    }
    return false;
}

static void add_strips(wu_boxes *ramps, const wu_piece *ramp) {
    int axis = ramp->ramp_axis;
    bool rises = ramp->sunk[0] > 0;
    wu_fixed rise = wu_box_side(&ramp->box, WU_Y), length = wu_box_side(&ramp->box, axis);
    int64_t count = wu_clamp(rise / strip_rise, 1, 64);
    for (int64_t i = 0; i < count; i++) {
        wu_piece strip = *ramp;
        int64_t level = rises ? i : count - 1 - i;
        strip.box.min.axis[axis] += length * i / count;
        strip.box.max.axis[axis] = ramp->box.min.axis[axis] + length * (i + 1) / count;
        strip.box.min.y += rise * level / count;
        strip.box.max.y = ramp->box.min.y + rise * (level + 1) / count;
        strip.sunk[!rises] = wu_box_side(&strip.box, WU_Y);
        strip.box.min.y -= strip_rise;
        *WU_PUSH(ramps) = strip;
    }
}

void wu_add_ramps(wu_boxes *ramps, const wu_facets *facets) {
    wu_boxes halves = {0};
    wu_piece half;
    for (int i = 0; i < facets->count; i++)
        if (is_half_a_ramp(&facets->items[i], &half)) *WU_PUSH(&halves) = half;
    if (halves.count) wu_sort(halves.items, halves.count, sizeof half, compare_ramps, NULL);
    for (int i = 1; i < halves.count && ramps->count < MOST_RAMPS; i++) {
        const wu_piece *ramp = &halves.items[i];
        if (compare_ramps(ramp - 1, ramp) || (i > 1 && !compare_ramps(ramp - 2, ramp))) continue;
        if (has_underside(ramp, facets)) add_strips(ramps, ramp);
        else *WU_PUSH(ramps) = *ramp;
    }
    free(halves.items);
}
