// Bodies among tiles and solids.
#include "support/dice.h"
#include "support/level.h"

#define AIR "' ',"
#define FLOOR AIR AIR AIR AIR "'##########'" // its top is at 64
#define BODY(x, y, fields) THING("body", x, y, "'body':{" fields "}")
#define SOLID(name, x, y, fields) "," THING(name, x, y, "'solid':{" fields "}")

static void a_body_falls_lands_and_knows_its_ground(void **state) {
    LEVEL(AIR AIR "'#~#'", BODY(18, -200, "'max_fall':300"));
    play("30");
    assert_int_equal(body_of("body")->velocity.y, wu_whole(300));
    play("60");
    assert_int_equal(events_seen("landed"), 1);
    assert_near(y_of("body"), 32, 0);
    assert_string_equal(body_of("body")->material, "ice");
    wu_teleport(world, named("body"), point(14, 32));
    play("1");
    assert_null(body_of("body")->material);
}

static void a_bullet_stops_at_a_thin_wall(void **state) {
    LEVEL(FLOOR, BODY(0, 30, "'gravity_scale':0,'velocity':[960000,0]")
                     SOLID("wall", 9000, 40, "'size':[0.5,40]"));
    play("3");
    assert_int_equal(events_seen("bumped"), 1);
    assert_near(x_of("body"), 8994.75, 0);
}

static void a_mask_chooses_what_stops_a_body(void **state) {
    LEVEL(FLOOR, BODY(24, 0, "") SOLID("net", 24, 40, "'layers':['bodies']") "," THING(
                     "ghost", 24, 0, "'body':{'mask':['bodies']}") "," THING("wisp", 100, 30,
                                                                             "'body':{'mask':[]}"));
    play("60");
    assert_near(y_of("body"), 64, 0);
    assert_near(y_of("ghost"), 24, 0);
    assert_true(y_of("wisp") > 100);
}

static void a_rider_never_falls_through_a_fast_rising_one_way_platform(void **state) {
    for (int speed = 100; speed <= 1000000; speed *= 10) {
        LEVEL("'#'",
              BODY(100, 0, "'velocity':[0,500]")
                  SOLID("lift", 100, 100, "'one_way':true,'size':[32,2],'velocity':[0,-%d]"),
              speed);
        for (int tick = 0; tick < 60; tick++) {
            play("1");
            assert_true(position_of("body").y <= position_of("lift").y - wu_whole(2));
        }
        assert_true(wu_same(body_of("body")->ground, named("lift")));
    }
}

static void a_one_way_platform_passes_a_rider_under_a_ceiling(void **state) {
    LEVEL("'###'", BODY(24, 50, "")
                       SOLID("lift", 24, 54, "'one_way':true,'size':[32,4],'velocity':[0,-60]"));
    play("60");
    assert_int_equal(events_seen("crushed"), 0);
    assert_true(y_of("body") > 60);
}

static void a_lift_of_several_solids_moves_as_one(void **state) {
#define PART(name, x, y) SOLID(name, x, y, "'velocity':[0,-3000]")
    LEVEL("' '", BODY(16, 0, "") PART("left", 8, 16) PART("right", 24, 16) PART("wall", 29, 0)
                     PART("roof", 16, -14));
    play("2");
    static const char *const parts[] = {"left", "right", "wall", "roof"};
    for (int i = 0; i < WU_COUNT(parts); i++)
        ((wu_solid *)component_of(parts[i], &wu_solid_component))->velocity = point(2400, 1800);
    play("10");
    assert_int_equal(events_seen("crushed"), 0);
    assert_near(x_of("body"), 416, 0);
    assert_near(y_of("body"), 200, 0);
}

static void a_body_rides_a_moving_ramp(void **state) {
    for (int way = 0; way < 4; way++) {
        LEVEL("' '",
              BODY(100, 80, "") SOLID("ramp", 100, 100, "'size':[50,30],'ramp':'rises_left'"));
        play("30");
        wu_vec before = position_of("body"), by = point(way % 2 ? 70 : -70, way / 2 ? 90 : -90);
        ((wu_solid *)component_of("ramp", &wu_solid_component))->velocity =
            point(wu_to_double(by.x) * 6, wu_to_double(by.y) * 6);
        play("10");
        assert_int_equal(position_of("body").x, before.x + by.x);
        assert_int_equal(position_of("body").y, before.y + by.y);
    }
}

