// Aseprite files, written here byte by byte. The corpus holds real ones against their pictures.
#include "support/test.h"

#include "import/aseprite/sprite.h"
#include "import/importers.h"

#include <zlib.h>

#define RED 0xFF0000FFU
#define GREEN 0xFF00FF00U
#define BLUE 0xFFFF0000U

static wu_buffer file;
static size_t frame_start, chunk_start;
static wu_registry registry;

// Each letter stands for one argument: a byte, a word, a double word, a string, or so many zeroes.
static void put(const char *shape, ...) {
    va_list arguments;
    va_start(arguments, shape);
    for (; *shape; shape++) {
        if (*shape == 's') {
            const char *text = va_arg(arguments, const char *);
            put("w", (int)strlen(text));
            wu_buffer_add(&file, text, strlen(text));
            continue;
        }
        uint32_t number = va_arg(arguments, uint32_t);
        uint32_t size = *shape == 'b' ? 1 : *shape == 'w' ? 2 : *shape == 'd' ? 4 : number;
        for (uint32_t i = 0; i < size; i++)
            wu_buffer_add(&file, &(uint8_t){(uint8_t)(*shape == '0' ? 0 : number >> 8 * i)}, 1);
    }
    va_end(arguments);
}

static void close_sized(size_t *start) {
    for (int i = 0; i < 4 && *start; i++)
        file.bytes[*start + i] = (char)((file.length - *start) >> 8 * i);
    *start = 0;
}

static void begin(int width, int height, int depth, int flags) {
    file.length = frame_start = chunk_start = 0;
    put("dwwwwwdw0", 0, 0xA5E0, 0, width, height, depth, flags, 100, 108);
}

static void frame(int milliseconds) {
    close_sized(&chunk_start);
    close_sized(&frame_start);
    file.bytes[6]++;
    frame_start = file.length;
    put("dwww0", 0, 0xF1FA, 0, milliseconds, 6);
}

static void chunk(int sort) {
    close_sized(&chunk_start);
    file.bytes[frame_start + 6]++;
    chunk_start = file.length;
    put("dw", 0, sort);
}

static void layer(int flags, int sort, int depth, int mode, int opacity) {
    chunk(0x2004);
    put("wwwdwb0sd", flags, sort, depth, 0, mode, opacity, 3, "layer", 0);
}

static void cel(int index, int x, int z, int sort) {
    chunk(0x2005);
    put("wwwbww0", index, x, 0, 255, sort, z, 5);
}

static void dot(int index, int x, int z, uint32_t color) {
    cel(index, x, z, 0);
    put("wwd", 1, 1, color);
}

static void put_packed(const uint32_t *items, size_t count, bool with_size) {
    uint8_t packed[256];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, (const Bytef *)items, count * 4), Z_OK);
    if (with_size) put("d", (uint32_t)size);
    wu_buffer_add(&file, packed, size);
}

static int forget(void **state) {
    wu_catalogue_close(registry.catalogue);
    wu_registry_free(&registry);
    registry = (wu_registry){0};
    return 0;
}

static const wu_sheet *load(size_t size) {
    close_sized(&chunk_start);
    close_sized(&frame_start);
    FILE *stream = fopen("a.aseprite", "wb");
    fwrite(file.bytes, 1, size < file.length ? size : file.length, stream);
    fclose(stream);
    forget(NULL);
    wu_add_aseprite_kind(&registry);
    const wu_asset *asset = wu_load(wu_catalogue_open(&registry, ""), "a.aseprite", "sheet",
                                    (wu_place){0}, &test_problems);
    return asset ? asset->data : NULL;
}

static void assert_pixels(const uint32_t *wanted, int count) {
    const wu_sheet *sheet = load(SIZE_MAX);
    assert_no_problems();
    assert_int_equal(sheet->image.width * sheet->image.height, count);
    assert_memory_equal(sheet->image.pixels, wanted, sizeof *wanted * count);
}

