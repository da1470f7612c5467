// Making, resuming and ending tasks.
#include "script/inside.h"

#include "logic/errands.h"

// Replaces the code on top by a task that holds it.
static wu_task *new_task(lua_State *lua, wu_entity owner) {
    wu_scripting *script = wu_script_of(lua);
    if (!WU_WORLD_RESERVE(script->world, &script->tasks, script->tasks.count + 1))
        luaL_error(lua, "the world is full");
    wu_task *task = wu_new_object(lua, WU_LUA_TASK, sizeof *task, 2);
    *task = (wu_task){.number = ++script->numbers, .owner = owner};
    if (script->task && wu_same(script->task->owner, owner))
        task->component = script->task->component;
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, WU_TASK_CODE);
    lua_pushvalue(lua, -1);
    task->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    return script->tasks.items[script->tasks.count++] = task;
}

wu_task *wu_new_coroutine(lua_State *lua, wu_entity owner, int64_t bond, int arguments) {
    luaL_checkstack(lua, 8, NULL);
    lua_State *thread = lua_newthread(lua);
    if (!lua_checkstack(thread, arguments + 2)) luaL_error(lua, "there are too many arguments");
    lua_insert(lua, -arguments - 2);
    lua_xmove(lua, thread, arguments + 1);
    wu_task *task = new_task(lua, owner);
    task->thread = thread;
    task->bond = bond;
    return task;
}

static void report(wu_scripting *script, lua_State *thread) {
    wu_arena scratch = {0};
    wu_script_error error = wu_sandbox_explain(thread, &scratch);
    wu_script_failed(script, &error);
    wu_arena_free(&scratch);
}

// Runs the __close of the variables that a coroutine leaves behind.
static void close_thread(lua_State *lua, wu_task *task) {
    wu_scripting *script = wu_script_of(lua);
    int status = lua_status(task->thread);
    if (status == LUA_OK || !wu_script_deepen(lua)) return;
    wu_entity outer = script->owner;
    script->owner = task->owner;
    if (lua_resetthread(task->thread) != LUA_OK && status == LUA_YIELD)
        report(script, task->thread);
    script->owner = outer;
    script->depth--;
}

static void push_branches(lua_State *lua, const wu_task *parent) {
    luaL_checkstack(lua, 4, NULL);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, parent->reference);
    lua_getiuservalue(lua, -1, WU_TASK_BRANCHES);
    lua_remove(lua, -2);
}

