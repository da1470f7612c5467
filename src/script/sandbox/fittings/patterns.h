// For lstrlib.c. Matching a pattern can take exponential time, so each attempt costs a step. Every
// attempt passes an `l_unlikely`, where the matcher's state is called `ms`. In the functions that
// have no such state, `ms` is this null one.
#define LUA_LIB
#include <lprefix.h>

#include "script/sandbox/fittings/text.h"

static const struct { lua_State *L; } *const ms = NULL;

#undef l_unlikely
#define l_unlikely(test)                                                                           \
    (ms && WU_OVERSPENT(ms->L, 1) ? wu_lua_stop(ms->L) : (void)0, luai_unlikely(test))
