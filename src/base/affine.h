// Points, rotations and placements in single precision, for meshes and poses. They use only what
// IEEE 754 defines exactly, so the simulation may read what they give. Axes are glTF's: y is up,
// and a model's front faces +z.
#ifndef WU_BASE_AFFINE_H
#define WU_BASE_AFFINE_H

#include "windup/basics.h"

typedef union {
    struct {
        float x, y, z;
    };
    float axis[3];
} wu_point;

typedef struct {
    float x, y, z, w;
} wu_quaternion;

// The first three rows of a matrix that multiplies columns. The last column is the translation.
typedef struct {
    float rows[3][4];
} wu_affine;

// Empty while `min` lies above `max`.
typedef struct {
    wu_point min, max;
} wu_extent;

// Scales, then rotates, then moves.
typedef struct {
    wu_point translation;
    wu_quaternion rotation;
    wu_point scale;
} wu_pose;

#define WU_UNTURNED ((wu_quaternion){0, 0, 0, 1})
#define WU_UNMOVED ((wu_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})
#define WU_AT_REST ((wu_pose){.rotation = {0, 0, 0, 1}, .scale = {{1, 1, 1}}})
#define WU_NO_EXTENT ((wu_extent){{{1e30f, 1e30f, 1e30f}}, {{-1e30f, -1e30f, -1e30f}}})

static inline wu_point wu_point_of(float x, float y, float z) {
    return (wu_point){{x, y, z}};
}

// Subtract places first: a float holds only 24 bits of one.
static inline wu_point wu_to_point(wu_vec vec) {
    return wu_point_of((float)vec.x / WU_ONE, (float)vec.y / WU_ONE, (float)vec.z / WU_ONE);
}

static inline wu_vec wu_from_point(wu_point point) {
    return wu_vec_of(wu_from_double(point.x), wu_from_double(point.y), wu_from_double(point.z));
}

static inline wu_point wu_point_add(wu_point a, wu_point b) {
    return wu_point_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline wu_point wu_point_subtract(wu_point a, wu_point b) {
    return wu_point_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline wu_point wu_point_times(wu_point a, float factor) {
    return wu_point_of(a.x * factor, a.y * factor, a.z * factor);
}

static inline wu_point wu_point_mix(wu_point from, wu_point to, float share) {
    return wu_point_add(from, wu_point_times(wu_point_subtract(to, from), share));
}

static inline float wu_dot(wu_point a, wu_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wu_point wu_cross(wu_point a, wu_point b) {
    return wu_point_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

float wu_point_length(wu_point point);
// Of length 1. Zero stays zero.
wu_point wu_unit(wu_point point);

// Degrees about x, y and z, by the right hand. It rolls about z, then tilts about x, then turns.
wu_quaternion wu_rotation_of(wu_point degrees);
// `first` is applied first.
wu_quaternion wu_rotation_after(wu_quaternion second, wu_quaternion first);
// Of length 1. Zero becomes no rotation.
wu_quaternion wu_unit_rotation(wu_quaternion rotation);
// By the shorter way, at an even speed.
wu_quaternion wu_rotation_mix(wu_quaternion from, wu_quaternion to, float share);

wu_affine wu_affine_of(const wu_pose *pose);
// `inner` is applied first.
wu_affine wu_affine_times(const wu_affine *outer, const wu_affine *inner);
// One that flattens has no inverse, and gives WU_UNMOVED.
wu_affine wu_affine_inverse(const wu_affine *affine);
// Below 0 if it mirrors.
float wu_determinant(const wu_affine *affine);

// A direction, which the translation leaves alone.
static inline wu_point wu_turned_by(const wu_affine *affine, wu_point way) {
    const float(*r)[4] = affine->rows;
    return wu_point_of(r[0][0] * way.x + r[0][1] * way.y + r[0][2] * way.z,
                       r[1][0] * way.x + r[1][1] * way.y + r[1][2] * way.z,
                       r[2][0] * way.x + r[2][1] * way.y + r[2][2] * way.z);
}

static inline wu_point wu_translation_of(const wu_affine *affine) {
    return wu_point_of(affine->rows[0][3], affine->rows[1][3], affine->rows[2][3]);
}

static inline wu_point wu_moved_by(const wu_affine *affine, wu_point point) {
    return wu_point_add(wu_turned_by(affine, point), wu_translation_of(affine));
}

// A surface's normal, of length 1, right under any scale or mirror.
wu_point wu_normal_by(const wu_affine *affine, wu_point normal);

static inline bool wu_is_empty_extent(const wu_extent *extent) {
    return extent->min.x > extent->max.x;
}

void wu_extend(wu_extent *extent, wu_point point);
void wu_join_extents(wu_extent *extent, const wu_extent *other);
// The least that holds all of `extent` once it is moved.
wu_extent wu_extent_by(const wu_affine *affine, const wu_extent *extent);

#endif
