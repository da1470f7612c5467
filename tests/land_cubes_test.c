// Kinds of cube, changing cubes, and moving among them.
#include "support/land.h"

#include "blocks/iso/sightlines.h"
#include "blocks/land/editing.h"
#include "blocks/land/swimmer.h"

static wu_body *body(void) {
    return component_of("player", &wu_body_component);
}

static void walk(double x, double z, int ticks) {
    for (int i = 0; i < ticks; i++) {
        body()->velocity = wu_vec_of(wu_from_double(x), body()->velocity.y, wu_from_double(z));
        play("1");
    }
}

static void open_flat(void) {
    put_flat_land(NULL);
    open_scene(LAND_SCENE("", ", 'swimmer': 0.75", ""));
    play("2");
}

static void mistakes_in_kinds_are_named(void **state) {
    static const char *const cases[][3] = {
        {"{'cubes': {'air': {}}}", "bad-name", "called \"air\""},
        {"{'cubes': {'a': {}, 'b': {'formerly': 'a'}}}", "bad-name", "called \"a\""},
        {"{'cubes': {'a': {'liquid': true, 'solid': true}}}", "bad-cube", "a.cubes.json:1:"},
        {"{'cubes': {'a': 'rock'}}", "missing-key", "add \"sheet\""},
        {"{'sheet': 'stock/hero.pixels.json', 'cubes': {'a': {'top': 'rock'}}}", "unknown-clip",
         "\"rock\""},
    };
    put_flat_land(NULL);
    open_scene(LAND_SCENE("", "", ""));
    for (int i = 0; i < WU_COUNT(cases); i++) {
        put_json("a.cubes.json", "%s", cases[i][0]);
        check_game();
        assert_problem(cases[i][1], cases[i][2]);
        wu_problems_free(&test_problems);
    }
}

static void scripts_read_and_change_cubes(void **state) {
    open_flat();
    assert_says("land.cube({-3, 3, 2}) .. land.cube({0, 2.9, 0}) .. land.cube({0, 99, 0})",
                "\"grassstoneair\"");
    assert_says("land.cube({500, 3, 0})", "nil");
    assert_says("land.kind('stone').values.hardness == 3 and not land.kind('water').solid", "true");
    assert_says("land.set_cube({-0.5, 7, -0.5}, 'brick') and land.cube({-1, 7, -1})", "\"brick\"");
    assert_says("land.ground({-1, 0, -1}) .. land.floor({-1, 6, -1}) .. land.floor({-1, 1, -1})",
                "\"844\"");
    assert_says("select(2, land.set_cube({500, 3, 0}, 'air'))", "\"unloaded\"");
    assert_says("select(2, land.set_cube({0, 12, 0}, 'brick'))", "\"outside\"");
    assert_says("land.fill({17, 3, 5}, {14, 4, 4}, 'grass')", "8");
    assert_complains("land.set_cube({0, 0, 0}, 'brik')", "did you mean \"brick\"?");
    assert_complains("land.fill({0, 0, 0}, {1e9, 1e9, 1e9}, 'air')", "65536 cubes at most");
}

static void no_solid_cube_goes_inside_a_body(void **state) {
    open_flat();
    assert_says("select(2, land.set_cube({0, 5, 0}, 'brick'))", "\"occupied\"");
    assert_says("land.fits({0, 5, 0}, 'fern') and land.fits({0, 6, 0}, 'brick')", "true");
    assert_says("land.fill({-1, 4, -1}, {1, 6, 1}, 'brick')", "25");
    walk(3, 3, 20);
    assert_int_equal(events_seen("crushed"), 0);
    assert_true(position_of("player").x < WU_ONE && position_of("player").y == wu_whole(4));
}

static void rules_change_cubes_and_hear_where(void **state) {
    put_flat_land(NULL);
    put_json("drop.prefab.json", "{'name': 'drop'}");
    open_scene(LAND_SCENE(
        "", "",
        ", {'name': 'digger', 'at': [5, 4, 5], 'rules': ["
        " {'on': 'dig', 'run': [{'do': 'set_cube', 'cube': 'brick', 'offset': [0, -1, 2]},"
        "   {'do': 'set_cube', 'cube': 'brick', 'near': 'player'}]},"
        " {'on': 'cube_removed', 'test': {'is': 'cube', 'cube': 'brick', 'near': 'other'},"
        "  'run': [{'do': 'spawn', 'prefab': 'drop.prefab.json', 'near': 'other'}]}]}"));
    play("1");
    int entities = wu_pool_of(world, &wu_transform_component)->count;
    must_run("world.find('digger'):send('dig')");
    play("3");
    assert_int_equal(events_seen("cube_placed"), 1);
    assert_int_equal(events_seen("cube_refused"), 1);
    wu_vec drop = position_of("drop"), wanted = at(5.5, 3, 7.5);
    assert_memory_equal(&drop, &wanted, sizeof drop);
    assert_int_equal(wu_pool_of(world, &wu_transform_component)->count, entities + 1);
}

