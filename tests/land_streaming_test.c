// Chunks and their entities come and go, and what was changed is there on the way back.
#include "support/land.h"

#include "assets/usage.h"
#include "blocks/land/residents.h"
#include "windup/combat.h"
#include "world/state.h"

#define CHEST                                                                                      \
    "{'name': 'chest', 'components': {'body': {}, 'trigger': {}, 'health': 5,"                     \
    " 'model': 'stock/3d/kit/chest.model.json', 'inventory': {}, 'blackboard': {'shut': true},"    \
    " 'billboard': {'sheet': 'stock/hero.pixels.json', 'clip': 'run'}, 'shadow': {},"              \
    " 'machines': {'lock': 'lock.machine.json'}, 'script': 'chest.lua',"                           \
    " 'children': [{'name': 'lid'}]}, 'build': [{'do': 'give', 'item': 'gem', 'target': 'self'}]}"
#define HERE(name)                                                                                 \
    "(function() for e in world.each('transform') do local p = e.position"                         \
    " if e.name == '" name "' and p.x >= 0 and p.x < 16 and p.z >= 0 and p.z < 16 then return e"   \
    " end end end)()"

static void put_chests(void) {
    put_flat_land(CHEST);
    put_json("lock.machine.json", "{'states': {'locked': {}, 'open': {}}}");
    put_file("chest.lua", "return {initial = 'idle', states = {idle = {}, busy = {}}}");
    put_json("items/gem.item.json", "{}");
    put_json("drop.prefab.json", "{'name': 'drop', 'components': {'body': {}}}");
}

static void open_chests(void) {
    put_chests();
    open_scene(LAND_SCENE("", "", ""));
    play("5");
}

static int count_loaded(void) {
    return wu_loaded_land_of(world)->chunks.count;
}

static void edits_are_there_on_the_way_back_and_the_untouched_is_never_stored(void **state) {
    open_chests();
    must_run("land.set_cube({3, 3, 3}, 'air') land.fill({-2, 4, 3}, {-9, 5, 4}, 'brick')"
             " land.set_cube({3, 3, -3}, 'air') land.set_cube({3, 3, -3}, 'grass')");
    play("30");
    go_and_come_back();
    assert_says("land.cube({3, 3, 3}) .. land.cube({-9, 5, 4}) .. land.cube({-10, 5, 4})",
                "\"airbrickair\"");
    for (int i = 0; i < 9; i++) assert_int_equal(is_stored(i % 3 - 1, i / 3 - 1), i == 3 || i == 4);
    assert_false(is_stored(62, 0));
    assert_int_equal(count_named("chest"), 9);
    assert_int_equal(count_named("lid"), 9);

    must_run("land.set_cube({3, 3, 3}, 'grass')");
    go_and_come_back();
    assert_false(is_stored(0, 0));
}

static void a_changed_entity_comes_back_as_it_was_and_knows_how_long_it_was_away(void **state) {
    open_chests();
    must_run("local c = " HERE("chest") " c.health.current = 2 c.blackboard.shut = false"
                                        " c:take('gem')");
    go_to(1000.5, 0.5);
    play("120");
    go_to(0.5, 0.5);
    assert_int_equal(events_seen("came_back"), 1);
    assert_int_equal(count_named("chest"), 9);
    assert_int_equal(count_named("lid"), 9);
    assert_says(HERE("chest") ".health.current == 2 and not " HERE("chest") ".blackboard.shut",
                "true");
    assert_says(HERE("chest") ":count_of('gem')", "0");
    assert_says("math.abs(" HERE("chest") ".resident.away - 2.1) < 0.15", "true");
    must_run("scene.land.age = scene.land.age + 6000");
    go_and_come_back();
    assert_says(HERE("chest") ".resident.away < 1 and " HERE("chest") ".health.current == 2",
                "true");
}

static void what_is_removed_moved_or_dropped_stays_so(void **state) {
    open_chests();
    must_run(HERE("chest") ":despawn()");
    must_run("for e in world.each('health') do if e.position.x < 0 and e.position.z < 0 then"
             " e.position = vec(20.25, 4, 3) end end");
    must_run(
        "world.spawn('drop.prefab.json', {2, 4, 2}) world.spawn('drop.prefab.json', {-500, 4, 2})");
    for (int trip = 0; trip < 2; trip++) {
        go_and_come_back();
        assert_says(HERE("chest") " == nil", "true");
        assert_int_equal(count_named("chest"), 8);
        assert_int_equal(count_named("drop"), 1);
    }
    go_to(-510.5, 0.5);
    assert_int_equal(count_named("drop"), 1);
    assert_true(position_of("drop").x == wu_whole(-500) && position_of("drop").y == wu_whole(4));
    go_to(40.5, 0.5); // where the moved one is, without the chunk that it came from
    assert_int_equal(count_named("chest"), 10);
}

