// Boxes in a 3D scene, as their edges over the picture.
#ifndef WU_PLAY_DEBUG_WIRES_H
#define WU_PLAY_DEBUG_WIRES_H

#include "collide/space.h"
#include "world/frame.h"

typedef struct {
    const wu_frame *frame;
    wu_rect screen; // the part of the list that shows the game's screen
    float thickness;
} wu_wire_pen;

// False if the place is not in front of the eye.
bool wu_wire_place(const wu_wire_pen *pen, wu_vec place, wu_pair *at);
// Edges fade with distance, so that the near ones can be told from the far.
void wu_draw_wires(const wu_wire_pen *pen, const wu_piece *piece, wu_color color);

#endif
