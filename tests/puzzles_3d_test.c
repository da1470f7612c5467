#include "support/yard.h"

#define HERO(x, y, z, more) PROP("player", x, y, z, PERSON ",'top_down':{}" more)
#define KEPT(name, x, y, z, components) PLACED(name, x, y, z, components, "'id':'" name "'")
#define LEVER(x, z)                                                                                \
    KEPT("lever", x, 0, z, "'switch':{},'interactable':{},'solid':{'size':[0.4,0.5]}")

static void a_box_is_pushed_along_z_onto_a_plate_that_opens_a_door(void **state) {
    YARD(
        HERO(0.2, 0, 0, "") "," PROP("box", 0, 0, 2, "'body':{'size':[1,1]},'pushable':{}") "," KEPT(
            "plate", 0, 0, 4.5,
            "'plate':{}") "," KEPT("door", 5, 0, 0,
                                   "'door':['plate'],'solid':{'size':[2,3,0.25]}"));
    play("30 down; 60 down confirm; 40");
    assert_stands_at("box", 0, 0, 3.9, 0.1);
    assert_near(turn_of("player"), 0, 0);
    assert_near(y_of("door"), 3, 0);
}

static void a_lever_is_used_only_by_one_who_faces_it(void **state) {
    YARD(HERO(0, 0, 0, ",'orientation':100") "," LEVER(0, -1));
    play("1 confirm; 1");
    assert_int_equal(events_seen("switched_on"), 0);
    play("1 up; 1 confirm; 1");
    assert_int_equal(events_seen("switched_on"), 1);
}

static void a_door_is_a_lift_that_carries_both_ways(void **state) {
    YARD(HERO(0, 0.25, 0, "") "," KEPT(
        "lift", 0, 0, 0,
        "'door':{'switches':['lever'],'slide':[0,6,0],'seconds':2},"
        "'solid':{'size':[2,0.25]}") "," KEPT("lever", 0, 0, 0,
                                              "'switch':{},'interactable':{'reach':9,'needs_facing':false}"));
    play("2; 1 confirm; 130");
    assert_near(y_of("player"), 6.25, 0);
    play("1 confirm; 60");
    assert_true(body_of("player")->grounded);
    play("70");
    assert_near(y_of("player"), 0.25, 0);
}

static void waypoints_carry_along_z(void **state) {
    YARD(HERO(0, 2, 0, "") "," PROP("raft", 0, 1, 0,
                                    "'solid':{},'waypoints':{'points':[[0,1,4]],'route':'once'}"));
    play("150");
    assert_stands_at("player", 0, 3, 4, 0.1);
}

static void a_long_fall_ends_on_ground_that_is_clear_of_the_edge(void **state) {
    YARD(HERO(0, 0, 18, ",'safe_ground':{}"));
    play("40 down; 80");
    assert_int_equal(events_seen("fell"), 1);
    assert_stands_at("player", 0, 0, 19.36, 0.05);
}

static void neither_a_lift_nor_lava_is_safe_ground(void **state) {
    YARD(HERO(0, 0, 18, ",'safe_ground':{'unsafe':['lava']}") "," KEPT(
        "lift", 0, -1, 22,
        "'solid':{'size':[4,1]},'door':{}") "," PROP("lava", 0, -1, 26,
                                                     "'solid':{'size':[4,1],'material':'lava'}"));
    play("140 down; 80");
    assert_stands_at("player", 0, 0, 19.36, 0.05);
}

static void a_checkpoint_keeps_the_turn(void **state) {
    YARD(PLACED(
        "player", 0, 0, 0, PERSON ",'top_down':{}",
        "'rules':[{'when':{'is':'pressed','action':'jump'},'run':[{'do':'checkpoint'}]},"
        "{'when':{'is':'pressed','action':'cancel'},'run':[{'do':'return_to_checkpoint'}]}]"));
    play("10 left up; 10; 1 jump");
    double x = x_of("player"), z = z_of("player");
    play("30 right; 1 cancel; 2");
    assert_stands_at("player", x, 0, z, 0.001);
    assert_near(turn_of("player"), -135, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_box_is_pushed_along_z_onto_a_plate_that_opens_a_door),
        GAME_TEST(a_lever_is_used_only_by_one_who_faces_it),
        GAME_TEST(a_door_is_a_lift_that_carries_both_ways),
        GAME_TEST(waypoints_carry_along_z),
        GAME_TEST(a_long_fall_ends_on_ground_that_is_clear_of_the_edge),
        GAME_TEST(neither_a_lift_nor_lava_is_safe_ground),
        GAME_TEST(a_checkpoint_keeps_the_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
