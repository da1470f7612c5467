// For lvm.c: counts steps. A count hook would slow every instruction down, but only jumps and calls
// can make a script run long, so the count rides on the macros by which the machine decodes those.
// tests/sandbox_limits_test.c has an endless loop of each shape, in case a release changes them.
#define LUA_CORE
#include <lprefix.h>

#include "script/sandbox/fittings/core.h"

#include <lopcodes.h>
#include <lstring.h>
#include <ltm.h>
#include <string.h>

#define WU_COUNT_JUMP() (WU_OVERSPENT(L, 1) ? (savestate(L, ci), wu_lua_stop(L)) : (void)0)

// Every `goto`, `if`, `while` and `repeat`.
#undef GETARG_sJ
#define GETARG_sJ(i) (WU_COUNT_JUMP(), getarg(i, POS_sJ, SIZE_sJ) - OFFSET_sJ)

// Both kinds of `for`; also closures and some constants.
#undef GETARG_Bx
#define GETARG_Bx(i) (WU_COUNT_JUMP(), getarg(i, POS_Bx, SIZE_Bx))

// Entering a Lua function, and coming back to one.
#undef clLvalue
#define clLvalue(value)                                                                            \
    (WU_OVERSPENT(L, 1) ? (WU_SLOT(L->top) = WU_SLOT(ci->top), wu_lua_stop(L)) : (void)0,          \
     gco2lcl(val_(value).gc))

// Comparing long strings, and copying `...`. In the functions that have no state, `L` is null.
static lua_State *const L = NULL;
#define WU_COUNT_BYTES(text) (L ? WU_CHARGE(L, tsslen(text) / WU_COMPARED_PER_STEP) : (void)0)
#define luaS_eqlngstr(a, b)                                                                        \
    ((a) != (b) && tsslen(a) == tsslen(b) ? WU_COUNT_BYTES(a) : (void)0, luaS_eqlngstr(a, b))
#undef ttisstring
#define ttisstring(value)                                                                          \
    (ttisshrstring(value) || (ttislngstring(value) && (WU_COUNT_BYTES(tsvalue(value)), 1)))
#define luaT_getvarargs(L, call, where, wanted)                                                    \
    (WU_CHARGE(L, (call)->u.l.nextraargs / WU_VALUES_PER_STEP),                                    \
     luaT_getvarargs(L, call, where, wanted))

// Strings compare by their bytes, whatever the locale.
#undef strcoll
#define strcoll strcmp
