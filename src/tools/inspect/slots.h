// What lies at each place of a file, for the property grid: how it may be written, what it
// inherits and from where, and what its own file says. It all follows from the types' schemas.
#ifndef WU_TOOLS_INSPECT_SLOTS_H
#define WU_TOOLS_INSPECT_SLOTS_H

#include "play/project.h"
#include "tools/workspace/workspace.h"

typedef enum {
    WU_AS_NULL,
    WU_AS_FLAG,
    WU_AS_NUMBER,
    WU_AS_VECTOR,
    WU_AS_COLOR,
    WU_AS_CHOICE,
    WU_AS_WORDS,
    WU_AS_TEXT,
    WU_AS_ASSET,
    WU_AS_LIST, // from here on, they have slots within them
    WU_AS_VARIANT,
    WU_AS_STRUCT, // from here on, they keep the inherited keys that they do not name
    WU_AS_TABLE,
    WU_AS_COMPONENTS,
} wu_shape;

// One way to write a value.
typedef struct {
    wu_shape shape;
    json_t *schema; // or NULL, as may be the type
    const wu_type *type;
} wu_form;

typedef struct {
    json_t *json;
    const char *origin; // the file or preset that gives it; NULL for a default
} wu_layer;

// Slots lie in the arena, and are good until a draft changes.
typedef struct {
    wu_arena *arena;
    wu_project *project;
    wu_workspace *workspace; // for the files that are inherited from; or NULL
} wu_inspection;

typedef struct wu_slot wu_slot;

struct wu_slot {
    const wu_inspection *inspection;
    const wu_slot *parent;
    const wu_asset_kind *file; // or NULL
    const char *key;           // NULL for an item of a list
    int index;
    const char *pointer; // as if no short form were used
    const char *help;
    const wu_field *field; // whose range and unit apply; or NULL

    wu_form form, *forms; // the one that the value has, and all that it may have
    int form_count;
    wu_form members; // of a struct or a variant: its fields

    json_t *own;      // NULL if its file leaves it out
    wu_layer *layers; // what lies under that, nearest first
    int layer_count;
    const wu_field *base; // the one that has brought the layers from `bases_from` on; or NULL
    int bases_from;
    json_t *value; // the first of all these; NULL if there is none

    bool is_unknown;   // no such key belongs there
    bool is_wrong;     // the value has none of the forms
    bool is_untyped;   // any JSON will do
    bool is_parameter; // "@name"
    bool is_explicit;  // to give a default is not the same as to leave it out
    bool is_borrowed;  // part of an inherited list or variant, which is copied whole to change it
    bool appends;
};

const wu_slot *wu_slot_of_draft(const wu_inspection *inspection, wu_draft *draft);
const wu_slot *wu_slot_of_value(const wu_inspection *inspection, const wu_type *type, json_t *own);
// These two are never NULL.
const wu_slot *wu_slot_member(const wu_slot *parent, const char *key);
const wu_slot *wu_slot_item(const wu_slot *parent, int index);
// NULL if the pointer leads past the end of a list, or into a value that has no parts.
const wu_slot *wu_slot_at(const wu_slot *slot, const char *pointer);
// As it would be with another value of its own.
const wu_slot *wu_slot_holding(const wu_slot *slot, json_t *own);

// All fields of a struct, or the inherited keys of a table; then the others that it has.
wu_paths wu_slot_keys(const wu_slot *slot);
int wu_slot_length(const wu_slot *slot);
// The nearest file that gives it a value, if it has none of its own or were to lose that; or NULL.
const char *wu_slot_origin(const wu_slot *slot);
// Of the assets or names that it takes; or NULL.
const char *wu_slot_family(const wu_slot *slot);

// ---- Changes

// One edit. Its holder owns the value.
typedef struct {
    const char *pointer; // NULL if there is nothing to do
    json_t *value;       // NULL removes what is there
} wu_alteration;

// The least edit that gives a slot this value, which it takes over; NULL takes its own away. It
// expands short forms, and leaves out what equals the inherited value.
wu_alteration wu_alter(const wu_slot *slot, json_t *value);
// The same, but the value is written whatever is inherited.
wu_alteration wu_alter_exactly(const wu_slot *slot, json_t *value);
// All that the root would hold with this value, for what is in no draft.
json_t *wu_altered_root(const wu_slot *slot, json_t *value);
bool wu_apply_alteration(wu_workspace *workspace, wu_draft *draft, wu_alteration alteration);

// ---- What can be added

// A new value of this form, which is valid if the game has what it must name.
json_t *wu_starting_value(const wu_slot *slot, const wu_form *form);
// The same for one of a variant's blocks.
json_t *wu_starting_block(const wu_slot *slot, const wu_form *variant, const char *name);
// A variant as another of its blocks, with those of its fields that fit there.
json_t *wu_converted_block(const wu_slot *slot, const char *name);
// The same for a component: gives all the components that its file then has.
json_t *wu_with_converted_component(const wu_slot *slot, const char *name);
// Whether the engine reads this as a value of the type.
bool wu_is_valid(const wu_inspection *inspection, const wu_type *type, json_t *json);

// An object of helps by name, in the inspection's arena: the blocks of a variant, the components
// that are not there yet, the files of a family, or the words and names that a text may be.
json_t *wu_slot_offers(const wu_slot *slot, const wu_form *form);
// The game's files of a family (NULL: of any), then the stock ones.
wu_paths wu_files_of_family(const wu_inspection *inspection, const char *family);
// How many of all files are stock ones.
int wu_count_stock_files(const wu_inspection *inspection);

#endif
