// Exponentials, logarithms and powers. `frexp`, `ldexp`, `floor`, `fmod` and `sqrt` are among the
// operations that IEEE 754 defines exactly.
#include "base/maths.h"

#include "base/wide.h"

#include <math.h>
#include <stdbool.h>

static const wu_wide log_of_two = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

// Beyond this, an exponential is 0 or infinite.
enum { LARGEST_EXPONENT = 800 };

// Of a positive, finite number. With the mantissa m near 1 and s = (m - 1) / (m + 1), its logarithm
// is 2s (1 + s^2/3 + s^4/5 + ...).
static wu_wide wide_log(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071) mantissa *= 2, exponent--;
    wu_wide s = wu_wide_divide(wu_widen(mantissa - 1), wu_exact_sum(mantissa, 1));
    wu_wide square = wu_wide_multiply(s, s);
    double tail = 0;
    for (int odd = 29; odd > 5; odd -= 2) tail = (tail + 1.0 / odd) * square.high;
    wu_wide sum = wu_widen(tail);
    for (int odd = 5; odd > 1; odd -= 2)
        sum =
            wu_wide_multiply(wu_wide_add(sum, wu_wide_divide(wu_widen(1), wu_widen(odd))), square);
    sum = wu_wide_multiply(wu_wide_add(sum, wu_widen(1)), (wu_wide){2 * s.high, 2 * s.low});
    return wu_wide_add(sum, wu_wide_multiply(log_of_two, wu_widen(exponent)));
}

// Takes out the nearest power of two, and sums Taylor's series for the rest.
static double wide_exp(wu_wide x) {
    double doublings = floor(x.high / log_of_two.high + 0.5);
    wu_wide rest = wu_wide_subtract(x, wu_wide_multiply(log_of_two, wu_widen(doublings)));
    double tail = 0;
    for (int power = 16; power > 2; power--) tail = (1 + tail) * (rest.high / power);
    wu_wide sum = wu_wide_multiply(wu_exact_sum(1, tail), (wu_wide){rest.high / 2, rest.low / 2});
    sum = wu_wide_multiply(wu_wide_add(sum, wu_widen(1)), rest);
    return ldexp(wu_wide_add(sum, wu_widen(1)).high, (int)doublings);
}

double wu_exp(double x) {
    if (isnan(x)) return NAN;
    if (fabs(x) > LARGEST_EXPONENT) return x < 0 ? 0 : HUGE_VAL;
    return wide_exp(wu_widen(x));
}

static bool is_ordinary(double x) {
    return x > 0 && isfinite(x);
}

double wu_log(double x) {
    if (is_ordinary(x)) return wide_log(x).high;
    return x == 0 ? -HUGE_VAL : x > 0 ? HUGE_VAL : NAN;
}

double wu_log_to_base(double x, double base) {
    if (!is_ordinary(x) || !is_ordinary(base) || base == 1) return wu_log(x) / wu_log(base);
    return wu_wide_divide(wide_log(x), wide_log(base)).high;
}

static double power_of_positive(double base, double exponent) {
    if (base == 1) return 1;
    if (exponent == 0.5) return sqrt(base);
    double extreme = (base > 1) == (exponent > 0) ? HUGE_VAL : 0;
    if (!is_ordinary(base)) return extreme;
    wu_wide logarithm = wide_log(base);
    if (fabs(logarithm.high * exponent) > LARGEST_EXPONENT) return extreme;
    return wide_exp(wu_wide_multiply(logarithm, wu_widen(exponent)));
}

double wu_pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (exponent == 2) return base * base;
    if (isnan(base) || isnan(exponent)) return NAN;
    if (base < 0 && isfinite(base) && floor(exponent) != exponent) return NAN;
    double size = power_of_positive(fabs(base), exponent);
    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}
