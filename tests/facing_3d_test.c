#include "support/yard.h"

static void it_faces_any_angle_on_the_level(void **state) {
    YARD(PROP("mark", 1, 5, 2, "") "," PLACED("guard", 0, 0, 0, PERSON,
                                              BUILD("{'do':'face','target':'mark'}")));
    play_twice(1);
    assert_near(turn_of("guard"), 26.565, 0.01);
}

static void a_turn_speed_makes_it_take_the_shorter_way_in_its_own_time(void **state) {
    YARD(PLACED("guard", 0, 0, 0, PERSON ",'orientation':150,'facing':{'turn_speed':60}",
                BUILD("{'do':'face','direction':[-1,0,0]}")));
    play_twice(60);
    assert_near(turn_of("guard"), -150, 0.01);
    play_twice(90);
    assert_near(turn_of("guard"), -90, 0.01);
}

static void children_go_round_with_their_parent(void **state) {
    YARD(PROP("guard", 4, 0, 0,
              "'orientation':90,'children':[{'name':'shield','at':[0,1,2],"
              "'components':{'orientation':10}}]"));
    play_twice(1);
    assert_stands_at("shield", 6, 1, 0, 0);
    assert_near(turn_of("shield"), 100, 0);
}

static void a_long_hitbox_lies_along_the_facing(void **state) {
#define DUMMY(name, x, z) PROP(name, x, 0, z, PERSON ",'health':5,'hurtbox':{}")
    YARD(
        PROP("lancer", 0, 0, 0, "'orientation':-90,'hitbox':{'size':[0.2,1,3],'offset':[0,0,2]}") "," DUMMY(
            "ahead", -3.5, 0) "," DUMMY("beside", -2, 1) "," DUMMY("unturned", 0, 2));
    play_twice(2);
    assert_near(health_of("ahead"), 4, 0);
    assert_near(health_of("beside") + health_of("unturned"), 10, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_faces_any_angle_on_the_level),
        GAME_TEST(a_turn_speed_makes_it_take_the_shorter_way_in_its_own_time),
        GAME_TEST(children_go_round_with_their_parent),
        GAME_TEST(a_long_hitbox_lies_along_the_facing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
