// An overlay is a child whose sprite is drawn as a part of its parent's: armour, a hat, or paint.
#ifndef WU_BLOCKS_VIEW_OVERLAY_H
#define WU_BLOCKS_VIEW_OVERLAY_H

#include "blocks/view/sprite.h"

// Those of one frame, by parent and order. Release `items` with free().
typedef struct {
    struct wu_worn *items;
    int count;
} wu_overlays;

wu_overlays wu_gather_overlays(const wu_world *world);

// Draws a sprite together with its overlays, and an overlay's own not at all. False, with nothing
// drawn, if the entity has none and is none.
bool wu_draw_overlaid(const wu_world *world, wu_draw_list *list, const wu_overlays *overlays,
                      wu_entity entity, wu_pair at, wu_draw_style style);

// How a sprite falls on the ground about a place on the screen: its height is multiplied, and it
// leans to the right by so much for each pixel of height.
typedef struct {
    wu_pair at;
    float height, lean;
} wu_casting;

// Draws the entity's sprite once more, with its overlays, as a shadow or into the style's target.
void wu_draw_cast(const wu_world *world, wu_draw_list *list, const wu_overlays *overlays,
                  wu_entity entity, wu_casting how, wu_draw_style style);

#endif
