#ifndef WU_BLOCKS_HERO_ROPE_H
#define WU_BLOCKS_HERO_ROPE_H

#include "world/draw_space.h"

// A taut rope with a knob at its far end. `from` is from the eye.
void wu_draw_rope(wu_draw_space *space, wu_point from, wu_point way, wu_color color);

#endif
