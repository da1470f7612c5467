// What is said of a kit or a placement that is wrong.
#include "support/kits.h"

static void try_kit(const char *more) {
    wu_problems_free(&test_problems);
    put_kit(more);
    try_scene(SCENE_OF("", ""));
}

#define TRY_PIECES(pieces, keys)                                                                   \
    (wu_problems_free(&test_problems), try_scene(SCENE_OF(pieces, keys)))

static void a_solid_piece_at_an_angle_is_an_error(void **state) {
    put_kit(", 'nook': {'pieces': ['wall']}, 'post': {'pieces': [{'components': {'solid': {}}}]}");
    assert_false(TRY_PIECES("{'piece': 'nook', 'at': [1, 0, 1], 'turn': 45}", ""));
    assert_problem("solid-at-angle",
                   "\"wall\" is solid, and its boxes cannot be turned by 45 degrees");
    assert_false(TRY_PIECES("{'piece': 'wall', 'at': [1, 0, 1], 'roll': 5}", ""));
    assert_problem("solid-at-angle", "tilted");
    assert_false(TRY_PIECES("{'piece': 'post', 'turn': 10}", ""));
    assert_problem("solid-at-angle", "a marker with \"solid\"");
    assert_false(TRY_PIECES("", ", 'entities': [{'turn': 30, 'components': {'solid': {}}}]"));
    assert_problem("solid-at-angle", "cannot turn by 30 degrees");
    TRY_PIECES(
        "{'piece': 'pebble', 'turn': 33, 'tilt': 5}, {'piece': 'wall', 'turn': 45, 'solid': false}",
        "");
    assert_no_problems();
}

static void a_cycle_is_spelt_out(void **state) {
    try_kit(", 'a': {'pieces': ['b']}, 'b': {'variants': ['wall', 'a']}");
    assert_problem("cycle", "a -> b -> a");
}

static void nesting_and_counts_have_limits(void **state) {
    const char *more = ", 'p0': {'pieces': ['wall']}";
    for (int i = 1; i < 40; i++)
        more = wu_arena_format(&test_arena, "%s, 'p%d': {'pieces': ['p%d']}", more, i, i - 1);
    try_kit(more);
    assert_problem("too-deep", "over 32");
    put_kit("");
    assert_false(TRY_PIECES("{'piece': 'floor', 'at': [1, 0, 1], 'to': [1e9, 1e9, 1e9]}", ""));
    assert_problem("too-large", "2097152");
}

static void misspelt_names_get_suggestions(void **state) {
    put_kit("");
    assert_false(TRY_PIECES("{'piece': 'flor'}", ""));
    assert_problem("unknown-piece", "did you mean \"floor\"");
    TRY_PIECES("{'piece': 'pebble', 'colors': {'rok': '#f00'}, 'layer': 'decor'}",
               ", 'piece_layers': {'dekor': {}}");
    assert_problem("unknown-material", "did you mean \"rock\"");
    assert_problem("unknown-layer", "dekor");
    try_kit(", 'odd': {'model': 'slab.model.json', 'node': 'lid'}");
    assert_problem("unknown-node", "slab.model.json has no node \"lid\"");
}

static void a_wrong_pivot_is_given_the_right_one(void **state) {
    put_json("corner.model.json", "{'shapes': [{'from': [0, 0, 0], 'to': [4, 6, 4]}]}");
    try_kit(", 'odd': {'model': 'corner.model.json'}");
    assert_problem("out-of-cells", "\"cells\": [2, 2, 2] or a \"scale\"");
    try_kit(", 'odd': {'model': 'corner.model.json', 'scale': 0.5, 'turn': 90}");
    assert_problem("out-of-cells", "give it \"pivot\": [2, 0, 2]");
    try_kit(
        ", 'odd': {'model': 'corner.model.json', 'scale': 0.5, 'turn': 90, 'pivot': [2, 0, 2]}");
    assert_no_problems();
    try_kit(", 'odd': {'model': 'corner.model.json', 'free': true, 'pivot': [20, 0, 0]}");
    assert_problem("far-pivot", "give it \"pivot\": [2, 0, 2]");
}

static void a_box_that_sticks_out_is_warned_of(void **state) {
    try_kit(", 'odd': {'boxes': [{'from': [-1, 0, -1], 'to': [1.5, 1, 1]}]}");
    assert_problem("out-of-cells", "a box of \"odd\" sticks 0.5 m out of its cells toward +x");
    try_kit(", 'odd': {'overhang': 0.5, 'boxes': [{'from': [-1, 0, -1], 'to': [1.5, 1, 1]}]}");
    assert_no_problems();
}

static void a_piece_off_the_grid_is_told_where_to_go(void **state) {
    put_kit(", 'wide': {'model': 'slab.model.json', 'cells': [2, 1, 1]}");
    TRY_PIECES("{'piece': 'floor', 'at': [1.25, 0, 1], 'to': [9.25, 0, 1]}", "");
    assert_problem("off-grid", "move it by [-0.25, 0, 0]");
    assert_int_equal(test_problems.count, 1);
    TRY_PIECES("{'piece': 'wide', 'at': [2, 0, 1], 'turn': 90}", "");
    assert_problem("off-grid", "\"wide\" at [2, 0, 1]");
    TRY_PIECES(
        "{'piece': 'wide', 'at': [-1, 1.5, -2], 'turn': 90}, {'piece': 'floor', 'free': true}", "");
    assert_no_problems();
}

static void pieces_in_one_place_are_warned_of(void **state) {
    put_kit(", 'ice': 'slab.model.json'");
    TRY_PIECES(
        "{'piece': 'floor', 'at': [1, 0, 1], 'to': [5, 0, 5]},\n{'piece': 'ice', 'at': [3, 0, 3], 'turn': 90}",
        "");
    assert_problem("duplicate-piece",
                   ":2:1: \"ice\" at [3, 0, 3] lies in the same place as \"floor\" from line 1");
    TRY_PIECES("{'piece': 'wall', 'at': [1, 0, 1]}, {'piece': 'wall', 'at': [1, 0, 1], 'turn': 90},"
               "{'piece': 'wall', 'at': [1, 0, -1], 'turn': 180}",
               "");
    assert_no_problems();
}

static void keys_that_disagree_are_errors(void **state) {
    put_kit("");
    assert_false(TRY_PIECES("{'piece': 'pebble', 'repeat': 3}", ""));
    assert_problem("conflict", "add a \"step\"");
    assert_false(TRY_PIECES("{'piece': 'pebble', 'components': {}}", ""));
    assert_problem("conflict", "is for a marker");
    assert_false(TRY_PIECES("{'at': [1, 0, 1]}", ""));
    assert_problem("missing-key", "places nothing");
    assert_false(try_scene("{'pieces': ['floor']}"));
    assert_problem("not-3d", "stock/3d/scene.prefab.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_solid_piece_at_an_angle_is_an_error),
        GAME_TEST(a_cycle_is_spelt_out),
        GAME_TEST(nesting_and_counts_have_limits),
        GAME_TEST(misspelt_names_get_suggestions),
        GAME_TEST(a_wrong_pivot_is_given_the_right_one),
        GAME_TEST(a_box_that_sticks_out_is_warned_of),
        GAME_TEST(a_piece_off_the_grid_is_told_where_to_go),
        GAME_TEST(pieces_in_one_place_are_warned_of),
        GAME_TEST(keys_that_disagree_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
