#include "cli/cli.h"

#include "tools/describe.h"

bool cli_describe(cli_call *call, const char *folder) {
    wu_project project;
    bool written = wu_project_open(&project, folder, call->add_blocks, &call->problems) &&
                   wu_project_load_settings(&project, &call->problems) &&
                   wu_set_up_editor(&project, &call->problems);
    wu_project_close(&project);
    return written;
}

static int describe_game(cli_call *call) {
    const char *folder = wu_game_folder(&call->arena, call->operand, &call->problems);
    if (!folder || !cli_describe(call, folder)) return EXIT_PROBLEMS;
    printf("Wrote the reference, the JSON Schemas and the Lua annotations to %s\n",
           wu_path_join(&call->arena, folder, ".windup"));
    return EXIT_DONE;
}

const cli_command cli_describe_command = {
    "describe",
    "GAME",
    "Sets a game up so that an editor completes its JSON and Lua.",
    "It writes the reference, JSON Schemas and Lua annotations, with the game's own types, to\n"
    "GAME/.windup, and points .vscode/settings.json and .luarc.json at them. `windup new` has done\n"
    "so once; run it again after declaring types, input actions or layers, and in a fresh clone.",
    .run = describe_game,
};
