// Smooth noise over a plane, from whole numbers and the operations that IEEE 754 defines exactly:
// it is the same on every target, and as fine far from the origin as near it. Stored worlds depend
// on every bit of it.
#ifndef WU_BLOCKS_LAND_MAKING_NOISE_H
#define WU_BLOCKS_LAND_MAKING_NOISE_H

#include "base/hash.h"
#include "windup/types.h"

typedef struct {
    wu_fixed size;
    int32_t octaves;
    wu_fixed roughness;
    bool ridges;
    wu_fixed warp;
    int32_t seed;
} wu_noise;

extern const wu_type wu_noise_type;

// From -1 to 1. `x` and `z` lie within WU_FARTHEST.
double wu_noise_at(const wu_noise *noise, uint64_t seed, wu_fixed x, wu_fixed z);

// 32 random bits for a point of a lattice. The seed should be a hash already.
static inline uint32_t wu_luck_at(uint64_t seed, int64_t x, int64_t z) {
    uint64_t mixed = seed + (uint64_t)x * 0x9E3779B97F4A7C15U + (uint64_t)z * 0xC2B2AE3D27D4EB4FU;
    mixed = (mixed ^ mixed >> 32) * 0xBF58476D1CE4E5B9U;
    return (uint32_t)((mixed ^ mixed >> 29) * 0x94D049BB133111EBU >> 32);
}

// A stream of its own for such a point.
static inline wu_random wu_random_at(uint64_t seed, int64_t x, int64_t z) {
    return (wu_random){wu_hash_mix(wu_hash_mix(seed, (uint64_t)x), (uint64_t)z)};
}

static inline bool wu_happens(wu_random *random, double chance) {
    return (double)(wu_random_next(random) >> 32) < chance * 0x1p32;
}

#endif
