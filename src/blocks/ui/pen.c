// Boxes and pictures for widgets.
#include "blocks/ui/pen.h"

#include "world/draw_shapes.h"

static void fill(const wu_pen *pen, wu_rect box, wu_color color) {
    wu_fill_pixels(pen->list, &pen->style, box.x, box.y, box.x + box.width, box.y + box.height,
                   color);
}

void wu_fill(const wu_pen *pen, wu_rect box, wu_paint paint) {
    fill(pen, box, wu_color_of(pen->tree->theme, paint));
}

// One band of a box: `ends` of the edge's colour on either side, and the rest between.
static void draw_band(const wu_pen *pen, wu_rect band, int ends, wu_color edge, wu_color middle) {
    ends = (int)wu_min(ends, band.width / 2);
    fill(pen, (wu_rect){band.x, band.y, ends, band.height}, edge);
    fill(pen, (wu_rect){band.x + ends, band.y, band.width - 2 * ends, band.height}, middle);
    fill(pen, (wu_rect){band.x + band.width - ends, band.y, ends, band.height}, edge);
}

// In bands that do not overlap, so that it fades evenly.
static void draw_plain(const wu_pen *pen, wu_rect box, int corner, wu_color edge, wu_color middle) {
    int unit = pen->tree->scale, ends = edge.a ? unit : 0;
    int bands = (int)wu_min(wu_max(corner, edge.a > 0), box.height / 2 / unit);
    for (int i = 0; i < bands; i++) {
        int cut = (int)wu_max(corner - i, 0) * unit;
        wu_rect band = {box.x + cut, box.y + i * unit, box.width - 2 * cut, unit};
        if (band.width <= 0) continue;
        draw_band(pen, band, ends, edge, !i && edge.a ? edge : middle);
        band.y = box.y + box.height - (i + 1) * unit;
        draw_band(pen, band, ends, edge, !i && edge.a ? edge : middle);
    }
    draw_band(pen, (wu_rect){box.x, box.y + bands * unit, box.width, box.height - 2 * bands * unit},
              ends, edge, middle);
}

void wu_fill_rounded(const wu_pen *pen, wu_rect box, int corner, wu_paint paint) {
    draw_plain(pen, box, corner, (wu_color){0}, wu_color_of(pen->tree->theme, paint));
}

static void draw_part(const wu_pen *pen, const wu_image *image, wu_rect source, wu_rect to,
                      wu_color tint) {
    wu_draw_style style = pen->style;
    style.image = image;
    *wu_draw_quad(pen->list, &style) = (wu_quad){.x = (float)to.x,
                                                 .y = (float)to.y,
                                                 .across_x = (float)to.width,
                                                 .down_y = (float)to.height,
                                                 .left = (uint16_t)source.x,
                                                 .top = (uint16_t)source.y,
                                                 .width = (uint16_t)source.width,
                                                 .height = (uint16_t)source.height,
                                                 .color = tint};
}

void wu_draw_picture(const wu_pen *pen, const wu_image *image, wu_rect source, int x, int y,
                     int scale, wu_color tint) {
    if (source.width > 0 && source.height > 0)
        draw_part(pen, image, source, (wu_rect){x, y, source.width * scale, source.height * scale},
                  tint);
}

// Repeats the source over the box. One that is a single pixel across is stretched, to the same end.
static void tile(const wu_pen *pen, const wu_image *image, wu_rect source, wu_rect box) {
    if (source.width <= 0 || source.height <= 0) return;
    int unit = pen->tree->scale;
    int step_x = source.width == 1 ? box.width : source.width * unit;
    int step_y = source.height == 1 ? box.height : source.height * unit;
    for (int y = 0; y < box.height && box.y + y < pen->list->height; y += step_y)
        for (int x = 0; x < box.width && box.x + x < pen->list->width; x += step_x) {
            wu_rect to = {box.x + x, box.y + y, (int)wu_min(step_x, box.width - x),
                          (int)wu_min(step_y, box.height - y)};
            wu_rect from = {source.x, source.y,
                            (int)wu_min(source.width, (to.width + unit - 1) / unit),
                            (int)wu_min(source.height, (to.height + unit - 1) / unit)};
            draw_part(pen, image, from, to, WU_WHITE);
        }
}

