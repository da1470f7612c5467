#include "support/yard.h"

#include "script/script.h"

#define HERO(x, y, z) PROP("player", x, y, z, PERSON)
#define GUARD(x, y, z, components, actions)                                                        \
    PLACED("guard", x, y, z, PERSON components, EVERY_TICK(actions))
#define CHASE "{'do':'chase','target':'player'}"
#define STEP(y, z) BLOCK_AT("step", 0, 0, z, 4, y, 0.4)
// From z = 1 to z = 3, up to a landing at y = 1.5.
#define STAIRS                                                                                     \
    STEP(0.25, 1.2)                                                                                \
    "," STEP(0.5, 1.6) "," STEP(0.75, 2.0) "," STEP(1, 2.4) "," STEP(1.25, 2.8) "," BLOCK_AT(      \
        "landing", 0, 0, 5, 4, 1.5, 4)

static double apart(const char *a, const char *b) {
    return wu_to_double(wu_vec_length(wu_vec_subtract(position_of(a), position_of(b))));
}

static void a_chase_goes_round_a_wall_and_stops_at_its_quarry(void **state) {
    YARD(HERO(0, 0, 5) "," BLOCK_AT("wall", 0, 0, 0, 6, 2, 0.25) "," GUARD(0, 0, -3, "", CHASE));
    play_twice(330);
    assert_near(apart("guard", "player"), 0.5, 0.05);
}

static void a_chase_finds_the_stairs(void **state) {
    YARD(HERO(0, 1.5, 6) "," STAIRS "," GUARD(5, 0, 6, "", CHASE));
    play_twice(480);
    assert_near(apart("guard", "player"), 0.5, 0.05);
}

static void a_chase_goes_down_stairs_and_not_off_the_side(void **state) {
    YARD(HERO(5, 0, 6) "," STAIRS "," GUARD(0, 1.5, 6, "", CHASE));
    play_twice(60);
    assert_near(y_of("guard"), 1.5, 0);
    play_twice(420);
    assert_near(apart("guard", "player"), 0.5, 0.05);
}

static void a_chase_waits_at_a_ledge_along_z(void **state) {
    YARD(HERO(0, 0, 8) "," BLOCK_AT("tower", 0, 0, 0, 4, 3, 4) "," GUARD(0, 3, 0, "", CHASE));
    play_twice(120);
    assert_stands_at("guard", 0, 3, 1.68, 0.05);
}

static void a_patrol_turns_at_a_ledge_and_at_a_wall(void **state) {
    YARD(BLOCK_AT("tower", 0, 0, 0, 4, 3, 4) "," BLOCK_AT("wall", 0, 3, -1.5, 4, 2, 1) "," GUARD(
        0, 3, 0, ",'facing':{'turn_speed':720}", "{'do':'patrol'}"));
    play_twice(70);
    assert_near(turn_of("guard"), -180, 0.01);
    play_twice(75);
    assert_near(turn_of("guard"), 0, 0.01);
    assert_near(y_of("guard"), 3, 0);
}

static void a_walker_paces_the_way_that_it_is_turned(void **state) {
    YARD(BLOCK_AT("wall", 0, 0, -2, 4, 2, 1) "," PROP("guard", 0, 0, 0,
                                                      PERSON ",'walker':{},'orientation':180"));
    play_twice(97);
    assert_stands_at("guard", 0, 0, 0.8, 0.05);
}

static void one_that_flees_keeps_its_feet_on_the_level(void **state) {
    YARD(HERO(-3, 0, -4) "," GUARD(0, 0, 0, "", "{'do':'flee','target':'player','until':10}"));
    play_twice(200);
    assert_stands_at("guard", 3, 0, 4, 0.05);
}

static void sight_is_a_cone_that_height_does_not_narrow(void **state) {
#define LOOK(name)                                                                                 \
    "{'do':'if','test':{'is':'sight','target':'" name "','angle':60},"                             \
    "'then':[{'do':'despawn','target':'" name "'}]}"
    YARD(PROP("above", 2, 5, 0.5, "") "," PROP("aside", 2, 0.6, 2, "") "," PROP(
        "far", 11, 0.6, 0, "") "," GUARD(0, 0, 0, ",'orientation':90",
                                         LOOK("above") "," LOOK("aside") "," LOOK("far")));
    play_twice(2);
    assert_false(exists("above"));
    assert_true(exists("aside") && exists("far"));
}

static void sight_goes_over_a_chest_but_not_over_a_wall(void **state) {
    YARD(PROP("seen", 0, 0, 4, PERSON) "," BLOCK_AT("chest", 0, 0, 2, 1, 0.8, 1) "," PROP(
        "hidden", 2, 0, 4, PERSON) "," BLOCK_AT("wall", 1.5, 0, 3, 1, 1.2,
                                                0.2) "," GUARD(0, 0, 0, "",
                                                               LOOK("seen") "," LOOK("hidden")));
    play_twice(2);
    assert_false(exists("seen"));
    assert_true(exists("hidden"));
}

