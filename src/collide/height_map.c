#include "collide/height_map.h"

#include <math.h>

// The width of a cliff's foot: too little to see, and more than any rounding.
static const wu_fixed foot = WU_ONE / 4096;

wu_piece wu_piece_of_heights(const wu_height_map *map, wu_vec corner) {
    wu_vec size =
        wu_vec_of(map->columns * map->cell_size, map->highest, map->rows * map->cell_size);
    return (wu_piece){{wu_vec_of(corner.x, -2 * WU_FARTHEST, corner.z), wu_vec_add(corner, size)},
                      .sorts = WU_SOLID,
                      .heights = map};
}

// The plane of a triangle, and a place in its cell.
typedef struct {
    wu_fixed height; // at the cell's least corner
    wu_vec rise;     // over the whole cell
    wu_vec within;
} triangle;

static triangle triangle_at(const wu_piece *ground, wu_vec place) {
    const wu_height_map *map = ground->heights;
    const wu_box *box = &ground->box;
    wu_fixed x = wu_clamp(place.x, box->min.x, box->max.x) - box->min.x;
    wu_fixed z = wu_clamp(place.z, box->min.z, box->max.z) - box->min.z;
    int64_t column = wu_min(x / map->cell_size, map->columns - 1);
    int64_t row = wu_min(z / map->cell_size, map->rows - 1);
    const int32_t *near = map->samples + row * (map->columns + 1) + column;
    const int32_t *far = near + map->columns + 1;
    wu_vec within = wu_vec_of(x - column * map->cell_size, 0, z - row * map->cell_size);
    if (map->tally) ++*map->tally;
    return (triangle){near[0],
                      within.x >= within.z ? wu_vec_of(near[1] - near[0], 0, far[1] - near[1])
                                           : wu_vec_of(far[1] - far[0], 0, far[0] - near[0]),
                      within};
}

// There is one rounding, always down, so two triangles agree on their edge to the last bit.
wu_fixed wu_ground_height(const wu_piece *ground, wu_vec place) {
    triangle under = triangle_at(ground, place);
    wu_fixed rise = under.rise.x * under.within.x + under.rise.z * under.within.z;
    return ground->box.max.y - ground->heights->highest + under.height +
           wu_divide_down(rise, ground->heights->cell_size);
}

wu_vec wu_ground_slope(const wu_piece *ground, wu_vec place) {
    wu_vec rise = triangle_at(ground, place).rise;
    wu_fixed side = ground->heights->cell_size;
    return wu_vec_of(wu_divide(rise.x, side), 0, wu_divide(rise.z, side));
}

wu_vec wu_ground_normal(const wu_piece *ground, wu_vec place) {
    wu_vec slope = wu_ground_slope(ground, place), up = wu_vec_of(-slope.x, WU_ONE, -slope.z);
    wu_fixed length = wu_vec_length(up);
    return wu_vec_of(wu_divide(up.x, length), wu_divide(up.y, length), wu_divide(up.z, length));
}

bool wu_ground_is_steep(const wu_piece *ground, wu_vec place) {
    wu_vec slope = wu_ground_slope(ground, place);
    wu_fixed steepness = wu_vec_length(slope);
    if (steepness <= ground->heights->steepest) return false;
    place.x -= slope.x * foot / steepness;
    place.z -= slope.z * foot / steepness;
    return wu_vec_length(wu_ground_slope(ground, place)) > ground->heights->steepest;
}

wu_fixed wu_ground_run(const wu_piece *ground, wu_vec place, int axis, int direction,
                       wu_fixed limit) {
    const wu_box *box = &ground->box;
    wu_fixed to_near = direction * (wu_box_face(box, axis, -direction) - place.axis[axis]);
    if (to_near > 0) return wu_min(to_near, limit);
    if (-to_near >= wu_box_side(box, axis)) return limit;
    int other = WU_Z - axis;
    wu_fixed side = ground->heights->cell_size;
    wu_fixed across =
        wu_clamp(place.axis[other] - box->min.axis[other], 0, wu_box_side(box, other));
    wu_fixed along = -to_near % side;
    wu_fixed diagonal = direction > 0 ? across % side : side - across % side;
    return wu_min((along < diagonal ? diagonal : side) - along, limit);
}

