// Boxes and rays on height maps, and the index that finds what stands on them.
#include "support/dice.h"
#include "support/test.h"

#include "collide/columns.h"
#include "collide/height_map.h"
#include "collide/move.h"

#include <math.h>

static wu_height_map map;
static wu_piece ground;
static wu_tree tree;
static wu_space space;
static const wu_probe probe = {&space, 1, WU_FLOORS};
static uint64_t dice;

static wu_vec place(double x, double y, double z) {
    return wu_vec_of(wu_from_double(x), wu_from_double(y), wu_from_double(z));
}

static void plant(wu_tree *over, const wu_piece *pieces, int count) {
    wu_build_tree(over, pieces, count, wu_arena_alloc(&test_arena, wu_tree_size(count)));
    space.fixtures[space.fixture_count++] = over;
}

// Cells of 1 m, on which 45 degrees is the steepest.
static void shape(int cells, double (*height)(int x, int z), wu_vec corner) {
    int32_t *samples = WU_NEW(&test_arena, int32_t, (cells + 1) * (cells + 1));
    map = (wu_height_map){samples, cells, cells, WU_ONE, .steepest = WU_ONE};
    for (int i = 0; i < (cells + 1) * (cells + 1); i++) {
        samples[i] = (int32_t)wu_from_double(height(i % (cells + 1), i / (cells + 1)));
        map.highest = wu_max(map.highest, samples[i]);
    }
    ground = wu_piece_of_heights(&map, corner);
    ground.layers = 1;
    space = (wu_space){.down = -1};
    plant(&tree, &ground, 1);
}

static double hills(int x, int z) {
    return 4 + 2 * sin(x * 0.3) + 1.5 * cos(z * 0.4);
}

static double crags(int x, int z) {
    return (double)roll(&dice, 0, 3000) / 1000;
}

static double cliff(int x, int z) {
    return x <= 10 ? 3 - x * 0.3 + z * 0.1 : fmin(x - 10, 3) * 2 + z * 0.1;
}

// 40 degrees along either axis, and 50 across them.
static double slant(int x, int z) {
    return fmax(x - z, 0) * 0.85;
}

static double gully(int x, int z) {
    return abs(x - 10) * 2;
}

static wu_move standing_at(double x, double z) {
    wu_vec sole = wu_vec_add(wu_bounds_of_ground(&ground).min, place(x, 0, z));
    sole.y = wu_ground_height(&ground, sole);
    wu_box box = {place(-0.25, 0, -0.25), place(0.25, 1.2, 0.25)};
    return (wu_move){wu_box_moved(box, sole), .stops[WU_Y] = {-1, true}};
}

static bool is_grounded(const wu_move *move) {
    return move->stops[WU_Y].direction < 0;
}

static wu_fixed clearance_of(const wu_move *move) {
    return move->box.min.y - wu_ground_height(&ground, wu_sole_of(&move->box));
}

// One tick, as a body makes it.
static void go(wu_move *move, wu_vec by) {
    bool stands = is_grounded(move);
    *move = (wu_move){
        move->box, by, true, stands && by.y < 0, move->stops[WU_Y].ramp, stands ? WU_ONE / 3 : 0};
    wu_make_move(&probe, move);
    assert_false(wu_overlaps(&probe, &move->box, NULL));
}

static void a_walker_keeps_its_pace_and_never_leaves_the_surface(void **state) {
    shape(64, hills, place(1e9, -500, -1e9));
    for (int walk = 0; walk < 200; walk++) {
        wu_move move = standing_at(32, 32);
        wu_fixed most = WU_ONE >> (walk % 8);
        wu_vec by = wu_vec_of(roll(&dice, -most, most), -273, roll(&dice, -most, most));
        for (int tick = 0; tick < 30; tick++) {
            wu_vec from = move.box.min;
            go(&move, by);
            assert_true(is_grounded(&move));
            assert_int_equal(clearance_of(&move), 0);
            assert_int_equal(move.box.min.x - from.x, by.x);
            assert_int_equal(move.box.min.z - from.z, by.z);
        }
    }
}

