// Tables of texts, placeholders, plurals, and what `check` says of them.
#include "support/logic.h"
#include "support/script.h"

#include "logic/lettering.h"
#include "logic/listings.h"
#include "logic/texts.h"
#include "world/frame.h"

static void put_texts(const char *name, const char *texts) {
    put_json(wu_arena_format(&test_arena, "%s.texts.json", name),
             "{'name': 'Name', 'texts': {\n%s}}", texts);
}

static void open_in(const char *first) {
    put_json("game.json",
             "{'scene': 'main.scene.json', 'components': {'options': {'language': '%s'}}}", first);
    open_scene("{}");
}

static void speak(const char *code) {
    lua(wu_arena_format(&test_arena, "game.options.language = '%s'", code));
}

static const char *markup_of(wu_entity entity, const char *text) {
    wu_buffer markup = {0};
    wu_text_markup(world, entity, text, &markup);
    return wu_arena_adopt(&test_arena, markup.bytes, markup.length + 1);
}

#define assert_gives(code, text) assert_lua(code, "\"" text "\"")
#define assert_shows(text, markup) assert_string_equal(markup_of(WU_NOBODY, text), markup)

static void a_key_falls_back_from_region_to_language_to_stock_to_the_first(void **state) {
    put_texts("texts/de", "'t': {'a': 'de', 'b': 'de', 'c': 'de', 'd': 'de'}");
    put_texts("texts/pt", "'t.a': 'pt'");
    put_texts("texts/pt/more", "'t.b': ['p', 't']");
    put_texts("texts/pt-BR.story", "'t.a': 'BR'");
    put_texts("stock/texts/pt.x", "'t.b': 'stock', 't.c': 'stock'");
    put_texts("stock/texts/en.x", "'t.d': 'stock', 't.e': 'stock'");
    open_in("de");
    assert_shows("t.c", "de");
    speak("PT_br");
    assert_shows("t.a", "BR");
    assert_shows("t.b", "p\nt");
    assert_shows("t.c", "stock");
    assert_shows("t.d", "de");
    assert_shows("t.e", "stock");
    assert_shows("t.f", "t.f");
    speak("pt-PT");
    assert_gives("texts.language()", "pt");
    speak("en");
    assert_gives("texts.language()", "de");
}

static void only_the_games_own_languages_are_listed_with_the_first_in_front(void **state) {
    put_json("texts/ru.texts.json", "{'name': 'Русский'}");
    put_texts("texts/de", "");
    put_texts("stock/texts/fr.x", "");
    open_in("ru");
    wu_listed rows = {wu_world_registry(world)};
    ((const wu_listing *)wu_lookup(rows.registry, "listing", "languages"))
        ->list(world, wu_game_entity(world), &rows);
    assert_int_equal(rows.starts.count, 2);
    assert_string_equal(rows.values.items[1].value.text, "Русский");
    assert_true(rows.values.items[2].value.truth && !rows.values.items[5].value.truth);
    wu_listed_free(&rows);
}

static void a_value_is_never_markup_a_placeholder_or_a_key(void **state) {
    put_texts("texts/en",
              "'sword': '[wave]Sword[/wave] of {who}', 'loop': '{text:self}{text:self}'");
    put_json("game.json",
             "{'scene': 'main.scene.json', 'components': {'blackboard': {'who': '[shake]{item}',"
             " 'item': 'sword', 'tag': 'wave]', 'red': 'red', 'self': 'loop'}}}");
    open_scene("{}");
    assert_shows("{who} {item} {{who}", "[[shake]{item} sword {who}");
    assert_shows("{text:item}", "[wave]Sword[/wave] of [[shake]{item}");
    assert_shows("[{tag} [color={red}]", "[[wave] [[color=red]");
    assert_shows("loop", "");
    assert_gives("texts.plain('sword', {who = '[key]{red}'})", "Sword of [key]{red}");
    assert_gives("texts.plain(texts.fill('sword'))", "Sword of [shake]{item}");
    assert_lua("texts.has(texts.fill('{item}'))", "false");
    assert_refused("texts.plain('sword', {1})", "each by name");
}

static void values_come_from_the_entity_its_ancestors_and_the_game(void **state) {
    put_texts("texts/en",
              "'all': '{a}{b}{c}{text:d}', 'some': {'by': 'e', 'one': 'one', 'other': 'some'}");
    open_scene("{'entities': [{'name': 'top', 'components': {'blackboard': {'a': 2, 'b': 2}}},"
               " {'name': 'kid', 'components': {'blackboard': {'a': 1, 'd': 'some'}}}]}");
    lua("world.find('kid'):attach{to = 'top'} game:remember{name = 'c', value = 3}");
    assert_string_equal(markup_of(named("kid"), "all"), "123some");
}

