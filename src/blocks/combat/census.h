// Where every hurtbox was when hits were last looked for. Hits and searches both read it.
//
// Those who have come since are in a late census of their own. Both are taken at fixed moments of
// the tick, and not when asked for, so that no question changes a later answer.
#ifndef WU_BLOCKS_COMBAT_CENSUS_H
#define WU_BLOCKS_COMBAT_CENSUS_H

#include "blocks/combat/combat.h"
#include "collide/lattice.h"

typedef struct {
    wu_box box;
    wu_vec moved;
    wu_entity entity;
    bool active;
} wu_counted;

typedef struct {
    WU_ARRAY(wu_counted) hurtboxes;
    WU_ARRAY(wu_lattice_item) items; // for each of those: all that its move covered, and its team
    WU_ARRAY(int32_t) found;         // room for wu_gather_tier
    WU_ARRAY(char) memory;
    wu_lattice lattice;
    int across;
} wu_census;

typedef struct {
    wu_census main, late;
} wu_censuses;

extern const wu_component wu_census_component;

void wu_take_late_census(wu_world *world);

// NULL if the scene has had no hurtbox, or the world is full.
wu_census *wu_take_census(wu_world *world);

#endif
