// The toolkit's window, as its two files that use SDL share it.
#ifndef WU_EDITOR_TOOLKIT_DESKTOP_H
#define WU_EDITOR_TOOLKIT_DESKTOP_H

#include "editor/toolkit/inside.h"
#include "platform/sdl_window.h"

typedef struct {
    wu_window *window;
    const char *report;
    float chosen_scale, points_per_unit; // a unit is what SDL measures windows in
    SDL_Cursor *cursors[GUI_CURSORS];
    int cursor;
    char *clipboard;
    SDL_Event waiting; // taken from the queue, for the next frame
    bool has_waiting;
    int rest;     // frames before another event is taken
    int settling; // frames that are still to follow at once
    double frame_at, shown_at, wake_at, used_at;
    bool is_shown, must_show;
    bool had_events, had_only_motion, is_only_hovering; // in this frame
    bool wants_mouse, has_mouse;
    wu_devices *devices, *last_devices; // that input is lent to: from now on, and until now
    wu_devices *pad_keeper; // the last of those, which hears of controllers that come and go
    gui_box screen;
    int64_t frames, events, marks, settled_marks;
} gui_desktop;

extern gui_desktop gui_desk;

// Fills gui_now.
gui_request gui_take_events(void);

#endif
