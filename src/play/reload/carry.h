// Carries a running game over to the same game, read again from files that have changed.
//
// The present scene is entered afresh twice, with the old files and with the new, and each living
// entity is paired with its like in both: by its id, or else by its prefab. One that is missing
// from the old as well was spawned, and is spawned again. One that the old has but that does not
// live was collected or killed, and goes. Then each is merged (see merge.h). Scripts take
// part as script/rehearsal.h tells.
#ifndef WU_PLAY_RELOAD_CARRY_H
#define WU_PLAY_RELOAD_CARRY_H

#include "play/game.h"

// `to` has just been opened, and gets a new world. `from` keeps its own as it is. `dropped` gets
// the places of the Lua tasks that do not go on.
bool wu_carry_over(wu_game *from, wu_game *to, uint64_t seed, wu_buffer *dropped,
                   wu_problems *problems);

#endif
