// A script can work out any path, so all of a game's assets ship, named or not. Those that are
// there for its maker ship only if something that ships names them.
#include "tools/cook/choosing.h"

#include "assets/usage.h"
#include "script/sandbox/sandbox.h"
#include "tools/commands/commands.h"

static bool starts_with(const char *key, const char *start) {
    return !strncmp(key, start, strlen(start));
}

static bool is_for_the_maker(const char *key, const wu_asset_kind *kind) {
    static const char *const folders[] = {"tests/", WU_EXTENSIONS_FOLDER, "tools/", "screenshots/",
                                          "docs/"};
    for (int i = 0; i < WU_COUNT(folders); i++)
        if (starts_with(key, folders[i])) return true;
    bool is_picture = wu_equal(kind->family, "sheet") && !wu_ends_with(key, ".json");
    bool is_recording = wu_ends_with(key, ".wav");
    return kind->stands_alone || wu_ends_with(key, WU_TOOL_SUFFIX) ||
           ((is_picture || is_recording) && !strchr(key, '/'));
}

static bool has_in_quotes(const char *source, const char *name) {
    size_t length = strlen(name);
    for (const char *at = source; (at = strstr(at, name)); at++)
        if (at > source && strchr("\"'", at[-1]) && at[length] == at[-1]) return true;
    return false;
}

// By its path, or as `require` takes it.
static bool is_named_by_a_script(const wu_catalogue *catalogue, const char *key) {
    wu_arena scratch = {0};
    bool is_module = wu_ends_with(key, ".lua"), named = false;
    char *bare = wu_arena_text(&scratch, key, strlen(key) - (is_module ? strlen(".lua") : 0));
    char *dotted = wu_arena_format(&scratch, "%s", bare);
    for (char *at = dotted; is_module && (at = strchr(at, '/'));) *at = '.';
    const wu_asset *script;
    for (int i = 0; !named && (script = wu_next_loaded(catalogue, "script", &i));) {
        const char *source = ((const wu_script *)script->data)->source.bytes;
        named = has_in_quotes(source, key) || has_in_quotes(source, bare) ||
                has_in_quotes(source, dotted);
    }
    wu_arena_free(&scratch);
    return named;
}

static void load(wu_catalogue *catalogue, const char *key, wu_problems *problems) {
    wu_load(catalogue, key, NULL, (wu_place){0}, problems);
}

static void load_own(wu_catalogue *catalogue, wu_arena *arena, wu_problems *problems) {
    wu_paths assets = wu_catalogue_list(catalogue, arena), left = {assets.items};
    for (int i = 0; i < assets.count; i++) {
        const char *key = assets.items[i];
        if (is_for_the_maker(key, wu_kind_of(catalogue, key))) left.items[left.count++] = key;
        else load(catalogue, key, problems);
    }
    for (bool found = true; found;) {
        found = false;
        wu_load_everything(catalogue, problems);
        for (int i = 0; i < left.count; i++) {
            if (!left.items[i] || !is_named_by_a_script(catalogue, left.items[i])) continue;
            load(catalogue, left.items[i], problems);
            left.items[i] = NULL;
            found = true;
        }
    }
}

// They ship too, so that a game stays the same under a later Windup. One that does not suit this
// game, for want of a word in its game.json, fails as it would in the folder.
static void load_stock(wu_project *project) {
    wu_catalogue *catalogue = project->catalogue;
    wu_problems unheard = {0};
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        bool suits = project->registry.units == WU_IN_METRES ||
                     !starts_with(file->path, "stock/3d/") ||
                     is_named_by_a_script(catalogue, file->path);
        if (suits && wu_kind_of(catalogue, file->path)) load(catalogue, file->path, &unheard);
    }
    wu_load_everything(catalogue, &unheard);
    wu_problems_free(&unheard);
}

// Their warnings have been given by the check.
static void copy_errors(wu_problems *to, const wu_problems *from) {
    for (int i = 0; i < from->count; i++)
        if (!from->items[i].warning)
            wu_error(to, from->items[i].place, from->items[i].id, "%s", from->items[i].message);
}

bool wu_load_what_ships(wu_project *project, const wu_cooking *cooking, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_problems own = {0};
    if (wu_project_load_settings(project, &own)) load_own(project->catalogue, &scratch, &own);
    if (!own.errors) load_stock(project);
    const char *key;
    json_t *how;
    json_object_foreach (cooking->reads, key, how)
        if (json_integer_value(how) & WU_READ_PICTURE) load(project->catalogue, key, &own);
    copy_errors(problems, &own);
    bool loaded = !own.errors;
    wu_problems_free(&own);
    wu_arena_free(&scratch);
    return loaded;
}

bool wu_expect_inside(const wu_catalogue *catalogue, const char *key, wu_problems *problems) {
    if (wu_stock_file(catalogue, key)) return true;
    wu_arena scratch = {0};
    const char *file = wu_file_of(catalogue, &scratch, key);
    const char *real = wu_real_path(&scratch, file);
    wu_paths roots = wu_roots(catalogue);
    bool inside = false, is_plain = !wu_path_is_absolute(key) && !starts_with(key, "../");
    for (int i = 0; i < roots.count; i++)
        inside |= wu_path_within(wu_real_path(&scratch, roots.items[i]), real) != NULL;
    if (!inside)
        wu_error(problems, (wu_place){file}, "outside-game",
                 "%s outside the game's folder, so it cannot be cooked; copy it in, or name its "
                 "folder under \"packs\" in game.json",
                 is_plain ? "is a link that leads" : "is used by a map or a model, but lies");
    else if (wu_path_is_absolute(key))
        inside = wu_error(problems, (wu_place){file}, "outside-game",
                          "is named by its whole path, which an archive cannot keep; name it from "
                          "the file that uses it");
    wu_arena_free(&scratch);
    return inside;
}
