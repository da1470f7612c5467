// Placing a kit's pieces: what collides, and what is spawned.
#include "support/edit.h"
#include "support/kits.h"

#include "windup/combat.h"
#include "world/orientation.h"

static void a_fill_becomes_one_box_that_every_query_sees(void **state) {
    put_kit("");
    open_scene(
        SCENE_OF("{'piece': 'floor', 'at': [1, 0, 1], 'to': [11, 0, 7]}",
                 ", 'entities': [{'name': 'box', 'at': [5, 2, 5], 'components': {'body': {}}}]"));
    assert_int_equal(box_count(), 1);
    assert_place(box_at(0)->box.min, 0, -0.25, 0);
    assert_place(box_at(0)->box.max, 12, 0, 8);
    assert_true(wu_has_solids(world));
    assert_true(is_solid_at(11.9, -0.1, 7.9));
    assert_true(ground_at(12.1, 1) < -50);
    for (int tick = 0; tick < 40; tick++) wu_game_step_twice(game, &(wu_input){0}, &test_problems);
    assert_no_problems();
    const wu_body *body = component_of("box", &wu_body_component);
    assert_true(body->grounded);
    assert_string_equal(body->material, "stone");
    assert_place(position_of("box"), 5, 0, 5);
}

static void boxes_of_other_materials_stay_apart(void **state) {
    put_kit(", 'ice': {'model': 'slab.model.json', 'material': 'ice'}");
    open_scene(SCENE_OF("{'piece': 'floor', 'at': [1, 0, 1], 'repeat': 2, 'step': [2, 0, 0]},"
                        "{'piece': 'ice', 'at': [5, 0, 1]}",
                        ""));
    assert_int_equal(box_count(), 2);
}

static void boxes_and_ramps_turn_by_quarters(void **state) {
    put_kit(", 'ramp': {'boxes': [{'from': [-1, 0, -1], 'to': [1, 1, 1], 'ramp': 'rises_back'}]}");
    // Where a ramp at [1, 0, 1] is three quarters of the way up.
    const double high[4][2] = {{1, 0.5}, {0.5, 1}, {1, 1.5}, {1.5, 1}};
    for (int i = 0; i < 4; i++) {
        open_scene(SCENE_OF("{'piece': 'ramp', 'at': [1, 0, 1], 'turn': %d},"
                            "{'piece': 'wall', 'at': [11, 0, 1], 'turn': %d}",
                            ""),
                   90 * i, 90 * i - 360);
        assert_float_equal(ground_at(high[i][0], high[i][1]), 0.75, 0.001);
        assert_true(is_solid_at(11 + (high[i][0] - 1) * 1.8, 1, 1 + (high[i][1] - 1) * 1.8));
    }
}

static void a_body_walks_up_a_ramp_of_a_kit_and_keeps_to_it_going_down(void **state) {
    put_kit(", 'ramp': {'boxes': [{'from': [-1, 0, -1], 'to': [1, 1, 1], 'ramp': 'rises_right'}]}");
    open_scene(SCENE_OF(
        "{'piece': 'floor', 'at': [1, 0, 1], 'to': [5, 0, 1]}, {'piece': 'ramp', 'at': [3, 0, 1]},"
        "{'name': 'box', 'at': [1, 0, 1], 'components': {'body': {'size': [0.5, 1, 0.5]}}}",
        ""));
    play("2");
    for (int tick = 0; tick < 80; tick++) {
        ((wu_body *)component_of("box", &wu_body_component))->velocity.x =
            wu_whole(tick < 40 ? 3 : -3);
        play("1");
        assert_true(((wu_body *)component_of("box", &wu_body_component))->grounded);
        if (tick == 39) assert_true(position_of("box").y > WU_ONE / 2);
    }
    assert_int_equal(position_of("box").y, 0);
}

static void assemblies_nest_with_their_markers(void **state) {
    put_json("gate.prefab.json",
             "{'components': {'solid': {'size': [2, 3, 0.5], 'offset': [0, 0, 1]}, 'health': 1}}");
    put_kit(
        ", 'alcove': {'pieces': ['floor', {'piece': 'wall', 'turn': 90},"
        "  {'prefab': 'gate.prefab.json', 'id': 'gate', 'at': [0, 0, 0.5], 'components': {'health': 7}}]},"
        " 'pair': {'pieces': [{'piece': 'alcove', 'id': 'left', 'at': [-1, 0, 0]},"
        "  {'piece': 'alcove', 'id': 'right', 'at': [1, 0, 0], 'turn': 180}]}");
    open_scene(SCENE_OF("{'piece': 'pair', 'at': [1, 3, 10], 'turn': 90}", ""));
    assert_int_equal(box_count(), 3);
    assert_true(is_solid_at(1, 4, 11.9) && is_solid_at(1, 4, 8.1));
    assert_place(position_of("left_gate"), 1.5, 3, 11);
    assert_place(position_of("right_gate"), 0.5, 3, 9);
    assert_int_equal(wu_turn_of(world, named("right_gate")), wu_whole(-90));
    const wu_solid *solid = component_of("left_gate", &wu_solid_component);
    assert_place(solid->size, 0.5, 3, 2);
    assert_place(solid->offset, 1, 0, 0);
    assert_int_equal(((wu_health *)component_of("left_gate", &wu_health_component))->max,
                     wu_whole(7));
}

