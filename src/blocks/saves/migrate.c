// Runs a game's migrations over an old save, in a Lua state of their own that sees no world.
#include "blocks/saves/inside.h"

#include "data/renames.h"
#include "script/sandbox/sandbox.h"

#include <math.h>

// On the stack: the JSON that each table was made from. That tells an empty list from an empty
// object, and keeps the order of an object's keys.
enum { ORIGINS = 2, FLAG_FINDER = 3, SAVE = 4 };

typedef struct {
    const wu_save_plan *plan;
    json_t *old, *result;
    wu_registry *registry;
} migration;

// A save has its flags' present names, and a migration may be older than those.
static void take_present_key(lua_State *lua) {
    const wu_registry *registry = lua_touserdata(lua, lua_upvalueindex(1));
    wu_name key =
        lua_type(lua, 2) == LUA_TSTRING ? wu_interned(registry, lua_tostring(lua, 2)) : NULL;
    if (!key) return;
    lua_pushstring(lua, wu_present_flag(registry, key));
    lua_replace(lua, 2);
}

static int get_flag(lua_State *lua) {
    take_present_key(lua);
    lua_rawget(lua, 1);
    return 1;
}

static int set_flag(lua_State *lua) {
    take_present_key(lua);
    lua_rawset(lua, 1);
    return 0;
}

static void push_flag_finder(lua_State *lua, wu_registry *registry) {
    static const luaL_Reg functions[] = {{"__index", get_flag}, {"__newindex", set_flag}, {0}};
    lua_newtable(lua);
    lua_pushlightuserdata(lua, registry);
    luaL_setfuncs(lua, functions, 1);
}

static void push_json(lua_State *lua, json_t *json) {
    luaL_checkstack(lua, 4, NULL);
    if (json_is_boolean(json)) lua_pushboolean(lua, json_is_true(json));
    else if (json_is_integer(json)) lua_pushinteger(lua, json_integer_value(json));
    else if (json_is_real(json)) lua_pushnumber(lua, json_real_value(json));
    else if (json_is_string(json)) lua_pushstring(lua, json_string_value(json));
    else if (json_is_null(json)) lua_pushlightuserdata(lua, NULL);
    else lua_newtable(lua);
    if (!lua_istable(lua, -1)) return;
    lua_pushvalue(lua, -1);
    lua_pushlightuserdata(lua, json);
    lua_rawset(lua, ORIGINS);
    for (size_t i = 0; i < json_array_size(json); i++) {
        push_json(lua, json_array_get(json, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        push_json(lua, value);
        if (json_is_object(value) && (wu_equal(key, "blackboard") || wu_equal(key, "summary"))) {
            lua_pushvalue(lua, FLAG_FINDER);
            lua_setmetatable(lua, -2);
        }
        lua_setfield(lua, -2, key);
    }
}

static void add_top(lua_State *lua, json_t *parent, const char *key, int depth);

static void fill_object(lua_State *lua, json_t *object, json_t *origin, int depth) {
    int table = lua_gettop(lua);
    const char *key;
    json_t *unused;
    json_object_foreach (origin, key, unused) {
        lua_pushstring(lua, key);
        if (lua_rawget(lua, table) != LUA_TNIL) add_top(lua, object, key, depth);
        lua_pop(lua, 1);
    }
    for (lua_pushnil(lua); wu_sandbox_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "a table in the save mixes items and keys; use one or the other");
        key = lua_tostring(lua, -2);
        if (!json_object_get(object, key)) add_top(lua, object, key, depth);
    }
}

static json_t *plain_json(lua_State *lua) {
    if (lua_isboolean(lua, -1)) return json_boolean(lua_toboolean(lua, -1));
    if (lua_islightuserdata(lua, -1)) return json_null();
    if (lua_type(lua, -1) == LUA_TSTRING) return json_string(lua_tostring(lua, -1));
    bool is_number = lua_type(lua, -1) == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1));
    return is_number ? wu_json_number(lua_tonumber(lua, -1)) : NULL;
}

// Each value joins its parent before it is filled, so that an error loses no memory.
static void add_top(lua_State *lua, json_t *parent, const char *key, int depth) {
    if (depth == WU_DEEPEST_JSON)
        luaL_error(lua, "the save is too deep; look for a table that holds itself");
    luaL_checkstack(lua, 4, NULL);
    wu_sandbox_spend(lua, 4);
    lua_pushvalue(lua, -1);
    json_t *origin =
        lua_istable(lua, -1) && lua_rawget(lua, ORIGINS) ? lua_touserdata(lua, -1) : NULL;
    lua_pop(lua, 1);
    size_t length = lua_istable(lua, -1) ? lua_rawlen(lua, -1) : 0;
    json_t *json = !lua_istable(lua, -1)             ? plain_json(lua)
                   : length || json_is_array(origin) ? json_array()
                                                     : json_object();
    if ((key ? json_object_set_new(parent, key, json) : json_array_append_new(parent, json)) != 0)
        luaL_error(lua,
                   "a value in the save is no data; give numbers, UTF-8 text, flags or tables");
    if (json_is_object(json)) fill_object(lua, json, origin, depth + 1);
    for (size_t i = 1; i <= length; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i);
        add_top(lua, json, NULL, depth + 1);
    }
}

