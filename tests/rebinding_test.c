// The rules of rebinding, and the labels of controls, with answers in place of a window.
#include "support/run.h"

#include "base/hash.h"
#include "blocks/controllers/controllers.h"
#include "logic/listings.h"
#include "support/script.h"

static void open_with(const char *settings) {
    put_json("game.json",
             "{'scene': 'main.scene.json', %s 'rules': [{'on': 'rebind_ended', 'run': "
             "[{'do': 'remember', 'name': 'outcome', 'value': {'event': 'detail'}}]}]}",
             settings);
    open_run("{}");
}

static const char *outcome(void) {
    hold("", 1);
    return wu_recall(world, wu_game_entity(world), wu_intern(wu_world_registry(world), "outcome"))
        .text;
}

static const char *press(const char *control) {
    wu_play_answer(&run, "pressed", json_pack("{ss}", "control", control));
    assert_no_problems();
    return outcome();
}

static const char *give(const char *action, const char *control) {
    lua(wu_arena_format(&test_arena, "game:rebind('%s')", action));
    return press(control);
}

static void assert_bound(const char *action, const char *wanted) {
    wu_controls now = wu_controls_now(world);
    json_t *list = wu_write(wu_world_registry(world), &wu_bindings_type,
                            &now.bindings[wu_game_action(run.game, action)]);
    const char *all = "";
    for (size_t i = 0; i < json_array_size(list); i++)
        all = wu_arena_format(&test_arena, "%s%s%s", all, i ? " " : "",
                              json_string_value(json_array_get(list, i)));
    json_decref(list);
    assert_string_equal(all, wanted);
}

static int changed_actions(void) {
    return ((const wu_list *)wu_get(world, wu_game_entity(world), &wu_rebound_component))->count;
}

static const char *rows_shown(void) {
    wu_listed rows = {wu_world_registry(world)};
    const wu_listing *listing = wu_lookup(rows.registry, "listing", "bindings");
    listing->list(world, wu_game_entity(world), &rows);
    const char *all = "";
    for (int i = 0; i < rows.values.count; i++) {
        char scratch[32];
        all = wu_arena_format(&test_arena, "%s%s|", all,
                              wu_show_value(world, rows.values.items[i].value, scratch));
    }
    wu_listed_free(&rows);
    return all;
}

static void rivals_swap_and_only_differences_are_kept(void **state) {
    open_with("'actions': {'fire': ['key:f', 'pad:x']},");
    assert_string_equal(give("fire", "key:space"), "bound");
    assert_bound("fire", "key:space pad:x");
    assert_bound("jump", "key:f key:z pad:a touch:right");
    assert_bound("confirm", "key:enter key:space key:z pad:a");
    assert_int_equal(changed_actions(), 2);
    give("fire", "key:f");
    assert_int_equal(changed_actions(), 0);
    give("jump", "key:z");
    assert_bound("jump", "key:z key:space pad:a touch:right");
    lua("game:reset_bindings()");
    assert_int_equal(changed_actions(), 0);
}

static void menus_give_up_a_spare_control_but_not_their_last(void **state) {
    open_with("");
    assert_string_equal(give("up", "key:space"), "bound");
    assert_bound("confirm", "key:enter key:z pad:a");
    assert_string_equal(give("up", "pad:a"), "refused");
    assert_string_equal(give("up", "mouse:left"), "refused");
    assert_string_equal(give("confirm", "key:q"), "refused");
    // A swap would give "left" the only button of "confirm".
    assert_string_equal(give("jump", "pad:left"), "bound");
    assert_bound("left", "key:left key:a pad:left_stick_left touch:stick_left");
}

static void no_series_of_presses_locks_the_player_out(void **state) {
    static const int menu[] = {WU_LEFT, WU_RIGHT, WU_UP, WU_DOWN, WU_CONFIRM, WU_CANCEL};
    open_with(
        "'rebindable': ['left', 'right', 'up', 'down', 'jump', 'confirm', 'cancel', 'menu'],");
    wu_random random = {3};
    int bound = 0;
    for (int round = 0; round < 2000; round++) {
        wu_list from = wu_stock_bindings((int)wu_random_below(&random, WU_STOCK_ACTIONS));
        wu_binding control =
            ((const wu_binding *)from.items)[wu_random_below(&random, (uint64_t)from.count)];
        if (control.device == WU_TOUCH) continue;
        bound += wu_rebind(world, (int)wu_random_below(&random, WU_CLICK), 0, control);
        wu_controls now = wu_controls_now(world);
        for (int i = 0; i < 2 * WU_COUNT(menu); i++) {
            const wu_binding *first =
                wu_main_binding(now.bindings[menu[i / 2]], i % 2 ? WU_KEYBOARD : WU_CONTROLLER, 0);
            assert_non_null(first);
            for (int j = 0; j < WU_COUNT(menu); j++)
                assert_int_equal(wu_has_control(now.bindings[menu[j]], *first), j == i / 2);
        }
    }
    assert_true(bound > 1000);
}

