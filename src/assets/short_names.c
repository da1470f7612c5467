#include "assets/short_names.h"

#include "data/renaming.h"
#include "data/schema.h"

// NULL for a path that is not "FAMILYs/NAME.FAMILY.json".
static const char *name_in(wu_arena *arena, const char *family, const char *path) {
    const char *start = wu_arena_format(arena, "%ss/", family);
    const char *end = wu_arena_format(arena, ".%s.json", family);
    size_t length = strlen(path), before = strlen(start), after = strlen(end);
    if (length <= before + after || strncmp(path, start, before) != 0 ||
        strcmp(path + length - after, end) != 0)
        return NULL;
    return wu_arena_text(arena, path + before, length - before - after);
}

static void report_unknown(wu_reader *reader, const char *family, const char *name, wu_place from) {
    wu_arena scratch = {0};
    const char *folder = wu_arena_format(&scratch, "%ss", family);
    wu_paths files = {0};
    if (reader->catalogue) files = wu_files_under(reader->catalogue, &scratch, folder);
    wu_guess guess = {.word = name};
    for (int i = 0; i < files.count; i++) {
        const char *known = name_in(&scratch, family, files.items[i]);
        if (known) wu_guess_offer(&guess, known);
    }
    const char *add = wu_arena_format(&scratch, "add %s/%s.%s.json", folder, name, family);
    const char *advice = wu_guess_advice(&guess, add);
    bool says_add = wu_equal(advice, add);
    wu_error(reader->problems, from, "unknown-name", "there is no %s \"%s\"; %s%s%s", family, name,
             advice,
             says_add     ? ""
             : guess.best ? " Or else "
                          : ", or ",
             says_add ? "" : add);
    wu_arena_free(&scratch);
}

const wu_asset *wu_refer_by_name(wu_reader *reader, const char *family, const char *name,
                                 wu_place from) {
    wu_arena scratch = {0};
    wu_problems missing = {0};
    const char *path = wu_arena_format(&scratch, "%ss/%s.%s.json", family, name, family);
    bool is_tidy = name[0] && wu_equal(path, wu_path_join(&scratch, "", path));
    const wu_asset *asset = is_tidy && reader->catalogue
                                ? wu_refer(reader->catalogue, path, family, from, &missing)
                                : NULL;
    wu_problems_free(&missing);
    wu_arena_free(&scratch);
    if (!asset) report_unknown(reader, family, name, from);
    return asset;
}

const wu_asset *wu_load_by_name(wu_reader *reader, const char *family, const char *name,
                                wu_place from) {
    const wu_asset *asset = wu_refer_by_name(reader, family, name, from);
    if (!asset || asset->data) return asset;
    return wu_load(reader->catalogue, asset->path, family, from, reader->problems);
}

wu_name wu_expect_short_name(wu_loader *loader, const char *family) {
    const char *name = name_in(loader->scratch, family, loader->path);
    if (!name)
        wu_error(loader->reader.problems, (wu_place){.path = loader->file}, "wrong-folder",
                 "this %s has no name where it is; move it to %ss/NAME.%s.json", family, family,
                 family);
    return wu_intern(loader->reader.registry, name);
}

static bool read_short_name(wu_reader *reader, const wu_node *node, const wu_type *type,
                            void *value) {
    const char *name = json_string_value(node->json);
    if (!name && !json_is_null(node->json)) return wu_wrong_type(reader, node, type);
    const wu_asset *asset =
        name ? wu_refer_by_name(reader, type->family, name, wu_node_place(node)) : NULL;
    *(const wu_asset **)value = asset;
    return asset || !name;
}

static json_t *write_short_name(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_asset *asset = *(const wu_asset *const *)value;
    if (!asset) return json_null();
    size_t family = strlen(type->family), before = family + strlen("s/");
    return json_stringn(asset->path + before,
                        strlen(asset->path) - before - family - strlen("..json"));
}

static uint64_t hash_short_name(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_reference_kind.hash(registry, type, value);
}

static json_t *rename_short_name(const wu_renaming *how, const wu_type *type, json_t *json) {
    const char *name = json_string_value(json);
    return name ? json_string(wu_renamed_short_name(how, type->family, name)) : json_incref(json);
}

static json_t *short_name_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{sss[ss]}", "title", type->family, "type", "string", "null");
}

const wu_kind wu_short_name_kind = {read_short_name,
                                    write_short_name,
                                    hash_short_name,
                                    "its name in quotes",
                                    .schema = short_name_schema,
                                    .rename = rename_short_name};

wu_name wu_oldest_short_name(wu_registry *registry, const char *family, wu_name name) {
    wu_renaming how = wu_renaming_to_oldest(registry);
    return wu_renamed_short_name(&how, family, name);
}

bool wu_settle_misfits(wu_reader *reader, wu_problems *misfits) {
    for (int i = 0; i < misfits->count; i++) {
        const wu_problem *misfit = &misfits->items[i];
        if (misfit->warning)
            wu_warn(reader->problems, misfit->place, misfit->id, "%s", misfit->message);
        else wu_error(reader->problems, misfit->place, misfit->id, "%s", misfit->message);
    }
    bool fits = !misfits->errors || reader->entities;
    if (!fits) reader->problems->errors++; // a file that failed before reports nothing now
    wu_problems_free(misfits);
    return fits;
}
