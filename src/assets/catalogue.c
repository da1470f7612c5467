#include "assets/entries.h"

#include "assets/archive/cooked.h"
#include "assets/packs.h"
#include "assets/renames_file.h"
#include "assets/unmade.h"
#include "base/hash.h"
#include "data/renaming.h"
#include "data/schema.h"
#include "data/witness.h"

#include <stdlib.h>

enum { LONGEST_CHAIN = 64 };

typedef wu_asset_entry entry;

void wu_add_asset_kind(wu_registry *registry, const wu_asset_kind *kind) {
    wu_register(registry, "asset kind", kind->name, kind);
    if (kind->has_short_names) wu_register(registry, WU_SHORT_NAMED, kind->family, kind);
}

wu_catalogue *wu_catalogue_open(wu_registry *registry, const char *folder) {
    wu_catalogue *catalogue = wu_alloc(sizeof *catalogue);
    catalogue->registry = registry;
    catalogue->files = json_object();
    registry->catalogue = catalogue;
    catalogue->roots = wu_find_roots(&registry->arena, folder, NULL);
    return catalogue;
}

bool wu_load_text(wu_loader *loader, wu_arena *arena, wu_bytes *text) {
    wu_reader *reader = &loader->reader;
    const entry *loading = wu_find_entry(reader->catalogue, loader->path);
    if (loading && loading->text) {
        size_t size = strlen(loading->text);
        *text = (wu_bytes){wu_arena_text(arena, loading->text, size), size};
        return true;
    }
    return wu_read_game_text(reader->catalogue, arena, loader->path, text, reader->problems);
}

bool wu_load_bytes(wu_loader *loader, wu_arena *arena, wu_bytes *bytes) {
    wu_reader *reader = &loader->reader;
    return wu_read_game_file(reader->catalogue, arena, loader->path, bytes, reader->problems);
}

void wu_note_file(wu_catalogue *catalogue, const char *path) {
    json_object_set_new_nocheck(catalogue->files, path, json_true());
}

json_t *wu_noted_files(const wu_catalogue *catalogue) {
    return catalogue->files;
}

static bool recognised(wu_catalogue *catalogue, const wu_asset_kind *kind, const char *path) {
    wu_arena scratch = {0};
    wu_problems ignored = {0};
    wu_bytes text;
    wu_cooking *cooking = catalogue->cooking;
    catalogue->cooking = NULL; // a look at a stray file does not make it part of the game
    bool known = wu_read_game_text(catalogue, &scratch, path, &text, &ignored) &&
                 kind->recognise(text.bytes);
    catalogue->cooking = cooking;
    wu_problems_free(&ignored);
    wu_arena_free(&scratch);
    return known;
}

// A suffix with no dot in front is a whole name, like "game.json".
static size_t fitting_length(const char *path, const char *suffix) {
    if (!suffix) return 0;
    bool fits = suffix[0] == '.' ? wu_ends_with(path, suffix) : wu_equal(path, suffix);
    return fits ? strlen(suffix) : 0;
}

const wu_asset_kind *wu_kind_of(wu_catalogue *catalogue, const char *path) {
    const wu_asset_kind *best = wu_cooked_kind(catalogue, path);
    if (best) return best;
    size_t longest = 0;
    const wu_registered *registered;
    for (int i = 0; (registered = wu_next(catalogue->registry, "asset kind", &i));) {
        const wu_asset_kind *kind = registered->item;
        for (int j = 0; j < WU_COUNT(kind->suffixes); j++) {
            size_t length = fitting_length(path, kind->suffixes[j]);
            if (length <= longest) continue;
            best = kind;
            longest = length;
        }
    }
    bool shared = longest == strlen(".json") && wu_ends_with(path, ".json");
    return best && best->recognise && shared && !recognised(catalogue, best, path) ? NULL : best;
}

wu_paths wu_catalogue_list(wu_catalogue *catalogue, wu_arena *arena) {
    wu_paths files = wu_files_under(catalogue, arena, "");
    wu_paths assets = {files.items, 0};
    for (int i = 0; i < files.count; i++)
        if (wu_kind_of(catalogue, files.items[i])) assets.items[assets.count++] = files.items[i];
    return assets;
}

entry *wu_find_entry(const wu_catalogue *catalogue, wu_name path) {
    for (int i = 0; i < catalogue->entries.count; i++)
        if (catalogue->entries.items[i]->asset.path == path) return catalogue->entries.items[i];
    return NULL;
}

