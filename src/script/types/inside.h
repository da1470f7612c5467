// What the files of this folder share.
#ifndef WU_SCRIPT_TYPES_INSIDE_H
#define WU_SCRIPT_TYPES_INSIDE_H

#include "script/types/types.h"

#include "logic/actions.h"
#include "script/sandbox/sandbox.h"

typedef enum {
    WU_OWN_COMPONENT,
    WU_OWN_ACTION,
    WU_OWN_CONDITION,
    WU_OWN_SYSTEM,
    WU_OWN_EVENT,
    WU_OWN_ASSET,
    WU_OWN_SORTS
} wu_own_sort;

// The functions of `define`.
extern const char *const wu_own_sorts[WU_OWN_SORTS];

// One call of `define`. The block comes first, so that a callback can get from it to the rest.
typedef struct {
    union {
        wu_type type;
        wu_component component;
        wu_action action;
        wu_condition condition;
        wu_system system;
    };
    wu_own_sort sort;
    const char *name;
    int number;               // in the order of declaration, from 1
    const wu_component *each; // of a system, or NULL
    bool starts, stops;       // which functions a component has
    wu_asset_kind asset_kind;
    wu_paths assets; // all of that kind
} wu_own_type;

// All that a game declares. It lies in the registry.
typedef struct {
    wu_paths files;
    wu_own_type *types;
    int count;
} wu_own_types;

#define WU_OWN_TYPES "own types"
static inline const wu_own_types *wu_own_types_in(const wu_registry *registry) {
    return wu_lookup(registry, WU_OWN_TYPES, WU_OWN_TYPES);
}

// A table that was given to `define`, as JSON, and where.
typedef struct {
    wu_own_sort sort;
    wu_document document;
    const char *source; // the file's text from that line on
} wu_declaration;

typedef WU_ARRAY(wu_declaration) wu_declarations;

// collect.c: runs the files in a throwaway sandbox.
void wu_collect_declarations(wu_reader *reader, wu_paths files, wu_declarations *declarations);
// Fields of a declaration: one that says whether a function was given, and one that keeps its node.
extern const wu_type wu_function_type, wu_raw_type;

// fields.c: lays a struct out after its first `type->size` bytes, and describes it. No field may be
// called `reserved`, which may be NULL.
void wu_declare_fields(wu_reader *reader, const wu_declaration *declaration, const json_t *fields,
                       const char *reserved, wu_type *type);
// Whether Lua can write the name after a dot; if not, an error says so.
bool wu_expect_identifier(wu_reader *reader, wu_place place, const char *name);

// running.c: the blocks' callbacks. The data of an action or condition begins with its type.
void wu_start_own_component(wu_world *world, wu_entity entity);
void wu_stop_own_component(wu_world *world, wu_entity entity);
void wu_run_own_action(wu_world *world, wu_cast *cast, const void *data);
bool wu_own_condition_holds(wu_world *world, const wu_cast *cast, const void *data);
void wu_step_own_system(wu_world *world);
void wu_open_own_types(lua_State *lua);

// The data of a file of one of the game's own kinds.
typedef struct {
    wu_registry *registry;
    const wu_type *type;
    const void *value;
    const char *path;
    wu_place *places; // of each of its fields
} wu_own_asset;

// checks.c: the `review` of a kind that has a `check`.
void wu_check_own_asset(const void *data, wu_registry *registry, wu_problems *problems);

// assets.c
wu_asset_kind wu_own_asset_kind(wu_arena *arena, const wu_type *type);
// Finds the files of each declared kind. They are loaded when the game starts.
void wu_list_own_assets(wu_reader *reader, wu_own_types *all);
void wu_open_own_assets(lua_State *lua);

#endif
