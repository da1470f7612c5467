// Whether a game's lengths are pixels or metres. Defaults follow from that, so it is found out
// before any file is read in earnest; whatever is wrong with one is reported when it is.
#ifndef WU_PLAY_UNITS_H
#define WU_PLAY_UNITS_H

#include "assets/catalogue.h"

// Stands for "units" in game.json, which is read for its errors only.
extern const wu_type wu_units_type;

// What game.json says; else metres if the first scene is in 3D.
wu_units wu_find_units(const wu_catalogue *catalogue);

void wu_add_units(wu_registry *registry);

#endif
