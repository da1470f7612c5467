// Scenes that place a terrain, and bitmaps on it.
#include "support/items.h"
#include "support/kits.h"
#include "support/level.h"

#include "blocks/hero/boom.h"
#include "blocks/iso/sightlines.h"
#include "blocks/terrain/terrain_file.h"
#include "play/game.h"

#define TERRAIN "{'terrain': 'a.terrain.json'}"
#define PLANTS(legend) "{'bitmap': 'plants.pixels.json', 'legend': {" legend "}}"
#define HERO_AT(prefab, at)                                                                        \
    "{'prefab': 'stock/3d/" prefab ".prefab.json', 'at': " at ", 'on_terrain': true}"

static wu_draw_list list;

// It rises by 0.25 m a metre along x, and `ripple` makes it uneven.
static void put_terrain(int side, int ripple, const char *keys) {
    wu_color *pixels = WU_NEW(&test_arena, wu_color, side * side);
    for (int i = 0; i < side * side; i++) {
        uint8_t grey = (uint8_t)(i % side * 2 + i * 7 % 5 * ripple);
        pixels[i] = (wu_color){grey, grey, grey, 255};
    }
    assert_true(wu_write_png("a.png", &(wu_image){side, side, pixels}, &test_problems));
    put_json("a.terrain.json", "{'heights': 'a.png', 'height': 31.875%s}", keys);
    put_json("plants.pixels.json", "{'palette': {'r': '#f00', 'g': '#0f0', 'b': '#00f'},"
                                   " 'frames': {'a': ['......', '..r.g.', '......', '....b.']}}");
    put_kit(", 'post': {'free': true, 'boxes': [{'from': [-0.1, 0, -0.1], 'to': [0.1, 1, 0.1]}]}");
}

static void pixels_give_heights_from_the_placement_on(void **state) {
    put_terrain(9, 0, ", 'cell_size': 2, 'smoothing': 3");
    open_scene(SCENE_OF("{'terrain': 'a.terrain.json', 'at': [100, -5, 10]}", ""));
    assert_near(ground_at(100.01, 10.01), -5, 0.01);
    assert_near(ground_at(107, 13), -5 + 7 * 0.125, 0.001);
    assert_near(ground_at(116.1, 13), -100, 0);
    assert_says("world.terrain_at({108, 0, 12}).y == -4", "true");
    assert_says("select(3, world.terrain_at({108, 0, 12}))", "true");
    assert_says("world.terrain_at({99, 0, 12}) == nil", "true");
}

static void colours_stand_on_the_terrain_at_their_heights(void **state) {
    put_terrain(9, 0, "");
    put_json("pole.prefab.json",
             "{'name': 'pole', 'components': {'solid': {'size': [0.2, 1, 0.2]}}}");
    open_scene(SCENE_OF(PLANTS("'#f00': {'cube': '#888', 'height': 2},"
                               "'#0f0': {'piece': 'post', 'height': 3},"
                               "'#00f': {'prefab': 'pole.prefab.json', 'height': 4}") "," TERRAIN,
                        ""));
    assert_near(ground_at(1.6, 1.4), 0.5 + 2, 0.001);
    assert_near(ground_at(1.4, 1.4), 0.35, 0.001);
    assert_place(box_at(0)->box.min, 1.5, 0.375, 0.5); // down to the lowest of its cell
    assert_near(ground_at(4.25, 1), 1 + 3, 0.001);
    assert_place(position_of("pole"), 4, 1, 3);
    assert_near(ground_at(4, 3), 1 + 4, 0.001);
    assert_non_null(wu_physics_now(world)->space.fixtures[0]->columns);
}

