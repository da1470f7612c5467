// The catalogue's own structs, for the files of this folder alone.
#ifndef WU_ASSETS_ENTRIES_H
#define WU_ASSETS_ENTRIES_H

#include "assets/substitutes.h"
#include "assets/usage.h"

typedef struct wu_asset_entry wu_asset_entry;
typedef WU_ARRAY(wu_asset_entry *) wu_asset_entries;

struct wu_asset_entry {
    wu_asset asset; // first, so that a handle is its entry
    wu_catalogue *catalogue;
    const wu_asset_kind *kind;
    enum { WU_UNLOADED, WU_LOADING, WU_LOADED, WU_FAILED } state;
    bool whole;     // it is loaded, and so is all that it needs
    bool permanent; // it cannot be loaded again, or must not
    bool visited;   // by the walk that is under way
    uint64_t stamp; // of a lazy asset's file, when it was first named
    bool is_missing, is_substitute;
    const char *text; // while it is loaded from this instead of its file
    wu_document document;
    wu_arena arena;
    size_t other_bytes;
    wu_asset_entries needs;
    int holds, loads;
    int number;     // its place among the entries, during a census
    int references; // as of the last sweep
    bool only_held;
};

typedef struct {
    wu_problems errors;
    WU_ARRAY(wu_name) keys; // for each, the asset that it has spoilt
    int told;
} wu_excuses;

struct wu_catalogue {
    wu_registry *registry;
    wu_paths roots;
    wu_asset_entries entries;
    wu_asset_entries loading;   // each is waiting for the next
    wu_asset_entries wanted;    // named by no other asset, and not yet whole
    json_t *files;              // as the keys of an object
    json_t *drafts;             // or NULL
    struct wu_archive *archive; // in place of the roots' files; or NULL
    struct wu_cooking *cooking; // or NULL
    int64_t referrals, holds;
    wu_substituting substituting;
    wu_excuses excuses;
    wu_jotter jotter;
    bool closed; // and waiting for its last hold to end
};

wu_asset_entry *wu_add_entry(wu_catalogue *catalogue, wu_name path, const wu_asset_kind *kind);
// NULL if nothing has named the path, which is interned.
wu_asset_entry *wu_find_entry(const wu_catalogue *catalogue, wu_name path);
// Frees its data and keeps its handle.
void wu_unload_entry(wu_asset_entry *entry);

// substitutes.c
bool wu_may_substitute(const wu_catalogue *catalogue, const wu_asset_kind *kind);
// As wu_expect_file, but true also for a missing file that is to have a substitute.
bool wu_expect_or_excuse(wu_catalogue *catalogue, const char *path, const char *family,
                         wu_place from, wu_problems *problems, bool *is_missing);
// In place of the kind's `load`.
const void *wu_load_leniently(wu_asset_entry *entry, wu_loader *loader);

#endif
