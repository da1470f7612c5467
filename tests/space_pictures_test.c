// What the blocks of 3D scenes look like.
#include "support/script.h"
#include "support/space.h"

#include "tools/cubemaps.h"

static void a_model_is_scaled_tinted_and_hidden(void **state) {
    open_space("", THING("'model': {" CUBE ", 'tint': '#a00'}"));
    assert_color(pixel(0, 0), 170, 0, 0);
    assert_black(pixel(14, 0));
    lua("world.find('thing').model.scale = 2");
    assert_color(pixel(14, 0), 170, 0, 0);
    lua("world.find('thing').model.visible = false");
    assert_black(pixel(0, 0));
}

static void materials_are_recoloured_and_replaced_by_name(void **state) {
    put_json("pair.model.json", "{'materials': {'left': '#a00', 'right': '#a00'}, 'shapes': ["
                                "{'from': [-1, -1, 0], 'to': [0, 1, 1], 'material': 'left'},"
                                "{'from': [0, -1, 0], 'to': [1, 1, 1], 'material': 'right'}]}");
    put_json("blue.material.json", "{'color': '#00a'}");
    open_space("", THING("'model': {'model': 'pair.model.json', 'colors': {'left': '#0a0'}}"));
    assert_color(pixel(-8, 0), 0, 170, 0);
    assert_color(pixel(8, 0), 170, 0, 0);
    lua("world.find('thing').model.material = 'blue.material.json'");
    assert_color(pixel(-8, 0), 0, 170, 0);
    assert_color(pixel(8, 0), 0, 0, 170);
}

static void a_motion_plays_once_or_in_a_loop(void **state) {
    put_json("slide.model.json",
             "{'nodes': {'bit': {'shapes': [{'from': [-0.2, -1, 0], 'to': [0.2, 1, 0.1],"
             " 'color': '#a00'}]}}, 'animations': {'go': {'nodes': {'bit': {'move':"
             " [[0, 0, 0, 0], [1, 1, 0, 0]]}}}}}");
    open_space("",
               THING("'model': {'model': 'slide.model.json', 'motion': 'go', 'playback': 'once'}"));
    play("30");
    assert_color(pixel(8, 0), 170, 0, 0);
    play("60");
    assert_int_equal(events_seen("model_motion_ended"), 1);
    assert_color(pixel(15, 0), 170, 0, 0);
    lua("world.find('thing').model.motion_speed = -1");
    play("70");
    assert_color(pixel(0, 0), 170, 0, 0);
    open_space("",
               THING("'model': {'model': 'slide.model.json', 'motion': 'go', 'playback': 'loop'}"));
    play("90");
    assert_color(pixel(8, 0), 170, 0, 0);
    lua("world.find('thing').model.motion_speed = 0");
    play("20");
    assert_color(pixel(8, 0), 170, 0, 0);
}

static void a_lamp_lights_within_its_range_and_flickers(void **state) {
    open_space("'ambient_strength': 0",
               WALL ", " THING("'lamp': {'color': '#f00', 'range': 3, 'flicker': 0.7}"));
    assert_black(pixel(30, 0));
    int least = 255, most = 0;
    for (int i = 0; i < 16; i++) {
        play("19");
        least = (int)wu_min(least, pixel(0, 0).r);
        most = (int)wu_max(most, pixel(0, 0).r);
    }
    assert_in_range(least, 21, most - 15);
    lua("world.find('thing').lamp.on = false");
    assert_black(pixel(0, 0));
}

static void a_viewpoint_follows_and_a_scene_without_one_is_still_seen(void **state) {
    open_space("", "{'name': 'far', 'at': [40, 9, 4], 'components': {'model': {" CUBE
                   ", 'scale': 4, 'tint': '#a00'}}}");
    assert_black(pixel(0, 0));
    lua("world.find('eye').viewpoint.look_at = 'far'");
    assert_color(pixel(0, 1), 170, 0, 0);
    lua("world.find('eye').viewpoint.on = false");
    assert_color(pixel(6, 6), 170, 0, 0);
    assert_black(pixel(30, 30));
}

