// Tiled's, LDtk's and glTF's files count their paths from themselves, and a map names prefabs by
// class. This reads their text, since no importer opens a tileset that no map uses, nor looks at
// the second copy that LDtk keeps of each value.
#include "tools/references/inside.h"

#include "assets/renames_file.h"
#include "data/former_names.h"
#include "import/ldtk/import.h"
#include "tools/references/conventions.h"

#include <stdlib.h>

static bool is_among(const char *word, const char *const *words) {
    while (*words && !wu_equal(word, *words)) words++;
    return *words != NULL;
}

static bool is_marked_as_path(const wu_source_file *source, const wu_literal *literal) {
    static const char *const labels[] = {
        "source",  "image",     "template",        "fileName",         "uri",
        "relPath", "bgRelPath", "externalRelPath", "__tilesetRelPath", NULL};
    static const char *const values[] = {"value", "__value", "params", NULL};
    if (is_among(literal->label, labels)) return true;
    const wu_group *group = &source->groups.items[literal->group];
    if (wu_equal(literal->label, "params") && group->parent >= 0)
        group = &source->groups.items[group->parent];
    return is_among(literal->label, values) &&
           (wu_equal(group->type, "file") || strstr(group->type, "FilePath"));
}

static const char *without_percents(wu_arena *arena, const char *uri) {
    char *path = wu_arena_format(arena, "%s", uri), *end = path;
    for (const char *at = uri; *at; at++) {
        bool is_code = *at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        *end++ = (char)(is_code ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += is_code ? 2 : 0;
    }
    *end = 0;
    return path;
}

static bool add_path(wu_references *all, const wu_source_file *source, const wu_literal *literal) {
    const char *text = literal->text;
    if (!text[0] || strchr(text, ':') || wu_path_is_absolute(text)) return false;
    bool is_marked = is_marked_as_path(source, literal), is_uri = wu_equal(literal->label, "uri");
    if (!is_marked && (!strchr(text, '.') || wu_is_game_file(all, text))) return false;
    wu_arena *arena = &all->arena;
    const char *key = wu_path_join(arena, wu_path_folder(arena, source->key),
                                   is_uri ? without_percents(arena, text) : text);
    // A plain .json may be anything, so there only a path that leads somewhere counts.
    bool is_anything =
        wu_ends_with(source->key, ".json") && !wu_kind_of(all->project.catalogue, source->key);
    if ((!is_marked || is_anything) && !wu_is_game_file(all, key)) return false;
    wu_add_literal(all, source, literal,
                   (wu_reference){WU_TO_FILE, is_uri ? WU_AS_URI : WU_AS_RELATIVE_PATH, key,
                                  .sure = is_marked});
    return true;
}

const char *wu_prefab_of_class(const wu_references *all, const char *name, const char *without) {
    char usual[256];
    snprintf(usual, sizeof usual, "prefabs/%s.prefab.json", name);
    if (wu_is_game_file(all, usual) && !wu_equal(usual, without))
        return wu_source_named(all, usual)->key;
    for (int i = 0; i < all->files.count; i++)
        if (wu_equal(wu_path_name(all->files.items[i]), wu_path_name(usual)) &&
            !wu_equal(all->files.items[i], without))
            return all->files.items[i];
    return NULL;
}

static bool add_class(wu_references *all, const wu_source_file *source, const wu_literal *literal) {
    static const char *const tiled_labels[] = {"class", "type", NULL}, *const ldtk_labels[] = {
                                                                           "identifier",
                                                                           "__identifier", NULL};
    static const char *const tiled_groups[] = {"object", "objects", "tile", "tiles", NULL},
                             *const ldtk_groups[] = {"entities", "entityInstances", "toc", NULL};
    const char *group = source->groups.items[literal->group].label, *name = literal->text;
    if (is_among(literal->label, ldtk_labels) && is_among(group, ldtk_groups))
        name = wu_ldtk_plain_name(&all->arena, name);
    else if (!is_among(literal->label, tiled_labels) || !is_among(group, tiled_groups))
        return false;
    const char *key = wu_prefab_of_class(all, name, NULL);
    for (int i = 0; !key && all->project.registry.renames && i < all->files.count; i++)
        if (wu_ends_with(all->files.items[i], ".prefab.json") &&
            wu_was_called(wu_former_stems(&all->project.registry, all->files.items[i]), name))
            key = all->files.items[i];
    if (key)
        wu_add_literal(all, source, literal,
                       (wu_reference){WU_TO_FILE, WU_AS_STEM, key, "prefab", .sure = true});
    return key != NULL;
}

bool wu_search_foreign(wu_references *all, const wu_source_file *source,
                       const wu_literal *literal) {
    return !literal->is_key && (add_path(all, source, literal) || add_class(all, source, literal));
}
