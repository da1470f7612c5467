// Boxes that are fitted to a mesh, and walking a bare model on them.
#include "support/dice.h"
#include "support/kits.h"

#include <math.h>

static void fit(const char *shapes) {
    put_json("thing.model.json", "{'shapes': [%s]}", shapes);
    put_kit(", 'thing': {'model': 'thing.model.json', 'free': true, 'overhang': 999}");
    open_scene(SCENE_OF("'thing'", ""));
}

static void a_doorway_stays_open(void **state) {
    fit("{'extrude': [[-1, 0], [-0.6, 0], [-0.6, 2.1], [0.6, 2.1], [0.6, 0], [1, 0], [1, 3], [-1, 3]], 'depth': 0.25}");
    assert_int_equal(box_count(), 3);
    assert_true(
        wu_box_is_free(world, (wu_box){place(-0.6, 0, -1), place(0.6, 2.1, 1)}, WU_LAYER_WORLD));
    assert_true(is_solid_at(0.61, 1, 0) && is_solid_at(0, 2.11, 0));
}

static void an_arch_lets_through_what_clears_its_curve(void **state) {
    fit("{'extrude': [[-1, 0], [-0.5, 0], [-0.5, 1.05], [-0.46, 1.18], [-0.35, 1.29], [-0.19, 1.35], [0, 1.38],"
        " [0.19, 1.35], [0.35, 1.29], [0.46, 1.18], [0.5, 1.05], [0.5, 0], [1, 0], [1, 2], [-1, 2]], 'depth': 0.5}");
    assert_true(
        wu_box_is_free(world, (wu_box){place(-0.3, 0, -1), place(0.3, 1.22, 1)}, WU_LAYER_WORLD));
    assert_true(is_solid_at(0, 1.5, 0) && is_solid_at(0.55, 1, 0));
}

static void stairs_become_steps(void **state) {
    const char *outline = "[0, 0], [2, 0]";
    for (int i = 8; i > 0; i--)
        outline = wu_arena_format(&test_arena, "%s, [%g, %g], [%g, %g]", outline, i * 0.25,
                                  i * 0.1875, (i - 1) * 0.25, i * 0.1875);
    fit(wu_arena_format(&test_arena, "{'extrude': [%s], 'depth': 2}", outline));
    assert_int_equal(box_count(), 8);
    for (int i = 0; i < 8; i++)
        assert_float_equal(ground_at(0.25 * i + 0.1, 0), (0.1875 * (i + 1)), 0.002);
}

static void a_slope_becomes_a_ramp(void **state) {
    fit("{'wedge': [2, 1.5, 4], 'at': [0, 0.75, 0], 'rotate': [0, 90, 0]}");
    assert_int_equal(box_count(), 1);
    assert_float_equal(ground_at(-1, 0), 1.125, 0.002);
}

static void a_sloping_bridge_leaves_room_beneath(void **state) {
    fit("{'box': [2, 0.2, 10], 'at': [0, 2, 0], 'rotate': [20, 0, 0]}");
    assert_float_equal(ground_at(0, -3), 3.198, 0.02);
    assert_false(is_solid_at(0, 2, -3));
}

static void collision_nodes_are_taken_as_they_are(void **state) {
    fit("{'sphere': 3}, {'wedge': [2, 1, 2], 'at': [0, 0.5, 0], 'collides': true}, {'from': [4, 0, 0], 'to': [5, 1, 1], 'collides': true}");
    assert_int_equal(box_count(), 2);
    assert_float_equal(ground_at(0, -0.5), 0.75, 0.002);
    assert_true(is_solid_at(4.5, 0.5, 0.5) && !is_solid_at(2, 0, 0));
}

static void bars_and_trim_make_no_boxes_of_their_own(void **state) {
    fit("{'box': [0.06, 2, 0.06], 'at': [0, 1, 0], 'repeat': 7, 'step': [0.3, 0, 0]}");
    assert_int_equal(box_count(), 1);
    fit("{'from': [-1, 0, -0.2], 'to': [1, 3, 0.2]}, {'box': [0.4, 0.2, 0.1], 'at': [0, 1, 0.2]}");
    assert_int_equal(box_count(), 1);
}

static void a_closed_room_stays_hollow_and_a_ball_does_not(void **state) {
    fit("{'box': [6, 0.2, 6], 'at': [0, 2, 0], 'mirror': 'y'}, {'box': [0.2, 4, 6], 'at': [3, 0, 0], 'mirror': 'x'},"
        "{'box': [6, 4, 0.2], 'at': [0, 0, 3], 'mirror': 'z'}, {'sphere': 1, 'at': [9, 0, 0]}");
    assert_true(wu_box_is_free(world, (wu_box){place(-2.85, -1.85, -2.85), place(2.85, 1.85, 2.85)},
                               WU_LAYER_WORLD));
    assert_true(is_solid_at(9, 0, 0));
}

