// For lstrlib.c. Matching a pattern can take exponential time, so each attempt costs a step, and
// more for the text that it passes over. Every attempt passes an `l_unlikely`, where the matcher's
// state is called `ms`, its place in the text `s`, and that in the pattern `p`. In the functions
// that lack one of those, it is the null one here.
#define LUA_LIB
#include <lprefix.h>

#include "script/sandbox/fittings/text.h"

#include <lauxlib.h>
#include <string.h>

static const struct {
    lua_State *L;
    const char *src_end, *p_end;
    int matchdepth;
} *const ms = NULL;
static const char *const s = NULL, *const p = NULL;

#define MAXCCALLS 200 // as in lstrlib.c, which defines it too late
#define WU_IS_IN(function) (!strcmp(__func__, function))
#define WU_COUNT_TEXT()                                                                            \
    (WU_IS_IN("match") ? wu_lua_matching(ms->L, (const char *)s, ms->matchdepth == MAXCCALLS)      \
     : WU_IS_IN("matchbalance") && (const char *)p < ms->p_end - 1                                 \
         ? wu_lua_balancing(ms->L, (const char *)s, ms->src_end, (const char *)p)                  \
         : (void)0)

#undef l_unlikely
#define l_unlikely(test)                                                                           \
    (ms && (WU_COUNT_TEXT(), WU_OVERSPENT(ms->L, 1)) ? wu_lua_stop(ms->L) : (void)0,               \
     luai_unlikely(test))

// A capture that is matched again, the results of `byte`, and arithmetic on a string.
#undef memcmp
#define memcmp(a, b, size)                                                                         \
    (ms ? WU_CHARGE(ms->L, (size) / WU_COMPARED_PER_STEP) : (void)0, memcmp(a, b, size))
#define luaL_checkstack(L, count, what)                                                            \
    (luaL_checkstack(L, count, what), WU_CHARGE(L, (count) / WU_VALUES_PER_STEP))
#define lua_stringtonumber(L, text)                                                                \
    (WU_CHARGE(L, strlen(text) / WU_READ_PER_STEP), lua_stringtonumber(L, text))