#define ASSERT_PIXELS(...)                                                                         \
    assert_pixels((uint32_t[]){__VA_ARGS__}, WU_COUNT(((uint32_t[]){__VA_ARGS__})))

static void hidden_groups_and_references_are_left_out_and_z_reorders(void **state) {
    begin(3, 1, 32, 1);
    frame(100);
    layer(1, 0, 0, 0, 255), layer(1, 0, 0, 0, 255);
    layer(0, 1, 0, 0, 255), layer(1, 0, 1, 0, 255), layer(65, 0, 0, 0, 255);
    dot(0, 0, 0, RED), dot(1, 0, 0, GREEN), dot(3, 1, 0, BLUE), dot(4, 2, 0, BLUE);
    frame(100);
    dot(0, 0, 1, RED);
    cel(1, 0, 0, 1), put("w", 0);
    frame(100);
    cel(1, 2, 0, 1), put("w", 0);
    ASSERT_PIXELS(GREEN, 0, 0, RED, 0, 0, 0, 0, GREEN);
}

static void a_group_has_its_opacity_as_a_whole_only_where_the_file_says(void **state) {
    for (int flags = 1; flags <= 3; flags += 2) {
        begin(1, 1, 32, flags);
        frame(100);
        layer(1, 1, 0, 0, 51), layer(1, 0, 1, 0, 255), layer(1, 0, 1, 0, 255);
        dot(1, 0, 0, RED), dot(2, 0, 0, GREEN);
        ASSERT_PIXELS(flags == 3 ? 0x3300FF00U : GREEN);
    }
}

static void indexed_frames_use_their_own_palette_and_a_clear_index(void **state) {
    begin(2, 1, 8, 1);
    frame(100);
    chunk(0x0004), put("wbbbbbbbb", 1, 0, 2, 0, 0, 255, 255, 0, 0);
    layer(1, 0, 0, 0, 255);
    cel(0, 0, 0, 0), put("wwbb", 2, 1, 0, 1);
    frame(100);
    chunk(0x2019), put("ddd0wd", 2, 1, 1, 8, 0, GREEN);
    cel(0, 0, 0, 1), put("w", 0);
    ASSERT_PIXELS(0, RED, 0, GREEN);
}

static void make_tilemap(void) {
    enum { ACROSS = 1 << 30, DOWN = 1 << 29, DIAGONAL = 1 << 28 };
    begin(8, 2, 32, 1);
    frame(100);
    chunk(0x2023), put("dddww0s", 0, 6, 2, 2, 2, 16, "tiles");
    put_packed((uint32_t[]){0, 0, 0, 0, RED, GREEN, BLUE, 0}, 8, true);
    layer(1, 2, 0, 0, 255);
    cel(0, 0, 0, 3), put("wwwdddd0", 4, 1, 32, 0xFFFF, ACROSS, DOWN, DIAGONAL, 10);
    put_packed((uint32_t[]){1 | ACROSS, 1 | DOWN, 1 | DIAGONAL, 9}, 4, false);
}

static void tiles_flip(void **state) {
    make_tilemap();
    ASSERT_PIXELS(GREEN, RED, BLUE, 0, RED, BLUE, 0, 0, 0, BLUE, RED, GREEN, GREEN, 0, 0, 0);
}

// Worked out from the W3C's formulas. The corpus has pictures of the other modes.
static void the_modes_blend(void **state) {
    const wu_color under = {51, 102, 204, 255}, over = {102, 204, 153, 255};
    const struct {
        int mode;
        wu_color wanted;
    } cases[] = {{4, {51, 102, 153, 255}},   {6, {85, 255, 255, 255}},  {7, {0, 64, 170, 255}},
                 {11, {112, 143, 112, 255}}, {13, {67, 101, 169, 255}}, {14, {32, 134, 83, 255}},
                 {17, {0, 0, 51, 255}},      {18, {128, 128, 255, 255}}};
    for (int i = 0; i < WU_COUNT(cases); i++) {
        wu_color got = wu_ase_blend(cases[i].mode, under, over, 1);
        assert_memory_equal(&got, &cases[i].wanted, sizeof got);
    }
}

