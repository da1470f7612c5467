#include "support/test.h"

#include "platform/window.h"
#include "render/textures.h"
#include "world/draw_shapes.h"

// clang-format off
static const struct { char letter; wu_color color; } palette[] = {
    {'r', {255, 0, 0, 255}}, {'g', {0, 255, 0, 255}}, {'b', {0, 0, 255, 255}},
    {'w', {255, 255, 255, 255}}, {'k', {0, 0, 0, 255}}, {'y', {255, 255, 0, 255}}, {'.', {0}},
};
// clang-format on

static wu_window *window;
static wu_renderer *renderer;
static wu_gl gl;
static wu_draw_list list;

static wu_color color_of(char letter) {
    for (int i = 0; i < WU_COUNT(palette); i++)
        if (palette[i].letter == letter) return palette[i].color;
    return (wu_color){0};
}

static const wu_image *image_of(int width, const char *letters) {
    int count = (int)strlen(letters);
    wu_color *pixels = WU_NEW(&test_arena, wu_color, count);
    for (int i = 0; i < count; i++) pixels[i] = color_of(letters[i]);
    wu_image image = wu_image_of(width, count / width, pixels);
    return wu_arena_copy(&test_arena, &image, sizeof image);
}

// Rows with a space between them.
static const char *letters_of(wu_image picture) {
    char *letters = WU_NEW(&test_arena, char, (picture.width + 1) * picture.height),
         *next = letters;
    for (int i = 0; i < picture.width * picture.height; i++, next++) {
        if (i && i % picture.width == 0) *next++ = ' ';
        *next = '?';
        for (int j = 0; j < WU_COUNT(palette); j++)
            if (memcmp(&palette[j].color, &picture.pixels[i], 4) == 0) *next = palette[j].letter;
    }
    return letters;
}

static wu_image picture(void) {
    wu_image image = {0};
    wu_draw_finish(&list);
    assert_true(wu_renderer_picture(renderer, &list, &test_arena, &image, &test_problems));
    return image;
}

static void dot(wu_draw_style style, int x, int y, wu_color color) {
    wu_fill_pixels(&list, &style, x, y, x + 1, y + 1, color);
}

// Draws the middle of a sheet, "rg bw", along the given edges.
static const char *sprite(int side, wu_quad quad) {
    wu_draw_style style = {.image = image_of(4, "yyyyyrgyybwyyyyy")};
    quad.left = quad.top = 1;
    quad.width = quad.height = 2;
    if (!quad.color.a) quad.color = WU_WHITE;
    wu_draw_begin(&list, side, side, color_of('.'));
    *wu_draw_quad(&list, &style) = quad;
    return letters_of(picture());
}

static void assert_near(wu_color color, int r, int g, int b, int a) {
    assert_in_range(color.r + 2, r, r + 4);
    assert_in_range(color.g + 2, g, g + 4);
    assert_in_range(color.b + 2, b, b + 4);
    assert_in_range(color.a + 1, a, a + 2);
}

static void sprites_are_placed_flipped_turned_scaled_and_tinted(void **state) {
    assert_string_equal(sprite(3, (wu_quad){1, 0, 2, 0, 0, 2}), ".rg .bw ...");
    assert_string_equal(sprite(2, (wu_quad){2, 0, -2, 0, 0, 2}), "gr wb");
    assert_string_equal(sprite(2, (wu_quad){0, 2, 2, 0, 0, -2}), "bw rg");
    assert_string_equal(sprite(2, (wu_quad){2, 0, 0, 2, -2, 0}), "br wg");
    assert_string_equal(sprite(4, (wu_quad){0, 0, 4, 0, 0, 4}), "rrgg rrgg bbww bbww");
    assert_string_equal(sprite(2, (wu_quad){0, 0, 2, 0, 0, 2, .color = color_of('y')}), "rg ky");
}

static void a_neighbour_in_the_sheet_never_shows(void **state) {
    for (int step = 0; step < 32; step++) {
        float shift = (float)step / 8;
        const char *letters = sprite(12, (wu_quad){4.5F, shift, 5, shift, -shift, 5});
        assert_null(strchr(letters, 'y'));
        assert_non_null(strchr(letters, 'w'));
    }
}

