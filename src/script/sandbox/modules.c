// Scripts as assets, and a `require` that finds them in the game's folder and nowhere else.
#include "assets/renames_file.h"
#include "script/sandbox/inside.h"

#include <stdlib.h>

// In the registry: what each file returned, by its path; and the paths of those that are running.
#define NAMES "windup.module names" // those that `require` has been given
#define MODULES "windup.modules"
#define RUNNING "windup.running modules"

static int compile(lua_State *L, const char *path, wu_bytes source) {
    char name[LUA_IDSIZE];
    snprintf(name, sizeof name, "@%s", path);
    // A first line such as "#!/usr/bin/lua" is passed over, as Lua's own loader does.
    size_t skipped = source.bytes[0] == '#' ? strcspn(source.bytes, "\n") : 0;
    return luaL_loadbufferx(L, source.bytes + skipped, source.size - skipped, name, "t");
}

static const void *load_script(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_script *script = WU_NEW(reader->arena, wu_script, 1);
    if (!wu_load_text(loader, reader->arena, &script->source)) return NULL;
    lua_State *L = wu_sandbox_open_bare(&(wu_sandbox_desc){.catalogue = reader->catalogue});
    if (!L) abort(); // as wu_alloc does
    if (compile(L, loader->path, script->source) != LUA_OK) {
        wu_script_error error = wu_sandbox_explain(L, loader->scratch);
        wu_error(reader->problems, (wu_place){loader->file, error.place.line, 1}, "script-syntax",
                 "%s; this is not valid Lua 5.4", error.message);
        script = NULL;
    }
    wu_sandbox_close(L);
    return script;
}

static void describe_script(const void *data, json_t *facts) {
    wu_bytes source = ((const wu_script *)data)->source;
    wu_place end = wu_place_in(NULL, source.bytes, source.size);
    json_object_set_new(facts, "lines", json_integer(end.line - (end.column == 1)));
}

void wu_add_script_kind(wu_registry *registry) {
    static const wu_asset_kind kind = {
        "script", "script", {".lua"}, .load = load_script, .describe = describe_script};
    wu_add_asset_kind(registry, &kind);
}

void wu_sandbox_load(lua_State *L, const wu_asset *script) {
    const wu_script *data = script->data;
    if (compile(L, script->path, data->source) != LUA_OK) lua_error(L);
}

// Names from the game's folder down, with nothing that could lead up or to another drive.
static bool stays_inside(const char *path) {
    return path[0] && path[0] != '/' && path[0] != '.' && !strstr(path, "/.") &&
           !strstr(path, "//") && !strpbrk(path, "\\:");
}

static const wu_asset *expect_script(lua_State *L, const char *path) {
    wu_catalogue *catalogue = wu_sandbox_of(L)->desc.catalogue;
    if (!catalogue || !stays_inside(path))
        luaL_error(L, "\"%s\" is outside the game; write the path from the game's folder", path);
    wu_problems problems = {0};
    const wu_asset *script = wu_load(catalogue, path, "script", (wu_place){0}, &problems);
    // Lua's errors jump, so the text moves to the stack before any is raised.
    char why[1024];
    const wu_problem *first = problems.count ? &problems.items[0] : NULL;
    if (!first) snprintf(why, sizeof why, "%s has errors; mend those first", path);
    else if (!first->place.line) snprintf(why, sizeof why, "%s", first->message);
    else snprintf(why, sizeof why, "%s:%d: %s", path, first->place.line, first->message);
    wu_problems_free(&problems);
    if (!script) luaL_error(L, "%s", why);
    return script;
}

static void refuse_cycle(lua_State *L, int running, const char *path) {
    lua_Integer count = luaL_len(L, running);
    for (lua_Integer first = 1; first <= count; first++) {
        lua_rawgeti(L, running, first);
        if (wu_equal(lua_tostring(L, -1), path)) {
            for (lua_Integer i = first + 1; i <= count; i++) {
                lua_pushliteral(L, " -> ");
                lua_rawgeti(L, running, i);
                lua_concat(L, 3);
            }
            luaL_error(L, "this makes a cycle: %s -> %s; require one of them inside a function",
                       lua_tostring(L, -1), path);
        }
        lua_pop(L, 1);
    }
}

