// Controllers. Each takes the first free place when it is plugged in, and keeps it while it stays.
#include "platform/sdl_window.h"

enum { LONGEST_UNATTENDED_RUMBLE = 250 }; // milliseconds

static int control_of(int button) {
    switch (button) {
    case SDL_CONTROLLER_BUTTON_A: return WU_PAD_A;
    case SDL_CONTROLLER_BUTTON_B: return WU_PAD_B;
    case SDL_CONTROLLER_BUTTON_X: return WU_PAD_X;
    case SDL_CONTROLLER_BUTTON_Y: return WU_PAD_Y;
    case SDL_CONTROLLER_BUTTON_BACK: return WU_PAD_BACK;
    case SDL_CONTROLLER_BUTTON_START: return WU_PAD_START;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return WU_PAD_LEFT_SHOULDER;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return WU_PAD_RIGHT_SHOULDER;
    case SDL_CONTROLLER_BUTTON_LEFTSTICK: return WU_PAD_LEFT_STICK_PRESS;
    case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return WU_PAD_RIGHT_STICK_PRESS;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return WU_PAD_CROSS + WU_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return WU_PAD_CROSS + WU_RIGHT;
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return WU_PAD_CROSS + WU_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return WU_PAD_CROSS + WU_DOWN;
    default: return -1;
    }
}

// -1 for a controller that has no place.
static int place_of(const wu_window *window, SDL_JoystickID id) {
    for (int pad = 0; pad < WU_PLAYERS; pad++) {
        SDL_GameController *controller = window->pads[pad].controller;
        if (controller && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller)) == id)
            return pad;
    }
    return -1;
}

static wu_pad_family family_of(SDL_GameController *controller) {
    enum { SONY = 0x054C, NINTENDO = 0x057E };
    SDL_GameControllerType type = SDL_GameControllerGetType(controller);
    int maker = SDL_GameControllerGetVendor(controller);
    if (maker == SONY || type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
        type == SDL_CONTROLLER_TYPE_PS5)
        return WU_PLAYSTATION;
    return maker == NINTENDO || type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ? WU_NINTENDO
                                                                                : WU_XBOX;
}

// Looks at all of them, since one that found no place earlier may find one now.
static void fill_places(wu_window *window, wu_devices *devices) {
    for (int pad = 0; pad < WU_PLAYERS; pad++)
        for (int i = 0; !window->pads[pad].controller && i < SDL_NumJoysticks(); i++) {
            if (!SDL_IsGameController(i) ||
                place_of(window, SDL_JoystickGetDeviceInstanceID(i)) >= 0)
                continue;
            SDL_GameController *controller = SDL_GameControllerOpen(i);
            window->pads[pad].controller = controller;
            if (controller) wu_devices_plug(devices, pad, family_of(controller));
        }
}

static void unplug(wu_window *window, wu_devices *devices, int pad) {
    if (pad < 0) return;
    SDL_GameControllerClose(window->pads[pad].controller);
    SDL_zero(window->pads[pad]);
    wu_devices_unplug(devices, pad);
    fill_places(window, devices);
}

static void move_axis(wu_window *window, wu_devices *devices,
                      const SDL_ControllerAxisEvent *event) {
    int pad = place_of(window, event->which), axis = event->axis;
    if (pad < 0 || axis >= SDL_CONTROLLER_AXIS_MAX) return;
    float *axes = window->pads[pad].axes;
    axes[axis] = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    if (axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT)
        wu_devices_pad(devices, pad, WU_PAD_LEFT_TRIGGER, axes[axis]);
    else if (axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT)
        wu_devices_pad(devices, pad, WU_PAD_RIGHT_TRIGGER, axes[axis]);
    else if (axis == SDL_CONTROLLER_AXIS_LEFTX || axis == SDL_CONTROLLER_AXIS_LEFTY)
        wu_devices_stick(devices, pad, WU_PAD_LEFT_STICK, axes[SDL_CONTROLLER_AXIS_LEFTX],
                         axes[SDL_CONTROLLER_AXIS_LEFTY]);
    else
        wu_devices_stick(devices, pad, WU_PAD_RIGHT_STICK, axes[SDL_CONTROLLER_AXIS_RIGHTX],
                         axes[SDL_CONTROLLER_AXIS_RIGHTY]);
}

void wu_window_turn_motors(wu_window *window, const wu_devices *devices) {
    for (int pad = 0; pad < WU_PLAYERS; pad++) {
        wu_rumble now = wu_devices_motors(devices, pad);
        // The time is only for when no frame comes to end it.
        if (window->pads[pad].controller && (now.ticks || window->pads[pad].rumbling))
            SDL_GameControllerRumble(window->pads[pad].controller,
                                     (Uint16)(now.strong * UINT16_MAX),
                                     (Uint16)(now.weak * UINT16_MAX), LONGEST_UNATTENDED_RUMBLE);
        window->pads[pad].rumbling = now.ticks > 0;
    }
}

void wu_window_pad_event(wu_window *window, wu_devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: fill_places(window, devices); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(window, devices, place_of(window, event->cdevice.which));
        break;
    case SDL_CONTROLLERAXISMOTION: move_axis(window, devices, &event->caxis); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        wu_devices_pad(devices, place_of(window, event->cbutton.which),
                       control_of(event->cbutton.button),
                       event->type == SDL_CONTROLLERBUTTONDOWN ? 1.0F : 0.0F);
        break;
    default: break;
    }
}
