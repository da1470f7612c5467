// A game in a window, with controllers that SDL makes up.
#include "support/window.h"

#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"
#include "logic/texts.h"
#include "support/script.h"

#define BUTTON(name) SDL_CONTROLLER_BUTTON_##name

// Prints what the game hears. "back" rebinds fire, and "x" rumbles.
static void open_pad_game(int players) {
    put_json("game.json",
             "{'scene': 'main.scene.json', 'screen': [64, 32], 'players': %d, 'actions': {"
             "'fire': ['key:f', 'pad:y'], 'setup': ['pad:back', 'key:tab'], 'thump': ['pad:x']},"
             "'components': {'options': {}, 'script': 'ears.lua'}}",
             players);
    put_file("ears.lua",
             "local M = {}\n"
             "function M.update(self)\n"
             "  for _, name in ipairs { 'jump', 'fire', 'left', 'menu', 'scroll_down' } do\n"
             "    if input.pressed(name) then print(name) end\n"
             "  end\n"
             "  if input.pressed('setup') then game:rebind('fire') end\n"
             "  if input.pressed('thump') then game:rumble { strong = 1, seconds = 0.1 } end\n"
             "  if input.typed() ~= '' then print(input.typed():byte(1, -1)) end\n"
             "end\n"
             "function M.on_controller_plugged(_, e) print('in ' .. e.detail, e.amount) end\n"
             "function M.on_controller_unplugged(_, e) print('out', e.amount) end\n"
             "function M.on_controller_lost() print('lost') end\n"
             "function M.on_rebind_ended(_, e) print(e.detail) end\n"
             "return M\n");
    open_scene("{}");
    open_run_of((wu_play_desc){.record = "run.replay", .paranoid = true});
    open_window();
}

// By a command, which the recording holds.
static void order(const char *command) {
    wu_buffer reply = {0};
    assert_true(wu_play_command(&run, command, &reply));
    free(reply.bytes);
    frames(1);
}

static void assert_replays(const char *holding) {
    assert_true(wu_play_save(&run));
    wu_bytes text;
    assert_true(wu_read_text(&test_arena, "run.replay", &text, &test_problems));
    assert_contains(text.bytes, holding);
    assert_int_equal(hash_of_replay("run.replay"), hash_now());
    assert_no_problems();
}

static const char *shown(const char *text) {
    wu_buffer markup = {0};
    wu_text_markup(world, WU_NOBODY, text, &markup);
    return wu_arena_adopt(&test_arena, markup.bytes, markup.length + 1);
}

static int amount_of(int action) {
    return wu_input_now(world)->amounts[0][action];
}

static void the_game_hears_controllers_come_and_go(void **state) {
    open_pad_game(1);
    virtual_pad *idle = plug_pad(WU_XBOX), *used = plug_pad(WU_NINTENDO);
    set_axis(used, SDL_CONTROLLER_AXIS_LEFTX, -1);
    unplug_pad(idle);
    assert_logged("in xbox 1;in nintendo 1;left;out 1");
    assert_int_equal(amount_of(WU_LEFT), WU_FULL);
    unplug_pad(used);
    assert_logged("out 1;lost");
    assert_int_equal(amount_of(WU_LEFT), 0);
    assert_int_equal(wu_input_now(world)->devices[0], WU_KEYBOARD);
    assert_replays("answer unplugged {");
}

static void prompts_follow_the_device_last_used(void **state) {
    open_pad_game(1);
    virtual_pad *sony = plug_pad(WU_PLAYSTATION), *nintendo = plug_pad(WU_NINTENDO);
    assert_string_equal(shown("{prompt:jump}"), "[key]Space[/key]");
    tap_button(sony, BUTTON(B));
    assert_string_equal(shown("{prompt:jump} {prompt:move}"),
                        "[key]Cross[/key] [key]L Stick[/key]");
    tap_button(nintendo, BUTTON(B));
    assert_string_equal(shown("{prompt:jump}"), "[key]B[/key]");
    assert_lua("input.device() .. input.controller()", "\"controllernintendo\"");
    press_key(SDL_SCANCODE_UP);
    assert_string_equal(shown("{prompt:move}"), "[key]Arrows[/key]");
}

static void the_dead_zone_follows_its_option(void **state) {
    open_pad_game(1);
    set_axis(plug_pad(WU_XBOX), SDL_CONTROLLER_AXIS_LEFTX, 0.41);
    assert_int_equal(amount_of(WU_RIGHT), 30);
    order("game.options.dead_zone = 0.5");
    frames(1);
    assert_int_equal(amount_of(WU_RIGHT), 0);
}

static void rumble_is_scaled_mixed_and_only_for_who_holds_a_controller(void **state) {
    open_pad_game(2);
    virtual_pad *first = plug_pad(WU_XBOX), *second = plug_pad(WU_XBOX);
    order("game.options.rumble = 0.5");
    set_button(first, BUTTON(X), true);
    assert_true(first->strong == 32767 && first->weak == 16383 && !second->strong);
    order("game:rumble { strong = 0.2, weak = 0, seconds = 0.2 }");
    frames(4);
    assert_int_equal(first->strong, 32767);
    frames(1);
    assert_true(first->strong == 6553 && !first->weak);
    frames(7);
    assert_int_equal(first->strong, 0);

    wu_play_seek(&run, 0);
    wu_play_seek(&run, run.journal.length);
    frames(1);
    assert_int_equal(first->strong, 0);
    press_key(SDL_SCANCODE_F);
    order("game:rumble()");
    assert_int_equal(first->strong, 0);
}

