#include "support/test.h"

#include "play/project.h"
#include "tools/workspace/ids.h"

static wu_workspace *workspace;
static wu_project project;

static int leave_workspace(void **state) {
    wu_workspace_close(workspace);
    wu_project_close(&project);
    return leave_scratch(state);
}

#define ID_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_workspace)

static const char *quoted(const char *text) {
    char *copy = wu_arena_format(&test_arena, "%s", text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

static wu_draft *scene_with(const char *text) {
    put_file("a.scene.json", quoted(text));
    assert_true(wu_project_open(&project, ".", NULL, &test_problems));
    workspace = wu_workspace_open(".");
    return wu_draft_of(workspace, "a.scene.json");
}

static void expect_pasted(const wu_draft *draft, const char *list, const char *given,
                          const char *wanted) {
    json_t *values = json_loads(quoted(given), 0, NULL);
    wu_give_fresh_ids(workspace, &project.registry, draft, list, values);
    char *text = json_dumps(values, JSON_COMPACT);
    assert_string_equal(text, quoted(wanted));
    free(text);
    json_decref(values);
}

static void new_entities_get_ids_and_pieces_do_not(void **state) {
    wu_draft *draft = scene_with("{'entities': [{'id': 'bat_1'}, {'name': 'bat_2'}, 7]}");
    expect_pasted(draft, "/entities", "[{'prefab':'a/bat.prefab.json'},{'id':'free'},{},3]",
                  "[{'id':'bat_3','prefab':'a/bat.prefab.json'},{'id':'free'},"
                  "{'id':'entity_1'},3]");
    expect_pasted(draft, "/pieces", "[{'piece':'wall'},{'id':'bat_1'}]",
                  "[{'piece':'wall'},{'id':'bat_3'}]");
}

static void references_among_pasted_ones_follow_and_other_words_stay(void **state) {
    wu_draft *draft = scene_with("{'entities': [{'id': 'lever'}, {'id': 'gate'}, {'id': 'far'}]}");
    expect_pasted(draft, "/entities",
                  "[{'id':'lever','components':{'sprite':{'clip':'lever'}},"
                  "'rules':[{'on':'gate','run':[{'do':'despawn','target':'gate'}]}]},"
                  "{'id':'gate','components':{'door':['lever','far']}}]",
                  "[{'id':'lever_1','components':{'sprite':{'clip':'lever'}},"
                  "'rules':[{'on':'gate','run':[{'do':'despawn','target':'gate_1'}]}]},"
                  "{'id':'gate_1','components':{'door':['lever_1','far']}}]");
}

static void mending_changes_only_the_later_of_two(void **state) {
    wu_draft *draft = scene_with("{'entities': [{'id': 'a'}, {}, {'id': 'a'}, {'id': 'a_1'}]}");
    assert_int_equal(wu_mend_ids(workspace, draft), 1);
    assert_string_equal(wu_draft_text(draft),
                        quoted("{'entities': [{'id': 'a'}, {}, {'id': 'a_2'}, {'id': 'a_1'}]}"));
    assert_int_equal(wu_mend_ids(workspace, draft), 0);
    assert_string_equal(wu_ensure_id(workspace, draft, "/entities/1"), "entity_1");
    assert_string_equal(wu_ensure_id(workspace, draft, "/entities/0"), "a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ID_TEST(new_entities_get_ids_and_pieces_do_not),
        ID_TEST(references_among_pasted_ones_follow_and_other_words_stay),
        ID_TEST(mending_changes_only_the_later_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
