// What a 3D frame leaves out must change nothing that is seen.
#include "support/stage.h"

#include "render/gl.h"

static wu_gl real;
static const char *driver_name;
static int lamps_sent;

static const GLubyte *APIENTRY get_string(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)driver_name : real.GetString(name);
}

static void APIENTRY send_lamps(GLint location, GLsizei count, const GLuint *values) {
    lamps_sent += count;
    real.Uniform4uiv(location, count, values);
}

static void *watched_driver(const char *name) {
    void *function = wu_window_gl_function(name);
    if (wu_equal(name, "glGetString"))
        memcpy(&function, &(PFNGLGETSTRINGPROC){get_string}, sizeof function);
    if (wu_equal(name, "glUniform4uiv"))
        memcpy(&function, &(PFNGLUNIFORM4UIVPROC){send_lamps}, sizeof function);
    return function;
}

static wu_renderer *open_watched(const char *name) {
    assert_true(wu_gl_load(&real, wu_window_gl_function, &test_problems));
    driver_name = name;
    lamps_sent = 0;
    return wu_renderer_open(watched_driver, &test_problems);
}

static wu_image picture_by(wu_renderer *other) {
    wu_image image = {0};
    wu_renderer_picture(other, &list, &test_arena, &image, &test_problems);
    assert_no_problems();
    return image;
}

static int unlike_pixels(wu_image one, wu_image other) {
    int unlike = 0;
    for (int i = 0; i < one.width * one.height; i++)
        unlike += difference(one.pixels[i], other.pixels[i]) > 1;
    return unlike;
}

static void with_no_card_lamps_behind_a_wall_are_in_no_tile(void **state) {
    static const wu_material mirror = {.color = {255, 255, 255, 255}, .reflection = 1};
    look(AT(0, 2, 6), AT(0, 1, 0));
    begin_sized(201, 115);
    put_floor();
    put_box(AT(0, 2, -2), AT(60, 4, 1), GREY);
    put_mesh(cube_mesh(4, true), &mirror, AT(3, 1, 0), AT(1, 1, 1), WHITE);
    for (int i = 0; i < 12; i++) put_lamp(AT(i - 6, 1, -12), AT(1, 1, 1), 8);
    for (int i = 0; i < 4; i++) put_lamp(AT(4 * i - 6, 0.5, -1), AT(3, 0, 0), 1.5f);
    wu_draw_finish(&list);
    wu_image images[2];
    int sent[2];
    for (int i = 0; i < 2; i++) {
        wu_renderer *other = open_watched(i ? "llvmpipe" : "a card");
        images[i] = picture_by(other);
        sent[i] = lamps_sent;
        wu_renderer_close(other);
    }
    assert_int_equal(unlike_pixels(images[0], images[1]), 0);
    assert_in_range(sent[1], 1, sent[0] / 2);
}

static void what_is_off_the_screen_casts_only_if_its_shadow_may_fall_on_it(void **state) {
    for (int side = -1; side <= 1; side += 2) {
        look(AT(0, 8, 0.01), AT(0, 0, 0));
        outlook.quality.shadow_size = 512;
        outlook.air.toward_sun = wu_unit(AT(2, 1, 0));
        begin();
        put_box(AT(12 * side, 5, 0), AT(1, 1, 1), GREY);
        wu_draw_finish(&list);
        assert_int_equal(list.space.opaque.count, 0);
        assert_int_equal(list.space.casters.count, side > 0);
    }
}

static void only_what_is_in_a_vista_and_behind_its_pane_is_kept(void **state) {
    const struct {
        wu_point at;
        int kept;
    } cases[] = {{AT(1.5, 1.5, -10), 1},  {AT(-1.5, 1.5, -10), 0}, {AT(4, 1.5, -10), 0},
                 {AT(1.5, -1.5, -10), 0}, {AT(1.5, 4, -10), 0},    {AT(3, 3, -20), 0}};
    for (int i = 0; i < WU_COUNT(cases); i++) {
        look(AT(0, 0, 0), AT(0, 0, -1));
        begin();
        wu_open_vista(&list.space, &(wu_extent){AT(-9, -9, -12), AT(9, 9, -8)},
                      (wu_pane){0.1f, 0.2f, 0.1f, 0.2f});
        put_box(cases[i].at, AT(1, 1, 1), GREY);
        put_lamp(cases[i].at, AT(1, 1, 1), 1);
        wu_draw_billboard(&list.space, &(wu_billboard){cases[i].at, {0.5f, 0.5f}});
        wu_draw_finish(&list);
        assert_int_equal(list.space.opaque.count, cases[i].kept);
        assert_int_equal(list.space.lights.count, cases[i].kept);
        assert_int_equal(list.space.billboards.count, cases[i].kept);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(with_no_card_lamps_behind_a_wall_are_in_no_tile),
        TEST(what_is_off_the_screen_casts_only_if_its_shadow_may_fall_on_it),
        TEST(only_what_is_in_a_vista_and_behind_its_pane_is_kept),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_stage);
}
