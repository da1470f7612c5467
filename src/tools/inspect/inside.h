#ifndef WU_TOOLS_INSPECT_INSIDE_H
#define WU_TOOLS_INSPECT_INSIDE_H

#include "data/schema.h"
#include "tools/inspect/slots.h"

// Made once for each project, and freed with it.
typedef struct {
    wu_schema schema;
    json_t *kept; // schemas of types, and what presets give
    wu_paths files;
    const wu_asset_kind **kinds; // of those
    int stock_count;
} wu_inspector;

wu_inspector *wu_inspector_of(wu_project *project);
json_t *wu_kept_schema(wu_project *project, const wu_type *type);
// Gives the JSON back, to be freed with the arena.
json_t *wu_passing(const wu_inspection *inspection, json_t *json);

// Without a schema, the slot takes any value.
void wu_find_forms(wu_slot *slot, json_t *schema);
// Sets `form` and `members` by the value.
void wu_choose_form(wu_slot *slot);
// Its `type` is NULL if there is no such block.
wu_form wu_form_of_block(const wu_slot *slot, const wu_type *variant, const char *name);

// Adds the layers that a struct's "extends", "prefab" or "preset" brings.
void wu_follow_bases(wu_slot *slot);
// What this value of the slot says of a key, short forms and former names included; or NULL.
json_t *wu_member_in(const wu_slot *slot, json_t *json, const char *key);
// For a field whose type follows from the fields beside it.
void wu_settle_dependent(wu_slot *slot);

#endif
