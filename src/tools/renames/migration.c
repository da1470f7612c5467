#include "tools/renames/migration.h"

#include "script/review/tokens.h"
#include "tools/commands/following.h"

#include <stdlib.h>

static bool was_renamed(wu_registry *registry, const char *key) {
    for (int i = 0; registry->renames && i < registry->renames->all.count; i++)
        if (wu_key_across(registry, &registry->renames->all.items[i], key, true) != key)
            return true;
    return false;
}

// What it should say; NULL if it says so already.
static const char *present_spelling(const wu_migration *migration, wu_references *game,
                                    const wu_reference *use) {
    if (use->sort == WU_TO_FOLDER || use->form == WU_AS_NOTHING || use->form == WU_AS_LINK ||
        use->form == WU_AS_ORIGIN)
        return NULL;
    if (use->sort != WU_TO_FILE) {
        const char *name =
            use->sort == WU_TO_FLAG ? wu_coming_flag(migration, use->name) : use->name;
        return wu_equal(name, use->written) ? NULL : name;
    }
    if (!was_renamed(&game->project.registry, use->name) || !wu_is_game_file(game, use->name))
        return NULL;
    const char *text = wu_spell_reference(game, use, use->name, use->place.path);
    if (!text) text = use->name;
    bool is_same = wu_equal(wu_path_join(&game->arena, "", text),
                            wu_path_join(&game->arena, "", use->written));
    return is_same ? NULL : text;
}

static const char *file_of(wu_references *game, const char *key) {
    return wu_file_of(game->project.catalogue, &game->arena, key);
}

static wu_place place_of(wu_references *game, wu_place place) {
    return (wu_place){file_of(game, place.path), place.line, place.column};
}

static bool is_in_pack(const wu_references *game, const char *key) {
    const wu_catalogue *catalogue = game->project.catalogue;
    return !wu_equal(wu_root_holding(catalogue, key), wu_catalogue_folder(catalogue));
}

static bool have_same_file(wu_references *game, wu_references *other, const char *key) {
    return wu_is_same_file(file_of(game, key), file_of(other, key));
}

static const wu_reference *reference_at(const wu_references *game, const char *key, size_t offset) {
    for (const wu_reference *use = game->items; use < game->items + game->count; use++)
        if (use->start <= offset && offset < use->end && wu_equal(use->place.path, key)) return use;
    return NULL;
}

// A pack's file must go on meaning the same to each game that has it.
static bool all_agree(const wu_migration *migration, wu_references *game, const wu_reference *use,
                      const char *text) {
    for (int i = 0; i < migration->game_count; i++) {
        wu_references *other = &migration->games[i];
        if (other == game || !have_same_file(game, other, use->place.path)) continue;
        const wu_reference *theirs = reference_at(other, use->place.path, use->start);
        if (!theirs || !wu_equal(present_spelling(migration, other, theirs), text)) return false;
    }
    return true;
}

static const char *doubt_about(const wu_migration *migration, wu_references *game,
                               const wu_reference *use, const char *text) {
    const wu_settings *settings = game->project.settings;
    const wu_asset *migrations = settings ? settings->saves.migrations : NULL;
    if (!use->sure) return "it may be something else";
    if (use->sort == WU_TO_FILE && !wu_spell_reference(game, use, use->name, use->place.path))
        return "that cannot be written here";
    if (migrations && wu_equal(migrations->path, use->place.path) &&
        (use->sort == WU_TO_TYPE || use->sort == WU_TO_FIELD))
        return "old saves have the former name";
    return all_agree(migration, game, use, text)
               ? NULL
               : "another game that has this file does not know the rename";
}

static bool is_earlier_games(const wu_migration *migration, wu_references *game, const char *key) {
    for (wu_references *other = migration->games; other < game; other++)
        if (have_same_file(game, other, key)) return true;
    return false;
}

// `values.gate_open`, or `{ gate_open = true }`: only running it would tell whose member that is.
static void find_members_in(wu_migration *migration, wu_references *game, const wu_asset *script) {
    wu_registry *registry = &game->project.registry;
    wu_tokens tokens = {0};
    wu_add_tokens(&tokens, &game->arena, script);
    for (int i = 1; i < tokens.count; i++) {
        const wu_token *token = &tokens.items[i];
        bool is_key = wu_token_is(&tokens, i + 1, "=") &&
                      (wu_token_is(&tokens, i - 1, "{") || wu_token_is(&tokens, i - 1, ","));
        if (token->sort != WU_TOKEN_WORD || !(is_key || wu_token_is(&tokens, i - 1, "."))) continue;
        const char *name =
            wu_coming_flag(migration, wu_present_flag(registry, wu_intern(registry, token->text)));
        if (wu_equal(name, token->text) || reference_at(game, script->path, token->offset))
            continue;
        const char *source = ((const wu_script *)script->data)->source.bytes;
        *WU_PUSH(&migration->found) =
            (wu_outdated){wu_place_in(file_of(game, script->path), source, token->offset),
                          token->text, name, "it may be something else"};
    }
    free(tokens.items);
}

