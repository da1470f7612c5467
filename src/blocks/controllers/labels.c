// What to call a control on the screen. The names are short, for screens of 160 pixels, and
// directions are arrows, which need no translation.
#include "blocks/controllers/controllers.h"

#include <stdio.h>

// clang-format off
static const char *const buttons[WU_PAD_FAMILIES][WU_PAD_CROSS] = {
    [WU_XBOX] = {"A", "B", "X", "Y", "View", "Menu", "LB", "RB", "LS", "RS", "LT", "RT"},
    [WU_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", "Share", "Options",
                        "L1", "R1", "L3", "R3", "L2", "R2"},
    [WU_NINTENDO] = {"B", "A", "Y", "X", "-", "+", "L", "R", "LS", "RS", "ZL", "ZR"},
};
static const char *const pad_directions[] = {
    "←", "→", "↑", "↓",
    "LS←", "LS→", "LS↑", "LS↓",
    "RS←", "RS→", "RS↑", "RS↓",
};
static const char *const mouse_buttons[WU_MOUSE_CONTROLS] = {
    "Click", "M Click", "R Click", "Mouse 4", "Mouse 5", "Wheel Up", "Wheel Dn",
};
// For whole names of keys, and for the words in them.
static const char *const short_words[][2] = {
    {"escape", "Esc"}, {"backspace", "Bksp"}, {"insert", "Ins"}, {"delete", "Del"},
    {"page_up", "PgUp"}, {"page_down", "PgDn"}, {"caps_lock", "Caps"}, {"print_screen", "PrtSc"},
    {"scroll_lock", "ScrLk"}, {"num_lock", "NumLk"}, {"left_", "L "}, {"right_", "R "},
    {"keypad_", "Num "}, {"divide", "/"}, {"multiply", "*"}, {"minus", "-"}, {"plus", "+"},
    {"period", "."}, {"left", "←"}, {"right", "→"}, {"up", "↑"}, {"down", "↓"},
};
// clang-format on

static void append(wu_label *label, const char *text) {
    size_t length = strlen(label->text);
    snprintf(label->text + length, sizeof label->text - length, "%s", text);
}

static void append_key_name(wu_label *label, const char *name) {
    for (int i = 0; i < WU_COUNT(short_words); i++) {
        size_t length = strlen(short_words[i][0]);
        if (strncmp(name, short_words[i][0], length) != 0) continue;
        append(label, short_words[i][1]);
        name += length;
    }
    if (*name >= 'a' && *name <= 'z') append(label, (char[]){(char)(*name++ - 'a' + 'A'), 0});
    append(label, name);
}

static void append_key(wu_label *label, const wu_hardware *hardware, int key) {
    int letter = key < WU_LETTER_KEYS ? hardware->letters[key] : 0;
    if (!letter) letter = (uint8_t)wu_us_letter(key);
    if (letter >= 0x80)
        append(label, (char[]){(char)(0xC0 | letter >> 6), (char)(0x80 | (letter & 0x3F)), 0});
    else if (letter) append(label, (char[]){(char)letter, 0});
    else append_key_name(label, wu_control_name(WU_KEYBOARD, key));
}

wu_label wu_label_of(const wu_world *world, const wu_binding *control, int player) {
    wu_label label = {""};
    if (!control) return label;
    wu_hardware hardware = wu_hardware_of(world);
    int which = control->control, family = hardware.families[player];
    if (control->device == WU_KEYBOARD) append_key(&label, &hardware, which);
    else if (control->device == WU_MOUSE) append(&label, mouse_buttons[which]);
    else if (control->device == WU_TOUCH) append(&label, which < WU_TOUCH_STICK ? "Tap" : "Drag");
    else if (which >= WU_PAD_CROSS) append(&label, pad_directions[which - WU_PAD_CROSS]);
    else append(&label, buttons[family ? family : WU_XBOX][which]);
    return label;
}

typedef struct {
    const char *name;
    int count, actions[4];
} group;

