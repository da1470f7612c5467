#include "support/test.h"

#include "import/importers.h"
#include "tools/check.h"
#include "tools/commands/commands.h"
#include "tools/inspect/files.h"

static wu_project project;
static wu_inspection inspection;

static void add_importers(wu_registry *registry) {
    wu_add_tiled_kinds(registry);
    wu_add_gltf_kind(registry);
    wu_add_commands(registry);
}

static void close_game(void) {
    if (!inspection.workspace) return;
    wu_workspace_close(inspection.workspace);
    wu_project_close(&project);
    inspection.workspace = NULL;
}

static int leave_game(void **state) {
    close_game();
    return leave_scratch(state);
}

#define GAME_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_game)

static void open_game(const char *folder) {
    close_game();
    assert_true(wu_project_open(&project, folder, add_importers, &test_problems));
    assert_true(wu_project_load_settings(&project, &test_problems));
    inspection = (wu_inspection){&test_arena, &project, wu_workspace_open(folder)};
}

static const char *in_source(const char *path) {
    return wu_path_join(&test_arena, SOURCE_FOLDER, path);
}

static json_t *json_of(const char *text) {
    char *copy = wu_arena_format(&test_arena, "%s", text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return json_loads(copy, JSON_DECODE_ANY, NULL);
}

static const wu_slot *slot_at(const char *path, const char *pointer) {
    wu_draft *draft = wu_draft_of(inspection.workspace, path);
    return wu_slot_at(wu_slot_of_draft(&inspection, draft), pointer);
}

typedef struct {
    int values, untyped, faults;
} tally;

static void walk(const char *path, const char *pointer, json_t *json, tally *sum) {
    const wu_slot *slot = slot_at(path, pointer);
    const char *key;
    json_t *member;
    sum->values++;
    if (!slot || slot->is_unknown || slot->is_wrong || slot->own != json) {
        if (sum->faults++ < 20) print_error("%s has no type at %s\n", path, pointer);
        return;
    }
    sum->untyped += slot->is_untyped;
    json_object_foreach (json, key, member)
        walk(path, wu_pointer_to_key(&test_arena, pointer, key), member, sum);
    for (int i = 0; i < (int)json_array_size(json); i++)
        walk(path, wu_pointer_to_item(&test_arena, pointer, i), json_array_get(json, (size_t)i),
             sum);
}

static void walk_game(const char *folder, bool with_stock, tally *sum) {
    open_game(folder);
    wu_paths files = wu_files_of_family(&inspection, NULL);
    for (int i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (!wu_ends_with(path, ".json") || (!with_stock && wu_stock_file(project.catalogue, path)))
            continue;
        wu_arena arena = {0};
        inspection.arena = &arena;
        walk(path, "", wu_draft_of(inspection.workspace, path)->root, sum);
        wu_arena_free(&arena);
    }
}

static void every_value_of_every_game_has_a_type(void **state) {
    static const char *const folders[] = {"games", "templates"};
    tally sum = {0};
    for (int i = 0; i < WU_COUNT(folders); i++) {
        wu_paths names = wu_list_folder(&test_arena, in_source(folders[i]));
        for (int j = 0; j < names.count; j++) {
            const char *folder = wu_path_join(&test_arena, in_source(folders[i]), names.items[j]);
            if (wu_is_file(wu_path_join(&test_arena, folder, "game.json")))
                walk_game(folder, !sum.values, &sum);
        }
    }
    print_message("%d values, of which %d may be any JSON\n", sum.values, sum.untyped);
    assert_int_equal(sum.faults, 0);
    assert_true(sum.values > 50000);
    assert_true(sum.untyped < sum.values / 20);
}

static void open_family(void) {
    put_json("game.json", "{'scene': 'a.scene.json'}");
    put_json("base.prefab.json", "{'components': {'health': {'max': 5}, 'body': {'size': [8, 8]},"
                                 " 'waypoints': {'points': [[1, 2], [3, 4]]}}}");
    put_json("foe.prefab.json",
             "{'extends': 'base.prefab.json', 'components': {'body': {'size': [4, 4]}}}");
    put_json("a.scene.json", "{'entities': ['foe.prefab.json', {'helth': 1, 'at': 'here'}]}");
    open_game(".");
}

// Gives the first entity a value, and compares what the scene then says of that entity.
static void expect_edit(const char *pointer, const char *value, const char *entity) {
    wu_draft *draft = wu_draft_of(inspection.workspace, "a.scene.json");
    const wu_slot *slot = wu_slot_at(slot_at("a.scene.json", "/entities/0"), pointer);
    wu_apply_alteration(inspection.workspace, draft, wu_alter(slot, value ? json_of(value) : NULL));
    json_t *expected = json_of(entity), *written = wu_value_at(draft->root, "/entities/0");
    if (!json_equal(expected, written)) fail_msg("%s", wu_draft_text(draft));
    json_decref(expected);
}

static void a_value_says_where_it_comes_from(void **state) {
    open_family();
    const wu_slot *max = slot_at("a.scene.json", "/entities/0/components/health/max");
    assert_null(max->own);
    assert_int_equal(json_integer_value(max->value), 5);
    assert_string_equal(wu_slot_origin(max), "base.prefab.json");
    assert_string_equal(wu_slot_origin(slot_at("a.scene.json", "/entities/0/components/body/size")),
                        "foe.prefab.json");
    assert_null(wu_slot_origin(slot_at("a.scene.json", "/entities/0/turn")));
    assert_true(slot_at("a.scene.json", "/entities/1/helth")->is_unknown);
    assert_true(slot_at("a.scene.json", "/entities/1/at")->is_wrong);
}

static void edits_say_only_what_differs(void **state) {
    open_family();
    expect_edit("/prefab", "'base.prefab.json'", "'base.prefab.json'");
    expect_edit("/components/body/size", "[8, 8, 0]", "'base.prefab.json'");
    expect_edit("/components/body/size", "[2, 8]",
                "{'prefab': 'base.prefab.json', 'components': {'body': {'size': [2, 8]}}}");
    expect_edit("/components/body/size", "[8, 8]", "{'prefab': 'base.prefab.json'}");
    expect_edit("/components/health", "null",
                "{'prefab': 'base.prefab.json', 'components': {'health': null}}");
    expect_edit("/components/health", NULL, "{'prefab': 'base.prefab.json'}");
    expect_edit("/turn", "0", "{'prefab': 'base.prefab.json'}");
}

static void an_inherited_list_is_copied_to_change_one_item(void **state) {
    open_family();
    const wu_slot *item = slot_at("a.scene.json", "/entities/0/components/waypoints/points/1");
    wu_draft *draft = wu_draft_of(inspection.workspace, "a.scene.json");
    wu_apply_alteration(inspection.workspace, draft, wu_alter(item, json_of("[5, 6]")));
    json_t *expected = json_of("[[1, 2], [5, 6]]");
    assert_true(json_equal(slot_at("a.scene.json", "/entities/0/components/waypoints/points")->own,
                           expected));
    json_decref(expected);
}

static int count_invalid(const wu_slot *slot, int *count) {
    const char *name;
    json_t *offers = wu_slot_offers(slot, &slot->form), *help;
    int invalid = 0;
    json_object_foreach (offers, name, help) {
        bool is_variant = slot->form.shape == WU_AS_VARIANT;
        const wu_slot *part = is_variant ? slot : wu_slot_member(slot, name);
        json_t *json = is_variant ? wu_starting_block(slot, &slot->form, name)
                                  : wu_starting_value(part, part->forms);
        const wu_type *type =
            is_variant ? slot->form.type : wu_lookup(&project.registry, "component", name);
        if (!wu_is_valid(&inspection, type, json))
            invalid++, print_message("%s needs more\n", name);
        ++*count;
        json_decref(json);
    }
    return invalid;
}

static void nearly_all_that_is_added_is_valid(void **state) {
    open_game(in_source("templates/platformer"));
    wu_edit_text(inspection.workspace, wu_draft_of(inspection.workspace, "new.machine.json"), "{}");
    wu_edit_text(inspection.workspace, wu_draft_of(inspection.workspace, "new.prefab.json"), "{}");
    int count = 0;
    int invalid = count_invalid(wu_slot_item(slot_at("new.prefab.json", "/build"), 0), &count);
    invalid += count_invalid(slot_at("new.prefab.json", "/components"), &count);
    invalid += count_invalid(
        wu_slot_member(wu_slot_item(slot_at("new.machine.json", "/from_any"), 0), "when"), &count);
    print_message("%d of %d blocks start valid\n", count - invalid, count);
    assert_true(count > 150);
    assert_true(invalid < count / 10);
}

static void each_new_file_passes_the_check(void **state) {
    static const char *const games[] = {"templates/platformer", "templates/topdown",
                                        "templates/3d"};
    for (int i = 0; i < WU_COUNT(games); i++) {
        open_game(in_source(games[i]));
        for (const wu_starter *starter = wu_starters; starter->name; starter++) {
            bool is_texts = wu_equal(starter->name, "Texts");
            const char *path = wu_arena_format(&test_arena, "%s/%sfresh%s", starter->folder,
                                               is_texts ? "en." : "", starter->suffix);
            assert_true(wu_start_file(&inspection, starter, path));
            assert_false(wu_start_file(&inspection, starter, path));
        }
        wu_project over;
        wu_project_open_over(&over, in_source(games[i]), wu_unsaved_texts(inspection.workspace),
                             add_importers, &test_problems);
        wu_check(&over, &test_problems);
        wu_project_close(&over);
        if (test_problems.errors) wu_problems_print(&test_problems, stderr);
        assert_int_equal(test_problems.errors, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_value_of_every_game_has_a_type),
        GAME_TEST(a_value_says_where_it_comes_from),
        GAME_TEST(edits_say_only_what_differs),
        GAME_TEST(an_inherited_list_is_copied_to_change_one_item),
        GAME_TEST(nearly_all_that_is_added_is_valid),
        GAME_TEST(each_new_file_passes_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
