// Pushables, switches, plates and doors.
#include "support/arena.h"
#include "support/dice.h"
#include "support/edit.h"

#include "blocks/puzzles/pushable.h"
#include "script/script.h"
#include "tools/check.h"
#include "world/frame.h"

#define WALLED "'#              #',"
// The floor is at y 96, between walls at x 16 and 240.
#define ROOM WALLED WALLED WALLED WALLED WALLED WALLED "'################'"
#define KEPT(id, x, components) "{'id':'" id "','at':[" #x ",96],'components':{" components "}}"
#define HERO(x, y) THING("player", x, y, "'body':{'size':[10,24]},'platformer':{}")
#define BOX(name, x, y) THING(name, x, y, "'body':{'size':[16,16]},'pushable':{}")
#define LIFT(x, y, points)                                                                         \
    THING("lift", x, y, "'solid':{'size':[64,8]},'waypoints':{'points':" points "}")
#define LEVER(name, x, fields) KEPT(name, x, "'interactable':{},'switch':{" fields "}")
#define PLATE(name, x) KEPT(name, x, "'trigger':{'size':[12,2]},'plate':{}")
#define DOOR(x, fields) KEPT("door", x, "'solid':{'size':[8,48]},'door':{" fields "}")

static bool is_held(const char *name) {
    return ((const wu_pushable *)component_of(name, &wu_pushable_component))->holder.generation;
}

static void run_lua(const char *text) {
    wu_buffer answer = {0};
    bool well = wu_script_evaluate(world, text, &answer);
    const char *kept = wu_arena_adopt(&test_arena, answer.bytes, answer.length + 1);
    if (!well) fail_msg("%s: %s", text, kept);
}

// The lift gives way, since it is one-way, wherever in a tick the upper box meets the head.
static void a_body_between_a_rising_box_and_a_falling_one_is_not_crushed(void **state) {
    for (int height = 0; height < 6; height++) {
        LEVEL(
            ROOM,
            THING("lift", 100, 94, "'solid':{'size':[64,4],'one_way':true,'velocity':[0,-40]}") "," BOX(
                "lower", 100,
                90) "," HERO(100,
                             74) ","
                                 "{'at':[100,%d],'components':{'body':{'size':[16,16]},'pushable':{}}}",
            20 + height);
        for (int tick = 0; tick < 40; tick++) {
            play("1");
            assert_true(is_free("player"));
        }
    }
}

static void a_fence_does_not_keep_a_carried_box_from_sparing_a_body(void **state) {
    LEVEL(
        ROOM,
        THING("belt", 100, 96, "'solid':{'size':[40,4],'velocity':[30,0]}") "," THING("box", 100, 92, "'body':{'size':[16,16]},'pushable':{},'fence':{'min':[110,0]}") "," THING(
            "post", 115, 88, "'body':{'gravity_scale':0}") "," THING("wall", 128, 88,
                                                                     "'solid':{}"));
    play("20");
    assert_near(x_of("box"), 102, 0);
    assert_int_equal(events_seen("crushed"), 0);
}

// In one of these, the pull takes the head under the falling box in the tick in which they meet.
static void a_box_does_not_fall_into_a_body_that_is_pulled_under_it(void **state) {
    for (int x = 0; x < 48; x++) {
        LEVEL(ROOM,
              HERO(87, 96) "," BOX(
                  "box", 100,
                  96) ","
                      "{'at':[%f,20],'components':{'body':{'size':[16,16]},'pushable':{}}}",
              56 + x / 4.0);
        play("2; 1 confirm");
        for (int tick = 0; tick < 30; tick++) {
            play("1 confirm left");
            assert_false(body_of("player")->crushed);
            assert_true(is_free("player"));
        }
    }
}

static void a_box_ignores_a_bump_but_is_pushed_and_pulled(void **state) {
    LEVEL(ROOM, HERO(60, 96) "," BOX("box", 100, 96));
    play("60 right");
    assert_true(x_of("box") == 100 && x_of("player") == 87);
    assert_true(((const wu_pushable *)component_of("box", &wu_pushable_component))->offered);
    play("5 confirm");
    assert_int_equal(body_of("player")->motion, WU_GRIPPING);
    play("60 confirm right jump");
    assert_int_equal(events_seen("jumped"), 0);
    assert_near(x_of("box"), 144, 1.5);
    assert_int_equal(body_of("player")->motion, WU_PUSHING);
    play("400 confirm left");
    assert_true(x_of("player") == 21 && x_of("box") == 34 && is_held("box"));
    assert_int_equal(body_of("player")->motion, WU_PULLING);
    assert_true(body_of("player")->facing.x > 0);
    assert_int_equal(events_seen("crushed"), 0);
    play("1; 12 jump; 6 right; 60");
    assert_int_equal(events_seen("let_go"), 1);
    assert_true(y_of("player") == 80 && x_of("box") == 34);
}

