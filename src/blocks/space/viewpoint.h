// What other cameras ask of viewpoints.
#ifndef WU_BLOCKS_SPACE_VIEWPOINT_H
#define WU_BLOCKS_SPACE_VIEWPOINT_H

#include "world/frame.h"

// The one that is looked through, or nobody.
wu_entity wu_viewpoint_in_use(const wu_world *world);
// Aims an eye as the entity's viewpoint does, on or not. False if it has none.
bool wu_look_through(const wu_world *world, const wu_frame *frame, wu_entity entity, wu_eye *eye);

#endif
