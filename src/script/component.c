// The "script" component: a Lua module that steers one entity, and may be a state machine.
//
// Lua runs nothing for a script until its first update or event, so that all of a scene is placed
// by then. The same look at each update notices a module or a state that an action has set.
#include "script/inside.h"

#include "logic/machines.h"
#include "script/rehearsal.h"

typedef struct {
    const wu_asset *module;
    wu_list parameters;
    wu_name state;

    const wu_asset *made_from; // the module that `self` belongs to
    wu_name entered;           // the state that Lua is in
    wu_name initial;           // the module's first state
    bool started, stopped;
    int self, update, state_update; // references, or 0
    int64_t life, visit;            // bonds: coroutines end with the script, or with the state
} script;

static script *script_on(lua_State *lua, wu_entity entity) {
    return wu_get(wu_script_world(lua), entity, &wu_script_component);
}

bool wu_bond_holds(const wu_world *world, wu_entity entity, int64_t bond) {
    const script *own = wu_get(world, entity, &wu_script_component);
    return own && !own->stopped && (own->life == bond || own->visit == bond);
}

static void release(lua_State *lua, int *reference) {
    if (*reference) luaL_unref(lua, LUA_REGISTRYINDEX, *reference);
    *reference = 0;
}

// Pushes a table's function of that name, or returns false and pushes nothing.
static bool push_function(lua_State *lua, int table, const char *name) {
    if (!lua_istable(lua, table)) return false;
    if (lua_getfield(lua, table, name) == LUA_TFUNCTION) return true;
    lua_pop(lua, 1);
    return false;
}

static int refer_to_function(lua_State *lua, int table, const char *name) {
    return push_function(lua, table, name) ? luaL_ref(lua, LUA_REGISTRYINDEX) : 0;
}

// Pushes the table of a state, or nil.
static bool push_state(lua_State *lua, int self, wu_name name) {
    if (lua_getfield(lua, self, "states") == LUA_TTABLE && name) lua_getfield(lua, -1, name);
    else lua_pushnil(lua);
    lua_remove(lua, -2);
    return lua_istable(lua, -1);
}

// One metatable serves all that run a module: what `self` lacks, the module gives.
static void push_new_self(lua_State *lua, wu_entity entity, script wanted) {
    lua_createtable(lua, 0, 2 + wanted.parameters.count);
    wu_copy_parameters(lua, wanted.parameters);
    wu_push_entity(lua, entity);
    lua_setfield(lua, -2, "entity");
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, WU_SCRIPT_METATABLES);
    if (lua_getfield(lua, -1, wanted.module->path) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_createtable(lua, 0, 1);
        wu_push_module(lua, wanted.module);
        if (!lua_istable(lua, -1))
            luaL_error(lua,
                       "%s:1: this script returns no table; end it with `return` and its table",
                       wanted.module->path);
        lua_setfield(lua, -2, "__index");
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, wanted.module->path);
    }
    lua_setmetatable(lua, -3);
    lua_pop(lua, 1);
}

void wu_push_variables(lua_State *lua, wu_entity entity) {
    script *own = script_on(lua, entity);
    if (!own || (!own->self && !own->module)) {
        lua_pushnil(lua);
    } else if (own->self) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, own->self);
    } else {
        const wu_asset *module = own->made_from = own->module;
        push_new_self(lua, entity, *own);
        own = script_on(lua, entity);
        if (!own || own->self || own->made_from != module) return;
        lua_pushvalue(lua, -1);
        own->self = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

static void call_with_self(lua_State *lua, int table, const char *name, int self) {
    if (!push_function(lua, table, name)) return;
    lua_pushvalue(lua, self);
    lua_call(lua, 1, 0);
}

// `source` is the function that chose the state, or anything else if no function did.
static void raise_unknown_state(lua_State *lua, const script *own, int self, int source,
                                const char *name) {
    lua_Debug function = {.linedefined = 1};
    lua_pushvalue(lua, source);
    if (lua_isfunction(lua, -1)) lua_getinfo(lua, ">S", &function);
    wu_guess guess = {.word = name};
    if (lua_getfield(lua, self, "states") == LUA_TTABLE) wu_guess_keys(&guess, lua, -1);
    lua_pushfstring(lua, "%s:%d: \"%s\" is not a state of this script; %s",
                    function.short_src[0] ? function.short_src : own->made_from->path,
                    function.linedefined, name, wu_guess_advice(&guess, "it has no `states`"));
    lua_error(lua);
}

static void start_callback(lua_State *lua, wu_entity entity, int64_t bond, int arguments);

static void change_state(lua_State *lua, wu_entity entity, wu_name name, int source) {
    script *own = script_on(lua, entity), before = *own;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, own->self);
    int self = lua_gettop(lua), next = self + 1;
    if (!push_state(lua, self, name) && name) raise_unknown_state(lua, &before, self, source, name);
    int update = refer_to_function(lua, next, "update");
    int64_t visit = ++wu_script_of(lua)->numbers;
    own = script_on(lua, entity);
    if (own) {
        release(lua, &own->state_update);
        own->state_update = update;
        own->state = own->entered = name;
        own->visit = visit;
    }
    push_state(lua, self, before.entered);
    call_with_self(lua, next + 1, "leave", self);
    if (name && wu_bond_holds(wu_script_world(lua), entity, visit))
        wu_emit_event(wu_script_world(lua),
                      (wu_event){wu_state_entered_event, entity, .detail = name});
    if (wu_bond_holds(wu_script_world(lua), entity, visit) && push_function(lua, next, "enter")) {
        lua_pushvalue(lua, self);
        start_callback(lua, entity, visit, 1);
    }
    lua_settop(lua, self - 1);
}