static void without_a_terrain_a_pixel_is_a_cell_of_the_kit(void **state) {
    put_terrain(2, 0, "");
    open_scene(SCENE_OF("{'bitmap': 'plants.pixels.json', 'at': [1, 0, 1], 'legend': {"
                        "'#f00': {'piece': 'wall', 'height': 6}, '#0f0': {'cube': '#888'},"
                        "'#00f': {'name': 'stray', 'scatter': 0.5}}}",
                        ""));
    assert_near(ground_at(5.9, 2.1), 6, 0.001);
    assert_near(ground_at(6.1, 2.1), -100, 0);
    assert_near(ground_at(9.9, 3.9), 1, 0.001);
    assert_near(x_of("stray"), 9, 0.5);
    assert_int_not_equal(position_of("stray").x, wu_whole(9));
}

static void a_prop_with_variants_keeps_its_shape_and_a_colour_may_be_nothing(void **state) {
    put_terrain(2, 0, "");
    put_kit(", 'post': {'free': true, 'boxes': [{'from': [-0.1, 0, -0.1], 'to': [0.1, 1, 0.1]}]},"
            " 'any': {'variants': ['post']}");
    open_scene(SCENE_OF(PLANTS("'#f00': {'piece': 'any', 'height': 5}, '#0f0': {'repeat': 0},"
                               "'#00f': {'repeat': 0}"),
                        ""));
    assert_int_equal(box_count(), 1);
    assert_near(ground_at(4.45, 2), 5, 0.001);
    assert_int_equal(wu_scene_assembly(world)->placements.count, 0);
}

static void a_hero_runs_over_it_without_a_hop_and_comes_up_from_any_depth(void **state) {
    put_terrain(40, 1, ", 'material': 'turf'");
    open_scene(SCENE_OF(TERRAIN "," HERO_AT("hero", "[20, 0, 4]"), ""));
    const wu_piece *ground = &wu_scene_assembly(world)->ground;
    play("2");
    for (int tick = 0; tick < 120; tick++) {
        play("1 up %s", tick < 60 ? "left" : "right");
        assert_true(body_of("player")->grounded);
        assert_int_equal(position_of("player").y, wu_ground_height(ground, position_of("player")));
        assert_int_equal(events_seen("landed") + events_seen("bumped"), 0);
    }
    assert_true(position_of("player").z > wu_whole(10));
    assert_string_equal(body_of("player")->material, "turf");
    wu_teleport(world, named("player"), place(9, -5000, 9));
    wu_game_step_twice(game, &(wu_input){0}, &test_problems);
    assert_no_problems();
    assert_int_equal(position_of("player").y, wu_ground_height(ground, position_of("player")));
}

static void picking_shadows_and_the_camera_know_of_it(void **state) {
    put_terrain(40, 0, "");
    open_scene(SCENE_OF(TERRAIN "," HERO_AT("iso_hero", "[20, 0, 20]"), ""));
    play("3");
    wu_world_draw(world, WU_ONE, &list);
    const wu_billboard *shadow = list.space.billboards.items;
    assert_int_equal(list.space.billboards.count, 1);
    assert_near(shadow->normal.x / shadow->normal.y, -0.25, 0.001);
    assert_near(shadow->at.y + wu_to_double(list.space.eye.position.y), 5, 0.01);

    wu_vec pixel, picked;
    assert_true(wu_place_to_screen(&list.space.eye, wu_screen(world), place(16, 4, 21), &pixel));
    assert_true(
        wu_screen_to_solid(world, &list.space.eye, pixel, (wu_filter){WU_LAYER_WORLD}, &picked));
    assert_true(wu_vec_length(wu_vec_subtract(picked, place(16, 4, 21))) < WU_ONE / 100);

    wu_boom boom = {.walls = {&wu_physics_now(world)->space, WU_LAYER_WORLD, WU_SOLID},
                    .radius = WU_ONE / 4};
    assert_near(wu_to_double(wu_slide_eye(&boom, place(10, 5, 9), place(30, 5, 9)).x), 18.75, 0.01);
}

