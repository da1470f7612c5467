// From data into Lua: an action that starts a function as a coroutine, and a condition that asks
// one.
#include "script/inside.h"

typedef struct {
    const wu_asset *module;
    wu_name function, target;
    wu_list parameters;
} call;

static const wu_field call_fields[] = {
    WU_FIELD_OF(call, module, &wu_module_type, .required = true, .help = "A .lua file."),
    WU_FIELD(call, function,
             .help = "Which of its table's functions; leave it out if the file returns one."),
    WU_FIELD_OF(call, parameters, &wu_script_parameters_type,
                .help = "Given as a table, after the target and the other party."),
    WU_TARGET_FIELD(call, "self"),
};

typedef struct {
    const call *call;
    wu_entity target, other;
    bool holds;
} request;

static void push_call(lua_State *lua, const request *request) {
    const call *call = request->call;
    wu_push_module(lua, call->module);
    if (call->function && lua_istable(lua, 1)) lua_getfield(lua, 1, call->function);
    else if (call->function) lua_pushnil(lua);
    if (!lua_isfunction(lua, -1)) {
        wu_guess guess = {.word = call->function ? call->function : ""};
        if (lua_istable(lua, 1)) wu_guess_keys(&guess, lua, 1);
        luaL_error(lua, "%s:1: this module has no function \"%s\"; %s", call->module->path,
                   guess.word, wu_guess_advice(&guess, "return a table that has it"));
    }
    wu_push_entity(lua, request->target);
    wu_push_entity(lua, request->other);
    lua_newtable(lua);
    wu_copy_parameters(lua, call->parameters);
}

static void start(lua_State *lua, void *context) {
    push_call(lua, context);
    wu_script_start(lua, ((const request *)context)->target, 3);
}

static void ask(lua_State *lua, void *context) {
    push_call(lua, context);
    lua_call(lua, 3, 1);
    ((request *)context)->holds = lua_toboolean(lua, -1);
}

static bool enter(wu_world *world, const wu_cast *cast, const call *call,
                  void (*body)(lua_State *lua, void *context)) {
    request request = {call, wu_target(world, cast, call->target), cast->other};
    if (wu_alive(world, request.target)) wu_script_enter(world, request.target, body, &request);
    return request.holds;
}

static void run_call(wu_world *world, wu_cast *cast, const void *data) {
    enter(world, cast, data, start);
}

static bool call_holds(wu_world *world, const wu_cast *cast, const void *data) {
    return enter(world, cast, data, ask);
}

static void note_call(wu_reader *reader, const wu_node *node, void *value) {
    const call *call = value;
    wu_node function = wu_member(node, "function");
    wu_note_call(reader, wu_node_place(&function), call->module, call->function);
}

void wu_add_script_calls(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("lua", call, call_fields), .check = note_call,
         .help =
             "Starts a Lua function as a coroutine, which ends with the target; the actions after it do not wait."},
        run_call};
    static const wu_condition condition = {{WU_STRUCT("lua", call, call_fields), .check = note_call,
                                            .help = "A Lua function returns a true value."},
                                           call_holds};
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
}
