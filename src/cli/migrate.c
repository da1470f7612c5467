#include "cli/cli.h"

#include "tools/renames/migration.h"

#include <stdlib.h>

static bool take_flags(cli_call *call, wu_migration *migration) {
    wu_paths given = cli_texts(call, "--flag");
    wu_new_name *flags = WU_NEW(&call->arena, wu_new_name, given.count + 1);
    for (int i = 0; i < given.count; i++) {
        const char *text = given.items[i], *equals = strrchr(text, '=');
        if (!equals || equals == text || !equals[1]) {
            cli_misuse(call->command, "--flag takes two names, as in gate_open=gate_raised");
            return false;
        }
        flags[i] =
            (wu_new_name){WU_RENAMED_FLAG,
                          wu_arena_text(&call->arena, text, (size_t)(equals - text)), equals + 1};
    }
    migration->flags = flags;
    migration->flag_count = given.count;
    return true;
}

// A game whose types or renames cannot be read would seem to have no former names.
static bool know_their_names(cli_call *call, const wu_migration *migration) {
    for (int i = 0; i < migration->game_count; i++) {
        const wu_project *found = &migration->games[i].project;
        wu_project project;
        if (found->settings) continue;
        bool opens = wu_project_open(&project, wu_catalogue_folder(found->catalogue),
                                     call->add_blocks, &call->problems);
        wu_project_close(&project);
        if (!opens) return false;
    }
    return true;
}

static void tell(cli_call *call, const wu_migration *migration, bool is_done) {
    int changes = 0, files = migration->transaction.changes.count;
    // A list of problems holds only so many for one file, and none of these may be left out.
    for (int i = 0; i < migration->found.count; i++, cli_report(call)) {
        const wu_outdated *use = &migration->found.items[i];
        changes += !use->doubt;
        if (use->doubt)
            wu_warn(&call->problems, use->place, "unsure",
                    "\"%s\" would be \"%s\" now, but %s; look at it by hand", use->written,
                    use->present, use->doubt);
        else if (!is_done)
            printf("%s:%d:%d: %s -> %s\n", use->place.path, use->place.line, use->place.column,
                   use->written, use->present);
    }
    if (migration->changes_packs && migration->game_count == 1)
        wu_warn(&call->problems, (wu_place){call->operand}, "shared",
                "this changes a pack's files; name the other games that have it with --with");
    cli_report(call);
    wu_buffer plan = {0};
    if (!is_done) wu_describe_transaction(&migration->transaction, &plan);
    printf("%s%s %d name%s in %d file%s", plan.bytes ? plan.bytes : "",
           is_done ? "Rewrote" : "Would rewrite", changes, changes == 1 ? "" : "s", files,
           files == 1 ? "" : "s");
    if (migration->found.count > changes)
        printf(", with %d to look at by hand", migration->found.count - changes);
    printf(".\n");
    free(plan.bytes);
}

static int migrate_games(cli_call *call) {
    wu_migration migration = {0};
    if (!take_flags(call, &migration)) return EXIT_USAGE;
    migration.games = cli_find_references(call, &migration.game_count);
    bool is_dry = cli_text(call, "--dry-run") != NULL;
    bool is_well = migration.games && know_their_names(call, &migration) &&
                   wu_prepare_migration(&migration, &call->problems) &&
                   (is_dry || wu_carry_out_migration(&migration, &call->problems));
    if (is_well) tell(call, &migration, !is_dry);
    wu_free_migration(&migration);
    return is_well ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_migrate_command = {
    "migrate",
    "GAME",
    "Rewrites former names of types, fields, flags and assets.",
    "It changes all or nothing, and lists what it cannot be sure of. Old saves and replays stay valid.",
    {{"--flag", "OLD=NEW", "Rename this flag first. It may be repeated."},
     {"--dry-run", NULL, "Print what would change, and change nothing."},
     {"--with", "GAME", "Another game that shares a pack. It may be repeated."}},
    migrate_games,
};
