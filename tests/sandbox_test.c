// What scripts can reach, and what they are told when they go wrong.
#include "support/sandbox.h"

static void nothing_outside_the_game_is_there(void **state) {
    assert_lua("return io or os or debug or package or collectgarbage or dofile or loadfile "
               "or string.dump",
               "nil");
    assert_lua_fails("return os.time()", "script-error", "main.lua:1: games have no \"os\"");
    assert_lua("return select(2, load('\\27Lua', 'x', 'b'))",
               "attempt to load a binary chunk (mode is 't')");
    assert_lua("return load('return x', 'x', 't', {x = 3})() + load('return math.abs(-1)')()", "4");
    assert_lua_fails("setmetatable({}, {__gc = print})", "script-error", "use __close");
}

static void weak_tables_keep_their_entries(void **state) {
    assert_lua("local t = setmetatable({{}}, {__mode = 'v'}) "
               "for i = 1, 100 do local _ = ('x'):rep(50000) end return #t",
               "1");
}

static void text_shows_no_address_and_one_nan(void **state) {
    assert_lua("local a, b = {}, {} return ('%p'):format(b) - tostring(a):match('0x%x+')", "1");
    assert_lua("return ('%s|%12p|%p'):format(print, print, 'text')",
               "function: 0xf0000001|  0xf0000001|(null)");
    assert_lua("return ('%s %s %.1f %g'):format(0 / 0, -(0 / 0), 0 / 0, -(0 / 0)) .. 0 / 0",
               "nan nan nan nannan");
    assert_lua("return 10 ^ 15 .. ' ' .. math.log(243, 3) .. ' ' .. tonumber(' 1.5 ')",
               "1e+15 5.0 1.5");
}

static void random_numbers_come_from_the_owner(void **state) {
    assert_lua("local seen = {} for _ = 1, 200 do seen[math.random(-1, 1)] = true "
               "  local x = math.random() assert(x >= 0 and x < 1 and math.random(1) == 1) end "
               "local keys = '' for k in pairs(seen) do keys = keys .. k end return keys",
               "-101");
    assert_lua("return math.type(math.random(math.mininteger, math.maxinteger))", "integer");
    assert_lua_fails("math.random(2, 1)", "script-error", "interval is empty");
    assert_lua_fails("math.randomseed(1)", "script-error", "the seed belongs to the run");
    reopen_sandbox((wu_sandbox_desc){0});
    assert_lua_fails("math.random()", "script-error", "there is no chance here");
}

static void undeclared_globals_are_errors(void **state) {
    assert_lua_fails("local score = 0\nscroe = score + 1", "script-error",
                     "main.lua:2: \"scroe\" is not declared; did you mean \"score\"?");
    assert_lua_fails("function helper() end", "script-error", "write `local` before it");
    assert_lua_fails("pirnt(1)", "script-error", "did you mean \"print\"?");
    assert_lua_fails("print(missing)", "script-error", "\"missing\" is not declared");
    assert_lua_fails("return missing == 'text'", "script-error", "\"missing\" is not declared");
    assert_lua("declare('lives') local before = lives lives = 3 lives = nil lives = 4 "
               "return before or lives",
               "4");
}

static void libraries_may_ask_what_there_is(void **state) {
    assert_lua("local unpack, setfenv, io = unpack or table.unpack, setfenv, io "
               "local G = _G "
               "assert(not host and host == nil and host ~= false and type(host) == 'nil') "
               "assert(rawget(_G, 'host') == nil and (function() return G.host end)() == nil) "
               "assert(not pcall(require, 'bit') and require('table') == table) "
               "if host then return end "
               "return host and host.version or _G.host or unpack({_VERSION})",
               "Lua 5.4");
}

