#include "collide/piece.h"

#include "collide/height_map.h"

#include <math.h>

// The direction along its axis in which a ramp rises.
static int uphill(const wu_piece *piece) {
    return piece->sunk[0] > piece->sunk[1] ? 1 : -1;
}

double wu_steepness(const wu_piece *piece) {
    return (double)wu_abs(piece->sunk[0] - piece->sunk[1]) /
           (double)wu_box_side(&piece->box, piece->ramp_axis);
}

// Only differences become doubles, so a ramp has the same shape wherever it lies. The result never
// falls as the box goes uphill, and is exact at both ends, so that ramps join without a lip.
static wu_fixed sunk_under(const wu_piece *piece, const wu_box *box) {
    if (!wu_is_ramp(piece)) return piece->sunk[0];
    if (piece->heights) return piece->box.max.y - wu_ground_height(piece, wu_sole_of(box));
    int axis = piece->ramp_axis, up = uphill(piece);
    wu_fixed length = wu_box_side(&piece->box, axis);
    wu_fixed from_top = up * (wu_box_face(&piece->box, axis, up) - wu_box_face(box, axis, up));
    wu_fixed least = piece->sunk[up > 0], most = piece->sunk[up < 0];
    if (from_top <= 0) return least;
    if (from_top >= length) return most;
    return wu_min(most, least + (wu_fixed)((double)from_top * wu_steepness(piece)));
}

wu_fixed wu_height_above(const wu_piece *piece, const wu_box *box, int down) {
    return wu_box_gap(box, &piece->box, WU_Y, down) + sunk_under(piece, box);
}

bool wu_piece_overlaps(const wu_piece *piece, const wu_box *box, int down) {
    return wu_boxes_overlap(&piece->box, box) && wu_height_above(piece, box, down) < 0;
}

bool wu_piece_overlaps_sphere(const wu_piece *piece, wu_vec centre, wu_fixed radius, int down) {
    if (!wu_sphere_overlaps_box(centre, radius, &piece->box)) return false;
    int axis = piece->ramp_axis, across = WU_Z - axis;
    const wu_box *box = &piece->box;
    wu_vec nearest;
    for (int i = 0; i < WU_AXES; i++)
        nearest.axis[i] = wu_clamp(centre.axis[i], box->min.axis[i], box->max.axis[i]);
    if (wu_height_above(piece, &(wu_box){nearest, nearest}, down) <= 0) return true;
    if (piece->heights)
        return wu_multiply(centre.y - wu_ground_height(piece, centre),
                           wu_ground_normal(piece, centre).y) < radius;

    // The box's nearest point is in the air over the slope, so the piece's is on the slope.
    double run = (double)wu_box_side(box, axis), fall = (double)(piece->sunk[1] - piece->sunk[0]);
    double x = (double)(centre.axis[axis] - box->min.axis[axis]);
    double y = (double)(down * (centre.y - wu_box_face(box, WU_Y, -down)) - piece->sunk[0]);
    double z = (double)(centre.axis[across] - nearest.axis[across]);
    double along = fmin(1, fmax(0, (x * run + y * fall) / (run * run + fall * fall)));
    x -= along * run;
    y -= along * fall;
    return x * x + y * y + z * z < (double)radius * (double)radius;
}

bool wu_faces_slope(const wu_piece *piece, const wu_box *box, int axis, int direction, int down) {
    return piece->sunk[0] != piece->sunk[1] && axis == piece->ramp_axis &&
           direction == uphill(piece) && wu_height_above(piece, box, down) >= 0;
}

// Halving finds the very last place that is not under the slope, whichever way sunk_under rounds.
static wu_fixed gap_to_slope(const wu_piece *piece, const wu_box *box, int direction,
                             wu_fixed limit, int down) {
    wu_fixed clear = 0, under = limit + 1, trial = limit;
    for (; under - clear > 1; trial = clear + (under - clear) / 2) {
        wu_box there = *box;
        wu_shift_box(&there, piece->ramp_axis, direction * trial);
        *(wu_height_above(piece, &there, down) < 0 ? &under : &clear) = trial;
    }
    return clear;
}

