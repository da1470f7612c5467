// TrueType and OpenType files, .font.json, and what is drawn from them.
#include "support/test.h"

#include "play/project.h"
#include "world/draw_text.h"

static wu_project project;
static wu_draw_list list;

static int leave(void **state) {
    wu_project_close(&project);
    wu_draw_list_free(&list);
    return leave_scratch(state);
}

#define FONT_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave)

static void add_number(wu_buffer *to, size_t number, int size) {
    while (size--) wu_buffer_add(to, &(uint8_t){(uint8_t)(number >> size * 8)}, 1);
}

// A pixel font of 8 pixels to the em, each 8 units wide. Its "A" and "あ" are a block of 3 x 5
// pixels that advances by 5. Before another it is kerned by 1 in "kern", and in the compact font by
// 2 in an extension lookup of "GPOS". In the other font, "B" is made of "A".
static wu_bytes block_font(bool compact) {
    static const char *const tables[][2] = {
        {"cmap", "0000 0001 0003 000a 0000000c 000c 0000 00000028 00000000 00000002"
                 "00000041 00000042 00000001 00003042 00003042 00000001"},
        {"head", "00010000 00000000 00000000 5f0f3cf5 0000 0040 0000000000000000 0000000000000000"
                 "0000 0000 0018 0028 0000 0008 0002 0000 0000"},
        {"hhea",
         "00010000 0030 fff0 0000 0028 0000 0000 0018 0001 0000 0000 0000000000000000 0000 0003"},
        {"hmtx", "0028 0000 0028 0000 0028 0000"},
        {"kern", "0000 0001 0000 0014 0001 0001 0006 0000 0000 0001 0001 fff8"},
        {"maxp", "00005000 0003"},
        {"GPOS", "00010000 0000 000a 0018 0001 6b65726e 0008 0000 0001 0000 0001 0004"
                 "0009 0000 0001 0008 0001 0002 00000008"
                 "0001 000c 0005 0000 0001 0012 0001 0001 0001 0001 0001 0000 fff0"},
        {"CFF ", "01000401 0001 01 0102 78 0001 01 0103 a011 0000 0000"
                 "0003 01 01020a0b 0e 8b16 b3a363 07 0e0e 0e"},
        {"glyf", "0001 0000 0000 0018 0028 0003 0000 31353315 18 2828 00"
                 "ffff 0000 0000 0018 0028 0002 0001 0000"},
        {"loca", "0000 0000 000b 0013"}};
    int count = 8;
    wu_buffer file = {0}, body = {0};
    add_number(&file, compact ? 0x4F54544F : 0x10000, 4);
    add_number(&file, (size_t)count << 16, 4);
    add_number(&file, 0, 4);
    for (int i = 0; i < count; i++) {
        const char *const *table = tables[i + (i >= 6 && !compact) * 2];
        size_t start = body.length;
        for (const char *at = table[1]; *(at += *at == ' '); at += 2)
            add_number(&body, strtoul((char[]){at[0], at[1], 0}, NULL, 16), 1);
        wu_buffer_add(&file, table[0], 4);
        add_number(&file, 0, 4);
        add_number(&file, 12 + count * 16 + start, 4);
        add_number(&file, body.length - start, 4);
    }
    wu_buffer_add(&file, body.bytes, body.length);
    free(body.bytes);
    return (wu_bytes){wu_arena_adopt(&test_arena, file.bytes, file.length), file.length};
}

static void put_font(const char *path, wu_bytes file) {
    assert_true(wu_write_file(path, file.bytes, file.size, &test_problems));
}

static const wu_font *load(const char *path) {
    if (!project.catalogue) assert_true(wu_project_open(&project, ".", NULL, &test_problems));
    const wu_asset *asset = wu_load(project.catalogue, path, "font", (wu_place){0}, &test_problems);
    return asset ? asset->data : NULL;
}

static int width_of(const wu_font *font, int size, const char *text) {
    return wu_measure_text(&(wu_text_style){.font = font, .size = size}, text).width;
}

static void draw(wu_text_style style, const char *text) {
    style.color = WU_WHITE;
    wu_draw_begin(&list, 1000, 1000, (wu_color){0});
    wu_draw_text(&list, &(wu_draw_style){0}, &style, 0, 0, text);
}

static void a_crisp_font_is_whole_pixels_from_either_kind_of_outline(void **state) {
    for (int compact = 0; compact < 2; compact++) {
        put_font("a.otf", block_font(compact));
        put_json("a.font.json", "{'face': 'a.otf', 'size': 8, 'crisp': true}");
        const wu_font *font = load("a.font.json");
        assert_no_problems();
        assert_int_equal(width_of(font, 0, "A"), 5);
        assert_int_equal(width_of(font, 40, "AA"), compact ? 8 : 9);
        draw((wu_text_style){.font = font, .scale = 2}, compact ? "A" : "B");
        assert_int_equal(list.quads.count, 1);
        wu_quad block = list.quads.items[0];
        assert_true(block.x == 0 && block.y == 2 && block.across_x == 6 && block.down_y == 10);
        wu_project_close(&project);
    }
}

