#include "cli/cli.h"

#include "tools/references/conventions.h"
#include "tools/references/questions.h"
#include "tools/references/usage.h"

typedef struct {
    cli_call *call;
    wu_references *games;
    int count;
    json_t *json; // with --json
} listing;

static const char *const sorts[] = {"file", "files", "block", "field", "flag"};
static const char *const uses[] = {"unused", "tests", "perhaps"};

static const char *place_in_words(listing *list, wu_references *game,
                                  const wu_reference *reference) {
    wu_arena *arena = &list->call->arena;
    const char *file = wu_file_of(game->project.catalogue, arena, reference->place.path);
    return reference->place.line ? wu_arena_format(arena, "%s:%d:%d", file, reference->place.line,
                                                   reference->place.column)
                                 : file;
}

static json_t *reference_json(listing *list, wu_references *game, const wu_reference *reference) {
    wu_arena *arena = &list->call->arena;
    const char *name =
        reference->sort == WU_TO_FOLDER ? wu_target_in_words(arena, reference) : reference->name;
    return json_pack(
        "{sosisissso so*sbss}", "path",
        cli_json_text(wu_file_of(game->project.catalogue, arena, reference->place.path)), "line",
        reference->place.line, "column", reference->place.column, "to", sorts[reference->sort],
        "name", cli_json_text(name), "of",
        reference->sort == WU_TO_TYPE || reference->sort == WU_TO_FIELD
            ? json_string(reference->family)
            : NULL,
        "sure", reference->sure && reference->sort != WU_TO_FOLDER, "remark",
        wu_remark_on(game, reference));
}

// What lies in a shared pack has been listed for the first game that has it.
static bool is_listed_already(listing *list, wu_references *game, const char *key) {
    for (wu_references *earlier = list->games; earlier < game; earlier++)
        if (wu_games_share(earlier, game, key)) return true;
    return false;
}

static bool fits(listing *list, wu_references *game, const wu_subject *subject,
                 const wu_reference *reference, bool of_needs) {
    if (of_needs) return game == list->games && wu_is_need_of(subject, reference);
    if (!wu_is_use_of(game, subject, reference)) return false;
    // Another game may have a file of its own by the same key.
    bool is_theirs = game != list->games && reference->sort == WU_TO_FILE &&
                     !wu_games_share(list->games, game, reference->name);
    return !is_theirs && !is_listed_already(list, game, reference->place.path);
}

static void list_references(listing *list, const wu_subject *subject, const char *title,
                            const char *key) {
    bool of_needs = wu_equal(key, "needs");
    json_t *found = json_array();
    for (wu_references *game = list->games; game < list->games + list->count; game++)
        for (const wu_reference *reference = game->items;
             reference && reference < game->items + game->count; reference++) {
            if (!fits(list, game, subject, reference, of_needs)) continue;
            json_array_append_new(found, reference_json(list, game, reference));
            if (list->json) continue;
            const char *remark = wu_remark_on(game, reference);
            if (json_array_size(found) == 1) printf("%s:\n", title);
            printf("  %s: %s%s%s%s\n", place_in_words(list, game, reference),
                   wu_target_in_words(&list->call->arena, reference), remark[0] ? " (" : "", remark,
                   remark[0] ? ")" : "");
        }
    if (list->json) json_object_set(list->json, key, found);
    else if (!json_array_size(found)) printf("%s nothing.\n", title);
    json_decref(found);
}

static bool list_subject(listing *list, const char *text) {
    wu_subject subject;
    if (!wu_find_subject(list->games, text, &subject, &list->call->problems)) return false;
    const char *role =
        subject.sort == WU_TO_FILE ? wu_role_of_file(list->games, subject.name).what : NULL;
    if (role && list->json) json_object_set_new(list->json, "role", json_string(role));
    else if (role) printf("%s %s.\n", subject.name, role);
    if (subject.sort <= WU_TO_FOLDER) list_references(list, &subject, "Needs", "needs");
    list_references(list, &subject, subject.sort <= WU_TO_FOLDER ? "Needed by" : "Used by",
                    "used_by");
    return true;
}

static void print_spare(listing *list, const wu_spare *spare) {
    printf("  %s%s%s", spare->family ? spare->family : "", spare->family ? " " : "", spare->name);
    if (spare->by && spare->use == WU_UNUSED) printf(" (named by %s)", spare->by->place.path);
    else if (spare->by) printf(" (%s)", place_in_words(list, list->games, spare->by));
    printf("\n");
}

