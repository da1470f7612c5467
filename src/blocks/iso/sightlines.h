// From the world to the screen and back, for either sort of eye. Pixels have fractions, and count
// right and down from the screen's top left. Only differences from the eye are multiplied, in
// doubles, so all of it is as exact far from the origin, and the same on every machine.
#ifndef WU_BLOCKS_ISO_SIGHTLINES_H
#define WU_BLOCKS_ISO_SIGHTLINES_H

#include "windup/physics.h"
#include "world/frame.h"

// False if the place is behind an eye with perspective.
bool wu_place_to_screen(const wu_eye *eye, wu_rect screen, wu_vec place, wu_vec *pixel);
// The place at that y which shows at the pixel. False if there is none, or none within 10,000 km.
bool wu_screen_to_height(const wu_eye *eye, wu_rect screen, wu_vec pixel, wu_fixed height,
                         wu_vec *place);
// From the nearest place that shows at the pixel to the farthest. False if the eye is off.
bool wu_sightline(const wu_eye *eye, wu_rect screen, wu_vec pixel, wu_vec *from, wu_vec *by);
// The first solid or body on that line.
bool wu_screen_to_solid(wu_world *world, const wu_eye *eye, wu_vec pixel, wu_filter filter,
                        wu_vec *place);
// The level way, of the same length, that looks like this one in the middle of the screen.
wu_vec wu_screen_way_to_ground(const wu_eye *eye, wu_vec way);

static inline wu_vec wu_pointer_pixel(const wu_world *world) {
    const wu_input *input = wu_input_now(world);
    return wu_vec_of(wu_whole(input->pointer_x), wu_whole(input->pointer_y), 0);
}

#endif
