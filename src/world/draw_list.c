#include "world/draw_list.h"

#include "base/sort.h"
#include "world/ink_cache.h"

#include <stdlib.h>
#include <string.h>

void wu_draw_begin(wu_draw_list *list, int width, int height, wu_color background) {
    list->width = width;
    list->height = height;
    list->background = background;
    list->quads.count = list->batches.count = 0;
    wu_trim_inks(list);
}

void wu_draw_prepare(wu_draw_list *list, const wu_draw_style *style) {
    WU_RESERVE(&list->quads, list->quads.count + 1);
    int count = list->batches.count;
    if (!count || !wu_same_style(&list->batches.items[count - 1].style, style))
        *WU_PUSH(&list->batches) = (wu_batch){*style, list->quads.count, 0};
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
    wu_batch *batches = list->batches.items;
    int count = list->batches.count, kept = 0;
    WU_RESERVE(&list->spare_batches, count);
    wu_sort(batches, count, sizeof *batches, compare_batches, list->spare_batches.items);
    bool moved = false;
    for (int i = 1; i < count; i++) moved |= batches[i].first < batches[i - 1].first;
    if (moved) gather_quads(list);

    for (int i = 0; i < count; i++) {
        if (kept && batches[kept - 1].style.image == batches[i].style.image &&
            batches[kept - 1].style.additive == batches[i].style.additive)
            batches[kept - 1].count += batches[i].count;
        else batches[kept++] = batches[i];
    }
    list->batches.count = kept;
}

void wu_draw_list_free(wu_draw_list *list) {
    wu_forget_inks(list);
    free(list->quads.items);
    free(list->spare_quads.items);
    free(list->batches.items);
    free(list->spare_batches.items);
    *list = (wu_draw_list){0};
}