static void a_face_with_no_thickness_is_a_floor(void **state) {
    fit("{'face': [[-3, 1, -3], [-3, 1, 3], [3, 1, 3], [3, 1, -3]]}");
    assert_int_equal(box_count(), 1);
    assert_float_equal(ground_at(2, 2), 1, 0.001);
}

static void the_tops_of_any_heap_of_blocks_are_followed(void **state) {
    uint64_t dice = 7;
    for (int round = 0; round < 12; round++) {
        double blocks[6][5];
        const char *shapes = "{'from': [-9, -1, -9], 'to': [9, 0, 9]}";
        for (int i = 0; i < 6; i++) {
            double *b = blocks[i];
            for (int j = 0; j < 5; j++)
                b[j] = (double)(j < 2 ? roll(&dice, -600, 300) : roll(&dice, 100, 300)) / 100;
            shapes = wu_arena_format(&test_arena, "%s, {'from': [%g, 0, %g], 'to': [%g, %g, %g]}",
                                     shapes, b[0], b[1], b[0] + b[2], b[4], b[1] + b[3]);
        }
        fit(shapes);
        assert_in_range(box_count(), 2, 40);
        for (int i = 0; i < 200; i++) {
            double x = (double)roll(&dice, -700, 700) / 100,
                   z = (double)roll(&dice, -700, 700) / 100;
            double least = 0, most = 0;
            for (int j = 0; j < 6; j++) {
                const double *b = blocks[j];
                double outside =
                    fmax(fmax(b[0] - x, x - b[0] - b[2]), fmax(b[1] - z, z - b[1] - b[3]));
                if (outside < -0.3) least = fmax(least, b[4]);
                if (outside < 0.4) most = fmax(most, b[4]);
            }
            if (ground_at(x, z) < least - 0.13 || ground_at(x, z) > most + 0.13)
                fail_msg("at %g, %g of %s: %g", x, z, shapes, ground_at(x, z));
        }
    }
}

#define HALL                                                                                          \
    "'shapes': [{'from': [-4, -0.5, -9], 'to': [4, 0, 9]}, {'from': [-4, 4, -9], 'to': [4, 4.5, 9]}," \
    " {'from': [-4, 0, -2.25], 'to': [4, 0.25, -2], 'repeat': 4, 'step': [0, 0.25, -0.25]},"          \
    " {'from': [-4, 0, -9], 'to': [4, 1, -3]}, {'from': [-4, 0, -9], 'to': [4, 4, -8]}]"

static void a_bare_model_is_walked_from_its_floor_and_not_its_roof(void **state) {
    put_json("hall.model.json", "{" HALL "}");
    open_game("hall.model.json");
    assert_place(position_of("player"), 0, 0, 0);
    play("150 up");
    assert_place(position_of("player"), 0, 1, -7.7);
}

static void a_bare_model_starts_at_its_player_and_again_after_a_fall(void **state) {
    put_json("hall.model.json", "{" HALL ", 'nodes': {'Player': {'pivot': [1, 0, 7]}}}");
    open_game("hall.model.json");
    assert_place(position_of("player"), 1, 0, 7);
    play("50 up");
    assert_true(position_of("player").z > wu_whole(9));
    play("120");
    assert_place(position_of("player"), 1, 0, 7);
}

static void a_bare_model_with_nowhere_to_stand_says_so(void **state) {
    put_json("pin.model.json", "{'shapes': [{'cylinder': [0.01, 0.2]}]}");
    assert_true(try_game("pin.model.json"));
    assert_problem("nowhere-to-stand", "pin.model.json");
    wu_problems_free(&test_problems);
    play("30");
    assert_true(((const wu_body *)component_of("player", &wu_body_component))->grounded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_doorway_stays_open),
        GAME_TEST(an_arch_lets_through_what_clears_its_curve),
        GAME_TEST(stairs_become_steps),
        GAME_TEST(a_slope_becomes_a_ramp),
        GAME_TEST(a_sloping_bridge_leaves_room_beneath),
        GAME_TEST(collision_nodes_are_taken_as_they_are),
        GAME_TEST(bars_and_trim_make_no_boxes_of_their_own),
        GAME_TEST(a_closed_room_stays_hollow_and_a_ball_does_not),
        GAME_TEST(a_face_with_no_thickness_is_a_floor),
        GAME_TEST(the_tops_of_any_heap_of_blocks_are_followed),
        GAME_TEST(a_bare_model_is_walked_from_its_floor_and_not_its_roof),
        GAME_TEST(a_bare_model_starts_at_its_player_and_again_after_a_fall),
        GAME_TEST(a_bare_model_with_nowhere_to_stand_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
