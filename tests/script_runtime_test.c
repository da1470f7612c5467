// What the engine's work costs a script, and how long waits and tasks last.
#include "support/script.h"

#include "script/sandbox/sandbox.h"

static void open_pair(void) {
    open_scene("{'entities': [{'name': 'a'}, {'name': 'b'}]}");
    lua("a, b = world.find('a'), world.find('b')");
}

typedef struct {
    const char *source;
    int64_t steps;
} trial;

static void run_trial(lua_State *state, void *context) {
    trial *trial = context;
    assert_int_equal(luaL_loadstring(state, trial->source), LUA_OK);
    int64_t before = *wu_sandbox_steps_left(state);
    lua_call(state, 0, 0);
    trial->steps = before - *wu_sandbox_steps_left(state);
}

static int64_t steps_for(const char *source) {
    trial trial = {source};
    wu_script_enter(world, wu_game_entity(world), run_trial, &trial);
    wu_script_report(world, &test_problems, NULL);
    assert_no_problems();
    return trial.steps;
}

static void work_in_c_is_charged_by_its_size(void **state) {
    static const char tween[] = "world.find('a'):tween('transform.position', {to = {1, 1}})";
    static const char ray[] = "world.cast_ray({-9, -9}, {1, 0})";
    open_pair();
    steps_for(tween);
    int64_t one_tween = steps_for(tween);
    assert_in_range(one_tween, 30, 200);
    assert_in_range(steps_for("for _ = 1, 100 do world.spawn():despawn() end"), 600, 3000);
    assert_in_range(steps_for("print(('x'):rep(8000))"), 4000, 5000);
    assert_in_range(steps_for("print({('x'):rep(8000):byte(1, -1)})"), 8000, 16000);
    assert_in_range(steps_for(ray), 4, 100);
    lua("for _ = 1, 4000 do local e = world.spawn() e:add('body')"
        " e:tween('transform.position', {to = {1, 1}}) end");
    assert_in_range(steps_for(ray), 500, 600);
    assert_in_range(steps_for(tween), 30, one_tween + 50);
}

static void a_replaced_tween_leaves_nothing_behind(void **state) {
    open_pair();
    const wu_pool *rows = wu_pool_of(world, &wu_transform_component);
    int before = rows->count;
    lua("for x = 1, 100 do a:tween('transform.position.x', {to = x, seconds = 0.1})"
        " a:tween('transform.position.y', {to = -x, seconds = 0.1}) end");
    assert_int_equal(rows->count, before + 2);
    play("3");
    lua("a:stop_tween('transform.position.x')");
    play("9");
    assert_lua("a.position.x, a.position.y", lua("50, -100"));
    assert_int_equal(rows->count, before);
}

static void a_waiter_keeps_its_tween_s_time(void **state) {
    static const char *const delays[] = {
        "", "scene:slow_motion{speed = 0.25, seconds = 9}", "scene:hit_stop{seconds = 0.3}",
        "scene:pause() game:after(0.5, function() scene:resume() end)"};
    for (int i = 0; i < WU_COUNT(delays); i++) {
        open_pair();
        lua(delays[i]);
        play("2");
        lua("scene:start(function()"
            " a:tween('transform.position.x', {to = 60, seconds = 0.2, wait = true})"
            " print(a.position.x) end)");
        // Where nothing can wait, the list goes on by itself.
        steps_for(
            "scene:sequence{run = {{['do'] = 'tween', field = 'transform.position.x', to = 70,"
            " seconds = 0.3, wait = true, target = 'b'}, {['do'] = 'stop_tween', target = 'b'},"
            " {['do'] = 'count', name = 'ended'}}}");
        play("90");
        assert_logged("60");
        assert_lua("b.position.x, game.blackboard.ended", lua("70, 1"));
    }
}

static void a_list_that_waits_holds_a_coroutine_back(void **state) {
    open_pair();
    lua("local pause, count = {['do'] = 'wait', seconds = 0.1}, {['do'] = 'count', name = 'n'}"
        " function list() local start = world.tick()"
        " a:run('sequence', {run = {pause, count, pause, count, pause}})"
        " print(world.tick() - start, game.blackboard.n) end"
        " a:after(0, list)");
    play("30");
    assert_logged("18 2");
    lua("a:start(race, list, function() wait(0.15) end)");
    play("30");
    assert_logged("");
    assert_lua("game.blackboard.n", "3");
}

static void a_component_s_tasks_end_with_it(void **state) {
    put_file("types/c.lua",
             "define.component { name = 'c', start = function(self)\n"
             "  self:every(0.1, function() self:after(0.05, function() print('timer') end) end)\n"
             "  self:on('ring', function() print('observer') end)\n"
             "  while true do wait(0.1) print('start') end\n"
             "end }");
    open_pair();
    lua("b:add('c') a:add('c') a:on('ring', function() print('other') end)");
    play("7");
    assert_logged("start;start");
    lua("a:remove('c') a:add('c') a:remove('c') a:send('ring')");
    play("7");
    assert_logged("other;timer;start");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(work_in_c_is_charged_by_its_size),
        GAME_TEST(a_replaced_tween_leaves_nothing_behind),
        GAME_TEST(a_waiter_keeps_its_tween_s_time),
        GAME_TEST(a_list_that_waits_holds_a_coroutine_back),
        GAME_TEST(a_component_s_tasks_end_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