static void nothing_tunnels_at_any_speed(void **state) {
    shape(32, crags, place(-7, 2, 3));
    for (int trial = 0; trial < 400; trial++) {
        wu_move move = standing_at((double)roll(&dice, 0, 320) / 10, (double)roll(&dice, 0, 32));
        wu_fixed most = (wu_fixed)1 << roll(&dice, 4, 34);
        for (int tick = 0; tick < 10; tick++)
            go(&move, wu_vec_of(roll(&dice, -most, most) >> roll(&dice, 0, 16),
                                roll(&dice, -most, most / 4), roll(&dice, -most, most) >> 8));
    }
    shape(20, gully, (wu_vec){0});
    wu_box shot = {place(10, 1, 5), place(10.5, 2, 5.5)};
    assert_true(wu_sweep(&probe, &shot, WU_X, wu_whole(100000), NULL));
    assert_int_equal(wu_sole_of(&shot).x, place(10.5, 0, 0).x);
}

static void a_cliff_stops_a_walker_who_can_still_stand_and_walk_along_it(void **state) {
    shape(20, cliff, (wu_vec){0});
    wu_move move = standing_at(8, 2);
    for (int tick = 0; tick < 150; tick++) {
        wu_fixed z = move.box.min.z;
        go(&move, place(0.1, -0.004, 0.0625));
        assert_true(is_grounded(&move));
        assert_int_equal(move.box.min.z - z, WU_ONE / 16);
    }
    assert_int_equal(move.stops[WU_X].direction, 1);
    assert_in_range(wu_sole_of(&move.box).x, wu_whole(10) - 32, wu_whole(10) + 32);
}

static void a_steep_slope_cannot_be_climbed_by_zigzags_or_jumps(void **state) {
    shape(40, slant, (wu_vec){0});
    wu_move move = standing_at(19.3, 20);
    wu_fixed rise = 0;
    for (int tick = 0; tick < 600; tick++) {
        rise = is_grounded(&move) ? (tick > 200 ? WU_ONE / 6 : -273) : rise - 546;
        go(&move, wu_vec_of(tick / 20 % 2 ? 6000 : 0, rise, tick / 20 % 2 ? 0 : -6000));
        assert_true(move.box.min.y < (tick > 200 ? wu_whole(2) : WU_ONE / 100));
    }
}

static void a_box_slides_down_a_steep_slope_and_rests_in_a_gully(void **state) {
    shape(20, gully, (wu_vec){0});
    wu_move move = standing_at(13, 5);
    go(&move, place(0, -0.05, 0));
    assert_false(is_grounded(&move));
    for (int tick = 0; tick < 200; tick++) go(&move, place(0, -0.05, 0));
    wu_box rest = move.box;
    assert_in_range(rest.min.y, 0, WU_ONE / 100);
    go(&move, place(0, -0.004, 0));
    assert_true(is_grounded(&move));
    assert_memory_equal(&rest, &move.box, sizeof rest);
}

static void a_walker_steps_from_a_slope_onto_a_slab_and_is_stopped_by_a_wall(void **state) {
    shape(20, cliff, (wu_vec){0});
    const wu_piece built[] = {
        {{place(3, 0, 0), place(6, 1.6, 4)}, .layers = 1, .sorts = WU_SOLID, .order = 1},
        {{place(0, 0, 0), place(2, 9, 4)}, .layers = 1, .sorts = WU_SOLID, .order = 2}};
    wu_tree over;
    plant(&over, built, WU_COUNT(built));
    wu_move move = standing_at(9, 2);
    for (int tick = 0; tick < 100; tick++) {
        go(&move, place(-0.1, -0.004, 0));
        assert_true(is_grounded(&move));
    }
    assert_int_equal(move.box.min.x, wu_whole(2));
    assert_int_equal(clearance_of(&move), 0);
}

static void a_ray_ends_where_it_first_meets_the_surface(void **state) {
    shape(16, crags, place(1e9, 0, 5));
    int hits = 0;
    for (int trial = 0; trial < 300; trial++) {
        wu_vec from = wu_vec_add(wu_bounds_of_ground(&ground).min,
                                 place(8, (double)roll(&dice, 30, 50) / 10, 8.5));
        wu_vec by = wu_vec_of(roll(&dice, -7, 7) * WU_ONE, -roll(&dice, 0, wu_whole(4)),
                              roll(&dice, -7, 7) * WU_ONE);
        wu_impact impact = {.share = 1};
        bool hit = wu_cast_through(&probe, &(wu_box){from, wu_vec_add(from, wu_vec_of(1, 1, 1))},
                                   by, &impact, &(wu_piece){0});
        for (int step = 0; step <= 100; step++) {
            wu_vec at = from;
            for (int axis = 0; axis < WU_AXES; axis++)
                at.axis[axis] += (wu_fixed)((double)by.axis[axis] * impact.share * step / 100);
            wu_fixed above = at.y - wu_ground_height(&ground, at);
            assert_true(above > -16);
            if (hit && step == 100) assert_true(above < 16 && impact.normal.y > 0);
        }
        hits += hit;
    }
    assert_in_range(hits, 50, 290);
}

