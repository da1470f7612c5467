// Zoom, freezing and clip masks, judged by real pictures.
#include "support/screen.h"
#include "support/script.h"

#include "blocks/sound/sound.h"
#include "play/debug/boxes.h"

#define RAMP "'sprite': {'sheet': 'ramp.pixels.json'}"
#define GREY "'environment': {'background': '#555'}"
// Its view starts at the origin at a zoom of 2.
#define EYE(more)                                                                                        \
    "{'name': 'eye', 'at': [8, 4], 'components': {'camera': {'dead_zone': [0, 0], 'smoothing': 0, " more \
    "}}}"

static void the_world_is_zoomed_and_the_screen_is_not(void **state) {
    put_game("");
    open_scene("{'components': {" GREY "}, 'entities': [" EYE(
        "'zoom': 2") ", {'at': [1, 1], 'components': {" RAMP "}},"
                     " {'at': [1, 1], 'components': {'shape': {'size': [2, 1], 'on_screen': true}}}]}");
    assert_row(0, "33111111");
    assert_row(1, "11111111");
    assert_row(2, "110011223311");
    assert_row(3, "110011223311");
    assert_row(4, "111111111111");
    assert_int_equal(wu_ears_of(world).width, 16);
    play("1 @10,6");
    assert_lua("input.pointer_in_world() == vec(5, 3)", "true");
    assert_lua("world.to_screen({5, 3}) == vec(10, 6)", "true");
}

static void tiles_never_part_and_the_view_keeps_to_its_bounds(void **state) {
    put_game("");
    put_json("white.pixels.json",
             "{'palette': {'w': '#fff'}, 'frames': {'a': ['www', 'www', 'www']}}");
    open_scene("{'layers': [{'image': 'white.pixels.json', 'repeat_x': true, 'repeat_y': true}],"
               " 'entities': [" EYE("'bounds_from': [7, 5], 'bounds_to': [400, 400]") "]}");
    for (int i = 0; i < 40; i++) {
        lua(wu_arena_format(&test_arena, "world.find('eye').camera.zoom = %g", 0.3 + i * 0.137));
        play("1");
        assert_int_equal(strspn(spelt_screen(), "3"), 32 * 16);
        assert_true(wu_view_of(world).min.y >= wu_whole(5));
        assert_int_equal(wu_view_of(world).min.x, wu_whole(7));
    }
}

static void lights_and_shaders_follow_the_zoom(void **state) {
    put_game("");
    put_file("shaders/stripes.glsl",
             "vec4 effect() { return vec4(vec3(step(1.0, mod(world_place.x, 2.0))), 1.0); }\n");
    open_scene("{'components': {'stripes': {'screen': true}}, 'entities': [" EYE("'zoom': 2") "]}");
    assert_row(0, "00330033");
    open_scene(
        "{'components': {'environment': {'background': '#fff'}, 'lighting': 1}, 'entities': [" EYE(
            "'zoom': 2") ","
                         " {'at': [4, 4], 'components': {'light': {'radius': 2, 'softness': 0}}}]}");
    assert_row(8, "00003333333300");
}

static bool has_quad(const wu_draw_list *list, float x, float y, float width) {
    for (const wu_quad *quad = list->quads.items; quad < list->quads.items + list->quads.count;
         quad++)
        if (quad->x == x && quad->y == y && quad->across_x == width) return true;
    return false;
}

static void hung_widgets_parallax_and_boxes_follow_the_zoom(void **state) {
    put_game("");
    open_scene(
        "{'layers': [{'image': 'ramp.pixels.json', 'parallax': [0.5, 1], 'offset': [0, 7]}],"
        " 'entities': [" EYE(
            "'zoom': 2, 'bounded': false") ", {'at': [10, 6], 'components': {'solid': {'size': [2, 3]},"
                                           " 'children': [{'components': {'bar': {}, 'widget': {'width': 10}}}]}}]}");
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    assert_true(has_quad(&list, 15, 8, 10));
    assert_true(has_quad(&list, 8, 14, 8));
    wu_draw_begin(&list, 96, 48, (wu_color){0});
    wu_draw_boxes(world, WU_ONE, (wu_rect){0, 0, 96, 48}, 1, &list);
    assert_true(has_quad(&list, 54, 18, 12));
    wu_draw_list_free(&list);
}

