#include "world/draw_text.h"

#include "assets/pixel_font.h"
#include "world/draw_shapes.h"
#include "world/stencil.h"
#include "world/text_layout.h"

enum { MARGIN = 3 }; // in dots, for outline and shadow

static wu_bounds clip_of(const wu_draw_list *list, wu_rect clip) {
    if (!clip.x && !clip.y && !clip.width && !clip.height)
        return (wu_bounds){0, 0, list->width, list->height};
    return (wu_bounds){wu_max(clip.x, 0), wu_max(clip.y, 0),
                       wu_min((int64_t)clip.x + clip.width, list->width),
                       wu_min((int64_t)clip.y + clip.height, list->height)};
}

static void stamp(wu_stencil *stencil, const wu_placed *letter, int64_t x, int64_t y) {
    const wu_glyph *glyph = wu_font_glyph(letter->character);
    for (int row = 0; row < WU_GLYPH_HEIGHT; row++)
        for (int column = 0; column < WU_GLYPH_WIDTH; column++)
            if (glyph->rows[row] >> (WU_GLYPH_WIDTH - 1 - column) & 1)
                wu_stencil_set(stencil, x + column, y + row, letter->color);
}

void wu_draw_text(wu_draw_list *list, const wu_draw_style *style, const wu_text_style *text_style,
                  float x, float y, const char *text) {
    wu_text_layout layout = wu_lay_out_text(text_style, text);
    int64_t left = wu_nearest_pixel(x), top = wu_nearest_pixel(y), zoom = layout.zoom, steps = 0;
    wu_bounds clip = clip_of(list, text_style->clip);
    wu_bounds ink = {.bottom = (int64_t)layout.lines.count * layout.pitch + layout.line_height};
    for (int row = 0; row < layout.lines.count; row++) {
        ink.left = wu_min(ink.left, layout.lines.items[row].left);
        ink.right = wu_max(ink.right, layout.lines.items[row].left + layout.lines.items[row].width);
    }
    wu_stencil stencil =
        wu_stencil_open((wu_bounds){wu_max(ink.left, (clip.left - left) / zoom) - MARGIN,
                                    wu_max(ink.top, (clip.top - top) / zoom) - MARGIN,
                                    wu_min(ink.right, (clip.right - left) / zoom) + MARGIN,
                                    wu_min(ink.bottom, (clip.bottom - top) / zoom) + MARGIN});
    for (int row = 0; row < layout.lines.count; row++) {
        const wu_text_line *line = &layout.lines.items[row];
        for (int i = line->first; i < line->next; i++) {
            const wu_placed *letter = &layout.letters.items[i];
            steps += letter->steps;
            if (text_style->revealing && steps > text_style->revealed) break;
            if (i < line->end && letter->character > ' ')
                stamp(&stencil, letter, line->left + (letter->x + letter->inset) / WU_DOT,
                      (int64_t)row * layout.pitch);
        }
    }
    wu_stencil_outline(&stencil, text_style->outline);
    wu_stencil_shadow(&stencil, text_style->shadow);
    wu_stencil_finish(&stencil, list, style, left, top, layout.zoom, clip);
    wu_text_layout_free(&layout);
}
