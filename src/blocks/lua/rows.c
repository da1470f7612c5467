// Listings for scripts.
#include "blocks/stock.h"
#include "blocks/ui/list.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static int push_rows(lua_State *lua) {
    const wu_listed *rows = lua_touserdata(lua, 1);
    lua_createtable(lua, rows->starts.count, 0);
    for (int i = 0; i < rows->starts.count; i++) {
        wu_blackboard row = wu_row_at(rows, i);
        lua_createtable(lua, 0, row.count);
        for (int j = 0; j < row.count; j++) {
            wu_push_value(lua, &wu_value_type, &row.items[j].value);
            lua_setfield(lua, -2, row.items[j].name);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int rows(lua_State *lua) {
    static const wu_field field = {"listing", .type = &wu_listing_name_type};
    wu_world *world = wu_script_world(lua);
    wu_name name = NULL;
    luaL_checkstring(lua, 1);
    wu_expect_value(lua, 1, &field, &name);
    wu_entity owner = lua_isnoneornil(lua, 2) ? wu_game_entity(world) : wu_expect_entity(lua, 2);
    // The rows lie outside Lua's memory, and must be freed even if that runs out.
    wu_listed listed = wu_rows_from(world, name, owner);
    wu_charge(world, 4 * (int64_t)listed.values.count);
    lua_pushcfunction(lua, push_rows);
    lua_pushlightuserdata(lua, &listed);
    int status = lua_pcall(lua, 1, 1, 0);
    wu_listed_free(&listed);
    return status == LUA_OK ? 1 : lua_error(lua);
}

static void open_rows(lua_State *lua) {
    static const luaL_Reg functions[] = {{"rows", rows}, {0}};
    wu_extend_library(lua, "world", functions);
}

void wu_add_lua_rows(wu_registry *registry) {
    static const wu_lua_library library = {"rows", open_rows};
    wu_add_lua_library(registry, &library);
}
