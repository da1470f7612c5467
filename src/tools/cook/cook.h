// Cooking: a whole game in one archive. See docs/cooking.md.
#ifndef WU_TOOLS_COOK_COOK_H
#define WU_TOOLS_COOK_COOK_H

#include "data/registry.h"

// Checks the game, and writes its archive only if there is no error. `add_blocks` may be NULL.
bool wu_cook(const char *folder, const char *file, void (*add_blocks)(wu_registry *),
             wu_problems *problems);

#endif
