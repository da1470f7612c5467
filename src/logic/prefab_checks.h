// Warnings of components that load well, but cannot work where they are.
#ifndef WU_LOGIC_PREFAB_CHECKS_H
#define WU_LOGIC_PREFAB_CHECKS_H

#include "logic/prefab.h"

// Warns of two components with one role, unless the base has both and so was warned of itself.
void wu_check_roles(wu_reader *reader, const wu_node *node, const wu_prefab *prefab,
                    const wu_prefab *base);

typedef enum { WU_ON_ENTITY, WU_ON_SCENE, WU_ON_GAME } wu_prefab_home;

// Warns of components that only a scene or the game can use, in a prefab that becomes another
// thing.
void wu_check_home(wu_reader *reader, const wu_node *node, const wu_prefab *prefab,
                   wu_prefab_home home);
// The same for an ordinary entity's wu_prefab, as a type's `check`.
void wu_check_placed(wu_reader *reader, const wu_node *node, void *prefab);
// The same for a prefab file that those have not accounted for, and so can only be spawned.
void wu_review_prefab(const void *data, wu_registry *registry, wu_problems *problems);

#endif
