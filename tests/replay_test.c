#include "support/play.h"

#include "base/hash.h"
#include "play/game.h"
#include "play/replay.h"

static bool read_replay(wu_replay *replay, const char *text) {
    return wu_replay_open(replay, "r", text, &test_problems) &&
           wu_replay_bind(replay, &game->project.registry, &test_problems);
}

static void change_at_random(wu_input *input, wu_random *random) {
    static const char *const texts[] = {"a b", "# \"\\", "é\n", "0123456789012345678901234567890"};
    uint64_t roll = wu_random_below(random, 12), player = wu_random_below(random, WU_PLAYERS);
    memset(input->typed, 0, sizeof input->typed);
    if (roll < 3)
        input->amounts[player][wu_random_below(random, WU_STOCK_ACTIONS + 1)] =
            (uint8_t)(roll ? (roll - 1) * WU_FULL : wu_random_below(random, WU_FULL));
    if (roll == 3) input->pointer_x = (int16_t)(wu_random_below(random, 65536) - 32768);
    if (roll == 4) input->pointer_y = (int16_t)wu_random_below(random, 2);
    if (roll == 5) input->devices[player] = (uint8_t)wu_random_below(random, WU_DEVICE_KINDS);
    if (roll == 6) snprintf(input->typed, sizeof input->typed, "%s", texts[player]);
}

static void every_input_comes_back_as_it_was_recorded(void **state) {
    enum { TICKS = 5000 };
    put_json("game.json", "{'scene': 'main.scene.json', 'actions': {'p2': ['key:x']}}");
    open_scene("{}");
    wu_input *inputs = WU_NEW(&test_arena, wu_input, TICKS), input = {0};
    wu_random random = {.seed = 3};
    wu_recorder recorder;
    wu_recorder_start(&recorder, &game->project.registry,
                      (wu_replay_header){UINT64_MAX, "a b/#é.scene.json", .top_down = true});
    for (int tick = 0; tick < TICKS; tick++) {
        change_at_random(&input, &random);
        inputs[tick] = input;
        wu_record_input(&recorder, &input);
        if (tick % 100 == 99) wu_record_hash(&recorder, tick + 1, (uint64_t)tick);
    }
    wu_replay replay;
    read_replay(&replay, recorder.text.bytes);
    assert_no_problems();
    assert_true(replay.header.seed == UINT64_MAX && replay.header.top_down);
    assert_string_equal(replay.header.scene, "a b/#é.scene.json");
    assert_int_equal(replay.checks.items[49].hash, TICKS - 1);
    for (int tick = 0; tick < TICKS; tick++) {
        assert_true(wu_replay_next(&replay, &input));
        assert_memory_equal(&input, &inputs[tick], sizeof input);
    }
    assert_false(wu_replay_next(&replay, &input));
    wu_replay_close(&replay);
    free(recorder.text.bytes);
}

static void a_person_can_write_one(void **state) {
    open_scene("{}");
    wu_replay replay;
    wu_input input;
    assert_true(read_replay(&replay, "# start\n\n  2\tright  # go\n0 left\n1 right jump#up\n3"));
    assert_int_equal(replay.length, 6);
    for (int tick = 0; wu_replay_next(&replay, &input); tick++) {
        assert_int_equal(input.amounts[0][WU_RIGHT], tick < 3 ? WU_FULL : 0);
        assert_int_equal(input.amounts[0][WU_JUMP], tick == 2 ? WU_FULL : 0);
        assert_int_equal(input.amounts[0][WU_LEFT], 0);
    }
    wu_replay_close(&replay);
}

static void mistakes_are_placed_and_explained(void **state) {
    const char *cases[][2] = {
        {"1\n30 rigth", "r:2:4: the game has no action \"rigth\"; did you mean \"right\"?"},
        {"right 30", "r:1:1: a line cannot start with \"right\"; start with a number of ticks"},
        {"-3 left", "\"-3\" is not a number of ticks"},
        {"1.5", "\"1.5\" is not a number of ticks"},
        {"99999999999999999999", "is not a number of ticks"},
        {"1 left=101", "r:1:3: \"101\" is not an amount"},
        {"1 @3", "not a place for the pointer"},
        {"1 \"open", "not closed"},
        {"1 using:pad", "not a kind of device"},
        {"windup-replay 2", "use a newer Windup"},
        {"seed x", "r:1:6: \"x\" is not a seed"},
        {"sede 1", "did you mean \"seed\"?"},
        {"seed 1 2", "one word too many"},
        {"5\nhash 5 12ab", "this hash is damaged"},
        {"5\nhash 6 0123456789abcdef",
         "r:2:1: this hash is for tick 6, but the inputs end at tick 5"},
    };
    open_scene("{}");
    for (int i = 0; i < WU_COUNT(cases); i++) {
        wu_replay replay;
        assert_false(read_replay(&replay, cases[i][0]));
        assert_problem("bad-replay", cases[i][1]);
        wu_replay_close(&replay);
        wu_problems_free(&test_problems);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_input_comes_back_as_it_was_recorded),
        GAME_TEST(a_person_can_write_one),
        GAME_TEST(mistakes_are_placed_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
