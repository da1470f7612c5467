#include "support/level.h"

#include <math.h>

#define HERO(x, y, fields) THING("hero", x, y, "'platformer':{" fields "}")
#define AIR "'                    ',"
#define FLOOR "'####################'"
#define FIELD AIR AIR AIR AIR AIR AIR AIR AIR FLOOR // the ground is at 128

// How high the hero gets in a second that begins with so many ticks of jump.
static double jump_for(int ticks) {
    double start = y_of("hero"), highest = start;
    for (int tick = 0; tick < 60; tick++) {
        play(tick < ticks ? "1 jump" : "1");
        highest = fmin(highest, y_of("hero"));
    }
    return start - highest;
}

static void it_speeds_up_runs_and_stops(void **state) {
    LEVEL(FIELD, HERO(200, 128, ""));
    play("2; 2 left");
    assert_in_range(-body_of("hero")->velocity.x, wu_whole(20), wu_whole(60));
    play("4 left");
    assert_int_equal(body_of("hero")->velocity.x, wu_whole(-110));
    assert_int_equal(body_of("hero")->motion, WU_RUNNING);
    play("4");
    assert_int_equal(body_of("hero")->velocity.x, 0);
    assert_int_equal(body_of("hero")->motion, WU_IDLE);
    assert_int_equal(body_of("hero")->facing.x, -WU_ONE);
}

static void a_jump_is_as_high_as_asked_at_any_gravity(void **state) {
    LEVEL(FIELD, HERO(100, 128, ""));
    play("2");
    assert_near(jump_for(60), 54, 0.1);
    LEVEL_WITH_GRAVITY("2500", FIELD, HERO(100, 128, "'jump_height':90"));
    play("2");
    assert_near(jump_for(60), 90, 0.2);
}

static void a_longer_press_jumps_higher(void **state) {
    LEVEL(FIELD, HERO(100, 128, ""));
    play("2");
    double tap = jump_for(1), press = jump_for(7);
    assert_near(tap, 15, 3);
    assert_near(press, 35, 5);
}

static void it_falls_faster_than_it_rose(void **state) {
    LEVEL(FIELD, HERO(100, 128, ""));
    play("2; 1 jump");
    assert_int_equal(events_seen("jumped"), 1);
    int rising = 0, falling = 0;
    for (; body_of("hero")->motion == WU_JUMPING; rising++) play("1 jump");
    assert_int_equal(body_of("hero")->motion, WU_FALLING);
    for (; !body_of("hero")->grounded; falling++) play("1 jump");
    assert_int_equal(events_seen("landed"), 1);
    assert_in_range(falling, 10, rising - 3);
    play("60 jump");
    assert_int_equal(events_seen("jumped"), 0);
}

static int jumps_after_leaving_a_ledge(int ticks) {
    LEVEL(AIR "'###'", HERO(24, 16, "'wall_jump':false"));
    play("2");
    while (body_of("hero")->grounded) play("1 right");
    play("%d right; 1 jump", ticks - 1);
    return events_seen("jumped");
}

static void it_can_jump_for_a_tenth_of_a_second_after_a_ledge(void **state) {
    assert_int_equal(jumps_after_leaving_a_ledge(6), 1);
    assert_int_equal(jumps_after_leaving_a_ledge(7), 0);
}

static void it_cannot_jump_twice(void **state) {
    LEVEL(FIELD, HERO(100, 128, ""));
    play("2; 1 jump; 1; 1 jump; 5");
    assert_int_equal(events_seen("jumped"), 1);
}

static void a_press_just_before_landing_counts(void **state) {
    LEVEL(FIELD, HERO(100, 40, ""));
    int fall = 0;
    for (; !body_of("hero")->grounded; fall++) play("1");
    for (int early = 6; early <= 7; early++) {
        LEVEL(FIELD, HERO(100, 40, ""));
        play("%d; 20 jump", fall - early);
        assert_int_equal(events_seen("jumped"), early == 6);
    }
}

