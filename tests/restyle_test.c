// Edits to how a game looks, reads and sounds leave a conversation in Lua running.
#include "support/edit.h"

#include "blocks/ui/pen.h"

static void assert_shows(const char *part) {
    wu_buffer words = {0};
    wu_read_widgets(world, WU_NOBODY, &words);
    assert_contains(wu_arena_adopt(&test_arena, words.bytes, words.length + 1), part);
}

static void converse_through(const char *path, const char *from, const char *to) {
    put_json("texts/en.texts.json", "{'texts': {'one': 'Hello', 'two': 'Farewell'}}");
    put_json("my.theme.json", "{'extends': 'stock/default.theme.json', 'gap': 2}");
    put_json("my.palette.json", "{'colors': ['#000', '#fff']}");
    put_json("my.synth.json", "{'note': 'old', %s",
             text_of(SOURCE_FOLDER "/stock/sounds/talk.synth.json") + 1);
    put_json("game.json", "{'scene': 'main.scene.json', 'components': {'theme': 'my.theme.json',"
                          " 'palettes': 'my.palette.json'}}");
    open_run(
        "{'entities': [{'name': 'ada', 'components': {'speaker': {'voice': 'my.synth.json'}}}]}");
    hold("", 2);
    wu_buffer reply = {0};
    assert_true(wu_play_command(
        &run,
        "local ada = world.find('ada') ada:start(function() ada:say('one') ada:say('two') end)",
        &reply));
    free(reply.bytes);
    hold("", 60);
    edit(path, from, to);
    hold("confirm", 1);
    hold("", 60);
    assert_shows("Farewell");
}

static void a_theme(void **state) {
    converse_through("my.theme.json", "'gap': 2", "'gap': 3");
}

static void the_line_that_is_showing(void **state) {
    converse_through("texts/en.texts.json", "Hello", "A good day to you");
}

static void a_sound(void **state) {
    converse_through("my.synth.json", "old", "newer");
}

static void a_palette(void **state) {
    converse_through("my.palette.json", "#fff", "#ffee00");
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN_TEST(a_theme), RUN_TEST(the_line_that_is_showing),
                                       RUN_TEST(a_sound), RUN_TEST(a_palette)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
