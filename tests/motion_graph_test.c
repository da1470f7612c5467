// What a character's graph plays, and the events and windows that come of it.
#include "support/figures.h"
#include "support/script.h"

#include "windup/combat.h"

#include <math.h>

#define SWING "a:play_motion('swing')"

static void direct(const char *text) {
    lua(wu_arena_format(&test_arena, "local a = world.find('a') %s", text));
}

static void a_one_shot_returns_and_says_so_once(void **state) {
    put_rig("");
    open_figure("", "");
    direct(SWING);
    play("30");
    assert_int_equal(events_seen("motion_ended"), 0);
    play("1");
    assert_int_equal(events_seen("motion_ended"), 1);
    assert_string_equal(state_on("a", 0), "swing");
    play("60");
    assert_int_equal(events_seen("motion_ended"), 0);
    assert_string_equal(state_on("a", 0), "move");
}

static void events_are_raised_once_at_any_rate(void **state) {
    put_rig("'swing': {'events': {'added': [0.1, 9]}}");
    open_figure("", "");
    const double rates[] = {0.13, 1, 2.7, 29, 100};
    for (int i = 0; i < WU_COUNT(rates); i++) {
        direct(wu_arena_format(&test_arena, "a:play_motion('swing', {rate = %g})", rates[i]));
        play("300");
        assert_int_equal(events_seen("whoosh"), 3);
        assert_int_equal(events_seen("added"), 2);
        assert_int_equal(events_seen("motion_ended"), 1);
    }
}

static void a_loop_raises_its_events_in_each_round(void **state) {
    put_rig("'swing': {'ends': 'loop', 'events': {'added': [0.1]}}");
    open_figure("", "");
    const double rates[] = {0.5, 1, 7, 75};
    for (int i = 0; i < WU_COUNT(rates); i++) {
        direct(wu_arena_format(&test_arena, "a:play_motion('swing', {rate = %g})", rates[i]));
        play("121");
        assert_int_equal(events_seen("added"), (int)(rates[i] * 4));
        assert_int_equal(events_seen("whoosh"), (int)(rates[i] * 4) * 3 + 1);
    }
}

static void a_blend_follows_the_speed_and_keeps_to_the_ground(void **state) {
    put_rig("");
    open_figure("", "");
    // The walk covers 1 m a cycle, and the run 2 m.
    const double cases[][3] = {{0.5, 0.5, 20}, {1, 1, 20}, {2.5, 2, 33}, {4, 3, 40}, {8, 3, 80}};
    for (int i = 0; i < WU_COUNT(cases); i++) {
        set_speed(cases[i][0]);
        play("120");
        assert_float_equal(place_of("leg", 0), cases[i][1], 0.001);
        play("600");
        assert_in_range(events_seen("step"), cases[i][2] - 1, cases[i][2] + 1);
    }
    set_speed(0);
    play("30");
    play("200");
    assert_int_equal(events_seen("step"), 0);
    assert_float_equal(place_of("leg", 0), 0, 0.001);
}

// Their steps lie at different shares of the cycle.
static void each_cycle_has_two_steps_while_the_gaits_change_places(void **state) {
    put_rig("");
    open_figure("", "");
    int steps = 0, cycles = 0;
    wu_fixed last = 0;
    for (int tick = 0; tick < 1500; tick++) {
        set_speed(tick / 7 % 2 ? 4 : 1);
        play("1");
        steps += events_seen("step");
        const wu_playback *playback = component_of("a", &wu_playback_component);
        wu_fixed cycle = wu_present_take(&playback->now.layers[0])->cycle;
        if (cycle < last) assert_int_equal(steps, 2 * ++cycles);
        last = cycle;
    }
    assert_true(cycles > 30);
}

static void steps_sound_in_place_of_strides(void **state) {
    put_rig("");
    open_figure("'footsteps': {'stride': 0.1}", "");
    set_speed(1);
    ((wu_body *)component_of("a", &wu_body_component))->motion = WU_RUNNING;
    play("300");
    assert_int_equal(events_seen("step"), 10);
    assert_int_equal(events_seen("stepped"), 10);
}

static void an_interrupted_fade_does_not_jump(void **state) {
    put_rig("'left': {'fade': 0.5}, 'right': {'fade': 0.5}");
    open_figure("", "");
    double last = 0, farthest = 0;
    for (int tick = 0; tick < 200; tick++) {
        if (tick % 12 == 0) direct(tick % 24 ? "a:play_motion('left')" : "a:play_motion('right')");
        play("1");
        assert_float_equal(place_of("hand", 0), last, 0.45);
        last = place_of("hand", 0);
        farthest = fmax(farthest, fabs(last));
    }
    assert_true(farthest > 1);
}

static void a_layer_moves_only_what_lies_within_its_bone(void **state) {
    put_rig("'left': {'layer': 'upper'}");
    open_figure("", "");
    set_speed(1);
    play("20");
    direct("a:play_motion('left')");
    play("60");
    assert_int_equal(events_seen("step"), 2);
    assert_float_equal(place_of("hand", 0), 4, 0.001);
    assert_float_equal(place_of("leg", 0), 1, 0.001);
    assert_float_equal(place_of("leg", 2), 0, 0.001);
    play("3");
    assert_float_equal(place_of("hand", 0), 0, 0.001);
}

