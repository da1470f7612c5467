// Steering actions, and conditions on where things are.
#include "support/arena.h"

#define LEDGE "'#         ','#         ','######    '"
#define MOVER(x, y, actions) ACTOR("a", x, y, "'body':{}", EVERY_TICK(actions))
#define MARK(x, y) THING("mark", x, y, "'body':{'gravity_scale':0}")

static void a_chaser_that_falls_walks_and_comes_to_rest(void **state) {
    LEVEL(LEDGE, MOVER(80, 32, "{'do':'chase','target':'mark','speed':50}") "," MARK(33, 10));
    play("20");
    assert_true(body_of("a")->motion == WU_RUNNING && body_of("a")->facing.x == -WU_ONE);
    play("60");
    assert_near(x_of("a"), 33, 0.01);
    assert_near(y_of("a"), 32, 0);
    assert_true(body_of("a")->motion == WU_IDLE && body_of("a")->facing.x == -WU_ONE);
}

static void a_chaser_can_wait_at_a_ledge(void **state) {
    LEVEL(LEDGE,
          MOVER(60, 32, "{'do':'chase','target':'mark','stops_at_ledges':true}") "," MARK(200, 32));
    play("200");
    assert_near(x_of("a"), 91, 1);
}

static void from_above_chasing_and_fleeing_go_any_way(void **state) {
    FIELD("'#'", MOVER(100, 100,
                       "{'do':'chase','target':'mark','speed':60,'until':20}") "," MARK(160, 180));
    play("120");
    assert_near(x_of("a"), 148, 0.7);
    assert_near(y_of("a"), 164, 0.9);
    FIELD("'#'",
          MOVER(100, 100, "{'do':'flee','target':'mark','speed':60,'until':50}") "," MARK(100, 90));
    play("120");
    assert_near(y_of("a"), 140, 1);
    assert_true(body_of("a")->facing.y == WU_ONE && body_of("a")->motion == WU_IDLE);
}

static void assert_paces_between(double least, double most) {
    double low = 1e9, high = -1e9;
    for (int tick = 0; tick < 400; tick++) {
        play("1");
        low = x_of("a") < low ? x_of("a") : low;
        high = x_of("a") > high ? x_of("a") : high;
    }
    assert_near(low, least, 1.1);
    assert_near(high, most, 1.1);
}

static void a_patrol_turns_at_walls_ledges_distances_and_points(void **state) {
    LEVEL(LEDGE, MOVER(60, 32, "{'do':'patrol','speed':60}"));
    assert_paces_between(21, 91);
    LEVEL(LEDGE, MOVER(60, 32, "{'do':'patrol','speed':60,'distance':10}"));
    assert_paces_between(50, 70);
    FIELD("'#'", MOVER(60, 60, "{'do':'patrol','speed':60,'points':[[30,0],[-20,40]]}"));
    assert_paces_between(40, 90);
}

static void what_has_no_body_moves_and_turns_too(void **state) {
    FIELD(
        "'#'",
        ACTOR("a", 0, 0, "", EVERY_TICK("{'do':'move','speed':60}")) "," ACTOR(
            "b", 0, 0, "",
            ON_PRESS(
                "up",
                "{'do':'face','who':'a','direction':[0,5]}")) "," ACTOR("c", 0, 0, "",
                                                                        ON_PRESS(
                                                                            "down",
                                                                            "{'do':'turn','target':'a'}")));
    play("9; 1 up; 19; 1 down; 5");
    assert_true(x_of("a") == 10 && y_of("a") == 15);
}

static void a_jump_has_its_height_and_its_motions(void **state) {
    LEVEL(LEDGE, ACTOR("a", 60, 32, "'body':{}", ON_PRESS("up", "{'do':'jump','height':18}")));
    play("2; 1 up; 3; 1 up");
    assert_int_equal(body_of("a")->motion, WU_JUMPING);
    play("8");
    assert_near(y_of("a"), 14, 0.01);
    play("4");
    assert_int_equal(body_of("a")->motion, WU_FALLING);
    play("20");
    assert_int_equal(body_of("a")->motion, WU_IDLE);
}

static void a_push_goes_forward_and_a_stop_ends_it(void **state) {
    FIELD(
        "'#'",
        ACTOR(
            "a", 60, 60, "'body':{'facing':[-1,0]}",
            BUILD(
                "{'do':'push','by':[60,30],'mirrors':true},{'do':'wait','seconds':0.5},{'do':'stop'}")));
    play("60");
    assert_true(x_of("a") == 30 && y_of("a") == 75);
}

static bool holds(const char *condition, int x, int y) {
    LEVEL("'     #    ','     #    ','######    '",
          "{'name':'mark','at':[%d,%d],'components':{'body':{'gravity_scale':0}}}," ACTOR(
              "a", 60, 32, "'body':{}",
              "'rules':[{'when':{%s},'run':[{'do':'send','event':'held'}]}]"),
          x, y, condition);
    play("2");
    return events_seen("held") > 0;
}

static void sight_goes_by_radius_angle_and_walls(void **state) {
    assert_true(holds("'is':'sight','target':'mark','radius':40", 20, 32));
    assert_false(holds("'is':'sight','target':'mark','radius':39", 20, 32));
    assert_false(holds("'is':'sight','target':'mark'", 120, 32));
    assert_true(holds("'is':'sight','target':'mark','mask':[]", 120, 32));
    assert_true(holds("'is':'sight','target':'mark','angle':90", 72, 22));
    assert_false(holds("'is':'sight','target':'mark','angle':90", 70, 20));
}

static void distance_contact_and_ground_are_sensed(void **state) {
    assert_true(holds("'is':'distance','target':'mark','at_least':50,'at_most':50", 30, -8));
    assert_false(holds("'is':'distance','target':'mark','at_most':49", 30, -8));
    assert_true(holds("'is':'contact','target':'mark'", 50, 32));
    assert_false(holds("'is':'contact','target':'mark'", 49, 32));
    assert_true(holds("'is':'grounded'", 0, 0));
    assert_false(holds("'is':'grounded','target':'mark'", 0, 0));
}

static void obstacles_ahead_are_sensed(void **state) {
    LEVEL(
        LEDGE,
        MOVER(
            60, 32,
            "{'do':'if','test':{'is':'any','of':[{'is':'blocked'},{'is':'blocked','by':'ledge'}]},"
            "'then':[{'do':'turn'}]},{'do':'move','speed':60}"));
    assert_paces_between(21, 91);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_chaser_that_falls_walks_and_comes_to_rest),
        GAME_TEST(a_chaser_can_wait_at_a_ledge),
        GAME_TEST(from_above_chasing_and_fleeing_go_any_way),
        GAME_TEST(a_patrol_turns_at_walls_ledges_distances_and_points),
        GAME_TEST(what_has_no_body_moves_and_turns_too),
        GAME_TEST(a_jump_has_its_height_and_its_motions),
        GAME_TEST(a_push_goes_forward_and_a_stop_ends_it),
        GAME_TEST(sight_goes_by_radius_angle_and_walls),
        GAME_TEST(distance_contact_and_ground_are_sensed),
        GAME_TEST(obstacles_ahead_are_sensed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
