#include "support/logic.h"

#include "logic/machines.h"
#include "play/game.h"
#include "world/state.h"

#define ACTOR(machines) "{'name': 'a', 'components': {'machines': " machines "}}"
#define ONE_ACTOR "{'entities': [" ACTOR("{'m': 'm.machine.json'}") "]}"

static void assert_states(const char *name, const char *expected) {
    wu_buffer text = {0};
    wu_machine_states(world, named(name), &text);
    const char *states = wu_arena_format(&test_arena, "%s", text.bytes ? text.bytes : "");
    free(text.bytes);
    assert_string_equal(states, expected);
}

static void send(const char *event, const char *other) {
    wu_emit(world, wu_intern(wu_world_registry(world), event), named("a"),
            other ? named(other) : WU_NOBODY);
    play("1");
}

static void a_timed_state_ticks_for_just_that_long(void **state) {
    put_json(
        "m.machine.json",
        "{'states': {'x': {'enter': [" TRACE(1) "], 'tick': [" COUNT("x") "], 'leave': [" TRACE(
            2) "],"
               " 'transitions': [{'after': 0.5, 'to': 'y', 'run': [" TRACE(
                   3) "]}]},"
                      " 'y': {'enter': [" TRACE(4) "], 'tick': [" COUNT("y") "]}}}");
    open_scene(ONE_ACTOR);
    play("30");
    assert_states("a", "m: x");
    assert_int_equal(counter("trace"), 1);
    play("5");
    assert_states("a", "m: y");
    assert_int_equal(counter("trace"), 1234);
    assert_int_equal(counter("x"), 30);
    assert_int_equal(counter("y"), 5);
}

static void a_transition_needs_all_that_it_gives(void **state) {
    put_json(
        "m.machine.json",
        "{'start': 'x', 'states': {'z': {}, 'x': {'transitions': [{'after': 0.1, 'when': " HELD(
            "up") ", 'to': 'y'}]},"
                  " 'y': {'transitions': [{'on': 'poke', 'with': 'b', 'to': 'z',"
                  "  'run': [{'do': 'despawn', 'target': 'other'}]}]}}}");
    open_scene(
        "{'entities': [{'name': 'b'}, {'name': 'c'}, " ACTOR("{'m': 'm.machine.json'}") "]}");
    play("5 up; 10");
    send("poke", "b");
    assert_states("a", "m: x");
    play("1 up");
    send("poke", "c");
    assert_states("a", "m: y");
    send("poke", "b");
    assert_states("a", "m: z");
    assert_false(exists("b"));
}

static void transitions_from_any_state_come_first_and_do_not_reenter(void **state) {
    put_json("m.machine.json",
             "{'states': {'x': {'transitions': [{'when': " HELD(
                 "up") ", 'to': 'dead'}]},"
                       " 'hurt': {'enter': [" COUNT(
                           "hurt") "], 'transitions': [{'on': 'die', 'to': 'dead'}]}, 'dead': {}},"
                                   " 'from_any': [{'when': " HELD(
                                       "up") ", 'to': 'hurt', 'except': ['dead']}]}");
    open_scene(ONE_ACTOR);
    play("1; 10 up");
    assert_states("a", "m: hurt");
    assert_int_equal(counter("hurt"), 1);
    send("die", NULL);
    play("5 up");
    assert_states("a", "m: dead");
}

static void a_wait_is_dropped_with_its_state_even_if_that_comes_again(void **state) {
    put_json("m.machine.json",
             "{'states': {'x': {'enter': [{'do': 'wait', 'seconds': 0.5}, " COUNT(
                 "entered") "],"
                            " 'leave': [{'do': 'wait', 'seconds': 0.5}, " COUNT(
                                "left") "],"
                                        " 'transitions': [{'on': 'again', 'to': 'x'}]}}}");
    open_scene(ONE_ACTOR);
    play("20");
    send("again", NULL);
    play("29");
    assert_int_equal(counter("entered"), 0);
    play("50");
    assert_int_equal(counter("entered"), 1);
    assert_int_equal(counter("left"), 1);
}

static void machines_on_one_entity_watch_and_steer_each_other(void **state) {
    put_json(
        "m.machine.json",
        "{'states': {'calm': {'transitions': [{'when': " HELD(
            "up") ", 'to': 'angry'}]},"
                  " 'angry': {'transitions': [{'when': {'is': 'in_state', 'machine': 'legs', 'state': 'run'}, 'to': 'done'}]}, 'done': {}}}");
    put_json("legs.machine.json",
             "{'states': {'stand': {'leave': [" COUNT("left") "]}, 'run': {}}}");
    open_scene("{'entities': [" ACTOR(
        "{'m': 'm.machine.json', 'legs': 'legs.machine.json'}") "],"
                                                                " 'rules': [{'on': 'state_entered', 'detail': 'angry', 'run': [{'do': 'set_state', 'state': 'run', 'target': 'sender'}]}]}");
    play("3; 1 up");
    assert_states("a", "m: angry, legs: stand");
    play("2");
    assert_states("a", "m: done, legs: run");
    assert_int_equal(counter("left"), 1);
    check_game();
    assert_no_problems();
}

