// Volumes, the grid floor and ground shadows, as both sorts of eye see them.
#include "support/script.h"
#include "support/space.h"

#include "world/state.h"

#define GREEN "vec4(0.0, 0.667, 0.0, 1.0)"
#define BALL                                                                                       \
    "vec4 volume() { vec2 s = through_ball(1.0); return s.y > s.x ? " GREEN " : vec4(0.0); }"
#define BLOCK_AT(place) "{'at': " place ", 'components': {'model': {" CUBE ", 'tint': '#a00'}}}"
#define GREY_FLOOR "'grid_floor': {'ramp': ['#aaa'], 'emission': 0, 'line_width': 0}"

static bool is_parallel;
static wu_point looking;

// At the origin, either eye has 15 pixels to a metre.
static wu_image picture(void) {
    wu_eye eye = wu_steady_eye(world);
    wu_vec from = wu_from_point(wu_point_times(wu_unit(looking), -4));
    if (is_parallel) wu_aim_parallel_eye(&eye, (wu_vec){0}, looking, SIDE / 15.f, 50);
    else wu_aim_eye(&eye, from, looking, eye.field_of_view);
    wu_draw_list list = {0};
    wu_image image = {0};
    wu_world_draw_through(world, &eye, (wu_rect){0, 0, SIDE, SIDE}, &list);
    assert_true(wu_renderer_picture(renderer, &list, &test_arena, &image, &test_problems));
    wu_draw_list_free(&list);
    return image;
}

static wu_color at(int x, int y) {
    return picture().pixels[(MIDDLE - y) * SIDE + MIDDLE + x];
}

static void open_seen(wu_point way, const char *entities) {
    looking = way;
    open_space("", entities);
    lua("game.quality.preset = 'low'");
}

#define LEVEL wu_point_of(0, 0, -1)
#define ASLANT wu_point_of(0, -0.5f, -0.866f)
#define DOWNWARD wu_point_of(0, -1, -0.001f)
#define FOR_BOTH_EYES for (int eye = 0; is_parallel = eye, eye < 2; eye++)

static void a_block_hides_the_part_of_a_volume_that_is_behind_it(void **state) {
    put_file("shaders/ball.glsl", BALL);
    open_seen(LEVEL,
              THING("'ball': {}") ", " BLOCK_AT("[-0.6, 0, 1.6]") ", " BLOCK_AT("[0.8, 0, -0.4]"));
    FOR_BOTH_EYES {
        assert_color(at(-8, 0), 170, 0, 0);
        assert_color(at(8, 0), 0, 170, 0); // this block is within the ball
        assert_color(at(17, 0), 170, 0, 0);
        assert_color(at(4, 13), 0, 170, 0);
        assert_black(at(14, 14));
    }
}

// The beam's middle is at the sprite's depth, so no order of the two would be right.
static void a_beam_passes_before_a_sprite_on_one_side_and_behind_it_on_the_other(void **state) {
    put_json("red.pixels.json", "{'palette': {'r': '#a00'}, 'frames': {'a': ['rr', 'rr']}}");
    open_seen(
        LEVEL,
        "{'at': [0, -1.5, 0], 'components': {'billboard': {'sheet': 'red.pixels.json', 'size': 3}}},"
        "{'at': [-1.5, 0, 1], 'components': {'glow_beam': {'radius': 0.2, 'width': 1,"
        " 'core': '#0a0', 'to': 'end'}}}, {'name': 'end', 'at': [1.5, 0, -1]}");
    FOR_BOTH_EYES {
        assert_color(at(-12, 0), 0, 170, 0);
        assert_color(at(12, 0), 170, 0, 0);
    }
    lua("world.find('end'):despawn()");
    assert_color(at(-12, 0), 170, 0, 0);
}

