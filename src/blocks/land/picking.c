// The cube on a line, and the one under the pointer.
#include "blocks/iso/sightlines.h"
#include "blocks/land/editing.h"
#include "blocks/land/loaded.h"
#include "blocks/stock.h"
#include "collide/box.h"

#include <math.h>

// A line through the cubes. Only differences are doubles, so it is as exact far from the origin.
typedef struct {
    wu_vec from, by;
    int64_t cell[WU_AXES];
    double share, end; // of the line: where it came into the cell, and where it is last in land
    int face;          // the axis along which it came in; or -1
} trace;

static double share_at(const trace *line, int axis, int64_t plane) {
    return (double)(wu_whole(plane) - line->from.axis[axis]) / (double)line->by.axis[axis];
}

// From the first cube to just past the last, round all that is loaded.
static void find_bounds(const wu_loaded_land *land, int64_t low[WU_AXES], int64_t high[WU_AXES]) {
    wu_chunk_key first = land->chunks.items[0].key, last = first;
    for (int i = 1; i < land->chunks.count; i++) {
        wu_chunk_key key = land->chunks.items[i].key;
        first = (wu_chunk_key){wu_min(first.x, key.x), wu_min(first.z, key.z)};
        last = (wu_chunk_key){wu_max(last.x, key.x), wu_max(last.z, key.z)};
    }
    low[WU_X] = first.x * WU_LAND_SIDE, high[WU_X] = (last.x + 1) * WU_LAND_SIDE;
    low[WU_Z] = first.z * WU_LAND_SIDE, high[WU_Z] = (last.z + 1) * WU_LAND_SIDE;
    low[WU_Y] = 0, high[WU_Y] = land->height;
}

static wu_vec point_of(const trace *line) {
    wu_vec point = line->from;
    for (int axis = 0; axis < WU_AXES; axis++)
        point.axis[axis] += (wu_fixed)((double)line->by.axis[axis] * line->share);
    return point;
}

// Skips what comes before the land. False if the line misses it.
static bool enter(const wu_loaded_land *land, trace *line) {
    int64_t low[WU_AXES], high[WU_AXES];
    find_bounds(land, low, high);
    for (int axis = 0; axis < WU_AXES; axis++) {
        int64_t start = wu_floor(line->from.axis[axis]);
        if (!line->by.axis[axis] && (start < low[axis] || start >= high[axis])) return false;
        if (!line->by.axis[axis]) continue;
        double one = share_at(line, axis, low[axis]), other = share_at(line, axis, high[axis]);
        line->end = fmin(line->end, fmax(one, other));
        if (fmin(one, other) < line->share) continue;
        line->share = fmin(one, other);
        line->face = axis;
    }
    if (line->share > line->end) return false;
    wu_vec point = point_of(line);
    for (int axis = 0; axis < WU_AXES; axis++)
        line->cell[axis] = wu_clamp(wu_floor(point.axis[axis]), low[axis], high[axis] - 1);
    return true;
}

static bool advance(trace *line) {
    line->share = INFINITY;
    for (int axis = 0; axis < WU_AXES; axis++) {
        if (!line->by.axis[axis]) continue;
        double share = share_at(line, axis, line->cell[axis] + (line->by.axis[axis] > 0));
        if (share >= line->share) continue;
        line->share = share;
        line->face = axis;
    }
    if (line->share > line->end) return false;
    line->cell[line->face] += wu_sign(line->by.axis[line->face]);
    return true;
}

static bool is_cut_away(const wu_world *world, wu_cube_place place) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), WU_CUBE_CUTTERS, &i));)
        if (((const wu_cube_cutter *)entry->item)->hides(world, place)) return true;
    return false;
}

