// Zoom and clip masks. What draws the world knows of neither: it adds quads in the world's pixels
// to a list whose width and height are those of the view, and they are scaled when the list is
// finished.
#ifndef WU_WORLD_LENS_H
#define WU_WORLD_LENS_H

#include "world/draw_list.h"

// The quads that follow are in pixels of the world, or else of the screen. It ends any mask.
void wu_draw_in_world(wu_draw_list *list, bool in_world);

// The quads that follow show only within this area of the screen, or only outside it.
void wu_set_mask(wu_draw_list *list, wu_mask mask);

// From the view's corner in the world to the screen. Each edge between two of the world's pixels
// lands on one edge between the screen's, whoever asks, so tiles never part.
wu_pair wu_zoomed(const wu_draw_list *list, wu_pair place);

// For wu_draw_finish: puts all quads in pixels of the screen.
void wu_resolve_lenses(wu_draw_list *list);

// The areas of the screen in which a mask lets things show. Returns how many there are.
int wu_open_areas(const wu_draw_list *list, const wu_mask *mask, wu_rect areas[4]);

#endif
