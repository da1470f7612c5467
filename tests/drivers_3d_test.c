// The 3D renderer on drivers that offer less than Mesa does, which these tests stand in for.
#include "support/stage.h"

#include "render/gl.h"

static wu_gl real;
static int varyings;

static void APIENTRY get_limit(GLenum name, GLint *value) {
    if (name == GL_MAX_VARYING_COMPONENTS) *value = varyings;
    else real.GetIntegerv(name, value);
}

static void APIENTRY take_as_es(GLuint shader, GLsizei count, const GLchar *const *texts,
                                const GLint *lengths) {
    const char *parts[] = {"#version 300 es", strchr(texts[0], '\n')};
    real.ShaderSource(shader, 2, parts, NULL);
}

// Only what every WebGL 2 can draw into is allowed.
static void APIENTRY attach_if_plain(GLenum target, GLenum attachment, GLenum sort, GLuint texture,
                                     GLint level) {
    PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC ask;
    void *function = wu_window_gl_function("glGetFramebufferAttachmentParameteriv");
    memcpy(&ask, &function, sizeof function);
    real.FramebufferTexture2D(target, attachment, sort, texture, level);
    GLint type = 0;
    ask(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &type);
    assert_true(attachment == GL_DEPTH_ATTACHMENT || type != GL_FLOAT);
}

static void *modest_driver(const char *name) {
    void *function = wu_window_gl_function(name);
    if (wu_equal(name, "glGetIntegerv"))
        memcpy(&function, &(PFNGLGETINTEGERVPROC){get_limit}, sizeof function);
    if (wu_equal(name, "glShaderSource"))
        memcpy(&function, &(PFNGLSHADERSOURCEPROC){take_as_es}, sizeof function);
    if (wu_equal(name, "glFramebufferTexture2D"))
        memcpy(&function, &(PFNGLFRAMEBUFFERTEXTURE2DPROC){attach_if_plain}, sizeof function);
    return function;
}

static wu_image a_bit_of_everything(void) {
    static const wu_color texel = {255, 200, 100, 255};
    static const wu_image texture = {1, 1, &texel, 7};
    static const wu_material ornate = {.color = {255, 255, 255, 255},
                                       .emission = 1,
                                       .reflection = 0.5f,
                                       .cutoff = 0.5f,
                                       .texture = &texture};
    look(AT(2, 3, 5), AT(0, 0, 0));
    outlook.quality = (wu_quality){WU_HIGH_QUALITY, 1, 256, true, true, true, true};
    outlook.air.fog_density = 0.05f;
    begin();
    put_floor();
    put_mesh(cube_mesh(1, false), &ornate, AT(0, 1, 0), AT(2, 2, 2), WHITE);
    put_lamp(AT(2, 1, 2), AT(3, 0, 0), 5);
    return picture();
}

static void glsl_es_with_no_float_targets_and_few_varyings_draws_the_same(void **state) {
    assert_true(wu_gl_load(&real, wu_window_gl_function, &test_problems));
    wu_image usual = a_bit_of_everything(), modest = {0};
    for (varyings = 60; varyings <= 120; varyings += 60) {
        wu_renderer *other = wu_renderer_open(modest_driver, &test_problems);
        wu_renderer_picture(other, &list, &test_arena, &modest, &test_problems);
        wu_renderer_close(other);
        assert_no_problems();
        int unlike = 0; // a last bit can tip the smoothing of an edge
        for (int i = 0; i < 160 * 90; i++)
            unlike += difference(usual.pixels[i], modest.pixels[i]) > 2;
        assert_in_range(unlike, 0, 30);
    }
    PFNGLGETERRORPROC get_error;
    void *function = wu_window_gl_function("glGetError");
    memcpy(&get_error, &function, sizeof function);
    assert_int_equal(get_error(), GL_NO_ERROR);
}

// A green face of land in each layer, under a sun that moves, seen with no perspective.
static void land_is_drawn_in_glsl_es_too(void **state) {
    static wu_plot_vertex corners[4 * WU_PLOT_LAYERS];
    for (int i = 0; i < WU_COUNT(corners); i++)
        corners[i] = (wu_plot_vertex){
            {(uint16_t)(256 * (i / 4 + (i + 1) % 4 / 2)), 0, (uint16_t)(i % 4 < 2 ? 256 : 0)},
            WU_TOWARD_Y,
            .shade = 255,
            .color = {0, 255, 0, 255},
            .mean = {255, 255, 255, 255},
            .tile = WU_UNTEXTURED};
    wu_plot plot = {{corners, .key = 1}, NULL, 8, WU_UNMOVED, .views = WU_ALL_VIEWS};
    for (int i = 0; i < WU_PLOT_GROUPS; i++)
        plot.mesh.ends[i] = (i + WU_FACINGS - WU_TOWARD_Y) / WU_FACINGS;
    look(AT(0, 1, 1), AT(0, 0, 0));
    wu_aim_parallel_eye(&outlook.eye, (wu_vec){0}, AT(0, -1, -1), 4, 20);
    outlook.quality = (wu_quality){WU_LOW_QUALITY, 1, 256, .antialiasing = true};
    outlook.air.drift = (wu_sun_drift){true, {AT(0, 1, 0), AT(0.1, 0.995, 0)}, 0.5f};
    begin();
    *WU_PUSH(&list.space.land.plots) = plot;
    wu_draw_finish(&list);
    assert_true(wu_gl_load(&real, wu_window_gl_function, &test_problems));
    varyings = 60;
    wu_image image = {0};
    wu_renderer *other = wu_renderer_open(modest_driver, &test_problems);
    wu_renderer_picture(other, &list, &test_arena, &image, &test_problems);
    wu_renderer_close(other);
    assert_no_problems();
    for (int layer = 0; layer < WU_PLOT_LAYERS; layer++) {
        wu_color color = seen_at(image, AT(layer + 0.5, 0, 0.5));
        assert_true(color.g > 150 && color.r < 60 && color.b < 60);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(glsl_es_with_no_float_targets_and_few_varyings_draws_the_same),
        TEST(land_is_drawn_in_glsl_es_too),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_stage);
}
