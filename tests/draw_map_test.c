#include "support/test.h"

#include "world/draw_map.h"

enum { SIDE = 40 };

static const wu_image image = {64, 64};
static const wu_tile_frame frames[] = {{1, 100}, {2, 50}};
static const wu_tile tiles[] = {
    {0},
    {&image, {0, 0, 16, 8}, 16, 8},
    {&image, {16, 0, 20, 50}, 20, 50, -30, 7},
    {&image, {32, 0, 16, 8}, 16, 8, .frames = frames, .frame_count = 2},
};

static uint32_t cells[SIDE * SIDE];
static wu_map_layer layer;
static wu_map map;
static wu_draw_list list;

static int set_up(void **state) {
    memset(cells, 0, sizeof cells);
    layer = (wu_map_layer){.visible = true,
                           .parallax_x = 1,
                           .parallax_y = 1,
                           .area = {0, 0, SIDE, SIDE},
                           .cells = cells};
    map = (wu_map){.width = SIDE,
                   .height = SIDE,
                   .tile_width = 16,
                   .tile_height = 8,
                   .tiles = tiles,
                   .tile_count = WU_COUNT(tiles),
                   .layers = &layer,
                   .layer_count = 1};
    return 0;
}

static int tear_down(void **state) {
    wu_draw_list_free(&list);
    return 0;
}

#define DRAW_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

static const wu_quad *draw(wu_map_view view, int side) {
    wu_draw_begin(&list, side, side, WU_WHITE);
    wu_draw_map(&list, &map, &view);
    return list.quads.items;
}

static void a_small_screen_shows_just_its_part_of_the_whole_picture(void **state) {
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = 1 + (i % 7 == 0);
    layer.area = (wu_rect){-13, -9, SIDE, SIDE};
    map.hex_side = 4;
    for (int variant = 0; variant < 16; variant++) {
        map.orientation = variant % 4;
        map.stagger_x = variant & 4;
        map.stagger_even = variant & 8;
        wu_fixed x, y;
        wu_map_cell_corner(&map, variant - 8, 3, &x, &y);
        const wu_quad *all = draw((wu_map_view){wu_floor(x) - 2000, wu_floor(y) - 2000}, 4000);
        assert_int_equal(list.quads.count, SIDE * SIDE);
        wu_quad expected[SIDE * SIDE];
        int count = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            wu_quad quad = all[i];
            quad.x -= 2000;
            quad.y -= 2000;
            if (quad.x < 50 && quad.y < 50 && quad.x + quad.across_x > 0 &&
                quad.y + quad.down_y > 0)
                expected[count++] = quad;
        }
        const wu_quad *part = draw((wu_map_view){wu_floor(x), wu_floor(y)}, 50);
        assert_in_range(count, 20, 200);
        assert_int_equal(list.quads.count, count);
        for (int i = 0; i < count; i++)
            assert_true(part[i].x == expected[i].x && part[i].y == expected[i].y);
    }
}

static void a_diagonal_flip_keeps_the_bottom_left_corner(void **state) {
    cells[SIDE * 3] = 1 | WU_FLIP_DIAGONAL | WU_FLIP_X;
    const wu_quad *quad = draw((wu_map_view){0}, 100);
    assert_true(quad->x == 8 && quad->y == 16 && quad->across_y == 16 && quad->down_x == -8);
}

static void an_animated_tile_loops_through_its_frames(void **state) {
    cells[SIDE * 8 + 3] = 3;
    assert_int_equal(draw((wu_map_view){.milliseconds = 99}, 100)->left, 0);
    assert_int_equal(draw((wu_map_view){.milliseconds = 100}, 100)->left, 16);
    assert_int_equal(draw((wu_map_view){.milliseconds = 150}, 100)->left, 0);
}

static void parallax_counts_from_the_screens_middle_to_the_origin(void **state) {
    cells[4] = 1;
    layer.parallax_x = 0.5;
    map.parallax_origin_x = wu_whole(50);
    assert_true(draw((wu_map_view){.left = 0, .parallax = true}, 100)->x == 64);
    assert_true(draw((wu_map_view){.left = 20, .parallax = true}, 100)->x == 54);
    assert_true(draw((wu_map_view){.left = 20}, 100)->x == 44);
}

static void rows_that_are_sorted_by_y_stand_on_their_base(void **state) {
    cells[SIDE * 5 + 3] = 2;
    layer.sort_by_y = true;
    draw((wu_map_view){.top = 10}, 100);
    assert_true(list.batches.items[0].style.order == 6 * 8 - 10);
}

static void a_repeated_image_fills_the_screen_far_from_the_origin(void **state) {
    layer.sort = WU_LAYER_IMAGE;
    layer.image = &image;
    layer.repeat_x = true;
    assert_true(draw((wu_map_view){.left = -64000000040}, 100)->x == -24);
    assert_int_equal(list.quads.count, 2);
    draw((wu_map_view){.tiles_only = true}, 100);
    assert_int_equal(list.quads.count, 0);
}

static void an_object_that_became_an_entity_is_not_drawn_twice(void **state) {
    wu_map_object object = {
        .sort = WU_OBJECT_TILE, .cell = 1, .visible = true, .width = WU_ONE, .height = WU_ONE};
    layer = (wu_map_layer){
        .sort = WU_LAYER_OBJECTS, .visible = true, .objects = &object, .object_count = 1};
    wu_map_layer both[] = {layer, layer};
    both[1].offset_x = wu_whole(30);
    map.layers = both;
    map.layer_count = 2;
    assert_true(draw((wu_map_view){.taken = (const bool[]){true, false}}, 100)->x == 30);
    assert_int_equal(list.quads.count, 1);
}

static void text_lies_where_in_its_box_it_is_aligned(void **state) {
    wu_map_object object = {.sort = WU_OBJECT_TEXT,
                            .visible = true,
                            .width = wu_whole(80),
                            .height = wu_whole(60),
                            .text = "H",
                            .text_color = WU_WHITE,
                            .text_height = 24};
    layer = (wu_map_layer){.sort = WU_LAYER_OBJECTS,
                           .visible = true,
                           .tint = WU_WHITE,
                           .objects = &object,
                           .object_count = 1};
    wu_quad top_left = *draw((wu_map_view){0}, 100);
    object.text_across = 1;
    object.text_down = 2;
    const wu_quad *moved = draw((wu_map_view){0}, 100);
    assert_true(moved->x - top_left.x == 40 - 6 && moved->y - top_left.y == 60 - 22);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(a_small_screen_shows_just_its_part_of_the_whole_picture),
        DRAW_TEST(a_diagonal_flip_keeps_the_bottom_left_corner),
        DRAW_TEST(an_animated_tile_loops_through_its_frames),
        DRAW_TEST(parallax_counts_from_the_screens_middle_to_the_origin),
        DRAW_TEST(rows_that_are_sorted_by_y_stand_on_their_base),
        DRAW_TEST(a_repeated_image_fills_the_screen_far_from_the_origin),
        DRAW_TEST(an_object_that_became_an_entity_is_not_drawn_twice),
        DRAW_TEST(text_lies_where_in_its_box_it_is_aligned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
