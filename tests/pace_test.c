#include "support/test.h"

#include "app/pace.h"
#include "base/hash.h"

#include <math.h>

// A display with vsync, as a program sees it through a clock that wobbles by up to 1.5 ms.
typedef struct {
    wu_pace pace;
    wu_random random;
    double rate, late;
    int64_t ticks;
} display;

static display display_of(double rate, int stated_rate, double speed) {
    display shown = {.rate = rate};
    wu_pace_set_rate(&shown.pace, stated_rate);
    wu_pace_set_speed(&shown.pace, speed);
    return shown;
}

static double moment(const display *shown) {
    return (double)shown->ticks - 1 + wu_to_double(wu_pace_between(&shown->pace));
}

// Gives how far the picture moved on, in ticks.
static double frame(display *shown) {
    double before = moment(shown), late = (double)wu_random_below(&shown->random, 1500) / 1e6;
    shown->ticks += wu_pace_ticks(&shown->pace, 1 / shown->rate + late - shown->late);
    shown->late = late;
    assert_in_range(wu_pace_between(&shown->pace), 0, WU_ONE);
    return moment(shown) - before;
}

static void near_sixty_hertz_each_frame_shows_one_new_tick(void **state) {
    const double rates[][2] = {{60, 60}, {59.94, 59}, {59.94, 60}, {60.05, 60}, {60, 0}};
    for (int i = 0; i < WU_COUNT(rates); i++) {
        display shown = display_of(rates[i][0], (int)rates[i][1], 1);
        for (int frames = 1; frames <= 36000; frames++) {
            frame(&shown);
            assert_int_equal(shown.ticks, frames);
            assert_int_equal(wu_pace_between(&shown.pace), WU_ONE);
            assert_true(wu_pace_rest(&shown.pace, 1 / shown.rate) == 0);
        }
    }
}

static void at_any_rate_and_speed_each_frame_moves_on_equally(void **state) {
    const double rates[] = {30, 50, 60, 74.97, 120, 143.86, 240},
                 speeds[] = {0.01, 0.5, 1, 3, 5000};
    for (int i = 0; i < WU_COUNT(rates); i++)
        for (int j = 0; j < WU_COUNT(speeds); j++) {
            display shown = display_of(rates[i], (int)round(rates[i]), speeds[j]);
            for (int frames = 0; frames < 5000; frames++)
                assert_true(fabs(frame(&shown) - 60 * speeds[j] / round(rates[i])) < 0.0001);
        }
}

static void a_wrongly_stated_rate_changes_the_speed_by_two_percent_at_most(void **state) {
    const int rates[][2] = {{144, 60}, {75, 60}, {50, 60}, {60, 144}, {23, 60}};
    for (int i = 0; i < WU_COUNT(rates); i++) {
        display shown = display_of(rates[i][0], rates[i][1], 1);
        for (int frames = 0; frames < rates[i][0] * 100; frames++) assert_true(frame(&shown) >= 0);
        assert_in_range(shown.ticks, 5880, 6120);
    }
}

static void a_missed_frame_is_made_up_but_a_stall_is_not(void **state) {
    display shown = display_of(60, 60, 1);
    assert_int_equal(wu_pace_ticks(&shown.pace, 2.0 / 60), 2);
    assert_int_equal(wu_pace_ticks(&shown.pace, 3600), 6);
    for (int frames = 0; frames < 100; frames++) assert_true(frame(&shown) == 1);
}

static void without_vsync_it_rests_to_the_same_beat(void **state) {
    const double work[] = {0.0001, 0.008, 0.015};
    for (int i = 0; i < WU_COUNT(work); i++) {
        wu_pace pace = display_of(60, 0, 1).pace;
        double clock = 0;
        for (int frames = 0; frames < 600; frames++) {
            double took = work[i] + wu_pace_rest(&pace, work[i]);
            clock += took;
            assert_int_equal(wu_pace_ticks(&pace, took), 1);
        }
        assert_true(fabs(clock - 10) < 0.11);
    }
}

static void a_pause_runs_no_tick_and_leaves_no_delay(void **state) {
    display shown = display_of(60, 60, 0.3);
    frame(&shown);
    wu_pace_set_speed(&shown.pace, NAN);
    for (int frames = 0; frames < 100; frames++) assert_true(frame(&shown) == 0);
    wu_pace_set_speed(&shown.pace, 1);
    for (int frames = 0; frames < 100; frames++) assert_true(fabs(frame(&shown) - 1) < 0.011);
    assert_int_equal(wu_pace_between(&shown.pace), WU_ONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_sixty_hertz_each_frame_shows_one_new_tick),
        cmocka_unit_test(at_any_rate_and_speed_each_frame_moves_on_equally),
        cmocka_unit_test(a_wrongly_stated_rate_changes_the_speed_by_two_percent_at_most),
        cmocka_unit_test(a_missed_frame_is_made_up_but_a_stall_is_not),
        cmocka_unit_test(without_vsync_it_rests_to_the_same_beat),
        cmocka_unit_test(a_pause_runs_no_tick_and_leaves_no_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
