// Which files a move takes, and the moves that are refused.
#include "tools/references/move.h"

#include "assets/text_table.h"
#include "tools/references/conventions.h"
#include "world/shader.h"

typedef struct {
    wu_move *move;
    wu_references *games; // the first has the files
    int count;
    wu_arena *arena;
    wu_problems *problems;
} choice;

static wu_place place_of(const choice *it, const char *key) {
    return (wu_place){wu_path_join(it->arena, it->move->root, key)};
}

static bool is_same_folder(wu_arena *arena, const char *one, const char *other) {
    return wu_equal(wu_real_path(arena, one), wu_real_path(arena, other));
}

bool wu_game_mounts(wu_references *game, const char *root) {
    wu_paths roots = wu_roots(game->project.catalogue);
    for (int i = 0; i < roots.count; i++)
        if (is_same_folder(&game->arena, roots.items[i], root)) return true;
    return false;
}

static bool is_under(const char *key, const char *folder) {
    return wu_starts_with(key, folder) && key[strlen(folder)] == '/';
}

static bool find_files(choice *it) {
    wu_move *move = it->move;
    wu_references *game = it->games;
    wu_paths roots = wu_roots(game->project.catalogue);
    wu_guess guess = {.word = move->from};
    for (int root = 0; root < roots.count && !move->files.count; root++) {
        move->root = roots.items[root];
        for (int i = 0; i < game->files.count; i++) {
            const char *key = game->files.items[i];
            wu_guess_offer(&guess, key);
            if ((wu_equal(key, move->from) || is_under(key, move->from)) &&
                wu_equal(wu_root_holding(game->project.catalogue, key), move->root))
                *WU_PUSH(&move->files) = (wu_moved_file){key};
        }
    }
    if (move->files.count) {
        move->is_folder = !wu_equal(move->files.items[0].from, move->from);
        return true;
    }
    wu_place place = {wu_catalogue_folder(game->project.catalogue)};
    if (wu_stock_file(game->project.catalogue, move->from))
        return wu_error(it->problems, place, "missing-file",
                        "%s is Windup's own; copy it into the game with `windup stock`",
                        move->from);
    return wu_error(it->problems, place, "missing-file",
                    "the game has no file, or folder of files, \"%s\"; %s", move->from,
                    guess.best ? wu_guess_advice(&guess, "")
                               : "write a path from the game's folder");
}

// One that every system can hold, and that the catalogue does not pass over.
static bool is_good_name(const char *key) {
    for (const char *at = key; *at;) {
        bool starts_part = at == key || at[-1] == '/';
        uint32_t character = wu_next_character(&at);
        if (character == WU_NOT_UTF8 || character < ' ' ||
            (character < 128 && strchr(":*?\"<>|", (int)character)))
            return false;
        if ((starts_part && character == '.') ||
            ((!*at || *at == '/') && (character == '.' || character == ' ')))
            return false;
    }
    return true;
}

static bool stays_in_root(choice *it) {
    const wu_move *move = it->move;
    const char *root = wu_real_path(it->arena, move->root);
    const char *from = wu_real_path(it->arena, place_of(it, move->from).path),
               *to = wu_real_path(it->arena, place_of(it, move->to).path);
    const char *within = wu_path_within(root, to);
    bool is_inside =
        within && within[0] && !wu_path_is_absolute(move->to) && !is_under(move->to, "..");
    wu_paths roots = wu_roots(it->games->project.catalogue);
    for (int i = 0; i < roots.count; i++) {
        const char *other = wu_real_path(it->arena, roots.items[i]);
        if (wu_equal(other, root) || !wu_path_within(root, other)) continue;
        is_inside &= !wu_path_within(other, to);
        if (wu_path_within(from, other))
            return wu_error(
                it->problems, place_of(it, move->from), "outside-game",
                "this holds the pack %s; move that by hand, and mend \"packs\" in game.json",
                roots.items[i]);
    }
    if (!is_inside)
        return wu_error(it->problems, place_of(it, move->from), "outside-game",
                        "\"%s\" is outside the %s that has it; give a path within that", move->to,
                        wu_equal(move->root, roots.items[0]) ? "game" : "pack");
    return is_good_name(move->to) ||
           wu_error(
               it->problems, place_of(it, move->from), "bad-name",
               "\"%s\" is hidden, or is no name on some systems; leave out : * ? \" < > | and any dot or space at its ends",
               move->to);
}

