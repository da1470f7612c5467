// The camera looks at the origin from +x and +z, and a metre across the screen is 16 pixels.
#include "support/script.h"
#include "support/space.h"

#define BOX(x, y, z, width, height, depth, more)                                                   \
    "{'at': [" #x "," #y "," #z "], 'components': {'model': {" CUBE ", 'scale': [" #width          \
    "," #height "," #depth "], " more "}}}"
#define GREY "'tint': '#888'"
#define GROUND BOX(0, -0.5, 0, 40, 1, 40, GREY)
// It is 1 m wide and 1.5 m high, of which 0.25 m is below its pivot.
#define SPRITE(x, y, z, more)                                                                      \
    "{'at': [" #x "," #y "," #z                                                                    \
    "], 'components': {'billboard': {'sheet': 'card.pixels.json', 'pixels_per_metre': 4, " more    \
    "}}}"
#define RED "'color': '#f00'"
#define BLUE "'color': '#00f'"

enum { WHOLE = 16 * 24 };

static void open_view(const char *camera, const char *air, const char *entities) {
    put_space("", "{}");
    put_json("card.pixels.json",
             "{'palette': {'w': '#fff', 'k': '#000'}, 'pivot': [2, 5], 'frames': {"
             "'plain': ['wwww', 'wwww', 'wwww', 'wwww', 'wwww', 'wwww'],"
             "'idle': ['wkwk', 'kwkw', 'wkwk', 'kwkw', 'wkwk', 'kwkw']}}");
    put_json(
        "main.scene.json",
        "{'extends': 'stock/3d/scene.prefab.json', 'components': {'atmosphere': {'extends': 'even.atmosphere.json'%s}},"
        " 'entities': [{'name': 'eye', 'components': {'iso_camera': {%s}}}, %s]}",
        air, camera, entities);
    open_game(".");
    play("1");
}

static int count_of(int channel) {
    wu_image image = screen();
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        wu_color color = image.pixels[i];
        count += (channel ? color.b : color.r) > 200 && color.g < 12 &&
                 (channel ? color.r : color.b) < 12;
    }
    return count;
}

static int red_among(const char *entities) {
    open_view("'span': 4", "", entities);
    return count_of(0);
}

static void a_sprite_is_not_cut_by_the_floor_or_the_corner_that_it_stands_in(void **state) {
    open_view("'span': 4", "",
              GROUND "," SPRITE(0, 0, 0, RED) "," BOX(-0.75, 1.5, 0, 1, 3, 9, GREY) "," BOX(
                  0, 0.3, -0.75, 9, 0.6, 1, GREY));
    for (int pitch = 15; pitch <= 90; pitch += 15)
        for (int turn = 210; turn <= 240; turn += 15) {
            lua(wu_arena_format(&test_arena,
                                "local c = world.find('eye').iso_camera c.pitch, c.turn = %d, %d",
                                pitch, turn));
            play("1");
            int count = count_of(0);
            // From steeply above, the wall's top is rightly over the sprite's edge. So, a little,
            // is that of the low wall where it runs more toward the eye.
            if (pitch <= 45 && count < WHOLE - (turn == 225 ? 0 : 3))
                fail_msg("%d pixels at %d, %d", count, pitch, turn);
            assert_color(pixel(0, -3), 232, 0, 0);
        }
}

static void a_block_in_front_hides_as_much_as_it_covers(void **state) {
    assert_int_equal(
        red_among(GROUND "," SPRITE(0, 0, 0, RED) "," BOX(1.3, 1.5, 1.3, 2, 3, 2, GREY)), 0);
    assert_in_range(
        red_among(GROUND "," SPRITE(0, 0, 0, RED) "," BOX(1.3, 0.3, 1.3, 2, 0.6, 2, GREY)), 200,
        290);
    assert_color(pixel(0, 3), 136, 136, 136);
    assert_color(pixel(0, 8), 232, 0, 0);
}

static void height_counts_on_a_block_under_a_bridge_and_in_a_pit(void **state) {
    assert_int_equal(
        red_among(GROUND "," SPRITE(0.5, 1, 0.5, RED) "," BOX(0.5, 0.5, 0.5, 2, 1, 2, GREY)),
        WHOLE);
    assert_in_range(
        red_among(GROUND "," SPRITE(0, 0, 0, RED) "," BOX(0, 1.6, 0, 1.5, 0.1, 1.5, GREY)), 280,
        WHOLE - 16);
    assert_color(pixel(0, 18), 136, 136, 136);
    assert_int_equal(red_among(GROUND "," SPRITE(0, -1.6, 0, RED)), 0);
}

static void what_hovers_behind_a_sprite_is_behind_it_however_high(void **state) {
    assert_int_equal(red_among(GROUND "," SPRITE(0, 0, 0, RED) "," SPRITE(-0.1, 0.6, -0.1, BLUE)),
                     WHOLE);
    assert_in_range(count_of(1), 100, 200);
    assert_in_range(red_among(GROUND "," SPRITE(0, 0, 0, RED) "," SPRITE(0.1, 0.6, 0.1, BLUE)), 80,
                    200);
}

