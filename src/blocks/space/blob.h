// The "shadow" component in 3D: a soft spot on whatever is under an entity, by which a player
// judges a jump where no sun shines.
#ifndef WU_BLOCKS_SPACE_BLOB_H
#define WU_BLOCKS_SPACE_BLOB_H

#include "world/frame.h"

extern const wu_component wu_footing_component; // what wu_find_footing found

// Call in each tick, after all has moved.
void wu_find_footing(wu_world *world, wu_entity entity);
// A size of zero follows from the entity's box.
void wu_draw_blob(const wu_world *world, wu_frame *frame, wu_entity entity, wu_pair size,
                  wu_pair offset, float opacity);

#endif
