#include "base/maths.h"

#include "windup/basics.h"

#include <math.h>

wu_fixed wu_from_double(double value) {
    double scaled = value * (double)WU_ONE;
    if (isnan(scaled)) return 0;
    if (fabs(scaled) >= (double)WU_FARTHEST) return scaled < 0 ? -WU_FARTHEST : WU_FARTHEST;
    return (wu_fixed)round(scaled);
}

wu_fixed wu_vec_length(wu_vec difference) {
    double x = (double)difference.x, y = (double)difference.y, z = (double)difference.z;
    return (wu_fixed)sqrt(x * x + y * y + z * z);
}

// Taylor's series in Horner's form, for at most an eighth of a turn. The last term's power is odd
// for the sine over x, and even for the cosine.
static double series(double x, int last_power) {
    double sum = 1;
    if (x == 0) return sum; // right angles are most of those in a level
    for (int power = last_power; power > 1; power -= 2)
        sum = 1 - sum * x * x / (double)(power * (power - 1));
    return sum;
}

static double sine_after(double degrees, int quarter_turns) {
    if (!isfinite(degrees)) return NAN;
    double within_turn = fmod(degrees, 360), nearest = round(within_turn / 90);
    double x = (within_turn - nearest * 90) * (3.14159265358979323846 / 180);
    int quarter = ((int)nearest + quarter_turns + 4) % 4;
    double value = quarter % 2 ? series(x, 18) : x * series(x, 17);
    return quarter < 2 ? value : 0 - value;
}

double wu_sine(double degrees) {
    return sine_after(degrees, 0);
}

double wu_cosine(double degrees) {
    return sine_after(degrees, 1);
}
