// A window with an OpenGL 3.3 context, its devices, and the clock. A process has one at a time.
#ifndef WU_PLATFORM_WINDOW_H
#define WU_PLATFORM_WINDOW_H

#include "platform/letterbox.h"
#include "play/devices.h"

typedef struct wu_window wu_window;

// Gets keys and typed text before the game does. What it returns true for goes no further.
typedef struct {
    bool (*key)(void *context, int key, wu_key_change change);
    bool (*type)(void *context, const char *utf8);
} wu_key_filter;

typedef struct {
    const char *title;
    int width,
        height; // of the game's screen; the window is a whole multiple that suits the display
    bool vsync;
    bool unseen;                 // only a context to draw pictures with, which needs no display
    const wu_key_filter *filter; // or NULL
    void *context;               // for the filter
    bool escape_quits;
} wu_window_desc;

wu_window *wu_window_open(const wu_window_desc *desc, wu_problems *problems);
void wu_window_close(wu_window *window);
// For a game that has changed. The window takes a new size only if the screen has.
void wu_window_change(wu_window *window, const char *title, int width, int height);

// Passes on what has happened since the last call. False once the player or a signal asks to quit.
bool wu_window_poll(wu_window *window, wu_devices *devices);
// Whether that was by the window's own button or key, and not by a signal.
bool wu_window_closed_by_hand(const wu_window *window);
// Does what is asked of the devices: rumble, full screen, and capturing the mouse.
void wu_window_obey(wu_window *window, wu_devices *devices);
void wu_window_swap(wu_window *window);

wu_letterbox wu_window_letterbox(const wu_window *window);
// Whether the screen takes all the room that its shape allows, and not only a whole multiple.
void wu_window_fill(wu_window *window, bool fills);
// Of the display that it is on, in hertz; 0 if that is not known.
int wu_window_refresh_rate(const wu_window *window);

// A function of OpenGL, or NULL.
void *wu_window_gl_function(const char *name);

// From no particular start.
double wu_clock_seconds(void);
void wu_clock_sleep(double seconds);

#endif
