// Pausing, hit-stop and slow motion.
#include "support/arena.h"

#include "world/frame.h"

#define RUNNER THING("runner", 20, 40, "'drift':{'velocity':[480,0]},'shape':{}")
#define TIMED(name, components)                                                                    \
    ACTOR(name, 0, 0, components, BUILD("{'do':'wait','seconds':0.5},{'do':'despawn'}"))
#define HERO THING("hero", 24, 16, "'platformer':{}")
#define TOGGLE "{'do':'if','test':{'is':'paused'},'then':[{'do':'resume'}],'else':[{'do':'pause'}]}"
#define DIRECTOR(action, actions)                                                                  \
    ACTOR("director", 0, 0, "'unpaused':{}", ON_PRESS(action, actions))

static void a_pause_stops_all_but_the_unpaused(void **state) {
    FIELD("'#'", RUNNER
          "," TIMED("actor", "") "," TIMED("menu", "'unpaused':{}") "," DIRECTOR("up", TOGGLE));
    play("1 up; 59");
    assert_true(x_of("runner") == 28 && exists("actor") && !exists("menu"));
    play("1 up; 28");
    assert_true(x_of("runner") == 28 + 28 * 8 && exists("actor"));
    play("1");
    assert_false(exists("actor"));
}

static void a_screen_that_pauses_counts_as_a_pause(void **state) {
    FIELD("'#'", ACTOR("director", 0, 0, "'unpaused':{}",
                       "'rules':[{'when':{'is':'paused'},'run':[{'do':'send','event':'stood'}]}]"));
    wu_entity screen = wu_spawn(world, (wu_vec){0});
    wu_modal *modal = wu_add(world, screen, &wu_modal_component, &(wu_modal){.pauses = false});
    play("3");
    assert_int_equal(events_seen("stood"), 0);
    modal->pauses = true;
    play("3");
    assert_int_equal(events_seen("stood"), 1);
}

static void machines_stand_in_a_pause_unless_unpaused(void **state) {
    put_json("go.machine.json", "{'states':{'go':{'tick':[{'do':'move','speed':60}]}}}");
    FIELD("'#'",
          THING("a", 0, 0, "'machines':{'m':'go.machine.json'}") "," THING(
              "b", 0, 0, "'machines':{'m':'go.machine.json'},'unpaused':{}") "," DIRECTOR("up",
                                                                                          TOGGLE));
    play("1 up; 9");
    assert_true(x_of("a") == 1 && x_of("b") == 10);
}

static void a_press_in_a_hit_stop_is_heard_once_by_each(void **state) {
    LEVEL("'    ','####'",
          HERO "," DIRECTOR("jump", "{'do':'send','event':'heard'}") "," ACTOR(
              "bell", 0, 0, "", ON_PRESS("up", "{'do':'hit_stop','seconds':0.5}")));
    play("5; 1 up; 5; 1 jump; 24");
    assert_true(events_seen("heard") == 1 && !events_seen("jumped"));
    play("1");
    assert_true(!events_seen("heard") && events_seen("jumped") == 1);
    play("100");
    assert_int_equal(events_seen("jumped"), 0);
}

static void a_kept_press_is_in_the_hash(void **state) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        FIELD("'#'", DIRECTOR("up", "{'do':'hit_stop','seconds':1}"));
        play("1 up; 2; 1 %s; 5", i ? "jump" : "");
        hashes[i] = wu_game_hash(game);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

static void a_press_in_a_pause_is_not_kept(void **state) {
    LEVEL("'    ','####'", HERO "," DIRECTOR("up", TOGGLE));
    play("5; 1 up; 5; 1 jump; 1; 1 up; 10");
    assert_int_equal(events_seen("jumped"), 0);
}

static float drawn_x(wu_fixed between) {
    wu_draw_list list = {0};
    wu_world_draw(world, between, &list);
    assert_int_equal(list.quads.count, 1);
    float x = list.quads.items[0].x;
    wu_draw_list_free(&list);
    return x;
}

static void slow_motion_is_smooth_and_ends(void **state) {
    FIELD("'#'", RUNNER "," DIRECTOR("up", "{'do':'slow_motion','speed':0.25,'seconds':0.2}"));
    play("1 up");
    float x = drawn_x(WU_ONE);
    for (int tick = 0; tick < 12; tick++) {
        play_twice(1);
        assert_near(drawn_x(WU_ONE / 2), x + 1, 0);
        assert_near(drawn_x(WU_ONE), x += 2, 0);
    }
    play("2");
    assert_near(x_of("runner"), 20 + 8 * (1 + 3 + 2), 0);
}

static void a_stop_is_still(void **state) {
    FIELD("'#'", RUNNER "," DIRECTOR("up", "{'do':'hit_stop'}"));
    play("1 up");
    float x = drawn_x(WU_ONE);
    for (int tick = 0; tick < 3; tick++) {
        play("1");
        assert_true(drawn_x(0) == x && drawn_x(WU_ONE) == x);
    }
    play("1");
    assert_near(drawn_x(WU_ONE / 2), x + 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_pause_stops_all_but_the_unpaused),
        GAME_TEST(a_screen_that_pauses_counts_as_a_pause),
        GAME_TEST(machines_stand_in_a_pause_unless_unpaused),
        GAME_TEST(a_press_in_a_hit_stop_is_heard_once_by_each),
        GAME_TEST(a_kept_press_is_in_the_hash),
        GAME_TEST(a_press_in_a_pause_is_not_kept),
        GAME_TEST(slow_motion_is_smooth_and_ends),
        GAME_TEST(a_stop_is_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
