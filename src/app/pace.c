#include "app/pace.h"

#include <math.h>

// Time beyond this in one frame was a stall, and the game does not race to make up for it.
static const double longest_frame = 0.1;
// Displays run a little off their stated rate. The game follows them by this share at most.
static const double give = 0.01;
static const double highest_speed = 1e6;
// A beat is not exact in binary; being this near to a tick counts as being on it.
static const double rounding = 1e-6;

void wu_pace_set_rate(wu_pace *pace, int refresh_rate) {
    // 59.94 Hz is reported as 59 or as 60.
    bool as_ticks = refresh_rate < 20 || refresh_rate == WU_TICK_RATE - 1;
    pace->beat = 1.0 / (as_ticks ? WU_TICK_RATE : refresh_rate);
}

void wu_pace_set_speed(wu_pace *pace, double speed) {
    pace->speed = speed > 0 ? fmin(speed, highest_speed) : 0;
}

static double spend(wu_pace *pace, double seconds) {
    pace->unspent += fmax(0, fmin(seconds, longest_frame));
    double spent = fmax(1, round(pace->unspent / pace->beat)) * pace->beat;
    // Frames come faster than the beat, so the stated rate is wrong.
    if (pace->unspent < pace->beat / 2) spent = fmax(pace->unspent, 0);
    pace->unspent -= spent;
    pace->unspent -= fmax(-give * spent, fmin(pace->unspent, give * spent));
    return spent;
}

int wu_pace_ticks(wu_pace *pace, double seconds) {
    double passed = spend(pace, seconds) * WU_TICK_RATE * pace->speed;
    // While every frame is whole ticks, showing less than the last one only delays the player.
    if (passed > 0.5 && fabs(passed - round(passed)) < rounding)
        pace->ahead = fmax(pace->ahead - give, 0);
    double ticks = fmax(ceil(passed - pace->ahead - rounding), 0);
    pace->ahead = fmax(pace->ahead + ticks - passed, 0);
    return (int)ticks;
}

wu_fixed wu_pace_between(const wu_pace *pace) {
    return wu_from_double(1 - pace->ahead);
}

double wu_pace_rest(const wu_pace *pace, double seconds) {
    // Drivers may claim vsync and not wait, so only the clock can tell. A short rest is left out,
    // in case they did wait; if not, it adds up until it is long enough.
    double rest = pace->beat - pace->unspent - seconds;
    return rest > pace->beat / 4 ? rest : 0;
}
