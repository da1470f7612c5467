// A running game keeps its state through a rename.
#include "support/edit.h"

#include "logic/ledger.h"

static void write_game(const char *flag, const char *prefab, const char *field) {
    put_json(
        "types/fuse.lua",
        "define.component { name = 'fuse', fields = { { name = '%s', type = 'number', formerly = { 'a', 'b' } } } }",
        field);
    put_json(prefab,
             "{'components': {'blackboard': {'%s': 1}, 'fuse': {}, 'persistent': ['blackboard']}}",
             flag);
}

static wu_entity only_spawned(void) {
    assert_int_equal(count_named("dropped"), 1);
    return named("dropped");
}

static void state_is_carried_across_renamed_flags_fields_and_files(void **state) {
    write_game("sparks", "bomb.prefab.json", "b");
    put_json(
        "next.scene.json",
        "{'entities': [{'prefab': 'bomb.prefab.json'}], 'rules': [{'when': {'is': 'pressed', 'action': 'jump'}, 'run': ["
        " {'do': 'spawn', 'prefab': 'bomb.prefab.json', 'name': 'dropped'},"
        " {'do': 'count', 'name': 'sparks', 'by': 4, 'target': 'dropped'},"
        " {'do': 'count', 'name': 'sparks', 'by': 6, 'target': 'bomb@0,0'},"
        " {'do': 'set', 'field': 'fuse.b', 'to': 9, 'target': 'dropped'}, {'do': 'checkpoint'}]},"
        " {'when': {'is': 'pressed', 'action': 'left'}, 'run': [{'do': 'return_to_checkpoint'}]}]}");
    open_run("{'build': [{'do': 'go_to_scene', 'scene': 'next.scene.json'}]}");
    hold("", 3);
    hold("jump", 3);

    write_game("embers", "mine.prefab.json", "c");
    put_json("bomb.prefab.json", "{}");
    save_edit("next.scene.json", "{'prefab': 'bomb", "{'prefab': 'mine");
    assert_int_equal(rename("next.scene.json", "later.scene.json"), 0);
    put_json(
        "renames.json",
        "{'renames': [{'flag': 'sparks', 'to': 'embers'}, {'asset': 'bomb.prefab.json', 'to': 'mine.prefab.json'},"
        " {'asset': 'next.scene.json', 'to': 'later.scene.json'}]}");
    edit("main.scene.json", "{", "{'note': 'hello', ");

    assert_string_equal(wu_scene_asset(world)->path, "later.scene.json");
    const wu_component *fuse = wu_lookup(wu_world_registry(world), "component", "fuse");
    json_t *written =
        wu_write(wu_world_registry(world), &fuse->type, wu_get(world, only_spawned(), fuse));
    assert_true(json_number_value(json_object_get(written, "c")) == 9);
    json_decref(written);
    assert_true(wu_has_ledger_entry(world, "later.scene.json", "bomb@0,0"));
    for (int returned = 0; returned < 2; returned++, hold("left", 3)) {
        assert_true(value_of(only_spawned(), "embers").number == 5);
        assert_true(value_of(wu_find(world, "bomb@0,0"), "embers").number == 7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(state_is_carried_across_renamed_flags_fields_and_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