entry *wu_add_entry(wu_catalogue *catalogue, wu_name path, const wu_asset_kind *kind) {
    entry *added = wu_alloc(sizeof *added);
    added->asset.path = path;
    added->catalogue = catalogue;
    added->kind = kind;
    *WU_PUSH(&catalogue->entries) = added;
    return added;
}

static void report_wrong_kind(const wu_catalogue *catalogue, const char *path, const char *family,
                              wu_place from, wu_problems *problems) {
    if (wu_report_unconverted(catalogue, path, from, problems)) return;
    wu_buffer endings = {0};
    const wu_registered *registered;
    for (int i = 0; (registered = wu_next(catalogue->registry, "asset kind", &i));) {
        const wu_asset_kind *kind = registered->item;
        if (family && !wu_equal(kind->family, family)) continue;
        for (int j = 0; j < WU_COUNT(kind->suffixes) && kind->suffixes[j]; j++)
            if (!wu_equal(kind->suffixes[j], ".json"))
                wu_buffer_format(&endings, "%s%s", endings.length ? ", " : "", kind->suffixes[j]);
    }
    wu_error(problems, from, "wrong-kind", "\"%s\" is no %s; name one of %s", path,
             family ? family
                    : "file that Windup opens by itself (a Tiled tileset comes with its map)",
             endings.bytes ? endings.bytes : "a kind that is registered");
    free(endings.bytes);
}

static entry *expect_entry(wu_catalogue *catalogue, const char *path, const char *family,
                           wu_place from, wu_problems *problems) {
    const char *asked = path;
    entry *found = wu_find_entry(catalogue, wu_interned(catalogue->registry, path));
    if (!found) {
        wu_arena scratch = {0};
        path = wu_intern(catalogue->registry, wu_path_join(&scratch, "", path));
        wu_arena_free(&scratch);
        path = wu_present_key(catalogue, path);
        found = wu_find_entry(catalogue, path);
    }
    wu_tell_witness(catalogue->registry, (wu_sighting){WU_SAW_FILE, family, asked, path, from});
    bool is_missing = false;
    if (!found && !wu_expect_or_excuse(catalogue, path, family, from, problems, &is_missing))
        return NULL;
    const wu_asset_kind *kind = found ? found->kind : wu_kind_of(catalogue, path);
    if (!kind || (family && !wu_equal(kind->family, family))) {
        report_wrong_kind(catalogue, path, family, from, problems);
        return NULL;
    }
    catalogue->referrals++;
    if (found) return found;
    found = wu_add_entry(catalogue, path, kind);
    found->is_missing = is_missing;
    if (kind->lazy) found->stamp = wu_game_file_stamp(catalogue, path);
    return found;
}

// For the asset that is being loaded; with none, for the next wu_load_referred.
static void note_need(wu_catalogue *catalogue, entry *needed) {
    int depth = catalogue->loading.count;
    if (!depth && needed->whole) return;
    wu_asset_entries *needs =
        depth ? &catalogue->loading.items[depth - 1]->needs : &catalogue->wanted;
    for (int i = needs->count - 1; i >= 0; i--)
        if (needs->items[i] == needed) return;
    *WU_PUSH(needs) = needed;
}

const wu_asset *wu_refer(wu_catalogue *catalogue, const char *path, const char *family,
                         wu_place from, wu_problems *problems) {
    entry *found = expect_entry(catalogue, path, family, from, problems);
    if (found && !found->kind->lazy) note_need(catalogue, found);
    return found ? &found->asset : NULL;
}

const wu_asset *wu_known_asset(const wu_catalogue *catalogue, wu_name path) {
    return (const wu_asset *)wu_find_entry(catalogue, path);
}

int64_t wu_referrals(const wu_catalogue *catalogue) {
    return catalogue->referrals;
}

static bool report_cycle(const wu_catalogue *catalogue, const entry *again, wu_place from,
                         wu_problems *problems) {
    wu_buffer chain = {0};
    for (int i = 0; i < catalogue->loading.count; i++)
        if (chain.length || catalogue->loading.items[i] == again)
            wu_buffer_format(&chain, "%s -> ", catalogue->loading.items[i]->asset.path);
    wu_error(problems, from, "cycle", "this makes a cycle: %s%s; remove one of its links",
             chain.bytes, again->asset.path);
    free(chain.bytes);
    return false;
}

