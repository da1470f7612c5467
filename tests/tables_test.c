#include "support/edit.h"
#include "support/items.h"
#include "support/told.h"

#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"

#define STATS "'stats': {'damage': 10, 'max_health': 100, 'speed': 4, 'cooldown': 2}"
#define HERO "{'name': 'player', 'components': {" STATS "}}"
#define HERO_DOES(line) "(function(hero) " line " end)(world.find('player'))"
// The entries of so many draws.
#define DRAWN(table, options)                                                                      \
    HERO_DOES("local all = '' for _, roll in ipairs(hero:draw_from('" table                        \
              ".table.json', " options ")) do all = all .. roll.entry end return all")

static void put_upgrades(void) {
    put_json("curses.table.json",
             "{'entries': {"
             "'frail': {'modifiers': [{'stat': 'max_health', 'add': [-30, -10, 5]}]},"
             "'slow': {'modifiers': [{'stat': 'speed', 'times': [0.7, 0.95]}]}}}");
    put_json(
        "upgrades.table.json",
        "{'rarities': {'common': 6, 'rare': 3, 'epic': {'drawback': 'curses.table.json'}},"
        "'entries': {"
        "'might': {'modifiers': [{'stat': 'damage', 'percent': {'common': [5, 10], 'rare': [12, 20], 'epic': [30, 50, 5]}}]},"
        "'vigour': {'modifiers': [{'stat': 'max_health', 'add': {'common': [10, 20], 'epic': 60}}]},"
        "'haste': {'modifiers': [{'stat': 'cooldown', 'add': [-0.125, -0.05], 'seconds': [5, 9]},"
        " {'stat': 'damage', 'percent': {'epic': [-15, -10]}, 'drawback': true}]}}}");
}

// It knows only the words and the stats, as a player does.
static const char auditor[] =
    "local bases = { damage = 10, max_health = 100, speed = 4, cooldown = 2 }\n"
    "local function audit(hero, roll)\n"
    "  local expected = {}\n"
    "  for line in texts.plain(roll.texts.description):gmatch('[^\\n]+') do\n"
    "    local sign, number, unit, words = line:gsub(' for %d s$', ''):match('^(%D+)([%d.]+)(%%?) (.+)$')\n"
    "    local stat = words:gsub(' ', '_')\n"
    "    local base, amount = bases[stat], tonumber(number) * (sign == '-' and -1 or 1)\n"
    "    expected[stat] = sign == '×' and base * amount or unit == '%' and base * (100 + amount) / 100 or base + amount\n"
    "  end\n"
    "  assert(next(expected))\n"
    "  hero:take_roll(roll.ticket)\n"
    "  for stat, base in pairs(bases) do assert(hero:stat(stat) == (expected[stat] or base), roll.texts.description) end\n"
    "  assert((roll.rarity == 'epic') == (roll.texts.drawback ~= ''), roll.ticket)\n"
    "  assert(tonumber(roll.texts.benefit:match('for (%d) s')) == select(2, hero:stacks_of('haste')))\n"
    "  hero:unmodify()\n"
    "end\n"
    "return function(hero)\n"
    "  local seen, sorts = {}, 0\n"
    "  for seed = 1, 1000 do\n"
    "    game:seed_streams(seed)\n"
    "    local roll = hero:draw_from('upgrades.table.json')[1]\n"
    "    audit(hero, roll)\n"
    "    sorts = sorts + (seen[roll.texts.description] and 0 or 1)\n"
    "    seen[roll.texts.description] = true\n"
    "  end\n"
    "  return sorts > 250\n"
    "end\n";

static void in_a_thousand_rolls_the_words_are_what_happens_to_the_stats(void **state) {
    put_upgrades();
    put_file("audit.lua", auditor);
    open_scene("{'entities': [" HERO "]}");
    assert_told(HERO_DOES("return require('audit')(hero)"), "true");
}

static void put_loot(void) {
    put_json("gems.table.json", "{'entries': {'r': 3, 's': {'weight': 1, 'per_luck': 4}}}");
    put_json("loot.table.json",
             "{'entries': {'n': 6, 'g': {'weight': 2, 'table': 'gems.table.json'},"
             "'k': {'weight': 2, 'if': {'is': 'flag', 'name': 'locked'}}}}");
}

static int count_of(const char *text, char letter) {
    int count = 0;
    for (; *text; text++) count += *text == letter;
    return count;
}

