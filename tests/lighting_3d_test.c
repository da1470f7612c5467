// Each effect is drawn with and without, and looked for where it belongs.
#include "support/stage.h"

static const wu_point white_light = {{1, 1, 1}};

static wu_image ball_of(wu_material material, wu_color color) {
    material.color = WHITE;
    begin();
    put_mesh(cube_mesh(8, true), wu_arena_copy(&test_arena, &material, sizeof material),
             AT(0, 0, 0), AT(2, 2, 2), color);
    return picture();
}

static void the_sky_goes_from_its_horizon_to_its_zenith_and_nadir(void **state) {
    const wu_color colors[] = {{10, 14, 60, 255}, {200, 120, 40, 255}, {20, 90, 20, 255}};
    for (int i = 0; i < 3; i++) {
        look(AT(0, 0, 0), AT(0, (1 - i) * 100, -1));
        put_out_the_day();
        outlook.air.zenith = wu_linear_light(colors[0], 1);
        outlook.air.horizon = wu_linear_light(colors[1], 1);
        outlook.air.nadir = wu_linear_light(colors[2], 1);
        begin_sized(161, 91);
        assert_in_range(difference(seen_at(picture(), AT(0, (1 - i) * 100, -1)), colors[i]), 0, 2);
    }
}

static void a_colour_under_white_light_shows_as_it_was_given(void **state) {
    const wu_color color = {180, 90, 40, 255};
    look(AT(0, 5, 1), AT(0, 0, 0));
    put_out_the_day();
    outlook.air.above = white_light;
    begin();
    put_box(AT(0, -1, 0), AT(9, 2, 9), color);
    assert_in_range(difference(seen_at(picture(), AT(0, 0, 0)), color), 0, 2);
}

static void the_sun_lights_one_side_and_ambient_light_has_two_colours(void **state) {
    look(AT(0, 0, 4), AT(0, 0, 0));
    put_out_the_day();
    outlook.air.sun = AT(1, 0, 0);
    outlook.air.toward_sun = AT(1, 0, 0);
    outlook.air.above = AT(0, 1, 0);
    outlook.air.below = AT(0, 0, 1);
    wu_image image = ball_of(chalk, WHITE);
    assert_in_range(seen_at(image, AT(0.7, 0, 0.7)).r, 180, 255);
    assert_in_range(seen_at(image, AT(-0.7, 0, 0.7)).r, 0, 1);
    wu_color top = seen_at(image, AT(0, 0.7, 0.7)), bottom = seen_at(image, AT(0, -0.7, 0.7));
    assert_true(top.g > top.b + 80 && bottom.b > bottom.g + 80);
}

static void a_lamp_fades_to_nothing_at_its_range_and_hardly_lights_a_back(void **state) {
    look(AT(0, 10, 4), AT(0, 0, 0));
    put_out_the_day();
    begin();
    put_floor();
    put_lamp(AT(0, 1, 0), AT(1, 0, 0), 4);
    put_lamp(AT(0, -0.5, 0), AT(0, 1, 0), 4);
    wu_image image = picture();
    assert_in_range(seen_at(image, AT(0, 0, 0)).r, 150, 255);
    assert_in_range(seen_at(image, AT(2.5, 0, 0)).r, 30, 110);
    assert_in_range(seen_at(image, AT(4.2, 0, 0)).r, 0, 1);
    assert_in_range(seen_at(image, AT(0, 0, 0)).g, 0, 55);
}

static void each_of_six_hundred_lamps_lights_its_own_spot(void **state) {
    look(AT(0, 22, 0.01), AT(0, 0, 0));
    put_out_the_day();
    begin_sized(320, 180);
    put_floor();
    for (int x = -15; x < 15; x++)
        for (int z = -10; z < 10; z++)
            put_lamp(AT(x, 0.15, z), (x + z) & 1 ? AT(1, 0, 0) : AT(0, 0, 1), 0.5f);
    wu_image image = picture();
    assert_int_equal(wu_renderer_counts(renderer).lamps, 600);
    for (int x = -15; x < 15; x++)
        for (int z = -10; z < 10; z++) {
            wu_color color = seen_at(image, AT(x, 0, z));
            assert_in_range((x + z) & 1 ? color.r : color.b, 100, 255);
            assert_in_range((x + z) & 1 ? color.b : color.r, 0, 1);
        }
}

