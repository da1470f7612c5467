// A player who leaves while a save waits for a dialogue to end.
#include "support/menus.h"

static void talk_with(const char *actions) {
    put_json("game.json", "{'scene': 'main.scene.json', 'extends': 'stock/screens.prefab.json'}");
    put_json("main.scene.json",
             "{'rules': [{'when': {'is': 'pressed', 'action': 'jump'}, 'run': [%s"
             " {'do': 'say', 'text': 'Rest well.'}]}]}",
             actions);
    open_run_of((wu_play_desc){.save_folder = "saves", .can_quit = true});
    open_window();
    press_key(SDL_SCANCODE_SPACE);
    frames(60);
    assert_shows("Rest well.");
}

static bool closes_by_hand(void) {
    send_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    send_event((SDL_Event){SDL_QUIT});
    return !try_frame();
}

static void the_window_stays_so_that_the_save_can_be_made(void **state) {
    talk_with("{'do': 'save'},");
    assert_false(closes_by_hand());
    frames(20);
    assert_shows("Not saved yet");
    press_key(SDL_SCANCODE_RETURN);
    frames(5);
    assert_true(wu_is_file("saves/1.save.json"));
    assert_true(closes_by_hand());
}

static void the_second_time_it_closes(void **state) {
    talk_with("{'do': 'save'},");
    assert_false(closes_by_hand());
    assert_true(closes_by_hand());
}

static void a_signal_is_not_argued_with(void **state) {
    talk_with("{'do': 'save'},");
    send_event((SDL_Event){SDL_QUIT});
    assert_false(try_frame());
}

static void ask_to_quit(void) {
    press_key(SDL_SCANCODE_ESCAPE);
    press_key(SDL_SCANCODE_UP);
    press_key(SDL_SCANCODE_RETURN);
}

static void the_pause_screen_names_the_waiting_save(void **state) {
    talk_with("{'do': 'save'},");
    ask_to_quit();
    assert_shows("Not saved yet");
}

static void with_no_save_waiting_nothing_is_said(void **state) {
    talk_with("");
    ask_to_quit();
    assert_shows("Quit? Anything");
    assert_true(closes_by_hand());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_window_stays_so_that_the_save_can_be_made),
        WINDOW_TEST(the_second_time_it_closes),
        WINDOW_TEST(a_signal_is_not_argued_with),
        WINDOW_TEST(the_pause_screen_names_the_waiting_save),
        WINDOW_TEST(with_no_save_waiting_nothing_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
