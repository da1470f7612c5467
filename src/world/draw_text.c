// Crisp text goes through a stencil, which gives it its outline and shadow. Smooth text is quads
// from the ink cache's pages, in a pass for each of shadow, outline and letters.
#include "world/draw_text.h"

#include "base/hash.h"
#include "world/draw_shapes.h"
#include "world/inks.h"
#include "world/stencil.h"
#include "world/text_layout.h"

enum { HALF_COVERED = 128, SHIFT_STEP = WU_DOT / 4, WIDEST_CAP = 8192 };

typedef enum { SHADOWS, OUTLINES, LETTERS, ICONS } pass;

typedef struct {
    wu_draw_list *list;
    wu_draw_style style;
    const wu_text_style *look;
    const wu_text_layout *layout;
    int64_t x, y;    // where dot 0, 0 is on the screen
    wu_bounds clip;  // in pixels
    wu_bounds shown; // in dots, with a margin
    wu_stencil stencil;
    pass pass;
} pen;

static wu_bounds clip_of(const wu_draw_list *list, wu_rect clip) {
    if (!clip.x && !clip.y && !clip.width && !clip.height)
        return (wu_bounds){0, 0, list->width, list->height};
    return (wu_bounds){wu_max(clip.x, 0), wu_max(clip.y, 0),
                       wu_min((int64_t)clip.x + clip.width, list->width),
                       wu_min((int64_t)clip.y + clip.height, list->height)};
}

// Stretches part of an image over a box, and keeps those of its pixels that are wholly in the clip.
static void put_picture(pen *pen, const wu_image *image, wu_rect source, wu_bounds box,
                        wu_color color) {
    int64_t width = box.right - box.left, height = box.bottom - box.top;
    if (width <= 0 || height <= 0) return;
    int64_t left = (wu_max(pen->clip.left - box.left, 0) * source.width + width - 1) / width;
    int64_t top = (wu_max(pen->clip.top - box.top, 0) * source.height + height - 1) / height;
    int64_t right = wu_min(pen->clip.right - box.left, width) * source.width / width;
    int64_t bottom = wu_min(pen->clip.bottom - box.top, height) * source.height / height;
    if (left >= right || top >= bottom) return;
    float across = (float)width / (float)source.width, down = (float)height / (float)source.height;
    wu_draw_style style = pen->style;
    style.image = image;
    *wu_draw_quad(pen->list, &style) = (wu_quad){.x = (float)box.left + (float)left * across,
                                                 .y = (float)box.top + (float)top * down,
                                                 .across_x = (float)(right - left) * across,
                                                 .down_y = (float)(bottom - top) * down,
                                                 .left = (uint16_t)(source.x + left),
                                                 .top = (uint16_t)(source.y + top),
                                                 .width = (uint16_t)(right - left),
                                                 .height = (uint16_t)(bottom - top),
                                                 .color = color};
}

static void stamp(wu_stencil *stencil, const wu_ink *ink, int64_t x, int64_t y, wu_color color) {
    for (int row = 0; row < ink->height; row++)
        for (int column = 0; column < ink->width; column++)
            if (ink->coverage[row * ink->width + column] >= HALF_COVERED)
                wu_stencil_set(stencil, x + ink->left + column, y + ink->top + row, color);
}

static void put_ink(pen *pen, wu_kept_ink *kept, int64_t x, int64_t y, wu_color color) {
    const wu_typeface *type = &pen->layout->type;
    if (type->crisp) {
        stamp(&pen->stencil, &kept->ink, x, y, color);
        return;
    }
    if (pen->pass != LETTERS) {
        color = pen->pass == SHADOWS ? pen->look->shadow : pen->look->outline;
        if (pen->look->outline.a) kept = wu_grown_ink(pen->list, kept, type->stroke);
    }
    const wu_ink *ink = &kept->ink;
    if (!ink->width || !color.a) return;
    int step = pen->pass == SHADOWS ? type->stroke : 0;
    x += pen->x + ink->left + step;
    y += pen->y + ink->top + step;
    wu_put_on_page(pen->list, kept);
    put_picture(pen, kept->page, (wu_rect){kept->x, kept->y, ink->width, ink->height},
                (wu_bounds){x, y, x + ink->width, y + ink->height}, color);
}

static void put_icon(pen *pen, const wu_placed *placed, int64_t x, int64_t baseline) {
    const wu_typeface *type = &pen->layout->type;
    wu_text_size size = wu_icon_size(type, placed->icon);
    int64_t zoom = type->zoom, left = pen->x + x * zoom;
    int64_t top = pen->y + (baseline - (type->cap_height + size.height) / 2) * zoom;
    put_picture(pen, &pen->look->icons->image, placed->icon->source,
                (wu_bounds){left, top, left + size.width * zoom, top + size.height * zoom},
                (wu_color){255, 255, 255, placed->color.a});
}

// By a third of the scale, so that a game of four greys gets no fifth.
static uint8_t shaded(uint8_t part) {
    return (uint8_t)wu_max(part - 85, 0);
}

static void put_cap(pen *pen, const wu_placed *placed, int64_t x, int64_t baseline) {
    const wu_typeface *type = &pen->layout->type;
    int height = wu_cap_height(type, placed->cap),
        width = (int)wu_min(placed->cap_width, WIDEST_CAP);
    int radius = placed->cap == WU_PAD_CAP ? height / 2 : type->stroke * 2;
    int64_t top = baseline - (type->cap_height + height) / 2;
    wu_kept_ink *cap = wu_cap_ink(pen->list, width, height, radius);
    wu_color color = placed->color,
             side = {shaded(color.r), shaded(color.g), shaded(color.b), color.a};
    if (placed->cap == WU_KEY_CAP) put_ink(pen, cap, x, top + type->stroke, side);
    put_ink(pen, cap, x, top, color);
}

