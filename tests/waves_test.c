#include "support/edit.h"
#include "support/items.h"
#include "support/told.h"

#define RATS(more) "{'prefab': 'rat.prefab.json', " more "}"
#define KILL_ALL "for rat in world.each('wave_member') do rat:damage(999) end"
// Whether all that live, of which there must be some, are at such a place `p`.
#define ALL_ARE(test)                                                                              \
    "(function() local any for rat in world.each('wave_member') do local p = rat.position "        \
    "if not (" test ") then return p end any = true end return any end)()"

static void put_waves(const char *waves) {
    put_json("rat.prefab.json", "{'name': 'rat', 'components': {'health': 1, 'stats': {'life': "
                                "{'base': 10, 'drives': 'health.max'}}}}");
    put_json("mark.prefab.json", "{'name': 'mark'}");
    put_json("a.waves.json", "%s", waves);
}

static void open_waves(const char *waves) {
    put_waves(waves);
    open_scene(
        "{'components': {'spawner': 'a.waves.json'}, 'entities': [{'name': 'player', 'at': [90, 0]}]}");
}

static void groups_come_in_batches_at_their_times(void **state) {
    open_waves(
        "{'pause': 1, 'waves': [{'groups': [" RATS("'count': 5, 'batch': 2, 'every': 0.1") "," RATS(
            "'count': 3, 'after': 1, 'over': 3") "]}]}");
    play("60");
    assert_string_equal(shown("{spawner:wave}/{spawner:total} {spawner:alive}"), "0/1 0");
    play("1");
    assert_int_equal(events_seen("wave_started"), 1);
    assert_string_equal(shown("{spawner:wave} {spawner:alive} {spawner:left}"), "1 2 8");
    const int steps[][2] = {{5, 2}, {1, 4}, {6, 5}, {47, 5}, {1, 6}, {59, 6}, {1, 7}, {200, 8}};
    for (int i = 0; i < WU_COUNT(steps); i++) {
        play("%d", steps[i][0]);
        assert_int_equal(count_named("rat"), steps[i][1]);
    }
    must_run(KILL_ALL);
    play("1");
    assert_int_equal(events_seen("wave_ended") + events_seen("waves_done"), 2);
    assert_told("scene.spawner.phase", "done");
    check_game();
    assert_no_problems();
}

static void a_marker_warns_of_each_and_counts_toward_the_cap(void **state) {
    open_waves(
        "{'warning': 0.5, 'marker': 'mark.prefab.json', 'most_alive': 3, 'place': {'area': 99},"
        "'waves': [{'groups': [" RATS("'count': 2") "," RATS("'count': 3") "]}]}");
    play("30");
    assert_true(count_named("mark") == 3 && !count_named("rat") &&
                events_seen("spawn_warned") == 3);
    wu_vec marked = position_of("mark");
    play("1");
    assert_true(!count_named("mark") && events_seen("wave_spawned") == 3);
    assert_true(position_of("rat").x == marked.x && marked.x);
    play("99");
    assert_told("scene.spawner.alive .. scene.spawner.left", "35");
    must_run(KILL_ALL);
    play("99");
    assert_true(count_named("rat") == 5 && !events_seen("wave_ended"));
}

static void a_timed_wave_ends_with_its_living_and_a_hold_keeps_the_next(void **state) {
    open_waves("{'holds': true, 'pause': 2, 'waves': [{'pause': 0, 'seconds': 1, 'groups': [" RATS(
        "'count': 9, 'every': 0.5") "]},"
                                    "{'name': 'Last', 'groups': ['rat.prefab.json'], 'run': [{'do': 'count', 'name': 'last'}]}]}");
    play("60");
    assert_told("scene.spawner.phase .. scene.spawner.seconds_left", "wave0");
    play("500");
    assert_told("scene.spawner.phase .. scene.spawner.seconds_left .. scene.spawner.alive",
                "pause22");
    must_run("scene.spawner.held = false");
    play("121");
    assert_told("scene.spawner.name .. scene.spawner.alive .. game.blackboard.last", "Last31");
    must_run("scene:start_wave(1)");
    play("1");
    assert_told("scene.spawner.wave .. scene.spawner.alive", "14");
}

static void repeats_grow_in_count_and_strength(void **state) {
    open_waves("{'repeat': {'from': 2, 'rounds': 2, 'count': 50, 'stats': {'life': 20}}, 'waves': ["
               "{'groups': ['rat.prefab.json']}, {'groups': [" RATS("'count': 4") "]}]}");
    const char *const expected[] = {"1 10", "4 10", "6 12", "8 14"};
    for (int i = 0; i < WU_COUNT(expected); i++) {
        play("5");
        assert_told("scene.spawner.alive .. ' ' .. world.find('rat').health.current", expected[i]);
        must_run("for rat in world.each('wave_member') do rat:despawn() end");
    }
    play("5");
    assert_int_equal(events_seen("waves_done"), 1);
}

