#include "play/loading.h"

#include "world/frame.h"

#include <math.h>

// Seconds of each frame that go to loading where there are no threads.
static const double slice = 0.01;
static const double nearly_done = 0.99;
enum { MOST_TICKS_A_FRAME = 4 };

void wu_loading_open(wu_loading *loading, wu_play *play, const wu_threads *threads,
                     double (*clock)(void)) {
    *loading = (wu_loading){play, threads, clock};
    play->may_wait = true;
}

bool wu_loading_is_busy(const wu_loading *loading) {
    int64_t waiting = loading->play->waiting;
    return waiting && !(loading->stage == WU_LOAD_IS_OVER && waiting == loading->awaited);
}

double wu_loading_progress(const wu_loading *loading) {
    return (double)atomic_load(&loading->progress) / WU_ONE;
}

static bool load_some(wu_loading *loading) {
    bool more = !atomic_load(&loading->abandoned) && wu_preload_step(&loading->preload);
    atomic_store(&loading->progress, (int)(wu_preload_progress(&loading->preload) * WU_ONE));
    atomic_store(&loading->loader.ended, !more);
    return more;
}

static int load_all(void *loading) {
    while (load_some(loading)) continue;
    return 0;
}

static void load_a_slice(wu_loading *loading) {
    double end = loading->clock ? loading->clock() + slice : 0;
    while (load_some(loading) && loading->clock && loading->clock() < end) continue;
}

static int open_screen(void *context) {
    wu_loading *loading = context;
    wu_open_loading_screen(&loading->screen);
    atomic_store(&loading->opener.ended, true);
    return 0;
}

static bool send(wu_loading *loading, wu_errand *errand, int (*work)(void *)) {
    errand->thread = loading->threads ? loading->threads->start(work, loading) : NULL;
    return errand->thread != NULL;
}

static void await(const wu_loading *loading, wu_errand *errand) {
    if (errand->thread) loading->threads->join(errand->thread);
    errand->thread = NULL;
}

// The game's picture is drawn first, since it cannot be once the worker runs. It stays good: no
// asset is freed before the scene is entered.
static void begin(wu_loading *loading, wu_draw_list *list) {
    wu_play *play = loading->play;
    wu_world_draw(play->game->world, WU_ONE, list);
    *loading = (wu_loading){
        play,
        loading->threads,
        loading->clock,
        WU_LOAD_RUNS,
        {play->game->project.catalogue, wu_game_awaits(play->game)},
        .awaited = play->waiting,
        .screen = wu_plan_loading_screen(play->game, play->desc.game.add_blocks),
    };
    send(loading, &loading->loader, load_all);
}

static void end(wu_loading *loading) {
    await(loading, &loading->loader);
    await(loading, &loading->opener);
    wu_preload_end(&loading->preload, loading->play->problems);
    loading->stage = WU_LOAD_IS_OVER;
}

// Whether it still has to be seen.
static bool show_screen(wu_loading *loading, double seconds, wu_draw_list *list) {
    wu_loading_screen *screen = &loading->screen;
    if (!screen->game) return false;
    double progress = wu_loading_progress(loading);
    loading->ticks_due = fmin(loading->ticks_due + seconds * WU_TICK_RATE, MOST_TICKS_A_FRAME);
    if (loading->has_appeared) loading->shown += seconds;
    else loading->ticks_due = 1;
    loading->has_appeared = true;
    for (int due = (int)loading->ticks_due; due > 0; due--) {
        wu_step_loading_screen(screen, progress);
        loading->ticks_due--;
        loading->shows_the_end = progress == 1;
    }
    if (!screen->game) {
        wu_draw_begin(list, list->width, list->height, (wu_color){0, 0, 0, 255});
        return false;
    }
    wu_world_draw(screen->game->world, WU_ONE, list);
    return loading->shown < WU_LOADING_GLANCE || !loading->shows_the_end;
}

static void go_on(wu_loading *loading, double seconds, wu_draw_list *list) {
    if (!loading->loader.thread && !atomic_load(&loading->loader.ended)) load_a_slice(loading);
    bool loaded = atomic_load(&loading->loader.ended);
    loading->waited += seconds;
    if (!loaded && loading->waited >= WU_LOADING_PATIENCE && !loading->screen_is_asked_for &&
        loading->screen.prefab) {
        loading->screen_is_asked_for = true;
        if (!send(loading, &loading->opener, open_screen)) open_screen(loading);
    }
    bool opened = atomic_load(&loading->opener.ended);
    bool shows =
        opened && (!loaded || loading->has_appeared) && show_screen(loading, seconds, list);
    if (loaded && !shows && opened == loading->screen_is_asked_for) end(loading);
}

bool wu_loading_draw(wu_loading *loading, double seconds, wu_draw_list *list) {
    // The list may show the screen's images until the run has gone on and it is drawn anew.
    if (loading->stage == WU_LOAD_IS_OVER && loading->play->waiting != loading->awaited) {
        wu_close_loading_screen(&loading->screen, loading->play->problems);
        loading->stage = WU_NO_LOAD;
    }
    if (!loading->play->waiting) return false;
    if (loading->stage == WU_NO_LOAD) {
        begin(loading, list);
        seconds = 0;
    }
    if (loading->stage == WU_LOAD_RUNS) go_on(loading, seconds, list);
    return true;
}

bool wu_loading_draw_wait(wu_loading *loading, wu_draw_list *list) {
    if (loading->stage != WU_NO_LOAD) return false;
    wu_play *play = loading->play;
    wu_loading_screen *screen = &loading->screen;
    *screen = wu_plan_loading_screen(play->game, play->desc.game.add_blocks);
    loading->stage = WU_LOAD_IS_OVER; // so the next frame closes the screen
    loading->awaited = -1;
    if (screen->prefab) wu_open_loading_screen(screen);
    wu_step_loading_screen(screen, nearly_done);
    if (screen->game) wu_world_draw(screen->game->world, WU_ONE, list);
    return screen->game != NULL;
}

void wu_loading_close(wu_loading *loading) {
    wu_play *play = loading->play;
    atomic_store(&loading->abandoned, true);
    if (loading->stage == WU_LOAD_RUNS) end(loading);
    wu_close_loading_screen(&loading->screen, play->problems);
    loading->stage = WU_NO_LOAD;
    play->may_wait = false;
    if (play->waiting) wu_play_step(play, &(wu_input){0});
}