static json_int_t version_of(const json_t *save) {
    return wu_max(json_integer_value(json_object_get(save, "version")), 1);
}

static void push_migrations(lua_State *lua, const wu_save_plan *plan) {
    wu_sandbox_require(lua, plan->migrations->path);
    if (!lua_istable(lua, -1))
        luaL_error(lua, "it returns no table; return { [2] = function(save) end }");
}

static int run_migrations(lua_State *lua) {
    const migration *work = lua_touserdata(lua, 1);
    lua_newtable(lua);
    push_flag_finder(lua, work->registry);
    push_json(lua, work->old);
    push_migrations(lua, work->plan);
    for (json_int_t next = version_of(work->old) + 1; next <= work->plan->version; next++) {
        if (lua_geti(lua, SAVE + 1, next) != LUA_TNIL) {
            lua_pushvalue(lua, SAVE);
            lua_call(lua, 1, 1);
            if (lua_istable(lua, -1) && !lua_rawequal(lua, -1, SAVE))
                luaL_error(lua, "migration %d returns another table; change the one it is given",
                           (int)next);
        }
        lua_settop(lua, SAVE + 1);
    }
    lua_settop(lua, SAVE);
    fill_object(lua, work->result, work->old, 0);
    return 0;
}

// Keys that are not numbers are the module's own business.
static int look_at_migrations(lua_State *lua) {
    const wu_save_plan *plan = ((const migration *)lua_touserdata(lua, 1))->plan;
    push_migrations(lua, plan);
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); wu_sandbox_next(lua, table); lua_pop(lua, 1)) {
        int is_whole;
        lua_Integer number = lua_tointegerx(lua, -2, &is_whole);
        const char *mistake =
            !is_whole                          ? NULL
            : lua_type(lua, -2) == LUA_TSTRING ? "would never run; write its number without quotes"
            : number < 2 ? "would never run; number each by the version that it leads to, from 2"
            : number > plan->version ? "would never run; raise \"version\" in the game's \"saves\""
            : !lua_isfunction(lua, -1) ? "is no function; write function(save) end"
                                       : NULL;
        if (mistake) luaL_error(lua, "migration %d %s", (int)number, mistake);
    }
    return 0;
}

static bool call_apart(wu_registry *registry, lua_CFunction function, migration *work,
                       wu_arena *scratch, wu_script_error *error) {
    lua_State *lua = wu_sandbox_open(&(wu_sandbox_desc){.catalogue = registry->catalogue});
    *error = (wu_script_error){.message = "there is no memory for it"};
    bool well = false;
    if (lua) {
        wu_sandbox_budget(lua);
        lua_pushcfunction(lua, function);
        lua_pushlightuserdata(lua, work);
        well = wu_sandbox_call(lua, 1, 0, scratch, error);
        wu_sandbox_close(lua);
    }
    if (!error->place.path) error->place = (wu_place){.path = work->plan->migrations->path};
    return well;
}

json_t *wu_migrate_save(wu_world *world, json_t *save, wu_problems *problems) {
    const wu_save_plan *plan = wu_vault_of(world)->desc.plan;
    if (!save || !plan->migrations || version_of(save) >= plan->version) return save;
    migration work = {plan, save, json_object(), wu_world_registry(world)};
    wu_arena scratch = {0};
    wu_script_error error;
    bool well = call_apart(wu_world_registry(world), run_migrations, &work, &scratch, &error);
    if (!well) {
        wu_error(problems, (wu_place){0}, "migration", "its migration failed: %s%s: %s",
                 wu_path_name(error.place.path),
                 error.place.line ? wu_arena_format(&scratch, ":%d", error.place.line) : "",
                 error.message);
        json_decref(work.result);
    }
    wu_arena_free(&scratch);
    json_decref(save);
    return well ? work.result : NULL;
}

void wu_review_migrations(const wu_save_plan *plan, wu_registry *registry, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_script_error error;
    if (plan->migrations &&
        !call_apart(registry, look_at_migrations, &(migration){plan}, &scratch, &error))
        wu_error(problems, error.place, "migration", "%s", error.message);
    wu_arena_free(&scratch);
}
