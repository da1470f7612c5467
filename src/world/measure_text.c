// The questions that draw_text.h answers without drawing.
#include "world/text_layout.h"

static int pixels(const wu_text_layout *layout, int64_t dots) {
    return (int)wu_clamp(dots * layout->type.zoom, INT32_MIN, INT32_MAX);
}

wu_text_size wu_measure_text(const wu_text_style *style, const char *text) {
    wu_text_layout layout = wu_lay_out_text(style, text);
    int64_t width = 0, lines = layout.lines.count;
    for (int i = 0; i < lines; i++) width = wu_max(width, layout.lines.items[i].width);
    int64_t height = lines ? (lines - 1) * layout.pitch + layout.type.line_height : 0;
    wu_text_size size = {pixels(&layout, width), pixels(&layout, height)};
    wu_text_layout_free(&layout);
    return size;
}

int wu_line_height(const wu_text_style *style) {
    wu_text_layout layout = wu_lay_out_text(style, NULL);
    int height = pixels(&layout, layout.pitch);
    wu_text_layout_free(&layout);
    return height;
}

int wu_count_pages(const wu_text_style *style, const char *text) {
    wu_text_layout layout = wu_lay_out_text(style, text);
    int pages = layout.pages;
    wu_text_layout_free(&layout);
    return pages;
}

// Counts the steps, and finds the character of one of them.
static int walk_steps(const wu_text_style *style, const char *text, int step, uint32_t *character) {
    wu_text_layout layout = wu_lay_out_text(style, text);
    int64_t steps = 0;
    *character = 0;
    for (int row = 0; row < layout.lines.count; row++)
        for (int i = layout.lines.items[row].first; i < layout.lines.items[row].next; i++) {
            const wu_placed *letter = &layout.letters.items[i];
            if (steps == step && letter->steps) *character = letter->character;
            steps += letter->steps;
        }
    wu_text_layout_free(&layout);
    return (int)wu_min(steps, INT32_MAX);
}

int wu_count_letters(const wu_text_style *style, const char *text) {
    uint32_t character;
    return walk_steps(style, text, -1, &character);
}

uint32_t wu_letter_at(const wu_text_style *style, const char *text, int step) {
    uint32_t character;
    walk_steps(style, text, step, &character);
    return character;
}

static int offset_of(const wu_text_layout *layout, int index) {
    return index < layout->letters.count ? layout->letters.items[index].offset : layout->length;
}

// In dots, before a letter of the line or after its last.
static int caret_x(const wu_text_layout *layout, const wu_text_line *line, int index) {
    return line->left + (index < line->end ? layout->letters.items[index].x / WU_DOT : line->width);
}

wu_rect wu_text_caret(const wu_text_style *style, const char *text, int offset) {
    wu_text_layout layout = wu_lay_out_text(style, text);
    wu_rect caret = {0, 0, layout.type.zoom, pixels(&layout, layout.type.line_height)};
    for (int row = 0; row < layout.lines.count; row++) {
        const wu_text_line *line = &layout.lines.items[row];
        if (row && offset_of(&layout, line->first) > offset) break;
        int index = line->first;
        while (index < line->end && offset_of(&layout, index) < offset) index++;
        caret.x = pixels(&layout, caret_x(&layout, line, index));
        caret.y = pixels(&layout, (int64_t)row * layout.pitch);
    }
    wu_text_layout_free(&layout);
    return caret;
}

int wu_text_offset_at(const wu_text_style *style, const char *text, int x, int y) {
    wu_text_layout layout = wu_lay_out_text(style, text);
    int index = 0;
    if (layout.lines.count) {
        int64_t row = wu_clamp(y / layout.type.zoom / layout.pitch, 0, layout.lines.count - 1);
        const wu_text_line *line = &layout.lines.items[row];
        for (index = line->first; index < line->end; index++) {
            int64_t ends = caret_x(&layout, line, index) + caret_x(&layout, line, index + 1);
            if (ends * layout.type.zoom > (int64_t)x * 2) break;
        }
    }
    int offset = offset_of(&layout, index);
    wu_text_layout_free(&layout);
    return offset;
}