static void a_ring_stays_in_the_arena_and_an_area_away_from_the_player(void **state) {
    open_waves(
        "{'place': {'about': 'player', 'ring': [30, 40], 'within': 200}, 'waves': ["
        "{'groups': [" RATS(
            "'count': 99") "]},"
                           "{'groups': [" RATS(
                               "'count': 99, 'place': {'area': [200, 20], 'distance': 80}") "]}]}");
    play("3");
    assert_int_equal(count_named("rat"), 99);
    assert_told(
        ALL_ARE("math.abs((p - vec(90, 0)):length() - 35) < 5.01 and p.x <= 100 and p.z == 0"),
        "true");
    must_run("for rat in world.each('wave_member') do rat:despawn() end");
    play("5");
    assert_told(ALL_ARE("p.x < 11 and p.x >= -100 and math.abs(p.y) <= 10"), "true");
}

static void in_3d_they_stand_on_the_ground_and_in_no_solid(void **state) {
    put_waves("{'place': {'about': 'player', 'ring': 5}, 'waves': [{'groups': [" RATS(
        "'count': 50") "]}]}");
    put_json("rat.prefab.json", "{'components': {'body': {'size': [1, 1], 'gravity_scale': 0}}}");
    open_scene(
        "{'extends': 'stock/3d/scene.prefab.json', 'components': {'spawner': 'a.waves.json'}, 'entities': [{'name': 'player', 'at': [0, 3, 0]},"
        "{'at': [0, 0, 10], 'components': {'solid': {'size': [20, 5, 20]}}}]}");
    play("1");
    assert_told(ALL_ARE("math.abs(p:length() - 5) < 0.01 and p.y == 0 and p.z <= -0.5"), "true");
}

static void a_table_gives_sorts_and_an_edit_keeps_the_wave_going(void **state) {
    put_waves(
        "{'warning': 1, 'each': [{'do': 'count', 'name': 'size', 'by': '$size'}], 'waves': [{'groups': ["
        "{'table': 'a.table.json', 'count': 2, 'every': 2, 'blackboard': {'size': 3}}]}]}");
    put_json(
        "a.table.json",
        "{'entries': {'big': {'prefab': 'rat.prefab.json', 'modifiers': [{'stat': 'life', 'times': 3}]}}}");
    open_run("{'components': {'spawner': 'a.waves.json'}}");
    hold("", 30);
    edit("a.waves.json", "'count': 2", "'count': 3");
    hold("", 31);
    assert_told("world.find('rat').health.current", "30");
    edit("a.waves.json", "'size': 3", "'size': 4");
    hold("", 300);
    assert_true(count_named("rat") == 3 && counter("size") == 11);
    assert_told("scene.spawner.alive", "3");
}

static void a_place_that_is_never_met_is_told_of_and_stalls_no_wave(void **state) {
    put_waves("{'waves': [{'groups': ["
              "{'prefab': 'rat.prefab.json', 'count': 3, 'place': {'ring': 9, 'distance': 500}},"
              "{'prefab': 'rat.prefab.json', 'count': 3, 'place': {'ring': 90, 'within': 20}},"
              "{'prefab': 'rat.prefab.json', 'count': 3, 'place': {'about': 'mark'}}]}]}");
    open_run("{'components': {'spawner': 'a.waves.json'}, 'entities': [{'name': 'player'}]}");
    hold("", 295);
    assert_int_equal(count_named("rat"), 0);
    hold("", 10);
    assert_int_equal(count_named("rat"), 3);
    assert_logged("a.waves.json: no place for group 1 of wave 1 keeps its \"distance\"");
    assert_logged("group 2 of wave 1 is \"within\"");
    assert_logged("group 3 of wave 1 can be found");
    must_run(KILL_ALL);
    hold("", 2);
    assert_told("scene.spawner.phase", "done");
}

static void mistakes_are_named(void **state) {
    put_waves(
        "{'place': {'ring': [9, 1]}, 'waves': [{'ends': 'timed'}, {'groups': [{'count': 2}]}]}");
    assert_false(try_scene("{'components': {'spawner': 'a.waves.json'}}"));
    assert_problem("conflict", "inner radius is over its outer");
    assert_problem("conflict", "add \"seconds\"");
    assert_problem("conflict", "give either \"prefab\" or \"table\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(groups_come_in_batches_at_their_times),
        GAME_TEST(a_marker_warns_of_each_and_counts_toward_the_cap),
        GAME_TEST(a_timed_wave_ends_with_its_living_and_a_hold_keeps_the_next),
        GAME_TEST(repeats_grow_in_count_and_strength),
        GAME_TEST(a_ring_stays_in_the_arena_and_an_area_away_from_the_player),
        GAME_TEST(in_3d_they_stand_on_the_ground_and_in_no_solid),
        RUN_TEST(a_table_gives_sorts_and_an_edit_keeps_the_wave_going),
        RUN_TEST(a_place_that_is_never_met_is_told_of_and_stalls_no_wave),
        GAME_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
