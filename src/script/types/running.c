// The second run of types/*.lua, in the world's Lua state, and the callbacks that reach the
// functions which it supplies.
#include "script/types/inside.h"

#include "script/script.h"

// In Lua's registry: the table that each type was declared with, by the type's number.
#define TABLES "windup.own types"

static int define(lua_State *lua) {
    const wu_own_types *all = wu_own_types_in(wu_world_registry(wu_script_world(lua)));
    wu_own_sort sort = (wu_own_sort)lua_tointeger(lua, lua_upvalueindex(1));
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_getfield(lua, 1, "name");
    const char *name = lua_tostring(lua, -1);
    lua_getfield(lua, LUA_REGISTRYINDEX, TABLES);
    for (int i = 0; i < all->count; i++) {
        const wu_own_type *own = &all->types[i];
        if (own->sort != sort || !wu_equal(own->name, name)) continue;
        if (lua_rawgeti(lua, -1, own->number) != LUA_TNIL) break;
        lua_pushvalue(lua, 1);
        lua_rawseti(lua, -3, own->number);
        return 0;
    }
    return luaL_error(
        lua,
        "types are declared before the game starts; move this to the top level of a file in types/");
}

void wu_open_own_types(lua_State *lua) {
    const wu_own_types *all = wu_own_types_in(wu_world_registry(wu_script_world(lua)));
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, TABLES);
    lua_newtable(lua);
    for (int sort = 0; sort < WU_OWN_SORTS; sort++) {
        lua_pushinteger(lua, sort);
        lua_pushcclosure(lua, define, 1);
        lua_setfield(lua, -2, wu_own_sorts[sort]);
    }
    wu_set_global(lua, "define");
    for (int i = 0; i < all->files.count; i++) {
        wu_sandbox_require(lua, all->files.items[i]);
        lua_pop(lua, 1);
    }
}

typedef struct {
    const wu_own_type *own;
    const char *function;
    wu_entity entity;
    bool may_wait;
    const wu_cast *cast; // these two are an action's or a condition's
    const char *data;
    bool answer;
} call;

// What a function that stands for nested actions or a nested condition keeps.
typedef struct {
    wu_entity self;
    wu_event event;
    wu_list actions;
    wu_variant condition;
} nested;

static wu_cast cast_of(const nested *nested) {
    return wu_cast_for(nested->self, &nested->event);
}

static int run_nested(lua_State *lua) {
    const nested *nested = lua_touserdata(lua, lua_upvalueindex(1));
    wu_cast cast = cast_of(nested);
    wu_run(wu_script_world(lua), &cast, nested->actions);
    return 0;
}

static int ask_nested(lua_State *lua) {
    const nested *nested = lua_touserdata(lua, lua_upvalueindex(1));
    wu_cast cast = cast_of(nested);
    lua_pushboolean(lua, wu_holds(wu_script_world(lua), &cast, nested->condition));
    return 1;
}

// Targets, actions and conditions mean something only with the cast, so they are tied to it here.
static void push_argument(lua_State *lua, const wu_cast *cast, const wu_type *type,
                          const void *value) {
    if (type == &wu_target_type) {
        wu_name target = *(const wu_name *)value;
        wu_push_entity(lua, target ? wu_target(wu_script_world(lua), cast, target) : WU_NOBODY);
    } else if (type == &wu_actions_type || type == &wu_condition_type) {
        nested *kept = lua_newuserdatauv(lua, sizeof *kept, 0);
        *kept = (nested){cast->self,
                         {cast->event, cast->sender, cast->other, cast->detail, cast->amount}};
        if (type == &wu_actions_type) kept->actions = *(const wu_list *)value;
        else kept->condition = *(const wu_variant *)value;
        lua_pushcclosure(lua, type == &wu_actions_type ? run_nested : ask_nested, 1);
    } else {
        wu_push_value(lua, type, value);
    }
}

static void make_call(lua_State *lua, void *context) {
    call *call = context;
    const wu_type *type = &call->own->type;
    lua_getfield(lua, LUA_REGISTRYINDEX, TABLES);
    if (!lua_istable(lua, 1) || lua_rawgeti(lua, 1, call->own->number) != LUA_TTABLE)
        luaL_error(
            lua,
            "the %s \"%s\" was not declared when types/ ran in the game; declare it on every run",
            wu_own_sorts[call->own->sort], call->own->name);
    lua_getfield(lua, 2, call->function);
    if (call->own->sort != WU_OWN_SYSTEM || call->own->each) wu_push_entity(lua, call->entity);
    if (call->cast) {
        lua_createtable(lua, 0, type->field_count);
        for (int i = 0; i < type->field_count; i++) {
            const wu_field *field = &type->fields[i];
            push_argument(lua, call->cast, field->type, call->data + field->offset);
            lua_setfield(lua, -2, field->name);
        }
        wu_allow_former_names(lua, type);
        wu_push_entity(lua, call->cast->other);
    }
    int arguments = lua_gettop(lua) - 3;
    if (call->may_wait) {
        wu_script_start_for(lua, call->entity, call->cast ? NULL : &call->own->component,
                            arguments);
        return;
    }
    lua_call(lua, arguments, 1);
    call->answer = lua_toboolean(lua, -1);
}

static bool call_lua(wu_world *world, call call) {
    if (wu_alive(world, call.entity)) wu_script_enter(world, call.entity, make_call, &call);
    return call.answer;
}

void wu_start_own_component(wu_world *world, wu_entity entity) {
    call_lua(world, (call){wu_called_block(world), "start", entity, .may_wait = true});
}

static void cancel_tasks(lua_State *lua, void *component) {
    wu_script_cancel_for(lua, wu_script_owner(lua), component);
}

void wu_stop_own_component(wu_world *world, wu_entity entity) {
    const wu_own_type *own = wu_called_block(world);
    // All of an entity's tasks end with it, which takes no search.
    if (own->starts && !wu_is_leaving(world, entity))
        wu_script_enter(world, entity, cancel_tasks, (void *)&own->component);
    if (own->stops) call_lua(world, (call){own, "stop", entity});
}

void wu_run_own_action(wu_world *world, wu_cast *cast, const void *data) {
    call_lua(world, (call){*(const wu_own_type *const *)data, "run", cast->self, true, cast, data});
}

bool wu_own_condition_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const wu_own_type *own = *(const wu_own_type *const *)data;
    return call_lua(world, (call){own, "holds", cast->self, false, cast, data});
}

void wu_step_own_system(wu_world *world) {
    const wu_own_type *own = wu_called_block(world);
    if (!own->each) {
        call_lua(world, (call){own, "step", wu_game_entity(world)});
        return;
    }
    // Those that get the component during this loop wait for the next tick, so that it ends.
    int count = wu_pool_of(world, own->each)->count;
    WU_EACH (it, world, own->each) {
        if (it.next > count || wu_world_failure(world)) break;
        if (wu_is_running(world, it.entity)) call_lua(world, (call){own, "step", it.entity});
    }
}