static void print_stock(const wu_spares *spares) {
    const char *family = NULL;
    for (int i = 0, column = 0; i < spares->count; i++) {
        const wu_spare *spare = &spares->items[i];
        if (!spare->is_stock) continue;
        if (!family) printf("Stock blocks that no file of the game names:");
        if (spare->family != family) column = printf("\n  %ss:", spare->family);
        if (column + strlen(spare->name) > 98) column = printf("\n   ");
        column += printf(" %s", spare->name);
        family = spare->family;
    }
    if (family) printf("\n");
}

static void print_spares(listing *list, const wu_spares *spares) {
    static const wu_degree_of_use order[] = {WU_UNUSED, WU_USED_BY_TESTS, WU_PERHAPS_USED};
    static const char *const titles[] = {
        "Unused", "Used by tests alone",
        "Perhaps used, by a name that is only known as the game runs"};
    for (int i = 0; i < WU_COUNT(order); i++) {
        int count = 0;
        for (const wu_spare *spare = spares->items; spare && spare < spares->items + spares->count;
             spare++) {
            if (spare->is_stock || spare->use != order[i]) continue;
            if (!count++) printf("%s:\n", titles[i]);
            print_spare(list, spare);
        }
        if (!count && !i) printf("Nothing of the game's own is unused.\n");
        else if (!i)
            printf(
                "A path that Lua makes of variables alone cannot be seen: test before you delete.\n");
    }
    print_stock(spares);
}

static void list_spares(listing *list) {
    wu_spares spares = wu_find_spares(list->games, list->count);
    if (!list->json) {
        print_spares(list, &spares);
        return;
    }
    json_object_update_new(list->json,
                           json_pack("{s[]s[]s[]}", "blocks", "assets", "stock_blocks"));
    for (int i = 0; i < spares.count; i++) {
        const wu_spare *spare = &spares.items[i];
        json_array_append_new(
            json_object_get(list->json, spare->is_stock ? "stock_blocks"
                                        : spare->family ? "blocks"
                                                        : "assets"),
            json_pack("{soss*ssso*}", "name", cli_json_text(spare->name), "of", spare->family,
                      "use", uses[spare->use], "by",
                      spare->by ? reference_json(list, list->games, spare->by) : NULL));
    }
}

static void free_references(void *all) {
    wu_free_references(all);
}

wu_references *cli_find_references(cli_call *call, int *count) {
    wu_paths others = cli_texts(call, "--with");
    wu_references *games = WU_NEW(&call->arena, wu_references, others.count + 1);
    *count = 0;
    for (int i = -1; i < others.count; i++) {
        const char *folder =
            wu_game_folder(&call->arena, i < 0 ? call->operand : others.items[i], &call->problems);
        if (!folder) return NULL;
        bool is_new = true;
        for (int j = 0; j < *count; j++)
            is_new &= !wu_is_same_file(
                wu_file_of(games[j].project.catalogue, &call->arena, WU_SETTINGS_FILE),
                wu_path_join(&call->arena, folder, WU_SETTINGS_FILE));
        if (!is_new) continue;
        wu_references *game = &games[(*count)++];
        wu_find_references(game, folder, NULL, call->add_blocks);
        wu_arena_defer(&call->arena, free_references, game);
        if (game->problems.errors)
            wu_warn(
                &call->problems, (wu_place){folder}, "has-errors",
                "this game has errors, so some references may have been missed; `windup check` lists them");
    }
    return games;
}

static int list_game(cli_call *call) {
    listing list = {call};
    list.games = cli_find_references(call, &list.count);
    if (!list.games) return EXIT_PROBLEMS;
    list.json = cli_text(call, "--json") ? json_pack("{si}", "format", 1) : NULL;
    if (!call->second_operand) list_spares(&list);
    else if (!list_subject(&list, call->second_operand)) {
        json_decref(list.json);
        return EXIT_PROBLEMS;
    }
    return !list.json || cli_write_json(call, NULL, list.json, 2) ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_refs_command = {
    "refs",
    "GAME",
    "Shows what needs what, and what nothing uses.",
    "Given a file or folder, from the game's folder: what it needs, and what needs it. Given a block,\n"
    "a field such as health.max, or a flag: where it is used. Else the unused assets and blocks.",
    {{"--json", NULL, "Print one JSON object."},
     {"--with", "GAME", "Count another game that shares a pack. It may be repeated."}},
    list_game,
    "PATH|TYPE",
};
