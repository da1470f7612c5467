// Scripts that run away are stopped, whatever they do to catch that.
#include "support/sandbox.h"

static const char *const endless_loops[] = {
    "while true do end",
    "repeat until false",
    "local n = 0 repeat n = n + 1 until n < 0",
    "::again:: goto again",
    "for i = 1, math.maxinteger do end",
    "for i = 0.5, math.huge do end",
    "for _ in math.abs, 1 do end",
    "local function f() return f() end f()",
    "table.move({}, 1, 1 << 50, 1)",
    "table.insert(setmetatable({}, {__len = function() return 1 << 50 end}), 1, 0)",
    "local _ = ('a'):rep(60):find(('a*'):rep(30) .. 'b')",
    "local _ = ('a'):rep(60):gsub(('a-'):rep(30) .. 'b', '')",
    "while true do local _ = (''):rep(1 << 50) end",
};

static const char *const gluttons[] = {
    "local t = {} while true do t[#t + 1] = ('x'):rep(100000) end",
    "local s = 'x' while true do s = s .. s end",
    "local s = ('x'):rep(1 << 30)",
};

static const char *const recursions[] = {
    "local function f() return 1 + f() end f()",
    "local t = setmetatable({}, {__index = function(t, k) return t[k] end}) local _ = t.x",
    "local function f() coroutine.resume(coroutine.create(f)) end f()",
    "local function f() pcall(f) end f()",
    "local function f() ('x'):gsub('x', f) end f()",
};

// Each runs `bad`, and tries to carry on.
static const char *const catchers[] = {
    "bad()",
    "pcall(bad)",
    "do return pcall(bad) end",
    "xpcall(bad, function() while true do end end)",
    "xpcall(error, bad)",
    "load(bad)",
    "coroutine.resume(coroutine.create(bad))",
    "pcall(coroutine.wrap(bad))",
    ("local c = coroutine.wrap(function() pcall(function() coroutine.yield() bad() end) "
     "seen.after = true end) c() c()"),
    "pcall(function() local _ <close> = closing(function() error('other') end) bad() end)",
    "pcall(function() local _ <close> = closing(bad) error('first') end)",
    ("local c = coroutine.create(function() local _ <close> = closing(bad) coroutine.yield() end) "
     "coroutine.resume(c) coroutine.close(c)"),
};

static void assert_stopped(const char *bad, const char *catcher, const char *id) {
    assert_lua_fails(wu_arena_format(&test_arena,
                                     "local seen = {} rawset(_G, 'seen', seen)\n"
                                     "local function bad() %s end\n"
                                     "local function closing(f)\n"
                                     "  return setmetatable({}, {__close = f}) end\n"
                                     "%s; seen.after = true",
                                     bad, catcher),
                     id, "");
    assert_lua("return seen.after", "nil");
}

static void assert_all_stopped(const char *const *scripts, int count, const char *id) {
    for (int i = 0; i < count; i++)
        for (int j = 0; j < WU_COUNT(catchers); j++) assert_stopped(scripts[i], catchers[j], id);
}

static void nothing_catches_the_end_of_an_endless_loop(void **state) {
    assert_all_stopped(endless_loops, WU_COUNT(endless_loops), "script-steps");
    assert_lua_fails("local n = 0\nwhile true do n = n + 1 end", "script-steps",
                     "main.lua:2: the script ran over the limit of 200000 steps");
    assert_int_equal(wu_sandbox_breach(sandbox), WU_BREACH_STEPS);
}

static void nothing_catches_the_end_of_memory(void **state) {
    reopen_sandbox((wu_sandbox_desc){.memory = 1 << 20});
    assert_all_stopped(gluttons, WU_COUNT(gluttons), "script-memory");
    assert_lua_fails("local t\nwhile true do t = {t} end", "script-memory", "main.lua:2: ");
    assert_lua("for i = 1, 100 do local _ = ('x'):rep(100000) end return 'garbage'", "garbage");
}

static void nothing_catches_the_end_of_the_stack(void **state) {
    reopen_sandbox((wu_sandbox_desc){0});
    assert_all_stopped(recursions, WU_COUNT(recursions), "script-stack");
    assert_lua_fails("local function f()\nreturn 1 + f() end f()", "script-stack", "main.lua:2: ");
    assert_non_null(strstr(sandbox_error.traceback, " more calls\n"));
    assert_lua("local function f(n) return n == 0 and 0 or 1 + f(n - 1) end return f(10000)",
               "10000");
}

// Each call reads 100,000 bytes or copies 5,000 values, and takes no memory.
static void a_pass_over_a_string_costs_by_its_length(void **state) {
    static const char *const passes[] = {
        "s:find('b', 1, true)",
        "s:find('b')",
        "s:match('^a*')",
        "open:find('^%b()')",
        "s == twin",
        "s < twin",
        "tonumber(blank)",
        "blank + 1",
        "utf8.len(s)",
        "utf8.offset(s, #s)",
        "string.packsize(spaces)",
        "load(spaces)",
        "s:byte(1, 5000)",
        "select('#', ...)",
    };
    for (int i = 0; i < WU_COUNT(passes); i++)
        assert_lua_fails(
            wu_arena_format(
                &test_arena,
                "local s, twin, spaces = ('a'):rep(1e5), ('a'):rep(1e5), (' '):rep(1e5)\n"
                "local open, blank = '(' .. s, spaces .. '1'\n"
                "local function f(...) for _ = 1, 1000 do local _ = %s end end\n"
                "f(s:byte(1, 5000))",
                passes[i]),
            "script-steps", "main.lua:3:");
}

static void a_long_text_read_piece_by_piece_is_paid_for_once(void **state) {
    assert_lua(
        "local s, n, at = ('(a word of it) '):rep(5000), 0, 1\n"
        "for _ in s:gmatch('%b() ') do n = n + 1 end\n"
        "while s:find(')', at, true) do n, at = n + 1, s:find(' %(', at) or #s at = at + 1 end\n"
        "return n",
        "10000");
    assert_lua(
        "local s = 'a.b\\0ab' return table.concat({s:find('ab')}, ' ') .. s:find('.', 1, true)"
        " .. s:find('b', -2) .. s:find('\\0') .. s:find('', 7) .. s:find('a', -99)"
        " .. tostring(s:find('b', 7)) .. tostring(s:find('abc'))",
        "5 626471nilnil");
}

static void ordinary_errors_can_be_caught(void **state) {
    assert_lua("return select(2, pcall(error, 'stack overflow'))", "stack overflow");
    assert_lua("return select(2, xpcall(error, function(e) return e .. '!' end, 'no'))", "no!");
    assert_lua("local c = coroutine.wrap(function() return pcall(coroutine.yield) end) c() "
               "return select(2, c(7))",
               "7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(nothing_catches_the_end_of_an_endless_loop),
        SANDBOX_TEST(nothing_catches_the_end_of_memory),
        SANDBOX_TEST(nothing_catches_the_end_of_the_stack),
        SANDBOX_TEST(a_pass_over_a_string_costs_by_its_length),
        SANDBOX_TEST(a_long_text_read_piece_by_piece_is_paid_for_once),
        SANDBOX_TEST(ordinary_errors_can_be_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