static void a_stack_goes_along_and_another_box_stops_it(void **state) {
    LEVEL(ROOM,
          BOX("top", 100, 30) "," HERO(87, 96) "," BOX("box", 100, 96) "," BOX("far", 160, 96));
    play("40; 2 right; 200 confirm right");
    assert_true(x_of("box") == 144 && x_of("top") == 144 && y_of("top") == 80 &&
                x_of("far") == 160);
    play("60 confirm left");
    assert_true(x_of("box") < 110 && x_of("top") == x_of("box"));
}

static void a_stack_and_its_rider_ride_a_platform_any_way(void **state) {
    LEVEL(ROOM, HERO(60, 28) "," BOX("top", 60, 44) "," BOX("box", 60, 60) "," LIFT(
                    60, 68, "[[70,-25],[70,20]]"));
    play("60");
    double offset = x_of("box") - x_of("lift");
    for (int tick = 0; tick < 500; tick++) {
        play_twice(1);
        assert_true(x_of("box") - x_of("lift") == offset && y_of("box") == y_of("lift") - 8);
        assert_true(y_of("top") == y_of("box") - 16 && y_of("player") == y_of("top") - 16);
        assert_false(body_of("box")->crushed || body_of("top")->crushed);
    }
}

static void a_piston_pushes_a_row_of_boxes(void **state) {
    LEVEL(ROOM, BOX("c", 120, 96) "," BOX("a", 80, 96) "," BOX("b", 100, 96) "," THING(
                    "piston", 40, 96, "'solid':{'velocity':[60,0]}"));
    play("100");
    assert_int_equal(events_seen("crushed"), 0);
    assert_true(x_of("a") == 156 && x_of("b") == 172 && x_of("c") == 188);
}

static void a_box_crushes_nobody(void **state) {
    LEVEL(ROOM, HERO(100, 96) "," BOX("box", 100, 20));
    play("60");
    assert_true(y_of("box") == 72 && y_of("player") == 96 && !events_seen("crushed"));
    play("60 right");
    assert_true(y_of("box") == 96);
    LEVEL(ROOM, HERO(21, 60) "," BOX("box", 60, 60) "," LIFT(50, 68, "[[-30,0]]"));
    play("44");
    assert_true(x_of("box") == 34 && !events_seen("crushed"));
}

static void a_box_drops_into_a_hole_that_it_just_fits(void **state) {
    LEVEL(WALLED WALLED "'####### ########','################'",
          HERO(60, 32) "," BOX("box", 73.3, 32));
    play("2 right; 120 confirm right");
    assert_true(x_of("box") == 120 && y_of("box") == 48 && !is_held("box"));
    assert_int_equal(events_seen("let_go"), 1);
}

static void a_box_goes_over_ramps(void **state) {
    LEVEL(WALLED WALLED "'#      /##L    #','################'",
          HERO(60, 48) "," BOX("box", 73, 48));
    play("2 right; 400 confirm right");
    assert_true(x_of("box") == 232 && is_held("box"));
    play("400 confirm left");
    assert_true(x_of("box") == 34 && is_held("box"));
}

static void a_teleport_breaks_the_grip_until_the_button_is_pressed_again(void **state) {
    LEVEL(ROOM, HERO(87, 96) "," BOX("box", 100, 96));
    play("2 right; 2 confirm");
    assert_true(is_held("box"));
    wu_teleport(world, named("player"), point(86, 96));
    play("10 confirm");
    assert_false(is_held("box"));
    play("1; 1 confirm");
    assert_true(is_held("box"));
    wu_despawn(world, named("player"));
    play("1 confirm");
    assert_false(is_held("box"));
}

