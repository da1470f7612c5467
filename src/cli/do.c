#include "cli/cli.h"

#include "tools/chores.h"

#include <stdlib.h>

static int list_chores(const wu_registry *registry) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, WU_CHORE_FAMILY, &i));)
        printf("%-12s %s\n", entry->name, ((const wu_chore *)entry->item)->help);
    return EXIT_DONE;
}

static int run_chore(cli_call *call, wu_project *project) {
    const wu_chore *chore = wu_lookup(&project->registry, WU_CHORE_FAMILY, call->second_operand);
    if (!chore) {
        wu_guess guess = {.word = call->second_operand};
        wu_guess_in(&guess, &project->registry, WU_CHORE_FAMILY);
        return cli_misuse(call->command, "there is no command \"%s\"; %s", guess.word,
                          wu_guess_advice(&guess, ""));
    }
    if (!wu_project_load_settings(project, &call->problems)) return EXIT_PROBLEMS;
    wu_buffer report = {0};
    chore->run(project, &report, &call->problems);
    if (report.bytes) fputs(report.bytes, stdout);
    free(report.bytes);
    return call->problems.errors ? EXIT_PROBLEMS : EXIT_DONE;
}

static int do_chore(cli_call *call) {
    const char *folder = wu_game_folder(&call->arena, call->operand, &call->problems);
    wu_project project = {0};
    int status = EXIT_PROBLEMS;
    if (folder && wu_project_open(&project, folder, call->add_blocks, &call->problems)) {
        wu_add_stock_chores(&project.registry);
        status = call->second_operand ? run_chore(call, &project) : list_chores(&project.registry);
    }
    wu_project_close(&project);
    return status;
}

const cli_command cli_do_command = {
    "do",
    "GAME",
    "Runs a command that makes files of a game, such as its cubemaps.",
    "With no COMMAND, it lists them.",
    .run = do_chore,
    .second_operand = "COMMAND",
};