// A card that leant back to face the eye would have its head behind the ball.
static void a_sprite_seen_from_above_stands_upright_in_a_volume(void **state) {
    put_json("red.pixels.json", "{'palette': {'r': '#a00'}, 'frames': {'a': ['rr', 'rr']}}");
    put_file("shaders/ball.glsl", BALL);
    is_parallel = true;
    open_seen(ASLANT,
              "{'components': {'billboard': {'sheet': 'red.pixels.json', 'size': 2}}}, " THING(
                  "'ball': {'radius': 0.7, 'offset': [0, 1.5, -0.5]}"));
    assert_color(at(0, 20), 0, 170, 0);
    assert_color(at(0, 28), 170, 0, 0);
    assert_color(at(7, 24), 170, 0, 0);
}

static int count_lit(int left, int bottom, int right, int top) {
    wu_image image = picture();
    int count = 0;
    for (int y = bottom; y <= top; y++)
        for (int x = left; x <= right; x++)
            count += image.pixels[(MIDDLE - y) * SIDE + MIDDLE + x].r > 24;
    return count;
}

static void a_dome_stands_on_the_ground_swells_and_is_gone(void **state) {
    FOR_BOTH_EYES {
        open_seen(LEVEL, THING("'glow_dome': {'radius': 1.6, 'seconds': 1}"));
        int young = count_lit(-31, 1, 31, 31);
        play("20");
        assert_true(young > 20 && count_lit(-31, 1, 31, 31) > 4 * young);
        assert_true(at(0, 6).r > 200 && at(0, 6).g > 100);
        assert_int_equal(count_lit(-31, -31, 31, -2), 0);
        assert_int_equal(count_lit(20, 20, 31, 31), 0);
        looking = ASLANT; // from above, its base is an ellipse half as high as it is wide
        assert_true(count_lit(-4, -9, 4, -5) > 40);
        assert_int_equal(count_lit(-31, -31, 31, is_parallel ? -13 : -19), 0);
        play("41");
        assert_int_equal(count_lit(-31, -31, 31, 31), 0);
    }
}

static void copies_with_their_own_values_and_ages_share_a_call(void **state) {
    put_file("shaders/spot.glsl",
             "uniform bool on;\nuniform vec3 paint;\nuniform vec2 unused;\n"
             "vec4 volume() { return on ? vec4(paint.rg, progress, 1.0) : vec4(0.0); }");
    put_json("spot.prefab.json",
             "{'components': {'lifetime': 1, 'spot': {'radius': 0.2, 'on': true}}}");
    open_seen(
        LEVEL,
        THING(
            "'spot': {'radius': 0.2, 'on': true, 'paint': '#a00'}, 'glow_ring': {'offset': [0, 1, 0]}"));
    picture();
    int calls = wu_renderer_counts(renderer).calls;
    lua("for i = 1, 300 do world.spawn('spot.prefab.json', vec(1, -1, i / 1000 - 0.15)).spot.paint = '#0a0' end");
    play("30");
    FOR_BOTH_EYES {
        assert_color(at(0, 0), 170, 0, 0);
        assert_color(at(15, -15), 0, 170, 128);
        assert_int_equal(wu_renderer_counts(renderer).calls, calls);
    }
}

static void volumes_are_sorted_with_billboards_and_glass(void **state) {
    put_file("shaders/ball.glsl", BALL);
    open_seen(
        LEVEL,
        THING(
            "'ball': {}") ", {'at': [-0.4, 0, 1.2], 'components': {'billboard': {'color': '#00a'}}},"
                          "{'at': [0.5, 0, -2], 'components': {'billboard': {'color': '#00a', 'size': 2}}},"
                          "{'at': [0, 0.8, 1.5], 'components': {'model': {" CUBE
                          ", 'tint': '#aa000080', 'scale': [1, 1, 0.1]}}}");
    FOR_BOTH_EYES {
        assert_color(at(-7, 0), 0, 0, 170);
        assert_color(at(7, 0), 0, 170, 0);
        assert_color(at(2, 11), 85, 85, 0);
    }
}

