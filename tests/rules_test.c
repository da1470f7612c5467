#include "support/logic.h"

static void a_when_rule_goes_off_each_time_it_turns_true(void **state) {
    open_scene(
        "{'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': [{'do': 'count', 'name': 'n'}]}]}");
    play("5 jump; 5; 5 jump");
    assert_true(counter("n") == 2);
}

static void a_wait_holds_back_what_follows_in_nested_lists(void **state) {
    open_scene("{'build': [{'do': 'if', 'test': {'is': 'not', 'test': {'is': 'flag', 'name': 'n'}},"
               " 'then': [{'do': 'wait', 'seconds': 0.5}, {'do': 'count', 'name': 'n'}],"
               " 'else': [{'do': 'count', 'name': 'n', 'by': 100}]},"
               " {'do': 'wait', 'seconds': 0}, {'do': 'count', 'name': 'n', 'by': 10}]}");
    play("29");
    assert_true(counter("n") == 0);
    play("1");
    assert_true(counter("n") == 1);
    play("1");
    assert_true(counter("n") == 11);
}

static void a_wait_ends_with_its_owner(void **state) {
    open_scene(
        "{'entities': [{'name': 'a', 'build': [{'do': 'wait', 'seconds': 1}, {'do': 'count', 'name': 'n'}]}],"
        " 'build': [{'do': 'wait', 'seconds': 0.5}, {'do': 'despawn', 'target': 'a'}]}");
    play("100");
    assert_false(exists("a"));
    assert_true(counter("n") == 0);
}

static void events_reach_their_entity_then_the_scene_by_party(void **state) {
    open_scene(
        "{'entities': [{'name': 'bell', 'rules': ["
        "  {'on': 'ring', 'with': 'ann', 'run': [{'do': 'count', 'name': 'by_ann'}]}]},"
        " {'name': 'ann', 'build': [{'do': 'send', 'event': 'ring', 'target': 'bell'}]},"
        " {'name': 'bob', 'build': [{'do': 'send', 'event': 'ring', 'target': 'bell'}, {'do': 'send', 'event': 'ring'}]}],"
        " 'rules': [{'on': 'ring', 'from': 'bell', 'run': [{'do': 'count', 'name': 'rung'}, {'do': 'despawn', 'target': 'other'}]}]}");
    play("1");
    assert_true(counter("by_ann") == 1 && counter("rung") == 2);
    assert_true(exists("bell") && !exists("ann") && !exists("bob"));
}

static void any_field_can_be_set_changed_and_tested(void **state) {
    open_scene(
        "{'entities': [{'name': 'a', 'at': [3, 4], 'components': {'drift': {}}, 'build': ["
        " {'do': 'set', 'field': 'drift.velocity', 'to': [30, 0]},"
        " {'do': 'change', 'field': 'drift.velocity.x', 'times': 3, 'by': -30}],"
        " 'rules': [{'when': {'is': 'all', 'of': [{'is': 'field', 'field': 'transform.position.x', 'above': 12.5},"
        " {'is': 'field', 'field': 'drift.edges', 'equals': 'pass'}]},"
        " 'run': [{'do': 'set', 'field': 'drift.velocity.x', 'to': 0}]}]}]}");
    play("30");
    assert_int_equal(position_of("a").x, wu_whole(13));
}

static void counters_on_the_game_outlast_the_scene(void **state) {
    put_json("game.json",
             "{'scene': 'main.scene.json', 'components': {'blackboard': {'lives': 3}}}");
    put_json(
        "next.scene.json",
        "{'entities': [{'name': 'here'}], 'rules': [{'on': 'scene_started', 'run': [{'do': 'count', 'name': 'lives', 'by': 10}]}]}");
    open_scene(
        "{'entities': [{'name': 'old'}], 'rules': [{'when': {'is': 'pressed', 'action': 'up'},"
        " 'run': [{'do': 'count', 'name': 'lives', 'by': -1}, {'do': 'go_to_scene', 'scene': 'next.scene.json'}]}]}");
    play("2; 2 up");
    assert_true(exists("here") && !exists("old"));
    assert_true(counter("lives") == 12);
}

static void a_spawned_prefab_is_built_at_its_place(void **state) {
    put_json(
        "egg.prefab.json",
        "{'name': 'egg', 'build': [{'do': 'teleport', 'target': 'other', 'to': 'self', 'offset': [0, 1]}]}");
    open_scene(
        "{'entities': [{'name': 'hen', 'at': [10, 20], 'build': [{'do': 'spawn', 'prefab': 'egg.prefab.json', 'offset': [5, 0]}]}]}");
    assert_int_equal(position_of("egg").x, wu_whole(15));
    assert_int_equal(position_of("hen").y, wu_whole(21));
}

static void runaway_spawning_and_events_are_stopped_with_a_message(void **state) {
    put_json(
        "a.prefab.json",
        "{'build': [{'do': 'spawn', 'prefab': 'a.prefab.json'}, {'do': 'spawn', 'prefab': 'a.prefab.json'}]}");
    assert_false(try_scene("{'entities': ['a.prefab.json']}"));
    assert_problem("game-failed", "spawns itself");
    assert_true(try_scene(
        "{'build': [{'do': 'send', 'event': 'e'}], 'rules': [{'on': 'e', 'run': [{'do': 'send', 'event': 'e'}]}]}"));
    assert_false(wu_game_step(game, &(wu_input){0}, &test_problems));
    assert_problem("game-failed", "set each other off");
}

