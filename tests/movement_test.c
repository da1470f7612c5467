// The top-down controller, walkers and waypoints.
#include "support/level.h"

#include <math.h>

#define HERO(x, y) THING("hero", x, y, "'top_down':{}")

static double speed_of(const char *name) {
    return wu_to_double(wu_vec_length(body_of(name)->velocity));
}

static void top_down_is_no_faster_diagonally_and_does_not_fall(void **state) {
    LEVEL("'#'", HERO(200, 200));
    play("30 right");
    assert_near(speed_of("hero"), 90, 0.01);
    assert_near(y_of("hero"), 200, 0);
    play("30 left up");
    assert_near(speed_of("hero"), 90, 0.01);
    assert_int_equal(body_of("hero")->motion, WU_RUNNING);
    play("4");
    assert_near(speed_of("hero"), 0, 0);
    assert_int_equal(body_of("hero")->motion, WU_IDLE);
    assert_int_equal(body_of("hero")->facing.x, -WU_ONE);
    assert_int_equal(body_of("hero")->facing.y, -WU_ONE);
}

static void top_down_follows_a_stick(void **state) {
    LEVEL("'#'", HERO(200, 200));
    wu_input input = {.amounts[0] = {[WU_DOWN] = 48, [WU_LEFT] = 14}};
    for (int tick = 0; tick < 10; tick++) assert_true(wu_game_step(game, &input, &test_problems));
    assert_near(speed_of("hero"), 45, 0.01);
    assert_int_equal(body_of("hero")->facing.x, 0);
    assert_int_equal(body_of("hero")->facing.y, WU_ONE);
}

static void top_down_slides_along_walls(void **state) {
    LEVEL("'####################'", HERO(8, 30));
    play("20 right up");
    double before = x_of("hero");
    play("60 right up");
    assert_near(x_of("hero") - before, 90 / sqrt(2), 0.1);
    assert_near(y_of("hero"), 30, 0);
}

static void top_down_slips_into_a_doorway_but_not_along_a_wall(void **state) {
    LEVEL("'## ##'", HERO(33, 50));
    play("60 up");
    assert_near(x_of("hero"), 37, 0);
    assert_true(y_of("hero") < 0);
    LEVEL("'## ##'", HERO(31, 50));
    play("60 up");
    assert_near(x_of("hero"), 31, 0);
    assert_near(y_of("hero"), 30, 0);
}

// Its box is 14 high, so in the middle of a cell it stands 15 below the cell's top.
#define GRID_HERO(x, y) THING("hero", x, y, "'top_down':{'grid':16,'speed':60}")

static void assert_in_cell(int column, int row) {
    assert_near(x_of("hero"), column * 16 + 8, 0.01);
    assert_near(y_of("hero"), row * 16 + 15, 0.01);
}

static void on_a_grid_a_tap_is_one_cell(void **state) {
    LEVEL("'#'", GRID_HERO(-19, 52));
    play("20");
    assert_in_cell(-2, 2);
    play("1 right\n20");
    assert_in_cell(-1, 2);
    play("12 down\n20");
    assert_in_cell(-1, 3);
}

static void on_a_grid_the_newer_direction_wins_and_no_cell_is_overshot(void **state) {
    LEVEL("'#'", GRID_HERO(40, 47));
    play("22 right\n28 right down\n20");
    assert_in_cell(3, 4);
    play("10 down\n12 down left\n20");
    assert_in_cell(2, 5);
}

static void on_a_grid_a_wall_ends_a_step(void **state) {
    LEVEL("'#  #'", GRID_HERO(40, 15));
    play("1 right\n20");
    assert_in_cell(2, 0);
    play("1 left\n20");
    assert_in_cell(1, 0);
}

static void top_down_walks_on_the_ground_in_3d(void **state) {
    open_scene("{'format':1, 'components':{'environment':{'gravity':[0,-10,0],'up':'+y'}},"
               "'entities':["
               "{'name':'hero','at':[0,1,0],'components':{'body':{'size':[0.5,1.75,0.5]},"
               "'top_down':{'speed':4,'corner_correction':0.1}}},"
               "{'at':[0,-1,0],'components':{'solid':{'size':[50,1,50]}}},"
               "{'at':[0,0,3],'components':{'solid':{'size':[4,1,2],'ramp':'rises_front'}}},"
               "{'at':[0,0,6],'components':{'solid':{'size':[4,1,4]}}},"
               "{'at':[0,0,8],'components':{'solid':{'size':[4,5,2]}}}]}");
    play("60; 180 down");
    assert_near(y_of("hero"), 1, 0);
    assert_int_equal(position_of("hero").z, wu_from_double(6.75));
    assert_int_equal(body_of("hero")->wall_z, 1);
    assert_true(body_of("hero")->grounded);
}