static void make_animation(void) {
    begin(8, 8, 32, 1);
    frame(100);
    layer(1, 0, 0, 0, 255);
    chunk(0x2018), put("w0", 4, 8);
    put("wwbw0s", 0, 2, 1, 0, 10, "back"), put("wwbw0s", 0, 2, 2, 0, 10, "sway");
    put("wwbw0s", 0, 2, 3, 3, 10, "thrice"), put("wwbw0s", 1, 2, 0, 1, 10, "once");
    chunk(0x2022), put("dddsddddddd", 1, 2, 0, "pivot", 0, 1, 1, 4, 4, 2, 3);
    chunk(0x2022), put("dddsdddddddddd", 2, 0, 0, "hat", 1, 6, 2, 4, 3, 2, 0, 0, 0, 0);
    frame(250);
    dot(0, 0, 0, RED);
    chunk(0x2020), put("ds", 1, "footstep");
    frame(50);
}

static const wu_clip *assert_clip(const wu_sheet *sheet, const char *name, const char *frames,
                                  bool loops) {
    const wu_clip *clip = wu_clip_named(sheet, wu_intern(&registry, name));
    char got[16] = {0};
    for (int i = 0; i < clip->step_count && i < 15; i++)
        got[i] = (char)('0' + clip->steps[i].frame);
    assert_string_equal(got, frames);
    assert_int_equal(clip->loops, loops);
    return clip;
}

static void tags_and_slices_are_clips(void **state) {
    make_animation();
    const wu_sheet *sheet = load(SIZE_MAX);
    assert_no_problems();
    assert_clip(sheet, "back", "210", true);
    assert_clip(sheet, "sway", "0121", true);
    assert_clip(sheet, "thrice", "2101210", false);
    assert_clip(sheet, "all", "012", true);
    assert_clip(sheet, "2", "2", true);
    const wu_clip *once = assert_clip(sheet, "once", "12", false);
    assert_int_equal(once->steps[0].ends, WU_ONE / 4);
    assert_int_equal(once->steps[1].ends, WU_ONE * 3 / 10);
    assert_string_equal(once->steps[0].event, "footstep");
    assert_true(sheet->frames[2].pivot_x == 3 && sheet->frames[2].pivot_y == 4);
    const wu_sheet_frame *hat = &sheet->frames[assert_clip(sheet, "hat", "3", true)->steps->frame];
    assert_memory_equal(&hat->source, (&(wu_rect){14, 2, 2, 3}), sizeof hat->source);
}

static void damage_gets_a_message(void **state) {
    void (*const makers[])(void) = {make_tilemap, make_animation};
    for (int i = 0; i < WU_COUNT(makers); i++) {
        makers[i]();
        assert_non_null(load(SIZE_MAX));
        for (size_t size = 0; size < file.length; size++) {
            assert_null(load(size));
            assert_problem("bad-sprite", "from Aseprite");
            wu_problems_free(&test_problems);
        }
        for (size_t at = 0; at < file.length; at++) {
            // The high bytes of its size only make it slow.
            char flip = (char)(at == 9 || at == 11 ? 0 : 1 << at % 8);
            file.bytes[at] = (char)(file.bytes[at] ^ flip);
            assert_true(load(SIZE_MAX) || test_problems.count);
            file.bytes[at] = (char)(file.bytes[at] ^ flip);
            wu_problems_free(&test_problems);
        }
    }
    begin(65535, 65535, 32, 1);
    frame(100);
    assert_null(load(SIZE_MAX));
    assert_problem("too-large", "16384 pixels a side");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(hidden_groups_and_references_are_left_out_and_z_reorders),
        TEST(a_group_has_its_opacity_as_a_whole_only_where_the_file_says),
        TEST(indexed_frames_use_their_own_palette_and_a_clear_index),
        TEST(tiles_flip),
        TEST(the_modes_blend),
        TEST(tags_and_slices_are_clips),
        TEST(damage_gets_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
