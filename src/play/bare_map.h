// Plays a map that belongs to no game, by making up the game around it.
#ifndef WU_PLAY_BARE_MAP_H
#define WU_PLAY_BARE_MAP_H

#include "play/game.h"

bool wu_open_bare_map(wu_game *game, const wu_game_desc *desc, wu_problems *problems);

#endif
