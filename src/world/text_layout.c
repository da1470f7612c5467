#include "world/text_layout.h"

#include "assets/markup.h"
#include "assets/pixel_font.h"

#include <stdlib.h>

enum { LARGEST_SCALE = 4096, DEEPEST_COLOR = 16, WIDEST = 1 << 30, CAP_PADDING = 3 };

typedef struct {
    wu_color colors[DEEPEST_COLOR];
    int color_depth, waves, shakes;
    wu_cap cap;
    int cap_start;
} open_tags;

static void close_cap(wu_text_layout *layout, open_tags *open) {
    if (open->cap && open->cap_start < layout->letters.count) {
        wu_placed *first = &layout->letters.items[open->cap_start];
        wu_placed *last = &layout->letters.items[layout->letters.count - 1];
        for (wu_placed *letter = first; letter <= last; letter++) letter->steps = letter == first;
        first->opens_cap = last->closes_cap = true;
        first->inset = CAP_PADDING * WU_DOT;
        first->advance += first->inset;
        last->advance += first->inset;
    }
    open->cap = WU_NO_CAP;
}

static void follow_tag(wu_text_layout *layout, open_tags *open, const wu_mark *mark) {
    int change = mark->closes ? -1 : 1;
    if (mark->sort == WU_MARK_WAVE) open->waves = (int)wu_max(open->waves + change, 0);
    else if (mark->sort == WU_MARK_SHAKE) open->shakes = (int)wu_max(open->shakes + change, 0);
    else if (mark->sort == WU_MARK_COLOR) {
        open->color_depth = (int)wu_clamp(open->color_depth + change, 0, DEEPEST_COLOR - 1);
        if (mark->closes) return;
        wu_color color = mark->color;
        color.a = (uint8_t)(color.a * open->colors[0].a / 255);
        open->colors[open->color_depth] = color;
    } else {
        close_cap(layout, open);
        if (!mark->closes) open->cap = mark->sort == WU_MARK_KEY ? WU_KEY_CAP : WU_PAD_CAP;
        open->cap_start = layout->letters.count;
    }
}

static void gather_letters(wu_text_layout *layout, const wu_text_style *style, const char *text) {
    open_tags open = {.colors = {style->color}};
    wu_mark mark = {0};
    for (const char *at = text; *at;) {
        int offset = (int)(at - text);
        if (style->markup) wu_next_mark(&at, &mark);
        else mark.character = wu_next_character(&at);
        if (mark.sort >= WU_MARK_COLOR && mark.sort < WU_MARK_ICON) {
            follow_tag(layout, &open, &mark);
            continue;
        }
        wu_placed letter = {mark.character,
                            offset,
                            1,
                            .color = open.colors[open.color_depth],
                            .waves = open.waves > 0,
                            .shakes = open.shakes > 0};
        if (mark.sort == WU_MARK_ICON) continue;
        if (mark.sort == WU_MARK_PAUSE) letter = (wu_placed){0, offset, mark.steps};
        else if (mark.sort == WU_MARK_PAGE) letter = (wu_placed){'\f', offset};
        else if (letter.character == '\r') continue;
        else if (letter.character == '\n') letter.steps = 0;
        else if (letter.character < ' ') letter.character = ' ';
        if (letter.character < ' ') close_cap(layout, &open);
        else letter.advance = WU_GLYPH_WIDTH * WU_DOT;
        letter.cap = open.cap;
        *WU_PUSH(&layout->letters) = letter;
    }
    close_cap(layout, &open);
}

static bool ends_line(uint32_t character) {
    return character == '\n' || character == '\f';
}

static bool is_space(const wu_placed *letter) {
    return letter->character == ' ' && !letter->cap;
}

// Ends at the last chance that fits, or within a word that is longer than a line.
static wu_text_line break_line(wu_text_layout *layout, int first, int room) {
    wu_placed *letters = layout->letters.items;
    int count = layout->letters.count, end = first, chance = first, x = 0;
    for (; end < count && !ends_line(letters[end].character); end++) {
        if (end > first && is_space(&letters[end]) && !is_space(&letters[end - 1])) chance = end;
        if (end > first && letters[end].advance && x + letters[end].advance > room) break;
        letters[end].x = x;
        x += letters[end].advance;
    }
    bool full = end < count && !ends_line(letters[end].character);
    if (full && chance > first) end = chance;
    int next = end;
    while (full && next < count && is_space(&letters[next])) next++;
    if (next < count && ends_line(letters[next].character)) next++;
    int width = end > first ? letters[end - 1].x + letters[end - 1].advance : 0;
    return (wu_text_line){first, end, next, .width = (width + WU_DOT - 1) / WU_DOT};
}

static void break_lines(wu_text_layout *layout, const wu_text_style *style) {
    int room = WIDEST, page = 0, on_page = 0, count = layout->letters.count;
    if (style->wrap_width > 0)
        room = (int)wu_min((int64_t)style->wrap_width / layout->zoom * WU_DOT, WIDEST);
    for (int first = 0; count;) {
        wu_text_line line = break_line(layout, first, room);
        if (style->align == WU_ALIGN_CENTER) line.left = -(line.width / 2);
        if (style->align == WU_ALIGN_RIGHT) line.left = -line.width;
        if (style->page_lines <= 0 || page == style->page) *WU_PUSH(&layout->lines) = line;
        layout->pages = page + 1;
        uint32_t last = line.next > first ? layout->letters.items[line.next - 1].character : 0;
        if (style->page_lines > 0 && (++on_page == style->page_lines || last == '\f')) {
            page++;
            on_page = 0;
        }
        // A line's end at the end of the text starts an empty line, but no empty page.
        if (line.next == count && (last != '\n' || (page && !on_page))) break;
        first = line.next;
    }
}

wu_text_layout wu_lay_out_text(const wu_text_style *style, const char *text) {
    wu_text_layout layout = {.font = style->font ? style->font : &wu_pixel_font,
                             .zoom = (int)wu_clamp(style->scale, 1, LARGEST_SCALE),
                             .line_height = WU_GLYPH_HEIGHT,
                             .pages = 1,
                             .length = text ? (int)strlen(text) : 0};
    layout.pitch = (int)wu_clamp((int64_t)layout.line_height + style->line_spacing, 1, 1 << 16);
    if (text) gather_letters(&layout, style, text);
    break_lines(&layout, style);
    return layout;
}

void wu_text_layout_free(wu_text_layout *layout) {
    free(layout->letters.items);
    free(layout->lines.items);
}
