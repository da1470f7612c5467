// Scripts, machines, coroutines, timers and observers; and what becomes of their errors.
#include "support/script.h"

#include "play/game.h"
#include "script/sandbox/sandbox.h"
#include "world/state.h"

static void open_pair(void) {
    open_scene(
        "{'entities': [{'name': 'a'}, {'name': 'b', 'components': {'body': {'gravity_scale': 0}}}]}");
    lua("a, b = world.find('a'), world.find('b')"
        " function say(text, seconds) return function() wait(seconds) print(text) return text end end");
}

static void a_script_starts_updates_hears_and_stops(void **state) {
    put_file(
        "a.lua",
        "local a = {speed = 1, size = 2}\n"
        "function a:start() print('start', self.speed, self.size, self.path, world.find('b').name) end\n"
        "function a:update() self.n = (self.n or 0) + 1 end\n"
        "function a:on_ring(event) wait() print(event.other.name, event.detail, event.amount) end\n"
        "function a:stop() print('stop', self.entity.name, self.n) end\n"
        "return a");
    put_json(
        "a.prefab.json",
        "{'components': {'script': {'module': 'a.lua', 'parameters': {'speed': 5, 'path': 0}}}}");
    open_scene(
        "{'entities': [{'name': 'a', 'prefab': 'a.prefab.json',"
        " 'components': {'script': {'parameters': {'path': [1, {'x': 2}]}}}}, {'name': 'b'}]}");
    play("3");
    assert_logged("start 5 2 {1, {x = 2}} b");
    lua("a = world.find('a'); world.find('b'):send('ring', {target = a, detail = 'loud', amount = 2})");
    play("2");
    assert_lua("a.variables.n", "5");
    lua("a:despawn()");
    assert_logged("b loud 2;stop a 5");
}

static const char guard[] =
    "local guard = {initial = 'idle', states = {}}\n"
    "guard.states.idle = {enter = function(self) wait(0.5) return 'walk' end}\n"
    "guard.states.walk = {\n"
    "  enter = function() print('enter') wait(1) print('late') end,\n"
    "  update = function(self) self.entity.position.x = self.entity.position.x + 1\n"
    "    if self.entity.position.x % 10 == 0 then return 'idle' end end,\n"
    "  leave = function() print('leave') end,\n"
    "  on_lost = function() return 'wlak' end}\n"
    "guard.states.hurt = {}\n"
    "function guard:on_hit() return 'hurt' end\n"
    "return guard";

static void a_machine_goes_where_its_functions_say(void **state) {
    open_script(guard);
    play("30");
    assert_lua("a = world.find('a') return a.script.state", "\"idle\"");
    play("1");
    assert_lua("a.script.state, a.position.x", "\"walk\", 1");
    play("9");
    assert_lua("a.script.state, a.position.x", "\"idle\", 10");
    lua("a:send('hit')");
    play("100");
    assert_lua("a.script.state", "\"hurt\"");
    assert_logged("enter;leave");

    uint64_t hash = wu_game_hash(game);
    lua("a:set('script.state', {to = 'walk'}); a:send('lost')");
    assert_int_not_equal(wu_game_hash(game), hash);
    play("1");
    assert_string_equal(logged(), "enter");
    assert_problem("script-error", "a.lua:8:1: ");
    assert_problem("script-error",
                   "\"wlak\" is not a state of this script; did you mean \"walk\"?");
}

static void a_script_can_be_swapped_and_removed(void **state) {
    put_file("b.lua", "return {start = function() print('b') wait(1) print('late') end,"
                      " stop = function(self) self.entity:remove('script') print('b ends') end}");
    open_script(guard);
    play("31");
    lua("world.find('a').script.module = 'b.lua'");
    play("1");
    lua("world.find('a'):remove('script')");
    play("100");
    assert_logged("enter;leave;b;b ends");
}

