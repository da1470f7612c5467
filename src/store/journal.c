#include "store/journal.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>

static bool fail(wu_file_journal *journal, const char *file, const char *what) {
    return wu_error(journal->problems, (wu_place){file}, "unwritable",
                    "cannot be %s: %s; check its folder's permissions and room", what,
                    strerror(errno));
}

bool wu_is_anything(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool wu_open_file_journal(wu_file_journal *journal, const char *game) {
    journal->game = wu_real_path(&journal->arena, game);
    journal->lock = -1;
    if (!wu_make_folder(wu_journal_path(journal, ".windup"), journal->problems)) return false;
    const char *file = wu_journal_path(journal, WU_JOURNAL_FOLDER ".lock");
    journal->lock = journal->calls->open(file, O_RDWR | O_CREAT);
    return (journal->lock >= 0 && journal->calls->lock(journal->lock) == 0) ||
           fail(journal, file, "locked");
}

void wu_close_file_journal(wu_file_journal *journal) {
    if (journal->lock >= 0) journal->calls->close(journal->lock);
    json_decref(journal->root);
    wu_arena_free(&journal->arena);
}

const char *wu_journal_path(wu_file_journal *journal, const char *path) {
    return wu_path_join(&journal->arena, journal->game, path ? path : "");
}

const char *wu_stage_path(wu_file_journal *journal, const char *stage) {
    return wu_path_join(&journal->arena, wu_journal_path(journal, WU_JOURNAL_FOLDER), stage);
}

const char *wu_journal_home(wu_file_journal *journal) {
    struct stat facts = {0};
    stat(journal->game, &facts);
    return wu_arena_format(&journal->arena, "%" PRIu64 " %s", (uint64_t)facts.st_ino,
                           journal->game);
}

const char *wu_content_mark(wu_arena *arena, wu_bytes bytes) {
    return wu_arena_format(arena, "%016" PRIx64, wu_hash_bytes(bytes.bytes, bytes.size));
}

bool wu_journal_write(wu_file_journal *journal, const char *file, wu_bytes bytes) {
    int cause = wu_write_flushed(journal->calls, file, bytes);
    errno = cause;
    return !cause || fail(journal, file, "written");
}

bool wu_journal_rename(wu_file_journal *journal, const char *from, const char *to) {
    return journal->calls->rename(from, to) == 0 || fail(journal, from, "renamed");
}

static bool flush(wu_file_journal *journal, const char *folder) {
    if (!wu_is_folder(folder)) return true;
    int cause = wu_flush_folder(journal->calls, folder);
    errno = cause;
    return !cause || fail(journal, folder, "flushed");
}

static bool flush_renames(wu_file_journal *journal) {
    json_t *flushed = json_object(), *pair;
    bool well = true;
    size_t i;
    json_array_foreach (json_object_get(journal->root, "renames"), i, pair) {
        for (size_t side = 0; side < 2 && well; side++) {
            const char *folder = wu_path_folder(
                &journal->arena,
                wu_journal_path(journal, json_string_value(json_array_get(pair, side))));
            if (json_object_get(flushed, folder)) continue;
            json_object_set_new_nocheck(flushed, folder, json_true());
            well = flush(journal, folder);
        }
    }
    json_decref(flushed);
    return well;
}

bool wu_enter_stage(wu_file_journal *journal, const char *from, const char *to) {
    return flush_renames(journal) &&
           wu_journal_rename(journal, wu_stage_path(journal, from), wu_stage_path(journal, to)) &&
           flush(journal, wu_stage_path(journal, ""));
}
