#include "cli/cli.h"

#include "app/app.h"
#include "assets/archive/archive.h"
#include "tools/testing/testing.h"

typedef struct {
    cli_call *call;
    int passed, failed;
    wu_darkroom darkroom;
} tally;

static void print_indented(const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        printf("       %.*s\n", (int)(end - lines), lines);
}

static void report(void *context, const wu_test_result *result) {
    tally *count = context;
    ++*(result->passed ? &count->passed : &count->failed);
    printf("%-6s %s\n", result->passed ? "ok" : "FAILED", result->title);
    print_indented(result->printed);
    cli_report(count->call);
    print_indented(result->remarks);
}

static bool render(void *context, const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                   wu_problems *problems) {
    return wu_darkroom_picture(&((tally *)context)->darkroom, list, arena, picture, problems);
}

static int test_game(cli_call *call) {
    tally count = {call};
    wu_testing_desc desc = {
        .folder = wu_game_folder(&call->arena, call->operand, &call->problems),
        .add_blocks = call->add_blocks,
        .only = cli_text(call, "--only"),
        .record = cli_text(call, "--record"),
        .accept = cli_text(call, "--accept"),
        .paranoid = cli_text(call, "--paranoid"),
        .render = render,
        .report = report,
        .context = &count,
        .archive = cli_text(call, "--archive"),
    };
    if (!desc.folder) return EXIT_PROBLEMS;
    if (desc.archive) {
        wu_archive *archive = wu_archive_open(desc.archive, (wu_bytes){0}, &call->problems);
        if (!archive) return EXIT_PROBLEMS;
        wu_archive_close(archive);
    }
    bool well = wu_run_tests(&desc, &call->problems);
    wu_darkroom_close(&count.darkroom);
    cli_report(call);
    printf("%d passed, %d failed\n", count.passed, count.failed);
    return well ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_test_command = {
    "test",
    "GAME",
    "Runs the Lua tests and replays in the game's tests/ folder, headless.",
    "A replay passes if the game's state still has the hashes that it recorded.",
    {
        {"--only", "TEXT", "Run the tests that have this text in their file or name."},
        {"--accept", NULL, "Renew the hashes and pictures that differ, if that was meant."},
        {"--record", "FILE", "Write the one Lua test that is picked as a replay.", ".replay"},
        {"--archive", "FILE", "Play this cooked game in place of the folder's files."},
        {"--paranoid", NULL, "Run each tick twice from a snapshot, and name what differs."},
    },
    test_game,
};
