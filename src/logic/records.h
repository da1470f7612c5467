// A record is what is kept of one entity, as JSON by component: {"health": {"current": 2}}. It is
// laid over the entity's prefab, so whatever play has not touched follows later edits of the game.
// Values that point at entities mean nothing in another scene or run, and are left out.
#ifndef WU_LOGIC_RECORDS_H
#define WU_LOGIC_RECORDS_H

#include "logic/prefab.h"

// Adds one member of the entity's component; or, with NULL, all that differs from the prefab's.
void wu_record_part(const wu_world *world, wu_entity entity, const wu_prefab *prefab,
                    const wu_component *component, const char *member, json_t *record);

// For a component that is a list of things to make, and goes once it has started: writes the list
// that would make what the entity has now.
typedef struct {
    json_t *(*write)(const wu_world *world, wu_entity entity);
} wu_part_recorder;

void wu_add_part_recorder(wu_registry *registry, const wu_component *component,
                          const wu_part_recorder *recorder);

// In these two, what no longer fits the game is passed over, and is reported as being in `whose`.

// For an entity that is yet to get the prefab's parts: those with the record laid over them.
wu_list wu_parts_with_record(wu_world *world, wu_entity entity, const wu_prefab *prefab,
                             json_t *record, const char *whose, wu_arena *scratch);
// For one that has them.
void wu_restore_record(wu_world *world, wu_entity entity, const wu_prefab *prefab, json_t *record,
                       const char *whose);

// With substitutes, a record may have components that the game does not know just now. This gives
// those as a new object, to be written back with the rest; or NULL.
json_t *wu_unknown_parts(const wu_world *world, json_t *record);

// Warns of each problem, and frees them.
void wu_report_misfits(wu_world *world, const char *whose, wu_problems *misfits);

// Gives an object with the same members in the order of their keys, and frees the first.
json_t *wu_sort_members(json_t *object);

#endif
