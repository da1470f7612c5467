#include "support/rooms.h"

#include "blocks/physics/physics.h"

static bool is_solid(wu_vec point) {
    wu_box speck = {point, wu_vec_add(point, wu_vec_of(1, 1, 1))};
    return wu_tree_touches(&wu_plan_of(world)->solids, &speck);
}

static void open_plan(const char *rooms) {
    put_json("row.plan.json", "{'rooms': [%s]}", rooms);
    open_scene(ROW_SCENE(WALKER(""), ""));
}

static void interlocking_rooms_give_one_answer_for_each_point(void **state) {
    put_json("hook.room.json", "{'shape': [[6, 3, 2], [2, 3, 4]]}");
    open_plan("{'id': 'a', 'file': 'hook.room.json'},"
              "{'id': 'b', 'file': 'hook.room.json', 'at': [8, 0, 4], 'turn': 180}");
    const char *const rows[] = {"aaab", "abbb"};
    for (int x = -2; x < 20; x++)
        for (int z = -2; z < 10; z++) {
            const wu_room *found = wu_room_at(wu_plan_of(world), metres(x / 2.0, 0, z / 2.0));
            if (x < 0 || x >= 16 || z < 0 || z >= 8) assert_null(found);
            else assert_int_equal(found->id[0], rows[z / 4][x / 4]);
        }
    assert_null(wu_room_at(wu_plan_of(world), metres(1, 3, 1)));
}

static void accesses_join_through_turns_and_floors(void **state) {
    put_json("a.room.json",
             "{" LINED ", 'shape': [[6, 3, 6]], 'accesses': ["
             "{'at': [3, 0, 1], 'side': 'north'}, {'at': [3, 0, 3], 'side': 'up'}]}");
    put_json("b.room.json",
             "{" LINED ", 'shape': [[6, 3, 6]], 'accesses': [{'at': [3, 0, 3], 'side': 'down'}]}");
    open_plan("{'id': 'a', 'file': 'a.room.json'},"
              "{'id': 'turned', 'file': 'a.room.json', 'at': [6, 0, 0], 'turn': 180},"
              "{'id': 'loft', 'file': 'b.room.json', 'at': [0, 3, 6], 'turn': 90}");
    assert_string_equal(active_rooms(), "012");
    assert_int_equal(room(1)->neighbours.count, 1);
    assert_false(is_solid(metres(3, 1, 0.1)) || is_solid(metres(3, 1, -0.1)));
    assert_true(is_solid(metres(1, 1, 0.1)) && is_solid(metres(1, 1, -0.1)));
    assert_false(is_solid(metres(3, 2.6, 3)) || is_solid(metres(3, 2.9, 3)));
    wu_teleport(world, named("player"), metres(1, 3, 1));
    play("30");
    assert_ptr_equal(wu_current_room(world), room(2));
}

static void no_ray_leaves_a_lined_room_of_any_shape(void **state) {
    uint64_t dice = 7;
    for (int shape = 0; shape < 25; shape++) {
        put_random_shape(&dice);
        open_plan("{'id': 'a', 'file': 'a.room.json'}");
        wu_probe probe = {&wu_physics_now(world)->space, ~0U, WU_SOLID};
        for (int rays = 0; rays < 400;) {
            wu_vec from = any_point(&dice, 8), way = any_point(&dice, 1000);
            if (!wu_room_at(wu_plan_of(world), from) ||
                (from.y + wu_whole(9)) % wu_whole(3) > wu_whole(2))
                continue;
            wu_box ray = {from, wu_vec_add(from, wu_vec_of(1, 1, 1))};
            wu_impact impact;
            wu_piece piece;
            assert_true(wu_cast_through(&probe, &ray, way, &impact, &piece));
            rays++;
        }
    }
}