static void the_body_conditions_and_machines_choose(void **state) {
    put_rig("'left': {'body': ['jump']}, 'right': {'during': ['angry']},"
            "'run': {'when': {'is': 'flag', 'name': 'alarm'}, 'priority': 1}");
    put_json("m.machine.json", "{'states': {'calm': {}, 'angry': {}}}");
    open_figure("'machines': {'brain': 'm.machine.json'}", "");
    ((wu_body *)component_of("a", &wu_body_component))->motion = WU_JUMPING;
    const char *const steps[][2] = {{"", "left"},
                                    {"a:set_state('angry')", "right"},
                                    {"a:animate('swing')", "swing"},
                                    {"a:set_flag('alarm', {target = 'game'})", "run"},
                                    {SWING, "run"}};
    for (int i = 0; i < WU_COUNT(steps); i++) {
        direct(steps[i][0]);
        play("2");
        assert_string_equal(state_on("a", 0), steps[i][1]);
    }
}

static void open_duel(void) {
    put_rig("'swing': {'windows': {'hit': [0.1, 0.3]}}, 'jab': {'motion': 'swing',"
            " 'windows': {'hit': [0, 0.01]}}, 'left': {'on': ['damaged']}");
    put_json("m.machine.json", "{'states': {'calm': {}, 'attack': {'enter':"
                               " [{'do': 'play_motion', 'motion': 'swing'}]}}}");
    open_figure("'machines': {'brain': 'm.machine.json'}, 'health': 9, 'motion_window': {},"
                " 'hitbox': {'size': [9, 9, 9]}",
                "{'name': 'b', 'at': [2, 0, 0], 'components': {'health': 99,"
                " 'hurtbox': {'size': [1, 1, 1]}}}");
}

static void a_window_hits_once_at_any_rate(void **state) {
    open_duel();
    play("10");
    assert_int_equal(events_seen("hit"), 0);
    direct(SWING);
    play("7");
    assert_int_equal(events_seen("hit"), 0);
    play("1");
    assert_int_equal(events_seen("hit"), 1);
    const char *const orders[] = {"a:play_motion('jab')", "a:play_motion('swing', {rate = 100})"};
    for (int i = 0; i < WU_COUNT(orders); i++) {
        direct(orders[i]);
        play("40");
        assert_int_equal(events_seen("hit"), 1);
    }
}

static void an_interrupted_attack_shuts_its_window(void **state) {
    open_duel();
    const char *const interruptions[] = {"a:set_state('calm')", "a:stop_motion()", "a:damage(1)",
                                         "a:play_motion('right', {fade = 1})"};
    for (int i = 0; i < WU_COUNT(interruptions); i++) {
        direct("a:set_state('attack')");
        play("10");
        assert_lua("world.find('a').hitbox.active", "true");
        direct(interruptions[i]);
        play("2");
        assert_lua("world.find('a').hitbox.active", "false");
        direct("a:set_state('calm')");
        play("80");
    }
}

static void a_hit_stop_holds_it(void **state) {
    put_rig("");
    open_figure("", "");
    direct(SWING);
    play("10");
    direct("a:hit_stop(0.5)");
    play("1");
    double held = place_of("hand", 0);
    play("20");
    assert_true(place_of("hand", 0) == held);
    play("15");
    assert_true(place_of("hand", 0) > held);
}

static void a_runner_stops_for_a_cutscene_and_walks_on_in_it(void **state) {
    put_json("find.cutscene.json",
             "{'cast': {'hero': 'player'}, 'tracks': [{'who': 'hero', 'animation':"
             " [{'clip': 'hold_up'}], 'movement': [{'time': 2, 'to': 'far'}]}]}");
    open_scene("{'extends': 'stock/3d/scene.prefab.json', 'entities': ["
               "{'at': [0, -1, 0], 'components': {'solid': {'size': [99, 1, 99]}}},"
               "{'name': 'far', 'at': [30, 0, 0]}, {'prefab': 'stock/3d/hero.prefab.json'}]}");
    play("60 up");
    assert_true(events_seen("step") > 2);
    lua("game:play_cutscene('find.cutscene.json')");
    play("100");
    assert_string_equal(state_on("player", 0), "hold_up");
    play("120");
    assert_string_equal(state_on("player", 0), "move");
    assert_true(events_seen("step") > 2);
}

static void a_graph_with_mistakes_is_refused(void **state) {
    put_rig("'swing': {'windows': {'hit': [0.3, 0.1]}}, 'left': {'blend':"
            " [{'motion': 'run', 'speed': 4}, {'motion': 'walk', 'speed': 1}]}");
    put_json("b.graph.json", "{'layers': {'upper': 'chest'}, 'states': {'idle': {},"
                             " 'wave': {'layer': 'uper'}}}");
    put_json("c.graph.json", "{}");
    put_json("main.scene.json", "{}");
    put_json("game.json", "{'scene': 'main.scene.json'}");
    check_game();
    assert_problem("bad-order", "must open and then shut");
    assert_problem("bad-order", "from slow to fast");
    assert_problem("unknown-name", "did you mean \"upper\"?");
    assert_problem("missing-key", "this graph has no states");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_one_shot_returns_and_says_so_once),
        GAME_TEST(events_are_raised_once_at_any_rate),
        GAME_TEST(a_loop_raises_its_events_in_each_round),
        GAME_TEST(a_blend_follows_the_speed_and_keeps_to_the_ground),
        GAME_TEST(each_cycle_has_two_steps_while_the_gaits_change_places),
        GAME_TEST(steps_sound_in_place_of_strides),
        GAME_TEST(an_interrupted_fade_does_not_jump),
        GAME_TEST(a_layer_moves_only_what_lies_within_its_bone),
        GAME_TEST(the_body_conditions_and_machines_choose),
        GAME_TEST(a_window_hits_once_at_any_rate),
        GAME_TEST(an_interrupted_attack_shuts_its_window),
        GAME_TEST(a_hit_stop_holds_it),
        GAME_TEST(a_runner_stops_for_a_cutscene_and_walks_on_in_it),
        GAME_TEST(a_graph_with_mistakes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