// A function is on top, and above it what it returned: perhaps the next state.
static void steer(lua_State *lua, wu_entity entity, int64_t bond) {
    if (lua_type(lua, -1) != LUA_TSTRING || !wu_bond_holds(wu_script_world(lua), entity, bond))
        return;
    wu_name entered = script_on(lua, entity)->entered,
            name = entered ? wu_expect_name(lua, -1) : NULL;
    if (name != entered) change_state(lua, entity, name, lua_absindex(lua, -2));
}

static int end_callback(lua_State *lua, int status, lua_KContext context) {
    const wu_task *task = wu_script_of(lua)->task;
    if (task && task->thread == lua) steer(lua, task->owner, task->bond);
    return 0;
}

static int run_callback(lua_State *lua) {
    lua_pushvalue(lua, 1);
    lua_insert(lua, 1);
    lua_callk(lua, lua_gettop(lua) - 2, 1, 0, end_callback);
    return end_callback(lua, LUA_OK, 0);
}

// Pops a function and its arguments, and runs it as a coroutine whose result steers the machine.
static void start_callback(lua_State *lua, wu_entity entity, int64_t bond, int arguments) {
    lua_pushcfunction(lua, run_callback);
    lua_insert(lua, -arguments - 2);
    wu_start_task(lua, entity, bond, arguments + 1);
    lua_pop(lua, 1);
}

