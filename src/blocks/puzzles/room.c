#include "blocks/puzzles/room.h"

// How far a body can be shoved.
static wu_fixed give_of(wu_mover *mover, int axis, wu_fixed distance) {
    wu_box box = mover->box;
    wu_piece stopper;
    if (axis == WU_Y) wu_sweep(&mover->probe, &box, axis, distance, NULL);
    else wu_climb(&mover->probe, &box, axis, distance, &stopper);
    return wu_abs(box.min.axis[axis] - mover->box.min.axis[axis]);
}

// A body's box together with where the other solids, which have moved already, are about to bring
// it.
static wu_box reach_of(const wu_movers *movers, const wu_mover *mover, wu_entity asking) {
    wu_probe others = mover->probe;
    others.ignored = asking;
    wu_box later = mover->box;
    wu_entity pusher;
    wu_push(&others, &later, mover->body->ground, movers->physics->fastest, &pusher);
    return wu_box_around(&mover->box, &later);
}

wu_fixed wu_room_among_bodies(wu_world *world, const wu_movers *movers, const wu_advance *advance,
                              int axis, wu_fixed distance, wu_entity *stopper) {
    const wu_solid *solid = wu_get(world, advance->solid, &wu_solid_component);
    if (!distance || !solid || solid->one_way) return distance;
    int direction = wu_sign(distance);
    wu_fixed room = wu_abs(distance);
    WU_EACH (it, world, &wu_body_component) {
        if (!(((const wu_body *)it.data)->mask & solid->layers) ||
            wu_same(it.entity, advance->solid))
            continue;
        wu_mover other;
        wu_mover_for(movers, it.entity, it.data, &other);
        wu_fixed gap = wu_box_gap(&advance->box, &other.box, axis, direction);
        bool is_pushable = wu_get(world, it.entity, &wu_pushable_component);
        if (gap < 0 || gap >= room + movers->physics->fastest.axis[axis] ||
            (advance->skips_pushables && is_pushable))
            continue;
        wu_box reach = is_pushable ? other.box : reach_of(movers, &other, advance->solid);
        if (!wu_overlap_on(&advance->box, &reach, (axis + 1) % WU_AXES) ||
            !wu_overlap_on(&advance->box, &reach, (axis + 2) % WU_AXES))
            continue;
        wu_fixed nearing = gap - wu_box_gap(&advance->box, &reach, axis, direction);
        if (nearing > 0) gap = wu_max(gap - nearing, 0);
        else if (gap >= room) continue;
        else if (advance->shoves_all || wu_same(it.entity, advance->shoved))
            gap += give_of(&other, axis, direction * (room - gap));
        if (gap < room && stopper) *stopper = it.entity;
        room = wu_min(room, gap);
    }
    return direction * room;
}