// What a walk through a wood of so many metres a side looks at: triangles, and then pieces.
static void count_work(int side, int64_t *triangles, int64_t *pieces) {
    shape(side, hills, (wu_vec){0});
    int across = side / 4;
    wu_piece *trunks = WU_NEW(&test_arena, wu_piece, across * across);
    for (int i = 0; i < across * across; i++) {
        int column = i % across, row = i / across;
        wu_box trunk = {place(0, 0, 0), place(0.5, 12, 0.5)};
        trunks[i] = (wu_piece){wu_box_moved(trunk, place(column * 4, 0, row * 4)), .layers = 1,
                               .sorts = WU_SOLID, .order = i + 1};
    }
    wu_tree wood;
    plant(&wood, trunks, across * across);
    wu_add_columns(&test_arena, &wood, ground.box, wu_whole(2));
    wood.nodes = NULL; // the walk must not fall back on the tree
    map.tally = triangles;
    ((wu_columns *)wood.columns)->tally = pieces;
    wu_move move = standing_at(5, 6);
    for (int tick = 0; tick < 200; tick++) go(&move, place(0.08, -0.004, 0.05));
}

static void a_walk_takes_the_same_work_on_a_map_of_any_size(void **state) {
    int64_t small[2] = {0}, large[2] = {0};
    count_work(32, &small[0], &small[1]);
    count_work(512, &large[0], &large[1]);
    for (int i = 0; i < 2; i++) {
        assert_in_range(small[i], 200, 200 * 60);
        assert_int_equal(large[i], small[i]);
    }
}

static void add_order(void *sum, const wu_piece *piece) {
    *(int64_t *)sum += (int64_t)piece->order * piece->order;
}

static wu_box any_box(void) {
    wu_vec least, size;
    for (int axis = 0; axis < WU_AXES; axis++) {
        least.axis[axis] = roll(&dice, -24, 20) * WU_ONE / 2;
        size.axis[axis] = roll(&dice, 1, 12) * WU_ONE / 2;
    }
    return (wu_box){least, wu_vec_add(least, size)};
}

static void columns_find_what_the_tree_does_and_each_piece_once(void **state) {
    wu_piece pieces[200];
    for (int i = 0; i < WU_COUNT(pieces); i++) pieces[i] = (wu_piece){any_box(), .order = i + 1};
    space = (wu_space){0};
    plant(&tree, pieces, WU_COUNT(pieces));
    wu_tree indexed = tree;
    wu_add_columns(&test_arena, &indexed, (wu_box){place(-10, 0, -10), place(11, 1, 12)},
                   wu_whole(2));
    for (int trial = 0; trial < 2000; trial++) {
        wu_box region = any_box();
        int64_t expected = 0, found = 0;
        wu_visit_tree(&tree, &region, add_order, &expected);
        wu_visit_tree(&indexed, &region, add_order, &found);
        assert_int_equal(found, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_walker_keeps_its_pace_and_never_leaves_the_surface),
        TEST(nothing_tunnels_at_any_speed),
        TEST(a_cliff_stops_a_walker_who_can_still_stand_and_walk_along_it),
        TEST(a_steep_slope_cannot_be_climbed_by_zigzags_or_jumps),
        TEST(a_box_slides_down_a_steep_slope_and_rests_in_a_gully),
        TEST(a_walker_steps_from_a_slope_onto_a_slab_and_is_stopped_by_a_wall),
        TEST(a_ray_ends_where_it_first_meets_the_surface),
        TEST(a_walk_takes_the_same_work_on_a_map_of_any_size),
        TEST(columns_find_what_the_tree_does_and_each_piece_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
