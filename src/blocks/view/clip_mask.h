// Where an entity shows: within or outside a rectangle, and perhaps twice.
//
//     wu_pair places[2];
//     for (int i = 0, count = wu_begin_entity(world, frame, entity, true, places); i < count; i++)
//         ... draw it at places[i] ...
#ifndef WU_BLOCKS_VIEW_CLIP_MASK_H
#define WU_BLOCKS_VIEW_CLIP_MASK_H

#include "world/frame.h"

typedef struct {
    wu_vec corner, size;
    bool outside;
} wu_clip_area;

extern const wu_type wu_clip_area_type;

// The quads that follow are clipped. The area is in the world, or else on the screen.
void wu_clip_to(const wu_frame *frame, const wu_clip_area *area, bool in_world);

// Whether any entity has a mask or a twin.
bool wu_any_masks_or_twins(const wu_world *world);

// Sets the list's lens for an entity, and gives the one or two places at which it is drawn.
// In 3D that is where it shows on the screen, and there is none if it does not.
int wu_begin_entity(const wu_world *world, const wu_frame *frame, wu_entity entity, bool in_world,
                    wu_pair places[2]);

#endif
