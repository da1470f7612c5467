// Nothing stops a solid, so one that must never crush asks first how far it may go.
#ifndef WU_BLOCKS_PUZZLES_ROOM_H
#define WU_BLOCKS_PUZZLES_ROOM_H

#include "blocks/physics/physics.h"

typedef struct {
    wu_entity solid;
    wu_box box;           // where it is before the move
    bool shoves_all;      // bodies give way, as far as they have room themselves
    wu_entity shoved;     // or else only this one does
    bool skips_pushables; // they are solids to it, and it has looked at those itself
} wu_advance;

// How much of a move along an axis the bodies ahead allow. `stopper`, which may be NULL, gets the
// one that cuts it short.
wu_fixed wu_room_among_bodies(wu_world *world, const wu_movers *movers, const wu_advance *advance,
                              int axis, wu_fixed distance, wu_entity *stopper);

#endif
