// A grid of coloured dots that goes to the screen as few boxes, none overlapping. Pixel text is
// drawn through one, so it needs no texture and its outline can fade without blotches.
#ifndef WU_WORLD_STENCIL_H
#define WU_WORLD_STENCIL_H

#include "world/draw_list.h"

typedef struct {
    int64_t left, top, right, bottom;
} wu_bounds;

typedef struct {
    int64_t left, top; // the first dot
    int width, height;
    wu_color *dots;
} wu_stencil;

wu_stencil wu_stencil_open(wu_bounds dots);

// Dots outside the stencil are dropped.
static inline void wu_stencil_set(wu_stencil *stencil, int64_t x, int64_t y, wu_color color) {
    x -= stencil->left;
    y -= stencil->top;
    if (x >= 0 && x < stencil->width && y >= 0 && y < stencil->height)
        stencil->dots[y * stencil->width + x] = color;
}

// Colours the empty dots that touch a full one; and those below and right of one.
void wu_stencil_outline(wu_stencil *stencil, wu_color color);
void wu_stencil_shadow(wu_stencil *stencil, wu_color color);

// Draws it with dot 0, 0 at x, y and each dot `zoom` pixels wide, and frees it.
void wu_stencil_finish(wu_stencil *stencil, wu_draw_list *list, const wu_draw_style *style,
                       int64_t x, int64_t y, int zoom, wu_bounds clip);

#endif
