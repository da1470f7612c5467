// What a development run adds to a wu_play: pausing, winding back, hot reload, an overlay and a
// console. It knows no window. Its host passes on keys and time, and shows what it draws.
// docs/debugging.md is the manual.
#ifndef WU_PLAY_DEBUG_DEBUGGER_H
#define WU_PLAY_DEBUG_DEBUGGER_H

#include "play/debug/console.h"
#include "play/debug/profile.h"
#include "play/play.h"
#include "play/reload/newcomers.h"
#include "world/draw_list.h"
#include "world/render_counts.h"

enum {
    WU_KEY_OVERLAY = WU_KEY_F1,
    WU_KEY_CONSOLE = WU_KEY_F1 + 1,
    WU_KEY_PAUSE = WU_KEY_F1 + 4,
    WU_KEY_REWIND,
    WU_KEY_STEP,
    WU_KEY_AGAIN,
    WU_KEY_KEEP,
};

#define WU_DEBUGGER_KEYS                                                                           \
    "F1 overlay  F2 console  F5 pause  F6 back  F7 step  F8 again  F9 keep as test"

// A message that stays on the screen. It has no title while there is none.
typedef struct {
    const char *title, *advice;
    wu_buffer text;
    bool is_error;
} wu_panel;

// It must stay where it is while it is open.
typedef struct {
    wu_play *play;
    wu_problems problems; // the run's; they are logged as they come, and then forgotten
    bool unattended;      // a failure ends the run instead of pausing it

    wu_render_counts drawn; // whoever shows the game sets this
    bool paused, shows_overlay, wants_again;
    int steps_wanted;
    bool rewinding;
    double rewinding_for, ticks_to_rewind;

    wu_newcomers newcomers;
    wu_watch watch;
    size_t files_watched; // of those that the present game has read
    wu_panel broken_edit, stop, substitutes;
    int excused;            // how many errors that last panel tells of
    double substitutes_for; // seconds until it shrinks to its title
    wu_log log;
    wu_buffer notice; // shown for a moment, in the status line
    double notice_for;
    wu_profile profile;
    wu_console console;
} wu_debugger;

// The run must be open, and have a clock.
void wu_debugger_open(wu_debugger *debugger, wu_play *play);
// Keeps the last run, and gives the run its `problems` back.
void wu_debugger_close(wu_debugger *debugger, wu_problems *problems);

// These return whether it took the key or the text, which the game must then not get.
bool wu_debugger_key(wu_debugger *debugger, int key, wu_key_change change);
bool wu_debugger_type(wu_debugger *debugger, const char *utf8);

// Takes and logs the window's warnings. That of a broken shader is shown until the next edit.
void wu_debugger_hear_warnings(wu_debugger *debugger, wu_problems *warnings);

// Once a frame, with the seconds since the last. True if the run now has another `game`.
bool wu_debugger_frame(wu_debugger *debugger, double seconds);
// In place of wu_play_step. False once the run is over.
bool wu_debugger_step(wu_debugger *debugger, const wu_input *live);
// Whether ticks are not passing, so that a frame should show the last one and not one between.
bool wu_debugger_is_still(const wu_debugger *debugger);

// Fills a list that has been begun with the window's size; the game is in the part `screen` of it.
void wu_debugger_draw(const wu_debugger *debugger, wu_rect screen, wu_fixed between,
                      wu_draw_list *list);

#endif
