#include "assets/archive/cooked.h"

#include "assets/clips.h"
#include "assets/entries.h"
#include "assets/model.h"
#include "data/packed.h"

static const void *load_cooked(wu_loader *loader);

static const struct {
    wu_asset_kind kind;
    const wu_mould *mould;
} families[] = {
    {{"cooked model", "model", .load = load_cooked, .describe = wu_describe_model},
     &wu_model_mould},
    {{"cooked sheet", "sheet", .load = load_cooked, .describe = wu_describe_sheet},
     &wu_sheet_mould},
    {{"cooked map", "map", .load = load_cooked}, &wu_map_mould},
};

bool wu_use_archive(wu_catalogue *catalogue, const char *path, wu_bytes memory,
                    wu_problems *problems) {
    catalogue->roots.count = 1;
    catalogue->archive = wu_archive_open(path, memory, problems);
    return catalogue->archive != NULL;
}

wu_archive *wu_archive_of(const wu_catalogue *catalogue) {
    return catalogue->archive;
}

const wu_mould *wu_mould_of_kind(const wu_asset_kind *kind) {
    for (int i = 0; i < WU_COUNT(families) && !kind->cooked_as_file; i++)
        if (wu_equal(kind->family, families[i].kind.family)) return families[i].mould;
    return NULL;
}

const wu_archive_entry *wu_cooked_part(const wu_catalogue *catalogue, const char *key,
                                       const char *part) {
    const wu_archive *archive = catalogue->archive;
    const wu_archive_entry *first =
        archive && key && !wu_draft_in(catalogue, key) ? wu_first_entry(archive, key) : NULL;
    return first && part ? wu_archive_entry_for(archive, key, first->is_stock, part) : first;
}

const wu_asset_kind *wu_cooked_kind(const wu_catalogue *catalogue, const char *key) {
    for (int i = 0; catalogue->archive && i < WU_COUNT(families); i++)
        if (wu_cooked_part(catalogue, key, families[i].kind.family)) return &families[i].kind;
    return NULL;
}

bool wu_read_cooked_text(wu_archive *archive, const wu_archive_entry *entry, wu_arena *arena,
                         wu_bytes *text, wu_problems *problems) {
    if (!wu_archive_read(archive, entry, arena, text, problems)) return false;
    bool sound = strlen(text->bytes) == text->size &&
                 (wu_equal(entry->part, WU_DOCUMENT_PART)
                      ? wu_is_packed(text->bytes) && wu_ends_with(entry->key, ".json")
                      : wu_is_utf8(text->bytes));
    return sound || wu_entry_is_damaged(archive, entry, "it is not text", problems);
}

static bool read_part(wu_reader *reader, const wu_archive_entry *entry, const wu_mould *mould,
                      void *value) {
    wu_archive *archive = reader->catalogue->archive;
    wu_bytes stored;
    memset(value, 0, mould->size);
    if (!wu_archive_read(archive, entry, reader->arena, &stored, reader->problems)) return false;
    const char *fault = wu_read_moulded(reader, mould, stored, value);
    if (fault) memset(value, 0, mould->size);
    return !fault || wu_entry_is_damaged(archive, entry, fault, reader->problems);
}

static const void *load_cooked(wu_loader *loader) {
    const wu_asset_kind *kind = wu_cooked_kind(loader->reader.catalogue, loader->path);
    const wu_mould *mould = wu_mould_of_kind(kind);
    void *value = wu_arena_alloc(loader->reader.arena, mould->size);
    return wu_take_cooked(loader, kind->family, mould, value) ? value : NULL;
}

bool wu_take_cooked(wu_loader *loader, const char *step, const wu_mould *mould, void *value) {
    const wu_archive_entry *entry = wu_cooked_part(loader->reader.catalogue, loader->path, step);
    if (!entry) memset(value, 0, mould->size);
    return entry && read_part(&loader->reader, entry, mould, value);
}

void wu_offer_cooked(wu_loader *loader, const char *step, const wu_mould *mould,
                     const void *value) {
    wu_reader *reader = &loader->reader;
    if (reader->catalogue->cooking)
        wu_cook_part(reader->catalogue, loader->path, step, mould, value, reader->problems);
}

bool wu_load_picture(wu_loader *loader, const char *key, wu_image *picture, wu_problems *problems) {
    wu_catalogue *catalogue = loader->reader.catalogue;
    const wu_archive_entry *entry = wu_cooked_part(catalogue, key, "sheet");
    if (entry) { // its damage is an error even where that of a file would not be
        wu_reader reader = {catalogue->registry, loader->scratch, loader->reader.problems,
                            catalogue};
        wu_sheet sheet;
        bool read = read_part(&reader, entry, &wu_sheet_mould, &sheet);
        *picture = sheet.image;
        return read;
    }
    wu_cooking *cooking = catalogue->cooking;
    wu_bytes file;
    catalogue->cooking = NULL;
    bool read =
        wu_read_game_file(catalogue, loader->scratch, key, &file, problems) &&
        wu_decode_image(loader->scratch, (wu_place){wu_file_of(catalogue, loader->scratch, key)},
                        file, picture, problems);
    catalogue->cooking = cooking;
    if (read) wu_note_read(catalogue, key, WU_READ_PICTURE);
    return read;
}

void wu_watch_cooking(wu_catalogue *catalogue, wu_cooking *cooking) {
    catalogue->cooking = cooking;
}

bool wu_is_cooking(const wu_catalogue *catalogue) {
    return catalogue->cooking != NULL;
}

void wu_note_read(const wu_catalogue *catalogue, const char *key, int how) {
    if (!catalogue->cooking || !wu_has_file(catalogue, key)) return;
    int depth = catalogue->loading.count;
    if (depth && wu_mould_of_kind(catalogue->loading.items[depth - 1]->kind)) how = WU_READ_SOURCE;
    json_t *reads = catalogue->cooking->reads;
    json_object_set_new_nocheck(
        reads, key, json_integer(json_integer_value(json_object_get(reads, key)) | how));
}

bool wu_cook_part(wu_catalogue *catalogue, const char *key, const char *part, const wu_mould *mould,
                  const void *value, wu_problems *problems) {
    wu_cooking *cooking = catalogue->cooking;
    wu_buffer buffer = {0};
    const char *fault = wu_write_moulded(catalogue, mould, value, &buffer);
    wu_bytes stored = {wu_arena_adopt(&cooking->arena, buffer.bytes, buffer.length + 1),
                       buffer.length};
    *WU_PUSH(&cooking->items) = (wu_archive_item){{wu_arena_format(&cooking->arena, "%s", key),
                                                   wu_arena_format(&cooking->arena, "%s", part),
                                                   wu_stock_file(catalogue, key) != NULL},
                                                  stored};
    wu_arena scratch = {0};
    wu_reader reader = {catalogue->registry, &scratch, problems, catalogue};
    if (!fault)
        fault = wu_read_moulded(&reader, mould, stored, wu_arena_alloc(&scratch, mould->size));
    if (fault)
        wu_error(problems, (wu_place){wu_file_of(catalogue, &scratch, key)}, "uncookable",
                 "an archive cannot hold this: %s; simplify or remove that", fault);
    wu_arena_free(&scratch);
    return !fault;
}

wu_paths wu_keys_needed(const wu_asset *asset, wu_arena *arena) {
    const wu_asset_entries *needs = &((const wu_asset_entry *)asset)->needs;
    wu_paths keys = {WU_NEW(arena, const char *, needs->count), needs->count};
    for (int i = 0; i < needs->count; i++) keys.items[i] = needs->items[i]->asset.path;
    return keys;
}
