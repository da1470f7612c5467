#include "support/dice.h"
#include "support/script.h"
#include "support/yard.h"

#include "blocks/iso/poses.h"
#include "blocks/iso/sightlines.h"

// The screen is 320 by 180, so a metre across it is 15 pixels.
#define HERO(more) "{'prefab':'stock/3d/iso_hero.prefab.json','components':{" more "}}"
#define RIGID HERO("'iso_camera':{'smoothing':0,'offset':[0,0,0]},'aim':{'height':0}")

static void open_hero(const char *entities) {
    open_scene("{'extends':'stock/3d/scene.prefab.json','entities':[" BLOCK_AT("floor", 0, -1, 0,
                                                                               40, 1, 40) ",%s]}",
               entities);
}

static double number(const char *expression) {
    return strtod(
        lua(wu_arena_format(&test_arena, "(function(p) return %s end)(world.find('player'))",
                            expression)),
        NULL);
}

static wu_vec roll_place(uint64_t *dice, wu_fixed most) {
    wu_vec place;
    for (int axis = 0; axis < 3; axis++) place.axis[axis] = roll(dice, -most, most);
    return place;
}

static void world_to_screen_and_back_is_the_identity(void **state) {
    open_hero(RIGID);
    uint64_t dice = 11;
    for (int view = 0; view < 400; view++) {
        wu_vec middle = roll_place(&dice, view % 2 ? wu_whole(60000000000) : wu_whole(100));
        wu_teleport(world, named("player"), middle);
        number(wu_arena_format(
            &test_arena,
            "(function(c) c.turn, c.pitch, c.span, c.snap = %d / 7, %d, %d, %s end)(p.iso_camera)",
            (int)roll(&dice, 0, 2520), (int)roll(&dice, 20, 90), (int)roll(&dice, 2, 40),
            view % 3 ? "false" : "true"));
        play("1");
        wu_eye eye = wu_steady_eye(world);
        for (int i = 0; i < 100; i++) {
            wu_vec place = wu_vec_add(middle, roll_place(&dice, wu_whole(50))), pixel, back;
            assert_true(wu_place_to_screen(&eye, wu_screen(world), place, &pixel));
            assert_true(wu_screen_to_height(&eye, wu_screen(world), pixel, place.y, &back));
            assert_memory_equal(&back, &place, sizeof place);
            wu_pair shares;
            assert_true(wu_project_place(
                &eye, 320.0F / 180, wu_to_point(wu_vec_subtract(place, eye.position)), &shares));
            assert_near(shares.x * 320, wu_to_double(pixel.x), 0.01);
            assert_near(shares.y * 180, wu_to_double(pixel.y), 0.01);
        }
    }
}

static void the_conversions_work_in_perspective_too(void **state) {
    open_hero(RIGID "," PROP("eye", 3, 5, 8, "'viewpoint':[0,0,0]"));
    play("1");
    assert_near(
        number("(world.from_screen(world.to_screen({2, 1, -1}), 1) - vec(2, 1, -1)):length()"), 0,
        0.1);
    assert_lua("world.from_screen({160, -5000})", "nil");
}

static void a_rigid_camera_holds_its_subject_in_the_middle_between_ticks_too(void **state) {
    open_hero(RIGID);
    play("20 right; 5 up jump");
    wu_frame frame = wu_world_aim(world, WU_ONE / 3, NULL);
    wu_vec drawn = wu_drawn_position(&frame, component_of("player", &wu_transform_component));
    assert_memory_equal(&frame.outlook.eye.position, &drawn, sizeof drawn);
    assert_near(number("world.to_screen(p + vec(1, 0, 0)).x"), 160 + 15 * 0.70711, 0.001);
    assert_near(number("world.to_screen(p + vec(1, 0, 0)).y"), 90 + 7.5 * 0.70711, 0.001);
    play_twice(3);
}

static void a_smooth_camera_lags_keeps_its_bounds_and_cuts_after_a_teleport(void **state) {
    open_hero(HERO("'iso_camera':{'bounds_from':[-9,0,0],'bounds_to':[2,0,0]}"));
    play("20 right");
    assert_near(number("world.to_screen(p).x"), 167, 3);
    play("90 right; 90");
    assert_near(number("p.iso_camera.middle.x"), 2, 0);
    assert_near(number("p.iso_camera.middle.z"), z_of("player"), 0.001);
    wu_teleport(world, named("player"), wu_vec_of(wu_whole(-8), 0, 0));
    play("1");
    assert_near(number("p.iso_camera.middle.x"), -8, 0);
}

static void a_snapped_camera_moves_by_whole_pixels(void **state) {
    open_hero(HERO("'iso_camera':{'snap':true}"));
    for (int i = 0; i < 10; i++) {
        play("1 right up");
        assert_near(number("(world.to_screen({0, 0, 0}).x + 0.5) % 1"), 0.5, 0.01);
        assert_near(number("(world.to_screen({0, 0, 0}).y + 0.5) % 1"), 0.5, 0.01);
    }
}

