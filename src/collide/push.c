// Pieces move first and boxes answer afterwards, so the order of the pieces cannot matter. Their
// moves are played again one axis at a time: along each, those behind a box set the least that it
// must move, and those ahead of it the most that it may.
#include "collide/move.h"

static const int axes[] = {WU_X, WU_Z, WU_Y};

typedef struct {
    wu_fixed distance;
    const wu_piece *piece;
} bound;

typedef struct {
    const wu_probe *probe;
    const wu_box *box;
    int turn; // an index into `axes`
    wu_fixed reach;
    bound room[2];      // how far it may go backward and forward; below 0 if it is pushed
    wu_fixed soft_room; // the same downward for one-way pieces, which give way rather than crush
} squeeze;

// A piece as it was before it moved along the axis of this turn.
static wu_piece before_turn(const wu_piece *piece, int turn) {
    wu_piece earlier = *piece;
    for (; turn < WU_AXES; turn++)
        wu_shift_box(&earlier.box, axes[turn], -piece->moved.axis[axes[turn]]);
    return earlier;
}

static void narrow(void *context, const wu_piece *piece) {
    squeeze *press = context;
    if (wu_vec_is_zero(piece->moved) || !wu_counts(press->probe, piece)) return;
    int axis = axes[press->turn], down = press->probe->space->down;
    bool solid = piece->sorts & WU_SOLID;
    if (!solid && axis != WU_Y) return;
    wu_piece earlier = before_turn(piece, press->turn);
    for (int direction = -1; direction <= 1; direction += 2) {
        wu_fixed gap = wu_piece_gap(&earlier, press->box, axis, direction, press->reach, down);
        if (gap == press->reach) continue;
        wu_fixed distance = gap + direction * piece->moved.axis[axis];
        bound *room = &press->room[direction > 0];
        if (!solid) press->soft_room = wu_min(press->soft_room, distance);
        else if (!room->piece || distance < room->distance ||
                 (distance == room->distance && piece->order < room->piece->order))
            *room = (bound){distance, piece};
    }
}

typedef struct {
    const wu_probe *probe;
    const wu_box *box;
    wu_entity ridden;
    bool near;
    wu_vec carried;
} ride;

static void find_ride(void *context, const wu_piece *piece) {
    ride *rider = context;
    if (wu_vec_is_zero(piece->moved) || !wu_counts(rider->probe, piece)) return;
    rider->near = true;
    if (!wu_same(piece->entity, rider->ridden)) return;
    // The box may have been put somewhere else since it last stood there.
    int down = rider->probe->space->down;
    wu_piece earlier = before_turn(piece, 0);
    if (!wu_piece_gap(&earlier, rider->box, WU_Y, down, 1, down)) rider->carried = piece->moved;
}

// Returns the piece that left the box no room, or NULL.
static const wu_piece *push_along(const wu_probe *probe, wu_box *box, int turn, wu_fixed distance,
                                  wu_fixed fastest) {
    int axis = axes[turn], down = probe->space->down;
    wu_fixed reach = 2 * fastest + 1, from = box->min.axis[axis];
    squeeze press = {probe, box, turn, reach, {{reach}, {reach}}, reach};
    wu_box region = *box;
    region.min.axis[axis] -= reach;
    region.max.axis[axis] += reach;
    wu_visit_tree(&probe->space->loose, &region, narrow, &press);
    distance = down * wu_min(down * distance, press.soft_room);
    distance = wu_fenced(probe->fence, box, axis, distance);
    distance = wu_clamp(distance, -press.room[0].distance, press.room[1].distance);

    wu_probe still = *probe;
    still.still_only = true;
    still.fence = NULL; // it gives way to a solid that pushes
    wu_piece stopper;
    if (axis == WU_Y) wu_sweep(&still, box, axis, distance, NULL);
    else wu_climb(&still, box, axis, distance, &stopper);
    wu_fixed moved = box->min.axis[axis] - from;
    if (-moved > press.room[0].distance) return press.room[0].piece;
    return moved > press.room[1].distance ? press.room[1].piece : NULL;
}

bool wu_push(const wu_probe *probe, wu_box *box, wu_entity ridden, wu_vec fastest,
             wu_entity *pusher) {
    if (wu_vec_is_zero(fastest)) return false;
    ride rider = {probe, box, ridden};
    wu_box region = wu_box_swept(*box, (wu_vec){.y = probe->space->down});
    wu_visit_tree(&probe->space->loose, &region, find_ride, &rider);
    bool squeezed = false;
    for (int turn = 0; rider.near && turn < WU_AXES; turn++) {
        int axis = axes[turn];
        if (!fastest.axis[axis]) continue;
        const wu_piece *piece =
            push_along(probe, box, turn, rider.carried.axis[axis], fastest.axis[axis]);
        if (!piece) continue;
        squeezed = true;
        *pusher = piece->entity;
    }
    return squeezed;
}
