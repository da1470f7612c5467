#include "script/to_json.h"

#include "base/sort.h"
#include "logic/source.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_VALUES = 100000 };

static json_t *refuse(wu_conversion *conversion, const char *mistake) {
    if (!conversion->mistake) conversion->mistake = mistake;
    return NULL;
}

static json_t *from_number(wu_conversion *conversion, double number) {
    return isfinite(number)
               ? wu_json_number(number)
               : refuse(conversion, "a number here is infinite or nan; look for a division by 0");
}

static json_t *from_axes(wu_conversion *conversion, const double axes[3]) {
    json_t *list = json_array();
    for (int i = 0; i < (axes[2] != 0 ? 3 : 2); i++)
        json_array_append_new(list, from_number(conversion, axes[i]));
    return list;
}

static json_t *from_text(wu_conversion *conversion, int index) {
    size_t length;
    const char *text = lua_tolstring(conversion->lua, index, &length);
    wu_charge(conversion->script->world, (int64_t)length / 8);
    json_t *json = strlen(text) == length ? json_string(text) : NULL;
    if (!json)
        return refuse(conversion, "this text is not UTF-8, or holds a zero; give plain text");
    if (!wu_interned(wu_world_registry(conversion->script->world), text))
        conversion->new_text += length;
    return json;
}

// Files cannot point at an entity, only name it or its part in the cast.
static json_t *from_entity(wu_conversion *conversion, wu_entity entity) {
    const wu_world *world = conversion->script->world;
    wu_cast *cast = conversion->cast;
    if (!wu_alive(world, entity))
        return refuse(conversion, "an entity given here has been despawned; ask its .alive first");
    if (wu_same(entity, wu_game_entity(world))) return json_string("game");
    if (wu_same(entity, wu_scene_entity(world))) return json_string("scene");
    if (!cast) {
        const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
        wu_name name = !identity ? NULL : identity->id ? identity->id : identity->name;
        if (name && wu_same(wu_find_name(world, name), entity)) return json_string(name);
        return refuse(
            conversion,
            "this takes an entity by name, and that one has none of its own; give it one");
    }
    if (wu_same(entity, cast->self)) return json_string("self");
    if (!cast->other.generation) cast->other = entity;
    if (wu_same(entity, cast->other)) return json_string("other");
    if (!cast->sender.generation) cast->sender = entity;
    if (wu_same(entity, cast->sender)) return json_string("sender");
    return refuse(conversion, "one call can name only two other entities; make several calls");
}

static json_t *from_object(wu_conversion *conversion, int index, const wu_type *type, int depth) {
    lua_State *lua = conversion->lua;
    wu_entity entity;
    double axes[3];
    if (wu_push_contents(lua, index)) {
        json_t *json = wu_to_json(conversion, -1, type, depth);
        lua_pop(lua, 1);
        return json;
    }
    if (type != &wu_vec_type && wu_entity_at(lua, index, &entity)) {
        // A source would take a bare name for text.
        if (type == &wu_source_type)
            return json_pack("{so}", "entity", from_entity(conversion, entity));
        if (type != &wu_entity_type && type != &wu_value_type)
            return from_entity(conversion, entity);
        // A block's own fields are filled in after the reading.
        return depth == 1
                   ? json_null()
                   : refuse(conversion, "an entity cannot be this deep in a value; set it apart");
    }
    if (wu_vector_at(lua, index, axes)) return from_axes(conversion, axes);
    const void *view = wu_object_at(lua, index, WU_LUA_VIEW);
    json_t *json = view ? wu_view_json(view) : NULL;
    return json ? json
                : refuse(conversion, "this object is gone, or is no data; give plain values");
}

typedef struct {
    const char *key;
    json_t *json;
} member;

static int compare_members(const void *a, const void *b) {
    return strcmp(((const member *)a)->key, ((const member *)b)->key);
}

// The type that a variant's table names.
static const wu_type *chosen_type(wu_conversion *conversion, int table, const wu_type *type) {
    lua_State *lua = conversion->lua;
    const wu_type *chosen = NULL;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING && lua_type(lua, -1) == LUA_TSTRING &&
            wu_equal(lua_tostring(lua, -2), type->tag))
            chosen = wu_lookup(wu_world_registry(conversion->script->world), type->family,
                               lua_tostring(lua, -1));
    return chosen;
}

static const wu_type *member_type(const wu_type *type, const char *key) {
    const wu_field *field = type ? wu_field_named(type, key) : NULL;
    return field ? field->type : type ? type->item : NULL;
}

// Keys are sorted, since Lua's own order differs between machines.
static json_t *from_keys(wu_conversion *conversion, int table, const wu_type *type, int depth) {
    lua_State *lua = conversion->lua;
    if (type && type->kind == &wu_variant_kind) type = chosen_type(conversion, table, type);
    WU_ARRAY(member) members = {0};
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) *WU_PUSH(&members) = (member){lua_tostring(lua, -2)};
        else refuse(conversion, "this table mixes items and keys; give a list, or only named keys");
    }
    wu_sort(members.items, members.count, sizeof(member), compare_members, NULL);
    json_t *object = json_object();
    for (int i = 0; i < members.count && !conversion->mistake; i++) {
        const char *key = members.items[i].key;
        lua_pushstring(lua, key);
        json_decref(from_text(conversion, -1));
        lua_rawget(lua, table);
        json_object_set_new(object, key,
                            wu_to_json(conversion, -1, member_type(type, key), depth + 1));
        lua_pop(lua, 1);
    }
    free(members.items);
    return object;
}

static json_t *from_table(wu_conversion *conversion, int table, const wu_type *type, int depth) {
    lua_State *lua = conversion->lua;
    double axes[3];
    if (wu_count_axes(type) && wu_vector_at(lua, table, axes)) return from_axes(conversion, axes);
    lua_Integer count = 0, items = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
        items += lua_isinteger(lua, -2);
    }
    wu_charge(conversion->script->world, count);
    bool wants_object = type && strstr(type->kind->looks, "object");
    if (items < count || (!count && wants_object)) return from_keys(conversion, table, type, depth);
    json_t *list = json_array();
    for (lua_Integer i = 1; i <= count && !conversion->mistake; i++) {
        if (lua_rawgeti(lua, table, i) == LUA_TNIL)
            refuse(conversion, "this list has a hole; number its items from 1 up");
        json_array_append_new(list,
                              wu_to_json(conversion, -1, type ? type->item : NULL, depth + 1));
        lua_pop(lua, 1);
    }
    return list;
}

json_t *wu_to_json(wu_conversion *conversion, int index, const wu_type *type, int depth) {
    lua_State *lua = conversion->lua;
    index = lua_absindex(lua, index);
    if (depth >= WU_DEEPEST_JSON / 2 || ++conversion->values > MOST_VALUES ||
        !lua_checkstack(lua, 8))
        return refuse(conversion,
                      "this value is too large or too deep; look for a table that holds itself");
    wu_charge(conversion->script->world, WU_STEPS_FOR_A_VALUE);
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return json_null();
    case LUA_TBOOLEAN: return json_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER: return from_number(conversion, lua_tonumber(lua, index));
    case LUA_TSTRING: return from_text(conversion, index);
    case LUA_TTABLE: return from_table(conversion, index, type, depth);
    case LUA_TUSERDATA: return from_object(conversion, index, type, depth);
    default: return refuse(conversion, "a function or coroutine is no data; give plain values");
    }
}
