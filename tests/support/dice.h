// Seeded random numbers for property tests, the same on every machine.
#ifndef WU_TESTS_DICE_H
#define WU_TESTS_DICE_H

#include <stdint.h>

// From `least` to `most`, both included. The state is any number; the mixing is SplitMix64's.
static inline int64_t roll(uint64_t *dice, int64_t least, int64_t most) {
    uint64_t bits = *dice += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return least + (int64_t)((bits ^ bits >> 31) % (uint64_t)(most - least + 1));
}

#endif