// Just after a teleport, what is loaded may lie very far apart, so the steps are counted too.
bool wu_cast_at_cubes(const wu_world *world, wu_vec from, wu_vec by, wu_picking how,
                      wu_picked_cube *picked) {
    enum { MOST_STEPS = 2 * WU_RING_SIDE * WU_LAND_SIDE + WU_TALLEST_LAND };
    const wu_loaded_land *land = wu_loaded_land_of(world);
    trace line = {from, by, .end = 1, .face = -1};
    bool goes_on = land && land->chunks.count && enter(land, &line);
    for (int steps = 0; goes_on && steps < MOST_STEPS; steps++, goes_on = advance(&line)) {
        wu_cube_place place = {line.cell[WU_X], line.cell[WU_Y], line.cell[WU_Z]};
        wu_cube cube = wu_cube_at(world, place);
        const wu_cube_kind *kind = &wu_kinds_of(land)->kinds[cube];
        wu_charge(world, 1);
        if (!cube || (kind->liquid && !how.liquids) ||
            (how.as_it_shows && is_cut_away(world, place)))
            continue;
        *picked = (wu_picked_cube){place, point_of(&line), .kind = kind};
        if (line.face < 0) return true;
        int direction = wu_sign(by.axis[line.face]);
        picked->normal.axis[line.face] = -direction * WU_ONE;
        picked->point.axis[line.face] = wu_whole(line.cell[line.face] + (direction < 0));
        return true;
    }
    return false;
}

bool wu_pick_cube(const wu_world *world, wu_vec pixel, bool liquids, wu_picked_cube *picked) {
    wu_eye eye = wu_steady_eye(world);
    wu_vec from, by;
    return wu_sightline(&eye, wu_screen(world), pixel, &from, &by) &&
           wu_cast_at_cubes(world, from, by, (wu_picking){liquids, true}, picked);
}

static const wu_field picker_fields[] = {
    WU_FIELD(wu_cube_picker, reach, .initial = "5", .range = {0, 1000}, .unit = "m",
             .help = "How far from the entity a cube can be changed."),
    WU_FIELD(wu_cube_picker, liquids,
             .help = "Liquids are picked too, and not what is under them."),
    WU_FIELD(wu_cube_picker, found, .state = true, .help = "A cube is under the pointer."),
    WU_FIELD(wu_cube_picker, in_reach, .state = true, .help = "It is near enough, too."),
    WU_FIELD(wu_cube_picker, cube, .state = true, .help = "Its kind."),
    WU_FIELD(wu_cube_picker, place, .state = true, .unit = "m", .help = "The middle of its base."),
    WU_FIELD(wu_cube_picker, normal, .state = true, .help = "The way in which that face looks."),
    WU_FIELD(wu_cube_picker, beside, .state = true, .unit = "m",
             .help = "The same as \"place\" for the cube before that face, where one would build."),
};
const wu_component wu_cube_picker_component = {
    {WU_STRUCT("cube_picker", wu_cube_picker, picker_fields), .short_for = "reach",
     .help = "Keeps which cube of the land, and which of its faces, shows under the pointer."},
};

// It comes before the cameras move, so it finds what the player saw, and before rules ask.
static void pick_cubes(wu_world *world) {
    WU_EACH (it, world, &wu_cube_picker_component) {
        wu_cube_picker *self = it.data;
        wu_picked_cube picked;
        *self = (wu_cube_picker){self->reach, self->liquids};
        if (!wu_pick_cube(world, wu_pointer_pixel(world), self->liquids, &picked)) continue;
        const wu_transform *own = wu_get(world, it.entity, &wu_transform_component);
        self->found = true;
        self->cube = picked.kind->name;
        self->place = wu_foot_of_cube(picked.place);
        self->normal = picked.normal;
        self->beside = wu_vec_add(self->place, picked.normal);
        self->in_reach = wu_vec_length(wu_vec_subtract(self->place, own->position)) <= self->reach;
    }
}

void wu_add_cube_picker(wu_registry *registry) {
    static const wu_system system = {"pick_cubes", WU_PHASE_CONTROL, pick_cubes};
    wu_add_component(registry, &wu_cube_picker_component);
    wu_add_system(registry, &system);
}