static void a_translated_value_is_a_key_or_else_plain_words(void **state) {
    put_texts("texts/en", "'inn': '[wave]Inn'");
    open_scene("{}");
    assert_gives("texts.plain('{translated:a}', {a = 'inn'})", "Inn");
    assert_gives("texts.plain('{translated:a}', {a = '[wave]{a}'})", "[wave]{a}");
    assert_gives("texts.plain('<{translated:a}>')", "<>");
}

static void numbers_take_the_forms_of_cldr(void **state) {
    const double numbers[] = {0, 1, 2, 5, 11, 12, 21, 22, 101, 103, 1000000, 1.5};
    // By initial, with "1" for one and "2" for two.
    const char *const forms[][2] = {{"en", "o1oooooooooo"},    {"tr", "o1oooooooooo"},
                                    {"ja", "oooooooooooo"},    {"fr", "11oooooooom1"},
                                    {"pt-BR", "11oooooooom1"}, {"pt-PT", "o1oooooooomo"},
                                    {"ru", "m1fmmm1f1fmo"},    {"pl", "m1fmmmmfmfmo"},
                                    {"cs", "o1foooooooom"},    {"ar", "z12fmmmmofoo"}};
    for (int i = 0; i < WU_COUNT(forms); i++) {
        char got[WU_COUNT(numbers) + 1] = "";
        for (int j = 0; j < WU_COUNT(numbers); j++)
            got[j] = "z12fmo"[wu_plural_of(forms[i][0], numbers[j])];
        assert_string_equal(got, forms[i][1]);
    }
}

static void a_plural_follows_the_language_that_it_is_written_in(void **state) {
    put_texts("texts/en", "'coins': {'zero': 'none', 'one': 'a coin', 'other': '{n} coins'},"
                          "'keys': {'one': '{who}: a key', 'other': '{who}: {count} keys'}");
    put_texts("texts/ru",
              "'coins': {'one': '{n} монета', 'few': '{n} монеты', 'other': '{n} монет'}");
    open_in("en");
    assert_gives("texts.plain('coins', {n = 0})", "none");
    speak("ru");
    assert_gives("texts.plain('coins', {n = 21})", "21 монета");
    assert_gives("texts.plain('coins', {n = 5})", "5 монет");
    assert_gives("texts.plain('keys', {count = 21, who = 'A'})", "A: 21 keys");
}

static void a_language_brings_its_letters_or_replaces_a_font(void **state) {
    put_json("texts/vi.texts.json", "{'name': 'Tiếng Việt', 'font': 'sans'}");
    put_texts("texts/en", "");
    put_texts("texts/el", "");
    put_json("a.font.json", "{'face': 'pixel', 'languages': {'el': 'mono'}}");
    put_json(
        "game.json",
        "{'scene': 'main.scene.json', 'components': {'options': {}, 'lettering': {'font': 'a.font.json'}}}");
    open_scene("{}");
    const struct {
        const char *code;
        int line_height;
    } cases[] = {{"en", 11}, {"el", 12}, {"vi", 14}};
    for (int i = 0; i < WU_COUNT(cases); i++) {
        speak(cases[i].code);
        wu_text_style style = wu_text_style_for(world, NULL);
        assert_int_equal(wu_line_height(&style), cases[i].line_height);
        assert_int_equal(wu_measure_text(&style, "ế").width, 7);
    }
    check_game();
    assert_no_problems();
}

static void texts_outlast_their_scene_and_draw_in_the_players_language(void **state) {
    put_json("texts/en.texts.json", "{'texts': {'a': 'I'}}");
    put_json("texts/ru.texts.json", "{'font': 'sans', 'texts': {'a': '[color=#f00]I[/color]'}}");
    put_json("next.scene.json",
             "{'entities': [{'components': {'script': 'a.lua', 'text': {'text': 'a'}}}]}");
    put_file("a.lua",
             "return {update = function() draw.text('a', {20, 0}, {font = 'sans', size = 9}) end}");
    open_in("en");
    lua("game:go_to_scene('next.scene.json')");
    play("3");
    wu_draw_list list = {0};
    for (int red = 0; red < 2; red++) {
        speak(red ? "ru" : "en");
        play("1");
        wu_world_draw(world, WU_ONE, &list);
        assert_int_equal(list.batches.count, 2);
        assert_non_null(list.batches.items[0].style.image);
        for (int i = 0; i < list.quads.count; i++)
            assert_int_equal(list.quads.items[i].color.g, red ? 0 : 255);
    }
    wu_draw_list_free(&list);
}

