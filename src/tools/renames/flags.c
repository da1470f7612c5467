// Whether a flag may be renamed, and whose renames.json hears of it.
#include "tools/renames/migration.h"

#include "data/former_names.h"
#include "logic/listings.h"

const char *wu_coming_flag(const wu_migration *migration, const char *name) {
    for (int i = 0; i < migration->flag_count; i++)
        if (wu_equal(migration->flags[i].from, name)) return migration->flags[i].to;
    return name;
}

// With `root`, only that folder's files count.
static const wu_reference *find_use(const wu_references *game, const char *flag, const char *root) {
    for (const wu_reference *use = game->items; use < game->items + game->count; use++)
        if (use->sort == WU_TO_FLAG && use->sure && wu_equal(use->name, flag) &&
            (!root || wu_equal(wu_root_holding(game->project.catalogue, use->place.path), root)))
            return use;
    return NULL;
}

static bool is_the_engines(const wu_registry *registry, const char *flag) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "listing", &i));)
        if (wu_is_row_value(((const wu_listing *)entry->item)->values, flag)) return true;
    return wu_word_index(registry, WU_FLAG_FAMILY, flag) >= 0;
}

static bool is_in_stock_files(const wu_references *game, const char *flag, wu_arena *arena) {
    const char *forms[] = {wu_arena_format(arena, "\"$%s\"", flag),
                           wu_arena_format(arena, "{%s}", flag),
                           wu_arena_format(arena, ":%s}", flag)};
    for (const wu_embedded *file = wu_stock_files; file->path; file++)
        for (int i = 0; i < WU_COUNT(forms); i++)
            if (strstr(file->bytes, forms[i]) && wu_stock_file(game->project.catalogue, file->path))
                return true;
    return false;
}

// It takes the old name's place after a dot in Lua too.
static bool is_good_name(const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    static const char reserved[] = "and break do else elseif end false for function goto if in "
                                   "local nil not note or repeat return then true until while";
    return name[0] > '9' && !name[strspn(name, letters)] && strlen(name) <= 40 &&
           !wu_was_called(reserved, name);
}

static bool suits_game(wu_references *game, wu_new_name rename, wu_problems *problems) {
    wu_registry *registry = &game->project.registry;
    wu_place place = {wu_catalogue_folder(game->project.catalogue)};
    wu_name present = wu_present_flag(registry, wu_intern(registry, rename.from));
    if (!wu_equal(present, rename.from))
        return wu_error(problems, place, "unknown-name",
                        "the flag \"%s\" is called \"%s\" by now; rename that", rename.from,
                        present);
    if (is_the_engines(registry, rename.from))
        return wu_error(problems, place, "name-taken",
                        "\"%s\" is a value that Windup sets itself; it cannot be renamed",
                        rename.from);
    const wu_reference *use = find_use(game, rename.to, NULL);
    if (use) {
        place = use->place;
        place.path = wu_file_of(game->project.catalogue, &game->arena, place.path);
    }
    if (use || is_the_engines(registry, rename.to) ||
        is_in_stock_files(game, rename.to, &game->arena))
        return wu_error(problems, place, "name-taken", "%s \"%s\" already; choose another name",
                        use ? "there is a flag" : "Windup has a value", rename.to);
    // Texts on blackboards are declared as flags are, since one may be a flag's name.
    return !wu_is_declared(registry, WU_FLAG_FAMILY, wu_intern(registry, rename.to)) ||
           wu_error(
               problems, place, "name-taken",
               "a blackboard has the text \"%s\", which old replays would take for this flag; choose another name",
               rename.to);
}

static bool is_known(const wu_migration *migration, const char *flag, wu_problems *problems) {
    wu_guess guess = {.word = flag};
    for (int i = 0; i < migration->game_count; i++) {
        const wu_references *game = &migration->games[i];
        if (find_use(game, flag, NULL)) return true;
        for (const wu_reference *use = game->items; use < game->items + game->count; use++)
            if (use->sort == WU_TO_FLAG) wu_guess_offer(&guess, use->name);
    }
    return wu_error(problems, (wu_place){wu_catalogue_folder(migration->games->project.catalogue)},
                    "unknown-name", "nothing names a flag \"%s\"; %s", flag,
                    guess.best ? wu_guess_advice(&guess, "")
                               : "if Lua puts its name together, add it to renames.json by hand");
}

