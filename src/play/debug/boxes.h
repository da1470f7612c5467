// Shows what the simulation sees: collision boxes, and the names and states of entities.
#ifndef WU_PLAY_DEBUG_BOXES_H
#define WU_PLAY_DEBUG_BOXES_H

#include "world/frame.h"

typedef struct {
    const char *name;
    wu_color color;
} wu_box_sort;

// For a legend; ended by one with no name.
extern const wu_box_sort wu_box_sorts[];

// `screen` is the part of the list that shows the game's screen; `scale` is that of lines and text.
void wu_draw_boxes(const wu_world *world, wu_fixed between, wu_rect screen, int scale,
                   wu_draw_list *list);

#endif