static void the_forgotten_start_afresh_and_what_a_scene_made_waits_in_the_world(void **state) {
    put_flat_land("{'name': 'moth', 'components': {'resident': 'forgotten', 'body': {}}}");
    open_scene(
        LAND_SCENE("", "", ", {'name': 'rock', 'at': [3, 9, 3], 'components': {'body': {}}}"));
    must_run(HERE("moth") ":despawn()");
    go_to(1000.5, 0.5);
    wu_fixed height = position_of("rock").y;
    play("100");
    assert_int_equal(position_of("rock").y, height);
    go_to(0.5, 0.5);
    play("60");
    assert_int_equal(position_of("rock").y, wu_whole(4));
    assert_int_equal(count_named("moth"), 9);
    assert_false(is_stored(0, 0));
}

static void what_a_build_spawns_is_never_doubled(void **state) {
    put_flat_land("{'build': [{'do': 'spawn', 'prefab': 'chick.prefab.json'}]}");
    put_json("chick.prefab.json", "{'name': 'chick', 'components': {'body': {}}}");
    put_json("sign.prefab.json", "{'name': 'sign', 'components': {'solid': {}}}");
    open_scene(LAND_SCENE(
        "", "", ", {'at': [5, 4, 5], 'build': [{'do': 'spawn', 'prefab': 'sign.prefab.json'}]}"));
    for (int round = 0; round < 2; round++) {
        go_and_come_back();
        must_run("game:checkpoint()");
        play("2");
        must_run("game:return_to_checkpoint()");
        play("2");
        assert_int_equal(count_named("chick"), 9);
        assert_int_equal(count_named("sign"), 1);
    }
}

static void what_was_stored_follows_renames_and_takes_no_lasting_memory(void **state) {
    put_flat_land(NULL);
    put_json("twig.prefab.json",
             "{'name': 'twig', 'components': {'body': {}, 'blackboard': {'dry': 1}}}");
    open_run(LAND_SCENE("", "", ""));
    must_run("for i = 1, 300 do local b = world.spawn('twig.prefab.json', {2, 4, 2}).blackboard"
             " b.dry = nil b.length = 3 end");
    const wu_arena *jotter = wu_present_jotter(wu_world_registry(world)->catalogue)->arena;
    size_t before = wu_arena_size(jotter);
    for (int trip = 1; trip <= 9; trip++) {
        wu_teleport(world, named("player"), at(trip % 2 * 1000, 4, 0));
        hold("", 10);
    }
    assert_int_equal(wu_arena_size(jotter), before);
    assert_int_equal(rename("twig.prefab.json", "stick.prefab.json"), 0);
    put_json("renames.json",
             "{'renames': [{'asset': 'twig.prefab.json', 'to': 'stick.prefab.json'},"
             " {'flag': 'length', 'to': 'size'}]}");
    edit("flat.cubes.json", "'stone'", "'clay': {}, 'stone'");
    wu_teleport(world, named("player"), at(0, 4, 0));
    hold("", 1);
    assert_int_equal(count_named("twig"), 300);
    assert_says("world.find('twig').blackboard.size == 3 and world.find('twig').blackboard.dry",
                "nil");
}

static void the_work_is_spread_and_the_memory_is_bounded(void **state) {
    put_chests();
    open_scene(LAND_SCENE("", "", ""));
    must_run("scene.land.reach = 3");
    play("1");
    assert_int_equal(count_loaded(), 10);
    wu_snapshot snapshot = {0};
    size_t early = 0;
    for (int i = 1; i <= 120; i++) {
        wu_teleport(world, named("player"), at(i * (i % 2 ? 512 : 48), 4, 0));
        play("1");
        must_run("land.set_cube(world.find('player').position + vec(2, 0, 0), 'brick')");
        assert_true(wu_cube_kind_at(world, wu_cube_place_of(position_of("player"))) &&
                    count_loaded() <= 81);
        wu_take_snapshot(world, &snapshot);
        if (i == 40) early = snapshot.size;
    }
    assert_true(snapshot.size < early + early / 4);
    free(snapshot.bytes);
}

static void a_checkpoint_and_a_change_of_scene_keep_all_once(void **state) {
    put_chests();
    put_json("cave.scene.json", "{}");
    open_scene(LAND_SCENE(", 'seed_from': 'seed'", "", ""));
    go_to(200.5, 0.5);
    must_run("land.set_cube({202, 4, 0}, 'brick') world.spawn('drop.prefab.json', {203, 4, 2})"
             " game:checkpoint()");
    play("2");
    must_run("land.set_cube({202, 5, 0}, 'brick') world.find('drop'):despawn()");
    go_and_come_back();
    must_run("game:return_to_checkpoint()");
    play("2");
    assert_says("land.ground({202, 0, 0})", "5");
    assert_int_equal(count_named("drop"), 1);
    assert_int_equal(count_named("chest"), 9);

    must_run("land.set_cube({202, 5, 0}, 'brick') game:go_to_scene('cave.scene.json')");
    play("2");
    must_run("game.blackboard.seed = 'moss' game:go_to_scene('main.scene.json')");
    play("2");
    go_to(200.5, 0.5);
    assert_says("land.ground({202, 0, 0}) .. ' ' .. scene.land.seed", "\"6 1\"");
    assert_int_equal(count_named("drop"), 1);

    must_run("game:new_game({scene = 'cave.scene.json'})");
    play("2");
    must_run("game.blackboard.seed = '123' game:go_to_scene('main.scene.json')");
    play("2");
    go_to(200.5, 0.5);
    assert_says("land.ground({202, 0, 0}) .. ' ' .. scene.land.seed", "\"4 123\"");
}