static bool load(wu_catalogue *catalogue, entry *entry, wu_place from, wu_problems *problems) {
    if (entry->state == WU_LOADING) return report_cycle(catalogue, entry, from, problems);
    // Its errors have been reported, but whoever asks again must still see that there are some.
    if (entry->state == WU_FAILED) problems->errors++;
    if (entry->state != WU_UNLOADED) return entry->state == WU_LOADED;
    if (catalogue->loading.count == LONGEST_CHAIN)
        return wu_error(problems, from, "too-deep",
                        "this chain of files is over the limit of %d long; shorten it",
                        LONGEST_CHAIN);
    wu_arena scratch = {0};
    wu_loader loader = {
        .reader = {catalogue->registry, &entry->arena, problems, catalogue},
        .path = entry->asset.path,
        .file = wu_intern(catalogue->registry, wu_file_of(catalogue, &scratch, entry->asset.path)),
        .scratch = &scratch,
    };
    entry->state = WU_LOADING;
    entry->loads++;
    *WU_PUSH(&catalogue->loading) = entry;
    wu_problems *excused = catalogue->registry->excused;
    catalogue->registry->excused = NULL;
    bool is_lenient = !entry->document.root && wu_may_substitute(catalogue, entry->kind);
    entry->asset.data = is_lenient ? wu_load_leniently(entry, &loader) : entry->kind->load(&loader);
    catalogue->registry->excused = excused;
    catalogue->loading.count--;
    entry->other_bytes = loader.other_arena ? wu_arena_size(loader.other_arena) : 0;
    entry->state = entry->asset.data ? WU_LOADED : WU_FAILED;
    wu_document_free(&entry->document);
    wu_arena_free(&scratch);
    return entry->state == WU_LOADED;
}

const wu_asset *wu_load(wu_catalogue *catalogue, const char *path, const char *family,
                        wu_place from, wu_problems *problems) {
    entry *found = expect_entry(catalogue, path, family, from, problems);
    if (!found) return NULL;
    if (!load(catalogue, found, from, problems)) {
        // With a place of its own, the file that names it can be read again without it.
        if (catalogue->registry->excused && from.line && found->state == WU_FAILED)
            wu_error(problems, from, "broken-file", "this is left out, since %s has errors",
                     found->asset.path);
        return NULL;
    }
    note_need(catalogue, found);
    return &found->asset;
}

static void add_to_walk(wu_asset_entries *walk, entry *entry) {
    if (entry->whole || entry->visited) return;
    entry->visited = true;
    *WU_PUSH(walk) = entry;
}

// Loads what is listed and all that it needs, and frees the list.
static bool load_walk(wu_catalogue *catalogue, wu_asset_entries *walk, wu_problems *problems) {
    bool loaded = true;
    for (int i = 0; i < walk->count; i++) {
        entry *entry = walk->items[i];
        loaded &= load(catalogue, entry, (wu_place){0}, problems);
        for (int j = 0; j < entry->needs.count; j++) add_to_walk(walk, entry->needs.items[j]);
    }
    for (int i = 0; i < walk->count; i++) {
        walk->items[i]->visited = false;
        walk->items[i]->whole = loaded;
    }
    free((void *)walk->items);
    return loaded;
}

bool wu_load_whole(wu_catalogue *catalogue, const wu_asset *asset, wu_problems *problems) {
    wu_asset_entries walk = {0};
    add_to_walk(&walk, (entry *)asset);
    return load_walk(catalogue, &walk, problems);
}

bool wu_is_whole(const wu_asset *asset) {
    return ((const entry *)asset)->whole;
}

bool wu_load_referred(wu_catalogue *catalogue, wu_problems *problems) {
    wu_asset_entries walk = {0};
    for (int i = 0; i < catalogue->wanted.count; i++)
        add_to_walk(&walk, catalogue->wanted.items[i]);
    catalogue->wanted.count = 0;
    return load_walk(catalogue, &walk, problems);
}

bool wu_load_everything(wu_catalogue *catalogue, wu_problems *problems) {
    bool loaded = true;
    for (int i = 0; i < catalogue->entries.count; i++)
        if (catalogue->entries.items[i]->state == WU_UNLOADED)
            loaded &= load(catalogue, catalogue->entries.items[i], (wu_place){0}, problems);
    return loaded;
}