static void actions_may_move_remove_or_despawn_their_own_machines(void **state) {
    put_json(
        "m.machine.json",
        "{'states': {'x': {'enter': [" COUNT(
            "born") "], 'tick': ["
                    " {'do': 'spawn', 'prefab': 'p.prefab.json'}], 'transitions': [{'after': 0.04, 'to': 'y'}]},"
                    " 'y': {'enter': [{'do': 'choose', 'of': [[{'do': 'despawn'}], [{'do': 'remove', 'component': 'machines'}]]}],"
                    " 'tick': [" COUNT("too_late") "]}}}");
    put_json("idle.machine.json", "{'states': {'x': {'tick': [" COUNT("idle") "]}}}");
    put_json("p.prefab.json",
             "{'components': {'machines': {'m': 'm.machine.json', 'n': 'idle.machine.json'}}}");
    open_scene("{'entities': ['p.prefab.json']}");
    play("10");
    assert_int_equal(counter("born"), 143); // the first ten Fibonacci numbers
    assert_int_equal(counter("idle"), 143 + 88);
    assert_int_equal(counter("too_late"), 0);
}

static void a_pause_stops_machines_and_timers_unless_they_are_unpaused(void **state) {
    put_json("m.machine.json", "{'states': {'x': {'tick': [" COUNT("ticks") "]}}}");
    put_json("p.prefab.json", "{'components': {'machines': {'m': 'm.machine.json'}},"
                              " 'build': [{'do': 'start_timer', 'name': 't', 'seconds': 0.1}]}");
    open_scene("{'components': {'clock': {'paused': true}}, 'entities': ['p.prefab.json',"
               " {'prefab': 'p.prefab.json', 'components': {'unpaused': {}}}]}");
    play("10");
    assert_int_equal(counter("ticks"), 10);
    assert_int_equal(events_seen("timer_ended"), 1);
}

static void put_family(void) {
    put_json("base.machine.json",
             "{'parameters': {'step': 1, 'time': 1, 'bonus': [], 'then': 'y'}, 'states': {\n"
             "'x': {'enter': '@bonus', 'tick': [{'do': 'count', 'name': 'n', 'by': '@step'}],\n"
             " 'transitions': [{'after': '@time', 'to': '@then'}]}, 'y': {}},\n"
             "'from_any': [{'on': 'reset', 'to': 'x'}]}");
    put_json("m.machine.json",
             "{'extends': 'base.machine.json', 'parameters': {'step': 2, 'then': 'z'},"
             " 'states': {'x': {'leave': [" COUNT(
                 "left") "]}, 'z': {}}, 'from_any': [{'on': 'rest', 'to': 'y'}]}");
    put_json("p.prefab.json",
             "{'name': 'a', 'components': {'machines': {'m': {'machine': 'm.machine.json',"
             " 'parameters': {'time': 0.5}}, 'spare': 'base.machine.json'}}}");
}

static void files_prefabs_and_placements_each_change_some_parameters(void **state) {
    put_family();
    open_scene(
        "{'entities': [{'prefab': 'p.prefab.json', 'components': {'machines': {'spare': null,"
        " 'm': {'parameters': {'bonus': [{'do': 'count', 'name': 'n', 'by': 1000}]}}}}}]}");
    play("100");
    assert_states("a", "m: z");
    assert_int_equal(counter("n"), 1060);
    assert_int_equal(counter("left"), 1);
    send("rest", NULL);
    assert_states("a", "m: y");
    send("reset", NULL);
    assert_states("a", "m: x");
}

static void a_bad_parameter_is_reported_where_its_value_was_given(void **state) {
    put_family();
    put_json("bad.machine.json",
             "{'extends': 'base.machine.json',\n'parameters': {'time': 'soon'}}");
    assert_false(try_scene("{'entities': [" ACTOR("{'m': 'bad.machine.json'}") ", " ACTOR(
        "{'m': {'machine': 'm.machine.json', 'parameters': {\n'bonus': [{'do': 'despwan'}]}},"
        " 'n': {'machine': 'm.machine.json', 'parameters': {\n'then': 'q'}},"
        " 'o': {'machine': 'm.machine.json', 'parameters': {\n'stpe': 1}}}") "]}"));
    assert_problem("wrong-type", "bad.machine.json:2:24: \"time\" is text; write a number");
    assert_problem("unknown-block", "main.scene.json:2:18: \"despwan\" is not an action");
    assert_problem("unknown-state", "main.scene.json:3:9: \"q\" is not a state");
    assert_problem(
        "unknown-parameter",
        "main.scene.json:4:1: \"stpe\" is not a parameter of this machine; did you mean \"step\"?");
}

