#include "support/dice.h"
#include "support/hero.h"

#include "base/maths.h"
#include "blocks/sound/sound.h"
#include "world/options.h"

#include <math.h>

static double boom_length(void) {
    wu_vec head = wu_vec_add(position_of("player"), wu_vec_of(0, orbit()->height, 0));
    return wu_to_double(wu_vec_length(wu_vec_subtract(eye_at(1).position, head)));
}

static double view_turn(void) {
    return wu_to_double(wu_turn_toward(wu_from_point(eye_at(1).forward)));
}

static void the_stick_and_the_mouse_turn_it_as_the_options_say(void **state) {
    YARD(HERO);
    play("1");
    uint64_t hash = wu_game_hash(game);
    orbit()->turn++;
    assert_int_not_equal(wu_game_hash(game), hash);
    play("30 look_right; 5");
    assert_near(view_turn(), -90, 5);
    play("200 look_down");
    assert_near(wu_to_double(orbit()->pitch), 70, 0);
    YARD(HERO);
    play("2 ~50,20");
    assert_near(view_turn(), -15, 0.01);
    assert_near(wu_to_double(orbit()->pitch), 24, 0.01);
    wu_options *options = wu_add(world, wu_game_entity(world), &wu_options_component, NULL);
    options->invert_x = options->invert_y = true;
    options->look_speed = 2;
    play("1 ~50,20");
    assert_near(view_turn(), 0, 0.01);
    assert_near(wu_to_double(orbit()->pitch), 18, 0.01);
}

static void it_drifts_behind_a_runner_unless_the_mouse_has_turned_it(void **state) {
    YARD(HERO_WITH("", "", "", "'rules':[]"));
    play("40 left");
    assert_near(view_turn(), 0, 0.01);
    play("80 left");
    assert_near(view_turn(), 45, 20);
    double turn = view_turn();
    play("1 ~0,1; 120 right");
    assert_near(view_turn(), turn, 0.01);
    play("1 lock; 40");
    assert_near(view_turn(), turn_of("player"), 1);
}

static void assert_near_plane_is_free(const wu_eye *eye) {
    float up = eye->nearest * tanf(eye->field_of_view * 3.14159265f / 360), across = up * 16 / 9;
    for (int i = 0; i < 10; i++) {
        wu_point way = wu_point_times(eye->forward, eye->nearest);
        way = wu_point_add(way, wu_point_times(eye->right, across * (float)(i % 3 - 1)));
        way = wu_point_add(way, wu_point_times(eye->up, up * (float)((int)(i / 3) - 1)));
        wu_vec at = wu_vec_add(eye->position, i < 9 ? wu_from_point(way) : (wu_vec){0});
        if (!wu_box_is_free(world, (wu_box){at, at}, WU_LAYER_WORLD))
            fail_msg("in a wall at tick %d", (int)wu_tick(world));
    }
}

// A closed room with a low loft, a ramp, a door, a moving slab and blocks by chance.
static void open_clutter(uint64_t *dice) {
    const char *blocks = "";
    for (int i = 0; i < 10; i++) {
        double numbers[6];
        for (int n = 0; n < 6; n++) numbers[n] = (double)roll(dice, 0, 100) / 100;
        blocks = wu_arena_format(
            &test_arena, "%s,{'at':[%f,%f,%f],'components':{'solid':{'size':[%f,%f,%f]}}}", blocks,
            numbers[0] * 12 - 6, i % 2 ? 0 : 1.25 + numbers[1], numbers[2] * 4 + 2,
            0.7 + numbers[3] * 2, 0.01 + numbers[4] * 2, 0.01 + numbers[5] * 2);
    }
    // clang-format off
    YARD(HERO_WITH("", "", "", "'rules':[]") "," FOE("foe", 3, 1) ","
         BLOCK_AT("n", 0, 0, 7, 15, 4, 0.01) "," BLOCK_AT("s", 0, 0, -7, 15, 4, 0.25) ","
         BLOCK_AT("e", 7, 0, 0, 0.01, 4, 15) "," BLOCK_AT("w", -7, 0, 0, 0.25, 4, 15) ","
         BLOCK_AT("roof", 0, 3.5, 0, 15, 0.01, 15) "," BLOCK_AT("loft", -5, 1.25, 0, 4, 0.2, 3) ","
         BLOCK_AT("left", -4, 0, -2, 6.5, 4, 0.25) "," BLOCK_AT("right", 4, 0, -2, 6.5, 4, 0.25) ","
         BLOCK_AT("lintel", 0, 2, -2, 2, 2, 0.25) ","
         PROP("ramp", 4, 0, -5, "'solid':{'size':[4,2,3],'ramp':'rises_right'}") ","
         PROP("slab", -6, 2, -4, "'solid':{'size':[2,0.3,2],'velocity':[0.5,0,0]}") "%s", blocks);
    // clang-format on
}