static void a_shake_slides_the_picture_but_not_the_aim(void **state) {
    open_hero(RIGID "," PLACED("drum", 0, 0, 0, "", ON_PRESS("cancel", "{'do':'shake'}")));
    play("2; 2 cancel");
    wu_eye steady = wu_steady_eye(world), shaken = wu_world_aim(world, WU_ONE, NULL).outlook.eye;
    assert_near(wu_to_double(wu_vec_length(wu_vec_subtract(shaken.position, steady.position))), 0.2,
                0.1);
    assert_near(shaken.span, 12, 0);
    assert_near(number("world.to_screen(p).x"), 160, 0);
}

static void turns_that_overlap_end_true(void **state) {
    open_hero(RIGID "," PLACED(
        "knob", 0, 0, 0, "",
        ON_PRESS(
            "confirm",
            "{'do':'turn_camera','by':90,'ease':'back_out'}")) "," PLACED("reset", 0, 0, 0, "",
                                                                          ON_PRESS(
                                                                              "cancel",
                                                                              "{'do':'turn_camera','to':0}")));
    play("1 confirm; 7; 1 confirm; 3; 1 confirm; 60");
    assert_near(number("p.iso_camera.turn"), 135, 0);
    assert_int_equal(events_seen("camera_turned"), 1);
    play("1 cancel; 12");
    assert_near(number("p.iso_camera.turn"), 67.5, 0.01);
    assert_refused("world.find('player'):turn_camera{ seconds = 1 }", "exactly one");
}

static void the_stick_leads_along_the_screen_at_any_turn(void **state) {
    open_hero(HERO("'iso_camera':{'smoothing':0,'offset':[0,0,0]},'orbit_camera':{}"));
    for (int turn = 10; turn < 360; turn += 70) {
        number(wu_arena_format(
            &test_arena, "(function() p.iso_camera.turn, p.position = %d, vec() end)()", turn));
        play("10; 20 up; 10");
        assert_near(number("world.to_screen({0, 0, 0}).x"), 160, 0.05);
        assert_true(number("world.to_screen({0, 0, 0}).y") > 98);
    }
}

static void eight_ways_take_the_nearest(void **state) {
    open_hero(HERO("'third_person':{'directions':8}"));
    play("30 up right=60");
    assert_near(x_of("player"), 0, 0.01);
    assert_true(z_of("player") < -2);
}

// On the screen a way along the ground is half as high as it is wide.
static void each_of_eight_ways_shows_the_same_at_any_turn(void **state) {
    static const struct {
        const char *held;
        int x, y;
    } ways[] = {{"right", 1, 0}, {"right down", 1, 1}, {"down", 0, 1}, {"left down", -1, 1},
                {"left", -1, 0}, {"left up", -1, -1},  {"up", 0, -1},  {"right up", 1, -1}};
    open_hero(
        HERO("'iso_camera':{'smoothing':0,'offset':[0,0,0]},'third_person':{'directions':8}"));
    for (int turn = 0; turn < 360; turn += 23)
        for (int i = 0; i < WU_COUNT(ways); i++) {
            number(wu_arena_format(
                &test_arena, "(function() p.iso_camera.turn, p.position = %d, vec() end)()", turn));
            play("2; 10 %s; 15", ways[i].held);
            double x = 160 - number("world.to_screen({0, 0, 0}).x"),
                   y = 2 * (90 - number("world.to_screen({0, 0, 0}).y"));
            assert_true(x * ways[i].x + y * ways[i].y > 5);
            assert_near(x * ways[i].y - y * ways[i].x, 0, 0.1);
        }
}

static void it_aims_with_what_was_used_last_and_walks_another_way(void **state) {
    open_hero(RIGID);
    play("20 left");
    assert_near(turn_of("player"), -45, 1);
    play("1 @220,90; 20 left");
    assert_near(turn_of("player"), 135, 0.1);
    assert_near(number("(p.aim.place - p.position):length()"), 4, 0.1);
    // Up and right on the screen is steeper on the ground, which is foreshortened.
    play("2 look_right look_up left");
    assert_near(turn_of("player"), 135 + 63.435 - 360, 0.01);
    play("30 left");
    assert_near(turn_of("player"), -45, 1);
    play("1 @160,170");
    assert_near(turn_of("player"), 45, 0.1);
}

