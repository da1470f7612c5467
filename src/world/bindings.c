#include "world/bindings.h"

#include "data/kind.h"
#include "world/inside.h"

const char *const wu_device_names[WU_DEVICE_KINDS] = {"keyboard", "mouse", "touch", "controller"};
const wu_type wu_pad_family_type = {WU_ENUM("none", "xbox", "playstation", "nintendo")};

// clang-format off
static const char *const key_names[WU_KEYS] = {
    [WU_KEY_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "enter", "escape", "backspace", "tab", "space", "minus", "equals",
    "left_bracket", "right_bracket", "backslash",
    [51] = "semicolon", "apostrophe", "grave", "comma", "period", "slash", "caps_lock",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10",
    [69] = "f12", "print_screen", "scroll_lock", "pause",
    "insert", "home", "page_up", "delete", "end", "page_down", "right", "left", "down", "up",
    "num_lock", "keypad_divide", "keypad_multiply", "keypad_minus", "keypad_plus", "keypad_enter",
    "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5",
    "keypad_6", "keypad_7", "keypad_8", "keypad_9", "keypad_0", "keypad_period",
    [224] = "left_ctrl", "left_shift", "left_alt", "left_meta",
    "right_ctrl", "right_shift", "right_alt", "right_meta",
};

static const char *const mouse_names[WU_MOUSE_CONTROLS] = {
    "left", "middle", "right", "back", "forward", "wheel_up", "wheel_down",
};

static const char *const touch_names[WU_TOUCH_CONTROLS] = {
    "any", "left", "right", "top", "bottom",
    "top_left", "top_right", "bottom_left", "bottom_right",
    "stick_left", "stick_right", "stick_up", "stick_down",
};

static const char *const pad_names[WU_PAD_CONTROLS] = {
    "a", "b", "x", "y", "back", "start", "left_shoulder", "right_shoulder",
    "left_stick_press", "right_stick_press", "left_trigger", "right_trigger",
    "left", "right", "up", "down",
    "left_stick_left", "left_stick_right", "left_stick_up", "left_stick_down",
    "right_stick_left", "right_stick_right", "right_stick_up", "right_stick_down",
};
// clang-format on

static const struct {
    const char *name, *control_is;
    const char *const *controls;
    int count;
} devices[WU_DEVICE_KINDS] = {
    [WU_KEYBOARD] = {"key", "a key", key_names, WU_KEYS},
    [WU_MOUSE] = {"mouse", "a mouse button", mouse_names, WU_MOUSE_CONTROLS},
    [WU_TOUCH] = {"touch", "a part of a touch screen", touch_names, WU_TOUCH_CONTROLS},
    [WU_CONTROLLER] = {"pad", "a part of a controller", pad_names, WU_PAD_CONTROLS},
};

const char *wu_control_name(int device, int control) {
    return control < devices[device].count ? devices[device].controls[control] : NULL;
}

char wu_us_letter(int key) {
    static const char letters[WU_LETTER_KEYS + 1] =
        "    ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890     -=[]\\ ;'`,./";
    if (key < 0 || key >= WU_LETTER_KEYS || letters[key] == ' ') return 0;
    return letters[key];
}

static bool read_player(wu_reader *reader, const wu_node *node, const char *name,
                        wu_binding *binding) {
    if (strlen(name) != 2 || name[0] != 'p' || name[1] < '1' || name[1] > '0' + WU_PLAYERS)
        return wu_error(reader->problems, wu_node_place(node), "unknown-player",
                        "\"%s\" is not a player; use p1 to p%d, as in \"p2.key:w\"", name,
                        WU_PLAYERS);
    binding->player = (uint8_t)(name[1] - '0');
    return true;
}

static bool read_device(wu_reader *reader, const wu_node *node, const char *name,
                        wu_binding *binding) {
    wu_guess guess = {.word = name};
    for (int i = 0; i < WU_DEVICE_KINDS; i++) {
        binding->device = (uint8_t)i;
        if (wu_equal(name, devices[i].name)) return true;
        wu_guess_offer(&guess, devices[i].name);
    }
    return wu_error(reader->problems, wu_node_place(node), "unknown-device",
                    "\"%s\" is not a device; %s", name, wu_guess_advice(&guess, ""));
}

static bool read_control(wu_reader *reader, const wu_node *node, const char *name,
                         wu_binding *binding) {
    wu_guess guess = {.word = name};
    const char *const *controls = devices[binding->device].controls;
    for (int i = 0; i < devices[binding->device].count; i++) {
        binding->control = (uint8_t)i;
        if (wu_equal(name, controls[i])) return true;
        if (controls[i]) wu_guess_offer(&guess, controls[i]);
    }
    if (binding->device == WU_KEYBOARD && wu_equal(name, "f11"))
        return wu_error(reader->problems, wu_node_place(node), "unknown-control",
                        "F11 switches to full screen in every game; use another key");
    // "shift" is far from "left_shift" in spelling, but it is what was meant.
    for (int i = 0; i < devices[binding->device].count && !guess.best && strlen(name) > 2; i++)
        if (controls[i] && strstr(controls[i], name)) guess.best = controls[i];
    bool too_many = binding->device == WU_KEYBOARD && !guess.best;
    return wu_error(reader->problems, wu_node_place(node), "unknown-control",
                    "\"%s\" is not %s; %s", name, devices[binding->device].control_is,
                    too_many ? "docs/input.md lists the keys" : wu_guess_advice(&guess, ""));
}

static bool read_binding(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    if (!text) return wu_wrong_type(reader, node, type);
    const char *colon = strchr(text, ':');
    if (!colon)
        return wu_error(reader->problems, wu_node_place(node), "unknown-device",
                        "\"%s\" names no device; begin it with key:, pad:, mouse: or touch:", text);
    char *prefix = wu_arena_text(reader->arena, text, (size_t)(colon - text));
    char *dot = strchr(prefix, '.');
    if (dot) *dot = 0;
    wu_binding binding = {0};
    if ((dot && !read_player(reader, node, prefix, &binding)) ||
        !read_device(reader, node, dot ? dot + 1 : prefix, &binding) ||
        !read_control(reader, node, colon + 1, &binding))
        return false;
    if (binding.device == WU_KEYBOARD && colon[1] == 'f' && colon[2] && !colon[3] &&
        strchr("1256789", colon[2]))
        wu_warn(reader->problems, wu_node_place(node), "debug-key",
                "F%c is a debug key of `windup run`, so the game will not get it; use another",
                colon[2]);
    *(wu_binding *)value = binding;
    return true;
}

static json_t *write_binding(wu_registry *registry, const wu_type *type, const void *value) {
    (void)registry, (void)type;
    const wu_binding *binding = value;
    const char *device = devices[binding->device].name;
    const char *control = devices[binding->device].controls[binding->control];
    if (!control) return json_null();
    return binding->player ? json_sprintf("p%d.%s:%s", binding->player, device, control)
                           : json_sprintf("%s:%s", device, control);
}

static const wu_kind binding_kind = {
    .read = read_binding,
    .write = write_binding,
    .looks = "a binding such as \"key:space\" or \"pad:a\"",
    .fixed_schema =
        "{\"title\": \"binding\", \"type\": \"string\", \"examples\": [\"key:space\", \"pad:a\", \"mouse:left\"]}"};

const wu_type wu_binding_type = {
    .name = "binding",
    .kind = &binding_kind,
    .size = sizeof(wu_binding),
    .help = "A key, button, stick direction or part of a touch screen.",
};

const wu_type wu_bindings_type = {WU_LIST(&wu_binding_type), .help = "What drives one action."};

// clang-format off
#define LETTER(letter) (WU_KEY_A + (letter) - 'a')
#define DIRECTION(action, arrow, letter) [action] = { \
    {WU_KEYBOARD, arrow}, {WU_KEYBOARD, LETTER(letter)}, {WU_CONTROLLER, WU_PAD_CROSS + (action)}, \
    {WU_CONTROLLER, WU_PAD_LEFT_STICK + (action)}, {WU_TOUCH, WU_TOUCH_STICK + (action)}}
