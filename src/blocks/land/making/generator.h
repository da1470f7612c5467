// A .generator.json makes land from a seed. What it makes of a chunk, the cells and the prefabs to
// place, is a pure function of the generator, the seed and the chunk's place: nothing here reads a
// world or remembers another chunk. docs/generators.md is the manual.
#ifndef WU_BLOCKS_LAND_MAKING_GENERATOR_H
#define WU_BLOCKS_LAND_MAKING_GENERATOR_H

#include "assets/catalogue.h"

typedef struct wu_generator wu_generator; // the data of an asset of the family "generator"

extern const wu_type wu_generator_type; // a field that names one

// The .cubes.json that it names, whose indexes its cells are; and how many cubes high it makes
// land.
const wu_asset *wu_generator_cubes(const wu_generator *generator);
int wu_generator_height(const wu_generator *generator);

// A prefab that a chunk starts with. `at` is the middle of a cell's floor, within that chunk.
typedef struct {
    const wu_asset *prefab;
    wu_vec at;
    int quarters;        // its structure is turned so often by 90 degrees, as a "turn" goes
    wu_name structure;   // the kind that it came with, or NULL
    wu_vec structure_at; // where that stands
} wu_made_prefab;

typedef struct {
    // The caller's own 16 x 16 x height, all of which are written: [(y * 16 + z) * 16 + x].
    uint16_t *cells;
    WU_ARRAY(wu_made_prefab) prefabs; // emptied first, always in one order; the caller frees it
} wu_made_chunk;

// `x` and `z` count chunks. Only a generator's Lua can fail; the chunk is then what the data made.
bool wu_make_chunk(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z,
                   wu_made_chunk *chunk, wu_problems *problems);

// Questions that need no chunk. `x` and `z` count cubes, and the answers know nothing of edits.

wu_name wu_biome_at(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z);
// The y on which one stands there, under any water and without trees or houses.
int wu_ground_at(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z);
// False if it has no such field.
bool wu_field_at(const wu_generator *generator, uint64_t seed, wu_name field, int64_t x, int64_t z,
                 double *value);

// The middle of the nearest structure of a kind, on its ground. False if none is within so many
// cubes.
bool wu_nearest_structure(const wu_generator *generator, uint64_t seed, wu_name kind, int64_t x,
                          int64_t z, int64_t within, wu_vec *at);
// A dry, level and open place near there, for feet. False if there is none for a long way.
bool wu_find_start(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z, wu_vec *at);

#endif
