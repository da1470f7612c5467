#include "support/test.h"

#include "tools/graphs/diagram.h"
#include "tools/graphs/machine_graph.h"

static wu_workspace *workspace;
static wu_machine_graph graph;

static int leave_graph(void **state) {
    wu_free_graph(&graph);
    wu_workspace_close(workspace);
    workspace = NULL;
    return leave_scratch(state);
}

#define GRAPH_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_graph)

static void read_graph(const char *path) {
    if (!workspace) workspace = wu_workspace_open(".");
    wu_read_graph(&graph, workspace, wu_draft_of(workspace, path));
}

static void put_family(void) {
    put_json(
        "base.machine.json",
        "{'parameters': {'firm': ['hurt', 'walk'], 'rest': 2}, 'start': 'walk', 'states': {"
        "'idle': {'transitions': [{'after': '@rest', 'to': 'walk'}, {'on': 'hit', 'to': 'idle'}]},"
        "'walk': {'enter': [{'do': 'animate', 'clip': 'walk'}], 'transitions': [{'after': 1, 'to': 'idle'}]}, 'hurt': {}},"
        "'from_any': [{'on': 'damaged', 'to': 'hurt', 'except': '@firm'}]}");
    put_json(
        "child.machine.json",
        "{'extends': 'base.machine.json', 'parameters': {'rest': 5}, 'states': {'walk': {'tick': []},"
        "'fly': {'transitions': [{'when': {'is': 'in_state', 'state': 'walk'}, 'to': 'walk'}]}}}");
}

static void assert_value(const char *path, const char *pointer, const char *wanted) {
    char *text = json_dumps(wu_value_at(wu_draft_of(workspace, path)->root, pointer),
                            JSON_COMPACT | JSON_ENCODE_ANY);
    for (char *at = text; at && (at = strchr(at, '"'));) *at = '\'';
    assert_string_equal(text ? text : "", wanted);
    free(text);
}

static int node(const char *name) {
    return wu_find_node(&graph, name);
}

static void shows_what_is_inherited_and_overrides_it(void **state) {
    put_family();
    read_graph("child.machine.json");
    assert_int_equal(graph.nodes.count, 5);
    assert_int_equal(graph.start, node("walk"));
    assert_true(graph.nodes.items[node("walk")].is_own && !graph.nodes.items[node("idle")].is_own);
    assert_true(graph.edges.items[1].is_inherited);
    assert_string_equal(
        wu_brief_transition(&test_arena, graph.parameters, graph.edges.items[1].json), "after 5 s");
    assert_null(wu_reconnect(&graph, 0, graph.edges.items[0].from, node("fly")));
    wu_reconnect(&graph, 2, node("idle"), node("fly"));
    assert_value("child.machine.json", "/states/idle",
                 "{'transitions':[{'after':'@rest','to':'walk'},{'on':'hit','to':'fly'}]}");
    assert_false(wu_is_unsaved(graph.files[1]));
}

static void renaming_mends_all_that_names_the_state(void **state) {
    put_family();
    put_json(
        "a.prefab.json",
        "{'components': {'machines': {'m': {'machine': 'child.machine.json', 'state': 'walk'}}},"
        "'rules': [{'on': 'state_entered', 'detail': 'walk'}]}");
    read_graph("base.machine.json");
    assert_non_null(wu_why_not_named(&graph, node("walk"), "idle"));
    assert_string_equal(wu_heir_with_state(&graph, "fly", wu_list_files(&test_arena, ".")),
                        "child.machine.json");
    assert_null(wu_heir_with_state(&graph, "go", wu_list_files(&test_arena, ".")));
    assert_null(wu_rename_state(&graph, node("walk"), "go", wu_list_files(&test_arena, ".")));
    assert_value("base.machine.json", "/start", "'go'");
    assert_value("base.machine.json", "/parameters/firm", "['hurt','go']");
    assert_value("base.machine.json", "/states/idle/transitions/0/to", "'go'");
    assert_value("base.machine.json", "/states/go/enter/0/clip", "'walk'");
    assert_value(
        "child.machine.json", "/states",
        "{'go':{'tick':[]},'fly':{'transitions':[{'when':{'is':'in_state','state':'go'},'to':'go'}]}}");
    assert_value("a.prefab.json", "/components/machines/m/state", "'go'");
    assert_value("a.prefab.json", "/rules/0/detail", "'go'");
}

static void renaming_leaves_what_may_mean_another_machine(void **state) {
    put_family();
    put_json("other.machine.json", "{'states': {'walk': {}}}");
    put_json("a.prefab.json", "{'build': [{'do': 'set_state', 'state': 'walk'}]}");
    read_graph("base.machine.json");
    assert_string_equal(
        wu_rename_state(&graph, node("walk"), "go", wu_list_files(&test_arena, ".")),
        "a.prefab.json");
    assert_value("a.prefab.json", "/build/0/state", "'walk'");
    assert_value("other.machine.json", "/states", "{'walk':{}}");
}

