// The graphics card's side of freeing_test.c. Textures are counted by asking the driver.
#include "support/houses.h"
#include "support/screen.h"

#include "render/textures.h"

enum { TRIPS = 1000 };

static int count_textures(void) {
    GLboolean (*is_texture)(GLuint);
    void *found = wu_window_gl_function("glIsTexture");
    memcpy((void *)&is_texture, (const void *)&found, sizeof found);
    int count = 0;
    for (GLuint name = 1; name < 4 * TRIPS; name++) count += is_texture(name);
    return count;
}

static void show(int frames) {
    wu_draw_list list = {0};
    wu_letterbox letterbox = wu_window_letterbox(window);
    wu_world_draw(world, WU_ONE, &list);
    while (frames--) assert_true(wu_renderer_show(renderer, &list, &letterbox, &test_problems));
    wu_draw_list_free(&list);
}

static void go_through_doors(int count) {
    while (count--) {
        play("1 jump; 1");
        show(1);
    }
}

static void round_trips_leave_textures_flat_and_a_freed_assets_goes(void **state) {
    put_houses("", "");
    put_json("game.json", "{'scene': 'hall.scene.json', 'screen': [16, 16]}");
    put_json("cellar.pixels.json", "{'palette': {'x': '#00f'}, 'frames': {'a': ['x']}}");
    open_game(".");
    show(1);
    int in_the_hall = count_textures();
    go_through_doors(2 * TRIPS);
    assert_int_equal(use_of("hall.pixels.json").loads, TRIPS + 1);
    assert_int_equal(count_textures(), in_the_hall + 1);
    show(WU_TEXTURE_IDLE_FRAMES);
    assert_int_equal(count_textures(), in_the_hall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(round_trips_leave_textures_flat_and_a_freed_assets_goes),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
