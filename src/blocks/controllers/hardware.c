// What the window tells the game of its controllers, its keyboard and its display.
#include "blocks/controllers/controllers.h"
#include "blocks/stock.h"
#include "data/kind.h"
#include "logic/actions.h"
#include "world/options.h"
#include "world/requests.h"

static const char plugged_event[] = "controller_plugged",
                  unplugged_event[] = "controller_unplugged", lost_event[] = "controller_lost";

// It belongs to the machine, so no save holds it, and the window tells a new world again.
static const wu_component hardware_component = {
    {"hardware", .kind = &wu_struct_kind, .size = sizeof(wu_hardware)},
    .derived = true,
};

wu_hardware wu_hardware_of(const wu_world *world) {
    const wu_hardware *known = wu_get(world, wu_game_entity(world), &hardware_component);
    return known ? *known : (wu_hardware){0};
}

static wu_hardware *change_hardware(wu_world *world) {
    wu_refresh_bindings(world);
    return wu_add(world, wu_game_entity(world), &hardware_component, NULL);
}

static void notice_new_device(wu_world *world) {
    const uint8_t *used = wu_input_now(world)->devices;
    const wu_hardware *known = wu_get(world, wu_game_entity(world), &hardware_component);
    for (int player = 0; player < WU_PLAYERS; player++) {
        if (wu_side_of(used[player]) == (known ? known->sides[player] : WU_KEYBOARD)) continue;
        wu_hardware *changed = change_hardware(world);
        if (changed) changed->sides[player] = (uint8_t)wu_side_of(used[player]);
        known = changed;
    }
}

typedef struct {
    int32_t player, family;
    bool in_use;
} controller;

static const wu_field controller_fields[] = {
    WU_FIELD(controller, player, .initial = "1", .range = {0, WU_PLAYERS},
             .help = "Whose it is; 0 if the game has no player for it."),
    WU_FIELD_OF(controller, family, &wu_pad_family_type, .initial = "\"xbox\"",
                .help = "Whose names its buttons have."),
    WU_FIELD(controller, in_use, .help = "It was the device that its player used last."),
};

static void hear_controller(wu_world *world, const void *data) {
    const controller *told = data;
    wu_hardware *known = change_hardware(world);
    if (known && told->player) known->families[told->player - 1] = (uint8_t)told->family;
}

static void announce(wu_world *world, wu_name event, const controller *told) {
    wu_name family = wu_intern(wu_world_registry(world), wu_pad_family_type.choices[told->family]);
    wu_emit_event(world, (wu_event){event, wu_game_entity(world), .detail = family,
                                    .amount = wu_whole(told->player)});
}

static void hear_plugged(wu_world *world, const void *data) {
    announce(world, plugged_event, data);
}

static void hear_unplugged(wu_world *world, const void *data) {
    announce(world, unplugged_event, data);
    if (((const controller *)data)->in_use) announce(world, lost_event, data);
}

typedef struct {
    wu_list letters;
} keyboard;

static const wu_type letters_type = {WU_TABLE(&wu_name_type)};
static const wu_field keyboard_fields[] = {
    WU_FIELD_OF(keyboard, letters, &letters_type,
                .help = "What is printed on each key that differs from a US keyboard's."),
};

static void hear_keyboard(wu_world *world, const void *data) {
    wu_list letters = ((const keyboard *)data)->letters;
    const wu_entry *entries = letters.items;
    wu_hardware *known = change_hardware(world);
    for (int key = 0; known && key < WU_LETTER_KEYS; key++) {
        known->letters[key] = 0;
        for (int i = 0; i < letters.count; i++) {
            const char *text = *(const wu_name *)entries[i].value;
            if (!text || !wu_equal(entries[i].key, wu_control_name(WU_KEYBOARD, key))) continue;
            uint32_t letter = wu_next_character(&text);
            if (letter <= UINT8_MAX) known->letters[key] = (uint8_t)letter;
        }
    }
}

typedef struct {
    bool on;
} display;

static const wu_field display_fields[] = {
    WU_FIELD(display, on, .help = "Whether the window now fills the display."),
};

static void hear_full_screen(wu_world *world, const void *data) {
    wu_options *options = wu_add(world, wu_game_entity(world), &wu_options_component, NULL);
    if (options) options->full_screen = ((const display *)data)->on;
}

typedef struct {
    int32_t device, player;
} usage;

static const wu_type device_type = {WU_ENUM("keyboard", "mouse", "touch", "controller")};
static const wu_field usage_fields[] = {
    WU_FIELD_OF(usage, device, &device_type, .required = true, .help = "Which kind."),
    WU_FIELD(usage, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose."),
};

static bool is_using(wu_world *world, const wu_cast *cast, const void *data) {
    const usage *asked = data;
    return wu_input_now(world)->devices[asked->player - 1] == asked->device;
}

void wu_add_hardware(wu_registry *registry) {
    static const wu_answer answers[] = {
        {{WU_STRUCT("controller", controller, controller_fields),
          .help = "Which controller's names a player's prompts show."},
         hear_controller},
        {{WU_STRUCT("plugged", controller, controller_fields), .help = "A controller has come."},
         hear_plugged},
        {{WU_STRUCT("unplugged", controller, controller_fields), .help = "A controller has gone."},
         hear_unplugged},
        {{WU_STRUCT("keyboard", keyboard, keyboard_fields), .help = "The keyboard's layout."},
         hear_keyboard},
        {{WU_STRUCT("full_screen", display, display_fields),
          .help = "The player has switched full screen with the window's own keys."},
         hear_full_screen},
    };
    static const wu_condition condition = {
        {WU_STRUCT("using", usage, usage_fields),
         .help = "This is the kind of device that a player used last."},
        is_using};
    static const wu_system system = {"devices", WU_PHASE_CONTROL, notice_new_device,
                                     .unpaused = true, .essential = true};
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(answers); i++) wu_add_answer(registry, &answers[i]);
    wu_add_component(registry, &hardware_component);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, plugged_event,
                 "To the game: a controller has come. The amount is its player, or 0, and the "
                 "detail its family.");
    wu_add_event(registry, unplugged_event,
                 "To the game: a controller has gone. The amount is its player, or 0, and the "
                 "detail its family.");
    wu_add_event(registry, lost_event,
                 "After controller_unplugged, if that player was using it: a time to pause.");
}