static void draw_nine(const wu_pen *pen, wu_rect box, const wu_style *style) {
    const wu_sheet *sheet = style->sheet->data;
    wu_rect art = wu_source_of(pen->tree->world, sheet, style->frame);
    int unit = pen->tree->scale, shortest = (int)wu_min(art.width, art.height);
    int side = (int)wu_min(style->slice ? style->slice : shortest / 3, (shortest - 1) / 2);
    int drawn = (int)wu_min(side, wu_min(box.width, box.height) / 2 / unit), edge = drawn * unit;
    int from_x[] = {0, side, art.width - drawn}, widths[] = {drawn, art.width - 2 * side, drawn};
    int from_y[] = {0, side, art.height - drawn}, heights[] = {drawn, art.height - 2 * side, drawn};
    int to_x[] = {0, edge, box.width - edge, box.width};
    int to_y[] = {0, edge, box.height - edge, box.height};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            tile(pen, &sheet->image,
                 (wu_rect){art.x + from_x[x], art.y + from_y[y], widths[x], heights[y]},
                 (wu_rect){box.x + to_x[x], box.y + to_y[y], to_x[x + 1] - to_x[x],
                           to_y[y + 1] - to_y[y]});
}

void wu_draw_box(const wu_pen *pen, wu_rect box, const wu_style *style) {
    if (style->sheet) {
        draw_nine(pen, box, style);
        return;
    }
    const wu_theme *theme = pen->tree->theme;
    int unit = pen->tree->scale, cut = style->corner * unit;
    wu_fill(pen, (wu_rect){box.x + cut, box.y + box.height, box.width - 2 * cut, unit},
            style->shadow);
    draw_plain(pen, box, style->corner, wu_color_of(theme, style->border),
               wu_color_of(theme, style->fill));
}

void wu_draw_arrow(const wu_pen *pen, wu_rect box, int way, wu_paint paint) {
    int unit = pen->tree->scale;
    int left = box.x + (box.width / unit - WU_ARROW_WIDTH) / 2 * unit;
    int middle = box.y + box.height / unit / 2 * unit;
    for (int i = 0; i < WU_ARROW_WIDTH; i++) {
        int reach = way < 0 ? i : WU_ARROW_WIDTH - 1 - i;
        wu_fill(pen,
                (wu_rect){left + i * unit, middle - reach * unit, unit, (2 * reach + 1) * unit},
                paint);
    }
}

wu_rect wu_source_of(const wu_world *world, const wu_sheet *sheet, wu_name name) {
    const wu_clip *clip = name ? wu_clip_named(sheet, name) : NULL;
    if (!clip) return sheet->frames[0].source;
    wu_fixed time = wu_whole(wu_tick(world)) / WU_TICK_RATE;
    time %= wu_max(clip->steps[clip->step_count - 1].ends, 1);
    int step = 0;
    while (step + 1 < clip->step_count && clip->steps[step].ends <= time) step++;
    return sheet->frames[clip->steps[step].frame].source;
}

enum { LABEL_GAP = 6 };

static wu_words label_of(const wu_laid *laid) {
    return (wu_words){((const wu_control *)laid->data)->text};
}

static bool fit_side_by_side(const wu_widget_tree *tree, const wu_laid *laid, wu_size part,
                             int width) {
    int label = wu_measure_words(tree, laid, label_of(laid), 0).width;
    return !label || label + LABEL_GAP * tree->scale + part.width <= width;
}

wu_size wu_measure_control(const wu_widget_tree *tree, const wu_laid *laid, wu_size part,
                           int width) {
    wu_size label = wu_measure_words(tree, laid, label_of(laid), width);
    if (width && !fit_side_by_side(tree, laid, part, width))
        return (wu_size){width, label.height + part.height + tree->scale};
    return (wu_size){label.width + (label.width ? LABEL_GAP * tree->scale : 0) + part.width,
                     (int)wu_max(label.height, part.height)};
}

wu_rect wu_part_of_control(const wu_widget_tree *tree, const wu_laid *laid, wu_size part) {
    wu_rect box = wu_inside(laid);
    int spare = (box.height - part.height) / tree->scale;
    int down = fit_side_by_side(tree, laid, part, box.width) ? (spare + 1) / 2 : spare - 1;
    int width = label_of(laid).text ? (int)wu_min(part.width, box.width) : box.width;
    return (wu_rect){box.x + box.width - width, box.y + down * tree->scale, width, part.height};
}

wu_rect wu_draw_control(const wu_pen *pen, const wu_laid *laid, wu_size part) {
    wu_rect box = wu_inside(laid);
    if (!fit_side_by_side(pen->tree, laid, part, box.width))
        box.height -= part.height + pen->tree->scale;
    wu_draw_words(pen, laid, label_of(laid), box, WU_ALIGN_LEFT);
    return wu_part_of_control(pen->tree, laid, part);
}
