// The faces of each form. Most are rings of points, with bands between them and caps on the ends.
#include "assets/shapes/source.h"

#include "base/hash.h"
#include "base/maths.h"

#include <math.h>

enum { MOST_POINTS = WU_MOST_OUTLINE_POINTS + 2 }; // a lathe adds two on its axis

typedef struct {
    const wu_shape_source *shape;
    wu_surface *surface;
    wu_affine frame; // lays the form along its "axis"
    int hidden;      // a bit for each side
    int faces;
} maker;

static bool is_hidden(const maker *maker, wu_point normal) {
    for (int side = 0; side < 6; side++)
        if (maker->hidden >> side & 1 && normal.axis[side / 2] * (side % 2 ? 1.0f : -1.0f) > 0.95f)
            return true;
    return false;
}

// By its place alone, so that the faces which share a corner stay joined.
static wu_point roughened(const wu_shape_source *shape, wu_point point) {
    if (shape->rough == 0) return point;
    wu_random random = {(uint64_t)shape->seed};
    for (int axis = 0; axis < 3; axis++)
        random.seed = wu_hash_mix(random.seed, (uint64_t)wu_from_double(point.axis[axis]));
    for (int axis = 0; axis < 3; axis++)
        point.axis[axis] += shape->rough * ((float)wu_random_below(&random, 2001) / 1000 - 1);
    return point;
}

// Its length is twice the area.
static wu_point normal_of(wu_point a, wu_point b, wu_point c) {
    return wu_cross(wu_point_subtract(b, a), wu_point_subtract(c, a));
}

// Leaves out triangles with no area, and points that no triangle has.
static void add_flat(maker *maker, const wu_point *points, const int *indices, int count) {
    wu_surface *surface = maker->surface;
    int known[MOST_POINTS] = {0}, first = surface->corners.count;
    int first_index = surface->indices.count;
    bool mirrored = wu_determinant(&maker->frame) < 0;
    wu_point sum = {0};
    for (int i = 0; i < count; i += 3) {
        int own[3] = {indices[i], indices[i + 1 + mirrored], indices[i + 2 - mirrored]};
        wu_point at[3];
        for (int k = 0; k < 3; k++) at[k] = wu_turned_by(&maker->frame, points[own[k]]);
        wu_point normal = normal_of(at[0], at[1], at[2]);
        if (wu_dot(normal, normal) < 1e-20f || is_hidden(maker, wu_unit(normal))) continue;
        for (int k = 0; k < 3; k++) {
            at[k] = roughened(maker->shape, at[k]);
            if (!known[own[k]]) {
                *WU_PUSH(&surface->corners) = (wu_corner){at[k], .face = maker->faces};
                known[own[k]] = surface->corners.count;
            }
            *WU_PUSH(&surface->indices) = (uint32_t)known[own[k]] - 1;
        }
        sum = wu_point_add(sum, normal_of(at[0], at[1], at[2]));
    }
    for (int i = first; i < surface->corners.count; i++)
        surface->corners.items[i].normal = wu_unit(sum);
    maker->faces += surface->indices.count > first_index;
}

static void add_face(maker *maker, const wu_point *points, const int *indices, int count) {
    int each = maker->shape->rough > 0 ? 3 : count; // a rough face is no longer flat
    for (int i = 0; i < count; i += each) add_flat(maker, points, indices + i, each);
}

// The rings run counter-clockwise, seen from beyond the second.
static void add_band(maker *maker, const wu_point *near, const wu_point *far, int count) {
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        add_face(maker, (wu_point[]){near[i], near[next], far[next], far[i]},
                 (int[]){0, 1, 2, 0, 2, 3}, 6);
    }
}

