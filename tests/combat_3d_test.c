#include "support/yard.h"

#define VICTIM(name, x, y, z, more) PROP(name, x, y, z, PERSON ",'health':5,'hurtbox':{" more "}")
#define SHOOTER(turn, fields)                                                                      \
    PLACED("shooter", 0, 0, 0,                                                                     \
           PERSON ",'team':'foes','health':5,'hurtbox':{},'orientation':" #turn,                   \
           BUILD("{'do':'shoot','prefab':'dart.prefab.json'," fields "}"))

static void put_dart(void) {
    put_json(
        "dart.prefab.json",
        "{'name':'dart','components':{'projectile':{},'hitbox':{'size':[0.2,0.2],'knockback':4},"
        "'hurtbox':{'size':[0.2,0.2]}},'rules':[{'on':'struck','run':[{'do':'reflect'}]}]}");
}

static void a_shot_is_aimed_up_and_knocks_back_on_the_level(void **state) {
    put_dart();
    YARD(BLOCK_AT("ledge", 6, 0, 8, 2, 1, 2) "," VICTIM("victim", 6, 1, 8,
                                                        "") "," SHOOTER(0, "'target':'victim'"));
    play_twice(90);
    assert_near(health_of("victim"), 4, 0);
    assert_stands_at("victim", 6.32, 1, 8.43, 0.02);
}

static void a_lob_clears_a_wall_and_falls_on_its_target(void **state) {
    put_dart();
    YARD(BLOCK_AT("wall", 0, 0, 4, 8, 2.5, 0.5) "," VICTIM("victim", 2, 0, 8, "") "," SHOOTER(
        0, "'target':'victim','lob':3"));
    play_twice(5);
    const wu_orientation *dart = component_of("dart", &wu_orientation_component);
    assert_true(dart->tilt < wu_whole(-30));
    play_twice(60);
    assert_near(health_of("victim"), 4, 0);
}

static void a_fan_spreads_about_y_from_a_muzzle_that_turns(void **state) {
    put_json("dart.prefab.json", "{'components':{'projectile':{}}}");
    YARD(VICTIM("left", 5, 0, -4, "") "," VICTIM("ahead", 6, 0, 0, "") "," VICTIM(
        "right", 5, 0, 4, "") "," SHOOTER(90, "'count':3,'spread':45,'offset':[0,0,1]"));
    play_twice(60);
    assert_near(health_of("left") + health_of("ahead") + health_of("right"), 12, 0);
}

static void a_struck_shot_goes_back_and_hurts_its_shooter(void **state) {
    put_dart();
    YARD(PROP(
        "hero", 3, 0, 4,
        PERSON
        ",'team':'heroes','health':5,'hurtbox':{},'hitbox':{'size':[2,2]}") "," SHOOTER(0,
                                                                                        "'target':'hero'"));
    play_twice(60);
    assert_near(health_of("hero"), 5, 0);
    assert_near(health_of("shooter"), 4, 0);
}

static void a_guard_stops_what_comes_from_the_front_only(void **state) {
    put_dart();
    YARD(VICTIM("facing", 0, 0, -4, "'guard':120") "," VICTIM(
        "turned", 0, 0, 4,
        "'guard':120") "," SHOOTER(90, "'count':2,'spread':180,'offset':[0,0,0.01]"));
    play("60");
    assert_near(health_of("facing"), 5, 0);
    assert_near(health_of("turned"), 4, 0);
    assert_int_equal(events_seen("guarded"), 1);
    assert_int_equal(events_seen("parried"), 1);
}

static void a_spawn_turns_with_what_it_is_near(void **state) {
    put_json("wave.prefab.json", "{'name':'wave'}");
    YARD(PLACED("boss", 1, 0, 1, "'orientation':-90",
                BUILD("{'do':'spawn','prefab':'wave.prefab.json','offset':[0,0,2]}")));
    assert_stands_at("wave", -1, 0, 1, 0);
    assert_near(turn_of("wave"), -90, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_shot_is_aimed_up_and_knocks_back_on_the_level),
        GAME_TEST(a_lob_clears_a_wall_and_falls_on_its_target),
        GAME_TEST(a_fan_spreads_about_y_from_a_muzzle_that_turns),
        GAME_TEST(a_struck_shot_goes_back_and_hurts_its_shooter),
        GAME_TEST(a_guard_stops_what_comes_from_the_front_only),
        GAME_TEST(a_spawn_turns_with_what_it_is_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
