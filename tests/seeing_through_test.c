// Pictures of what hides the hero, and of a hero who is too near.
#include "support/script.h"
#include "support/space.h"

// A red hero whose middle is mid-screen, 3 m from a level eye.
static void open_with(const char *others) {
    put_space("", "{}");
    put_json("main.scene.json",
             "{'extends': 'stock/3d/scene.prefab.json', 'components': {'atmosphere':"
             " 'even.atmosphere.json'}, 'entities': [{'name': 'player', 'components': {"
             "'body': {'size': [1, 1, 1], 'gravity_scale': 0},"
             "'model': {" CUBE ", 'tint': '#a00', 'offset': [0, 0.5, 0]},"
             "'orbit_camera': {'distance': 3, 'height': 0.5, 'rest_pitch': 0}}}%s]}",
             others);
    open_game(".");
    play("2");
}

#define SCREEN_AT(z)                                                                               \
    ",{'at': [0, 0, " #z "], 'components': {'model': {" CUBE                                       \
    ", 'tint': '#00a', 'scale': [9, 9, 0.1]}}}"

// Of the hero's colour, in a patch about a place from the screen's middle.
static float share_of_red(int x, int y) {
    wu_image image = screen();
    int red = 0;
    for (int i = 0; i < 64; i++)
        red += image.pixels[(MIDDLE - y - 4 + i / 8) * SIDE + MIDDLE + x - 4 + i % 8].r;
    return (float)red / 64 / 170;
}

static void what_hides_the_hero_is_seen_through_only_there(void **state) {
    open_with(SCREEN_AT(-2));
    assert_float_equal(share_of_red(0, 2), 0.75, 0.15);
    assert_color(pixel(28, 0), 0, 0, 170);
    assert_color(pixel(0, 28), 0, 0, 170);
    lua("world.find('player').orbit_camera.see_through = false");
    assert_float_equal(share_of_red(0, 2), 0, 0.03);
}

static void what_is_beside_or_behind_the_hero_stays_whole(void **state) {
    open_with(SCREEN_AT(-0.4));
    for (int x = 14; x < 18; x++) assert_color(pixel(x, 1), 0, 0, 170);
    assert_float_equal(share_of_red(0, 0), 1, 0.05);
}

static void a_hero_who_is_too_near_is_thinned_and_then_gone(void **state) {
    open_with("");
    assert_float_equal(share_of_red(0, 0), 1, 0.05);
    lua("world.find('player').orbit_camera.hide_within = 2.5");
    assert_float_equal(share_of_red(0, 0), 0.5, 0.15);
    lua("world.find('player').orbit_camera.hide_within = 3.1");
    assert_float_equal(share_of_red(0, 0), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(what_hides_the_hero_is_seen_through_only_there),
        GAME_TEST(what_is_beside_or_behind_the_hero_stays_whole),
        GAME_TEST(a_hero_who_is_too_near_is_thinned_and_then_gone),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