static void a_frozen_view_outlasts_a_teleport_a_shake_and_a_new_zoom(void **state) {
    put_game("");
    open_scene("{'entities': [" EYE("'zoom': 2") "]}");
    play("1");
    lua("e = world.find('eye') e.camera.frozen = true e.camera.zoom = 1 e:teleport({to = 'scene', offset = {100, 50}}) e:shake()");
    play("3");
    assert_lua("local at, size = world.view() return at == vec(0, 0) and size == vec(16, 8)",
               "true");
    assert_lua("e:in_view()", "false");
    lua("e.camera.frozen = false");
    play("1");
    assert_lua("local at, size = world.view() return at == vec(84, 42) and size == vec(32, 16)",
               "true");
    assert_lua("e:in_view()", "true");
}

static void a_mask_clips_an_entity_and_its_twin(void **state) {
    put_game("");
    open_scene("{'components': {'environment': {'background': '#fff'}}, 'entities': [" EYE(
        "'zoom': 2") ","
                     " {'name': 'a', 'components': {" RAMP
                     ", 'twin': {'offset': [6, 0]}, 'clip_mask': {'corner': [1, 0], 'size': [6, 9]}}},"
                     " {'at': [0, 1], 'components': {" RAMP "}}]}");
    assert_row(0, "33112233333300333333");
    assert_row(2, "00112233333333333333");
    lua("world.find('a').clip_mask.outside = true");
    assert_row(0, "00333333333333112233");
}

static void a_script_draws_an_entity_dashes_and_a_dimming(void **state) {
    put_game(NULL);
    put_file(
        "a.lua",
        "return { update = function(self)\n"
        "  draw.entity(self.entity, { offset = {4, 0}, clip = { corner = {6, 0}, size = {1, 1} } })\n"
        "  draw.line({0, 2}, {9, 2}, { color = '#f00', dash = 2, gap = 1 })\n"
        "  draw.dim({0, 0}, {10, 4}, '#00f')\n"
        "end }");
    open_scene("{'components': {" GREY "}, 'entities': [" EYE(
        "'zoom': 2") ", {'components': {" RAMP ", 'script': 'a.lua'}}]}");
    play("2");
    assert_logged("");
    assert_string_equal(color_at(12, 0), "#aaaaaa");
    assert_string_equal(color_at(14, 0), "#555555");
    assert_string_equal(color_at(3, 4), "#ff0000");
    assert_string_equal(color_at(4, 4), "#555555");
    assert_string_equal(color_at(19, 7), "#555555");
    assert_string_equal(color_at(20, 7), "#0000ff");
    assert_string_equal(color_at(19, 8), "#0000ff");
}

static void a_line_joins_two_entities_and_lights_up(void **state) {
    put_game(NULL);
    open_scene(
        "{'components': {" GREY "}, 'entities': [{'name': 'b', 'at': [9, 6]},"
        " {'id': 'a', 'at': [1, 1], 'components': {'switch': {}, 'line': {'to': 'b', 'bend': 'across_first', 'dash': 3,"
        " 'lit_when': {'is': 'switch_is_on'}, 'lit_color': '#f00'}}}]}");
    assert_string_equal(color_at(3, 1), "#ffffff");
    assert_string_equal(color_at(4, 1), "#555555");
    assert_string_equal(color_at(9, 2), "#555555");
    lua("world.find('a').switch.on = true");
    play("1");
    assert_string_equal(color_at(9, 5), "#ff0000");
    lua("world.find('b'):despawn()");
    assert_string_equal(color_at(3, 1), "#555555");
}

