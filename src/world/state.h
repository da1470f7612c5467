// The world as a whole: its hash, its dump and its snapshots.
#ifndef WU_WORLD_STATE_H
#define WU_WORLD_STATE_H

#include "data/kind.h"
#include "world/world.h"

uint64_t wu_world_seed(const wu_world *world);
// Whether it is between wu_world_succeed and wu_world_resume, as in a hot reload.
bool wu_is_succeeding(const wu_world *world);

// Covers what is described, never raw memory, so it is the same on every machine.
uint64_t wu_world_hash(const wu_world *world);
// The list ends with NULL.
uint64_t wu_world_hash_without(const wu_world *world, const wu_component *const *left_out);

// An entity's "name", "id", "number" and "components", without the fields at their defaults.
json_t *wu_entity_json(const wu_world *world, wu_entity entity);

// A copy of the world between two ticks. It holds addresses, so it is only good for the world that
// it was taken from, and after a change of scene only if its assets were held (play/residents.h).
// Zeroed, it is empty; release it with free(snapshot.bytes).
typedef struct {
    void *bytes;
    size_t size, capacity;
} wu_snapshot;

// Makes room for so many bytes.
void wu_size_snapshot(wu_snapshot *snapshot, size_t size);
void wu_take_snapshot(const wu_world *world, wu_snapshot *snapshot);
void wu_restore_snapshot(wu_world *world, const wu_snapshot *snapshot);
// Byte for byte. States that differ only in padding or garbage are not, though they hash alike.
bool wu_equals_snapshot(const wu_world *world, const wu_snapshot *snapshot);

// All of its memory that is in use.
void wu_visit_world(const wu_world *world, wu_memory_visitor *visit, void *context);
// Zeroes what its arrays still hold of things that are gone. Between ticks, it changes nothing
// else.
void wu_wipe_leftovers(wu_world *world);

#endif