// As the __close of the list, so that a module leaves it even by an error.
static int stop_running(lua_State *L) {
    lua_pushnil(L);
    lua_rawseti(L, 1, luaL_len(L, 1));
    return 0;
}

static bool push_module(lua_State *L, const char *path) {
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES);
    bool known = lua_getfield(L, -1, path) != LUA_TNIL;
    lua_remove(L, -2);
    if (!known) lua_pop(L, 1);
    return known;
}

// Takes the module's name and path, which the file gets as `...`.
static int run_module(lua_State *L) {
    const char *path = lua_tostring(L, 2);
    lua_getfield(L, LUA_REGISTRYINDEX, RUNNING);
    lua_pushvalue(L, 2);
    lua_rawseti(L, 3, luaL_len(L, 3) + 1);
    lua_toclose(L, 3);
    wu_sandbox_load(L, expect_script(L, path));
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, path);
    lua_pop(L, 1);
    return 1;
}

// Replaces the module's name, on top, with its value.
static void require_path(lua_State *L, const char *path) {
    if (push_module(L, path)) {
        lua_remove(L, -2);
        return;
    }
    lua_getfield(L, LUA_REGISTRYINDEX, RUNNING);
    refuse_cycle(L, lua_gettop(L), path);
    lua_pop(L, 1);
    lua_pushcfunction(L, run_module);
    lua_insert(L, -2);
    lua_pushstring(L, path);
    lua_call(L, 2, 1);
}

void wu_sandbox_require(lua_State *L, const char *path) {
    luaL_checkstack(L, 8, NULL);
    if (push_module(L, path)) return;
    lua_pushlstring(L, path, strlen(path) - (wu_ends_with(path, ".lua") ? 4 : 0));
    luaL_gsub(L, lua_tostring(L, -1), "/", ".");
    lua_remove(L, -2);
    require_path(L, path);
}

static bool exists(const wu_catalogue *catalogue, const char *path) {
    return catalogue && wu_has_file(catalogue, path);
}

static int report_missing(lua_State *L, const char *name, const char *stem) {
    wu_catalogue *catalogue = wu_sandbox_of(L)->desc.catalogue;
    wu_arena scratch = {0};
    wu_paths files = catalogue ? wu_catalogue_list(catalogue, &scratch) : (wu_paths){0};
    wu_guess guess = {.word = stem};
    for (int i = 0; i < files.count; i++)
        if (wu_ends_with(files.items[i], ".lua"))
            wu_guess_offer(&guess,
                           wu_arena_text(&scratch, files.items[i], strlen(files.items[i]) - 4));
    const char *advice = guess.best ? wu_guess_advice(&guess, "") : "add one of them";
    wu_arena_free(&scratch);
    return luaL_error(L, "module '%s' not found: the game has no %s.lua or %s/init.lua; %s", name,
                      stem, stem, advice);
}

// The upvalue has the values of the names that were asked for before, and Lua's own libraries.
static int require(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    lua_settop(L, 1);
    if (lua_getfield(L, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
    lua_pushlstring(L, name, strlen(name) - (wu_ends_with(name, ".lua") ? 4 : 0));
    const char *stem = luaL_gsub(L, lua_tostring(L, -1), ".", "/");
    if (!stays_inside(stem))
        return luaL_error(L, "\"%s\" is outside the game; name it from the game's folder", name);
    const wu_catalogue *catalogue = wu_sandbox_of(L)->desc.catalogue;
    const char *path = wu_present_key(catalogue, lua_pushfstring(L, "%s.lua", stem));
    if (!exists(catalogue, path))
        path = wu_present_key(catalogue, lua_pushfstring(L, "%s/init.lua", stem));
    if (!exists(catalogue, path)) return report_missing(L, name, stem);
    lua_pushvalue(L, 1);
    require_path(L, path);
    lua_pushvalue(L, -1);
    lua_setfield(L, lua_upvalueindex(1), name);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMES);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
    return 1;
}

void wu_sandbox_forget_modules(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMES);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    lua_pop(L, 3);
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, NAMES);
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, MODULES);
}

void wu_sandbox_add_require(lua_State *L) {
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, MODULES);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushcfunction(L, stop_running);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_setfield(L, LUA_REGISTRYINDEX, RUNNING);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushcclosure(L, require, 1);
    lua_setfield(L, -2, "require");
}
