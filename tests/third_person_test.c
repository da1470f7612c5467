#include "support/hero.h"

#include "base/maths.h"

#include <math.h>

static void it_runs_as_the_camera_looks_and_as_far_as_the_stick_tilts(void **state) {
    YARD(HERO);
    play("3 up");
    assert_in_range(hero_body()->velocity.z, WU_ONE, wu_whole(3));
    play("10 up");
    assert_near(wu_to_double(hero_body()->velocity.z), 5.5, 0.001);
    play("1 ~-600,0; 30 up=50");
    assert_near(wu_to_double(hero_body()->velocity.x), 2.75, 0.01);
    assert_near(turn_of("player"), 90, 0.1);
    play("2 up right");
    assert_near(turn_of("player"), 65, 10);
    play("30 up right");
    assert_near(wu_to_double(wu_vec_length(hero_body()->velocity)), 5.5, 0.001);
    assert_near(wu_to_double(hero_body()->facing.z), sqrt(0.5), 0.01);
    play("6");
    assert_true(wu_vec_is_zero(hero_body()->velocity));
}

static void a_jump_has_its_height_and_a_tap_less(void **state) {
    YARD(HERO);
    play("2");
    assert_near(peak_during(60, "jump"), 1.3, 0.01);
    play("1; 2 jump");
    assert_near(peak_during(60, ""), 0.55, 0.1);
}

static void a_jump_may_come_a_little_late_or_early(void **state) {
    for (int late = 4; late <= 9; late += 5) {
        YARD(HERO);
        while (play("1 up"), hero_body()->grounded) continue;
        play("%d up; 1 up jump", late);
        assert_int_equal(events_seen("jumped"), late == 4);
    }
    YARD(HERO);
    play("2; 20 jump; 9; 10 jump");
    assert_int_equal(events_seen("jumped"), 2);
}

static double drawn_height(void) {
    wu_draw_list list = {0};
    wu_frame frame = {&list, WU_ONE};
    return wu_drawn_place(world, &frame, named("player")).rows[1][3];
}

static void stairs_are_taken_on_foot_and_without_a_jolt(void **state) {
    YARD(HERO "," BLOCK_AT("a", 0, 0, 6, 4, 0.375, 8) "," BLOCK_AT("b", 0, 0, 6, 4, 0.75, 7) //
         "," BLOCK_AT("c", 0, 0, 6, 4, 1.125, 6));
    play("2");
    double model = drawn_height(), eye = wu_to_double(eye_at(1).position.y), top = 0;
    for (int tick = 0; tick < 125; tick++) {
        play("1 up");
        assert_true(hero_body()->grounded);
        assert_near(drawn_height(), model, 0.15);
        model = drawn_height();
        if (z_of("player") < 9) assert_near(wu_to_double(eye_at(1).position.y), eye, 0.08);
        eye = wu_to_double(eye_at(1).position.y);
        top = fmax(top, y_of("player"));
    }
    assert_near(top, 1.125, 0);
    assert_stands_at("player", 0, 0, 11.1, 0.2);
}

static void it_follows_ramps_and_rides_lifts(void **state) {
    YARD(HERO "," PROP("ramp", 0, 0, 4, "'solid':{'size':[4,2,4],'ramp':'rises_front'}"));
    play("2");
    for (int tick = 0; tick < 120; tick++) {
        play("1 %s", tick < 50 ? "up" : "down");
        assert_true(hero_body()->grounded);
        if (tick == 50) assert_near(y_of("player"), 1.25, 0.2);
    }
    YARD(HERO "," PROP("lift", 0, -0.5, 0, "'solid':{'size':[4,0.5,4],'velocity':[1,1,0]}"));
    play("60");
    assert_stands_at("player", 1, 1, 0, 0.05);
    assert_near(drawn_height(), y_of("player"), 0.001);
    play("50 jump");
    assert_near(x_of("player"), x_of("lift"), 0.05);
}

