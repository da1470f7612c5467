// Turns what devices do, whenever they do it, into one `wu_input` for each tick.
//
// Every press and release of an action is queued, and a tick takes at most one from each action. So
// a tap between two ticks is held for one tick, two taps stay two, and it does not matter whether a
// frame runs no tick or several.
#ifndef WU_PLAY_DEVICES_H
#define WU_PLAY_DEVICES_H

#include "play/bindings.h"

enum { WU_MOST_FINGERS = 10, WU_TYPED_QUEUE_SIZE = 1024 };

typedef struct {
    uint8_t now;     // what the devices say
    uint8_t peak;    // the most that they have said of the presses that wait
    uint8_t waiting; // presses and releases that no tick has seen yet
} wu_action_state;

typedef struct {
    int64_t id;
    float x, y, stick_x, stick_y; // where it is, and the middle of its stick
    bool down, steers;
} wu_finger;

typedef struct {
    wu_controls controls;
    int width, height; // of the game's screen
    uint8_t keys[WU_KEYS], mouse[WU_MOUSE_CONTROLS], touch[WU_TOUCH_CONTROLS];
    uint8_t pads[WU_PLAYERS][WU_PAD_CONTROLS];
    wu_finger fingers[WU_MOST_FINGERS];
    wu_action_state actions[WU_PLAYERS][WU_MOST_ACTIONS];
    uint8_t last_used[WU_PLAYERS];
    struct {
        int16_t x, y;
    } pointer, click;
    bool clicked; // since the last tick, which then sees the pointer where the click was
    char typed[WU_TYPED_QUEUE_SIZE];
} wu_devices;

// The lists of bindings must outlive the devices. NULL gives the stock ones.
void wu_devices_start(wu_devices *devices, const wu_controls *controls, int width, int height);
// Goes on with other bindings or another screen. What is held stays so.
void wu_devices_change(wu_devices *devices, const wu_controls *controls, int width, int height);

// Numbers that are out of range are passed over. Places are in pixels of the game's screen, and may
// lie outside it. Controllers count from 0; a stick's axes go from -1 to 1, and a trigger from 0.
void wu_devices_key(wu_devices *devices, int key, bool down);
void wu_devices_type(wu_devices *devices, const char *utf8);
void wu_devices_point(wu_devices *devices, float x, float y);
void wu_devices_mouse(wu_devices *devices, int button, bool down);
void wu_devices_touch(wu_devices *devices, int64_t finger, float x, float y);
void wu_devices_lift(wu_devices *devices, int64_t finger);
void wu_devices_pad(wu_devices *devices, int pad, int control, float pressure);
void wu_devices_stick(wu_devices *devices, int pad, int stick, float x, float y);
void wu_devices_unplug(wu_devices *devices, int pad);
void wu_devices_release_all(wu_devices *devices);

// Call once for each tick.
wu_input wu_devices_next(wu_devices *devices);

#endif
