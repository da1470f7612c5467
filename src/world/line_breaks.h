// Where a line of text may end: the common cases of Unicode's line breaking rules.
#ifndef WU_WORLD_LINE_BREAKS_H
#define WU_WORLD_LINE_BREAKS_H

#include "windup/basics.h"

enum { WU_SOFT_HYPHEN = 0xAD };

// Whether it may end after `last`, which follows `before` (a space at the line's start).
bool wu_may_break(uint32_t before, uint32_t last, uint32_t next);

#endif