static void it_steps_on_to_a_low_one_way_floor_and_passes_under_a_high_one(void **state) {
    YARD(HERO "," PROP("low", 0, -0.3, 4, "'solid':{'size':[4,0.4,4],'one_way':true}"));
    play("2; 45 up");
    assert_near(y_of("player"), 0.1, 0.001);
    assert_true(hero_body()->grounded);
    YARD(HERO "," PROP("high", 0, 0.2, 4, "'solid':{'size':[4,0.4,4],'one_way':true}"));
    play("2; 45 up");
    assert_near(y_of("player"), 0, 0);
}

static void a_dash_goes_its_distance_and_then_cools_down(void **state) {
    YARD(HERO);
    play("2; 12 dash");
    assert_int_equal(events_seen("dashed"), 1);
    assert_int_equal(hero_body()->motion, WU_DASHING);
    assert_stands_at("player", 0, 0, 3.5, 0.001);
    play("10; 1 dash; 12");
    assert_int_equal(events_seen("dash_ended"), 1);
    assert_int_equal(events_seen("dashed"), 0);
    runner()->can_dash = false;
    play("1 dash; 1");
    assert_int_equal(events_seen("dashed"), 0);
    runner()->can_dash = true;
    play("1 dash right");
    assert_near(turn_of("player"), -90, 0);
}

static void there_is_one_level_dash_in_the_air(void **state) {
    YARD(HERO_WITH("'dash_cooldown':0", "", "", "'rules':[]"));
    play("2; 15 jump");
    double height = y_of("player");
    play("12 dash");
    assert_near(y_of("player"), height, 0);
    play("2; 1 dash; 1");
    assert_int_equal(events_seen("dashed"), 0);
    play("30; 15 jump; 1 dash");
    assert_int_equal(events_seen("dashed"), 1);
}

static void no_dash_passes_a_wall_of_one_centimetre(void **state) {
    YARD(HERO
         "," BLOCK_AT("n", 0, 0, 2, 4.01, 3, 0.01) "," BLOCK_AT("s", 0, 0, -2, 4.01, 3, 0.01) //
         "," BLOCK_AT("e", 2, 0, 0, 0.01, 3, 4.01) "," BLOCK_AT("w", -2, 0, 0, 0.01, 3, 4.01));
    runner()->dash_cooldown = 0;
    runner()->dash_time = WU_ONE / 30;
    for (int i = 0; i < 1500; i++) {
        runner()->dash_distance = wu_from_double(3 * wu_pow(2, i % 16));
        wu_teleport(world, named("player"), wu_vec_of(i % 7 * 9000, i % 3 ? 0 : WU_ONE, 0));
        wu_set_turn(world, named("player"), wu_wrapped_degrees(wu_whole(i) * 37 / 5));
        runner()->dashes_in_air = 0;
        play("1; 3 dash");
        assert_int_equal(events_seen("dashed"), 1);
        assert_near(fmax(fabs(x_of("player")), fabs(z_of("player"))), 1.695, 0.0001);
    }
}

static void knocks_cutscenes_and_walks_overrule_the_player(void **state) {
    YARD(HERO);
    play("2; 3 dash");
    wu_knock_back(world, named("player"), wu_vec_of(WU_ONE, 0, 0), wu_whole(6), 0);
    double z = z_of("player");
    play("10 down jump");
    assert_int_equal(events_seen("dash_ended") + 2 * events_seen("jumped"), 1);
    assert_near(z_of("player"), z, 0);
    assert_near(turn_of("player"), 0, 0);

    YARD(PROP("mark", 3, 0, 0,
              "") "," HERO_WITH("", "", "",
                                BUILD("{'do':'cutscene','run':[{'do':'walk_to','to':'mark'},"
                                      "{'do':'wait','seconds':9}]}")));
    play("90 down jump dash look_left ~9,9");
    assert_stands_at("player", 3, 0, 0, 0.01);
    assert_near(turn_of("player"), 90, 0.1);
    assert_near(wu_to_double(orbit()->pitch), 18, 0);
}

