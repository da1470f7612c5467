#include "support/houses.h"

#include "assets/sheet.h"
#include "base/poison.h"
#include "script/script.h"
#include "windup/combat.h"
#include "world/frame.h"

#include <malloc.h>

#define BAT ", {'prefab': 'bat.prefab.json'}"
#define PET ", {'prefab': 'bat.prefab.json', 'id': 'pet', 'components': {'lasting': {}}}"
#define SCRIPTED ", {'components': {'script': 'keeper.lua'}}"

static void go(void) {
    play("1 jump; 2");
}

static void only_the_first_scene_loads_and_with_all_that_it_may_spawn(void **state) {
    put_houses(
        ", {'rules': [{'on': 'never', 'run': [{'do': 'spawn', 'prefab': 'bat.prefab.json'}]}]}",
        "");
    open_game(".");
    assert_loaded("bat.pixels.json");
    assert_freed("cellar.scene.json");
    assert_freed("cellar.pixels.json");
}

static void a_change_of_scene_frees_what_only_the_old_one_needed(void **state) {
    put_houses(BAT, "");
    open_game(".");
    go();
    assert_in("cellar");
    assert_freed("hall.scene.json");
    assert_freed("hall.pixels.json");
    assert_freed("bat.prefab.json"); // although it names itself
    assert_freed("bat.pixels.json");
    go();
    assert_int_equal(use_of("shared.pixels.json").loads, 1);
    assert_true(use_of("shared.pixels.json").references >= 2); // the scene, and the sprite
    assert_int_equal(use_of("hall.pixels.json").loads, 2);
}

static void a_sound_counts_with_its_samples_and_goes_with_its_scene(void **state) {
    static const char header[] =
        "RIFF\x44\x4E\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0"
        "\1\0\x08\0data\x20\x4E\0\0";
    enum { HEADER = sizeof header - 1, SAMPLES = 20000 };
    char *wav = memcpy(wu_arena_alloc(&test_arena, HEADER + SAMPLES), header, HEADER);
    assert_true(wu_write_file("hum.wav", wav, HEADER + SAMPLES, &test_problems));
    put_houses(", {'build': [{'do': 'play_sound', 'sound': 'hum.wav'}]}", "");
    open_game(".");
    assert_true(use_of("hum.wav").bytes >= SAMPLES);
    play("1");
    go();
    assert_freed("hum.wav");
}

static void a_handle_outlives_its_data(void **state) {
    put_houses("", "");
    open_game(".");
    wu_registry *registry = wu_world_registry(world);
    const wu_asset *art =
        wu_known_asset(registry->catalogue, wu_intern(registry, "hall.pixels.json"));
    const void *data = art->data;
    assert_non_null(data);
    go();
    assert_null(art->data);
#if WU_POISONS
    assert_true(__asan_address_is_poisoned(data));
#endif
    go();
    assert_non_null(art->data);
}

static void a_held_asset_outlives_its_scene_and_its_game(void **state) {
    put_houses(BAT, "");
    open_game(".");
    wu_registry *registry = wu_world_registry(world);
    const wu_asset *bat =
        wu_known_asset(registry->catalogue, wu_intern(registry, "bat.prefab.json"));
    const wu_asset *art =
        wu_known_asset(registry->catalogue, wu_intern(registry, "bat.pixels.json"));
    wu_hold_asset(bat);
    go();
    assert_true(use_of("bat.pixels.json").only_held);
    wu_release_asset(bat);
    go();
    go();
    assert_freed("bat.pixels.json");
    go();
    wu_hold_asset(bat);
    open_game(".");
    assert_int_equal(((const wu_sheet *)art->data)->image.width, 2);
    wu_release_asset(bat);
}

static void a_lasting_entity_keeps_its_assets_and_is_not_placed_twice(void **state) {
    put_houses(PET, "");
    open_game(".");
    go();
    assert_loaded("bat.pixels.json");
    assert_freed("hall.scene.json");
    go();
    assert_int_equal(count_named("bat"), 1);
    assert_int_equal(use_of("bat.prefab.json").loads, 1);
    wu_despawn(world, named("bat"));
    go();
    assert_freed("bat.pixels.json");
}

static void rules_written_in_a_scene_keep_it_for_a_lasting_entity(void **state) {
    put_houses(
        ", {'components': {'lasting': {}}, 'rules': [{'when': {'is': 'pressed', 'action': 'up'},"
        " 'run': [{'do': 'spawn', 'prefab': 'bat.prefab.json'}]}]}",
        "");
    open_game(".");
    go();
    assert_loaded("hall.scene.json");
    play("1 up");
    assert_int_equal(count_named("bat"), 1);
}

