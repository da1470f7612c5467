// Lua's source is compiled as it comes, and fitted to the sandbox through macros alone. This file
// is its LUA_USER_H, so Lua and all that include lua.h agree on it. Each of the other fittings is
// put in front of the Lua files that it names, by cmake/lua.cmake.
#ifndef WU_SCRIPT_SANDBOX_FITTINGS_CONFIG_H
#define WU_SCRIPT_SANDBOX_FITTINGS_CONFIG_H

#include "base/maths.h"

#include <stdint.h>

// Endless recursion then ends within a few megabytes.
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 100000

// Messages hold a script's whole path.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256

// Outgrowing a buffer creates an object, which must happen alike with pointers of any size.
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 1024

#define luai_makeseed(L) 0x57696E64U

#define luai_numpow(L, a, b) ((void)(L), wu_pow(a, b))

void wu_lua_throwing(lua_State *L, int status);
#define LUAI_THROW(L, jump) (wu_lua_throwing(L, (jump)->status), longjmp((jump)->b, 1))
#define LUAI_TRY(L, jump, action)                                                                  \
    if (setjmp((jump)->b) == 0) {                                                                  \
        action                                                                                     \
    }
#define luai_jmpbuf jmp_buf

void wu_lua_resuming(lua_State *L);
#define luai_userstateresume(L, arguments) wu_lua_resuming(L)

#endif
