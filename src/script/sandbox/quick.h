// Reads the arguments of a metamethod straight from Lua's stack. Through the API, each of these is
// a call that decodes its index, and together they cost as much as the rest of a field's access.
#ifndef WU_SCRIPT_SANDBOX_QUICK_H
#define WU_SCRIPT_SANDBOX_QUICK_H

#include "script/sandbox/fittings/core.h"

#include <lgc.h>

static inline const TValue *wu_quick_argument(lua_State *L, int number) {
    return s2v(WU_SLOT(L->ci->func) + number);
}

// The first argument, which must be a full userdata.
static inline void *wu_quick_object(lua_State *L) {
    return getudatamem(uvalue(wu_quick_argument(L, 1)));
}

// The second argument, if it is a string short enough to be interned; else NULL.
static inline const char *wu_quick_key(lua_State *L) {
    const TValue *key = wu_quick_argument(L, 2);
    return ttisshrstring(key) ? getstr(tsvalue(key)) : NULL;
}

// Pushes a user value of the first argument, which must have that many, and gives its memory. If
// it is no userdata, pushes nothing and gives NULL.
static inline void *wu_quick_push_kept(lua_State *L, int number) {
    const TValue *kept = &uvalue(wu_quick_argument(L, 1))->uv[number - 1].uv;
    if (!ttisfulluserdata(kept)) return NULL;
    setobj2s(L, WU_SLOT(L->top), kept);
    WU_SLOT(L->top)++;
    return getudatamem(uvalue(kept));
}

#endif