static void observe_components(lua_State *lua, int self) {
    if (lua_getfield(lua, self, "observes") == LUA_TTABLE) {
        for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++, lua_pop(lua, 1))
            wu_observe(wu_script_world(lua), wu_expect_component(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static void begin(lua_State *lua, wu_entity entity) {
    wu_push_variables(lua, entity);
    int self = lua_gettop(lua);
    observe_components(lua, self);
    bool is_machine = lua_getfield(lua, self, "states") == LUA_TTABLE;
    wu_name initial = lua_getfield(lua, self, "initial") ? wu_expect_name(lua, -1) : NULL;
    int update = refer_to_function(lua, self, "update");
    script *own = script_on(lua, entity);
    if (own && is_machine && !initial && !own->state)
        luaL_error(lua, "%s:1: this script has `states` but no `initial`; name the first state",
                   own->made_from->path);
    if (own) {
        own->initial = initial;
        if (!own->state) own->state = initial;
        own->update = update;
        own->started = true;
        own->life = ++wu_script_of(lua)->numbers;
    }
    if (own && push_function(lua, self, "start")) {
        lua_pushvalue(lua, self);
        start_callback(lua, entity, own->life, 1);
    }
    lua_settop(lua, self - 1);
}

// `context` is what the script was; the component no longer refers to any of it.
static void finish(lua_State *lua, void *context) {
    script *was = context;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, was->self);
    int self = lua_gettop(lua);
    release(lua, &was->self);
    release(lua, &was->update);
    release(lua, &was->state_update);
    if (was->started && !was->stopped) {
        push_state(lua, self, was->entered);
        call_with_self(lua, self + 1, "leave", self);
        call_with_self(lua, self, "stop", self);
    }
}

static void forget(wu_world *world, wu_entity entity) {
    script *own = wu_get(world, entity, &wu_script_component);
    *own = (script){own->module, own->parameters, own->state};
    wu_listen(world, wu_tell_scripts);
}

// Meanwhile it counts as stopped, so that nothing that `stop` does can start it again.
static void stop(wu_world *world, wu_entity entity) {
    script *own = wu_get(world, entity, &wu_script_component), was = *own;
    *own = (script){was.module, was.parameters, was.state, was.module, .stopped = true};
    if (was.self) wu_script_enter(world, entity, finish, &was);
}

// Brings Lua into line with the component's fields. NULL if the script is not to run.
static script *settle(lua_State *lua, wu_entity entity) {
    wu_world *world = wu_script_world(lua);
    script *own = script_on(lua, entity);
    if (own && own->made_from && own->made_from != own->module) {
        if (own->state == own->entered) own->state = NULL;
        stop(world, entity);
        if ((own = script_on(lua, entity))) forget(world, entity);
    }
    if (!own || !own->module || own->stopped) return NULL;
    if (!own->started) begin(lua, entity);
    own = script_on(lua, entity);
    if (own && own->started && own->state != own->entered)
        change_state(lua, entity, own->state, LUA_REGISTRYINDEX);
    own = script_on(lua, entity);
    return own && own->started ? own : NULL;
}

static void halt(wu_world *world, wu_entity entity) {
    script *own = wu_get(world, entity, &wu_script_component);
    if (own) own->stopped = true;
}

static inline void call_update(lua_State *lua, wu_entity entity, int function, int self,
                               int64_t bond) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self);
    lua_call(lua, 1, 1);
    if (lua_type(lua, 1) == LUA_TSTRING && wu_bond_holds(wu_script_world(lua), entity, bond)) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
        lua_insert(lua, 1);
        steer(lua, entity, bond);
    }
    lua_settop(lua, 0);
}

typedef struct {
    const wu_pool *pool;
    int next, count;
    wu_entity entity;
} turns;

// One protected call serves them all. After an error, the next goes on where this one left off.
static void update_all(lua_State *lua, void *context) {
    turns *turn = context;
    wu_scripting *scripting = wu_script_of(lua);
    bool all_run = wu_world_runs(scripting->world);
    while (turn->next < turn->count && !wu_world_failure(scripting->world)) {
        int row = turn->next++;
        wu_entity entity = scripting->owner = turn->entity = turn->pool->entities[row];
        const script *own = (const script *)turn->pool->items + row;
        if (!entity.generation || !(all_run || wu_is_running(scripting->world, entity))) continue;
        wu_sandbox_budget(lua);
        if (!own->started || own->stopped || own->state != own->entered ||
            own->made_from != own->module)
            own = settle(lua, entity);
        if (!own) continue;
        int64_t visit = own->visit;
        if (own->update) call_update(lua, entity, own->update, own->self, own->life);
        own = visit ? wu_pool_get(turn->pool, entity) : NULL;
        if (own && own->visit == visit && own->state_update)
            call_update(lua, entity, own->state_update, own->self, visit);
    }
}

static void run_scripts(wu_world *world) {
    if (*wu_world_script(world)) wu_step_tasks(*wu_world_script(world));
    turns turn = {wu_pool_of(world, &wu_script_component)};
    turn.count = turn.pool->count; // those that come meanwhile have their first turn next tick
    while (turn.next < turn.count && !wu_world_failure(world))
        if (!wu_script_enter(world, WU_NOBODY, update_all, &turn)) halt(world, turn.entity);
}

// The module's callback comes first, and then the state's, unless the first has left that state.
static void call_back(lua_State *lua, void *context) {
    wu_entity entity = wu_script_of(lua)->owner;
    const script *settled = settle(lua, entity);
    if (!settled) return;
    script own = *settled;
    const char *name = lua_pushfstring(lua, "on_%s", ((const wu_event *)context)->name);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, own.self);
    push_state(lua, 2, own.entered);
    for (int table = 2; table <= 3; table++) {
        int64_t bond = table == 2 ? own.life : own.visit;
        if (!wu_bond_holds(wu_script_world(lua), entity, bond) || !push_function(lua, table, name))
            continue;
        lua_pushvalue(lua, 2);
        wu_push_event(lua, context);
        start_callback(lua, entity, bond, 2);
    }
}

