// For a kit's pieces, which may hold billboards as entities do.
#ifndef WU_BLOCKS_SPACE_BILLBOARD_H
#define WU_BLOCKS_SPACE_BILLBOARD_H

#include "windup/world.h"

extern const wu_component wu_billboard_component;

// No part of it is farther from its entity.
float wu_reach_of_billboard(const void *value);

#endif
