// A* on a grid that is laid over the scene's collision as it is now. Nothing is worked out in
// advance: a step between two cells is open if the traveller's own box can make it, so doors, thin
// walls and bodies of any size need no special care.
#include "windup/paths.h"

#include "base/hash.h"
#include "blocks/steering/facing.h"
#include "blocks/steering/treading.h"
#include "blocks/stock.h"

#include <string.h>

enum { STRAIGHT = 70, DIAGONAL = 99, SLOTS = 2 * WU_MOST_PATH_CELLS, NONE = -1 };

typedef struct {
    int32_t column, row; // from the cell at the start
    int32_t cost, estimate;
    int32_t rise; // of one that walks, from the start
    int16_t from;
    int16_t place; // in the queue, or NONE once it is done with
} node;

typedef struct {
    node nodes[WU_MOST_PATH_CELLS];
    int16_t queue[WU_MOST_PATH_CELLS]; // a binary heap
    int16_t slots[SLOTS];              // by a hash of the cell: its node + 1
} workspace;

static const wu_component workspace_component;

typedef struct {
    workspace *space;
} workspace_holder;

static void free_workspace(wu_world *world, wu_entity entity) {
    const workspace_holder *holder = wu_get(world, entity, &workspace_component);
    wu_world_resize(world, holder->space, 0);
}

static const wu_component workspace_component = {
    {"path_workspace", .kind = &wu_struct_kind, .size = sizeof(workspace_holder)},
    .derived = true,
    .stop = free_workspace,
};

typedef struct {
    workspace *space;
    node *nodes;
    int count, queued;
    wu_probe probe;
    wu_box box;
    wu_vec start, goal;
    wu_vec origin, cell; // the first is the place of column 0 and row 0
    int across;          // the axis along which rows are counted
    wu_fixed step;       // of one that walks; else 0
} search;

static wu_vec place_of(const search *search, int column, int row) {
    wu_vec place = search->origin;
    place.x += column * search->cell.x;
    place.axis[search->across] += row * search->cell.axis[search->across];
    return place;
}

static wu_vec place_of_node(const search *search, int index) {
    wu_vec place = place_of(search, search->nodes[index].column, search->nodes[index].row);
    place.y += search->nodes[index].rise;
    return place;
}

static wu_box box_at(const search *search, wu_vec place) {
    return wu_box_moved(search->box, wu_vec_subtract(place, search->start));
}

static bool is_clear(const search *search, wu_box box, wu_vec by) {
    return !wu_cast_through(&search->probe, &box, by, &(wu_impact){0}, &(wu_piece){0});
}

// Gives `to` the height at which the walk ends.
static bool can_walk(const search *search, wu_vec from, wu_vec *to) {
    wu_box box = box_at(search, from);
    bool can = wu_tread(&search->probe, &box, wu_vec_subtract(*to, from), search->step);
    to->y = wu_box_middle(&box, WU_Y);
    return can;
}

static bool is_on_storey(const search *search, wu_fixed height, wu_fixed wanted) {
    return wu_abs(wanted - height) <= wu_box_side(&search->box, WU_Y);
}

static bool can_go_straight(const search *search, wu_vec from, wu_vec to) {
    wu_vec end = to;
    if (search->step) return can_walk(search, from, &end) && is_on_storey(search, end.y, to.y);
    return is_clear(search, box_at(search, from), wu_vec_subtract(to, from));
}

// A diagonal step needs the whole square, so no corner is cut.
static bool can_step(const search *search, wu_vec from, wu_vec to) {
    wu_probe solids = wu_only(search->probe, WU_SOLID), ledges = wu_only(search->probe, WU_ONE_WAY);
    wu_vec by = wu_vec_subtract(to, from);
    wu_box box = box_at(search, from), swept = wu_box_swept(box, by);
    if (wu_overlaps(&solids, &swept, NULL)) return false;
    box = wu_box_swept(box, wu_vec_of(by.x, 0, 0));
    return by.y * search->probe.space->down <= 0 || !wu_sweep(&ledges, &box, WU_Y, by.y, NULL);
}

// The cost of the way if nothing were in it.
static int32_t cost_between(const search *search, wu_vec from, wu_vec to) {
    const int64_t most = 1 << 28; // in 256ths of a cell
    wu_fixed x = wu_min(wu_abs(to.x - from.x) / (search->cell.x / 256), most);
    int across = search->across;
    wu_fixed y = wu_min(
        wu_abs(to.axis[across] - from.axis[across]) / (search->cell.axis[across] / 256), most);
    return (int32_t)((STRAIGHT * wu_max(x, y) + (DIAGONAL - STRAIGHT) * wu_min(x, y)) / 256);
}

