// Keeps the ledger true when `mv` or `migrate` renames or rewrites files. Else a made file that
// they had mended would count as edited by hand, and a model that had only moved would need Blender
// again.
#include "tools/commands/following.h"

#include "assets/unmade.h"
#include "tools/commands/ledger.h"

#include <stdlib.h>

typedef struct {
    const char *from, *to;
} moved_key;

typedef struct {
    const wu_transaction *transaction;
    const char *root;
    WU_ARRAY(moved_key) moves;
    wu_arena arena;
} following;

// NULL for a file of another root.
static const char *key_of(const following *work, const char *file) {
    size_t length = strlen(work->root);
    if (!length) return file;
    return !strncmp(file, work->root, length) && file[length] == '/' ? file + length + 1 : NULL;
}

// A path, or a title, in which paths stand between spaces.
static const char *after_moves(following *work, const char *text, bool is_title) {
    for (int i = 0; i < work->moves.count; i++) {
        const moved_key *move = &work->moves.items[i];
        size_t length = strlen(move->from);
        for (size_t at = 0; text[at] && (is_title || !at); at++) {
            if ((at && text[at - 1] != ' ') || strncmp(text + at, move->from, length) != 0)
                continue;
            char next = text[at + length];
            if (next && next != '/' && !(is_title && next == ' ' && strchr(move->from, '.')))
                continue;
            text = wu_arena_format(&work->arena, "%.*s%s%s", (int)at, text, move->to,
                                   text + at + length);
            at += strlen(move->to) - 1;
        }
    }
    return text;
}

// Only a file that is as the record says stays so.
static json_t *digest_after(following *work, const char *key, json_t *digest) {
    const char *file = wu_path_join(&work->arena, work->root, key);
    for (int i = work->transaction->changes.count; i--;) {
        const wu_file_change *change = &work->transaction->changes.items[i];
        if (change->sort == WU_WRITING && wu_equal(change->file, file) &&
            wu_equal(wu_digest_of_file(file).text, json_string_value(digest)))
            return json_string(wu_digest_of_bytes(change->bytes).text);
    }
    return json_incref(digest);
}

static void follow_files(following *work, json_t *record, const char *list) {
    json_t *files = json_object(), *digest;
    const char *key;
    json_object_foreach (json_object_get(record, list), key, digest)
        json_object_set_new(files, after_moves(work, key, false), digest_after(work, key, digest));
    json_object_set_new(record, list, files);
}

static void follow_command(following *work, json_t *record) {
    json_t *name = json_object_get(record, "command");
    if (wu_ends_with(json_string_value(name), WU_COMMAND_SUFFIX)) {
        const char *path = wu_arena_format(&work->arena, "%s", json_string_value(name));
        json_string_set(name, after_moves(work, path, false));
    }
    for (int i = 0; i < work->moves.count; i++) {
        moved_key move = work->moves.items[i];
        if (wu_ends_with(move.from, WU_COMMAND_SUFFIX) &&
            wu_ends_with(move.to, WU_COMMAND_SUFFIX) &&
            wu_equal(wu_command_name(&work->arena, (wu_paths){0}, move.from),
                     json_string_value(name)))
            json_string_set(name, wu_command_name(&work->arena, (wu_paths){0}, move.to));
    }
}

static json_t *tasks_after(following *work, const json_t *before) {
    json_t *copy = json_deep_copy(before), *tasks = json_object(), *record;
    const char *title;
    json_object_foreach (copy, title, record) {
        follow_files(work, record, "read");
        follow_files(work, record, "wrote");
        follow_command(work, record);
        json_object_set(tasks, after_moves(work, title, true), record);
    }
    json_decref(copy);
    return tasks;
}

static void plan_ledger(wu_transaction *transaction, const char *root) {
    following work = {transaction, root};
    for (int i = 0; i < transaction->changes.count; i++) {
        const wu_file_change *change = &transaction->changes.items[i];
        if (change->sort != WU_MOVING) continue;
        moved_key move = {key_of(&work, change->file), key_of(&work, change->to)};
        if (move.from && move.to) *WU_PUSH(&work.moves) = move;
    }
    wu_problems told_by_check = {0};
    json_t *ledger = wu_read_ledger(root, &told_by_check),
           *before = json_object_get(ledger, "tasks");
    json_t *after = tasks_after(&work, before);
    if (ledger && !json_equal(before, after)) {
        json_object_set(ledger, "tasks", after);
        wu_plan_write(transaction, wu_path_join(&work.arena, root, WU_LEDGER_FILE),
                      wu_ledger_text(&work.arena, ledger));
    }
    json_decref(after);
    json_decref(ledger);
    wu_problems_free(&told_by_check);
    free(work.moves.items);
    wu_arena_free(&work.arena);
}

void wu_plan_ledgers(wu_transaction *transaction, wu_paths roots) {
    for (int i = 0; i < roots.count; i++) plan_ledger(transaction, roots.items[i]);
}
