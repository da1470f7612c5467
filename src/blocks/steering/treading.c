#include "blocks/steering/treading.h"

#include "blocks/steering/facing.h"

enum { SOUNDINGS = 4, MOST_STRIDES = 256 };

// Lowers a point onto the ground, if that is near enough. One that is in a wall has found some.
static bool sound(const wu_probe *probe, wu_vec *point, wu_fixed depth) {
    wu_box plumb = {*point, wu_vec_add(*point, wu_vec_of(1, 1, 1))};
    if (!wu_sweep(probe, &plumb, WU_Y, -depth - 1, NULL))
        return wu_overlaps(probe, &(wu_box){*point, wu_vec_add(*point, wu_vec_of(1, 1, 1))}, NULL);
    *point = plumb.min;
    return true;
}

bool wu_has_ground_ahead(const wu_probe *probe, const wu_box *box, wu_vec by, wu_fixed step) {
    wu_fixed half = wu_max(wu_box_side(box, WU_X), wu_box_side(box, WU_Z)) / 2;
    wu_vec soles = wu_middle_of_box(box);
    soles.y = box->min.y;
    wu_vec toes = wu_vec_add(soles, wu_vec_add(wu_with_length(by, half), by));
    if (sound(probe, &toes, step)) return true;
    // On the way down a box rests on its heel, so the slope is followed from there.
    wu_vec point = wu_vec_subtract(soles, wu_with_length(by, half));
    wu_fixed apart = (2 * half + wu_vec_length(by)) / SOUNDINGS;
    bool found = false;
    for (int i = 0; i < SOUNDINGS; i++) {
        point = wu_vec_add(point, wu_with_length(by, apart));
        found = sound(probe, &point, wu_max(step, WU_STEEPEST * apart));
    }
    return found;
}

bool wu_tread(const wu_probe *probe, wu_box *box, wu_vec by, wu_fixed step) {
    by.y = 0;
    int64_t strides = wu_vec_length(by) / (WU_ONE / 4) + 1;
    if (strides > MOST_STRIDES) return false;
    for (; strides && !wu_vec_is_zero(by); strides--) {
        wu_vec stride = wu_vec_of(by.x / strides, 0, by.z / strides);
        if (!wu_has_ground_ahead(probe, box, stride, step)) return false;
        wu_move move = {*box, wu_vec_of(stride.x, -1, stride.z), true, true, true, step};
        wu_make_move(probe, &move);
        if (move.stops[WU_X].direction || move.stops[WU_Z].direction) return false;
        *box = move.box;
        by = wu_vec_subtract(by, stride);
    }
    return true;
}
