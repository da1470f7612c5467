// What is cut away, so that whom an isometric camera follows can be seen. Each column of cubes has
// a ceiling, above which it is gone. The ceilings that are wanted follow from the land, the subject
// and the camera as a tick ends, and picking goes by those; the ones that are drawn ease after
// them.
#ifndef WU_BLOCKS_LAND_DRAWING_CUT_H
#define WU_BLOCKS_LAND_DRAWING_CUT_H

#include "blocks/land/land.h"

enum { WU_CUT_REACH = 20, WU_CUT_SIDE = 2 * WU_CUT_REACH + 1, WU_UNCUT = UINT8_MAX };

typedef struct {
    int64_t x, z;                              // of the least corner of a square about the subject
    uint8_t columns[WU_CUT_SIDE][WU_CUT_SIDE]; // by z and x
    uint8_t everywhere;                        // a ceiling over all of the land
    bool any;
} wu_cut;

// plan_cut.c

// Gives the cut for the world as it is.
void wu_plan_cut(const wu_world *world, wu_cut *cut);

// cutaway.c

typedef struct wu_cutaway wu_cutaway;

// NULL while nothing is cut.
const wu_cutaway *wu_cutaway_of(const wu_world *world);
// As it is drawn, between two ticks; or WU_UNCUT.
float wu_ceiling_at(const wu_cutaway *cutaway, int64_t x, int64_t z, wu_fixed between);

#endif
