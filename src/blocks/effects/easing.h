// Curves that lead from 0 to 1 as time does.
#ifndef WU_BLOCKS_EFFECTS_EASING_H
#define WU_BLOCKS_EFFECTS_EASING_H

#include "windup/types.h"

extern const wu_type wu_easing_type;

// Exactly 0 at the start and 1 at the end; "back" and "elastic" go beyond those in between.
double wu_ease(int32_t easing, double time);

#endif
