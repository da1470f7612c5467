#include "support/run.h"

#include "logic/blackboard.h"
#include "play/debug/boxes.h"
#include "world/frame.h"

static double counter(const char *name) {
    return wu_value_as_number(
        wu_recall(world, wu_game_entity(world), wu_interned(wu_world_registry(world), name)));
}

static void open_script(const char *source) {
    put_file("a.lua", source);
    open_run(
        "{'entities': [{'name': 'a', 'at': [50, 60], 'components': {'script': 'a.lua', 'hitbox': {'size': [30, 4]}, 'body': {'size': [10, 20], 'gravity_scale': 0}}}]}");
}

static void save_script(const char *source) {
    put_file("saved", source);
    assert_int_equal(rename("saved", "a.lua"), 0);
    let_pass(0.5);
}

static void command(const char *text) {
    assert_true(wu_debugger_type(&debugger, text));
    tap(WU_KEY_ENTER);
}

static void the_console_keeps_keys_from_the_game_only_while_it_is_open(void **state) {
    open_run("{}");
    assert_false(wu_debugger_key(&debugger, WU_KEY_SPACE, WU_KEY_PRESSED));
    tap(WU_KEY_CONSOLE);
    assert_false(wu_debugger_key(&debugger, WU_KEY_SPACE, WU_KEY_RELEASED));
    assert_true(wu_debugger_key(&debugger, WU_KEY_SPACE, WU_KEY_PRESSED));
    assert_true(wu_debugger_key(&debugger, WU_KEY_ESCAPE, WU_KEY_PRESSED));
    assert_false(wu_debugger_type(&debugger, "a"));
}

static void a_line_can_be_edited_and_recalled(void **state) {
    open_run("{}");
    tap(WU_KEY_CONSOLE);
    command("#'é' * 21");
    assert_string_equal(wu_log_latest(&debugger.log, 0)->text, "42");
    command("nonsense(");
    assert_int_equal(wu_log_latest(&debugger.log, 0)->sort, WU_LOG_ERROR);
    static const int keys[] = {WU_KEY_UP,    WU_KEY_UP,    WU_KEY_HOME,     WU_KEY_RIGHT,
                               WU_KEY_RIGHT, WU_KEY_RIGHT, WU_KEY_BACKSPACE};
    for (int i = 0; i < WU_COUNT(keys); i++) tap(keys[i]);
    command("abc");
    assert_string_equal(wu_log_latest(&debugger.log, 0)->text, "63");
}

static void a_command_is_replayed_wound_through_and_played_again(void **state) {
    open_run("{}");
    tap(WU_KEY_CONSOLE);
    hold("", 10);
    command("game.blackboard.n = #'four'");
    hold("", 50);
    command("game.blackboard.n = game.blackboard.n * 10");
    uint64_t hash = hash_now();
    tap(WU_KEY_KEEP);
    assert_int_equal(hash_of_replay("tests/moment-1.replay"), hash);
    tap(WU_KEY_AGAIN);
    assert_true(counter("n") == 40);
    wu_play_seek(&run, 11);
    assert_true(counter("n") == 4);
    wu_play_seek(&run, 5);
    hold("", 20);
    assert_true(counter("n") == 0);
    tap(WU_KEY_KEEP);
    assert_int_equal(hash_of_replay("tests/moment-2.replay"), hash_now());
}

static void a_breakpoint_pauses_and_shows_its_locals(void **state) {
    open_script(
        "return {start = function()\n local secret = 77\n wait(0.1)\n breakpoint()\n print('on') end}");
    hold("", 20);
    assert_in_range(wu_tick(world), 6, 8);
    assert_contains(debugger.stop.text.bytes, "a.lua:4");
    assert_contains(debugger.stop.text.bytes, "secret = 77");
    tap(WU_KEY_PAUSE);
    hold("", 20);
    assert_true(wu_tick(world) > 20 && !debugger.stop.title);
}

