// The frame loop and the platform's devices, in a window that SDL keeps off screen.
#include "support/test.h"

#include "app/app.h"
#include "world/draw_shapes.h"

#include <SDL.h>
#include <signal.h>

#define APP_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_app)

enum { FIRE = WU_STOCK_ACTIONS };

static wu_app *app;
static struct {
    wu_input input;
    int ticks, frames, end_at, pause_at;
} seen;

static bool step(void *context, const wu_input *live) {
    seen.input = *live;
    if (++seen.ticks == seen.pause_at) wu_app_set_speed(app, 0);
    return seen.ticks != seen.end_at;
}

static void draw(void *context, wu_fixed between, wu_draw_list *list) {
    seen.frames++;
    wu_draw_begin(list, 100, 50, WU_WHITE);
    wu_draw_finish(list);
}

static bool try_app(const char *driver, wu_app_desc desc) {
    if (driver) setenv("SDL_VIDEODRIVER", driver, 1);
    else unsetenv("SDL_VIDEODRIVER");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Passes over the controllers that this machine really has. Virtual ones have no maker.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    desc.width = 100;
    desc.height = 50;
    desc.step = step;
    desc.draw = draw;
    memset(&seen, 0, sizeof seen);
    app = wu_app_open(&desc, &test_problems);
    return app;
}

static wu_input frame(void) {
    assert_true(wu_app_frame(app));
    return seen.input;
}

static void open_app(int players, wu_binding fire) {
    wu_controls controls = {.players = players};
    for (int i = 0; i < WU_STOCK_ACTIONS; i++) controls.bindings[i] = wu_stock_bindings(i);
    controls.bindings[FIRE] = (wu_list){wu_arena_copy(&test_arena, &fire, sizeof fire), 1};
    assert_true(try_app("offscreen", (wu_app_desc){.controls = &controls,
                                                   .lockstep = true,
                                                   .keeps_escape = fire.control == WU_KEY_ESCAPE}));
    frame();
    frame();
}

static int leave_app(void **state) {
    wu_app_close(app);
    app = NULL;
    return leave_scratch(state);
}

static void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void key(Uint32 type, SDL_Scancode scancode, Uint16 modifiers) {
    push((SDL_Event){.key = {.type = type, .keysym = {.scancode = scancode, .mod = modifiers}}});
}

static void lockstep_runs_one_tick_a_frame_until_the_step_ends_it(void **state) {
    assert_true(try_app("offscreen", (wu_app_desc){.lockstep = true, .speed = 50}));
    seen.end_at = 5;
    frame();
    assert_false(SDL_WasInit(SDL_INIT_GAMECONTROLLER));
    while (wu_app_frame(app)) assert_int_equal(seen.frames, seen.ticks);
    assert_false(wu_app_frame(app));
    assert_int_equal(seen.ticks, 5);
}

static void a_change_of_speed_drops_the_ticks_that_were_due(void **state) {
    assert_true(try_app("offscreen", (wu_app_desc){.speed = 1000}));
    seen.pause_at = 7;
    while (seen.ticks < 7) frame();
    frame();
    assert_int_equal(seen.ticks, 7);
}

static bool is_hurried(void *context) {
    return seen.ticks < 50000;
}

static void a_hurried_game_runs_many_ticks_in_a_frame(void **state) {
    assert_true(try_app("offscreen", (wu_app_desc){.is_hurried = is_hurried}));
    while (is_hurried(NULL) && seen.frames < 200) frame();
    assert_false(is_hurried(NULL));
}

static void keys_act_by_their_place_and_losing_focus_lets_go(void **state) {
    open_app(1, (wu_binding){WU_KEYBOARD, SDL_SCANCODE_RETURN});
    push((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_A, SDLK_q}}});
    push((SDL_Event){.text = {SDL_TEXTINPUT, .text = "é"}});
    key(SDL_KEYDOWN, SDL_SCANCODE_RETURN, KMOD_LALT);
    wu_input input = frame();
    assert_int_equal(input.amounts[0][WU_LEFT], WU_FULL);
    assert_int_equal(input.amounts[0][FIRE], 0);
    assert_string_equal(input.typed, "é");
    assert_true(SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_FULLSCREEN);
    key(SDL_KEYDOWN, SDL_SCANCODE_F11, 0);
    push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_int_equal(frame().amounts[0][WU_LEFT], 0);
    assert_false(SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_FULLSCREEN);
    key(SDL_KEYDOWN, SDL_SCANCODE_ESCAPE, 0);
    assert_false(wu_app_frame(app));
}

