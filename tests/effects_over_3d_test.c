// What 2D does to the whole screen, it does to a 3D picture too, at that picture's resolution.
#include "support/stage.h"

// The screen is 32 x 16, and its left half shows a cube that shines red against a black sky.
static wu_image enlarged_game(const char *palettes, const char *more) {
    put_game(palettes);
    put_json("main.scene.json",
             "{'extends': 'stock/3d/scene.prefab.json', 'components': {'atmosphere': {"
             "'sun_strength': 0, 'ambient_strength': 0, 'bloom': 0, 'sky': '#000',"
             " 'horizon': '#000', 'ground': '#000'}%s}, 'entities': ["
             "{'at': [-10, 0, -10], 'components': {'model': {'model': 'stock/3d/cube.model.json',"
             " 'scale': 20, 'tint': '%s', 'emission': 1}}},"
             " {'at': [0, 0, 4], 'components': {'viewpoint': {'look_at': [0, 0, 0]}}}]}",
             more, palettes ? "#aaa" : "#b40000");
    open_game(".");
    wu_world_draw(world, WU_ONE, &list);
    wu_image image = {0};
    wu_renderer_enlargement(renderer, &list, 3, &test_arena, &image, &test_problems);
    assert_no_problems();
    return image;
}

static void a_screen_shader_reads_it_in_pixels_of_the_screen(void **state) {
    put_file("shaders/mirror.glsl",
             "vec4 effect() { return picture(vec2(screen_size.x - here.x, here.y)).gbra; }\n");
    wu_image image = enlarged_game(NULL, ", 'mirror': {'screen': true}");
    assert_in_range(difference(image.pixels[24 * 96 + 50], (wu_color){0, 0, 180}), 0, 4);
    assert_in_range(difference(image.pixels[24 * 96 + 45], (wu_color){0}), 0, 1);
}

static void palettes_give_it_their_shades(void **state) {
    wu_image image = enlarged_game("", "");
    assert_int_equal(difference(image.pixels[24 * 96 + 10], (wu_color){16, 0, 2}), 0);
    assert_int_equal(difference(image.pixels[24 * 96 + 90], (wu_color){16, 0, 0}), 0);
}

static void a_veil_covers_it_with_effects_and_without(void **state) {
    enlarged_game(NULL, "");
    outlook = (wu_outlook){list.space.eye, list.space.air, list.space.quality};
    outlook.air.zenith = outlook.air.horizon = outlook.air.nadir = AT(0.456, 0, 0);
    for (int effects = 0; effects < 2; effects++) {
        begin();
        list.effects.on = effects;
        wu_cover_screen(&list, &(wu_draw_style){0}, (wu_color){0, 0, 200, 128});
        wu_image image = enlarged(2);
        assert_in_range(difference(image.pixels[320 * 180 - 1], (wu_color){90, 0, 100}), 0, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_screen_shader_reads_it_in_pixels_of_the_screen),
        GAME_TEST(palettes_give_it_their_shades),
        GAME_TEST(a_veil_covers_it_with_effects_and_without),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_stage);
}
