// Sheets, sprites, clips and the camera, judged by the draw list.
#include "support/play.h"

#include "blocks/view/sprite.h"
#include "world/frame.h"

#include <math.h>

static wu_draw_list list;

static void put_art(void) {
    put_json(
        "a.pixels.json",
        "{'palette': {'r': '#f00', 'é': '#00f8'}, 'frames': {'odd': ['rrr', 'r.é', 'rrr'], 'wide': ['rrrr'], 'idle': ['r'], 'run_up': ['rr'], 'run': ['r', 'r']},"
        " 'clips': {'walk': {'frames': ['odd', {'frame': 'wide', 'event': 'step'}], 'fps': 12},"
        " 'bow': {'frames': [{'frame': 'wide', 'seconds': 0.5}, 'odd'], 'loop': false}}}");
}

// The quad with this width of source.
static wu_quad drawn(wu_fixed between, int width) {
    wu_world_draw(world, between, &list);
    for (int i = 0; i < list.quads.count; i++)
        if (list.quads.items[i].width == width) return list.quads.items[i];
    fail_msg("nothing %d wide is drawn", width);
    return (wu_quad){0};
}

static const wu_sprite *sprite_of(const char *name) {
    return component_of(name, &wu_sprite_component);
}

static void text_becomes_pixels_and_a_grid_becomes_frames(void **state) {
    put_art();
    wu_color pixels[7 * 4] = {0};
    wu_image image = wu_image_of(7, 4, pixels);
    assert_true(wu_write_png("g.png", &image, &test_problems));
    put_json(
        "g.sheet.json",
        "{'image': 'g.png', 'grid': [2, 1], 'margin': 1, 'spacing': 1, 'frames': {'all': {'rect': [0, 0, 7, 4], 'pivot': [1, 2]}}, 'clips': {'c': [3, 'all']}}");
    open_scene(
        "{'entities': [{'name': 'a', 'components': {'sprite': {'sheet': 'a.pixels.json'}}},"
        " {'name': 'g', 'components': {'sprite': {'sheet': 'g.sheet.json', 'clip': 'c'}}}]}");
    const wu_image *art = &((const wu_sheet *)sprite_of("a")->sheet->data)->image;
    assert_memory_equal(&art->pixels[art->width], "\xff\0\0\xff\0\0\0\0\0\0\xff\x88", 12);
    assert_memory_equal(&sprite_of("g")->frame->source, (&(wu_rect){4, 3, 2, 1}), sizeof(wu_rect));
    play("7");
    assert_int_equal(sprite_of("g")->frame->pivot_y, 2);
}

static void mistakes_in_art_are_placed(void **state) {
    put_art();
    put_json(
        "b.pixels.json",
        "{'palette': {'r': '#f00'}, 'frames': {'one': [\n'rr',\n'r',\n'rq']},\n'clips': {'c': ['on']}}");
    assert_false(
        try_scene("{'entities': [{'components': {'sprite': {'sheet': 'b.pixels.json'}}},\n"
                  "{'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'wlak'}}}]}"));
    assert_problem("uneven-rows", "b.pixels.json:3:1: this row has 1 characters; give it 2");
    assert_problem("unknown-symbol", "b.pixels.json:4:3: \"q\" is not in the palette");
    assert_problem("unknown-frame",
                   "b.pixels.json:5:17: there is no frame \"on\"; did you mean \"one\"?");
    assert_problem(
        "unknown-clip",
        "main.scene.json:2:62: a.pixels.json has no clip or frame \"wlak\"; did you mean \"walk\"?");
}

static void clips_keep_time_and_raise_their_events(void **state) {
    put_art();
    open_scene(
        "{'entities': [{'name': 'w', 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'walk'}}},"
        " {'name': 'b', 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'bow'}}}]}");
    play("5");
    assert_string_equal(sprite_of("w")->frame->name, "odd");
    play("1");
    assert_string_equal(sprite_of("w")->frame->name, "wide");
    play("30");
    assert_int_equal(events_seen("clip_ended"), 0);
    play("6000");
    assert_int_equal(events_seen("step"), 600);
    assert_int_equal(events_seen("clip_ended"), 1);
    assert_string_equal(sprite_of("b")->frame->name, "odd");
}