static void a_billboard_plays_its_clip_above_its_pivot(void **state) {
    put_json("sign.pixels.json", "{'palette': {'r': '#a00', 'g': '#0a0', 'b': '#00a'}, 'frames':"
                                 " {'a': ['rg', 'r.'], 'b': ['bb', 'bb']}, 'clips': {'blink':"
                                 " {'frames': ['a', 'b'], 'fps': 2}}}");
    open_space("",
               THING("'billboard': {'sheet': 'sign.pixels.json', 'clip': 'blink', 'size': 1.6}"));
    assert_color(pixel(-6, 6), 170, 0, 0);
    assert_color(pixel(6, 18), 0, 170, 0);
    assert_black(pixel(6, 6));
    assert_black(pixel(-6, -6));
    play("40");
    assert_color(pixel(6, 6), 0, 0, 170);
}

static void a_disc_is_soft_and_is_lit_fogged_and_hidden(void **state) {
    open_space("", THING("'billboard': {'size': 2, 'color': '#a00'}"));
    assert_color(pixel(0, 0), 170, 0, 0);
    assert_in_range(pixel(10, 0).r, 30, 140);
    assert_black(pixel(14, 14));
    lua("scene.atmosphere.ambient_strength = 0");
    assert_black(pixel(0, 0));
    open_space("'fog': '#00a', 'fog_density': 2", THING("'billboard': {'color': '#a00'}"));
    assert_color(pixel(0, 0), 0, 0, 170);
    open_space("", WALL ", {'at': [0, 0, -4], 'components': {'billboard': {'color': '#a00'}}}");
    assert_color(pixel(0, 0), 136, 136, 136);
}

static void an_additive_disc_hides_nothing(void **state) {
    open_space("", WALL ", " THING("'billboard': {'size': 2, 'color': '#600', 'additive': true}"));
    assert_color(pixel(0, 0), 238, 136, 136);
}

static void transparent_things_that_shine_have_a_glow(void **state) {
    static const char *const things[] = {
        THING("'billboard': {'color': '#f00', 'emission': 4}"),
        THING("'model': {" CUBE ", 'tint': '#f00c', 'emission': 4}")};
    for (int i = 0; i < WU_COUNT(things); i++) {
        put_space("'bloom': 1", things[i]);
        put_json("game.json", "{'scene': 'main.scene.json', 'screen': [192, 192]}");
        open_game(".");
        assert_in_range(pixel(31, 0).r, 25, 255);
        lua("scene.atmosphere.bloom = 0");
        assert_in_range(pixel(31, 0).r, 0, 2);
    }
}

static void billboards_lie_on_their_own_side_of_glass(void **state) {
    open_space(
        "",
        THING(
            "'model': {" CUBE
            ", 'scale': [9, 1, 0.1], 'tint': '#00a8'}") ","
                                                        "{'at': [-1, 0, 0.5], 'components': {'billboard': {'color': '#a00'}}},"
                                                        "{'at': [1, 0, -0.5], 'components': {'billboard': {'color': '#a00'}}}");
    assert_color(pixel(-18, 0), 170, 0, 0);
    assert_color(pixel(13, 0), 80, 0, 90);
}

static void particles_spread_in_three_dimensions(void **state) {
    open_space("", THING("'emitter': {'rate': 300, 'speed': 1, 'life': 1, 'gravity': [0, 0, -1]}"));
    play("60");
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    wu_extent all = WU_NO_EXTENT;
    for (int i = 0; i < list.space.billboards.count; i++)
        wu_extend(&all, list.space.billboards.items[i].at);
    assert_int_equal(list.quads.count, 0);
    wu_draw_list_free(&list);
    assert_true(all.min.x < -0.4 && all.max.x > 0.4 && all.min.y < -0.4 && all.max.y > 0.4);
    assert_true(all.max.z > -3.85 && all.min.z < -4.8);
    assert_true(pixel(0, 0).g > 100);
}

static void a_cone_of_particles_points_the_way_that_its_entity_faces(void **state) {
    open_space("", THING("'orientation': 90, 'emitter': {'rate': 300, 'speed': 2, 'life': 1,"
                         " 'degrees': 0, 'spread': 10}"));
    play("60");
    assert_true(pixel(10, 0).g > 100);
    assert_black(pixel(-10, 0));
    assert_black(pixel(0, 10));
}

static void a_line_joins_two_entities_and_sags(void **state) {
    open_space("", "{'name': 'end', 'at': [2, 0, 1]}, {'name': 'thing', 'at': [-2, 0, 0],"
                   " 'components': {'line': {'to': 'end', 'to_offset': [0, 0, -1],"
                   " 'thickness': 0.3, 'color': '#a00'}}}");
    assert_color(pixel(0, 0), 170, 0, 0);
    lua("world.find('thing').line.sag = 1");
    assert_black(pixel(0, 0));
    assert_color(pixel(0, -15), 170, 0, 0);
}

