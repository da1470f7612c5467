#include "base/affine.h"

#include "base/maths.h"

#include <math.h>

float wu_point_length(wu_point point) {
    return sqrtf(wu_dot(point, point));
}

wu_point wu_unit(wu_point point) {
    float length = wu_point_length(point);
    return length > 0 ? wu_point_of(point.x / length, point.y / length, point.z / length) : point;
}

static wu_quaternion about(int axis, float degrees) {
    wu_point part = {0};
    part.axis[axis] = (float)wu_sine(degrees / 2.0);
    return (wu_quaternion){part.x, part.y, part.z, (float)wu_cosine(degrees / 2.0)};
}

wu_quaternion wu_rotation_of(wu_point degrees) {
    wu_quaternion turn = about(1, degrees.y);
    if (degrees.x == 0 && degrees.z == 0) return turn;
    return wu_rotation_after(turn, wu_rotation_after(about(0, degrees.x), about(2, degrees.z)));
}

wu_quaternion wu_rotation_after(wu_quaternion second, wu_quaternion first) {
    wu_quaternion a = second, b = first;
    return (wu_quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                           a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                           a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                           a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static float likeness(wu_quaternion a, wu_quaternion b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

wu_quaternion wu_unit_rotation(wu_quaternion rotation) {
    float length = sqrtf(likeness(rotation, rotation));
    if (!(length > 0)) return WU_UNTURNED;
    return (wu_quaternion){rotation.x / length, rotation.y / length, rotation.z / length,
                           rotation.w / length};
}

wu_quaternion wu_rotation_mix(wu_quaternion from, wu_quaternion to, float share) {
    float cosine = likeness(from, to), a = 1 - share, b = share;
    // Between close rotations the chord is as good as the arc, and the arc's formula is not stable.
    if (fabsf(cosine) < 0.995f) {
        double angle = wu_acos(fabsf(cosine));
        a = (float)wu_sin(a * angle);
        b = (float)wu_sin(b * angle);
    }
    if (cosine < 0) b = -b;
    return wu_unit_rotation((wu_quaternion){a * from.x + b * to.x, a * from.y + b * to.y,
                                            a * from.z + b * to.z, a * from.w + b * to.w});
}

wu_affine wu_affine_of(const wu_pose *pose) {
    float x = pose->rotation.x, y = pose->rotation.y, z = pose->rotation.z, w = pose->rotation.w;
    wu_affine affine = {{{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                         {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                         {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            affine.rows[row][column] *= pose->scale.axis[column];
        affine.rows[row][3] = pose->translation.axis[row];
    }
    return affine;
}

wu_affine wu_affine_times(const wu_affine *outer, const wu_affine *inner) {
    wu_affine product;
    for (int row = 0; row < 3; row++) {
        const float *by = outer->rows[row];
        for (int column = 0; column < 4; column++)
            product.rows[row][column] = by[0] * inner->rows[0][column] +
                                        by[1] * inner->rows[1][column] +
                                        by[2] * inner->rows[2][column];
        product.rows[row][3] += by[3];
    }
    return product;
}

static wu_point row_of(const wu_affine *affine, int row) {
    const float *values = affine->rows[row % 3];
    return wu_point_of(values[0], values[1], values[2]);
}

static wu_point cofactors(const wu_affine *affine, int row) {
    return wu_cross(row_of(affine, row + 1), row_of(affine, row + 2));
}

float wu_determinant(const wu_affine *affine) {
    return wu_dot(row_of(affine, 0), cofactors(affine, 0));
}

wu_affine wu_affine_inverse(const wu_affine *affine) {
    float determinant = wu_determinant(affine);
    if (determinant == 0) return WU_UNMOVED;
    wu_affine inverse = {0};
    for (int column = 0; column < 3; column++) {
        wu_point values = cofactors(affine, column);
        for (int row = 0; row < 3; row++)
            inverse.rows[row][column] = values.axis[row] / determinant;
    }
    wu_point back = wu_turned_by(&inverse, wu_translation_of(affine));
    for (int row = 0; row < 3; row++) inverse.rows[row][3] = -back.axis[row];
    return inverse;
}

wu_point wu_normal_by(const wu_affine *affine, wu_point normal) {
    wu_point turned;
    for (int row = 0; row < 3; row++) turned.axis[row] = wu_dot(cofactors(affine, row), normal);
    return wu_unit(wu_point_times(turned, wu_determinant(affine) < 0 ? -1.0f : 1.0f));
}

void wu_extend(wu_extent *extent, wu_point point) {
    for (int axis = 0; axis < 3; axis++) {
        if (point.axis[axis] < extent->min.axis[axis]) extent->min.axis[axis] = point.axis[axis];
        if (point.axis[axis] > extent->max.axis[axis]) extent->max.axis[axis] = point.axis[axis];
    }
}

void wu_join_extents(wu_extent *extent, const wu_extent *other) {
    if (wu_is_empty_extent(other)) return;
    wu_extend(extent, other->min);
    wu_extend(extent, other->max);
}

wu_extent wu_extent_by(const wu_affine *affine, const wu_extent *extent) {
    if (wu_is_empty_extent(extent)) return *extent;
    wu_point middle = wu_moved_by(affine, wu_point_mix(extent->min, extent->max, 0.5f));
    wu_point half = wu_point_times(wu_point_subtract(extent->max, extent->min), 0.5f), reach;
    for (int row = 0; row < 3; row++) {
        const float *by = affine->rows[row];
        reach.axis[row] = fabsf(by[0]) * half.x + fabsf(by[1]) * half.y + fabsf(by[2]) * half.z;
    }
    return (wu_extent){wu_point_subtract(middle, reach), wu_point_add(middle, reach)};
}
