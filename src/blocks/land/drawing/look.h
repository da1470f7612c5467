// How a scene's land is shown.
#ifndef WU_BLOCKS_LAND_DRAWING_LOOK_H
#define WU_BLOCKS_LAND_DRAWING_LOOK_H

#include "world/world.h"

enum { WU_WIDEST_CUT = 12 };

typedef struct {
    float corner_shade;
    bool filter, cut;
    float cut_radius, room_radius, cut_seconds;
} wu_land_look;

// The scene's; or else the defaults.
const wu_land_look *wu_land_look_of(const wu_world *world);

#endif
