// What other blocks that move the view need of the camera.
#ifndef WU_BLOCKS_VIEW_CAMERA_H
#define WU_BLOCKS_VIEW_CAMERA_H

#include "windup/world.h"

// The nearest that the middle of the screen may come to this, along x or y.
wu_fixed wu_within_view_bounds(const wu_world *world, int axis, wu_fixed middle);

#endif