static void a_machine_that_shoots_at_a_tap_has_that_ticks_aim(void **state) {
    put_json("shot.prefab.json",
             "{'name':'shot','components':{'projectile':{},'hitbox':{'size':[0.1,0.1,0.1]}}}");
    put_json(
        "wand.machine.json",
        "{'states':{'ready':{'transitions':[{'when':{'is':'held','action':'click'},'to':'shot'}]},"
        "'shot':{'enter':[{'do':'shoot','prefab':'shot.prefab.json'}]}}}");
    open_hero(HERO("'machines':{'wand':'wand.machine.json'}"));
    play("5; 1 @160,10 click; 10");
    assert_near(turn_of("shot"), -135, 0.1);
}

static void the_pointer_finds_the_top_of_a_block(void **state) {
    open_hero(HERO("'iso_camera':{'offset':[0,0,0]},'aim':{'on_solids':true,'marker':'mark'}") "," BLOCK_AT(
        "block", -3, 0, -3, 2, 2,
        2) "," PROP("mark", 0, 0, 0,
                    "'screen_place':{}") "," PLACED("put", 0, 0, 0, "",
                                                    ON_PRESS(
                                                        "confirm",
                                                        "{'do':'put_at_pixel','at_pointer':true,'height':2}")));
    play("1 @160,32; 2 confirm");
    assert_stands_at("mark", -3, 2, -3, 0.05);
    assert_stands_at("put", -3, 2, -3, 0.05);
    assert_near(number("world.find('mark').screen_place.pixel.y"), 32, 0.2);
    assert_lua("world.cast_ray(world.sightline({160, 32})).entity == world.find('block')", "true");
}

static const char *pose_at(const wu_sheet *sheet, float turn) {
    wu_eye eye = wu_steady_eye(world);
    wu_affine place = wu_affine_of(
        &(wu_pose){.rotation = wu_rotation_of(wu_point_of(0, turn, 0)), .scale = {{1, 1, 1}}});
    bool mirrored = false;
    const wu_clip *clip = wu_clip_for_facing(sheet, sheet->clips, &eye, &place, &mirrored);
    return wu_arena_format(&test_arena, "%s%s", clip->name, mirrored ? " mirrored" : "");
}

static void a_clip_is_chosen_by_the_facing_as_the_camera_sees_it(void **state) {
    static const wu_clip clips[] = {
        {"run"}, {"run_up"}, {"run_down"}, {"runner_left"}, {"run_down_right"}};
    wu_sheet sheet = {.clips = clips, .clip_count = WU_COUNT(clips)};
    open_hero(RIGID);
    assert_string_equal(pose_at(&sheet, 135), "run");
    assert_string_equal(pose_at(&sheet, 315), "run mirrored");
    assert_string_equal(pose_at(&sheet, 225), "run_up");
    assert_string_equal(pose_at(&sheet, 180), "run");
    assert_string_equal(pose_at(&sheet, 0), "run_down_right mirrored");
    lua("world.find('player').iso_camera.turn = 45");
    play("1");
    assert_string_equal(pose_at(&sheet, 225), "run_down");
}

static void each_of_eight_poses_keeps_to_its_way_on_the_screen_at_any_turn(void **state) {
    static const wu_clip clips[] = {{"run"},         {"run_up_right"},  {"run_up"},
                                    {"run_up_left"}, {"run_left"},      {"run_down_left"},
                                    {"run_down"},    {"run_down_right"}};
    wu_sheet sheet = {.clips = clips, .clip_count = WU_COUNT(clips)};
    open_hero(RIGID);
    for (int turn = 0; turn < 360; turn += 7) {
        number(wu_arena_format(&test_arena, "(function() p.iso_camera.turn = %d end)()", turn));
        play("1");
        for (int i = 0; i < WU_COUNT(clips); i++)
            assert_string_equal(pose_at(&sheet, (float)(turn - 90 + 45 * i)), clips[i].name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(world_to_screen_and_back_is_the_identity),
        GAME_TEST(the_conversions_work_in_perspective_too),
        GAME_TEST(a_rigid_camera_holds_its_subject_in_the_middle_between_ticks_too),
        GAME_TEST(a_smooth_camera_lags_keeps_its_bounds_and_cuts_after_a_teleport),
        GAME_TEST(a_snapped_camera_moves_by_whole_pixels),
        GAME_TEST(a_shake_slides_the_picture_but_not_the_aim),
        GAME_TEST(turns_that_overlap_end_true),
        GAME_TEST(the_stick_leads_along_the_screen_at_any_turn),
        GAME_TEST(eight_ways_take_the_nearest),
        GAME_TEST(each_of_eight_ways_shows_the_same_at_any_turn),
        GAME_TEST(it_aims_with_what_was_used_last_and_walks_another_way),
        GAME_TEST(a_machine_that_shoots_at_a_tap_has_that_ticks_aim),
        GAME_TEST(the_pointer_finds_the_top_of_a_block),
        GAME_TEST(a_clip_is_chosen_by_the_facing_as_the_camera_sees_it),
        GAME_TEST(each_of_eight_poses_keeps_to_its_way_on_the_screen_at_any_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
