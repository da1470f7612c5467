// Lua gives one result wherever its objects lie in memory, and after a snapshot is restored.
#include "support/sandbox.h"

#include "base/hash.h"
#include "base/poison.h"
#include "world/heap.h"

#include <sys/wait.h>
#include <unistd.h>

#define LIST_VALUES                                                                                \
    "local function list(...) local seen = {} for _, v in ... do seen[#seen + 1] = v end "         \
    "return table.concat(seen, ' ') end "

static void keys_come_in_one_order(void **state) {
    assert_lua(
        LIST_VALUES
        "local old, f, co, new = {}, function() end, coroutine.create(print), {} "
        "local t = {[new] = 18, [co] = 17, [f] = 16, [old] = 15, [print] = 14, [true] = 13, "
        "[false] = 12, ['long name b'] = 11, ['long name a'] = 10, ['a\\0'] = 9, a = 8, "
        "B = 7, [math.maxinteger] = 6, [math.maxinteger - 1] = 5, [1.5] = 3, [-2] = 1, 2, 4} "
        "assert(list(pairs(t)) == list(next, t)) return list(pairs(t))",
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18");
    assert_lua(LIST_VALUES "return list(next, {z = 3, y = 2, x = 1}) .. list(pairs({4, nil, 5}))",
               "1 2 34 5");
    assert_lua(LIST_VALUES
               "return list(pairs(setmetatable({}, {__pairs = function() return ipairs{7} end})))",
               "7");
    assert_lua("local t = {a = 1, b = 2} local f = pairs(t) return f(t) .. f(t) .. f(t, 'a')",
               "aab");
}

static void fields_may_be_cleared_during_a_loop(void **state) {
    static const char *const loops[] = {"pairs(t)", "next, t"};
    for (int i = 0; i < WU_COUNT(loops); i++)
        for (int size = 4; size <= 400; size *= 10)
            assert_lua(wu_arena_format(&test_arena,
                                       "local t, n = {}, 0 for i = 1, %d do t[i + 0.5] = i end "
                                       "for k in %s do t[k], t[k + 1], n = nil, nil, n + 2 "
                                       "  local _ = ('x'):rep(20000) end "
                                       "return next(t) or n",
                                       size, loops[i]),
                       wu_arena_format(&test_arena, "%d", size));
}

// Steps count the slots that are searched, so the budget is the measure.
static void loops_over_next_are_not_quadratic(void **state) {
    reopen_sandbox((wu_sandbox_desc){.steps = 1000000});
    assert_lua("local t, n = {}, 0 for i = 1, 10000 do t['k' .. i] = {i} end "
               "for k, v in next, t do for _ in next, v do n = n + 1 end next(t, k) end return n",
               "10000");
    assert_lua("local t = {} for i = 1, 20 do t['k' .. i] = i end "
               "next(t, next(t)) t.z = 0 local last for k in next, t do last = k end return last",
               "z");
}

static void sorting_keeps_ties_in_order(void **state) {
    assert_lua("local t = {} for i = 1, 500 do t[i] = {key = i * 7919 % 13, i = i} end "
               "table.sort(t, function(a, b) return a.key < b.key end) "
               "for i = 2, #t do local a, b = t[i - 1], t[i] "
               "  assert(a.key < b.key or a.key == b.key and a.i < b.i) end return #t",
               "500");
    assert_lua("local t = {3, 1, 2} table.sort(t) return table.concat(t)", "123");
    assert_lua("local t = {3, 1, 2} table.sort(t, function() return true end) return #t", "3");
    assert_lua_fails("table.sort({1, 'a'})", "script-error", "attempt to compare");
}

static const char leaning_on_chance[] =
    "local out, objects, set = {}, {}, {} "
    "local function say(...) out[#out + 1] = table.concat({...}, ',') end "
    "for i = 1, 300 do objects[i] = i % 2 == 0 and {} or function() return i end end "
    "for round = 1, 200 do "
    "  local holes = {} "
    "  for i = 1, 40 do "
    "    local object = objects[math.random(300)] "
    "    holes[object], holes['s' .. math.random(50)], holes[math.random(24)] = i, i, i "
    "    holes[object] = nil say(#holes) "
    "  end "
    "end "
    "for i = 1, 50 do set[objects[math.random(300)]], set['k' .. i] = i, i end "
    "set[print], set[pairs], set[math.sin] = 'print', 'pairs', 'sin' "
    "local list = {} "
    "for k, v in pairs(set) do say(tostring(k), v) list[#list + 1] = tostring(v) end "
    "table.sort(list, function(a, b) return #a < #b end) say(table.unpack(list)) "
    "for i = 1, 200 do "
    "  local x = math.random() * 20 "
    "  say(('%a %a %a %a'):format(x ^ 1.7, math.sin(x), math.log(x), math.atan(x, 3))) "
    "end "
    "say(('%p'):format(set), 0 / 0, -(0 / 0)) "
    "return table.concat(out, ';')";

static wu_random scatter, chance;

// Puts each block at a distance of its own from where malloc would.
static void *resize_scattered(void *context, void *memory, size_t size) {
    size_t *old = memory, gap = 2 + 2 * wu_random_below(&scatter, 16);
    size_t *block = size ? malloc(size + gap * sizeof *block) : NULL;
    if (block) block += gap;
    if (block) block[-1] = size, block[-2] = gap;
    if (block && old) memcpy(block, old, size < old[-1] ? size : old[-1]);
    if (old) free(old - old[-2]);
    return block;
}

static uint64_t draw(void *stream) {
    return wu_random_next(stream);
}

static int print_result(const char *seed) {
    scatter.seed = strtoull(seed, NULL, 10);
    reopen_sandbox((wu_sandbox_desc){resize_scattered, draw, .context = &chance});
    const char *result = try_lua(leaning_on_chance);
    printf("%016llx", (unsigned long long)wu_hash_text(result));
    wu_sandbox_close(sandbox);
    return result == NULL;
}

static char program[4096];

static void twenty_processes_give_one_result(void **state) {
    for (int i = 0; i < 20; i++) {
        pid_t child = fork();
        if (child == 0) {
            if (freopen("result", "w", stdout))
                execl(program, program, wu_arena_format(&test_arena, "%d", i), (char *)NULL);
            _exit(1);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
        wu_bytes result;
        assert_true(wu_read_file(&test_arena, "result", &result, &test_problems));
        assert_string_equal(result.bytes, "22bd479e7e943bb1");
    }
}

static void *resize_in_block(void *heap, void *memory, size_t size) {
    return wu_heap_resize(heap, memory, size);
}

static void a_copy_of_the_memory_is_a_snapshot(void **state) {
    enum { SIZE = 4 << 20 };
    wu_heap *heap = malloc(SIZE), *copy = malloc(SIZE);
    wu_heap_start(heap, SIZE, sizeof *heap);
    reopen_sandbox((wu_sandbox_desc){resize_in_block, .context = heap});
    assert_lua("declare('turn', coroutine.wrap(function() local t = {} "
               "  for i = 1, 30 do t[{}] = i end "
               "  for k, v in next, t do coroutine.yield(tostring(k) .. v .. tostring({})) end "
               "end)) turn() turn()",
               "nil");
    wu_heap_save(heap, copy);
    uint64_t before = wu_sandbox_hash(sandbox);
    const char *future = try_lua("return turn() .. turn()");
    uint64_t after = wu_sandbox_hash(sandbox);
    assert_int_not_equal(before, after);
    assert_lua_fails("while true do turn = {} end", "script-steps", "");

    wu_heap_restore(heap, copy);
    assert_int_equal(wu_sandbox_breach(sandbox), WU_NO_BREACH);
    assert_int_equal(wu_sandbox_hash(sandbox), before);
    assert_lua("return turn() .. turn()", future);
    assert_int_equal(wu_sandbox_hash(sandbox), after);
    sandbox = NULL;
    WU_UNPOISON(heap, SIZE);
    free(heap);
    free(copy);
}

static uint64_t hash_after(const char *format, int number) {
    reopen_sandbox((wu_sandbox_desc){0});
    assert_lua(wu_arena_format(&test_arena, "declare('n', %d) %s n = nil", number, format), "nil");
    return wu_sandbox_hash(sandbox);
}

static void the_hash_sees_all_that_can_be_reached_and_no_more(void **state) {
    static const char *const places[] = {
        "declare('g', {{deep = n}})",
        "declare('g', {[{n}] = true})",
        "declare('g', setmetatable({}, {x = n}))",
        "local up = n declare('g', function() return up end)",
        "declare('g', coroutine.wrap(function() local kept = n coroutine.yield() end)) g()",
        ("declare('g', coroutine.wrap(function() coroutine.yield() coroutine.yield() end)) "
         "for _ = 1, n do g() end"),
        "local a = {} declare('g', {a, n == 1 and a or {}})",
    };
    for (int i = 0; i < WU_COUNT(places); i++) {
        assert_int_equal(hash_after(places[i], 1), hash_after(places[i], 1));
        assert_int_not_equal(hash_after(places[i], 1), hash_after(places[i], 2));
    }
    const char *garbage = "local t = {a = 1} for i = 1, n do t[{}] = nil t[i] = i end "
                          "for i = 1, n do t[i] = nil end declare('g', t)";
    assert_int_equal(hash_after(garbage, 1), hash_after(garbage, 1000));
}

int main(int count, char **arguments) {
    if (count == 2) return print_result(arguments[1]);
    char folder[2048] = "";
    if (arguments[0][0] != '/' && !getcwd(folder, sizeof folder)) return 1;
    snprintf(program, sizeof program, "%s/%s", folder, arguments[0]);
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(keys_come_in_one_order),
        SANDBOX_TEST(fields_may_be_cleared_during_a_loop),
        SANDBOX_TEST(loops_over_next_are_not_quadratic),
        SANDBOX_TEST(sorting_keeps_ties_in_order),
        SANDBOX_TEST(twenty_processes_give_one_result),
        SANDBOX_TEST(a_copy_of_the_memory_is_a_snapshot),
        SANDBOX_TEST(the_hash_sees_all_that_can_be_reached_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
