// Files that the engine finds by where they lie or by what they are called.
#ifndef WU_TOOLS_REFERENCES_CONVENTIONS_H
#define WU_TOOLS_REFERENCES_CONVENTIONS_H

#include "tools/references/references.h"

#define WU_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct {
    const char *what;   // "declares the game's types"
    const char *advice; // to someone who would move it
    bool is_a_use;      // the file is in use though nothing names it
    bool is_for_tests;
} wu_file_role;

// What a file at this key is by lying there. `what` is NULL for most.
wu_file_role wu_role_of_file(wu_references *all, const char *key);

// The files that go with one at this key, whether or not they are there.
wu_paths wu_companions_of(wu_references *all, const char *key);

// "items/coin.item.json" for the item "coin", whether or not it is there; NULL if that family has
// no short names.
const char *wu_key_of_short_name(wu_references *all, const char *family, const char *name);
// The other way; NULL if the file has none.
const char *wu_short_name_of(wu_references *all, const char *key);

// The key for a path from the current folder, as a shell completes it. NULL if it leads to nothing
// of the game's, or is a key as it stands.
const char *wu_key_of_path(wu_references *all, const char *path);

// What lies between a key's start and end; NULL unless it has both.
const char *wu_between(wu_arena *arena, const char *key, const char *start, const char *end);
// What lies before the ending of its kind, or before its last dot.
const char *wu_without_ending(wu_references *all, const char *key);

static inline bool wu_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

#endif