static void quads_are_drawn_by_depth_then_order_then_as_added(void **state) {
    wu_draw_begin(&list, 3, 1, color_of('k'));
    dot((wu_draw_style){.depth = 1}, 0, 0, color_of('r'));
    dot((wu_draw_style){.order = 5}, 0, 0, color_of('w'));
    dot((wu_draw_style){.order = 5}, 1, 0, color_of('g'));
    *wu_draw_quad(&list, &(wu_draw_style){.image = image_of(1, "y")}) =
        (wu_quad){0, 0, 3, 0, 0, 1, 0, 0, 1, 1, WU_WHITE};
    dot((wu_draw_style){0}, 2, 0, color_of('b'));
    assert_string_equal(letters_of(picture()), "rgb");
}

static void alpha_blends_and_light_adds(void **state) {
    wu_draw_begin(&list, 3, 1, (wu_color){0, 100, 200, 255});
    dot((wu_draw_style){0}, 0, 0, (wu_color){255, 0, 0, 64});
    dot((wu_draw_style){.additive = true}, 1, 0, (wu_color){100, 100, 200, 128});
    wu_image image = picture();
    assert_near(image.pixels[0], 64, 75, 150, 255);
    assert_near(image.pixels[1], 50, 150, 255, 255);
    assert_near(image.pixels[2], 0, 100, 200, 255);
}

static void a_transparent_picture_is_not_premultiplied(void **state) {
    wu_draw_begin(&list, 4, 1, color_of('.'));
    dot((wu_draw_style){0}, 0, 0, (wu_color){200, 100, 0, 128});
    dot((wu_draw_style){0}, 1, 0, (wu_color){255, 0, 0, 128});
    dot((wu_draw_style){0}, 1, 0, (wu_color){0, 0, 255, 128});
    dot((wu_draw_style){.additive = true}, 2, 0, (wu_color){255, 0, 0, 100});
    wu_image image = picture();
    assert_near(image.pixels[0], 200, 100, 0, 128);
    assert_near(image.pixels[1], 85, 0, 170, 192);
    assert_near(image.pixels[2], 255, 0, 0, 100);
    assert_near(image.pixels[3], 0, 0, 0, 0);
    wu_draw_begin(&list, 1, 1, (wu_color){200, 100, 0, 128});
    assert_near(picture().pixels[0], 200, 100, 0, 128);
}

static wu_color color_for(int number) {
    return (wu_color){(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16), 255};
}

// Wider than any texture, and more quads than are sent at once.
static void every_quad_of_a_huge_picture_lands_on_its_pixel(void **state) {
    enum { WIDTH = 16411, HEIGHT = 4 };
    wu_draw_begin(&list, WIDTH, HEIGHT, color_of('k'));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        dot((wu_draw_style){.additive = i / 1000 % 2}, i % WIDTH, i / WIDTH, color_for(i));
    wu_image image = picture();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        wu_color wanted = color_for(i);
        assert_memory_equal(&image.pixels[i], &wanted, sizeof wanted);
    }
    wu_draw_begin(&list, 1, 5000, color_of('k'));
    dot((wu_draw_style){0}, 0, 4500, color_of('r'));
    assert_near(picture().pixels[4500], 255, 0, 0, 255);
}

static void assert_letterbox(int width, int height, wu_rect wanted) {
    wu_rect screen = wu_letterbox_of(320, 180, width, height).screen;
    assert_memory_equal(&screen, &wanted, sizeof wanted);
}

static void the_screen_is_scaled_by_whole_numbers_between_black_bars(void **state) {
    assert_letterbox(1920, 1080, (wu_rect){0, 0, 1920, 1080});
    assert_letterbox(1000, 1000, (wu_rect){20, 230, 960, 540});
    assert_letterbox(160, 400, (wu_rect){0, 155, 160, 90});
    assert_letterbox(0, 0, (wu_rect){0, 0, 1, 1});
    assert_letterbox(1, 1, (wu_rect){0, 0, 1, 1});
    assert_letterbox(319, 181, (wu_rect){0, 1, 319, 179});
    assert_letterbox(65535, 65535, (wu_rect){127, 14407, 65280, 36720});

    sprite(2, (wu_quad){0, 0, 2, 0, 0, 2});
    wu_letterbox letterbox = wu_letterbox_of(2, 2, 8, 5);
    assert_true(wu_renderer_show(renderer, &list, &letterbox, &test_problems));
    wu_color pixels[5][8];
    gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    for (int y = 0; y < 5; y++) gl.ReadPixels(0, 4 - y, 8, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels[y]);
    assert_string_equal(letters_of((wu_image){8, 5, (const wu_color *)pixels}),
                        "kkrrggkk kkrrggkk kkbbwwkk kkbbwwkk kkkkkkkk");
}