static uint64_t hash_after_edits(const char *cubes) {
    put_json("flat.cubes.json", "{'cubes': {%s}}", cubes);
    open_scene(LAND_SCENE("", "", ""));
    must_run("land.set_cube({3, 4, 3}, 'brick')");
    go_and_come_back();
    return wu_game_hash(game);
}

static void the_hash_sees_edits_but_no_index_or_new_name(void **state) {
    put_flat_land(NULL);
    uint64_t hash = hash_after_edits(FLAT_CUBES);
    assert_true(hash ==
                hash_after_edits("'tile': {'formerly': 'brick'}, 'grass': {}, 'stone': {}"));
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    must_run("land.fill({3, 4, 3}, {3, 4, 3}, 'stone')");
    assert_true(hash != wu_game_hash(game));
    wu_restore_snapshot(world, &snapshot);
    assert_true(hash == wu_game_hash(game));
    assert_says("land.cube({3, 4, 3})", "\"tile\"");
    free(snapshot.bytes);
}

static void a_record_that_makes_no_sense_stops_the_game_with_a_message(void **state) {
    static const char *const cases[][2] = {
        {"{\"format\": 2}", "chunk (9, 0) is from a newer Windup"},
        {"{\"format\": 1, \"cubes\": {\"brick\": [32760, 9]}}", "chunk (9, 0) is damaged"},
        {"cubes", "chunk (9, 0) is damaged"}};
    put_flat_land(NULL);
    for (int i = 0; i < WU_COUNT(cases); i++) {
        open_scene(LAND_SCENE("", "", ""));
        wu_put_chunk_away(world, wu_land_name(world), 9, 0,
                          (wu_bytes){cases[i][0], strlen(cases[i][0])});
        wu_teleport(world, named("player"), at(150, 4, 0));
        assert_false(wu_game_step(game, &(wu_input){0}, &test_problems));
        assert_problem("game-failed", cases[i][1]);
        wu_problems_free(&test_problems);
    }
}

static void a_hot_reload_keeps_edits_and_entities_and_follows_the_generator(void **state) {
    put_chests();
    open_run(LAND_SCENE("", "", ""));
    hold("", 3);
    must_run("land.set_cube({3, 4, 3}, 'brick'); " HERE("chest") ".health.current = 2");
    edit("flat.cubes.json", "'stone'", "'clay': {}, 'stone'");
    assert_says("land.cube({3, 4, 3}) .. land.cube({3, 3, 3})", "\"brickgrass\"");
    assert_int_equal(count_named("chest"), 9);
    assert_int_equal(count_named("lid"), 9);
    edit("flat.generator.json", "['grass'", "['clay'");
    edit("placing.lua", "chunk.z + 8", "chunk.z + 9");
    assert_says("land.cube({3, 4, 3}) .. land.cube({3, 3, 3})", "\"brickclay\"");
    assert_int_equal(count_named("chest"), 10); // the changed one is no longer the generator's
    wu_teleport(world, named("player"), at(1000, 4, 0));
    hold("", 12);
    assert_true(is_stored(0, 0) && !is_stored(1, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(edits_are_there_on_the_way_back_and_the_untouched_is_never_stored),
        GAME_TEST(a_changed_entity_comes_back_as_it_was_and_knows_how_long_it_was_away),
        GAME_TEST(what_is_removed_moved_or_dropped_stays_so),
        GAME_TEST(the_forgotten_start_afresh_and_what_a_scene_made_waits_in_the_world),
        GAME_TEST(what_a_build_spawns_is_never_doubled),
        GAME_TEST(the_work_is_spread_and_the_memory_is_bounded),
        GAME_TEST(a_checkpoint_and_a_change_of_scene_keep_all_once),
        GAME_TEST(the_hash_sees_edits_but_no_index_or_new_name),
        GAME_TEST(a_record_that_makes_no_sense_stops_the_game_with_a_message),
        RUN_TEST(what_was_stored_follows_renames_and_takes_no_lasting_memory),
        RUN_TEST(a_hot_reload_keeps_edits_and_entities_and_follows_the_generator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
