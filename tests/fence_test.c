#include "support/level.h"

#define AIR "'                    ',"
#define FIELD AIR AIR AIR AIR AIR AIR AIR AIR "'####################'" // the ground is at 128
#define PEN "'fence':{'min':[50,20],'max':[150,100],'material':'glass'}"

static void its_floor_is_ground_to_land_on_and_jump_from(void **state) {
    LEVEL(FIELD,
          THING("hero", 100, 60, "'platformer':{}," PEN) "," THING("other", 100, 60, "'body':{}"));
    play("30");
    assert_near(y_of("hero"), 100, 0);
    assert_near(y_of("other"), 128, 0);
    assert_true(body_of("hero")->grounded);
    assert_string_equal(body_of("hero")->material, "glass");
    assert_int_equal(body_of("hero")->motion, WU_IDLE);
    play("5 jump");
    assert_int_equal(events_seen("jumped"), 1);
}

static void its_sides_are_walls(void **state) {
    LEVEL(FIELD, THING("hero", 100, 100, "'platformer':{'jump_height':200}," PEN));
    play("60 right");
    assert_near(x_of("hero"), 145, 0);
    assert_int_equal(body_of("hero")->wall, 1);
    play("90 left");
    assert_near(x_of("hero"), 55, 0);
    for (int tick = 0; tick < 20 && !body_of("hero")->ceiling; tick++) play("1 jump");
    assert_near(y_of("hero"), 34, 0);
    assert_near(x_of("hero"), 55, 0);
}

static void a_body_outside_can_come_in_but_go_no_farther_out(void **state) {
    LEVEL(FIELD, THING("hero", 170, 100, "'platformer':{}," PEN));
    play("10 right");
    assert_near(x_of("hero"), 170, 0);
    play("30 left; 60 right");
    assert_near(x_of("hero"), 145, 0);
}

static void a_platform_does_not_carry_through_it_but_a_solid_pushes(void **state) {
    LEVEL(FIELD, THING("rider", 140, 80, "'body':{}," PEN) "," THING(
                     "raft", 100, 88, "'solid':{'size':[200,8],'velocity':[30,0]}"));
    play("60");
    assert_near(x_of("rider"), 145, 0);
    LEVEL(FIELD, THING("crate", 140, 100,
                       "'body':{}," PEN) "," THING("ram", 120, 100, "'solid':{'velocity':[60,0]}"));
    play("60");
    assert_near(x_of("crate"), 193, 0);
    assert_int_equal(events_seen("crushed"), 0);
}

#define DOING(action)                                                                                                                                         \
    "{'name':'it','at':[100,60],'components':{'body':{'gravity_scale':0,'velocity':[60,0]}},'rules':[{'when':{'is':'pressed','action':'jump'},'run':[" action \
    "]}]}"

static void a_nudge_stops_at_solids_and_keeps_the_speed(void **state) {
    LEVEL(FIELD, DOING("{'do':'nudge','by':[9,500]}"));
    play("1 jump");
    assert_near(x_of("it"), 110, 0);
    assert_near(y_of("it"), 128, 0);
    assert_int_equal(body_of("it")->velocity.x, wu_whole(60));
}

static void a_nudged_solid_stops_at_a_body(void **state) {
    LEVEL(FIELD, "{'name':'crate','at':[100,128],'components':{'body':{},'pushable':{}},"
                 "'rules':[{'when':{'is':'pressed','action':'jump'},"
                 "'run':[{'do':'nudge','by':[25,0]}]}]}," THING("hero", 130, 128, "'body':{}"));
    play("1 jump");
    assert_near(x_of("crate"), 120, 0);
    assert_near(x_of("hero"), 130, 0);
}

static void a_shift_takes_the_move_of_the_tick_along(void **state) {
    LEVEL(FIELD, DOING("{'do':'shift','by':[-80,0]}"));
    play("1 jump");
    const wu_transform *transform = component_of("it", &wu_transform_component);
    assert_int_equal(transform->position.x, wu_whole(21));
    assert_int_equal(transform->previous.x, wu_whole(20));
}

static void a_platformer_holds_on_only_to_its_wall_material(void **state) {
    for (int ivy = 0; ivy < 2; ivy++) {
        LEVEL(FIELD,
              THING("hero", 22, 20, "'platformer':{'wall_material':'ivy'}") "," THING(
                  "wall", 8, 128, "'solid':{'size':[16,128],'material':'%s'}"),
              ivy ? "ivy" : "stone");
        play("10 left");
        assert_int_equal(body_of("hero")->motion, ivy ? WU_SLIDING : WU_FALLING);
        play("1 left jump");
        assert_int_equal(events_seen("jumped"), ivy);
    }
}

static void a_platformer_that_does_not_listen_stands_still(void **state) {
    LEVEL(FIELD, THING("hero", 100, 128, "'platformer':{'listens':false}"));
    play("2; 10 right jump");
    assert_near(x_of("hero"), 100, 0);
    assert_near(y_of("hero"), 128, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(its_floor_is_ground_to_land_on_and_jump_from),
        GAME_TEST(its_sides_are_walls),
        GAME_TEST(a_body_outside_can_come_in_but_go_no_farther_out),
        GAME_TEST(a_platform_does_not_carry_through_it_but_a_solid_pushes),
        GAME_TEST(a_nudge_stops_at_solids_and_keeps_the_speed),
        GAME_TEST(a_nudged_solid_stops_at_a_body),
        GAME_TEST(a_shift_takes_the_move_of_the_tick_along),
        GAME_TEST(a_platformer_holds_on_only_to_its_wall_material),
        GAME_TEST(a_platformer_that_does_not_listen_stands_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
