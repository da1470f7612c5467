#include "blocks/effects/easing.h"

#include "base/maths.h"

#include <math.h>

enum { QUAD, CUBIC, QUART, SINE, CIRC, EXPO, BACK, ELASTIC, BOUNCE };
enum { IN, OUT, IN_OUT, ENDS };

#define CURVE(name) name "_in", name "_out", name "_in_out"

const wu_type wu_easing_type = {
    WU_ENUM("linear", CURVE("quad"), CURVE("cubic"), CURVE("quart"), CURVE("sine"), CURVE("circ"),
            CURVE("expo"), CURVE("back"), CURVE("elastic"), CURVE("bounce")),
    .name = "easing",
    .help = "How a change speeds up (in), slows down (out), or does both.",
};

// A ball that is dropped from 1 and bounces three times, each at half the speed, run backward.
static double bounces(double time) {
    double since_drop = (1 - time) * 2.75, top = 0, reach = 1;
    while (since_drop > top + reach && reach > 0.125) {
        top += 1.5 * reach;
        reach /= 2;
    }
    return reach * reach - (since_drop - top) * (since_drop - top);
}

static double ease_in(int curve, double time) {
    const double overshoot = 1.70158; // goes back by a tenth of the way
    if (time <= 0 || time >= 1) return time > 0;
    switch (curve) {
    case QUAD: return time * time;
    case CUBIC: return time * time * time;
    case QUART: return time * time * time * time;
    case SINE: return 1 - wu_cosine(90 * time);
    case CIRC: return 1 - sqrt(1 - time * time);
    case EXPO: return wu_pow(2, 10 * (time - 1));
    case BACK: return time * time * (time + overshoot * (time - 1));
    case ELASTIC: return ease_in(EXPO, time) * wu_cosine(1200 * (time - 1));
    default: return bounces(time);
    }
}

double wu_ease(int32_t easing, double time) {
    if (!easing) return time;
    int curve = (easing - 1) / ENDS, end = (easing - 1) % ENDS;
    if (end == IN) return ease_in(curve, time);
    if (end == OUT) return 1 - ease_in(curve, 1 - time);
    return time < 0.5 ? ease_in(curve, 2 * time) / 2 : 1 - ease_in(curve, 2 - 2 * time) / 2;
}
