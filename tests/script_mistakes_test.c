// What would otherwise pass in silence: writes into lists, states of Lua machines, misspelt names.
#include "support/logic.h"
#include "support/script.h"

static void open_holder(void) {
    put_file("types/t.lua", "define.component { name = 'bag', fields = {"
                            " { name = 'counts', type = 'integer', list = true },"
                            " { name = 'friends', type = 'entity', list = true },"
                            " { name = 'items', type = 'record', list = true,"
                            "   fields = {{ name = 'worth', type = 'number' }} } } }");
    put_json("m.machine.json", "{'states': {'x': {}}}");
    open_scene("{'entities': [{'name': 'a', 'components': {'health': {}, 'body': {}, 'bag': {},"
               " 'shape': {'points': [[0, 1], [2, 3]]}, 'machines': {'m': 'm.machine.json'}}}]}");
    lua("a = world.find('a')");
}

static void writes_into_lists_and_maps_go_through(void **state) {
    open_holder();
    lua("a.health.resistances.fire = 1; a.health.resistances.ice = 0.5");
    assert_lua("a.health.resistances", "{fire = 1, ice = 0.5}");
    lua("for key in pairs(a.health.resistances) do a.health.resistances[key] = nil end");
    assert_lua("a.health.resistances", "{}");
    lua("a.body.mask = {'world'}; a.body.mask[1] = 'bodies'; a.shape.points[2].x = 7");
    assert_lua("a.body.mask, a.shape.points", "{\"bodies\"}, {vec(0, 1), vec(7, 3)}");
    lua("local list = a.bag.counts; for i = 4, 1, -1 do table.insert(list, i) end"
        " table.sort(list); table.remove(list, 1)");
    assert_lua("#a.bag.counts, table.concat(a.bag.counts)", "3, \"234\"");
    lua("a.bag.items[1] = {worth = 1}; a.bag.items[2] = a.bag.items[1]"
        " for i, item in ipairs(a.bag.items) do item.worth = item.worth + i end");
    assert_lua("a.bag.items", "{{worth = 2}, {worth = 3}}");
    lua("local old = a.body.mask; a.body.mask = {}; a.body.mask = old");
    assert_lua("a.body.mask", "{\"bodies\"}");
}

static void a_write_that_cannot_go_through_is_an_error(void **state) {
    open_holder();
    lua("a.body.mask = {'world'}; mask = a.body.mask");
    uint64_t hash = wu_game_hash(game);
    assert_refused("mask[1] = 'bodis'", "did you mean \"bodies\"?");
    assert_lua("mask", "{\"world\"}");
    assert_refused("a.machines.m.state = 'y'", "\"machines\" can only be read");
    assert_refused("a.bag.friends[1] = a", "an entity cannot be this deep");
    assert_int_equal(wu_game_hash(game), hash);
    assert_refused("a.body.mask = {}; mask[2] = 'bodies'", "has changed since it was read");
    assert_refused("a:despawn(); mask[2] = 'bodies'", "has been despawned");
}

static void the_state_blocks_reach_a_lua_machine(void **state) {
    open_script("return {initial = 'rest', states = {rest = {}, walk = {}},"
                " on_state_entered = function(self, event) print(event.detail) end}");
    lua("a = world.find('a')");
    assert_lua("a:in_state('rest'), a:in_state('walk')", "true, false");
    play("1");
    lua("a:set_state('walk')");
    assert_lua("a:in_state('rest')", "true");
    play("1");
    assert_lua("a:in_state('rest'), a:in_state('walk')", "false, true");
    assert_logged("rest;walk");
    lua("a:set_state('fly')");
    assert_non_null(strstr(wu_world_failure(world), "\"a\" has no machine with the state \"fly\""));
}

