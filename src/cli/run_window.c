// `windup run` in a window: wires the run and its debugger to the frame loop.
#include "cli/run_window.h"

#include "app/app.h"
#include "platform/threads.h"
#include "play/debug/debugger.h"
#include "play/device_service.h"
#include "play/loading.h"
#include "play/sound.h"
#include "world/clock.h"
#include "world/frame.h"

typedef struct {
    wu_play *play;
    wu_app *app;
    wu_debugger *debugger; // NULL in lockstep, which measures the game alone
    wu_loading loading;
    double drawn_at;
    wu_run_sound sound;
} windowed;

static bool step(void *context, const wu_input *live) {
    windowed *run = context;
    if (wu_loading_is_busy(&run->loading)) return true;
    bool was_replaying = wu_play_is_replaying(run->play);
    bool goes_on =
        run->debugger ? wu_debugger_step(run->debugger, live) : wu_play_step(run->play, live);
    if (was_replaying && !wu_play_is_replaying(run->play) && run->play->desc.hand_over)
        wu_app_set_speed(run->app, 1);
    return goes_on;
}

static bool is_hurried(void *context) {
    const windowed *run = context;
    return !run->play->waiting && wu_is_hurried(run->play->game->world) &&
           !(run->debugger && wu_debugger_is_still(run->debugger));
}

static bool minds_closing(void *context) {
    const windowed *run = context;
    return !(run->debugger && wu_debugger_is_still(run->debugger)) &&
           wu_storage_minds_closing(run->play);
}

static wu_fixed moment_shown(const windowed *run, wu_fixed between) {
    return run->debugger && wu_debugger_is_still(run->debugger) ? WU_ONE : between;
}

static void draw(void *context, wu_fixed between, wu_draw_list *list) {
    windowed *run = context;
    double now = wu_clock_seconds(), seconds = now - run->drawn_at;
    run->drawn_at = now;
    if (!wu_loading_draw(&run->loading, seconds, list))
        wu_world_draw(run->play->game->world, moment_shown(run, between), list);
}

static bool draw_wait(void *context, wu_draw_list *list) {
    return wu_loading_draw_wait(&((windowed *)context)->loading, list);
}

static wu_app_game game_of(const wu_play *play) {
    const wu_settings *settings = play->game->project.settings;
    wu_rect screen = wu_screen(play->game->world);
    return (wu_app_game){settings->title ? settings->title : "Windup", screen.width, screen.height,
                         &settings->controls};
}

static void begin_frame(void *context, double seconds) {
    windowed *run = context;
    if (wu_debugger_frame(run->debugger, seconds)) wu_app_set_game(run->app, game_of(run->play));
    wu_hush_run(&run->sound, wu_debugger_is_still(run->debugger));
    wu_app_devices(run->app)->lends_mouse =
        wu_debugger_is_still(run->debugger) || run->debugger->console.open;
}

static bool take_key(void *context, int key, wu_key_change change) {
    return wu_debugger_key(((windowed *)context)->debugger, key, change);
}

static bool take_text(void *context, const char *utf8) {
    return wu_debugger_type(((windowed *)context)->debugger, utf8);
}

static void draw_over(void *context, wu_rect screen, wu_fixed between, wu_draw_list *list) {
    const windowed *run = context;
    run->debugger->drawn = wu_app_counts(run->app);
    wu_debugger_draw(run->debugger, screen, moment_shown(run, between), list);
}

static void echo(const wu_log_line *line) {
    FILE *to = line->sort == WU_LOG_PRINTED ? stdout : stderr;
    fprintf(to, "%s\n", line->text);
    fflush(to);
}

bool cli_play_in_window(cli_call *call, wu_play *play, double speed, cli_timing *timing) {
    static const wu_app_tools tools = {begin_frame, {take_key, take_text}, draw_over};
    wu_debugger debugger;
    bool lockstep = cli_text(call, "--lockstep");
    windowed run = {play, .debugger = lockstep ? NULL : &debugger};
    wu_app_game game = game_of(play);
    wu_app_desc desc = {
        .context = &run,
        .title = game.title,
        .width = game.width,
        .height = game.height,
        .controls = game.controls,
        .speed = speed,
        .lockstep = lockstep,
        .keeps_escape = !play->game->is_bare_map,
        .step = step,
        .is_hurried = is_hurried,
        .minds_closing = minds_closing,
        .draw = draw,
        .draw_wait = draw_wait,
        .tools = lockstep ? NULL : &tools,
    };
    run.app = wu_app_open(&desc, &call->problems);
    if (!run.app) return false;
    cli_insist_on_quality(call, wu_app_display(run.app));
    int services_before = play->services.count;
    wu_play_add_service(play, wu_device_service(wu_app_devices(run.app)));
    wu_sound_run(&run.sound, play, wu_app_mixer(run.app));
    if (run.debugger) {
        wu_debugger_open(&debugger, play);
        debugger.log.echo = echo;
    }
    wu_loading_open(&run.loading, play, &wu_system_threads, wu_clock_seconds);
    play->may_wait = !lockstep;
    while (wu_app_frame(run.app)) {
        cli_timing_count_frame(timing);
        if (run.debugger) wu_debugger_hear_warnings(&debugger, &call->problems);
    }
    timing->drawn = wu_app_counts(run.app);
    cli_timing_write(call, timing);
    play->services.count = services_before; // a tick that waits for a load ends without the window
    wu_end_run_sound(&run.sound);
    wu_app_close(run.app);
    wu_loading_close(&run.loading);
    if (run.debugger) wu_debugger_close(&debugger, &call->problems);
    return true;
}