static void children_tweens_and_waits_last_with_their_owner(void **state) {
    put_houses(
        ", {'name': 'pet', 'components': {'lasting': {}, 'children': [{'name': 'collar',"
        " 'components': {'children': [{'name': 'bell'}]}}]},"
        " 'build': [{'do': 'tween', 'field': 'transform.position', 'to': [60, 0], 'seconds': 0.5},"
        " {'do': 'wait', 'seconds': 0.5}, {'do': 'count', 'name': 'waited'}]},"
        " {'components': {'children': [{'name': 'lamp'}]}}",
        "");
    put_json("game.json",
             "{'scene': 'hall.scene.json', 'components': {'children': [{'name': 'meter'}]}}");
    open_game(".");
    go();
    play("70");
    assert_int_equal(count_named("lamp"), 0);
    assert_int_equal(count_named("meter"), 1);
    assert_int_equal(position_of("bell").x, 60 * WU_ONE);
    assert_true(counter("waited") == 1);
}

static void put_keeper(void) {
    put_file("keeper.lua",
             "local keeper = {}\n"
             "function keeper.start(self)\n"
             "  world.spawn('bat.prefab.json')\n"
             "  self.entity:spawn{prefab = 'bat.prefab.json', blackboard = {age = 1}}\n"
             "end\n"
             "return keeper\n");
}

static void what_a_script_loads_is_freed_too(void **state) {
    put_keeper();
    put_houses("", SCRIPTED);
    open_game(".");
    for (int visit = 1; visit <= 2; visit++) {
        go();
        assert_int_equal(count_named("bat"), 2);
        assert_int_equal(use_of("bat.pixels.json").loads, visit);
        go();
        assert_freed("bat.prefab.json");
        assert_freed("bat.pixels.json");
    }
}

typedef struct {
    size_t heap, assets, registry, world;
    int asset_count, notes;
} footprint;

// The C library keeps a few freed pieces of each size, and counts them as in use.
static void fill_its_caches(void) {
    void *volatile pieces[16];
    for (size_t size = 8; size <= 1032; size += 16) {
        for (int i = 0; i < WU_COUNT(pieces); i++) pieces[i] = malloc(size);
        for (int i = 0; i < WU_COUNT(pieces); i++) free(pieces[i]);
    }
}

static void add_up(void *sum, const void *memory, size_t size) {
    *(size_t *)sum += size;
}

static footprint measure(void) {
    const wu_registry *registry = wu_world_registry(world);
    wu_arena scratch = {0};
    wu_snapshot snapshot = {0};
    wu_asset_uses uses = wu_loaded_assets(registry->catalogue, &scratch);
    wu_take_snapshot(world, &snapshot);
    free(snapshot.bytes);
    wu_arena_free(&scratch);
    size_t in_registry = 0;
    wu_arena_visit(&registry->arena, add_up, &in_registry);
    fill_its_caches();
    struct mallinfo2 heap = mallinfo2();
    return (footprint){heap.uordblks + heap.hblkhd,
                       uses.bytes,
                       in_registry,
                       snapshot.size,
                       uses.count,
                       registry->declared.capacity + registry->mentioned.capacity +
                           registry->demands.capacity + registry->initials.count};
}

// Without `play`, which gathers events.
static void go_there_and_back(int times) {
    for (int tick = 0; tick < times * 6; tick++) {
        wu_input input = {.amounts[0][WU_JUMP] = tick % 3 ? 0 : WU_FULL};
        assert_true(wu_game_step(game, &input, &test_problems));
        if (tick % 6 == 2) assert_in("cellar");
    }
    assert_in("hall");
    assert_int_equal(wu_script_errors(world), 0);
}

static void a_thousand_round_trips_leave_memory_flat(void **state) {
    put_keeper();
    put_json("m.machine.json", "{'states': {'x': {'transitions': [{'after': 9, 'to': 'x'}]}}}");
    put_houses(
        ", {'id': 'pet', 'components': {'lasting': {}, 'sprite': {'sheet': 'shared.pixels.json'}}}",
        SCRIPTED ", {'components': {'machines': {'m': 'm.machine.json'}}},"
                 " {'components': {'widget': {}, 'text': 'A damp cellar'}},"
                 " {'rules': [{'on': 'never', 'run': [{'do': 'say', 'text': 'Hello'}]}]}");
    open_game(".");
    go_there_and_back(20);
    footprint before = measure();
    go_there_and_back(1000);
    footprint after = measure();
    assert_int_equal(use_of("hall.pixels.json").loads, 1021);
    assert_int_equal(use_of("shared.pixels.json").loads, 1);
    assert_int_equal(after.asset_count, before.asset_count);
    assert_int_equal(after.assets, before.assets);
    assert_int_equal(after.registry, before.registry);
    assert_int_equal(after.notes, before.notes);
    assert_int_equal(after.world, before.world);
    assert_in_range(after.heap, 0, before.heap + 8000); // one piece lost in each trip is 32,000
}

