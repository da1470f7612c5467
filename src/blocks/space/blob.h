// The "shadow" component in 3D: a soft spot on whatever is under an entity, by which a player
// judges a jump where no sun shines.
#ifndef WU_BLOCKS_SPACE_BLOB_H
#define WU_BLOCKS_SPACE_BLOB_H

#include "world/frame.h"

extern const wu_component wu_footing_component; // what wu_find_footing found

// Call in each tick, after all has moved.
void wu_find_footing(wu_world *world, wu_entity entity, float reach);

typedef struct {
    wu_pair size, offset; // with no size and no radius, it follows from the entity's box
    float radius, reach, opacity;
    bool flat; // it lies at the height `ground`, and needs no footing
    wu_fixed ground;
} wu_blob;

void wu_draw_blob(const wu_world *world, wu_frame *frame, wu_entity entity, const wu_blob *blob);

#endif
