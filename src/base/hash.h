// Hashing and random numbers that give the same values on every machine. Neither is for secrets.
#ifndef WU_BASE_HASH_H
#define WU_BASE_HASH_H

#include "windup/basics.h"

// Folds one more number into a hash; the order matters.
static inline uint64_t wu_hash_mix(uint64_t hash, uint64_t value) {
    uint64_t mixed = (hash << 27 | hash >> 37) + value + 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

uint64_t wu_hash_bytes(const void *bytes, size_t size);
// NULL hashes like no other text.
uint64_t wu_hash_text(const char *text);

// A stream's whole state is its seed and how far it has come.
typedef struct {
    uint64_t seed, drawn;
} wu_random;

static inline uint64_t wu_random_next(wu_random *random) {
    return wu_hash_mix(wu_hash_mix(0, random->seed), random->drawn++);
}

// From 0 up to but not including `limit`; 0 if that is 0.
static inline uint64_t wu_random_below(wu_random *random, uint64_t limit) {
    return limit ? wu_random_next(random) % limit : 0;
}

#endif
