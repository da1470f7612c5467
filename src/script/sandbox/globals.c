// A global that does not exist is nearly always a misspelling or a forgotten `local`, so setting or
// using one is an error. Libraries ask which Lua they run on by reading globals that may not exist,
// though, so a read that only asks gives nil. The script's own instructions tell the two apart.
#include "script/sandbox/inside.h"

#include <lopcodes.h>

// The upvalues of the functions here.
#define DECLARED lua_upvalueindex(1) // a set of names, which stay declared while they are nil
#define TYPE_FUNCTION lua_upvalueindex(2)

// What other versions and hosts of Lua have. Libraries copy these into locals before they ask.
static bool is_foreign(const char *name) {
    static const char *const names[] = {
        "arg",     "bit", "bit32",   "collectgarbage", "debug",      "dofile", "ffi",    "gcinfo",
        "getfenv", "io",  "jit",     "loadfile",       "loadstring", "love",   "module", "newproxy",
        "ngx",     "os",  "package", "setfenv",        "unpack",     "warn",
    };
    for (int i = 0; i < WU_COUNT(names); i++)
        if (wu_equal(name, names[i])) return true;
    return false;
}

// Whether the instruction after a read does no more than ask if there is a value: `if x`, `x or y`,
// `not x`, `x == nil`, `x ~= false` or `type(x)`.
static bool only_asks(lua_State *L, const CallInfo *call, const Proto *code, int target) {
    Instruction next = call->u.l.savedpc[0];
    switch (GET_OPCODE(next)) {
    case OP_TEST: return GETARG_A(next) == target;
    case OP_TESTSET:
    case OP_NOT: return GETARG_B(next) == target;
    case OP_EQK: return GETARG_A(next) == target && l_isfalse(&code->k[GETARG_B(next)]);
    case OP_CALL:
    case OP_TAILCALL: {
        const TValue *called = s2v(WU_SLOT(call->func) + 1 + GETARG_A(next));
        return GETARG_A(next) == target - 1 && ttislcf(called) &&
               fvalue(called) == lua_tocfunction(L, TYPE_FUNCTION);
    }
    default: return false;
    }
}

// Whether it takes a field of the value, or calls it with no arguments.
static bool uses_at_once(const CallInfo *call, int target) {
    Instruction next = call->u.l.savedpc[0];
    OpCode operation = GET_OPCODE(next);
    return (operation == OP_GETFIELD && GETARG_B(next) == target) ||
           ((operation == OP_CALL || operation == OP_TAILCALL) && GETARG_A(next) == target);
}

// Offers the names that the script could have meant, which outlive the guess.
static const char *suggest(lua_State *L, wu_guess *guess, const char *otherwise) {
    lua_Debug call;
    const char *name;
    lua_getstack(L, 1, &call);
    for (int i = 1; (name = lua_getlocal(L, &call, i)); i++, lua_pop(L, 1))
        if (name[0] != '(') wu_guess_offer(guess, name);
    lua_getinfo(L, "f", &call);
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++, lua_pop(L, 1))
        wu_guess_offer(guess, name);
    for (lua_pushnil(L); wu_sandbox_next(L, 1); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) wu_guess_offer(guess, lua_tostring(L, -2));
    // Any short name is one edit from another.
    return guess->best && strlen(guess->word) > 2 ? wu_guess_advice(guess, "") : otherwise;
}

// The engine may do as it likes, and so may a key that is no name.
static bool is_exempt(lua_State *L) {
    if (!isLua(L->ci->previous) || !lua_istable(L, 1) || lua_type(L, 2) != LUA_TSTRING) return true;
    lua_pushvalue(L, 2);
    bool declared = lua_rawget(L, DECLARED) != LUA_TNIL;
    lua_pop(L, 1);
    return declared;
}

static int read_missing(lua_State *L) {
    if (is_exempt(L)) return 0;
    const CallInfo *call = L->ci->previous;
    const Proto *code = clLvalue(s2v(WU_SLOT(call->func)))->p;
    Instruction read = call->u.l.savedpc[-1];
    // Whoever writes `_G.name` knows that it may not be there.
    if (GET_OPCODE(read) != OP_GETTABUP ||
        !wu_equal(getstr(code->upvalues[GETARG_B(read)].name), "_ENV") ||
        only_asks(L, call, code, GETARG_A(read)))
        return 0;
    const char *name = lua_tostring(L, 2);
    if (!is_foreign(name))
        return luaL_error(L, "\"%s\" is not declared; %s", name,
                          suggest(L, &(wu_guess){.word = name}, "declare it with `local` first"));
    if (!uses_at_once(call, GETARG_A(read))) return 0;
    return luaL_error(L, "games have no \"%s\"; see docs/lua-limits.md for what they have", name);
}

static int write_missing(lua_State *L) {
    if (is_exempt(L)) {
        luaL_checktype(L, 1, LUA_TTABLE);
        lua_settop(L, 3);
        lua_rawset(L, 1);
        return 0;
    }
    const char *name = lua_tostring(L, 2);
    const char *otherwise = lua_pushfstring(
        L, "write `local` before it, or make a global with declare(\"%s\", value)", name);
    return luaL_error(L, "\"%s\" is not declared; %s", name,
                      suggest(L, &(wu_guess){.word = name}, otherwise));
}

static int declare(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    lua_settop(L, 2);
    lua_pushboolean(L, true);
    lua_setfield(L, DECLARED, name);
    lua_pushvalue(L, 2);
    lua_setglobal(L, name);
    return 1;
}

void wu_sandbox_guard_globals(lua_State *L) {
    static const luaL_Reg guards[] = {
        {"__index", read_missing}, {"__newindex", write_missing}, {NULL, NULL}};
    int globals = lua_gettop(L);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, declare, 1);
    lua_setfield(L, globals, "declare");
    lua_getfield(L, globals, "type");
    luaL_setfuncs(L, guards, 2);
    lua_setmetatable(L, globals);
}