static void end_branches(lua_State *lua, wu_task *parent) {
    if (!parent->branches) return;
    push_branches(lua, parent);
    for (int i = 1, count = parent->branches; i <= count; i++) {
        lua_rawgeti(lua, -1, -i);
        wu_task *branch = lua_touserdata(lua, -1);
        branch->parent = NULL;
        wu_end_task(lua, branch);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    parent->branches = 0;
}

// One that is running goes on until it next waits.
void wu_end_task(lua_State *lua, wu_task *task) {
    if (task->state == WU_TASK_DONE) return;
    bool running = task->state == WU_TASK_RUNNING;
    if (task->state == WU_TASK_LISTENING) wu_stop_listening(lua, task);
    if (task->state == WU_TASK_SLEEPING) wu_abandon(wu_script_world(lua), task->awaited);
    task->state = WU_TASK_DONE;
    end_branches(lua, task);
    if (task->thread && !running) close_thread(lua, task);
    if (task->parent) wu_end_task(lua, task->parent);
}

// A branch has returned, and its first result is on its own stack.
static void join(lua_State *lua, wu_task *branch) {
    wu_task *parent = branch->parent;
    branch->parent = NULL;
    push_branches(lua, parent);
    lua_settop(branch->thread, 1);
    lua_xmove(branch->thread, lua, 1);
    lua_rawseti(lua, -2, branch->branch);
    lua_pop(lua, 1);
    parent->winner = branch->branch;
    parent->unfinished = parent->races ? 0 : parent->unfinished - 1;
    if (parent->unfinished) return;
    end_branches(lua, parent);
    if (parent->state == WU_TASK_JOINING) wu_resume(lua, parent, 0);
}

// The tasks from `first_made` on are its own making, and may be what is to end a pause.
static void track_restraints(wu_scripting *script, wu_task *task, wu_restraints before,
                             int first_made) {
    wu_restraints after = wu_restraints_of(script->world);
    if (!wu_track_restraints(&task->held, before, after)) return;
    for (int i = first_made; i < script->tasks.count; i++)
        wu_track_restraints(&script->tasks.items[i]->held, before, after);
}

void wu_resume(lua_State *lua, wu_task *task, int arguments) {
    wu_scripting *script = wu_script_of(lua);
    if (!wu_script_deepen(lua)) return;
    wu_entity outer_owner = script->owner;
    wu_task *outer_task = script->task;
    script->owner = task->owner;
    script->task = task;
    task->state = WU_TASK_RUNNING;
    task->resumes++;
    wu_restraints before = wu_restraints_of(script->world);
    int first_made = script->tasks.count;
    int results = 0, status = lua_resume(task->thread, lua, arguments, &results);
    track_restraints(script, task, before, first_made);
    task->failed = (status != LUA_OK && status != LUA_YIELD) || wu_sandbox_breach(lua);
    if (task->failed) report(script, task->thread);
    script->owner = outer_owner;
    script->task = outer_task;
    script->depth--;

    if (status == LUA_YIELD) lua_pop(task->thread, results);
    if (task->failed || task->state == WU_TASK_DONE) {
        wu_end_task(lua, task);
        close_thread(lua, task);
    } else if (status == LUA_OK) {
        task->state = WU_TASK_DONE;
        end_branches(lua, task);
        if (task->parent) join(lua, task);
    } else if (task->state == WU_TASK_RUNNING) {
        wu_sleep(lua, task, 1); // a bare coroutine.yield()
    }
}

static wu_task *begin(lua_State *lua, wu_task *task, int arguments) {
    wu_scripting *script = wu_script_of(lua);
    wu_resume(lua, task, arguments);
    // Most callbacks never wait, and a tick may have very many.
    if (task->state == WU_TASK_DONE && script->tasks.items[script->tasks.count - 1] == task) {
        script->tasks.count--;
        luaL_unref(lua, LUA_REGISTRYINDEX, task->reference);
    }
    return task;
}

wu_task *wu_start_task(lua_State *lua, wu_entity owner, int64_t bond, int arguments) {
    return begin(lua, wu_new_coroutine(lua, owner, bond, arguments), arguments);
}

bool wu_script_start_for(lua_State *lua, wu_entity owner, const wu_component *component,
                         int arguments) {
    wu_task *task = wu_new_coroutine(lua, owner, 0, arguments);
    task->component = component;
    bool failed = begin(lua, task, arguments)->failed;
    lua_pop(lua, 1);
    return !failed;
}

void wu_script_cancel_for(lua_State *lua, wu_entity owner, const wu_component *component) {
    wu_scripting *script = wu_script_of(lua);
    wu_charge(script->world, script->tasks.count / 8);
    for (int i = 0; i < script->tasks.count; i++) {
        wu_task *task = script->tasks.items[i];
        if (task->component != component || !wu_same(task->owner, owner)) continue;
        task->component = NULL; // it may be running, and what it starts from now on is to last
        wu_end_task(lua, task);
    }
}

int64_t wu_script_start(lua_State *lua, wu_entity owner, int arguments) {
    int64_t number = wu_start_task(lua, owner, 0, arguments)->number;
    lua_pop(lua, 1);
    return number;
}

bool wu_task_lasts(const wu_world *world, const wu_task *task) {
    return task->state != WU_TASK_DONE && wu_alive(world, task->owner) &&
           (!task->bond || wu_bond_holds(world, task->owner, task->bond));
}

bool wu_script_is_running(const wu_world *world, int64_t coroutine) {
    const wu_scripting *script = *wu_world_script(world);
    for (int i = 0; script && i < script->tasks.count; i++)
        if (script->tasks.items[i]->number == coroutine)
            return wu_task_lasts(world, script->tasks.items[i]);
    return false;
}

void wu_fire(lua_State *lua, wu_task *task, int arguments) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, task->reference);
    lua_getiuservalue(lua, -1, WU_TASK_CODE);
    lua_insert(lua, -arguments - 2);
    if (!wu_script_start_for(lua, task->owner, task->component, arguments + 1))
        wu_end_task(lua, task);
}