void wu_tell_script(wu_world *world, wu_entity entity, const wu_event *event) {
    if (wu_get(world, entity, &wu_script_component) &&
        !wu_script_enter(world, entity, call_back, (void *)event))
        halt(world, entity);
}

bool wu_script_has_started(const wu_world *world, wu_entity entity) {
    const script *own = wu_get(world, entity, &wu_script_component);
    return own && own->started;
}

void wu_start_script_again(lua_State *lua, wu_entity entity) {
    wu_push_variables(lua, entity);
    if (!lua_istable(lua, 1) || !script_on(lua, entity)) return;
    wu_name state = script_on(lua, entity)->state;
    bool stays = push_state(lua, 1, state);
    script *own = script_on(lua, entity);
    if (own && !stays) own->state = own->entered;
    own = settle(lua, entity);
    if (!own || !stays) return;
    own->state = state; // `start` may have chosen another
    settle(lua, entity);
}

void wu_put_off_script(wu_world *world, wu_entity entity) {
    if (wu_get(world, entity, &wu_script_component)) forget(world, entity);
}

bool wu_script_is_in_initial_state(const wu_world *world, wu_entity entity) {
    const script *own = wu_get(world, entity, &wu_script_component);
    return own && own->state && own->state == own->initial;
}

wu_name wu_script_state(const wu_world *world, wu_entity entity) {
    const script *own = wu_get(world, entity, &wu_script_component);
    return own ? own->state : NULL;
}

typedef struct {
    wu_name state;
    bool yes;
} question;

// Pushes `self`, or the module while the script has none that belongs to it.
static void push_definition(lua_State *lua) {
    const script *own = script_on(lua, wu_script_owner(lua));
    if (own->self && own->made_from == own->module) lua_rawgeti(lua, LUA_REGISTRYINDEX, own->self);
    else wu_push_module(lua, own->module);
}

static void ask_if_initial(lua_State *lua, void *context) {
    question *asked = context;
    push_definition(lua);
    asked->yes = lua_istable(lua, 1) && lua_getfield(lua, 1, "initial") == LUA_TSTRING &&
                 wu_equal(lua_tostring(lua, -1), asked->state);
}

static void ask_if_state(lua_State *lua, void *context) {
    question *asked = context;
    push_definition(lua);
    asked->yes = lua_istable(lua, 1) && push_state(lua, 1, asked->state);
}

static bool ask(wu_world *world, wu_entity entity, wu_name state,
                void (*body)(lua_State *lua, void *context)) {
    const script *own = wu_get(world, entity, &wu_script_component);
    question asked = {state};
    return own && own->module && wu_script_enter(world, entity, body, &asked) && asked.yes;
}

bool wu_script_is_in_state(wu_world *world, wu_entity entity, wu_name state) {
    const script *own = wu_get(world, entity, &wu_script_component);
    if (!own || !state) return false;
    wu_name now = own->entered ? own->entered : own->state;
    return now || own->started ? now == state : ask(world, entity, state, ask_if_initial);
}

bool wu_send_script_to_state(wu_world *world, wu_entity entity, wu_name state) {
    if (!ask(world, entity, state, ask_if_state)) return false;
    script *own = wu_get(world, entity, &wu_script_component);
    if (own) own->state = state;
    return true;
}

static void note_module(wu_reader *reader, const wu_node *node, void *value) {
    wu_note_steering(reader, ((const script *)value)->module);
}

const wu_type wu_module_type = {WU_ASSET("script")};

static const wu_field script_fields[] = {
    WU_FIELD_OF(script, module, &wu_module_type, .help = "A .lua file that returns a table."),
    WU_FIELD_OF(script, parameters, &wu_script_parameters_type,
                .help = "The values that `self` starts with, by name."),
    WU_FIELD(script, state, .state = true,
             .help = "If the module has `states`: the one that it is in, or is to start in."),
};
const wu_component wu_script_component = {
    {WU_STRUCT("script", script, script_fields), .short_for = "module", .check = note_module,
     .help = "A Lua module whose functions steer the entity."},
    .start = forget,
    .stop = stop,
};

void wu_add_script_component(wu_registry *registry) {
    static const wu_system system = {"scripts", WU_PHASE_CONTROL, run_scripts, .unpaused = true};
    wu_add_component(registry, &wu_script_component);
    wu_add_system(registry, &system);
}