// They overflow every tile's uniforms, and one lamp alone is not tiled at all.
static void many_faint_lamps_in_one_place_are_as_one_bright_one(void **state) {
    wu_image images[2];
    look(AT(0, 3, 6), AT(0, 0, 0));
    put_out_the_day();
    for (int i = 0, count = 1; i < 2; i++, count = 300) {
        begin_sized(320, 180);
        put_floor();
        for (int lamp = 0; lamp < count; lamp++)
            put_lamp(AT(1, 1, 1), wu_point_times(white_light, 1 / (float)count), 3);
        images[i] = picture();
    }
    assert_in_range(seen_at(images[1], AT(1, 0, 1)).r, 100, 255);
    for (int i = 0; i < 320 * 180; i++)
        assert_in_range(difference(images[0].pixels[i], images[1].pixels[i]), 0, 1);
}

static void occlusion_darkens_a_corner_and_not_the_open_floor(void **state) {
    wu_image images[2];
    look(AT(0, 2, 3), AT(0, 0, 0));
    outlook.air.sun = AT(0, 0, 0);
    for (int on = 0; on < 2; on++) {
        outlook.quality.occlusion = on;
        begin();
        put_floor();
        put_box(AT(0, 1, -1.5), AT(20, 2, 1), GREY);
        images[on] = picture();
    }
    wu_point corner = AT(0, 0, -0.92), open = AT(0, 0, 1);
    assert_true(seen_at(images[1], corner).g < seen_at(images[0], corner).g - 10);
    assert_in_range(difference(seen_at(images[0], open), seen_at(images[1], open)), 0, 1);
}

static const wu_cubemap *cubemap_with(int face, wu_color color) {
    static const wu_color black = {0, 0, 0, 255};
    wu_cubemap *cubemap = WU_NEW(&test_arena, wu_cubemap, 1);
    for (int i = 0; i < 6; i++)
        cubemap->faces[i] = wu_image_of(
            1, 1, i == face ? wu_arena_copy(&test_arena, &color, sizeof color) : &black);
    return cubemap;
}

static void a_mirror_shows_the_sky_or_a_blend_of_two_cubemaps(void **state) {
    const wu_material mirror = {.reflection = 1};
    const wu_point middle = AT(0, 0, 1);
    look(AT(0, 0, 4), AT(0, 0, 0));
    put_out_the_day();
    outlook.air.horizon = AT(0, 0, 1);
    assert_in_range(seen_at(ball_of(mirror, WHITE), middle).b, 0, 1);
    outlook.quality.reflections = true;
    assert_in_range(seen_at(ball_of(chalk, WHITE), middle).b, 0, 1);
    assert_in_range(seen_at(ball_of(mirror, WHITE), middle).b, 180, 255);

    outlook.air.cubemaps[0] = cubemap_with(4, (wu_color){255, 0, 0, 255});
    outlook.air.cubemaps[1] = cubemap_with(4, (wu_color){0, 255, 0, 255});
    wu_image image = ball_of(mirror, WHITE);
    wu_color color = seen_at(image, middle);
    assert_true(color.r > 200 && color.g < 2 && color.b < 2);
    assert_in_range(seen_at(image, AT(0.8, 0, 0.6)).r, 0, 30);
    outlook.air.cubemap_share = 0.25f;
    color = seen_at(ball_of(mirror, WHITE), middle);
    assert_true(color.r > color.g + 40 && color.g > 90);
}

