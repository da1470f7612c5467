// The window, and when its frames are made and shown.
#include "editor/toolkit/desktop.h"

#include <math.h>

gui_desktop gui_desk;
gui_input gui_now;

double gui_seconds(void) {
    return wu_clock_seconds();
}

float gui_frame_seconds(void) {
    return fminf(gui_now.seconds, 0.1F);
}

float gui_scale(void) {
    return gui_now.scale;
}

double gui_idle_seconds(void) {
    return gui_seconds() - gui_desk.used_at;
}

void gui_wake_in(double seconds) {
    gui_desk.wake_at = fmin(gui_desk.wake_at, gui_seconds() + seconds);
}

void gui_unsettle(void) {
    if (gui_desk.settling < 2) gui_desk.settling = 2;
}

void gui_window_pixels(int *width, int *height) {
    SDL_GL_GetDrawableSize(gui_desk.window->handle, width, height);
}

wu_pair gui_window_size(void) {
    return gui_now.size;
}

// Wayland and macOS scale windows themselves. X11 only tells how dense the display is.
static void measure(void) {
    int width, height, units, down;
    gui_window_pixels(&width, &height);
    SDL_GetWindowSize(gui_desk.window->handle, &units, &down);
    float density = units > 0 ? (float)width / (float)units : 1, scale = density, dots = 0;
    int display = SDL_GetWindowDisplayIndex(gui_desk.window->handle);
    if (density <= 1 && !gui_desk.report && SDL_GetDisplayDPI(display, NULL, &dots, NULL) == 0)
        scale = fminf(fmaxf(floorf(dots / 96 * 4) / 4, 1), 3);
    gui_now.scale = gui_desk.chosen_scale > 0 ? gui_desk.chosen_scale : fmaxf(scale, 1);
    gui_desk.points_per_unit = density / gui_now.scale;
    gui_now.size = (wu_pair){(float)width / gui_now.scale, (float)height / gui_now.scale};
}

