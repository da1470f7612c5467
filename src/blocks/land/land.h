// Land: an endless world of cubes, each a metre wide, in chunks. The cube (x, y, z) fills the box
// from that place to (x + 1, y + 1, z + 1), and y runs from 0 up to the land's height.
//
// The cells of chunks lie in a bounded cache outside the world, and are made again on a miss. What
// was changed in one lies in the world while it is loaded, and is stored after. docs/land.md is the
// manual.
#ifndef WU_BLOCKS_LAND_LAND_H
#define WU_BLOCKS_LAND_LAND_H

#include "blocks/land/cubes.h"
#include "world/world.h"

enum {
    WU_LAND_SIDE = 16, // of a chunk, in cubes
    WU_LAND_LAYER = WU_LAND_SIDE * WU_LAND_SIDE,
    WU_TALLEST_LAND = 128,
    WU_LONGEST_REACH = 8, // in chunks
};

typedef struct {
    int64_t x, y, z;
} wu_cube_place;

// In chunks: the cube (x, y, z) is in the chunk (x / 16, z / 16), rounded down.
typedef struct {
    int64_t x, z;
} wu_chunk_key;

static inline wu_cube_place wu_cube_place_of(wu_vec place) {
    return (wu_cube_place){wu_floor(place.x), wu_floor(place.y), wu_floor(place.z)};
}

static inline wu_chunk_key wu_chunk_key_of(int64_t x, int64_t z) {
    return (wu_chunk_key){wu_divide_down(x, WU_LAND_SIDE), wu_divide_down(z, WU_LAND_SIDE)};
}

// Among its chunk's cells, x runs fastest, then z, then y. Give x and z in the land or the chunk.
static inline int wu_cube_index(int64_t x, int64_t y, int64_t z) {
    return (int)(y * WU_LAND_LAYER + (z & (WU_LAND_SIDE - 1)) * WU_LAND_SIDE +
                 (x & (WU_LAND_SIDE - 1)));
}

typedef struct {
    const wu_asset *generator;
    int32_t seed, reach, age;
    wu_name seed_from, around;
    bool find_start;

    const wu_asset *cubes; // a wu_cubes; the generator gives this and the height
    int32_t height;
    bool is_new; // nothing was stored of it when it was opened
} wu_land;

extern const wu_component wu_land_component;

// The scene's; or NULL.
const wu_land *wu_land_of(const wu_world *world);

typedef struct {
    wu_chunk_key key;
    // WU_LAND_LAYER * height of them. They are good until the world next steps or is changed.
    const wu_cube *cells;
    int height;
    int top; // all layers from this one up are air
    // Follows from the content, the key and the kinds, so it is right across rewinds and reloads.
    uint64_t stamp;
} wu_chunk_view;

// False if the chunk is not loaded. It takes constant time.
bool wu_view_chunk(const wu_world *world, wu_chunk_key key, wu_chunk_view *view);
// The keys of the loaded chunks: for (int i = 0; wu_next_chunk(world, &i, &key);)
bool wu_next_chunk(const wu_world *world, int *cursor, wu_chunk_key *key);

// Air above and below the land, and where it is not loaded.
wu_cube wu_cube_at(const wu_world *world, wu_cube_place place);

// NULL where it is not loaded.
const wu_cube_kind *wu_cube_kind_at(const wu_world *world, wu_cube_place place);
// The y on which one stands in a column: the first floor at or under `from`, or the first above if
// that is in a solid cube. False where it is not loaded.
bool wu_find_ground(const wu_world *world, wu_cube_place from, int64_t *y);

// A block that hides cubes from the player says which, so that the pointer passes through them.
// It is asked in the simulation, and so must go by the world alone. It is not copied.
typedef struct {
    const char *name;
    bool (*hides)(const wu_world *world, wu_cube_place place);
} wu_cube_cutter;

#define WU_CUBE_CUTTERS "cube cutter" // wu_register it in this family

#endif
