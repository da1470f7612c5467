// The `check` of a game's own kind of asset. `windup check` has no world, so types/*.lua run in a
// throwaway sandbox, as they first did, to give the function.
#include "script/types/inside.h"

#include "script/inside.h"

#include <stdlib.h>

#define CHECK "windup.check" // in Lua's registry

typedef struct {
    wu_registry *registry;
    const wu_own_asset *asset;
    wu_problems *problems;
    json_t *leaf; // is kept here so that an error in Lua does not lose it
} checking;

static int keep_check(lua_State *lua) {
    const checking *all = wu_sandbox_context(lua);
    lua_getfield(lua, 1, "name");
    if (!wu_equal(lua_tostring(lua, -1), all->asset->type->name)) return 0;
    lua_getfield(lua, 1, "check");
    lua_setfield(lua, LUA_REGISTRYINDEX, CHECK);
    return 0;
}

static int ignore(lua_State *lua) {
    return 0;
}

// Unlike a file, it has every field.
static void push_whole(lua_State *lua, checking *all, const wu_type *type, const char *value) {
    luaL_checkstack(lua, 6, NULL);
    if (type->kind != &wu_list_kind && type->kind != &wu_struct_kind) {
        json_decref(all->leaf);
        all->leaf = wu_write(all->registry, type, value);
        if (json_is_string(all->leaf) && !json_string_length(all->leaf)) lua_pushnil(lua);
        else wu_push_json(lua, all->leaf);
        return;
    }
    const wu_list *list = (const wu_list *)value;
    lua_newtable(lua);
    for (int i = 0; type->kind == &wu_list_kind && i < list->count; i++) {
        push_whole(lua, all, type->item, (const char *)list->items + type->item->size * i);
        lua_rawseti(lua, -2, i + 1);
    }
    for (int i = 0; i < type->field_count; i++) {
        push_whole(lua, all, type->fields[i].type, value + type->fields[i].offset);
        lua_setfield(lua, -2, type->fields[i].name);
    }
}

static int report(lua_State *lua) {
    const checking *all = wu_sandbox_context(lua);
    const wu_own_asset *asset = all->asset;
    const char *name = luaL_checkstring(lua, 1), *message = luaL_checkstring(lua, 2);
    const wu_field *field = wu_field_named(asset->type, name);
    if (!field)
        return luaL_error(lua, "%s has no field \"%s\"; give the one that is wrong",
                          asset->type->name, name);
    wu_error(all->problems, asset->places[field - asset->type->fields], "own-check", "%s", message);
    return 0;
}

static int run_check(lua_State *lua) {
    checking *all = wu_sandbox_context(lua);
    lua_newtable(lua);
    for (int sort = 0; sort < WU_OWN_SORTS; sort++) {
        lua_pushcfunction(lua, sort == WU_OWN_ASSET ? keep_check : ignore);
        lua_setfield(lua, -2, wu_own_sorts[sort]);
    }
    lua_setglobal(lua, "define");
    wu_paths files = wu_own_types_in(all->registry)->files;
    for (int i = 0; i < files.count; i++, lua_pop(lua, 1)) wu_sandbox_require(lua, files.items[i]);
    lua_getfield(lua, LUA_REGISTRYINDEX, CHECK);
    push_whole(lua, all, all->asset->type, all->asset->value);
    lua_pushcfunction(lua, report);
    lua_call(lua, 2, 0);
    return 0;
}

void wu_check_own_asset(const void *data, wu_registry *registry, wu_problems *problems) {
    checking all = {registry, data, problems};
    lua_State *lua =
        wu_sandbox_open(&(wu_sandbox_desc){.context = &all, .catalogue = registry->catalogue});
    if (!lua) abort(); // as wu_alloc does
    wu_arena scratch = {0};
    wu_script_error error;
    wu_sandbox_budget(lua);
    lua_pushcfunction(lua, run_check);
    if (!wu_sandbox_call(lua, 0, 0, &scratch, &error))
        wu_error(problems, error.place, error.id, "%s (in the check of %s)", error.message,
                 all.asset->path);
    json_decref(all.leaf);
    wu_arena_free(&scratch);
    wu_sandbox_close(lua);
}
