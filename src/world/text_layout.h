// Where each letter of a text goes. Places are in 64ths of a dot, and a dot is `zoom` pixels.
#ifndef WU_WORLD_TEXT_LAYOUT_H
#define WU_WORLD_TEXT_LAYOUT_H

#include "world/draw_text.h"

enum { WU_DOT = 64 };

typedef enum { WU_NO_CAP, WU_KEY_CAP, WU_PAD_CAP } wu_cap;

typedef struct {
    uint32_t character; // '\n' ends a line, '\f' a page, and 0 is a pause
    int offset;         // in the text
    int steps;          // of the reveal
    int x, advance;
    wu_color color;
    bool waves, shakes;
    wu_cap cap;
    bool opens_cap, closes_cap;
    int inset; // from x to the letter itself
} wu_placed;

typedef struct {
    int first, end, next; // what lies from `end` to `next` is the space that the break stands for
    int left, width;      // in dots
    int page;
} wu_text_line;

typedef struct {
    WU_ARRAY(wu_placed) letters;
    WU_ARRAY(wu_text_line) lines; // of the style's page
    const wu_font *font;
    int zoom, line_height, pitch; // the last two in dots, without and with the spacing
    int pages, length;
} wu_text_layout;

wu_text_layout wu_lay_out_text(const wu_text_style *style, const char *text);
void wu_text_layout_free(wu_text_layout *layout);

#endif
