#include "support/script.h"
#include "support/yard.h"

#include "blocks/crowds/crowd.h"

#include <math.h>

#define HERO PROP("hero", 0, 0, 0, "'team':'heroes','hurtbox':{},'crowd':{'mass':0,'radius':0.5}")
#define ONE(name, x, z, crowd)                                                                     \
    PROP(name, x, 0, z, "'team':'foes','hurtbox':{},'health':9,'crowd':{" crowd "}")

static double distance_of(const char *name) {
    return hypot(x_of(name), z_of(name));
}

static double apart(const char *a, const char *b) {
    return hypot(x_of(a) - x_of(b), z_of(a) - z_of(b));
}

static double worst_overlap(void) {
    double worst = 0;
    WU_EACH (a, world, &wu_crowd_component)
        WU_EACH (b, world, &wu_crowd_component) {
            if (b.next >= a.next) break;
            const wu_transform *first = wu_get(world, a.entity, &wu_transform_component);
            const wu_transform *second = wu_get(world, b.entity, &wu_transform_component);
            wu_fixed radii = ((wu_crowd *)a.data)->radius + ((wu_crowd *)b.data)->radius;
            wu_fixed gap = wu_vec_length(wu_vec_subtract(first->position, second->position));
            worst = fmax(worst, 1 - (double)gap / (double)radii);
        }
    return worst;
}

// The mean of how far they go in a second beyond how far they get.
static double shaking(int count) {
    wu_vec *starts = WU_NEW(&test_arena, wu_vec, count);
    double wasted = 0;
    for (int tick = 0; tick < 60; tick++) {
        play("1");
        WU_EACH (it, world, &wu_crowd_component) {
            const wu_transform *at = wu_get(world, it.entity, &wu_transform_component);
            if (!tick) starts[it.next - 1] = at->previous;
            wasted += wu_to_double(wu_vec_length(wu_vec_subtract(at->position, at->previous)));
            if (tick == 59)
                wasted -=
                    wu_to_double(wu_vec_length(wu_vec_subtract(at->position, starts[it.next - 1])));
        }
    }
    return wasted / count;
}

static void hundreds_who_press_on_one_spot_neither_overlap_nor_shake(void **state) {
    put_json("foe.prefab.json", "{'components':{'crowd':{'goal':'hero','speed':4}}}");
    YARD(HERO);
    lua("for i = 1, 300 do local r = 3 + math.sqrt(i) * 0.6; "
        "world.spawn('foe.prefab.json', {r * math.cos(i * 2.4), 0, r * math.sin(i * 2.4)}) end");
    play("360");
    assert_near(worst_overlap(), 0, 0.03);
    assert_near(shaking(301), 0, 0.002);
    assert_stands_at("hero", 0, 0, 0, 0);
    WU_EACH (it, world, &wu_crowd_component) {
        const wu_transform *at = wu_get(world, it.entity, &wu_transform_component);
        assert_true(wu_vec_length(at->position) < wu_whole(9));
    }
}

static void the_heavy_wade_into_a_throng_without_crushing_it(void **state) {
    put_json("foe.prefab.json", "{'components':{'crowd':'hero'}}");
    YARD(HERO);
    lua("for i = 1, 150 do local r = 3 + math.sqrt(i) * 0.6; "
        "local foe = world.spawn('foe.prefab.json', {r * math.cos(i * 2.4), 0, r * math.sin(i * 2.4)}); "
        "if i % 10 == 0 then foe.crowd.mass = 5 end end");
    play("600");
    assert_near(worst_overlap(), 0, 0.15);
    assert_near(shaking(151), 0, 0.01);
}

static void those_who_are_spawned_on_one_spot_spread_out(void **state) {
    put_json("foe.prefab.json", "{'components':{'crowd':'scene'}}");
    FIELD("'.'", THING("mark", 0, 0, ""));
    lua("for i = 1, 100 do world.spawn('foe.prefab.json', {0, 0}) end");
    play_twice(3);
    play("400");
    assert_near(worst_overlap(), 0, 0.06);
}

static void a_swarmer_passes_one_who_is_dead_ahead_and_faces_its_way(void **state) {
    YARD(HERO
         "," ONE("post", 3, 0, "'manner':'hold'") "," ONE("a", 6, 0, "'goal':'hero','until':1.5"));
    play("20");
    assert_near(turn_of("a"), -90, 1);
    play_twice(280);
    assert_near(distance_of("a"), 1.5, 0.02);
    assert_stands_at("post", 3, 0, 0, 0);
}

static void a_flanker_keeps_its_distance_in_front_and_comes_in_from_behind(void **state) {
    YARD(HERO "," ONE("a", 0.5, 8, "'goal':'hero','manner':'flank','speed':4"));
    for (int tick = 0; tick < 360; tick++) {
        play("1");
        assert_true(z_of("a") < 0.5 || distance_of("a") > 4.5);
    }
    assert_near(distance_of("a"), 0.9, 0.02);
    assert_true(z_of("a") < 0 && x_of("a") > 0);
}