static void a_rule_picks_events_by_their_detail(void **state) {
    open_scene(
        "{'build': [{'do': 'send', 'event': 'e', 'detail': 'a'}, {'do': 'send', 'event': 'e', 'detail': 'b'}],"
        " 'rules': [{'on': 'e', 'detail': 'b', 'run': [{'do': 'count', 'name': 'n'}]}]}");
    play("1");
    assert_true(counter("n") == 1);
}

static void observers_hear_a_component_come_change_and_go(void **state) {
    open_scene(
        "{'entities': [{'name': 'a', 'components': {'drift': {}, 'shape': {}}, 'rules': ["
        " {'when': {'is': 'held', 'action': 'up'}, 'run': [{'do': 'change', 'field': 'drift.velocity.x', 'by': 1},"
        "  {'do': 'change', 'field': 'drift.velocity.y', 'by': 1}, {'do': 'count', 'name': 'own', 'target': 'self'}]},"
        " {'when': {'is': 'held', 'action': 'down'}, 'run': [{'do': 'despawn'}]}]}], 'rules': ["
        " {'on': 'added', 'component': 'drift', 'run': [{'do': 'count', 'name': 'added'}]},"
        " {'on': 'changed', 'component': 'drift', 'run': [{'do': 'count', 'name': 'changed'}]},"
        " {'on': 'changed', 'component': 'blackboard', 'from': 'a', 'run': [{'do': 'count', 'name': 'noted'}]},"
        " {'on': 'removed', 'component': 'drift', 'run': [{'do': 'count', 'name': 'removed'}]}]}");
    play("5");
    assert_true(counter("added") == 1 && counter("changed") == 0);
    play("5 up; 5; 5 up");
    assert_true(counter("changed") == 2 && counter("noted") == 2 && counter("removed") == 0);
    play("1 down");
    assert_true(counter("removed") == 1);
    assert_int_equal(events_seen("removed"), 2); // the shape is not observed
}

static void mistakes_in_rules_are_found_at_load(void **state) {
    assert_false(try_scene("{'rules': [{'run': []},\n"
                           "{'on': 'x', 'run': [{'do': 'despwan'},\n"
                           "{'do': 'set', 'field': 'sprite.tnit', 'to': 1},\n"
                           "{'do': 'set', 'field': 'sprite.tint', 'to': 1},\n"
                           "{'do': 'change', 'field': 'sprite.clip'}]},\n"
                           "{'when': {'is': 'held', 'action': 'jmup'}, 'run': []}]}"));
    assert_problem("bad-rule", ":1:12: ");
    assert_problem("unknown-block",
                   ":2:28: \"despwan\" is not an action; did you mean \"despawn\"?");
    assert_problem("unknown-key",
                   ":3:24: \"tnit\" is not a field of sprite; did you mean \"tint\"?");
    assert_problem("wrong-type", ":4:45: \"to\" is a number; write a colour");
    assert_problem("wrong-type", ":5:27: \"sprite.clip\" is not a number");
    assert_problem("unknown-word",
                   ":6:35: game.json declares no input action \"jmup\"; did you mean \"jump\"?");
}

static void a_name_can_come_from_the_blackboard(void **state) {
    open_scene(
        "{'components': {'blackboard': {'sets': 'east', 'none': ''}}, 'build': ["
        " {'do': 'count', 'name': '$sets', 'by': 2}, {'do': 'set_flag', 'name': '$none'},"
        " {'do': 'if', 'test': {'is': 'flag', 'name': '$sets'}, 'then': [{'do': 'count', 'name': '$sets'}]},"
        " {'do': 'if', 'test': {'is': 'flag', 'name': '$none'}, 'then': [{'do': 'count', 'name': 'east'}]}]}");
    play("1");
    assert_true(counter("east") == 3);
}

static void anyone_asks_each_entity_with_a_component(void **state) {
    open_scene(
        "{'entities': [{'components': {'health': 1}}, {'components': {'health': 5}}, {'components': {'health': 6}}], 'rules': ["
        " {'when': {'is': 'anyone', 'with': 'health', 'at_least': 2, 'test': {'is': 'health', 'target': 'other', 'at_least': 5}}, 'run': [{'do': 'count', 'name': 'n'}]},"
        " {'when': {'is': 'anyone', 'with': 'health', 'at_least': 2, 'test': {'is': 'health', 'target': 'other', 'at_least': 6}}, 'run': [{'do': 'count', 'name': 'n', 'by': 10}]}]}");
    play("2");
    assert_true(counter("n") == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_when_rule_goes_off_each_time_it_turns_true),
        GAME_TEST(a_wait_holds_back_what_follows_in_nested_lists),
        GAME_TEST(a_wait_ends_with_its_owner),
        GAME_TEST(events_reach_their_entity_then_the_scene_by_party),
        GAME_TEST(any_field_can_be_set_changed_and_tested),
        GAME_TEST(counters_on_the_game_outlast_the_scene),
        GAME_TEST(a_spawned_prefab_is_built_at_its_place),
        GAME_TEST(runaway_spawning_and_events_are_stopped_with_a_message),
        GAME_TEST(a_rule_picks_events_by_their_detail),
        GAME_TEST(observers_hear_a_component_come_change_and_go),
        GAME_TEST(a_name_can_come_from_the_blackboard),
        GAME_TEST(anyone_asks_each_entity_with_a_component),
        GAME_TEST(mistakes_in_rules_are_found_at_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
