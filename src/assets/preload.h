// Loading an asset ahead of need, in small steps whose progress is known.
//
// The first step surveys: it skims the asset's text for the paths of other files, and theirs in
// turn, and adds up the sizes of those not loaded yet. Each further step loads one, from the leaves
// up. The survey is a guess, but nothing rests on it: whoever needs the asset still calls
// wu_load_whole, which then finds its work done, or reports what is wrong.
#ifndef WU_ASSETS_PRELOAD_H
#define WU_ASSETS_PRELOAD_H

#include "assets/catalogue.h"

typedef struct {
    const char *path;
    size_t size;
} wu_planned_file;

// Start with {catalogue, asset}.
typedef struct {
    wu_catalogue *catalogue;
    const wu_asset *asset;
    bool surveyed, done;
    WU_ARRAY(wu_planned_file) plan;
    int next;
    uint64_t bytes_done, bytes;
    wu_problems warnings;
    wu_arena arena;
} wu_preload;

// False once there is no more to do. It may run on any thread, if no other uses the catalogue or
// its registry meanwhile.
bool wu_preload_step(wu_preload *preload);
// From 0 to 1. It never falls, and is 1 only when all is done.
double wu_preload_progress(const wu_preload *preload);
// Passes on the warnings of the files that were loaded.
void wu_preload_end(wu_preload *preload, wu_problems *problems);

#endif
