// Text on the screen: wrapped, aligned, cut into pages and revealed letter by letter. All measures
// are whole pixels of the screen and the same on every machine, so a tick may depend on them.
//
// For a game's text, start from wu_text_style_for and wu_text_markup (logic/texts.h).
#ifndef WU_WORLD_DRAW_TEXT_H
#define WU_WORLD_DRAW_TEXT_H

#include "assets/sheet.h"
#include "assets/typeface.h"
#include "world/draw_list.h"

enum { WU_ALIGN_LEFT, WU_ALIGN_CENTER, WU_ALIGN_RIGHT };

// All but the colour may be left zero.
typedef struct {
    wu_color color, outline; // an outline is one pixel of the font wide; transparent for none
    int scale;               // 0 counts as 1
    int align;               // which part of each line is at x
    int wrap_width;          // 0: lines end only at "\n"
    const wu_font *font;     // a font asset's data; NULL is the built-in pixel font
    const wu_extra_faces *extra_faces; // for the letters that it lacks
    int size;              // in pixels, in place of a smooth font's own; others ignore it
    int line_spacing;      // more pixels between lines, or fewer, before `scale`
    wu_color shadow;       // below and to the right
    bool markup;           // the text holds tags (assets/markup.h)
    const wu_sheet *icons; // for [icon=NAME]
    double milliseconds;   // the frame's, for [wave] and [shake]
    // With `page_lines` above 0, all here but wu_count_pages see only that page, counted from 0.
    int page_lines, page;
    // If `revealing`, only that many of wu_count_letters are drawn, each where it will stay.
    bool revealing;
    int revealed;
    wu_rect clip; // nothing is drawn outside it, unless it is all zero
} wu_text_style;

typedef struct {
    int width, height;
} wu_text_size;

// `y` is the top of the first line. The style's image is not used.
void wu_draw_text(wu_draw_list *list, const wu_draw_style *style, const wu_text_style *text_style,
                  float x, float y, const char *text);

// Without outline and shadow. The empty text has no height.
wu_text_size wu_measure_text(const wu_text_style *style, const char *text);
// From the top of one line to the top of the next.
int wu_line_height(const wu_text_style *style);
// At least 1.
int wu_count_pages(const wu_text_style *style, const char *text);

// The steps of a reveal: one for each letter, space, icon and key, and several for a [pause].
int wu_count_letters(const wu_text_style *style, const char *text);
// The character that a step reveals, counted from 0; 0 in a pause and after the end.
uint32_t wu_letter_at(const wu_text_style *style, const char *text, int step);

// Where a caret stands before the byte at `offset`, from the x and y that the text is drawn at.
wu_rect wu_text_caret(const wu_text_style *style, const char *text, int offset);
// The offset whose caret is nearest to such a place.
int wu_text_offset_at(const wu_text_style *style, const char *text, int x, int y);

#endif
