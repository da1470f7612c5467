// Chunks come and go round whom the land follows. What happens in a tick goes by the world alone:
// never by a clock, nor by what the cache holds.
#ifndef WU_BLOCKS_LAND_STREAMING_H
#define WU_BLOCKS_LAND_STREAMING_H

#include "blocks/land/loaded.h"

// Loads every chunk within so many of this one, now.
void wu_load_around(wu_world *world, wu_chunk_key centre, int reach);
// One tick's share: the chunks that touch the centre, one more of those in reach, and putting one
// away.
void wu_stream_around(wu_world *world, wu_chunk_key centre, int reach);
// Stores the residents of up to so many chunks that are not loaded, and despawns them.
void wu_put_strays_away(wu_world *world, int most);
// Stores all that has changed, and leaves it in the world.
void wu_store_loaded_chunks(wu_world *world);

// The land's own record, and a chunk's: JSON objects with a "format". NULL if there is none.
json_t *wu_fetch_record(wu_world *world, const char *land, wu_chunk_key key);
// Takes over the record. An empty one takes away what was stored.
void wu_store_record(wu_world *world, const char *land, wu_chunk_key key, json_t *record);

#endif