// The cheaper whole way comes first, then the one nearer its end, then the one found first.
static bool comes_before(const search *search, int first, int second) {
    const node *a = &search->nodes[first], *b = &search->nodes[second];
    int order = wu_sign(a->cost + a->estimate - b->cost - b->estimate);
    if (!order) order = wu_sign(a->estimate - b->estimate);
    return order ? order < 0 : first < second;
}

static void put_in_queue(search *search, int index, int place) {
    search->space->queue[place] = (int16_t)index;
    search->nodes[index].place = (int16_t)place;
}

static void move_up(search *search, int index) {
    const int16_t *queue = search->space->queue;
    int place = search->nodes[index].place;
    for (; place && comes_before(search, index, queue[(place - 1) / 2]); place = (place - 1) / 2)
        put_in_queue(search, queue[(place - 1) / 2], place);
    put_in_queue(search, index, place);
}

static int take_best(search *search) {
    const int16_t *queue = search->space->queue;
    int best = queue[0], last = queue[--search->queued], place = 0;
    for (int child; (child = 2 * place + 1) < search->queued; place = child) {
        child += child + 1 < search->queued && comes_before(search, queue[child + 1], queue[child]);
        if (!comes_before(search, queue[child], last)) break;
        put_in_queue(search, queue[child], place);
    }
    put_in_queue(search, last, place);
    search->nodes[best].place = NONE;
    return best;
}

static int16_t *slot_of(const search *search, int column, int row) {
    size_t at = wu_hash_mix(0, (uint64_t)(uint32_t)column << 32 | (uint32_t)row) % SLOTS;
    for (;; at = (at + 1) % SLOTS) {
        int16_t *slot = &search->space->slots[at];
        if (!*slot) return slot;
        const node *taken = &search->nodes[*slot - 1];
        if (taken->column == column && taken->row == row) return slot;
    }
}

// Goes to a cell from a node, or from the start, if that is the best way there so far.
static void try_cell(search *search, int column, int row, int from, int32_t cost) {
    int16_t *slot = slot_of(search, column, row);
    node *own = &search->nodes[*slot ? *slot - 1 : search->count];
    int most = search->step ? WU_MOST_WALKED_CELLS : WU_MOST_PATH_CELLS;
    if (*slot ? own->place == NONE || own->cost <= cost : search->count == most) return;
    wu_vec place = place_of(search, column, row);
    wu_vec before = from == NONE ? search->start : place_of_node(search, from);
    if (search->step   ? !can_walk(search, before, &place)
        : from == NONE ? !can_go_straight(search, before, place)
                       : !can_step(search, before, place))
        return;
    if (!*slot) {
        *own = (node){column, row, .estimate = cost_between(search, place, search->goal),
                      .place = (int16_t)search->queued++};
        *slot = (int16_t)++search->count;
    }
    own->cost = cost;
    if (search->step)
        own->rise = (int32_t)wu_clamp(place.y - search->origin.y, INT32_MIN, INT32_MAX);
    own->from = (int16_t)from;
    move_up(search, *slot - 1);
}

// The box need not fit at the goal, which may be a smaller body against a wall.
static bool is_at_goal(const search *search, wu_vec place) {
    wu_vec left = wu_vec_subtract(search->goal, place);
    if (search->step && !is_on_storey(search, place.y, search->goal.y)) return false;
    for (int axis = WU_X; axis <= search->across; axis += search->across)
        if (2 * wu_abs(left.axis[axis]) > search->cell.axis[axis] + wu_box_side(&search->box, axis))
            return false;
    // Stop a hair short, since the goal may be a point on a wall.
    left = wu_vec_subtract(
        left, wu_vec_of(2 * wu_sign(left.x), 2 * wu_sign(left.y), 2 * wu_sign(left.z)));
    return is_clear(search, (wu_box){place, wu_vec_add(place, wu_vec_of(1, 1, 1))}, left);
}