static void the_screen_keeps_its_shape_in_any_window(void **state) {
    static const int screens[][2] = {{640, 360}, {160, 144}, {101, 333}};
    for (int i = 0; i < WU_COUNT(screens); i++)
        for (int width = 1; width < 40000; width += 1 + width / 9)
            for (int height = 1; height < 40000; height += 1 + height / 11) {
                int64_t across = screens[i][0], down = screens[i][1];
                wu_rect box = wu_letterbox_of((int)across, (int)down, width, height).screen;
                assert_true(box.x >= 0 && box.y >= 0 && box.width > 0 && box.height > 0);
                assert_in_range(width - box.width - 2 * box.x, 0, 1);
                assert_in_range(height - box.height - 2 * box.y, 0, 1);
                if (width >= across && height >= down) {
                    assert_true(box.width % across == 0 && box.width * down == box.height * across);
                    assert_true(box.width + across > width || box.height + down > height);
                } else {
                    assert_true(wu_abs(box.width * down - box.height * across) <
                                wu_max(across, down));
                    assert_true(box.width == width || box.height == height);
                }
            }
}

static void textures_are_shared_by_key_and_dropped_when_idle(void **state) {
    wu_textures textures = {0};
    const wu_image *used = image_of(1, "r");
    for (const char *letters = "grbrg"; *letters; letters++)
        wu_textures_bind(&textures, &gl, image_of(1, (char[]){*letters, 0}), &test_problems);
    for (int frame = 0; frame <= WU_TEXTURE_IDLE_FRAMES; frame++) {
        assert_int_equal(textures.count, 3);
        wu_textures_bind(&textures, &gl, used, &test_problems);
        wu_textures_age(&textures, &gl);
    }
    assert_int_equal(textures.count, 1);
    assert_int_equal(textures.items[0].key, used->key);
    wu_textures_free(&textures, &gl);
}

static void *no_function(const char *name) {
    return NULL;
}

static void what_cannot_be_drawn_is_reported(void **state) {
    assert_null(wu_renderer_open(no_function, &test_problems));
    assert_problem("no-opengl", "update the graphics driver");
    wu_image image = {gl.largest_texture + 1, 1, NULL, 1};
    wu_draw_begin(&list, 1, 1, color_of('k'));
    *wu_draw_quad(&list, &(wu_draw_style){.image = &image}) = (wu_quad){0};
    assert_false(wu_renderer_picture(renderer, &list, &test_arena, &image, &test_problems));
    assert_problem("too-large", "too large for this graphics card");
    wu_draw_begin(&list, 100000, 100000, color_of('k'));
    assert_false(wu_renderer_picture(renderer, &list, &test_arena, &image, &test_problems));
    assert_problem("too-large", "a picture cannot be 100000x100000");
    assert_false(wu_renderer_show(renderer, &list, &(wu_letterbox){0}, &test_problems));
    assert_problem("too-large", "cannot draw a screen of 100000x100000");
    assert_string_equal(sprite(2, (wu_quad){0, 0, 2, 0, 0, 2}), "rg bw");
}

static int open_renderer(void **state) {
    window =
        wu_window_open(&(wu_window_desc){.width = 8, .height = 5, .unseen = true}, &test_problems);
    if (window) renderer = wu_renderer_open(wu_window_gl_function, &test_problems);
    wu_problems_print(&test_problems, stderr);
    return renderer && wu_gl_load(&gl, wu_window_gl_function, &test_problems) ? 0 : -1;
}

static int close_renderer(void **state) {
    wu_draw_list_free(&list);
    wu_renderer_close(renderer);
    wu_window_close(window);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(sprites_are_placed_flipped_turned_scaled_and_tinted),
        TEST(a_neighbour_in_the_sheet_never_shows),
        TEST(quads_are_drawn_by_depth_then_order_then_as_added),
        TEST(alpha_blends_and_light_adds),
        TEST(a_transparent_picture_is_not_premultiplied),
        TEST(every_quad_of_a_huge_picture_lands_on_its_pixel),
        TEST(the_screen_is_scaled_by_whole_numbers_between_black_bars),
        TEST(the_screen_keeps_its_shape_in_any_window),
        TEST(textures_are_shared_by_key_and_dropped_when_idle),
        TEST(what_cannot_be_drawn_is_reported),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
