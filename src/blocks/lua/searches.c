// Searches among hurtboxes for scripts.
#include "blocks/combat/search.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "script/inside.h"
#include "script/sandbox/sandbox.h"

#include <stdlib.h>

enum { PLACE = 1, OPTIONS, EXCEPT, STEPS_FOR_A_SEARCH = 4 };

typedef struct {
    wu_blow blow;
    wu_search search;
    wu_fixed falloff;
    wu_list excepted;
} inquiry;

// clang-format off
#define INQUIRY_FIELDS \
    WU_SEARCH_FIELDS(inquiry), WU_MOST_FOUND_FIELD(inquiry), \
    {"who", offsetof(inquiry, search.who), &wu_entity_type}, \
    {"by", offsetof(inquiry, search.by), &wu_vec_type, .range = {-1e7, 1e7}}
// clang-format on

static const wu_field search_fields[] = {INQUIRY_FIELDS};
static const wu_field blast_fields[] = {INQUIRY_FIELDS, WU_BLOW_FIELDS("amount"),
                                        WU_FALLOFF_FIELD(inquiry)};

static bool is_excepted(const wu_world *world, const void *context, wu_entity entity) {
    const wu_list *excepted = context;
    for (int i = 0; i < excepted->count; i++)
        if (wu_same(((const wu_entity *)excepted->items)[i], entity)) return true;
    return false;
}

static wu_list expect_excepted(lua_State *lua) {
    if (lua_isnoneornil(lua, EXCEPT)) return (wu_list){0};
    luaL_checktype(lua, EXCEPT, LUA_TTABLE);
    int count = (int)lua_rawlen(lua, EXCEPT);
    wu_sandbox_spend(lua, count);
    wu_entity *entities = lua_newuserdatauv(lua, sizeof *entities * (size_t)count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, EXCEPT, i + 1);
        // It may have been despawned, as a chain's last victim often is.
        if (!wu_entity_at(lua, -1, &entities[i]))
            luaL_error(lua, "item %d of those to pass over is a %s; give a list of entities", i + 1,
                       luaL_typename(lua, -1));
        lua_pop(lua, 1);
    }
    return (wu_list){entities, count};
}

static void expect_inquiry(lua_State *lua, const wu_field *fields, int count, inquiry *ask) {
    lua_settop(lua, EXCEPT);
    bool is_3d = wu_is_3d(wu_script_world(lua));
    *ask = (inquiry){{WU_ONE},
                     {wu_whole(is_3d ? 10 : 128), .who = wu_script_owner(lua),
                      .from = wu_expect_vec(lua, PLACE), .spares = is_excepted,
                      .context = &ask->excepted}};
    wu_expect_options(lua, OPTIONS, fields, count, ask);
    ask->excepted = expect_excepted(lua);
    wu_sandbox_spend(lua, STEPS_FOR_A_SEARCH);
}

static int list_findings(lua_State *lua) {
    const wu_findings *found = lua_touserdata(lua, 1);
    lua_createtable(lua, found->count, 0);
    for (int i = 0; i < found->count; i++) {
        wu_push_entity(lua, found->items[i].entity);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

// The findings must be freed even if Lua runs out of memory.
static int push_findings(lua_State *lua, wu_findings found) {
    lua_pushcfunction(lua, list_findings);
    lua_pushlightuserdata(lua, &found);
    int status = lua_pcall(lua, 1, 1, 0);
    free(found.items);
    return status == LUA_OK ? 1 : lua_error(lua);
}

static int nearest(lua_State *lua) {
    inquiry ask;
    expect_inquiry(lua, search_fields, WU_COUNT(search_fields), &ask);
    wu_finding first = wu_search_for_one(wu_script_world(lua), ask.search);
    wu_push_entity(lua, first.entity);
    return 1;
}

static int nearby(lua_State *lua) {
    inquiry ask;
    expect_inquiry(lua, search_fields, WU_COUNT(search_fields), &ask);
    return push_findings(lua, wu_search_for(wu_script_world(lua), &ask.search));
}

static int damage_area(lua_State *lua) {
    inquiry ask;
    expect_inquiry(lua, blast_fields, WU_COUNT(blast_fields), &ask);
    return push_findings(lua,
                         wu_damage_area(wu_script_world(lua), &ask.search, ask.blow, ask.falloff));
}

static void open_searches(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"nearest", nearest}, {"nearby", nearby}, {"damage_area", damage_area}, {0}};
    wu_extend_library(lua, "world", functions);
}

void wu_add_lua_searches(wu_registry *registry) {
    static const wu_lua_library library = {"searches", open_searches};
    wu_add_lua_library(registry, &library);
}