static void its_mesh_is_what_is_walked_on_and_is_culled(void **state) {
    put_terrain(100, 9, "");
    open_scene(SCENE_OF(TERRAIN "," HERO_AT("iso_hero", "[16, 0, 16]"), ""));
    const wu_terrain_file *terrain = wu_scene_assembly(world)->terrain;
    assert_int_equal(terrain->across * terrain->along, 16);
    for (int patch = 0; patch < 16; patch++) {
        const wu_mesh *mesh = &terrain->patches[patch];
        int left = patch % 4 * 32, back = patch / 4 * 32;
        for (int i = 0; i < mesh->index_count; i += 3 * 7) {
            wu_point sum = {0};
            for (int j = 0; j < 3; j++)
                sum = wu_point_add(sum, mesh->vertices[mesh->indices[i + j]].position);
            assert_near(ground_at(left + sum.x / 3.0, back + sum.z / 3.0), sum.y / 3, 0.002);
        }
    }
    play("2");
    wu_world_draw(world, WU_ONE, &list);
    assert_in_range(list.space.opaque.count, 1, 6);
}

static void bands_colour_it_by_height_and_slope(void **state) {
    put_terrain(30, 0,
                ", 'bands': ['#100', {'color': '#200', 'above': 4},"
                " {'color': '#300', 'above': 6, 'steeper': 5}, {'color': '#400', 'steeper': 30}]");
    open_scene(SCENE_OF(TERRAIN, ""));
    const wu_vertex *row = wu_scene_assembly(world)->terrain->patches->vertices;
    assert_int_equal(row[2].color.r, 0x11);
    assert_int_equal(row[20].color.r, 0x22);
    assert_int_equal(row[28].color.r, 0x33);
}

static void mistakes_are_reported(void **state) {
    static const char *const cases[][3] = {
        {TERRAIN "," TERRAIN, "conflict", "a scene has one terrain"},
        {"{'terrain': 'a.terrain.json', 'turn': 90}", "conflict", "takes only an \"at\""},
        {"{'terrain': 'thin.terrain.json'}", "out-of-range", "thin.pixels.json is 2 x 1"},
        {PLANTS("'#f00': 'post'"), "unknown-color", "\"#00ff00\", first at pixel 4, 1"},
        {PLANTS("'green': 'post'"), "unknown-key", "\"green\" is no colour"},
        {PLANTS("'#f00': 'post', '#ff0000': 'post'"), "conflict", "has the colour"},
        {PLANTS("'#f00': {'cube': '#fff', 'piece': 'post'}"), "conflict", "not go with \"cube\""},
        {PLANTS("'#f00': {'name': 'a', 'height': 2}"), "conflict", "no model or solid"},
        {"{'piece': 'post', 'height': 2}", "unknown-key", "height"},
    };
    put_terrain(2, 0, "");
    put_json("thin.pixels.json", "{'palette': {'x': '#fff'}, 'frames': {'a': ['xx']}}");
    put_json("thin.terrain.json", "{'heights': 'thin.pixels.json'}");
    for (int i = 0; i < WU_COUNT(cases); i++) {
        try_scene(SCENE_OF("%s", ""), cases[i][0]);
        assert_problem(cases[i][1], cases[i][2]);
        wu_problems_free(&test_problems);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(pixels_give_heights_from_the_placement_on),
        GAME_TEST(colours_stand_on_the_terrain_at_their_heights),
        GAME_TEST(without_a_terrain_a_pixel_is_a_cell_of_the_kit),
        GAME_TEST(a_prop_with_variants_keeps_its_shape_and_a_colour_may_be_nothing),
        GAME_TEST(a_hero_runs_over_it_without_a_hop_and_comes_up_from_any_depth),
        GAME_TEST(picking_shadows_and_the_camera_know_of_it),
        GAME_TEST(its_mesh_is_what_is_walked_on_and_is_culled),
        GAME_TEST(bands_colour_it_by_height_and_slope),
        GAME_TEST(mistakes_are_reported),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    wu_draw_list_free(&list);
    return failed;
}
