// What stories need in Lua beyond the methods that all actions get.
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/story/lines.h"
#include "logic/errands.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

// The stack of a call to `cutscene`.
enum { BODY = 1, OPTIONS, GUARD };

static int close_cutscene(lua_State *lua) {
    wu_despawn(wu_script_world(lua), *(const wu_entity *)lua_touserdata(lua, 1));
    return 0;
}

static int give_results(lua_State *lua, int status, lua_KContext context) {
    return lua_gettop(lua) - GUARD;
}

// Lua closes the guard however the call ends: by returning, by an error or by being cancelled.
static int cutscene(lua_State *lua) {
    static const wu_field fields[] = {WU_CUTSCENE_FIELDS};
    wu_world *world = wu_script_world(lua);
    wu_cutscene value = {{.skippable = true}, .lasts = true};
    luaL_checktype(lua, BODY, LUA_TFUNCTION);
    lua_settop(lua, OPTIONS);
    wu_expect_options(lua, OPTIONS, fields, WU_COUNT(fields), &value);
    wu_expect_coroutine(lua);
    wu_entity *guard = lua_newuserdatauv(lua, sizeof *guard, 0), owner = wu_script_owner(lua);
    *guard = WU_NOBODY;
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, close_cutscene);
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, GUARD);
    lua_toclose(lua, GUARD);
    *guard = wu_begin_cutscene(world, &(wu_cast){owner, owner}, false, value);
    wu_await_in_script(world, *guard);
    lua_pushvalue(lua, BODY);
    lua_callk(lua, 0, LUA_MULTRET, 0, give_results);
    return give_results(lua, LUA_OK, 0);
}

// The choices may come between the text and the other fields.
static int ask(lua_State *lua) {
    enum { TEXT = 2, CHOICES, FIELDS };
    wu_expect_coroutine(lua);
    if (lua_istable(lua, CHOICES) && (lua_rawlen(lua, CHOICES) || lua_gettop(lua) >= FIELDS)) {
        lua_settop(lua, FIELDS);
        if (!lua_isnil(lua, FIELDS)) luaL_checktype(lua, FIELDS, LUA_TTABLE);
        lua_newtable(lua);
        for (lua_pushnil(lua); lua_istable(lua, FIELDS) && wu_sandbox_next(lua, FIELDS);) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, FIELDS + 1);
        }
        lua_settop(lua, FIELDS + 1);
        lua_pushvalue(lua, CHOICES);
        lua_setfield(lua, -2, "choices");
        lua_replace(lua, CHOICES);
        lua_settop(lua, CHOICES);
    }
    return wu_call_action(lua, &wu_ask_action, TEXT);
}

static void open_story(lua_State *lua) {
    lua_pushcfunction(lua, ask);
    wu_set_entity_method(lua, "ask");
    lua_pushcfunction(lua, cutscene);
    wu_set_global(lua, "cutscene");
}

void wu_add_lua_story(wu_registry *registry) {
    static const wu_lua_library library = {"story", open_story};
    wu_add_lua_library(registry, &library);
}
