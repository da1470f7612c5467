// A window's shaders are built as a scene starts, and not in the middle of play.
#include "support/play.h"
#include "support/screen.h"

#include "render/gl.h"
#include "world/frame.h"

static wu_gl real;
static wu_draw_list list;
static int programs_built;

static void APIENTRY count_program(GLuint program) {
    programs_built++;
    real.LinkProgram(program);
}

// Nothing is drawn, which spares the driver most of its work.
static void APIENTRY draw_nothing(GLenum mode, GLint first, GLsizei count) {
}

static void *watched_driver(const char *name) {
    void *function = wu_window_gl_function(name);
    if (wu_equal(name, "glLinkProgram"))
        memcpy(&function, &(PFNGLLINKPROGRAMPROC){count_program}, sizeof function);
    if (wu_equal(name, "glDrawArrays"))
        memcpy(&function, &(PFNGLDRAWARRAYSPROC){draw_nothing}, sizeof function);
    return function;
}

static int built_for_a_frame(wu_renderer *watched) {
    wu_image image;
    programs_built = 0;
    wu_world_draw(world, WU_ONE, &list);
    wu_renderer_picture(watched, &list, &test_arena, &image, &test_problems);
    assert_no_problems();
    return programs_built;
}

static void dawn_and_a_new_lamp_need_no_new_program(void **state) {
    assert_true(wu_gl_load(&real, wu_window_gl_function, &test_problems));
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [64, 36]}");
    put_json("night.atmosphere.json", "{'sun_strength': 0}");
    put_json("day.atmosphere.json", "{}");
    for (int rehearses = 0; rehearses < 2; rehearses++) {
        open_scene("{'extends': 'stock/3d/scene.prefab.json',"
                   " 'components': {'atmosphere': 'night.atmosphere.json'},"
                   " 'entities': [{'at': [0, 2, 5], 'components': {'viewpoint': {}}},"
                   " {'components': {'model': 'stock/3d/cube.model.json', 'lamp': {'on': false}},"
                   "  'build': [{'do': 'wait', 'seconds': 0.1},"
                   "   {'do': 'set', 'field': 'lamp.on', 'to': true},"
                   "   {'do': 'blend_atmosphere', 'to': 'day.atmosphere.json'}]}]}");
        list.space.display = (wu_display){.rehearses = rehearses, .insists = true};
        wu_renderer *watched = wu_renderer_open(watched_driver, &test_problems);
        wu_world_draw(world, WU_ONE, &list);
        assert_int_equal(wu_renderer_will_rehearse(watched, &list), rehearses);
        assert_true(built_for_a_frame(watched) > 0);
        assert_false(wu_renderer_will_rehearse(watched, &list));
        assert_false(list.space.sun_view.on);
        play("30");
        assert_int_equal(built_for_a_frame(watched) == 0, rehearses);
        assert_true(list.space.sun_view.on && list.space.lights.count == 1);
        wu_renderer_close(watched);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(dawn_and_a_new_lamp_need_no_new_program),
    };
    int failed = cmocka_run_group_tests(tests, open_renderer, close_renderer);
    wu_draw_list_free(&list);
    return failed;
}
