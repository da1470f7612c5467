// SDL's events, dealt out to frames; and keys by their names.
#include "editor/toolkit/desktop.h"

int gui_scancode_of(int key_number) {
    static const SDL_Scancode keys[] = {
        SDL_SCANCODE_TAB,   SDL_SCANCODE_LEFT,   SDL_SCANCODE_RIGHT,    SDL_SCANCODE_UP,
        SDL_SCANCODE_DOWN,  SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN, SDL_SCANCODE_HOME,
        SDL_SCANCODE_END,   SDL_SCANCODE_INSERT, SDL_SCANCODE_DELETE,   SDL_SCANCODE_BACKSPACE,
        SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE,   SDL_SCANCODE_KP_ENTER};
    static const SDL_Keycode letters[] = {SDLK_a, SDLK_c, SDLK_v, SDLK_x, SDLK_y, SDLK_z};
    if (key_number < WU_COUNT(keys)) return keys[key_number];
    key_number -= WU_COUNT(keys);
    if (key_number >= WU_COUNT(letters)) return -1;
    SDL_Scancode found = SDL_GetScancodeFromKey(letters[key_number]);
    return found ? (int)found : SDL_SCANCODE_A + letters[key_number] - SDLK_a;
}

static bool skip(const char **text, const char *start) {
    bool starts = !strncmp(*text, start, strlen(start));
    if (starts) *text += strlen(start);
    return starts;
}

bool gui_pressed_anywhere(const char *shortcut) {
    if (!gui_now.pressed || !shortcut) return false;
    bool control = false, shift = false, alt = false;
    for (int i = 0; i < 3; i++) {
        control |= skip(&shortcut, "Ctrl+");
        shift |= skip(&shortcut, "Shift+");
        alt |= skip(&shortcut, "Alt+");
    }
    SDL_Keycode key = wu_equal(shortcut, "Enter") ? SDLK_RETURN : SDL_GetKeyFromName(shortcut);
    return key == gui_now.pressed && control == gui_now.control && alt == gui_now.alt &&
           (shift == gui_now.shift || key == SDLK_PLUS);
}

bool gui_pressed(const char *shortcut) {
    return gui_pressed_anywhere(shortcut) && !gui_is_typing();
}

void gui_take_key(void) {
    gui_now.pressed = 0;
}

bool gui_held(const char *key) {
    return !gui_is_typing() && gui_now.keys[SDL_GetScancodeFromName(key)];
}

// Digits go by their places, and so do the letters of scripts other than the Latin one.
static SDL_Keycode name_of(SDL_Keysym key) {
    if (key.sym == SDLK_KP_ENTER) return SDLK_RETURN;
    if (key.sym == SDLK_KP_PLUS) return SDLK_EQUALS;
    if (key.sym == SDLK_KP_MINUS) return SDLK_MINUS;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0)
        return "1234567890"[key.scancode - SDL_SCANCODE_1];
    bool is_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return is_letter && key.sym > 0xFF ? SDLK_a + (int)key.scancode - SDL_SCANCODE_A : key.sym;
}

// A test follows its input with Pause, or with Print if it wants a picture, and waits until the
// report counts that mark.
static bool take_mark(const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    if (!gui_desk.report || (key != SDL_SCANCODE_PAUSE && key != SDL_SCANCODE_PRINTSCREEN))
        return false;
    if (event->type == SDL_KEYUP || event->repeat) return true;
    gui_desk.marks++;
    gui_desk.must_show |= key == SDL_SCANCODE_PRINTSCREEN;
    gui_now.forgets_clicks = true;
    return true;
}

static void take_key(const SDL_KeyboardEvent *event) {
    bool down = event->type == SDL_KEYDOWN;
    int key = (int)event->keysym.scancode;
    gui_now.control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    gui_now.shift = event->keysym.mod & KMOD_SHIFT;
    gui_now.alt = event->keysym.mod & KMOD_LALT;
    if (key > 0 && key < GUI_KEYS) gui_now.keys[key] = down;
    if (down) gui_now.pressed = name_of(event->keysym);
    wu_devices *devices = gui_desk.devices;
    if (!devices) return;
    if (down && key == SDL_SCANCODE_BACKSPACE) wu_devices_type(devices, "\b");
    if (!event->repeat) wu_devices_key(devices, key, down);
}

static void take_motion(const SDL_MouseMotionEvent *event) {
    float points = gui_desk.points_per_unit;
    wu_pair at = {(float)event->x * points, (float)event->y * points};
    wu_devices *devices = gui_desk.devices;
    if (gui_desk.has_mouse) {
        gui_now.moved.x += (float)event->xrel * points;
        gui_now.moved.y += (float)event->yrel * points;
        if (devices) wu_devices_move_mouse(devices, event->xrel, event->yrel);
        return;
    }
    if (gui_now.at.x > -1e6F) {
        gui_now.moved.x += at.x - gui_now.at.x;
        gui_now.moved.y += at.y - gui_now.at.y;
    }
    gui_now.at = at;
    gui_box screen = gui_desk.screen;
    if (devices && screen.width > 0 && screen.height > 0)
        wu_devices_point(devices, (at.x - screen.x) / screen.width * (float)devices->width,
                         (at.y - screen.y) / screen.height * (float)devices->height);
}

