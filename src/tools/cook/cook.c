// The game is checked, and then loaded again by a catalogue that notes each file that is read. So
// an archive holds just what loading needs, in the form in which it is asked for.
#include "tools/cook/cook.h"

#include "assets/archive/cooked.h"
#include "assets/usage.h"
#include "data/packed.h"
#include "tools/check.h"
#include "tools/cook/choosing.h"

#include <stdlib.h>

typedef struct {
    wu_cooking cooking;
    wu_project project;
    wu_problems *problems;
} kitchen;

static bool passes_check(const char *folder, void (*add_blocks)(wu_registry *),
                         wu_problems *problems) {
    int errors = problems->errors;
    wu_project project;
    if (wu_project_open(&project, folder, add_blocks, problems)) wu_check(&project, problems);
    wu_project_close(&project);
    return problems->errors == errors;
}

static void add_item(kitchen *kitchen, wu_archive_entry entry, wu_bytes contents) {
    const wu_asset *asset = wu_known_asset(kitchen->project.catalogue,
                                           wu_interned(&kitchen->project.registry, entry.key));
    bool is_hidden = entry.is_stock && !wu_stock_file(kitchen->project.catalogue, entry.key);
    if (asset && !is_hidden) entry.needs = wu_keys_needed(asset, &kitchen->cooking.arena);
    *WU_PUSH(&kitchen->cooking.items) = (wu_archive_item){entry, contents};
}

static void add_text(kitchen *kitchen, const char *key, bool is_stock, wu_bytes text) {
    wu_document document = {0};
    wu_problems unheard = {0};
    const char *part = WU_TEXT_PART;
    if (wu_ends_with(key, ".json") && wu_document_parse(&document, key, text.bytes, &unheard)) {
        wu_buffer packed = {0};
        wu_pack_document(&document, &packed);
        text = (wu_bytes){wu_arena_adopt(&kitchen->cooking.arena, packed.bytes, packed.length),
                          packed.length};
        part = WU_DOCUMENT_PART;
    }
    wu_document_free(&document);
    wu_problems_free(&unheard);
    add_item(kitchen, (wu_archive_entry){key, part, is_stock}, text);
}

static void add_file(kitchen *kitchen, const char *key, int how) {
    wu_catalogue *catalogue = kitchen->project.catalogue;
    wu_arena *arena = &kitchen->cooking.arena;
    bool is_stock = wu_stock_file(catalogue, key);
    wu_bytes read;
    if (how & WU_READ_BYTES && wu_read_game_file(catalogue, arena, key, &read, kitchen->problems))
        add_item(kitchen, (wu_archive_entry){key, WU_BYTES_PART, is_stock}, read);
    if (!(how & WU_READ_TEXT) ||
        !wu_read_game_text(catalogue, arena, key, &read, kitchen->problems))
        return;
    add_text(kitchen, key, is_stock, read);
    // A game's own sound may start from the stock one that it replaces.
    const wu_embedded *original = is_stock ? NULL : wu_embedded_file(wu_stock_files, key);
    if (original) add_text(kitchen, key, true, (wu_bytes){original->bytes, original->size});
}

static void add_files(kitchen *kitchen) {
    wu_catalogue *catalogue = kitchen->project.catalogue;
    const char *key;
    json_t *how;
    json_object_foreach (kitchen->cooking.reads, key, how) {
        if (!wu_expect_inside(catalogue, key, kitchen->problems)) continue;
        add_file(kitchen, key, (int)json_integer_value(how));
        const wu_asset *asset =
            wu_known_asset(catalogue, wu_interned(&kitchen->project.registry, key));
        const wu_asset_kind *kind = asset && asset->data ? wu_kind_of(catalogue, key) : NULL;
        if (kind && wu_mould_of_kind(kind))
            wu_cook_part(catalogue, key, kind->family, wu_mould_of_kind(kind), asset->data,
                         kitchen->problems);
    }
}

static bool write_archive(kitchen *kitchen, const char *file) {
    wu_buffer archive = {0};
    bool written = wu_write_archive(kitchen->cooking.items.items, kitchen->cooking.items.count,
                                    &archive, file, kitchen->problems) &&
                   wu_write_file(file, archive.bytes, archive.length, kitchen->problems);
    free(archive.bytes);
    return written;
}

static bool may_write(const char *file, wu_problems *problems) {
    return !wu_is_file(file) || wu_is_archive(file) ||
           wu_error(problems, (wu_place){file}, "kept",
                    "is no archive, and cooking would write over it; name another file, such as "
                    "game" WU_ARCHIVE_SUFFIX);
}

bool wu_cook(const char *folder, const char *file, void (*add_blocks)(wu_registry *),
             wu_problems *problems) {
    if (!may_write(file, problems) || !passes_check(folder, add_blocks, problems)) return false;
    int errors = problems->errors;
    kitchen kitchen = {{.reads = json_object()}, .problems = problems};
    wu_project_desc desc = {folder, add_blocks, .cooking = &kitchen.cooking};
    if (wu_project_open_as(&kitchen.project, &desc, problems) &&
        wu_load_what_ships(&kitchen.project, &kitchen.cooking, problems))
        add_files(&kitchen);
    bool cooked = problems->errors == errors && write_archive(&kitchen, file);
    wu_project_close(&kitchen.project);
    json_decref(kitchen.cooking.reads);
    free(kitchen.cooking.items.items);
    wu_arena_free(&kitchen.cooking.arena);
    return cooked;
}
