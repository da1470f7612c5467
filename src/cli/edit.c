#include "cli/cli.h"

#include "editor/session.h"

static int edit_game(cli_call *call) {
    uint64_t percent = 0;
    if (!cli_whole_number(call, "--scale", 400, &percent)) return EXIT_USAGE;
    if (cli_text(call, "--scale") && percent < 50)
        return cli_misuse(call->command, "--scale takes a percentage from 50 to 400");
    // A folder that has lost its game.json is opened all the same, if it was ever edited or played.
    const char *folder = wu_is_folder(wu_path_join(&call->arena, call->operand, ".windup"))
                             ? call->operand
                             : wu_game_folder(&call->arena, call->operand, &call->problems);
    if (!folder) return EXIT_PROBLEMS;
    wu_editor_desc desc = {wu_path_join(&call->arena, "", folder), call->second_operand,
                           call->add_blocks, cli_text(call, "--report"), (float)percent / 100};
    return wu_edit_game(&desc, &call->problems) ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_edit_command = {
    "edit",
    "GAME",
    "Opens the editor.",
    "FILE is opened at once; give its path within the game. Ctrl+P lists all commands.",
    {{"--scale", "PERCENT", "The size of text and controls, if not that which suits the display."},
     {"--report", "FILE", "For tests: write there after each frame what is on the screen."}},
    edit_game,
    "FILE",
};
