// Every global that the engine would give is a dummy here, and so is all that is made of one. That
// lets a top level such as `local up = vec(0, -1) * 2` run to its end.
#include "script/review/outline.h"

#include <stdlib.h>

enum { MOST_STEPS = 1000000 };

typedef struct {
    const char *path;
    void (*look)(lua_State *lua, void *context);
    void *context;
} request;

static int give_dummy(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    return 1;
}

static void set_operators(lua_State *lua, int dummy, const char *const *names) {
    for (; *names; names++) {
        lua_pushvalue(lua, dummy);
        lua_pushcclosure(lua, give_dummy, 1);
        lua_setfield(lua, -2, *names);
    }
}

static int run(lua_State *lua) {
    static const char *const operators[] = {"__index", "__newindex", "__call", "__add", "__sub",
                                            "__mul",   "__div",      "__unm",  NULL};
    const request *request = wu_sandbox_context(lua);
    lua_newuserdatauv(lua, 0, 0);
    lua_newtable(lua);
    set_operators(lua, 1, operators);
    lua_setmetatable(lua, 1);
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    set_operators(lua, 1, (const char *const[]){"__index", NULL});
    lua_setmetatable(lua, -2);
    wu_sandbox_require(lua, request->path);
    lua_replace(lua, 1);
    lua_settop(lua, 1);
    if (!lua_isuserdata(lua, 1)) request->look(lua, request->context);
    return 0;
}

static uint64_t draw_zero(void *context) {
    return 0;
}

void wu_outline_module(wu_catalogue *catalogue, const char *path,
                       void (*look)(lua_State *lua, void *context), void *context) {
    lua_State *lua = wu_sandbox_open(&(wu_sandbox_desc){.random = draw_zero,
                                                        .context = &(request){path, look, context},
                                                        .catalogue = catalogue,
                                                        .steps = MOST_STEPS});
    if (!lua) abort(); // as wu_alloc does
    wu_arena scratch = {0};
    wu_script_error error;
    wu_sandbox_budget(lua);
    lua_pushcfunction(lua, run);
    wu_sandbox_call(lua, 0, 0, &scratch, &error);
    wu_arena_free(&scratch);
    wu_sandbox_close(lua);
}
