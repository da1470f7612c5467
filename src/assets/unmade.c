#include "assets/unmade.h"

static const char *const modellers_endings[] = {".blend", ".fbx", ".obj", ".dae"};

bool wu_needs_blender(const char *path) {
    for (int i = 0; i < WU_COUNT(modellers_endings); i++)
        if (wu_ends_with(path, modellers_endings[i])) return true;
    return false;
}

wu_paths wu_command_files(const wu_catalogue *catalogue, wu_arena *arena) {
    wu_paths files = wu_files_under(catalogue, arena, ""), found = {files.items};
    for (int i = 0; i < files.count; i++)
        if (wu_ends_with(files.items[i], WU_COMMAND_SUFFIX))
            found.items[found.count++] = files.items[i];
    return found;
}

const char *wu_command_name(wu_arena *arena, wu_paths files, const char *path) {
    const char *name = wu_path_name(path);
    for (int i = 0; i < files.count; i++)
        if (!wu_equal(files.items[i], path) && wu_equal(wu_path_name(files.items[i]), name))
            return path;
    return wu_arena_text(arena, name, strlen(name) - strlen(WU_COMMAND_SUFFIX));
}

static const char *path_in(wu_arena *arena, const json_t *step, const char *field) {
    const char *path = json_string_value(json_object_get(step, field));
    return path ? wu_path_join(arena, "", path) : NULL;
}

// A shipped game knows no steps, and this layer none, so the files are read as plain JSON.
wu_maker wu_command_naming(const wu_catalogue *catalogue, wu_arena *arena, const char *field,
                           const char *path) {
    wu_paths files = wu_command_files(catalogue, arena);
    wu_problems told_elsewhere = {0};
    wu_maker maker = {0};
    for (int i = 0; i < files.count && !maker.command; i++) {
        wu_bytes text;
        if (!wu_read_game_text(catalogue, arena, files.items[i], &text, &told_elsewhere)) continue;
        json_t *root = json_loads(text.bytes, 0, NULL), *step;
        size_t index;
        json_array_foreach (json_object_get(root, "steps"), index, step)
            if (!maker.command && wu_equal(path_in(arena, step, field), path))
                maker = (wu_maker){wu_command_name(arena, files, files.items[i]),
                                   path_in(arena, step, "to")};
        json_decref(root);
    }
    wu_problems_free(&told_elsewhere);
    return maker;
}

static const char *glb_beside(wu_arena *arena, const char *source) {
    return wu_arena_format(arena, "%.*s.glb", (int)(strrchr(source, '.') - source), source);
}

static const char *invocation(const wu_catalogue *catalogue, wu_arena *arena, const char *source,
                              const char *command) {
    const char *root =
        command ? wu_catalogue_folder(catalogue) : wu_root_holding(catalogue, source);
    return wu_arena_format(arena, "`windup do %s %s`", root[0] ? root : ".",
                           command ? command : "convert");
}

bool wu_report_unconverted(const wu_catalogue *catalogue, const char *path, wu_place from,
                           wu_problems *problems) {
    if (!wu_needs_blender(path)) return false;
    wu_arena scratch = {0};
    wu_maker maker = wu_command_naming(catalogue, &scratch, "source", path);
    wu_error(problems, from, "unconverted",
             "\"%s\" must be converted by Blender first; run %s, and name \"%s\" instead", path,
             invocation(catalogue, &scratch, path, maker.command),
             maker.to ? maker.to : glb_beside(&scratch, path));
    wu_arena_free(&scratch);
    return true;
}

static const char *source_of(const wu_catalogue *catalogue, wu_arena *arena, const char *path) {
    if (!wu_ends_with(path, ".glb")) return NULL;
    wu_paths files = wu_files_under(catalogue, arena, wu_path_folder(arena, path));
    for (int i = 0; i < files.count; i++)
        if (wu_needs_blender(files.items[i]) && wu_equal(glb_beside(arena, files.items[i]), path))
            return files.items[i];
    return NULL;
}

bool wu_report_unmade(const wu_catalogue *catalogue, const char *path, wu_place from,
                      wu_problems *problems) {
    // The folder around a bare map may be anything, so only a game's is searched.
    if (!wu_has_file(catalogue, "game.json")) return false;
    wu_arena scratch = {0};
    wu_maker maker = wu_command_naming(catalogue, &scratch, "to", path);
    const char *source = maker.command ? NULL : source_of(catalogue, &scratch, path);
    if (source) maker = wu_command_naming(catalogue, &scratch, "source", source);
    bool is_known = source ? !maker.to : maker.command != NULL;
    if (is_known)
        wu_error(problems, from, "missing-file", "\"%s\" has not been made yet; run %s", path,
                 invocation(catalogue, &scratch, source, maker.command));
    wu_arena_free(&scratch);
    return is_known;
}
