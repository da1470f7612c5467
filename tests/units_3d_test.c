#include "support/yard.h"

#define FALLER "'entities':[{'name':'faller','components':{'body':{}}}]"

static double height_of_faller(void) {
    return wu_to_double(body_of("faller")->size.y);
}

static void a_game_that_starts_in_3d_has_defaults_in_metres(void **state) {
    put_json("space.prefab.json", "{'components':{'environment':{'up':'+y'}}}");
    open_scene("{'extends':'space.prefab.json'," FALLER "}");
    assert_near(height_of_faller(), 1.2, 0.001);
    play_twice(60);
    assert_near(y_of("faller"), -15, 0.01);
}

static void a_flat_title_scene_needs_the_units_said(void **state) {
    put_json("tower.scene.json", "{'components':{'environment':{'up':'+y'}}}");
    open_scene("{" FALLER "}");
    assert_near(height_of_faller(), 14, 0);
    check_game();
    assert_problem("mixed-units", "game.json");
}

static void said_units_win_over_the_first_scene(void **state) {
    put_json("game.json", "{'scene':'main.scene.json','units':'metres'}");
    open_scene("{" FALLER "}");
    assert_near(height_of_faller(), 1.2, 0.001);
}

static void a_box_with_no_depth_is_as_deep_as_it_is_wide(void **state) {
    YARD(PROP("post", 0, 0, 0, "'solid':{'size':[3,2]}"));
    wu_box box;
    assert_true(wu_box_of(world, named("post"), &box));
    assert_near(wu_to_double(box.max.z), 1.5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_game_that_starts_in_3d_has_defaults_in_metres),
        GAME_TEST(a_flat_title_scene_needs_the_units_said),
        GAME_TEST(said_units_win_over_the_first_scene),
        GAME_TEST(a_box_with_no_depth_is_as_deep_as_it_is_wide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
