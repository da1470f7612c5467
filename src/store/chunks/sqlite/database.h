// What the two files that know SQLite share.
#ifndef WU_STORE_CHUNKS_SQLITE_DATABASE_H
#define WU_STORE_CHUNKS_SQLITE_DATABASE_H

#include "store/chunks/world_file.h"

#include <sqlite3.h>

// The file's application_id, which reads "Wndp", and its user_version.
enum { WU_WORLD_FILE_MARK = 0x576E6470, WU_WORLD_FILE_FORMAT = 1 };

typedef enum {
    WU_FIND_PIECE,
    WU_ADD_PIECE,
    WU_COUNT_USE,
    WU_DROP_PIECE,
    WU_ADD_ROOT,
    WU_NEXT_ROOT,
    WU_DROP_ROOT,
    WU_STATEMENTS
} wu_statement;

typedef struct wu_world_database {
    sqlite3 *connection;
    sqlite3_stmt *statements[WU_STATEMENTS];
    bool is_blank;    // it has no tables yet
    bool is_lockless; // so what it has read may have gone stale
} wu_world_database;

// These note what goes wrong in the file's outcome.
bool wu_sqlite_well(wu_world_file *file, int code);
bool wu_run_sql(wu_world_file *file, const char *sql);
// With `first` for its first parameter. Reset it after use. NULL if it fails.
sqlite3_stmt *wu_statement_for(wu_world_file *file, wu_statement which, uint64_t first);
void wu_note_damage(wu_world_file *file, const char *cause);

// A row's `sum` is this plus its `uses`, so that counting a use need not read the bytes.
int64_t wu_piece_sum(uint64_t id, wu_bytes piece);
wu_shelf_outcome wu_find_piece(wu_world_file *file, uint64_t id, wu_buffer *piece, int64_t *uses);

#endif
