// What scripts can do with stats, beyond the actions and the condition.
#include "blocks/stats/stats.h"
#include "blocks/stock.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static const wu_stats *expect_stats(lua_State *lua) {
    return wu_get(wu_script_world(lua), wu_expect_entity(lua, 1), &wu_stats_component);
}

static wu_name known_name(lua_State *lua, int index) {
    return wu_interned(wu_world_registry(wu_script_world(lua)), luaL_checkstring(lua, index));
}

static int stat_of(lua_State *lua) {
    const wu_stats *stats = expect_stats(lua);
    const wu_stat *stat = wu_stat_named(stats, known_name(lua, 2));
    if (stat) {
        wu_push_value(lua, &wu_number_type, &stat->value);
        return 1;
    }
    if (lua_gettop(lua) > 2) {
        lua_settop(lua, 3);
        return 1;
    }
    wu_guess guess = {.word = lua_tostring(lua, 2)};
    for (int i = 0; stats && i < stats->stats.count; i++)
        wu_guess_offer(&guess, stats->stats.items[i].name);
    return luaL_error(lua, "the entity has no stat \"%s\"; %s", guess.word,
                      wu_guess_advice(&guess, "give it the component \"stats\""));
}

static int stacks_of(lua_State *lua) {
    const wu_stats *stats = expect_stats(lua);
    wu_name name = known_name(lua, 2);
    int64_t ticks = 0;
    for (int i = 0; name && stats && i < stats->modifiers.count; i++) {
        const wu_modifier *modifier = &stats->modifiers.items[i];
        if (modifier->name == name && modifier->ends)
            ticks = wu_max(ticks, modifier->ends - stats->clock);
    }
    lua_pushinteger(lua, name ? wu_count_stacks(stats, name, NULL) : 0);
    if (ticks) lua_pushnumber(lua, (double)ticks / WU_TICK_RATE);
    return ticks ? 2 : 1;
}

// The fields are read once, which is most of what a call of the action costs.
static int modify_all(lua_State *lua) {
    static const wu_field field = {"modifier", .type = &wu_modify_action.type};
    wu_world *world = wu_script_world(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, 2, LUA_TTABLE);
    void *data = lua_newuserdatauv(lua, field.type->size, 0);
    wu_expect_value(lua, 2, &field, data);
    wu_cast cast = {wu_script_owner(lua), wu_script_owner(lua)};
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(lua, 1); i <= count; i++) {
        int top = lua_gettop(lua);
        if (lua_rawgeti(lua, 1, i) == LUA_TTABLE) lua_getfield(lua, -1, "entity");
        if (!lua_isnil(lua, -1))
            wu_run_modify_on(world, &cast, data, wu_expect_entity(lua, lua_gettop(lua)));
        lua_settop(lua, top);
    }
    return 0;
}

static const luaL_Reg methods[] = {{"stat", stat_of}, {"stacks_of", stacks_of}};

static void open_stats(lua_State *lua) {
    static const luaL_Reg functions[] = {{"modify_all", modify_all}, {0}};
    wu_extend_library(lua, "world", functions);
    for (int i = 0; i < WU_COUNT(methods); i++) {
        lua_pushcfunction(lua, methods[i].func);
        wu_set_entity_method(lua, methods[i].name);
    }
}

void wu_add_lua_stats(wu_registry *registry) {
    static const wu_lua_library library = {"stats", open_stats};
    wu_add_lua_library(registry, &library);
    for (int i = 0; i < WU_COUNT(methods); i++) wu_reserve_entity_member(registry, methods[i].name);
}