// On a system that ignores letter case, "Art/b.png" would go into "art/".
static bool clashes(wu_arena *arena, const char *key, const char *other) {
    for (size_t end = 0; key[end];) {
        end += 1 + strcspn(key + end + 1, "/");
        if (strlen(other) < end || (other[end] && other[end] != '/')) return false;
        if (!wu_equal_any_case(wu_arena_text(arena, key, end), wu_arena_text(arena, other, end)))
            return false;
        if (strncmp(key, other, end) != 0 || !key[end] || !other[end]) return true;
    }
    return false;
}

static bool is_free_in(choice *it, wu_references *game, const wu_moved_file *file) {
    const wu_catalogue *catalogue = game->project.catalogue;
    char initial = (char)(file->to[0] | ' ');
    const char *taken = wu_stock_file(catalogue, file->to) ? file->to : NULL;
    for (int i = 0; i < game->files.count && !taken; i++) {
        const char *other = game->files.items[i];
        if ((other[0] | ' ') == initial && clashes(it->arena, file->to, other) &&
            wu_key_after(it->move, it->arena, other) == other)
            taken = other;
    }
    if (taken)
        return wu_error(it->problems, (wu_place){wu_file_of(catalogue, it->arena, taken)},
                        "in-the-way", "is in the way of %s%s; choose another name", file->to,
                        wu_starts_with(taken, file->to) || wu_starts_with(file->to, taken)
                            ? ""
                            : " on systems that ignore letter case");
    wu_paths roots = wu_roots(catalogue);
    for (int i = 0; i < roots.count; i++) {
        const char *twin = wu_path_join(it->arena, roots.items[i], file->from);
        bool is_left_out = i && is_under(file->from, "tests");
        if (wu_is_file(twin) && !is_left_out &&
            !is_same_folder(it->arena, roots.items[i], it->move->root))
            return wu_error(
                it->problems, place_of(it, file->from), "loses-meaning",
                "%s has the same key, and one stands in for the other; remove one of them first",
                twin);
    }
    return true;
}

static bool keeps_kind(choice *it, const wu_moved_file *file) {
    wu_catalogue *catalogue = it->games->project.catalogue;
    const wu_asset_kind *kind = wu_kind_of(catalogue, file->from),
                        *next = wu_kind_of(catalogue, file->to);
    const char *ending = file->from + strlen(wu_without_ending(it->games, file->from));
    bool is_told_by_text = kind && kind->recognise && !next;
    if (wu_ends_with(file->to, ending) && (kind == next || is_told_by_text)) return true;
    return wu_error(it->problems, place_of(it, file->from), "wrong-kind",
                    "%s would be another kind of file; keep the ending \"%s\"", file->to, ending);
}

static bool shader_can_be_named(choice *it, const wu_moved_file *file) {
    const char *name = wu_without_ending(it->games, wu_path_name(file->to));
    if (wu_equal(wu_path_name(file->from), wu_path_name(file->to)) ||
        (!name[strspn(name, WU_NAME_CHARACTERS)] &&
         !wu_lookup(&it->games->project.registry, "component", name)))
        return true;
    return wu_error(
        it->problems, place_of(it, file->from), "bad-name",
        "a shader becomes a component, and \"%s\" is taken or has more than letters, digits and _; choose another name",
        name);
}

