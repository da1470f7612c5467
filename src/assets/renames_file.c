#include "assets/renames_file.h"

#include "assets/entries.h"
#include "data/former_names.h"
#include "data/renaming.h"

#include <stdlib.h>

typedef struct {
    wu_name asset, folder, flag, new_flag, to;
    wu_rename rename;
} entry;

typedef struct {
    wu_list renames;
} renames_file;

// The first of these are in the order of wu_rename_sort.
static const wu_field entry_fields[] = {
    WU_FIELD(entry, asset, .help = "The path that a file had."),
    WU_FIELD(entry, folder, .help = "The path that a folder had."),
    WU_FIELD(entry, flag, .help = "The name that a value on blackboards had."),
    WU_FIELD(entry, new_flag, .help = "A flag's former name that from here on is a new flag's."),
    WU_FIELD(entry, to, .help = "What it was called next."),
};

static bool is_key(const char *path) {
    wu_arena scratch = {0};
    bool is = wu_equal(wu_path_join(&scratch, "", path), path) && !wu_path_is_absolute(path) &&
              !wu_equal(path, "..") && strncmp(path, "../", 3) != 0;
    wu_arena_free(&scratch);
    return is;
}

static void check_name(wu_reader *reader, const wu_node *entry_node, const char *key,
                       wu_rename_sort sort) {
    wu_node node = wu_member(entry_node, key);
    const char *name = json_string_value(node.json);
    if (!name) return;
    if (sort < WU_RENAMED_FLAG && !is_key(name))
        wu_error(
            reader->problems, wu_node_place(&node), "bad-name",
            "\"%s\" is no plain path within the game; write it from the game's folder, as in \"art/hero.png\" or \"art\"",
            name);
    else if (sort >= WU_RENAMED_FLAG && name[0] == '$')
        wu_error(reader->problems, wu_node_place(&node), "bad-name",
                 "\"%s\" is no flag's name; leave out the \"$\"", name);
}

static void check_entry(wu_reader *reader, const wu_node *node, void *value) {
    entry *it = value;
    const wu_name names[] = {it->asset, it->folder, it->flag, it->new_flag};
    int given = 0;
    for (int sort = 0; sort < WU_COUNT(names); sort++) {
        if (!names[sort]) continue;
        it->rename = sort == WU_NEW_FLAG ? (wu_rename){WU_NEW_FLAG, NULL, names[sort]}
                                         : (wu_rename){(wu_rename_sort)sort, names[sort], it->to};
        check_name(reader, node, entry_fields[sort].name, it->rename.sort);
        given++;
    }
    const char *mistake =
        given != 1
            ? "renames nothing, or too much; give one of \"asset\", \"folder\", \"flag\" and \"new_flag\""
        : it->new_flag && it->to           ? "is a new flag, and no rename; leave out \"to\""
        : !it->rename.to                   ? "gives no new name; add \"to\""
        : it->rename.from == it->rename.to ? "gives the same name twice; correct one, or remove it"
                                           : NULL;
    if (mistake) wu_error(reader->problems, wu_node_place(node), "bad-rename", "this %s", mistake);
    else check_name(reader, node, "to", it->rename.sort);
}

static const wu_type entry_type = {WU_STRUCT("rename", entry, entry_fields), .check = check_entry,
                                   .help = "One change of name."};
static const wu_type entries_type = {WU_LIST(&entry_type)};
static const wu_field file_fields[] = {
    WU_FIELD_OF(renames_file, renames, &entries_type,
                .help = "Oldest first. Add to its end, and change nothing: saves depend on it."),
};
static const wu_type file_type = {
    WU_STRUCT("renames", renames_file, file_fields),
    .help = "The former names of a game's or a pack's assets, folders and flags."};

static const void *load(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &file_type, &root);
}

static void describe(const void *data, json_t *facts) {
    json_object_set_new(facts, "renames",
                        json_integer(((const renames_file *)data)->renames.count));
}

static const wu_asset_kind kind = {
    "renames",         "renames", {WU_RENAMES_FILE}, .load = load, .describe = describe,
    .type = &file_type};

void wu_add_renames_kind(wu_registry *registry) {
    wu_add_asset_kind(registry, &kind);
}

static bool load_list(wu_catalogue *catalogue, const char *key, wu_problems *problems) {
    if (!wu_has_file(catalogue, key)) return true;
    wu_add_entry(catalogue, wu_intern(catalogue->registry, key), &kind);
    wu_note_file(catalogue, key);
    const wu_asset *asset = wu_load(catalogue, key, NULL, (wu_place){0}, problems);
    if (!asset) return false;
    wu_list entries = ((const renames_file *)asset->data)->renames;
    wu_rename *list = wu_alloc(sizeof *list * (size_t)(entries.count + 1));
    for (int i = 0; i < entries.count; i++) list[i] = ((const entry *)entries.items)[i].rename;
    wu_add_renames(catalogue->registry, list, entries.count);
    free(list);
    return true;
}

bool wu_load_renames(wu_catalogue *catalogue, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_paths keys = wu_keys_in_packs(catalogue, &scratch, WU_RENAMES_FILE);
    bool loaded = true;
    for (int i = 0; i < keys.count; i++) loaded &= load_list(catalogue, keys.items[i], problems);
    wu_arena_free(&scratch);
    return load_list(catalogue, WU_RENAMES_FILE, problems) && loaded;
}

const char *wu_present_key(const wu_catalogue *catalogue, const char *key) {
    if (!catalogue || !catalogue->registry->renames || !key) return key;
    wu_name now;
    for (int i = 0; (now = wu_next_whereabouts(catalogue->registry, key, &i));) {
        if (wu_has_file(catalogue, key)) break;
        if (wu_has_file(catalogue, now)) return now;
    }
    return key;
}

wu_name wu_former_stems(wu_registry *registry, const char *key) {
    wu_arena scratch = {0};
    const char *stems = NULL;
    for (int i = registry->renames ? registry->renames->all.count - 1 : -1; i >= 0; i--) {
        const char *earlier = wu_key_across(registry, &registry->renames->all.items[i], key, true);
        const char *name = wu_path_name(earlier);
        if (!wu_equal(name, wu_path_name(key)))
            stems = wu_arena_format(&scratch, "%.*s%s%s", (int)strcspn(name, "."), name,
                                    stems ? " " : "", stems ? stems : "");
        key = earlier;
    }
    wu_name kept = wu_intern(registry, stems);
    wu_arena_free(&scratch);
    return kept;
}

static bool lead_to_one_file(const wu_registry *registry, const char *a, const char *b) {
    return wu_equal(wu_present_key(registry->catalogue, a), wu_present_key(registry->catalogue, b));
}

bool wu_name_the_same(wu_registry *registry, wu_name a, wu_name b) {
    // This is quick, and rules out all but former names and newcomers that have taken one.
    if (!wu_equal(wu_oldest_detail(registry, a), wu_oldest_detail(registry, b))) return false;
    const wu_type *component = wu_type_named(registry, "component", a);
    bool same = (component && component == wu_type_named(registry, "component", b)) ||
                lead_to_one_file(registry, a, b);
    wu_arena scratch = {0};
    const wu_registered *family;
    for (int i = 0; !same && (family = wu_next(registry, WU_SHORT_NAMED, &i));) {
        const char *of = family->name;
        same = lead_to_one_file(registry, wu_arena_format(&scratch, "%ss/%s.%s.json", of, a, of),
                                wu_arena_format(&scratch, "%ss/%s.%s.json", of, b, of));
    }
    wu_arena_free(&scratch);
    return same;
}
