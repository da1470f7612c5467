// A world file: the SQLite database with the chunks of one slot's saves. It holds whole tables (see
// shelf.h), which share the pieces that they have in common.
//
// Each thread opens it for itself. One that reads never waits for one that writes.
#ifndef WU_STORE_CHUNKS_WORLD_FILE_H
#define WU_STORE_CHUNKS_WORLD_FILE_H

#include "store/chunks/shelf.h"
#include "store/store.h"

typedef struct {
    const char *path; // must outlive it
    // The first thing that went wrong. After that, nothing is written.
    wu_store_outcome outcome;
    char cause[100];
    struct wu_world_database *database;
} wu_world_file;

// Close it even if it fails. One that is missing is made only `to_write`.
wu_world_file wu_open_world_file(const char *path, bool to_write);
void wu_close_world_file(wu_world_file *file);

// Looks for damage in all of it, unless it is so large that the player would have to wait.
void wu_check_world_file(wu_world_file *file);
// What it finds has been checked.
wu_shelf_outcome wu_read_world_file(wu_world_file *file, uint64_t id, wu_buffer *piece);

// Adds a table, all or nothing, and flushes. False also if the shelf cannot give all of it.
bool wu_add_to_world_file(wu_world_file *file, wu_shelf *shelf, wu_piece root);
// Drops the tables that are not needed, all or nothing. True if none is left.
bool wu_thin_world_file(wu_world_file *file, bool (*is_needed)(void *context, uint64_t root),
                        void *context);

#endif
