// Path-finding, by itself and in a chase.
#include "support/arena.h"

#include "windup/paths.h"

// A gap of one tile is near, and one of two is far.
#define ROOMS                                                                                      \
    "'############','#    #     #','#          #','#    #     #','#    #     #',"                  \
    "'#          #','#          #','############'"
#define CHASER(x, y, size)                                                                         \
    ACTOR("a", x, y, "'body':{'size':" size "}",                                                   \
          EVERY_TICK("{'do':'chase','target':'mark','speed':70,'finds_path':true}"))
#define MARK(x, y) THING("mark", x, y, "'body':{'size':[4,4]}")

static wu_vec points[64];

static wu_path path_to(double x, double y) {
    wu_path_desc desc = {.to = point(x, y), .mask = WU_LAYER_WORLD};
    assert_true(wu_box_of(world, named("a"), &desc.box));
    return wu_find_path(world, &desc, points, WU_COUNT(points));
}

static double lowest_point(wu_path path) {
    wu_fixed lowest = 0;
    for (int i = 0; i < path.count; i++) lowest = wu_max(lowest, points[i].y);
    return wu_to_double(lowest);
}

static void a_path_takes_the_nearest_gap_that_the_body_fits(void **state) {
    FIELD(ROOMS, THING("a", 40, 32, "'body':{'size':[16,16]}"));
    wu_path path = path_to(150, 24);
    assert_true(path.reaches && lowest_point(path) == 40);
    assert_true(points[path.count - 1].x == wu_whole(150));
    FIELD(ROOMS, THING("a", 40, 36, "'body':{'size':[17,17]}"));
    path = path_to(174, 18);
    assert_true(path.reaches && lowest_point(path) == 96);
    assert_int_equal(path_to(40, 90).count, 1);
}

static void a_path_that_cannot_reach_leads_as_near_as_it_can(void **state) {
    FIELD(ROOMS, THING("a", 40, 32, "'body':{}"));
    wu_path path = path_to(300, 56);
    assert_false(path.reaches);
    assert_true(points[path.count - 1].x == wu_whole(168) &&
                points[path.count - 1].y == wu_whole(56));
    // From outside there is no end of cells, and only the limit ends the search.
    FIELD(ROOMS, THING("a", 300, 60, "'body':{}"));
    assert_false(path_to(40, 40).reaches);
    assert_false(path_to(-6e10, 40).reaches);
}

static void of_two_equal_ways_the_one_below_is_taken(void **state) {
    FIELD("'     ','  #  ','     '", THING("a", 8, 28, "'body':{'size':[8,8]}"));
    assert_true(lowest_point(path_to(72, 24)) == 40);
}

static void solids_and_one_way_tops_are_in_the_way(void **state) {
    FIELD(ROOMS,
          THING("a", 40, 32, "'body':{}") "," THING("door", 88, 48, "'solid':{'size':[1,16]}"));
    assert_true(lowest_point(path_to(150, 24)) == 88);
    FIELD("'###','# #','#-#','# #','###'", THING("a", 24, 30, "'body':{}"));
    assert_false(path_to(24, 56).reaches);
    FIELD("'###','# #','#-#','# #','###'", THING("a", 24, 62, "'body':{}"));
    assert_true(path_to(24, 24).reaches);
}

static void a_chaser_gets_through_a_maze_that_it_only_just_fits(void **state) {
    FIELD("'#########','#   #   #','# # # # #','# #   # #','# ##### #','#   #   #','#########'",
          CHASER(56, 96, "[16,16]") "," MARK(88, 90));
    play_twice(100);
    int64_t allocations = wu_world_allocations(world);
    play("260");
    assert_near(x_of("a"), 88, 0);
    assert_near(y_of("a"), 96, 0);
    assert_int_equal(wu_world_allocations(world), allocations);
}

static void a_chaser_follows_a_player_round_walls(void **state) {
    FIELD(ROOMS, CHASER(40, 40, "[20,20]") "," THING("mark", 40, 46, "'top_down':{}"));
    play("75 right; 30 up; 240");
    assert_true(x_of("mark") > 140);
    assert_near(x_of("a"), x_of("mark"), 0.1);
    assert_near(y_of("a"), 36, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_path_takes_the_nearest_gap_that_the_body_fits),
        GAME_TEST(a_path_that_cannot_reach_leads_as_near_as_it_can),
        GAME_TEST(of_two_equal_ways_the_one_below_is_taken),
        GAME_TEST(solids_and_one_way_tops_are_in_the_way),
        GAME_TEST(a_chaser_gets_through_a_maze_that_it_only_just_fits),
        GAME_TEST(a_chaser_follows_a_player_round_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
