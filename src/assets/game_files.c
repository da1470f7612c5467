#include "assets/archive/cooked.h"
#include "assets/entries.h"
#include "assets/packs.h"
#include "base/sort.h"

#include <stdlib.h>

#define PACK_KEYS ".pack/" // and then its number

void wu_use_drafts(wu_catalogue *catalogue, const json_t *drafts) {
    json_decref(catalogue->drafts);
    catalogue->drafts = json_copy((json_t *)drafts);
    if (wu_draft_in(catalogue, "game.json"))
        catalogue->roots =
            wu_find_roots(&catalogue->registry->arena, wu_catalogue_folder(catalogue), drafts);
}

const json_t *wu_draft_in(const wu_catalogue *catalogue, const char *path) {
    return catalogue ? json_object_get(catalogue->drafts, path) : NULL;
}

const char *wu_catalogue_folder(const wu_catalogue *catalogue) {
    return catalogue->roots.items[0];
}

wu_paths wu_roots(const wu_catalogue *catalogue) {
    return catalogue->roots;
}

const char *wu_root_holding(const wu_catalogue *catalogue, const char *key) {
    return wu_root_among(catalogue->roots, key);
}

const char *wu_file_of(const wu_catalogue *catalogue, wu_arena *arena, const char *key) {
    if (strncmp(key, PACK_KEYS, strlen(PACK_KEYS)) == 0) {
        char *name;
        long root = strtol(key + strlen(PACK_KEYS), &name, 10);
        if (root > 0 && root < catalogue->roots.count && *name == '/')
            return wu_path_join(arena, catalogue->roots.items[root], name + 1);
    }
    return wu_path_join(arena, wu_root_holding(catalogue, key), key);
}

wu_paths wu_keys_in_packs(const wu_catalogue *catalogue, wu_arena *arena, const char *name) {
    int roots = catalogue->archive ? WU_MOST_PACKS + 1 : catalogue->roots.count;
    wu_paths keys = {WU_NEW(arena, const char *, roots)};
    for (int root = 1; root < roots; root++) {
        const char *key = wu_arena_format(arena, PACK_KEYS "%d/%s", root, name);
        if (wu_has_file(catalogue, key)) keys.items[keys.count++] = key;
    }
    return keys;
}

static bool has_own_file(const wu_catalogue *catalogue, const char *key) {
    const json_t *draft = wu_draft_in(catalogue, key);
    if (draft) return json_is_string(draft);
    if (catalogue->archive) {
        const wu_archive_entry *entry = wu_cooked_part(catalogue, key, NULL);
        return entry && !entry->is_stock;
    }
    wu_arena scratch = {0};
    bool has = wu_is_file(wu_file_of(catalogue, &scratch, key));
    wu_arena_free(&scratch);
    return has;
}

const wu_embedded *wu_stock_file(const wu_catalogue *catalogue, const char *path) {
    if (strncmp(path, "stock/", strlen("stock/")) != 0) return NULL;
    const wu_embedded *file = wu_embedded_file(wu_stock_files, path);
    return file && !has_own_file(catalogue, path) ? file : NULL;
}

