// Edits of a 3D game's files while it runs.
#include "support/edit.h"

#include "blocks/space/grid_floor.h"
#include "blocks/space/model.h"
#include "support/script.h"
#include "world/shader.h"

#define SCENE "'extends': 'stock/3d/scene.prefab.json'"

static wu_air air(void) {
    return wu_world_aim(world, WU_ONE, NULL).outlook.air;
}

static void an_edit_of_a_scenes_atmosphere_shows(void **state) {
    put_json("a.atmosphere.json", "{'exposure': 2}");
    open_run("{" SCENE ", 'components': {'atmosphere': 'a.atmosphere.json'}}");
    hold("", 3);
    edit("a.atmosphere.json", "2", "3");
    assert_float_equal(air().exposure, 3, 0);
}

static void an_edit_of_the_atmosphere_that_was_blended_to_shows(void **state) {
    put_json("a.atmosphere.json", "{'exposure': 2}");
    open_run("{" SCENE
             ", 'build': [{'do': 'blend_atmosphere', 'to': 'a.atmosphere.json', 'bloom': 5}]}");
    hold("", 3);
    edit("a.atmosphere.json", "2", "3");
    assert_float_equal(air().exposure, 3, 0);
    assert_float_equal(air().bloom, 5, 0);
}

static void an_open_chest_stays_open_and_gets_its_edited_shader(void **state) {
    put_file("shaders/own.glsl", "void surface() { color.r = 0.25; }");
    put_json("own.material.json", "{'shader': 'own'}");
    open_run(
        "{" SCENE ", 'entities': [{'name': 'chest', 'components': {'model': {'model':"
        " 'stock/3d/kit/chest.model.json', 'material': 'own.material.json', 'playback': 'once'}},"
        " 'build': [{'do': 'set', 'field': 'model.motion', 'to': 'open'}]}]}");
    hold("", 60);
    edit("shaders/own.glsl", "0.25", "0.75");
    hold("", 1);
    const wu_shown_model *shown = component_of("chest", &wu_model_component);
    assert_int_equal(shown->motion_time, WU_ONE / 2);
    const wu_material *material = shown->material->data;
    assert_contains(((const wu_shader *)material->shader.type)->source, "0.75");
}

static void a_volume_plays_on_with_its_edited_shader(void **state) {
    put_file("shaders/own.glsl", "uniform float a;\nvec4 volume() { return vec4(0.25); }");
    open_run("{" SCENE ", 'entities': [{'name': 'fire', 'components': {'own': {'a': 2}}}]}");
    hold("", 30);
    edit("shaders/own.glsl", "0.25", "0.75");
    assert_lua("world.find('fire').own.age", "30");
    const wu_shader *shader = wu_lookup(wu_world_registry(world), WU_VOLUME_FAMILY, "own");
    assert_contains(shader->source, "0.75");
}

static void a_painted_floor_keeps_its_cells_and_takes_its_edited_look(void **state) {
    put_json("floor.prefab.json",
             "{'components': {'grid_floor': {'columns': 2, 'rows': 1, 'high': 4}}}");
    open_run("{" SCENE ", 'entities': [{'name': 'floor', 'prefab': 'floor.prefab.json',"
             " 'build': [{'do': 'paint_floor', 'value': 3}]}]}");
    lua("world.find('floor'):set_floor_value(0, 0, 5)");
    edit("floor.prefab.json", "4", "8");
    lua("scene:paint_floor{how = 'add'}");
    const wu_grid_floor *floor = component_of("floor", &wu_grid_floor_component);
    assert_float_equal(floor->high, 8, 0);
    assert_float_equal(wu_floor_value(floor, 0), 5, 0);
    assert_float_equal(wu_floor_value(floor, 1), 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(an_edit_of_a_scenes_atmosphere_shows),
        RUN_TEST(an_edit_of_the_atmosphere_that_was_blended_to_shows),
        RUN_TEST(an_open_chest_stays_open_and_gets_its_edited_shader),
        RUN_TEST(a_volume_plays_on_with_its_edited_shader),
        RUN_TEST(a_painted_floor_keeps_its_cells_and_takes_its_edited_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
