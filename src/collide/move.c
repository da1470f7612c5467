#include "collide/move.h"

#include "collide/slopes.h"

// Up by as much as the slope rises, along, and down again onto whatever is there. Returns whether
// something stopped the move along, which is then in `piece`.
static bool step_up(const wu_probe *probe, wu_box *box, int axis, wu_fixed distance,
                    wu_piece *piece) {
    int down = probe->space->down;
    wu_fixed to_top = -wu_box_gap(box, &piece->box, WU_Y, down);
    to_top -= wu_min(piece->sunk[0], piece->sunk[1]);
    wu_fixed rise = (wu_fixed)((double)wu_abs(distance) * wu_steepness(piece)) + 2;
    wu_fixed level = box->min.y;
    wu_sweep(probe, box, WU_Y, -down * wu_min(rise, to_top), NULL);
    bool stopped = wu_sweep(probe, box, axis, distance, piece);
    wu_sweep(probe, box, WU_Y, level - box->min.y, NULL);
    return stopped;
}

// Up a height map for as long as that rises, and level from there.
static bool go_over(const wu_probe *probe, wu_box *box, int axis, wu_fixed distance,
                    wu_piece *piece) {
    wu_fixed goal = box->min.axis[axis] + distance;
    wu_piece ground = *piece;
    return wu_follow_ground(probe, &ground, box, axis, distance, false, piece) ||
           wu_sweep(probe, box, axis, goal - box->min.axis[axis], piece);
}

static bool can_climb(const wu_piece *piece, const wu_box *box, int axis, int direction, int down) {
    return piece->heights || (wu_faces_slope(piece, box, axis, direction, down) &&
                              wu_steepness(piece) <= WU_STEEPEST);
}

bool wu_climb(const wu_probe *probe, wu_box *box, int axis, wu_fixed distance, wu_piece *stopper) {
    wu_fixed goal = box->min.axis[axis] + distance;
    bool stopped = wu_sweep(probe, box, axis, distance, stopper);
    while (stopped && can_climb(stopper, box, axis, wu_sign(distance), probe->space->down)) {
        wu_fixed from = box->min.axis[axis];
        bool on_ground = stopper->heights;
        stopped = (on_ground ? go_over : step_up)(probe, box, axis, goal - from, stopper);
        // At the foot of a ramp the ground may have stopped it first.
        if (box->min.axis[axis] == from && (!on_ground || stopper->heights)) break;
    }
    return stopped;
}

// How far a box must rise to get onto a piece that has stopped it. A slope that is too steep counts
// up to its top, or it could be climbed a lip at a time.
static wu_fixed lip_of(const wu_piece *piece, wu_box box, int axis, int direction, int down) {
    if (piece->heights) return 0;
    if (wu_steepness(piece) > WU_STEEPEST)
        return -wu_box_gap(&box, &piece->box, WU_Y, down) - wu_min(piece->sunk[0], piece->sunk[1]);
    if (wu_faces_slope(piece, &box, axis, direction, down)) return 0;
    wu_shift_box(&box, axis, direction);
    return -wu_height_above(piece, &box, down);
}

// One that stands on a height map goes down with it too, or it would fly at the next rise.
static void keep_to_ground(const wu_probe *probe, wu_move *move, int axis) {
    wu_box lower = move->box;
    wu_piece ground;
    if (move->by.axis[axis] && wu_sweep(probe, &lower, WU_Y, -1, &ground) && ground.heights)
        wu_follow_ground(probe, &ground, &move->box, axis, move->by.axis[axis], true,
                         &(wu_piece){0});
}

// Like wu_climb, and also goes up lips. A rise that gets the box no farther is not kept.
static bool walk(const wu_probe *probe, wu_move *move, int axis, wu_piece *stopper) {
    int down = probe->space->down, direction = wu_sign(move->by.axis[axis]);
    wu_fixed goal = move->box.min.axis[axis] + move->by.axis[axis];
    if (down < 0 && move->clings && move->on_ramp) keep_to_ground(probe, move, axis);
    bool stopped = wu_climb(probe, &move->box, axis, goal - move->box.min.axis[axis], stopper);
    if (!stopped) return false;
    wu_box raised = move->box;
    wu_piece piece = *stopper;
    while (stopped) {
        wu_fixed lip = lip_of(&piece, raised, axis, direction, down);
        if (lip <= 0 || lip + wu_abs(raised.min.y - move->box.min.y) > move->step ||
            wu_sweep(probe, &raised, WU_Y, -down * lip, NULL))
            break;
        stopped = wu_climb(probe, &raised, axis, goal - raised.min.axis[axis], &piece);
        if (raised.min.axis[axis] == move->box.min.axis[axis]) continue;
        move->box = raised;
        *stopper = piece;
    }
    return stopped;
}

