// The one way to a game's files, by their keys. A file is looked for in an editor's drafts, the
// game's folder, its packs (see packs.h), and then among the stock files. An
// archive (see archive/cooked.h) takes the place of the folder and the packs.
#ifndef WU_ASSETS_GAME_FILES_H
#define WU_ASSETS_GAME_FILES_H

#include "base/embedded.h"
#include "base/files.h"

#include <jansson.h>

typedef struct wu_catalogue wu_catalogue;

bool wu_has_file(const wu_catalogue *catalogue, const char *key);
// The keys of all files under a folder ("" for all), sorted, without the stock ones.
wu_paths wu_files_under(const wu_catalogue *catalogue, wu_arena *arena, const char *folder);
// As wu_read_file, wu_read_text and wu_file_stamp. JSON may come packed (see data/packed.h).
bool wu_read_game_file(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                       wu_bytes *read, wu_problems *problems);
bool wu_read_game_text(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                       wu_bytes *read, wu_problems *problems);
uint64_t wu_game_file_stamp(const wu_catalogue *catalogue, const char *key);

// Where a file is or would be, from the current folder: for messages, watching and writing.
const char *wu_file_of(const wu_catalogue *catalogue, wu_arena *arena, const char *key);
const char *wu_catalogue_folder(const wu_catalogue *catalogue);
// The game's folder and then its packs'; and the one of those that holds a file, or else the first.
wu_paths wu_roots(const wu_catalogue *catalogue);
const char *wu_root_holding(const wu_catalogue *catalogue, const char *key);

// For a file that each pack may have, such as renames.json: keys that reach the packs' own,
// although another may hide them. They are in no listing.
wu_paths wu_keys_in_packs(const wu_catalogue *catalogue, wu_arena *arena, const char *name);

// Lays an editor's unsaved work over the folder, as it is now: an object with a text for each path,
// or null for a file that is deleted. Call it before anything is loaded.
void wu_use_drafts(wu_catalogue *catalogue, const json_t *drafts);
// NULL if the path has none.
const json_t *wu_draft_in(const wu_catalogue *catalogue, const char *path);

// Every game has the text files of Windup's own folder stock/, by paths that start with "stock/",
// unless it has a file of its own at that path.
extern const wu_embedded wu_stock_files[];
// NULL unless the path leads to one of those.
const wu_embedded *wu_stock_file(const wu_catalogue *catalogue, const char *path);
// The text of one, whether or not the game replaces it.
bool wu_read_stock_text(const wu_catalogue *catalogue, wu_arena *arena, const wu_embedded *file,
                        wu_bytes *read, wu_problems *problems);

#endif
