// What the simulation knows of the player's devices: the bindings in force, and what is printed on
// the keys and buttons. All that it knows has come in as input or as an answer.
#ifndef WU_BLOCKS_CONTROLLERS_H
#define WU_BLOCKS_CONTROLLERS_H

#include "world/bindings.h"
#include "world/world.h"

// Players count from 0 throughout.

typedef struct {
    uint8_t families[WU_PLAYERS];    // of each player's controller
    uint8_t letters[WU_LETTER_KEYS]; // in Latin-1, where the layout differs from the US one
    uint8_t sides[WU_PLAYERS];       // that prompts were last made for
} wu_hardware;

wu_hardware wu_hardware_of(const wu_world *world);

typedef struct {
    double strong, weak;
    int player, ticks;
} wu_rumble_request;

extern const char wu_rumble_request_kind[];

// On the game entity, once the player has changed a binding.
extern const wu_component wu_rebound_component;

// Those of game.json, with the player's changes.
wu_controls wu_controls_now(const wu_world *world);

// The mouse goes with the keyboard: this gives WU_KEYBOARD, WU_TOUCH or WU_CONTROLLER.
static inline int wu_side_of(int device) {
    return device == WU_MOUSE ? WU_KEYBOARD : device;
}

static inline bool wu_same_control(wu_binding a, wu_binding b) {
    return a.device == b.device && a.control == b.control;
}

bool wu_is_rebindable(const wu_controls *game, int action);
bool wu_has_control(wu_list bindings, wu_binding control);
// The player's first binding on that side, which prompts show and rebinding replaces; or NULL.
const wu_binding *wu_main_binding(wu_list bindings, int side, int player);

// Makes the control the action's main one on its side. False, with nothing changed, if the action
// is not rebindable or the menus could not be worked afterwards.
bool wu_rebind(wu_world *world, int action, int player, wu_binding control);
// Whether a `rebind` waits for a press.
bool wu_is_listening(const wu_world *world);
// Has prompts and lists of the bindings read again, after a change that lies outside `rebound`.
void wu_refresh_bindings(wu_world *world);

typedef struct {
    char text[64];
} wu_label;

// What is printed on a control; empty for NULL.
wu_label wu_label_of(const wu_world *world, const wu_binding *control, int player);
// Makes the words of {prompt:...} known to `check`, once the game's actions are.
#define WU_PROMPT_FAMILY "prompt"
void wu_declare_prompts(wu_registry *registry, int players);
// For an action or a group such as "move", on the device that the player used last. False if there
// is no such name.
bool wu_find_prompt(const wu_world *world, const char *name, int player, wu_label *label);

#endif
