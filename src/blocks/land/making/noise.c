// Gradient noise. Each octave's lattice is turned by another angle, so that no grid shows.
#include "blocks/land/making/noise.h"

#include <math.h>

enum { MOST_OCTAVES = 10, WARP_OCTAVES = 2 };

static const wu_field noise_fields[] = {
    WU_FIELD(wu_noise, size, .initial = "64", .range = {1, 1e6}, .unit = "m",
             .help = "About how far it is from a crest to a trough."),
    WU_FIELD(wu_noise, octaves, .initial = "1", .range = {1, MOST_OCTAVES},
             .help = "How many layers of detail it has, each half the size of the last."),
    WU_FIELD(wu_noise, roughness, .initial = "0.5", .range = {0, 1},
             .help = "How strong each layer is beside the last."),
    WU_FIELD(wu_noise, ridges, .help = "It has sharp crests, in winding lines."),
    WU_FIELD(wu_noise, warp, .range = {0, 1e6}, .unit = "m",
             .help = "How far other noise pushes it about, which makes it swirl."),
    WU_FIELD(wu_noise, seed, .help = "Another number gives another pattern."),
};
const wu_type wu_noise_type = {WU_STRUCT("noise", wu_noise, noise_fields), .short_for = "size",
                               .help = "Smooth chance from -1 to 1, mostly within half of that."};

static int64_t ease(int64_t part) {
    int64_t cubed = part * part * part / (WU_ONE * WU_ONE);
    return cubed * (part * (6 * part - 15 * WU_ONE) / WU_ONE + 10 * WU_ONE) / WU_ONE;
}

static int64_t blend(int64_t from, int64_t to, int64_t part) {
    return from + (to - from) * part / WU_ONE;
}

// A lattice point's slope, one of sixteen, carried to a place so far from it.
static int64_t pull(uint32_t luck, int64_t x, int64_t z) {
    static const int16_t sines[] = {80,  228,  341,  402,  402,  341,  228,  80,
                                    -80, -228, -341, -402, -402, -341, -228, -80};
    return (x * sines[luck >> 28] + z * sines[((luck >> 28) + 4) & 15]) / 256;
}

static int64_t octave(uint64_t seed, int number, wu_fixed size, wu_fixed x, wu_fixed z) {
    // The sides of right triangles, which turn a place without rounding it.
    static const int8_t turns[][3] = {
        {4, 3, 5}, {5, 12, 13}, {24, 7, 25}, {8, 15, 17}, {20, 21, 29}};
    const int8_t *turn = turns[number % WU_COUNT(turns)];
    seed = wu_hash_mix(seed, (uint64_t)number);
    // The shift keeps the origin from being a lattice point, where every seed would give 0.
    int64_t u = turn[0] * x + turn[1] * z + (int64_t)(seed >> 24);
    int64_t v = turn[0] * z - turn[1] * x + (int64_t)(seed & 0xFFFFFFFFFFU);
    int64_t side = size * turn[2], i = wu_divide_down(u, side), j = wu_divide_down(v, side);
    u = (u - i * side) * WU_ONE / side;
    v = (v - j * side) * WU_ONE / side;
    int64_t across = ease(u);
    return blend(blend(pull(wu_luck_at(seed, i, j), u, v),
                       pull(wu_luck_at(seed, i + 1, j), u - WU_ONE, v), across),
                 blend(pull(wu_luck_at(seed, i, j + 1), u, v - WU_ONE),
                       pull(wu_luck_at(seed, i + 1, j + 1), u - WU_ONE, v - WU_ONE), across),
                 ease(v));
}

static wu_fixed octaves(const wu_noise *noise, uint64_t seed, wu_fixed x, wu_fixed z) {
    int64_t sum = 0, weights = 0, squares = 0, weight = WU_ONE;
    for (int i = 0; i < noise->octaves; i++) {
        int64_t value = octave(seed, i, noise->size >> i, x, z);
        sum += weight * (noise->ridges ? WU_ONE - 3 * wu_abs(value) : value);
        weights += weight;
        squares += weight * weight;
        weight = weight * noise->roughness / WU_ONE;
    }
    // Divided so, values spread alike with any number of octaves. IEEE 754 makes sqrt exact.
    int64_t whole = noise->ridges ? weights : (int64_t)sqrt((double)squares);
    return wu_clamp(sum / wu_max(whole, 1), -WU_ONE, WU_ONE);
}

wu_fixed wu_noise_at(const wu_noise *noise, uint64_t seed, wu_fixed x, wu_fixed z) {
    seed = wu_hash_mix(seed, (uint64_t)noise->seed);
    if (!noise->warp) return octaves(noise, seed, x, z);
    wu_noise push = {noise->size / 2, WARP_OCTAVES, WU_ONE / 2};
    return octaves(noise, seed,
                   x + wu_multiply(noise->warp, octaves(&push, wu_hash_mix(seed, 'x'), x, z)),
                   z + wu_multiply(noise->warp, octaves(&push, wu_hash_mix(seed, 'z'), x, z)));
}