static bool is_for_the_game(void) {
    return gui_desk.devices && (gui_desk.has_mouse || gui_is_in(gui_desk.screen, gui_now.at));
}

static void take_button(const SDL_MouseButtonEvent *event) {
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    if (event->button == SDL_BUTTON_LEFT) gui_now.buttons[GUI_LEFT] = down;
    if (event->button == SDL_BUTTON_RIGHT) gui_now.buttons[GUI_RIGHT] = down;
    if (event->button == SDL_BUTTON_MIDDLE) gui_now.buttons[GUI_MIDDLE] = down;
    if (down ? is_for_the_game() : gui_desk.devices != NULL)
        wu_devices_mouse(gui_desk.devices, event->button - SDL_BUTTON_LEFT, down);
}

static void take_wheel(const SDL_MouseWheelEvent *event) {
    gui_now.wheel.x -= (float)event->x;
    gui_now.wheel.y += (float)event->y;
    if (!event->y || !is_for_the_game()) return;
    int button = event->y > 0 ? WU_MOUSE_WHEEL_UP : WU_MOUSE_WHEEL_DOWN;
    wu_devices_mouse(gui_desk.devices, button, true);
    wu_devices_mouse(gui_desk.devices, button, false);
}

static void take_window_event(const SDL_WindowEvent *event, gui_request *request) {
    if (event->event == SDL_WINDOWEVENT_CLOSE) *request = GUI_CLOSED_BY_HAND;
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        memset(gui_now.keys, 0, sizeof gui_now.keys);
        gui_now.control = gui_now.shift = gui_now.alt = false;
        if (gui_desk.devices) wu_devices_release_all(gui_desk.devices);
    }
    bool held = gui_now.buttons[0] || gui_now.buttons[1] || gui_now.buttons[2];
    if (event->event == SDL_WINDOWEVENT_LEAVE && !held && !gui_desk.has_mouse)
        gui_now.at = (wu_pair){-1e7F, -1e7F};
}

static bool is_press_or_release(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN || event->type == SDL_KEYUP ||
           event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
}

static void take(const SDL_Event *event, gui_request *request) {
    switch (event->type) {
    case SDL_QUIT: *request = GUI_TOLD_TO_END; break; // by a signal
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!take_mark(&event->key)) take_key(&event->key);
        break;
    case SDL_TEXTINPUT:
        SDL_strlcat(gui_now.typed, event->text.text, sizeof gui_now.typed);
        if (gui_desk.devices) wu_devices_type(gui_desk.devices, event->text.text);
        break;
    case SDL_MOUSEMOTION: take_motion(&event->motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: take_button(&event->button); break;
    case SDL_MOUSEWHEEL: take_wheel(&event->wheel); break;
    case SDL_WINDOWEVENT: take_window_event(&event->window, request); break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        if (gui_desk.pad_keeper) wu_window_pad_event(gui_desk.window, gui_desk.pad_keeper, event);
        break;
    default:
        if (gui_desk.devices) wu_window_pad_event(gui_desk.window, gui_desk.devices, event);
    }
}

// A press waits for a frame of its own, so that what is under the mouse is known by then. Only the
// text that a key types goes with it.
gui_request gui_take_events(void) {
    gui_desktop *desk = &gui_desk;
    gui_request request = GUI_GO_ON;
    gui_now.moved = gui_now.wheel = (wu_pair){0};
    gui_now.pressed = 0;
    gui_now.typed[0] = 0;
    gui_now.forgets_clicks = desk->had_events = desk->had_only_motion = false;
    if (desk->rest) {
        desk->rest--;
        return request;
    }
    bool has_any = false, has_press = false;
    while (desk->has_waiting || SDL_PollEvent(&desk->waiting)) {
        const SDL_Event *event = &desk->waiting;
        bool is_press = is_press_or_release(event);
        desk->has_waiting = (is_press && has_any) || (has_press && event->type != SDL_TEXTINPUT);
        if (desk->has_waiting) break;
        take(event, &request);
        desk->events++;
        desk->had_only_motion =
            event->type == SDL_MOUSEMOTION && (desk->had_only_motion || !has_any);
        has_any = true;
        has_press |= is_press;
    }
    desk->had_events = has_any;
    if (!has_press) return request;
    desk->used_at = gui_seconds();
    desk->settling = desk->devices && !desk->report ? 0 : 2;
    desk->rest = !gui_now.typed[0] && !desk->devices;
    return request;
}