static void a_blob_lies_on_the_ground_under_what_is_in_the_air(void **state) {
    open_space(
        "",
        "{'at': [0, -2, 0], 'components': {'solid': {'size': [9, 1, 6]}, 'model':"
        " {'model': 'stock/3d/cube.model.json', 'offset': [0, 0.5, 0], 'scale': [9, 1, 6], 'tint': '#888'}}}," THING(
            "'shadow': {'size': 2}"));
    assert_true(pixel(0, -15).r < 70);
    assert_color(pixel(20, -15), 136, 136, 136);
    lua("world.find('thing').shadow.visible = false");
    assert_color(pixel(0, -15), 136, 136, 136);
}

static int left_edge(void) {
    wu_image image = screen();
    int x = 0;
    while (x < SIDE && image.pixels[MIDDLE * SIDE + x].r < 85) x++;
    return x;
}

static void a_shake_moves_the_picture_until_it_ends(void **state) {
    open_space("", THING("'model': {" CUBE ", 'tint': '#a00'}"));
    int still = left_edge();
    lua("scene:shake{strength = 30, seconds = 0.5}");
    play("2");
    assert_in_range(abs(left_edge() - still), 2, 9);
    play("40");
    assert_int_equal(left_edge(), still);
}

static void what_reflects_shows_the_traced_room_the_right_way_round(void **state) {
    put_json("mirror.material.json", "{'reflection': 1}");
    put_json("room.cubemap.json",
             "{'size': 16, 'sun_strength': 0, 'sky': '#000', 'horizon': '#000', 'ground': '#000',"
             " 'eye': [0, 0, 0], 'panels': ["
             "{'at': [2, 0, 0], 'size': [0, 3, 3], 'color': '#f00', 'emission': 1},"
             "{'at': [0, 2, 0], 'size': [3, 0, 3], 'color': '#0f0', 'emission': 1},"
             "{'at': [-1, 0, 2], 'size': [2, 3, 0], 'color': '#00f', 'emission': 1}]}");
    const char *ball = THING("'model': {'model': 'stock/3d/sphere.model.json', 'scale': 3,"
                             " 'material': 'mirror.material.json'}");
    open_space("'cubemap': 'room.cubemap.json', 'ambient_strength': 0", ball);
    assert_black(pixel(15, 0));
    wu_problems problems = {0};
    const wu_cubemap_file *file = wu_load(wu_world_registry(world)->catalogue, "room.cubemap.json",
                                          NULL, (wu_place){0}, &problems)
                                      ->data;
    wu_image cross = wu_trace_cubemap(&test_arena, file);
    assert_true(wu_write_png(file->picture, &cross, &problems));
    open_game(".");
    assert_true(pixel(15, 0).r > 150 && pixel(0, 15).g > 150 && pixel(-4, 0).b > 150);
    assert_black(pixel(-15, 0));
    assert_black(pixel(4, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_model_is_scaled_tinted_and_hidden),
        GAME_TEST(materials_are_recoloured_and_replaced_by_name),
        GAME_TEST(a_motion_plays_once_or_in_a_loop),
        GAME_TEST(a_lamp_lights_within_its_range_and_flickers),
        GAME_TEST(a_viewpoint_follows_and_a_scene_without_one_is_still_seen),
        GAME_TEST(a_billboard_plays_its_clip_above_its_pivot),
        GAME_TEST(a_disc_is_soft_and_is_lit_fogged_and_hidden),
        GAME_TEST(an_additive_disc_hides_nothing),
        GAME_TEST(transparent_things_that_shine_have_a_glow),
        GAME_TEST(billboards_lie_on_their_own_side_of_glass),
        GAME_TEST(particles_spread_in_three_dimensions),
        GAME_TEST(a_cone_of_particles_points_the_way_that_its_entity_faces),
        GAME_TEST(a_line_joins_two_entities_and_sags),
        GAME_TEST(a_blob_lies_on_the_ground_under_what_is_in_the_air),
        GAME_TEST(a_shake_moves_the_picture_until_it_ends),
        GAME_TEST(what_reflects_shows_the_traced_room_the_right_way_round),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
