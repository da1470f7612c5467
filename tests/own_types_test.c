// Types that a game declares in Lua work wherever stock ones do.
#include "support/script.h"

#include "play/game.h"
#include "tools/describe.h"

static const char magic[] =
    "define.action { name = 'cast', fields = {\n"
    "  { name = 'spell', type = 'asset', kind = 'spell', required = true },\n"
    "  { name = 'at', type = 'target', default = 'other' },\n"
    "  { name = 'only_if', type = 'condition' }, { name = 'effect', type = 'actions' } },\n"
    "  run = function(self, args)\n"
    "    if not args.only_if() then return end\n"
    "    self.mana.amount = self.mana.amount - assets.read(args.spell).cost\n"
    "    self.mana.victim = args.at\n"
    "    args.effect()\n"
    "  end }\n"
    "define.component { name = 'mana', formerly = 'magic', help = 'Pays for spells.', fields = {\n"
    "  { name = 'amount', type = 'number', default = 10, range = {0, 99}, formerly = 'points' },\n"
    "  { name = 'victim', type = 'entity', state = true } } }\n"
    "define.condition { name = 'has_mana', fields = { { name = 'least', type = 'integer' } },\n"
    "  holds = function(self, args) return self.mana.amount >= args.least end }\n"
    "define.event { name = 'fizzled', help = 'A spell has failed.' }\n"
    "define.asset { name = 'spell', fields = {\n"
    "  { name = 'cost', type = 'number', default = 1, range = {0, 9} },\n"
    "  { name = 'next', type = 'asset', kind = 'spell' } } }\n";

static void put_magic(void) {
    put_file("types/magic.lua", magic);
    put_json("spells/fire.spell.json", "{'cost': 4, 'next': 'spells/fire.spell.json'}");
    put_json("spells/air.spell.json", "{}");
}

static void a_required_field_may_be_inherited(void **state) {
    put_file(
        "types/lock.lua",
        "define.component { name = 'lock', fields = {\n"
        "  { name = 'key', type = 'text', required = true }, { name = 'turns', type = 'integer' } } }");
    put_json("door.prefab.json", "{'components': {'lock': {'key': 'brass'}}}");
    assert_true(try_scene(
        "{'entities': [{'prefab': 'door.prefab.json', 'components': {'lock': {'turns': 2}}}]}"));
    assert_false(try_scene("{'entities': [{'components': {'lock': {'turns': 2}}}]}"));
    assert_problem("missing-key", "this lock has no \"key\"");
}

static void every_type_of_field_is_read_from_files_and_from_lua(void **state) {
    put_file(
        "types/sampler.lua",
        "define.component { name = 'sampler', needs = {'body'}, fields = {\n"
        "  { name = 'on', type = 'bool', default = true }, { name = 'n', type = 'integer' },\n"
        "  { name = 'word', type = 'text', default = 'hi' },\n"
        "  { name = 'way', type = 'vector', default = {3, 4} },\n"
        "  { name = 'tint', type = 'color', default = '#ff8800' },\n"
        "  { name = 'mood', type = 'choice', choices = {'calm', 'cross'} },\n"
        "  { name = 'steps', type = 'number', list = true, default = {1, 2.5} },\n"
        "  { name = 'drops', type = 'record', list = true, fields = {\n"
        "    { name = 'item', type = 'text' }, { name = 'count', type = 'integer', default = 1 }"
        "  } } } }");
    open_scene("{'entities': [{'name': 'a', 'components': {'sampler': "
               "{'n': 7, 'mood': 'cross', 'drops': [{'item': 'coin'}]}}}]}");
    lua("a = world.find('a').sampler");
    assert_lua("table.concat({tostring(a.on), a.n, a.word, a.way.y, a.tint, a.mood, a.steps[2], "
               "a.drops[1].item, a.drops[1].count}, ' ')",
               "\"true 7 hi 4 #ff8800 cross 2.5 coin 1\"");
    assert_lua("world.find('a').body ~= nil", "true");
    lua("a.steps = {5} a.way.x = 9 a.mood = 'calm'");
    assert_lua("#a.steps + a.way.x", "10");
    assert_refused("a.mood = 'clam'", "did you mean \"calm\"?");
}

