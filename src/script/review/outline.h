// What a module returns, found by running its top level with no game.
#ifndef WU_SCRIPT_REVIEW_OUTLINE_H
#define WU_SCRIPT_REVIEW_OUTLINE_H

#include "script/sandbox/sandbox.h"

// Calls `look` in protected mode, with the module's value at 1. It is not called if that value
// cannot be had without a game.
void wu_outline_module(wu_catalogue *catalogue, const char *path,
                       void (*look)(lua_State *lua, void *context), void *context);

#endif
