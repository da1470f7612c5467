#include "world/ink_cache.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

// A page goes to the graphics card again whenever it gains a letter, so pages are small.
enum { PAGE_SIDE = 256, BUCKETS = 1024, BUDGET = 16 << 20 };

typedef struct entry {
    wu_kept_ink kept;
    struct entry *next;
} entry;

struct wu_ink_cache {
    wu_arena arena;
    size_t bytes;
    entry *buckets[BUCKETS];
    wu_image *page; // the one being filled, shelf by shelf
    wu_color *pixels;
    int x, y, shelf_height;
};

static void *take(struct wu_ink_cache *cache, size_t size) {
    cache->bytes += size;
    return wu_arena_alloc(&cache->arena, size);
}

wu_kept_ink *wu_find_ink(const wu_draw_list *list, uint64_t key) {
    for (entry *one = list->inks ? list->inks->buckets[key % BUCKETS] : NULL; one; one = one->next)
        if (one->kept.key == key) return &one->kept;
    return NULL;
}

wu_kept_ink *wu_keep_ink(wu_draw_list *list, uint64_t key, wu_ink ink) {
    if (!list->inks) list->inks = wu_alloc(sizeof *list->inks);
    size_t size = (size_t)ink.width * ink.height;
    if (size) ink.coverage = memcpy(take(list->inks, size), ink.coverage, size);
    entry *added = take(list->inks, sizeof *added), **bucket = &list->inks->buckets[key % BUCKETS];
    *added = (entry){{key, ink}, *bucket};
    *bucket = added;
    return &added->kept;
}

static void make_room(struct wu_ink_cache *cache, int width, int height) {
    if (cache->page && cache->x + width > cache->page->width) {
        cache->y += cache->shelf_height;
        cache->x = cache->shelf_height = 0;
    }
    if (cache->page && width <= cache->page->width && cache->y + height <= cache->page->height)
        return;
    width = (int)wu_max(width, PAGE_SIDE);
    height = (int)wu_max(height, PAGE_SIDE);
    cache->pixels = take(cache, (size_t)width * height * sizeof(wu_color));
    cache->page = take(cache, sizeof(wu_image));
    *cache->page = (wu_image){width, height, cache->pixels};
    cache->x = cache->y = cache->shelf_height = 0;
}

void wu_put_on_page(wu_draw_list *list, wu_kept_ink *kept) {
    if (kept->page) return;
    struct wu_ink_cache *cache = list->inks;
    const wu_ink *ink = &kept->ink;
    make_room(cache, ink->width, ink->height);
    for (int y = 0; y < ink->height; y++)
        for (int x = 0; x < ink->width; x++)
            cache->pixels[(cache->y + y) * cache->page->width + cache->x + x] =
                (wu_color){255, 255, 255, ink->coverage[y * ink->width + x]};
    cache->page->key = wu_hash_mix(cache->page->key, kept->key);
    kept->page = cache->page;
    kept->x = cache->x;
    kept->y = cache->y;
    cache->x += ink->width;
    cache->shelf_height = (int)wu_max(cache->shelf_height, ink->height);
}

void wu_forget_inks(wu_draw_list *list) {
    if (list->inks) wu_arena_free(&list->inks->arena);
    free(list->inks);
    list->inks = NULL;
}

void wu_trim_inks(wu_draw_list *list) {
    if (list->inks && list->inks->bytes > BUDGET) wu_forget_inks(list);
}
