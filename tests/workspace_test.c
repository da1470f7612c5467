#include "support/test.h"

#include "base/hash.h"
#include "tools/check.h"
#include "tools/workspace/workspace.h"

static wu_workspace *workspace;

static int leave_workspace(void **state) {
    wu_workspace_close(workspace);
    workspace = NULL;
    return leave_scratch(state);
}

#define DRAFT_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, enter_scratch, leave_workspace)

static const char *quoted(const char *text) {
    char *copy = wu_arena_format(&test_arena, "%s", text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

static json_t *json_of(const char *text) {
    return json_loads(quoted(text), JSON_DECODE_ANY, NULL);
}

static const char *on_disk(const char *path) {
    wu_bytes bytes;
    assert_true(wu_read_file(&test_arena, path, &bytes, &test_problems));
    return bytes.bytes;
}

static wu_draft *reopen(const char *path) {
    wu_workspace_close(workspace);
    workspace = wu_workspace_open(".");
    return wu_draft_of(workspace, path);
}

static wu_draft *draft_with(const char *text) {
    put_file("a.json", quoted(text));
    return reopen("a.json");
}

#define assert_text(draft, text) assert_string_equal(wu_draft_text(draft), quoted(text))
#define SCENE(entities)                                                                            \
    "{\n  'note':'\\u00e9', 'g' : 1.50,\n  'entities': [\n    " entities "\n  ]\n}\n"
#define FIRST "{'at':[1,2], 'odd': 1e2}"
#define SECOND "{ 'at': [3, 4] }"

static void every_file_of_every_game_is_written_as_it_was(void **state) {
    static const char *const folders[] = {"/games", "/templates", "/stock"};
    int count = 0;
    for (int i = 0; i < WU_COUNT(folders); i++) {
        const char *folder = wu_arena_format(&test_arena, SOURCE_FOLDER "%s", folders[i]);
        wu_paths files = wu_list_files(&test_arena, folder);
        wu_workspace_close(workspace);
        workspace = wu_workspace_open(folder);
        for (int k = 0; k < files.count; k++) {
            if (!wu_ends_with(files.items[k], ".json")) continue;
            wu_draft *draft = wu_draft_of(workspace, files.items[k]);
            assert_non_null(draft->root); // so its text is the writer's, and not the one read
            assert_string_equal(wu_draft_text(draft),
                                on_disk(wu_path_join(&test_arena, folder, files.items[k])));
            count++;
        }
    }
    assert_true(count > 500);
}

static void an_edit_changes_only_its_own_text(void **state) {
    wu_draft *draft = draft_with(SCENE(FIRST ",\n    " SECOND));
    wu_edit_set(workspace, draft, "/entities/0/at", json_of("[1, 8]"));
    wu_edit_set(workspace, draft, "/g", json_real(1.5));
    assert_text(draft, SCENE("{'at':[1,8], 'odd': 1e2},\n    " SECOND));
    wu_edit_set(workspace, draft, "/entities/1/components/a~1b", json_true());
    wu_edit_remove(workspace, draft, "/entities/0");
    assert_text(draft, SCENE("{ 'at': [3, 4], 'components': {'a/b': true} }"));
}

static void records_keep_their_lines(void **state) {
    wu_draft *draft = draft_with(SCENE(FIRST ",\n    " SECOND));
    wu_edit_move(workspace, draft, "/entities", 1, 0);
    wu_edit_insert(workspace, draft, "/entities", -1, json_of("{'at': [5, 6]}"));
    assert_text(draft, SCENE(SECOND ",\n    " FIRST ",\n    {'at': [5, 6]}"));
    draft = draft_with("{\n  'entities': []\n}");
    wu_edit_insert(workspace, draft, "/entities", 0, json_of("{'id': 'a'}"));
    assert_text(draft, "{\n  'entities': [\n    {'id': 'a'}\n  ]\n}");
}

static void line_ends_and_marks_are_kept(void **state) {
    wu_draft *draft = draft_with("\xEF\xBB\xBF{\r\n  'a': 1\r\n}\r\n");
    wu_edit_set(workspace, draft, "/b", json_integer(2));
    assert_true(wu_save_all(workspace, &test_problems));
    assert_string_equal(on_disk("a.json"),
                        quoted("\xEF\xBB\xBF{\r\n  'a': 1,\r\n  'b': 2\r\n}\r\n"));
}

static const char *random_pointer(wu_random *dice, json_t *at) {
    const char *pointer = "";
    for (size_t count; (count = json_object_size(at) + json_array_size(at));) {
        size_t index = wu_random_below(dice, count);
        void *member = json_object_iter(at);
        for (size_t i = 0; member && i < index; i++) member = json_object_iter_next(at, member);
        pointer = member ? wu_pointer_to_key(&test_arena, pointer, json_object_iter_key(member))
                         : wu_pointer_to_item(&test_arena, pointer, (int)index);
        at = member ? json_object_iter_value(member) : json_array_get(at, index);
        if (!wu_random_below(dice, 4)) break;
    }
    return pointer;
}

static bool edit_at_random(wu_random *dice, wu_draft *draft) {
    if (!draft->exists)
        return wu_edit_create(workspace, draft, json_of("{'a': [1, {'b': 2}, 'c']}"));
    const char *at = random_pointer(dice, draft->root),
               *name = wu_arena_format(&test_arena, "k%d", (int)wu_random_below(dice, 99));
    const json_t *other = wu_value_at(draft->root, random_pointer(dice, draft->root));
    int size = (int)json_array_size(wu_value_at(draft->root, at));
    int from = (int)wu_random_below(dice, size), to = (int)wu_random_below(dice, size);
    switch (wu_random_below(dice, 6)) {
    case 0: return wu_edit_set(workspace, draft, at, json_deep_copy(other));
    case 1:
        return wu_edit_set(workspace, draft, wu_pointer_to_key(&test_arena, at, name),
                           json_real(0.1));
    case 2: return wu_edit_insert(workspace, draft, at, from, json_deep_copy(other));
    case 3: return wu_edit_move(workspace, draft, at, from, to);
    case 4: return wu_edit_rename(workspace, draft, at, name);
    default:
        return wu_random_below(dice, 50) ? wu_edit_remove(workspace, draft, at)
                                         : wu_edit_text(workspace, draft, NULL);
    }
}

static uint64_t hash_of_texts(void) {
    uint64_t hash = 0;
    wu_draft *draft;
    for (int i = 0; (draft = wu_draft_number(workspace, i)); i++) {
        json_t *read_back = json_loads(wu_draft_text(draft), JSON_DECODE_ANY, NULL);
        assert_true(!draft->root || json_equal(read_back, draft->root));
        json_decref(read_back);
        hash = wu_hash_mix(hash, wu_hash_text(wu_draft_text(draft)));
    }
    return hash;
}

static void a_thousand_edits_are_undone_and_redone_exactly(void **state) {
    enum { EDITS = 1000, FILES = 4 };
    static const char *const sources[FILES] = {"platformer/game.json", "topdown/game.json",
                                               "3d/game.json", "3d/scenes/keep.scene.json"};
    static uint64_t hashes[EDITS + 1];
    const char *texts[FILES], *paths[FILES] = {"a.json", "b.json", "c.json", "d/e.json"};
    workspace = wu_workspace_open(".");
    for (int i = 0; i < FILES; i++) {
        put_file(paths[i], texts[i] = on_disk(
                               wu_path_join(&test_arena, SOURCE_FOLDER "/templates", sources[i])));
        wu_draft_of(workspace, paths[i]);
    }
    wu_random dice = {9};
    hashes[0] = hash_of_texts();
    for (int step = 1; step <= EDITS; step++) {
        for (int64_t before = wu_change_count(workspace); wu_change_count(workspace) == before;)
            edit_at_random(&dice, wu_draft_number(workspace, (int)wu_random_below(&dice, FILES)));
        wu_end_step(workspace, NULL);
        hashes[step] = hash_of_texts();
        if (step % 250 == 0) assert_true(wu_save_all(workspace, &test_problems));
    }
    for (int step = EDITS - 1; step >= 0; step--) {
        assert_true(wu_undo(workspace, &test_problems));
        assert_true(hash_of_texts() == hashes[step]);
    }
    assert_null(wu_undo_label(workspace));
    assert_true(wu_save_all(workspace, &test_problems));
    for (int i = 0; i < FILES; i++) assert_string_equal(on_disk(paths[i]), texts[i]);
    for (int step = 1; step <= EDITS; step++) {
        assert_true(wu_redo(workspace, &test_problems));
        assert_true(hash_of_texts() == hashes[step]);
    }
}

static void undoing_to_the_saved_state_clears_the_mark(void **state) {
    wu_draft *draft = draft_with("{'a': 1}");
    wu_edit_set(workspace, draft, "/a", json_integer(2));
    assert_true(wu_is_unsaved(draft));
    assert_string_equal(wu_change_number(workspace, 0)->pointer, "/a");
    wu_undo(workspace, &test_problems);
    assert_false(wu_is_unsaved(draft));
}

static void a_change_outside_is_taken_or_asked_about(void **state) {
    wu_draft *draft = draft_with("{'a': 1}");
    put_json("a.json", "{'a': 22}");
    assert_true(wu_look_outside(workspace));
    assert_text(draft, "{'a': 22}");
    wu_edit_set(workspace, draft, "/a", json_integer(3));
    put_json("a.json", "{'a': 444}");
    assert_false(wu_save_all(workspace, &test_problems));
    assert_problem("conflict", "a.json");
    assert_string_equal(on_disk("a.json"), quoted("{'a': 444}"));
    wu_settle_conflict(workspace, draft, false);
    assert_true(wu_save_all(workspace, &test_problems));
    assert_string_equal(on_disk("a.json"), quoted("{'a': 3}"));
    wu_undo(workspace, &test_problems);
    assert_text(draft, "{'a': 444}");
}

static void work_is_offered_back_only_once_its_editor_is_gone(void **state) {
    wu_draft *draft = draft_with("{'a': 1}");
    wu_edit_set(workspace, draft, "/a", json_integer(2));
    assert_true(wu_keep_recovery(workspace, &test_problems));
    wu_workspace *second = wu_workspace_open(".");
    assert_int_equal(wu_recoverable(second, &test_arena).count, 0);
    wu_workspace_close(second);
    put_json("a.json", "{'a': 55}");
    draft = reopen("a.json");
    assert_int_equal(wu_recoverable(workspace, &test_arena).count, 1);
    wu_recover(workspace);
    assert_text(draft, "{'a': 2}");
    assert_true(draft->in_conflict);
    wu_forget_recovery(workspace);
    reopen("a.json");
    assert_int_equal(wu_recoverable(workspace, &test_arena).count, 0);
}

static void files_of_others_are_not_edited(void **state) {
    wu_draft *map = draft_with("{'tiledversion': '1.8', 'width': 1}");
    assert_false(wu_edit_set(workspace, map, "/width", json_integer(2)));
    assert_false(wu_edit_text(workspace, map, "{}"));
    assert_false(wu_edit_text(workspace, wu_draft_of(workspace, "../b.json"), "{}"));
    wu_draft *stock = wu_draft_of(workspace, "stock/grey.theme.json");
    assert_false(wu_edit_remove(workspace, stock, "/format"));
    assert_true(wu_edit_text(workspace, stock, wu_draft_text(stock)));
    assert_true(wu_edit_remove(workspace, stock, "/format"));
}

static void a_deleted_picture_comes_back(void **state) {
    draft_with("pixels");
    assert_true(wu_edit_bytes(workspace, "a.json", NULL, &test_problems));
    assert_false(wu_is_file("a.json"));
    assert_true(wu_undo(workspace, &test_problems));
    assert_string_equal(on_disk("a.json"), "pixels");
}

static void a_problem_in_unsaved_work_leads_to_its_field(void **state) {
    put_json("game.json", "{'scene': 'old.scene.json'}");
    put_json("old.scene.json", "broken");
    wu_draft *scene = reopen("new.scene.json");
    wu_edit_create(workspace, scene, json_of("{'entities': [{}, {'components': {'helth': {}}}]}"));
    wu_edit_set(workspace, wu_draft_of(workspace, "game.json"), "/scene", json_string(scene->path));
    wu_edit_text(workspace, wu_draft_of(workspace, "old.scene.json"), NULL);
    wu_project project;
    assert_true(
        wu_project_open_over(&project, ".", wu_unsaved_texts(workspace), NULL, &test_problems));
    assert_int_equal(wu_check(&project, &test_problems), 2);
    wu_project_close(&project);
    assert_int_equal(test_problems.count, 1);
    wu_place place = test_problems.items[0].place;
    assert_string_equal(wu_pointer_at_place(&test_arena, scene, place.line, place.column),
                        "/entities/1/components/helth");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(every_file_of_every_game_is_written_as_it_was),
        DRAFT_TEST(an_edit_changes_only_its_own_text),
        DRAFT_TEST(records_keep_their_lines),
        DRAFT_TEST(line_ends_and_marks_are_kept),
        DRAFT_TEST(a_thousand_edits_are_undone_and_redone_exactly),
        DRAFT_TEST(undoing_to_the_saved_state_clears_the_mark),
        DRAFT_TEST(a_change_outside_is_taken_or_asked_about),
        DRAFT_TEST(work_is_offered_back_only_once_its_editor_is_gone),
        DRAFT_TEST(files_of_others_are_not_edited),
        DRAFT_TEST(a_deleted_picture_comes_back),
        DRAFT_TEST(a_problem_in_unsaved_work_leads_to_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
