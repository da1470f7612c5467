// Which keys, buttons, sticks and parts of a touch screen drive each action. In game.json a binding
// is text such as "key:space", "pad:a" or "p2.key:w"; docs/input.md lists the names.
#ifndef WU_PLAY_BINDINGS_H
#define WU_PLAY_BINDINGS_H

#include "windup/input.h"
#include "windup/types.h"

// A key's number is its USB usage, which names a place on the keyboard, whatever is printed there.
enum { WU_KEY_A = 4, WU_KEY_ESCAPE = 41, WU_KEY_SPACE = 44, WU_KEYS = 256 };
enum { WU_KEY_RIGHT = 79, WU_KEY_LEFT, WU_KEY_DOWN, WU_KEY_UP };
enum { WU_KEY_ENTER = 40, WU_KEY_BACKSPACE = 42, WU_KEY_F1 = 58, WU_KEY_KEYPAD_ENTER = 88 };
enum { WU_KEY_HOME = 74, WU_KEY_DELETE = 76, WU_KEY_END };

typedef enum { WU_KEY_RELEASED, WU_KEY_PRESSED, WU_KEY_REPEATED } wu_key_change;

enum {
    WU_MOUSE_LEFT,
    WU_MOUSE_MIDDLE,
    WU_MOUSE_RIGHT,
    WU_MOUSE_BACK,
    WU_MOUSE_FORWARD,
    WU_MOUSE_WHEEL_UP,
    WU_MOUSE_WHEEL_DOWN,
    WU_MOUSE_CONTROLS
};

// Four directions in a row are always in the order of the stock actions: left, right, up, down.
enum {
    WU_PAD_A,
    WU_PAD_B,
    WU_PAD_X,
    WU_PAD_Y,
    WU_PAD_BACK,
    WU_PAD_START,
    WU_PAD_LEFT_SHOULDER,
    WU_PAD_RIGHT_SHOULDER,
    WU_PAD_LEFT_STICK_PRESS,
    WU_PAD_RIGHT_STICK_PRESS,
    WU_PAD_LEFT_TRIGGER,
    WU_PAD_RIGHT_TRIGGER,
    WU_PAD_CROSS,
    WU_PAD_LEFT_STICK = WU_PAD_CROSS + 4,
    WU_PAD_RIGHT_STICK = WU_PAD_LEFT_STICK + 4,
    WU_PAD_CONTROLS = WU_PAD_RIGHT_STICK + 4
};

enum {
    WU_TOUCH_ANY,
    WU_TOUCH_HALF,
    WU_TOUCH_QUARTER = WU_TOUCH_HALF + 4, // in reading order
    WU_TOUCH_STICK = WU_TOUCH_QUARTER + 4,
    WU_TOUCH_CONTROLS = WU_TOUCH_STICK + 4
};

typedef struct {
    uint8_t device;  // WU_KEYBOARD, ...
    uint8_t control; // one of that device's, from above
    uint8_t player;  // from 1. 0 is the first player, or for a controller whoever holds it
} wu_binding;

typedef struct {
    wu_list bindings[WU_MOST_ACTIONS]; // of wu_binding
    int players;                       // with 1, every controller drives the first player
} wu_controls;

// A list of bindings.
extern const wu_type wu_bindings_type;

// Empty for all but the stock actions.
wu_list wu_stock_bindings(int action);

// Whether the game itself has given this control to an action.
bool wu_is_bound(const wu_controls *controls, int device, int control);

#endif
