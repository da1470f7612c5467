#include "tools/references/conventions.h"

#include "assets/text_table.h"
#include "assets/unmade.h"
#include "script/sandbox/sandbox.h"

static const struct {
    const char *start, *end;
    bool is_flat; // it does not hold in the folders below
    wu_file_role role;
} places[] = {
    {"types/", ".lua", .role = {"declares the game's types", "keep it in types/", true}},
    {"shaders/", ".glsl", .role = {"gives the game a shader", "keep it in shaders/"}},
    {WU_TEXTS_FOLDER, WU_TEXTS_SUFFIX,
     .role = {"gives the game texts", "keep it in " WU_TEXTS_FOLDER, true}},
    {"stock/" WU_TEXTS_FOLDER, WU_TEXTS_SUFFIX,
     .role = {"gives the stock screens texts", "keep it in stock/" WU_TEXTS_FOLDER, true}},
    {WU_EXTENSIONS_FOLDER, ".lua",
     .role = {"extends the editor", "keep it in " WU_EXTENSIONS_FOLDER, true}},
    {"tests/", ".lua", true, {"runs as a test", "keep it in tests/ itself", true, true}},
    {"tests/", ".lua", .role = {"helps tests", "keep it in a folder of tests/"}},
    {"tests/", ".replay", .role = {"plays as a test", "keep it in tests/", true, true}},
};

const char *wu_between(wu_arena *arena, const char *key, const char *start, const char *end) {
    size_t length = strlen(key), around = strlen(start) + strlen(end);
    return length > around && wu_starts_with(key, start) && wu_ends_with(key, end)
               ? wu_arena_text(arena, key + strlen(start), length - around)
               : NULL;
}

const char *wu_without_ending(wu_references *all, const char *key) {
    const wu_asset_kind *kind = wu_kind_of(all->project.catalogue, key);
    const char *dot = strrchr(wu_path_name(key), '.');
    size_t longest = dot ? strlen(dot) : 0;
    for (int i = 0; kind && i < WU_COUNT(kind->suffixes) && kind->suffixes[i]; i++)
        if (wu_ends_with(key, kind->suffixes[i]) && strlen(kind->suffixes[i]) > longest)
            longest = strlen(kind->suffixes[i]);
    return wu_arena_text(&all->arena, key, strlen(key) - longest);
}

wu_file_role wu_role_of_file(wu_references *all, const char *key) {
    static const char stay[] = "leave it where it is";
    if (wu_equal(key, WU_SETTINGS_FILE))
        return (wu_file_role){"holds the game's settings", stay, true};
    if (wu_equal(key, WU_RENAMES_FILE)) return (wu_file_role){"lists former names", stay, true};
    for (int i = 0; i < WU_COUNT(places); i++) {
        const char *name = wu_between(&all->arena, key, places[i].start, places[i].end);
        if (name && !(places[i].is_flat && strchr(name, '/'))) return places[i].role;
    }
    if (wu_embedded_file(wu_stock_files, key))
        return (wu_file_role){
            wu_arena_format(&all->arena, "takes the place of Windup's own %s", key), stay, true};
    if (!wu_short_name_of(all, key)) return (wu_file_role){0};
    const char *family = wu_kind_of(all->project.catalogue, key)->family;
    return (wu_file_role){wu_arena_format(&all->arena, "counts among the game's %ss", family),
                          wu_arena_format(&all->arena, "keep it in %ss/", family)};
}

wu_paths wu_companions_of(wu_references *all, const char *key) {
    static const wu_asset_kind modellers_file = {.companions = {".glb"}}; // which is no asset
    const wu_asset_kind *kind =
        wu_needs_blender(key) ? &modellers_file : wu_kind_of(all->project.catalogue, key);
    if (!kind || !kind->companions[0]) return (wu_paths){0};
    wu_paths companions = {WU_NEW(&all->arena, const char *, WU_COUNT(kind->companions))};
    for (int i = 0; i < WU_COUNT(kind->companions) && kind->companions[i]; i++)
        companions.items[companions.count++] =
            wu_arena_format(&all->arena, "%s%s", wu_without_ending(all, key), kind->companions[i]);
    return companions;
}

const char *wu_key_of_short_name(wu_references *all, const char *family, const char *name) {
    const wu_asset_kind *kind =
        family ? wu_lookup(&all->project.registry, "asset kind", family) : NULL;
    return kind && kind->has_short_names
               ? wu_arena_format(&all->arena, "%ss/%s.%s.json", family, name, family)
               : NULL;
}

const char *wu_short_name_of(wu_references *all, const char *key) {
    const wu_asset_kind *kind = wu_kind_of(all->project.catalogue, key);
    if (!kind || !kind->has_short_names) return NULL;
    return wu_between(&all->arena, key, wu_arena_format(&all->arena, "%ss/", kind->family),
                      kind->suffixes[0]);
}

static bool is_there(const char *path) {
    return wu_is_file(path) || wu_is_folder(path);
}

const char *wu_key_of_path(wu_references *all, const char *path) {
    wu_paths roots = wu_roots(all->project.catalogue);
    if (!is_there(path)) return NULL;
    for (int i = 0; i < roots.count; i++)
        if (!wu_path_is_absolute(path) && path[0] != '.' &&
            is_there(wu_path_join(&all->arena, roots.items[i], path)))
            return NULL;
    for (int i = roots.count - 1; i >= 0; i--) {
        const char *key = wu_path_within(wu_real_path(&all->arena, roots.items[i]),
                                         wu_real_path(&all->arena, path));
        if (key) return key;
    }
    return NULL;
}
