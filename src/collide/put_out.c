// A box that overlaps a piece must leave it through one of its faces, and may then be in another.
// The search tries each face in turn, never turns back along an axis, and drops a way as soon as it
// is longer than the best so far.
#include "collide/space.h"

#include <math.h>

// Ways that bend multiply with depth, so only so many steps are spent on them.
enum { MOST_BENT_STEPS = 400 };

typedef struct {
    wu_probe solids;
    wu_box box;
    wu_vec reach, best;
    double best_square;
    int steps_left;
} search;

// Of two ways that are as short, the earlier here wins: up is the kindest.
static const struct {
    int axis, direction;
} exits[] = {{WU_Y, -1}, {WU_X, -1}, {WU_X, 1}, {WU_Z, -1}, {WU_Z, 1}, {WU_Y, 1}};

static double square_of(wu_vec way) {
    double x = (double)way.x, y = (double)way.y, z = (double)way.z;
    return x * x + y * y + z * z;
}

// Lengthens a way until it leaves the piece by an exit. False if it is then not worth following.
static bool take_exit(const search *out, const wu_piece *piece, int exit, wu_vec *way) {
    int axis = exits[exit].axis, down = out->solids.space->down;
    int direction = exits[exit].direction * (axis == WU_Y ? down : 1);
    if (wu_sign(way->axis[axis]) == -direction) return false;
    wu_box box = wu_box_moved(out->box, *way);
    bool upward = axis == WU_Y && direction == -down;
    way->axis[axis] -= direction * (upward ? wu_height_above(piece, &box, down)
                                           : wu_box_gap(&box, &piece->box, axis, -direction));
    return wu_abs(way->axis[axis]) <= out->reach.axis[axis] && square_of(*way) < out->best_square;
}

// Gives the piece at the end of a way. If there is none, this way is the best yet.
static bool ends_inside(search *out, wu_vec way, wu_piece *piece) {
    wu_box box = wu_box_moved(out->box, way);
    if (wu_overlaps(&out->solids, &box, piece)) return true;
    out->best = way;
    out->best_square = square_of(way);
    return false;
}

static void try_bent_ways(search *out, wu_vec way) {
    wu_piece piece;
    if (out->steps_left-- <= 0 || !ends_inside(out, way, &piece)) return;
    for (int exit = 0; exit < WU_COUNT(exits); exit++) {
        wu_vec longer = way;
        if (take_exit(out, &piece, exit, &longer)) try_bent_ways(out, longer);
    }
}

bool wu_put_out(const wu_probe *probe, wu_box *box, wu_vec reach) {
    search out = {wu_only(*probe, WU_SOLID), *box, reach, .best_square = INFINITY,
                  .steps_left = MOST_BENT_STEPS};
    wu_piece first;
    if (!wu_overlaps(&out.solids, box, &first)) return true;
    for (int exit = 0; exit < WU_COUNT(exits); exit++) {
        wu_piece piece = first;
        wu_vec way = {0};
        while (take_exit(&out, &piece, exit, &way))
            if (!ends_inside(&out, way, &piece)) break;
    }
    try_bent_ways(&out, (wu_vec){0});
    *box = wu_box_moved(*box, out.best);
    return !wu_vec_is_zero(out.best);
}
