// The cells of loaded chunks. Nothing that is asked of them depends on what the cache holds.
#include "blocks/land/loaded.h"

#include <stdlib.h>

// It keeps this many beyond those that are loaded, for a rewind or a walk back.
enum { SPARE_CHUNKS = 32 };

static const char family[] = "cache", name[] = "land";

struct wu_land_cache {
    wu_cached_chunk *ring[WU_RING];
    int count, hand;
};

static void forget(wu_land_cache *cache, int place) {
    wu_cached_chunk *cached = cache->ring[place];
    if (!cached) return;
    free(cached->made.cells);
    free(cached->made.prefabs.items);
    free(cached->edited);
    free(cached->failure);
    free(cached);
    cache->ring[place] = NULL;
    cache->count--;
}

static void free_cache(void *cache) {
    for (int i = 0; i < WU_RING; i++) forget(cache, i);
    free(cache);
}

void wu_add_land_cache(wu_registry *registry) {
    wu_land_cache *cache = wu_alloc(sizeof *cache);
    wu_arena_defer(&registry->arena, free_cache, cache);
    wu_register(registry, family, name, cache);
}

wu_land_cache *wu_land_cache_in(const wu_registry *registry) {
    return (wu_land_cache *)wu_lookup(registry, family, name);
}

static void make_room(const wu_loaded_land *land) {
    wu_land_cache *cache = land->cache;
    while (cache->count > land->chunks.count + SPARE_CHUNKS) {
        cache->hand = (cache->hand + 1) % WU_RING;
        const wu_cached_chunk *cached = cache->ring[cache->hand];
        if (cached && !wu_loaded_chunk_at(land, cached->key)) forget(cache, cache->hand);
    }
}

static size_t size_of(const wu_cached_chunk *cached) {
    return sizeof(wu_cube) * WU_LAND_LAYER * (size_t)cached->height;
}

// Four cells at a time, and the same in any byte order.
static uint64_t hash_cells(const wu_cube *cells, int count) {
    uint64_t hash = 0;
    for (const wu_cube *at = cells; at < cells + count; at += 4)
        hash = wu_hash_mix(hash, (uint64_t)at[0] << 48 | (uint64_t)at[1] << 32 |
                                     (uint64_t)at[2] << 16 | at[3]);
    return hash;
}

static void find_top(wu_cached_chunk *cached) {
    static const wu_cube air[WU_LAND_LAYER];
    const wu_cube *cells = wu_cells_of(cached);
    while (cached->top &&
           !memcmp(cells + (ptrdiff_t)(cached->top - 1) * WU_LAND_LAYER, air, sizeof air))
        cached->top--;
}

static wu_cached_chunk *make(const wu_loaded_land *land, wu_chunk_key key) {
    wu_cached_chunk *cached = wu_alloc(sizeof *cached);
    *cached =
        (wu_cached_chunk){key, land->generator, land->seed, land->height, .top = land->height};
    cached->made.cells = wu_alloc(size_of(cached));
    wu_problems problems = {0};
    if (!wu_make_chunk(land->generator->data, (uint64_t)land->seed, key.x, key.z, &cached->made,
                       &problems)) {
        wu_buffer text = {0};
        const wu_problem *first = problems.items;
        if (first && first->place.path)
            wu_buffer_format(&text, "%s:%d: ", first->place.path, first->place.line);
        wu_buffer_format(&text, "%s", first ? first->message : "it has failed");
        cached->failure = text.bytes;
    }
    wu_problems_free(&problems);
    find_top(cached);
    cached->made_hash = hash_cells(cached->made.cells, cached->top * WU_LAND_LAYER);
    return cached;
}

// An edit above the land is one from before its generator was made lower.
static void apply(wu_cached_chunk *cached, wu_cube_edit edit) {
    int y = edit.index / WU_LAND_LAYER;
    if (y >= cached->height) return;
    if (!cached->edited)
        cached->edited = memcpy(wu_alloc(size_of(cached)), cached->made.cells, size_of(cached));
    cached->edited[edit.index] = edit.cube;
    cached->top = (int)wu_max(cached->top, y + 1);
}

void wu_edit_cached(wu_cached_chunk *cached, wu_cube_edit edit, uint64_t digest) {
    apply(cached, edit);
    cached->digest = digest;
    if (!edit.cube) find_top(cached);
}

static void put_together(wu_cached_chunk *cached, const wu_loaded_chunk *chunk) {
    free(cached->edited);
    cached->edited = NULL;
    cached->top = cached->height;
    cached->digest = chunk->digest;
    for (int i = 0; i < chunk->edits.count; i++) apply(cached, chunk->edits.items[i]);
    find_top(cached);
}

wu_cached_chunk *wu_cached(const wu_loaded_land *land, const wu_loaded_chunk *chunk) {
    int place = wu_ring_index(chunk->key);
    wu_cached_chunk *cached = land->cache->ring[place];
    if (!cached || !wu_same_chunk(cached->key, chunk->key) ||
        cached->generator != land->generator || cached->seed != land->seed ||
        cached->height != land->height) {
        forget(land->cache, place);
        make_room(land);
        cached = land->cache->ring[place] = make(land, chunk->key);
        land->cache->count++;
    }
    if (cached->digest != chunk->digest) put_together(cached, chunk);
    return cached;
}