static void every_sort_of_shader_has_noise_unless_it_brings_its_own(void **state) {
    put_file("shaders/a.glsl",
             "vec4 effect() { return vec4(fbm(here, 2) + gradient_noise(here)); }");
    put_file("shaders/b.glsl", "float fbm(vec2 p, int n) { return value_noise(p); }\n"
                               "void vertex() { shift.y = gradient_noise(pivot); }\n"
                               "void surface() { color.r = fbm(uv, 2); }");
    put_file("shaders/c.glsl", "vec4 volume() { return vec4(fbm(ray_origin * 4.0, 3)); }");
    open_seen(LEVEL, THING("'c': {'radius': 2}"));
    const char *families[] = {WU_SHADER_FAMILY, WU_VOLUME_FAMILY};
    const wu_registered *entry;
    for (int f = 0; f < 2; f++)
        for (int i = 0; (entry = wu_next(wu_world_registry(world), families[f], &i));)
            wu_renderer_check(renderer, entry->item, &test_problems);
    assert_no_problems();
    const wu_color *row = picture().pixels + (ptrdiff_t)MIDDLE * SIDE;
    int least = 255, most = 0;
    for (int x = 8; x < 56; x++) {
        least = (int)wu_min(least, row[x].r);
        most = (int)wu_max(most, row[x].r);
        assert_true(abs(row[x].r - row[x - 1].r) < 70);
    }
    assert_true(most - least > 60);
}

static void mistakes_in_a_volume_are_reported_with_their_lines(void **state) {
    put_file("shaders/own.glsl",
             "uniform float a;\nvec4 volume() {\n    return nothing + fbm(pivot, 1);\n}");
    open_seen(LEVEL, THING("'own': {}"));
    assert_black(at(0, 0));
    assert_problem("bad-shader", "shaders/own.glsl:3:");
    wu_problems_free(&test_problems);
    put_file("shaders/own.glsl",
             "#pragma shape cone\nuniform sampler2D art;\nuniform float seed;\n" BALL);
    assert_false(try_game("."));
    assert_problem("bad-shader", "own.glsl:1:15: this is no shape");
    assert_problem("wrong-type", "own.glsl:2:");
    assert_problem("conflict", "own.glsl:3:");
}

static int shadow_width(void) {
    const wu_color *row = picture().pixels + (ptrdiff_t)MIDDLE * SIDE;
    int width = 0;
    for (int x = 0; x < SIDE; x++) width += row[x].r < 100;
    return width;
}

static void a_shadow_has_its_radius_and_shrinks_as_its_caster_rises(void **state) {
    FOR_BOTH_EYES {
        open_seen(ASLANT, "{'components': {" GREY_FLOOR "}}, " THING(
                              "'shadow': {'radius': 1, 'reach': 8, 'flat': true, 'opacity': 1}"));
        assert_in_range(shadow_width(), 29, 33);
        lua("world.find('thing').position.y = 1");
        assert_in_range(shadow_width(), 21, 25);
        lua("world.find('thing').position.y = 4");
        assert_in_range(shadow_width(), 13, 18);
        lua("world.find('thing').position.y = 8");
        assert_int_equal(shadow_width(), 0);
        lua("world.find('thing').position.y = 0 world.find('thing').shadow.visible = false");
        assert_int_equal(shadow_width(), 0);
    }
}

#define TWO_BY_TWO                                                                                  \
    THING(                                                                                          \
        "'grid_floor': {'columns': 2, 'rows': 2, 'cell_size': 2, 'emission': 0, 'line_width': 0.1," \
        " 'line_color': '#000', 'ramp': ['#00a', '#a00'], 'high': 10, 'values': [10, 5]}")

