// What a game tells its stock screens, which are themselves data under stock/.
#ifndef WU_BLOCKS_UI_MENUS_H
#define WU_BLOCKS_UI_MENUS_H

#include "world/world.h"

// Takes from a screen that has just been made what the game hides, and gives it what the game adds.
void wu_adapt_screen(wu_world *world, wu_entity screen);
// For {game:title}.
void wu_note_title(wu_registry *registry, wu_name title);

#endif
