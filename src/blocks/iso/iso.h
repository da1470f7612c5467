// What other blocks know of the isometric ones. docs/isometric.md is the manual.
#ifndef WU_BLOCKS_ISO_ISO_H
#define WU_BLOCKS_ISO_ISO_H

#include "windup/world.h"

// Whom the oldest isometric camera follows, or nobody.
wu_entity wu_iso_subject(const wu_world *world);

// Whether the entity faces where it aims, so that its controller must not turn it.
bool wu_aim_turns(const wu_world *world, wu_entity entity);

#endif
