#include "world/draw_shapes.h"

#include <math.h>

enum { FARTHEST_PIXEL = 1 << 29 };

typedef struct {
    int64_t left, top, width, height;
} area;

int64_t wu_nearest_pixel(double place) {
    if (!(place > -FARTHEST_PIXEL)) return -FARTHEST_PIXEL;
    return place < FARTHEST_PIXEL ? (int64_t)floor(place + 0.5) : FARTHEST_PIXEL;
}

void wu_fill_pixels(wu_draw_list *list, const wu_draw_style *style, int64_t left, int64_t top,
                    int64_t right, int64_t bottom, wu_color color) {
    left = wu_max(left, 0);
    top = wu_max(top, 0);
    right = wu_min(right, list->width);
    bottom = wu_min(bottom, list->height);
    if (left >= right || top >= bottom || !color.a) return;
    wu_draw_style plain = *style;
    plain.image = NULL;
    *wu_draw_quad(list, &plain) = (wu_quad){.x = (float)left,
                                            .y = (float)top,
                                            .across_x = (float)(right - left),
                                            .down_y = (float)(bottom - top),
                                            .width = 1,
                                            .height = 1,
                                            .color = color};
}

// The size is rounded apart from the place, so that a moving shape keeps its size.
static area area_of(float x, float y, float width, float height) {
    return (area){wu_nearest_pixel(width < 0 ? x + width : x),
                  wu_nearest_pixel(height < 0 ? y + height : y), wu_nearest_pixel(fabsf(width)),
                  wu_nearest_pixel(fabsf(height))};
}

// What a border leaves open. It has no width if the shape is filled.
static area hole_in(area outer, float thickness) {
    int64_t border = wu_max(wu_nearest_pixel(thickness), 1);
    if (!(thickness > 0) || border * 2 >= wu_min(outer.width, outer.height)) return (area){0};
    return (area){outer.left + border, outer.top + border, outer.width - border * 2,
                  outer.height - border * 2};
}

void wu_draw_rectangle(wu_draw_list *list, const wu_draw_style *style, float x, float y,
                       float width, float height, float thickness, wu_color color) {
    area outer = area_of(x, y, width, height), hole = hole_in(outer, thickness);
    int64_t right = outer.left + outer.width, bottom = outer.top + outer.height;
    if (!hole.width) {
        wu_fill_pixels(list, style, outer.left, outer.top, right, bottom, color);
        return;
    }
    int64_t hole_bottom = hole.top + hole.height;
    wu_fill_pixels(list, style, outer.left, outer.top, right, hole.top, color);
    wu_fill_pixels(list, style, outer.left, hole.top, hole.left, hole_bottom, color);
    wu_fill_pixels(list, style, hole.left + hole.width, hole.top, right, hole_bottom, color);
    wu_fill_pixels(list, style, outer.left, hole_bottom, right, bottom, color);
}

// How many pixels of a row lie outside the ellipse on each side; -1 if the row misses it.
static int64_t margin_of(area ellipse, int64_t row) {
    if (row < ellipse.top || row >= ellipse.top + ellipse.height) return -1;
    double down = (double)(2 * (row - ellipse.top) + 1 - ellipse.height) / (double)ellipse.height;
    int64_t margin = wu_nearest_pixel((1 - sqrt(1 - down * down)) * (double)ellipse.width / 2);
    return wu_min(margin, (ellipse.width - 1) / 2);
}

// The same for the hole, counted from the outer ellipse's box. It stops short of the outer edge in
// the rows above and below, or else a thin border would have gaps where it runs flat.
static int64_t hole_margin_of(area outer, area hole, int64_t row) {
    int64_t margin = margin_of(hole, row);
    if (margin < 0) return -1;
    margin = wu_max(margin + hole.left - outer.left, margin_of(outer, row) + 1);
    margin = wu_max(margin, wu_max(margin_of(outer, row - 1), margin_of(outer, row + 1)));
    return margin * 2 < outer.width ? margin : -1;
}

void wu_draw_ellipse(wu_draw_list *list, const wu_draw_style *style, float x, float y, float width,
                     float height, float thickness, wu_color color) {
    area outer = area_of(x, y, width, height), hole = hole_in(outer, thickness);
    int64_t left = outer.left, right = outer.left + outer.width;
    if (outer.width <= 0 || right <= 0 || left >= list->width) return;
    int64_t end = wu_min(outer.top + outer.height, list->height);
    for (int64_t row = wu_max(outer.top, 0), next; row < end; row = next) {
        int64_t margin = margin_of(outer, row), inner = hole_margin_of(outer, hole, row);
        next = row + 1;
        while (next < end && margin_of(outer, next) == margin &&
               hole_margin_of(outer, hole, next) == inner)
            next++;
        if (inner < 0) {
            wu_fill_pixels(list, style, left + margin, row, right - margin, next, color);
        } else {
            wu_fill_pixels(list, style, left + margin, row, left + inner, next, color);
            wu_fill_pixels(list, style, right - inner, row, right - margin, next, color);
        }
    }
}

// A line as seen along its longer axis, in the rising direction.
typedef struct {
    int64_t along, across, length, rise;
} slope;

static int64_t across_at(slope line, int64_t along) {
    if (!line.length) return line.across;
    return line.across +
           wu_divide_down(2 * (along - line.along) * line.rise + line.length, 2 * line.length);
}

void wu_draw_line(wu_draw_list *list, const wu_draw_style *style, float x0, float y0, float x1,
                  float y1, float thickness, wu_color color) {
    wu_draw_dashed_line(list, style, (wu_pair){x0, y0}, (wu_pair){x1, y1}, thickness, color,
                        &(wu_dashes){0});
}

static bool is_in_dash(const wu_dashes *dashes, int64_t way) {
    if (dashes->length <= 0) return true;
    int64_t period = dashes->length + dashes->gap, at = dashes->travelled + way;
    return at - wu_divide_down(at, period) * period < dashes->length;
}

void wu_draw_dashed_line(wu_draw_list *list, const wu_draw_style *style, wu_pair start, wu_pair to,
                         float thickness, wu_color color, wu_dashes *dashes) {
    int64_t x = wu_nearest_pixel(start.x), y = wu_nearest_pixel(start.y);
    int64_t right = wu_nearest_pixel(to.x) - x, down = wu_nearest_pixel(to.y) - y;
    bool steep = wu_abs(down) > wu_abs(right);
    slope line = steep ? (slope){y, x, down, right} : (slope){x, y, right, down};
    int64_t first = line.along;
    if (line.length < 0)
        line = (slope){line.along + line.length, line.across + line.rise, -line.length, -line.rise};
    // A slanting line needs a longer cut across the axis to be as thick.
    double slant = line.length ? (double)line.rise / (double)line.length : 0;
    int64_t cut = wu_max(wu_nearest_pixel(thickness * sqrt(1 + slant * slant)), 1);

    int64_t end = wu_min(line.along + line.length + 1, steep ? list->height : list->width);
    for (int64_t along = wu_max(line.along, 0), next; along < end; along = next) {
        int64_t across = across_at(line, along), from = across - cut / 2;
        next = along + 1;
        bool shows = is_in_dash(dashes, wu_abs(along - first));
        while (next < end && across_at(line, next) == across &&
               is_in_dash(dashes, wu_abs(next - first)) == shows)
            next++;
        if (!shows) continue;
        if (steep) wu_fill_pixels(list, style, from, along, from + cut, next, color);
        else wu_fill_pixels(list, style, along, from, next, from + cut, color);
    }
    dashes->travelled += line.length;
}