static void the_animator_follows_motion_and_lets_a_clip_finish(void **state) {
    put_art();
    open_scene(
        "{'entities': [{'name': 'p', 'components': {'sprite': {'sheet': 'a.pixels.json'}, 'top_down': {}, 'animator': {}},"
        " 'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': [{'do': 'animate', 'clip': 'bow'}]}]}]}");
    const char *steps[][2] = {{"5", "idle"},
                              {"20 up", "run_up"},
                              {"20 left", "run"},
                              {"1 jump; 30", "bow"},
                              {"10", "idle"}};
    for (int i = 0; i < WU_COUNT(steps); i++) {
        play("%s", steps[i][0]);
        assert_string_equal(sprite_of("p")->clip, steps[i][1]);
    }
    assert_true(sprite_of("p")->flip_x);
}

static void an_animator_that_is_off_leaves_a_looping_clip(void **state) {
    put_art();
    open_scene(
        "{'entities': [{'name': 'p', 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'run_up'},"
        " 'top_down': {}, 'animator': {'active': false}},"
        " 'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': [{'do': 'set', 'field': 'animator.active', 'to': true}]}]}]}");
    play("20 left");
    assert_string_equal(sprite_of("p")->clip, "run_up");
    assert_true(sprite_of("p")->flip_x);
    play("5 jump");
    assert_string_equal(sprite_of("p")->clip, "idle");
}

static void animate_changes_sheet_and_clip_together(void **state) {
    put_art();
    put_json("b.pixels.json", "{'palette': {'r': '#f00'}, 'frames': {'flat': ['rrrrrrr']}}");
    open_scene(
        "{'entities': [{'name': 'p', 'at': [50, 50], 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'walk'}},"
        " 'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': [{'do': 'animate', 'sheet': 'b.pixels.json', 'clip': 'flat'}]}]}]}");
    play("3; 3 jump");
    assert_string_equal(sprite_of("p")->clip, "flat");
    drawn(0, 7);
}

static void sprites_turn_scale_and_flip_about_their_pivot(void **state) {
    put_art();
    open_scene(
        "{'entities': [{'at': [50, 60], 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'wide', 'scale': [2, 3], 'degrees': 90}}},"
        " {'at': [10, 10], 'components': {'sprite': {'sheet': 'a.pixels.json', 'flip_x': true, 'tint': '#123'}}}]}");
    wu_quad turned = drawn(0, 4), flipped = drawn(0, 3);
    assert_true(turned.x == 53 && turned.y == 56 && turned.across_y == 8 && turned.down_x == -3);
    assert_true(flipped.x == 12 && flipped.across_x == -3 && flipped.color.g == 0x22);
}

static void sprites_sort_by_depth_and_then_by_y(void **state) {
    put_art();
    open_scene(
        "{'components': {'environment': {'sort_by_y': true}}, 'entities': ["
        "{'at': [30, 10], 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'idle', 'depth': 1}}},"
        "{'at': [20, 50], 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'idle'}}},"
        "{'at': [10, 40], 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'idle'}}},"
        "{'at': [900, 40], 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'idle'}}}]}");
    drawn(0, 1);
    assert_int_equal(list.quads.count, 3);
    assert_int_equal(list.batches.count, 1);
    for (int i = 0; i < 3; i++) assert_true(list.quads.items[i].x == (float)(10 + 10 * i));
}

static void open_chase(const char *origin, double speed, const char *camera) {
    put_art();
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [4001, 91]}");
    open_scene(
        "{'entities': [{'name': 'p', 'at': [%s.3, 0], 'components': {'sprite': {'sheet': 'a.pixels.json'}, 'drift': {'velocity': [%g, 0]}, 'camera': {%s}}},"
        " {'at': [%s, 0], 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'wide'}}}]}",
        origin, speed, camera, origin);
}

// Frames at 144 Hz: the followed sprite keeps one place, and the scenery never steps back.
static void a_sprite_of_odd_size_holds_still_under_a_moving_camera(void **state) {
    const double speeds[] = {7, 37.3, -91, 250};
    for (int i = 0; i < WU_COUNT(speeds) * 2; i++) {
        open_chase(i % 2 ? "1000000000" : "0", speeds[i / 2],
                   "'dead_zone': [5, 5], 'offset': [0.5, 0]");
        play("90");
        float place = drawn(0, 3).x, scenery = drawn(0, 4).x;
        assert_true(place == floorf(place));
        for (int frame = 1; frame < 288; frame++) {
            if (frame * 60 / 144 > (frame - 1) * 60 / 144) play("1");
            wu_fixed between = wu_whole(frame * 60 % 144) / 144;
            assert_true(drawn(between, 3).x == place);
            float moved = (scenery - drawn(between, 4).x) * (speeds[i / 2] < 0 ? -1.0F : 1.0F);
            assert_true(moved >= 0 && moved <= ceil(fabs(speeds[i / 2]) / 144));
            scenery = drawn(between, 4).x;
        }
    }
}

