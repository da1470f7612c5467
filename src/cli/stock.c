#include "cli/cli.h"

static int list_files(cli_call *call, const char *folder) {
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        bool own = wu_is_file(wu_path_join(&call->arena, folder, file->path));
        printf("%s%s\n", file->path, own ? "  (the game has its own)" : "");
    }
    return EXIT_DONE;
}

static int copy_file(cli_call *call) {
    const char *folder = wu_game_folder(&call->arena, call->operand, &call->problems);
    const char *wanted = call->second_operand;
    if (!folder) return EXIT_PROBLEMS;
    if (!wanted) return list_files(call, folder);
    if (strncmp(wanted, "stock/", strlen("stock/")) != 0)
        wanted = wu_arena_format(&call->arena, "stock/%s", wanted);
    const wu_embedded *file = wu_embedded_file(wu_stock_files, wanted);
    if (!file) {
        wu_guess guess = {.word = wanted};
        for (file = wu_stock_files; file->path; file++) wu_guess_offer(&guess, file->path);
        return cli_misuse(call->command, "there is no file \"%s\"; %s", wanted,
                          wu_guess_advice(&guess, ""));
    }
    const char *path = wu_path_join(&call->arena, folder, file->path);
    if (wu_is_file(path)) {
        wu_error(&call->problems, (wu_place){.path = path}, "not-empty",
                 "is there already, and was left as it is; delete it first to start again");
        return EXIT_PROBLEMS;
    }
    if (!wu_make_folder(wu_path_folder(&call->arena, path), &call->problems) ||
        !wu_write_file(path, file->bytes, file->size, &call->problems))
        return EXIT_PROBLEMS;
    printf("Wrote %s, which the game now uses in place of Windup's.\n", path);
    return EXIT_DONE;
}

const cli_command cli_stock_command = {
    "stock",
    "GAME",
    "Copies one of Windup's stock files into a game, to be edited there.",
    "PATH is such as stock/screens/pause.prefab.json. Without it, all of them are listed.",
    .run = copy_file,
    .second_operand = "PATH",
};
