// Scripts read and write the scene's tiles.
#include "blocks/stock.h"
#include "blocks/tiles/tile_names.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static int expect_layer(lua_State *lua, int index) {
    const wu_world *world = wu_script_world(lua);
    const wu_map *map = wu_scene_map(world);
    wu_guess guess = {.word = luaL_optstring(lua, index, NULL)};
    int layer = wu_tile_layer(world, guess.word);
    if (layer >= 0) return layer;
    if (!guess.word) guess.word = "";
    for (int i = 0; map && i < map->layer_count; i++)
        if (map->layers[i].sort == WU_LAYER_TILES && map->layers[i].name)
            wu_guess_offer(&guess, map->layers[i].name);
    return luaL_error(lua, "this scene has no tile layer \"%s\"; %s", guess.word,
                      wu_guess_advice(&guess, "give it one"));
}

static wu_cell expect_cell(lua_State *lua, int layer) {
    static const wu_field column = {"column", .type = &wu_int_type, .range = {-1e8, 1e8}};
    static const wu_field row = {"row", .type = &wu_int_type, .range = {-1e8, 1e8}};
    wu_cell cell = {expect_layer(lua, layer)};
    wu_expect_value(lua, 1, &column, &cell.column);
    wu_expect_value(lua, 2, &row, &cell.row);
    return cell;
}

static int tile(lua_State *lua) {
    uint32_t found = wu_tile_in(wu_script_world(lua), expect_cell(lua, 3));
    wu_name name = wu_name_of_tile(wu_script_world(lua), found);
    if (found && !name) lua_pushinteger(lua, found);
    else lua_pushstring(lua, name);
    return 1;
}

static int set_tile(lua_State *lua) {
    wu_world *world = wu_script_world(lua);
    wu_cell cell = expect_cell(lua, 4);
    uint32_t wanted = 0;
    if (lua_type(lua, 3) == LUA_TNUMBER) {
        lua_Integer number = luaL_checkinteger(lua, 3);
        wanted = (uint32_t)number;
        if (wanted != number || (number & WU_TILE_BITS) >= wu_scene_map(world)->tile_count)
            return luaL_error(lua, "this scene has no tile %I; use 0 to %d", number,
                              wu_scene_map(world)->tile_count - 1);
    } else if (!wu_tile_named(world, luaL_optstring(lua, 3, NULL), &wanted)) {
        return luaL_error(lua, "this scene's tileset has no \"%s\"; use one of its characters",
                          lua_tostring(lua, 3));
    }
    lua_pushboolean(lua, wu_set_tile(world, cell, wanted));
    return 1;
}

static int cell_at(lua_State *lua) {
    wu_vec place = wu_expect_vec(lua, 1);
    wu_cell cell = wu_cell_at(wu_script_world(lua), expect_layer(lua, 2), place);
    lua_pushinteger(lua, cell.column);
    lua_pushinteger(lua, cell.row);
    return 2;
}

static int cell_middle(lua_State *lua) {
    wu_push_vec(lua, wu_cell_middle(wu_script_world(lua), expect_cell(lua, 3)));
    return 1;
}

static void open_cells(lua_State *lua) {
    static const luaL_Reg functions[] = {{"tile", tile},
                                         {"set_tile", set_tile},
                                         {"cell_at", cell_at},
                                         {"cell_middle", cell_middle},
                                         {0}};
    wu_extend_library(lua, "world", functions);
}

void wu_add_lua_cells(wu_registry *registry) {
    static const wu_lua_library library = {"cells", open_cells};
    wu_add_lua_library(registry, &library);
}
