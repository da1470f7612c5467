#include "world/draw_list.h"

#include "base/sort.h"
#include "world/ink_cache.h"
#include "world/lens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void wu_draw_begin(wu_draw_list *list, int width, int height, wu_color background) {
    list->width = list->screen_width = width;
    list->height = list->screen_height = height;
    list->lens = (wu_lens){0};
    list->zoom = 1;
    list->inset = (wu_pair){0};
    list->background = background;
    list->quads.count = list->batches.count = list->masks.count = 0;
    wu_trim_inks(list);
    wu_clear_space(&list->space);
    wu_draw_effects *effects = &list->effects;
    effects->on = effects->lacks_targets = false;
    effects->palette_count = 0;
    effects->dither = effects->darkness = 0;
    effects->unlit_depth = WU_UNLIT_DEPTH;
    effects->target_count = WU_FIRST_TARGET;
    effects->shaders.count = effects->of_layers.count = effects->of_batches.count = 0;
}

void wu_draw_prepare(wu_draw_list *list, const wu_draw_style *style) {
    WU_RESERVE(&list->quads, list->quads.count + 1);
    int count = list->batches.count;
    if (!count || !wu_same_style(&list->batches.items[count - 1].style, style))
        *WU_PUSH(&list->batches) = (wu_batch){*style, list->quads.count, 0, list->lens};
}

void wu_cover_screen(wu_draw_list *list, const wu_draw_style *style, wu_color color) {
    *wu_draw_quad(list, style) =
        (wu_quad){.across_x = (float)list->width, .down_y = (float)list->height, .color = color};
}

// With palettes, the background may be a key colour, and shifts and shadows must be carried out
// before anything translucent is laid over them.
static void add_reworking(wu_draw_list *list) {
    const wu_draw_effects *effects = &list->effects;
    bool early = effects->darkness > 0, late = false, has_palettes = effects->palette_count > 0;
    for (int i = 0; i < list->batches.count; i++) {
        const wu_draw_style *style = &list->batches.items[i].style;
        if (style->look.blend != WU_BLEND_SHADOW) continue;
        *(style->depth < effects->unlit_depth ? &early : &late) = true;
    }
    if (has_palettes && !list->space.eye.on)
        wu_cover_screen(list, &(wu_draw_style){NULL, INT32_MIN, -INFINITY}, list->background);
    wu_draw_style darkness = {NULL, effects->unlit_depth, -INFINITY,
                              .look.blend = WU_BLEND_DARKNESS};
    wu_draw_style last = {NULL, INT32_MAX, INFINITY, .look.blend = WU_BLEND_LAST};
    if (early || has_palettes) wu_cover_screen(list, &darkness, WU_WHITE);
    if (late || has_palettes) wu_cover_screen(list, &last, WU_WHITE);
}

// A quad that reworks the screen must see what the one before it has left.
static bool can_join(const wu_batch *first, const wu_batch *second) {
    const wu_draw_style *a = &first->style, *b = &second->style;
    return first->lens.mask == second->lens.mask && a->image == b->image && wu_same_manner(a, b) &&
           a->look.blend < WU_BLEND_DARKNESS;
}

static int compare_batches(const void *first, const void *second) {
    const wu_draw_style *a = &((const wu_batch *)first)->style;
    const wu_draw_style *b = &((const wu_batch *)second)->style;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void gather_quads(wu_draw_list *list) {
    WU_RESERVE(&list->spare_quads, list->quads.count);
    int next = 0;
    for (int i = 0; i < list->batches.count; i++) {
        wu_batch *batch = &list->batches.items[i];
        memcpy(list->spare_quads.items + next, list->quads.items + batch->first,
               (size_t)batch->count * sizeof(wu_quad));
        batch->first = next;
        next += batch->count;
    }
    wu_draw_list before = *list;
    list->quads = before.spare_quads;
    list->quads.count = next;
    list->spare_quads = before.quads;
}

void wu_draw_finish(wu_draw_list *list) {
    wu_resolve_lenses(list);
    wu_finish_space(&list->space);
    if (list->effects.on) add_reworking(list);
    wu_batch *batches = list->batches.items;
    int count = list->batches.count, kept = 0;
    WU_RESERVE(&list->spare_batches, count);
    wu_sort(batches, count, sizeof *batches, compare_batches, list->spare_batches.items);
    bool moved = false;
    for (int i = 1; i < count; i++) moved |= batches[i].first < batches[i - 1].first;
    if (moved) gather_quads(list);

    for (int i = 0; i < count; i++) {
        if (kept && can_join(&batches[kept - 1], &batches[i]))
            batches[kept - 1].count += batches[i].count;
        else batches[kept++] = batches[i];
    }
    list->batches.count = kept;
}

void wu_draw_list_free(wu_draw_list *list) {
    wu_forget_inks(list);
    wu_free_space(&list->space);
    free(list->quads.items);
    free(list->spare_quads.items);
    free(list->batches.items);
    free(list->spare_batches.items);
    free(list->masks.items);
    free((void *)list->effects.shaders.items);
    free(list->effects.of_layers.items);
    free(list->effects.of_batches.items);
    *list = (wu_draw_list){0};
}
