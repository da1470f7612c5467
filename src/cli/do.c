#include "cli/cli.h"

#include "app/app.h"
#include "tools/commands/commands.h"

static bool shoot(void *room, const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                  wu_problems *problems) {
    return wu_darkroom_picture(room, list, arena, picture, problems);
}

static void print_progress(const char *line) {
    fprintf(stderr, "%s\n", line);
}

// At once, so that it keeps its place among the progress in a pipe.
static void print_result(const char *line) {
    puts(line);
    fflush(stdout);
}

static int list_commands(wu_list commands) {
    const wu_command_entry *all = commands.items;
    int width = 0;
    for (int i = 0; i < commands.count; i++) width = (int)wu_max(width, (int)strlen(all[i].name));
    for (int i = 0; i < commands.count; i++)
        printf("%s%-*s  %s\n", i && all[i - 1].path && !all[i].path ? "\n" : "", width, all[i].name,
               all[i].help);
    return EXIT_DONE;
}

static int refuse_name(cli_call *call, const wu_project *project, wu_list commands) {
    const char *name = call->second_operand;
    if (wu_lookup(&project->registry, WU_STEP_FAMILY, name))
        return cli_misuse(call->command,
                          "\"%s\" is a step that needs fields; put it in a file, such as "
                          "build" WU_COMMAND_SUFFIX ", as {\"steps\": [{\"do\": \"%s\", ...}]}",
                          name, name);
    wu_guess guess = {.word = name};
    for (int i = 0; i < commands.count; i++)
        wu_guess_offer(&guess, ((const wu_command_entry *)commands.items)[i].name);
    return cli_misuse(call->command, "there is no command \"%s\"; %s", name,
                      wu_guess_advice(&guess, ""));
}

static int choose_and_run(cli_call *call, wu_project *project, const wu_job_desc *desc) {
    wu_list commands = wu_list_commands(project, &call->arena);
    const char *name = call->second_operand;
    if (!name) return list_commands(commands);
    const wu_command_entry *command = wu_find_command(commands, name);
    // A shell completes the path from the current folder.
    for (int i = 0; i < commands.count && !command; i++) {
        const wu_command_entry *each = (const wu_command_entry *)commands.items + i;
        if (each->path &&
            wu_is_same_file(name, wu_file_of(project->catalogue, &call->arena, each->path)))
            command = each;
    }
    if (!command) return refuse_name(call, project, commands);
    return wu_run_command(project, command, desc, &call->problems) ? EXIT_DONE : EXIT_PROBLEMS;
}

// A pack has commands too, and so has a game that has lost its game.json.
static int do_command(cli_call *call) {
    const char *folder = wu_is_folder(call->operand)
                             ? call->operand
                             : wu_game_folder(&call->arena, call->operand, &call->problems);
    if (!folder) return EXIT_PROBLEMS;
    wu_darkroom room = {0};
    wu_job_desc desc = {.folder = wu_path_join(&call->arena, "", folder),
                        .add_blocks = call->add_blocks,
                        .force = cli_text(call, "--force"),
                        .dry_run = cli_text(call, "--dry-run"),
                        .progress = print_progress,
                        .result = print_result,
                        .photographer = {&room, shoot},
                        .check_shaders = wu_check_shaders};
    wu_project project;
    int status = wu_open_for_commands(&project, &desc, &call->problems)
                     ? choose_and_run(call, &project, &desc)
                     : EXIT_PROBLEMS;
    wu_project_close(&project);
    wu_darkroom_close(&room);
    return status;
}

const cli_command cli_do_command = {
    "do",
    "GAME",
    "Runs a command that makes files of a game, such as models from Blender's.",
    "COMMAND is a *.command.json, by its name or its path, or a step that needs no fields.\n"
    "Without it, all of them are listed. What is up to date is skipped.",
    {{"--force", NULL, "Make all anew. Files that you have edited go to .windup/trash/."},
     {"--dry-run", NULL, "Only say what would be done, and why."}},
    do_command,
    "COMMAND",
};
