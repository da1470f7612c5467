// Trigonometry in radians, for scripts.
#include "base/maths.h"

#include "base/wide.h"

#include <math.h>
#include <stdbool.h>

// Half of pi, as a sum.
static const double quarter_turn[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                      -0x1.f1976b7ed8fbcp-110};

// Of 0, 1/4, 1/2, 3/4 and 1.
static const wu_wide arc_tangents[] = {{0, 0},
                                       {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                       {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                       {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                       {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};

// An angle as whole quarter turns, from 0 to 3, and a rest of at most an eighth of a turn.
typedef struct {
    int quarters;
    wu_wide rest;
} reduced;

static reduced reduce(double angle) {
    if (fabs(angle) > 0x1p40) angle = fmod(angle, 4 * quarter_turn[0]);
    double quarters = floor(angle / quarter_turn[0] + 0.5);
    wu_wide rest = wu_widen(angle);
    for (int i = 0; i < 3 && quarters != 0; i++)
        rest = wu_wide_subtract(rest, wu_exact_product(quarters, quarter_turn[i]));
    return (reduced){(int)((long long)quarters & 3), rest};
}

// Taylor's series, less its leading 1: of sin(x) / x if the last power is odd, else of cos(x).
static double series_tail(double square, int last_power) {
    double tail = 0;
    for (int power = last_power; power > 1; power -= 2)
        tail = (1 + tail) * (-square / (power * (power - 1)));
    return tail;
}

static double sine_after(reduced angle, int quarter_turns) {
    int quarter = (angle.quarters + quarter_turns) % 4;
    double x = angle.rest.high, low = angle.rest.low;
    double value = quarter % 2 ? 1 + (series_tail(x * x, 18) - x * low)
                               : x + (x * series_tail(x * x, 17) + low);
    return quarter < 2 ? value : -value;
}

double wu_sin(double angle) {
    return angle == 0 ? angle : isfinite(angle) ? sine_after(reduce(angle), 0) : NAN;
}

double wu_cos(double angle) {
    return isfinite(angle) ? sine_after(reduce(angle), 1) : NAN;
}

double wu_tan(double angle) {
    return wu_sin(angle) / wu_cos(angle);
}

// Of a ratio from 0 to 1: that of the nearest quarter, and Gregory's series for the angle between.
static wu_wide arc_tangent(double ratio) {
    int nearest = (int)(ratio * 4 + 0.5);
    wu_wide between =
        wu_wide_divide(wu_widen(ratio - nearest / 4.0),
                       wu_wide_add(wu_widen(1), wu_exact_product(ratio, nearest / 4.0)));
    double square = between.high * between.high, tail = 0;
    for (int odd = 21; odd > 1; odd -= 2) tail = (tail + 1.0 / odd) * -square;
    return wu_wide_add(arc_tangents[nearest], wu_wide_add(between, wu_widen(between.high * tail)));
}

double wu_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double rise = fabs(y), run = fabs(x);
    bool steep = rise > run;
    wu_wide angle = arc_tangent(rise == run ? rise != 0 : steep ? run / rise : rise / run);
    wu_wide quarter = {quarter_turn[0], quarter_turn[1]};
    if (steep) angle = wu_wide_subtract(quarter, angle);
    if (signbit(x)) angle = wu_wide_subtract(wu_wide_add(quarter, quarter), angle);
    return copysign(angle.high, y);
}

static double other_side(double side) {
    return fabs(side) <= 1 ? sqrt((1 - side) * (1 + side)) : NAN;
}

double wu_asin(double sine) {
    return wu_atan2(sine, other_side(sine));
}

double wu_acos(double cosine) {
    return wu_atan2(other_side(cosine), cosine);
}
