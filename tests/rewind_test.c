#include "support/run.h"

#include "play/keeping.h"

#include <unistd.h>

// A jump spawns a drifting spark, and going up breaks the game.
static const char level[] =
    "{'entities': [{'at': [0, 120], 'components': {'solid': {'size': [40000, 16]}}},"
    " {'name': 'player', 'at': [24, 104], 'components': {'body': {'size': [10, 14]}, 'platformer': {}},"
    "  'rules': [{'on': 'jumped', 'run': [{'do': 'spawn', 'prefab': 'spark.prefab.json'}]},"
    "   {'when': {'is': 'held', 'action': 'up'}, 'run': [{'do': 'despawn', 'target': 'game'}]}]}]}";

static void open_level(void) {
    put_json("spark.prefab.json", "{'components': {'drift': {'velocity': [3, -7]}}}");
    open_run("%s", level);
}

enum { TICKS = 900 };

static void wander(uint64_t hashes[TICKS + 1]) {
    static const char *const actions[] = {"right", "jump", "", "left", "jump"};
    hashes[0] = hash_now();
    for (int tick = 0; tick < TICKS; tick++) {
        hold(actions[tick / 13 % WU_COUNT(actions)], 1);
        hashes[tick + 1] = hash_now();
    }
}

static void assert_all_are_reached(const uint64_t hashes[TICKS + 1]) {
    for (int i = 0; i <= TICKS; i += 5) {
        int tick = i * 337 % (TICKS + 1);
        wu_play_seek(&run, tick);
        assert_int_equal(wu_tick(world), tick);
        assert_int_equal(hash_now(), hashes[tick]);
    }
}

static void any_tick_is_reached_with_the_hash_that_it_had(void **state) {
    uint64_t hashes[TICKS + 1];
    open_level();
    wander(hashes);
    assert_true(run.history.moments.count > 16); // so there is more than one key
    assert_all_are_reached(hashes);
}

static void snapshots_are_spaced_by_work_and_the_clock_changes_no_outcome(void **state) {
    uint64_t slow[TICKS + 1], fast[TICKS + 1];
    open_level();
    wander(slow);
    assert_in_range(run.history.moments.count, 29, 32);
    open_level();
    clock_step /= 10;
    wander(fast);
    assert_in_range(run.history.moments.count, 3, 4);
    assert_memory_equal(slow, fast, sizeof slow);
}

static void over_budget_the_history_thins_evenly_and_keeps_its_start(void **state) {
    uint64_t hashes[TICKS + 1];
    open_level();
    wander(hashes);
    int unlimited = run.history.moments.count;
    size_t budget = wu_history_size(&run.history) - run.history.packed_bytes / 3;
    open_run_of((wu_play_desc){.history_budget = budget});
    wander(hashes);
    assert_true(wu_history_size(&run.history) <= budget);
    assert_in_range(run.history.moments.count, 4, unlimited - 4);
    for (int i = 1; i < run.history.moments.count; i++)
        assert_true(run.history.moments.items[i].tick - run.history.moments.items[i - 1].tick <
                    TICKS / 4);
    assert_all_are_reached(hashes);
}

static void the_recording_is_cut_and_goes_on_from_where_it_was_wound_back_to(void **state) {
    open_level();
    hold("right", 130);
    hold("jump", 70);
    wu_play_seek(&run, 70);
    uint64_t hashes[100];
    for (int i = 0; i < WU_COUNT(hashes); i++) {
        hold("left", 1);
        hashes[i] = hash_now();
    }
    for (int i = 0; i < WU_COUNT(hashes); i++) { // no snapshot of the old future is left
        wu_play_seek(&run, 71 + i);
        assert_int_equal(hash_now(), hashes[i]);
    }
    wu_play_seek(&run, 150);
    assert_true(wu_play_write(&run, "a.replay", &test_problems));
    assert_int_equal(hash_of_replay("a.replay"), hash_now());
    wu_bytes text;
    assert_true(wu_read_text(&test_arena, "a.replay", &text, &test_problems));
    assert_contains(text.bytes, "10 right\n50 left\nhash 120 ");
    assert_contains(text.bytes, "30 left\nhash 150 ");
    assert_null(strstr(text.bytes, "jump"));
}

static void a_replay_plays_on_after_winding_back(void **state) {
    open_level();
    hold("right", 50);
    hold("jump", 100);
    uint64_t end = hash_now();
    assert_true(wu_play_write(&run, "a.replay", &test_problems));
    open_run_of((wu_play_desc){.replay = "a.replay", .hand_over = true});
    hold("left", 130);
    wu_play_seek(&run, 20);
    hold("left", 130);
    assert_int_equal(hash_now(), end);
    hold("left", 1); // now the player has taken over, and keeps control
    wu_play_seek(&run, 20);
    hold("left", 130);
    assert_false(run.failed);
    assert_int_not_equal(hash_now(), end);
}