static void no_frame_has_the_near_plane_in_a_wall(void **state) {
    static const char *const held[] = {"up", "down", "left", "right", "jump", "dash", "lock"};
    uint64_t dice = 7;
    int pulled_in = 0;
    for (int room = 0; room < 12; room++) {
        open_clutter(&dice);
        for (int spell = 0; spell < 80; spell++) {
            const char *one = held[roll(&dice, 0, 3)], *other = held[roll(&dice, 0, 6)];
            int x = (int)roll(&dice, -300, 300) * (spell % 3 == 0), y = (int)roll(&dice, -40, 40);
            for (int tick = 0; tick < 15; tick++) {
                play("1 %s %s ~%d,%d", one, other, x, y);
                for (int part = 0; part <= 4; part++) {
                    wu_eye eye = eye_at(part / 4.0);
                    assert_near_plane_is_free(&eye);
                    assert_in_range(eye.position.y, 0, wu_whole(7) / 2);
                    assert_true(wu_max(wu_abs(eye.position.x), wu_abs(eye.position.z)) <
                                wu_whole(7));
                }
                pulled_in += boom_length() < 3;
            }
        }
    }
    assert_true(pulled_in > 3000);
}

static void it_comes_in_at_once_and_goes_out_gently(void **state) {
    YARD(HERO "," BLOCK_AT("wall", 1.1, 0, 0, 0.2, 5, 4));
    play("1");
    assert_near(boom_length(), 5, 0.01);
    play("1 ~600,0");
    assert_near(boom_length(), 0.9, 0.12);
    play("1 ~600,0");
    for (int tick = 0; tick < 180; tick++) {
        double before = boom_length();
        play("1");
        assert_near(boom_length(), before + 0.1, 0.13);
    }
    assert_near(boom_length(), 5, 0.02);
}

static void it_ducks_through_a_doorway_without_a_jump(void **state) {
    YARD(HERO "," BLOCK_AT("left", -5.7, 0, 4, 10, 5, 0.5) "," BLOCK_AT("right", 5.7, 0, 4, 10, 5,
                                                                        0.5) //
         "," BLOCK_AT("lintel", 0, 2.1, 4, 2, 3, 0.5));
    play("2");
    for (int tick = 0; tick < 170; tick++) {
        wu_vec before = eye_at(1).position;
        play("1 up");
        assert_true(wu_vec_length(wu_vec_subtract(eye_at(1).position, before)) < WU_ONE / 5);
        assert_true(boom_length() > 4.5);
    }
}

static void bodies_and_posts_do_not_bump_it(void **state) {
    YARD(HERO "," BLOCK_AT("post", 0, 0, -2, 0.5, 5, 0.5) "," PROP("giant", 0, 0, -3,
                                                                   "'body':{'size':[2,4,1]}"));
    play("10");
    assert_near(boom_length(), 5, 0.01);
    orbit()->thin = 0;
    play("1");
    assert_near(boom_length(), 1.6, 0.2);
}

static void it_cuts_when_the_hero_is_teleported(void **state) {
    YARD(HERO);
    play("5");
    wu_teleport(world, named("player"), wu_vec_of(wu_whole(15), 0, 0));
    play("1");
    assert_near(wu_to_double(eye_at(0).position.x), 15, 0.001);
}

static void it_is_behind_the_hero_from_the_first_frame_after_a_checkpoint(void **state) {
    YARD(HERO_WITH(
        "", "'drift':0", "",
        "'rules':[{'when':{'is':'pressed','action':'attack'},'run':[{'do':'checkpoint'}]},"
        "{'when':{'is':'pressed','action':'menu'},'run':[{'do':'return_to_checkpoint'}]}]"));
    play("40 left; 10; 1 attack; 30 up; 1 menu");
    for (int tick = 0; tick < 3; tick++) {
        assert_near(view_turn(), 90, 0.1);
        assert_near(boom_length(), 5, 0.01);
        play("1");
    }
}

static wu_entity locked(void) {
    return wu_locked_target(world, named("player"));
}

static void assert_on_screen(const char *name) {
    wu_eye eye = eye_at(1);
    wu_pair at;
    wu_vec way = wu_vec_subtract(wu_middle_of(world, named(name)), eye.position);
    assert_true(wu_project_place(&eye, 16.f / 9, wu_to_point(way), &at));
    assert_near(at.x, 0.5, 0.35);
    assert_near(at.y, 0.5, 0.35);
}

static int count_quads(void) {
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    int count = list.quads.count;
    wu_draw_list_free(&list);
    return count;
}

