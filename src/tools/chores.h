// The commands of `windup do`, which make files of a game from its other files. A game's own C may
// register more.
#ifndef WU_TOOLS_CHORES_H
#define WU_TOOLS_CHORES_H

#include "play/project.h"

#define WU_CHORE_FAMILY "command" // in the registry

typedef struct {
    const char *name, *help;
    // The project's settings are loaded. It adds a line to `report` for each thing that it does.
    void (*run)(wu_project *project, wu_buffer *report, wu_problems *problems);
} wu_chore;

// It is not copied.
void wu_add_chore(wu_registry *registry, const wu_chore *chore);
void wu_add_stock_chores(wu_registry *registry);

#endif
