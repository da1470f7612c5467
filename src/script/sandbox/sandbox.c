// The state, its memory, and which of Lua's libraries it has.
#include "script/sandbox/inside.h"

#include <lualib.h>
#include <stdlib.h>

// Copying this many bytes takes about as long as a step does.
enum { BYTES_PER_STEP = 64 };

// Takes the place of "__mode" among Lua's metamethods. Ordinary libraries use weak tables as
// caches, and work as well with strong ones.
#define WEAKNESS "windup.weakness"

static void *resize_on_heap(void *context, void *memory, size_t size) {
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

// Each block has a creation number in front. For a new block, `old_size` tells what it is for.
static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    wu_sandbox *sandbox = context;
    const wu_sandbox_desc *desc = &sandbox->desc;
    uint64_t *block = memory ? (uint64_t *)memory - 1 : NULL;
    size_t others = sandbox->bytes - (memory ? old_size : 0);
    if (size == 0) {
        if (block) desc->resize(desc->context, block, 0);
        sandbox->bytes = others;
        return NULL;
    }
    if (size > desc->memory - others) return NULL;
    block = desc->resize(desc->context, block, sizeof *block + size);
    if (!block) return NULL;
    if (!memory)
        *block = old_size >= LUA_TTABLE && old_size <= LUA_TTHREAD ? ++sandbox->created : 0;
    sandbox->bytes = others + size;
    sandbox->steps_left -= (int64_t)(size / BYTES_PER_STEP);
    return block + 1;
}

lua_State *wu_sandbox_open_bare(const wu_sandbox_desc *desc) {
    wu_sandbox_desc whole = *desc;
    if (!whole.resize) whole.resize = resize_on_heap;
    if (!whole.steps) whole.steps = WU_SANDBOX_STEPS;
    if (!whole.memory) whole.memory = WU_SANDBOX_MEMORY;
    wu_sandbox *sandbox = whole.resize(whole.context, NULL, sizeof *sandbox);
    if (!sandbox) return NULL;
    *sandbox = (wu_sandbox){.steps_left = WU_SANDBOX_STEPS, .desc = whole};
    lua_State *L = lua_newstate(allocate, sandbox);
    if (!L) whole.resize(whole.context, sandbox, 0);
    return L;
}

void wu_sandbox_close(lua_State *L) {
    if (!L) return;
    wu_sandbox *sandbox = wu_sandbox_of(L);
    lua_close(L);
    sandbox->desc.resize(sandbox->desc.context, sandbox, 0);
}

void *wu_sandbox_context(lua_State *L) {
    return wu_sandbox_of(L)->desc.context;
}

void wu_sandbox_wrap(lua_State *L, const char *name, lua_CFunction wrapper) {
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
}

void wu_sandbox_make_weak(lua_State *L, int table, const char *mode) {
    table = lua_absindex(L, table);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, WEAKNESS);
    lua_setmetatable(L, table);
}

static void rename_weakness(lua_State *L) {
    lua_pushliteral(L, WEAKNESS);
    G(L)->tmname[TM_MODE] = tsvalue(wu_lua_value(L, -1));
    lua_setfield(L, LUA_REGISTRYINDEX, WEAKNESS); // so that it is never collected
}

static int set_metatable(lua_State *L) {
    if (lua_istable(L, 2) && luaT_gettm(hvalue(wu_lua_value(L, 2)), TM_GC, G(L)->tmname[TM_GC]))
        return luaL_error(L, "__gc would run at a moment that no replay can repeat; use __close");
    return wu_sandbox_wrapped(L);
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    const wu_sandbox_desc *desc = &wu_sandbox_of(L)->desc;
    if (desc->print) desc->print(desc->context, lua_tostring(L, -1));
    return 0;
}

static int open_libraries(lua_State *L) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    static const char *const removed[] = {"collectgarbage", "dofile", "loadfile", "warn"};
    rename_weakness(L);
    for (int i = 0; i < WU_COUNT(libraries); i++)
        luaL_requiref(L, libraries[i].name, libraries[i].func, true);
    lua_pushglobaltable(L);
    for (int i = 0; i < WU_COUNT(removed); i++) {
        lua_pushnil(L);
        lua_setfield(L, -2, removed[i]);
    }
    lua_register(L, "print", print);
    wu_sandbox_wrap(L, "setmetatable", set_metatable);
    wu_sandbox_add_guards(L);
    wu_sandbox_add_require(L);
    wu_sandbox_add_traversal(L);
    wu_sandbox_mend_libraries(L);
    wu_sandbox_charge_for_passes(L);
    wu_sandbox_guard_globals(L);
    return 0;
}

lua_State *wu_sandbox_open(const wu_sandbox_desc *desc) {
    lua_State *L = wu_sandbox_open_bare(desc);
    if (!L) return NULL;
    lua_pushcfunction(L, open_libraries);
    if (lua_pcall(L, 0, 0, 0) != LUA_OK) {
        wu_sandbox_close(L);
        return NULL;
    }
    wu_sandbox_budget(L);
    return L;
}