static void count_draws(const char *options, int counts[4]) {
    for (int round = 0; round < 8; round++) {
        const char *all = told(wu_arena_format(&test_arena, DRAWN("loot", "%s"), options));
        for (int i = 0; i < 4; i++) counts[i] += count_of(all, "nrsk"[i]);
    }
}

static void entries_come_as_often_as_weights_conditions_and_luck_say(void **state) {
    put_loot();
    open_scene("{'entities': [" HERO "]}");
    int plain[4] = {0}, lucky[4] = {0};
    count_draws("{count = 200, repeats = true}", plain);
    assert_in_range(plain[0], 1150, 1250);
    assert_in_range(plain[1], 255, 345);
    assert_in_range(plain[2], 70, 130);
    assert_int_equal(plain[3], 0);
    must_run("game.blackboard.locked = true");
    count_draws("{count = 200, repeats = true, luck = 2}", lucky);
    assert_in_range(lucky[1], 55, 105);
    assert_in_range(lucky[2], 195, 285);
    assert_in_range(lucky[3], 270, 370);
}

static void info_gives_each_entrys_chance(void **state) {
    put_loot();
    open_scene("{}");
    wu_catalogue *catalogue = wu_world_registry(world)->catalogue;
    const wu_asset *table =
        wu_load(catalogue, "loot.table.json", "table", (wu_place){0}, &test_problems);
    json_t *facts = json_object();
    wu_kind_of(catalogue, table->path)->describe(table->data, facts);
    wu_buffer text = {0};
    wu_json_write(&text, facts, 0);
    json_decref(facts);
    const char *written = kept_text(text);
    assert_contains(written, "{\"n\": 60, \"k\": 20, \"r\": 15, \"s\": 5}");
    assert_contains(written, "\"varying\": [\"k\"]");
}

static void without_repeats_a_table_runs_out_even_through_nested_ones(void **state) {
    put_loot();
    open_scene("{'entities': [" HERO "]}");
    for (int i = 0; i < 20; i++) {
        const char *all = told(DRAWN("loot", "9"));
        assert_true(strlen(all) == 3 && strchr(all, 'n') && strchr(all, 'r') && strchr(all, 's'));
    }
}

#define MANY DRAWN("loot", "{count = 30, repeats = true}")

static void a_stream_is_disturbed_by_no_other_and_is_saved(void **state) {
    put_loot();
    open_scene("{'entities': [" HERO "]}");
    const char *first = told(MANY), *record = saved("streams"), *second = told(MANY);
    assert_string_not_equal(first, second);
    must_run("game:seed_streams(0) math.random()");
    must_run(DRAWN("gems", "2"));
    assert_told(MANY, first);
    must_run("game:seed_streams(5)");
    assert_string_not_equal(told(MANY), first);
    must_run("game:remove('streams')");
    assert_contains(record, "\"loot.table.json\": 30");
    must_run("game:add('streams', {drawn = {['loot.table.json'] = 30}})");
    assert_told(MANY, second);
}

static void a_load_brings_back_upgrades_offers_and_what_will_come_next(void **state) {
    put_upgrades();
    put_json("game.json", "{'scene': 'main.scene.json', 'components': {" STATS "}}");
    open_scene("{}");
    must_run("game:roll('upgrades.table.json', {count = 3})");
    must_run("game:offer('upgrades.table.json', {count = 2}) game:save()");
    const char *const look = "game.blackboard.damage .. world.rows('offers')[2].ticket .. "
                             "game:draw_from('upgrades.table.json')[1].ticket";
    play("1");
    const char *before = told(look);
    assert_contains(before, "|upgrades.table.json|");
    must_run("game:unmodify() game:remove('offers') game:load()");
    play("2");
    assert_told(look, before);
}

static void what_could_not_work_in_full_does_not_come(void **state) {
    put_json("a.table.json", "{'entries': {'a': {'modifiers': [{'stat': 'mana', 'add': 1}]},"
                             "'b': {'modifiers': [{'stat': 'armour', 'add': [2, 3]}]},"
                             "'c': {'most': 2}}}");
    open_scene(
        "{'entities': [{'name': 'player', 'components': {'stats': {'armour': {'most': 4}}}}]}");
    must_run(HERO_DOES("hero:roll('a.table.json', {count = 3})"));
    assert_told(DRAWN("a", "3"), "c");
    must_run(HERO_DOES("hero:roll('a.table.json')"));
    assert_told(DRAWN("a", "3"), "");
}

