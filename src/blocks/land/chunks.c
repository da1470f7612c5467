// The table of loaded chunks, and reading and writing their cells.
#include "blocks/land/loaded.h"

wu_loaded_land *wu_loaded_land_of(const wu_world *world) {
    wu_loaded_land *land = wu_get(world, wu_scene_entity(world), &wu_loaded_land_component);
    return land && land->ring ? land : NULL;
}

wu_loaded_chunk *wu_add_chunk(wu_world *world, wu_loaded_land *land, wu_chunk_key key) {
    if (!WU_WORLD_RESERVE(world, &land->chunks, land->chunks.count + 1)) return NULL;
    wu_loaded_chunk *chunk = &land->chunks.items[land->chunks.count++];
    *chunk = (wu_loaded_chunk){key};
    land->ring[wu_ring_index(key)] = (int16_t)land->chunks.count;
    return chunk;
}

void wu_drop_chunk(wu_world *world, wu_loaded_land *land, wu_loaded_chunk *chunk) {
    wu_loaded_chunk *last = &land->chunks.items[--land->chunks.count];
    wu_world_resize(world, chunk->edits.items, 0);
    wu_world_resize(world, chunk->gone.items, 0);
    land->ring[wu_ring_index(last->key)] = (int16_t)(chunk - land->chunks.items + 1);
    land->ring[wu_ring_index(chunk->key)] = 0;
    *chunk = *last;
}

// The first edit that is not before this cell.
static int find_edit(const wu_loaded_chunk *chunk, int index) {
    int low = 0, high = chunk->edits.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (chunk->edits.items[middle].index < index) low = middle + 1;
        else high = middle;
    }
    return low;
}

// A cube that is put back as it was made is no edit, so the chunk can become untouched again.
void wu_write_cube(wu_world *world, const wu_loaded_land *land, wu_loaded_chunk *chunk, int index,
                   wu_cube cube) {
    wu_cached_chunk *cached = wu_cached(land, chunk);
    if (wu_cells_of(cached)[index] == cube ||
        !WU_WORLD_RESERVE(world, &chunk->edits, chunk->edits.count + 1))
        return;
    int before = find_edit(chunk, index);
    wu_cube_edit *at = chunk->edits.items + before, edit = {(uint16_t)index, cube};
    int had = before < chunk->edits.count && at->index == index;
    int has = cached->made.cells[index] != cube;
    if (had) chunk->digest -= wu_hash_edit(wu_kinds_of(land), *at);
    memmove(at + has, at + had, sizeof *at * (size_t)(chunk->edits.count - before - had));
    chunk->edits.count += has - had;
    if (has) {
        *at = edit;
        chunk->digest += wu_hash_edit(wu_kinds_of(land), edit);
    }
    wu_edit_cached(cached, edit, chunk->digest);
}

bool wu_is_gone(const wu_loaded_chunk *chunk, int32_t number) {
    for (int i = 0; i < chunk->gone.count; i++)
        if (chunk->gone.items[i] == number) return true;
    return false;
}

void wu_note_gone(wu_world *world, wu_loaded_chunk *chunk, int32_t number) {
    if (!wu_is_gone(chunk, number) && WU_WORLD_RESERVE(world, &chunk->gone, chunk->gone.count + 1))
        chunk->gone.items[chunk->gone.count++] = number;
}

bool wu_view_chunk(const wu_world *world, wu_chunk_key key, wu_chunk_view *view) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    const wu_loaded_chunk *chunk = wu_loaded_chunk_at(land, key);
    if (!chunk) return false;
    const wu_cached_chunk *cached = wu_cached(land, chunk);
    uint64_t stamp =
        wu_hash_mix(wu_kinds_of(land)->key + (uint64_t)land->height, cached->made_hash);
    stamp = wu_hash_mix(wu_hash_mix(stamp, (uint64_t)key.x), (uint64_t)key.z);
    *view = (wu_chunk_view){key, wu_cells_of(cached), land->height, cached->top,
                            wu_hash_mix(stamp, chunk->digest)};
    return true;
}

bool wu_next_chunk(const wu_world *world, int *cursor, wu_chunk_key *key) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    if (!land || *cursor >= land->chunks.count) return false;
    *key = land->chunks.items[(*cursor)++].key;
    return true;
}

wu_cube wu_cube_at(const wu_world *world, wu_cube_place place) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    const wu_loaded_chunk *chunk = wu_loaded_chunk_at(land, wu_chunk_key_of(place.x, place.z));
    if (!chunk || place.y < 0 || place.y >= land->height) return WU_AIR;
    return wu_cells_of(wu_cached(land, chunk))[wu_cube_index(place.x, place.y, place.z)];
}

const wu_cube_kind *wu_cube_kind_at(const wu_world *world, wu_cube_place place) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    if (!wu_loaded_chunk_at(land, wu_chunk_key_of(place.x, place.z))) return NULL;
    return &wu_kinds_of(land)->kinds[wu_cube_at(world, place)];
}

bool wu_find_ground(const wu_world *world, wu_cube_place from, int64_t *y) {
    wu_chunk_view view;
    if (!wu_view_chunk(world, wu_chunk_key_of(from.x, from.z), &view)) return false;
    const wu_cube_kind *kinds = wu_kinds_of(wu_loaded_land_of(world))->kinds;
    *y = wu_clamp(from.y, 0, view.top);
    while (*y && !kinds[view.cells[wu_cube_index(from.x, *y - 1, from.z)]].solid) --*y;
    while (*y < view.top && kinds[view.cells[wu_cube_index(from.x, *y, from.z)]].solid) ++*y;
    return true;
}
