#include "cli/cli.h"

#include "play/play.h"

static bool passes(cli_call *call, const char *folder, const char *replay) {
    bool accept = cli_text(call, "--accept");
    wu_play_desc desc = {
        .game = {folder[0] ? folder : ".", .add_blocks = call->add_blocks},
        .replay = replay,
        .record = accept ? replay : NULL,
        .ticks = -1,
        .unchecked = accept,
        .paranoid = cli_text(call, "--paranoid"),
    };
    wu_play play;
    if (wu_play_open(&play, &desc, &call->problems)) {
        if (!accept && !play.replay.checks.count)
            wu_error(&call->problems, (wu_place){.path = replay}, "no-hashes",
                     "has no hashes, so it tests nothing; add them with `windup test --accept`");
        while (wu_play_step(&play, &(wu_input){0})) cli_take_notes(call, play.game->world);
        cli_take_notes(call, play.game->world);
        if (!call->problems.errors) wu_play_save(&play);
    }
    wu_play_close(&play);
    return !call->problems.errors;
}

static int test_game(cli_call *call) {
    const char *folder = wu_game_folder(&call->arena, call->operand, &call->problems);
    if (!folder) return EXIT_PROBLEMS;
    const char *tests = wu_path_join(&call->arena, folder, "tests");
    wu_paths files = wu_list_files(&call->arena, tests);
    int passed = 0, failed = 0;
    for (int i = 0; i < files.count; i++) {
        if (!wu_ends_with(files.items[i], ".replay")) continue;
        bool good = passes(call, folder, wu_path_join(&call->arena, tests, files.items[i]));
        cli_report(call);
        printf("%-6s tests/%s\n", good ? "ok" : "FAILED", files.items[i]);
        ++*(good ? &passed : &failed);
    }
    if (!passed && !failed) {
        wu_error(&call->problems, (wu_place){.path = tests}, "no-tests",
                 "holds no .replay file; record one there with `windup run --record`");
        cli_report(call);
    }
    printf("%d passed, %d failed\n", passed, failed);
    return passed && !failed ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_test_command = {
    "test",
    "GAME",
    "Plays each .replay under the game's tests/ folder, headless.",
    "A replay passes if the game's state still has the hashes that it recorded.",
    {
        {"--accept", NULL, "Renew the replays' hashes, after a change that was meant."},
        {"--paranoid", NULL, "Run each tick twice from a snapshot, and name what differs."},
    },
    test_game,
};