wu_fixed wu_piece_gap(const wu_piece *piece, const wu_box *box, int axis, int direction,
                      wu_fixed limit, int down) {
    for (int other = 0; other < WU_AXES; other++)
        if (other != axis && !wu_overlap_on(box, &piece->box, other)) return limit;
    if (piece->heights && axis != WU_Y) return wu_gap_to_ground(piece, box, axis, direction, limit);
    if (wu_faces_slope(piece, box, axis, direction, down))
        return gap_to_slope(piece, box, direction, limit, down);

    wu_fixed gap = wu_box_gap(box, &piece->box, axis, direction);
    if (axis == WU_Y && direction == down) {
        gap += sunk_under(piece, box);
    } else if (!(piece->sorts & WU_SOLID)) {
        return limit;
    } else if (axis != WU_Y && gap >= 0) {
        wu_box entered = *box;
        wu_shift_box(&entered, axis, direction * (gap + 1));
        if (wu_height_above(piece, &entered, down) >= 0) return limit;
    }
    return gap < 0 ? limit : wu_min(gap, limit);
}

enum { SLOPE = WU_AXES, NO_FACE };

// The part of a move during which the box is behind every face that has been looked at.
typedef struct {
    double enters, leaves;
    int face;
} passage;

// `gap` is how far the box starts outside a face, and `closing` how much of that the move takes.
static void clip(passage *through, double gap, double closing, int face) {
    if (closing == 0) {
        if (gap >= 0) through->leaves = -1;
    } else if (closing < 0) {
        through->leaves = fmin(through->leaves, gap / closing);
    } else if (gap >= 0 && gap / closing >= through->enters) {
        through->enters = gap / closing;
        through->face = face;
    }
}

static void clip_by_slope(passage *through, const wu_piece *piece, const wu_box *box, wu_vec by,
                          int down) {
    int axis = piece->ramp_axis, up = uphill(piece);
    wu_fixed from_top = up * (wu_box_face(&piece->box, axis, up) - wu_box_face(box, axis, up));
    wu_fixed above_top = wu_box_gap(box, &piece->box, WU_Y, down) + piece->sunk[up > 0];
    double gap = (double)above_top + (double)from_top * wu_steepness(piece);
    double closing = (double)(down * by.y) + (double)(up * by.axis[axis]) * wu_steepness(piece);
    clip(through, gap, closing, SLOPE);
}

static wu_vec slope_normal(const wu_piece *piece, int down) {
    double steepness = wu_steepness(piece), length = sqrt(1 + steepness * steepness);
    wu_vec normal = {.y = wu_from_double(-down / length)};
    normal.axis[piece->ramp_axis] = wu_from_double(-uphill(piece) * steepness / length);
    return normal;
}

// Whether a cast that comes into the box of a height map is then still in the air.
static bool enters_above(const wu_piece *piece, const wu_box *box, wu_vec by,
                         const passage *through) {
    wu_vec sole = wu_sole_of(box);
    for (int axis = 0; axis < WU_AXES; axis++)
        sole.axis[axis] += (wu_fixed)((double)by.axis[axis] * through->enters);
    return through->face == WU_Y || sole.y >= wu_ground_height(piece, sole);
}

bool wu_cast_at_piece(const wu_piece *piece, const wu_box *box, wu_vec by, int down,
                      wu_impact *impact) {
    wu_box bounds = piece->box;
    (down > 0 ? &bounds.min : &bounds.max)->y += down * wu_min(piece->sunk[0], piece->sunk[1]);
    passage through = {.enters = 0, .leaves = 1, .face = NO_FACE};
    if (piece->sunk[0] != piece->sunk[1]) clip_by_slope(&through, piece, box, by, down);
    // Of two faces that are met at once the later counts, so that a floor's seam is not a wall.
    static const int axes[] = {WU_X, WU_Z, WU_Y};
    for (int i = 0; i < WU_AXES; i++)
        for (int direction = -1; direction <= 1; direction += 2)
            clip(&through, (double)wu_box_gap(box, &bounds, axes[i], direction),
                 (double)(direction * by.axis[axes[i]]), axes[i]);
    if (through.enters >= through.leaves) return false;
    if (piece->heights && enters_above(piece, box, by, &through))
        return wu_cast_at_ground(piece, wu_sole_of(box), by, through.enters, through.leaves,
                                 impact);

    int face = through.face;
    bool from_above = face == SLOPE || (face == WU_Y && wu_sign(by.y) == down);
    if (!from_above && !(piece->sorts & (WU_SOLID | WU_SENSOR))) return false;
    *impact = (wu_impact){.share = through.enters};
    for (int axis = 0; axis < WU_AXES; axis++)
        impact->moved.axis[axis] = (wu_fixed)((double)by.axis[axis] * through.enters);
    if (face == SLOPE) impact->normal = slope_normal(piece, down);
    if (face < WU_AXES) {
        int direction = wu_sign(by.axis[face]);
        impact->moved.axis[face] = direction * wu_box_gap(box, &bounds, face, direction);
        impact->normal.axis[face] = -direction * WU_ONE;
    }
    return true;
}
