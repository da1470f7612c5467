// The player stands on a floor whose top is at y = 4, in land that repeats every 64 m. The camera
// looks at their feet from +x and +z, and a metre across the screen is 12 pixels.
#include "support/script.h"
#include "support/space.h"

#include "blocks/land/drawing/meshes.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 72, WHOLE_HERO = 6 * 12 };

static void put_cubes(void) {
    put_json(
        "cubes.pixels.json",
        "{'palette': {'w': '#ccc', 'k': '#444', 'm': '#f0f', 'g': '#0a0'}, 'frames': {"
        "'before': ['mmmm', 'mmmm', 'mmmm', 'mmmm'], 'check': ['wkwk', 'kwkw', 'wkwk', 'kwkw'],"
        "'after': ['mmmm', 'mmmm', 'mmmm', 'mmmm'], 'holes': ['g.gg', 'gggg', 'gg.g', 'gggg']},"
        " 'clips': {'either': ['check', 'holes']}}");
    put_json(
        "a.cubes.json",
        "{'sheet': 'cubes.pixels.json', 'cubes': {'grey': {'color': '#999'}, 'blue': {'color': '#00c'},"
        " 'check': 'check', 'either': 'either', 'leaves': {'texture': 'holes', 'shape': 'leaves'},"
        " 'tuft': {'texture': 'holes', 'shape': 'cross'}, 'water': {'liquid': true, 'color': '#08f8'},"
        " 'lantern': {'emission': 1, 'light': '#f82', 'light_range': 5}}}");
    put_json("a.generator.json", "{'cubes': 'a.cubes.json', 'height': 32, 'fields': {'ground': 4},"
                                 " 'strata': ['grey'], 'script': 'make.lua'}");
}

// `cubes` calls fill(x, y, z, x, y, z, kind), with the player's column as 0, 0.
static void open_land(const char *cubes, const char *components, const char *entities, int far) {
    put_space("", "{}");
    put_cubes();
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [96, 72], 'components': {"
                          "'time_of_day': {'running': false}, 'quality': {'preset': 'low'}}}");
    put_json(
        "make.lua",
        "return function(chunk) local x, z = (chunk.x + 32) // 64 * 64, (chunk.z + 32) // 64 * 64\n"
        "local function fill(a, b, c, d, e, f, kind) chunk:fill(x + a, b, z + c, x + d, e, z + f, kind) end\n"
        "%s end",
        cubes);
    put_json("card.pixels.json",
             "{'palette': {'r': '#f00'}, 'frames': {'card': ['r', 'r']}, 'pivot': [0, 2]}");
    put_json(
        "main.scene.json",
        "{'extends': 'stock/3d/scene.prefab.json', 'components': {'atmosphere': 'even.atmosphere.json',"
        " 'land': {'generator': 'a.generator.json', 'seed': 1, 'reach': 2, 'find_start': false}%s},"
        " 'entities': [{'name': 'player', 'at': [%d.5, 4, %d.5], 'components': {"
        "'iso_camera': {'span': 6, 'smoothing': 0},"
        " 'billboard': {'sheet': 'card.pixels.json', 'pixels_per_metre': 2}}}%s]}",
        components, far, far, entities);
    open_game(".");
    play("1");
}

static int count_where(bool (*fits)(wu_color)) {
    wu_image image = screen();
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) count += fits(image.pixels[i]);
    return count;
}

static bool is_red(wu_color color) {
    return color.r > 200 && color.g < 30 && color.b < 30;
}

static bool is_blue(wu_color color) {
    return color.b > 60 && color.r < 10 && color.g < 10;
}

static bool is_black(wu_color color) {
    return color.r + color.g + color.b < 20;
}

static bool is_tinged(wu_color color) {
    return color.r > color.g + 4;
}

static void turn_to(double degrees) {
    lua(wu_arena_format(&test_arena, "world.find('player').iso_camera.turn = %f", degrees));
    play("1");
}

static bool is_cut(int x, int y, int z) {
    const wu_cube_cutter *cutter = wu_lookup(wu_world_registry(world), WU_CUBE_CUTTERS, "cutaway");
    return cutter->hides(world, (wu_cube_place){x, y, z});
}

#define HOUSE "fill(-2, 4, -2, 2, 7, 2, 'blue') fill(-1, 4, -1, 1, 6, 1, 'air')"

static void roofs_cliffs_crowns_and_hills_are_cut_away_and_capped_from_every_side(void **state) {
    static const char *const covers[] = {
        HOUSE,
        "fill(-9, 4, -9, 9, 8, 9, 'blue') fill(-1, 4, -1, 1, 8, 1, 'air')",
        "fill(-6, 6, -6, 6, 7, 6, 'leaves')",
        "fill(-31, 4, -31, 31, 28, 31, 'blue') fill(-1, 4, -1, 1, 5, 1, 'air')",
    };
    for (int i = 0; i < WU_COUNT(covers); i++) {
        open_land(covers[i], ", 'land_look': {'cut': false, 'cut_seconds': 0}", "", 0);
        assert_in_range(count_where(is_red), 0, WHOLE_HERO / 3);
        lua("scene.land_look.cut = true");
        for (int turn = 0; turn < 360; turn += 75) {
            turn_to(turn);
            // Cubes on the floor are never cut, and may hide the feet.
            assert_in_range(count_where(is_red), WHOLE_HERO * 3 / 4, WHOLE_HERO);
            assert_int_equal(count_where(is_black), 0); // the sky, through a cube with no cap
        }
    }
}

