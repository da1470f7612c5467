// A box that is both a body and a solid. pushable.c moves it, and grip.c lets a player hold it.
#ifndef WU_BLOCKS_PUZZLES_PUSHABLE_H
#define WU_BLOCKS_PUZZLES_PUSHABLE_H

#include "blocks/physics/physics.h"

typedef struct {
    wu_fixed speed, reach;
    bool pulls, enabled, shows_prompt;
    int32_t action, player, depth;
    wu_name who, prompt;
    wu_pair prompt_offset;

    bool offered, slipped;
    wu_entity holder;
    wu_vec toward, steered;         // from the holder to it; where its controller last looked
    wu_vec last_at, holder_last_at; // one that starts a tick anywhere else was teleported
    wu_fixed effort;                // the holder's speed toward it
} wu_pushable;

static inline int wu_grip_axis(const wu_pushable *box) {
    return box->toward.x ? WU_X : box->toward.y ? WU_Y : WU_Z;
}

// For controllers: while this holds, the body may only walk.
bool wu_is_gripping(const wu_world *world, wu_entity entity);

#endif
