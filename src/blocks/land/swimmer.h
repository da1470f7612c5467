// A body that can tell which liquid it is in, and may float there.
#ifndef WU_BLOCKS_LAND_SWIMMER_H
#define WU_BLOCKS_LAND_SWIMMER_H

#include "windup/world.h"

typedef struct {
    wu_fixed floats_at;
    wu_name liquid;
    wu_fixed depth;
} wu_swimmer;

extern const wu_component wu_swimmer_component;

#endif
