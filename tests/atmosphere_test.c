// Atmospheres, their blends, and the quality at which they are drawn.
#include "support/script.h"

#include "world/frame.h"

static void open_air(const char *air, const char *more) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    open_scene("{'extends': 'stock/3d/scene.prefab.json', 'components': {'atmosphere': %s}%s}", air,
               more);
}

static wu_air air(void) {
    return wu_world_aim(world, WU_ONE, NULL).outlook.air;
}

#define assert_near(value, wanted) assert_float_equal(value, wanted, 0.06)

static void files_extend_each_other_and_a_default_can_be_given_back(void **state) {
    put_json("a.atmosphere.json", "{'exposure': 2, 'bloom': 3, 'fog_start': 7}");
    put_json("b.atmosphere.json", "{'extends': 'a.atmosphere.json', 'bloom': 4}");
    open_air("{'extends': 'b.atmosphere.json', 'exposure': 1}", "");
    assert_near(air().exposure, 1);
    assert_near(air().bloom, 4);
    assert_near(air().fog_start, 7);
}

static void a_blend_is_smooth_and_leaves_other_fields_alone(void **state) {
    open_air("{'bloom': 3}", "");
    play("1");
    lua("scene:blend_atmosphere{exposure = 3, seconds = 1}");
    play("1");
    assert_near(air().exposure, 1);
    play("30");
    assert_near(air().exposure, 2);
    play("30");
    assert_near(air().exposure, 3);
    assert_near(air().bloom, 3);
}

static void an_interrupted_blend_goes_on_from_where_it_was(void **state) {
    put_json("dim.atmosphere.json", "{'exposure': 0}");
    open_air("{'bloom': 3}", "");
    play("1");
    lua("scene:blend_atmosphere{exposure = 3}");
    play("30");
    lua("scene:blend_atmosphere{to = 'dim.atmosphere.json', occlusion = 2}");
    play("1");
    assert_near(air().exposure, 2);
    play("60");
    assert_near(air().exposure, 0);
    assert_near(air().bloom, 1);
    assert_near(air().occlusion, 2);
}

static void a_scene_begins_in_the_look_that_its_first_actions_give(void **state) {
    open_air("{}", ", 'build': [{'do': 'blend_atmosphere', 'exposure': 3}], 'rules': ["
                   "{'on': 'scene_started', 'run': [{'do': 'blend_atmosphere', 'bloom': 5}]}]");
    assert_near(air().exposure, 3);
    play("1");
    assert_near(air().bloom, 5);
}

static void a_sun_that_comes_up_does_not_swing_round(void **state) {
    open_air("{'sun_strength': 0, 'sun_direction': [1, 0, 0]}", "");
    play("1");
    lua("scene:blend_atmosphere{sun_strength = 1, sun_direction = {0, 1, 0}}");
    play("10");
    assert_near(air().toward_sun.y, 1);
}

static void put_cubemap(const char *name) {
    put_json(wu_arena_format(&test_arena, "%s.cubemap.json", name), "{}");
    wu_image cross = wu_image_of(32, 24, WU_NEW(&test_arena, wu_color, 768));
    assert_true(
        wu_write_png(wu_arena_format(&test_arena, "%s.cubemap.png", name), &cross, &test_problems));
}

static float share_of(const wu_cubemap *cubemap) {
    wu_air now = air();
    return (now.cubemaps[0] == cubemap ? 1 - now.cubemap_share : 0) +
           (now.cubemaps[1] == cubemap ? now.cubemap_share : 0);
}

static void cubemaps_crossfade_and_turn_back_without_a_jump(void **state) {
    put_cubemap("a");
    put_cubemap("b");
    open_air("{'cubemap': 'a.cubemap.json'}", "");
    const wu_cubemap *first = air().cubemaps[0];
    assert_non_null(first);
    play("1");
    lua("scene:blend_atmosphere{cubemap = 'b.cubemap.json'}");
    play("30");
    assert_near(share_of(first), 0.5);
    lua("scene:blend_atmosphere{cubemap = 'a.cubemap.json'}");
    play("1");
    assert_near(share_of(first), 0.5);
    play("30");
    assert_near(share_of(first), 0.75);
}

static wu_quality quality_on(wu_display display) {
    wu_draw_list list = {.space.display = display};
    return wu_world_aim(world, WU_ONE, &list).outlook.quality;
}

static void quality_is_left_to_the_machine_until_someone_chooses(void **state) {
    wu_display card = {0}, none = {.software = true, .area = {0, 0, 1280, 720}};
    open_air("{}", "");
    assert_true(quality_on(card).occlusion && quality_on(card).scale == 1);
    assert_true(!quality_on(none).bloom && quality_on(none).scale == 0.5f);
    lua("game.quality.bloom, game.quality.shadows = 'on', 'off'");
    assert_true(quality_on(none).bloom && !quality_on(none).shadow_size);
    lua("game.quality.preset, game.quality.scale = 'medium', 0.75");
    assert_true(quality_on(none).antialiasing && !quality_on(card).occlusion);
    assert_near(quality_on(none).scale, 0.75);
    wu_quality forced =
        quality_on((wu_display){.software = true, .insists = true, .preset = WU_HIGH_QUALITY});
    assert_true(forced.occlusion && forced.shadow_size && forced.scale == 1);
}

static void slips_are_reported(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("a.atmosphere.json", "{'sun_direction': [0, 0, 0]}");
    put_json("c.atmosphere.json", "{'sun_direction': [1, -2, 1]}");
    put_json("b.atmosphere.json", "{'extends': 'b.atmosphere.json'}");
    put_json(
        "main.scene.json",
        "{'extends': 'stock/3d/scene.prefab.json', 'entities': [{'components': {'model':"
        " {'model': 'stock/3d/kit/chest.model.json', 'motion': 'opne', 'colors': {'wod': '#000'}}}}]}");
    check_game();
    assert_problem("out-of-range", "a.atmosphere.json:1:19: this points nowhere");
    assert_problem("sun-below", "c.atmosphere.json:1:19");
    assert_problem("cycle", "b.atmosphere.json");
    assert_problem("unknown-motion", "did you mean \"open\"");
    assert_problem("unknown-material", "did you mean \"wood\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(files_extend_each_other_and_a_default_can_be_given_back),
        GAME_TEST(a_blend_is_smooth_and_leaves_other_fields_alone),
        GAME_TEST(an_interrupted_blend_goes_on_from_where_it_was),
        GAME_TEST(a_scene_begins_in_the_look_that_its_first_actions_give),
        GAME_TEST(a_sun_that_comes_up_does_not_swing_round),
        GAME_TEST(cubemaps_crossfade_and_turn_back_without_a_jump),
        GAME_TEST(quality_is_left_to_the_machine_until_someone_chooses),
        GAME_TEST(slips_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
