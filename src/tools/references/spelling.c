// How each form of reference says a key.
#include "tools/references/inside.h"

#include "import/ldtk/import.h"
#include "tools/references/conventions.h"

#include <stdlib.h>

static const char *relative_path(wu_arena *arena, const char *key, const char *from) {
    size_t shared = 0;
    for (size_t i = 0; key[i] && key[i] == from[i]; i++)
        if (key[i] == '/') shared = i + 1;
    const char *path = key + shared;
    for (const char *at = from + shared; (at = strchr(at, '/')); at++)
        path = wu_arena_format(arena, "../%s", path);
    return path;
}

static const char *as_uri(wu_arena *arena, const char *path) {
    wu_buffer uri = {0};
    for (const char *at = path; *at; at++)
        if (strchr(WU_NAME_CHARACTERS "-.~/", *at)) wu_buffer_add(&uri, at, 1);
        else wu_buffer_format(&uri, "%%%02X", (uint8_t)*at);
    return wu_arena_adopt(arena, uri.bytes, uri.length + 1);
}

static const char *with_dots(wu_arena *arena, const char *path) {
    char *name = wu_arena_format(arena, "%s", path);
    for (char *at = name; (at = strchr(at, '/'));) *at = '.';
    return strchr(path, '.') ? NULL : name;
}

// In the style that it had: with dots or slashes, and with or without ".lua".
static const char *as_module(wu_references *all, const wu_reference *reference, const char *key) {
    const char *written = reference->written;
    const char *name = wu_between(&all->arena, key, "", ".lua");
    if (!name || strchr(name, '.')) return NULL;
    const char *folder = wu_between(&all->arena, key, "", "/init.lua");
    const char *rival = folder ? wu_arena_format(&all->arena, "%s.lua", folder) : NULL;
    if (folder && !wu_ends_with(written, "init") && !wu_ends_with(written, ".lua") &&
        (!wu_is_game_file(all, rival) || wu_equal(rival, reference->name)))
        name = folder;
    if (!strchr(written, '/')) name = with_dots(&all->arena, name);
    return wu_ends_with(written, ".lua") ? wu_arena_format(&all->arena, "%s.lua", name) : name;
}

// A class that would find another prefab first can be a whole path in Tiled, but not in LDtk.
static const char *as_class(wu_references *all, const wu_reference *reference, const char *key) {
    char *name = (char *)wu_without_ending(all, wu_path_name(key));
    const char *rival = wu_prefab_of_class(all, name, reference->name),
               *usual = wu_arena_format(&all->arena, "prefabs/%s", wu_path_name(key));
    bool is_found =
        !rival || wu_equal(key, usual) || (!wu_equal(rival, usual) && strcmp(key, rival) < 0);
    if (!strstr(wu_path_name(reference->place.path), ".ldtk")) return is_found ? name : key;
    if (!is_found || name[strspn(name, WU_NAME_CHARACTERS)] ||
        !wu_equal(wu_ldtk_plain_name(&all->arena, name), name))
        return NULL;
    if (wu_equal(wu_ldtk_plain_name(&all->arena, reference->written), name))
        return reference->written;
    if (reference->written[0] < 'a' && name[0] >= 'a') name[0] ^= ' ';
    return name;
}

const char *wu_spell_reference(wu_references *all, const wu_reference *reference, const char *key,
                               const char *from) {
    wu_arena *arena = &all->arena;
    switch (reference->form) {
    case WU_AS_NAME: // a folder's name ends in a slash
        return wu_arena_text(arena, key, strlen(key) - (reference->sort == WU_TO_FOLDER));
    case WU_AS_BEGINNING:
        return wu_equal(reference->written, reference->name) ? key : with_dots(arena, key);
    case WU_AS_REMARK: return key;
    case WU_AS_LINK:
    case WU_AS_RELATIVE_PATH: return relative_path(arena, key, from);
    case WU_AS_URI: return as_uri(arena, relative_path(arena, key, from));
    case WU_AS_SHORT_NAME: return wu_short_name_of(all, key);
    case WU_AS_MODULE: return as_module(all, reference, key);
    case WU_AS_PICTURE_NAME: return wu_between(arena, key, "tests/", ".png");
    case WU_AS_STEM:
        return wu_equal(reference->family, "prefab") ? as_class(all, reference, key)
                                                     : wu_without_ending(all, wu_path_name(key));
    case WU_AS_ORIGIN:
    case WU_AS_NOTHING: break;
    }
    return NULL;
}
