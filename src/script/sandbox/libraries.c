// The functions of `math`, `table` and `string` that would differ between machines, or not end.
#include "script/sandbox/inside.h"

#include "base/maths.h"

#define OF_ONE_NUMBER(name)                                                                        \
    static int math_##name(lua_State *L) {                                                         \
        lua_pushnumber(L, wu_##name(luaL_checknumber(L, 1)));                                      \
        return 1;                                                                                  \
    }

OF_ONE_NUMBER(sin)
OF_ONE_NUMBER(cos)
OF_ONE_NUMBER(tan)
OF_ONE_NUMBER(asin)
OF_ONE_NUMBER(acos)
OF_ONE_NUMBER(exp)

static int math_atan(lua_State *L) {
    lua_pushnumber(L, wu_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
    return 1;
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L,
                   lua_isnoneornil(L, 2) ? wu_log(x) : wu_log_to_base(x, luaL_checknumber(L, 2)));
    return 1;
}

static int math_random(lua_State *L) {
    const wu_sandbox_desc *desc = &wu_sandbox_of(L)->desc;
    int count = lua_gettop(L);
    if (!desc->random)
        return luaL_error(L, "there is no chance here; call math.random while the game runs");
    if (count > 2) return luaL_error(L, "wrong number of arguments");
    if (count == 0) {
        lua_pushnumber(L, (double)(desc->random(desc->context) >> 11) * 0x1p-53);
        return 1;
    }
    lua_Integer least = count == 2 ? luaL_checkinteger(L, 1) : 1,
                most = luaL_checkinteger(L, count);
    bool any = count == 1 && most == 0;
    luaL_argcheck(L, any || least <= most, count, "interval is empty");
    uint64_t choices = (uint64_t)most - (uint64_t)least + 1, drawn = desc->random(desc->context);
    // Draws from the incomplete last round would favour the low numbers.
    while (choices && drawn < (0 - choices) % choices) drawn = desc->random(desc->context);
    uint64_t chosen = (uint64_t)least + (choices ? drawn % choices : drawn);
    lua_pushinteger(L, (lua_Integer)chosen);
    return 1;
}

static int math_randomseed(lua_State *L) {
    return luaL_error(L,
                      "the seed belongs to the run, so that it can be replayed; remove this call");
}

// The stack of table.sort.
enum { LIST = 1, ORDER, ITEMS };

static bool goes_before(lua_State *L, int a, int b) {
    wu_sandbox_spend(L, 1);
    bool given = !lua_isnil(L, ORDER);
    lua_pushvalue(L, ORDER);
    lua_rawgeti(L, ITEMS, a);
    lua_rawgeti(L, ITEMS, b);
    if (given) lua_call(L, 2, 1);
    bool before = given ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, given ? 1 : 3);
    return before;
}

// Merges, so equal items keep their order, and an order that contradicts itself does no harm.
static void sort_indices(lua_State *L, int *indices, int *scratch, int count) {
    if (count < 2) return;
    int half = count / 2;
    sort_indices(L, indices, scratch, half);
    sort_indices(L, indices + half, scratch, count - half);
    if (count > 2 && !goes_before(L, indices[half], indices[half - 1])) return;
    memcpy(scratch, indices, (size_t)half * sizeof *indices);
    for (int left = 0, right = half, place = 0; left < half; place++)
        indices[place] = right < count && goes_before(L, indices[right], scratch[left])
                             ? indices[right++]
                             : scratch[left++];
}

static int table_sort(lua_State *L) {
    if (!lua_isuserdata(L, LIST)) luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, ORDER)) luaL_checktype(L, ORDER, LUA_TFUNCTION);
    lua_Integer length = luaL_len(L, LIST);
    if (length < 2) return 0;
    luaL_argcheck(L, length < 1 << 26, LIST, "array too big");
    int count = (int)length;
    lua_settop(L, ORDER);
    lua_createtable(L, count, 0);
    int *indices = lua_newuserdatauv(L, (size_t)(count + count / 2) * sizeof *indices, 0);
    for (int i = 1; i <= count; i++) {
        indices[i - 1] = i;
        lua_geti(L, LIST, i);
        lua_rawseti(L, ITEMS, i);
    }
    sort_indices(L, indices, indices + count, count);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, ITEMS, indices[i - 1]);
        lua_seti(L, LIST, i);
    }
    return 0;
}

// Memory bounds every repetition but that of nothing.
static int string_rep(lua_State *L) {
    size_t length, separator_length;
    luaL_checklstring(L, 1, &length);
    luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_length);
    if (length || separator_length) return wu_sandbox_wrapped(L);
    lua_pushliteral(L, "");
    return 1;
}

void wu_sandbox_mend_libraries(lua_State *L) {
    static const luaL_Reg maths[] = {
        {"sin", math_sin},
        {"cos", math_cos},
        {"tan", math_tan},
        {"asin", math_asin},
        {"acos", math_acos},
        {"atan", math_atan},
        {"exp", math_exp},
        {"log", math_log},
        {"random", math_random},
        {"randomseed", math_randomseed},
        {NULL, NULL},
    };
    lua_getfield(L, -1, "math");
    luaL_setfuncs(L, maths, 0);
    lua_getfield(L, -2, "table");
    lua_pushcfunction(L, table_sort);
    lua_setfield(L, -2, "sort");
    lua_getfield(L, -3, "string");
    wu_sandbox_wrap(L, "rep", string_rep);
    lua_pushnil(L);
    lua_setfield(L, -2, "dump");
    lua_pop(L, 3);
}
