// The ways in which a coroutine waits: for time, for an event, for a test, and for other functions.
#include "assets/renames_file.h"
#include "script/inside.h"

bool wu_can_wait(lua_State *lua) {
    const wu_task *task = wu_script_of(lua)->task;
    return task && task->thread == lua && lua_isyieldable(lua);
}

static wu_task *expect_waiter(lua_State *lua) {
    if (!wu_can_wait(lua))
        luaL_error(
            lua,
            "only a coroutine that the engine runs can wait, and update, leave and stop are none; use entity:start(function)");
    return wu_script_of(lua)->task;
}

void wu_expect_coroutine(lua_State *lua) {
    expect_waiter(lua);
}

int64_t wu_expect_ticks(lua_State *lua, int index) {
    static const wu_field field = {"seconds", .type = &wu_fixed_type, .range = {0, 1e9}};
    wu_fixed seconds = 0;
    wu_expect_number(lua, index, &field, &seconds);
    return wu_max(wu_ticks(seconds), 1);
}

void wu_sleep(lua_State *lua, wu_task *task, int64_t ticks) {
    if (task->state == WU_TASK_DONE) return;
    task->state = WU_TASK_SLEEPING;
    task->ticks = ticks;
    task->awaited = WU_NOBODY;
    task->round = wu_script_of(lua)->round;
}

int wu_script_wait(lua_State *lua, int64_t ticks) {
    wu_sleep(lua, expect_waiter(lua), ticks);
    return lua_yield(lua, 0);
}

static int wait_seconds(lua_State *lua) {
    return wu_script_wait(lua, lua_gettop(lua) ? wu_expect_ticks(lua, 1) : 1);
}

static wu_task **bucket_of(lua_State *lua, wu_entity subject) {
    return &wu_script_of(lua)->listeners[subject.generation % WU_LISTENER_BUCKETS];
}

void wu_begin_listening(lua_State *lua, wu_task *task, wu_entity subject, int event, int detail) {
    task->event = wu_expect_name(lua, event);
    task->detail = lua_isnoneornil(lua, detail) ? NULL : wu_expect_name(lua, detail);
    if (task->event == wu_added_event || task->event == wu_changed_event ||
        task->event == wu_removed_event) {
        if (!task->detail)
            luaL_error(lua, "\"%s\" is about one component; add its name", task->event);
        wu_observe(wu_script_world(lua), wu_expect_component(lua, detail));
    }
    wu_task **newest = bucket_of(lua, subject);
    task->state = WU_TASK_LISTENING;
    task->subject = subject;
    task->ticks = 2; // of grace once the subject is gone, for an event that came late in its tick
    task->newer = NULL;
    task->older = *newest;
    if (*newest) (*newest)->newer = task;
    *newest = task;
}

void wu_stop_listening(lua_State *lua, wu_task *task) {
    if (task->older) task->older->newer = task->newer;
    *(task->newer ? &task->newer->older : bucket_of(lua, task->subject)) = task->older;
}

static void push_listeners(lua_State *lua, wu_entity subject, const wu_event *event) {
    for (wu_task *task = *bucket_of(lua, subject); task; task = task->older) {
        if (task->event != event->name || !wu_same(task->subject, subject) ||
            !wu_detail_fits(wu_world_registry(wu_script_world(lua)), task->detail, event->detail))
            continue;
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        lua_pushlightuserdata(lua, task);
    }
}

// They are gathered first, so that one that begins to listen meanwhile does not hear this event.
static void tell_listeners(lua_State *lua, void *context) {
    const wu_event *event = context;
    wu_world *world = wu_script_world(lua);
    wu_entity hearers[] = {event->entity, wu_scene_entity(world), wu_game_entity(world)};
    int first = wu_same(hearers[0], hearers[1]) || wu_same(hearers[0], hearers[2]);
    for (int i = WU_COUNT(hearers) - 1; i >= first; i--) push_listeners(lua, hearers[i], event);
    for (int i = first; i < WU_COUNT(hearers); i++) wu_tell_script(world, hearers[i], event);
    for (; lua_gettop(lua) && !wu_world_failure(world); lua_pop(lua, 1)) {
        wu_task *task = lua_touserdata(lua, -1);
        if (!wu_task_lasts(world, task)) continue;
        wu_push_event(lua, event);
        if (!task->thread) {
            wu_fire(lua, task, 1);
            continue;
        }
        wu_stop_listening(lua, task);
        lua_xmove(lua, task->thread, 1);
        wu_resume(lua, task, 1);
    }
}

