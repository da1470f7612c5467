// A game's assets, which never change while they are loaded. An asset's key is its path from the
// game's folder, and the end of that path says which kind it is. See usage.h for when one is freed.
#ifndef WU_ASSETS_CATALOGUE_H
#define WU_ASSETS_CATALOGUE_H

#include "assets/game_files.h"
#include "data/kind.h"

enum { WU_FORMAT = 1 }; // the newest "format" of Windup's own files

// What a kind's `load` is given. The reader's arena lasts as long as the asset does.
typedef struct {
    wu_reader reader;
    wu_name path;                // the asset's key
    const char *file;            // the same from the current folder, for messages
    wu_arena *scratch;           // freed after the load
    const wu_arena *other_arena; // a load may name one of its own, to be counted in its size
} wu_loader;

typedef struct {
    const char *name;        // "tiled map"
    const char *family;      // what it loads to: "sheet", "map", "prefab", ...
    const char *suffixes[3]; // the longest that fits any kind wins
    // For the suffix ".json", which anything may have: whether this text is of this kind.
    bool (*recognise)(const char *text);
    // The asset's data, or NULL after reporting why not.
    const void *(*load)(wu_loader *loader);
    // Optional: adds what `windup info` shows to a JSON object.
    void (*describe)(const void *data, json_t *facts);
    const wu_type *type; // of one of Windup's own JSON files, for the manual
    // Optional: a JSON Schema for files that editors should not hold to `type`.
    const char *exempt;
    // Optional: warns of what shows only once all of the game's files are read.
    void (*review)(const void *data, wu_registry *registry, wu_problems *problems);
    // Optional: has a substitute of this kind answer to all that is asked of it, as to any clip.
    void (*generalise)(void *data);
    // To refer to one is not to need it: it is loaded only when asked for, as a scene is.
    bool lazy;
    // For the tools that follow references. Companions lie beside it and move with it: each is an
    // ending in place of its own.
    const char *companions[2];
    bool has_short_names; // see short_names.h
    bool stands_alone;    // a tool uses it, so no file needs to name it
    // An archive holds its file, though it holds others of the family as they are once loaded.
    bool cooked_as_file;
} wu_asset_kind;

void wu_add_asset_kind(wu_registry *registry, const wu_asset_kind *kind);

wu_catalogue *wu_catalogue_open(wu_registry *registry, const char *folder);
void wu_catalogue_close(wu_catalogue *catalogue);

// The keys of all assets in the folder, sorted.
wu_paths wu_catalogue_list(wu_catalogue *catalogue, wu_arena *arena);
// NULL for a file that is no asset.
const wu_asset_kind *wu_kind_of(wu_catalogue *catalogue, const char *path);

// The text or the bytes of the asset that is being loaded.
bool wu_load_text(wu_loader *loader, wu_arena *arena, wu_bytes *text);
bool wu_load_bytes(wu_loader *loader, wu_arena *arena, wu_bytes *bytes);

// The files that the game is made of, which hot reload watches. wu_expect_file notes those that it
// is asked about; a loader that reads any other should note it.
void wu_note_file(wu_catalogue *catalogue, const char *path);
json_t *wu_noted_files(const wu_catalogue *catalogue); // its own object, with their keys as keys

// Whether the file is there, in exactly this letter case; if not, an error at `from` suggests one.
bool wu_expect_file(wu_catalogue *catalogue, const char *path, wu_place from,
                    wu_problems *problems);

// Loads an asset of a family (NULL: of any), which `from` names. NULL if it has errors.
const wu_asset *wu_load(wu_catalogue *catalogue, const char *path, const char *family,
                        wu_place from, wu_problems *problems);
// The same checks of path and family, but `data` stays NULL until someone loads the asset. This is
// how two scenes can lead to each other.
const wu_asset *wu_refer(wu_catalogue *catalogue, const char *path, const char *family,
                         wu_place from, wu_problems *problems);
// The handle of an asset that has been named before, loaded or not; else NULL.
const wu_asset *wu_known_asset(const wu_catalogue *catalogue, wu_name path);
// How often wu_load or wu_refer has found an asset; to tell whether a value that was read names
// any.
int64_t wu_referrals(const wu_catalogue *catalogue);

// An asset needs all that it loads or refers to, but for lazy kinds. This loads it with all that it
// needs, and those need; after that it is whole, and fit for a world.
bool wu_load_whole(wu_catalogue *catalogue, const wu_asset *asset, wu_problems *problems);
bool wu_is_whole(const wu_asset *asset);
// The same for all that has been loaded or referred to from outside any asset since the last call.
bool wu_load_referred(wu_catalogue *catalogue, wu_problems *problems);
// Loads all that has ever been named, and all that this names, lazy or not: to find every error.
bool wu_load_everything(wu_catalogue *catalogue, wu_problems *problems);
// Loads the lazy assets whose files have changed since an older catalogue first heard of them.
bool wu_load_edited(wu_catalogue *catalogue, const wu_catalogue *before, wu_problems *problems);
// A file's errors are reported once. After this, it is read again when next asked for.
void wu_forget_failures(wu_catalogue *catalogue);

// Makes an asset of JSON that is in no file, and frees the JSON. The end of `path` gives its kind.
const wu_asset *wu_load_made_up(wu_catalogue *catalogue, const char *path, json_t *json,
                                wu_problems *problems);

// For loaders of Windup's own JSON files: parses the file, checks its "format" and reads it as
// `type`. The root stays good until the load ends. NULL if anything was wrong.
void *wu_load_described(wu_loader *loader, const wu_type *type, wu_node *root);

// Fields like WU_ASSET, for which the asset is only referred to.
extern const wu_kind wu_reference_kind;
#define WU_REFERENCE(its_family)                                                                   \
    .kind = &wu_reference_kind, .size = sizeof(const wu_asset *), .family = (its_family)

#endif