static void a_wrong_table_is_an_error_at_its_place(void **state) {
    put_texts("texts/en",
              "'a': 3,\n'b': {'one': '', 'fwe': '', 'other': ''},\n'c': {'one': '', 'few': ''},\n"
              "'d': {'other': '{x} {y}'},\n'e.f': '', 'e': {'f': ''}");
    put_texts("texts/English", "");
    put_texts("texts/de", "'a': ''");
    put_texts("texts/de.more", "'a': ''");
    assert_false(try_scene("{}"));
    assert_problem("wrong-type", "en.texts.json:2:6: this is a number");
    assert_problem("bad-plural",
                   "3:18: \"fwe\" stands among the forms of a plural; did you mean \"few\"?");
    assert_problem("bad-plural", "4:6: this plural has no form \"other\"");
    assert_problem("bad-plural", "add \"by\"");
    assert_problem("duplicate-text", "\"e.f\" is given twice");
    assert_problem("duplicate-text", "de.more.texts.json has \"a\" too");
    assert_problem("bad-language", "English.texts.json");
}

static void check_lists_what_languages_lack(void **state) {
    put_texts("texts/en",
              "'gate': {'toll': 'Pay {price}', 'note': 'A guard speaks',\n'open': 'Go'},\n"
              "'coins': {'one': 'a coin', 'other': '{n} coins'}");
    put_json("texts/ru.texts.json", "{'texts': {'gate.toll': 'Плати {prise}',\n"
                                    "'coins': {'one': '{n}', 'many': '{n}', 'other': '{n} 円'}}}");
    put_texts("art/fr", "");
    open_scene("{}");
    check_game();
    assert_problem("missing-text", "en.texts.json:3:1: \"gate.open\" is missing in ru");
    assert_problem("missing-text", "no table gives \"ru\" a \"name\"");
    assert_problem("other-placeholders", "has {prise} here, but {price} in en");
    assert_problem("missing-plural", "ru.texts.json:2:1: \"coins\" lacks the form \"few\"");
    assert_problem("missing-letter", "\"円\" (U+5186)");
    assert_problem("unused-texts", "art/fr.texts.json");
    assert_int_equal(test_problems.count, 6);
}

static void check_finds_unknown_keys_and_bad_tags_in_data_and_lua(void **state) {
    put_texts(
        "texts/en",
        "'gate.toll': '[wave]Pay', 'b': '[colour=red]{promt:jump}', 'c': '[icon=coin] { x }'");
    put_file(
        "a.lua",
        "return function(e, n)\n e:say('gate.tol')\n e:ask('gate.toll', {'gate.pay', 'No', id = 'a.b'})\n"
        " e:say('gate.' .. n) e.text.text = '[/key]' end");
    open_scene("{'entities': [\n{'components': {'text': {'text': 'sign.welcome'}}},"
               " {'components': {'text': {'text': 'Fine. {lives}'}}}]}");
    check_game();
    assert_problem("bad-markup", "en.texts.json:2:1: [wave] is never closed");
    assert_problem("bad-markup", "did you mean \"color\"?");
    assert_problem("bad-placeholder", "no placeholder starts with \"promt:\"");
    assert_problem("bad-placeholder", "starts no placeholder");
    assert_problem("unknown-icon", "\"coin\"");
    assert_problem("unknown-text",
                   "main.scene.json:2:34: no language has the text \"sign.welcome\"");
    assert_problem("unknown-name", "\"lives\"");
    assert_problem("unknown-text",
                   "a.lua:2:8: no language has the text \"gate.tol\"; did you mean \"gate.toll\"?");
    assert_problem("unknown-text", "\"gate.pay\"");
    assert_problem("bad-markup", "[/key] closes nothing");
    assert_int_equal(test_problems.count, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_key_falls_back_from_region_to_language_to_stock_to_the_first),
        GAME_TEST(only_the_games_own_languages_are_listed_with_the_first_in_front),
        GAME_TEST(a_value_is_never_markup_a_placeholder_or_a_key),
        GAME_TEST(values_come_from_the_entity_its_ancestors_and_the_game),
        GAME_TEST(a_translated_value_is_a_key_or_else_plain_words),
        GAME_TEST(numbers_take_the_forms_of_cldr),
        GAME_TEST(a_plural_follows_the_language_that_it_is_written_in),
        GAME_TEST(a_language_brings_its_letters_or_replaces_a_font),
        GAME_TEST(texts_outlast_their_scene_and_draw_in_the_players_language),
        GAME_TEST(a_wrong_table_is_an_error_at_its_place),
        GAME_TEST(check_lists_what_languages_lack),
        GAME_TEST(check_finds_unknown_keys_and_bad_tags_in_data_and_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
