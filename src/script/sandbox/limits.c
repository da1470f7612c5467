// Once a limit is hit, no steps are left, so every jump, call and return in Lua raises the error
// again. Whatever catches it can therefore do nothing more, and the owner always hears of it.
#include "script/sandbox/inside.h"

#include <stdio.h>

// Its message is put together, often with a search for a like name.
enum { STEPS_FOR_AN_ERROR = 64 };

int64_t *wu_sandbox_steps_left(lua_State *L) {
    return &wu_sandbox_of(L)->steps_left;
}

void wu_sandbox_budget(lua_State *L) {
    wu_sandbox *sandbox = wu_sandbox_of(L);
    sandbox->steps_left = sandbox->desc.steps;
    sandbox->breach = WU_NO_BREACH;
}

wu_breach wu_sandbox_breach(lua_State *L) {
    return wu_sandbox_of(L)->breach;
}

// The place is kept here because a script may replace the error's value on its way out.
static void note_breach(lua_State *L, wu_breach breach) {
    wu_sandbox *sandbox = wu_sandbox_of(L);
    sandbox->steps_left = -1;
    if (sandbox->breach) return;
    sandbox->breach = breach;
    lua_Debug call;
    bool known = L->ci && wu_sandbox_running_line(L, &call); // a new state has no calls yet
    snprintf(sandbox->breach_script, sizeof sandbox->breach_script, "%s",
             known ? call.short_src : "");
    sandbox->breach_line = known ? call.currentline : 0;
}

void wu_lua_stop(lua_State *L) {
    note_breach(L, WU_BREACH_STEPS);
    // Lua keeps a few slots spare beyond each frame, for errors.
    lua_pushliteral(L, "the script was stopped at a limit");
    lua_error(L);
    __builtin_unreachable();
}

void wu_sandbox_spend(lua_State *L, int64_t steps) {
    if (WU_OVERSPENT(L, wu_clamp(steps, 0, INT64_C(1) << 48))) wu_lua_stop(L);
}

void wu_sandbox_notice_overflow(lua_State *L) {
    if (stacksize(L) > LUAI_MAXSTACK || getCcalls(L) >= LUAI_MAXCCALLS)
        note_breach(L, WU_BREACH_STACK);
}

void wu_lua_throwing(lua_State *L, int status) {
    if (status != LUA_YIELD) WU_CHARGE(L, STEPS_FOR_AN_ERROR);
    if (status == LUA_ERRMEM) note_breach(L, WU_BREACH_MEMORY);
    else if (status != LUA_YIELD) wu_sandbox_notice_overflow(L);
}

// lua_resume refuses to nest too deeply without throwing, so this comes a little before that.
void wu_lua_resuming(lua_State *L) {
    if (getCcalls(L) >= LUAI_MAXCCALLS - 8) note_breach(L, WU_BREACH_STACK);
}

static int pass_breach_on(lua_State *L) {
    int results = wu_sandbox_wrapped(L);
    if (wu_sandbox_breach(L)) {
        lua_settop(L, 0);
        wu_lua_stop(L);
    }
    return results;
}

static int handle_unless_breached(lua_State *L) {
    wu_sandbox_notice_overflow(L);
    if (wu_sandbox_breach(L)) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int guarded_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_unless_breached, 1);
    lua_replace(L, 2);
    return pass_breach_on(L);
}

// Bytecode can do anything, so the mode is always "t".
static int load_text(lua_State *L) {
    if (lua_gettop(L) < 3) lua_settop(L, 3);
    if (lua_type(L, 1) == LUA_TSTRING) wu_sandbox_spend(L, (int64_t)lua_rawlen(L, 1) / 4);
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    return pass_breach_on(L);
}

void wu_sandbox_add_guards(lua_State *L) {
    wu_sandbox_wrap(L, "pcall", pass_breach_on);
    wu_sandbox_wrap(L, "xpcall", guarded_xpcall);
    wu_sandbox_wrap(L, "load", load_text);
    lua_getfield(L, -1, "coroutine");
    wu_sandbox_wrap(L, "resume", pass_breach_on);
    wu_sandbox_wrap(L, "close", pass_breach_on);
    lua_pop(L, 1);
}