static void loot_runs_actions_and_makes_prefabs_with_its_numbers(void **state) {
    put_json("sword.prefab.json", "{'name': 'sword', 'components': {'stats': {'damage': 1}}}");
    put_json(
        "a.table.json",
        "{'entries': {'gold': {'values': {'gold': [20, 30, 10]}, 'run': [{'do': 'count', 'name': 'gold', 'by': '$rolled.gold'}]},"
        "'sword': {'prefab': 'sword.prefab.json', 'values': {'price': 9}, 'modifiers': [{'stat': 'damage', 'add': 4}]}}}");
    open_scene(
        "{'entities': [{'at': [5, 6], 'build': [{'do': 'roll', 'table': 'a.table.json', 'count': 2}]}]}");
    assert_true(counter("gold") == 20 || counter("gold") == 30);
    assert_told("world.find('sword'):stat('damage') .. world.find('sword').blackboard.price", "59");
    assert_true(position_of("sword").y == wu_whole(6));
    check_game();
    assert_no_problems();
}

static const char *on_screen(void) {
    wu_buffer words = {0};
    wu_read_widgets(world, WU_NOBODY, &words);
    return kept_text(words);
}

static void a_screen_offers_rolls_in_the_players_language_and_through_edits(void **state) {
    put_json(
        "texts/en.texts.json",
        "{'name': 'English', 'texts': {'stats.damage': 'harm', 'up.might': 'Might', 'modifiers.percent': '{sign}{number}%% {text:stat}'}}");
    put_json(
        "texts/fr.texts.json",
        "{'name': 'French', 'texts': {'stats.damage': 'mal', 'up.might': 'Force', 'modifiers.percent': '{text:stat} {sign}{number} %%'}}");
    put_json(
        "a.table.json",
        "{'entries': {'might': {'name': 'up.might', 'modifiers': [{'stat': 'damage', 'percent': 12.5}]}}}");
    put_json(
        "card.prefab.json",
        "{'components': {'button': {'text': '{roll:name}: {roll:description}', 'run': ["
        "{'do': 'take_roll', 'ticket': '$ticket', 'target': 'player'}, {'do': 'close_screen'}]}}}");
    put_json(
        "choice.prefab.json",
        "{'components': {'list': {'from': 'offers', 'of': 'player', 'row': 'card.prefab.json'}}}");
    open_run(
        "{'entities': [" HERO
        "], 'build': [{'do': 'offer', 'table': 'a.table.json', 'count': 3, 'target': 'player'},"
        "{'do': 'open_screen', 'screen': 'choice.prefab.json'}]}");
    check_game();
    assert_no_problems();
    hold("", 2);
    assert_contains(on_screen(), "Might: +12.5% harm");
    edit("a.table.json", "12.5", "50");
    must_run("game.options.language = 'fr'");
    hold("", 2);
    assert_contains(on_screen(), "Force: mal +50 %");
    hold("confirm", 1);
    hold("", 2);
    assert_told(HERO_DOES("return hero:stat('damage') .. ' ' .. #world.rows('offers', hero)"),
                "15 0");
}

static void mistakes_are_named(void **state) {
    put_json(
        "a.table.json",
        "{'rarities': {'rare': 1}, 'entries': {'a': {'modifiers': [{'stat': 'x', 'add': {'rrae': 1}}]}}}");
    put_json("b.table.json",
             "{'entries': {'a': {'values': {'v': [1, 10, 4]}, 'modifiers': [{'stat': 'x'}]}}}");
    put_json("c.table.json", "{'entries': {'a': {'table': 'c.table.json'}}}");
    open_scene("{}");
    assert_told("world.read_ticket('a|||||||1')", "nil");
    check_game();
    assert_problem("unknown-name", "no rarity \"rrae\"; did you mean \"rare\"");
    assert_problem("out-of-range", "steps of 4 do not lead from 1 to 10");
    assert_problem("conflict", "this modifier has 0 amounts");
    assert_problem("cycle", "c.table.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(in_a_thousand_rolls_the_words_are_what_happens_to_the_stats),
        GAME_TEST(entries_come_as_often_as_weights_conditions_and_luck_say),
        GAME_TEST(info_gives_each_entrys_chance),
        GAME_TEST(without_repeats_a_table_runs_out_even_through_nested_ones),
        GAME_TEST(a_stream_is_disturbed_by_no_other_and_is_saved),
        GAME_TEST(a_load_brings_back_upgrades_offers_and_what_will_come_next),
        GAME_TEST(what_could_not_work_in_full_does_not_come),
        GAME_TEST(loot_runs_actions_and_makes_prefabs_with_its_numbers),
        RUN_TEST(a_screen_offers_rolls_in_the_players_language_and_through_edits),
        GAME_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
