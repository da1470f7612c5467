// Adds to a game's or a pack's renames.json, which lists every rename in the order it was made.
#ifndef WU_TOOLS_RENAMES_RECORD_H
#define WU_TOOLS_RENAMES_RECORD_H

#include "base/memory.h"
#include "data/renames.h"
#include "windup/problems.h"

typedef struct {
    wu_rename_sort sort;
    const char *from, *to; // keys, for assets and folders; a folder's has no "/" at its end
} wu_new_name;

// The file's text with one more rename at its end, and every other byte as it was. `text` is NULL
// if there is no file yet; `file` names it in messages. NULL, with an error, if it is damaged.
// A folder's rename stands for all that is in it.
const char *wu_text_with_rename(wu_arena *arena, const char *file, const char *text,
                                wu_new_name rename, wu_problems *problems);

#endif
