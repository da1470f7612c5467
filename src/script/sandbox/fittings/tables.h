// For ltable.c. Where keys fall decides when a table grows, and that decides what `#` says of one
// with holes, so no key that a script can make may fall by its address.
#define LUA_CORE
#include <lprefix.h>

#include "script/sandbox/fittings/core.h"

#undef point2uint
#define point2uint(key)                                                                            \
    (unsigned)_Generic((key), GCObject *                                                           \
                       : wu_creation_number((const GCObject *)(uintptr_t)(key)),                   \
                         lua_CFunction : 0, default                                                \
                       : (uintptr_t)(key))
