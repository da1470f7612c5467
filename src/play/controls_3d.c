#include "play/controls_3d.h"

#include "data/registry.h"

enum { KEY_LEFT_SHIFT = 225, MOST_BINDINGS = 5 };

// clang-format off
#define KEY(letter) {WU_KEYBOARD, WU_KEY_A + (letter) - 'a'}
#define PAD(control) {WU_CONTROLLER, control}
#define MOUSE(button) {WU_MOUSE, button}
static const struct {
    const char *name;
    int count;
    wu_binding bindings[MOST_BINDINGS];
} actions[] = {
    {"confirm", 5, {KEY('e'), {WU_KEYBOARD, WU_KEY_ENTER}, {WU_KEYBOARD, WU_KEY_SPACE}, KEY('z'),
                    PAD(WU_PAD_A)}},
    {"attack", 3, {MOUSE(WU_MOUSE_LEFT), KEY('f'), PAD(WU_PAD_X)}},
    {"dash", 3, {{WU_KEYBOARD, KEY_LEFT_SHIFT}, PAD(WU_PAD_B), PAD(WU_PAD_RIGHT_SHOULDER)}},
    {"lock", 4, {KEY('q'), MOUSE(WU_MOUSE_RIGHT), PAD(WU_PAD_LEFT_TRIGGER),
                 PAD(WU_PAD_RIGHT_STICK_PRESS)}},
    {"grapple", 4, {KEY('r'), MOUSE(WU_MOUSE_MIDDLE), PAD(WU_PAD_Y), PAD(WU_PAD_RIGHT_TRIGGER)}},
    {"look_left", 2, {KEY('j'), PAD(WU_PAD_RIGHT_STICK + WU_LEFT)}},
    {"look_right", 2, {KEY('l'), PAD(WU_PAD_RIGHT_STICK + WU_RIGHT)}},
    {"look_up", 2, {KEY('i'), PAD(WU_PAD_RIGHT_STICK + WU_UP)}},
    {"look_down", 2, {KEY('k'), PAD(WU_PAD_RIGHT_STICK + WU_DOWN)}},
};
// clang-format on

void wu_declare_3d_actions(wu_registry *registry) {
    for (int i = 0; i < WU_COUNT(actions) && registry->units == WU_IN_METRES; i++)
        if (wu_word_index(registry, "input action", actions[i].name) < 0)
            wu_register(registry, "input action", actions[i].name, NULL);
}

void wu_bind_3d_actions(const wu_registry *registry, wu_controls *controls) {
    for (int i = 0; i < WU_COUNT(actions) && registry->units == WU_IN_METRES; i++) {
        int action = wu_word_index(registry, "input action", actions[i].name);
        if (action >= 0)
            controls->bindings[action] = (wu_list){actions[i].bindings, actions[i].count};
    }
}