static void it_is_moved_round_a_corner_over_its_head(void **state) {
    const char *rows = AIR AIR "'##'," AIR FLOOR;
    LEVEL(rows, HERO(33, 64, ""));
    play("2");
    assert_near(jump_for(60), 54, 0.1);
    assert_near(x_of("hero"), 37, 0);
    LEVEL(rows, HERO(32.5, 64, ""));
    play("2; 3 jump");
    assert_int_equal(events_seen("bumped"), 1);
    assert_near(x_of("hero"), 32.5, 0);
}

#define WALL "'#',"

static void it_slides_down_a_wall_and_jumps_off_at_63_degrees(void **state) {
    LEVEL(WALL WALL WALL WALL WALL WALL WALL WALL FLOOR, HERO(22, 30, ""));
    play("20 left");
    double before = y_of("hero");
    play("30 left");
    assert_int_equal(body_of("hero")->motion, WU_SLIDING);
    assert_near(y_of("hero") - before, 0.2 * 312 / 2, 1);
    before = y_of("hero");
    play("1 left jump");
    assert_near((before - y_of("hero")) / (x_of("hero") - 21), 1.96, 0.05); // the tangent of 63
    assert_int_equal(body_of("hero")->facing.x, WU_ONE);
    play("8 left jump");
    assert_true(x_of("hero") > 40);
}

static void it_does_not_catch_on_the_seams_of_floors_or_walls(void **state) {
    LEVEL(AIR "'##~#-#~~#--#########'", HERO(8, 16, ""));
    play("10 right");
    for (int tick = 0; tick < 150; tick++) {
        double before = x_of("hero");
        play("1 right");
        assert_near(x_of("hero") - before, 110.0 / 60, 0.001);
        assert_true(body_of("hero")->grounded);
    }
    LEVEL(WALL WALL "'~'," WALL WALL "'~'," WALL WALL FLOOR, HERO(21, 128, "'wall_jump':false"));
    play("2 left; 20 left jump");
    assert_near(y_of("hero"), 128 - 54, 0.2);
    play("20 left");
    assert_near(y_of("hero"), 128, 0);
}

static void it_stays_grounded_up_and_down_slopes(void **state) {
    for (int speed = 37; speed < 1500; speed += speed / 3) {
        LEVEL("'#                  #','#    /##L          #','#   /####L  /L /L  #'," FLOOR,
              THING("hero", 24, 48, "'platformer':{'speed':%d}"), speed);
        play("2");
        for (int direction = 1; direction >= -1; direction -= 2) {
            double highest = 48;
            for (int tick = 0; body_of("hero")->wall != direction; tick++) {
                play(direction > 0 ? "1 right" : "1 left");
                assert_true(tick < 600 && body_of("hero")->grounded && is_free("hero"));
                highest = fmin(highest, y_of("hero"));
            }
            assert_near(highest, 16, 0);
            assert_near(x_of("hero"), direction > 0 ? 299 : 21, 0);
        }
    }
}

static void it_rests_on_a_slope_and_jumps_from_it(void **state) {
    LEVEL(AIR AIR AIR AIR "'  /#'," FLOOR, HERO(35, 60, ""));
    play("60");
    assert_near(x_of("hero"), 35, 0);
    assert_near(y_of("hero"), 72, 0);
    assert_near(jump_for(60), 54, 0.1);
}

static void the_back_of_a_ramp_is_a_wall(void **state) {
    LEVEL(AIR "'  /'," FLOOR, HERO(80, 32, ""));
    play("60 left");
    assert_near(x_of("hero"), 53, 0);
    assert_near(y_of("hero"), 32, 0);
}

