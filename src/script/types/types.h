// A game's own components, actions, conditions, systems, events and kinds of asset, which it
// declares in types/*.lua. docs/lua-types.md is the manual.
//
// The files run twice. First, in a throwaway sandbox, they yield descriptions like those of the
// stock blocks, so that nothing which consumes descriptions knows of Lua. Then they run in each
// world's Lua state, to supply their functions.
#ifndef WU_SCRIPT_TYPES_TYPES_H
#define WU_SCRIPT_TYPES_TYPES_H

#include "assets/catalogue.h"

// Comes after all blocks in C are registered. After a failure the registry is of no further use.
bool wu_add_game_types(wu_registry *registry, wu_catalogue *catalogue, wu_problems *problems);

// Whether a component, action or condition is one that the game declares.
bool wu_is_own_block(const wu_registry *registry, const wu_type *type);
// Whether a file is of a kind that the game declares.
bool wu_is_own_asset(wu_catalogue *catalogue, const char *path);

#endif
