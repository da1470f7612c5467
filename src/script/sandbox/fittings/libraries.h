// For lauxlib.c, lbaselib.c and ltablib.c. A call such as table.move can loop for ever without
// running Lua or taking memory, so each item that is fetched costs a step.
#define LUA_LIB
#include <lprefix.h>

#include "script/sandbox/fittings/text.h"

#define lua_geti(L, table, index)                                                                  \
    (WU_OVERSPENT(L, 1) ? wu_lua_stop(L) : (void)0, lua_geti(L, table, index))