// The least and the greatest x of an entity in ten seconds, all of them on the ground.
static void assert_paces(const char *name, double left, double right, double tolerance) {
    double least = INFINITY, most = -INFINITY;
    for (int tick = 0; tick < 600; tick++) {
        play("1");
        assert_true(body_of(name)->grounded);
        least = fmin(least, x_of(name));
        most = fmax(most, x_of(name));
    }
    assert_near(least, left, tolerance);
    assert_near(most, right, tolerance);
}

static void a_walker_turns_at_walls(void **state) {
    LEVEL("'#    #','######'", THING("bug", 40, 16, "'walker':{'direction':-1}"));
    play("2");
    assert_int_equal(body_of("bug")->facing.x, -WU_ONE);
    assert_paces("bug", 21, 75, 0);
}

static void a_walker_turns_at_ledges_but_not_at_slopes(void **state) {
    const char *rows = "' ','   /#L',' #-#####'";
    LEVEL(rows, THING("bug", 30, 32, "'walker':{'speed':60,'turns_at_ledges':true}"));
    assert_paces("bug", 21, 123, 1);
    LEVEL(rows, THING("bug", 30, 32, "'walker':{'speed':60}"));
    play("180");
    assert_int_equal(body_of("bug")->motion, WU_FALLING);
}

static void a_walker_hops_on_time(void **state) {
    LEVEL("' ','#'", THING("bug", 8, 16, "'walker':{'speed':0,'hop_every':1,'hop_speed':180}"));
    play("59");
    assert_int_equal(body_of("bug")->motion, WU_IDLE);
    play("12");
    assert_near(y_of("bug"), 16 - 18, 0.01);
    play("600");
    assert_int_equal(events_seen("landed"), 10);
}

static void assert_at(double x, double y) {
    assert_near(x_of("it") - 100, x, 0.01);
    assert_near(y_of("it") - 100, y, 0.01);
}

#define PATH(route) "'waypoints':{'points':[[0,0],[30,0],[30,40]],'speed':60," route "}"

static void waypoints_go_back_and_forth_with_pauses(void **state) {
    LEVEL("'#'", THING("it", 100, 100, PATH("'pause':0.5")));
    static const int stops[][3] = {{30, 30, 0}, {40, 30, 40}, {40, 30, 0}, {30, 0, 0}};
    for (int i = 0; i < 9; i++) {
        play("%d", stops[i % 4][0]);
        assert_at(stops[i % 4][1], stops[i % 4][2]);
        play("30");
        assert_at(stops[i % 4][1], stops[i % 4][2]);
    }
}

static void waypoints_loop_without_drift_or_end_once(void **state) {
    LEVEL("'#'", THING("it", 100, 100, "'solid':{}," PATH("'route':'loop'")));
    play("1200; 95");
    assert_at(15, 20);
    LEVEL("'#'", THING("it", 100, 100, "'body':{}," PATH("'route':'once'")));
    play("300");
    assert_at(30, 40);
}

static void a_path_of_no_length_stays_put(void **state) {
    LEVEL("'#'", THING("it", 100, 100, "'waypoints':{'points':[[0,0],[0,0]]}") "," THING(
                     "other", 0, 0, "'waypoints':{}"));
    play("5");
    assert_at(0, 0);
}

static void a_platform_on_waypoints_carries_its_rider(void **state) {
    LEVEL("'#'", THING("it", 100, 100, "'solid':{'size':[32,8]}," PATH("'route':'loop'")) "," THING(
                     "hero", 103, 92, "'platformer':{}"));
    play("1");
    double aside = x_of("hero") - x_of("it");
    for (int tick = 0; tick < 300; tick++) {
        play("1");
        assert_near(x_of("hero") - x_of("it"), aside, 0);
        assert_near(y_of("hero"), y_of("it") - 8, 0);
        assert_true(wu_same(body_of("hero")->ground, named("it")));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(top_down_is_no_faster_diagonally_and_does_not_fall),
        GAME_TEST(top_down_follows_a_stick),
        GAME_TEST(top_down_slides_along_walls),
        GAME_TEST(top_down_slips_into_a_doorway_but_not_along_a_wall),
        GAME_TEST(on_a_grid_a_tap_is_one_cell),
        GAME_TEST(on_a_grid_the_newer_direction_wins_and_no_cell_is_overshot),
        GAME_TEST(on_a_grid_a_wall_ends_a_step),
        GAME_TEST(top_down_walks_on_the_ground_in_3d),
        GAME_TEST(a_walker_turns_at_walls),
        GAME_TEST(a_walker_turns_at_ledges_but_not_at_slopes),
        GAME_TEST(a_walker_hops_on_time),
        GAME_TEST(waypoints_go_back_and_forth_with_pauses),
        GAME_TEST(waypoints_loop_without_drift_or_end_once),
        GAME_TEST(a_path_of_no_length_stays_put),
        GAME_TEST(a_platform_on_waypoints_carries_its_rider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
