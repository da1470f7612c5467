// A binding keeps a field equal to a value elsewhere. It is worked out when it is new, and after
// that only when the world's observers report a change in something that it reads.
#ifndef WU_BLOCKS_UI_BIND_H
#define WU_BLOCKS_UI_BIND_H

#include "blocks/ui/changes.h"

// Works out those that are new, and those that the changes, which may be NULL, concern.
void wu_follow_bindings(wu_world *world, const wu_changes *changes);
// Has those of an entity and its descendants count as new.
void wu_rebind_within(wu_world *world, wu_entity entity);
// After the player has changed a control's value: gives it to whatever that is bound to.
void wu_give_value_back(wu_world *world, wu_entity entity, const wu_component *control);
bool wu_has_bindings(const wu_world *world);

#endif
