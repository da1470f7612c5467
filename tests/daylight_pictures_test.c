// A grey post on grey ground, far from the origin, where a turning shadow map slides the most.
#include "support/script.h"
#include "support/space.h"

static void open_day(const char *file) {
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [64, 64], 'components': {"
                          "'time_of_day': {'hour': 10}, 'quality': {'preset': 'low'}}}");
    put_json(
        "main.scene.json",
        "{'extends': 'stock/3d/scene.prefab.json', 'components': {'daylight': '%s'}, 'entities': ["
        "{'at': [5000, 0, 7000], 'components': {'iso_camera': {'span': 3, 'pitch': 60},"
        " 'model': {" CUBE ", 'scale': [0.5, 3, 0.5], 'tint': '#999'}}},"
        "{'at': [5000, -0.5, 7000], 'components': {'model': {" CUBE
        ", 'scale': [40, 1, 40], 'tint': '#999'}}}]}",
        file);
    open_game(".");
    play("1");
}

static wu_color ground_at(double hour) {
    lua(wu_arena_format(&test_arena, "game.time_of_day.hour = %g", hour));
    return pixel(0, -28);
}

static void noon_is_bright_dusk_is_warm_and_night_is_cold(void **state) {
    open_day("stock/3d/temperate.daylight.json");
    wu_color noon = ground_at(12), dusk = ground_at(18.6), night = ground_at(0);
    assert_true(noon.g > 140 && abs(noon.r - noon.b) < 16);
    assert_true(dusk.r > dusk.b + 20 && dusk.g < noon.g - 20);
    assert_true(night.b > night.r + 20 && night.g < noon.g / 2 && night.g > 30);
}

// The greatest change of any pixel from one tick to the next.
static int worst_jump(const char *step) {
    put_json("a.daylight.json", "{%s'ramp': [{'hour': 0, 'ambient': '#444', 'sky': '#000'}]}",
             step);
    open_day("a.daylight.json");
    int worst = 0;
    wu_image before = screen();
    for (int tick = 0; tick < 6; tick++) {
        play("1");
        wu_image now = screen();
        for (int i = 0; i < SIDE * SIDE; i++)
            worst = (int)wu_max(worst, abs(now.pixels[i].g - before.pixels[i].g));
        before = now;
    }
    return worst;
}

static void shadows_move_without_shimmering(void **state) {
    assert_in_range(worst_jump("'shadow_step': 0, "), 20, 255);
    assert_in_range(worst_jump(""), 0, 3);
    wu_image before = screen();
    play("300");
    wu_image later = screen();
    int moved = 0;
    for (int i = 0; i < SIDE * SIDE; i++) moved += abs(later.pixels[i].g - before.pixels[i].g) > 20;
    assert_true(moved > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(noon_is_bright_dusk_is_warm_and_night_is_cold),
        GAME_TEST(shadows_move_without_shimmering),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
