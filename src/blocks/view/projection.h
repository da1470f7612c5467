// Where places in a 3D scene lie on the game's screen, for the words, bars and prompts that go with
// them.
#ifndef WU_BLOCKS_VIEW_PROJECTION_H
#define WU_BLOCKS_VIEW_PROJECTION_H

#include "world/frame.h"

// In whole pixels. False if the place is not in front of the eye.
bool wu_pixel_in_3d(const wu_world *world, const wu_eye *eye, wu_vec place, wu_pair *pixel);
// The same for an entity as it is drawn. Also false if a solid that is not of its family hides it.
bool wu_shown_in_3d(const wu_world *world, const wu_frame *frame, wu_entity entity, wu_pair *pixel);
// What a box covers; nothing unless all of it is in front of the eye.
wu_rect wu_area_in_3d(const wu_world *world, const wu_eye *eye, const wu_box *box);
// Whether some of a box may be on the screen, walls or no walls.
bool wu_is_before_eye(const wu_world *world, const wu_eye *eye, const wu_box *box);

// Bit 0 of `corner` picks the greater x, bit 1 y and bit 2 z.
static inline wu_vec wu_corner_of(const wu_box *box, int corner) {
    return wu_vec_of((corner & 1 ? box->max : box->min).x, (corner & 2 ? box->max : box->min).y,
                     (corner & 4 ? box->max : box->min).z);
}

#endif