static void a_game_may_keep_escape_but_a_signal_ends_it(void **state) {
    open_app(1, (wu_binding){WU_KEYBOARD, WU_KEY_ESCAPE});
    key(SDL_KEYDOWN, SDL_SCANCODE_ESCAPE, 0);
    assert_int_equal(frame().amounts[0][FIRE], WU_FULL);
    raise(SIGTERM);
    assert_false(wu_app_frame(app));
}

static void mouse_and_touch_are_mapped_through_the_letterbox(void **state) {
    open_app(1, (wu_binding){WU_MOUSE, WU_MOUSE_RIGHT});
    SDL_SetWindowSize(SDL_GL_GetCurrentWindow(), 340, 200); // three times, from 20, 25
    push(
        (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT, .x = 52, .y = 85}});
    wu_input input = frame();
    assert_true(input.pointer_x == 10 && input.pointer_y == 20 && input.amounts[0][FIRE]);
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 5, .y = 199}});
    input = frame();
    assert_true(input.pointer_x == 0 && input.pointer_y == 49);
    push((SDL_Event){.tfinger = {SDL_FINGERDOWN, .fingerId = 9, .x = 0.75F, .y = 0.25F}});
    push((SDL_Event){.tfinger = {SDL_FINGERUP, .fingerId = 9}});
    input = frame();
    assert_true(input.pointer_x == 78 && input.pointer_y == 8 && input.amounts[0][WU_JUMP]);
    assert_int_equal(input.devices[0], WU_TOUCH);
    assert_int_equal(frame().amounts[0][WU_JUMP], 0);
}

static SDL_Joystick *plug_in(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    frame();
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(pad);
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(pad))
            assert_int_equal(SDL_JoystickDetachVirtual(i), 0);
}

static void controllers_come_and_go_and_keep_their_players(void **state) {
    open_app(2, (wu_binding){WU_CONTROLLER, WU_PAD_RIGHT_TRIGGER});
    SDL_Joystick *first = plug_in(), *second = plug_in();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -32768);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    wu_input input = frame();
    assert_true(input.amounts[0][WU_JUMP] && !input.amounts[1][WU_JUMP]);
    assert_true(input.amounts[1][WU_LEFT] == WU_FULL && input.amounts[1][FIRE] == WU_FULL);
    assert_int_equal(input.devices[1], WU_CONTROLLER);
    unplug(first);
    input = frame();
    assert_true(!input.amounts[0][WU_JUMP] && input.amounts[1][WU_LEFT]);
    SDL_JoystickSetVirtualButton(plug_in(), SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    assert_int_equal(frame().amounts[0][WU_UP], WU_FULL);
}

static void no_display_and_no_opengl_get_plain_messages(void **state) {
    assert_false(try_app("dummy", (wu_app_desc){0}));
    assert_problem("no-opengl", "OpenGL 3.3 is not available");
    assert_false(try_app("x11", (wu_app_desc){0}));
    assert_problem("no-display", "use --headless");
}

static void a_picture_needs_no_display(void **state) {
    unsetenv("SDL_VIDEODRIVER");
    wu_draw_list list = {0};
    wu_image picture = {0};
    wu_draw_begin(&list, 3, 2, (wu_color){0});
    wu_draw_rectangle(&list, &(wu_draw_style){0}, 2, 0, 1, 1, 0, WU_WHITE);
    wu_draw_finish(&list);
    assert_true(wu_render_picture(&list, &test_arena, &picture, &test_problems));
    wu_draw_list_free(&list);
    const wu_color wanted[6] = {[2] = {255, 255, 255, 255}};
    assert_memory_equal(picture.pixels, wanted, sizeof wanted);
}

int main(void) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    const struct CMUnitTest tests[] = {
        APP_TEST(lockstep_runs_one_tick_a_frame_until_the_step_ends_it),
        APP_TEST(a_change_of_speed_drops_the_ticks_that_were_due),
        APP_TEST(a_hurried_game_runs_many_ticks_in_a_frame),
        APP_TEST(keys_act_by_their_place_and_losing_focus_lets_go),
        APP_TEST(a_game_may_keep_escape_but_a_signal_ends_it),
        APP_TEST(mouse_and_touch_are_mapped_through_the_letterbox),
        APP_TEST(controllers_come_and_go_and_keep_their_players),
        APP_TEST(no_display_and_no_opengl_get_plain_messages),
        APP_TEST(a_picture_needs_no_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
