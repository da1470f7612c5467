// A straight rod between two places in 3D, as for a rope or a ray of light.
#ifndef WU_BLOCKS_SPACE_BEAM_H
#define WU_BLOCKS_SPACE_BEAM_H

#include "world/draw_space.h"

// The ends are from the eye. It is white but for the finish's tint, and casts a shadow unless it
// shines.
void wu_draw_beam(wu_draw_space *space, wu_point from, wu_point to, float thickness,
                  wu_finish finish);

#endif
