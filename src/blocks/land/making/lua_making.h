// What a game's own Lua and that of a generator have alike: noise, and the names of its rules.
#ifndef WU_BLOCKS_LAND_MAKING_LUA_MAKING_H
#define WU_BLOCKS_LAND_MAKING_LUA_MAKING_H

#include "blocks/land/making/rules.h"
#include "script/sandbox/sandbox.h"

// Pushes a function of x and z, from a table of options or a size at this index.
void wu_push_noise(lua_State *lua, int options, uint64_t seed);
// Adds math.noise.
void wu_open_noise(lua_State *lua);

// These give the index of what an argument names, or raise an error that suggests a name.
int wu_expect_land_rule(lua_State *lua, int index, wu_list table, const char *noun);
int wu_expect_land_field(lua_State *lua, int index, const wu_generator *generator);
// An optional argument in degrees, as quarter turns.
int wu_expect_quarters(lua_State *lua, int index);

#endif
