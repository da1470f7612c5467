// Warnings of components that load well, but cannot work where they are.
#ifndef WU_LOGIC_PREFAB_CHECKS_H
#define WU_LOGIC_PREFAB_CHECKS_H

#include "logic/prefab.h"

// Warns of two components with one role, unless the base has both and so was warned of itself.
void wu_check_roles(wu_reader *reader, const wu_node *node, const wu_prefab *prefab,
                    const wu_prefab *base);

// For a wu_prefab that becomes anything but a scene: warns of components that only a scene can use.
void wu_check_not_scene(wu_reader *reader, const wu_node *node, void *prefab);
// The same for a prefab file that is not accounted for. No scene extends or places such a one, so
// it can only be spawned.
void wu_review_prefab(const void *data, wu_registry *registry, wu_problems *problems);
void wu_account_for_bases(wu_registry *registry, const wu_prefab *prefab);

#endif