void wu_wake(lua_State *lua, wu_task *task) {
    if (task->thread) {
        wu_resume(lua, task, 0);
        return;
    }
    if (task->period) wu_sleep(lua, task, task->period);
    else wu_end_task(lua, task);
    wu_fire(lua, task, 0);
}

static void step_tasks(lua_State *lua, void *context) {
    wu_scripting *script = context;
    const wu_world *world = script->world;
    for (int i = 0, count = script->tasks.count; i < count && !wu_world_failure(world); i++) {
        wu_task *task = script->tasks.items[i];
        if (!wu_task_lasts(world, task)) {
            wu_end_task(lua, task);
        } else if (task->state == WU_TASK_SLEEPING) {
            if (task->round == script->round || !wu_is_running(world, task->owner) ||
                (task->awaited.generation && wu_is_pending(world, task->awaited)) ||
                --task->ticks > 0)
                continue;
            wu_sandbox_budget(lua);
            wu_wake(lua, task);
        } else if (task->state == WU_TASK_LISTENING && !wu_alive(world, task->subject) &&
                   --task->ticks <= 0) {
            wu_stop_listening(lua, task);
            lua_pushnil(lua);
            lua_xmove(lua, task->thread, 1);
            wu_resume(lua, task, 1);
        }
    }
    int kept = 0;
    for (int i = 0; i < script->tasks.count; i++) {
        wu_task *task = script->tasks.items[i];
        if (task->state != WU_TASK_DONE) script->tasks.items[kept++] = task;
        else luaL_unref(lua, LUA_REGISTRYINDEX, task->reference);
    }
    script->tasks.count = kept;
}

void wu_step_tasks(wu_scripting *script) {
    if (!script->tasks.count) return;
    script->round = wu_tick(script->world) + 1;
    wu_script_enter(script->world, wu_game_entity(script->world), step_tasks, script);
    script->round = 0;
}

static int start(lua_State *lua) {
    wu_entity owner = wu_expect_entity(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    wu_start_task(lua, owner, 0, lua_gettop(lua) - 2);
    return 1;
}

static int start_timer(lua_State *lua, bool repeats) {
    wu_entity owner = wu_expect_entity(lua, 1);
    int64_t ticks = wu_expect_ticks(lua, 2);
    luaL_checktype(lua, 3, LUA_TFUNCTION);
    lua_settop(lua, 3);
    wu_task *timer = new_task(lua, owner);
    timer->period = repeats ? ticks : 0;
    wu_sleep(lua, timer, ticks);
    return 1;
}

static int after(lua_State *lua) {
    return start_timer(lua, false);
}

static int every(lua_State *lua) {
    return start_timer(lua, true);
}

static int on(lua_State *lua) {
    wu_entity owner = wu_expect_entity(lua, 1);
    if (lua_gettop(lua) < 4) {
        lua_settop(lua, 3);
        lua_pushnil(lua);
        lua_insert(lua, 3);
    }
    luaL_checktype(lua, 4, LUA_TFUNCTION);
    lua_settop(lua, 4);
    wu_task *observer = new_task(lua, owner);
    observer->state = WU_TASK_DONE; // in case the event is refused
    wu_begin_listening(lua, observer, owner, 2, 3);
    return 1;
}

static int cancel(lua_State *lua) {
    wu_task *task = wu_object_at(lua, 1, WU_LUA_TASK);
    if (!task) return luaL_error(lua, "cancel is a method of a task; call it with a colon");
    wu_end_task(lua, task);
    return 0;
}

static int get(lua_State *lua) {
    const char *key = lua_tostring(lua, 2);
    if (wu_equal(key, "cancel")) lua_pushcfunction(lua, cancel);
    else if (wu_equal(key, "done"))
        lua_pushboolean(lua, !wu_task_lasts(wu_script_world(lua), lua_touserdata(lua, 1)));
    else return luaL_error(lua, "a task has no \"%s\"; use cancel or done", key);
    return 1;
}

void wu_open_tasks(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__index", get}, {0}};
    static const luaL_Reg methods[] = {
        {"start", start}, {"after", after}, {"every", every}, {"on", on}};
    wu_define_sort(lua, WU_LUA_TASK, "task", functions);
    lua_pop(lua, 1);
    for (int i = 0; i < WU_COUNT(methods); i++) {
        lua_pushcfunction(lua, methods[i].func);
        wu_set_entity_method(lua, methods[i].name);
    }
}