static void a_small_mirror_reflects_all_over_in_whichever_tiles_it_lies(void **state) {
    const wu_material mirror = {.color = WHITE, .reflection = 1};
    look(AT(0, 0, 8), AT(0, 0, 0));
    put_out_the_day();
    outlook.air.zenith = outlook.air.horizon = outlook.air.nadir = AT(0, 0, 0.5);
    outlook.quality.reflections = true;
    for (int i = -3; i <= 3; i++) {
        begin();
        put_mesh(cube_mesh(1, false), &mirror, AT(i * 1.5, i * 0.7, 0), AT(1.5, 1.5, 1.5), WHITE);
        wu_image image = picture();
        for (int p = 0; p < 160 * 90; p++) assert_in_range(image.pixels[p].b, 160, 190);
    }
}

static void what_emits_shines_in_the_dark_and_with_bloom_has_a_halo(void **state) {
    const wu_color orange = {200, 100, 0, 255};
    const wu_point middle = AT(0, 0, 1), beside = AT(1.5, 0, 0);
    look(AT(0, 0, 8), AT(0, 0, 0));
    put_out_the_day();
    assert_in_range(seen_at(ball_of(chalk, orange), middle).r, 0, 1);
    wu_image image = ball_of((wu_material){.emission = 1}, orange);
    assert_in_range(difference(seen_at(image, middle), orange), 0, 3);
    assert_in_range(seen_at(image, beside).r, 0, 1);
    outlook.quality.bloom = true;
    wu_color halo = seen_at(ball_of((wu_material){.emission = 1}, orange), beside);
    assert_true(halo.r > 20 && halo.r > halo.g && halo.g > halo.b);
}

static void bloom_spills_from_what_is_very_bright_and_not_from_the_rest(void **state) {
    look(AT(0, 0, 8), AT(0, 0, 0));
    put_out_the_day();
    outlook.quality.bloom = true;
    outlook.air.above = outlook.air.below = AT(0.5, 0.5, 0.5);
    assert_in_range(seen_at(ball_of(chalk, WHITE), AT(1.5, 0, 0)).r, 0, 2);
    outlook.air.above = outlook.air.below = AT(4, 4, 4);
    assert_in_range(seen_at(ball_of(chalk, WHITE), AT(1.5, 0, 0)).r, 15, 128);
}

// Of the pixels along the ball's middle row, how many differ from the last.
static int changes_across(wu_image image) {
    int changes = 0;
    for (int x = 66; x < 95; x++)
        changes += difference(image.pixels[45 * 160 + x], image.pixels[45 * 160 + x - 1]) > 1;
    return changes;
}

static void cel_shading_has_flat_bands_under_the_sun_and_under_a_lamp(void **state) {
    look(AT(0, 0, 4), AT(0, 0, 0));
    put_out_the_day();
    outlook.air.toward_sun = AT(0.8, 0, 0.6);
    for (int i = 0; i < 4; i++) {
        bool cel = i & 1, sunny = i & 2;
        outlook.air.sun = sunny ? white_light : AT(0, 0, 0);
        begin();
        if (!sunny) put_lamp(AT(4, 0, 3), white_light, 12);
        wu_instance instance = instance_at(AT(0, 0, 0), AT(2, 2, 2), GREY);
        instance.finish.cel = cel;
        wu_draw_mesh(&list.space, cube_mesh(8, true), NULL, &instance, WU_SEEN);
        assert_in_range(changes_across(picture()), cel ? 1 : 14, cel ? 7 : 29);
    }
}

static void a_cel_shaded_thing_has_a_rim_even_in_the_dark(void **state) {
    look(AT(0, 0, 4), AT(0, 0, 0));
    put_out_the_day();
    wu_image image = ball_of((wu_material){.cel = true}, GREY);
    assert_true(seen_at(image, AT(0, 0.84, 0.54)).r > seen_at(image, AT(0, 0, 1)).r + 20);
}

