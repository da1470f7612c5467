// Finds every problem in a game's files without running it.
#ifndef WU_TOOLS_CHECK_H
#define WU_TOOLS_CHECK_H

#include "play/project.h"

// Loads each asset of the project, used or not, and returns how many there are. The problems are
// left in the order of their files and lines.
int wu_check(wu_project *project, wu_problems *problems);

#endif