static wu_stop stop_at(const wu_piece *piece, int direction) {
    return (wu_stop){direction, wu_is_ramp(piece), piece->entity, piece->material};
}

// A ramp falls away faster than a box starts to fall, which would go down it in hops.
static void cling(const wu_probe *probe, wu_move *move) {
    int down = probe->space->down;
    wu_fixed most = WU_STEEPEST * (wu_abs(move->by.x) + wu_abs(move->by.z) + 1);
    wu_box lower = move->box;
    wu_piece ground;
    if (!wu_sweep(probe, &lower, WU_Y, down * most, &ground)) return;
    if (!move->on_ramp && !wu_is_ramp(&ground)) return;
    move->box = lower;
    move->stops[WU_Y] = stop_at(&ground, down);
}

// Finds ground within a step of the level at which the box walked off its own. Without this it
// would meet the far side of a dip in the air, and miss a one-way bridge that lies a hair too high.
static void keep_footing(const wu_probe *probe, wu_move *move, wu_fixed level) {
    int down = probe->space->down;
    wu_box box = move->box;
    wu_piece ground;
    wu_sweep(probe, &box, WU_Y, level - down * move->step - box.min.y, NULL);
    if (!wu_sweep(probe, &box, WU_Y, level + down * (move->step + 1) - box.min.y, &ground)) return;
    move->box = box;
    move->stops[WU_Y] = stop_at(&ground, down);
}

// A one-way floor stops nothing from the side, so one that lies a step high would be waded through.
// Only in 3D: from the side, that is how a body passes in front of a slope.
static void mount_one_way(const wu_probe *probe, wu_move *move) {
    if (probe->space->down > 0 || !(move->by.x || move->by.z)) return;
    wu_probe floors = wu_only(*probe, WU_ONE_WAY);
    wu_box box = move->box;
    if (!wu_overlaps(&floors, &box, NULL)) return;
    wu_sweep(probe, &box, WU_Y, move->step, NULL);
    wu_piece ground;
    if (!wu_sweep(probe, &box, WU_Y, move->box.min.y - box.min.y, &ground)) return;
    move->box = box;
    move->stops[WU_Y] = stop_at(&ground, -1);
}

// Ground that is too steep holds nothing up. `fall` is what is left of the move down.
static void slide(const wu_probe *probe, wu_move *move, wu_fixed fall) {
    wu_box lower = move->box;
    wu_piece ground;
    if (wu_sweep(probe, &lower, WU_Y, -1, &ground) && ground.heights &&
        wu_slide_down(probe, &ground, &move->box, fall))
        move->stops[WU_Y] = (wu_stop){0};
}

void wu_make_move(const wu_probe *probe, wu_move *move) {
    static const int axes[] = {WU_X, WU_Z, WU_Y};
    wu_fixed level = 0;
    for (int i = 0; i < WU_AXES; i++) {
        int axis = axes[i];
        level = move->box.min.y;
        wu_fixed distance = move->by.axis[axis];
        wu_piece piece;
        bool stopped = axis != WU_Y && move->climbs
                           ? walk(probe, move, axis, &piece)
                           : wu_sweep(probe, &move->box, axis, distance, &piece);
        move->stops[axis] = stopped ? stop_at(&piece, wu_sign(distance)) : (wu_stop){0};
    }
    if (move->clings) {
        if (move->step && !move->stops[WU_Y].direction) keep_footing(probe, move, level);
        if (!move->stops[WU_Y].direction) cling(probe, move);
        if (move->step) mount_one_way(probe, move);
    }
    if (probe->space->down < 0 && move->climbs && move->stops[WU_Y].ramp && move->by.y < 0)
        slide(probe, move, move->box.min.y - level - move->by.y);
}

// The shift to one side that takes a box clear of all that stops its sweep, or 0.
static wu_fixed way_to_side(const wu_probe *probe, wu_box box, int axis, wu_fixed distance,
                            int side, wu_fixed most) {
    int direction = wu_sign(most);
    for (wu_fixed shift = 0;;) {
        wu_box ahead = box;
        wu_piece corner;
        if (!wu_sweep(probe, &ahead, axis, distance, &corner)) return direction * shift;
        wu_fixed more = -wu_box_gap(&box, &corner.box, side, -direction);
        shift += more;
        if (shift > wu_abs(most) || wu_sweep(probe, &box, side, direction * more, NULL)) return 0;
    }
}

wu_fixed wu_way_round(const wu_probe *probe, const wu_box *box, int axis, wu_fixed distance,
                      int side, wu_fixed most) {
    if (most <= 0) return 0;
    wu_fixed back = way_to_side(probe, *box, axis, distance, side, -most);
    wu_fixed forth = way_to_side(probe, *box, axis, distance, side, most);
    return !back || (forth && forth < -back) ? forth : back;
}
