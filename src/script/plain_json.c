#include "script/plain_json.h"

#include "base/sort.h"
#include "data/document.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_VALUES = 1000000, DEEPEST = 40, STEPS_FOR_A_VALUE = 10 };

void wu_push_plain_json(lua_State *lua, const json_t *json) {
    const char *key;
    size_t index;
    json_t *item;
    luaL_checkstack(lua, 4, NULL);
    wu_sandbox_spend(lua, 2);
    if (json_is_object(json)) {
        lua_newtable(lua);
        json_object_foreach ((json_t *)json, key, item) {
            wu_push_plain_json(lua, item);
            lua_setfield(lua, -2, key);
        }
    } else if (json_is_array(json)) {
        lua_createtable(lua, (int)json_array_size(json), 0);
        json_array_foreach (json, index, item) {
            wu_push_plain_json(lua, item);
            lua_rawseti(lua, -2, (lua_Integer)index + 1);
        }
        if (!json_array_size(json)) luaL_setmetatable(lua, WU_PLAIN_LIST);
    } else if (json_is_string(json)) lua_pushstring(lua, json_string_value(json));
    else if (json_is_integer(json)) lua_pushinteger(lua, json_integer_value(json));
    else if (json_is_real(json)) lua_pushnumber(lua, json_real_value(json));
    else if (json_is_boolean(json)) lua_pushboolean(lua, json_is_true(json));
    else if (json) lua_pushlightuserdata(lua, NULL);
    else lua_pushnil(lua);
}

// Nothing may raise an error while JSON is half built.
typedef struct {
    lua_State *lua;
    const void *vector, *list; // metatables
    bool is_3d;
    int64_t values;
    const char *mistake;
} conversion;

static json_t *convert(conversion *job, const json_t *old, int depth);

static json_t *refuse(conversion *job, const char *mistake) {
    if (!job->mistake) job->mistake = mistake;
    return NULL;
}

static json_t *from_number(conversion *job, double number) {
    return isfinite(number) ? wu_json_number(number)
                            : refuse(job, "a number here is infinite or nan");
}

// To a thousandth, as the editor's own tools write places.
static json_t *from_vector(conversion *job) {
    lua_State *lua = job->lua;
    double axes[3] = {0};
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (key[0] >= 'x' && key[0] <= 'z' && !key[1]) axes[key[0] - 'x'] = lua_tonumber(lua, -1);
    }
    json_t *list = json_array();
    for (int i = 0; i < (job->is_3d || axes[2] != 0 ? 3 : 2); i++)
        json_array_append_new(list, from_number(job, round(axes[i] * 1000) / 1000 + 0.0));
    return list;
}

typedef struct {
    const char *key;
    json_t *value;
} member;

// Lua's keys have no order, so those that people write first come first.
static int rank_of(const char *key) {
    static const char *const first[] = {"format", "id", "name", "extends", "prefab",
                                        "piece",  "on", "do",   "is",      "at"};
    int rank = 0;
    while (rank < WU_COUNT(first) && !wu_equal(first[rank], key)) rank++;
    return rank;
}

static int compare_members(const void *first, const void *second) {
    const char *a = ((const member *)first)->key, *b = ((const member *)second)->key;
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : strcmp(a, b);
}

static json_t *from_keys(conversion *job, const json_t *old, int depth) {
    lua_State *lua = job->lua;
    WU_ARRAY(member) members = {0};
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        if (!key) refuse(job, "this table is neither a list from 1 up nor one of named keys");
        if (job->mistake) continue;
        job->values += (int64_t)lua_rawlen(lua, -2) / 16;
        json_t *value = convert(job, json_object_get(old, key), depth + 1);
        *WU_PUSH(&members) = (member){key, value};
    }
    wu_sort(members.items, members.count, sizeof(member), compare_members, NULL);
    json_t *object = json_object();
    for (int i = 0; i < members.count; i++)
        if (json_object_set_new(object, members.items[i].key, members.items[i].value))
            refuse(job, "a key here is not UTF-8");
    free(members.items);
    return object;
}

static json_t *from_table(conversion *job, const json_t *old, int depth) {
    lua_State *lua = job->lua;
    const void *sort = NULL;
    if (lua_getmetatable(lua, -1)) {
        sort = lua_topointer(lua, -1);
        lua_pop(lua, 1);
    }
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) count++;
    job->values += count / 8;
    if (sort && sort == job->vector) return from_vector(job);
    bool is_list =
        count ? (lua_Integer)lua_rawlen(lua, -1) == count : sort == job->list || json_is_array(old);
    if (!is_list) return from_keys(job, old, depth);
    json_t *list = json_array();
    for (lua_Integer i = 0; i < count && !job->mistake; i++) {
        lua_rawgeti(lua, -1, i + 1);
        json_array_append_new(list, convert(job, json_array_get(old, (size_t)i), depth + 1));
        lua_pop(lua, 1);
    }
    return list;
}

// Of the value on top.
static json_t *convert(conversion *job, const json_t *old, int depth) {
    lua_State *lua = job->lua;
    if (depth > DEEPEST || ++job->values > MOST_VALUES || !lua_checkstack(lua, 4))
        return refuse(job, "this value is too large or too deep; does a table hold itself?");
    switch (lua_type(lua, -1)) {
    case LUA_TLIGHTUSERDATA: return json_null();
    case LUA_TBOOLEAN: return json_boolean(lua_toboolean(lua, -1));
    case LUA_TNUMBER: return from_number(job, lua_tonumber(lua, -1));
    case LUA_TTABLE: return from_table(job, old, depth);
    case LUA_TSTRING: {
        job->values += (int64_t)lua_rawlen(lua, -1) / 16;
        json_t *text = json_string(lua_tostring(lua, -1));
        return text ? text : refuse(job, "a text here is not UTF-8");
    }
    case LUA_TNIL: return refuse(job, "nil is no data; remove the value, or give a null");
    default: return refuse(job, "a function or coroutine is no data; give plain values");
    }
}

json_t *wu_expect_plain_json(lua_State *lua, int index, const json_t *old, bool is_3d) {
    luaL_checkany(lua, index);
    luaL_getmetatable(lua, WU_PLAIN_VECTOR);
    luaL_getmetatable(lua, WU_PLAIN_LIST);
    conversion job = {lua, lua_topointer(lua, -2), lua_topointer(lua, -1), is_3d};
    lua_pushvalue(lua, index);
    json_t *json = convert(&job, old, 0);
    lua_pop(lua, 3);
    *wu_sandbox_steps_left(lua) -= job.values * STEPS_FOR_A_VALUE;
    if (!job.mistake) return json;
    json_decref(json);
    luaL_error(lua, "%s", job.mistake);
    return NULL;
}