static void a_script_error_pauses_and_the_fix_is_seen_by_playing_again(void **state) {
    open_script("return {start = function()\n wait(0.1)\n game.blackboard.n = nil + 1 end}");
    hold("", 20);
    assert_contains(debugger.stop.text.bytes, "a.lua:3");
    assert_true(debugger.paused && wu_is_file(".windup/failed.replay"));
    save_script("return {start = function()\n wait(0.1");
    assert_contains(debugger.broken_edit.text.bytes, "a.lua:2");
    save_script("return {start = function()\n wait(0.1)\n game.blackboard.n = 5 end}");
    assert_true(!debugger.broken_edit.title && !debugger.stop.title && run.header.reloaded_at);
    tap(WU_KEY_AGAIN);
    assert_true(counter("n") == 5 && !run.header.reloaded_at);
}

static void a_required_module_is_reloaded_and_coroutines_start_again(void **state) {
    put_file("b.lua", "return 1");
    open_script(
        "local b = require('b')\nreturn {start = function() game.blackboard.n = (game.blackboard.n or 0) + b end}");
    hold("", 5);
    put_file("b.lua", "return + +");
    hold("", 40);
    assert_contains(debugger.broken_edit.text.bytes, "b.lua:1");
    put_file("b.lua", "return 100");
    hold("", 40);
    assert_true(counter("n") == 101);
}

static bool has_box_corner(const wu_draw_list *list, float x, float y, int green) {
    for (int i = 0; i < list->quads.count; i++)
        if (list->quads.items[i].x == x && list->quads.items[i].y == y &&
            list->quads.items[i].color.g == green)
            return true;
    return false;
}

static void the_overlay_shows_boxes_and_times_and_changes_no_byte_of_the_world(void **state) {
    open_script("return {}");
    tap(WU_KEY_OVERLAY);
    hold("", 5);
    assert_true(debugger.profile.times.count > 5 && debugger.profile.times.items[0].seconds > 0);
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    wu_snapshot before = {0}, after = {0};
    wu_take_snapshot(world, &before);
    wu_rect screen = {100, 0, list.width * 3, list.height * 3};
    wu_draw_begin(&list, screen.width + 200, screen.height, (wu_color){0});
    wu_debugger_draw(&debugger, screen, WU_ONE, &list);
    wu_take_snapshot(world, &after);
    assert_true(has_box_corner(&list, 100 + 45 * 3, 40 * 3, 255));
    assert_true(has_box_corner(&list, 100 + 35 * 3, 56 * 3, 80));
    assert_memory_equal(before.bytes, after.bytes, before.size);
    free(before.bytes);
    free(after.bytes);
    wu_draw_list_free(&list);
}

static int overlay_quads(void) {
    wu_draw_list list = {0};
    wu_draw_begin(&list, 640, 360, (wu_color){0});
    wu_draw_boxes(world, WU_ONE, (wu_rect){0, 0, 640, 360}, 1, &list);
    int count = list.quads.count;
    wu_draw_list_free(&list);
    return count;
}

static void a_scripts_state_is_written_under_its_entity(void **state) {
    open_script("return {}");
    hold("", 2);
    int without = overlay_quads();
    open_script("return {initial = 'idle', states = {idle = {}}}");
    hold("", 2);
    assert_null(debugger.stop.title);
    assert_true(overlay_quads() > without);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(the_console_keeps_keys_from_the_game_only_while_it_is_open),
        RUN_TEST(a_line_can_be_edited_and_recalled),
        RUN_TEST(a_command_is_replayed_wound_through_and_played_again),
        RUN_TEST(a_breakpoint_pauses_and_shows_its_locals),
        RUN_TEST(a_script_error_pauses_and_the_fix_is_seen_by_playing_again),
        RUN_TEST(a_required_module_is_reloaded_and_coroutines_start_again),
        RUN_TEST(the_overlay_shows_boxes_and_times_and_changes_no_byte_of_the_world),
        RUN_TEST(a_scripts_state_is_written_under_its_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