// Returns the node at the goal, else the one nearest to it, else NONE.
static int explore(search *search, bool *reaches) {
    static const int8_t steps[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                       {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    for (int i = 0; i < 4; i++)
        try_cell(search, i % 2, i / 2, NONE,
                 cost_between(search, search->start, place_of(search, i % 2, i / 2)));
    int nearest = NONE;
    while (search->queued) {
        int index = take_best(search);
        node at = search->nodes[index];
        *reaches = is_at_goal(search, place_of_node(search, index));
        if (*reaches) return index;
        if (nearest == NONE || at.estimate < search->nodes[nearest].estimate) nearest = index;
        for (int i = 0; i < WU_COUNT(steps); i++)
            try_cell(search, at.column + steps[i][0], at.row + steps[i][1], index,
                     at.cost + (i < 4 ? STRAIGHT : DIAGONAL));
    }
    return nearest;
}

// Leaves out each cell that can be passed by in a straight line.
static int write_corners(search *search, int last, bool reaches, wu_vec *points, int most) {
    int16_t *chain = search->space->queue; // which is done with
    int length = 0, count = 0;
    for (int index = last; index != NONE; index = search->nodes[index].from)
        chain[length++] = (int16_t)index;
    wu_vec corner = search->start;
    for (int i = length - 1; i >= 0 && count < most; i--) {
        wu_vec next = i ? place_of_node(search, chain[i - 1]) : search->goal;
        if ((i || reaches) && can_go_straight(search, corner, next)) continue;
        wu_vec place = place_of_node(search, chain[i]);
        if (!wu_vec_is_zero(wu_vec_subtract(place, corner))) points[count++] = corner = place;
    }
    if (reaches && count < most) points[count++] = search->goal;
    return count;
}

// A box stands in the middle of as many cells as it needs, so it finds every gap of that many.
static void lay_grid(const wu_world *world, search *search, wu_fixed cell) {
    const wu_map *map = wu_scene_map(world);
    wu_rect bounds = wu_scene_bounds(world);
    search->origin = search->start;
    bool is_3d = search->across == WU_Z;
    for (int axis = WU_X; axis <= search->across; axis += search->across) {
        int tile = !map ? 0 : axis ? map->tile_height : map->tile_width;
        wu_fixed side = cell > 0 ? wu_clamp(cell, WU_ONE / 64, wu_whole(1 << 20))
                                 : wu_whole(is_3d      ? 1
                                            : tile > 0 ? tile
                                                       : 16);
        int64_t spanned = (wu_box_side(&search->box, axis) + side - 1) / side;
        // In 3D the middles of a kit's cells, and so of its doorways, lie on whole metres.
        wu_fixed first = is_3d ? 0 : wu_whole(axis ? bounds.y : bounds.x) + spanned % 2 * side / 2;
        if (search->probe.space->expanse.source) first = spanned % 2 * side / 2; // cubes' do not
        search->cell.axis[axis] = side;
        search->origin.axis[axis] =
            first + wu_divide_down(search->start.axis[axis] - first, side) * side;
    }
}

wu_path wu_find_path(wu_world *world, const wu_path_desc *desc, wu_vec *points, int most) {
    wu_path path = {0};
    workspace_holder *holder = wu_add(world, wu_scene_entity(world), &workspace_component, NULL);
    if (holder && !holder->space) holder->space = wu_world_resize(world, NULL, sizeof(workspace));
    if (!holder || !holder->space) return path;
    search search = {holder->space, holder->space->nodes, .box = desc->box};
    search.probe =
        (wu_probe){&wu_physics_now(world)->space, desc->mask, WU_SOLID | WU_ONE_WAY, desc->ignored};
    for (int axis = 0; axis < WU_AXES; axis++)
        search.box.max.axis[axis] = wu_max(desc->box.max.axis[axis], desc->box.min.axis[axis] + 1);
    search.start = wu_middle_of_box(&search.box);
    search.across = wu_is_3d(world) ? WU_Z : WU_Y;
    search.step = search.across == WU_Z ? desc->step_height : 0;
    search.goal = desc->to;
    if (search.across == WU_Y) search.goal.z = search.start.z;

    int last = NONE;
    lay_grid(world, &search, desc->cell);
    path.reaches =
        is_at_goal(&search, search.start) || can_go_straight(&search, search.start, search.goal);
    if (!path.reaches) {
        memset(search.space->slots, 0, sizeof search.space->slots);
        last = explore(&search, &path.reaches);
    }
    path.count = write_corners(&search, last, path.reaches, points, most);
    return path;
}

void wu_add_paths(wu_registry *registry) {
    wu_add_component(registry, &workspace_component);
}
