// An open screen through a hot reload and a rewind.
#include "support/edit.h"

#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"

static const char *read_out(wu_entity only) {
    wu_buffer words = {0};
    wu_read_widgets(world, only, &words);
    return wu_arena_adopt(&test_arena, words.bytes, words.length + 1);
}

static void open_and_go_down(void) {
    put_json("menu.prefab.json",
             "{'components': {'layout': {}, 'blackboard': {'n': 4}, 'children': ["
             "{'components': {'text': 'Old {n}'}}, {'components': {'list': {'rows':"
             " [{'text': 'a'}, {'text': 'b'}, {'text': 'c'}]}}}]}}");
    open_run("{'rules': [{'when': {'is': 'pressed', 'action': 'jump'},"
             " 'run': [{'do': 'open_screen', 'screen': 'menu.prefab.json'}]}]}");
    hold("jump", 2);
    hold("down", 2);
    hold("", 2);
}

static void a_reload_keeps_the_screen_its_rows_and_its_focus(void **state) {
    open_and_go_down();
    edit("menu.prefab.json", "Old", "New");
    assert_string_equal(read_out(WU_NOBODY), "New 4\na\nb\nc\n");
    assert_string_equal(read_out(wu_focus(world)), "b\n");
    hold("down", 2);
    assert_string_equal(read_out(wu_focus(world)), "c\n");
}

static void a_rewind_brings_the_focus_back(void **state) {
    open_and_go_down();
    uint64_t hash = hash_now();
    wu_play_seek(&run, 2);
    assert_string_equal(read_out(wu_focus(world)), "a\n");
    wu_play_seek(&run, 6);
    assert_int_equal(hash_now(), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(a_reload_keeps_the_screen_its_rows_and_its_focus),
        RUN_TEST(a_rewind_brings_the_focus_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
