// The global `quests`. Each of its members is a table that holds only the quest's name, and reads
// all else from the log when it is asked.
#include "blocks/quests/quests.h"
#include "blocks/stock.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static const wu_quest *expect_named(lua_State *lua, int index) {
    static const wu_field field = {"quest", .type = &wu_quest_name_type};
    const wu_asset *asset = NULL;
    luaL_checkstring(lua, index);
    wu_expect_value(lua, index, &field, (void *)&asset);
    return asset ? asset->data : NULL;
}

static const wu_quest *expect_self(lua_State *lua) {
    if (!lua_istable(lua, 1)) luaL_error(lua, "a quest is wanted here; call methods with a colon");
    lua_pushliteral(lua, "name");
    lua_rawget(lua, 1);
    const wu_quest *quest = expect_named(lua, lua_gettop(lua));
    lua_pop(lua, 1);
    return quest;
}

// Each is one of the game entity's methods, with its argument under a key.
typedef struct {
    const char *name, *block, *key;
} method;

static const method methods[] = {{"start", "start_quest", "again"},
                                 {"advance", "advance_quest", "to"},
                                 {"reached", "quest", "reached"},
                                 {"passed", "quest", "passed"}};

static int call_method(lua_State *lua) {
    const method *called = &methods[lua_tointeger(lua, lua_upvalueindex(1))];
    const wu_quest *quest = expect_self(lua);
    lua_settop(lua, 2);
    if (called != methods) luaL_checkstring(lua, 2);
    wu_push_entity(lua, wu_game_entity(wu_script_world(lua)));
    lua_getfield(lua, -1, called->block);
    lua_insert(lua, -2);
    lua_pushstring(lua, quest->id);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, called->key);
    lua_call(lua, 3, LUA_MULTRET);
    return lua_gettop(lua) - 2;
}

enum { ACTIVE, DONE, FAILED, STARTED, STATE, STAGE, PROGRESS, GOAL, PROPERTIES };
static const char *const properties[] = {"active", "done",  "failed",   "started",
                                         "state",  "stage", "progress", "goal"};

static int push_property(lua_State *lua, const wu_quest_run *run, int which) {
    int32_t progress = 0, goal = 0;
    if (run) wu_progress_of(run, &progress, &goal);
    if (which <= FAILED) lua_pushboolean(lua, (int)wu_state_of(run) == which);
    else if (which == STARTED) lua_pushboolean(lua, run != NULL);
    else if (which == STATE) lua_pushstring(lua, wu_quest_state_names[wu_state_of(run)]);
    else if (which == STAGE) lua_pushstring(lua, run ? run->quest->stages[run->stage].name : NULL);
    else lua_pushinteger(lua, which == GOAL ? goal : progress);
    return 1;
}

static int get_member(lua_State *lua) {
    wu_guess guess = {.word = luaL_checkstring(lua, 2)};
    for (int i = 0; i < PROPERTIES; i++)
        if (wu_equal(properties[i], guess.word))
            return push_property(lua, wu_run_of(wu_script_world(lua), expect_self(lua)), i);
    for (int i = 0; i < WU_COUNT(methods); i++) {
        if (!wu_equal(methods[i].name, guess.word)) continue;
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, call_method, 1);
        return 1;
    }
    for (int i = 0; i < PROPERTIES; i++) wu_guess_offer(&guess, properties[i]);
    for (int i = 0; i < WU_COUNT(methods); i++) wu_guess_offer(&guess, methods[i].name);
    return luaL_error(lua, "a quest has no \"%s\"; %s", guess.word, wu_guess_advice(&guess, ""));
}

static int refuse(lua_State *lua) {
    return luaL_error(lua, "quests cannot be assigned to; use start and advance");
}

// Pops an __index function, and pushes a metatable with it.
static void make_metatable(lua_State *lua) {
    lua_createtable(lua, 0, 2);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, refuse);
    lua_setfield(lua, -2, "__newindex");
}

static int get_quest(lua_State *lua) {
    const wu_quest *quest = expect_named(lua, 2);
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, quest->id);
    lua_setfield(lua, -2, "name");
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, -2);
    return 1;
}

static void open_quests(lua_State *lua) {
    lua_newtable(lua);
    lua_pushcfunction(lua, get_member);
    make_metatable(lua);
    lua_pushcclosure(lua, get_quest, 1);
    make_metatable(lua);
    lua_setmetatable(lua, -2);
    wu_set_global(lua, "quests");
}

void wu_add_lua_quests(wu_registry *registry) {
    static const wu_lua_library library = {"quests", open_quests};
    wu_add_lua_library(registry, &library);
}
