// Adds tables to a world file, and drops them. A piece counts the roots and branches that use it,
// so that both take time only for what differs between tables.
#include "store/chunks/sqlite/database.h"

#include <stdlib.h>

// How many rows it changed, or -1.
static int carry_out(wu_world_file *file, sqlite3_stmt *statement) {
    bool well = statement && wu_sqlite_well(file, sqlite3_step(statement));
    sqlite3_reset(statement);
    return well ? sqlite3_changes(file->database->connection) : -1;
}

static int count_use(wu_world_file *file, uint64_t id, int more) {
    sqlite3_stmt *statement = wu_statement_for(file, WU_COUNT_USE, id);
    if (statement) sqlite3_bind_int(statement, 2, more);
    return carry_out(file, statement);
}

static bool insert(wu_world_file *file, uint64_t id, wu_bytes piece) {
    sqlite3_stmt *statement = wu_statement_for(file, WU_ADD_PIECE, id);
    if (!statement) return false;
    sqlite3_bind_int64(statement, 2, wu_piece_sum(id, piece));
    sqlite3_bind_blob(statement, 3, piece.bytes, (int)piece.size, SQLITE_STATIC);
    return carry_out(file, statement) > 0;
}

// A piece that is there already has all that is under it.
static bool keep(wu_world_file *file, wu_shelf *shelf, const wu_twig *twig, int depth) {
    int found = count_use(file, twig->piece.id, 1);
    if (found) return found > 0;
    wu_branch branch = {0};
    if (depth > WU_DEEPEST_BRANCH ||
        wu_read_piece(shelf, twig->piece, twig->is_record ? NULL : &branch) != WU_SHELF_FOUND ||
        !insert(file, twig->piece.id, wu_bytes_in(&shelf->piece)))
        return false;
    for (int i = 0; i < WU_TWIGS; i++)
        if (branch.twigs[i].piece.id && !keep(file, shelf, &branch.twigs[i], depth + 1))
            return false;
    return true;
}

static bool release(wu_world_file *file, wu_buffer *piece, const wu_twig *twig, int depth) {
    uint64_t id = twig->piece.id;
    wu_branch branch = {0};
    int64_t uses = 0;
    if (depth > WU_DEEPEST_BRANCH || wu_find_piece(file, id, piece, &uses) != WU_SHELF_FOUND ||
        (!twig->is_record && !wu_unpack_branch(id, wu_bytes_in(piece), &branch))) {
        wu_note_damage(file, "it lacks a chunk");
        return false;
    }
    if (uses > 1) return count_use(file, id, -1) > 0;
    for (int i = 0; i < WU_TWIGS; i++)
        if (branch.twigs[i].piece.id && !release(file, piece, &branch.twigs[i], depth + 1))
            return false;
    return carry_out(file, wu_statement_for(file, WU_DROP_PIECE, id)) > 0;
}

static bool make_tables(wu_world_file *file) {
    char sql[400];
    snprintf(sql, sizeof sql,
             "PRAGMA application_id = %d; PRAGMA user_version = %d;"
             "CREATE TABLE IF NOT EXISTS roots (id INTEGER PRIMARY KEY);"
             "CREATE TABLE IF NOT EXISTS pieces"
             " (id INTEGER PRIMARY KEY, uses INTEGER, sum INTEGER, bytes BLOB)",
             WU_WORLD_FILE_MARK, WU_WORLD_FILE_FORMAT);
    return wu_run_sql(file, sql);
}

static bool begin(wu_world_file *file) {
    return !file->outcome &&
           wu_run_sql(file,
                      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN IMMEDIATE") &&
           (!file->database->is_blank || make_tables(file));
}

// What is committed is safe. The checkpoint only makes the file whole by itself, for who copies it.
static bool end(wu_world_file *file, bool well) {
    sqlite3 *connection = file->database->connection;
    well = well && wu_run_sql(file, "COMMIT");
    if (well) {
        file->database->is_blank = false;
        sqlite3_wal_checkpoint_v2(connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    } else if (connection) {
        sqlite3_exec(connection, "ROLLBACK", NULL, NULL, NULL);
    }
    return well;
}

bool wu_add_to_world_file(wu_world_file *file, wu_shelf *shelf, wu_piece root) {
    int added = begin(file) ? carry_out(file, wu_statement_for(file, WU_ADD_ROOT, root.id)) : -1;
    return end(file, added == 0 || (added > 0 && keep(file, shelf, &(wu_twig){root}, 0)));
}

// 0 after the last.
static uint64_t root_at(wu_world_file *file, int index) {
    sqlite3_stmt *row = wu_statement_for(file, WU_NEXT_ROOT, (uint64_t)index);
    bool well = row && wu_sqlite_well(file, sqlite3_step(row));
    uint64_t id = well && sqlite3_data_count(row) ? (uint64_t)sqlite3_column_int64(row, 0) : 0;
    sqlite3_reset(row);
    return id;
}

bool wu_thin_world_file(wu_world_file *file, bool (*is_needed)(void *context, uint64_t root),
                        void *context) {
    wu_buffer piece = {0};
    int kept = 0;
    bool well = begin(file);
    for (uint64_t root; well && (root = root_at(file, kept));) {
        if (is_needed(context, root)) kept++;
        else
            well = carry_out(file, wu_statement_for(file, WU_DROP_ROOT, root)) > 0 &&
                   release(file, &piece, &(wu_twig){{root}}, 0);
    }
    free(piece.bytes);
    return end(file, well && !file->outcome) && !kept;
}
