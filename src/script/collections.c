// A component's list or map, as scripts see it: a copy that is written back to its field after each
// change, however deep. It is no table, since Lua would not tell of a write to a key that exists.
//
// The copy is not read again in between. A set of words drops doubles, which would upset
// table.remove halfway through.
#include "script/inside.h"

typedef struct {
    // Only the outermost collection has these.
    wu_entity entity;
    const wu_component *component;
    const wu_field_path *path; // NULL for a whole component, which cannot be written
    uint64_t hash;             // of the field when the copy last agreed with it
} collection;

// User values. A vector within a collection has only the first.
enum { OUTERMOST = 1, CONTENTS };

static uint64_t hash_of(lua_State *lua, const wu_field_path *path, const void *value) {
    return wu_hash(wu_world_registry(wu_script_world(lua)), path->field.type, value);
}

// Replaces the table on top. `outermost` is an index, or 0 for the new collection itself.
static collection *wrap(lua_State *lua, int outermost) {
    collection *made = wu_new_object(lua, WU_LUA_COLLECTION, sizeof *made, 2);
    *made = (collection){0};
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, CONTENTS);
    lua_pushvalue(lua, outermost ? outermost : -1);
    lua_setiuservalue(lua, -2, OUTERMOST);
    return made;
}

void wu_push_field(lua_State *lua, wu_entity entity, const wu_field_path *path, const void *value) {
    wu_push_value(lua, path->field.type, value);
    if (lua_istable(lua, -1))
        *wrap(lua, 0) = (collection){entity, path->component, path, hash_of(lua, path, value)};
}

void wu_push_fieldless(lua_State *lua, const wu_component *component, const void *value) {
    wu_push_value(lua, &component->type, value);
    if (lua_istable(lua, -1)) wrap(lua, 0)->component = component;
}

bool wu_push_contents(lua_State *lua, int index) {
    if (!wu_object_at(lua, index, WU_LUA_COLLECTION)) return false;
    lua_getiuservalue(lua, index, CONTENTS);
    return true;
}

static int write_back(lua_State *lua) {
    collection *own = lua_touserdata(lua, 1);
    wu_world *world = wu_script_world(lua);
    const char *name = own->component->type.name;
    if (!own->path)
        return luaL_error(lua, "\"%s\" can only be read here; change it with its actions", name);
    if (!wu_alive(world, own->entity)) return wu_raise_despawned(lua, own->entity);
    void *value = wu_field_in(world, own->entity, own->path);
    if (!value || hash_of(lua, own->path, value) != own->hash)
        return luaL_error(lua, "\"%s\" of %s has changed since it was read; ask for it again",
                          own->path->field.name, name);
    wu_push_contents(lua, 1);
    wu_expect_value(lua, 2, &own->path->field, value);
    own->hash = hash_of(lua, own->path, value);
    wu_field_changed(world, own->entity, own->path);
    return 0;
}

bool wu_write_back(lua_State *lua, int index) {
    lua_pushcfunction(lua, write_back);
    if (lua_getiuservalue(lua, index, OUTERMOST) == LUA_TUSERDATA)
        return lua_pcall(lua, 1, 0, 0) == LUA_OK;
    lua_pop(lua, 2);
    return true;
}

// The collection is at 1, and a key and its value are on top. Makes that value write back too.
static void adopt_item(lua_State *lua) {
    int item = lua_gettop(lua);
    const double *axes = wu_object_at(lua, item, WU_LUA_VEC);
    if (!axes && !lua_istable(lua, item)) return;
    lua_getiuservalue(lua, 1, OUTERMOST);
    if (!axes) {
        lua_pushvalue(lua, item);
        wrap(lua, item + 1);
        lua_replace(lua, item);
    } else if (lua_getiuservalue(lua, item, OUTERMOST) == LUA_TNONE) {
        memcpy(wu_new_object(lua, WU_LUA_VEC, 3 * sizeof *axes, 1), axes, 3 * sizeof *axes);
        lua_pushvalue(lua, item + 1);
        lua_setiuservalue(lua, -2, OUTERMOST);
        lua_replace(lua, item);
        wu_push_contents(lua, 1);
        lua_pushvalue(lua, item - 1);
        lua_pushvalue(lua, item);
        lua_rawset(lua, -3);
    }
    lua_settop(lua, item);
}

static int get(lua_State *lua) {
    wu_push_contents(lua, 1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 3);
    adopt_item(lua);
    return 1;
}

// Replaces the value on top by one that nothing else can change.
static void detach(lua_State *lua, int depth) {
    int given = lua_gettop(lua);
    double axes[3];
    luaL_checkstack(lua, 8, NULL);
    if (wu_push_contents(lua, given)) lua_replace(lua, given);
    if (lua_istable(lua, given) && depth < WU_DEEPEST_JSON / 2) {
        lua_newtable(lua);
        for (lua_pushnil(lua); wu_sandbox_next(lua, given);) {
            wu_sandbox_spend(lua, 16);
            detach(lua, depth + 1);
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, given + 1);
        }
        lua_replace(lua, given);
    } else if (!lua_istable(lua, given) && !wu_object_at(lua, given, WU_LUA_ENTITY) &&
               wu_vector_at(lua, given, axes)) {
        memcpy(wu_new_object(lua, WU_LUA_VEC, sizeof axes, 0), axes, sizeof axes);
        lua_replace(lua, given);
    }
}

// A refused write leaves the copy as it was.
static int set(lua_State *lua) {
    enum { KEY = 2, NEW, TABLE, OLD };
    detach(lua, 0);
    wu_push_contents(lua, 1);
    lua_pushvalue(lua, KEY);
    lua_rawget(lua, TABLE);
    lua_pushvalue(lua, KEY);
    lua_pushvalue(lua, NEW);
    lua_rawset(lua, TABLE);
    if (wu_write_back(lua, 1)) return 0;
    lua_pushvalue(lua, KEY);
    lua_pushvalue(lua, OLD);
    lua_rawset(lua, TABLE);
    return lua_error(lua);
}

static int length(lua_State *lua) {
    wu_push_contents(lua, 1);
    lua_len(lua, -1);
    return 1;
}

static int equal(lua_State *lua) {
    lua_pushboolean(lua, wu_push_contents(lua, 1) && wu_push_contents(lua, 2) &&
                             lua_rawequal(lua, -1, -2));
    return 1;
}

static int next_item(lua_State *lua) {
    lua_settop(lua, 2);
    luaL_argexpected(lua, wu_push_contents(lua, 1), 1, "collection");
    lua_pushvalue(lua, 2);
    if (!wu_sandbox_next(lua, 3)) return 0;
    adopt_item(lua);
    return 2;
}

static int pairs(lua_State *lua) {
    lua_pushcfunction(lua, next_item);
    lua_pushvalue(lua, 1);
    return 2;
}

void wu_open_collections(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__index", get}, {"__newindex", set}, {"__len", length},
                                         {"__eq", equal},  {"__pairs", pairs},  {0}};
    wu_define_sort(lua, WU_LUA_COLLECTION, "collection", functions);
    lua_pop(lua, 1);
}