static void a_cut_eases_in_and_out_and_picking_knows_it_at_once(void **state) {
    open_land(HOUSE, ", 'land_look': {'cut': false}", "", 0);
    int whole = count_where(is_blue);
    assert_lua("land.pick({48, 30}).place.y > 4", "true");
    assert_false(is_cut(0, 7, 0));
    lua("scene.land_look.cut = true");
    play("1");
    assert_true(is_cut(0, 7, 0) && is_cut(2, 5, 2));
    assert_false(is_cut(2, 4, 2) || is_cut(-2, 6, -2) || is_cut(0, 3, 0));
    assert_lua("land.pick({48, 30}).place.y == 3", "true");
    int begun = count_where(is_blue);
    play("25");
    int open = count_where(is_blue);
    assert_true(whole >= begun && begun > open + 100);
    lua("scene.land_look.cut = false");
    play("1");
    assert_false(is_cut(0, 7, 0));
    assert_in_range(count_where(is_blue), open + 20, whole - 20);
    play("25");
    assert_int_equal(count_where(is_blue), whole);
}

static void what_hides_nothing_is_left_alone(void **state) {
    open_land("fill(-3, 4, -3, -1, 9, 3, 'blue') fill(1, 4, 1, 1, 4, 1, 'blue')", "", "", 0);
    assert_false(is_cut(-1, 9, 0) || is_cut(1, 4, 1) || is_cut(0, 20, 0));
    turn_to(90);
    assert_true(is_cut(-1, 5, 0));
}

static void by_night_a_cube_gives_warm_light_on_cold_ground(void **state) {
    open_land("fill(2, 4, -2, 2, 4, -2, 'lantern')",
              ", 'daylight': 'stock/3d/temperate.daylight.json'", "", 0);
    wu_color day = pixel(-36, -10);
    lua("game.time_of_day.hour = 23");
    wu_color dark = pixel(-36, -10), lit = pixel(30, -8);
    assert_true(dark.g < day.g / 2 && dark.b > dark.r + 20);
    assert_true(lit.r > lit.b + 10 && lit.r > 2 * dark.r);
}

static bool is_in_shadow(wu_color color) {
    return color.g < 70 && color.r < 70 && color.b < 70;
}

static void a_roof_casts_a_whole_shadow_and_keeps_it_when_it_is_cut_away(void **state) {
    open_land("fill(-20, 7, -20, 20, 7, 20, 'grey') fill(-20, 7, 3, 20, 7, 5, 'check')", "", "", 0);
    lua("local it = scene.atmosphere it.ambient, it.sun_strength = '#333', 1");
    lua("world.find('player').billboard.visible = false");
    assert_true(is_cut(0, 7, 0));
    assert_int_equal(count_where(is_in_shadow), WIDTH * HEIGHT);
    lua("land.fill({-20, 7, -20}, {20, 7, 20}, 'air')");
    assert_int_equal(count_where(is_in_shadow), 0);
}

static void the_picture_is_the_same_a_billion_cubes_out(void **state) {
    wu_image images[2];
    for (int far = 0; far < 2; far++) {
        open_land(
            "fill(-9, 3, -9, 9, 3, 9, 'either') fill(-3, 3, 1, -1, 3, 3, 'water') fill(2, 4, -1, 2, 4, 0, 'tuft')"
            " fill(1, 5, 1, 2, 6, 2, 'leaves') fill(-2, 4, -2, -2, 5, -2, 'lantern')",
            "", "", far * 1000000000);
        turn_to(211.3);
        images[far] = screen();
    }
    assert_true(is_cut(1000000001, 6, 1000000001));
    assert_memory_equal(images[0].pixels, images[1].pixels, sizeof(wu_color) * WIDTH * HEIGHT);
}

// Flicker is how far each pixel departs from a steady change: its second difference in time.
static double flicker_of(const char *look, double *contrast) {
    enum { FRAMES = 8 };
    open_land("fill(-16, 3, -16, 16, 3, 16, 'check')", look, "", 0);
    lua("world.find('player').billboard.visible = false");
    wu_image frames[FRAMES];
    double sum = 0;
    for (int i = 0; i < FRAMES; i++) {
        turn_to(200 + 0.1 * i);
        frames[i] = screen();
        for (int p = 0; i > 1 && p < WIDTH * HEIGHT; p++) {
            int jerk =
                frames[i].pixels[p].g - 2 * frames[i - 1].pixels[p].g + frames[i - 2].pixels[p].g;
            sum += jerk * jerk;
        }
    }
    assert_int_equal(count_where(is_tinged), 0); // the frames beside it in the sheet are magenta
    int pure = 0;
    for (int p = 0; p < WIDTH * HEIGHT; p++)
        pure += abs(frames[0].pixels[p].g - 0xcc) < 8 || abs(frames[0].pixels[p].g - 0x44) < 8;
    *contrast = (double)pure / (WIDTH * HEIGHT);
    return sqrt(sum / (WIDTH * HEIGHT * (FRAMES - 2)));
}

