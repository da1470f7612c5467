// The ids of what a scene or a room places. Saves and links go by them, so one that is given is
// never changed, unless it clashes.
#ifndef WU_TOOLS_WORKSPACE_IDS_H
#define WU_TOOLS_WORKSPACE_IDS_H

#include "data/registry.h"
#include "tools/workspace/workspace.h"

// Readies `values`, a list that is in no draft, for insertion in the draft's `list`, such as
// "/entities". An id that is taken gives way to a fresh one, and so do the references to it among
// the values. An entity that has no id gets one; a piece does not.
void wu_give_fresh_ids(wu_workspace *workspace, const wu_registry *registry, const wu_draft *draft,
                       const char *list, json_t *values);

// Gives the value at `pointer` an id, if it has none. Returns its id, or NULL if it cannot have
// one.
const char *wu_ensure_id(wu_workspace *workspace, wu_draft *draft, const char *pointer);

// Of those that share an id, all but the first get a fresh one. Returns how many did.
int wu_mend_ids(wu_workspace *workspace, wu_draft *draft);

#endif
