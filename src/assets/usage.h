// Which assets are in use, and freeing the rest.
//
// A world is full of plain pointers into assets, and is copied and restored as bytes, so it cannot
// keep counts as it goes. They are taken instead, in a census: whatever word of the world looks
// like an address within an asset, or like its handle, is a reference to it. So is a hold, and so
// is each asset in use that needs it. A number that only looks like an address keeps an asset
// longer than need be, but nothing in use is ever freed, and assets that only need each other go
// together.
//
// A handle (wu_asset) stays valid until the catalogue closes. Only its `data` comes and goes.
#ifndef WU_ASSETS_USAGE_H
#define WU_ASSETS_USAGE_H

#include "assets/catalogue.h"

// For whatever uses an asset from outside the world and the registry's arena. Its
// data, and all that this needs, stays until each hold is released, even if the catalogue is closed
// before; its `path` does not. Call both on the game's thread.
void wu_hold_asset(const wu_asset *asset);
void wu_release_asset(const wu_asset *asset);
// Keeps a loaded asset until the catalogue closes.
void wu_keep_asset(const wu_asset *asset);

typedef struct wu_census wu_census;
typedef WU_ARRAY(const wu_asset *) wu_holding;

// Nothing may be loaded until the census ends, by one of the two functions below.
wu_census *wu_begin_census(wu_catalogue *catalogue);
// A wu_memory_visitor, whose context is the census.
void wu_count_references(void *context, const void *memory, size_t size);
// Holds each asset that was counted.
wu_holding wu_hold_counted(wu_census *census);
// Frees every asset that is not counted, held, kept, known to the registry, or needed by such a
// one.
void wu_sweep_uncounted(wu_census *census);

void wu_release_holding(wu_holding *holding);

// Memory for values that name assets and are read while the game runs. Each sweep starts a new
// jotter. An old one lasts, with what it names, for as long as anything points into it.
typedef struct {
    wu_arena *arena;
    void *index; // for the scripts' own use; NULL in a new jotter
} wu_jotter;

wu_jotter *wu_present_jotter(wu_catalogue *catalogue);

typedef struct {
    const char *path;
    size_t bytes;
    int loads;      // how often it has been read from its file
    int references; // at the last sweep
    bool only_held; // the world did not use it then
} wu_asset_use;

typedef struct {
    wu_asset_use *items;
    int count;
    size_t bytes;
} wu_asset_uses;

// Goes through the loaded assets of a family, from a cursor of 0. NULL after the last.
const wu_asset *wu_next_loaded(const wu_catalogue *catalogue, const char *family, int *cursor);
// All that is loaded, the largest first.
wu_asset_uses wu_loaded_assets(const wu_catalogue *catalogue, wu_arena *arena);

#endif