static void boxes_move_from_above_and_in_three_dimensions(void **state) {
    FIELD(ROOM, THING("player", 100, 40, "'top_down':{}") "," BOX("box", 100, 60));
    play("9 down; 90 confirm down left");
    assert_true(x_of("box") == 100 && y_of("box") == 96 && x_of("player") == 100);
    play("30 confirm up");
    assert_true(y_of("box") < 80 && y_of("player") == y_of("box") - 16);
    open_scene(
        "{'components':{'environment':{'gravity':[0,-20,0],'up':'+y'}},'entities':["
        "{'at':[0,-1,0],'components':{'solid':{'size':[40,1,40]}}},"
        "{'name':'player','components':{'body':{'size':[1,2,1]},'top_down':{'speed':4,'corner_correction':0}}},"
        "{'name':'box','at':[0,3,2],'components':{'body':{'size':[1,1,1]},'pushable':{'speed':2,'reach':0.2}}}]}");
    play("60; 60 down; 60 confirm down");
    assert_near(wu_to_double(position_of("box").z), 4, 0.1);
    assert_true(y_of("box") == 0);
}

static void assert_out_of_solids(const char *name, int seed, int step) {
    wu_box box;
    wu_hit hits[8];
    wu_box_of(world, named(name), &box);
    if (wu_overlap_box(world, box, (wu_filter){WU_LAYER_WORLD, named(name)}, hits, 8) ||
        body_of(name)->crushed)
        fail_msg("seed %d, step %d: %s is in a solid at %g, %g", seed, step, name, x_of(name),
                 y_of(name));
}

static void no_play_leaves_anything_in_a_solid(void **state) {
    static const char *const moves[] = {"left",      "right",      "left confirm", "right confirm",
                                        "left jump", "right jump", "confirm"};
    static const char *const names[] = {"player", "a", "b", "c", "d"};
    int grabs = 0;
    for (int seed = 0; seed < 30; seed++) {
        uint64_t dice = (uint64_t)seed;
        char rows[200] = WALLED WALLED WALLED WALLED WALLED WALLED "'################'";
        for (int i = 0; i < 6; i++) rows[19 * roll(&dice, 3, 5) + roll(&dice, 2, 15)] = '#';
        LEVEL(rows,
              HERO(120, 30) "," BOX("a", 60, 30) "," BOX("b", 66, 10) "," BOX("c", 150, 30) "," BOX(
                  "d", 190, 30) "," DOOR(100, "'switches':['plate']") "," PLATE("plate", 130));
        for (int step = 0; step < 100; step++) {
            const char *move = moves[roll(&dice, 0, WU_COUNT(moves) - 1)];
            if (!roll(&dice, 0, 9))
                wu_teleport(world, named(names[roll(&dice, 0, 4)]),
                            point((double)roll(&dice, 30, 220), 30));
            for (int64_t tick = roll(&dice, 1, 40); tick; tick--) {
                play("1 %s", move);
                grabs += events_seen("grabbed");
                for (int i = 0; i < WU_COUNT(names); i++)
                    assert_out_of_solids(names[i], seed, step);
            }
        }
    }
    assert_true(grabs > 100);
}

static void a_door_needs_all_of_its_switches(void **state) {
    LEVEL(ROOM, HERO(40, 96) "," LEVER("lever", 40, "") "," PLATE("plate", 100) "," BOX(
                    "box", 70, 96) "," DOOR(200, "'switches':['lever','plate']"));
    play("2; 1 confirm; 40");
    assert_true(events_seen("switched_on") == 1 && y_of("door") == 96);
    play("30 right; 40 confirm right; 40");
    assert_true(events_seen("door_opened") == 1 && y_of("door") == 48);
    wu_teleport(world, named("player"), point(40, 96));
    play("2; 1 confirm; 40");
    assert_true(events_seen("door_closed") == 1 && y_of("door") == 96);
}

static void a_timed_door_waits_for_whoever_is_under_it(void **state) {
    LEVEL(ROOM,
          HERO(40, 96) "," LEVER("lever", 40, "'seconds':1") "," DOOR(200, "'switches':['lever']"));
    play("2; 1 confirm; 59");
    assert_true(!events_seen("switched_off") && y_of("door") == 48);
    wu_teleport(world, named("player"), point(200, 96));
    play("1");
    assert_int_equal(events_seen("switched_off"), 1);
    play("90");
    assert_true(y_of("door") > 70 && y_of("door") <= 72 && x_of("player") == 200 &&
                !events_seen("crushed"));
    play("40 left");
    assert_true(y_of("door") == 96 && x_of("player") < 160);
}

static void a_door_may_latch_or_start_open(void **state) {
    LEVEL(ROOM, HERO(40, 96) "," PLATE("plate", 40) "," DOOR(
                    200, "'switches':['plate'],'latches':true,'slide':[0,48]"));
    play("2; 60 right");
    assert_true(events_seen("switched_off") == 1 && y_of("door") == 144);
    LEVEL(ROOM, LEVER("lever", 40, "'on':true") "," DOOR(200, "'switches':['lever']"));
    assert_true(y_of("door") == 48);
}

