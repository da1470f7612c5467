// What goes into an archive, and what must not.
#ifndef WU_TOOLS_COOK_CHOOSING_H
#define WU_TOOLS_COOK_CHOOSING_H

#include "assets/archive/cooked.h"
#include "play/project.h"

// Loads every asset that the game can reach.
bool wu_load_what_ships(wu_project *project, const wu_cooking *cooking, wu_problems *problems);

// False, after an error, if the file really lies outside the game's folder and its packs.
bool wu_expect_inside(const wu_catalogue *catalogue, const char *key, wu_problems *problems);

#endif
