// A number as the sum of two doubles, which carries about 106 bits. The maths functions work in
// these where rounding errors would otherwise add up.
#ifndef WU_BASE_WIDE_H
#define WU_BASE_WIDE_H

// `high` is the sum, rounded.
typedef struct {
    double high, low;
} wu_wide;

// Knuth's: the sum, and exactly what rounding it lost.
static inline wu_wide wu_exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (wu_wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Dekker's: halves of 26 bits multiply without rounding. Both must be under 2^995.
static inline wu_wide wu_exact_product(double a, double b) {
    double a_spread = a * (0x1p27 + 1), a_high = a_spread - (a_spread - a), a_low = a - a_high;
    double b_spread = b * (0x1p27 + 1), b_high = b_spread - (b_spread - b), b_low = b - b_high;
    double product = a * b;
    return (wu_wide){product,
                     a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

static inline wu_wide wu_widen(double x) {
    return (wu_wide){x, 0};
}

static inline wu_wide wu_wide_add(wu_wide a, wu_wide b) {
    wu_wide sum = wu_exact_sum(a.high, b.high);
    return wu_exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline wu_wide wu_wide_subtract(wu_wide a, wu_wide b) {
    return wu_wide_add(a, (wu_wide){-b.high, -b.low});
}

static inline wu_wide wu_wide_multiply(wu_wide a, wu_wide b) {
    wu_wide product = wu_exact_product(a.high, b.high);
    return wu_exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline wu_wide wu_wide_divide(wu_wide a, wu_wide b) {
    double first = a.high / b.high;
    wu_wide rest = wu_wide_subtract(a, wu_wide_multiply(b, wu_widen(first)));
    return wu_exact_sum(first, rest.high / b.high);
}

#endif
