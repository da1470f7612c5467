// Where each letter of a text goes. Places are in 64ths of a dot (see assets/typeface.h).
#ifndef WU_WORLD_TEXT_LAYOUT_H
#define WU_WORLD_TEXT_LAYOUT_H

#include "world/draw_text.h"

typedef enum { WU_NO_CAP, WU_KEY_CAP, WU_PAD_CAP } wu_cap;

typedef struct {
    uint32_t character; // '\n' ends a line, '\f' a page, and 0 is a pause
    int offset;         // in the text
    int steps;          // of the reveal
    int x, advance;
    wu_color color;
    bool waves, shakes;
    bool inked;
    wu_letter letter;
    const wu_sheet_frame *icon; // in place of a letter
    wu_cap cap;                 // on which the letter lies
    int cap_width;              // in dots, for the first letter on a cap; else 0
    int inset;                  // from x to the letter itself
} wu_placed;

typedef struct {
    int first, end, next; // what lies from `end` to `next` is the space that the break stands for
    int left, width;      // in dots
    int page;
} wu_text_line;

typedef struct {
    WU_ARRAY(wu_placed) letters;
    WU_ARRAY(wu_text_line) lines; // of the style's page
    wu_typeface type;
    int pitch; // from line to line, in dots
    int pages, length;
} wu_text_layout;

wu_text_layout wu_lay_out_text(const wu_text_style *style, const char *text);
void wu_text_layout_free(wu_text_layout *layout);

// In dots. A key cap and a round button both lie around the middle of the capitals.
wu_text_size wu_icon_size(const wu_typeface *type, const wu_sheet_frame *icon);
int wu_cap_height(const wu_typeface *type, wu_cap cap);

#endif