static void glass_covers_only_the_sprite_behind_it(void **state) {
#define PANE(z) BOX(0, 1, z, 6, 3, 0.1, "'tint': '#00ff0080'")
    assert_int_equal(red_among(SPRITE(0, 0, 0, RED) "," PANE(1)), 0);
    assert_int_equal(red_among(SPRITE(0, 0, 0, RED) "," PANE(-1)), WHOLE);
}

static void a_sprites_pixels_are_square_and_crisp(void **state) {
    // Snapping makes 4.3 pixels of the screen 4.
    open_view("'span': 3.7, 'snap': true, 'turn': 17", "",
              SPRITE(0.013, 0, 0.027, RED ", 'by_motion': true"));
    wu_image image = screen();
    int first = 0, lit = 0;
    while (image.pixels[first].r < 200) first++;
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < 16; x++)
            assert_color(image.pixels[first + y * SIDE + x], (x / 4 + y / 4) % 2 ? 0 : 232, 0, 0);
    for (int i = 0; i < SIDE * SIDE; i++) lit += image.pixels[i].r > 12;
    assert_int_equal(lit, WHOLE / 2);
}

static void a_flash_covers_a_sprite(void **state) {
    open_view("'span': 4", "", SPRITE(0, 0, 0, RED ", 'flash': '#00f'"));
    assert_int_equal(count_of(1), WHOLE);
}

static void the_sun_casts_shadows_all_over_the_screen(void **state) {
    // Pillars in the far left corner and the near right one, whose shadows fall to the right.
    open_view("'turn': 180, 'span': 32",
              ", 'sun_strength': 1, 'sun_direction': [-1, 1, 0], 'ambient_strength': 0",
              BOX(0, -0.5, 0, 99, 1, 99, GREY) "," BOX(-14, 2, -28, 1, 4, 4,
                                                       GREY) "," BOX(11, 2, 28, 1, 4, 4, GREY));
    assert_black(pixel(-24, 28));
    assert_black(pixel(26, -28));
    assert_true(pixel(0, 0).r > 80);
}

static void each_lamp_lights_its_own_tile_and_fog_lies_round_the_middle(void **state) {
#define LAMP(x, z)                                                                                 \
    "{'at': [" #x ", 0.3, " #z "], 'components': {'lamp': {'range': 1, 'color': '#fff'}}}"
    open_view("'span': 4, 'turn': 180", ", 'ambient_strength': 0",
              GROUND "," LAMP(-1.5, -3) "," LAMP(1.5, -3) "," LAMP(-1.5, 3) "," LAMP(
                  1.5, 3) "," LAMP(1.5, 0));
    for (int i = 0; i < 4; i++) assert_true(pixel(i & 1 ? 24 : -24, i & 2 ? 24 : -24).r > 60);
    assert_black(pixel(-24, 0));
    open_view("'span': 4", ", 'fog': '#00f', 'fog_start': 1, 'fog_density': 5", GROUND);
    assert_color(pixel(0, 0), 136, 136, 136);
    assert_true(pixel(0, 28).r < 12 && pixel(0, -28).r < 12 && pixel(0, -28).b > 200);
}

static void a_wall_is_seen_through_only_where_it_hides_the_subject(void **state) {
    open_view(
        "'span': 4, 'follow': 'hero', 'see_through': true", "",
        GROUND
        "," SPRITE(0, 0, 0, RED) ",{'name': 'hero', 'components': {'body': {'size': [0.6, 1.2, 0.6], 'gravity_scale': 0}}}," BOX(
            0, 2, 2, 20, 4, 0.2, "'tint': '#00f'"));
    assert_in_range(count_of(0), WHOLE / 3, WHOLE * 3 / 4);
    for (int x = -28; x < -20; x++) assert_true(pixel(x, 8).b > 200);
}

static void the_sky_hangs_behind_the_world(void **state) {
    open_view("'span': 4", ", 'sky': '#c00', 'horizon': '#0c0', 'ground': '#00c'", "{}");
    assert_color(pixel(5, 32), 204, 0, 0);
    assert_color(pixel(-9, 0), 0, 204, 0);
    assert_color(pixel(5, -31), 0, 0, 204);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_sprite_is_not_cut_by_the_floor_or_the_corner_that_it_stands_in),
        GAME_TEST(a_block_in_front_hides_as_much_as_it_covers),
        GAME_TEST(height_counts_on_a_block_under_a_bridge_and_in_a_pit),
        GAME_TEST(what_hovers_behind_a_sprite_is_behind_it_however_high),
        GAME_TEST(glass_covers_only_the_sprite_behind_it),
        GAME_TEST(a_sprites_pixels_are_square_and_crisp),
        GAME_TEST(a_flash_covers_a_sprite),
        GAME_TEST(the_sun_casts_shadows_all_over_the_screen),
        GAME_TEST(each_lamp_lights_its_own_tile_and_fog_lies_round_the_middle),
        GAME_TEST(a_wall_is_seen_through_only_where_it_hides_the_subject),
        GAME_TEST(the_sky_hangs_behind_the_world),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
