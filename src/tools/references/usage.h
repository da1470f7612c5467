// Which assets and blocks a game could do without. An asset is in use if a chain of references
// leads to it from a file that the engine finds by itself, so two that name only each other are
// unused.
#ifndef WU_TOOLS_REFERENCES_USAGE_H
#define WU_TOOLS_REFERENCES_USAGE_H

#include "tools/references/references.h"

typedef enum { WU_UNUSED, WU_USED_BY_TESTS, WU_PERHAPS_USED, WU_SURELY_USED } wu_degree_of_use;

typedef struct {
    const char *name;   // a key, or a block's name
    const char *family; // of a block; NULL for an asset
    bool is_stock;      // a block that the game has not made itself
    wu_degree_of_use use;
    const wu_reference *by; // what may use it; or for an unused asset, an unused one that names it
} wu_spare;

typedef struct {
    wu_spare *items;
    int count;
} wu_spares;

// All of the first game's that are not surely used, in its arena: its own blocks, its assets, and
// then stock blocks. The other games count for what lies in packs that they share with it.
wu_spares wu_find_spares(wu_references *games, int count);

extern const char *const wu_block_families[3];

// Whether a key is the same file on disk in both games.
bool wu_games_share(wu_references *one, wu_references *other, const char *key);

#endif
