#include "cli/cli.h"

#include "tools/references/move.h"

#include <stdlib.h>

static void print_plan(const wu_move *move) {
    for (int i = 0; i < move->changes.count; i++) {
        const wu_move_note *note = &move->changes.items[i];
        printf("%s:%d:%d: %s -> %s\n", note->file, note->place.line, note->place.column,
               note->written, note->text);
    }
    wu_buffer text = {0};
    wu_describe_transaction(&move->transaction, &text);
    fputs(text.bytes, stdout);
    free(text.bytes);
}

static void print_summary(const wu_move *move, bool is_done) {
    int files = move->files.count, changes = move->changes.count;
    printf("%s %s to %s: %d file%s, %d reference%s", is_done ? "Moved" : "Would move", move->from,
           move->to, files, files == 1 ? "" : "s", changes, changes == 1 ? "" : "s");
    if (move->doubts.count) printf(", and %d to look at by hand", move->doubts.count);
    printf(".\n");
}

static void warn_of_doubts(cli_call *call, const wu_move *move, wu_references *games, int count) {
    // A list of problems holds only so many for one file, and none of these may be left out.
    for (int i = 0; i < move->doubts.count; i++, cli_report(call)) {
        const wu_move_note *note = &move->doubts.items[i];
        wu_warn(&call->problems, (wu_place){note->file, note->place.line, note->place.column},
                "unsure", "%s", note->text);
    }
    if (count == 1 && !wu_equal(move->root, wu_catalogue_folder(games->project.catalogue)))
        wu_warn(
            &call->problems, (wu_place){move->root}, "shared",
            "other games that have this pack go on by the former name; run `windup migrate` on them");
    cli_report(call);
}

static int move_files(cli_call *call) {
    if (!call->second_operand[0] || !call->third_operand[0])
        return cli_misuse(call->command, "neither OLD nor NEW can be empty");
    int count;
    wu_references *games = cli_find_references(call, &count);
    wu_move move = {0};
    bool is_dry = cli_text(call, "--dry-run") != NULL;
    bool is_well =
        games &&
        wu_prepare_move(&move, games, count, call->second_operand, call->third_operand,
                        &call->problems) &&
        (is_dry || wu_carry_out_move(&move, games, count, &wu_system_calls, &call->problems));
    if (is_well) {
        warn_of_doubts(call, &move, games, count);
        if (is_dry) print_plan(&move);
        print_summary(&move, !is_dry);
    }
    wu_free_move(&move);
    return is_well ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_mv_command = {
    "mv",
    "GAME",
    "Renames an asset or a folder, and all that names it.",
    "OLD and NEW count from the game's folder. It changes all or nothing, lists what it cannot be sure\n"
    "of, and keeps the former name in renames.json for old saves and replays.",
    {{"--dry-run", NULL, "Print what would change, and change nothing."},
     {"--with", "GAME", "Mend another game that shares a pack. It may be repeated."}},
    move_files,
    "OLD",
    "NEW",
};
