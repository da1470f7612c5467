// A scene with rows of its own calls its tiles by their characters; any other, by their numbers.
#ifndef WU_BLOCKS_TILES_TILE_NAMES_H
#define WU_BLOCKS_TILES_TILE_NAMES_H

#include "world/tiles.h"

// The tile that a character of the scene's tileset puts in a cell. NULL, a dot and a space are 0.
bool wu_tile_named(const wu_world *world, const char *character, uint32_t *tile);
// NULL if the tile has no character.
wu_name wu_name_of_tile(const wu_world *world, uint32_t tile);

#endif