static const group groups[] = {
    {"move", 4, {WU_UP, WU_LEFT, WU_DOWN, WU_RIGHT}},
    {"horizontal", 2, {WU_LEFT, WU_RIGHT}},
    {"vertical", 2, {WU_UP, WU_DOWN}},
};

// Four controls with one name, in the order left, right, up, down.
static const struct {
    const char *name;
    uint8_t device, controls[4];
} clusters[] = {
#define FOUR_FROM(first)                                                                           \
    { (first), (first) + 1, (first) + 2, (first) + 3 }
    {"L Stick", WU_CONTROLLER, FOUR_FROM(WU_PAD_LEFT_STICK)},
    {"D-pad", WU_CONTROLLER, FOUR_FROM(WU_PAD_CROSS)},
    {"R Stick", WU_CONTROLLER, FOUR_FROM(WU_PAD_RIGHT_STICK)},
    {"Drag", WU_TOUCH, FOUR_FROM(WU_TOUCH_STICK)},
    {"Arrows", WU_KEYBOARD, {WU_KEY_LEFT, WU_KEY_RIGHT, WU_KEY_UP, WU_KEY_DOWN}},
};

static const char *cluster_of(const wu_controls *now, const group *group, int side, int player) {
    for (int i = 0; i < WU_COUNT(clusters); i++) {
        bool whole = clusters[i].device == side;
        for (int j = 0; whole && j < group->count; j++) {
            wu_list bindings = now->bindings[group->actions[j]];
            wu_binding control = {clusters[i].device, clusters[i].controls[group->actions[j]]};
            const wu_binding *first = wu_main_binding(bindings, side, player);
            // The arrows may be another player's.
            whole = first && (side == WU_KEYBOARD ? wu_same_control(*first, control)
                                                  : wu_has_control(bindings, control));
        }
        if (whole) return clusters[i].name;
    }
    return NULL;
}

// "WASD" or "A/D".
static wu_label label_of_group(const wu_world *world, const wu_controls *now, const group *group,
                               int side, int player) {
    wu_label joined = {""}, parted = {""};
    const char *cluster = group->count > 1 ? cluster_of(now, group, side, player) : NULL;
    for (int i = 0; !cluster && i < group->count; i++) {
        const wu_binding *first = wu_main_binding(now->bindings[group->actions[i]], side, player);
        wu_label one = wu_label_of(world, first, player);
        if (first && parted.text[0]) append(&parted, "/");
        append(&parted, one.text);
        append(&joined, one.text);
    }
    if (cluster) append(&parted, cluster);
    return group->count == 4 && strlen(joined.text) == 4 ? joined : parted;
}

static void declare_prompt(wu_registry *registry, const char *name, int players) {
    wu_declare(registry, WU_PROMPT_FAMILY, wu_intern(registry, name));
    for (int player = 1; player <= players && players > 1; player++)
        wu_declare(registry, WU_PROMPT_FAMILY,
                   wu_intern(registry, wu_arena_format(&registry->arena, "p%d.%s", player, name)));
}

void wu_declare_prompts(wu_registry *registry, int players) {
    const wu_registered *action;
    for (int i = 0; (action = wu_next(registry, "input action", &i));)
        declare_prompt(registry, action->name, players);
    for (int i = 0; i < WU_COUNT(groups); i++) declare_prompt(registry, groups[i].name, players);
}

bool wu_find_prompt(const wu_world *world, const char *name, int player, wu_label *label) {
    group wanted = {name, 1, {wu_word_index(wu_world_registry(world), "input action", name)}};
    for (int i = 0; wanted.actions[0] < 0 && i < WU_COUNT(groups); i++)
        if (wu_equal(name, groups[i].name)) wanted = groups[i];
    if (wanted.actions[0] < 0) return false;
    wu_controls now = wu_controls_now(world);
    const int sides[] = {wu_side_of(wu_input_now(world)->devices[player]), WU_KEYBOARD,
                         WU_CONTROLLER};
    *label = (wu_label){""};
    for (int i = 0; !label->text[0] && i < WU_COUNT(sides); i++)
        *label = label_of_group(world, &now, &wanted, sides[i], player);
    if (!label->text[0]) append(label, "?");
    return true;
}