static void actions_and_conditions_work_in_rules_and_from_lua(void **state) {
    put_magic();
    open_scene("{'entities': [{'name': 'b'}, {'name': 'a', 'components': {'magic': {'points': 9}}, "
               "'rules': [{'when': {'is': 'has_mana', 'least': 9}, 'run': ["
               "  {'do': 'cast', 'spell': 'spells/fire.spell.json', 'at': 'b', "
               "   'effect': [{'do': 'set', 'field': 'mana.amount', 'to': 2}, "
               "              {'do': 'send', 'event': 'fizzled'}]}]}]}]}");
    play("2");
    assert_int_equal(events_seen("fizzled"), 1);
    lua("a = world.find('a')");
    assert_lua("a.mana.victim == world.find('b') and a.mana.amount", "2");
    lua("a:cast('spells/air.spell.json')");
    lua("a:cast('spells/air.spell.json', {only_if = {is = 'has_mana', least = 5}})");
    assert_lua("a:has_mana(1) and not a:has_mana(2)", "true");
    assert_refused("a.mana.amount = 100", "out of range");
    assert_logged("");
}

static void components_start_and_stop_and_systems_step(void **state) {
    put_file(
        "types/fuse.lua",
        "define.system { name = 'late', phase = 'camera', step = function() print('late') end }\n"
        "define.system { name = 'burn', each = 'fuse', step = function(self)\n"
        "  self.fuse.left = self.fuse.left - 1 print(self.name .. self.fuse.left)\n"
        "  if self.fuse.left == 0 then self:despawn() end end }\n"
        "define.component { name = 'fuse', fields = { { name = 'left', type = 'integer' } },\n"
        "  start = function(self) print('lit ' .. self.name) end,\n"
        "  stop = function(self) print('out at ' .. self.fuse.left) end }");
    open_scene("{'entities': [{'name': 'a', 'components': {'fuse': {'left': 1}}}, "
               "{'name': 'b', 'components': {'fuse': {'left': 5}}}]}");
    play("2");
    lua("world.find('b'):remove('fuse')");
    assert_logged("lit a;lit b;a0;out at 0;b4;late;b3;late;out at 3");
}

static void a_pause_holds_systems_back(void **state) {
    put_file("types/t.lua", "define.system { name = 'once', step = function() print('once') end }\n"
                            "define.system { name = 'all', each = 'body', step = function(self)\n"
                            "  print(self.name) end }");
    open_scene("{'entities': [{'name': 'held', 'components': {'body': {}}}, "
               "{'name': 'free', 'components': {'body': {}, 'unpaused': {}}}]}");
    lua("game:pause()");
    play("2");
    assert_logged("free;free");
}

static void an_error_in_a_function_names_its_line_and_entity(void **state) {
    put_file("types/bad.lua", "define.component { name = 'bad', start = function(self)\n"
                              "  wait(0.02) error('oh') end }");
    open_scene("{'entities': [{'name': 'culprit', 'components': {'bad': {}}}]}");
    for (int i = 0; i < 3; i++) assert_true(wu_game_step(game, &(wu_input){0}, &test_problems));
    logged();
    assert_problem("script-error", "types/bad.lua:2:");
    assert_problem("script-error", "culprit");
    assert_refused("define.event { name = 'late' }", "types are declared before the game starts");
}

static uint64_t hash_with(const char *declaration, const char *components) {
    put_file("types/t.lua", declaration);
    open_scene("{'entities': [{'components': {%s}}]}", components);
    return wu_game_hash(game);
}

static void the_hash_covers_fields_and_survives_renaming(void **state) {
    const char *first =
        "define.component { name = 'c', fields = { {name = 'x', type = 'number'} } }";
    const char *later =
        "define.component { name = 'd', formerly = 'c', fields = { "
        "{name = 'new', type = 'text'}, {name = 'y', type = 'number', formerly = 'x'} } }";
    uint64_t hash = hash_with(first, "'c': {'x': 1}");
    assert_int_not_equal(hash_with(first, "'c': {'x': 2}"), hash);
    assert_int_equal(hash_with(later, "'d': {'y': 1}"), hash);
}

static void tiled_properties_reach_a_declared_component(void **state) {
    put_magic();
    put_json("mage.prefab.json", "{'components': {'mana': {}}}");
    put_json("level.tmx",
             "<map orientation='orthogonal' width='2' height='2' tilewidth='16' "
             "tileheight='16'><objectgroup><object id='1' name='a' type='mage' x='1' y='1'>"
             "<properties><property name='mana.amount' type='float' value='3'/>"
             "</properties></object></objectgroup></map>");
    open_scene("{'map': 'level.tmx'}");
    assert_lua("world.find('a').mana.amount", "3");
}

