#ifndef WU_CLI_TOUR_H
#define WU_CLI_TOUR_H

#include "cli/cli.h"
#include "play/game.h"

// Writes two pictures for each doorway of the game's present scene, by the game's own camera: one
// through it, and one back into its room.
void cli_tour(cli_call *call, wu_game *game, const char *folder);

#endif
