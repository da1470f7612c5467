// `vec`, as a game's scripts have it, so that their modules can be shared. Theirs lies in a world;
// this one is a table of x, y and z.
#include "editor/extend/inside.h"

#include <math.h>

static const char *const axis_names[] = {"x", "y", "z"};
static const double farthest = 1e7;

static void push_number(lua_State *lua, double number) {
    if (fabs(number) <= farthest && number == floor(number))
        lua_pushinteger(lua, (lua_Integer)number);
    else lua_pushnumber(lua, number);
}

void extend_push_place(lua_State *lua, const double place[3]) {
    lua_createtable(lua, 0, 3);
    for (int i = 0; i < 3; i++) {
        push_number(lua, place[i]);
        lua_setfield(lua, -2, axis_names[i]);
    }
    luaL_setmetatable(lua, WU_PLAIN_VECTOR);
}

static void expect_axes(lua_State *lua, int index, double place[3]) {
    luaL_argexpected(lua, lua_istable(lua, index), index, "vector");
    for (int i = 0; i < 3; i++) {
        if (lua_rawgeti(lua, index, i + 1) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_pushstring(lua, axis_names[i]);
            lua_rawget(lua, index);
        }
        if (lua_type(lua, -1) != LUA_TNUMBER && (i < 2 || !lua_isnil(lua, -1)))
            luaL_error(lua, "this vector has no number for %s; write vec(x, y)", axis_names[i]);
        place[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
}

void extend_expect_place(lua_State *lua, int index, double place[3]) {
    expect_axes(lua, index, place);
    for (int i = 0; i < 3; i++)
        if (!(fabs(place[i]) <= farthest))
            luaL_error(lua, "this place is too far away, or nan; look for a division by 0");
}

void extend_push_vec(lua_State *lua, wu_vec vec) {
    extend_push_place(lua,
                      (double[]){wu_to_double(vec.x), wu_to_double(vec.y), wu_to_double(vec.z)});
}

wu_vec extend_expect_vec(lua_State *lua, int index) {
    double place[3];
    extend_expect_place(lua, index, place);
    return wu_vec_of(wu_from_double(place[0]), wu_from_double(place[1]), wu_from_double(place[2]));
}

static int make(lua_State *lua) {
    double place[3];
    for (int i = 0; i < 3; i++) place[i] = luaL_optnumber(lua, i + 1, 0);
    extend_push_place(lua, place);
    return 1;
}

static int push_scaled(lua_State *lua, int index, double times, double over) {
    double place[3];
    expect_axes(lua, index, place);
    for (int i = 0; i < 3; i++) place[i] = place[i] * times / over;
    extend_push_place(lua, place);
    return 1;
}

static int push_sum(lua_State *lua, double sign) {
    double a[3], b[3];
    expect_axes(lua, 1, a);
    expect_axes(lua, 2, b);
    for (int i = 0; i < 3; i++) a[i] += sign * b[i];
    extend_push_place(lua, a);
    return 1;
}

static double dot_with(lua_State *lua, int other) {
    double a[3], b[3];
    expect_axes(lua, 1, a);
    expect_axes(lua, other, b);
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static int add(lua_State *lua) {
    return push_sum(lua, 1);
}

static int subtract(lua_State *lua) {
    return push_sum(lua, -1);
}

static int negate(lua_State *lua) {
    return push_scaled(lua, 1, -1, 1);
}

static int multiply(lua_State *lua) {
    int number = lua_type(lua, 1) == LUA_TNUMBER ? 1 : 2;
    return push_scaled(lua, 3 - number, luaL_checknumber(lua, number), 1);
}

static int divide(lua_State *lua) {
    return push_scaled(lua, 1, 1, luaL_checknumber(lua, 2));
}

static int equal(lua_State *lua) {
    double a[3], b[3];
    expect_axes(lua, 1, a);
    expect_axes(lua, 2, b);
    lua_pushboolean(lua, a[0] == b[0] && a[1] == b[1] && a[2] == b[2]);
    return 1;
}

static int copy(lua_State *lua) {
    return push_scaled(lua, 1, 1, 1);
}

static int length(lua_State *lua) {
    push_number(lua, sqrt(dot_with(lua, 1)));
    return 1;
}

static int unit(lua_State *lua) {
    double size = sqrt(dot_with(lua, 1));
    return push_scaled(lua, 1, 1, size > 0 ? size : 1);
}

static int dot(lua_State *lua) {
    push_number(lua, dot_with(lua, 2));
    return 1;
}

void extend_open_vectors(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"__add", add},
        {"__sub", subtract},
        {"__unm", negate},
        {"__mul", multiply},
        {"__div", divide},
        {"__eq", equal},
        {"copy", copy},
        {"length", length},
        {"unit", unit},
        {"dot", dot},
        {0},
    };
    luaL_newmetatable(lua, WU_PLAIN_VECTOR);
    luaL_setfuncs(lua, functions, 0);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    luaL_newmetatable(lua, WU_PLAIN_LIST);
    lua_pop(lua, 2);
    lua_register(lua, "vec", make);
}