static void check_finds_a_clip_that_the_entitys_own_sheet_lacks(void **state) {
    put_json("art.pixels.json", "{'palette': {'x': '#fff'}, 'frames': {'walk': ['x']}}");
    put_json("m.machine.json", "{'states': {'x': {'enter': [{'do': 'animate', 'clip': 'wlak'}]}}}");
    open_scene(
        "{'entities': [{'name': 'a', 'components': {'sprite': {'sheet': 'art.pixels.json'},"
        " 'machines': {'m': 'm.machine.json'}}, 'rules': [{'on': 'died', 'run': ["
        " {'do': 'animate', 'clip': 'walk'}, {'do': 'animate', 'clip': 'x', 'target': 'other'},"
        " {'do': 'sequence', 'run': [{'do': 'animate', 'clip': 'nope'}]}]}]}]}");
    check_game();
    assert_problem("unknown-clip", "m.machine.json:1:");
    assert_problem("unknown-clip", "\"wlak\"; did you mean \"walk\"?");
    assert_problem("unknown-clip", "\"nope\"");
    assert_int_equal(test_problems.count, 2);
    lua("world.find('a'):animate('nope')");
    assert_non_null(strstr(wu_world_failure(world), "\"a\": art.pixels.json has no clip"));
}

static void check_finds_a_function_that_its_module_lacks(void **state) {
    put_file("s.lua", "local up = vec(0, -1) * 2\n"
                      "local story = {gate = function() return up end}\n"
                      "for i = 1, 2 do story['act' .. i] = print end return story");
    open_scene("{'rules': [{'on': 'died', 'test': {'is': 'lua', 'module': 's.lua'}, 'run': ["
               " {'do': 'lua', 'module': 's.lua', 'function': 'gate'},"
               " {'do': 'lua', 'module': 's.lua', 'function': 'act2'},"
               " {'do': 'lua', 'module': 's.lua', 'function': 'gaet'}]}]}");
    check_game();
    assert_problem("unknown-function", "s.lua has no function \"gaet\"; did you mean \"gate\"?");
    assert_problem("unknown-function", "s.lua does not return a function");
    assert_true(test_problems.count == 2 && test_problems.errors == 2);
}

static void check_warns_of_misspelt_callbacks_and_events(void **state) {
    open_script("local m = {initial = 'a', states = {a = {updte = print, on_enter = print}}}\n"
                "function m:strat() self.entity:on('damagd', print) end -- self:strat()\n"
                "function m:on_landd() wait_for 'crok' self.entity:send('croak') end return m");
    check_game();
    assert_problem("unknown-callback", "\"updte\"; did you mean \"update\"?");
    assert_problem("unknown-callback", "\"on_enter\"; did you mean \"enter\"?");
    assert_problem("unknown-callback", "a.lua:2:12: nothing in the game calls \"strat\"");
    assert_problem("unknown-callback", "\"on_landd\"; did you mean \"on_landed\"?");
    assert_problem("unknown-name", "\"damagd\"; did you mean \"damaged\"?");
    assert_problem("unknown-name", "\"crok\"; did you mean \"croak\"?");
    assert_int_equal(test_problems.count, 6);
}

static void check_leaves_helpers_and_a_games_own_events_alone(void **state) {
    put_file("library.lua", "return {stats = print}");
    open_script(
        "local m = {step = print, restart = print, on_dies = print, on_unheard_of = print}\n"
        "function m:on_lander() self:step() wait_for('door_2') end\n"
        "function m:update() --[==[ ]] wait_for('landd') ]==]\n"
        "  local e, name = self.entity, 'dies' e:send(name) e:send('lander')\n"
        "  e:send('door_1') e:send('door_' .. 2) e:on('lande' .. 'd', print) end return m");
    check_game();
    assert_no_problems();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(writes_into_lists_and_maps_go_through),
        GAME_TEST(a_write_that_cannot_go_through_is_an_error),
        GAME_TEST(the_state_blocks_reach_a_lua_machine),
        GAME_TEST(check_finds_a_clip_that_the_entitys_own_sheet_lacks),
        GAME_TEST(check_finds_a_function_that_its_module_lacks),
        GAME_TEST(check_warns_of_misspelt_callbacks_and_events),
        GAME_TEST(check_leaves_helpers_and_a_games_own_events_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