static void fog_begins_at_its_start_and_takes_over_with_distance(void **state) {
    look(AT(0, 1, 0), AT(0, 0, -6));
    put_out_the_day();
    outlook.air.fog = AT(0.5, 0, 0);
    outlook.air.fog_start = 4;
    outlook.air.fog_density = 0.2f;
    begin();
    put_floor();
    wu_image image = picture();
    assert_in_range(seen_at(image, AT(0, 0, -3)).r, 0, 1);
    assert_in_range(seen_at(image, AT(0, 0, -7.4)).r, 128, 146); // half of the light
    assert_in_range(seen_at(image, AT(0, 0, -40)).r, 185, 190);
}

static void tone_mapping_keeps_bright_colours_apart_and_coloured(void **state) {
    look(AT(0, 0, 4), AT(0, 0, 0));
    put_out_the_day();
    wu_color last = {0};
    for (int strength = 1; strength <= 4; strength *= 2) {
        outlook.air.exposure = (float)strength;
        wu_color color = seen_at(
            ball_of((wu_material){.emission = 1}, (wu_color){255, 128, 0, 255}), AT(0, 0, 1));
        assert_true(color.r > last.r && color.r > color.g + 40 && color.g > color.b + 60);
        last = color;
    }
}

static void dithering_shows_differences_of_less_than_one_step(void **state) {
    look(AT(0, 5, 1), AT(0, 0, 0));
    put_out_the_day();
    int last = 0;
    for (int i = 0; i < 4; i++) {
        outlook.air.above = AT(0.1 + 0.0003 * i, 0, 0);
        begin();
        put_floor();
        wu_image image = picture();
        int sum = 0;
        for (int x = 0; x < 1000; x++) sum += image.pixels[x].r;
        if (i) assert_in_range(sum - last, 30, 300);
        last = sum;
    }
}

static void antialiasing_turns_the_steps_of_a_slanted_edge_into_a_ramp(void **state) {
    for (int on = 0; on < 2; on++) {
        look(AT(1, 2, 5), AT(0, 0, 0));
        put_out_the_day();
        outlook.quality.antialiasing = on;
        outlook.air.above = white_light;
        begin();
        put_box(AT(0, -0.5, 10), AT(100, 1, 20), GREY);
        wu_image image = picture();
        // How much of a column is covered says where the edge crosses it.
        int last = 0, largest_step = 0;
        for (int x = 8; x < 152; x++) {
            int covered = 0;
            for (int y = 30; y < 60; y++) covered += image.pixels[y * 160 + x].r;
            if (last) largest_step = (int)wu_max(largest_step, abs(covered - last));
            last = covered;
        }
        assert_in_range(largest_step, on ? 0 : 150, on ? 60 : 170);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_sky_goes_from_its_horizon_to_its_zenith_and_nadir),
        TEST(a_colour_under_white_light_shows_as_it_was_given),
        TEST(the_sun_lights_one_side_and_ambient_light_has_two_colours),
        TEST(a_lamp_fades_to_nothing_at_its_range_and_hardly_lights_a_back),
        TEST(each_of_six_hundred_lamps_lights_its_own_spot),
        TEST(many_faint_lamps_in_one_place_are_as_one_bright_one),
        TEST(occlusion_darkens_a_corner_and_not_the_open_floor),
        TEST(a_mirror_shows_the_sky_or_a_blend_of_two_cubemaps),
        TEST(a_small_mirror_reflects_all_over_in_whichever_tiles_it_lies),
        TEST(what_emits_shines_in_the_dark_and_with_bloom_has_a_halo),
        TEST(bloom_spills_from_what_is_very_bright_and_not_from_the_rest),
        TEST(cel_shading_has_flat_bands_under_the_sun_and_under_a_lamp),
        TEST(a_cel_shaded_thing_has_a_rim_even_in_the_dark),
        TEST(fog_begins_at_its_start_and_takes_over_with_distance),
        TEST(tone_mapping_keeps_bright_colours_apart_and_coloured),
        TEST(dithering_shows_differences_of_less_than_one_step),
        TEST(antialiasing_turns_the_steps_of_a_slanted_edge_into_a_ramp),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_stage);
}