static void a_caught_press_is_bound_and_does_not_act(void **state) {
    open_pad_game(1);
    virtual_pad *pad = plug_pad(WU_XBOX);
    logged();
    tap_button(pad, BUTTON(BACK));
    set_button(pad, BUTTON(A), true);
    frames(3);
    assert_int_equal(amount_of(wu_game_action(run.game, "fire")), 0);
    set_button(pad, BUTTON(A), false);
    assert_logged("bound");
    tap_button(pad, BUTTON(A));
    tap_button(pad, BUTTON(Y));
    assert_logged("fire;jump");

    int64_t before = wu_tick(world);
    press_key(SDL_SCANCODE_TAB);
    press_key(SDL_SCANCODE_ESCAPE);
    press_key(SDL_SCANCODE_TAB);
    send_event((SDL_Event){.text = {SDL_TEXTINPUT, .text = "g"}});
    press_key(SDL_SCANCODE_G);
    press_key(SDL_SCANCODE_F);
    press_key(SDL_SCANCODE_G);
    assert_logged("cancelled;bound;fire");
    assert_replays("answer pressed {\"control\": \"key:g\"}");

    wu_play_seek(&run, before);
    frames(1);
    press_key(SDL_SCANCODE_F);
    assert_logged("fire");
}

static void a_stick_can_be_caught_but_not_by_drifting(void **state) {
    open_pad_game(1);
    virtual_pad *pad = plug_pad(WU_XBOX);
    tap_button(pad, BUTTON(BACK));
    set_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -0.35);
    set_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    set_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0.8);
    assert_string_equal(shown("{prompt:fire}"), "[key]RS→[/key]");
    assert_int_equal(amount_of(wu_game_action(run.game, "fire")), 0);
}

static const char *on_screen(void) {
    wu_buffer words = {0};
    frames(1);
    wu_read_widgets(world, WU_NOBODY, &words);
    return wu_arena_adopt(&test_arena, words.bytes, words.length + 1);
}

static void a_list_of_bindings_is_worked_by_a_controller_that_comes_late(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json', 'rebindable': ['up', 'jump']}");
    put_json("row.prefab.json",
             "{'components': {'blackboard': {'action': '', 'controller': '', 'listening': false},"
             "'button': {'text': '{action} {controller} {listening}',"
             "'run': [{'do': 'rebind', 'action': '$action'}]}}}");
    put_json("menu.prefab.json",
             "{'components': {'layout': 'column', 'children': ["
             "{'components': {'list': {'from': 'bindings', 'row': 'row.prefab.json'}}},"
             "{'components': {'text': '{prompt:cancel}'}}]}}");
    open_run("{'build': [{'do': 'open_screen', 'screen': 'menu.prefab.json'}]}");
    open_window();
    assert_string_equal(on_screen(), "up ↑ false\njump A false\nEsc\n");
    virtual_pad *pad = plug_pad(WU_PLAYSTATION);
    tap_button(pad, BUTTON(DPAD_DOWN));
    tap_button(pad, BUTTON(A));
    assert_string_equal(on_screen(), "up ↑ false\njump Cross true\nCircle\n");
    tap_button(pad, BUTTON(B)); // which would close the screen, if it acted
    assert_string_equal(on_screen(), "up ↑ false\njump Circle false\nCircle\n");
    unplug_pad(pad);
    assert_string_equal(on_screen(), "up ↑ false\njump B false\nEsc\n");
}

static void the_window_and_the_full_screen_option_follow_each_other(void **state) {
    open_pad_game(1);
    order("game.options.full_screen = true");
    assert_true(is_full_screen());
    press_key(SDL_SCANCODE_F11);
    assert_false(is_full_screen());
    assert_replays("answer full_screen");
    assert_lua("game.options.full_screen", "false");
}

static void backspace_is_typed_with_repeats_and_the_wheel_scrolls(void **state) {
    open_pad_game(1);
    for (Uint8 i = 0; i < 2; i++)
        send_event(
            (SDL_Event){.key = {SDL_KEYDOWN, .repeat = i, .keysym = {SDL_SCANCODE_BACKSPACE}}});
    frames(1);
    send_event((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -2}});
    frames(4);
    assert_logged("8 8;scroll_down;scroll_down");
    assert_replays("\"\\b\\b\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_game_hears_controllers_come_and_go),
        WINDOW_TEST(prompts_follow_the_device_last_used),
        WINDOW_TEST(the_dead_zone_follows_its_option),
        WINDOW_TEST(rumble_is_scaled_mixed_and_only_for_who_holds_a_controller),
        WINDOW_TEST(a_caught_press_is_bound_and_does_not_act),
        WINDOW_TEST(a_stick_can_be_caught_but_not_by_drifting),
        WINDOW_TEST(a_list_of_bindings_is_worked_by_a_controller_that_comes_late),
        WINDOW_TEST(the_window_and_the_full_screen_option_follow_each_other),
        WINDOW_TEST(backspace_is_typed_with_repeats_and_the_wheel_scrolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