static void bodies_and_rays_meet_cubes_and_none_falls_out(void **state) {
    open_flat();
    assert_string_equal(body()->material, "grass");
    must_run("land.set_cube({-13, 4, 0}, 'brick') land.set_cube({-5, 4, 0}, 'fern')");
    wu_hit hit;
    assert_true(wu_cast_ray(world, at(-1e6, 4.5, 0.5), at(2e6, 0, 0), (wu_filter){1}, &hit));
    assert_int_equal(hit.position.x, wu_whole(-13));
    assert_true(wu_cast_ray(world, at(0, 4.5, 0.5), at(-99, 0, 0), (wu_filter){1}, &hit));
    assert_int_equal(hit.position.x, wu_whole(-12));
    assert_string_equal(hit.material, "hard");
    assert_says("land.cast({0, 4.5, 0.5}, {-99, 0, 0}).cube", "\"fern\"");
    must_run("land.fill({0, 0, 0}, {0, 3, 0}, 'air')");
    play("60");
    assert_true(body()->grounded && position_of("player").y == 0);
    wu_remove(world, wu_scene_entity(world), &wu_land_component);
    play("10");
    assert_true(position_of("player").y < 0);
}

static void a_step_of_one_cube_is_walked_up_smoothly_and_two_are_a_wall(void **state) {
    open_flat();
    must_run("land.fill({2, 4, -2}, {9, 4, 2}, 'brick') land.fill({3, 5, -2}, {9, 5, 2}, 'brick')"
             " land.fill({6, 6, -2}, {6, 7, 2}, 'brick')");
    for (int i = 0; i < 60; i++) {
        wu_vec before = position_of("player");
        walk(4, 0, 1);
        assert_in_range(position_of("player").y - before.y, 0, WU_ONE / 5);
        assert_int_equal(position_of("player").x - before.x, wu_per_tick(wu_whole(4)));
        assert_true(body()->grounded);
    }
    walk(4, 0, 60);
    assert_int_equal(position_of("player").y, wu_whole(6));
    assert_true(position_of("player").x < wu_whole(6));

    go_to(0.5, 0.5);
    body()->step_height = WU_ONE / 2;
    walk(4, 0, 40);
    assert_int_equal(position_of("player").y, wu_whole(4));
    body()->step_height = WU_ONE;
    must_run("land.set_cube({2, 6, 0}, 'brick')"); // no room for its head
    walk(4, 0, 20);
    assert_int_equal(position_of("player").y, wu_whole(4));
}

static void a_swimmer_floats_and_climbs_out(void **state) {
    open_flat();
    const wu_swimmer *swimmer = component_of("player", &wu_swimmer_component);
    must_run("scene:fill_cubes({cube = 'water', offset = {-2, 1, -2}, to = {2, 3, 2}})");
    play("120");
    assert_int_equal(events_seen("entered_liquid"), 1);
    assert_string_equal(swimmer->liquid, "water");
    assert_in_range(swimmer->depth, wu_from_double(0.73), wu_from_double(0.77));
    assert_true(body()->grounded);
    assert_says("world.find('player'):in_liquid({cube = 'water', deeper_than = 0.5})", "true");
    assert_says("world.find('player'):in_liquid({deeper_than = 1})", "false");
    assert_says("world.find('player'):cube_fits('brick')", "false");
    walk(3, 0, 90);
    assert_null(swimmer->liquid);
    assert_int_equal(position_of("player").y, wu_whole(4));
    assert_true(position_of("player").x > wu_whole(4));
}

static void a_path_leads_through_a_gap_and_up_a_step(void **state) {
    open_flat();
    must_run("land.fill({3, 4, -8}, {3, 6, 8}, 'brick') land.fill({3, 5, 3}, {3, 6, 3}, 'air')");
    assert_says("select(2, world.find('player'):path_to({6.5, 4, 0.5}))", "true");
    assert_says("#world.find('player'):path_to({6.5, 4, 0.5}) > 1 and"
                " world.find('player'):path_to({6.5, 4, 0.5})[1].z < 5",
                "true");
    body()->step_height = WU_ONE / 2;
    assert_says("math.abs(world.find('player'):path_to({6.5, 4, 0.5})[1].z) > 8", "true");
}

