#include "cli/cli.h"

#include "app/app.h"
#include "assets/archive/archive.h"
#include "tools/check.h"
#include "tools/renames/migration.h"

static json_t *problems_json(const wu_problems *problems) {
    json_t *list = json_array();
    for (int i = 0; i < problems->count; i++) {
        const wu_problem *problem = &problems->items[i];
        json_array_append_new(
            list, json_pack("{sosisissssso}", "path", cli_json_text(problem->place.path), "line",
                            problem->place.line, "column", problem->place.column, "severity",
                            problem->warning ? "warning" : "error", "id", problem->id, "message",
                            cli_json_text(problem->message)));
    }
    return list;
}

static int check_files(cli_call *call) {
    wu_project project = {0};
    int files = 0;
    if (wu_is_file(call->operand) && !wu_is_archive(call->operand) &&
        !wu_equal(wu_path_name(call->operand), WU_SETTINGS_FILE)) {
        cli_load_asset(call, &project);
        files = 1;
    } else {
        const char *folder = wu_game_folder(&call->arena, call->operand, &call->problems);
        if (folder && wu_project_open(&project, folder, call->add_blocks, &call->problems)) {
            files = wu_check(&project, &call->problems);
            if (project.registry.has_former_names)
                wu_warn_of_former_names(folder, call->add_blocks, &call->problems);
            wu_check_shaders(&project.registry, &call->problems);
        }
    }
    wu_project_close(&project);
    return files;
}

static int check_game(cli_call *call) {
    int files = check_files(call), warnings = 0;
    for (int i = 0; i < call->problems.count; i++) warnings += call->problems.items[i].warning;
    int errors = call->problems.count - warnings;
    if (cli_text(call, "--json")) {
        cli_write_json(call, NULL,
                       json_pack("{sisisiso}", "files", files, "errors", errors, "warnings",
                                 warnings, "problems", problems_json(&call->problems)),
                       2);
        wu_problems_free(&call->problems);
    } else {
        cli_report(call);
        printf("%d file%s, %d error%s, %d warning%s\n", files, files == 1 ? "" : "s", errors,
               errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s");
    }
    return errors ? EXIT_PROBLEMS : EXIT_DONE;
}

const cli_command cli_check_command = {
    "check",
    "GAME",
    "Reports every problem in a game's data, in one run.",
    "GAME is a game's folder, or one file such as a map. Warnings alone do not fail it.",
    {{"--json", NULL, "Print the problems as one JSON object, on standard output."}},
    check_game,
};
