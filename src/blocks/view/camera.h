// What other blocks that move the view need of the camera.
#ifndef WU_BLOCKS_VIEW_CAMERA_H
#define WU_BLOCKS_VIEW_CAMERA_H

#include "windup/world.h"

#define WU_LEAST_ZOOM 0.125
#define WU_MOST_ZOOM 32

// Whom the camera follows, or nobody.
wu_entity wu_camera_subject(const wu_world *world);

// The nearest that the middle of the screen may come to this, along x or y. A zoom of 0 is the
// camera's.
wu_fixed wu_within_view_bounds(const wu_world *world, int axis, wu_fixed middle, double zoom);
// A zoomed view meets its bounds between two pixels. This moves it there, if it lies beyond.
void wu_fit_frame_to_bounds(const wu_world *world, wu_frame *frame);

// The zoom at which the view's size is this share of the way between those of two zooms.
double wu_blend_zooms(double from, double to, double share);

#endif
