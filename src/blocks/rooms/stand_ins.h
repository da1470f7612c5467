// What an inactive room shows in place of its entities. The only sure way to know how they will
// look is to make them, with their `build` lists, first states and persistent values; so that is
// done, in a small world of its own that never steps and that the game's world never reads.
#ifndef WU_BLOCKS_ROOMS_STAND_INS_H
#define WU_BLOCKS_ROOMS_STAND_INS_H

#include "blocks/rooms/sight.h"

typedef struct {
    wu_world *world; // or NULL
    wu_arena values; // that it has read from the ledger
    uint64_t cast;   // a hash of what decides who stands in
    uint64_t state;  // and of what they may have been built from
    int64_t tick;    // at which it was made
} wu_stand_in_world;

// What drawing keeps with a plan. It changes, though the plan does not, and only drawing reads it.
typedef struct wu_plan_cache {
    wu_sight sight;
    wu_stand_in_world stand_ins;
} wu_plan_cache;

// A world with the entities of at least those inactive rooms that matter to the sight; or NULL.
const wu_world *wu_stand_ins_for(wu_plan_cache *cache, const wu_world *world);

#endif