bool wu_has_file(const wu_catalogue *catalogue, const char *key) {
    return wu_cooked_part(catalogue, key, NULL) || has_own_file(catalogue, key) ||
           wu_stock_file(catalogue, key);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Keys that start with a dot are in no listing of the folder either.
static wu_paths archived_under(const wu_archive *archive, wu_arena *arena, const char *folder) {
    wu_list entries = wu_archive_entries(archive);
    wu_paths keys = {WU_NEW(arena, const char *, entries.count)};
    size_t length = strlen(folder);
    for (const wu_archive_entry *entry = entries.items; entries.count--; entry++)
        if (!entry->is_stock && entry->key[0] != '.' && !strncmp(entry->key, folder, length) &&
            (!length || entry->key[length] == '/') &&
            !(keys.count && wu_equal(keys.items[keys.count - 1], entry->key)))
            keys.items[keys.count++] = wu_arena_format(arena, "%s", entry->key);
    return keys;
}

wu_paths wu_files_under(const wu_catalogue *catalogue, wu_arena *arena, const char *folder) {
    folder = wu_path_join(arena, "", folder);
    wu_paths files = catalogue->archive ? archived_under(catalogue->archive, arena, folder)
                                        : wu_files_among(arena, catalogue->roots, folder);
    size_t drafts = json_object_size(catalogue->drafts), length = strlen(folder);
    if (!drafts) return files;
    wu_paths all = {WU_NEW(arena, const char *, files.count + drafts)};
    for (int i = 0; i < files.count; i++)
        if (!wu_draft_in(catalogue, files.items[i])) all.items[all.count++] = files.items[i];
    const char *key;
    json_t *text;
    json_object_foreach (catalogue->drafts, key, text)
        if (json_is_string(text) && !strncmp(key, folder, length) &&
            (!length || key[length] == '/'))
            all.items[all.count++] = wu_arena_format(arena, "%s", key);
    wu_sort((void *)all.items, all.count, sizeof *all.items, compare_keys, NULL);
    return all;
}

static bool read_from_memory(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                             wu_bytes *read) {
    const wu_embedded *stock = wu_stock_file(catalogue, key);
    const json_t *draft = wu_draft_in(catalogue, key);
    if (stock) *read = (wu_bytes){stock->bytes, stock->size};
    else if (json_is_string(draft))
        *read = (wu_bytes){json_string_value(draft), json_string_length(draft)};
    else return false;
    read->bytes = wu_arena_text(arena, read->bytes, read->size);
    return true;
}

static bool report_not_archived(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                                wu_problems *problems) {
    return wu_error(problems, (wu_place){wu_file_of(catalogue, arena, key)}, "missing-file",
                    "is not in the archive; cook the game again");
}

bool wu_read_game_file(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                       wu_bytes *read, wu_problems *problems) {
    wu_note_read(catalogue, key, WU_READ_BYTES);
    const wu_archive_entry *entry = wu_cooked_part(catalogue, key, WU_BYTES_PART);
    if (entry) return wu_archive_read(catalogue->archive, entry, arena, read, problems);
    if (read_from_memory(catalogue, arena, key, read)) return true;
    return catalogue->archive
               ? report_not_archived(catalogue, arena, key, problems)
               : wu_read_file(arena, wu_file_of(catalogue, arena, key), read, problems);
}

bool wu_read_game_text(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                       wu_bytes *read, wu_problems *problems) {
    wu_note_read(catalogue, key, WU_READ_TEXT);
    const wu_archive_entry *entry = wu_cooked_part(catalogue, key, WU_DOCUMENT_PART);
    if (!entry) entry = wu_cooked_part(catalogue, key, WU_TEXT_PART);
    if (entry) return wu_read_cooked_text(catalogue->archive, entry, arena, read, problems);
    if (read_from_memory(catalogue, arena, key, read)) return true;
    return catalogue->archive
               ? report_not_archived(catalogue, arena, key, problems)
               : wu_read_text(arena, wu_file_of(catalogue, arena, key), read, problems);
}

bool wu_read_stock_text(const wu_catalogue *catalogue, wu_arena *arena, const wu_embedded *file,
                        wu_bytes *read, wu_problems *problems) {
    wu_archive *archive = catalogue ? catalogue->archive : NULL;
    const wu_archive_entry *entry =
        archive ? wu_archive_entry_for(archive, file->path, true, WU_DOCUMENT_PART) : NULL;
    *read = (wu_bytes){file->bytes, file->size};
    return !entry || wu_read_cooked_text(archive, entry, arena, read, problems);
}

uint64_t wu_game_file_stamp(const wu_catalogue *catalogue, const char *key) {
    if (catalogue->archive) return 0;
    wu_arena scratch = {0};
    uint64_t stamp = wu_file_stamp(wu_file_of(catalogue, &scratch, key));
    wu_arena_free(&scratch);
    return stamp;
}
