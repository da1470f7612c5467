// What widgets are measured and drawn with. Lengths are in pixels of the screen.
#ifndef WU_BLOCKS_UI_PEN_H
#define WU_BLOCKS_UI_PEN_H

#include "blocks/ui/tree.h"
#include "logic/texts.h"
#include "world/draw_text.h"

struct wu_pen {
    const wu_widget_tree *tree;
    wu_draw_list *list;
    wu_draw_style style;
    wu_buffer *words; // if not NULL, it gets each text as a line, and none is drawn
};

void wu_fill(const wu_pen *pen, wu_rect box, wu_paint paint);
// The same, with this many units cut off each corner.
void wu_fill_rounded(const wu_pen *pen, wu_rect box, int corner, wu_paint paint);
// A style's shadow, fill and border, or its art.
void wu_draw_box(const wu_pen *pen, wu_rect box, const wu_style *style);
// In the middle of `box`, pointing left (-1) or right (1). It is WU_ARROW_WIDTH units wide.
void wu_draw_arrow(const wu_pen *pen, wu_rect box, int way, wu_paint paint);
enum { WU_ARROW_WIDTH = 3 };
// Part of a picture, with its top left here, enlarged by `scale`.
void wu_draw_picture(const wu_pen *pen, const wu_image *image, wu_rect source, int x, int y,
                     int scale, wu_color tint);
// A frame or clip of a sheet, or else its first frame. Clips run on in a pause.
wu_rect wu_source_of(const wu_world *world, const wu_sheet *sheet, wu_name name);

// A text of the game's, or else letters to be shown just as they are.
typedef struct {
    wu_name text;
    const char *literal;
} wu_words;

// How a widget's style draws words.
wu_text_style wu_look_of(const wu_widget_tree *tree, const wu_laid *laid);
// The two below, in another look. The first passes over a `width` of 0.
wu_size wu_measure_words_as(const wu_widget_tree *tree, const wu_laid *laid, wu_text_style look,
                            wu_words words, int width);
void wu_draw_words_as(const wu_pen *pen, const wu_laid *laid, wu_text_style look, wu_words words,
                      wu_rect box);
// `width` is what they must wrap to, or 0.
wu_size wu_measure_words(const wu_widget_tree *tree, const wu_laid *laid, wu_words words,
                         int width);
// Wrapped to the box, and in the middle of its height. `align` is WU_ALIGN_..., or -1 for the
// style's.
void wu_draw_words(const wu_pen *pen, const wu_laid *laid, wu_words words, wu_rect box, int align);

// For a control with its label at the left and a part of this size at the right. Where the two do
// not fit side by side, the part goes beneath.
wu_size wu_measure_control(const wu_widget_tree *tree, const wu_laid *laid, wu_size part,
                           int width);
wu_rect wu_part_of_control(const wu_widget_tree *tree, const wu_laid *laid, wu_size part);
// Draws the label, and returns the part's box.
wu_rect wu_draw_control(const wu_pen *pen, const wu_laid *laid, wu_size part);

// Adds all the words that widgets on the screen show, or only those of one widget, as lines.
void wu_read_widgets(const wu_world *world, wu_entity only, wu_buffer *lines);

#endif
