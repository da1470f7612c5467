// Vectors for scripts: vec(x, y, z) with arithmetic. A component's vector is a view (views.c) that
// shares all of this.
#include "script/inside.h"

#include <math.h>
#include <stdlib.h>

// Looks through a table without making Lua allocate, so that it cannot raise an error.
static bool vector_in_table(lua_State *lua, int table, double axes[3]) {
    int found = 0;
    axes[2] = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        lua_Integer axis = !key ? lua_tointeger(lua, -2) : key[0] && !key[1] ? key[0] - 'w' : 0;
        if (axis < 1 || axis > 3 || lua_type(lua, -1) != LUA_TNUMBER) {
            lua_pop(lua, 2);
            return false;
        }
        axes[axis - 1] = lua_tonumber(lua, -1);
        found |= 1 << (axis - 1);
    }
    return (found & 3) == 3;
}

bool wu_vector_at(lua_State *lua, int index, double axes[3]) {
    if (lua_istable(lua, index)) return vector_in_table(lua, lua_absindex(lua, index), axes);
    const void *object = wu_object_at(lua, index, WU_LUA_VEC);
    if (object) return memcpy(axes, object, 3 * sizeof(double)) != NULL;
    object = wu_object_at(lua, index, WU_LUA_VEC_VIEW);
    if (object) return wu_vector_in_view(object, axes);
    if (wu_push_contents(lua, index)) {
        bool is_vector = vector_in_table(lua, lua_gettop(lua), axes);
        lua_pop(lua, 1);
        return is_vector;
    }
    wu_entity entity = WU_NOBODY;
    wu_entity_at(lua, index, &entity);
    const wu_transform *transform = wu_get(wu_script_world(lua), entity, &wu_transform_component);
    for (int i = 0; transform && i < 3; i++) axes[i] = wu_to_double(transform->position.axis[i]);
    return transform != NULL;
}

typedef struct {
    double axis[3];
} vector;

static vector expect(lua_State *lua, int index) {
    vector found = {0};
    if (wu_vector_at(lua, index, found.axis)) return found;
    if (wu_object_at(lua, index, WU_LUA_VEC_VIEW) || wu_object_at(lua, index, WU_LUA_ENTITY))
        luaL_error(lua,
                   "this vector's entity has been despawned; ask .alive first, or keep a :copy()");
    luaL_error(lua, "a vector is wanted here, not %s; write vec(x, y)", luaL_typename(lua, index));
    return found;
}

wu_vec wu_expect_vec(lua_State *lua, int index) {
    vector found = expect(lua, index);
    return wu_vec_of(wu_from_double(found.axis[0]), wu_from_double(found.axis[1]),
                     wu_from_double(found.axis[2]));
}

static int push(lua_State *lua, vector value) {
    *(vector *)wu_new_object(lua, WU_LUA_VEC, sizeof value, 0) = value;
    return 1;
}

void wu_push_vec(lua_State *lua, wu_vec vec) {
    push(lua, (vector){{wu_to_double(vec.x), wu_to_double(vec.y), wu_to_double(vec.z)}});
}

static vector plus(vector a, vector b, double times) {
    for (int i = 0; i < 3; i++) a.axis[i] += b.axis[i] * times;
    return a;
}

static double dot_of(vector a, vector b) {
    return a.axis[0] * b.axis[0] + a.axis[1] * b.axis[1] + a.axis[2] * b.axis[2];
}

static vector divided(vector value, double by) {
    for (int i = 0; i < 3; i++) value.axis[i] /= by;
    return value;
}

static int make(lua_State *lua) {
    return push(lua, (vector){{luaL_optnumber(lua, 1, 0), luaL_optnumber(lua, 2, 0),
                               luaL_optnumber(lua, 3, 0)}});
}

static int add(lua_State *lua) {
    vector first = expect(lua, 1);
    return push(lua, plus(first, expect(lua, 2), 1));
}

static int subtract(lua_State *lua) {
    vector first = expect(lua, 1);
    return push(lua, plus(first, expect(lua, 2), -1));
}

static int negate(lua_State *lua) {
    return push(lua, plus((vector){0}, expect(lua, 1), -1));
}

static int multiply(lua_State *lua) {
    int number = lua_type(lua, 1) == LUA_TNUMBER ? 1 : 2;
    double times = luaL_checknumber(lua, number);
    return push(lua, plus((vector){0}, expect(lua, 3 - number), times));
}

static int divide(lua_State *lua) {
    vector value = expect(lua, 1);
    return push(lua, divided(value, luaL_checknumber(lua, 2)));
}

static int equal(lua_State *lua) {
    double a[3], b[3];
    lua_pushboolean(lua, !wu_object_at(lua, 2, WU_LUA_ENTITY) && wu_vector_at(lua, 1, a) &&
                             wu_vector_at(lua, 2, b) && a[0] == b[0] && a[1] == b[1] &&
                             a[2] == b[2]);
    return 1;
}

static int copy(lua_State *lua) {
    return push(lua, expect(lua, 1));
}

static int length(lua_State *lua) {
    vector value = expect(lua, 1);
    wu_push_number(lua, sqrt(dot_of(value, value)));
    return 1;
}

static int unit(lua_State *lua) {
    vector value = expect(lua, 1);
    double size = sqrt(dot_of(value, value));
    return push(lua, size > 0 ? divided(value, size) : value);
}

static int dot(lua_State *lua) {
    vector first = expect(lua, 1);
    wu_push_number(lua, dot_of(first, expect(lua, 2)));
    return 1;
}

int wu_push_vector_method(lua_State *lua, int index) {
    static const luaL_Reg methods[] = {
        {"copy", copy}, {"length", length}, {"unit", unit}, {"dot", dot}};
    const char *key = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "?";
    for (int i = 0; i < WU_COUNT(methods); i++) {
        if (!wu_equal(methods[i].name, key)) continue;
        lua_pushcfunction(lua, methods[i].func);
        return 1;
    }
    return luaL_error(lua, "a vector has no \"%s\"; use x, y, z, copy, length, unit or dot", key);
}

// NULL if the key is no axis.
static double *axis_named(lua_State *lua) {
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (key[0] < 'x' || key[0] > 'z' || key[1]) return NULL;
    return (double *)lua_touserdata(lua, 1) + (key[0] - 'x');
}

static int get(lua_State *lua) {
    const double *axis = axis_named(lua);
    if (!axis) return wu_push_vector_method(lua, 2);
    wu_push_number(lua, *axis);
    return 1;
}

static int set(lua_State *lua) {
    double *axis = axis_named(lua);
    if (!axis) return luaL_error(lua, "only a vector's x, y and z can be set");
    double old = *axis;
    *axis = luaL_checknumber(lua, 3);
    if (wu_write_back(lua, 1)) return 0;
    *axis = old;
    return lua_error(lua);
}

void wu_give_arithmetic(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__add", add},
                                         {"__sub", subtract},
                                         {"__unm", negate},
                                         {"__mul", multiply},
                                         {"__div", divide},
                                         {"__eq", equal},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
}

void wu_open_vectors(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__index", get}, {"__newindex", set}, {0}};
    wu_define_sort(lua, WU_LUA_VEC, "vector", functions);
    wu_give_arithmetic(lua);
    lua_pop(lua, 1);
    lua_pushcfunction(lua, make);
    wu_set_global(lua, "vec");
}