static void a_creature_chases_over_a_ridge_and_round_a_wall(void **state) {
    put_flat_land(NULL);
    put_json("hunt.machine.json",
             "{'states': {'hunt': {'tick': [{'do': 'chase', 'target': 'player', 'speed': 4}]}}}");
    open_scene(LAND_SCENE("", "",
                          ", {'name': 'wolf', 'at': [10.5, 4, 0.5], 'components': {'body':"
                          " {'step_height': 1}, 'machines': {'brain': 'hunt.machine.json'}}}"));
    must_run(
        "land.fill({7, 4, -15}, {8, 4, 15}, 'brick') land.fill({3, 4, -3}, {3, 6, 3}, 'brick')");
    play("360");
    assert_true(wu_vec_length(wu_vec_subtract(position_of("wolf"), position_of("player"))) <
                WU_ONE);
}

static wu_vec journey_from(double far) {
    body()->velocity = (wu_vec){0};
    go_to(far + 0.5, -far + 0.5);
    must_run("local p = world.find('player').position"
             " land.fill(p + vec(2, 0, -9), p + vec(4, 0, 9), 'brick')"
             " land.fill(p + vec(7, 0, -9), p + vec(7, 3, 9), 'brick')");
    walk(3.7, 0.9, 130);
    return wu_vec_subtract(position_of("player"), at(far, 0, -far));
}

static void movement_is_the_same_a_billion_cubes_out(void **state) {
    open_flat();
    wu_vec near = journey_from(0), far = journey_from(1e9);
    assert_in_range(near.x, wu_whole(6), wu_whole(7));
    assert_memory_equal(&near, &far, sizeof near);
}

static void the_pointer_picks_the_face_that_shows_at_any_turn_and_distance(void **state) {
    put_flat_land(NULL);
    open_scene(LAND_SCENE("", ", 'iso_camera': {'smoothing': 0}, 'cube_picker': 4", ""));
    for (int turn = 0; turn < 720; turn += 37) {
        double far = turn < 360 ? 0 : 1e9;
        go_to(far + 0.5, 0.5);
        must_run(wu_arena_format(&test_arena,
                                 "local p = world.find('player') p.iso_camera.turn = %d"
                                 " land.set_cube(p.position + vec(2, 0, 1), 'brick')",
                                 turn % 360));
        play("2");
        wu_eye eye = wu_steady_eye(world);
        bool along_x = eye.forward.x * eye.forward.x > 0.5F;
        double x = along_x ? (eye.forward.x < 0 ? 1 : -1) : 0;
        double z = along_x ? 0 : (eye.forward.z < 0 ? 1 : -1);
        wu_vec pixel, normal = at(x, 0, z), beside = at(far + 2.5 + x, 4, 1.5 + z);
        wu_place_to_screen(&eye, wu_screen(world), at(far + 2.5 + x / 2, 4.5, 1.5 + z / 2), &pixel);
        wu_input input = {.pointer_x = (int16_t)wu_round(pixel.x),
                          .pointer_y = (int16_t)wu_round(pixel.y)};
        assert_true(wu_game_step(game, &input, &test_problems));
        const wu_cube_picker *picker = component_of("player", &wu_cube_picker_component);
        assert_true(picker->found && picker->in_reach);
        assert_string_equal(picker->cube, "brick");
        assert_memory_equal(&picker->normal, &normal, sizeof normal);
        assert_memory_equal(&picker->beside, &beside, sizeof beside);
        assert_says("land.pick().cube", "\"brick\"");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(mistakes_in_kinds_are_named),
        GAME_TEST(scripts_read_and_change_cubes),
        GAME_TEST(no_solid_cube_goes_inside_a_body),
        GAME_TEST(rules_change_cubes_and_hear_where),
        GAME_TEST(bodies_and_rays_meet_cubes_and_none_falls_out),
        GAME_TEST(a_step_of_one_cube_is_walked_up_smoothly_and_two_are_a_wall),
        GAME_TEST(a_swimmer_floats_and_climbs_out),
        GAME_TEST(a_path_leads_through_a_gap_and_up_a_step),
        GAME_TEST(a_creature_chases_over_a_ridge_and_round_a_wall),
        GAME_TEST(movement_is_the_same_a_billion_cubes_out),
        GAME_TEST(the_pointer_picks_the_face_that_shows_at_any_turn_and_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