static void it_jumps_up_and_drops_down_through_one_way_platforms(void **state) {
    LEVEL(AIR AIR "'---','---'," AIR FLOOR, HERO(24, 80, ""));
    play("2; 60 jump");
    assert_near(y_of("hero"), 32, 0);
    play("30 down; 30 down jump");
    assert_near(y_of("hero"), 48, 0);
    play("1; 30 down jump");
    assert_near(y_of("hero"), 80, 0);
    play("1; 1 down jump");
    assert_int_equal(events_seen("jumped"), 1);
}

static void it_climbs_a_ladder_through_a_hatch_and_back(void **state) {
    LEVEL(AIR "'##H##','  H','  H','  H'," FLOOR, HERO(45, 80, ""));
    play("2; 20 up; 30");
    assert_int_equal(body_of("hero")->motion, WU_CLIMBING);
    assert_near(y_of("hero"), 58, 0.1);
    for (int tick = 0; tick < 60; tick++) {
        play("1 up");
        assert_true(y_of("hero") >= 16);
    }
    assert_near(y_of("hero"), 16, 0);
    assert_true(body_of("hero")->grounded);
    assert_int_equal(body_of("hero")->motion, WU_IDLE);
    play("90 down");
    assert_near(y_of("hero"), 80, 0);
    assert_int_equal(body_of("hero")->motion, WU_IDLE);
}

static void it_jumps_off_a_ladder_and_falls_past_its_rungs(void **state) {
    LEVEL(AIR AIR AIR "' H',' H',' H',' H',' H'," FLOOR, HERO(24, 128, ""));
    play("2; 10 up; 10 up jump");
    assert_int_equal(body_of("hero")->motion, WU_JUMPING);
    play("60");
    assert_near(y_of("hero"), 128, 0);
}

static void it_climbs_a_ladder_entity(void **state) {
    LEVEL(FIELD, HERO(24, 128, "") "," THING("rope", 24, 128, "'ladder':{'size':[4,70]}"));
    play("100 up; 10");
    assert_near(y_of("hero"), 58, 0);
}

static void a_jump_keeps_the_speed_of_a_rising_lift(void **state) {
    LEVEL(AIR FLOOR,
          HERO(24, 0, "") "," THING("lift", 24, 8, "'solid':{'size':[32,8],'velocity':[0,-400]}"));
    play("5; 10 jump");
    assert_true(y_of("hero") < y_of("lift") - 8 - 30);
}

static void it_drops_through_a_sinking_platform(void **state) {
    LEVEL(FIELD, HERO(24, 0, "") "," THING(
                     "lift", 24, 8, "'solid':{'one_way':true,'size':[32,8],'velocity':[0,60]}"));
    play("30");
    assert_true(body_of("hero")->grounded);
    play("40 down jump");
    assert_near(y_of("hero"), 128, 0);
}

static void a_ladder_can_stand_on_a_one_way_platform(void **state) {
    LEVEL(AIR "' H',' H','---'," AIR FLOOR, HERO(24, 16, ""));
    play("2; 90 down");
    assert_near(y_of("hero"), 48, 0);
    assert_int_equal(body_of("hero")->motion, WU_IDLE);
}

static void a_jump_straight_up_lands_on_the_same_spot_of_a_moving_platform(void **state) {
    LEVEL(FIELD,
          HERO(24, 0, "") "," THING("raft", 24, 8, "'solid':{'size':[16,8],'velocity':[150,0]}"));
    play("5");
    double aside = x_of("hero") - x_of("raft");
    play("90 jump");
    assert_int_equal(events_seen("landed"), 1);
    assert_near(x_of("hero") - x_of("raft"), aside, 0.1);
}

static void it_walks_up_ramps_of_any_size_unless_they_are_too_steep(void **state) {
    for (int height = 3; height < 90; height += 7) {
        LEVEL(
            FIELD,
            HERO(24, 128, "") "," THING(
                "ramp", 81.5, 128,
                "'solid':{'size':[37,%d],'ramp':'rises_right','one_way':%s}") "," THING("top", 200,
                                                                                        128,
                                                                                        "'solid':{'size':[200,%d]}"),
            height, height % 2 ? "true" : "false", height);
        play("2");
        for (int tick = 0; tick < 150; tick++) {
            play(tick < 70 ? "1 right" : "1 left");
            assert_true(body_of("hero")->grounded || x_of("hero") < 0);
            if (tick == 69) assert_near(y_of("hero"), height <= 74 ? 128 - height : 128, 0);
        }
    }
}