static void a_body_that_falls_for_ever_stops_at_the_end_of_the_numbers(void **state) {
    LEVEL_WITH_GRAVITY("1e6", FLOOR, BODY(0, 68719000000, "'gravity_scale':100"));
    play("100");
    assert_int_equal(position_of("body").y, WU_FARTHEST);
    assert_int_equal(body_of("body")->velocity.y, wu_whole(10000000));
}

static void a_wall_scrapes_a_rider_off(void **state) {
    LEVEL("'    #'," FLOOR,
          BODY(24, 16, "") SOLID("belt", 24, 20, "'size':[32,4],'velocity':[60,0]"));
    play("120");
    assert_int_equal(events_seen("crushed"), 0);
    assert_near(x_of("body"), 59, 0);
    assert_near(y_of("body"), 80, 0);
}

static void a_solid_pushes_a_body_up_a_ramp_and_crushes_it_at_a_wall(void **state) {
    LEVEL("'      #','   /###','#######'",
          BODY(24, 32, "") SOLID("ram", 0, 32, "'size':[16,40],'velocity':[60,0]"));
    play("78");
    assert_int_equal(events_seen("crushed"), 0);
    assert_near(x_of("body"), 91, 0);
    assert_near(y_of("body"), 16, 0);
    play("3");
    assert_int_equal(events_seen("crushed"), 3);
    assert_near(x_of("body"), 91, 0);
}

static void a_press_crushes_at_any_speed_but_a_shoulder_slips_out(void **state) {
    for (int speed = 60; speed <= 60000; speed *= 10) {
        LEVEL(FLOOR, BODY(40, 64, "") SOLID("press", 40, 40, "'velocity':[0,%d]"), speed);
        play("30");
        assert_true(events_seen("crushed") > 0);
        assert_near(y_of("body"), 64, 0);
    }
    LEVEL(FLOOR, BODY(51, 64, "") SOLID("press", 40, 40, "'velocity':[0,60]"));
    play("30");
    assert_int_equal(events_seen("crushed"), 0);
    assert_near(x_of("body"), 53, 0);
}

static void a_body_in_a_wall_is_put_out_or_crushed(void **state) {
    LEVEL("'#','#','#','###'", BODY(18, 50, "") SOLID("rock", 1000, 1000, "'size':[500,500]"));
    play("1");
    assert_near(x_of("body"), 21, 0);
    assert_near(y_of("body"), 48, 0);
    wu_teleport(world, named("body"), point(1000, 750));
    play("1");
    assert_int_equal(events_seen("crushed"), 1);
}

static void a_rule_cannot_leave_a_body_in_a_wall(void **state) {
    LEVEL(FLOOR, "{'name':'body','at':[24,64],'components':{'body':{}},'rules':["
                 "{'on':'landed','run':[{'do':'set','field':'body.offset','to':[0,3]}]}]}");
    play("1");
    assert_near(y_of("body"), 61, 0);
}

static void a_solid_made_and_removed_in_one_tick_leaves_no_ghost(void **state) {
    LEVEL(FLOOR, BODY(24, 0, "") SOLID("far", 500, 0, ""));
    play("1");
    wu_entity ghost = wu_spawn(world, point(24, 40));
    wu_add(world, ghost, &wu_solid_component, NULL);
    wu_box there = {point(20, 30), point(22, 32)};
    assert_false(wu_box_is_free(world, there, WU_LAYER_WORLD));
    wu_despawn(world, ghost);
    assert_true(wu_box_is_free(world, there, WU_LAYER_WORLD));
    wu_add(world, wu_spawn(world, point(300, 40)), &wu_solid_component, NULL);
    assert_true(wu_box_is_free(world, there, WU_LAYER_WORLD));
    play("60");
    assert_near(y_of("body"), 64, 0);
}

static void a_teleported_solid_takes_nobody_along(void **state) {
    LEVEL(FLOOR, BODY(24, 16, "") SOLID("shelf", 24, 32, ""));
    play("5");
    wu_teleport(world, named("shelf"), point(100, 32));
    play("60");
    assert_near(x_of("body"), 24, 0);
    assert_near(y_of("body"), 64, 0);
}

static wu_vec random_vec(uint64_t *dice, int least, int most) {
    wu_fixed x = roll(dice, wu_whole(least), wu_whole(most));
    return wu_vec_of(x, roll(dice, wu_whole(least), wu_whole(most)), 0);
}