static wu_frame aimed(void) {
    return wu_world_aim(world, WU_ONE, NULL);
}

static void put_eye_at(int x) {
    wu_teleport(world, named("eye"), wu_vec_of(wu_whole(x), wu_whole(4), 0));
}

static void zones_ease_nest_and_give_the_view_back(void **state) {
    put_game("");
    open_scene("{'entities': [" EYE(
        "'zoom': 2") ","
                     " {'at': [200, 50], 'components': {'trigger': {'size': [80, 100]}, 'camera_zone': {'zoom': 4, 'seconds': 0.5}}},"
                     " {'at': [200, 50], 'components': {'trigger': {'size': [300, 100]}, 'camera_zone': {'zoom': 1, 'offset': [0, -30], 'seconds': 0.5}}},"
                     " {'at': [900, 50], 'components': {'trigger': {'size': [100, 100]}, 'camera_zone': {'look_at': 'self'}}}]}");
    wu_transform *eye = component_of("eye", &wu_transform_component);
    wu_add(world, named("eye"), wu_lookup(wu_world_registry(world), "component", "drift"), NULL);
    lua("world.find('eye').drift.velocity = {60, 0}");
    const double zooms[] = {1, 4, 1, 2};
    double before = 2;
    for (int tick = 1; tick <= 400; tick++) {
        play("1");
        wu_frame frame = aimed();
        assert_true(frame.zoom < before * 1.12 && frame.zoom > before / 1.12);
        before = frame.zoom;
        if (tick % 100) continue;
        assert_true(frame.zoom == zooms[tick / 100 - 1]);
        assert_int_equal(wu_round(frame.middle.y), tick < 400 ? -26 : 4);
        assert_int_equal(frame.middle.x, eye->position.x);
    }
    put_eye_at(190);
    play("1");
    assert_true(aimed().zoom == 4);
    put_eye_at(860);
    play("20");
    assert_true(aimed().middle.x == wu_whole(900) && aimed().middle.y == 0);
}

static void a_zone_plays_its_cutscene_once_even_after_a_teleport(void **state) {
    put_game("");
    open_scene("{'entities': [" EYE(
        "'zoom': 2") ", {'name': 'far', 'at': [700, 0]},"
                     " {'id': 'z', 'at': [200, 50], 'components': {'trigger': {'size': [80, 100]}, 'cutscene_zone': {'run': ["
                     " {'do': 'focus_camera', 'on': 'far', 'zoom': 1, 'seconds': 0.2}, {'do': 'wait', 'seconds': 0.5}]}}}]}");
    for (int visit = 0; visit < 2; visit++) {
        put_eye_at(8);
        play("2");
        put_eye_at(200);
        play("30");
        assert_int_equal(events_seen("cutscene_started"), !visit);
        assert_int_equal(wu_round(aimed().middle.x), visit ? 200 : 700);
        assert_true(aimed().zoom == (visit ? 2 : 1));
        play("60");
        assert_true(aimed().zoom == 2 && aimed().middle.x == wu_whole(200));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_world_is_zoomed_and_the_screen_is_not),
        GAME_TEST(tiles_never_part_and_the_view_keeps_to_its_bounds),
        GAME_TEST(lights_and_shaders_follow_the_zoom),
        GAME_TEST(a_frozen_view_outlasts_a_teleport_a_shake_and_a_new_zoom),
        GAME_TEST(a_line_joins_two_entities_and_lights_up),
        GAME_TEST(zones_ease_nest_and_give_the_view_back),
        GAME_TEST(a_zone_plays_its_cutscene_once_even_after_a_teleport),
        GAME_TEST(hung_widgets_parallax_and_boxes_follow_the_zoom),
        GAME_TEST(a_mask_clips_an_entity_and_its_twin),
        GAME_TEST(a_script_draws_an_entity_dashes_and_a_dimming),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
