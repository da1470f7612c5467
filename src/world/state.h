// The world as a whole: its hash, its dump and its snapshots.
#ifndef WU_WORLD_STATE_H
#define WU_WORLD_STATE_H

#include "data/kind.h"
#include "world/world.h"

// Covers what is described, never raw memory, so it is the same on every machine.
uint64_t wu_world_hash(const wu_world *world);

// An entity's "name", "id", "number" and "components", without the fields at their defaults.
json_t *wu_entity_json(const wu_world *world, wu_entity entity);

// A copy of the world between two ticks. It holds addresses, so it is only good for the world that
// it was taken from. Zeroed, it is empty; release it with free(snapshot.bytes).
typedef struct {
    void *bytes;
    size_t size;
} wu_snapshot;

void wu_take_snapshot(const wu_world *world, wu_snapshot *snapshot);
void wu_restore_snapshot(wu_world *world, const wu_snapshot *snapshot);

#endif