// clang-format on

static const wu_binding stock_directions[][5] = {
    DIRECTION(WU_LEFT, WU_KEY_LEFT, 'a'),
    DIRECTION(WU_RIGHT, WU_KEY_RIGHT, 'd'),
    DIRECTION(WU_UP, WU_KEY_UP, 'w'),
    DIRECTION(WU_DOWN, WU_KEY_DOWN, 's'),
};

static const wu_binding stock_jump[] = {
    {WU_KEYBOARD, WU_KEY_SPACE},
    {WU_KEYBOARD, LETTER('z')},
    {WU_CONTROLLER, WU_PAD_A},
    {WU_TOUCH, WU_TOUCH_HALF + WU_RIGHT},
};

static const wu_binding stock_confirm[] = {
    {WU_KEYBOARD, WU_KEY_ENTER},
    {WU_KEYBOARD, WU_KEY_SPACE},
    {WU_KEYBOARD, LETTER('z')},
    {WU_CONTROLLER, WU_PAD_A},
};
static const wu_binding stock_cancel[] = {
    {WU_KEYBOARD, WU_KEY_ESCAPE},
    {WU_KEYBOARD, LETTER('x')},
    {WU_MOUSE, WU_MOUSE_RIGHT},
    {WU_CONTROLLER, WU_PAD_B},
};
static const wu_binding stock_menu[] = {{WU_KEYBOARD, WU_KEY_ESCAPE},
                                        {WU_CONTROLLER, WU_PAD_START}};
