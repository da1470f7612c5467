// Walks a model that belongs to no game, by making up the game around it.
#ifndef WU_PLAY_BARE_MODEL_H
#define WU_PLAY_BARE_MODEL_H

#include "play/game.h"

// The game's project is open, in metres.
bool wu_start_bare_model(wu_game *game, const wu_game_desc *desc, const wu_asset *model,
                         wu_problems *problems);

#endif