static void check_finds_mistakes_without_running(void **state) {
    open_scene("{}");
    put_json("a.machine.json", "{'states': {'walk': {'transitions': [\n{'to': 'wlak'}]}}}");
    put_json("b.machine.json",
             "{'states': {'x': {'tick': [\n{'do': 'set', 'field': 'body.sise', 'to': 1},\n"
             "{'do': 'spawn', 'prefab': 'none.prefab.json'}]}}}");
    put_json("c.machine.json", "{'parameters': {'speed': 1}, 'states': {'x': {'tick':\n'@sped'}}}");
    put_json("d.machine.json", "{'extends': 'd.machine.json'}");
    put_json("e.machine.json", "{}");
    check_game();
    assert_problem(
        "unknown-state",
        "a.machine.json:2:8: \"wlak\" is not a state of this machine; did you mean \"walk\"?");
    assert_problem("unknown-key", "b.machine.json:2:24: \"sise\"");
    assert_problem("missing-file", "b.machine.json:3:27: ");
    assert_problem("unknown-parameter", "c.machine.json:2:1: \"sped\"");
    assert_problem("cycle", "d.machine.json");
    assert_problem("missing-key", "e.machine.json:1:1: this machine has 0 \"states\"");
}

static void check_warns_of_just_the_states_that_nothing_reaches(void **state) {
    put_json(
        "m.machine.json",
        "{'states': {'x': {}, 'sent': {'transitions': [{'to': 'after'}]}, 'after': {}, 'inherited': {},\n"
        "'lost': {'transitions': [{'to': 'lost'}]}}}");
    put_json("n.machine.json", "{'extends': 'm.machine.json', 'start': 'inherited'}");
    open_scene(
        "{'rules': [{'on': 'died', 'run': [{'do': 'set_state', 'state': 'sent'}, {'do': 'set_state', 'state': 'snet'}]}]}");
    check_game();
    assert_problem("unreached-state", "m.machine.json:2:1: nothing reaches the state \"lost\"");
    assert_problem("unknown-name", "the state \"snet\"; did you mean \"sent\"?");
    assert_int_equal(test_problems.count, 2);
}

static void state_is_hashed_by_name_and_reads_back_from_its_dump(void **state) {
    put_json("m.machine.json",
             "{'parameters': {'time': 9}, 'states': {'x': {'transitions': [{'to': 'y'}]},"
             " 'y': {'enter': [" COUNT(
                 "entered") "], 'transitions': [{'after': '@time', 'to': 'z'}]}, 'z': {}}}");
    open_scene("{'entities': [" ACTOR(
        "{'m': {'machine': 'm.machine.json', 'parameters': {'time': 1}}}") "]}");
    const wu_type *type = &wu_machines_component.type;
    play("20");
    uint64_t earlier =
        wu_hash(&game->project.registry, type, component_of("a", &wu_machines_component));
    play("1");
    const void *machines = component_of("a", &wu_machines_component);
    uint64_t hash = wu_hash(&game->project.registry, type, machines);
    assert_int_not_equal(hash, earlier);
    json_t *json = wu_write(&game->project.registry, type, machines);
    char *text = json_dumps(json, 0);
    const char *dump = wu_arena_format(&test_arena, "%s", text);
    free(text);
    json_decref(json);
    assert_non_null(strstr(dump, "\"state\": \"y\", \"ticks\": 20"));

    put_json("m.machine.json",
             "{'parameters': {'time': 9}, 'states': {'z': {}, 'new': {},"
             " 'y': {'enter': [" COUNT(
                 "entered") "], 'transitions': [{'after': '@time', 'to': 'z'}]}}}");
    open_scene("{'entities': [" ACTOR("%s") "]}", dump);
    assert_int_equal(
        wu_hash(&game->project.registry, type, component_of("a", &wu_machines_component)), hash);
    play("40");
    assert_states("a", "m: y");
    play("1");
    assert_states("a", "m: z");
    assert_int_equal(counter("entered"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_timed_state_ticks_for_just_that_long),
        GAME_TEST(a_transition_needs_all_that_it_gives),
        GAME_TEST(transitions_from_any_state_come_first_and_do_not_reenter),
        GAME_TEST(a_wait_is_dropped_with_its_state_even_if_that_comes_again),
        GAME_TEST(machines_on_one_entity_watch_and_steer_each_other),
        GAME_TEST(actions_may_move_remove_or_despawn_their_own_machines),
        GAME_TEST(a_pause_stops_machines_and_timers_unless_they_are_unpaused),
        GAME_TEST(files_prefabs_and_placements_each_change_some_parameters),
        GAME_TEST(a_bad_parameter_is_reported_where_its_value_was_given),
        GAME_TEST(check_finds_mistakes_without_running),
        GAME_TEST(check_warns_of_just_the_states_that_nothing_reaches),
        GAME_TEST(state_is_hashed_by_name_and_reads_back_from_its_dump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