static void a_quest_is_a_graph_of_stages(void **state) {
    put_json("jam.quest.json",
             "{'stages': {'asked': {'transitions': [{'on': 'hit', 'to': 'won'}]}, 'won': {}}}");
    put_json(
        "a.prefab.json",
        "{'of': [{'is': 'quest', 'quest': 'jam', 'stage': 'won'}, {'is': 'quest', 'quest': 'tea', 'stage': 'won'}]}");
    read_graph("jam.quest.json");
    wu_rename_state(&graph, node("won"), "shared", wu_list_files(&test_arena, "."));
    assert_value("jam.quest.json", "/stages",
                 "{'asked':{'transitions':[{'on':'hit','to':'shared'}]},'shared':{}}");
    assert_value("a.prefab.json", "/of/0/stage", "'shared'");
    assert_value("a.prefab.json", "/of/1/stage", "'won'");
}

static void a_deleted_state_takes_its_mentions_along(void **state) {
    put_family();
    read_graph("base.machine.json");
    assert_int_equal(wu_remove_from_graph(&graph, (bool[4]){[1] = true}, (bool[4]){0}), 0);
    assert_value("base.machine.json", "/states",
                 "{'idle':{'transitions':[{'on':'hit','to':'idle'}]},'hurt':{}}");
    assert_value("base.machine.json", "/start", "");
    assert_value("base.machine.json", "/parameters/firm", "['hurt']");
}

static void pasted_states_keep_their_links_and_parameters(void **state) {
    put_family();
    put_json("other.machine.json", "{'states': {'idle': {}}}");
    read_graph("base.machine.json");
    json_t *copied = wu_copy_states(&graph, (bool[4]){true});
    read_graph("other.machine.json");
    json_decref(wu_paste_states(&graph, copied, (wu_pair){10, 20}));
    json_decref(copied);
    assert_value("other.machine.json", "/states/idle_2",
                 "{'transitions':[{'on':'hit','to':'idle_2'}]}");
    assert_value("other.machine.json", "/layout", "{'idle_2':[10,20]}");
    assert_value("other.machine.json", "/parameters", "{'rest':2}");
}

static void a_broken_machine_is_still_a_graph(void **state) {
    put_json(
        "a.machine.json",
        "{'extends': 'a.machine.json', 'parameters': {'p': '@p'}, 'start': 3, 'layout': {'a': 'x'},"
        "'states': {'a': 7, 'b': {'transitions': [null, {'to': 'gone', 'when': '@p'}]}}, 'from_any': {}}");
    read_graph("a.machine.json");
    assert_int_equal(graph.edges.count, 2);
    assert_true(graph.nodes.items[node("gone")].is_missing);
    assert_int_equal(graph.start, -1);
    assert_string_equal(
        wu_brief_transition(&test_arena, graph.parameters, graph.edges.items[1].json), "if @p");
}

static void the_layout_hides_nothing(void **state) {
    wu_frame_box boxes[11];
    wu_arrow arrows[] = {{0, 1}, {1, 2}, {2, 3},  {3, 4},  {4, 5}, {5, 2}, {6, 7}, {6, 8},
                         {7, 8}, {8, 2}, {10, 9}, {10, 6}, {3, 2}, {3, 2}, {4, 4}};
    wu_berth cells[WU_COUNT(boxes)];
    for (int i = 0; i < WU_COUNT(boxes); i++) boxes[i] = (wu_frame_box){0, 0, 190, 90};
    for (int i = 0; i < WU_COUNT(arrows); i++) arrows[i].label = (wu_frame_box){0, 0, 100, 20};
    wu_diagram diagram = {boxes, arrows, WU_COUNT(boxes), WU_COUNT(arrows)};
    wu_find_cells(&diagram, 0, cells);
    wu_place_in_cells(&diagram, cells);
    wu_route_arrows(&diagram);
    for (int i = 0; i < WU_COUNT(boxes); i++)
        for (int j = 0; j < i; j++) assert_true(wu_shared_area(boxes[i], boxes[j], 20) == 0);
    for (int i = 0; i < WU_COUNT(arrows); i++) {
        for (int j = 0; j < i; j++)
            assert_true(wu_shared_area(arrows[i].label, arrows[j].label, 0) == 0);
        for (int j = 0; j < WU_COUNT(boxes); j++) {
            assert_true(wu_shared_area(arrows[i].label, boxes[j], 0) == 0);
            assert_true(
                wu_distance_to_arrow(&arrows[i], (wu_pair){boxes[j].x + 95, boxes[j].y + 45}) > 44);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GRAPH_TEST(shows_what_is_inherited_and_overrides_it),
        GRAPH_TEST(renaming_mends_all_that_names_the_state),
        GRAPH_TEST(renaming_leaves_what_may_mean_another_machine),
        GRAPH_TEST(a_quest_is_a_graph_of_stages),
        GRAPH_TEST(a_deleted_state_takes_its_mentions_along),
        GRAPH_TEST(pasted_states_keep_their_links_and_parameters),
        GRAPH_TEST(a_broken_machine_is_still_a_graph),
        cmocka_unit_test(the_layout_hides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
