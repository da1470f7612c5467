// Tables of texts in a running game that are edited or added.
#include "support/edit.h"

#include "logic/texts.h"

static const char *greeting(void) {
    wu_buffer markup = {0};
    wu_text_markup(world, WU_NOBODY, "greeting", &markup);
    return wu_arena_adopt(&test_arena, markup.bytes, markup.length + 1);
}

static void edited_and_new_tables_show_at_once(void **state) {
    put_json("texts/en.texts.json", "{'texts': {'greeting': 'Hello'}}");
    put_json("game.json", "{'scene': 'main.scene.json', 'components': {'options': {}}}");
    open_run("{'rules': [{'when': {'is': 'pressed', 'action': 'jump'}, 'run':"
             " [{'do': 'set', 'target': 'game', 'field': 'options.language', 'to': 'de'}]}]}");
    hold("jump", 5);
    edit("texts/en.texts.json", "Hello", "Good day");
    assert_string_equal(greeting(), "Good day");
    put_json("texts/de.texts.json", "{'texts': {'greeting': 'Hallo'}}");
    let_pass(1);
    assert_string_equal(greeting(), "Hallo");
    save_edit("texts/de.texts.json", "'Hallo'", "7");
    let_pass(1);
    assert_non_null(debugger.broken_edit.title);
    assert_string_equal(greeting(), "Hallo");
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN_TEST(edited_and_new_tables_show_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
