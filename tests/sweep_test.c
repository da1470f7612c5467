// A million random moves, each held against a reference that shares no code with src/collide: it
// walks in steps no longer than the box, so it cannot pass through anything.
#include "collide/plain_move.h"
#include "support/dice.h"
#include "support/test.h"

enum { EMPTY, WHOLE, POST, ONE_WAY, RISING, FALLING, ICE, KINDS };
enum { MOST_LOOSE = 5, MOVES = 1000000 };

typedef struct {
    int counts[3], cell_units, down;
    int one_in;  // of so many cells, one is not empty
    bool shaped; // has other cells than whole ones, and loose pieces
} layout;

typedef struct {
    layout plan;
    wu_fixed cell, origin;
    uint8_t *kinds;
    wu_piece pieces[KINDS], loose[MOST_LOOSE];
    wu_pattern patterns[KINDS];
    int loose_count;
    wu_grid grid;
    wu_space space;
} level;

static uint64_t dice;

// Lengths from a cell's min corner. `base` is how far the box's base is below the cell's top.
static bool cell_blocks(const level *at, int kind, const wu_box *box, wu_fixed base,
                        wu_fixed first_base) {
    switch (kind) {
    case POST: return box->min.x < at->cell / 2 + 1 && box->max.x > at->cell / 2;
    case ONE_WAY: return first_base <= 0;
    case RISING: return base > at->cell - box->max.x;
    case FALLING: return base > box->min.x;
    default: return true;
    }
}

// Whether a box is in a solid, or has sunk by `fallen` through the top of a one-way cell.
static bool is_blocked(const level *at, const wu_box *box, wu_fixed fallen) {
    for (int i = 0; i < at->loose_count; i++) {
        const wu_box *other = &at->loose[i].box;
        if (box->min.x < other->max.x && other->min.x < box->max.x && box->min.y < other->max.y &&
            other->min.y < box->max.y && box->min.z < other->max.z && other->min.z < box->max.z)
            return true;
    }
    int64_t first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = wu_max(0, wu_divide_down(box->min.axis[axis] - at->origin, at->cell));
        last[axis] = wu_min(at->plan.counts[axis] - 1,
                            wu_divide_down(box->max.axis[axis] - 1 - at->origin, at->cell));
        if (first[axis] > last[axis]) return false;
    }
    for (int64_t z = first[2]; z <= last[2]; z++)
        for (int64_t y = first[1]; y <= last[1]; y++)
            for (int64_t x = first[0]; x <= last[0]; x++) {
                int kind = at->kinds[(z * at->plan.counts[1] + y) * at->plan.counts[0] + x];
                if (!kind) continue;
                wu_fixed left = at->origin + x * at->cell, low = at->origin + y * at->cell;
                wu_box within = {.min.x = box->min.x - left, .max.x = box->max.x - left};
                wu_fixed base = at->plan.down > 0 ? box->max.y - low : low + at->cell - box->min.y;
                if (cell_blocks(at, kind, &within, base, base - fallen)) return true;
            }
    return false;
}

// A step that is blocked is tried again at half the length.
static bool walk(const level *at, wu_box *box, int axis, wu_fixed distance) {
    wu_fixed left = wu_abs(distance), step = box->max.axis[axis] - box->min.axis[axis];
    bool falls = axis == 1 && wu_sign(distance) == at->plan.down;
    while (left && step) {
        step = wu_min(step, left);
        wu_box next = *box;
        next.min.axis[axis] += wu_sign(distance) * step;
        next.max.axis[axis] += wu_sign(distance) * step;
        if (is_blocked(at, &next, falls ? step : 0)) {
            step /= 2;
            continue;
        }
        *box = next;
        left -= step;
    }
    return left > 0;
}

// Half of all lengths are whole quarters of a cell, so that exact touches are common.
static wu_fixed random_length(const level *at, wu_fixed least, wu_fixed most) {
    wu_fixed length = roll(&dice, least, most);
    return roll(&dice, 0, 1) ? length : length - length % (at->cell / 4);
}

