// Which keys, buttons, sticks and parts of a touch screen drive each action. In game.json a binding
// is text such as "key:space", "pad:a" or "p2.key:w"; docs/input.md lists the names.
#ifndef WU_WORLD_BINDINGS_H
#define WU_WORLD_BINDINGS_H

#include "windup/world.h"

// A key's number is its USB usage, which names a place on the keyboard, whatever is printed there.
enum { WU_KEY_A = 4, WU_KEY_ESCAPE = 41, WU_KEY_SPACE = 44, WU_KEYS = 256 };
enum { WU_KEY_RIGHT = 79, WU_KEY_LEFT, WU_KEY_DOWN, WU_KEY_UP };
enum { WU_KEY_ENTER = 40, WU_KEY_BACKSPACE = 42, WU_KEY_F1 = 58, WU_KEY_KEYPAD_ENTER = 88 };
enum { WU_KEY_HOME = 74, WU_KEY_PAGE_UP, WU_KEY_DELETE, WU_KEY_END, WU_KEY_PAGE_DOWN };
// The keys that a layout may print something else on are all below this.
enum { WU_LETTER_KEYS = 57 };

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

typedef struct wu_controls {
    wu_list bindings[WU_MOST_ACTIONS]; // of wu_binding
    int players;                       // with 1, every controller drives the first player
    wu_list rebindable;                // of int32_t: the actions that the player is offered
} wu_controls;

// Whose names are printed on a controller's buttons.
typedef enum { WU_NO_PAD, WU_XBOX, WU_PLAYSTATION, WU_NINTENDO, WU_PAD_FAMILIES } wu_pad_family;

extern const char *const wu_device_names[WU_DEVICE_KINDS];
extern const wu_type wu_binding_type, wu_bindings_type, wu_pad_family_type;

// As game.json spells it after the colon. NULL for a control that cannot be bound.
const char *wu_control_name(int device, int control);
// The character that a key has on a US keyboard, as a capital; or 0.
char wu_us_letter(int key);

// Empty for all but the stock actions.
wu_list wu_stock_bindings(int action);
// For one player, with nothing to rebind.
wu_controls wu_stock_controls(void);

// Those of game.json, which must outlive the world.
void wu_set_game_controls(wu_world *world, const wu_controls *controls);
wu_controls wu_game_controls(const wu_world *world);

#endif
