// Shapes and text, judged by how often each pixel is covered.
#include "support/test.h"

#include "assets/pixel_font.h"
#include "world/draw_shapes.h"
#include "world/draw_text.h"

#include <math.h>

enum { SIDE = 64 };

static const wu_draw_style style;
static const wu_color red = {255, 0, 0, 128};
static wu_draw_list list;
// '.' is empty, '#' white, 'o' another colour, and '2' covered more than once.
static char pixels[SIDE][SIDE + 1];

static void begin(int width, int height) {
    wu_draw_begin(&list, width, height, (wu_color){0});
}

// Gives the number of covered pixels.
static int paint(void) {
    int covered = 0;
    memset(pixels, 0, sizeof pixels);
    for (int y = 0; y < list.height; y++) memset(pixels[y], '.', list.width);
    for (int i = 0; i < list.quads.count; i++) {
        wu_quad quad = list.quads.items[i];
        assert_true(quad.x >= 0 && quad.x + quad.across_x <= (float)list.width);
        assert_true(quad.y >= 0 && quad.y + quad.down_y <= (float)list.height);
        assert_true(quad.x == floorf(quad.x) && quad.y == floorf(quad.y));
        for (int y = (int)quad.y; y < (int)(quad.y + quad.down_y); y++)
            for (int x = (int)quad.x; x < (int)(quad.x + quad.across_x); x++, covered++)
                pixels[y][x] = (char)(pixels[y][x] != '.' ? '2' : quad.color.g ? '#' : 'o');
    }
    for (int y = 0; y < list.height; y++) assert_null(strchr(pixels[y], '2'));
    return covered;
}

static const char *painted(void) {
    const char *rows = "";
    paint();
    for (int y = 0; y < list.height; y++)
        rows = wu_arena_format(&test_arena, "%s%s%s", rows, y ? " " : "", pixels[y]);
    return rows;
}

static void rectangles_are_filled_or_bordered(void **state) {
    begin(6, 4);
    wu_draw_rectangle(&list, &style, 0.6F, 0.4F, 4.4F, 4, 1, WU_WHITE);
    assert_string_equal(painted(), ".####. .#..#. .#..#. .####.");
    begin(6, 4);
    wu_draw_rectangle(&list, &style, 5, 3, -2, -2, 0, WU_WHITE);
    wu_draw_rectangle(&list, &style, -1, -1, 3, 3, 9, red);
    assert_string_equal(painted(), "oo.... oo.##. ...##. ......");
}

static void ellipses_are_round(void **state) {
    begin(7, 7);
    wu_draw_ellipse(&list, &style, 0, 0, 7, 7, 1, WU_WHITE);
    assert_string_equal(painted(), "..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..");
    begin(SIDE, SIDE);
    wu_draw_ellipse(&list, &style, 2, 2, 60, 40, 0, WU_WHITE);
    assert_in_range(paint(), 1870, 1900); // pi * 30 * 20 is 1885
}

static void a_border_is_the_edge_of_the_filled_ellipse_without_gaps(void **state) {
    char filled[SIDE][SIDE + 1];
    for (int size = 0; size < 30 * 30; size++) {
        int width = size % 30 + 1, height = size / 30 + 1;
        begin(32, 32);
        wu_draw_ellipse(&list, &style, 1, 1, (float)width, (float)height, 0, WU_WHITE);
        assert_true(paint() >= wu_max(width, height));
        memcpy(filled, pixels, sizeof filled);
        begin(32, 32);
        wu_draw_ellipse(&list, &style, 1, 1, (float)width, (float)height, 1, WU_WHITE);
        paint();
        for (int y = 1; y < 31; y++)
            for (int x = 1; x < 31; x++)
                if (filled[y][x] == '.' || filled[y - 1][x] == '.' || filled[y + 1][x] == '.' ||
                    filled[y][x - 1] == '.' || filled[y][x + 1] == '.')
                    assert_int_equal(pixels[y][x], filled[y][x]);
    }
}

static void lines_join_their_ends_the_same_from_either(void **state) {
    begin(6, 3);
    wu_draw_line(&list, &style, 0, 0, 5, 2, 1, WU_WHITE);
    assert_string_equal(painted(), "##.... ..##.. ....##");
    begin(6, 3);
    wu_draw_line(&list, &style, 5, 2, 0, 0, 0, WU_WHITE);
    wu_draw_line(&list, &style, 5, 0, 5, 0, 1, red);
    assert_string_equal(painted(), "##...o ..##.. ....##");
    begin(5, 3);
    wu_draw_line(&list, &style, 2, 1, 2, 9, 3, WU_WHITE);
    assert_string_equal(painted(), "..... .###. .###.");
}

