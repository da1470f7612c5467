// Boxes along the axes. A box holds its `min` faces but not its `max` ones.
#ifndef WU_COLLIDE_BOX_H
#define WU_COLLIDE_BOX_H

#include "windup/basics.h"

// For the few functions that every body runs in every tick. Within one loop, their structs become
// registers and their axes constants, which halves the work.
#if defined(__GNUC__)
#define WU_HOT static inline __attribute__((always_inline))
#else
#define WU_HOT static inline
#endif

enum { WU_X, WU_Y, WU_Z, WU_AXES };

static inline bool wu_vec_is_zero(wu_vec vec) {
    return !(vec.x | vec.y | vec.z);
}

static inline bool wu_overlap_on(const wu_box *a, const wu_box *b, int axis) {
    return a->min.axis[axis] < b->max.axis[axis] && b->min.axis[axis] < a->max.axis[axis];
}

static inline bool wu_boxes_overlap(const wu_box *a, const wu_box *b) {
    // All six differences are below 0. Six branches here would be guessed wrong half of the time.
    return ((a->min.x - b->max.x) & (b->min.x - a->max.x) & (a->min.y - b->max.y) &
            (b->min.y - a->max.y) & (a->min.z - b->max.z) & (b->min.z - a->max.z)) < 0;
}

static inline wu_box wu_box_moved(wu_box box, wu_vec by) {
    return (wu_box){wu_vec_add(box.min, by), wu_vec_add(box.max, by)};
}

static inline void wu_shift_box(wu_box *box, int axis, wu_fixed by) {
    box->min.axis[axis] += by;
    box->max.axis[axis] += by;
}

// The least box that holds both.
static inline wu_box wu_box_around(const wu_box *a, const wu_box *b) {
    wu_box both;
    for (int axis = 0; axis < WU_AXES; axis++) {
        both.min.axis[axis] = wu_min(a->min.axis[axis], b->min.axis[axis]);
        both.max.axis[axis] = wu_max(a->max.axis[axis], b->max.axis[axis]);
    }
    return both;
}

// The least box that holds this one all through a move.
static inline wu_box wu_box_swept(wu_box box, wu_vec by) {
    wu_box end = wu_box_moved(box, by);
    return wu_box_around(&box, &end);
}

static inline wu_vec wu_vec_negate(wu_vec vec) {
    return wu_vec_of(-vec.x, -vec.y, -vec.z);
}

static inline wu_fixed wu_box_side(const wu_box *box, int axis) {
    return box->max.axis[axis] - box->min.axis[axis];
}

static inline wu_fixed wu_box_middle(const wu_box *box, int axis) {
    return box->min.axis[axis] + wu_box_side(box, axis) / 2;
}

// The face that leads when the box moves in a direction, which is -1 or 1.
static inline wu_fixed wu_box_face(const wu_box *box, int axis, int direction) {
    return direction > 0 ? box->max.axis[axis] : box->min.axis[axis];
}

// How far `a` moves in a direction until it reaches the plane of `b`'s near face. Below 0 if past.
static inline wu_fixed wu_box_gap(const wu_box *a, const wu_box *b, int axis, int direction) {
    return direction * (wu_box_face(b, axis, -direction) - wu_box_face(a, axis, direction));
}

// In a flat scene the sphere is a circle. One that only touches the box does not overlap it.
static inline bool wu_sphere_overlaps_box(wu_vec centre, wu_fixed radius, const wu_box *box) {
    double square = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed at = centre.axis[axis];
        double away = (double)(at - wu_clamp(at, box->min.axis[axis], box->max.axis[axis]));
        square += away * away;
    }
    return square < (double)radius * (double)radius;
}

#endif
