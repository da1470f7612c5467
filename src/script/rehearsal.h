// Lua's part in a hot reload. No Lua value outlasts one, so each script is started again, both with
// the old files and with the new. What it does to the two worlds alike then counts as no edit, and
// gives way to what play has made of it.
//
// The tasks that this leaves are paired with the living ones, and are hurried through the waits
// that those have passed. One without a living twin had ended, and is hurried to its end.
#ifndef WU_SCRIPT_REHEARSAL_H
#define WU_SCRIPT_REHEARSAL_H

#include "data/kind.h"
#include "world/world.h"

typedef struct wu_rehearsal wu_rehearsal;

// One entity in the running world, and in those that the old and the new files have made.
typedef struct {
    wu_entity live, base, fresh;
} wu_pairing;

wu_rehearsal *wu_begin_rehearsal(wu_world *live, wu_world *base, wu_world *fresh);
bool wu_script_has_started(const wu_world *world, wu_entity entity);
void wu_rehearse_script(wu_rehearsal *rehearsal, wu_pairing entity);
// For the entity's tasks that have come since the last call.
void wu_rehearse_tasks(wu_rehearsal *rehearsal, wu_pairing entity);
// Call it once the fresh world is filled. It lifts what dropped tasks held there, adds their places
// to `dropped`, and frees the rehearsal.
void wu_end_rehearsal(wu_rehearsal *rehearsal, wu_buffer *dropped);

#endif
