// What the world's observers have reported in this tick, ready to be asked about.
#ifndef WU_BLOCKS_UI_CHANGES_H
#define WU_BLOCKS_UI_CHANGES_H

#include "world/world.h"

typedef struct {
    uint32_t whose; // an entity's number, or 0 for a component that has come or gone anywhere
    wu_name component;
} wu_change;

// Release it with free(changes.items).
typedef WU_ARRAY(wu_change) wu_changes;

wu_changes wu_changes_of_tick(const wu_world *world);
// Whether an entity's component has changed, or any such has come or gone. Either may be NULL.
bool wu_has_changed(const wu_changes *changes, wu_entity entity, const wu_component *component);
// Whether any of its observed components has.
bool wu_any_has_changed(const wu_changes *changes, wu_entity entity);

#endif
