// What a game's assets, folders and flags used to be called: the lists in the renames.json of the
// game and of its packs. A list only grows, so a name can be followed both ways. Files are read by
// going forward from a former name, and the state hash goes back to the oldest.
//
// A game that has no renames has no `registry->renames`, and every name stays as it is.
#ifndef WU_DATA_RENAMES_H
#define WU_DATA_RENAMES_H

#include "data/registry.h"

#include <jansson.h>

#define WU_RENAMES_FILE "renames.json"
#define WU_FLAG_FAMILY "blackboard value"

typedef enum {
    WU_RENAMED_ASSET,
    WU_RENAMED_FOLDER,
    WU_RENAMED_FLAG,
    WU_NEW_FLAG, // `to` is a flag of its own from here on, and no longer another's former name
} wu_rename_sort;

typedef struct {
    wu_rename_sort sort;
    wu_name from, to;
    uint64_t mark; // tells it from all others, whatever is added later
    bool ends_list;
} wu_rename;

typedef struct wu_renames {
    WU_ARRAY(wu_rename) all;
    WU_ARRAY(wu_entry) flags; // each former name, and the present one
    json_t *oldest[3];        // what renaming.c has worked out, for each sort of text
} wu_renames;

// One file's list, whose marks it fills in. One that is there already is not added again.
void wu_add_renames(wu_registry *registry, wu_rename *list, int count);
void wu_free_renames(wu_renames *renames);

// A flag's present name, given any that it has had.
wu_name wu_find_present_flag(const wu_renames *renames, wu_name name);
static inline wu_name wu_present_flag(const wu_registry *registry, wu_name name) {
    return registry->renames ? wu_find_present_flag(registry->renames, name) : name;
}

// For a key at which there is no file: where that file may be now, the likeliest first.
// for (int i = 0; (key = wu_next_whereabouts(registry, former, &i));)
wu_name wu_next_whereabouts(wu_registry *registry, const char *former, int *cursor);

// The key that a file had before the last `steps` entries of `all`.
const char *wu_earlier_key(wu_registry *registry, const char *key, int steps);
const char *wu_oldest_key(wu_registry *registry, const char *key);
// The same, with a number added if the file took a key that another had left.
const char *wu_lasting_key(wu_registry *registry, const char *key);
// For orders that the simulation can see.
void wu_sort_by_oldest_key(wu_registry *registry, const char **keys, int count);

// What one entry makes of a key or of a flag's name, going forward or back.
const char *wu_key_across(wu_registry *registry, const wu_rename *rename, const char *key,
                          bool back);
const char *wu_flag_across(const wu_rename *rename, const char *name, bool back);

#endif
