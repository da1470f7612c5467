// Where changed chunks go when they leave the world. docs/stored-worlds.md is the manual.
//
// It acts as a table of records that lies in the world, though only its head does: a rewind, a
// load, a return to a checkpoint and a new game each take it back with all else, and a hot reload
// keeps it. So the simulation may use it at any moment. The hash leaves it out; a record counts
// once fetched.
//
// A load, a return or a new game first despawns everything, then sets the table, and then enters
// the scene. What is put away as the old scene ends is therefore dropped, as it should be.
#ifndef WU_BLOCKS_LAND_STORED_H
#define WU_BLOCKS_LAND_STORED_H

#include "blocks/saves/chunks.h" // for the hook by which a save collects what is still in the world

// `land` tells a game's lands apart. Saves depend on it, so it must outlast renames.
//
// The record, of at most 16 MB, is copied and packed. One of size 0 makes the chunk unchanged
// again. Putting away what is there already costs little. A full disk does not fail it. False in a
// world that is no game's, or if the tick has failed.
bool wu_put_chunk_away(wu_world *world, const char *land, int64_t x, int64_t z, wu_bytes record);

// Replaces the buffer's content with the latest record. False if there is none; or if it is
// damaged, which fails the tick. A miss takes some microseconds.
bool wu_fetch_stored_chunk(wu_world *world, const char *land, int64_t x, int64_t z,
                           wu_buffer *record);

#endif
