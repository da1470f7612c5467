// The broad phase for thousands of boxes that all move in every tick: hashed grids on a plane,
// built anew in linear time. Boxes of one tag and about one size share a tier, whose cells fit
// them, so there is no cell size to tune. Its owner gives it its memory.
#ifndef WU_COLLIDE_LATTICE_H
#define WU_COLLIDE_LATTICE_H

#include "collide/box.h"

enum { WU_MOST_TIERS = 32 };

// A box as seen along the axis that the plane lacks. It holds all of its edges.
typedef struct {
    wu_fixed min[2], max[2];
} wu_patch;

// `across` is the plane's second axis: y, or z.
static inline wu_patch wu_patch_of(const wu_box *box, int across) {
    return (wu_patch){{box->min.x, box->min.axis[across]}, {box->max.x, box->max.axis[across]}};
}

typedef struct {
    wu_patch patch;
    const void *tag;
} wu_lattice_item;

typedef struct {
    const void *tag;
    bool mixed; // the last tier takes all that fit no other, whatever their tags
    int shift;  // a cell's side is 2 to this power
    int count;
    uint32_t first_bucket, mask;
    wu_fixed widest[2];
    wu_patch corners; // around the least corners of its patches
} wu_tier;

// A zeroed lattice is empty.
typedef struct {
    wu_tier tiers[WU_MOST_TIERS];
    int tier_count;
    struct wu_lattice_entry *entries;
    int32_t *starts; // of each bucket, among the entries
} wu_lattice;

// The bytes that a lattice of so many items needs.
size_t wu_lattice_size(int count);
void wu_build_lattice(wu_lattice *lattice, const wu_lattice_item *items, int count, void *memory);

// Bounds the work in a heap: only so many of a cell are tried, and `seed` picks which.
typedef struct {
    int most;
    uint32_t seed;
    bool cut_short; // is set if any were left out
} wu_sampling;

// Lists the indices of a tier's items that touch the region, and returns how many. `found` has room
// for the whole tier. With no `sampling`, none is left out.
int wu_gather_tier(const wu_lattice *lattice, const wu_tier *tier, const wu_patch *region,
                   wu_sampling *sampling, int32_t *found);

#endif