static bool may_be_heard(const wu_world *world, wu_entity entity) {
    const wu_scripting *script = *wu_world_script(world);
    return (script && script->listeners[entity.generation % WU_LISTENER_BUCKETS]) ||
           wu_get(world, entity, &wu_script_component);
}

void wu_tell_scripts(wu_world *world, const wu_event *event) {
    if (may_be_heard(world, event->entity) || may_be_heard(world, wu_scene_entity(world)) ||
        may_be_heard(world, wu_game_entity(world)))
        wu_script_enter(world, event->entity, tell_listeners, (void *)event);
}

// However often it asks, it counts as one wait. A rehearsal's world is not the one that the test
// is about, so there it passes when it is hurried, and only then.
static int poll_test(lua_State *lua, int status, lua_KContext context) {
    wu_task *task = expect_waiter(lua);
    bool rehearses = wu_script_of(lua)->rehearses, was_resumed = status == LUA_YIELD;
    task->resumes -= was_resumed;
    lua_settop(lua, 1);
    if (was_resumed || !rehearses) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 0, 1);
        bool passes = rehearses || lua_toboolean(lua, -1);
        task->resumes += passes;
        if (passes) return 1;
    }
    wu_sleep(lua, task, 1);
    return lua_yieldk(lua, 0, 0, poll_test);
}

static int wait_for(lua_State *lua) {
    wu_task *task = expect_waiter(lua);
    if (lua_isfunction(lua, 1)) return poll_test(lua, LUA_OK, 0);
    if (lua_type(lua, 1) != LUA_TSTRING)
        return luaL_error(lua,
                          "wait_for cannot wait for a %s; give it an event's name or a function",
                          luaL_typename(lua, 1));
    bool has_subject = lua_gettop(lua) > 1 && lua_type(lua, 2) != LUA_TSTRING;
    wu_entity subject = has_subject ? wu_expect_entity(lua, 2) : task->owner;
    if (task->state != WU_TASK_DONE) wu_begin_listening(lua, task, subject, 1, 2 + has_subject);
    return lua_yield(lua, 0);
}

// The stack holds the functions, the waiter's handle, and its table of branches.
static int give_results(lua_State *lua, int status, lua_KContext count) {
    lua_settop(lua, (int)count + 2);
    const wu_task *task = lua_touserdata(lua, -2);
    if (task->races) {
        lua_pushinteger(lua, task->winner);
        lua_rawgeti(lua, -2, task->winner);
        return 2;
    }
    luaL_checkstack(lua, (int)count, NULL);
    for (int i = 1; i <= count; i++) lua_rawgeti(lua, (int)count + 2, i);
    return (int)count;
}

static int branch_out(lua_State *lua, bool races) {
    wu_task *task = expect_waiter(lua);
    int count = lua_gettop(lua);
    for (int i = 1; i <= wu_max(count, races); i++) luaL_checktype(lua, i, LUA_TFUNCTION);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, task->reference);
    lua_createtable(lua, count, count);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, -3, WU_TASK_BRANCHES);
    task->races = races;
    task->unfinished = count;
    for (int i = 1; i <= count && task->unfinished && task->state != WU_TASK_DONE; i++) {
        lua_pushvalue(lua, i);
        wu_task *branch = wu_new_coroutine(lua, task->owner, task->bond, 0);
        lua_rawseti(lua, -2, -i);
        branch->parent = task;
        branch->branch = task->branches = i;
        wu_resume(lua, branch, 0);
    }
    if (task->state != WU_TASK_DONE && !task->unfinished) return give_results(lua, LUA_OK, count);
    if (task->state != WU_TASK_DONE) task->state = WU_TASK_JOINING;
    return lua_yieldk(lua, 0, count, give_results);
}

static int parallel(lua_State *lua) {
    return branch_out(lua, false);
}

static int race(lua_State *lua) {
    return branch_out(lua, true);
}

void wu_open_waiting(lua_State *lua) {
    static const luaL_Reg functions[] = {{"wait", wait_seconds},
                                         {"wait_for", wait_for},
                                         {"parallel", parallel},
                                         {"race", race},
                                         {0}};
    lua_pushglobaltable(lua);
    wu_set_functions(lua, functions);
    lua_pop(lua, 1);
}