static const wu_binding stock_click[] = {{WU_MOUSE, WU_MOUSE_LEFT}, {WU_TOUCH, WU_TOUCH_ANY}};
static const wu_binding stock_scroll_up[] = {{WU_KEYBOARD, WU_KEY_PAGE_UP},
                                             {WU_MOUSE, WU_MOUSE_WHEEL_UP},
                                             {WU_CONTROLLER, WU_PAD_RIGHT_STICK + WU_UP}};
static const wu_binding stock_scroll_down[] = {{WU_KEYBOARD, WU_KEY_PAGE_DOWN},
                                               {WU_MOUSE, WU_MOUSE_WHEEL_DOWN},
                                               {WU_CONTROLLER, WU_PAD_RIGHT_STICK + WU_DOWN}};

wu_list wu_stock_bindings(int action) {
    static const wu_list buttons[WU_STOCK_ACTIONS] = {
        [WU_JUMP] = {stock_jump, WU_COUNT(stock_jump)},
        [WU_CONFIRM] = {stock_confirm, WU_COUNT(stock_confirm)},
        [WU_CANCEL] = {stock_cancel, WU_COUNT(stock_cancel)},
        [WU_MENU] = {stock_menu, WU_COUNT(stock_menu)},
        [WU_CLICK] = {stock_click, WU_COUNT(stock_click)},
        [WU_SCROLL_UP] = {stock_scroll_up, WU_COUNT(stock_scroll_up)},
        [WU_SCROLL_DOWN] = {stock_scroll_down, WU_COUNT(stock_scroll_down)},
    };
    if (action >= WU_JUMP && action < WU_STOCK_ACTIONS) return buttons[action];
    if (action < 0 || action >= WU_COUNT(stock_directions)) return (wu_list){0};
    return (wu_list){stock_directions[action], WU_COUNT(stock_directions[action])};
}

wu_controls wu_stock_controls(void) {
    wu_controls controls = {.players = 1};
    for (int i = 0; i < WU_STOCK_ACTIONS; i++) controls.bindings[i] = wu_stock_bindings(i);
    return controls;
}

void wu_set_game_controls(wu_world *world, const wu_controls *controls) {
    world->controls = controls;
}

wu_controls wu_game_controls(const wu_world *world) {
    return world->controls ? *world->controls : wu_stock_controls();
}