static wu_box random_box(const level *at, int most_cells) {
    wu_box box;
    for (int axis = 0; axis < 3; axis++) {
        bool flat = at->plan.counts[axis] == 1;
        wu_fixed start = flat ? 0 : random_length(at, -at->cell, at->plan.counts[axis] * at->cell);
        box.min.axis[axis] = at->origin + start;
        box.max.axis[axis] = box.min.axis[axis] +
                             random_length(at, at->cell / 2, (flat ? 1 : most_cells) * at->cell);
    }
    return box;
}

static void make_patterns(level *at) {
    wu_fixed cell = at->cell, depth = at->plan.counts[2] == 1 ? 2 * WU_SLAB : cell;
    for (int kind = WHOLE; kind < KINDS; kind++) {
        at->pieces[kind] = (wu_piece){{.max = wu_vec_of(cell, cell, depth)}, .sorts = WU_SOLID};
        at->patterns[kind] = (wu_pattern){kind, 1};
    }
    at->pieces[POST].box.min.x = cell / 2;
    at->pieces[POST].box.max.x = cell / 2 + 1;
    at->pieces[ICE].material = "ice";
    at->pieces[ONE_WAY].sorts = WU_ONE_WAY;
    at->pieces[RISING].sunk[0] = at->pieces[FALLING].sunk[1] = cell;
}

static void make_level(level *at, layout plan, wu_fixed origin) {
    *at = (level){plan, wu_whole(plan.cell_units), origin};
    make_patterns(at);
    at->grid =
        wu_grid_of(wu_vec_of(origin, origin, plan.counts[2] == 1 ? -WU_SLAB : origin),
                   at->pieces[WHOLE].box.max, plan.counts[0], plan.counts[1], plan.counts[2]);
    int count = plan.counts[0] * plan.counts[1] * plan.counts[2];
    at->kinds = WU_NEW(&test_arena, uint8_t, count);
    at->grid.cells = WU_NEW(&test_arena, uint16_t, count);
    for (int i = 0; i < count; i++) {
        if (roll(&dice, 1, plan.one_in) > 1) continue;
        int kind = plan.shaped ? (int)wu_max(WHOLE, roll(&dice, -2, KINDS - 1)) : WHOLE;
        if (kind == WHOLE && roll(&dice, 0, 1)) kind = ICE;
        at->kinds[i] = (uint8_t)kind;
        at->grid.cells[i] = (uint16_t)(kind == WHOLE || kind == ICE ? kind : kind | WU_CELL_SHAPED);
    }
    at->grid.layers = 1;
    at->grid.patterns = at->patterns;
    at->grid.pieces = at->pieces;
    at->space = (wu_space){plan.down, &at->grid, 1};
    at->loose_count = plan.shaped ? MOST_LOOSE : 0;
    for (int i = 0; i < at->loose_count; i++)
        at->loose[i] =
            (wu_piece){random_box(at, 6), .layers = 1, .sorts = WU_SOLID, .order = i + 1};
    wu_build_tree(&at->space.loose, at->loose, at->loose_count,
                  wu_arena_alloc(&test_arena, wu_tree_size(at->loose_count)));
}

typedef struct {
    int stopped, plain, flights;
} tally;

