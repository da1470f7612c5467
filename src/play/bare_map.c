#include "play/bare_map.h"

bool wu_open_bare_map(wu_game *game, const wu_game_desc *desc, wu_problems *problems) {
    return wu_error(problems, (wu_place){.path = desc->path}, "not-a-game",
                    "this file is not a game; name a game's folder");
}
