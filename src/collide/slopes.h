// The parts of a move that are about a height map.
#ifndef WU_COLLIDE_SLOPES_H
#define WU_COLLIDE_SLOPES_H

#include "collide/space.h"

// Takes a box that touches the ground along it, a triangle at a time, until that is too steep; or
// unless it `descends`, until that falls away. Returns whether a piece stopped it.
bool wu_follow_ground(const wu_probe *probe, const wu_piece *ground, wu_box *box, int axis,
                      wu_fixed distance, bool descends, wu_piece *stopper);

// If the ground that a box rests on is too steep, the box falls so much farther, down its face.
// Returns whether it is then still falling. One that is wedged, as in a gully, is not.
bool wu_slide_down(const wu_probe *probe, const wu_piece *ground, wu_box *box, wu_fixed fall);

#endif