static void check_move(const level *at, wu_box *box, tally *seen) {
    static const int ranges[] = {0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 8, 30, 1000, 1000};
    wu_probe probe = {&at->space, 1, WU_FLOORS};
    wu_move move = {*box};
    for (int axis = 0; axis < 3; axis++) {
        wu_fixed most = ranges[roll(&dice, 0, WU_COUNT(ranges) - 1)] * at->cell;
        if (at->plan.counts[axis] > 1) move.by.axis[axis] = random_length(at, -most, most);
    }
    wu_move plain = move;
    bool is_plain = wu_make_plain_move(&at->space, 1, &plain);
    wu_make_move(&probe, &move);

    static const int axes[] = {0, 2, 1};
    for (int i = 0; i < 3; i++) {
        int axis = axes[i];
        wu_fixed from = box->min.axis[axis];
        int stop = walk(at, box, axis, move.by.axis[axis]) ? wu_sign(move.by.axis[axis]) : 0;
        assert_int_equal(move.box.min.axis[axis], box->min.axis[axis]);
        assert_int_equal(move.box.max.axis[axis], box->max.axis[axis]);
        assert_int_equal(move.stops[axis].direction, stop);
        if (is_plain) assert_int_equal(plain.box.min.axis[axis], box->min.axis[axis]);
        if (is_plain) assert_int_equal(plain.stops[axis].direction, stop);
        if (is_plain) assert_ptr_equal(plain.stops[axis].material, move.stops[axis].material);
        seen->stopped += stop != 0;
        seen->flights += stop && wu_abs(box->min.axis[axis] - from) > 500 * at->cell;
    }
    assert_false(is_blocked(at, &move.box, 0));
    seen->plain += is_plain;
}

static void check_moves(wu_fixed origin) {
    static const layout plans[] = {
        {{1200, 200, 1}, 16, 1, 5, false},   {{1200, 200, 1}, 18, 1, 4, true},
        {{3000, 40, 1}, 24, 1, 1500, false}, {{60, 40, 60}, 1, -1, 12, true},
        {{24, 24, 24}, 3, 1, 20, true},
    };
    tally seen = {0};
    for (int i = 0; i < WU_COUNT(plans); i++) {
        level at;
        make_level(&at, plans[i], origin);
        wu_probe solids = {&at.space, 1, WU_SOLID};
        for (int moves = 0; moves < MOVES / 2 / WU_COUNT(plans);) {
            wu_box box = random_box(&at, (int)roll(&dice, 1, 3));
            bool inside = is_blocked(&at, &box, 0);
            assert_int_equal(wu_overlaps(&solids, &box, NULL), inside);
            if (wu_plainly_free(&at.space, &box)) assert_false(inside);
            for (int n = 0; n < 5 && !inside; n++, moves++) check_move(&at, &box, &seen);
        }
    }
    // The moves were of all the sorts that matter.
    assert_true(seen.stopped > 100000);
    assert_true(seen.plain > 50000);
    assert_true(seen.flights > 50);
}

static void moves_near_the_origin_equal_the_reference(void **state) {
    dice = 1;
    check_moves(wu_whole(-30));
}

static void moves_a_billion_units_away_equal_the_reference(void **state) {
    dice = 2;
    check_moves(wu_whole(1000000000) + 12345);
}

static void a_cast_along_an_axis_ends_where_a_sweep_does(void **state) {
    dice = 3;
    level at;
    make_level(&at, (layout){{40, 40, 40}, 2, -1, 15, true}, wu_whole(-1000000000));
    wu_probe probe = {&at.space, 1, WU_FLOORS};
    for (int i = 0; i < 20000; i++) {
        wu_box box = random_box(&at, 2), end = box;
        if (is_blocked(&at, &box, 0)) continue;
        int axis = i % 3;
        wu_vec by = {0};
        by.axis[axis] = random_length(&at, -50 * at.cell, 50 * at.cell);
        wu_impact impact;
        wu_piece piece;
        bool hit = wu_cast_through(&probe, &box, by, &impact, &piece);
        assert_int_equal(hit, walk(&at, &end, axis, by.axis[axis]));
        if (hit)
            assert_true(wu_abs(box.min.axis[axis] + impact.moved.axis[axis] - end.min.axis[axis]) <=
                        1);
    }
}