static void data_starts_a_coroutine_and_asks_a_function(void **state) {
    put_file(
        "story.lua",
        "local story = {}\n"
        "function story.gate(keeper, hero, given) wait(1) print(keeper.name, hero.name, given.toll) end\n"
        "function story.is_late() return world.tick() >= 10 end\n"
        "return story");
    open_scene(
        "{'entities': [{'name': 'keeper', 'rules': [{'on': 'talk', 'run': ["
        "  {'do': 'lua', 'module': 'story.lua', 'function': 'gate', 'parameters': {'toll': 3}}]}]},"
        " {'name': 'hero', 'rules': [{'when': {'is': 'lua', 'module': 'story.lua', 'function': 'is_late'},"
        "  'run': [{'do': 'send', 'event': 'talk', 'target': 'keeper'}]}]}]}");
    play("70");
    assert_logged("");
    play("1");
    assert_logged("keeper hero 3");
    lua("game:after(0, function() game:lua('story.lua', {['function'] = 'gat'}) end)");
    play("1");
    logged();
    assert_problem("script-error", "did you mean \"gate\"?");
}

static void coroutines_wake_in_the_order_of_their_making(void **state) {
    open_pair();
    lua("b:start(function() wait() wait(0.5) print(1) end); a:start(say(2, 31 / 60))"
        " a:start(function() a:wait(0.5) coroutine.yield() print(3) end)");
    play("30");
    assert_logged("");
    play("1");
    assert_logged("1;2;3");
}

static void wait_for_takes_an_event_or_a_test(void **state) {
    open_pair();
    lua("a:start(function() print(wait_for('ring').other.name) print(wait_for('ring', b, 'low').detail)"
        " print(wait_for(function() return input.held('jump') and 7 end)) print(wait_for('ring', b)) end)");
    lua("b:send('ring'); b:send('ring', {target = a}); b:send('ring', {detail = 'high'})");
    play("5");
    assert_logged("b");
    lua("b:send('ring', {detail = 'low'})");
    play("5; 1 jump");
    assert_logged("low;7");
    lua("b:despawn()");
    play("2");
    assert_logged("nil");
}

static void parallel_waits_for_all_and_race_for_the_first(void **state) {
    open_pair();
    lua("a:start(function() print(parallel(say('x', 1), say('y', 0.5), function() return 0 end))"
        " print(race(function() local _ <close> = setmetatable({}, {__close = function() print('closed') end})"
        "   parallel(say('slow', 2)) end, say('fast', 1)))"
        " print(race(function() end, error)) end)");
    play("60");
    assert_logged("y;x;x y 0");
    play("200");
    assert_logged("fast;closed;2 fast;1 nil");
}

static void tasks_end_with_their_owner_and_the_game_outlasts_scenes(void **state) {
    open_pair();
    lua("task = a:start(function() parallel(say('a', 1)) end); a:every(1, print); b:start(say('b', 2))"
        " scene:after(2, print); game:start(function() local old = scene wait(2) print(old.alive, scene.alive) end)");
    play("30");
    assert_lua("a:despawn() return task.done", "true");
    play("60");
    lua("game:go_to_scene()");
    play("60");
    assert_logged("false true");
}

static void a_timer_may_cancel_itself(void **state) {
    open_pair();
    lua("n = 0; a:every(0.5, function(timer) n = n + 1 if n == 3 then timer:cancel() end wait() print(n) end)"
        " a:after(0.75, function() print('once') end); a:after(1, error):cancel()");
    play("300");
    assert_logged("1;once;2;3");
}

static void observers_hear_their_entity_and_the_scene_hears_all(void **state) {
    open_pair();
    lua("scene:on('ring', function(event) print('scene', event.entity.name) end)"
        " a:on('ring', function(event, observer) print('a') observer:cancel() end)"
        " b:on('changed', 'body', function(event) print(event.detail) end)"
        " game:on('added', 'shape', function(event) print(event.entity.name) end)");
    play("2");
    logged();
    lua("a:send('ring'); b:send('ring'); a:send('ring'); b.body.max_fall = 3; a:add('shape')");
    play("3");
    assert_logged("a;scene a;scene b;scene a;a;body");
}

