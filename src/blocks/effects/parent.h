// A child keeps its place beside its parent, and goes when the parent does.
#ifndef WU_BLOCKS_EFFECTS_PARENT_H
#define WU_BLOCKS_EFFECTS_PARENT_H

#include "windup/world.h"

// The topmost ancestor, or the entity itself.
wu_entity wu_root_of(const wu_world *world, wu_entity entity);
// The entity, or else its nearest ancestor, that has a component; or nobody.
wu_entity wu_nearest_with(const wu_world *world, wu_entity entity, const wu_component *component);

#endif
