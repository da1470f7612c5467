#include "store/journal.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void plan(wu_transaction *transaction, wu_file_change change) {
    wu_arena *arena = &transaction->arena;
    change.file = wu_path_join(arena, "", change.file);
    if (change.to) change.to = wu_path_join(arena, "", change.to);
    change.bytes.bytes =
        wu_arena_text(arena, change.bytes.size ? change.bytes.bytes : "", change.bytes.size);
    // Two games may reach one file of a pack by different paths.
    for (int i = 0; i < transaction->changes.count; i++) {
        wu_file_change *other = &transaction->changes.items[i];
        if ((other->sort == WU_MOVING) != (change.sort == WU_MOVING) ||
            !wu_equal(wu_path_name(other->file), wu_path_name(change.file)) ||
            !wu_equal(wu_real_path(arena, other->file), wu_real_path(arena, change.file)))
            continue;
        *other = change;
        return;
    }
    *WU_PUSH(&transaction->changes) = change;
}

void wu_plan_write(wu_transaction *transaction, const char *file, wu_bytes bytes) {
    plan(transaction, (wu_file_change){WU_WRITING, file, .bytes = bytes});
}

void wu_plan_removal(wu_transaction *transaction, const char *file) {
    plan(transaction, (wu_file_change){WU_REMOVING, file});
}

void wu_plan_move(wu_transaction *transaction, const char *from, const char *to) {
    plan(transaction, (wu_file_change){WU_MOVING, from, to});
}

void wu_describe_transaction(const wu_transaction *transaction, wu_buffer *text) {
    for (int i = 0; i < transaction->changes.count; i++) {
        const wu_file_change *change = &transaction->changes.items[i];
        const char *verb = change->sort == WU_MOVING     ? "move"
                           : change->sort == WU_REMOVING ? "remove"
                           : wu_is_file(change->file)    ? "change"
                                                         : "add";
        wu_buffer_format(text, "%s %s%s%s\n", verb, change->file, change->to ? " to " : "",
                         change->to ? change->to : "");
    }
}

void wu_free_transaction(wu_transaction *transaction) {
    free(transaction->changes.items);
    wu_arena_free(&transaction->arena);
    *transaction = (wu_transaction){0};
}

typedef struct {
    const char *hidden, *file;
    wu_bytes bytes;
} staged_file;

typedef struct {
    wu_file_journal journal;
    const wu_transaction *transaction;
    WU_ARRAY(staged_file) staged;
} commit;

// A link is moved or removed itself, but written through.
static const char *place_of(wu_arena *arena, const char *path) {
    return wu_path_join(arena, wu_real_path(arena, wu_path_folder(arena, path)),
                        wu_path_name(path));
}

static json_t *written_path(wu_file_journal *journal, const char *real) {
    return json_string(wu_path_between(&journal->arena, journal->game, real));
}

static void note(wu_file_journal *journal, const char *list, json_t *item) {
    json_array_append_new(json_object_get(journal->root, list), item ? item : json_null());
}

static void note_rename(wu_file_journal *journal, const char *from, const char *to,
                        const char *mark) {
    note(journal, "renames",
         json_pack("[oos*]", written_path(journal, from), written_path(journal, to), mark));
}

static void note_folders(wu_file_journal *journal, const char *path) {
    const char *folder = wu_path_folder(&journal->arena, path);
    if (wu_is_anything(folder) || wu_equal(folder, path)) return;
    note_folders(journal, folder);
    note(journal, "folders", written_path(journal, folder));
}

static bool is_moved(commit *work, const char *path) {
    for (int i = 0; i < work->transaction->changes.count; i++) {
        const wu_file_change *change = &work->transaction->changes.items[i];
        if (change->sort == WU_MOVING &&
            wu_path_within(place_of(&work->journal.arena, change->file), path))
            return true;
    }
    return false;
}

// Near the file, so as to be on its disk, but in a folder that stays where it is.
static const char *new_hidden_file(commit *work, const char *near) {
    wu_file_journal *journal = &work->journal;
    const char *folder = wu_path_folder(&journal->arena, near);
    while (strlen(folder) > 1 && (!wu_is_folder(folder) || is_moved(work, folder)))
        folder = wu_path_folder(&journal->arena, folder);
    const char *file =
        wu_arena_format(&journal->arena, "%s/" WU_HIDDEN_PREFIX "%ld-%zu", folder, (long)getpid(),
                        json_array_size(json_object_get(journal->root, "hidden")));
    note(journal, "hidden", written_path(journal, file));
    return file;
}

static void note_content(commit *work, const wu_file_change *change) {
    wu_file_journal *journal = &work->journal;
    const char *file =
        (change->sort == WU_WRITING ? wu_real_path : place_of)(&journal->arena, change->file);
    if (wu_is_anything(file)) note_rename(journal, file, new_hidden_file(work, file), NULL);
    if (change->sort == WU_REMOVING) return;
    const char *hidden = new_hidden_file(work, file);
    *WU_PUSH(&work->staged) = (staged_file){hidden, file, change->bytes};
    note_folders(journal, file);
    note_rename(journal, hidden, file, wu_content_mark(&journal->arena, change->bytes));
}

static void note_move(commit *work, const wu_file_change *change) {
    wu_file_journal *journal = &work->journal;
    const char *from = place_of(&journal->arena, change->file);
    const char *to = place_of(&journal->arena, change->to);
    note_folders(journal, to);
    if (wu_equal_any_case(from, to)) {
        // Where letter case is ignored, the two names could not show whether it has been done.
        const char *between =
            wu_arena_format(&journal->arena, "%s.%ld.moving", from, (long)getpid());
        note_rename(journal, from, between, NULL);
        from = between;
    }
    note_rename(journal, from, to, NULL);
}