bool wu_load_edited(wu_catalogue *catalogue, const wu_catalogue *before, wu_problems *problems) {
    bool loaded = true;
    for (int i = 0; i < before->entries.count; i++) {
        const entry *old = before->entries.items[i];
        uint64_t stamp = old->stamp ? wu_game_file_stamp(before, old->asset.path) : 0;
        if (!stamp || stamp == old->stamp) continue;
        const wu_asset *asset = wu_refer(catalogue, old->asset.path, NULL, (wu_place){0}, problems);
        loaded &= asset && wu_load_whole(catalogue, asset, problems);
    }
    return loaded;
}

void wu_forget_failures(wu_catalogue *catalogue) {
    for (int i = 0; i < catalogue->entries.count; i++)
        if (catalogue->entries.items[i]->state == WU_FAILED)
            wu_unload_entry(catalogue->entries.items[i]);
}

const wu_asset *wu_load_made_up(wu_catalogue *catalogue, const char *path, json_t *json,
                                wu_problems *problems) {
    entry *added =
        wu_add_entry(catalogue, wu_intern(catalogue->registry, path), wu_kind_of(catalogue, path));
    added->document = (wu_document){.place = {added->asset.path}, .root = json};
    added->permanent = true;
    if (!load(catalogue, added, (wu_place){0}, problems)) return NULL;
    note_need(catalogue, added);
    return &added->asset;
}

static bool format_is_known(wu_reader *reader, const wu_node *root) {
    static const wu_field field = {"format", .type = &wu_int_type, .range = {1, INT32_MAX}};
    wu_node node = wu_member(root, "format");
    int32_t format = WU_FORMAT;
    if (node.json && !wu_read_field(reader, &node, &field, &format)) return false;
    return format <= WU_FORMAT ||
           wu_error(reader->problems, wu_node_place(&node), "newer-format",
                    "this is format %d, and this Windup reads up to %d; use a newer Windup", format,
                    WU_FORMAT);
}

void *wu_load_described(wu_loader *loader, const wu_type *type, wu_node *root) {
    wu_reader *reader = &loader->reader;
    entry *entry = wu_find_entry(reader->catalogue, loader->path);
    wu_bytes text;
    if (!entry->document.root &&
        !(wu_load_text(loader, loader->scratch, &text) &&
          wu_document_parse(&entry->document, loader->file, text.bytes, reader->problems)))
        return NULL;
    *root = wu_root(&entry->document);
    void *value = wu_fresh(reader, type);
    return format_is_known(reader, root) && wu_read_struct(reader, root, type, value, "format")
               ? value
               : NULL;
}

static bool read_asset(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *path = json_string_value(node->json);
    const wu_asset *asset = NULL;
    if (!path && !json_is_null(node->json)) return wu_wrong_type(reader, node, type);
    if (path) {
        wu_arena scratch = {0};
        const char *tidy = wu_path_join(&scratch, "", path);
        bool outside = wu_path_is_absolute(tidy) || strncmp(tidy, "../", 3) == 0;
        wu_arena_free(&scratch);
        if (outside || !reader->catalogue)
            return wu_error(reader->problems, wu_node_place(node), "outside-game",
                            "\"%s\" is outside the game; write the path from the game's folder",
                            path);
        // All that a cooked file names was there, so it is not worth finding the line.
        wu_place from = reader->catalogue->archive ? node->document->place : wu_node_place(node);
        // What a script names has no place, but unlike what a save names, it gets a substitute.
        if (!from.path && !reader->entities && reader->catalogue->substituting == WU_SUBSTITUTE_ALL)
            from.path = wu_catalogue_folder(reader->catalogue);
        asset = (type->kind == &wu_reference_kind ? wu_refer : wu_load)(
            reader->catalogue, path, type->family, from, reader->problems);
        if (!asset) return false;
    }
    *(const wu_asset **)value = asset;
    return true;
}

static json_t *write_asset(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_asset *asset = *(const wu_asset *const *)value;
    return asset ? json_string(asset->path) : json_null();
}

static uint64_t hash_asset(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_asset *asset = *(const wu_asset *const *)value;
    return asset ? wu_hash_text(wu_oldest_text(registry, WU_PLAIN_TEXT, asset->path)) : 0;
}

const wu_kind wu_asset_field_kind = {read_asset, write_asset, hash_asset, "a file's path in quotes",
                                     .schema = wu_path_schema};
const wu_kind wu_reference_kind = {read_asset, write_asset, hash_asset, "a file's path in quotes",
                                   .schema = wu_path_schema};
