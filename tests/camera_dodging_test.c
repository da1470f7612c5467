// How the orbit camera keeps the hero in view where there is little room.
#include "support/hero.h"

#include <math.h>

// A wall across z = 4, with an opening of this width and height at x = 0.
static void open_doorway(double width, double height) {
    double x = width / 2 + 5;
    YARD(HERO ",{'at':[%f,0,4],'components':{'solid':{'size':[10,6,0.5]}}}"
              ",{'at':[%f,0,4],'components':{'solid':{'size':[10,6,0.5]}}}"
              ",{'at':[0,%f,4],'components':{'solid':{'size':[2,4,0.5]}}}",
         -x, x, height);
    play("2");
}

static wu_frame view(void) {
    return wu_world_aim(world, WU_ONE, NULL);
}

// The point on the hero that the eye turns about.
static wu_vec pivot(void) {
    const wu_orbit_camera *camera = component_of("player", &wu_orbit_camera_component);
    return wu_vec_add(position_of("player"), wu_vec_of(0, camera->height, 0));
}

static double distance(wu_vec a, wu_vec b) {
    return wu_to_double(wu_vec_length(wu_vec_subtract(a, b)));
}

// In each tick the hero is whole and on the screen, and the eye is no nearer and no faster than
// this.
static void watch(int ticks, const char *held, double nearest, double longest_step) {
    for (int tick = 0; tick < ticks; tick++) {
        wu_vec before = eye_at(1).position;
        play("1 %s", held);
        wu_frame frame = view();
        const wu_eye *eye = &frame.outlook.eye;
        double away = distance(eye->position, pivot()), step = distance(eye->position, before);
        wu_vec way = wu_vec_subtract(wu_middle_of(world, named("player")), eye->position);
        wu_pair at = {0};
        if (!wu_project_place(eye, 16.f / 9, wu_to_point(way), &at) || fabs(at.x - 0.5) > 0.4 ||
            fabs(at.y - 0.5) > 0.47 || away < nearest || step > longest_step)
            fail_msg("tick %d: %.2f m away after a step of %.2f, at %.2f %.2f on the screen", tick,
                     away, step, at.x, at.y);
    }
}

static void it_follows_through_a_doorway_that_is_hardly_higher_than_the_hero(void **state) {
    open_doorway(0.9, 1.25);
    watch(190, "up", 4, 0.35);
    assert_near(eye_at(1).forward.y, -0.3, 0.05);
}

static void it_comes_through_and_rises_when_the_hero_turns_behind_a_doorway(void **state) {
    open_doorway(1.6, 2.5);
    watch(52, "up", 4, 0.35);
    watch(90, "left", 1.1, 0.9);
    assert_true(distance(eye_at(1).position, pivot()) > 1.6);
}

static void it_rises_over_a_hero_whose_back_is_to_a_wall_and_comes_down_again(void **state) {
    YARD(HERO "," BLOCK_AT("wall", 0, 0, -6, 30, 6, 0.5));
    play("2");
    watch(150, "down", 1.45, 0.45);
    wu_vec rested = eye_at(1).position;
    watch(60, "", 1.5, 0.02);
    assert_near(distance(eye_at(1).position, rested), 0, 0.1);
    assert_near(wu_to_double(orbit()->pitch), 18, 0);
    watch(150, "up", 1.45, 0.45);
    assert_near(eye_at(1).forward.y, -0.309, 0.01);
    assert_near(eye_at(1).field_of_view, 55, 0.1);
}

static void it_swings_aside_from_a_wall_that_it_would_graze(void **state) {
    YARD(HERO "," BLOCK_AT("wall", 0.55, 0, 0, 0.5, 6, 30));
    play("2");
    watch(20, "~5,0", 2, 1.2);
    play("90");
    assert_near(wu_to_double(orbit()->turn), -15, 0.01);
    watch(60, "up", 4.5, 0.2);
}

static void the_hero_fades_by_degrees_as_the_eye_comes_near(void **state) {
    static const double distances[] = {2, 1.2, 0.7, 0.4}, fades[] = {0, 0.25, 0.75, 1};
    for (int i = 0; i < WU_COUNT(distances); i++) {
        YARD(HERO_WITH("", "'distance':%f", "", "'rules':[]"), distances[i]);
        play("1");
        assert_near(view().subject_fade, fades[i], 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_follows_through_a_doorway_that_is_hardly_higher_than_the_hero),
        GAME_TEST(it_comes_through_and_rises_when_the_hero_turns_behind_a_doorway),
        GAME_TEST(it_rises_over_a_hero_whose_back_is_to_a_wall_and_comes_down_again),
        GAME_TEST(it_swings_aside_from_a_wall_that_it_would_graze),
        GAME_TEST(the_hero_fades_by_degrees_as_the_eye_comes_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