static bool write_journal(commit *work, wu_paths games) {
    wu_file_journal *journal = &work->journal;
    json_decref(journal->root);
    journal->root = json_pack("{sisss[]s[]s[]s[]}", "format", 1, "home", wu_journal_home(journal),
                              "renames", "hidden", "folders", "links");
    const wu_transaction *transaction = work->transaction;
    for (int moves = 0; moves < 2; moves++)
        for (int i = 0; i < transaction->changes.count; i++)
            if ((transaction->changes.items[i].sort == WU_MOVING) == moves)
                (moves ? note_move : note_content)(work, &transaction->changes.items[i]);
    for (int i = 1; i < games.count; i++) {
        const char *other = wu_real_path(&journal->arena, games.items[i]);
        if (!wu_equal(other, journal->game)) note(journal, "links", written_path(journal, other));
    }
    json_t *pair;
    size_t index;
    bool is_text = journal->root != NULL;
    json_array_foreach (json_object_get(journal->root, "renames"), index, pair)
        is_text &= json_is_array(pair);
    if (!is_text)
        return wu_error(journal->problems, (wu_place){journal->game}, "bad-name",
                        "a path in it is not UTF-8; rename that file or folder");
    wu_buffer text = {0};
    wu_json_write(&text, journal->root, 2);
    bool written = wu_make_folder(wu_stage_path(journal, ""), journal->problems) &&
                   wu_journal_write(journal, wu_stage_path(journal, "part"),
                                    (wu_bytes){text.bytes, text.length}) &&
                   wu_enter_stage(journal, "part", "staging");
    free(text.bytes);
    return written;
}

static bool stage(commit *work) {
    wu_file_journal *journal = &work->journal;
    wu_arena *arena = &journal->arena;
    json_t *item;
    size_t index;
    json_array_foreach (json_object_get(journal->root, "links"), index, item) {
        const char *other = wu_journal_path(journal, json_string_value(item));
        const char *folder = wu_path_join(arena, other, WU_JOURNAL_FOLDER);
        const char *way = wu_path_between(arena, other, journal->game);
        if (!wu_make_folder(folder, journal->problems) ||
            !wu_journal_write(journal, wu_path_join(arena, folder, "link"),
                              (wu_bytes){way, strlen(way)}))
            return false;
    }
    for (int i = 0; i < work->staged.count; i++) {
        const staged_file *it = &work->staged.items[i];
        struct stat facts;
        if (!wu_journal_write(journal, it->hidden, it->bytes)) return false;
        if (stat(it->file, &facts) == 0) chmod(it->hidden, facts.st_mode & 0777);
    }
    return wu_enter_stage(journal, "staging", "moving");
}

static bool rename_all(wu_file_journal *journal) {
    json_t *pair;
    size_t index;
    json_array_foreach (json_object_get(journal->root, "renames"), index, pair) {
        const char *from = wu_journal_path(journal, json_string_value(json_array_get(pair, 0)));
        const char *to = wu_journal_path(journal, json_string_value(json_array_get(pair, 1)));
        if (wu_is_anything(to))
            return wu_error(journal->problems, (wu_place){to}, "in-the-way",
                            "is there already; move it away, or choose another name");
        if (!wu_make_folder(wu_path_folder(&journal->arena, to), journal->problems) ||
            !wu_journal_rename(journal, from, to))
            return false;
    }
    return wu_enter_stage(journal, "moving", "done");
}

// Undoing tells a rename that is done from one that is not by which of its two names is there.
static bool all_can_be_told(commit *work) {
    for (int i = 0; i < work->transaction->changes.count; i++) {
        const wu_file_change *change = &work->transaction->changes.items[i];
        wu_place place = {change->file};
        if (change->sort == WU_MOVING && !wu_is_anything(change->file))
            return wu_error(work->journal.problems, place, "missing-file",
                            "is not there, so it cannot be moved; check the path");
        if (change->sort != WU_MOVING && wu_is_folder(change->file))
            return wu_error(work->journal.problems, place, "in-the-way",
                            "is a folder; move it away, or choose another name");
    }
    return true;
}

bool wu_commit(const wu_transaction *transaction, wu_paths games, const wu_file_calls *calls,
               wu_problems *problems) {
    if (!transaction->changes.count) return true;
    wu_problems met = {0};
    commit work = {{.calls = calls, .problems = &met}, transaction};
    wu_file_journal *journal = &work.journal;
    bool was_there, is_done = false, settled = true;
    if (wu_open_file_journal(journal, games.items[0]) &&
        wu_settle_journal(journal, &was_there, &(bool){false}) && all_can_be_told(&work)) {
        if (write_journal(&work, games) && stage(&work)) rename_all(journal);
        settled = wu_settle_journal(journal, &was_there, &is_done);
    }
    // Once all is in its place, what could not be tidied is no failure.
    for (int i = 0; i < met.count; i++) {
        const wu_problem *it = &met.items[i];
        if (is_done || it->warning) wu_warn(problems, it->place, it->id, "%s", it->message);
        else wu_error(problems, it->place, it->id, "%s", it->message);
    }
    if (!settled && !is_done)
        wu_error(problems, (wu_place){games.items[0]}, "broken-off",
                 "the change could not be taken back yet; the next command will do that");
    wu_problems_free(&met);
    free(work.staged.items);
    wu_close_file_journal(journal);
    return is_done;
}
