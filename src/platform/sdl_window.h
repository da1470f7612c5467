// What the files of this folder share.
#ifndef WU_PLATFORM_SDL_WINDOW_H
#define WU_PLATFORM_SDL_WINDOW_H

#include "platform/window.h"

#include <SDL.h>

struct wu_window {
    SDL_Window *handle;
    SDL_GLContext context;
    bool fills;
    int screen_width, screen_height;
    const wu_key_filter *filter;
    void *filter_context;
    int refresh_rate;
    bool shown, pads_started, full_screen, escape_quits, closed_by_hand;
    bool unfocused, has_mouse;
    struct {
        SDL_GameController *controller; // NULL while the place is free
        float axes[SDL_CONTROLLER_AXIS_MAX];
        bool rumbling;
    } pads[WU_PLAYERS];
};

// Asks again, after the window has moved.
void wu_window_find_refresh_rate(wu_window *window);

void wu_window_turn_motors(wu_window *window, const wu_devices *devices);
// Passes on an event if it is a controller's.
void wu_window_pad_event(wu_window *window, wu_devices *devices, const SDL_Event *event);

#endif
