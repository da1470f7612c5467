#include "world/stencil.h"

#include "world/draw_shapes.h"

#include <stdlib.h>
#include <string.h>

wu_stencil wu_stencil_open(wu_bounds dots) {
    wu_stencil stencil = {dots.left, dots.top, (int)wu_max(dots.right - dots.left, 0),
                          (int)wu_max(dots.bottom - dots.top, 0)};
    stencil.dots = wu_alloc(((size_t)stencil.width * stencil.height + 1) * sizeof(wu_color));
    return stencil;
}

// Spreads each full dot over the empty ones that are from `from` to 1 away on both axes.
static void spread(wu_stencil *stencil, wu_color color, int from) {
    if (!color.a) return;
    int width = stencil->width, height = stencil->height;
    size_t size = ((size_t)width * height + 1) * sizeof(wu_color);
    wu_color *before = memcpy(wu_alloc(size), stencil->dots, size);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            if (!before[(size_t)y * width + x].a) continue;
            for (int64_t row = wu_max(y + from, 0); row <= y + 1 && row < height; row++)
                for (int64_t column = wu_max(x + from, 0); column <= x + 1 && column < width;
                     column++)
                    if (!before[row * width + column].a)
                        stencil->dots[row * width + column] = color;
        }
    free(before);
}

void wu_stencil_outline(wu_stencil *stencil, wu_color color) {
    spread(stencil, color, -1);
}

void wu_stencil_shadow(wu_stencil *stencil, wu_color color) {
    spread(stencil, color, 1);
}

static int run_of(const wu_color *dots, int most, wu_color color) {
    int run = 0;
    while (run < most && memcmp(&dots[run], &color, sizeof color) == 0) run++;
    return run;
}

void wu_stencil_finish(wu_stencil *stencil, wu_draw_list *list, const wu_draw_style *style,
                       int64_t x, int64_t y, int zoom, wu_bounds clip) {
    int width = stencil->width;
    x += stencil->left * zoom;
    y += stencil->top * zoom;
    for (int64_t row = 0; row < stencil->height; row++)
        for (int64_t column = 0; column < width; column++) {
            wu_color *dot = &stencil->dots[row * width + column], color = *dot;
            if (!color.a) continue;
            // Each run in a row grows down as far as it can.
            int run = run_of(dot, width - (int)column, color);
            int64_t bottom = row;
            for (; bottom < stencil->height; bottom++) {
                wu_color *below = dot + (bottom - row) * width;
                if (run_of(below, run, color) < run) break;
                memset(below, 0, (size_t)run * sizeof color);
            }
            wu_fill_pixels(list, style, wu_max(x + column * zoom, clip.left),
                           wu_max(y + row * zoom, clip.top),
                           wu_min(x + (column + run) * zoom, clip.right),
                           wu_min(y + bottom * zoom, clip.bottom), color);
        }
    free(stencil->dots);
}
