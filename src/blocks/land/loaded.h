// What the files of land share: the chunks that are loaded, and the cache of their cells.
//
// The world holds only how each loaded chunk differs from what its generator makes. The cells
// themselves lie outside it, and are put together again whenever they no longer agree with that.
#ifndef WU_BLOCKS_LAND_LOADED_H
#define WU_BLOCKS_LAND_LOADED_H

#include "base/hash.h"
#include "blocks/land/land.h"
#include "blocks/land/making/generator.h"

// Chunks lie in a square table, by their keys modulo its side. Those that are wanted at one time
// never share a place in it.
enum { WU_RING_SIDE = 32, WU_RING = WU_RING_SIDE * WU_RING_SIDE };

static inline int wu_ring_index(wu_chunk_key key) {
    return (int)((key.z & (WU_RING_SIDE - 1)) * WU_RING_SIDE + (key.x & (WU_RING_SIDE - 1)));
}

static inline bool wu_same_chunk(wu_chunk_key a, wu_chunk_key b) {
    return a.x == b.x && a.z == b.z;
}

static inline wu_chunk_key wu_chunk_under(wu_vec place) {
    return wu_chunk_key_of(wu_floor(place.x), wu_floor(place.z));
}

typedef struct {
    uint16_t index; // of the cell
    wu_cube cube;
} wu_cube_edit;

typedef struct {
    wu_chunk_key key;
    WU_ARRAY(wu_cube_edit) edits; // by rising index
    uint64_t digest;              // of those, by the names of their kinds
    WU_ARRAY(int32_t) gone;       // the generator's entities that it is not to place again
    uint32_t placed;              // a hash of all that the generator places
    bool was_stored;
} wu_loaded_chunk;

typedef struct wu_land_cache wu_land_cache;

typedef struct {
    WU_ARRAY(wu_loaded_chunk) chunks;
    int16_t *ring; // each place's chunk, counted from 1
    // What the chunks were made by, which the `land` component may have moved on from.
    const wu_asset *generator, *cubes;
    int32_t seed, height;
    wu_land_cache *cache;
    const char *carried; // until it starts: the JSON that a hot reload has read
} wu_loaded_land;

extern const wu_component wu_loaded_land_component;

// NULL until the scene's land is open.
wu_loaded_land *wu_loaded_land_of(const wu_world *world);
// Opens it if need be, which settles its seed. NULL in a scene without land.
wu_loaded_land *wu_open_land(wu_world *world);
// What its chunks are stored under.
const char *wu_land_name(const wu_world *world);
wu_entity wu_followed_by_land(const wu_world *world);

static inline const wu_cubes *wu_kinds_of(const wu_loaded_land *land) {
    return land->cubes->data;
}

// The chunk that has this one's place in the ring; or NULL. Loading any chunk moves them all.
static inline wu_loaded_chunk *wu_chunk_in_place_of(const wu_loaded_land *land, wu_chunk_key key) {
    int number = land ? land->ring[wu_ring_index(key)] : 0;
    return number ? &land->chunks.items[number - 1] : NULL;
}

static inline wu_loaded_chunk *wu_loaded_chunk_at(const wu_loaded_land *land, wu_chunk_key key) {
    wu_loaded_chunk *chunk = wu_chunk_in_place_of(land, key);
    return chunk && wu_same_chunk(chunk->key, key) ? chunk : NULL;
}

// Its place in the ring must be free. NULL if the world is full.
wu_loaded_chunk *wu_add_chunk(wu_world *world, wu_loaded_land *land, wu_chunk_key key);
void wu_drop_chunk(wu_world *world, wu_loaded_land *land, wu_loaded_chunk *chunk);
// Changes one cell, and asks nobody.
void wu_write_cube(wu_world *world, const wu_loaded_land *land, wu_loaded_chunk *chunk, int index,
                   wu_cube cube);
void wu_note_gone(wu_world *world, wu_loaded_chunk *chunk, int32_t number);
bool wu_is_gone(const wu_loaded_chunk *chunk, int32_t number);

static inline uint64_t wu_hash_edit(const wu_cubes *cubes, wu_cube_edit edit) {
    return wu_hash_mix(cubes->kinds[edit.cube].key, edit.index);
}

// A chunk's edits and what is gone from it, as the members of a JSON object; and back.
void wu_write_changes(const wu_cubes *cubes, const wu_loaded_chunk *chunk, json_t *record);
bool wu_read_changes(wu_world *world, const wu_cubes *cubes, json_t *record,
                     wu_loaded_chunk *chunk);

// The cache.

typedef struct {
    wu_chunk_key key;
    const wu_asset *generator;
    int32_t seed, height;
    wu_made_chunk made;
    uint64_t made_hash;
    char *failure;   // what the generator had to say; or NULL
    wu_cube *edited; // NULL while there are no edits
    uint64_t digest; // of the edits that it has
    int top;
} wu_cached_chunk;

// Gives the registry a cache, which all of its worlds share.
void wu_add_land_cache(wu_registry *registry);
wu_land_cache *wu_land_cache_in(const wu_registry *registry);
// Good for as long as the chunk is loaded, and no other world steps.
wu_cached_chunk *wu_cached(const wu_loaded_land *land, const wu_loaded_chunk *chunk);
// Makes an edit there too, which saves putting the cells together again.
void wu_edit_cached(wu_cached_chunk *cached, wu_cube_edit edit, uint64_t digest);

static inline const wu_cube *wu_cells_of(const wu_cached_chunk *cached) {
    return cached->edited ? cached->edited : cached->made.cells;
}

#endif
