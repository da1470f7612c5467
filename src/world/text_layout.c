#include "world/text_layout.h"

#include "assets/markup.h"
#include "world/line_breaks.h"

#include <stdlib.h>

enum { DEEPEST_COLOR = 17, WIDEST = 1 << 30, LONGEST_CAP = 32 };

typedef struct {
    wu_color colors[DEEPEST_COLOR];
    int color_depth, waves, shakes;
    wu_cap cap;
    int cap_start;
} open_tags;

wu_text_size wu_icon_size(const wu_typeface *type, const wu_sheet_frame *icon) {
    int width = icon->source.width, height = (int)wu_max(icon->source.height, 1);
    if (type->crisp) return (wu_text_size){width, height};
    // Beside smooth letters, a small icon grows in whole steps and a large one shrinks to the em.
    int tall = height > type->size ? type->size : type->size / height * height;
    return (wu_text_size){(int)wu_min((int64_t)width * tall / height, 1 << 16), tall};
}

int wu_cap_height(const wu_typeface *type, wu_cap cap) {
    return type->cap_height + 2 * (cap == WU_PAD_CAP ? type->stroke * 2
                                   : type->crisp     ? 1
                                                     : type->stroke * 3 / 2 + 1);
}

// Centres the letters on their cap, which is revealed as one.
static void close_cap(wu_text_layout *layout, open_tags *open) {
    const wu_typeface *type = &layout->type;
    wu_cap cap = open->cap;
    open->cap = WU_NO_CAP;
    if (!cap || open->cap_start == layout->letters.count) return;
    wu_placed *first = &layout->letters.items[open->cap_start];
    wu_placed *last = &layout->letters.items[layout->letters.count - 1];
    int inner = 0, gap = type->crisp ? WU_DOT : 0; // a crisp letter ends in a blank column
    for (wu_placed *letter = first; letter <= last; letter++) {
        letter->steps = letter == first;
        inner += letter->advance;
    }
    int ink = (inner - gap + WU_DOT - 1) / WU_DOT, height = wu_cap_height(type, cap);
    int padding = cap == WU_PAD_CAP && first != last ? type->stroke * 3 : type->stroke * 2;
    first->cap_width = (int)wu_max(ink + padding * 2, height - (type->crisp && (height + ink) % 2));
    first->inset = (first->cap_width * WU_DOT - inner + gap) / 2;
    first->advance += first->inset;
    last->advance += (first->cap_width + type->stroke) * WU_DOT - inner - first->inset;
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

static const wu_sheet_frame *icon_named(const wu_sheet *icons, const char *name) {
    for (int i = 0; icons && i < icons->clip_count; i++)
        if (wu_equal(icons->clips[i].name, name))
            return &icons->frames[icons->clips[i].steps[0].frame];
    return NULL;
}

static void choose_letter(const wu_typeface *type, wu_placed *placed, uint32_t character) {
    placed->letter = wu_letter_for(type, character);
    placed->advance = placed->letter.advance;
    placed->inked = true;
}

// All but its place, colour and cap.
static wu_placed letter_of(const wu_typeface *type, const wu_sheet *icons, const wu_mark *mark) {
    enum { OBJECT = 0xFFFC };
    if (mark->sort == WU_MARK_PAUSE) return (wu_placed){.steps = mark->steps};
    if (mark->sort == WU_MARK_PAGE) return (wu_placed){'\f'};
    bool is_icon = mark->sort == WU_MARK_ICON;
    wu_placed placed = {is_icon ? OBJECT : mark->character, .steps = 1};
    if (placed.character < ' ' && placed.character != '\n') placed.character = ' ';
    if (is_icon) placed.icon = icon_named(icons, mark->icon);
    if (placed.icon)
        placed.advance = (wu_icon_size(type, placed.icon).width + type->stroke) * WU_DOT;
    else if (wu_is_invisible(placed.character)) placed.steps = 0;
    else choose_letter(type, &placed, is_icon ? WU_NOT_UTF8 : placed.character);
    return placed;
}

static void gather_letters(wu_text_layout *layout, const wu_text_style *style, const char *text) {
    open_tags open = {.colors = {style->color}};
    wu_mark mark = {0};
    for (const char *at = text; *at;) {
        int offset = (int)(at - text);
        if (style->markup) wu_next_mark(&at, &mark);
        else mark.character = wu_next_character(&at);
        if (text[offset] == '\r') continue;
        if (mark.sort >= WU_MARK_COLOR && mark.sort < WU_MARK_ICON) {
            follow_tag(layout, &open, &mark);
            continue;
        }
        wu_placed placed = letter_of(&layout->type, style->icons, &mark);
        int count = layout->letters.count;
        if (placed.character < ' ' || count - open.cap_start == LONGEST_CAP)
            close_cap(layout, &open);
        placed.offset = offset;
        placed.color = open.colors[open.color_depth];
        placed.waves = open.waves > 0;
        placed.shakes = open.shakes > 0;
        placed.cap = open.cap;
        wu_placed *last = count ? &layout->letters.items[count - 1] : NULL;
        if (last && last->inked && placed.inked && !last->cap && !placed.cap)
            last->advance += wu_kerning(&layout->type, last->letter, placed.letter);
        *WU_PUSH(&layout->letters) = placed;
    }
    close_cap(layout, &open);
}

static bool ends_line(uint32_t character) {
    return character == '\n' || character == '\f';
}

static bool is_space(const wu_placed *letter) {
    return letter->character == ' ' && !letter->cap;
}

static bool continues_cap(const wu_placed *letter) {
    return letter->cap && !letter->cap_width;
}

// Ends at the last chance that fits, or within a word that is longer than a line.
static wu_text_line break_line(wu_text_layout *layout, int first, int room) {
    wu_placed *letters = layout->letters.items;
    int count = layout->letters.count, end = first, chance = first, whole = first, x = 0;
    uint32_t before = ' ', last = ' ';
    for (; end < count && !ends_line(letters[end].character); end++) {
        wu_placed *letter = &letters[end];
        letter->x = x;
        if (!letter->character) continue;
        uint32_t next = letter->cap ? 'A' : letter->character;
        int hyphen = last == WU_SOFT_HYPHEN ? wu_letter_for(&layout->type, '-').advance : 0;
        if (x && !continues_cap(letter)) {
            if (letter->advance) whole = end;
            if (x + hyphen <= room && wu_may_break(before, last, next)) chance = end;
        }
        if (whole > first && letter->advance && x + letter->advance > room) break;
        x += letter->advance;
        before = last;
        last = next;
    }
    bool full = end < count && !ends_line(letters[end].character);
    if (full) end = chance > first ? chance : whole;
    if (full && end == chance && letters[end - 1].character == WU_SOFT_HYPHEN)
        choose_letter(&layout->type, &letters[end - 1], '-');
    int next = end;
    while (full && next < count && (is_space(&letters[next]) || !letters[next].character)) next++;
    if (next < count && ends_line(letters[next].character)) next++;
    int width = end > first ? letters[end - 1].x + letters[end - 1].advance : 0;
    return (wu_text_line){first, end, next, .width = (width + WU_DOT - 1) / WU_DOT};
}

static void break_lines(wu_text_layout *layout, const wu_text_style *style) {
    int room = WIDEST, page = 0, on_page = 0, count = layout->letters.count;
    if (style->wrap_width > 0)
        room = (int)wu_min((int64_t)style->wrap_width / layout->type.zoom * WU_DOT, WIDEST);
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
    wu_text_layout layout = {.pages = 1, .length = text ? (int)strlen(text) : 0};
    wu_set_typeface(&layout.type, style->font ? style->font : &wu_pixel_font, style->extra_faces,
                    style->size, style->scale);
    int64_t spacing = style->line_spacing * (layout.type.crisp ? 1 : wu_max(style->scale, 1));
    layout.pitch = (int)wu_clamp(layout.type.line_height + spacing, 1, 1 << 16);
    if (text) gather_letters(&layout, style, text);
    break_lines(&layout, style);
    return layout;
}

void wu_text_layout_free(wu_text_layout *layout) {
    free(layout->letters.items);
    free(layout->lines.items);
}
