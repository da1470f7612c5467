// A day is 24 s long here, so an hour is 60 ticks.
#include "support/script.h"

#define PERIODS "'periods': {'day': 6, 'night': 20.5}"

static void put_clock(const char *clock) {
    put_json(
        "game.json",
        "{'scene': 'main.scene.json', 'components': {'time_of_day': {'day_length': 24, %s}},"
        " 'rules': [{'on': 'period_began', 'detail': 'night', 'run': [{'do': 'count', 'name': 'nights'}]},"
        " {'on': 'hour_struck', 'run': [{'do': 'remember', 'name': 'struck', 'value': {'event': 'amount'}}]}]}",
        clock);
}

static void open_clock(const char *clock) {
    put_clock(clock);
    open_scene("{}");
}

static void a_day_takes_exactly_its_length(void **state) {
    open_clock("'hour': 0, " PERIODS);
    assert_lua("game.time_of_day.period == 'night'", "true");
    play("1439");
    assert_int_equal(events_seen("hour_struck"), 23);
    assert_int_equal(events_seen("period_began"), 2);
    assert_lua("game.time_of_day.day", "1");
    assert_lua("game.blackboard.struck == 23 and game.blackboard.nights == 1", "true");
    play("1");
    assert_int_equal(events_seen("day_began"), 1);
    assert_lua("game.time_of_day.day == 2 and game.time_of_day.hour == 0", "true");
}

static void sleep_raises_all_that_it_passes_and_setting_strikes_nothing(void **state) {
    put_clock("'hour': 19, 'running': false, " PERIODS);
    open_scene(
        "{'rules': [{'when': {'is': 'pressed', 'action': 'jump'}, 'run': [{'do': 'pass_time', 'to': 6.25}]}]}");
    play("5 jump");
    assert_int_equal(events_seen("hour_struck"), 11);
    assert_int_equal(events_seen("period_began"), 2);
    assert_lua("game.time_of_day.day == 2 and game.time_of_day.hour == 6.25", "true");
    lua("game.time_of_day.hour = 22");
    play("1");
    assert_int_equal(events_seen("hour_struck"), 0);
    assert_lua("game.time_of_day.period == 'night'", "true");
    lua("game:pass_time({ to = 1 })");
    assert_lua("game.time_of_day.day == 3 and game.time_of_day.hour == 1", "true");
}

static void a_span_of_hours_may_cross_midnight(void **state) {
    open_clock("'running': false");
    for (int hour = 0; hour < 24; hour++) {
        lua(wu_arena_format(&test_arena, "game.time_of_day.hour = %d", hour));
        assert_lua("game:hour_between({ from = 20, to = 6 })",
                   hour >= 20 || hour < 6 ? "true" : "false");
        assert_lua("game:hour_between({ from = 6, to = 20 })",
                   hour >= 20 || hour < 6 ? "false" : "true");
    }
}

static void it_stands_in_a_pause_and_comes_back_from_a_save(void **state) {
    open_clock("'hour': 23, " PERIODS);
    play("90");
    lua("game:pause()");
    play("30");
    assert_lua("math.abs(game.time_of_day.hour - 0.5) < 0.02", "true");
    lua("game:save()");
    play("1");
    lua("game:pass_time({ by = 36 })");
    lua("game:load()");
    play("1");
    assert_lua("game.time_of_day.day == 2 and math.abs(game.time_of_day.hour - 0.5) < 0.04",
               "true");
    assert_lua("game.time_of_day.period == 'night'", "true");
}

static void mistakes_are_named(void **state) {
    put_clock("'periods': {'late': 25}");
    assert_false(try_scene("{}"));
    assert_problem("out-of-range", "\"late\" begins at 25");
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("a.daylight.json",
             "{'sunset': 2, 'ramp': [{'hour': 9, 'ambient': '#fff', 'sky': '#fff'},"
             " {'hour': 8, 'ambient': '#fff', 'sky': '#fff'}]}");
    assert_false(try_scene("{'components': {'daylight': 'a.daylight.json'}}"));
    assert_problem("out-of-range", "by rising hour");
    assert_problem("out-of-range", "sets at 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_day_takes_exactly_its_length),
        GAME_TEST(sleep_raises_all_that_it_passes_and_setting_strikes_nothing),
        GAME_TEST(a_span_of_hours_may_cross_midnight),
        GAME_TEST(it_stands_in_a_pause_and_comes_back_from_a_save),
        GAME_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