static void a_tap_winds_back_one_tick_and_holding_winds_ever_faster(void **state) {
    open_level();
    hold("right", 1000);
    tap(WU_KEY_REWIND);
    assert_int_equal(wu_tick(world), 999);
    assert_true(wu_debugger_key(&debugger, WU_KEY_REWIND, WU_KEY_PRESSED));
    hold("right", 60);
    int64_t first = 999 - wu_tick(world);
    hold("right", 60);
    int64_t second = 999 - first - wu_tick(world);
    assert_true(first > 50 && second > 2 * first);
    hold("right", 200);
    assert_int_equal(wu_tick(world), 0);
    wu_debugger_key(&debugger, WU_KEY_REWIND, WU_KEY_RELEASED);
    hold("right", 5);
    assert_int_equal(wu_tick(world), 5);
}

static void a_paused_game_moves_only_by_steps(void **state) {
    open_level();
    tap(WU_KEY_PAUSE);
    hold("right", 10);
    assert_int_equal(wu_tick(world), 0);
    tap(WU_KEY_STEP);
    hold("right", 10);
    assert_int_equal(wu_tick(world), 1);
    assert_true(position_of("player").x > wu_whole(24));
    tap(WU_KEY_PAUSE);
    hold("right", 10);
    assert_int_equal(wu_tick(world), 11);
}

static void each_kept_moment_is_a_new_test_that_passes(void **state) {
    open_level();
    hold("right", 70);
    uint64_t first = hash_now();
    tap(WU_KEY_KEEP);
    hold("jump", 5);
    tap(WU_KEY_KEEP);
    assert_logged("tests/moment-2.replay");
    assert_int_equal(hash_of_replay("tests/moment-1.replay"), first);
    assert_int_equal(hash_of_replay("tests/moment-2.replay"), hash_now());
}

static void a_failed_tick_pauses_leaves_its_replay_and_can_be_wound_back(void **state) {
    open_level();
    hold("right", 30);
    hold("up", 10);
    assert_int_equal(wu_tick(world), 31);
    assert_contains(debugger.stop.text.bytes, "cannot be despawned");
    assert_logged(".windup/failed.replay");
    hash_of_replay(".windup/failed.replay");
    assert_problem("game-failed", "in tick 31");
    tap(WU_KEY_REWIND);
    assert_null(debugger.stop.title);
    tap(WU_KEY_PAUSE);
    hold("left", 10);
    assert_int_equal(wu_tick(world), 40);
}

static void the_last_run_is_kept_in_the_game_or_else_with_the_user(void **state) {
    open_level();
    hold("right", 30);
    uint64_t hash = hash_now();
    open_level();
    assert_int_equal(hash_of_replay(".windup/last.replay"), hash);

    assert_int_equal(rename(".windup", "old"), 0);
    put_file(".windup", "in the way");
    char here[4096];
    assert_non_null(getcwd(here, sizeof here));
    setenv("XDG_STATE_HOME", here, 1);
    assert_contains(wu_keep_run(&run, "last", &test_arena, &test_problems), here);
    assert_int_equal(hash_of_replay("windup/last.replay"), hash_now());
}

typedef struct {
    int32_t number;
} ticket;

static const wu_field ticket_fields[] = {WU_FIELD(ticket, number, .help = "The last one drawn.")};
static const wu_component ticket_component = {
    {WU_STRUCT("ticket", ticket, ticket_fields), .help = "Draws numbers."}};

static void draw_tickets(wu_world *in) {
    static int32_t drawn; // the fault
    WU_EACH (it, in, &ticket_component)
        if (wu_tick(in) == 4) ((ticket *)it.data)->number = ++drawn;
}

static void add_tickets(wu_registry *registry) {
    static const wu_system system = {"tickets", WU_PHASE_CONTROL, draw_tickets};
    wu_add_component(registry, &ticket_component);
    wu_add_system(registry, &system);
}

static void paranoid_names_the_field_that_state_outside_the_world_reaches(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("main.scene.json", "{'entities': [{'name': 'booth', 'components': {'ticket': {}}}]}");
    open_run_of((wu_play_desc){.game.add_blocks = add_tickets, .paranoid = true});
    hold("", 10);
    assert_contains(debugger.stop.text.bytes, "tick 5 ran twice with different results: "
                                              "\"booth\" had ticket.number at 1, then at 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(any_tick_is_reached_with_the_hash_that_it_had),
        RUN_TEST(snapshots_are_spaced_by_work_and_the_clock_changes_no_outcome),
        RUN_TEST(over_budget_the_history_thins_evenly_and_keeps_its_start),
        RUN_TEST(the_recording_is_cut_and_goes_on_from_where_it_was_wound_back_to),
        RUN_TEST(a_replay_plays_on_after_winding_back),
        RUN_TEST(a_tap_winds_back_one_tick_and_holding_winds_ever_faster),
        RUN_TEST(a_paused_game_moves_only_by_steps),
        RUN_TEST(each_kept_moment_is_a_new_test_that_passes),
        RUN_TEST(a_failed_tick_pauses_leaves_its_replay_and_can_be_wound_back),
        RUN_TEST(the_last_run_is_kept_in_the_game_or_else_with_the_user),
        RUN_TEST(paranoid_names_the_field_that_state_outside_the_world_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
