// Gradient noise. Each octave's lattice is the last one's times 2 - i, as a complex number: finer
// by the root of 5, and turned so that no grid shows.
#include "blocks/land/making/noise.h"

#include <math.h>

enum { MOST_OCTAVES = 10, WARP_OCTAVES = 2 };

static const wu_field noise_fields[] = {
    WU_FIELD(wu_noise, size, .initial = "64", .range = {1, 1e6}, .unit = "m",
             .help = "About how far it is from a crest to a trough."),
    WU_FIELD(wu_noise, octaves, .initial = "1", .range = {1, MOST_OCTAVES},
             .help = "How many layers of detail it has, each about half the size of the last."),
    WU_FIELD(wu_noise, roughness, .initial = "0.5", .range = {0, 1},
             .help = "How strong each layer is beside the last."),
    WU_FIELD(wu_noise, ridges, .help = "It has sharp crests, in winding lines."),
    WU_FIELD(wu_noise, warp, .range = {0, 1e6}, .unit = "m",
             .help = "How far other noise pushes it about, which makes it swirl."),
    WU_FIELD(wu_noise, seed, .help = "Another number gives another pattern."),
};
const wu_type wu_noise_type = {WU_STRUCT("noise", wu_noise, noise_fields), .short_for = "size",
                               .help = "Smooth chance from -1 to 1, mostly within half of that."};

// A place on a lattice: 32 bits of whole cells, which wrap round, and 32 of fraction. `rate` is in
// those per metre. Nothing is rounded away from a far place, so it is as fine as a near one.
static uint64_t scaled(wu_fixed metres, uint64_t rate) {
    return (uint64_t)wu_floor(metres) * rate + ((uint64_t)metres & (WU_ONE - 1)) * rate / WU_ONE;
}

static double ease(double part) {
    return part * part * part * (part * (part * 6 - 15) + 10);
}

static double blend(double from, double to, double part) {
    return from + (to - from) * part;
}

// A lattice point's slope, one of sixteen, carried to a place so far from it.
static inline double pull(uint64_t seed, uint32_t i, uint32_t j, double x, double z) {
    static const double sines[] = {0.31,  0.89,  1.33,  1.57,  1.57,  1.33,  0.89,
                                   0.31,  -0.31, -0.89, -1.33, -1.57, -1.57, -1.33,
                                   -0.89, -0.31, 0.31,  0.89,  1.33,  1.57};
    uint32_t way = wu_luck_at(seed, i, j) >> 28;
    return x * sines[way] + z * sines[way + 4];
}

static double octave(uint64_t seed, uint64_t u, uint64_t v) {
    uint32_t i = (uint32_t)(u >> 32), j = (uint32_t)(v >> 32);
    double x = (uint32_t)u * 0x1p-32, z = (uint32_t)v * 0x1p-32, across = ease(x);
    return blend(
        blend(pull(seed, i, j, x, z), pull(seed, i + 1, j, x - 1, z), across),
        blend(pull(seed, i, j + 1, x, z - 1), pull(seed, i + 1, j + 1, x - 1, z - 1), across),
        ease(z));
}

static double octaves(const wu_noise *noise, uint64_t seed, wu_fixed x, wu_fixed z) {
    // A fifth of the rate, for a first turn by the triangle 3, 4, 5.
    uint64_t rate = ((uint64_t)WU_ONE << 32) / 5 / (uint64_t)noise->size;
    uint64_t along = scaled(x, rate), down = scaled(z, rate);
    // An octave is 0 at its lattice points. Shifts keep those off the origin, and off each other.
    uint64_t u = 4 * along + 3 * down + seed, v = 4 * down - 3 * along + (seed >> 32);
    double sum = 0, weights = 0, squares = 0, weight = 1;
    for (int i = 0; i < noise->octaves; i++) {
        double value = octave(seed + (uint64_t)i, u, v);
        sum += weight * (noise->ridges ? 1 - 3 * fabs(value) : value);
        weights += weight;
        squares += weight * weight;
        weight *= wu_to_double(noise->roughness);
        uint64_t turned = 2 * u + v + seed;
        v = 2 * v - u + (seed >> 32);
        u = turned;
    }
    // Divided so, values spread alike with any number of octaves.
    sum /= noise->ridges ? weights : sqrt(squares);
    return sum < -1 ? -1 : sum > 1 ? 1 : sum;
}

double wu_noise_at(const wu_noise *noise, uint64_t seed, wu_fixed x, wu_fixed z) {
    seed = wu_hash_mix(seed, (uint64_t)noise->seed);
    if (!noise->warp) return octaves(noise, seed, x, z);
    wu_noise push = {noise->size / 2, WARP_OCTAVES, WU_ONE / 2};
    double right = (double)noise->warp * octaves(&push, wu_hash_mix(seed, 'x'), x, z);
    double down = (double)noise->warp * octaves(&push, wu_hash_mix(seed, 'z'), x, z);
    return octaves(noise, seed, x + (wu_fixed)right, z + (wu_fixed)down);
}