static void cells_show_values_through_the_ramp_or_colours(void **state) {
    open_seen(DOWNWARD, TWO_BY_TWO);
    FOR_BOTH_EYES {
        assert_color(at(-15, 15), 170, 0, 0);
        assert_color(at(15, 15), 85, 0, 85);
        assert_color(at(15, -15), 0, 0, 170);
        assert_true(at(0, 15).r < 30);
    }
    lua("world.find('thing'):set_floor_values{0, 0, 99}");
    lua("world.find('thing'):set_floor_colors{false, 0x00aa00}");
    assert_color(at(-15, 15), 0, 0, 170);
    assert_color(at(15, 15), 0, 170, 0);
    assert_color(at(-15, -15), 170, 0, 0);
    lua("scene:paint_floor{how = 'color', color = '#aa0', offset = vec(1, 0, 1)}");
    assert_color(at(15, -15), 170, 170, 0);
    assert_color(at(-15, -15), 170, 0, 0);
}

static void cells_are_hashed_rewound_and_guarded(void **state) {
    open_seen(DOWNWARD, TWO_BY_TWO);
    lua("f = world.find('thing') scene:paint_floor{how = 'add', value = 2, radius = 2, offset = vec(1, 0, -1)}");
    assert_lua("f:floor_value(0, 0) + 100 * f:floor_value(1, 1) + f:floor_value(0, 1) == 212",
               "true");
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    uint64_t hash = wu_world_hash(world);
    assert_refused("f:set_floor_values{1, 0/0}", "item 2 is no value");
    assert_refused("f:set_floor_colors{'red'}", "item 1 is no colour");
    assert_refused("f:set_floor_values{1, 2, 3, 4, 5}", "2 by 2");
    assert_refused("scene:floor_value(0, 0)", "no \"grid_floor\"");
    lua("f:set_floor_value(2, 0, 1)");
    assert_true(wu_world_hash(world) == hash);
    lua("local column, row = f:floor_cell_at(f:floor_cell_middle(1, 0)) f:set_floor_value(column, row, 3)");
    assert_lua("f:floor_value(1, 0) == 3", "true");
    assert_true(wu_world_hash(world) != hash);
    wu_restore_snapshot(world, &snapshot);
    free(snapshot.bytes);
    assert_lua("f:floor_value(1, 0) == 7", "true");
}

static void a_ripple_spreads_in_its_colour_and_fades(void **state) {
    open_seen(DOWNWARD,
              THING("'grid_floor': {'ramp': ['#000'], 'cell_size': 0.25, 'line_width': 0}"));
    lua("scene:ripple_floor{color = '#f00', radius = 2, seconds = 1}");
    play("6");
    assert_true(at(5, 0).r > 100 && at(5, 0).g < 40);
    assert_black(at(22, 0));
    play("24");
    assert_true(at(22, 0).r > 60 && at(0, -22).r > 60);
    assert_black(at(5, 0));
    play("31");
    assert_int_equal(count_lit(-31, -31, 31, 31), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_block_hides_the_part_of_a_volume_that_is_behind_it),
        GAME_TEST(a_beam_passes_before_a_sprite_on_one_side_and_behind_it_on_the_other),
        GAME_TEST(a_sprite_seen_from_above_stands_upright_in_a_volume),
        GAME_TEST(a_dome_stands_on_the_ground_swells_and_is_gone),
        GAME_TEST(copies_with_their_own_values_and_ages_share_a_call),
        GAME_TEST(volumes_are_sorted_with_billboards_and_glass),
        GAME_TEST(every_sort_of_shader_has_noise_unless_it_brings_its_own),
        GAME_TEST(mistakes_in_a_volume_are_reported_with_their_lines),
        GAME_TEST(a_shadow_has_its_radius_and_shrinks_as_its_caster_rises),
        GAME_TEST(cells_show_values_through_the_ramp_or_colours),
        GAME_TEST(cells_are_hashed_rewound_and_guarded),
        GAME_TEST(a_ripple_spreads_in_its_colour_and_fades),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
