#include "collide/slopes.h"

#include "collide/height_map.h"

static wu_vec shifted(wu_vec place, int axis, wu_fixed by) {
    place.axis[axis] += by;
    return place;
}

bool wu_follow_ground(const wu_probe *probe, const wu_piece *ground, wu_box *box, int axis,
                      wu_fixed distance, bool descends, wu_piece *stopper) {
    int direction = wu_sign(distance);
    while (distance) {
        wu_vec sole = wu_sole_of(box);
        wu_fixed run = direction * wu_ground_run(ground, sole, axis, direction, wu_abs(distance));
        wu_fixed rise = wu_ground_height(ground, shifted(sole, axis, run)) - sole.y;
        // The very end of a run may belong to the next triangle.
        if ((rise < 0 && !descends) || wu_ground_is_steep(ground, shifted(sole, axis, run / 2)) ||
            wu_ground_is_steep(ground, shifted(sole, axis, run - direction)))
            return false;
        wu_sweep(probe, box, WU_Y, wu_max(rise, 0), NULL);
        bool stopped = wu_sweep(probe, box, axis, run, stopper);
        wu_fixed lowest = sole.y + wu_min(rise, 0);
        bool is_held = wu_sweep(probe, box, WU_Y, lowest - box->min.y, NULL);
        if (stopped) return true;
        if (is_held && box->min.y > sole.y + rise) return false; // it has come onto something else
        distance -= run;
    }
    return false;
}

bool wu_slide_down(const wu_probe *probe, const wu_piece *ground, wu_box *box, wu_fixed fall) {
    wu_vec sole = wu_sole_of(box);
    if (!wu_ground_is_steep(ground, sole)) return false;
    wu_vec slope = wu_ground_slope(ground, sole);
    wu_fixed steepness = wu_vec_length(slope);
    fall = wu_clamp(fall, WU_ONE / 256, ground->heights->cell_size);
    wu_fixed run = wu_divide(fall, steepness) + 2;
    wu_box lower = *box;
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z)
        wu_sweep(probe, &lower, axis, -wu_multiply(run, wu_divide(slope.axis[axis], steepness)),
                 NULL);
    wu_piece under;
    bool landed = wu_sweep(probe, &lower, WU_Y, -fall, &under);
    bool stands = landed && !(under.heights && wu_ground_is_steep(&under, wu_sole_of(&lower)));
    if (!stands && box->min.y - lower.min.y < WU_ONE / 1024) return false;
    *box = lower;
    return !stands;
}