static void an_error_stops_one_script_and_names_its_place(void **state) {
    put_file("a.lua", "local function fall(self) return self.no.field end\n"
                      "return {update = function(self)\n"
                      "  self.entity.position.x = self.entity.position.x + 1\n"
                      "  if self.entity.name == 'a' then fall(self) end end}");
    open_scene("{'entities': [{'name': 'a', 'components': {'script': 'a.lua'}},"
               " {'name': 'b', 'components': {'script': 'a.lua'}}]}");
    play("5");
    assert_true(position_of("a").x == WU_ONE && position_of("b").x == 5 * WU_ONE);
    assert_int_equal(wu_script_errors(world), 1);
    logged();
    assert_problem("script-error", "a.lua:1:1: in tick 0, entity 3 \"a\": attempt to index");
    assert_non_null(strstr(test_problems.items[0].details, "a.lua:1: in fall\n"));
    assert_non_null(strstr(test_problems.items[0].details, "a.lua:4: "));
}

static void an_error_stops_one_coroutine(void **state) {
    open_pair();
    lua("a:start(function() parallel(say('lost', 2), function() wait(1) error('ouch') end) end)"
        " a:every(1, function() error('again') end); a:start(say('fine', 3))");
    play("200");
    assert_string_equal(logged(), "fine");
    assert_int_equal(wu_script_errors(world), 2);
    assert_problem("script-error", "ouch");
}

