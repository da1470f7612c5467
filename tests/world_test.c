#include "support/play.h"

#include "play/game.h"
#include "world/state.h"

typedef struct {
    int32_t number;
} tag;

static const wu_field tag_fields[] = {WU_FIELD(tag, number, .initial = "7")};
static const wu_component tag_component = {{WU_STRUCT("tag", tag, tag_fields)}};

static void add_tag(wu_registry *registry) {
    wu_add_component(registry, &tag_component);
}

static void open_with(void (*add_blocks)(wu_registry *)) {
    open_scene("{}");
    assert_true(try_desc((wu_game_desc){".", .add_blocks = add_blocks}));
}

static wu_entity spawn_tagged(int number) {
    wu_entity entity = wu_spawn(world, (wu_vec){0});
    assert_non_null(wu_add(world, entity, &tag_component, &(tag){number}));
    return entity;
}

static void an_old_handle_never_names_the_slots_next_entity(void **state) {
    open_with(add_tag);
    wu_entity old = spawn_tagged(1);
    wu_despawn(world, old);
    wu_entity next = spawn_tagged(2);
    assert_int_equal(next.index, old.index);
    assert_false(wu_alive(world, old));
    assert_null(wu_get(world, old, &tag_component));
    assert_null(wu_add(world, old, &tag_component, NULL));
    wu_despawn(world, old);
    assert_true(wu_alive(world, next));
}

static void a_loop_keeps_its_order_while_entities_come_and_go(void **state) {
    open_with(add_tag);
    wu_entity entities[6];
    for (int i = 0; i < 6; i++) entities[i] = spawn_tagged(i + 1);
    int seen = 0;
    WU_EACH (it, world, &tag_component) {
        int number = ((tag *)it.data)->number;
        seen = seen * 10 + number;
        if (number != 3) continue;
        for (int i = 1; i <= 3; i++) wu_despawn(world, entities[i]);
        for (int i = 7; i <= 9; i++) spawn_tagged(i); // the pool moves
    }
    assert_int_equal(seen, 12356789);
    play("1");
    seen = 0;
    WU_EACH (it, world, &tag_component)
        seen = seen * 10 + ((tag *)wu_get(world, it.entity, &tag_component))->number;
    assert_int_equal(seen, 156789);
}

static void a_component_can_be_copied_from_its_own_growing_pool(void **state) {
    open_with(add_tag);
    wu_entity first = spawn_tagged(42);
    for (int i = 0; i < 100; i++) {
        wu_entity copy = wu_spawn(world, (wu_vec){0});
        const tag *added =
            wu_add(world, copy, &tag_component, wu_get(world, first, &tag_component));
        assert_int_equal(added->number, 42);
    }
}

static void a_restored_snapshot_has_the_same_future(void **state) {
    put_json(
        "spark.prefab.json",
        "{'components': {'drift': {'velocity': [9, 0]}}, 'build': [{'do': 'wait', 'seconds': 1}, {'do': 'despawn'}]}");
    open_scene(
        "{'rules': [{'when': {'is': 'chance'}, 'run': [{'do': 'spawn', 'prefab': 'spark.prefab.json'}]}]}");
    play("30");
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    uint64_t then = wu_game_hash(game);
    play("600");
    uint64_t later = wu_game_hash(game);
    wu_restore_snapshot(world, &snapshot);
    assert_int_equal(wu_game_hash(game), then);
    play("600");
    assert_int_equal(wu_game_hash(game), later);
    free(snapshot.bytes);
}

static void steady_spawning_reuses_memory(void **state) {
    open_with(add_tag);
    int64_t allocations = 0;
    for (int tick = 0; tick < 200; tick++) {
        WU_EACH (it, world, &tag_component) wu_despawn(world, it.entity);
        for (int i = 0; i < 20; i++) spawn_tagged(i);
        play("1");
        if (tick == 10) allocations = wu_world_allocations(world);
    }
    assert_int_equal(wu_world_allocations(world), allocations);
}

static void a_full_world_is_an_error(void **state) {
    open_with(add_tag);
    assert_null(wu_world_resize(world, NULL, WU_WORLD_SIZE));
    assert_false(wu_game_step(game, &(wu_input){0}, &test_problems));
    assert_problem("game-failed", "limit of 256 MB");
}

static void add_tag_twice(wu_registry *registry) {
    add_tag(registry);
    add_tag(registry);
}

static void add_bad_default(wu_registry *registry) {
    static const wu_field fields[] = {WU_FIELD(tag, number, .initial = "true")};
    static const wu_component component = {{WU_STRUCT("bad", tag, fields)}};
    wu_add_component(registry, &component);
}

static void mistakes_in_registration_are_reported(void **state) {
    open_scene("{}");
    assert_false(try_desc((wu_game_desc){".", .add_blocks = add_tag_twice}));
    assert_problem("bad-block", "\"tag\" is registered twice");
    assert_false(try_desc((wu_game_desc){".", .add_blocks = add_bad_default}));
    assert_problem("bad-block", "the default of \"number\" is wrong");
}

static void a_block_that_is_not_used_changes_no_hash(void **state) {
    open_scene("{'entities': [{'components': {'drift': {'velocity': [1, 2]}}}]}");
    play("10");
    uint64_t without = wu_game_hash(game);
    assert_true(try_desc((wu_game_desc){".", .add_blocks = add_tag}));
    play("10");
    assert_int_equal(wu_game_hash(game), without);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_old_handle_never_names_the_slots_next_entity),
        GAME_TEST(a_loop_keeps_its_order_while_entities_come_and_go),
        GAME_TEST(a_component_can_be_copied_from_its_own_growing_pool),
        GAME_TEST(a_restored_snapshot_has_the_same_future),
        GAME_TEST(steady_spawning_reuses_memory),
        GAME_TEST(a_full_world_is_an_error),
        GAME_TEST(mistakes_in_registration_are_reported),
        GAME_TEST(a_block_that_is_not_used_changes_no_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
