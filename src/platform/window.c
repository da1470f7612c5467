#include "platform/sdl_window.h"

#include "base/text.h"

#include <stdlib.h>

static bool is_set(const char *variable) {
    const char *value = SDL_getenv(variable);
    return value && *value;
}

static bool start_unseen_video(wu_problems *problems) {
    // Nothing polls for the quit event that SDL would make of a signal.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Mesa warns of each graphics card that it tries before it falls back to software.
    SDL_setenv("EGL_LOG_LEVEL", "fatal", 0);
    // Where SDL was built without the offscreen driver, a hidden window does as well.
    if (SDL_VideoInit("offscreen") == 0 || SDL_VideoInit(NULL) == 0) return true;
    return wu_error(problems, (wu_place){0}, "no-opengl",
                    "there is nothing to draw a picture with (%s); install Mesa's EGL driver",
                    SDL_GetError());
}

static bool start_video(wu_problems *problems) {
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    bool chosen = is_set("SDL_VIDEODRIVER");
    const char *driver = NULL;
#ifdef __linux__
    // Only the bare console is left, and Wayland's library would print a complaint on the way.
    if (!chosen && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) driver = "KMSDRM";
#endif
    if (SDL_VideoInit(driver) == 0) {
        // SDL's last resort is a window that nobody can see or close.
        const char *found = SDL_GetCurrentVideoDriver();
        if (chosen || !(wu_equal(found, "offscreen") || wu_equal(found, "dummy"))) return true;
    }
    return wu_error(problems, (wu_place){0}, "no-display",
                    "there is no display to open a window on; use --headless or --screenshot");
}

// As large a multiple as leaves room for the title bar and for some of the desktop.
static wu_rect first_size(const wu_window_desc *desc) {
    SDL_Rect desktop;
    if (desc->unseen || SDL_GetDisplayUsableBounds(0, &desktop) != 0)
        return (wu_rect){0, 0, desc->width, desc->height};
    bool fits = desc->width <= desktop.w && desc->height <= desktop.h;
    wu_rect size =
        wu_letterbox_of(desc->width, desc->height, desktop.w * 7 / 8, desktop.h * 7 / 8).screen;
    return fits && size.width < desc->width ? (wu_rect){0, 0, desc->width, desc->height} : size;
}

static bool open_context(wu_window *window, const wu_window_desc *desc, wu_problems *problems) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    wu_rect size = first_size(desc);
    Uint32 flags =
        desc->unseen ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->handle = SDL_CreateWindow(desc->title ? desc->title : "Windup", SDL_WINDOWPOS_CENTERED,
                                      SDL_WINDOWPOS_CENTERED, size.width, size.height,
                                      SDL_WINDOW_OPENGL | flags);
    if (window->handle) window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return wu_error(problems, (wu_place){0}, "no-opengl",
                        "OpenGL 3.3 is not available (%s); install or update the graphics driver",
                        SDL_GetError());
    if (!desc->unseen) SDL_GL_SetSwapInterval(desc->vsync);
    return true;
}

wu_window *wu_window_open(const wu_window_desc *desc, wu_problems *problems) {
    wu_window *window = wu_alloc(sizeof *window);
    window->screen_width = desc->width;
    window->screen_height = desc->height;
    window->escape_quits = desc->escape_quits;
    window->filter = desc->filter;
    window->filter_context = desc->context;
    bool started = desc->unseen ? start_unseen_video(problems) : start_video(problems);
    if (!started || !open_context(window, desc, problems)) {
        wu_window_close(window);
        return NULL;
    }
    wu_window_find_refresh_rate(window);
    return window;
}

void wu_window_close(wu_window *window) {
    if (!window) return;
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    SDL_VideoQuit();
    SDL_Quit(); // closes the controllers
    free(window);
}

void wu_window_change(wu_window *window, const char *title, int width, int height) {
    SDL_SetWindowTitle(window->handle, title);
    if (width == window->screen_width && height == window->screen_height) return;
    window->screen_width = width;
    window->screen_height = height;
    wu_rect size = first_size(&(wu_window_desc){title, width, height});
    SDL_SetWindowSize(window->handle, size.width, size.height);
}

// Where the mouse cannot be held, it still turns the view for as long as it is over the window.
static void hold_mouse(wu_window *window, bool holds) {
    if (holds != window->has_mouse) SDL_SetRelativeMouseMode(holds ? SDL_TRUE : SDL_FALSE);
    window->has_mouse = holds;
}

void wu_window_obey(wu_window *window, wu_devices *devices) {
    hold_mouse(window, devices->wants_mouse && !devices->lends_mouse && !window->unfocused);
    wu_window_turn_motors(window, devices);
    if (devices->full_screen == window->full_screen) return;
    Uint32 mode = devices->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    if (SDL_SetWindowFullscreen(window->handle, mode) == 0)
        window->full_screen = devices->full_screen;
    else devices->full_screen = window->full_screen;
}

void wu_window_swap(wu_window *window) {
    SDL_GL_SwapWindow(window->handle);
    window->shown = true;
}

wu_letterbox wu_window_letterbox(const wu_window *window) {
    int width, height;
    SDL_GL_GetDrawableSize(window->handle, &width, &height);
    return (window->fills ? wu_filled_letterbox : wu_letterbox_of)(
        window->screen_width, window->screen_height, width, height);
}

void wu_window_fill(wu_window *window, bool fills) {
    window->fills = fills;
}

void wu_window_find_refresh_rate(wu_window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    window->refresh_rate = known ? mode.refresh_rate : 0;
}

int wu_window_refresh_rate(const wu_window *window) {
    return window->refresh_rate;
}

void *wu_window_gl_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}

double wu_clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void wu_clock_sleep(double seconds) {
    if (seconds > 0) SDL_Delay((Uint32)SDL_floor(seconds * 1000 + 0.5));
}
