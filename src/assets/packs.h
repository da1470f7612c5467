// A game's roots: its own folder, and beneath that the packs that its game.json names. They share
// one space of keys, and the first root that has a file gives it.
#ifndef WU_ASSETS_PACKS_H
#define WU_ASSETS_PACKS_H

#include "base/files.h"
#include "windup/types.h"

#include <jansson.h>

enum { WU_MOST_PACKS = 32 };

extern const wu_type wu_packs_type; // of game.json's "packs": a wu_list of names

// From the current folder. `drafts` may be NULL. What is wrong with the list is told later, as
// game.json is read.
wu_paths wu_find_roots(wu_arena *arena, const char *folder, const json_t *drafts);

// The game's own folder if none has the file.
const char *wu_root_among(wu_paths roots, const char *key);

// The keys of the files under a folder ("" for all), sorted. A pack's tests/ are left out, and so
// is the folder of a pack that lies within the game's.
wu_paths wu_files_among(wu_arena *arena, wu_paths roots, const char *folder);

// Warns of each file of a pack that an earlier pack hides.
void wu_review_packs(wu_paths roots, wu_problems *problems);

#endif