static void assets_are_listed_read_checked_and_described(void **state) {
    put_magic();
    open_scene("{}");
    assert_lua("table.concat(assets.list('spell'), ' ')",
               "\"spells/air.spell.json spells/fire.spell.json\"");
    assert_lua("assets.read(assets.read('spells/fire.spell.json').next).cost", "4");
    assert_refused("assets.list('spel')", "did you mean \"spell\"?");
    assert_refused("assets.read('spells/fier.spell.json')",
                   "did you mean \"spells/fire.spell.json\"?");

    assert_true(wu_set_up_editor(&game->project, &test_problems));
    wu_bytes manual;
    assert_true(wu_read_text(&test_arena, ".windup/reference.md", &manual, &test_problems));
    assert_non_null(strstr(manual.bytes, "Pays for spells."));
    assert_null(strstr(manual.bytes, "(null)"));
    assert_true(wu_is_file(".windup/schemas/file.spell.json"));

    put_json("spells/ice.spell.json", "{\n'cost': 10}");
    assert_false(try_game("."));
    assert_problem("out-of-range", "spells/ice.spell.json:2:");
}

#define FIELD(text) "define.component {\n  name = 'c', fields = {\n{ name = 'f', " text " } } }"

static void mistakes_name_their_line_and_a_way_out(void **state) {
    static const struct {
        const char *source, *id, *part;
        int line;
    } cases[] = {
        {"\nlocal = 1", "script-syntax", "<name> expected", 2},
        {"\nwhile true do end", "script-steps", "end the loop", 2},
        {"\ndefine.componnet {}", "script-error", "did you mean \"component\"?", 2},
        {"local v = vec(1, 2)", "script-error", "only inside functions", 1},
        {"define.event 'x'", "script-error", "this takes one table", 1},
        {"define.event { 'x', help = '' }", "script-error", "mixes items and keys", 1},
        {"local t = {} t.t = t define.event(t)", "script-error", "holds itself", 1},
        {"define.event { name = 0 / 0 }", "script-error", "is no data", 1},
        {"define.event { name = 'a b' }", "bad-name", "\"a b\" cannot be a name", 1},
        {"\n\ndefine.component { name = 'body' }", "name-taken", "exists already", 3},
        {"define.component { name = 'position' }", "name-taken", "every entity has", 1},
        {"define.component { name = 'start' }", "name-taken", "every entity has", 1},
        {"define.component { name = 'despawn' }", "name-taken", "every entity has", 1},
        {"define.component { name = 'corners' }", "name-taken", "every entity has", 1},
        {"define.asset { name = 'prefab' }", "name-taken", "exists already", 1},
        {"define.action { name = 'a' }", "missing-key", "add a function", 1},
        {"define.action { name = 'a', run = 1 }", "wrong-type", "write a function", 1},
        {"define.component { name = 'c', strat = print }", "unknown-key", "\"start\"?", 1},
        {"define.component { name = 'c', needs = {'c'} }", "cycle", "needs itself", 1},
        {"define.system { name = 's', each = 'boddy', step = print }", "unknown-block", "\"body\"?",
         1},
        {"define.asset { name = 'a', fields = { f = 'number' } }", "wrong-type", "must be a list",
         1},
        {FIELD("type = 'nubmer'"), "unknown-word", "did you mean \"number\"?", 3},
        {FIELD("type = 'number', defualt = 1"), "unknown-key", "did you mean \"default\"?", 3},
        {FIELD("type = 'number', default = 'x'"), "wrong-type", "write a number", 3},
        {FIELD("type = 'number', default = 5, range = {0, 1}"), "out-of-range", "5", 3},
        {FIELD("type = 'number', range = {1, 2}"), "bad-range", "give it a default", 3},
        {FIELD("type = 'number', range = {}"), "bad-range", "{ least, most }", 3},
        {FIELD("type = 'choice'"), "missing-key", "add choices", 3},
        {FIELD("type = 'asset', kind = 'prefb'"), "unknown-kind", "did you mean \"prefab\"?", 3},
        {FIELD("type = 'actions', default = {}"), "bad-default", "have no defaults", 3},
        {FIELD("type = 'bool' }, { name = 'f', type = 'bool'"), "name-taken", "a field \"f\"", 3},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        put_file("types/t.lua", cases[i].source);
        assert_false(try_scene("{}"));
        assert_problem(cases[i].id, wu_arena_format(&test_arena, "types/t.lua:%d:", cases[i].line));
        assert_problem(cases[i].id, cases[i].part);
        wu_problems_free(&test_problems);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_required_field_may_be_inherited),
        GAME_TEST(every_type_of_field_is_read_from_files_and_from_lua),
        GAME_TEST(actions_and_conditions_work_in_rules_and_from_lua),
        GAME_TEST(components_start_and_stop_and_systems_step),
        GAME_TEST(a_pause_holds_systems_back),
        GAME_TEST(an_error_in_a_function_names_its_line_and_entity),
        GAME_TEST(the_hash_covers_fields_and_survives_renaming),
        GAME_TEST(tiled_properties_reach_a_declared_component),
        GAME_TEST(assets_are_listed_read_checked_and_described),
        GAME_TEST(mistakes_name_their_line_and_a_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