static void a_chase_takes_a_kits_doorway_and_stairs(void **state) {
    open_scene(
        "{'extends':'stock/3d/scene.prefab.json','kit':'stock/3d/starter.kit.json','pieces':["
        "{'piece':'floor','at':[1,0,1],'to':[7,0,13]},{'piece':'wall','at':[1,0,11],'to':[5,0,11]},"
        "{'piece':'doorway','at':[7,0,11]},{'piece':'stairs','at':[1,0,5]},"
        "{'piece':'half_block','at':[1,0,3]}],'entities':[" HERO(1, 1.5, 3) "," GUARD(1, 0, 13, "",
                                                                                      CHASE) "]}");
    play("600");
    assert_near(apart("guard", "player"), 0.5, 0.05);
}

static void lua_is_given_a_path_on_x_and_z(void **state) {
    YARD(HERO(0, 0, -3) "," BLOCK_AT("wall", 1, 0, 0, 5, 2, 0.25));
    wu_buffer answer = {0};
    assert_true(
        wu_script_evaluate(world, "world.find('player'):path_to({0, 0, 3})[1].x == -2", &answer));
    assert_string_equal(answer.bytes, "true");
    free(answer.bytes);
}

static void a_platformer_turns_to_where_it_runs(void **state) {
    YARD(PROP("player", 0, 0, 0, PERSON ",'platformer':{}"));
    play("60 left; 20");
    assert_near(turn_of("player"), -90, 0);
    assert_near(x_of("player"), -7, 0.3);
}

static void chasers_with_spacing_keep_apart_and_do_not_shove_their_quarry(void **state) {
#define CHASER(name, x) PLACED(name, x, 0, -4, PERSON ",'spacing':0.2", EVERY_TICK(CHASE))
    YARD(PROP("player", 0, 0, 0, PERSON ",'spacing':{}") "," CHASER("a", 0) "," CHASER("b", 0.01));
    play_twice(180);
    assert_near(apart("a", "b"), 1, 0.05);
    assert_near(apart("a", "player"), 0.82, 0.05);
    assert_stands_at("player", 0, 0, 0, 0.1);
}

static void a_walk_goes_round_a_corner_and_ends_on_its_mark(void **state) {
    YARD(PROP("mark", 0.3, 0, 4, "") "," BLOCK_AT("wall", 0, 0, 0, 4, 2, 1) "," PLACED(
        "guard", 0, 0, -3, PERSON, BUILD("{'do':'walk_to','to':'mark'}")));
    play_twice(240);
    assert_stands_at("guard", 0.3, 0, 4, 0.002);
}

static void a_step_aside_goes_by_the_facing_and_keeps_it(void **state) {
    YARD(GUARD(0, 0, 0, ",'orientation':90",
               "{'do':'move','direction':[0,0,-1],'mirrors':true,'speed':2}"));
    play_twice(61);
    assert_stands_at("guard", -2, 0, 0, 0.05);
    assert_near(turn_of("guard"), 90, 0);
}

static void a_tween_turns_the_facing(void **state) {
    YARD(PLACED("guard", 0, 0, 0, PERSON ",'orientation':{}",
                BUILD("{'do':'tween','field':'orientation.turn','to':90,'wait':true},"
                      "{'do':'push','by':[0,0,3],'mirrors':true}")));
    play_twice(70);
    assert_near(wu_to_double(body_of("guard")->velocity.x), 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_chase_goes_round_a_wall_and_stops_at_its_quarry),
        GAME_TEST(a_chase_finds_the_stairs),
        GAME_TEST(a_chase_goes_down_stairs_and_not_off_the_side),
        GAME_TEST(a_chase_waits_at_a_ledge_along_z),
        GAME_TEST(a_patrol_turns_at_a_ledge_and_at_a_wall),
        GAME_TEST(a_walker_paces_the_way_that_it_is_turned),
        GAME_TEST(one_that_flees_keeps_its_feet_on_the_level),
        GAME_TEST(sight_is_a_cone_that_height_does_not_narrow),
        GAME_TEST(sight_goes_over_a_chest_but_not_over_a_wall),
        GAME_TEST(a_chase_takes_a_kits_doorway_and_stairs),
        GAME_TEST(lua_is_given_a_path_on_x_and_z),
        GAME_TEST(a_platformer_turns_to_where_it_runs),
        GAME_TEST(chasers_with_spacing_keep_apart_and_do_not_shove_their_quarry),
        GAME_TEST(a_walk_goes_round_a_corner_and_ends_on_its_mark),
        GAME_TEST(a_step_aside_goes_by_the_facing_and_keeps_it),
        GAME_TEST(a_tween_turns_the_facing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
