#include "tools/commands/ledger.h"

#include "base/hash.h"

#include <stdlib.h>

enum { BATCH = 1 << 20 };

wu_digest wu_digest_of(uint64_t hash) {
    wu_digest digest;
    snprintf(digest.text, sizeof digest.text, "%016llx", (unsigned long long)hash);
    return digest;
}

// Contents are hashed in whole batches, however they arrive, and without a text's carriage returns.
typedef struct {
    char *batch;
    size_t size;
    bool is_text;
    uint64_t hash;
} digesting;

static void take_in(digesting *work, const char *bytes, size_t size) {
    if (!work->batch) {
        work->batch = wu_alloc(BATCH);
        work->is_text = !memchr(bytes, 0, size < BATCH ? size : BATCH);
    }
    while (size) {
        size_t room = BATCH - work->size, run = size < room ? size : room;
        const char *skipped = work->is_text ? memchr(bytes, '\r', run) : NULL;
        if (skipped) run = (size_t)(skipped - bytes);
        memcpy(work->batch + work->size, bytes, run);
        work->size = (work->size + run) % BATCH;
        if (run == room) work->hash = wu_hash_mix(work->hash, wu_hash_bytes(work->batch, BATCH));
        run += skipped != NULL;
        bytes += run;
        size -= run;
    }
}

static wu_digest finish(digesting *work) {
    uint64_t hash = wu_hash_mix(work->hash, wu_hash_bytes(work->batch, work->size));
    free(work->batch);
    return wu_digest_of(hash);
}

wu_digest wu_digest_of_bytes(wu_bytes contents) {
    digesting work = {0};
    take_in(&work, contents.bytes, contents.size);
    return finish(&work);
}

wu_digest wu_digest_of_file(const char *file) {
    if (!wu_is_file(file)) return (wu_digest){0};
    FILE *stream = fopen(file, "rb");
    if (!stream) return (wu_digest){"unreadable"};
    digesting work = {0};
    char *bytes = wu_alloc(BATCH);
    for (size_t size = BATCH; size == BATCH;) {
        size = fread(bytes, 1, BATCH, stream);
        take_in(&work, bytes, size);
    }
    free(bytes);
    fclose(stream);
    return finish(&work);
}

static wu_digest digest_of_many(const wu_catalogue *catalogue, wu_arena *arena, const char *path,
                                const json_t *outputs) {
    bool is_whole = wu_equal(path, WU_WHOLE_GAME);
    wu_paths files = wu_files_under(catalogue, arena, wu_path_folder(arena, path));
    uint64_t hash = 0;
    for (int i = 0; i < files.count; i++) {
        const char *key = files.items[i];
        if (is_whole ? json_object_get(outputs, key) != NULL
                     : !wu_ends_with(key, wu_path_name(path) + 1))
            continue;
        hash = wu_hash_mix(hash, wu_hash_text(key));
        if (!is_whole) continue;
        wu_digest contents = wu_digest_of_file(wu_file_of(catalogue, arena, key));
        hash = wu_hash_mix(hash, wu_hash_text(contents.text));
    }
    return wu_digest_of(hash);
}

wu_digest wu_digest_of_input(const wu_catalogue *catalogue, const char *path,
                             const json_t *outputs) {
    wu_arena scratch = {0};
    const wu_embedded *stock = wu_stock_file(catalogue, path);
    wu_digest digest = wu_path_name(path)[0] == '*'
                           ? digest_of_many(catalogue, &scratch, path, outputs)
                       : stock ? wu_digest_of_bytes((wu_bytes){stock->bytes, stock->size})
                               : wu_digest_of_file(wu_file_of(catalogue, &scratch, path));
    wu_arena_free(&scratch);
    return digest;
}

static bool holds_digests(json_t *table) {
    const char *path;
    json_t *digest;
    json_object_foreach (table, path, digest)
        if (!json_is_string(digest)) return false;
    return json_is_object(table);
}

static bool is_sound(json_t *ledger) {
    const char *title;
    json_t *record, *tasks = json_object_get(ledger, "tasks");
    json_object_foreach (tasks, title, record)
        if (!json_is_string(json_object_get(record, "command")) ||
            !holds_digests(json_object_get(record, "read")) ||
            !holds_digests(json_object_get(record, "wrote")))
            return false;
    return json_is_object(tasks);
}

