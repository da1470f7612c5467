// The changed chunks of land, as saves see them: a save's "chunks" names the root of their table.
#ifndef WU_BLOCKS_SAVES_CHUNKS_H
#define WU_BLOCKS_SAVES_CHUNKS_H

#include "blocks/saves/saves.h"
#include "store/chunks/shelf.h"

#define WU_SAVED_CHUNKS "chunks"

// Before each save or checkpoint, between two ticks, `collect` puts away the changed chunks that
// are still in the world, with their entities as they are now. They stay in the world too.
typedef struct {
    const char *name;
    void (*collect)(wu_world *world);
} wu_chunk_collector;

// It is not copied, so make it static.
void wu_add_chunk_collector(wu_registry *registry, const wu_chunk_collector *collector);

// And the root of the present table, which lies in the world. NULL in a world that is no game's.
wu_shelf *wu_shelf_of(const wu_world *world, wu_piece **root);

// The table that a stored file belongs with, if any.
wu_piece wu_stored_chunks(const wu_world *world, const char *name);

#endif