static bool may_be_renamed(const wu_migration *migration, int index, wu_problems *problems) {
    wu_new_name rename = migration->flags[index];
    wu_place place = {wu_catalogue_folder(migration->games->project.catalogue)};
    if (!is_good_name(rename.to))
        return wu_error(
            problems, place, "bad-name",
            "\"%s\" cannot name a flag; use up to 40 letters, digits and _, and no word of Lua's",
            rename.to);
    for (const wu_new_name *other = migration->flags; other < migration->flags + index; other++)
        if (wu_equal(other->from, rename.from) || wu_equal(other->to, rename.to))
            return wu_error(problems, place, "conflict",
                            "%s=%s and %s=%s share a name; leave one out", other->from, other->to,
                            rename.from, rename.to);
    for (int i = 0; i < migration->game_count; i++)
        if (!suits_game(&migration->games[i], rename, problems)) return false;
    return is_known(migration, rename.from, problems);
}

// A pack's list is read before its games', so one that has renamed the flag before must follow it.
static bool has_renamed(const char *text, const char *flag) {
    json_t *json = text ? json_loads(text, 0, NULL) : NULL,
           *list = json_object_get(json, "renames");
    bool has = false;
    for (size_t i = 0; i < json_array_size(list); i++)
        has |= json_object_get(json_array_get(list, i), "flag") &&
               wu_equal(json_string_value(json_object_get(json_array_get(list, i), "to")), flag);
    json_decref(json);
    return has;
}

// A flag that a pack uses is the pack's, so that every game which has the pack follows.
static bool belongs_in(const wu_references *game, int root, const char *text, const char *flag) {
    wu_paths roots = wu_roots(game->project.catalogue);
    if (root) return find_use(game, flag, roots.items[root]) != NULL;
    for (int i = 1; i < roots.count; i++)
        if (find_use(game, flag, roots.items[i])) return has_renamed(text, flag);
    return find_use(game, flag, NULL) != NULL;
}

static bool add_to_list(wu_migration *migration, wu_references *game, int root,
                        wu_problems *problems) {
    wu_arena *arena = &game->arena;
    const char *folder = wu_real_path(arena, wu_roots(game->project.catalogue).items[root]);
    const char *file =
        wu_path_join(arena, wu_roots(game->project.catalogue).items[root], WU_RENAMES_FILE);
    for (int i = 0; i < migration->transaction.changes.count; i++) {
        const char *planned = wu_path_folder(arena, migration->transaction.changes.items[i].file);
        if (wu_equal(wu_real_path(arena, planned), folder)) return true;
    }
    wu_bytes before = {0};
    if (wu_is_file(file) && !wu_read_text(arena, file, &before, problems)) return false;
    const char *text = before.bytes;
    for (int i = 0; i < migration->flag_count; i++) {
        if (!belongs_in(game, root, text, migration->flags[i].from)) continue;
        text = wu_text_with_rename(arena, file, text, migration->flags[i], problems);
        if (!text) return false;
    }
    if (text != before.bytes)
        wu_plan_write(&migration->transaction, file, (wu_bytes){text, strlen(text)});
    return true;
}

bool wu_plan_flag_renames(wu_migration *migration, wu_problems *problems) {
    for (int i = 0; i < migration->flag_count; i++)
        if (!may_be_renamed(migration, i, problems)) return false;
    for (int i = 0; migration->flag_count && i < migration->game_count; i++) {
        wu_references *game = &migration->games[i];
        for (int root = 0; root < wu_roots(game->project.catalogue).count; root++)
            if (!add_to_list(migration, game, root, problems)) return false;
    }
    return true;
}
