#include "support/window.h"

#include "blocks/hero/orbit_camera.h"

static double turn_now(void) {
    return wu_to_double(
        ((wu_orbit_camera *)component_of("player", &wu_orbit_camera_component))->turn);
}

static void move_mouse(int by) {
    for (int half = 0; half < 2; half++)
        send_event((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 30, .y = 30, .xrel = by / 2}});
    frames(1);
}

static void focus(Uint8 change) {
    send_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = change}});
    frames(1);
}

static void open_hero(void) {
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [64, 36],"
                          "'extends': 'stock/screens.prefab.json'}");
    open_scene("{'extends': 'stock/3d/scene.prefab.json', 'entities': [{'name': 'player',"
               "'components': {'orbit_camera': {'mouse_speed': 1}}}]}");
    open_run_of((wu_play_desc){.record = "run.replay"});
    open_window();
    frames(1);
    focus(SDL_WINDOWEVENT_FOCUS_GAINED);
}

static void the_mouse_turns_the_camera_and_a_replay_repeats_it(void **state) {
    open_hero();
    move_mouse(20);
    move_mouse(20);
    frames(2);
    assert_true(turn_now() == -40);
    assert_true(wu_play_save(&run));
    wu_bytes text;
    assert_true(wu_read_text(&test_arena, "run.replay", &text, &test_problems));
    assert_contains(text.bytes, "2 using:mouse ~20,0\n");
    assert_int_equal(hash_of_replay("run.replay"), hash_now());
}

static void it_is_free_in_a_menu_and_while_the_window_lacks_the_focus(void **state) {
    open_hero();
    focus(SDL_WINDOWEVENT_FOCUS_LOST);
    move_mouse(20);
    assert_int_equal(wu_input_now(world)->mouse_x, 0);
    focus(SDL_WINDOWEVENT_FOCUS_GAINED);
    press_key(SDL_SCANCODE_ESCAPE);
    move_mouse(20);
    assert_int_equal(wu_input_now(world)->mouse_x, 0);
    assert_int_not_equal(wu_input_now(world)->pointer_x, 0);
    press_key(SDL_SCANCODE_ESCAPE);
    frames(2);
    move_mouse(10);
    assert_true(turn_now() == -10);
}

static void the_right_stick_and_keys_look_round(void **state) {
    open_hero();
    press_key(SDL_SCANCODE_J);
    frames(5);
    assert_true(turn_now() > 0);
    set_axis(plug_pad(WU_XBOX), SDL_CONTROLLER_AXIS_RIGHTX, 1);
    frames(10);
    assert_true(turn_now() < -15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_mouse_turns_the_camera_and_a_replay_repeats_it),
        WINDOW_TEST(it_is_free_in_a_menu_and_while_the_window_lacks_the_focus),
        WINDOW_TEST(the_right_stick_and_keys_look_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
