#include "world/lens.h"

#include <math.h>

// wu_draw_quad compares only styles, so a change of lens starts the next batch here.
static void use_lens(wu_draw_list *list, wu_lens lens) {
    if (lens.zoomed == list->lens.zoomed && lens.mask == list->lens.mask) return;
    list->lens = lens;
    list->width = list->screen_width;
    list->height = list->screen_height;
    if (lens.zoomed) {
        list->width = (int)ceilf((float)list->width / list->zoom + list->inset.x);
        list->height = (int)ceilf((float)list->height / list->zoom + list->inset.y);
    }
    if (!list->batches.count) return;
    wu_batch last = list->batches.items[list->batches.count - 1];
    list->batches.count -= !last.count;
    *WU_PUSH(&list->batches) = (wu_batch){last.style, list->quads.count, 0, lens};
}

void wu_draw_in_world(wu_draw_list *list, bool in_world) {
    use_lens(list, (wu_lens){in_world && list->zoom != 1});
}

void wu_set_mask(wu_draw_list *list, wu_mask mask) {
    const wu_mask *last = list->masks.count ? &list->masks.items[list->masks.count - 1] : NULL;
    if (!last || last->outside != mask.outside ||
        memcmp(&last->area, &mask.area, sizeof mask.area) != 0) {
        if (list->masks.count == UINT16_MAX) return;
        *WU_PUSH(&list->masks) = mask;
    }
    use_lens(list, (wu_lens){list->lens.zoomed, (uint16_t)list->masks.count});
}

// The bias keeps edges that lie just on a half from going both ways by the error of a float.
static float zoomed_edge(float place, float inset, float zoom) {
    return (float)floor(((double)place - inset) * zoom + 0.501);
}

wu_pair wu_zoomed(const wu_draw_list *list, wu_pair place) {
    return (wu_pair){zoomed_edge(place.x, list->inset.x, list->zoom),
                     zoomed_edge(place.y, list->inset.y, list->zoom)};
}

// Its corners go to whole pixels if it is upright or turned by a quarter, as tiles are.
static void zoom_quad(const wu_draw_list *list, wu_quad *quad) {
    if ((quad->across_y == 0 && quad->down_x == 0) || (quad->across_x == 0 && quad->down_y == 0)) {
        wu_pair at = wu_zoomed(list, (wu_pair){quad->x, quad->y});
        wu_pair right =
            wu_zoomed(list, (wu_pair){quad->x + quad->across_x, quad->y + quad->across_y});
        wu_pair below = wu_zoomed(list, (wu_pair){quad->x + quad->down_x, quad->y + quad->down_y});
        quad->x = at.x;
        quad->y = at.y;
        quad->across_x = right.x - at.x;
        quad->across_y = right.y - at.y;
        quad->down_x = below.x - at.x;
        quad->down_y = below.y - at.y;
        return;
    }
    quad->x = (quad->x - list->inset.x) * list->zoom;
    quad->y = (quad->y - list->inset.y) * list->zoom;
    quad->across_x *= list->zoom;
    quad->across_y *= list->zoom;
    quad->down_x *= list->zoom;
    quad->down_y *= list->zoom;
}

void wu_resolve_lenses(wu_draw_list *list) {
    if (list->zoom == 1 && !list->masks.count) return;
    wu_draw_in_world(list, false);
    int kept = 0;
    for (int i = 0; i < list->batches.count; i++) {
        wu_batch batch = list->batches.items[i];
        for (int j = 0; batch.lens.zoomed && j < batch.count; j++)
            zoom_quad(list, &list->quads.items[batch.first + j]);
        batch.lens.zoomed = false;
        if (batch.count) list->batches.items[kept++] = batch;
    }
    list->batches.count = kept;
}

int wu_open_areas(const wu_draw_list *list, const wu_mask *mask, wu_rect areas[4]) {
    wu_rect hole = mask->area;
    areas[0] = hole;
    if (!mask->outside) return 1;
    int right = hole.x + hole.width, bottom = hole.y + hole.height;
    areas[0] = (wu_rect){0, 0, list->width, hole.y};
    areas[1] = (wu_rect){0, hole.y, hole.x, hole.height};
    areas[2] = (wu_rect){right, hole.y, list->width - right, hole.height};
    areas[3] = (wu_rect){0, bottom, list->width, list->height - bottom};
    return 4;
}
