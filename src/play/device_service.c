// It compares the world with the devices after each tick, and so needs no word of a rewind, a
// reload or the end of a replay.
#include "play/device_service.h"

#include "blocks/controllers/controllers.h"
#include "blocks/hero/hero.h"
#include "data/kind.h"
#include "world/options.h"
#include "world/requests.h"

#include <stdlib.h>

static void follow_bindings(wu_devices *devices, const wu_world *world) {
    wu_controls now = wu_controls_now(world);
    for (int i = 0; i < WU_MOST_ACTIONS; i++) {
        wu_list had = devices->controls.bindings[i];
        if (had.items != now.bindings[i].items || had.count != now.bindings[i].count)
            wu_devices_change(devices, &now, devices->width, devices->height);
    }
}

static void start_rumbles(wu_devices *devices, const wu_world *world) {
    int count;
    const wu_request *requests = wu_requests(world, &count);
    double scale = wu_options_of(world)->rumble;
    for (int i = 0; i < count; i++) {
        if (requests[i].kind != wu_rumble_request_kind) continue;
        wu_rumble_request asked;
        memcpy(&asked, requests[i].data, sizeof asked);
        wu_rumble rumble = {(float)(asked.strong * scale), (float)(asked.weak * scale),
                            asked.ticks};
        wu_devices_rumble(devices, asked.player, rumble);
    }
}

// Whichever of the option and the window has changed is followed by the other.
static void agree_on_full_screen(wu_devices *devices, wu_play *play) {
    bool option = wu_options_of(play->game->world)->full_screen;
    if (option != devices->full_screen_option) devices->full_screen = option;
    else if (option != devices->full_screen)
        wu_play_answer(play, "full_screen", json_pack("{sb}", "on", devices->full_screen));
}

static json_t *letters_json(const wu_devices *devices) {
    json_t *letters = json_object();
    for (int key = 0; key < WU_LETTER_KEYS; key++) {
        if (!devices->letters[key]) continue;
        wu_buffer text = {0};
        wu_buffer_add_character(&text, devices->letters[key]);
        json_object_set_new(letters, wu_control_name(WU_KEYBOARD, key), json_string(text.bytes));
        free(text.bytes);
    }
    return letters;
}

static void tell_of_hardware(const wu_devices *devices, wu_play *play) {
    wu_hardware known = wu_hardware_of(play->game->world);
    if (memcmp(known.letters, devices->letters, sizeof known.letters) != 0)
        wu_play_answer(play, "keyboard", json_pack("{so}", "letters", letters_json(devices)));
    for (int player = 0; player < WU_PLAYERS; player++) {
        int pad = wu_devices_pad_of(devices, player);
        wu_pad_family family = pad < 0 ? WU_NO_PAD : devices->pads[pad].family;
        if (family != known.families[player])
            wu_play_answer(play, "controller",
                           json_pack("{siss}", "player", player + 1, "family",
                                     wu_pad_family_type.choices[family]));
    }
    for (int i = 0; i < devices->plugging_count; i++) {
        const wu_plugging *change = &devices->pluggings[i];
        json_t *fields = json_pack("{siss}", "player", change->player + 1, "family",
                                   wu_pad_family_type.choices[change->family]);
        if (change->was_in_use) json_object_set_new(fields, "in_use", json_true());
        wu_play_answer(play, change->plugged ? "plugged" : "unplugged", fields);
    }
}

static void serve(void *context, wu_play *play) {
    wu_devices *devices = context;
    const wu_world *world = play->game->world;
    // A replay has answers of its own, and should neither shake nor resize what it is watched on.
    bool live = !play->desc.replay || play->handed_over;
    if (live) {
        start_rumbles(devices, world);
        agree_on_full_screen(devices, play);
        tell_of_hardware(devices, play);
    }
    if (live && devices->has_caught) {
        json_t *control = wu_write(wu_world_registry(world), &wu_binding_type, &devices->caught);
        wu_play_answer(play, "pressed", json_pack("{so}", "control", control));
    }
    devices->has_caught = false;
    devices->plugging_count = 0;
    devices->listening = live && wu_is_listening(world);
    devices->wants_mouse = live && wu_wants_mouse(world);
    devices->full_screen_option = wu_options_of(world)->full_screen;
    wu_devices_set_dead_zone(devices, (float)wu_options_of(world)->dead_zone);
    follow_bindings(devices, world);
}

wu_service wu_device_service(wu_devices *devices) {
    return (wu_service){devices, serve};
}
