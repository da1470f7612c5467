// What `check` tells of a game's texts, once all files are read. All are warnings, since the game
// still runs: a missing text shows in another language, and a wrong tag as it is.
#ifndef WU_TOOLS_CHECK_TEXTS_H
#define WU_TOOLS_CHECK_TEXTS_H

#include "play/project.h"

void wu_check_texts(wu_project *project, wu_paths assets, wu_problems *problems);

#endif
