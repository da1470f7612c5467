// Opens a world file, and reads it.
#include "store/chunks/sqlite/database.h"

#include "base/hash.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { PATIENCE_IN_MILLISECONDS = 10000, LARGEST_CHECKED_FILE = 64 << 20 };

static void note(wu_world_file *file, wu_store_outcome outcome, const char *cause) {
    if (file->outcome) return;
    file->outcome = outcome;
    snprintf(file->cause, sizeof file->cause, "%s", cause);
}

void wu_note_damage(wu_world_file *file, const char *cause) {
    note(file, WU_STORE_WORLD_DAMAGED, cause);
}

// Our statements are sound, so a plain error means that the tables are not ours.
bool wu_sqlite_well(wu_world_file *file, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return true;
    bool is_the_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    int cause = is_the_system ? sqlite3_system_errno(file->database->connection) : 0;
    if (is_the_system && !cause) cause = errno;
    const char *text = cause ? strerror(cause) : sqlite3_errstr(code);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
        code == SQLITE_CONSTRAINT)
        wu_note_damage(file, code == SQLITE_ERROR ? "its tables are not a world's" : text);
    else if (code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        note(file, WU_STORE_FULL, text);
    else note(file, WU_STORE_UNWRITABLE, text);
    return false;
}

bool wu_run_sql(wu_world_file *file, const char *sql) {
    return wu_sqlite_well(file, sqlite3_exec(file->database->connection, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(wu_world_file *file, const char *sql) {
    sqlite3_stmt *statement = NULL;
    wu_sqlite_well(file, sqlite3_prepare_v2(file->database->connection, sql, -1, &statement, NULL));
    return statement;
}

sqlite3_stmt *wu_statement_for(wu_world_file *file, wu_statement which, uint64_t first) {
    static const char *const texts[WU_STATEMENTS] = {
        [WU_FIND_PIECE] = "SELECT id, uses, sum, bytes FROM pieces WHERE id = ?1",
        [WU_ADD_PIECE] = "INSERT INTO pieces VALUES (?1, 1, ?2 + 1, ?3)",
        [WU_COUNT_USE] = "UPDATE pieces SET uses = uses + ?2, sum = sum + ?2 WHERE id = ?1",
        [WU_DROP_PIECE] = "DELETE FROM pieces WHERE id = ?1",
        [WU_ADD_ROOT] = "INSERT OR IGNORE INTO roots VALUES (?1)",
        [WU_NEXT_ROOT] = "SELECT id FROM roots ORDER BY id LIMIT 1 OFFSET ?1",
        [WU_DROP_ROOT] = "DELETE FROM roots WHERE id = ?1",
    };
    sqlite3_stmt **statement = &file->database->statements[which];
    if (!*statement) *statement = prepare(file, texts[which]);
    if (*statement) sqlite3_bind_int64(*statement, 1, (int64_t)first);
    return *statement;
}

static int64_t number_from(wu_world_file *file, const char *sql) {
    sqlite3_stmt *statement = file->outcome ? NULL : prepare(file, sql);
    bool well = statement && wu_sqlite_well(file, sqlite3_step(statement));
    int64_t number = well ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return number;
}

// One that is blank was being made when its process ended.
static void identify(wu_world_file *file) {
    int64_t mark = number_from(file, "PRAGMA application_id");
    int64_t format = number_from(file, "PRAGMA user_version");
    if (mark == WU_WORLD_FILE_MARK && format > WU_WORLD_FILE_FORMAT) note(file, WU_STORE_NEWER, "");
    if (mark == WU_WORLD_FILE_MARK && format == WU_WORLD_FILE_FORMAT) return;
    file->database->is_blank = !number_from(file, "SELECT count(*) FROM sqlite_master");
    if (mark || format || !file->database->is_blank) wu_note_damage(file, "it is no world file");
}

static void connect_to(wu_world_file *file, const char *options, int flags) {
    wu_buffer address = {0};
    wu_buffer_format(&address, "file:");
    for (const char *at = file->path; *at; at++) wu_buffer_format(&address, "%%%02X", *at & 0xFF);
    wu_buffer_format(&address, "?%s", options);
    file->database = wu_alloc(sizeof *file->database);
    sqlite3 **connection = &file->database->connection;
    if (wu_sqlite_well(file,
                       sqlite3_open_v2(address.bytes, connection, flags | SQLITE_OPEN_URI, NULL)))
        sqlite3_busy_timeout(*connection, PATIENCE_IN_MILLISECONDS);
    free(address.bytes);
}

static int64_t size_of(const char *path, const char *suffix) {
    wu_buffer whole = {0};
    struct stat facts;
    wu_buffer_format(&whole, "%s%s", path, suffix);
    int64_t size = stat(whole.bytes, &facts) == 0 ? facts.st_size : 0;
    free(whole.bytes);
    return size;
}

void wu_close_world_file(wu_world_file *file) {
    wu_world_database *database = file->database;
    if (!database) return;
    for (int i = 0; i < WU_STATEMENTS; i++) sqlite3_finalize(database->statements[i]);
    // Closing would write what a crash left in SQLite's log into a file that must stay as it is.
    if (file->outcome && database->connection && size_of(file->path, "-wal"))
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(database->connection);
    free(database);
    file->database = NULL;
}

// Even to read, SQLite makes a file for its locks, which a full or read-only disk refuses.
static void connect_without_locks(wu_world_file *file) {
    wu_close_world_file(file);
    *file = (wu_world_file){file->path};
    connect_to(file, size_of(file->path, "-wal") ? "vfs=unix-none" : "immutable=1",
               SQLITE_OPEN_READONLY);
    file->database->is_lockless = true;
    if (!file->outcome) wu_run_sql(file, "PRAGMA locking_mode = EXCLUSIVE");
    identify(file);
}

static bool is_the_systems_fault(const wu_world_file *file) {
    return file->outcome == WU_STORE_FULL || file->outcome == WU_STORE_UNWRITABLE;
}

// A reader too has leave to write, so that the last one to close clears SQLite's own files away.
wu_world_file wu_open_world_file(const char *path, bool to_write) {
    wu_world_file file = {path};
    if (!to_write && !wu_file_stamp(path)) return (wu_world_file){path, WU_STORE_MISSING};
    connect_to(&file, "", SQLITE_OPEN_READWRITE | (to_write ? SQLITE_OPEN_CREATE : 0));
    identify(&file);
    if (!to_write && is_the_systems_fault(&file)) connect_without_locks(&file);
    if (!to_write && is_the_systems_fault(&file)) file.outcome = WU_STORE_UNREADABLE;
    // The system caches the file already, so SQLite's own 2 MB for each opening would gain little.
    if (!file.outcome) wu_run_sql(&file, "PRAGMA cache_size = 64");
    return file;
}

int64_t wu_piece_sum(uint64_t id, wu_bytes piece) {
    return (int64_t)(wu_hash_mix(wu_hash_bytes(piece.bytes, piece.size), id) >> 2);
}

static bool read_row(wu_world_file *file, sqlite3_stmt *row, wu_bytes *piece) {
    piece->bytes = sqlite3_column_blob(row, 3);
    piece->size = (size_t)sqlite3_column_bytes(row, 3);
    uint64_t sum = (uint64_t)wu_piece_sum((uint64_t)sqlite3_column_int64(row, 0), *piece) +
                   (uint64_t)sqlite3_column_int64(row, 1);
    if (piece->size && sum == (uint64_t)sqlite3_column_int64(row, 2)) return true;
    wu_note_damage(file, "a chunk does not match its checksum");
    return false;
}

void wu_check_world_file(wu_world_file *file) {
    if (file->outcome || file->database->is_blank || size_of(file->path, "") > LARGEST_CHECKED_FILE)
        return;
    if (!number_from(file, "SELECT quick_check = 'ok' FROM pragma_quick_check"))
        wu_note_damage(file, "its pages do not fit together");
    sqlite3_stmt *rows =
        file->outcome ? NULL : prepare(file, "SELECT id, uses, sum, bytes FROM pieces");
    int code = SQLITE_OK;
    for (wu_bytes piece; rows && (code = sqlite3_step(rows)) == SQLITE_ROW;)
        if (!read_row(file, rows, &piece)) break;
    wu_sqlite_well(file, code);
    sqlite3_finalize(rows);
}

wu_shelf_outcome wu_find_piece(wu_world_file *file, uint64_t id, wu_buffer *piece, int64_t *uses) {
    sqlite3_stmt *row = wu_statement_for(file, WU_FIND_PIECE, id);
    if (!row) return WU_SHELF_DAMAGED;
    int code = sqlite3_step(row);
    wu_shelf_outcome outcome = code == SQLITE_DONE ? WU_SHELF_NONE : WU_SHELF_DAMAGED;
    wu_bytes found;
    if (wu_sqlite_well(file, code) && code == SQLITE_ROW && read_row(file, row, &found)) {
        piece->length = 0;
        wu_buffer_add(piece, found.bytes, found.size);
        *uses = sqlite3_column_int64(row, 1);
        outcome = WU_SHELF_FOUND;
    }
    sqlite3_reset(row);
    return outcome;
}

static wu_shelf_outcome read_once(wu_world_file *file, uint64_t id, wu_buffer *piece) {
    if (!file->database || !file->database->connection) return WU_SHELF_DAMAGED;
    return file->database->is_blank ? WU_SHELF_NONE : wu_find_piece(file, id, piece, &(int64_t){0});
}

wu_shelf_outcome wu_read_world_file(wu_world_file *file, uint64_t id, wu_buffer *piece) {
    wu_shelf_outcome outcome = read_once(file, id, piece);
    if (outcome == WU_SHELF_FOUND || !file->database || !file->database->is_lockless)
        return outcome;
    wu_close_world_file(file);
    *file = wu_open_world_file(file->path, false);
    return read_once(file, id, piece);
}
