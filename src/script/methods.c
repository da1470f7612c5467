// Every registered action and condition is a method of entities. The entity is "self", and the
// arguments are the block's fields.
#include "script/inside.h"

#include "data/former_names.h"
#include "logic/errands.h"

enum { MOST_EVENTS = 100000 };

// A storm would end at the world's own limit too, but much later, and with no line to show.
static void count_events(lua_State *lua, int events_before) {
    wu_scripting *script = wu_script_of(lua);
    int events;
    wu_events(script->world, &events);
    script->events_raised += events - events_before;
    if (script->events_raised > MOST_EVENTS)
        wu_script_stop_game(
            lua,
            "scripts have raised over 100000 events in one tick; look for callbacks that set each other off");
}

typedef struct {
    wu_cast cast;
    wu_progress progress;
    wu_value result; // of the first errand that gave one
} action_run;

// What would hold back a list holds back a coroutine. The run is at the bottom of its stack, so the
// actions that are left end with it.
static int go_on(lua_State *lua, int status, lua_KContext context) {
    wu_world *world = wu_script_world(lua);
    action_run *run = lua_touserdata(lua, 1);
    if (status == LUA_YIELD) {
        wu_errand ended = wu_collect(world, run->cast.awaited);
        run->cast.awaited = WU_NOBODY;
        wu_run_first(world, &run->progress, ended.next);
        if (!run->result.sort) run->result = ended.result;
    }
    if (!run->cast.ticks_to_wait && run->progress.depth && wu_alive(world, run->cast.self)) {
        int events;
        wu_events(world, &events);
        wu_run_until_wait(world, &run->cast, &run->progress);
        count_events(lua, events);
    }
    if (run->cast.ticks_to_wait <= 0) {
        if (run->result.sort) wu_push_value(lua, &wu_value_type, &run->result);
        return run->result.sort != WU_NOTHING;
    }
    wu_task *task = wu_script_of(lua)->task;
    wu_sleep(lua, task, run->cast.ticks_to_wait);
    task->awaited = run->cast.awaited;
    run->cast.ticks_to_wait = 0;
    wu_await_in_script(world, task->awaited);
    if (task->state == WU_TASK_DONE) wu_abandon(world, task->awaited);
    return lua_yieldk(lua, 0, 0, go_on);
}

// An action that stops the game does not know which line has called it. A script that it has set
// off has named its own.
static void run_action(lua_State *lua, const wu_action *action, wu_cast *cast, const void *data) {
    wu_world *world = wu_script_world(lua);
    bool was_well = !wu_world_failure(world);
    action->run(world, cast, data);
    const char *failure = wu_world_failure(world);
    if (!was_well || !failure || strstr(failure, ".lua:")) return;
    wu_place place = wu_running_place(lua);
    if (place.path) wu_place_failure(world, wu_path_name(place.path), place.line);
}

int wu_call_action(lua_State *lua, const wu_action *action, int first) {
    wu_world *world = wu_script_world(lua);
    wu_cast cast = {wu_expect_entity(lua, 1)};
    const void *data = wu_read_arguments(lua, first, &action->type, &cast);
    if (!cast.sender.generation) cast.sender = cast.self;
    int events;
    wu_events(world, &events);
    run_action(lua, action, &cast, data);
    wu_list inserted = cast.inserted;
    cast.inserted.count = 0;
    bool holds_back = (inserted.count || cast.ticks_to_wait > 0) && wu_can_wait(lua);
    if (!holds_back) {
        cast.ticks_to_wait = 0;
        cast.awaited = WU_NOBODY;
        wu_run(world, &cast, inserted);
    }
    count_events(lua, events);
    if (!holds_back) return 0;
    lua_settop(lua, 0);
    *(action_run *)lua_newuserdatauv(lua, sizeof(action_run), 0) =
        (action_run){cast, {inserted.count > 0, {inserted}}};
    return go_on(lua, LUA_OK, 0);
}

int wu_call_condition(lua_State *lua, const wu_condition *condition, int first) {
    wu_cast cast = {wu_expect_entity(lua, 1)};
    wu_variant call = {&condition->type, wu_read_arguments(lua, first, &condition->type, &cast)};
    if (!cast.sender.generation) cast.sender = cast.self;
    lua_pushboolean(lua, wu_holds(wu_script_world(lua), &cast, call));
    return 1;
}

static int action_method(lua_State *lua) {
    return wu_call_action(lua, lua_touserdata(lua, lua_upvalueindex(1)), 2);
}

static int condition_method(lua_State *lua) {
    return wu_call_condition(lua, lua_touserdata(lua, lua_upvalueindex(1)), 2);
}

static const void *expect_block(lua_State *lua, const char *family) {
    const wu_registry *registry = wu_world_registry(wu_script_world(lua));
    wu_guess guess = {.word = luaL_checkstring(lua, 2)};
    const void *block = wu_type_named(registry, family, guess.word);
    if (block) return block;
    wu_guess_in(&guess, registry, family);
    luaL_error(lua, "there is no %s \"%s\"; %s", family, guess.word, wu_guess_advice(&guess, ""));
    return NULL;
}

// These two reach the blocks whose names are taken, by Lua or by another member.
static int run(lua_State *lua) {
    return wu_call_action(lua, expect_block(lua, "action"), 3);
}

static int is(lua_State *lua) {
    return wu_call_condition(lua, expect_block(lua, "condition"), 3);
}

static const wu_component *expect_own_component(lua_State *lua) {
    const wu_component *component = wu_expect_component(lua, 2);
    if (component->engine_only)
        luaL_error(lua, "only the engine adds and removes \"%s\"", component->type.name);
    return component;
}

static int add(lua_State *lua) {
    wu_world *world = wu_script_world(lua);
    wu_entity entity = wu_expect_entity(lua, 1);
    const wu_component *component = expect_own_component(lua);
    const void *value = wu_read_arguments(lua, 3, &component->type, NULL);
    if (wu_get(world, entity, component))
        luaL_error(lua, "the entity has \"%s\" already; set its fields, or remove it first",
                   component->type.name);
    if (!wu_add(world, entity, component, value)) return 0;
    lua_getfield(lua, 1, component->type.name);
    return 1;
}

static int remove_component(lua_State *lua) {
    wu_entity entity = wu_expect_entity(lua, 1);
    wu_remove(wu_script_world(lua), entity, expect_own_component(lua));
    return 0;
}

static void open_family(lua_State *lua, const char *family, lua_CFunction method) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(wu_script_world(lua)), family, &i));) {
        lua_pushlightuserdata(lua, (void *)entry->item);
        lua_pushcclosure(lua, method, 1);
        wu_set_block_method(lua, entry->item);
    }
}

void wu_open_methods(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"run", run}, {"is", is}, {"add", add}, {"remove", remove_component}};
    open_family(lua, "condition", condition_method);
    open_family(lua, "action", action_method);
    for (int i = 0; i < WU_COUNT(methods); i++) {
        lua_pushcfunction(lua, methods[i].func);
        wu_set_entity_method(lua, methods[i].name);
    }
}