static void modules_are_found_by_dots_or_slashes_and_run_once(void **state) {
    put_file("lib/shapes/init.lua", "return {square = require(... .. '.square')}");
    put_file("lib/shapes/square.lua", "\xEF\xBB\xBFreturn {path = select(2, ...)}\r\n");
    put_file("quiet.lua", "#!/usr/bin/lua\ndeclare('runs', (runs or 0) + 1)");
    assert_lua(
        "local shapes = require('lib.shapes') "
        "assert(shapes == require('lib/shapes/init')) "
        "assert(shapes.square == require('lib/shapes/square.lua')) return shapes.square.path",
        "lib/shapes/square.lua");
    assert_lua("return require('quiet') == true and require('quiet.lua') and runs", "1");
}

static void a_failed_require_says_why(void **state) {
    put_file("lib/a.lua", "return require('lib.b')");
    put_file("lib/b.lua", "\nlocal a = require('lib.a')");
    put_file("broken.lua", "local x = 1\nlocal = 2");
    for (int i = 0; i < 2; i++)
        assert_lua_fails("require('lib.a')", "script-error",
                         "lib/b.lua:2: this makes a cycle: lib/a.lua -> lib/b.lua -> lib/a.lua");
    assert_lua_fails("require('borken')", "script-error", "did you mean \"broken\"?");
    assert_lua_fails("require('broken')", "script-error", "broken.lua:2: <name> expected near '='");
    static const char *const outside[] = {"../x", "/x", "lib/../../x", "c:/x", "..\\\\x", ""};
    for (int i = 0; i < WU_COUNT(outside); i++)
        assert_lua_fails(wu_arena_format(&test_arena, "require('%s')", outside[i]), "script-error",
                         "is outside the game");
}

static void an_error_has_a_place_and_a_traceback(void **state) {
    put_file("lib/hurt.lua", "local M = {}\nfunction M.hurt(who)\n  who.health = 0\nend\nreturn M");
    assert_lua_fails("local M = require('lib.hurt')\nM.hurt()", "script-error",
                     "lib/hurt.lua:3: attempt to index a nil value (local 'who')");
    assert_string_equal(sandbox_error.traceback,
                        "  lib/hurt.lua:3: in hurt\n  main.lua:2: at the top of the file");
    assert_lua_fails("coroutine.wrap(function()\nerror('inner') end)()", "script-error",
                     "main.lua:2: inner");
    assert_lua_fails("\n\nerror({})", "script-error",
                     "main.lua:3: an error was raised with a table");
}

// Fails each allocation in turn.
static void *resize_until(void *allowed, void *memory, size_t size) {
    if (size) return (*(int *)allowed)-- > 0 ? realloc(memory, size) : NULL;
    free(memory);
    return NULL;
}

static void running_out_of_room_at_any_point_leaks_nothing(void **state) {
    put_file("module.lua", "local t = {b = 1, a = 2} for k in pairs(t) do return k end");
    const char *result = NULL;
    for (int room = 0; !result; room++) {
        int allowed = room;
        reopen_sandbox((wu_sandbox_desc){resize_until, .context = &allowed});
        result = sandbox ? try_lua("return require('module')") : NULL;
        if (sandbox && !result) assert_string_equal(sandbox_error.id, "script-memory");
        reopen_sandbox((wu_sandbox_desc){.memory = 1});
    }
    assert_string_equal(result, "a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(nothing_outside_the_game_is_there),
        SANDBOX_TEST(weak_tables_keep_their_entries),
        SANDBOX_TEST(text_shows_no_address_and_one_nan),
        SANDBOX_TEST(random_numbers_come_from_the_owner),
        SANDBOX_TEST(undeclared_globals_are_errors),
        SANDBOX_TEST(libraries_may_ask_what_there_is),
        SANDBOX_TEST(modules_are_found_by_dots_or_slashes_and_run_once),
        SANDBOX_TEST(a_failed_require_says_why),
        SANDBOX_TEST(an_error_has_a_place_and_a_traceback),
        SANDBOX_TEST(running_out_of_room_at_any_point_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