static void patterns_are_centred_and_open_sides_get_railings(void **state) {
    put_json(
        "a.room.json",
        "{'kit': 'stock/3d/starter.kit.json', 'shape': [[12, 6, 6]], 'open': ['up', 'south'],"
        " 'lining': {'floor': 'floor', 'wall': 'wall', 'ceiling': 'ceiling', 'railing': 'railing',"
        " 'upper_walls': ['half_wall'],"
        " 'patterns': [{'piece': 'doorway', 'sides': ['north'], 'see_through': true}]}}");
    open_plan("{'id': 'a', 'file': 'a.room.json'}");
    for (int cell = 0; cell < 6; cell++)
        assert_int_equal(is_solid(metres(2 * cell + 1, 1, 0.1)), cell != 1 && cell != 4);
    assert_int_equal(room(0)->accesses.count, 2);
    assert_true(is_solid(metres(3, 3.5, 0.1)) && !is_solid(metres(3, 5, 0.1)));
    assert_true(is_solid(metres(3, 0.5, 5.9)) && !is_solid(metres(3, 2, 5.9)));
    assert_false(is_solid(metres(3, 5.6, 3)));
}

static void assert_refused(const char *room_keys, const char *entry, const char *id, int line) {
    put_json("a.room.json", "{'kit': 'stock/3d/starter.kit.json',\n%s}", room_keys);
    put_json("row.plan.json", "{'rooms': [{'id': 'a', 'file': 'a.room.json'}\n\n%s]}", entry);
    assert_false(try_scene(ROW_SCENE(WALKER(""), "")));
    assert_string_equal(test_problems.items[0].id, id);
    assert_int_equal(test_problems.items[0].place.line, line);
    wu_problems_free(&test_problems);
}

#define CELL "'shape': [[6, 3, 6]]"

static void mistakes_are_reported_where_they_are_made(void **state) {
    assert_refused("'shape': [[5, 3, 6]]", "", "off-grid", 2);
    assert_refused("'shape': [[6, 3]]", "", "empty-box", 2);
    assert_refused("'shape': [[60000, 300, 60000]]", "", "too-large", 2);
    assert_refused(CELL ", 'accesses': [{'at': [3, 0, 3], 'side': 'east'}]", "", "stray-access", 2);
    assert_refused(CELL ", 'accesses': [{'at': [99, 0, 3], 'side': 'east'}]", "", "stray-access",
                   2);
    assert_refused(CELL ", 'lining': {'wall': 'wal'}", "", "unknown-piece", 2);
    assert_refused(CELL ", 'entities': [{'id': 'x'}, {'id': 'x'}]", "", "duplicate-id", 2);
    assert_refused("'title': 'Base'", "", "no-shape", 1);
    assert_refused(CELL, ", {'id': 'a', 'file': 'a.room.json', 'at': [6, 0, 0]}", "duplicate-id",
                   3);
    assert_refused(CELL, ", {'id': 'b/c', 'file': 'a.room.json'}", "bad-name", 3);
    assert_refused(CELL, ", {'id': 'b', 'file': 'a.room.json', 'turn': 45}", "solid-at-angle", 3);
}

static void check_finds_a_hero_in_a_room_and_accepts_a_switch_in_one(void **state) {
    put_json("a.room.json",
             "{" LINED "," CELL ", 'entities': [{'id': 'lever', 'components': {'switch': {}}}]}");
    put_row("a", 1);
    open_scene(ROW_SCENE(WALKER("") ", {'id': 'gate', 'components': {'door': ['r0/lever']}}", ""));
    check_game();
    assert_no_problems();
    put_json("a.room.json", "{" LINED "," CELL ", 'entities': [" WALKER("") "]}");
    put_json("main.scene.json", ROW_SCENE("", ""));
    check_game();
    assert_int_equal(test_problems.count, 1);
    assert_string_equal(test_problems.items[0].id, "hero-in-room");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(interlocking_rooms_give_one_answer_for_each_point),
        GAME_TEST(accesses_join_through_turns_and_floors),
        GAME_TEST(no_ray_leaves_a_lined_room_of_any_shape),
        GAME_TEST(patterns_are_centred_and_open_sides_get_railings),
        GAME_TEST(check_finds_a_hero_in_a_room_and_accepts_a_switch_in_one),
        GAME_TEST(mistakes_are_reported_where_they_are_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