static json_t *parse_ledger(const char *file, const char *text, wu_problems *problems) {
    json_error_t error = {0};
    json_t *ledger = json_loads(text, 0, &error);
    if (json_integer_value(json_object_get(ledger, "format")) > WU_FORMAT)
        wu_error(problems, (wu_place){file}, "newer-format",
                 "a newer Windup wrote this; use that one");
    else if (is_sound(ledger)) return ledger;
    else
        wu_error(problems, (wu_place){file, ledger ? 0 : error.line, 1}, "bad-ledger",
                 "this record of what commands have made is damaged; restore it, or delete it and "
                 "run them with --force");
    json_decref(ledger);
    return NULL;
}

json_t *wu_read_ledger(const char *folder, wu_problems *problems) {
    wu_arena scratch = {0};
    const char *file = wu_path_join(&scratch, folder, WU_LEDGER_FILE);
    wu_bytes text;
    json_t *ledger = NULL;
    if (!wu_is_file(file))
        ledger =
            json_pack("{sisss{}}", "format", WU_FORMAT, "note",
                      "What `windup do` has made, and of what. Keep it with the game.", "tasks");
    else if (wu_read_text(&scratch, file, &text, problems))
        ledger = parse_ledger(file, text.bytes, problems);
    wu_arena_free(&scratch);
    return ledger;
}

wu_bytes wu_ledger_text(wu_arena *arena, const json_t *ledger) {
    char *sorted = json_dumps(ledger, JSON_INDENT(2) | JSON_SORT_KEYS);
    const char *text = wu_arena_format(arena, "%s\n", sorted);
    free(sorted);
    return (wu_bytes){text, strlen(text)};
}

bool wu_write_ledger(const char *folder, const json_t *ledger, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_bytes text = wu_ledger_text(&scratch, ledger);
    bool written = wu_write_file(wu_path_join(&scratch, folder, WU_LEDGER_FILE), text.bytes,
                                 text.size, problems);
    wu_arena_free(&scratch);
    return written;
}

const char *wu_changed_input(const wu_catalogue *catalogue, json_t *record, bool counts_gone) {
    const char *path;
    json_t *digest;
    json_object_foreach (json_object_get(record, "read"), path, digest) {
        wu_digest now = wu_digest_of_input(catalogue, path, json_object_get(record, "wrote"));
        if ((now.text[0] || counts_gone) && !wu_equal(now.text, json_string_value(digest)))
            return path;
    }
    return NULL;
}

bool wu_was_made(json_t *ledger, wu_digest digest) {
    const char *title, *path;
    json_t *record, *each;
    size_t index;
    json_array_foreach (json_object_get(ledger, "unfinished"), index, each)
        if (wu_equal(json_string_value(each), digest.text)) return true;
    json_object_foreach (json_object_get(ledger, "tasks"), title, record)
        json_object_foreach (json_object_get(record, "wrote"), path, each)
            if (wu_equal(json_string_value(each), digest.text)) return true;
    return false;
}

bool wu_is_on_record(json_t *ledger, const char *path) {
    const char *title;
    json_t *record;
    json_object_foreach (json_object_get(ledger, "tasks"), title, record)
        if (json_object_get(json_object_get(record, "wrote"), path)) return true;
    return false;
}

void wu_enter_record(json_t *ledger, const char *title, json_t *record) {
    json_t *tasks = json_object_get(ledger, "tasks"), *other, *digest;
    const char *other_title, *path;
    void *next;
    json_object_foreach_safe(tasks, next, other_title, other) {
        json_t *wrote = json_object_get(other, "wrote");
        bool has_lost = false;
        json_object_foreach (json_object_get(record, "wrote"), path, digest)
            has_lost |= json_object_del(wrote, path) == 0;
        if (has_lost) json_object_del(other, "recipe");
        if (has_lost && !json_object_size(wrote)) json_object_del(tasks, other_title);
    }
    json_object_set_new(tasks, title, record);
}