static void a_missing_letter_comes_from_the_next_font_and_last_from_the_pixel_font(void **state) {
    put_font("a.ttf", block_font(false));
    put_json("a.font.json", "{'face': 'a.ttf', 'size': 8, 'crisp': true}");
    put_json("b.font.json", "{'face': 'pixel', 'fallback': ['a.font.json'], 'line_height': 15}");
    assert_int_equal(width_of(load("b.font.json"), 0, "Aあ"), 6 + 5);
    assert_int_equal(wu_line_height(&(wu_text_style){.font = load("b.font.json")}), 15);
    assert_int_equal(width_of(load("a.font.json"), 0, "Aя"), 5 + 6);
    assert_int_equal(width_of(NULL, 0, "あ"), width_of(NULL, 0, "\xFF"));
}

static void the_smooth_font_scales_and_kerns(void **state) {
    const wu_font *sans = load("stock/fonts/sans.font.json");
    // DejaVu Sans has 2048 units to the em, of which "H" takes 1540, and a line 2384.
    assert_int_equal(width_of(sans, 256, "HHHH"), 770);
    assert_int_equal(wu_line_height(&(wu_text_style){.font = sans, .size = 64, .scale = 2}), 149);
    assert_true(width_of(sans, 100, "AVAV") < width_of(sans, 100, "AAVV") - 8);
}

static void smooth_letters_are_made_once_and_cut_at_the_clip(void **state) {
    wu_text_style style = {.font = load("stock/fonts/sans.font.json")};
    draw(style, "Hi");
    uint64_t key = list.batches.items[0].style.image->key;
    style.clip = (wu_rect){4, 8, 6, 5};
    draw(style, "Hi");
    assert_int_equal(list.batches.items[0].style.image->key, key);
    assert_int_equal(list.quads.count, 1);
    wu_quad part = list.quads.items[0];
    assert_true(part.x == 4 && part.y == 8 && part.across_x == 6 && part.height == 5);
    style.clip = (wu_rect){0};
    draw(style, "Ho");
    assert_int_not_equal(list.batches.items[0].style.image->key, key);
}

static void letters_are_forgotten_when_there_are_too_many(void **state) {
    wu_text_style style = {.font = load("stock/fonts/sans.font.json"), .size = 400};
    bool forgot = false;
    for (; style.size < 512 && !forgot; style.size++) {
        draw(style, "WM");
        wu_draw_begin(&list, 1, 1, (wu_color){0});
        forgot = !list.inks;
    }
    assert_true(forgot);
}

static void a_file_that_is_cut_short_anywhere_is_refused(void **state) {
    for (int compact = 0; compact < 2; compact++)
        for (wu_bytes file = block_font(compact); file.size--;) {
            const char *damage = NULL;
            assert_null(wu_open_truetype(&test_arena, file, &damage));
            assert_non_null(damage);
        }
    put_font("a.ttf", (wu_bytes){block_font(false).bytes, 200});
    assert_null(load("a.ttf"));
    assert_problem("bad-font", "this font cannot be read: it is cut short");
}

static void a_letter_that_is_made_of_itself_is_refused(void **state) {
    wu_bytes file = block_font(false);
    ((char *)file.bytes)[file.size - 11] = 2;
    put_font("a.ttf", file);
    assert_null(load("a.ttf"));
    assert_problem("bad-font", "its outlines are damaged");
}

static void no_changed_byte_does_harm(void **state) {
    int refused = 0, drawn = 0;
    for (int compact = 0; compact < 2; compact++) {
        wu_bytes file = block_font(compact);
        for (size_t i = 0; i < file.size * 3; i++) {
            uint8_t *byte = (uint8_t *)file.bytes + i / 3, before = *byte;
            *byte = (uint8_t[]){0, 0x7F, 0xFF}[i % 3];
            wu_arena arena = {0};
            const char *damage;
            wu_font font = {{{wu_open_truetype(&arena, file, &damage), 8}}, 1};
            if (font.faces[0].outlines) draw((wu_text_style){.font = &font}, "AABあz");
            ++*(damage ? &refused : &drawn);
            wu_draw_list_free(&list);
            wu_arena_free(&arena);
            *byte = before;
        }
    }
    assert_true(refused > 100 && drawn > 100);
}

static void mistakes_in_a_font_file_are_told(void **state) {
    put_json("a.font.json", "{'face': 'pixel', 'size': 20}");
    put_json("b.font.json", "{'face': 'serif'}");
    put_json("c.font.json", "{'face': 'sans', 'fallback': ['c.font.json']}");
    put_json("d.font.json", "{'face': 'sans', 'languages': {'Japanese': 'pixel'}}");
    assert_false(load("a.font.json") || load("b.font.json") || load("c.font.json") ||
                 load("d.font.json"));
    assert_problem("out-of-range", "a.font.json:1:27: the pixel font has one size");
    assert_problem("wrong-type", "\"sans\" or a font's path");
    assert_problem("cycle", "c.font.json -> c.font.json");
    assert_problem("bad-language", "d.font.json:1:32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FONT_TEST(a_crisp_font_is_whole_pixels_from_either_kind_of_outline),
        FONT_TEST(a_missing_letter_comes_from_the_next_font_and_last_from_the_pixel_font),
        FONT_TEST(the_smooth_font_scales_and_kerns),
        FONT_TEST(smooth_letters_are_made_once_and_cut_at_the_clip),
        FONT_TEST(letters_are_forgotten_when_there_are_too_many),
        FONT_TEST(a_file_that_is_cut_short_anywhere_is_refused),
        FONT_TEST(a_letter_that_is_made_of_itself_is_refused),
        FONT_TEST(no_changed_byte_does_harm),
        FONT_TEST(mistakes_in_a_font_file_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