// `flat` is the same outline in two dimensions; see wu_triangulate.
static void add_cap(maker *maker, const wu_point *points, const wu_pair *flat, const int *sizes,
                    int loops, bool reversed) {
    int indices[6 * MOST_POINTS], count = wu_triangulate(flat, sizes, loops, indices);
    for (int i = 0; reversed && i < count; i += 3) {
        int first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
    add_face(maker, points, indices, count);
}

static void copy_outline(wu_pair *to, const wu_pair *from, int count, bool clockwise) {
    bool reversed = (wu_outline_area(from, count) < 0) != clockwise;
    for (int i = 0; i < count; i++) to[i] = from[reversed ? count - 1 - i : i];
}

// Bevels from two sides meet in the middle, but one alone may go all the way.
static float bevel_along(const maker *maker, int axis, float half) {
    return fminf(maker->shape->bevel, maker->hidden >> 2 * axis & 3 ? 2 * half : half);
}

// Two points at each corner, which a bevel parts. No bevel runs along a side that is left out.
static void box_ring(const maker *maker, wu_point half, float y, bool is_end, wu_point ring[8]) {
    const wu_shape_source *shape = maker->shape;
    float share = half.y > 0 ? (y / half.y + 1) / 2 : 1;
    float x = half.x * (1 + (shape->taper.x - 1) * share);
    float z = half.z * (1 + (shape->taper.y - 1) * share);
    for (int i = 0; i < 8; i++) {
        int corner = i / 2, right = corner == 0 || corner == 1, front = corner == 0 || corner == 3;
        float in_x = maker->hidden >> right & 1 ? 0 : bevel_along(maker, 0, x);
        float in_z = maker->hidden >> (4 + front) & 1 ? 0 : bevel_along(maker, 2, z);
        if (!is_end && (in_x == 0 || in_z == 0)) in_x = in_z = 0;
        if (!is_end) *((i + corner) % 2 ? &in_x : &in_z) = 0;
        ring[i] = wu_point_of(right ? x - in_x : in_x - x, y, front ? z - in_z : in_z - z);
    }
}

static void make_box(maker *maker) {
    wu_point half = wu_point_times(maker->shape->box, 0.5f), rings[4][8];
    bool has_bottom = !(maker->hidden >> 2 & 1), has_top = !(maker->hidden >> 3 & 1);
    float bevel = bevel_along(maker, 1, half.y);
    box_ring(maker, half, -half.y, has_bottom, rings[0]);
    box_ring(maker, half, has_bottom ? bevel - half.y : -half.y, false, rings[1]);
    box_ring(maker, half, has_top ? half.y - bevel : half.y, false, rings[2]);
    box_ring(maker, half, half.y, has_top, rings[3]);
    for (int i = 0; i < 3; i++) add_band(maker, rings[i], rings[i + 1], 8);
    if (has_bottom) add_face(maker, rings[0], (int[]){0, 4, 2, 0, 6, 4}, 6);
    if (has_top) add_face(maker, rings[3], (int[]){0, 2, 4, 0, 4, 6}, 6);
}

static void make_wedge(maker *maker) {
    wu_point half = wu_point_times(maker->shape->wedge, 0.5f), ends[2][3];
    for (int end = 0; end < 2; end++) {
        float x = end ? half.x : -half.x;
        ends[end][0] = wu_point_of(x, -half.y, half.z);
        ends[end][1] = wu_point_of(x, -half.y, -half.z);
        ends[end][2] = wu_point_of(x, half.y, -half.z);
        add_face(maker, ends[end], (int[]){0, 2 - end, 1 + end}, 3);
    }
    add_band(maker, ends[0], ends[1], 3);
}

// `outline` is closed, in radius and height. A whole turn has a flat side at the front.
static void spin(maker *maker, const wu_pair *outline, int count) {
    const wu_shape_source *shape = maker->shape;
    wu_pair flat[MOST_POINTS];
    wu_point rings[2][MOST_POINTS];
    copy_outline(flat, outline, count, false);
    bool whole = shape->arc >= 360;
    double each = (double)shape->arc / shape->sides, start = whole ? each / 2 - 90 : 0;
    for (int side = 0; side <= shape->sides; side++) {
        double angle = start + each * (whole ? side % shape->sides : side);
        float x = (float)wu_cosine(angle), z = (float)-wu_sine(angle);
        wu_point *ring = rings[side % 2];
        for (int i = 0; i < count; i++)
            ring[i] = wu_point_of(flat[i].x * x, flat[i].y, flat[i].x * z);
        if (side) add_band(maker, ring, rings[(side + 1) % 2], count);
        if (!whole && side % shape->sides == 0) add_cap(maker, ring, flat, &count, 1, side > 0);
    }
}

static void make_cylinder(maker *maker, wu_pair size, float taper) {
    float half = size.y / 2, top = size.x * taper, bevel = fminf(maker->shape->bevel, half);
    float low = is_hidden(maker, wu_turned_by(&maker->frame, wu_point_of(0, -1, 0))) ? 0 : bevel;
    float high = is_hidden(maker, wu_turned_by(&maker->frame, wu_point_of(0, 1, 0))) ? 0 : bevel;
    low = fminf(low, size.x), high = fminf(high, top);
    wu_pair outline[] = {{0, -half},         {size.x - low, -half}, {size.x, low - half},
                         {top, half - high}, {top - high, half},    {0, half}};
    spin(maker, outline, WU_COUNT(outline));
}

static void make_sphere(maker *maker) {
    wu_pair outline[MOST_POINTS];
    int bands = (maker->shape->sides + 1) / 2 + (maker->shape->sides < 8);
    for (int i = 0; i <= bands; i++)
        outline[i] =
            (wu_pair){(float)wu_sine(180.0 * i / bands), (float)-wu_cosine(180.0 * i / bands)};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            maker->frame.rows[row][column] *= maker->shape->sphere.axis[row];
    spin(maker, outline, bands + 1);
}

static void make_lathe(maker *maker) {
    wu_pair outline[MOST_POINTS];
    int count = maker->shape->lathe.count;
    for (int i = 0; i < count; i++) outline[i] = ((const wu_pair *)maker->shape->lathe.items)[i];
    if (!maker->shape->ring && count) {
        outline[count] = (wu_pair){0, outline[count - 1].y};
        outline[count + 1] = (wu_pair){0, outline[0].y};
        count += 2;
    }
    spin(maker, outline, count);
}

// A corner of a loop, once both of its edges have moved to their left.
static wu_pair inset(const wu_pair *loop, int count, int at, float by) {
    wu_pair a = loop[(at + count - 1) % count], b = loop[at], c = loop[(at + 1) % count];
    wu_point first = wu_unit(wu_point_of(a.y - b.y, b.x - a.x, 0));
    wu_point second = wu_unit(wu_point_of(b.y - c.y, c.x - b.x, 0));
    float reach = by / fmaxf(1 + wu_dot(first, second), 0.25f);
    return (wu_pair){b.x + (first.x + second.x) * reach, b.y + (first.y + second.y) * reach};
}

static void make_extrusion(maker *maker) {
    const wu_shape_source *shape = maker->shape;
    wu_pair flat[MOST_POINTS];
    wu_point rings[4][MOST_POINTS];
    int sizes[MOST_POINTS], loops = 1 + shape->holes.count;
    bool has_back = !is_hidden(maker, wu_turned_by(&maker->frame, wu_point_of(0, 0, -1)));
    bool has_front = !is_hidden(maker, wu_turned_by(&maker->frame, wu_point_of(0, 0, 1)));
    float half = shape->depth / 2;
    float slope = fminf(shape->bevel, has_back && has_front ? half : shape->depth);
    float depths[] = {-half, has_back ? slope - half : -half, has_front ? half - slope : half,
                      half};
    float insets[] = {has_back ? shape->bevel : 0, 0, 0, has_front ? shape->bevel : 0};
    for (int loop = 0, first = 0; loop < loops; first += sizes[loop++]) {
        wu_list given = loop ? ((const wu_list *)shape->holes.items)[loop - 1] : shape->extrude;
        sizes[loop] = given.count;
        copy_outline(flat + first, given.items, given.count, loop > 0);
        for (int ring = 0; ring < 4; ring++) {
            for (int i = 0; i < given.count; i++) {
                wu_pair at = inset(flat + first, given.count, i, insets[ring]);
                rings[ring][first + i] = wu_point_of(at.x, at.y, depths[ring]);
            }
            if (ring) add_band(maker, rings[ring - 1] + first, rings[ring] + first, given.count);
        }
    }
    add_cap(maker, rings[0], flat, sizes, loops, true);
    add_cap(maker, rings[3], flat, sizes, loops, false);
}

static void make_face(maker *maker) {
    int count = maker->shape->face.count, axis = 0;
    wu_point points[MOST_POINTS], normal = {0};
    wu_pair flat[MOST_POINTS];
    for (int i = 0; i < count; i++) {
        points[i] = wu_to_point(((const wu_vec *)maker->shape->face.items)[i]);
        if (i >= 2) normal = wu_point_add(normal, normal_of(points[0], points[i - 1], points[i]));
    }
    for (int i = 1; i < 3; i++)
        if (fabsf(normal.axis[i]) > fabsf(normal.axis[axis])) axis = i;
    for (int i = 0; i < count; i++)
        flat[i] = (wu_pair){points[i].axis[(axis + 1) % 3] * (normal.axis[axis] < 0 ? -1.0f : 1.0f),
                            points[i].axis[(axis + 2) % 3]};
    add_cap(maker, points, flat, &count, 1, false);
}

static wu_affine frame_of(const wu_shape_source *shape) {
    static const wu_affine spun[] = {{{{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}}},
                                     {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                                     {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}};
    static const wu_affine extruded[] = {{{{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}},
                                         {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
                                         {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    if (!shape->has_axis) return WU_UNMOVED;
    return (shape->form == WU_EXTRUDE_FORM ? extruded : spun)[shape->axis];
}

void wu_make_surface(const wu_shape_source *shape, int hidden, wu_surface *surface) {
    maker maker = {shape, surface, frame_of(shape), hidden};
    if (shape->form == WU_BOX_FORM) make_box(&maker);
    else if (shape->form == WU_WEDGE_FORM) make_wedge(&maker);
    else if (shape->form == WU_CYLINDER_FORM)
        make_cylinder(&maker, shape->cylinder, shape->taper.x);
    else if (shape->form == WU_CONE_FORM) make_cylinder(&maker, shape->cone, 0);
    else if (shape->form == WU_SPHERE_FORM) make_sphere(&maker);
    else if (shape->form == WU_LATHE_FORM) make_lathe(&maker);
    else if (shape->form == WU_EXTRUDE_FORM) make_extrusion(&maker);
    else make_face(&maker);
}
