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

static wu_cell expect_cell_from(lua_State *lua, int first, int layer) {
    static const wu_field column = {"column", .type = &wu_int_type, .range = {-1e8, 1e8}};
    static const wu_field row = {"row", .type = &wu_int_type, .range = {-1e8, 1e8}};
    wu_cell cell = {expect_layer(lua, layer)};
    wu_expect_value(lua, first, &column, &cell.column);
    wu_expect_value(lua, first + 1, &row, &cell.row);
    return cell;
}

static wu_cell expect_cell(lua_State *lua, int layer) {
    return expect_cell_from(lua, 1, layer);
}

// A column, a row, a width and a height follow the layer; without them it is all of the layer.
static wu_rect expect_area(lua_State *lua, int layer) {
    static const wu_field width = {"width", .type = &wu_int_type, .range = {0, 1e8}};
    static const wu_field height = {"height", .type = &wu_int_type, .range = {0, 1e8}};
    int index = expect_layer(lua, layer);
    if (lua_isnoneornil(lua, layer + 1))
        return wu_scene_map(wu_script_world(lua))->layers[index].area;
    lua_settop(lua, layer + 4);
    wu_cell corner = expect_cell_from(lua, layer + 1, layer);
    wu_rect area = {corner.column, corner.row};
    wu_expect_value(lua, layer + 3, &width, &area.width);
    wu_expect_value(lua, layer + 4, &height, &area.height);
    return area;
}

// The scene is known to have a map.
static uint32_t expect_tile(lua_State *lua, int index) {
    const wu_world *world = wu_script_world(lua);
    uint32_t wanted = 0;
    if (lua_type(lua, index) == LUA_TNUMBER) {
        lua_Integer number = luaL_checkinteger(lua, index);
        wanted = (uint32_t)number;
        if (wanted != number || (number & ~WU_FLIP_BITS) >= wu_scene_map(world)->tile_count)
            luaL_error(lua, "this scene has no tile %I; use 0 to %d", number,
                       wu_scene_map(world)->tile_count - 1);
    } else if (!wu_tile_named(world, luaL_optstring(lua, index, NULL), &wanted)) {
        luaL_error(lua, "this scene's tileset has no \"%s\"; use one of its characters",
                   lua_tostring(lua, index));
    }
    return wanted;
}

static int tile(lua_State *lua) {
    uint32_t found = wu_tile_in(wu_script_world(lua), expect_cell(lua, 3));
    wu_name name = wu_name_of_tile(wu_script_world(lua), found);
    if (found && !name) lua_pushinteger(lua, found);
    else lua_pushstring(lua, name);
    return 1;
}

static int set_tile(lua_State *lua) {
    wu_cell cell = expect_cell(lua, 4);
    lua_pushboolean(lua, wu_set_tile(wu_script_world(lua), cell, expect_tile(lua, 3)));
    return 1;
}

static int fill_tiles(lua_State *lua) {
    wu_rect area = expect_area(lua, 2);
    uint32_t wanted = expect_tile(lua, 1);
    wu_fill_tiles(wu_script_world(lua), expect_layer(lua, 2), area, wanted);
    return 0;
}

static int clear_tiles(lua_State *lua) {
    wu_rect area = expect_area(lua, 1);
    wu_fill_tiles(wu_script_world(lua), expect_layer(lua, 1), area, 0);
    return 0;
}

static int reset_tiles(lua_State *lua) {
    wu_rect area = expect_area(lua, 1);
    wu_reset_tiles(wu_script_world(lua), expect_layer(lua, 1), area);
    return 0;
}

static int link_tiles(lua_State *lua) {
    wu_cell from = expect_cell(lua, 6), to = expect_cell_from(lua, 3, 6);
    lua_pushboolean(lua, wu_link_tiles(wu_script_world(lua), from, to, expect_tile(lua, 5)));
    return 1;
}

static int unlink_tiles(lua_State *lua) {
    wu_cell from = expect_cell(lua, 5), to = expect_cell_from(lua, 3, 5);
    lua_pushboolean(lua, wu_unlink_tiles(wu_script_world(lua), from, to));
    return 1;
}

static int links(lua_State *lua) {
    wu_cell cell = expect_cell(lua, 3);
    char sides[WU_SIDES];
    size_t count = 0;
    for (int side = 0; side < WU_SIDES; side++)
        if (wu_is_linked(wu_script_world(lua), cell, side)) sides[count++] = "nesw"[side];
    lua_pushlstring(lua, sides, count);
    return 1;
}

static int layer_area(lua_State *lua) {
    int layer = expect_layer(lua, 1);
    wu_rect area = wu_scene_map(wu_script_world(lua))->layers[layer].area;
    const int numbers[] = {area.x, area.y, area.width, area.height};
    for (int i = 0; i < WU_COUNT(numbers); i++) lua_pushinteger(lua, numbers[i]);
    return WU_COUNT(numbers);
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
                                         {"fill_tiles", fill_tiles},
                                         {"clear_tiles", clear_tiles},
                                         {"reset_tiles", reset_tiles},
                                         {"link_tiles", link_tiles},
                                         {"unlink_tiles", unlink_tiles},
                                         {"links", links},
                                         {"layer_area", layer_area},
                                         {"cell_at", cell_at},
                                         {"cell_middle", cell_middle},
                                         {0}};
    wu_extend_library(lua, "world", functions);
}

void wu_add_lua_cells(wu_registry *registry) {
    static const wu_lua_library library = {"cells", open_cells};
    wu_add_lua_library(registry, &library);
}