static wu_color legible_on(wu_color cap) {
    bool is_light = cap.r * 3 + cap.g * 6 + cap.b > 1100;
    return is_light ? (wu_color){0, 0, 0, cap.a} : (wu_color){255, 255, 255, cap.a};
}

// Moves a letter that waves or shakes. All on one cap have the same `number`, and move together.
static void disturb(const pen *pen, const wu_placed *placed, int64_t number, int64_t *x,
                    int64_t *y) {
    static const int wave[] = {0, 2, 3, 4, 3, 2, 0, -2, -3, -4, -3, -2}; // in quarters
    if (!placed->waves && !placed->shakes) return;
    uint64_t beat = (uint64_t)wu_nearest_pixel(pen->look->milliseconds / 60);
    int stroke = pen->layout->type.stroke;
    if (placed->waves) *y += wave[(beat + (uint64_t)number * 11) % 12] * (stroke + 1) / 5;
    if (!placed->shakes) return;
    uint64_t chance = wu_hash_mix(wu_hash_mix(0, beat), (uint64_t)number);
    *x += (int64_t)(chance % (stroke + 1)) - stroke / 2;
    *y += (int64_t)((chance >> 32) % (stroke + 1)) - stroke / 2;
}

static void put_letter(pen *pen, const wu_placed *placed, int64_t number, int64_t x, int64_t y) {
    const wu_typeface *type = &pen->layout->type;
    int reach = type->size * 2 + placed->cap_width + placed->advance / WU_DOT;
    int along = placed->x + placed->inset;
    if (x + along / WU_DOT + reach < pen->shown.left ||
        x + along / WU_DOT - reach > pen->shown.right)
        return;
    disturb(pen, placed, number, &x, &y);
    if (pen->pass == ICONS) {
        if (placed->icon) put_icon(pen, placed, x + along / WU_DOT, y);
        return;
    }
    if (placed->cap_width) put_cap(pen, placed, x + placed->x / WU_DOT, y);
    if (!placed->inked || placed->character == ' ' || (placed->cap && pen->pass != LETTERS)) return;
    int shift = type->crisp ? 0 : along % WU_DOT / SHIFT_STEP * SHIFT_STEP;
    put_ink(pen, wu_letter_ink(pen->list, type, placed->letter, shift), x + along / WU_DOT, y,
            placed->cap ? legible_on(placed->color) : placed->color);
}

static void put_lines(pen *pen, pass pass) {
    const wu_text_layout *layout = pen->layout;
    int64_t steps = 0, reach = layout->type.size * 2;
    pen->pass = pass;
    for (int row = 0; row < layout->lines.count; row++) {
        const wu_text_line *line = &layout->lines.items[row];
        int64_t baseline = (int64_t)row * layout->pitch + layout->type.baseline;
        bool shows = baseline + reach > pen->shown.top && baseline - reach < pen->shown.bottom;
        for (int i = line->first; i < line->next; i++) {
            steps += layout->letters.items[i].steps;
            if (pen->look->revealing && steps > pen->look->revealed) return;
            if (shows && i < line->end)
                put_letter(pen, &layout->letters.items[i], steps, line->left, baseline);
        }
    }
}

// The dots that the text may touch and the clip may show.
static wu_bounds shown_dots(const pen *pen) {
    const wu_text_layout *layout = pen->layout;
    int64_t zoom = layout->type.zoom, overhang = layout->type.size / 2, edge = 3;
    wu_bounds ink = {.bottom = (int64_t)(layout->lines.count - 1) * layout->pitch +
                               layout->type.line_height};
    for (int row = 0; row < layout->lines.count; row++) {
        ink.left = wu_min(ink.left, layout->lines.items[row].left);
        ink.right =
            wu_max(ink.right, layout->lines.items[row].left + layout->lines.items[row].width);
    }
    return (wu_bounds){wu_max(ink.left - overhang, (pen->clip.left - pen->x) / zoom - edge),
                       wu_max(ink.top - overhang, (pen->clip.top - pen->y) / zoom - edge),
                       wu_min(ink.right + overhang, (pen->clip.right - pen->x) / zoom + edge),
                       wu_min(ink.bottom + overhang, (pen->clip.bottom - pen->y) / zoom + edge)};
}

static void draw_layout(pen *pen) {
    const wu_text_style *look = pen->look;
    if (pen->layout->type.crisp) {
        pen->stencil = wu_stencil_open(pen->shown);
        put_lines(pen, LETTERS);
        wu_stencil_outline(&pen->stencil, look->outline);
        wu_stencil_shadow(&pen->stencil, look->shadow);
        wu_stencil_finish(&pen->stencil, pen->list, &pen->style, pen->x, pen->y,
                          pen->layout->type.zoom, pen->clip);
    } else {
        if (look->shadow.a) put_lines(pen, SHADOWS);
        if (look->outline.a) put_lines(pen, OUTLINES);
        put_lines(pen, LETTERS);
    }
    if (look->icons) put_lines(pen, ICONS);
}

void wu_draw_text(wu_draw_list *list, const wu_draw_style *style, const wu_text_style *text_style,
                  float x, float y, const char *text) {
    wu_text_layout layout = wu_lay_out_text(text_style, text);
    pen pen = {list,
               *style,
               text_style,
               &layout,
               wu_nearest_pixel(x),
               wu_nearest_pixel(y),
               clip_of(list, text_style->clip)};
    pen.shown = shown_dots(&pen);
    if (pen.shown.left < pen.shown.right && pen.shown.top < pen.shown.bottom) draw_layout(&pen);
    wu_text_layout_free(&layout);
}