static void the_camera_keeps_to_its_dead_zone_and_bounds(void **state) {
    open_chase(
        "0", 60,
        "'dead_zone': [40, 0], 'smoothing': 0, 'bounds_from': [-9000, 0], 'bounds_to': [2031, 0]");
    float start = drawn(WU_ONE, 4).x;
    play("20");
    assert_true(drawn(WU_ONE, 4).x == start);
    play("10");
    assert_true(drawn(WU_ONE, 4).x == start - 10);
    play("100");
    assert_true(drawn(WU_ONE, 4).x == start - 30);
}

static void a_teleport_cuts_instead_of_gliding(void **state) {
    open_chase("0", 0, "");
    play("5");
    wu_teleport(world, named("p"), wu_vec_of(wu_whole(700), 0, 0));
    play("1");
    assert_true(drawn(0, 3).x == 1999 && drawn(WU_ONE, 3).x == 1999);
}

static void text_on_the_screen_shows_the_games_values(void **state) {
    open_scene(
        "{'entities': [{'at': [9, 9], 'components': {'text': {'text': '12 {x', 'on_screen': true}}}]}");
    wu_world_draw(world, 0, &list);
    size_t size = sizeof(wu_quad) * (size_t)list.quads.count;
    void *wanted = wu_arena_copy(&test_arena, list.quads.items, size);
    assert_true(size > 0);
    open_scene(
        "{'entities': [{'at': [9, 9], 'components': {'text': {'text': '{n} {x', 'on_screen': true}}}, {'at': [900, 0], 'components': {'camera': {}}}],"
        " 'build': [{'do': 'count', 'name': 'n', 'by': 12}]}");
    wu_world_draw(world, 0, &list);
    assert_int_equal(sizeof(wu_quad) * (size_t)list.quads.count, size);
    assert_memory_equal(list.quads.items, wanted, size);
}

static void a_shape_stands_on_its_entity(void **state) {
    open_scene(
        "{'entities': [{'at': [20, 30], 'components': {'shape': {'size': [6, 4], 'color': '#0f0'}}}]}");
    wu_world_draw(world, 0, &list);
    assert_int_equal(list.quads.count, 1);
    wu_quad box = list.quads.items[0];
    assert_true(box.x == 17 && box.y == 26 && box.across_x == 6 && box.down_y == 4 &&
                box.color.g == 255);
}

static void drifters_bounce_or_wrap_at_the_edges(void **state) {
    open_scene(
        "{'entities': [{'name': 'b', 'at': [315, 0], 'components': {'drift': {'velocity': [120, 0], 'edges': 'bounce'}}},"
        " {'name': 'w', 'at': [0, 5], 'components': {'drift': {'velocity': [0, -120], 'edges': 'wrap', 'margin': 10}}}]}");
    play("10");
    assert_int_equal(position_of("b").x, wu_whole(305));
    assert_int_equal(position_of("w").y, wu_whole(185));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(text_becomes_pixels_and_a_grid_becomes_frames),
        GAME_TEST(mistakes_in_art_are_placed),
        GAME_TEST(clips_keep_time_and_raise_their_events),
        GAME_TEST(the_animator_follows_motion_and_lets_a_clip_finish),
        GAME_TEST(animate_changes_sheet_and_clip_together),
        GAME_TEST(an_animator_that_is_off_leaves_a_looping_clip),
        GAME_TEST(sprites_turn_scale_and_flip_about_their_pivot),
        GAME_TEST(sprites_sort_by_depth_and_then_by_y),
        GAME_TEST(a_sprite_of_odd_size_holds_still_under_a_moving_camera),
        GAME_TEST(the_camera_keeps_to_its_dead_zone_and_bounds),
        GAME_TEST(a_teleport_cuts_instead_of_gliding),
        GAME_TEST(text_on_the_screen_shows_the_games_values),
        GAME_TEST(a_shape_stands_on_its_entity),
        GAME_TEST(drifters_bounce_or_wrap_at_the_edges),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    wu_draw_list_free(&list);
    return failed;
}
