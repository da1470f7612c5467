// A controller that is plugged in during the game works every stock screen.
#include "support/menus.h"

#include "world/options.h"

static const virtual_pad *pad;

static void tap_pad(SDL_GameControllerButton button) {
    tap_button(pad, button);
}

// With the stick.
static void go_down(void) {
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 1);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
}

static void choose(const char *words) {
    bring_focus_to(words, go_down);
    tap_pad(SDL_CONTROLLER_BUTTON_A);
}

static void work_the_options(void) {
    tap_pad(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_shows("Circle Back");
    assert_true(wu_options_of(world)->volume == 0.9);
    choose("Controls");
    choose("Jump");
    assert_shows("Press…");
    tap_pad(SDL_CONTROLLER_BUTTON_Y);
    frames(2);
    assert_shows("Jump\nSpace\nTriangle");
    tap_pad(SDL_CONTROLLER_BUTTON_B);
    tap_pad(SDL_CONTROLLER_BUTTON_B);
}

static void a_late_controller_works_every_screen(void **state) {
    copy_game(SOURCE_FOLDER "/tests/screens");
    open_run_of((wu_play_desc){0});
    open_window();
    press_key(SDL_SCANCODE_DOWN);
    press_key(SDL_SCANCODE_RETURN);
    assert_shows("Esc Back");
    pad = plug_pad(WU_PLAYSTATION);
    work_the_options();
    choose("Credits");
    frames(120);
    assert_shows("The Lantern Road");
    tap_pad(SDL_CONTROLLER_BUTTON_B);
    choose("New game");
    tap_pad(SDL_CONTROLLER_BUTTON_Y);
    tap_pad(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap_pad(SDL_CONTROLLER_BUTTON_START);
    choose("Items");
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    assert_shows("Cross Remove");
    tap_pad(SDL_CONTROLLER_BUTTON_B);
    choose("Quests");
    bring_focus_to("The lost cat", go_down);
    assert_shows("Look under things.");
    tap_pad(SDL_CONTROLLER_BUTTON_B);
    choose("Save");
    choose("Slot 3");
    choose("Quit");
    tap_pad(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    choose("Yes");
    choose("Continue");
    choose("Slot 3");
    assert_true(wu_alive(world, named("player")));
    assert_false(wu_top_screen(world).generation);
    unplug_pad(pad);
    assert_shows("Paused");
    assert_shows("Controller disconnected");
}

int main(void) {
    const struct CMUnitTest tests[] = {WINDOW_TEST(a_late_controller_works_every_screen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