static void a_lunge_goes_its_way_and_stops_short_of_the_target(void **state) {
    YARD(FOE("foe", 0, 4) "," HERO_WITH("'speed_scale':0", "", "",
                                        ON_PRESS("attack", "{'do':'lunge','distance':2}")));
    play("20 up");
    assert_stands_at("player", 0, 0, 0, 0);
    play("20 attack");
    assert_stands_at("player", 0, 0, 2, 0.01);
    play("1 lock; 20 attack");
    assert_stands_at("player", 0, 0, 3, 0.01);
}

static void a_lunge_seeks_the_nearest_target_unless_steered_away(void **state) {
    YARD(FOE("far", 0, 5) "," FOE("near", 0, -3) "," HERO_WITH(
        "'speed_scale':0", "", "", ON_PRESS("attack", "{'do':'lunge','distance':1,'seek':6}")));
    play("20 attack");
    assert_stands_at("player", 0, 0, -1, 0.01);
    play("1; 20 attack up");
    assert_stands_at("player", 0, 0, 0, 0.01);
}

#define CLIFF                                                                                      \
    HERO_WITH("", "", ",'grapple':{}", "'rules':[]")                                               \
    "," BLOCK_AT("cliff", 0, 0, 11, 6, 4, 6) "," PROP("ring", 0, 4.1, 8, "'grapple_point':{}")

static void a_grapple_pulls_it_on_to_the_ledge(void **state) {
    YARD(CLIFF);
    play("2; 20 grapple");
    assert_int_equal(hero_body()->motion, WU_GRAPPLING);
    assert_int_equal(events_seen("grapple_thrown") + events_seen("grapple_caught"), 2);
    play_twice(70);
    assert_stands_at("player", 0, 4, 9, 0.3);
}

static void a_grapple_needs_a_point_in_view_and_in_sight_and_passes_no_wall(void **state) {
    YARD(CLIFF);
    play("1 ~900,0; 1; 1 grapple");
    assert_int_equal(events_seen("grapple_thrown"), 0);
    YARD(CLIFF "," BLOCK_AT("wall", 0, 0, 3, 6, 6, 0.01));
    play("2; 1 grapple");
    assert_int_equal(events_seen("grapple_thrown"), 0);
    YARD(CLIFF
         "," BLOCK_AT("under", 0, 0, 3, 6, 2, 0.01) "," BLOCK_AT("over", 0, 2.4, 3, 6, 9, 0.01));
    play("2; 90 grapple");
    assert_int_equal(events_seen("grapple_ended"), 1);
    assert_stands_at("player", 0, 0, 2.695, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_runs_as_the_camera_looks_and_as_far_as_the_stick_tilts),
        GAME_TEST(a_jump_has_its_height_and_a_tap_less),
        GAME_TEST(a_jump_may_come_a_little_late_or_early),
        GAME_TEST(stairs_are_taken_on_foot_and_without_a_jolt),
        GAME_TEST(it_follows_ramps_and_rides_lifts),
        GAME_TEST(it_steps_on_to_a_low_one_way_floor_and_passes_under_a_high_one),
        GAME_TEST(a_dash_goes_its_distance_and_then_cools_down),
        GAME_TEST(there_is_one_level_dash_in_the_air),
        GAME_TEST(no_dash_passes_a_wall_of_one_centimetre),
        GAME_TEST(knocks_cutscenes_and_walks_overrule_the_player),
        GAME_TEST(a_lunge_seeks_the_nearest_target_unless_steered_away),
        GAME_TEST(a_lunge_goes_its_way_and_stops_short_of_the_target),
        GAME_TEST(a_grapple_pulls_it_on_to_the_ledge),
        GAME_TEST(a_grapple_needs_a_point_in_view_and_in_sight_and_passes_no_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
