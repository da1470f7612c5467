// A grid floor becomes two small pictures: its cells, and the light of its ripples. So a ripple
// costs nothing for each pixel of the screen, however many there are.
#include "blocks/space/grid_floor.h"

#include <math.h>
#include <string.h>

enum { FINEST = 6, MOST_LIGHT_TEXELS = 384 }; // along a cell, and along the floor

static wu_color blend(wu_color from, wu_color to, int share_of_256) {
    return (wu_color){(uint8_t)(from.r + (to.r - from.r) * share_of_256 / 256),
                      (uint8_t)(from.g + (to.g - from.g) * share_of_256 / 256),
                      (uint8_t)(from.b + (to.b - from.b) * share_of_256 / 256), 255};
}

static wu_color color_of(const wu_grid_floor *floor, int cell) {
    static const wu_color black = {0, 0, 0, 255};
    const wu_color *ramp = floor->ramp.count ? floor->ramp.items : &black;
    int last = (int)wu_max(floor->ramp.count - 1, 0);
    float above = wu_floor_value(floor, cell) - floor->low, range = floor->high - floor->low;
    float along = fminf(fmaxf(range != 0 ? above / range : (float)(above > 0), 0), 1) * (float)last;
    int stop = (int)along;
    wu_color own = wu_floor_color(floor, cell);
    return blend(
        blend(ramp[stop], ramp[wu_min(stop + 1, last)], (int)((along - (float)stop) * 256)), own,
        own.a + own.a / 128);
}

// A ring of light, in the texels of a picture: it rises ahead of its crest, and trails behind.
typedef struct {
    wu_pair at;
    float crest, ahead, behind;
    float strength;
    wu_color color;
} wave;

static void brighten(uint8_t *channel, uint8_t light, float share) {
    *channel += (uint8_t)((float)((255 - *channel) * light) * share / 255);
}

static void add_wave(wu_color *picture, int width, int height, const wave *it) {
    float outer = it->crest + it->ahead, inner = fmaxf(it->crest - it->behind, 0);
    int last_row = (int)fminf(it->at.y + outer, (float)height - 1);
    for (int row = (int)fmaxf(it->at.y - outer, 0); row <= last_row; row++) {
        float down = (float)row + 0.5f - it->at.y;
        float half = sqrtf(fmaxf(outer * outer - down * down, 0));
        int last = (int)fminf(it->at.x + half, (float)width - 1);
        for (int column = (int)fmaxf(it->at.x - half, 0); column <= last; column++) {
            float across = (float)column + 0.5f - it->at.x, squared = across * across + down * down;
            if (squared < inner * inner) continue;
            float past = sqrtf(squared) - it->crest;
            float level = fmaxf(past > 0 ? 1 - past / it->ahead : 1 + past / it->behind, 0);
            level = fminf(level * level * it->strength, 1);
            wu_color *texel = &picture[row * width + column];
            brighten(&texel->r, it->color.r, level);
            brighten(&texel->g, it->color.g, level);
            brighten(&texel->b, it->color.b, level);
        }
    }
}

// It is a fine ring, and the cells that it has just passed light up whole.
static void add_ripple(const wu_paving *paving, wu_color *cells, const wu_ripple *ripple,
                       float left) {
    int columns = paving->columns, rows = paving->rows;
    float fine = (float)paving->fineness, reach = ripple->radius / paving->cell_size;
    wave whole = {{ripple->at.x / paving->cell_size + (float)columns / 2,
                   ripple->at.y / paving->cell_size + (float)rows / 2},
                  reach * (1 - left * left),
                  0.8f,
                  1.2f + 0.25f * reach,
                  0.4f * ripple->strength * left * (float)ripple->color.a / 255,
                  ripple->color};
    add_wave(cells, columns, rows, &whole);
    add_wave(cells + (ptrdiff_t)columns * rows, columns * paving->fineness, rows * paving->fineness,
             &(wave){{whole.at.x * fine, whole.at.y * fine},
                     whole.crest * fine,
                     fmaxf(0.4f * fine, 2),
                     fmaxf((0.5f + 0.1f * reach) * fine, 2),
                     2.5f * whole.strength,
                     whole.color});
}

// From 1 as it starts to 0 or less once it is over.
static float left_of(const wu_frame *frame, const wu_ripple *ripple) {
    double age = fmax(frame->milliseconds / 1000 - (double)ripple->born / WU_TICK_RATE, 0);
    return ripple->seconds > 0 ? 1 - (float)age / ripple->seconds : 0;
}

void wu_draw_grid_floor(wu_frame *frame, const void *value, const wu_stance *stance) {
    const wu_grid_floor *floor = value;
    wu_draw_space *space = &frame->list->space;
    float side = (float)wu_to_double(floor->cell_size);
    wu_point middle = wu_translation_of(&stance->place);
    wu_point half = wu_point_of(side * (float)floor->columns / 2, 0, side * (float)floor->rows / 2);
    wu_paving paving = {wu_point_subtract(middle, half),
                        side,
                        floor->thickness,
                        floor->columns,
                        floor->rows,
                        .first_color = space->paving_colors.count,
                        .line_color = floor->line_color,
                        .line_width = floor->line_width,
                        .smoothing = floor->smoothing,
                        .emission = floor->emission};
    wu_extent extent = {paving.corner, wu_point_add(middle, half)};
    extent.min.y -= floor->thickness;
    if (!floor->visible || !wu_views_of(space, &extent, stance->views & WU_SEEN)) return;

    const wu_ripples *ripples = wu_get(stance->world, stance->entity, &wu_ripples_component);
    for (int i = 0; ripples && i < WU_MOST_RIPPLES; i++)
        if (left_of(frame, &ripples->items[i]) > 0)
            paving.fineness =
                (int)wu_min(MOST_LIGHT_TEXELS / wu_max(floor->columns, floor->rows), FINEST);
    int count = floor->columns * floor->rows, lights = count * paving.fineness * paving.fineness;
    WU_RESERVE(&space->paving_colors, paving.first_color + count + lights);
    space->paving_colors.count += count + lights;
    wu_color *cells = space->paving_colors.items + paving.first_color;
    for (int i = 0; i < count; i++) cells[i] = color_of(floor, i);
    memset(cells + count, 0, sizeof *cells * (size_t)lights);
    for (int i = 0; ripples && i < WU_MOST_RIPPLES; i++) {
        float left = left_of(frame, &ripples->items[i]);
        if (left > 0) add_ripple(&paving, cells, &ripples->items[i], left);
    }
    *WU_PUSH(&space->pavings) = paving;
}
