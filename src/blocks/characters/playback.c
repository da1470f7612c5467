// Describes a playback, so that it is hashed, dumped and carried over a reload.
#include "blocks/characters/playback.h"

#include "base/hash.h"
#include "blocks/stock.h"

static const wu_field take_fields[] = {
    WU_FIELD(wu_motion_take, name, .help = "The state or motion."),
    WU_FIELD(wu_motion_take, leader, .help = "Whose events a blend raises in this cycle."),
    WU_FIELD(wu_motion_take, time, .range = {0, 1e9}, .help = "In ticks."),
    WU_FIELD(wu_motion_take, cycle, .range = {0, WU_TICK_RATE}, .help = "Of a blend."),
    WU_FIELD(wu_motion_take, weight, .range = {0, 1}, .help = "Over those before it."),
    WU_FIELD(wu_motion_take, rise, .range = {0, 1}, .help = "Of the weight, in a tick."),
    WU_FIELD(wu_motion_take, rate, .range = {0, 100}, .help = "As it was asked for."),
    WU_FIELD_OF(wu_motion_take, ends, &wu_ending_type, .help = "What it does at its end."),
    WU_FIELD(wu_motion_take, begun, .help = "It has had its first tick."),
    WU_FIELD(wu_motion_take, ended, .help = "It has had its last."),
};
static const wu_type take_type = {WU_STRUCT("take", wu_motion_take, take_fields)};
static const wu_type take_list_type = {WU_LIST(&take_type)};

static bool read_takes(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_list list = {0};
    if (wu_length(node) > WU_MOST_TAKES) return wu_wrong_type(reader, node, type);
    if (!wu_read(reader, node, &take_list_type, &list)) return false;
    wu_takes *takes = value;
    *takes = (wu_takes){.count = list.count};
    for (int i = 0; i < list.count; i++) takes->items[i] = ((const wu_motion_take *)list.items)[i];
    return true;
}

static json_t *write_takes(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_takes *takes = value;
    return wu_write(registry, &take_list_type, &(wu_list){takes->items, takes->count});
}

static uint64_t hash_takes(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_takes *takes = value;
    return wu_hash(registry, &take_list_type, &(wu_list){takes->items, takes->count});
}

static const wu_kind takes_kind = {read_takes, write_takes, hash_takes, "a list of up to 5 takes",
                                   .fixed_schema = "{\"title\": \"list\", \"type\": \"array\"}"};
static const wu_type takes_type = {.kind = &takes_kind, .size = sizeof(wu_takes)};

static const wu_field layer_fields[] = {
    WU_FIELD_OF(wu_motion_layer, takes, &takes_type,
                .help = "What it plays, after those that are fading out."),
    WU_FIELD(wu_motion_layer, asked, .help = "An action or an event started it."),
    WU_FIELD(wu_motion_layer, machine, .help = "The slot of the machine that did."),
    WU_FIELD(wu_motion_layer, machine_state, .help = "The state with which it ends."),
    WU_FIELD(wu_motion_layer, grace, .range = {0, WU_TICK_RATE}, .unit = "ticks",
             .help = "How long a state that is \"still\" waits for the body to stand."),
    WU_FIELD(wu_motion_layer, windows, .help = "Those that are open, a bit for each."),
};
static const wu_type layer_type = {WU_STRUCT("motion layer", wu_motion_layer, layer_fields),
                                   .help = "What one layer of a character is playing."};

static void hold_still(wu_world *world, wu_entity entity) {
    wu_playback *playback = wu_get(world, entity, &wu_playback_component);
    playback->before = playback->now;
}

static const wu_field playback_fields[] = {
    {"whole", offsetof(wu_playback, now.layers[0]), &layer_type, .state = true,
     .help = "For the whole body."},
    {"first", offsetof(wu_playback, now.layers[1]), &layer_type, .state = true,
     .help = "For the first of the graph's layers."},
    {"second", offsetof(wu_playback, now.layers[2]), &layer_type, .state = true,
     .help = "For the second."},
    {"speed", offsetof(wu_playback, now.speed), &wu_fixed_type, .state = true, .range = {0, 1e4},
     .unit = "m/s", .help = "Over the ground, as blends see it."},
    WU_FIELD(wu_playback, flash_left, .state = true, .range = {0, WU_FLASH_TICKS}, .unit = "ticks",
             .help = "Of its flash after damage."),
};
const wu_component wu_playback_component = {
    {WU_STRUCT("playback", wu_playback, playback_fields),
     .help = "How far a character's motions have come. Each character gets one."},
    .engine_only = true,
    .start = hold_still,
    .changed = hold_still,
};

bool wu_window_is_open(const wu_world *world, wu_entity character, wu_name window) {
    const wu_playback *playback = wu_get(world, character, &wu_playback_component);
    for (int i = 0; playback && i < WU_MOTION_LAYERS; i++) {
        const wu_motion_layer *layer = &playback->now.layers[i];
        const wu_motion_take *take = layer->windows ? wu_present_take(layer) : NULL;
        const wu_character *own = take ? wu_get(world, character, &wu_character_component) : NULL;
        const wu_graph_state *state = own ? wu_act_named(wu_rig_of(own), take->name).state : NULL;
        for (int j = 0; state && j < state->windows.count; j++)
            if (((const wu_entry *)state->windows.items)[j].key == window &&
                (layer->windows >> j & 1))
                return true;
    }
    return false;
}

void wu_add_playback(wu_registry *registry) {
    wu_add_component(registry, &wu_playback_component);
}