static void find_members(wu_migration *migration, wu_references *game) {
    for (int i = 0; i < game->files.count; i++) {
        wu_name key = wu_intern(&game->project.registry, game->files.items[i]);
        const wu_asset *script =
            wu_ends_with(key, ".lua") ? wu_known_asset(game->project.catalogue, key) : NULL;
        if (script && script->data && !is_earlier_games(migration, game, key))
            find_members_in(migration, game, script);
    }
}

// One that had a former name and the present one side by side would have the same key twice.
static bool stays_readable(wu_references *game, const wu_respelt_file *file,
                           wu_problems *problems) {
    json_error_t error;
    json_t *json = json_loadb(file->bytes.bytes, file->bytes.size, JSON_REJECT_DUPLICATES, &error);
    bool has_twins = !json && json_error_code(&error) == json_error_duplicate_key;
    json_decref(json);
    return !has_twins ||
           wu_error(problems, (wu_place){file_of(game, file->key), error.line}, "conflict",
                    "an object here has one thing under two of its names; remove one");
}

static bool plan_game(wu_migration *migration, wu_references *game, wu_problems *problems) {
    WU_ARRAY(wu_respelling) changes = {0};
    const wu_reference *last = NULL;
    for (const wu_reference *use = game->items; use < game->items + game->count; use++) {
        const char *text = present_spelling(migration, game, use);
        // A shader's name is both a block's and a file's.
        bool is_repeat = last && last->place.path == use->place.path && last->start == use->start;
        if (!text || is_repeat || is_earlier_games(migration, game, use->place.path)) continue;
        const char *doubt = doubt_about(migration, game, use, text);
        *WU_PUSH(&migration->found) =
            (wu_outdated){place_of(game, use->place), use->written, text, doubt};
        if (!doubt) *WU_PUSH(&changes) = (wu_respelling){use, text};
        last = use;
    }
    wu_respelt_files files = {0};
    bool is_well = wu_respell(game, changes.items, changes.count, &files, problems);
    for (int i = 0; is_well && i < files.count; i++) {
        is_well = stays_readable(game, &files.items[i], problems);
        migration->changes_packs |= is_in_pack(game, files.items[i].key);
        wu_plan_write(&migration->transaction, file_of(game, files.items[i].key),
                      files.items[i].bytes);
    }
    free(changes.items);
    return is_well;
}

bool wu_prepare_migration(wu_migration *migration, wu_problems *problems) {
    if (!wu_plan_flag_renames(migration, problems)) return false;
    for (int i = 0; i < migration->game_count; i++) {
        if (!plan_game(migration, &migration->games[i], problems)) return false;
        find_members(migration, &migration->games[i]);
    }
    for (int i = 0; i < migration->game_count; i++)
        wu_plan_ledgers(&migration->transaction, wu_roots(migration->games[i].project.catalogue));
    return true;
}

bool wu_carry_out_migration(const wu_migration *migration, wu_problems *problems) {
    wu_paths folders = {WU_NEW(&migration->games->arena, const char *, migration->game_count)};
    for (; folders.count < migration->game_count; folders.count++)
        folders.items[folders.count] =
            wu_catalogue_folder(migration->games[folders.count].project.catalogue);
    return !migration->transaction.changes.count ||
           wu_commit(&migration->transaction, folders, &wu_system_calls, problems);
}

void wu_free_migration(wu_migration *migration) {
    free(migration->found.items);
    wu_free_transaction(&migration->transaction);
    *migration = (wu_migration){0};
}

void wu_warn_of_former_names(const char *folder, void (*add_blocks)(wu_registry *),
                             wu_problems *problems) {
    wu_references game;
    wu_find_references(&game, folder, NULL, add_blocks);
    const wu_migration migration = {&game, 1};
    wu_place last = {0};
    for (const wu_reference *use = game.items; use < game.items + game.count; use++) {
        const char *text = present_spelling(&migration, &game, use);
        bool is_repeat = last.path == use->place.path && last.line == use->place.line &&
                         last.column == use->place.column;
        if (!text || is_repeat || doubt_about(&migration, &game, use, text)) continue;
        wu_warn(problems, place_of(&game, use->place), "former-name",
                "\"%s\" is now called \"%s\"; run `windup migrate`%s", use->written, text,
                use->sort == WU_TO_FLAG
                    ? ", or if this is a new flag, say so with \"new_flag\" in renames.json"
                    : "");
        last = use->place;
    }
    wu_free_references(&game);
}