static bool keeps_meaning(choice *it, const wu_moved_file *file) {
    wu_file_role role = wu_role_of_file(it->games, file->from),
                 next = wu_role_of_file(it->games, file->to);
    wu_place place = place_of(it, file->from);
    if (role.what && !wu_equal(role.what, next.what))
        return wu_error(it->problems, place, "loses-meaning", "this %s, and would not as %s; %s",
                        role.what, file->to, role.advice);
    const char *language = wu_ends_with(file->from, WU_TEXTS_SUFFIX)
                               ? wu_language_of_path(it->arena, file->from)
                               : NULL;
    if (language && !wu_equal(language, wu_language_of_path(it->arena, file->to)))
        return wu_error(
            it->problems, place, "loses-meaning",
            "its path says that its language is \"%s\", and %s does not; keep that at the start",
            language, file->to);
    if (!role.what && next.what)
        *WU_PUSH(&it->move->doubts) =
            (wu_move_note){place.path,
                           {file->from},
                           "",
                           wu_arena_format(it->arena, "as %s it %s", file->to, next.what)};
    return !next.what || !wu_ends_with(file->to, ".glsl") || shader_can_be_named(it, file);
}

static void add_companions(choice *it) {
    wu_move *move = it->move;
    wu_paths before = wu_companions_of(it->games, move->from),
             after = wu_companions_of(it->games, move->to);
    for (int i = 0; i < before.count && i < after.count; i++)
        if (wu_is_file(place_of(it, before.items[i]).path))
            *WU_PUSH(&move->files) = (wu_moved_file){before.items[i], after.items[i]};
}

static bool is_whole_folder(choice *it) {
    for (wu_references *game = it->games; game < it->games + it->count; game++)
        for (int i = 0; wu_game_mounts(game, it->move->root) && i < game->files.count; i++)
            if (is_under(game->files.items[i], it->move->from) &&
                !is_same_folder(it->arena,
                                wu_root_holding(game->project.catalogue, game->files.items[i]),
                                it->move->root))
                return false;
    return true;
}

static bool choose_destination(choice *it, const char *given) {
    wu_move *move = it->move;
    bool is_there =
        wu_is_folder(place_of(it, move->to).path) && !wu_equal_any_case(move->from, move->to);
    if (!move->is_folder && (is_there || wu_ends_with(given, "/")))
        move->to = wu_path_join(it->arena, move->to, wu_path_name(move->from));
    wu_place place = place_of(it, move->from);
    if (wu_equal(move->from, move->to))
        return wu_error(it->problems, place, "in-the-way", "has that name already; give another");
    if (!stays_in_root(it)) return false;
    if (is_under(move->to, move->from))
        return wu_error(it->problems, place, "in-the-way",
                        "cannot be moved into itself; choose another name");
    if (move->is_folder && is_there)
        return wu_error(
            it->problems, place_of(it, move->to), "in-the-way",
            "is there already; choose another name, or %s/%s to move the folder into it", move->to,
            wu_path_name(move->from));
    for (int i = 0; i < move->files.count; i++)
        move->files.items[i].to = wu_arena_format(it->arena, "%s%s", move->to,
                                                  move->files.items[i].from + strlen(move->from));
    if (!move->is_folder) add_companions(it);
    move->is_whole_folder = move->is_folder && is_whole_folder(it);
    return true;
}

bool wu_choose_moved_files(wu_move *move, wu_references *games, int count, const char *from,
                           const char *to, wu_problems *problems) {
    choice it = {move, games, count, &games->arena, problems};
    const char *key = wu_key_of_path(games, from);
    *move = (wu_move){key ? key : wu_path_join(it.arena, "", from), wu_path_join(it.arena, "", to)};
    if (!find_files(&it)) return false;
    if (key)
        move->to = wu_path_between(it.arena, wu_real_path(it.arena, move->root),
                                   wu_real_path(it.arena, to));
    if (!choose_destination(&it, to)) return false;
    for (const wu_moved_file *file = move->files.items;
         file < move->files.items + move->files.count; file++) {
        if (wu_equal(file->from, WU_RENAMES_FILE)) return keeps_meaning(&it, file);
        for (int i = 0; i < count; i++)
            if (wu_game_mounts(&games[i], move->root) && !is_free_in(&it, &games[i], file))
                return false;
        if (wu_role_of_file(games, file->from).what && !keeps_meaning(&it, file)) return false;
        if (!keeps_kind(&it, file) || !keeps_meaning(&it, file)) return false;
    }
    return true;
}
