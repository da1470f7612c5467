// Turns what devices do, whenever they do it, into one `wu_input` for each tick.
//
// Every press and release of an action is queued, and a tick takes at most one from each action. So
// a tap between two ticks is held for one tick, two taps stay two, and it does not matter whether a
// frame runs no tick or several.
#ifndef WU_PLAY_DEVICES_H
#define WU_PLAY_DEVICES_H

#include "world/bindings.h"

enum {
    WU_MOST_FINGERS = 10,
    WU_TYPED_QUEUE_SIZE = 1024,
    WU_MOST_RUMBLES = 8,
    WU_MOST_PLUGGINGS = 16
};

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
    float strong, weak; // the two motors, from 0 to 1
    int ticks;          // that are left
} wu_rumble;

typedef struct {
    wu_pad_family family; // WU_NO_PAD while the place is free
    uint8_t amounts[WU_PAD_CONTROLS];
    uint32_t swallowed; // a bit for each control that does nothing until it is let go
    struct {
        float x, y;
    } sticks[2];
    wu_rumble rumbles[WU_MOST_RUMBLES];
} wu_pad;

// A controller has come or gone.
typedef struct {
    int player; // -1 if the game has none for it
    wu_pad_family family;
    bool plugged, was_in_use;
} wu_plugging;

typedef struct {
    wu_controls controls;
    int width, height; // of the game's screen
    uint8_t keys[WU_KEYS], mouse[WU_MOUSE_CONTROLS], touch[WU_TOUCH_CONTROLS];
    wu_pad pads[WU_PLAYERS];
    float dead_zone;
    wu_finger fingers[WU_MOST_FINGERS];
    wu_action_state actions[WU_PLAYERS][WU_MOST_ACTIONS];
    uint8_t last_used[WU_PLAYERS], last_pad[WU_PLAYERS];
    struct {
        int16_t x, y;
    } pointer, click, rest; // `rest` is where the mouse lay when another device was last used
    struct {
        int64_t x, y;
    } moved; // a captured mouse, since the last tick
    bool has_pointed;
    bool clicked; // since the last tick, which then sees the pointer where the click was
    char typed[WU_TYPED_QUEUE_SIZE];

    // The rest is between the window and the run: see device_service.h.
    bool listening, has_caught; // while it listens, presses are caught and drive no action
    wu_binding caught;
    wu_plugging pluggings[WU_MOST_PLUGGINGS];
    int plugging_count;
    uint8_t letters[WU_LETTER_KEYS];      // in Latin-1, where the layout differs from the US one
    bool full_screen, full_screen_option; // as the window is to be, and as the game last had it
    bool wants_mouse, lends_mouse;        // the game looks round with it; but a tool has it for now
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
// While the mouse is captured, in place of that: by how many of its counts it has moved.
void wu_devices_move_mouse(wu_devices *devices, int x, int y);
void wu_devices_mouse(wu_devices *devices, int button, bool down);
void wu_devices_touch(wu_devices *devices, int64_t finger, float x, float y);
void wu_devices_lift(wu_devices *devices, int64_t finger);
void wu_devices_pad(wu_devices *devices, int pad, int control, float pressure);
void wu_devices_stick(wu_devices *devices, int pad, int stick, float x, float y);
void wu_devices_plug(wu_devices *devices, int pad, wu_pad_family family);
void wu_devices_unplug(wu_devices *devices, int pad);
void wu_devices_release_all(wu_devices *devices);

// The share of a stick's travel that counts as none.
void wu_devices_set_dead_zone(wu_devices *devices, float share);
// The controller that the player used last, or else any of theirs, or else -1.
int wu_devices_pad_of(const wu_devices *devices, int player);

// Shakes the player's controller, if that is what they are using.
void wu_devices_rumble(wu_devices *devices, int player, wu_rumble rumble);
// How hard each motor should turn now: the most that any rumble asks of it.
wu_rumble wu_devices_motors(const wu_devices *devices, int pad);

// Call once for each tick.
wu_input wu_devices_next(wu_devices *devices);

#endif
