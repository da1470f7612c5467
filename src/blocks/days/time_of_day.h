// The hour and the day, for games that have days. docs/daylight.md is the manual.
#ifndef WU_BLOCKS_DAYS_TIME_OF_DAY_H
#define WU_BLOCKS_DAYS_TIME_OF_DAY_H

#include "windup/world.h"

enum { WU_HOURS = 24 };

// The hour that a frame shows, from 0 up to 24: between that of the last two ticks. It is noon in a
// game with no "time_of_day".
double wu_hour_shown(const wu_world *world, wu_fixed between);

#endif