static void wild_numbers_draw_only_what_is_on_the_screen(void **state) {
    const float wild[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e30F, 0, 5};
    const wu_text_style huge = {WU_WHITE, red, INT32_MAX, WU_ALIGN_CENTER, 1};
    for (int i = 0; i < 7 * 7 * 7; i++) {
        float a = wild[i % 7], b = wild[i / 7 % 7], c = wild[i / 49];
        begin(8, 8);
        wu_draw_line(&list, &style, a, b, b, c, c, WU_WHITE);
        paint();
        begin(8, 8);
        wu_draw_ellipse(&list, &style, a, a, b, b, c, WU_WHITE);
        paint();
        begin(8, 8);
        wu_draw_text(&list, &style, &huge, a, b, "\xFF\xE2\x82");
        paint();
    }
    begin(3, 3);
    wu_draw_line(&list, &style, -1e6F, -1e6F, 1e6F, 1e6F, 1, WU_WHITE);
    assert_string_equal(painted(), "#.. .#. ..#");
}

static void the_font_has_latin_greek_and_cyrillic(void **state) {
    wu_pixel_letter letter;
    for (const char *text = "A~éŁßΩλЖя€→"; *text;) {
        uint32_t character = wu_next_character(&text);
        assert_true(wu_pixel_letter_of(character, true, &letter));
        assert_true(wu_pixel_letter_of(character, false, &letter));
    }
    assert_false(wu_pixel_letter_of(0x1F600, false, &letter));
    assert_false(wu_pixel_letter_of(WU_NOT_UTF8, false, &letter));
}

static void an_outline_surrounds_text_and_covers_no_pixel_twice(void **state) {
    begin(13, 9);
    wu_draw_text(&list, &style, &(wu_text_style){WU_WHITE, red}, 1, 0, "LT");
    assert_string_equal(painted(), "ooo...ooooooo o#o...o#####o o#o...ooo#ooo o#o.....o#o.. "
                                   "o#o.....o#o.. o#o.....o#o.. o#o.....o#o.. o#ooooo.o#o.. "
                                   "o#####o.o#o..");
}

static const char *text_at(wu_text_style text_style, float x, const char *text) {
    text_style.color = WU_WHITE;
    text_style.font = &wu_mono_font;
    begin(SIDE, SIDE);
    wu_draw_text(&list, &style, &text_style, x, 0, text);
    assert_true(list.quads.count > 0);
    return painted();
}

static void text_is_aligned_and_scaled(void **state) {
    const wu_text_style plain = {0};
    assert_string_equal(text_at((wu_text_style){.align = WU_ALIGN_RIGHT}, 24, "Ωb\nabcd"),
                        text_at(plain, 0, "  Ωb\nabcd"));
    assert_string_equal(text_at((wu_text_style){.align = WU_ALIGN_CENTER}, 12, "Ωb\nabcd"),
                        text_at(plain, 0, " Ωb\nabcd"));
    int ink = paint();
    text_at((wu_text_style){.scale = 2}, 0, " Ωb\nabcd");
    assert_int_equal(paint(), ink * 4);
}

static void text_wraps_at_spaces_and_within_long_words(void **state) {
    const wu_text_style plain = {0}, narrow = {.wrap_width = 35};
    assert_string_equal(text_at(narrow, 0, "ab cd  éé ffggffgg"),
                        text_at(plain, 0, "ab cd\néé\nffggf\r\nfgg"));
    assert_string_equal(text_at(narrow, 0, "abcde \nf"), text_at(plain, 0, "abcde\nf"));
    wu_text_size size = wu_measure_text(
        &(wu_text_style){.scale = 2, .wrap_width = 60, .font = &wu_mono_font}, "abc дежз");
    assert_int_equal(size.width, 48);
    assert_int_equal(size.height, 48);
    assert_int_equal(wu_measure_text(&plain, "").height, 0);
    assert_int_equal(wu_measure_text(&(wu_text_style){.wrap_width = 1}, "abc").height, 33);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(rectangles_are_filled_or_bordered),
        TEST(ellipses_are_round),
        TEST(a_border_is_the_edge_of_the_filled_ellipse_without_gaps),
        TEST(lines_join_their_ends_the_same_from_either),
        TEST(wild_numbers_draw_only_what_is_on_the_screen),
        TEST(the_font_has_latin_greek_and_cyrillic),
        TEST(an_outline_surrounds_text_and_covers_no_pixel_twice),
        TEST(text_is_aligned_and_scaled),
        TEST(text_wraps_at_spaces_and_within_long_words),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    wu_draw_list_free(&list);
    return failed;
}
