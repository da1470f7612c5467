#include "cli/cli.h"

#include "app/app.h"
#include "tools/chores.h"
#include "tools/sprites/sprites.h"

#include <stdlib.h>

static bool shoot(void *room, const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                  wu_problems *problems) {
    return wu_darkroom_picture(room, list, arena, picture, problems);
}

static void render_sprites(wu_project *project, wu_buffer *report, wu_problems *problems) {
    wu_darkroom room = {0};
    wu_render_all_sprites(project, (wu_photographer){&room, shoot}, report, problems);
    wu_darkroom_close(&room);
}

// It needs the renderer, which the other commands' layer may not use.
static const wu_chore sprites = {
    "sprites", "Renders each .sprites.json's character to a PNG and a sheet beside it.",
    render_sprites};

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
        wu_add_chore(&project.registry, &sprites);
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
