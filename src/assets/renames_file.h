// renames.json as an asset, and finding a file by a key that it has had. See data/renames.h.
#ifndef WU_ASSETS_RENAMES_FILE_H
#define WU_ASSETS_RENAMES_FILE_H

#include "assets/catalogue.h"
#include "data/renames.h"

void wu_add_renames_kind(wu_registry *registry);
// Reads the packs' lists and the game's. It comes before any other file, which may use old names.
bool wu_load_renames(wu_catalogue *catalogue, wu_problems *problems);

// Where the file is that had this key. The key itself if a file has it now, or if none had it.
const char *wu_present_key(const wu_catalogue *catalogue, const char *key);
// The names that a file has had, without folders or endings, as a `formerly`. NULL if it has none.
wu_name wu_former_stems(wu_registry *registry, const char *key);

// Whether two texts that differ are names that one file, item, quest or component has had.
bool wu_name_the_same(wu_registry *registry, wu_name a, wu_name b);

// Whether an event has the detail that a file waits for, if any.
static inline bool wu_detail_fits(wu_registry *registry, wu_name written, wu_name detail) {
    return !written || written == detail ||
           (registry->has_former_names && detail && wu_name_the_same(registry, written, detail));
}

#endif