static void take_first_size(const gui_desc *desc) {
    SDL_Rect room = {0, 0, 1280, 800};
    SDL_GetDisplayUsableBounds(0, &room);
    int width = (int)((float)desc->width / gui_desk.points_per_unit),
        height = (int)((float)desc->height / gui_desk.points_per_unit);
    if (width < 320 || height < 240) width = room.w * 9 / 10, height = room.h * 9 / 10;
    if (desc->report) width = room.w, height = room.h;
    SDL_Window *window = gui_desk.window->handle;
    SDL_SetWindowMinimumSize(window, 480, 320);
    SDL_SetWindowSize(window, (int)wu_min(width, room.w), (int)wu_min(height, room.h));
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

bool gui_open(const gui_desc *desc, wu_problems *problems) {
    static const SDL_SystemCursor cursors[GUI_CURSORS] = {
        SDL_SYSTEM_CURSOR_ARROW,  SDL_SYSTEM_CURSOR_HAND,   SDL_SYSTEM_CURSOR_SIZEALL,
        SDL_SYSTEM_CURSOR_SIZEWE, SDL_SYSTEM_CURSOR_SIZENS, SDL_SYSTEM_CURSOR_SIZENWSE,
        SDL_SYSTEM_CURSOR_IBEAM};
    SDL_SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    wu_window_desc first = {"Windup", 1280, 800, .vsync = !desc->report};
    gui_desk = (gui_desktop){wu_window_open(&first, problems), desc->report, desc->scale};
    if (!gui_desk.window) return false;
    gui_now = (gui_input){.at = {-1e7F, -1e7F}, .is_watched = desc->report != NULL};
    measure();
    take_first_size(desc);
    for (int i = 0; i < GUI_CURSORS; i++) gui_desk.cursors[i] = SDL_CreateSystemCursor(cursors[i]);
    gui_desk.frame_at = gui_desk.used_at = gui_seconds();
    gui_unsettle();
    gui_open_widgets();
    return true;
}

void gui_close(void) {
    if (!gui_desk.window) return;
    gui_close_widgets();
    gui_free_report();
    for (int i = 0; i < GUI_CURSORS; i++) SDL_FreeCursor(gui_desk.cursors[i]);
    SDL_free(gui_desk.clipboard);
    wu_window_close(gui_desk.window);
    gui_desk = (gui_desktop){0};
}

void gui_set_title(const char *title) {
    if (!wu_equal(title, SDL_GetWindowTitle(gui_desk.window->handle)))
        SDL_SetWindowTitle(gui_desk.window->handle, title);
}

void gui_set_scale(float scale) {
    gui_desk.chosen_scale = scale;
    gui_unsettle();
}

const char *gui_clipboard(void) {
    SDL_free(gui_desk.clipboard);
    gui_desk.clipboard = SDL_GetClipboardText();
    return gui_desk.clipboard ? gui_desk.clipboard : "";
}

void gui_set_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

void gui_capture_mouse(void) {
    gui_desk.wants_mouse = true;
}

void gui_lend_input(void *devices, gui_box screen) {
    gui_desk.devices = devices;
    gui_desk.screen = screen;
    if (!devices) gui_desk.last_devices = NULL;
    else gui_desk.pad_keeper = devices;
    if (devices && !gui_desk.window->pads_started) {
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        gui_desk.window->pads_started = true;
    }
}

bool gui_is_lent(void) {
    return gui_now.is_lent;
}

bool gui_wait(double seconds) {
    gui_desktop *desk = &gui_desk;
    if (desk->settling || desk->has_waiting) return true;
    // What moves by itself needs no more than the display can show, even where nothing waits for
    // it.
    double due = fmax(desk->wake_at, desk->frame_at + 1.0 / 120) - gui_seconds();
    if (due <= 0) return true;
    desk->has_waiting = SDL_WaitEventTimeout(&desk->waiting, (int)ceil(fmin(seconds, due) * 1000));
    return desk->has_waiting || due <= seconds;
}

static bool should_show(double now) {
    const gui_desktop *desk = &gui_desk;
    if (desk->report) return desk->must_show ? !desk->settling : now - desk->shown_at > 0.3;
    return (!desk->settling && !desk->has_waiting) || now - desk->shown_at > 0.025;
}

gui_request gui_begin_frame(void) {
    gui_desktop *desk = &gui_desk;
    double now = gui_seconds();
    gui_now.seconds = (float)fmax(now - desk->frame_at, 1e-5);
    desk->frame_at = now;
    bool was_at_rest = desk->is_shown && !desk->settling && now < desk->wake_at;
    desk->wake_at = HUGE_VAL;
    if (desk->settling) desk->settling--;
    gui_request request = gui_take_events();
    bool is_held = gui_now.buttons[0] || gui_now.buttons[1] || gui_now.buttons[2];
    desk->is_only_hovering = was_at_rest && desk->had_only_motion && !is_held;
    gui_now.is_lent = desk->devices != NULL;
    desk->last_devices = desk->devices;
    desk->devices = NULL;
    desk->wants_mouse = false;
    desk->is_shown = should_show(now);
    measure();
    gui_begin_report();
    gui_begin_widgets();
    return request;
}

bool gui_is_shown(void) {
    return gui_desk.is_shown;
}

bool gui_is_only_hovering(void) {
    return gui_desk.is_only_hovering;
}

// Tests place the mouse, and so it is never taken from them.
static void hold_mouse(void) {
    gui_desktop *desk = &gui_desk;
    const wu_devices *game = desk->devices;
    bool wanted = desk->wants_mouse || (game && game->wants_mouse && !game->lends_mouse);
    wanted &= !desk->report && SDL_GetKeyboardFocus() != NULL;
    if (wanted == desk->has_mouse) return;
    desk->has_mouse = wanted;
    SDL_SetRelativeMouseMode(wanted ? SDL_TRUE : SDL_FALSE);
    if (!wanted)
        SDL_WarpMouseInWindow(desk->window->handle, (int)(gui_now.at.x / desk->points_per_unit),
                              (int)(gui_now.at.y / desk->points_per_unit));
}

void gui_end_frame(void) {
    gui_desktop *desk = &gui_desk;
    int cursor = gui_end_widgets(desk->is_shown);
    if (cursor != desk->cursor && desk->cursors[cursor]) SDL_SetCursor(desk->cursors[cursor]);
    desk->cursor = cursor;
    if (desk->last_devices && desk->last_devices != desk->devices)
        wu_devices_release_all(desk->last_devices);
    if (desk->devices) wu_window_turn_motors(desk->window, desk->devices);
    hold_mouse();
    if (desk->is_shown) {
        wu_window_swap(desk->window);
        desk->shown_at = gui_seconds();
        desk->must_show &= desk->settling > 0;
    } else gui_wake_in(desk->report && !desk->must_show ? 0.31 : 0);
    if (desk->had_events) gui_wake_in(0.1); // some things answer the mouse a frame late
    if (!desk->settling && !desk->must_show) desk->settled_marks = desk->marks;
    if (desk->report)
        gui_write_report(desk->report, ++desk->frames, desk->events, desk->settled_marks);
}