static void bad_modules_are_explained(void **state) {
    static const char *const cases[][2] = {
        {"return {update = function() wait(1) end}", "use entity:start(function)"},
        {"local a = {}", "returns no table"},
        {"return {states = {}}", "no `initial`"},
        {"return {initial = 'idel', states = {idle = {}}}", "did you mean \"idle\"?"},
        {"return {start = function() coroutine.wrap(wait)() end}", "only a coroutine that"},
        {"return {observes = {'bdy'}}", "did you mean \"body\"?"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        open_script(cases[i][0]);
        play("3");
        logged();
        assert_problem("script-error", cases[i][1]);
        assert_int_equal(wu_script_errors(world), 1);
        wu_problems_free(&test_problems);
    }
}

static void a_breached_limit_stops_the_game(void **state) {
    static const char *const cases[][2] = {
        {"return {update = function() while true do pcall(function() while true do end end) end end}",
         "steps"},
        {"local function f() return 1 + f() end return {start = f}", "recursion"},
        {"return {start = function() return ('x'):rep(1 << 27) end}", "memory"},
        {"local function f() game:start(f) end return {start = f}", "too deeply"},
        {"return {initial = 'a', states = {a = {enter = function() return 'b' end},"
         " b = {enter = function() return 'a' end}}}",
         "too deeply"},
        {"return {start = function(self) self.entity:send('x') end,"
         " on_x = function(self) self.entity:send('x') end}",
         "events"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        open_script(cases[i][0]);
        assert_false(wu_game_step(game, &(wu_input){0}, &test_problems));
        assert_problem("game-failed", cases[i][1]);
        assert_problem("game-failed", "a.lua:1: ");
        wu_problems_free(&test_problems);
    }
}

static void a_breakpoint_records_the_stack_and_its_locals(void **state) {
    open_script("local function aim(target) local far = {1, to = vec(2, 3)}\n breakpoint() end\n"
                "return {start = function(self) aim(world.find('b')) print('on') end}");
    play("1");
    wu_note note;
    assert_true(wu_script_take_note(world, &note));
    assert_true(note.sort == WU_NOTE_BREAKPOINT && note.place.line == 2);
    assert_string_equal(note.details, "  a.lua:2: in aim\n    target = entity 4 \"b\"\n"
                                      "    far = {1, to = vec(2, 3)}\n"
                                      "  a.lua:3: in the function from line 3\n"
                                      "    self = {entity = entity 3 \"a\"}");
    assert_logged("on");
}

static void a_full_log_drops_lines_and_keeps_errors(void **state) {
    open_script(
        "return {start = function() game:start(error, 'kept') for i = 1, 5000 do print(i) end end}");
    play("1");
    const char *lines = logged();
    assert_non_null(strstr(lines, "dropped"));
    assert_true(wu_ends_with(lines, ";4999;5000"));
    assert_problem("script-error", "kept");
}

static void a_snapshot_holds_suspended_coroutines(void **state) {
    open_script(
        "return {start = function(self) local e, seen = self.entity, {}\n"
        "  e:every(0.2, function() local made = world.spawn(nil, {math.random(99), 0})\n"
        "    seen[made] = ('x'):rep(math.random(999)) wait(math.random()) made:despawn() end)\n"
        "  e:every(0.7, function() e:send('ring') end)\n"
        "  while true do\n"
        "    local winner = race(function() wait(math.random()) end, function() wait_for('ring') end)\n"
        "    for made, text in pairs(seen) do e.position.y = (e.position.y * 3 + #text) % 999 end\n"
        "    e.position.x = e.position.x + winner end end}");
    play("100");
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    uint64_t hashes[600], lua_hash = 0;
    for (int run = 0; run < 2; run++) {
        wu_restore_snapshot(world, &snapshot);
        for (int i = 0; i < WU_COUNT(hashes); i++) {
            play("1");
            if (run) assert_int_equal(wu_game_hash(game), hashes[i]);
            hashes[i] = wu_game_hash(game);
        }
        if (run) assert_int_equal(wu_script_hash(world), lua_hash);
        lua_hash = wu_script_hash(world);
    }
    free(snapshot.bytes);
    assert_true(position_of("a").x > wu_whole(20));
    assert_logged("");
}

static int calls;

static int leak(lua_State *state) {
    wu_push_vec(state, wu_vec_of(wu_whole(calls++), 0, 0));
    return 1;
}

static void open_leak(lua_State *state) {
    lua_pushcfunction(state, leak);
    wu_set_global(state, "leak");
}

static void add_leak(wu_registry *registry) {
    static const wu_lua_library library = {"leak", open_leak};
    wu_add_lua_library(registry, &library);
}

static void paranoid_sees_a_difference_in_lua_alone(void **state) {
    open_script(
        "return {update = function(self) print(1) if world.tick() > 0 then self.n = leak().x end end}");
    assert_true(try_desc((wu_game_desc){".", .add_blocks = add_leak}));
    assert_true(wu_game_step_twice(game, &(wu_input){0}, &test_problems));
    assert_logged("1");
    assert_false(wu_game_step_twice(game, &(wu_input){0}, &test_problems));
    assert_problem("not-deterministic", "Lua");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_script_starts_updates_hears_and_stops),
        GAME_TEST(a_machine_goes_where_its_functions_say),
        GAME_TEST(a_script_can_be_swapped_and_removed),
        GAME_TEST(data_starts_a_coroutine_and_asks_a_function),
        GAME_TEST(coroutines_wake_in_the_order_of_their_making),
        GAME_TEST(wait_for_takes_an_event_or_a_test),
        GAME_TEST(parallel_waits_for_all_and_race_for_the_first),
        GAME_TEST(tasks_end_with_their_owner_and_the_game_outlasts_scenes),
        GAME_TEST(a_timer_may_cancel_itself),
        GAME_TEST(observers_hear_their_entity_and_the_scene_hears_all),
        GAME_TEST(an_error_stops_one_script_and_names_its_place),
        GAME_TEST(an_error_stops_one_coroutine),
        GAME_TEST(bad_modules_are_explained),
        GAME_TEST(a_breached_limit_stops_the_game),
        GAME_TEST(a_breakpoint_records_the_stack_and_its_locals),
        GAME_TEST(a_full_log_drops_lines_and_keeps_errors),
        GAME_TEST(a_snapshot_holds_suspended_coroutines),
        GAME_TEST(paranoid_sees_a_difference_in_lua_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