static void an_assembly_fills_by_the_cells_of_what_is_in_it(void **state) {
    put_kit(", 'long': {'pieces': [{'piece': 'floor', 'at': [-1, 0, 0], 'to': [1, 0, 0]}]}");
    open_scene(SCENE_OF("{'piece': 'long', 'at': [1, 0, 2], 'to': [3, 0, 10], 'turn': 90}", ""));
    assert_int_equal(box_count(), 1);
    assert_place(box_at(0)->box.max, 4, 0, 12);
}

static void a_kit_that_extends_another_swaps_pieces_inside_its_assemblies(void **state) {
    put_kit(", 'room': {'pieces': ['floor']}");
    put_json("b.kit.json", "{'extends': 'a.kit.json', 'pieces': {'floor': {'material': 'ice'}}}");
    open_scene(
        "{'extends': 'stock/3d/scene.prefab.json', 'kit': 'b.kit.json', 'pieces': [{'piece': 'room', 'at': [1, 0, 1]}]}");
    assert_string_equal(box_at(0)->material, "ice");
}

static void a_foreign_model_is_put_right_by_node_pivot_scale_and_turn(void **state) {
    put_json("set.model.json",
             "{'nodes': {'other': {'shapes': [{'box': [9, 9, 9]}]},"
             " 'wall': {'pivot': [20, 0, 0], 'shapes': [{'from': [20, 0, 0], 'to': [20.5, 6, 4]}]},"
             " 'flag': {'parent': 'wall', 'shapes': [{'box': [9, 9, 9]}]}}}");
    put_kit(
        ", 'odd': {'model': 'set.model.json', 'node': 'wall', 'without': ['flag'], 'pivot': [2, 0, 2], 'scale': 0.5, 'turn': -90}");
    open_scene(SCENE_OF("{'piece': 'odd', 'at': [1, 0, 1]}", ""));
    assert_int_equal(box_count(), 1);
    assert_place(box_at(0)->box.min, 0, 0, 0);
    assert_place(box_at(0)->box.max, 2, 3, 0.25);
}

static uint64_t holes_in_row(void) {
    uint64_t holes = 0;
    for (int i = 0; i < 64; i++) holes |= (uint64_t)(ground_at(1 + 2 * i, 1) < -1) << i;
    return holes;
}

static void variants_follow_their_weights_and_stay_at_their_places(void **state) {
    put_kit(", 'ruin': {'variants': [{'piece': 'floor', 'weight': 3}, {}]}");
    open_scene(SCENE_OF("{'piece': 'ruin', 'at': [1, 0, 1], 'to': [127, 0, 63]}", ""));
    int holes = 0;
    for (int z = 1; z < 64; z += 2)
        for (int x = 1; x < 128; x += 2) holes += ground_at(x, z) < -1;
    assert_in_range(holes, 512 - 60, 512 + 60);
    uint64_t row = holes_in_row();
    open_scene(SCENE_OF(
        "{'piece': 'ruin', 'at': [1, 0, 9]}, {'piece': 'ruin', 'at': [127, 0, 1], 'to': [-9, 0, 1]}",
        ""));
    assert_int_equal(holes_in_row(), row);
    open_scene(
        SCENE_OF("{'piece': 'ruin', 'at': [1, 0, 1], 'to': [127, 0, 1]}", ", 'piece_seed': 1"));
    assert_int_not_equal(holes_in_row(), row);
}

static void a_layer_can_lose_its_boxes_and_markers(void **state) {
    put_kit(", 'nook': {'pieces': ['wall', {'name': 'guard'}]}");
    open_scene(SCENE_OF(
        "{'piece': 'nook', 'at': [1, 0, 1], 'layer': 'later'}, {'piece': 'floor', 'at': [1, 0, 1], 'layer': 'glass'}",
        ", 'piece_layers': {'later': {'solid': false, 'spawns': false}, 'glass': {'visible': false}}"));
    assert_int_equal(box_count(), 1);
    assert_string_equal(box_at(0)->material, "stone");
    assert_int_equal(count_named("guard"), 0);
}

