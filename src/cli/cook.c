#include "cli/cli.h"

#include "app/app.h"
#include "assets/archive/archive.h"
#include "tools/cook/cook.h"

// The rest of `windup check` needs no OpenGL, and wu_cook does it.
static bool shaders_compile(cli_call *call, const char *folder) {
    wu_project project;
    if (wu_project_open(&project, folder, call->add_blocks, &call->problems))
        wu_check_shaders(&project.registry, &call->problems);
    wu_project_close(&project);
    return !call->problems.errors;
}

static int cook_game(cli_call *call) {
    const char *file = cli_text(call, "-o");
    if (!file)
        return cli_misuse(call->command, "name the archive, as in -o game" WU_ARCHIVE_SUFFIX);
    const char *folder = wu_game_folder(&call->arena, call->operand, &call->problems);
    if (!folder) return EXIT_PROBLEMS;
    if (shaders_compile(call, folder) && wu_cook(folder, file, call->add_blocks, &call->problems)) {
        cli_report(call);
        printf("Cooked %s\n", file);
        return EXIT_DONE;
    }
    cli_report(call);
    fputs("Nothing was cooked.\n", stderr);
    return EXIT_PROBLEMS;
}

const cli_command cli_cook_command = {
    "cook",
    "GAME",
    "Puts a whole game in one archive, which `windup run` plays.",
    "It refuses a game that fails `windup check`. The same files always give the same bytes.",
    {{"-o", "FILE", "The archive to write; its name usually ends in " WU_ARCHIVE_SUFFIX "."}},
    cook_game,
};