static bool is_under(const wu_piece *ground, wu_vec place, int axis, wu_fixed shift) {
    place.axis[axis] += shift;
    return place.y < wu_ground_height(ground, place);
}

wu_fixed wu_gap_to_ground(const wu_piece *ground, const wu_box *box, int axis, int direction,
                          wu_fixed limit) {
    wu_vec sole = wu_sole_of(box);
    wu_fixed gap = wu_box_gap(box, &ground->box, axis, direction);
    wu_fixed end = wu_min(limit, -wu_box_gap(box, &ground->box, axis, -direction) - 1);
    wu_fixed clear = wu_max(gap + 1, 0), under = clear;
    if (clear > end) return limit;
    if (is_under(ground, sole, axis, direction * clear)) return gap < 0 ? limit : gap;
    do {
        clear = under;
        if (clear == end) return limit;
        wu_vec from = sole;
        from.axis[axis] += direction * clear;
        under += wu_ground_run(ground, from, axis, direction, end - clear);
    } while (!is_under(ground, sole, axis, direction * under));
    while (under - clear > 1) {
        wu_fixed trial = clear + (under - clear) / 2;
        *(is_under(ground, sole, axis, direction * trial) ? &under : &clear) = trial;
    }
    return clear;
}

// One of the three sets of lines on which the ground bends, as a cast crosses them. It measures in
// cells.
typedef struct {
    double start, by;
    double first, last, next;
} creases;

static creases creases_from(double start, double by, int first, int last, double share) {
    double at = start + by * share;
    return (creases){start, by, first, last,
                     by > 0 ? fmax(floor(at) + 1, first) : fmin(ceil(at) - 1, last)};
}

static double share_at_next(const creases *lines) {
    bool none = lines->by == 0 || lines->next < lines->first || lines->next > lines->last;
    return none ? HUGE_VAL : (lines->next - lines->start) / lines->by;
}

static wu_vec place_along(wu_vec from, wu_vec by, double share) {
    for (int axis = 0; axis < WU_AXES; axis++)
        from.axis[axis] += (wu_fixed)((double)by.axis[axis] * share);
    return from;
}

static double clearance(const wu_piece *ground, wu_vec place) {
    return (double)(place.y - wu_ground_height(ground, place));
}

bool wu_cast_at_ground(const wu_piece *ground, wu_vec sole, wu_vec by, double enters, double leaves,
                       wu_impact *impact) {
    const wu_height_map *map = ground->heights;
    double side = (double)map->cell_size, by_x = (double)by.x / side, by_z = (double)by.z / side;
    double x = (double)(sole.x - ground->box.min.x) / side;
    double z = (double)(sole.z - ground->box.min.z) / side;
    creases lines[] = {creases_from(x, by_x, 0, map->columns, enters),
                       creases_from(z, by_z, 0, map->rows, enters),
                       creases_from(x - z, by_x - by_z, -map->rows, map->columns, enters)};
    double from = enters, to = enters;
    double before = 0, after = fmax(clearance(ground, place_along(sole, by, enters)), 0);
    while (after >= 0) {
        if (to >= leaves) return false;
        creases *nearest = lines;
        for (int i = 1; i < WU_COUNT(lines); i++)
            if (share_at_next(&lines[i]) < share_at_next(nearest)) nearest = &lines[i];
        from = to;
        to = fmax(from, fmin(share_at_next(nearest), leaves));
        nearest->next += nearest->by > 0 ? 1 : -1;
        before = after;
        after = clearance(ground, place_along(sole, by, to));
    }
    double share = from + (to - from) * before / (before - after);
    wu_vec met = place_along(sole, by, share);
    met.y = wu_max(met.y, wu_ground_height(ground, met));
    *impact = (wu_impact){share, wu_vec_subtract(met, sole),
                          wu_ground_normal(ground, place_along(sole, by, (from + to) / 2))};
    return true;
}