static void others_circle_flee_and_follow(void **state) {
    YARD(HERO "," ONE("circler", 0, -2, "'goal':'hero','manner':'circle','faces':'goal'") "," ONE(
        "coward", -1, 1,
        "'goal':'hero','manner':'flee','distance':9") "," ONE("friend", -12, 12,
                                                              "'manner':'follow','distance':2") "," ONE("hunter",
                                                                                                        7,
                                                                                                        7,
                                                                                                        "'hunts':true,'sight':12"));
    play_twice(300);
    assert_near(distance_of("circler"), 5, 0.1);
    assert_true(x_of("circler") > 3);
    assert_near(turn_of("circler"), atan2(-x_of("circler"), -z_of("circler")) * 180 / 3.14159, 1);
    assert_near(distance_of("coward"), 9, 0.02);
    assert_true(apart("friend", "coward") < 2.02);
    assert_near(distance_of("hunter"), 0.9, 0.02);
}

static void a_machine_makes_a_heavy_one_charge_through_the_light(void **state) {
    put_json("bull.machine.json",
             "{'states':{'aim':{'transitions':[{'after':0.2,'to':'run'}]},"
             "'run':{'enter':[{'do':'set','field':'crowd.manner','to':'charge'}]}}}");
    YARD(ONE("light", 3, 0.1, "") "," PROP("mark", 5, 0, 0, "") "," PROP(
        "bull", 0, 0, 0,
        "'machines':{'brain':'bull.machine.json'},"
        "'crowd':{'goal':'mark','manner':'hold','faces':'goal','mass':50,'speed':6}"));
    play("120");
    assert_true(x_of("bull") > 9.5);
    assert_near(z_of("bull"), 0, 0.05);
    assert_true(z_of("light") > 0.7);
}

static void one_that_passes_is_stopped_by_nobody(void **state) {
    YARD(PROP("post", 3, 0, 0.1, "'crowd':{'mass':0}") "," PROP("mark", 9, 0, 0, "") "," PROP(
        "ghost", 0, 0, 0, "'crowd':{'goal':'mark','speed':6,'passes':true}"));
    play("45");
    assert_true(x_of("ghost") > 3.4);
    assert_near(z_of("ghost"), 0, 0.01);
}

static void knocks_go_by_mass_and_stop_at_walls_and_bounds(void **state) {
    open_scene("{'components':{'environment':{'up':'+y'},'crowd_bounds':6},'entities':[" ONE(
        "a", 2, 0, "") "," ONE("heavy", -2, 0,
                               "'mass':4") "," ONE("b", 0, 5,
                                                   "") "," ONE("c", 0, -2,
                                                               "") "," BLOCK_AT("wall", 0, 0, -3.5,
                                                                                4, 2, 1) "]}");
    assert_lua("#world.damage_area({0, 0, 0}, {knockback = 15})", "4");
    play_twice(30);
    assert_stands_at("a", 4, 0, 0, 0.01);
    assert_stands_at("heavy", -2.5, 0, 0, 0.01);
    assert_stands_at("b", 0, 0, 5.6, 0.01);
    assert_stands_at("c", 0, 0, -2.6, 0.01);
}

static void bodies_fall_take_steps_and_keep_apart(void **state) {
#define WALKER(name, x) PROP(name, x, 1, -5, PERSON ",'crowd':{'goal':'scene'}")
    YARD(BLOCK_AT("step", 0, 0, 0, 4, 0.3, 4) "," WALKER("a", 0) "," WALKER("b", 0.1));
    play_twice(240);
    assert_near(y_of("a"), 0.3, 0.001);
    assert_true(distance_of("a") < 1 && distance_of("b") < 1);
    assert_near(apart("a", "b"), 0.8, 0.02);
}

static void from_above_it_slides_along_tiles_and_stops_at_a_body_with_spacing(void **state) {
    FIELD("'......','.##...','......','......','......'",
          THING("hero", 80, 62,
                "'body':{'size':[12,12]},'spacing':{}") "," THING("a", 30, 13, "'crowd':'hero'"));
    play_twice(20);
    assert_near(y_of("a"), 16, 0.01);
    play_twice(200);
    assert_near(hypot(x_of("a") - 80, y_of("a") - 62), 12, 0.2);
    assert_near(x_of("hero"), 80, 0);
}

static void a_stat_slows_those_who_are_found_nearby(void **state) {
#define RUNNER(name, x)                                                                            \
    PROP(                                                                                          \
        name, x, 0, 0,                                                                             \
        "'hurtbox':{},'crowd':{'manner':'charge','speed':4},'stats':{'speed':{'drives':'crowd.speed'}}")
    YARD(RUNNER("near", 1) "," RUNNER("far", 9));
    lua("world.modify_all(world.nearby({0, 0, 0}, 3), {stat = 'speed', percent = -50})");
    play("120");
    assert_near(z_of("near"), 3.9, 0.05);
    assert_near(z_of("far"), 7.6, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(hundreds_who_press_on_one_spot_neither_overlap_nor_shake),
        GAME_TEST(the_heavy_wade_into_a_throng_without_crushing_it),
        GAME_TEST(those_who_are_spawned_on_one_spot_spread_out),
        GAME_TEST(a_swarmer_passes_one_who_is_dead_ahead_and_faces_its_way),
        GAME_TEST(a_flanker_keeps_its_distance_in_front_and_comes_in_from_behind),
        GAME_TEST(others_circle_flee_and_follow),
        GAME_TEST(a_machine_makes_a_heavy_one_charge_through_the_light),
        GAME_TEST(one_that_passes_is_stopped_by_nobody),
        GAME_TEST(knocks_go_by_mass_and_stop_at_walls_and_bounds),
        GAME_TEST(bodies_fall_take_steps_and_keep_apart),
        GAME_TEST(from_above_it_slides_along_tiles_and_stops_at_a_body_with_spacing),
        GAME_TEST(a_stat_slows_those_who_are_found_nearby),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
