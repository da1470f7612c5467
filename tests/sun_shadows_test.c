#include "support/stage.h"

// At 45 degrees from +x, so that a thing's shadow lies as far toward -x as it is high.
static void look_under_the_sun(wu_point from, wu_point at, int shadow_size) {
    look(from, at);
    put_out_the_day();
    outlook.air.sun = AT(1, 1, 1);
    outlook.air.toward_sun = wu_unit(AT(1, 1, 0));
    outlook.quality.shadow_size = shadow_size;
}

static wu_image box_on_the_floor(wu_point middle, wu_point size) {
    begin();
    put_floor();
    put_box(middle, size, GREY);
    return picture();
}

static void a_box_shades_the_floor_only_with_shadows_on(void **state) {
    for (int on = 0; on < 2; on++) {
        look_under_the_sun(AT(0, 6, 4), AT(0, 0, 0), on * 512);
        wu_image image = box_on_the_floor(AT(0, 1, 0), AT(2, 2, 2));
        assert_in_range(seen_at(image, AT(-2.2, 0, 0)).r, on ? 0 : 130, on ? 1 : 140);
        assert_in_range(seen_at(image, AT(-3.6, 0, 0)).r, 130, 140);
    }
}

static void a_caster_that_is_off_the_screen_still_casts(void **state) {
    look_under_the_sun(AT(0, 6, 4), AT(0, 0, 0), 512);
    wu_image image = box_on_the_floor(AT(30, 30, 0), AT(2, 0.2, 2));
    assert_int_equal(list.space.opaque.count, 1); // the floor
    assert_in_range(seen_at(image, AT(0, 0, 0)).r, 0, 1);
    assert_in_range(seen_at(image, AT(3, 0, 0)).r, 130, 140);
}

static void no_floor_shades_itself_at_any_angle_or_preset(void **state) {
    const double heights[] = {0.08, 0.3, 1, 20};
    for (int i = 0; i < 2 * WU_COUNT(heights); i++) {
        wu_image images[2];
        for (int on = 0; on < 2; on++) {
            look_under_the_sun(AT(0, 3, 4), AT(0, 0, -2), on * 512);
            outlook.air.toward_sun = wu_unit(AT(1, heights[i / 2], 0.4));
            outlook.quality.preset = i % 2 ? WU_LOW_QUALITY : WU_HIGH_QUALITY;
            begin();
            put_floor();
            images[on] = picture();
        }
        for (int p = 0; p < 160 * 90; p++)
            assert_in_range(difference(images[0].pixels[p], images[1].pixels[p]), 0, 3);
    }
}

static void a_shadow_touches_the_foot_of_a_thin_wall_and_has_a_soft_edge(void **state) {
    look_under_the_sun(AT(-1.2, 1.5, 0.01), AT(-0.5, 0, 0), 1024);
    wu_image image = box_on_the_floor(AT(0.05, 0.5, 0), AT(0.1, 1, 8));
    assert_in_range(seen_at(image, AT(-0.02, 0, 0)).r, 0, 1);
    int between = 0;
    for (int y = 0; y < 90; y++) between += abs(image.pixels[y * 160 + 80].r - 68) < 55;
    assert_in_range(between, 3, 15);
}

static void shadows_fade_out_toward_their_distance(void **state) {
    look_under_the_sun(AT(0, 3, 0), AT(0, 0, -12), 512);
    outlook.air.shadow_distance = 20;
    wu_image image = box_on_the_floor(AT(9, 9, 0), AT(6, 0.2, 200));
    assert_in_range(seen_at(image, AT(0, 0, -12)).r, 0, 1);
    assert_in_range(seen_at(image, AT(0, 0, -17.5)).r, 40, 120);
    assert_in_range(seen_at(image, AT(0, 0, -25)).r, 130, 140);
}

// From straight above, a step of whole pixels only slides the picture of a floor. Such a step is no
// whole number of the shadow map's texels, which are coarse here.
static void shadows_hold_still_as_the_eye_moves_even_far_from_the_origin(void **state) {
    const double pixel = 8.0 / 90;
    wu_image first = {0};
    for (int step = 0; step < 6; step++) {
        look_under_the_sun(AT(0, 0, 0), AT(0, -1, 0), 128);
        outlook.eye.field_of_view = 90;
        outlook.eye.position.x = wu_whole(3000000) + wu_from_double(step * pixel);
        outlook.air.toward_sun = wu_unit(AT(1, 1, 0.3));
        begin();
        wu_pose poses[] = {
            {AT(-step * pixel, -4.5, 0), WU_UNTURNED, AT(30, 1, 30)},
            {AT(8 - step * pixel, 4, 2.4), wu_rotation_of(AT(0, 25, 0)), AT(3, 0.2, 3)}};
        for (int i = 0; i < 2; i++)
            wu_draw_mesh(&list.space, cube_mesh(1, false), NULL,
                         &(wu_instance){wu_affine_of(&poses[i]), {.tint = GREY}, -1}, WU_ALL_VIEWS);
        wu_image image = picture();
        if (!step) first = image;
        assert_true(image.pixels[45 * 160 + 80].r < 2 && image.pixels[0].r > 100);
        for (int y = 0; y < 90; y++)
            for (int x = 0; x < 150; x++)
                assert_in_range(
                    difference(image.pixels[y * 160 + x], first.pixels[y * 160 + x + step]), 0, 4);
    }
}

static void what_is_cut_out_of_a_caster_lets_the_sun_through(void **state) {
    const wu_color texels[] = {{0}, {255, 255, 255, 255}};
    const wu_image half = wu_image_of(2, 1, texels);
    const wu_material lattice = {.color = WHITE, .cutoff = 0.5f, .crisp = true, .texture = &half};
    look_under_the_sun(AT(0, 6, 4), AT(0, 0, 0), 512);
    begin();
    put_floor();
    put_mesh(cube_mesh(1, false), &lattice, AT(20, 20, 0), AT(4, 0.01, 4), WHITE);
    wu_image image = picture();
    assert_in_range(seen_at(image, AT(0, 0, 1)).r, 0, 1);
    assert_in_range(seen_at(image, AT(0, 0, -1)).r, 130, 140);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_box_shades_the_floor_only_with_shadows_on),
        TEST(a_caster_that_is_off_the_screen_still_casts),
        TEST(no_floor_shades_itself_at_any_angle_or_preset),
        TEST(a_shadow_touches_the_foot_of_a_thin_wall_and_has_a_soft_edge),
        TEST(shadows_fade_out_toward_their_distance),
        TEST(shadows_hold_still_as_the_eye_moves_even_far_from_the_origin),
        TEST(what_is_cut_out_of_a_caster_lets_the_sun_through),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_stage);
}