static void a_lock_takes_the_nearest_in_sight_and_the_hero_circles_it(void **state) {
    YARD(HERO "," FOE("behind", 0, -4) "," FOE("hidden", 3, 3) "," FOE("near", 0, 6) //
         "," FOE("far", -3, 9) "," BLOCK_AT("wall", 2, 0, 2, 1.5, 2, 0.1));
    int quads = count_quads();
    play("1; 1 lock");
    assert_true(wu_same(locked(), named("near")));
    assert_int_equal(events_seen("locked"), 1);
    assert_true(count_quads() > quads);
    play("5; 1 look_right");
    assert_true(wu_same(locked(), named("far")));
    play("20; 3 ~-90,0");
    assert_true(wu_same(locked(), named("near")));
    for (int i = 0; i < 8; i++) {
        play("20 right");
        wu_vec way = wu_way_between(world, named("player"), named("near"));
        assert_near(turn_of("player"), wu_to_double(wu_turn_toward(way)), 3);
        assert_on_screen("player");
        assert_on_screen("near");
    }
    play("1 lock");
    assert_int_equal(events_seen("unlocked"), 1);
}

static void a_lock_lets_go_of_the_dead_and_the_far(void **state) {
    YARD(FOE("a", 0, 4) "," FOE("b", 0, 9) "," HERO_WITH(
        "", "", "",
        "'rules':[{'when':{'is':'held','action':'attack'},'test':{'is':'locked_on','target':'a'},"
        "'run':[{'do':'damage','target':'$lock_target'}]}]"));
    play("1; 1 lock; 3 attack");
    assert_near(health_of("a"), 0, 0);
    assert_int_equal(events_seen("unlocked"), 1);
    play("1 lock; 60 down");
    assert_true(wu_same(locked(), named("b")));
    play("90 down");
    assert_false(locked().generation);
}

static void a_zone_changes_its_distance_and_pitch(void **state) {
    YARD(HERO "," PROP("zone", 0, 0, 10,
                       "'trigger':{'size':[9,4,16]},'camera_zone':{'distance':9,'pitch':12}"));
    play("60 up; 240");
    assert_near(boom_length(), 9, 0.05);
    assert_near(eye_at(1).forward.y, -0.5, 0.001);
}

static void a_focus_looks_at_a_thing_or_through_a_viewpoint_and_comes_back(void **state) {
    YARD(PROP("bell", 20, 0, -4.755, "") "," PROP(
        "view", 5, 6, 7, "'viewpoint':{'look_at':[5,0,0],'on':false,'field_of_view':30}") //
         "," HERO_WITH(
             "", "", "",
             BUILD("{'do':'focus_camera','on':'bell','seconds':1},{'do':'wait','seconds':1},"
                   "{'do':'focus_camera','on':'view','seconds':1},{'do':'wait','seconds':1},"
                   "{'do':'focus_camera','seconds':1}")));
    play("30");
    assert_near(view_turn(), 45, 3);
    play("60");
    assert_near(view_turn(), 90, 0.1);
    assert_near(boom_length(), 5, 0.01);
    play("120");
    assert_near(wu_to_double(eye_at(1).position.z), 7, 0);
    assert_near(eye_at(1).field_of_view, 30, 0);
    assert_near(fabs(view_turn()), 180, 0.01);
    play("100");
    assert_near(view_turn(), 0, 0.01);
    assert_near(boom_length(), 5, 0.01);
}

static void sounds_are_heard_at_the_hero_with_the_ears_of_the_camera(void **state) {
    YARD(HERO);
    play("30 up; 1 ~-600,0");
    wu_ears ears = wu_ears_of(world);
    assert_int_equal(ears.position.z, position_of("player").z);
    assert_near(ears.right[2], 1, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_stick_and_the_mouse_turn_it_as_the_options_say),
        GAME_TEST(it_drifts_behind_a_runner_unless_the_mouse_has_turned_it),
        GAME_TEST(no_frame_has_the_near_plane_in_a_wall),
        GAME_TEST(it_comes_in_at_once_and_goes_out_gently),
        GAME_TEST(it_ducks_through_a_doorway_without_a_jump),
        GAME_TEST(bodies_and_posts_do_not_bump_it),
        GAME_TEST(it_cuts_when_the_hero_is_teleported),
        GAME_TEST(it_is_behind_the_hero_from_the_first_frame_after_a_checkpoint),
        GAME_TEST(a_lock_takes_the_nearest_in_sight_and_the_hero_circles_it),
        GAME_TEST(a_lock_lets_go_of_the_dead_and_the_far),
        GAME_TEST(a_zone_changes_its_distance_and_pitch),
        GAME_TEST(a_focus_looks_at_a_thing_or_through_a_viewpoint_and_comes_back),
        GAME_TEST(sounds_are_heard_at_the_hero_with_the_ears_of_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
