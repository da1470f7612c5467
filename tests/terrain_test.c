// What collides in a map.
#include "support/level.h"

enum { PLAIN = 1, SOLID, SLAB, RAMP, TALL };

#define UNITS(number) ((number)*WU_ONE)

static const wu_map_shape slab = {0, UNITS(12), UNITS(10), UNITS(4)};
static const wu_map_shape ramp = {0, 0, UNITS(16), UNITS(16), .sunk_left = UNITS(16)};
static const wu_map_shape tall = {0, UNITS(-24), UNITS(16), UNITS(40)};
static const wu_tile tiles[] = {
    [SOLID] = {.surface.solid = true},
    [SLAB] = {.shapes = &slab, .shape_count = 1},
    [RAMP] = {.shapes = &ramp, .shape_count = 1},
    [TALL] = {.shapes = &tall, .shape_count = 1},
};

static wu_map map;

static void open_map(int orientation, const wu_map_layer *layers, int count) {
    LEVEL("' '", THING("unused", 0, 0, ""));
    map = (wu_map){orientation,
                   2,
                   2,
                   16,
                   16,
                   .tiles = tiles,
                   .tile_count = WU_COUNT(tiles),
                   .layers = layers,
                   .layer_count = count};
    wu_begin_scene(world, wu_scene_asset(world), &map);
}

static bool is_solid(double x, double y) {
    return !wu_box_is_free(world, (wu_box){point(x, y), point(x, y)}, WU_LAYER_WORLD);
}

// A cell as four rows of four, with # where it is solid.
static void assert_cell(uint32_t cell, const char *expected) {
    open_map(WU_ORTHOGONAL, &(wu_map_layer){.area = {0, 0, 1, 1}, .cells = &cell}, 1);
    char seen[] = ".... .... .... ....";
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            if (is_solid(column * 4 + 1.5, row * 4 + 3)) seen[row * 5 + column] = '#';
    assert_string_equal(seen, expected);
}

static void shapes_flip_with_their_tiles(void **state) {
    assert_cell(PLAIN, ".... .... .... ....");
    assert_cell(SOLID | WU_FLIP_X, "#### #### #### ####");
    assert_cell(SLAB, ".... .... .... ###.");
    assert_cell(SLAB | WU_FLIP_X | WU_FLIP_Y, "..## .... .... ....");
    assert_cell(SLAB | WU_FLIP_DIAGONAL, "...# ...# .... ....");
    assert_cell(SLAB | WU_FLIP_DIAGONAL | WU_FLIP_X, "#... #... .... ....");
}

static void a_flipped_ramp_is_one_while_it_is_a_floor(void **state) {
    assert_cell(RAMP, "...# ..## .### ####");
    assert_cell(RAMP | WU_FLIP_X, "#... ##.. ###. ####");
    assert_cell(RAMP | WU_FLIP_DIAGONAL | WU_FLIP_X, "#... ##.. ###. ####");
    assert_cell(RAMP | WU_FLIP_Y, "#### #### #### ####");
}

static void layers_add_up_with_their_offsets(void **state) {
    const wu_map_shape object = {UNITS(200), 0, UNITS(50), UNITS(5)};
    const wu_map_layer layers[] = {
        {.area = {-1, 0, 3, 1}, .cells = (const uint32_t[]){SLAB, TALL, PLAIN}},
        {.area = {-1, 0, 1, 1}, .cells = (const uint32_t[]){SLAB | WU_FLIP_Y}},
        {.area = {0, 0, 1, 1},
         .cells = (const uint32_t[]){PLAIN},
         .surface.solid = true,
         .offset_x = UNITS(101)},
        {.sort = WU_LAYER_OBJECTS, .shapes = &object, .shape_count = 1, .offset_y = UNITS(7)},
    };
    open_map(WU_ORTHOGONAL, layers, WU_COUNT(layers));
    assert_true(is_solid(-15, 1) && is_solid(-15, 15) && !is_solid(-15, 8));
    assert_true(is_solid(8, -24) && !is_solid(8, -25) && !is_solid(24, 8));
    assert_true(is_solid(101, 0) && is_solid(116.9, 0) && !is_solid(100.9, 0));
    assert_true(is_solid(249, 7) && !is_solid(249, 6));
}

static void cells_of_other_orientations_are_solid_and_join(void **state) {
    const wu_map_layer layer = {.area = {0, 0, 2, 2},
                                .cells = (const uint32_t[]){SOLID, 0, SOLID, 0}};
    for (int orientation = WU_ISOMETRIC; orientation <= WU_HEXAGONAL; orientation++) {
        open_map(orientation, &layer, 1);
        double x[4], y[4];
        for (int cell = 0; cell < 4; cell++) {
            wu_vec corner;
            wu_map_cell_corner(&map, cell % 2, cell / 2, &corner.x, &corner.y);
            x[cell] = wu_to_double(corner.x) + 8;
            y[cell] = wu_to_double(corner.y) + 8;
            assert_int_equal(is_solid(x[cell], y[cell]), cell % 2 == 0);
        }
        for (int i = 0; i < 16; i++)
            assert_true(is_solid(x[0] + (x[2] - x[0]) * i / 16, y[0] + (y[2] - y[0]) * i / 16));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(shapes_flip_with_their_tiles),
        GAME_TEST(a_flipped_ramp_is_one_while_it_is_a_floor),
        GAME_TEST(layers_add_up_with_their_offsets),
        GAME_TEST(cells_of_other_orientations_are_solid_and_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
