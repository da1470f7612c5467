// Shapes in pixels of the screen. Each is cut into upright boxes of whole pixels that do not
// overlap, so its edges are crisp and a translucent one is even. The style's image is not used.
#ifndef WU_WORLD_DRAW_SHAPES_H
#define WU_WORLD_DRAW_SHAPES_H

#include "world/draw_list.h"

// A `thickness` of 0 fills the shape; any other draws a border inside its edge.
void wu_draw_rectangle(wu_draw_list *list, const wu_draw_style *style, float x, float y,
                       float width, float height, float thickness, wu_color color);
void wu_draw_ellipse(wu_draw_list *list, const wu_draw_style *style, float x, float y, float width,
                     float height, float thickness, wu_color color);

// From one pixel to another, both included, and at least one pixel thick.
void wu_draw_line(wu_draw_list *list, const wu_draw_style *style, float x0, float y0, float x1,
                  float y1, float thickness, wu_color color);

// The dashes of a line, in pixels along its longer axis. One of no length is unbroken.
typedef struct {
    int64_t length, gap;
    int64_t travelled; // where in the pattern the next line starts; drawing one moves it on
} wu_dashes;

void wu_draw_dashed_line(wu_draw_list *list, const wu_draw_style *style, wu_pair start, wu_pair to,
                         float thickness, wu_color color, wu_dashes *dashes);

// Fills what is on the screen of a box that holds its left and top edges but not the others.
void wu_fill_pixels(wu_draw_list *list, const wu_draw_style *style, int64_t left, int64_t top,
                    int64_t right, int64_t bottom, wu_color color);

// The nearest whole pixel, kept within a range in which products cannot overflow.
int64_t wu_nearest_pixel(double place);

#endif
