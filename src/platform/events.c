// The window's own events, and those of keyboard, mouse and touch screen.
#include "platform/sdl_window.h"

_Static_assert((int)SDL_SCANCODE_A == WU_KEY_A && (int)SDL_SCANCODE_UP == WU_KEY_UP,
               "SDL's scancodes are USB usages");
_Static_assert(SDL_BUTTON_X2 - SDL_BUTTON_LEFT == WU_MOUSE_FORWARD, "buttons are in SDL's order");

// From shares of the window's width and height to pixels of the game's screen.
static SDL_FPoint on_screen(const wu_window *window, double across, double down) {
    wu_letterbox box = wu_window_letterbox(window);
    double x = (across * box.width - box.screen.x) * window->screen_width / box.screen.width;
    double y = (down * box.height - box.screen.y) * window->screen_height / box.screen.height;
    return (SDL_FPoint){(float)x, (float)y};
}

static void point(const wu_window *window, wu_devices *devices, int x, int y) {
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    SDL_FPoint at = on_screen(window, (x + 0.5) / width, (y + 0.5) / height);
    wu_devices_point(devices, at.x, at.y);
}

static void touch(const wu_window *window, wu_devices *devices, const SDL_TouchFingerEvent *event) {
    // A laptop's touchpad reports fingers too, but they are not on the screen.
    if (SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
    SDL_FPoint at = on_screen(window, event->x, event->y);
    if (event->type == SDL_FINGERUP) wu_devices_lift(devices, event->fingerId);
    else wu_devices_touch(devices, event->fingerId, at.x, at.y);
}

static void turn_wheel(wu_devices *devices, int notches) {
    int button = notches > 0 ? WU_MOUSE_WHEEL_UP : WU_MOUSE_WHEEL_DOWN;
    for (int64_t i = 0; i < wu_abs(notches); i++) {
        wu_devices_mouse(devices, button, true);
        wu_devices_mouse(devices, button, false);
    }
}

// Keyboards for other scripts have the US letters printed on them too, and digits keep their names.
static void read_layout(wu_devices *devices) {
    for (int key = 0; key < WU_LETTER_KEYS; key++) {
        SDL_Keycode letter = SDL_GetKeyFromScancode((SDL_Scancode)key);
        if ((letter >= 'a' && letter <= 'z') || (letter >= 0xE0 && letter < 0xFF && letter != 0xF7))
            letter -= 'a' - 'A';
        bool printed = (letter > ' ' && letter < 0x7F) || (letter > 0xA0 && letter <= 0xFF);
        char usual = wu_us_letter(key);
        bool differs = printed && usual && !SDL_isdigit(usual) && letter != usual;
        devices->letters[key] = differs ? (uint8_t)letter : 0;
    }
}

// False to quit.
static bool press_key(const wu_window *window, wu_devices *devices,
                      const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    if (key == SDL_SCANCODE_BACKSPACE) wu_devices_type(devices, "\b");
    if (event->repeat) return true;
    bool enter = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
    if (key == SDL_SCANCODE_F11 || (enter && event->keysym.mod & KMOD_ALT))
        devices->full_screen = !devices->full_screen;
    else wu_devices_key(devices, (int)key, true);
    return key != SDL_SCANCODE_ESCAPE || !window->escape_quits;
}

static bool is_filtered_out(const wu_window *window, const SDL_Event *event) {
    const wu_key_filter *filter = window->filter;
    if (!filter) return false;
    if (event->type == SDL_TEXTINPUT) return filter->type(window->filter_context, event->text.text);
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) return false;
    wu_key_change down = event->key.repeat ? WU_KEY_REPEATED : WU_KEY_PRESSED;
    return filter->key(window->filter_context, (int)event->key.keysym.scancode,
                       event->type == SDL_KEYUP ? WU_KEY_RELEASED : down);
}

// False to quit.
static bool pass_on(wu_window *window, wu_devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: return false; // also SIGINT and SIGTERM
    case SDL_KEYDOWN: return press_key(window, devices, &event->key);
    case SDL_KEYMAPCHANGED: read_layout(devices); break;
    case SDL_KEYUP: wu_devices_key(devices, (int)event->key.keysym.scancode, false); break;
    case SDL_TEXTINPUT: wu_devices_type(devices, event->text.text); break;
    case SDL_MOUSEMOTION:
        if (window->has_mouse)
            wu_devices_move_mouse(devices, event->motion.xrel, event->motion.yrel);
        else point(window, devices, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEWHEEL: turn_wheel(devices, event->wheel.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (!window->has_mouse) point(window, devices, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_X2)
            wu_devices_mouse(devices, event->button.button - SDL_BUTTON_LEFT,
                             event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: touch(window, devices, &event->tfinger); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) wu_devices_release_all(devices);
        window->unfocused |= event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        window->unfocused &= event->window.event != SDL_WINDOWEVENT_FOCUS_GAINED;
        window->closed_by_hand |= event->window.event == SDL_WINDOWEVENT_CLOSE;
        wu_window_find_refresh_rate(window);
        break;
    default: wu_window_pad_event(window, devices, event);
    }
    return true;
}

bool wu_window_poll(wu_window *window, wu_devices *devices) {
    // Looking for controllers can take longer than all else before the first frame. If it fails,
    // the other devices still work.
    if (window->shown && !window->pads_started) {
        read_layout(devices);
        // Else Nintendo's buttons would come by their letters, and not by their places.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        window->pads_started = true;
    }
    bool open = true;
    window->closed_by_hand = false;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!is_filtered_out(window, &event)) open &= pass_on(window, devices, &event);
    return open;
}

bool wu_window_closed_by_hand(const wu_window *window) {
    return window->closed_by_hand;
}
