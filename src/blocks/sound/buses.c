// Every sound goes through one bus, whose sounds can be turned down, paused or ducked together.
#include "blocks/sound/sound.h"

#include "blocks/stock.h"
#include "data/schema.h"
#include "logic/actions.h"

const wu_type wu_bus_name_type = {WU_MENTION("bus")};

static void check_bus(wu_reader *reader, const wu_node *node, void *value) {
    wu_node ducks = wu_member(node, "ducks");
    const char *key;
    json_t *json;
    json_object_foreach (ducks.json, key, json) {
        wu_node member = wu_member(&ducks, key);
        if (node->document->text && !wu_equal(key, "note"))
            wu_note_mention(reader->registry, "bus", wu_intern(reader->registry, key),
                            wu_key_place(&member));
    }
}

static const wu_type slider_type = {WU_ENUM("effects", "music")};
static const wu_type ducks_type = {WU_TABLE(&wu_number_type)};

static const wu_field bus_fields[] = {
    WU_FIELD(wu_bus, volume, .initial = "1", .range = {0, 4},
             .help = "What the loudness of its sounds is multiplied by."),
    WU_FIELD_OF(wu_bus, slider, &slider_type, .help = "Which of the player's volumes applies."),
    WU_FIELD(wu_bus, pauses, .initial = "true",
             .help = "Its sounds wait while the world is paused."),
    WU_FIELD_OF(wu_bus, ducks, &ducks_type, .range = {0, 1},
                .help = "While it sounds, these other buses are turned down to this share."),
};
static const wu_type bus_type = {WU_STRUCT("bus", wu_bus, bus_fields), .short_for = "volume",
                                 .check = check_bus, .help = "A group of sounds."};
static const wu_type buses_type = {WU_TABLE(&bus_type)};

static const wu_field fade_fields[] = {
    WU_FIELD_OF(wu_bus_fade, bus, &wu_bus_name_type, .required = true, .help = "Which."),
    WU_FIELD(wu_bus_fade, volume, .initial = "1", .range = {0, 4},
             .help = "The share of its usual volume that it goes to."),
    WU_FIELD(wu_bus_fade, seconds, .initial = "0.5", .range = {0, 600}, .unit = "s",
             .help = "How long that takes."),
};
static const wu_type fade_type = {WU_STRUCT("bus fade", wu_bus_fade, fade_fields),
                                  .help = "The last fade of a bus."};

// A list that can change, and so lies in the component itself.
static bool read_fades(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_list list;
    if (!wu_list_kind.read(reader, node, type, &list)) return false;
    memset(value, 0, type->size);
    memcpy(value, list.items, sizeof(wu_bus_fade) * (size_t)wu_min(list.count, WU_MOST_BUSES));
    return true;
}

static json_t *write_fades(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_bus_fade *fades = value;
    wu_list used = {fades};
    while (used.count < WU_MOST_BUSES && fades[used.count].bus) used.count++;
    return wu_list_kind.write(registry, type, &used);
}

static const wu_kind fades_kind = {read_fades, write_fades, .looks = "a list, in [ ]",
                                   .schema = wu_list_schema};
static const wu_type fades_type = {
    .kind = &fades_kind, .size = sizeof(wu_bus_fade) * WU_MOST_BUSES, .item = &fade_type};

static void check_mixing(wu_reader *reader, const wu_node *node, void *value) {
    wu_list buses = ((const wu_mixing *)value)->buses;
    for (int i = 0; i < buses.count; i++)
        wu_declare(reader->registry, "bus", ((const wu_entry *)buses.items)[i].key);
    if (buses.count > WU_MOST_BUSES)
        wu_error(reader->problems, wu_node_place(node), "too-large",
                 "these buses are over the limit of %d, with the stock ones; use fewer",
                 WU_MOST_BUSES);
}

static const wu_field mixing_fields[] = {
    WU_FIELD_OF(wu_mixing, buses, &buses_type,
                .initial = "{\"effects\": {}, \"ambience\": {}, \"ui\": {\"pauses\": false},"
                           "\"music\": {\"slider\": \"music\", \"pauses\": false},"
                           "\"voice\": {\"ducks\": {\"music\": 0.4, \"ambience\": 0.6}}}",
                .help = "Changes to the stock buses, and the game's own."),
    WU_FIELD_OF(wu_mixing, fades, &fades_type, .state = true, .help = "What \"fade_bus\" has set."),
};
static const wu_component mixer_component = {
    {WU_STRUCT("mixer", wu_mixing, mixing_fields), .check = check_mixing,
     .help = "The buses that sounds go through. It belongs in game.json."},
    .game_only = true,
};

const wu_mixing *wu_mixing_of(const wu_world *world) {
    const wu_mixing *own = wu_get(world, wu_game_entity(world), &mixer_component);
    return own ? own : wu_initial(wu_world_registry(world), &mixer_component.type);
}

static void run_fade_bus(wu_world *world, wu_cast *cast, const void *data) {
    const wu_bus_fade *wanted = data;
    wu_mixing *mixing = wu_add(world, wu_game_entity(world), &mixer_component, NULL);
    for (int i = 0; mixing && i < WU_MOST_BUSES; i++) {
        if (mixing->fades[i].bus && mixing->fades[i].bus != wanted->bus) continue;
        mixing->fades[i] = *wanted;
        return;
    }
}

void wu_add_buses(wu_registry *registry) {
    static const char *const stock[] = {"effects", "ambience", "ui", "music", "voice"};
    static const wu_action fade = {
        {WU_STRUCT("fade_bus", wu_bus_fade, fade_fields),
         .help = "Turns a bus up or down. It stays so, in later scenes too."},
        run_fade_bus};
    for (int i = 0; i < WU_COUNT(stock); i++) wu_register(registry, "bus", stock[i], NULL);
    wu_add_component(registry, &mixer_component);
    wu_add_action(registry, &fade);
}