static void it_follows_only_its_own_player(void **state) {
    LEVEL(FIELD, HERO(24, 128, "'player':2"));
    play("10 right");
    assert_near(x_of("hero"), 24, 0);
    wu_input input = {.amounts[1][WU_RIGHT] = WU_FULL / 2};
    for (int tick = 0; tick < 10; tick++) assert_true(wu_game_step(game, &input, &test_problems));
    assert_int_equal(body_of("hero")->velocity.x, wu_whole(55));
}

static void it_drops_through_a_platform_that_sinks_at_any_speed_it_can_outfall(void **state) {
    for (int speed = 50; speed <= 350; speed += 50) {
        LEVEL("' '",
              HERO(24, 0, "") "," THING("lift", 24, 8,
                                        "'solid':{'one_way':true,'size':[32,8],'velocity':[0,%d]}"),
              speed);
        body_of("hero")->velocity.y = wu_whole(400);
        play("60");
        assert_true(body_of("hero")->grounded);
        play("60 down jump");
        assert_int_equal(events_seen("landed"), 0);
        assert_true(y_of("hero") > y_of("lift") - 8);
    }
}

static void it_is_lined_up_with_a_hatch_on_the_way_down(void **state) {
    for (int x = 30; x <= 50; x++) {
        LEVEL(AIR "'##H##','  H','##H##','  H'," FLOOR, THING("hero", % d, 16, "'platformer':{}"),
              x);
        play("2; 120 down");
        assert_near(y_of("hero"), 80, 0);
    }
    LEVEL(AIR "'##H##','  H'," FLOOR,
          THING("hero", 42, 16, "'platformer':{},'body':{'size':[20,14]}"));
    play("2; 30 down");
    assert_int_equal(body_of("hero")->motion, WU_IDLE);
    assert_near(x_of("hero"), 42, 0);
}

#define BLOCK(x, y, fields) "," THING("block", x, y, "'solid':{" fields "}")

static void it_runs_over_lips_without_slowing_or_leaving_the_ground(void **state) {
    static const char *const lips[] = {
        BLOCK(60, 128, "'size':[20,0.1]"),
        BLOCK(60, 128, "'size':[20,1]") BLOCK(92, 128, "'size':[20,1]"),
        BLOCK(60, 128, "'size':[20,0.2]") BLOCK(60, 127.8, "'size':[20,0.5]"),
        BLOCK(60, 127.75, "'size':[20,9],'ramp':'rises_right'") BLOCK(270, 128, "'size':[400,9.5]"),
    };
    for (int i = 0; i < WU_COUNT(lips); i++) {
        LEVEL(FIELD, HERO(24, 128, "") "%s", lips[i]);
        play("2; 6 right");
        for (int tick = 0; tick < 60; tick++) {
            play("1 right");
            assert_int_equal(body_of("hero")->velocity.x, wu_whole(110));
            assert_true(body_of("hero")->grounded && is_free("hero"));
        }
    }
}

static void it_is_stopped_by_a_lip_too_high_or_with_no_room_over_it(void **state) {
    static const char *const walls[] = {
        BLOCK(60, 128, "'size':[20,1.1]"),
        BLOCK(60, 128, "'size':[20,0.8]") BLOCK(60, 127.2, "'size':[20,0.8]"),
        BLOCK(60, 128, "'size':[20,0.5]") BLOCK(40, 113.75, "'size':[80,8]"),
        BLOCK(60, 128, "'size':[20,60],'ramp':'rises_right'"),
    };
    for (int i = 0; i < WU_COUNT(walls); i++) {
        LEVEL(FIELD, HERO(24, 128, "") "%s", walls[i]);
        play("2; 60 right");
        assert_near(x_of("hero"), 45, 0.01);
        assert_near(y_of("hero"), 128, 0);
    }
}