static void paranoid_runs_cross_scenes_and_free_them(void **state) {
    put_keeper();
    put_houses(BAT, SCRIPTED);
    open_game(".");
    for (int tick = 0; tick < 12; tick++) {
        wu_input input = {.amounts[0][WU_JUMP] = tick % 3 ? 0 : WU_FULL};
        assert_true(wu_game_step_twice(game, &input, &test_problems));
    }
    assert_int_equal(use_of("hall.pixels.json").loads, 3);
    assert_freed("cellar.pixels.json");
}

static void rewind_finds_the_assets_of_every_snapshot(void **state) {
    enum { TICKS = 240 };
    put_keeper();
    put_houses("", SCRIPTED);
    open_run_of((wu_play_desc){0});
    uint64_t hashes[TICKS + 1] = {hash_now()};
    for (int tick = 0; tick < TICKS; tick++) {
        hold(tick % 50 == 49 ? "jump" : "", 1);
        hashes[tick + 1] = hash_now();
    }
    assert_true(use_of("cellar.pixels.json").only_held);
    wu_draw_list list = {0};
    for (int tick = TICKS; tick >= 0; tick -= 7) {
        wu_play_seek(&run, tick);
        assert_int_equal(hash_now(), hashes[tick]);
        wu_world_draw(world, WU_ONE, &list);
        assert_true(list.quads.count >= 2);
    }
    wu_draw_list_free(&list);
    // A new future drops those snapshots, and with them their assets.
    clock_step = 0;
    use_the_door();
    use_the_door();
    assert_freed("cellar.pixels.json");
}

static void hot_reload_carries_lasting_entities_and_applies_their_edits(void **state) {
    put_json("owl.prefab.json", "{'name': 'owl', 'components': {'lasting': {}, 'health': 5}}");
    put_houses(", {'prefab': 'bat.prefab.json', 'at': [7, 7], 'components': {'lasting': {},"
               " 'children': [{'name': 'collar'}]}}",
               "");
    open_run_of((wu_play_desc){0});
    wu_buffer reply = {0};
    assert_true(wu_play_command(&run, "world.spawn('owl.prefab.json')", &reply));
    free(reply.bytes);
    wu_teleport(world, named("bat"), wu_vec_of(40 * WU_ONE, 0, 0));
    use_the_door();
    edit("bat.prefab.json", "'health': 3", "'health': 9");
    edit("owl.prefab.json", "'health': 5", "'health': 6");
    assert_in("cellar");
    assert_int_equal(((wu_health *)component_of("bat", &wu_health_component))->max, 9 * WU_ONE);
    assert_int_equal(((wu_health *)component_of("owl", &wu_health_component))->max, 6 * WU_ONE);
    use_the_door();
    edit("hall.scene.json", "[7, 7]", "[8, 8]");
    use_the_door();
    use_the_door();
    assert_in("hall");
    assert_int_equal(count_named("bat") + count_named("owl") + count_named("collar"), 3);
    assert_int_equal(position_of("collar").x, position_of("bat").x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(only_the_first_scene_loads_and_with_all_that_it_may_spawn),
        GAME_TEST(a_change_of_scene_frees_what_only_the_old_one_needed),
        GAME_TEST(a_sound_counts_with_its_samples_and_goes_with_its_scene),
        GAME_TEST(a_handle_outlives_its_data),
        GAME_TEST(a_held_asset_outlives_its_scene_and_its_game),
        GAME_TEST(a_lasting_entity_keeps_its_assets_and_is_not_placed_twice),
        GAME_TEST(rules_written_in_a_scene_keep_it_for_a_lasting_entity),
        GAME_TEST(children_tweens_and_waits_last_with_their_owner),
        GAME_TEST(what_a_script_loads_is_freed_too),
        GAME_TEST(a_thousand_round_trips_leave_memory_flat),
        GAME_TEST(paranoid_runs_cross_scenes_and_free_them),
        RUN_TEST(rewind_finds_the_assets_of_every_snapshot),
        RUN_TEST(hot_reload_carries_lasting_entities_and_applies_their_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