// Sends each solid and body somewhere in the room, now and then.
static void stir(uint64_t *dice) {
    WU_EACH (it, world, &wu_transform_component) {
        wu_solid *solid = wu_get(world, it.entity, &wu_solid_component);
        wu_body *body = wu_get(world, it.entity, &wu_body_component);
        if ((!solid && !body) || roll(dice, 0, 9)) continue;
        wu_vec goal = random_vec(dice, 0, 160);
        wu_vec way = wu_vec_subtract(goal, ((wu_transform *)it.data)->position);
        int64_t haste = roll(dice, 0, 6);
        *(solid ? &solid->velocity : &body->velocity) = wu_vec_of(way.x * haste, way.y * haste, 0);
        if (!roll(dice, 0, 20)) wu_teleport(world, it.entity, goal);
    }
}

static bool was_crushed(wu_entity entity) {
    int count;
    const wu_event *events = wu_events(world, &count);
    for (int i = 0; i < count; i++)
        if (events[i].name == wu_crushed_event && wu_same(events[i].entity, entity)) return true;
    return false;
}

static void open_busy_room(uint64_t *dice) {
    LEVEL("'##########','#        #','#  ##    #','#      --#','#        #','# #   #  #',"
          "'#        #','#   /L   #','#  /##L  #','##########'",
          THING("zone", 80, 80, "'trigger':{'size':[400,400]}"));
    for (int i = 0; i < 8; i++) {
        wu_solid *solid =
            wu_add(world, wu_spawn(world, random_vec(dice, 0, 160)), &wu_solid_component, NULL);
        solid->size = random_vec(dice, 1, 40);
        solid->one_way = i % 4 == 3;
        solid->ramp = i % 3;
    }
    for (int i = 0; i < 20; i++) {
        wu_body *body =
            wu_add(world, wu_spawn(world, random_vec(dice, 0, 160)), &wu_body_component, NULL);
        body->size = random_vec(dice, 1, 20);
    }
}

static void no_tick_ends_with_a_body_in_a_solid_unless_it_is_crushed(void **state) {
    uint64_t dice = 1;
    int crushed = 0, riding = 0;
    for (int room = 0; room < 20; room++) {
        open_busy_room(&dice);
        for (int tick = 0; tick < 300; tick++) {
            stir(&dice);
            play("1");
            WU_EACH (it, world, &wu_body_component) {
                wu_box box;
                assert_true(wu_box_of(world, it.entity, &box));
                assert_true(wu_box_is_free(world, box, WU_LAYER_WORLD) || was_crushed(it.entity));
                crushed += was_crushed(it.entity);
                riding += wu_alive(world, ((wu_body *)it.data)->ground);
            }
        }
    }
    assert_in_range(crushed, 100, 20000);
    assert_true(riding > 1000);
}

static void a_steady_tick_allocates_nothing(void **state) {
    uint64_t dice = 2;
    open_busy_room(&dice);
    int64_t allocations = 0;
    for (int tick = 0; tick < 1000; tick++) {
        if (tick == 100) allocations = wu_world_allocations(world);
        stir(&dice);
        play("1");
    }
    assert_int_equal(wu_world_allocations(world), allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_body_falls_lands_and_knows_its_ground),
        GAME_TEST(a_bullet_stops_at_a_thin_wall),
        GAME_TEST(a_mask_chooses_what_stops_a_body),
        GAME_TEST(a_rider_never_falls_through_a_fast_rising_one_way_platform),
        GAME_TEST(a_one_way_platform_passes_a_rider_under_a_ceiling),
        GAME_TEST(a_lift_of_several_solids_moves_as_one),
        GAME_TEST(a_body_rides_a_moving_ramp),
        GAME_TEST(a_body_that_falls_for_ever_stops_at_the_end_of_the_numbers),
        GAME_TEST(a_wall_scrapes_a_rider_off),
        GAME_TEST(a_solid_pushes_a_body_up_a_ramp_and_crushes_it_at_a_wall),
        GAME_TEST(a_press_crushes_at_any_speed_but_a_shoulder_slips_out),
        GAME_TEST(a_body_in_a_wall_is_put_out_or_crushed),
        GAME_TEST(a_rule_cannot_leave_a_body_in_a_wall),
        GAME_TEST(a_solid_made_and_removed_in_one_tick_leaves_no_ghost),
        GAME_TEST(a_teleported_solid_takes_nobody_along),
        GAME_TEST(no_tick_ends_with_a_body_in_a_solid_unless_it_is_crushed),
        GAME_TEST(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
