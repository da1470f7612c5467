// Scripts read and write the cells of a grid floor.
#include "blocks/space/grid_floor.h"
#include "blocks/stock.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

#include <math.h>

static wu_grid_floor *expect_floor(lua_State *lua) {
    wu_grid_floor *floor =
        wu_get(wu_script_world(lua), wu_expect_entity(lua, 1), &wu_grid_floor_component);
    if (!floor) luaL_error(lua, "this entity has no \"grid_floor\"; call this on one that has");
    return floor;
}

// The cell that the second and third arguments name, or -1 outside the floor.
static int expect_cell(lua_State *lua, const wu_grid_floor *floor) {
    lua_Integer column = luaL_checkinteger(lua, 2), row = luaL_checkinteger(lua, 3);
    bool inside = column >= 0 && column < floor->columns && row >= 0 && row < floor->rows;
    return inside ? (int)(row * floor->columns + column) : -1;
}

static bool is_value(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER &&
           fabs(lua_tonumber(lua, index)) <= WU_MOST_CELL_VALUE;
}

// Nil and false are clear.
static bool take_color(lua_State *lua, int index, wu_color *color) {
    if (lua_type(lua, index) == LUA_TSTRING) return wu_parse_color(lua_tostring(lua, index), color);
    lua_Integer number = lua_isinteger(lua, index) ? lua_tointeger(lua, index) : -1;
    *color = (wu_color){0};
    if (number < 0 || number > 0xffffff) return !lua_toboolean(lua, index);
    *color = (wu_color){(uint8_t)(number >> 16), (uint8_t)(number >> 8), (uint8_t)number, 255};
    return true;
}

#define VALUE_ADVICE "give a number from -1e9 to 1e9"
#define COLOR_ADVICE "write one as \"#f80\" or 0xff8800, or false for none"

// Returns how many cells there are.
static int expect_list(lua_State *lua, const wu_grid_floor *floor) {
    int count = floor->columns * floor->rows;
    luaL_checktype(lua, 2, LUA_TTABLE);
    if (lua_rawlen(lua, 2) > (size_t)count)
        luaL_error(lua, "this list has more items than the floor's %d by %d cells; shorten it",
                   floor->columns, floor->rows);
    wu_charge(wu_script_world(lua), count / 4);
    return count;
}

// A bad item is found before any cell changes.
static int set_floor_values(lua_State *lua) {
    wu_grid_floor *floor = expect_floor(lua);
    int count = expect_list(lua, floor);
    for (int i = 1; i <= count; i++, lua_pop(lua, 1))
        if (lua_rawgeti(lua, 2, i) != LUA_TNIL && !is_value(lua, -1))
            luaL_error(lua, "item %d is no value for a cell; " VALUE_ADVICE, i);
    float *values = wu_floor_values(wu_script_world(lua), floor);
    for (int i = 0; values && i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, i + 1);
        values[i] = (float)lua_tonumber(lua, -1);
    }
    return 0;
}

static int set_floor_colors(lua_State *lua) {
    wu_grid_floor *floor = expect_floor(lua);
    int count = expect_list(lua, floor);
    for (int i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, i);
        if (!take_color(lua, -1, &(wu_color){0}))
            luaL_error(lua, "item %d is no colour; " COLOR_ADVICE, i);
    }
    wu_color *colors = wu_floor_colors(wu_script_world(lua), floor);
    for (int i = 0; colors && i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, i + 1);
        take_color(lua, -1, &colors[i]);
    }
    return 0;
}

static int set_floor_value(lua_State *lua) {
    wu_grid_floor *floor = expect_floor(lua);
    int cell = expect_cell(lua, floor);
    if (!is_value(lua, 4)) luaL_error(lua, "this is no value for a cell; " VALUE_ADVICE);
    float *values = cell < 0 ? NULL : wu_floor_values(wu_script_world(lua), floor);
    if (values) values[cell] = (float)lua_tonumber(lua, 4);
    return 0;
}

static int set_floor_color(lua_State *lua) {
    wu_grid_floor *floor = expect_floor(lua);
    int cell = expect_cell(lua, floor);
    wu_color color;
    if (!take_color(lua, 4, &color)) luaL_error(lua, "this is no colour; " COLOR_ADVICE);
    wu_color *colors = cell < 0 ? NULL : wu_floor_colors(wu_script_world(lua), floor);
    if (colors) colors[cell] = color;
    return 0;
}

static int floor_value(lua_State *lua) {
    const wu_grid_floor *floor = expect_floor(lua);
    int cell = expect_cell(lua, floor);
    if (cell < 0) lua_pushnil(lua);
    else lua_pushnumber(lua, wu_floor_value(floor, cell));
    return 1;
}

static int floor_cell_at(lua_State *lua) {
    wu_fixed side = expect_floor(lua)->cell_size;
    wu_vec corner = wu_floor_corner(wu_script_world(lua), wu_expect_entity(lua, 1));
    wu_vec at = wu_vec_subtract(wu_expect_vec(lua, 2), corner);
    lua_pushinteger(lua, wu_divide_down(at.x, side));
    lua_pushinteger(lua, wu_divide_down(at.z, side));
    return 2;
}

static int floor_cell_middle(lua_State *lua) {
    static const wu_field number = {"cell", .type = &wu_int_type, .range = {-1e6, 1e6}};
    wu_fixed side = expect_floor(lua)->cell_size;
    wu_vec corner = wu_floor_corner(wu_script_world(lua), wu_expect_entity(lua, 1));
    int32_t column = 0, row = 0;
    lua_settop(lua, 3);
    wu_expect_value(lua, 2, &number, &column);
    wu_expect_value(lua, 3, &number, &row);
    wu_push_vec(lua,
                wu_vec_add(corner, wu_vec_of(column * side + side / 2, 0, row * side + side / 2)));
    return 1;
}

static const luaL_Reg methods[] = {{"set_floor_values", set_floor_values},
                                   {"set_floor_colors", set_floor_colors},
                                   {"set_floor_value", set_floor_value},
                                   {"set_floor_color", set_floor_color},
                                   {"floor_value", floor_value},
                                   {"floor_cell_at", floor_cell_at},
                                   {"floor_cell_middle", floor_cell_middle}};

static void open_floors(lua_State *lua) {
    for (int i = 0; i < WU_COUNT(methods); i++) {
        lua_pushcfunction(lua, methods[i].func);
        wu_set_entity_method(lua, methods[i].name);
    }
}

void wu_add_lua_floors(wu_registry *registry) {
    static const wu_lua_library library = {"floors", open_floors};
    wu_add_lua_library(registry, &library);
    for (int i = 0; i < WU_COUNT(methods); i++) wu_reserve_entity_member(registry, methods[i].name);
}
