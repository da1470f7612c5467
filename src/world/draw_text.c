#include "world/draw_text.h"

#include "assets/font.h"
#include "base/text.h"
#include "world/draw_shapes.h"

enum { LARGEST_SCALE = 4096, CELL = (1 << WU_GLYPH_WIDTH) - 1 };
// A cell's rows, with one more above and below for the outline.
enum { ROWS = WU_GLYPH_HEIGHT + 2 };

typedef struct {
    const char *start, *next; // `next` is NULL after the last line
    int64_t length;           // in characters
} text_line;

typedef struct {
    wu_draw_list *list;
    const wu_draw_style *style;
    wu_color color;
    int64_t scale;
    bool outline;
} text_pen;

static int64_t scale_of(const wu_text_style *style) {
    return wu_clamp(style->scale, 1, LARGEST_SCALE);
}

// Breaks at the last space that fits, or within a word that is longer than a line.
static text_line break_line(const wu_text_style *style, const char *start) {
    int64_t room = wu_max(style->wrap_width / (WU_GLYPH_WIDTH * scale_of(style)), 1);
    text_line line = {start, NULL, 0}, at_space = line;
    for (const char *at = start; *at; line.length++) {
        if (*at == '\n' || (at[0] == '\r' && at[1] == '\n'))
            return (text_line){start, strchr(at, '\n') + 1, line.length};
        if (*at == ' ' && at > start && at[-1] != ' ')
            at_space = (text_line){start, at, line.length};
        if (style->wrap_width > 0 && line.length == room) {
            line.next = at;
            if (at_space.next) line = at_space;
            // The break stands for the spaces there, and for a line's end right after them.
            line.next += strspn(line.next, " ");
            if (!*line.next) line.next = NULL;
            else if (line.next[*line.next == '\r'] == '\n') line.next = strchr(line.next, '\n') + 1;
            return line;
        }
        wu_next_character(&at);
    }
    return line;
}

// Covers the set bits with few boxes: each run in a row grows down as far as it can.
static void fill_bits(const text_pen *pen, uint32_t rows[ROWS], int64_t left, int64_t top) {
    for (int y = 0; y < ROWS; y++)
        for (int bit = 0; rows[y]; bit++) {
            int first = bit, bottom = y;
            while (rows[y] >> bit & 1) bit++;
            uint32_t run = (1U << bit) - (1U << first);
            if (!run) continue;
            while (bottom < ROWS && (rows[bottom] & run) == run) rows[bottom++] &= ~run;
            wu_fill_pixels(pen->list, pen->style, left + (WU_GLYPH_WIDTH - bit) * pen->scale,
                           top + y * pen->scale, left + (WU_GLYPH_WIDTH - first) * pen->scale,
                           top + bottom * pen->scale, pen->color);
        }
}

// Draws the middle one of the three cells in `ink`. Its neighbours' outlines reach into it.
static void draw_cell(const text_pen *pen, const uint32_t ink[ROWS], int64_t left, int64_t top) {
    uint32_t rows[ROWS];
    for (int y = 0; y < ROWS; y++) {
        uint32_t near = ink[y] | ink[wu_max(y - 1, 0)] | ink[wu_min(y + 1, ROWS - 1)];
        uint32_t bits = pen->outline ? (near | near << 1 | near >> 1) & ~ink[y] : ink[y];
        rows[y] = bits >> WU_GLYPH_WIDTH & CELL;
    }
    fill_bits(pen, rows, left, top - pen->scale);
}

static void draw_cells(const text_pen *pen, text_line line, int64_t left, int64_t top) {
    int64_t step = WU_GLYPH_WIDTH * pen->scale;
    uint32_t ink[ROWS] = {0};
    const char *at = line.start;
    // The outline needs an empty cell at each end, and a cell is drawn once the next one is known.
    for (int64_t cell = -1; cell <= line.length && left + cell * step < pen->list->width; cell++) {
        uint32_t character = cell + 1 < line.length ? wu_next_character(&at) : ' ';
        const wu_glyph *glyph = wu_font_glyph(character < ' ' ? ' ' : character);
        for (int y = 0; y < WU_GLYPH_HEIGHT; y++)
            ink[y + 1] = ink[y + 1] << WU_GLYPH_WIDTH | glyph->rows[y];
        if (left + (cell + 1) * step > 0) draw_cell(pen, ink, left + cell * step, top);
    }
}

static void draw_lines(const text_pen *pen, const wu_text_style *style, int64_t x, int64_t top,
                       const char *text) {
    while (text && top - pen->scale < pen->list->height) {
        text_line line = break_line(style, text);
        int64_t width = line.length * WU_GLYPH_WIDTH * pen->scale, left = x;
        if (style->align == WU_ALIGN_CENTER) left -= width / 2;
        if (style->align == WU_ALIGN_RIGHT) left -= width;
        if (top + ROWS * pen->scale > 0) draw_cells(pen, line, left, top);
        top += WU_GLYPH_HEIGHT * pen->scale;
        text = line.next;
    }
}

void wu_draw_text(wu_draw_list *list, const wu_draw_style *style, const wu_text_style *text_style,
                  float x, float y, const char *utf8) {
    const text_pen pens[] = {{list, style, text_style->outline, scale_of(text_style), true},
                             {list, style, text_style->color, scale_of(text_style), false}};
    for (int i = 0; i < WU_COUNT(pens); i++)
        if (pens[i].color.a)
            draw_lines(&pens[i], text_style, wu_nearest_pixel(x), wu_nearest_pixel(y), utf8);
}

wu_text_size wu_measure_text(const wu_text_style *text_style, const char *utf8) {
    int64_t longest = 0, lines = 0, scale = scale_of(text_style);
    for (const char *text = utf8 && *utf8 ? utf8 : NULL; text; lines++) {
        text_line line = break_line(text_style, text);
        longest = wu_max(longest, line.length);
        text = line.next;
    }
    return (wu_text_size){(int)wu_min(longest * WU_GLYPH_WIDTH * scale, INT32_MAX),
                          (int)wu_min(lines * WU_GLYPH_HEIGHT * scale, INT32_MAX)};
}
