#include "assets/packs.h"

#include "assets/archive/cooked.h"
#include "assets/catalogue.h"
#include "base/sort.h"
#include "data/schema.h"

static json_t *peek_at_settings(const char *folder, const json_t *drafts) {
    wu_arena scratch = {0};
    wu_problems told_later = {0};
    const json_t *draft = json_object_get(drafts, "game.json");
    wu_bytes text = {json_string_value(draft)};
    if (!draft &&
        !wu_read_text(&scratch, wu_path_join(&scratch, folder, "game.json"), &text, &told_later))
        text.bytes = NULL;
    json_t *settings =
        text.bytes && strstr(text.bytes, "\"packs\"") ? json_loads(text.bytes, 0, NULL) : NULL;
    wu_problems_free(&told_later);
    wu_arena_free(&scratch);
    return settings;
}

static bool is_same_folder(const char *a, const char *b) {
    return wu_is_same_file(a[0] ? a : ".", b[0] ? b : ".");
}

static bool is_among(wu_paths roots, const char *folder) {
    for (int i = 0; i < roots.count; i++)
        if (is_same_folder(roots.items[i], folder)) return true;
    return false;
}

wu_paths wu_find_roots(wu_arena *arena, const char *folder, const json_t *drafts) {
    json_t *settings = peek_at_settings(folder, drafts);
    const json_t *packs = json_object_get(settings, "packs");
    size_t count = (size_t)wu_min((int64_t)json_array_size(packs), WU_MOST_PACKS);
    wu_paths roots = {WU_NEW(arena, const char *, count + 1), 1};
    roots.items[0] = wu_path_join(arena, "", folder);
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_array_get(packs, i));
        const char *pack = name ? wu_path_join(arena, folder, name) : NULL;
        if (pack && wu_is_folder(pack) && !is_among(roots, pack)) roots.items[roots.count++] = pack;
    }
    json_decref(settings);
    return roots;
}

// A pack may be tested as a game of its own.
static bool is_lent(const char *key) {
    return !wu_path_within("tests", key) && !wu_equal(key, "game.json");
}

const char *wu_root_among(wu_paths roots, const char *key) {
    if (roots.count == 1 || !is_lent(key)) return roots.items[0];
    wu_arena scratch = {0};
    int i = 0;
    while (i < roots.count && !wu_is_file(wu_path_join(&scratch, roots.items[i], key))) i++;
    wu_arena_free(&scratch);
    return roots.items[i % roots.count];
}

static bool lies_in_another(wu_arena *arena, wu_paths roots, int root, const char *key) {
    const char *own = roots.items[root];
    for (int i = 0; i < roots.count; i++)
        if (i != root && roots.items[i][0] && !wu_path_within(roots.items[i], own) &&
            wu_path_within(roots.items[i], wu_path_join(arena, own, key)))
            return true;
    return false;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static wu_paths files_of_root(wu_arena *arena, wu_paths roots, int root, const char *folder) {
    wu_paths files = wu_list_files(arena, wu_path_join(arena, roots.items[root], folder));
    wu_paths keys = {files.items, 0};
    for (int i = 0; i < files.count; i++) {
        const char *key = folder[0] ? wu_path_join(arena, folder, files.items[i]) : files.items[i];
        if ((!root || is_lent(key)) && !lies_in_another(arena, roots, root, key))
            keys.items[keys.count++] = key;
    }
    return keys;
}

wu_paths wu_files_among(wu_arena *arena, wu_paths roots, const char *folder) {
    WU_ARRAY(const char *) all = {0};
    for (int root = 0; root < roots.count; root++) {
        wu_paths keys = files_of_root(arena, roots, root, folder);
        if (roots.count == 1) return keys;
        for (int i = 0; i < keys.count; i++) *WU_PUSH(&all) = keys.items[i];
    }
    wu_sort((void *)all.items, all.count, sizeof *all.items, compare_keys, NULL);
    wu_paths keys = {WU_KEEP(arena, &all), 0};
    for (int i = 0; i < all.count; i++)
        if (!keys.count || !wu_equal(keys.items[keys.count - 1], keys.items[i]))
            keys.items[keys.count++] = keys.items[i];
    return keys;
}

// Each root may have its own notes and list of former names.
static bool may_repeat(const char *key) {
    return wu_equal(key, "renames.json") || !strchr(key, '.') || wu_ends_with(key, ".md") ||
           wu_ends_with(key, ".txt");
}

void wu_review_packs(wu_paths roots, wu_problems *problems) {
    wu_arena scratch = {0};
    for (int root = 2; root < roots.count; root++) {
        wu_paths keys = files_of_root(&scratch, roots, root, "");
        for (int i = 0; i < keys.count; i++) {
            const char *key = keys.items[i], *first = wu_root_among(roots, key);
            if (first == roots.items[0] || first == roots.items[root] || may_repeat(key)) continue;
            wu_warn(
                problems, (wu_place){wu_path_join(&scratch, roots.items[root], key)},
                "hidden-by-pack",
                "the pack \"%s\" has a \"%s\" too, which hides this one; rename either, or give the game its own",
                first, key);
        }
    }
    wu_arena_free(&scratch);
}

static bool check_pack(wu_reader *reader, const wu_node *node, const char *name) {
    wu_arena scratch = {0};
    const char *game = wu_catalogue_folder(reader->catalogue);
    const char *folder = wu_path_join(&scratch, game, name ? name : "");
    const char *fault = !wu_is_folder(folder)          ? "is no folder"
                        : is_same_folder(folder, game) ? "is the game itself"
                                                       : NULL;
    wu_arena_free(&scratch);
    return !fault || wu_error(reader->problems, wu_node_place(node), "missing-pack",
                              "\"%s\" %s; write the path from the game's folder to the pack's",
                              name ? name : "", fault);
}

static bool read_packs(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_list *names = value;
    if (!wu_read(reader, node, &wu_name_list_type, value)) return false;
    if (names->count > WU_MOST_PACKS)
        return wu_error(reader->problems, wu_node_place(node), "too-large",
                        "there are %d packs; use at most %d", names->count, WU_MOST_PACKS);
    bool read = true;
    for (int i = 0; i < names->count && reader->catalogue && !wu_archive_of(reader->catalogue);
         i++) {
        wu_node item = wu_item(node, i);
        read &= check_pack(reader, &item, ((const wu_name *)names->items)[i]);
    }
    return read;
}

static json_t *write_packs(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &wu_name_list_type, value);
}

static const wu_kind packs_kind = {read_packs, write_packs, .looks = "a list of folders in quotes",
                                   .schema = wu_list_schema};
const wu_type wu_packs_type = {.kind = &packs_kind, .size = sizeof(wu_list), .item = &wu_name_type};
