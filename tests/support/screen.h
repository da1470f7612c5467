// Real pictures of the game under test. Its palettes are made so that a pixel spells out its slot
// and shade: 0 to 3 are those of "stone", a to d those of "paint", and ? is any other colour.
#ifndef WU_TESTS_SCREEN_H
#define WU_TESTS_SCREEN_H

#include "support/play.h"

#include "platform/window.h"
#include "render/renderer.h"
#include "world/frame.h"

#define STONE "['#100000', '#100001', '#100002', '#100003']"
#define PAINT "['#200000', '#200001', '#200002', '#200003']"
// Fills the screen, in columns of the four greys.
#define FLOOR "{'image': 'ramp.pixels.json', 'repeat_x': true, 'repeat_y': true, 'name': 'floor'}"

static wu_window *window;
static wu_renderer *renderer;

static inline int open_renderer(void **state) {
    window =
        wu_window_open(&(wu_window_desc){.width = 8, .height = 8, .unseen = true}, &test_problems);
    if (window) renderer = wu_renderer_open(wu_window_gl_function, &test_problems);
    wu_problems_print(&test_problems, stderr);
    return renderer ? 0 : -1;
}

static inline int close_renderer(void **state) {
    wu_renderer_close(renderer);
    wu_window_close(window);
    return 0;
}

// `more` is further fields of "palettes"; NULL makes a game in full colour.
static inline void put_game(const char *more) {
    put_json("game.json",
             "{'scene': 'main.scene.json', 'screen': [32, 16], 'components': {%s%s%s}}",
             more ? "'palettes': {'slots': {'stone': " STONE ", 'paint': " PAINT "}" : "",
             more ? more : "", more ? "}" : "");
    put_json("ramp.pixels.json", "{'palette': {'0': '#000', '1': '#555', '2': '#aaa', '3': '#fff'},"
                                 " 'pivot': [0, 0], 'frames': {'ramp': ['0123']}}");
}

static inline wu_image screen(void) {
    wu_draw_list list = {0};
    wu_image image = {0};
    wu_world_draw(world, WU_ONE, &list);
    bool drawn = wu_renderer_picture(renderer, &list, &test_arena, &image, &test_problems);
    wu_draw_list_free(&list);
    if (!drawn) assert_no_problems();
    return image;
}

// Rows follow each other with nothing between.
static inline const char *spelt_screen(void) {
    wu_image image = screen();
    char *letters = WU_NEW(&test_arena, char, image.width *image.height + 1);
    for (int i = 0; i < image.width * image.height; i++) {
        wu_color color = image.pixels[i];
        bool known = (color.r == 16 || color.r == 32) && !color.g && color.b < 4 && color.a == 255;
        letters[i] = (char)(known ? (color.r == 16 ? '0' : 'a') + color.b : '?');
    }
    return letters;
}

#define assert_row(y, start)                                                                       \
    assert_string_equal(                                                                           \
        wu_arena_text(&test_arena, spelt_screen() + (ptrdiff_t)(y)*32, strlen(start)), start)

static inline const char *color_at(int x, int y) {
    wu_color color = screen().pixels[y * 32 + x];
    return wu_arena_format(&test_arena, "#%02x%02x%02x", color.r, color.g, color.b);
}

#endif
