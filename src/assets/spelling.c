// A path must be spelt as the file is, even where the system ignores letter case: else the game
// would work on Windows and fail on Linux.
#include "assets/catalogue.h"

#include "assets/archive/cooked.h"
#include "assets/unmade.h"

// Spares the listing of folders where the system itself tells the cases apart.
static bool is_plainly_there(wu_arena *arena, const char *root, const char *path) {
    char *swapped = wu_arena_format(arena, "%s", path);
    for (char *at = swapped; *at; at++)
        if ((*at | ' ') >= 'a' && (*at | ' ') <= 'z') *at ^= ' ';
    return path[0] != '/' && path[0] != '.' && wu_is_file(wu_path_join(arena, root, path)) &&
           !wu_is_file(wu_path_join(arena, root, swapped));
}

// The nearest path that exists, found folder by folder; NULL if there is none.
static const char *nearest_under(wu_arena *arena, const char *root, const char *path) {
    if (is_plainly_there(arena, root, path)) return path;
    const char *found = path[0] == '/' ? "/" : "";
    for (const char *rest = path + (path[0] == '/'); *rest;) {
        size_t length = strcspn(rest, "/");
        wu_guess guess = {.word = wu_arena_text(arena, rest, length)};
        wu_paths names = wu_list_folder(arena, wu_path_join(arena, root, found));
        bool exact = wu_equal(guess.word, "..") || !names.count;
        for (int i = 0; i < names.count && !exact; i++)
            exact = wu_equal(names.items[i], guess.word);
        for (int i = 0; i < names.count && !exact; i++) wu_guess_offer(&guess, names.items[i]);
        if (!exact && !guess.best) return NULL;
        found = wu_path_join(arena, found, exact ? guess.word : guess.best);
        rest += length + (rest[length] == '/');
    }
    return wu_is_file(wu_path_join(arena, root, found)) ? found : NULL;
}

static const char *nearest_path(const wu_catalogue *catalogue, wu_arena *arena, const char *path) {
    if (wu_archive_of(catalogue)) return wu_has_file(catalogue, path) ? path : NULL;
    const char *near = nearest_under(arena, wu_root_holding(catalogue, path), path);
    wu_paths roots = wu_roots(catalogue);
    for (int i = 1; i < roots.count && !near; i++) {
        near = nearest_under(arena, roots.items[i], path);
        if (near && !wu_has_file(catalogue, near)) near = NULL;
    }
    return near;
}

// The folder around a bare map may be anything, so only a game's is searched.
static const char *same_name_elsewhere(const wu_catalogue *catalogue, wu_arena *arena,
                                       const char *path) {
    if (!wu_has_file(catalogue, "game.json")) return NULL;
    wu_paths files = wu_files_under(catalogue, arena, "");
    for (int i = 0; i < files.count; i++)
        if (wu_equal_any_case(wu_path_name(files.items[i]), wu_path_name(path)))
            return files.items[i];
    return NULL;
}

static const char *nearest_stock_file(const char *path) {
    wu_guess guess = {.word = path};
    for (const wu_embedded *file = wu_stock_files; file->path; file++)
        wu_guess_offer(&guess, file->path);
    return guess.best;
}

bool wu_expect_file(wu_catalogue *catalogue, const char *path, wu_place from,
                    wu_problems *problems) {
    wu_arena scratch = {0};
    path = wu_path_join(&scratch, "", path);
    wu_note_file(catalogue, path);
    const json_t *draft = wu_draft_in(catalogue, path);
    const char *near = wu_stock_file(catalogue, path) || json_is_string(draft) ? path
                       : draft                                                 ? NULL
                               : nearest_path(catalogue, &scratch, path);
    bool there = wu_equal(near, path);
    if (!there && !wu_equal_any_case(near, path) &&
        wu_report_unmade(catalogue, path, from, problems)) {
        wu_arena_free(&scratch);
        return false;
    }
    if (!there && !near) near = nearest_stock_file(path);
    if (!there && !near && !draft) near = same_name_elsewhere(catalogue, &scratch, path);
    if (!there && wu_equal_any_case(near, path))
        wu_error(problems, from, "wrong-case",
                 "\"%s\" is in the wrong letter case; did you mean \"%s\"?", path, near);
    else if (!there && near)
        wu_error(problems, from, "missing-file", "there is no file \"%s\"; did you mean \"%s\"?",
                 path, near);
    else if (!there)
        wu_error(problems, from, "missing-file",
                 "there is no file \"%s\"; add it, or correct the path", path);
    wu_arena_free(&scratch);
    return there;
}
