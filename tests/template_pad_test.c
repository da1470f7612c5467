// A controller that is plugged in during the topdown template works its screens and its dialogue.
#include "support/menus.h"

#include "world/options.h"

static const virtual_pad *pad;

#define TAP(button) tap_button(pad, SDL_CONTROLLER_BUTTON_##button)

static void go_down(void) {
    TAP(DPAD_DOWN);
}

static void choose(const char *words) {
    bring_focus_to(words, go_down);
    TAP(A);
}

static void push_stick(SDL_GameControllerAxis axis, double tilt, int ticks) {
    set_axis(pad, axis, tilt);
    frames(ticks);
    set_axis(pad, axis, 0);
}

static void work_the_options(void) {
    TAP(DPAD_LEFT);
    assert_shows("Circle Back");
    assert_true(wu_options_of(world)->volume < 0.8);
    choose("Full screen");
    assert_true(is_full_screen());
    choose("Controls");
    choose("Up");
    TAP(LEFTSHOULDER);
    frames(2);
    assert_contains(read_out(wu_focus(world)), "L1");
    choose("Reset all");
    TAP(B);
    choose("Full screen");
    assert_false(is_full_screen());
    choose("Language");
    assert_shows("Circle Назад");
    TAP(B);
}

static void refuse_and_then_accept_the_quest(void) {
    push_stick(SDL_CONTROLLER_AXIS_LEFTX, -1, 20);
    push_stick(SDL_CONTROLLER_AXIS_LEFTY, -1, 20);
    const char *const answers[] = {"Не сейчас", "С радостью"};
    for (int i = 0; i < WU_COUNT(answers); i++) {
        for (int taps = 0; taps < 12 && !strstr(read_out(WU_NOBODY), answers[i]); taps++) TAP(A);
        assert_null(strstr(read_out(WU_NOBODY), "Варенье"));
        choose(answers[i]);
        frames(2);
    }
    TAP(A);
    assert_shows("Мне нужно 5 ягод");
    TAP(A);
    push_stick(SDL_CONTROLLER_AXIS_LEFTX, 1, 8);
    push_stick(SDL_CONTROLLER_AXIS_LEFTY, 1, 60); // to a berry
}

static void a_late_controller_works_every_screen(void **state) {
    copy_game(SOURCE_FOLDER "/templates/topdown");
    open_run_of((wu_play_desc){0});
    open_window();
    press_key(SDL_SCANCODE_DOWN);
    press_key(SDL_SCANCODE_RETURN);
    assert_shows("Esc Back");
    pad = plug_pad(WU_PLAYSTATION);
    work_the_options();
    choose("Авторы");
    frames(240);
    assert_shows("Your Name");
    TAP(B);
    choose("Новая игра");
    refuse_and_then_accept_the_quest();
    TAP(START);
    choose("Вещи");
    assert_shows("Возвращает одно сердце.");
    TAP(B);
    choose("Сохранить");
    choose("Ячейка 2");
    choose("Выйти");
    TAP(DPAD_LEFT);
    choose("Да");
    choose("Продолжить");
    choose("Ячейка 2");
    TAP(START);
    choose("Задания");
    bring_focus_to("Варенье", go_down);
    assert_shows("1/5");
    press_key(SDL_SCANCODE_UP);
    assert_shows("Esc Назад");
}

int main(void) {
    const struct CMUnitTest tests[] = {WINDOW_TEST(a_late_controller_works_every_screen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