static void texels_stay_crisp_and_calm_as_the_camera_turns(void **state) {
    double pure, nearest = flicker_of(", 'land_look': {'filter': false}", &pure);
    double filtered = flicker_of("", &pure);
    print_message("flicker: %.2f filtered, %.2f nearest; %.2f of pixels are unmixed\n", filtered,
                  nearest, pure);
    assert_true(filtered < nearest / 10);
    assert_true(pure > 0.2);
}

static void water_shows_its_bed_and_moves(void **state) {
    open_land("fill(-9, 3, -9, 9, 3, 9, 'check') fill(-9, 4, -9, 9, 4, 9, 'water')", "", "", 0);
    wu_image before = screen();
    play("30");
    wu_image after = screen();
    int moved = 0, least = 255, most = 0;
    for (int i = 0; i < WIDTH * HEIGHT / 4; i++) {
        moved += abs(before.pixels[i].g - after.pixels[i].g) > 3;
        least = (int)wu_min(least, before.pixels[i].r);
        most = (int)wu_max(most, before.pixels[i].r);
        assert_true(before.pixels[i].b > before.pixels[i].r + 20);
    }
    assert_true(moved > 50 && most > least + 30);
    assert_in_range(count_where(is_red), 1, WHOLE_HERO / 2); // the rest of the player is under it
}

static bool is_dark(wu_color color) {
    return color.g < 140 && color.r < 140;
}

static bool is_green(wu_color color) {
    return color.g > color.r + 100;
}

static void a_cube_is_marked_cracked_and_shown_alone(void **state) {
    open_land(
        "", "",
        ", {'name': 'it', 'at': [2, 4, -1], 'components': {'cube_mark': {'at': [-2, 3, 1], 'color': '#0f0'}}}",
        0);
    assert_true(count_where(is_green) > 8);
    int cracked = count_where(is_dark);
    for (int i = 1; i < 3; i++) {
        lua(wu_arena_format(&test_arena, "world.find('it').cube_mark.cracks = %d / 2", i));
        assert_true(count_where(is_dark) > cracked);
        cracked = count_where(is_dark);
    }
    open_land("", "",
              ", {'at': [2, 4, -1], 'components': {'cube_model': {'kind': 'blue', 'size': 1}}}", 0);
    assert_in_range(count_where(is_blue), 220, 280);
    put_json("a.icons.json", "{'cubes': 'a.cubes.json'}");
    open_land(
        "", "",
        ", {'at': [2, 4, -1], 'components': {'billboard': {'sheet': 'a.icons.json', 'clip': 'blue', 'pixels_per_metre': 12}}}",
        0);
    assert_int_equal(count_where(is_blue), 16 * 16 * 3 / 4);
}

static void an_edit_remakes_only_the_mesh_that_shows_it(void **state) {
    open_land("", "", "", 0);
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    const wu_land_meshes *meshes = list.space.land.cache;
    int64_t made = meshes->made;
    play("1");
    wu_world_draw(world, WU_ONE, &list);
    assert_int_equal(meshes->made, made);
    lua("land.set_cube({2, 3, 2}, 'blue')");
    wu_world_draw(world, WU_ONE, &list);
    assert_int_equal(meshes->made, made + 1);
    assert_true(count_where(is_blue) > 50);
    wu_draw_list_free(&list);
}

static void textures_must_be_squares_of_one_size(void **state) {
    put_json("a.pixels.json",
             "{'palette': {'w': '#fff'}, 'frames': {'one': ['w'], 'two': ['ww', 'ww']}}");
    put_json("a.cubes.json", "{'sheet': 'a.pixels.json', 'cubes': {'a': 'one', 'b': 'two'}}");
    put_json("a.icons.json", "{'cubes': 'a.cubes.json'}");
    assert_false(
        try_scene("{'entities': [{'components': {'sprite': {'sheet': 'a.icons.json'}}}]}"));
    assert_problem("bad-cube", "\"two\" is 2 x 2 pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(roofs_cliffs_crowns_and_hills_are_cut_away_and_capped_from_every_side),
        GAME_TEST(a_cut_eases_in_and_out_and_picking_knows_it_at_once),
        GAME_TEST(what_hides_nothing_is_left_alone),
        GAME_TEST(by_night_a_cube_gives_warm_light_on_cold_ground),
        GAME_TEST(a_roof_casts_a_whole_shadow_and_keeps_it_when_it_is_cut_away),
        GAME_TEST(the_picture_is_the_same_a_billion_cubes_out),
        GAME_TEST(texels_stay_crisp_and_calm_as_the_camera_turns),
        GAME_TEST(water_shows_its_bed_and_moves),
        GAME_TEST(a_cube_is_marked_cracked_and_shown_alone),
        GAME_TEST(an_edit_remakes_only_the_mesh_that_shows_it),
        GAME_TEST(textures_must_be_squares_of_one_size),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
