// Everything that reaches the simulation from outside, for one tick. A replay is a list of these.
#ifndef WINDUP_INPUT_H
#define WINDUP_INPUT_H

#include "windup/basics.h"

enum {
    WU_PLAYERS = 4,
    WU_MOST_ACTIONS = 32,
    WU_FULL = 100,      // the amount of a key that is down, or of a stick at its edge
    WU_HELD_FROM = 50,  // an action counts as held from this amount
    WU_TYPED_SIZE = 32, // bytes of text in one tick, with the closing zero
};

// Every game has these actions. Those that game.json adds come after them.
enum {
    WU_LEFT,
    WU_RIGHT,
    WU_UP,
    WU_DOWN,
    WU_JUMP,
    WU_CONFIRM,
    WU_CANCEL,
    WU_MENU,
    WU_CLICK,
    WU_SCROLL_UP,
    WU_SCROLL_DOWN,
    WU_STOCK_ACTIONS
};

enum { WU_KEYBOARD, WU_MOUSE, WU_TOUCH, WU_CONTROLLER, WU_DEVICE_KINDS };

// Has no padding, and `typed` is filled up with zeros, so memcmp compares two.
typedef struct {
    uint8_t amounts[WU_PLAYERS][WU_MOST_ACTIONS]; // 0 to WU_FULL
    uint8_t devices[WU_PLAYERS];                  // the kind that each player used last
    int16_t pointer_x, pointer_y;                 // in pixels of the game's screen
    int16_t mouse_x, mouse_y;  // how far a captured mouse has moved right and down, in its counts
    char typed[WU_TYPED_SIZE]; // UTF-8; a backspace is '\b'
} wu_input;

#endif
