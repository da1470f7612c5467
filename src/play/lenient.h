// Opens a game's project for development, with substitutes for what is broken.
#ifndef WU_PLAY_LENIENT_H
#define WU_PLAY_LENIENT_H

#include "play/project.h"

// As wu_project_open_as, but it leaves out the game's own types and shaders that have errors, so
// that their blocks are unknown ones; and the catalogue substitutes from then on. An archive is
// opened strictly.
bool wu_project_open_leniently(wu_project *project, const wu_project_desc *desc,
                               wu_problems *problems);

#endif
