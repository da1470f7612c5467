// Loads the scene that a run waits for while its host goes on showing frames. docs/loading.md is
// the manual. It knows no window; the host calls, in each frame:
//
//     if (!wu_loading_is_busy(&loading)) wu_play_step(play, &input);      // for each tick due
//     if (!wu_loading_draw(&loading, seconds, &list)) wu_world_draw(...);
//
// While it is busy, a worker may have the game's registry and catalogue, which have no locks. The
// host must then leave the run alone, and use nothing of the game but assets that it holds.
#ifndef WU_PLAY_LOADING_H
#define WU_PLAY_LOADING_H

#include "assets/preload.h"
#include "base/threads.h"
#include "play/loading_screen.h"
#include "play/play.h"

#include <stdatomic.h>

// Seconds: how long a load takes before the screen appears, and how long it then stays at least.
#define WU_LOADING_PATIENCE 0.25
#define WU_LOADING_GLANCE 0.4

// Work that is under way on a thread, or is done.
typedef struct {
    void *thread;
    atomic_bool ended;
} wu_errand;

// It must stay where it is while it is open.
typedef struct {
    wu_play *play;
    const wu_threads *threads; // or NULL
    double (*clock)(void);     // without threads: limits a frame's share; NULL gives it one file

    enum { WU_NO_LOAD, WU_LOAD_RUNS, WU_LOAD_IS_OVER } stage;
    wu_preload preload;
    int64_t awaited; // the run's `waiting`
    wu_errand loader, opener;
    atomic_int progress; // in 65536ths
    atomic_bool abandoned;

    wu_loading_screen screen;
    bool screen_is_asked_for, has_appeared, shows_the_end;
    double waited, shown, ticks_due;
} wu_loading;

// From now on a tick that leads to a scene that is not loaded leaves the run waiting.
void wu_loading_open(wu_loading *loading, wu_play *play, const wu_threads *threads,
                     double (*clock)(void));
// Draws the loading screen all but done, for a host that is about to stand still. False if there is
// none, or a load is under way. The list is good until the next call of any function here.
bool wu_loading_draw_wait(wu_loading *loading, wu_draw_list *list);
// Finishes the tick that is waiting, if any.
void wu_loading_close(wu_loading *loading);

bool wu_loading_is_busy(const wu_loading *loading);
// From 0 to 1, of the present load or else the last.
double wu_loading_progress(const wu_loading *loading);

// Once a frame, always with the same list, and with the seconds since the last. False if there is
// no load; else the list holds the game's last picture, or the loading screen.
bool wu_loading_draw(wu_loading *loading, double seconds, wu_draw_list *list);

#endif
