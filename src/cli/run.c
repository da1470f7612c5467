#include "cli/cli.h"

#include "app/app.h"
#include "assets/substitutes.h"
#include "cli/run_window.h"
#include "platform/threads.h"
#include "platform/window.h"
#include "play/debug/debugger.h"
#include "play/keeping.h"
#include "play/sound.h"
#include "script/script.h"
#include "tools/commands/commands.h"
#include "world/frame.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum { LARGEST_SCALE = 16 };

static volatile sig_atomic_t interrupted;

// The first signal ends the run after its tick, and a second at once. `timeout` and a closing
// terminal send theirs twice over, so two within a tenth of a second count as one.
static void interrupt(int signal_number) {
    static int64_t first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t milliseconds = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (!interrupted) first = milliseconds;
    interrupted = 1;
    if (milliseconds - first < 100) return;
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void play_headless(cli_call *call, wu_play *play, cli_timing *timing) {
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    while (!interrupted && wu_play_step(play, &(wu_input){0})) {
        cli_take_notes(call, play->game->world);
        cli_timing_count_frame(timing);
    }
    cli_timing_write(call, timing);
    if (interrupted)
        wu_error(&call->problems, (wu_place){.path = call->operand}, "interrupted",
                 "interrupted at tick %lld", (long long)wu_tick(play->game->world));
}

// A replay that failed is there already.
static void keep_failure(cli_call *call, const wu_play *play) {
    bool failed = play->failed || wu_script_errors(play->game->world);
    if (!failed || (play->desc.replay && play->journal.length <= play->replay.length)) return;
    const char *path = wu_keep_run(play, "failed", &call->arena, &call->problems);
    cli_report(call);
    if (path) fprintf(stderr, "The run is kept in %s\n", path);
}

// These are written after a failure too, since that is when they are wanted most.
static void write_results(cli_call *call, wu_play *play) {
    const char *dump = cli_text(call, "--dump"), *screenshot = cli_text(call, "--screenshot");
    cli_take_notes(call, play->game->world);
    wu_play_save(play);
    if (dump) cli_write_json(call, wu_equal(dump, "-") ? NULL : dump, wu_game_dump(play->game), 2);
    if (!screenshot) return;
    wu_draw_list list = {0};
    cli_insist_on_quality(call, &list.space.display);
    wu_world_draw(play->game->world, WU_ONE, &list);
    uint64_t scale = 1;
    cli_whole_number(call, "--screenshot-scale", LARGEST_SCALE, &scale);
    wu_darkroom room = {.scale = (int)scale};
    wu_image picture;
    if (wu_darkroom_picture(&room, &list, &call->arena, &picture, &call->problems))
        wu_write_png(screenshot, &picture, &call->problems);
    wu_darkroom_close(&room);
    wu_draw_list_free(&list);
}

static int read_options(cli_call *call, wu_play_desc *desc, double *speed) {
    bool headless = cli_text(call, "--headless");
    uint64_t ticks = 0, scale = 1, seed = headless ? 0 : (uint64_t)time(NULL);
    if (!cli_whole_number(call, "--ticks", INT64_MAX, &ticks) ||
        !cli_whole_number(call, "--seed", UINT64_MAX, &seed) ||
        !cli_whole_number(call, "--screenshot-scale", LARGEST_SCALE, &scale))
        return EXIT_USAGE;
    if (!scale) return cli_misuse(call->command, "--screenshot-scale is 1 at the least");
    *desc = (wu_play_desc){
        .game = {call->operand, cli_text(call, "--scene"), seed, cli_text(call, "--top-down"),
                 call->add_blocks, cli_text(call, "--debug"),
                 .substitutes = !cli_text(call, "--strict")},
        .has_seed = cli_text(call, "--seed"),
        .replay = cli_text(call, "--replay"),
        .record = cli_text(call, "--record"),
        .ticks = cli_text(call, "--ticks") ? (int64_t)ticks : -1,
        .save_folder = cli_text(call, "--save-dir"),
        .hand_over = cli_text(call, "--continue"),
        .unchecked = cli_text(call, "--unchecked"),
        .paranoid = cli_text(call, "--paranoid"),
        .clock = headless || cli_text(call, "--lockstep") ? NULL : wu_clock_seconds,
        .can_quit = true,
    };
    // A headless run waits for each write, so that it hears of a failure in the same tick each
    // time.
    if (!headless) desc->storage = (wu_storage_desc){true, &wu_system_threads};
    char *end = NULL;
    const char *speed_text = cli_text(call, "--speed");
    *speed = speed_text ? strtod(speed_text, &end) : 1;
    if ((end && *end) || !(*speed >= 0.001 && *speed <= 1e6))
        return cli_misuse(call->command, "--speed takes a number from 0.001 to 1000000, not \"%s\"",
                          speed_text);
    if (!cli_insist_on_quality(call, &(wu_display){0}))
        return cli_misuse(call->command, "--quality takes low, medium or high, not \"%s\"",
                          cli_text(call, "--quality"));
    if (wu_equal(desc->record, "-"))
        return cli_misuse(call->command, "--record needs a file's name");
    if (desc->hand_over && !desc->replay)
        return cli_misuse(call->command, "--continue goes on after a replay; add --replay FILE");
    if (headless && desc->ticks < 0 && (!desc->replay || desc->hand_over))
        return cli_misuse(call->command, "this headless run would never end; add --ticks N%s",
                          desc->replay ? "" : " or --replay FILE");
    return EXIT_DONE;
}

// A closed terminal ends the run as Ctrl+C does.
static void hang_up(int signal_number) {
    raise(SIGTERM);
}

// Xlib ends the process when it loses its display, and the recording must outlast that.
static wu_play *unsaved;

static void save_at_exit(void) {
    if (!unsaved) return;
    wu_arena scratch = {0};
    wu_storage_flush(unsaved);
    wu_play_save(unsaved);
    if (unsaved->desc.clock) wu_keep_run(unsaved, "last", &scratch, unsaved->problems);
    wu_arena_free(&scratch);
}

static int run_game(cli_call *call) {
    wu_play_desc desc;
    double speed = 1;
    if (read_options(call, &desc, &speed) != EXIT_DONE) return EXIT_USAGE;
    cli_timing timing = cli_timing_begin();
    wu_play play;
    bool played = wu_play_open(&play, &desc, &call->problems);
    if (played) {
        wu_warn_of_stale_files(&play.game->project, &call->problems);
        cli_report(call); // warnings, which should not wait until the game is over
        if (wu_excused(play.game->project.catalogue)->count)
            fprintf(stderr,
                    "The game runs with stand-ins for what is broken; --strict would refuse it.\n");
        if (signal(SIGHUP, hang_up) == SIG_IGN) signal(SIGHUP, SIG_IGN); // under nohup
        unsaved = &play;
        atexit(save_at_exit);
        const char *wav = cli_text(call, "--wav");
        wu_run_sound sound;
        if (wav) wu_record_run_sound(&sound, &play);
        if (cli_text(call, "--headless")) play_headless(call, &play, &timing);
        else played = cli_play_in_window(call, &play, speed, &timing);
        unsaved = NULL;
        if (wav) wu_write_run_sound(&sound, played ? wav : NULL, &call->problems);
    }
    if (played && !desc.clock) keep_failure(call, &play);
    if (played) write_results(call, &play);
    bool well =
        played && !play.failed && !wu_script_errors(play.game->world) && !call->problems.errors;
    wu_play_close(&play);
    return well ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_run_command = {
    "run",
    "GAME",
    "Plays a game's folder or archive, a bare Tiled or LDtk map, or a bare model.",
    "The stock keys are the arrows or WASD, and Space or Z to jump. F11 is full screen.\n" WU_DEBUGGER_KEYS
    "\nFiles are reloaded as they are saved, and the last run is kept in the game's .windup/last.replay.",
    {
        {"--scene", "PATH", "Start there instead of at the first scene."},
        {"--seed", "N", "The random seed; else the replay's, or 0 when headless."},
        {"--top-down", NULL, "Play a bare map from above instead of from the side."},
        {"--debug", NULL, "Make the game's \"debug\" conditions hold; a recording keeps that."},
        {"--strict", NULL, "Refuse broken data, instead of starting with stand-ins for it."},
        {"--headless", NULL, "No window or sound, as fast as it goes. Needs --ticks or --replay."},
        {"--ticks", "N", "Stop after N ticks, of which 60 make a second."},
        {"--record", "FILE", "Write the run as a replay.", ".replay"},
        {"--replay", "FILE", "Play a replay, and fail at the first of its hashes that differs."},
        {"--speed", "X", "Play this many times as fast."},
        {"--continue", NULL, "Hand over to the player when the replay ends; saves stay in memory."},
        {"--unchecked", NULL, "Pass over the replay's hashes."},
        {"--screenshot", "PNG", "Write the last frame; works with --headless.", ".png"},
        {"--screenshot-scale", "N", "Make its sides N times as long; 3D gains detail by that."},
        {"--quality", "PRESET", "Draw 3D at low, medium or high, whatever the player has chosen."},
        {"--wav", "FILE", "Write all that the run sounds like; works with --headless.", ".wav"},
        {"--dump", "FILE", "Write the last state as JSON; - is standard output.", ".json"},
        {"--save-dir", "DIR", "Keep saves, settings, and the last and the failed run there."},
        {"--paranoid", NULL, "Run each tick twice from a snapshot, and name what differs."},
        {"--lockstep", NULL,
         "One tick for each frame, with no waiting or debugging; for benchmarks."},
        {"--timing", "FILE", "Write how long starting and a frame took; - is standard output.",
         ".json"},
    },
    run_game,
};
