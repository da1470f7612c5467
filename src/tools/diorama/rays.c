#include "tools/diorama/rays.h"

#include "collide/box.h"

wu_vec wu_along_sight(const wu_line_of_sight *ray, float distance) {
    return wu_vec_add(ray->from, wu_from_point(wu_point_times(ray->way, distance)));
}

float wu_sight_to_plane(const wu_line_of_sight *ray, int axis, wu_fixed value) {
    if (fabsf(ray->way.axis[axis]) < 1e-4f) return INFINITY;
    float distance = (float)wu_to_double(value - ray->from.axis[axis]) / ray->way.axis[axis];
    return distance > 0 ? distance : INFINITY;
}

float wu_sight_to_box(const wu_line_of_sight *ray, const wu_box *box) {
    float enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < WU_AXES && enters <= leaves; axis++) {
        float way = ray->way.axis[axis], scale = 1 / (WU_ONE * (way == 0 ? 1e-12f : way));
        float one = (float)(box->min.axis[axis] - 1 - ray->from.axis[axis]) * scale;
        float other = (float)(box->max.axis[axis] + 1 - ray->from.axis[axis]) * scale;
        float first = way < 0 ? other : one, last = way < 0 ? one : other;
        if (first > enters) enters = first;
        if (last < leaves) leaves = last;
    }
    return enters <= leaves ? enters : INFINITY;
}

// By Möller and Trumbore's method, with a little slack so that no ray slips through a seam.
static float to_triangle(wu_point from, wu_point way, wu_point corner, wu_point one,
                         wu_point other) {
    const float slack = 1e-4f;
    wu_point across = wu_cross(way, other), start = wu_point_subtract(from, corner);
    float volume = wu_dot(one, across);
    if (volume == 0) return INFINITY;
    wu_point up = wu_cross(start, one);
    float u = wu_dot(start, across) / volume, v = wu_dot(way, up) / volume;
    float distance = wu_dot(other, up) / volume;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && distance > 0 ? distance : INFINITY;
}

bool wu_sight_to_mesh(wu_point way, const wu_mesh *mesh, const wu_affine *place, float *distance,
                      wu_point *normal) {
    wu_affine back = wu_affine_inverse(place);
    wu_point from = wu_translation_of(&back), own_way = wu_turned_by(&back, way);
    bool met = false;
    for (int i = 0; mesh->primitive == WU_TRIANGLES && i + 2 < mesh->index_count; i += 3) {
        wu_point corner = mesh->vertices[mesh->indices[i]].position;
        wu_point one = wu_point_subtract(mesh->vertices[mesh->indices[i + 1]].position, corner);
        wu_point other = wu_point_subtract(mesh->vertices[mesh->indices[i + 2]].position, corner);
        float found = to_triangle(from, own_way, corner, one, other);
        if (found >= *distance) continue;
        met = true;
        *distance = found;
        *normal = wu_normal_by(place, wu_cross(one, other));
        if (wu_dot(*normal, way) > 0) *normal = wu_point_times(*normal, -1);
    }
    return met;
}

wu_fixed wu_snapped(wu_fixed value, wu_fixed step) {
    // A step such as 0.1 is not exact in fixed point, and its error must not add up.
    double unit = fmax(round(wu_to_double(step) * 10000) / 10000, 0.001);
    return wu_from_double(floor(wu_to_double(value) / unit + 0.5) * unit);
}
