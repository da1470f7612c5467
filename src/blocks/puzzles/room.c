#include "blocks/puzzles/room.h"

// How far a body can be shoved.
static wu_fixed give_of(wu_mover *mover, int axis, wu_fixed distance) {
    wu_box box = mover->box;
    wu_piece stopper;
    if (axis == WU_Y) wu_sweep(&mover->probe, &box, axis, distance, NULL);
    else wu_climb(&mover->probe, &box, axis, distance, &stopper);
    return wu_abs(box.min.axis[axis] - mover->box.min.axis[axis]);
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
        if (gap < 0 || gap >= room ||
            !wu_overlap_on(&advance->box, &other.box, (axis + 1) % WU_AXES) ||
            !wu_overlap_on(&advance->box, &other.box, (axis + 2) % WU_AXES) ||
            (advance->skips_pushables && wu_get(world, it.entity, &wu_pushable_component)))
            continue;
        if (advance->shoves_all || wu_same(it.entity, advance->shoved))
            gap += give_of(&other, axis, direction * (room - gap));
        if (gap < room && stopper) *stopper = it.entity;
        room = wu_min(room, gap);
    }
    return direction * room;
}