static void a_slanted_cast_passes_no_solid_and_ends_at_one(void **state) {
    dice = 4;
    level at;
    make_level(&at, (layout){{40, 40, 40}, 16, 1, 15, true}, wu_whole(1000000000));
    wu_probe probe = {&at.space, 1, WU_SOLID};
    for (int i = 0; i < 5000; i++) {
        wu_box box = random_box(&at, 1);
        if (is_blocked(&at, &box, 0)) continue;
        wu_vec by = wu_vec_subtract(random_box(&at, 1).min, box.min);
        wu_impact impact = {.moved = by};
        wu_piece piece;
        bool hit = wu_cast_through(&probe, &box, by, &impact, &piece);
        // Rounding may leave it the least length off on each axis.
        wu_vec slack = wu_vec_of(3, 3, 3);
        wu_box thin = {wu_vec_add(box.min, slack), wu_vec_subtract(box.max, slack)};
        wu_box fat = {wu_vec_subtract(box.min, slack), wu_vec_add(box.max, slack)};
        for (int n = 0; n <= 50; n++) {
            wu_vec way = impact.moved;
            wu_box there =
                wu_box_moved(thin, wu_vec_of(way.x * n / 50, way.y * n / 50, way.z * n / 50));
            assert_false(is_blocked(&at, &there, 0));
        }
        fat = wu_box_moved(fat, impact.moved);
        if (hit) assert_true(is_blocked(&at, &fat, 0));
    }
}

static void a_box_is_put_out_by_the_shortest_way(void **state) {
    dice = 5;
    level at;
    make_level(&at, (layout){{50, 50, 1}, 4, 1, 3, false}, 0);
    wu_probe probe = {&at.space, 1, WU_SOLID};
    int bent = 0;
    for (int i = 0; i < 2000; i++) {
        wu_box box = {wu_vec_of(wu_whole(roll(&dice, 0, 200)), wu_whole(roll(&dice, 0, 200)), 0)};
        box.max = wu_vec_add(box.min, wu_vec_of(wu_whole(3), wu_whole(5), 1));
        int64_t shortest = INT64_MAX;
        for (int x = -6; x <= 6; x++)
            for (int y = -6; y <= 6; y++) {
                wu_box there = wu_box_moved(box, wu_vec_of(wu_whole(x), wu_whole(y), 0));
                if (!is_blocked(&at, &there, 0)) shortest = wu_min(shortest, x * x + y * y);
            }
        wu_box out = box;
        bool found = wu_put_out(&probe, &out, wu_vec_of(wu_whole(6), wu_whole(6), 0));
        assert_int_equal(found, shortest != INT64_MAX);
        int64_t x = wu_floor(out.min.x - box.min.x), y = wu_floor(out.min.y - box.min.y);
        assert_int_equal(x * x + y * y, found ? shortest : 0);
        assert_int_equal(is_blocked(&at, &out, 0), !found);
        bent += x && y;
    }
    assert_true(bent > 100);
}

static void count_visit(void *context, const wu_piece *piece) {
    ((int *)context)[piece->order]++;
}

static void the_tree_finds_each_overlap_once_as_pieces_move(void **state) {
    dice = 6;
    level at = {{{100, 100, 10}}, WU_ONE};
    for (int count = 0; count < 300; count += 1 + count / 4) {
        wu_piece *pieces = WU_NEW(&test_arena, wu_piece, count + 1);
        for (int i = 0; i < count; i++) pieces[i] = (wu_piece){random_box(&at, 9), .order = i};
        wu_tree tree;
        wu_build_tree(&tree, pieces, count, wu_arena_alloc(&test_arena, wu_tree_size(count)));
        for (int round = 0; round < 100; round++) {
            if (count) {
                pieces[round % count].box = random_box(&at, 9);
                wu_update_tree(&tree, round % count);
            }
            int visits[300] = {0};
            wu_box region = random_box(&at, 40);
            wu_visit_tree(&tree, &region, count_visit, visits);
            for (int i = 0; i < count; i++)
                assert_int_equal(visits[i], wu_boxes_overlap(&pieces[i].box, &region));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(moves_near_the_origin_equal_the_reference),
        TEST(moves_a_billion_units_away_equal_the_reference),
        TEST(a_cast_along_an_axis_ends_where_a_sweep_does),
        TEST(a_slanted_cast_passes_no_solid_and_ends_at_one),
        TEST(a_box_is_put_out_by_the_shortest_way),
        TEST(the_tree_finds_each_overlap_once_as_pieces_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