#define KEPT_BOX KEPT("box", 70, "'body':{'size':[16,16]},'pushable':{},'persistent':['transform']")

static void a_checkpoint_keeps_switches_doors_and_boxes(void **state) {
    LEVEL(ROOM, HERO(40, 96) "," LEVER("lever", 40, "") "," PLATE(
                    "plate", 100) "," KEPT_BOX "," DOOR(200, "'switches':['lever','plate']"));
    play("2; 1 confirm; 30 right; 40 confirm right; 40");
    double x = x_of("box");
    run_lua("game:checkpoint()");
    play("1");
    play("60 confirm left; 40");
    assert_true(y_of("door") == 96);
    run_lua("game:return_to_checkpoint()");
    play("1");
    assert_true(y_of("door") == 48 && x_of("box") == x);
    play("30");
    assert_true(y_of("door") == 48 && !events_seen("switched_on") && !events_seen("switched_off"));
}

static void a_reload_keeps_a_grip_a_door_and_a_frozen_view(void **state) {
    open_run("{'components':{'environment':{'gravity':[0,900]}},'entities':[" THING("floor", 0, 112, "'solid':{'size':[999,16]}") "," HERO(
        87,
        96) "," BOX("box", 100,
                    96) "," THING("eye", 0, 0,
                                  "'camera':{'follow':'player','dead_zone':[0,0]}") "," LEVER("lever",
                                                                                              400,
                                                                                              "") "," DOOR(200,
                                                                                                           "'switches':['lever']") "]}");
    hold("right", 2);
    run_lua("world.find('lever').switch.on = true world.find('eye').camera.frozen = true");
    hold("left", 20);
    hold("right", 25);
    wu_teleport(world, named("player"), point(-300, 96));
    hold("", 1);
    wu_box view = wu_view_of(world);
    edit("main.scene.json", "999", "998");
    hold("", 2);
    assert_true(y_of("door") == 48 && wu_view_of(world).min.x == view.min.x);
    wu_teleport(world, named("player"), point(87, 96));
    hold("confirm", 3);
    edit("main.scene.json", "998", "997");
    hold("confirm", 2);
    assert_true(is_held("box"));
}

static void check_follows_the_links_of_a_door(void **state) {
    put_json("other.scene.json", "{'entities':[{'id':'far','components':{'switch':{}}}]}");
    open_scene("{'entities':[{'id':'rock'},{'id':'lever','components':{'switch':{}}},\n"
               "{'id':'door','components':{'door':['lever','levre','rock','far']}}]}");
    wu_project project;
    assert_true(wu_project_open(&project, ".", NULL, &test_problems));
    wu_check(&project, &test_problems);
    assert_int_equal(test_problems.count, 3);
    assert_problem("unknown-name", "did you mean \"lever\"?");
    assert_problem("no-switch", "main.scene.json:2:35: \"rock\" is no switch");
    assert_problem("no-switch", "this door's scene has no \"far\"");
    wu_project_close(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_body_between_a_rising_box_and_a_falling_one_is_not_crushed),
        GAME_TEST(a_fence_does_not_keep_a_carried_box_from_sparing_a_body),
        GAME_TEST(a_box_does_not_fall_into_a_body_that_is_pulled_under_it),
        GAME_TEST(a_box_ignores_a_bump_but_is_pushed_and_pulled),
        GAME_TEST(a_stack_goes_along_and_another_box_stops_it),
        GAME_TEST(a_stack_and_its_rider_ride_a_platform_any_way),
        GAME_TEST(a_piston_pushes_a_row_of_boxes),
        GAME_TEST(a_box_crushes_nobody),
        GAME_TEST(a_box_drops_into_a_hole_that_it_just_fits),
        GAME_TEST(a_box_goes_over_ramps),
        GAME_TEST(a_teleport_breaks_the_grip_until_the_button_is_pressed_again),
        GAME_TEST(boxes_move_from_above_and_in_three_dimensions),
        GAME_TEST(no_play_leaves_anything_in_a_solid),
        GAME_TEST(a_door_needs_all_of_its_switches),
        GAME_TEST(a_timed_door_waits_for_whoever_is_under_it),
        GAME_TEST(a_door_may_latch_or_start_open),
        GAME_TEST(a_checkpoint_keeps_switches_doors_and_boxes),
        RUN_TEST(a_reload_keeps_a_grip_a_door_and_a_frozen_view),
        GAME_TEST(check_follows_the_links_of_a_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