static void stale_or_hand_edited_changes_leave_the_menus_working(void **state) {
    open_with("'components': {'rebound': {'actions': "
              "{'gone': ['key:g'], 'confirm': [], 'jump': ['key:j']}}},");
    assert_bound("confirm", "key:enter key:space key:z pad:a");
    assert_bound("jump", "key:j");
}

static void listening_ends_by_time_by_backing_out_or_by_an_action(void **state) {
    open_with("");
    lua("game:rebind { action = 'jump', seconds = 0.5 }");
    hold("", 29);
    assert_lua("game:listening()", "true");
    assert_string_equal(outcome(), "timed_out");
    lua("game:rebind { action = 'jump', device = 'keyboard' }");
    press("pad:x");
    assert_true(wu_is_listening(world));
    assert_string_equal(press("pad:b"), "cancelled");
    assert_string_equal(give("jump", "pad:b"), "bound");
    assert_string_equal(give("jump", "pad:start"), "cancelled");
    lua("game:rebind('jump')");
    lua("game:cancel_rebind()");
    assert_false(wu_is_listening(world));
    assert_refused("game:rebind('jmup')", "did you mean \"jump\"?");
}

static void a_rule_takes_the_action_from_a_value_and_waits(void **state) {
    open_run("{'components': {'blackboard': {'action': 'up'}}, 'build': ["
             "{'do': 'rebind', 'action': '$action'}, {'do': 'reset_bindings'}]}");
    hold("", 10);
    wu_play_answer(&run, "pressed", json_pack("{ss}", "control", "key:i"));
    assert_int_equal(changed_actions(), 1);
    hold("", 1);
    assert_int_equal(changed_actions(), 0);
}

static void players_share_the_keyboard_and_each_have_rows(void **state) {
    open_with("'players': 2, 'rebindable': ['fire'],"
              "'actions': {'fire': ['key:f', 'p2.key:right_shift', 'pad:right_trigger']},");
    lua("game:rebind { action = 'fire', player = 2 }");
    assert_string_equal(rows_shown(), "fire|fire|action.fire|1|F|RT|false|"
                                      "p2.fire|fire|action.fire|2|R Shift|RT|true|");
    press("key:f");
    assert_bound("fire", "key:right_shift p2.key:f pad:right_trigger");
}

static void changes_and_listening_outlast_a_reload(void **state) {
    open_with("");
    give("jump", "key:j");
    lua("game:rebind('up')");
    assert_true(wu_play_reload(&run, &test_problems));
    world = run.game->world;
    assert_string_equal(press("key:i"), "bound");
    assert_bound("jump", "key:j key:z pad:a touch:right");
    assert_lua("input.prompt('vertical')", "\"I/↓\"");
}

static void labels_are_those_of_the_layout(void **state) {
    open_with("'actions': {'fire': ['key:semicolon'], 'map': ['key:keypad_plus'], 'none': []},");
    give("up", "key:w");
    give("left", "key:a");
    give("down", "key:s");
    give("right", "key:d");
    assert_lua("input.prompt('move') .. input.prompt('fire') .. input.prompt('map')",
               "\"WASD;Num +\"");
    wu_play_answer(&run, "keyboard",
                   json_pack("{s{ssssss}}", "letters", "w", "Z", "a", "Q", "semicolon", "Ö"));
    assert_lua("input.prompt('move') .. input.prompt('fire') .. input.prompt('none')",
               "\"ZQSDÖ?\"");
    assert_refused("input.prompt('fier')", "did you mean \"fire\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(rivals_swap_and_only_differences_are_kept),
        RUN_TEST(menus_give_up_a_spare_control_but_not_their_last),
        RUN_TEST(no_series_of_presses_locks_the_player_out),
        RUN_TEST(stale_or_hand_edited_changes_leave_the_menus_working),
        RUN_TEST(listening_ends_by_time_by_backing_out_or_by_an_action),
        RUN_TEST(a_rule_takes_the_action_from_a_value_and_waits),
        RUN_TEST(players_share_the_keyboard_and_each_have_rows),
        RUN_TEST(changes_and_listening_outlast_a_reload),
        RUN_TEST(labels_are_those_of_the_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