static void it_walks_onto_a_one_way_bridge_that_lies_a_little_high(void **state) {
    LEVEL(AIR "'###'," AIR FLOOR,
          HERO(24, 16, "") BLOCK(148, 20, "'size':[200,4.25],'one_way':true"));
    play("2; 60 right");
    assert_near(y_of("hero"), 15.75, 0);
}

static void a_tall_step_takes_a_crate_but_no_whole_tile(void **state) {
    LEVEL(AIR AIR AIR AIR AIR "'      ##            '," FLOOR "," FLOOR,
          THING("hero", 40, 96, "'platformer':{},'body':{'size':[10,48],'step_height':16}")
              BLOCK(64, 96, "'size':[16,12]"));
    play("2; 90 right");
    assert_near(x_of("hero"), 91, 0);
    assert_near(y_of("hero"), 96, 0);
}

static void a_walker_turns_at_neither_side_of_a_lip(void **state) {
    LEVEL(FIELD, THING("guard", 24, 128, "'walker':{'turns_at_ledges':true}")
                     BLOCK(50, 128, "'size':[20,0.25]"));
    play("120");
    assert_near(x_of("guard"), 84, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_speeds_up_runs_and_stops),
        GAME_TEST(a_jump_is_as_high_as_asked_at_any_gravity),
        GAME_TEST(a_longer_press_jumps_higher),
        GAME_TEST(it_falls_faster_than_it_rose),
        GAME_TEST(it_can_jump_for_a_tenth_of_a_second_after_a_ledge),
        GAME_TEST(it_cannot_jump_twice),
        GAME_TEST(a_press_just_before_landing_counts),
        GAME_TEST(it_is_moved_round_a_corner_over_its_head),
        GAME_TEST(it_slides_down_a_wall_and_jumps_off_at_63_degrees),
        GAME_TEST(it_does_not_catch_on_the_seams_of_floors_or_walls),
        GAME_TEST(it_stays_grounded_up_and_down_slopes),
        GAME_TEST(it_rests_on_a_slope_and_jumps_from_it),
        GAME_TEST(the_back_of_a_ramp_is_a_wall),
        GAME_TEST(it_jumps_up_and_drops_down_through_one_way_platforms),
        GAME_TEST(it_climbs_a_ladder_through_a_hatch_and_back),
        GAME_TEST(it_jumps_off_a_ladder_and_falls_past_its_rungs),
        GAME_TEST(it_climbs_a_ladder_entity),
        GAME_TEST(a_jump_keeps_the_speed_of_a_rising_lift),
        GAME_TEST(it_drops_through_a_sinking_platform),
        GAME_TEST(a_ladder_can_stand_on_a_one_way_platform),
        GAME_TEST(a_jump_straight_up_lands_on_the_same_spot_of_a_moving_platform),
        GAME_TEST(it_walks_up_ramps_of_any_size_unless_they_are_too_steep),
        GAME_TEST(it_follows_only_its_own_player),
        GAME_TEST(it_drops_through_a_platform_that_sinks_at_any_speed_it_can_outfall),
        GAME_TEST(it_is_lined_up_with_a_hatch_on_the_way_down),
        GAME_TEST(it_runs_over_lips_without_slowing_or_leaving_the_ground),
        GAME_TEST(it_is_stopped_by_a_lip_too_high_or_with_no_room_over_it),
        GAME_TEST(it_walks_onto_a_one_way_bridge_that_lies_a_little_high),
        GAME_TEST(a_tall_step_takes_a_crate_but_no_whole_tile),
        GAME_TEST(a_walker_turns_at_neither_side_of_a_lip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
