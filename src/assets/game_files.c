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
    wu_paths keys = {WU_NEW(arena, const char *, catalogue->roots.count)};
    for (int root = 1; root < catalogue->roots.count; root++) {
        const char *key = wu_arena_format(arena, PACK_KEYS "%d/%s", root, name);
        if (wu_has_file(catalogue, key)) keys.items[keys.count++] = key;
    }
    return keys;
}

static bool has_own_file(const wu_catalogue *catalogue, const char *key) {
    const json_t *draft = wu_draft_in(catalogue, key);
    if (draft) return json_is_string(draft);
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
    return has_own_file(catalogue, key) || wu_stock_file(catalogue, key);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

wu_paths wu_files_under(const wu_catalogue *catalogue, wu_arena *arena, const char *folder) {
    folder = wu_path_join(arena, "", folder);
    wu_paths files = wu_files_among(arena, catalogue->roots, folder);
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

bool wu_read_game_file(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                       wu_bytes *read, wu_problems *problems) {
    return read_from_memory(catalogue, arena, key, read) ||
           wu_read_file(arena, wu_file_of(catalogue, arena, key), read, problems);
}

bool wu_read_game_text(const wu_catalogue *catalogue, wu_arena *arena, const char *key,
                       wu_bytes *read, wu_problems *problems) {
    return read_from_memory(catalogue, arena, key, read) ||
           wu_read_text(arena, wu_file_of(catalogue, arena, key), read, problems);
}

uint64_t wu_game_file_stamp(const wu_catalogue *catalogue, const char *key) {
    wu_arena scratch = {0};
    uint64_t stamp = wu_file_stamp(wu_file_of(catalogue, &scratch, key));
    wu_arena_free(&scratch);
    return stamp;
}
