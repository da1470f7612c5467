// How many ticks each frame runs, and which moment between the last two it shows. It reads no
// clock.
//
// A display shows frames on an exact beat, but the times that a program measures wobble around it.
// So time is spent in whole beats for as long as that stays near the clock, which at 60 Hz gives
// exactly one tick a frame. The simulation runs up to one tick ahead of what is shown.
#ifndef WU_APP_PACE_H
#define WU_APP_PACE_H

#include "windup/basics.h"

// Start with (wu_pace){0}, then set the rate and the speed.
typedef struct {
    double beat;    // seconds from one of the display's frames to the next
    double speed;   // 1 is real time
    double unspent; // seconds that the clock is ahead of the beats
    double ahead;   // the share of the last tick that is not shown yet
} wu_pace;

// In hertz; 0 if it is not known.
void wu_pace_set_rate(wu_pace *pace, int refresh_rate);
// 0 pauses.
void wu_pace_set_speed(wu_pace *pace, double speed);

// The ticks to run for a frame that starts this long after the one before.
int wu_pace_ticks(wu_pace *pace, double seconds);
// From 0, the tick before, to 1, the last tick.
wu_fixed wu_pace_between(const wu_pace *pace);
// How long to sleep after a frame that took this long. 0 if it has waited for the display.
double wu_pace_rest(const wu_pace *pace, double seconds);

#endif
