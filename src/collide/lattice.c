#include "collide/lattice.h"

#include <string.h>

enum { FEW = 4, LEAST_SHIFT = 12, MOST_BUCKETS_EACH = 4 };

// Each item lies in the one cell that holds its least corner.
typedef struct wu_lattice_entry {
    wu_patch patch;
    uint32_t row; // rows share buckets, and this tells them apart
    int32_t item;
} entry;

size_t wu_lattice_size(int count) {
    return (size_t)count * (sizeof(entry) + (MOST_BUCKETS_EACH + 1) * sizeof(int32_t)) +
           2 * sizeof(int32_t);
}

static int shift_for(const wu_patch *patch) {
    wu_fixed side = wu_max(patch->max[0] - patch->min[0], patch->max[1] - patch->min[1]);
    int shift = LEAST_SHIFT;
    while (side > (wu_fixed)1 << shift) shift++;
    return shift;
}

static int tier_for(wu_lattice *lattice, const wu_lattice_item *item) {
    int shift = shift_for(&item->patch);
    for (int i = 0; i < lattice->tier_count; i++)
        if (lattice->tiers[i].tag == item->tag && lattice->tiers[i].shift == shift) return i;
    if (lattice->tier_count == WU_MOST_TIERS) {
        wu_tier *last = &lattice->tiers[WU_MOST_TIERS - 1];
        last->mixed = true;
        last->shift = (int)wu_max(last->shift, shift);
        return WU_MOST_TIERS - 1;
    }
    const wu_fixed *corner = item->patch.min;
    lattice->tiers[lattice->tier_count] = (wu_tier){
        item->tag, .shift = shift, .corners = {{corner[0], corner[1]}, {corner[0], corner[1]}}};
    return lattice->tier_count++;
}

static void include(wu_tier *tier, const wu_patch *patch) {
    tier->count++;
    for (int axis = 0; axis < 2; axis++) {
        tier->widest[axis] = wu_max(tier->widest[axis], patch->max[axis] - patch->min[axis]);
        tier->corners.min[axis] = wu_min(tier->corners.min[axis], patch->min[axis]);
        tier->corners.max[axis] = wu_max(tier->corners.max[axis], patch->min[axis]);
    }
}

static int64_t cell_of(const wu_tier *tier, int axis, wu_fixed at) {
    return (at - tier->corners.min[axis]) >> tier->shift;
}

// The cells of a row lie side by side, and the golden ratio spreads the rows evenly.
static uint32_t bucket_of(const wu_tier *tier, int64_t column, int64_t row) {
    uint64_t turn = (uint32_t)((uint64_t)row * 2654435769U);
    return (uint32_t)((uint64_t)column + (turn * (tier->mask + 1) >> 32)) & tier->mask;
}

static uint32_t share_out_buckets(wu_lattice *lattice) {
    uint32_t total = 0;
    for (wu_tier *tier = lattice->tiers; tier < lattice->tiers + lattice->tier_count; tier++) {
        uint32_t buckets = 1;
        while (buckets < 2 * (uint32_t)tier->count) buckets *= 2;
        tier->first_bucket = total;
        tier->mask = buckets - 1;
        total += buckets;
    }
    return total;
}

void wu_build_lattice(wu_lattice *lattice, const wu_lattice_item *items, int count, void *memory) {
    lattice->tier_count = 0;
    if (!count) return;
    lattice->entries = memory;
    int32_t *tiers = (int32_t *)(lattice->entries + count);
    int32_t *starts = lattice->starts = tiers + count;
    for (int i = 0; i < count; i++) {
        tiers[i] = tier_for(lattice, &items[i]);
        include(&lattice->tiers[tiers[i]], &items[i].patch);
    }
    uint32_t buckets = share_out_buckets(lattice);
    memset(starts, 0, (buckets + 2) * sizeof *starts);
    // A counting sort: the first pass counts, and the second places.
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count; i++) {
            const wu_tier *tier = &lattice->tiers[tiers[i]];
            const wu_patch *patch = &items[i].patch;
            int64_t row = cell_of(tier, 1, patch->min[1]);
            uint32_t bucket =
                tier->first_bucket + bucket_of(tier, cell_of(tier, 0, patch->min[0]), row);
            if (!pass) starts[bucket + 2]++;
            else lattice->entries[starts[bucket + 1]++] = (entry){*patch, (uint32_t)row, i};
        }
        for (uint32_t i = 2; !pass && i < buckets + 2; i++) starts[i] += starts[i - 1];
    }
}

// With no branch, since each would be guessed wrong half of the time.
WU_HOT bool touches(const wu_patch *a, const wu_patch *b) {
    return ((b->max[0] - a->min[0]) | (a->max[0] - b->min[0]) | (b->max[1] - a->min[1]) |
            (a->max[1] - b->min[1])) >= 0;
}

typedef struct {
    const entry *entries;
    const int32_t *starts;
    wu_patch region;
    wu_sampling *sampling;
    int32_t *found;
    int count, room;
} gathering;

WU_HOT void try_entries(gathering *all, int first, int end, uint32_t row) {
    for (int i = first; i < end && all->count < all->room; i++) {
        const entry *each = &all->entries[i];
        all->found[all->count] = each->item;
        all->count += (int)touches(&each->patch, &all->region) & (each->row == row);
    }
}

WU_HOT void try_buckets(gathering *all, uint32_t first, uint32_t end, uint32_t row) {
    wu_sampling *sampling = all->sampling;
    if (!sampling || all->starts[end] - all->starts[first] <= sampling->most) {
        try_entries(all, all->starts[first], all->starts[end], row);
        return;
    }
    for (uint32_t bucket = first; bucket < end; bucket++) {
        int from = all->starts[bucket], spare = all->starts[bucket + 1] - from - sampling->most;
        if (spare > 0) from += (int)(sampling->seed % (uint32_t)(spare + 1));
        sampling->cut_short |= spare > 0;
        try_entries(all, from, spare > 0 ? from + sampling->most : all->starts[bucket + 1], row);
    }
}

int wu_gather_tier(const wu_lattice *lattice, const wu_tier *tier, const wu_patch *region,
                   wu_sampling *sampling, int32_t *found) {
    int64_t first[2], span[2];
    for (int axis = 0; axis < 2; axis++) {
        wu_fixed low = wu_max(region->min[axis] - tier->widest[axis], tier->corners.min[axis]);
        wu_fixed high = wu_min(region->max[axis], tier->corners.max[axis]);
        if (low > high) return 0;
        first[axis] = cell_of(tier, axis, low);
        span[axis] = cell_of(tier, axis, high) - first[axis] + 1;
    }
    gathering all = {
        lattice->entries,   lattice->starts + tier->first_bucket, *region, sampling, found,
        .room = tier->count};
    uint32_t buckets = tier->mask + 1;
    if (tier->count <= FEW || span[0] >= buckets || span[1] >= buckets ||
        span[0] * span[1] >= buckets) {
        for (int i = all.starts[0]; i < all.starts[buckets]; i++)
            if (touches(&all.entries[i].patch, region)) found[all.count++] = all.entries[i].item;
        return all.count;
    }
    for (int64_t row = first[1]; row < first[1] + span[1]; row++) {
        uint32_t from = bucket_of(tier, first[0], row), end = from + (uint32_t)span[0];
        try_buckets(&all, from, (uint32_t)wu_min(end, buckets), (uint32_t)row);
        if (end > buckets) try_buckets(&all, 0, end - buckets, (uint32_t)row);
    }
    return all.count;
}
