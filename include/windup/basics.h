// The small values that everything else is made of.
//
// Places and lengths are fixed point: a 64-bit integer with 16 fraction bits, within 2^36 units of
// the origin. Adding and comparing them is exact at any distance. Multiply only differences and
// speeds, never places. Every product and quotient rounds toward zero, so that a move to the left
// mirrors the same move to the right.
#ifndef WINDUP_BASICS_H
#define WINDUP_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WU_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define WU_TICK_RATE 60

#if defined(__GNUC__)
#define WU_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define WU_PRINTF(format_at)
#endif

typedef int64_t wu_fixed;

#define WU_ONE ((wu_fixed)65536)
#define WU_FARTHEST ((wu_fixed)1 << 52)

typedef union {
    struct {
        wu_fixed x, y, z;
    };
    wu_fixed axis[3];
} wu_vec;

// Holds `min` but not `max`: boxes that only touch do not overlap.
typedef struct {
    wu_vec min, max;
} wu_box;

// For how things look, where exactness does not matter and size does.
typedef struct {
    float x, y;
} wu_pair;

// Alpha is not premultiplied.
typedef struct {
    uint8_t r, g, b, a;
} wu_color;

#define WU_WHITE ((wu_color){255, 255, 255, 255})

// UTF-8 text that a registry has interned: equal names are equal pointers. NULL is "none".
typedef const char *wu_name;

// A handle that is safe to keep. `generation` counts the world's spawns from 1, so the handle of a
// despawned entity never names another. All zero is "nobody".
typedef struct {
    uint32_t index, generation;
} wu_entity;

#define WU_NOBODY ((wu_entity){0, 0})

// Items of one type. They belong to the asset that they were read from, and never change.
typedef struct {
    const void *items;
    int count;
} wu_list;

static inline wu_fixed wu_whole(int64_t units) {
    return units * WU_ONE;
}

static inline double wu_to_double(wu_fixed value) {
    return (double)value / (double)WU_ONE;
}

// The nearest fixed-point value within range; 0 for NaN.
wu_fixed wu_from_double(double value);

// The greatest whole number that is not above `value`.
static inline int64_t wu_floor(wu_fixed value) {
    return (value - (value & (WU_ONE - 1))) / WU_ONE;
}

// The nearest whole number. Halves go up, so that adding a whole number first changes nothing.
static inline int64_t wu_round(wu_fixed value) {
    return wu_floor(value + WU_ONE / 2);
}

// The product must lie within 2^47 units, and `b` within 2^31.
static inline wu_fixed wu_multiply(wu_fixed a, wu_fixed b) {
    return a / WU_ONE * b + a % WU_ONE * b / WU_ONE;
}

// `b` must not be 0 and must lie within 2^31 units.
static inline wu_fixed wu_divide(wu_fixed a, wu_fixed b) {
    return a / b * WU_ONE + a % b * WU_ONE / b;
}

// One tick's share of an amount per second.
static inline wu_fixed wu_per_tick(wu_fixed per_second) {
    return per_second / WU_TICK_RATE;
}

// The whole number of ticks nearest to a time.
static inline int64_t wu_ticks(wu_fixed seconds) {
    return wu_round(seconds * WU_TICK_RATE);
}

static inline int64_t wu_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t wu_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t wu_abs(int64_t value) {
    return value < 0 ? -value : value;
}

static inline int wu_sign(int64_t value) {
    return (value > 0) - (value < 0);
}

static inline int64_t wu_clamp(int64_t value, int64_t least, int64_t most) {
    return wu_max(least, wu_min(value, most));
}

// Division that rounds down, for finding cells. `by` must be positive.
static inline int64_t wu_divide_down(int64_t value, int64_t by) {
    return value / by - (value % by < 0);
}

// `from`, moved toward `to` by no more than `step`.
static inline wu_fixed wu_approach(wu_fixed from, wu_fixed to, wu_fixed step) {
    return from + wu_clamp(to - from, -step, step);
}

static inline wu_vec wu_vec_of(wu_fixed x, wu_fixed y, wu_fixed z) {
    return (wu_vec){.x = x, .y = y, .z = z};
}

static inline wu_vec wu_vec_add(wu_vec a, wu_vec b) {
    return wu_vec_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline wu_vec wu_vec_subtract(wu_vec a, wu_vec b) {
    return wu_vec_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

// The length of a difference.
wu_fixed wu_vec_length(wu_vec difference);

static inline bool wu_same(wu_entity a, wu_entity b) {
    return a.generation == b.generation;
}

#endif
