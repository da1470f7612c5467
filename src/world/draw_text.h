// Text in the built-in pixel font, in pixels of the screen. Like a shape, it is cut into boxes that
// do not overlap: it needs no texture, and outlined text can fade without blotches.
#ifndef WU_WORLD_DRAW_TEXT_H
#define WU_WORLD_DRAW_TEXT_H

#include "world/draw_list.h"

enum { WU_ALIGN_LEFT, WU_ALIGN_CENTER, WU_ALIGN_RIGHT };

typedef struct {
    wu_color color, outline; // an outline is one pixel of the font wide; transparent for none
    int scale;               // 0 counts as 1
    int align;               // which part of each line is at x
    int wrap_width;          // 0: lines end only at "\n"
} wu_text_style;

typedef struct {
    int width, height;
} wu_text_size;

// `y` is the top of the first line. The style's image is not used.
void wu_draw_text(wu_draw_list *list, const wu_draw_style *style, const wu_text_style *text_style,
                  float x, float y, const char *utf8);

// The size of the text's cells, without the outline.
wu_text_size wu_measure_text(const wu_text_style *text_style, const char *utf8);

#endif