static void a_placed_entity_turns_with_all_that_has_a_direction(void **state) {
    open_scene(
        "{'extends': 'stock/3d/scene.prefab.json', 'entities': [{'name': 'lift', 'turn': 90, 'components': {"
        " 'solid': {'size': [1, 1, 4], 'ramp': 'rises_front'}, 'trigger': {'size': [2, 1, 1], 'offset': [1, 0, 0]},"
        " 'waypoints': {'points': [[0, 0, 0], [0, 0, 60]], 'speed': 60}}}]}");
    assert_int_equal(wu_turn_of(world, named("lift")), wu_whole(90));
    assert_float_equal(ground_at(1, 0), 0.75, 0.001);
    const wu_trigger *trigger = component_of("lift", &wu_trigger_component);
    assert_place(trigger->size, 1, 1, 2);
    assert_place(trigger->offset, 0, 0, -1);
    play("10");
    assert_true(position_of("lift").x > wu_whole(5) && !position_of("lift").z);
}

static void the_boxes_of_children_turn_with_their_parent(void **state) {
    open_scene(
        "{'extends': 'stock/3d/scene.prefab.json', 'entities': [{'turn': 90, 'components': {'children': ["
        "{'name': 'bar', 'at': [0, 0, 3], 'components': {'solid': {'size': [4, 1, 1]}}}]}}]}");
    play("1");
    assert_int_equal(wu_turn_of(world, named("bar")), wu_whole(90));
    assert_true(is_solid_at(3, 0.5, 1.9) && !is_solid_at(4, 0.5, 0));
}

static void ids_tell_depths_apart_in_3d(void **state) {
    put_kit("");
    open_scene(SCENE_OF("{'name': 'coin', 'at': [1, 0, 2], 'repeat': 2, 'step': [0, 0, -5]}", ""));
    assert_place(position_of("coin@1,0,-3"), 1, 0, -3);
    assert_place(position_of("coin@1,0,2"), 1, 0, 2);
}

static size_t snapshot_size(void) {
    wu_snapshot snapshot = {0};
    play("2");
    wu_take_snapshot(world, &snapshot);
    free(snapshot.bytes);
    return snapshot.size;
}

static void snapshots_do_not_grow_with_the_pieces(void **state) {
    put_kit("");
#define WALLS                                                                                                \
    SCENE_OF(                                                                                                \
        "{'piece': 'wall', 'at': [1, 0, 1], 'repeat': %d, 'step': [0, 0, 2]}, {'components': {'body': {}}}", \
        "")
    open_scene(WALLS, 1);
    size_t small = snapshot_size();
    open_scene(WALLS, 2000);
    assert_int_equal(box_count(), 2000);
    assert_int_equal(snapshot_size(), small);
}

static void an_edited_kit_collides_at_once(void **state) {
    put_kit("");
    open_run(SCENE_OF(
        "{'piece': 'floor', 'at': [1, 0, 1]}, {'name': 'box', 'at': [1, 0, 1], 'components': {'body': {}}}",
        ""));
    hold("", 5);
    edit("slab.model.json", "'from': [-1, -0.25, -1], 'to': [1, 0, 1]",
         "'from': [-1, -0.25, -1], 'to': [1, -0.125, 1]");
    hold("", 30);
    assert_place(position_of("box"), 1, -0.125, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_fill_becomes_one_box_that_every_query_sees),
        GAME_TEST(boxes_of_other_materials_stay_apart),
        GAME_TEST(boxes_and_ramps_turn_by_quarters),
        GAME_TEST(a_body_walks_up_a_ramp_of_a_kit_and_keeps_to_it_going_down),
        GAME_TEST(assemblies_nest_with_their_markers),
        GAME_TEST(an_assembly_fills_by_the_cells_of_what_is_in_it),
        GAME_TEST(a_kit_that_extends_another_swaps_pieces_inside_its_assemblies),
        GAME_TEST(a_foreign_model_is_put_right_by_node_pivot_scale_and_turn),
        GAME_TEST(variants_follow_their_weights_and_stay_at_their_places),
        GAME_TEST(a_layer_can_lose_its_boxes_and_markers),
        GAME_TEST(a_placed_entity_turns_with_all_that_has_a_direction),
        GAME_TEST(the_boxes_of_children_turn_with_their_parent),
        GAME_TEST(ids_tell_depths_apart_in_3d),
        GAME_TEST(snapshots_do_not_grow_with_the_pieces),
        RUN_TEST(an_edited_kit_collides_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
