// Single sounds. They are only asked for, and draw on none of the world's random numbers, so adding
// one to a game leaves its replays as they were.
#include "blocks/sound/sound.h"

#include "base/hash.h"
#include "blocks/stock.h"
#include "data/schema.h"
#include "logic/actions.h"
#include "world/clock.h"
#include "world/requests.h"

const char wu_play_sound_request[] = "play_sound", wu_stop_sounds_request[] = "stop_sounds";
_Static_assert(sizeof(wu_sound_request) <= WU_REQUEST_SIZE, "it must fit in a request");

const wu_type wu_sound_type = {WU_ASSET("sound")};

static bool read_sounds(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (json_is_array(node->json)) return wu_list_kind.read(reader, node, type, value);
    const wu_asset *only = NULL;
    if (!wu_read(reader, node, type->item, &only)) return false;
    *(wu_list *)value = (wu_list){wu_arena_copy(reader->arena, &only, sizeof only), only != NULL};
    return true;
}

static json_t *write_sounds(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_list_kind.write(registry, type, value);
}

static uint64_t hash_sounds(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_list_kind.hash(registry, type, value);
}

static json_t *sounds_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{sss[oo]}", "title", "sound file, or a list of them", "anyOf",
                     wu_schema_of(schema, type->item), wu_list_schema(schema, type));
}

static const wu_kind sounds_kind = {read_sounds, write_sounds, hash_sounds,
                                    "a file's path in quotes, or a list of them",
                                    .schema = sounds_schema};
const wu_type wu_sounds_type = {
    .kind = &sounds_kind, .size = sizeof(wu_list), .item = &wu_sound_type};

static double loudness_of(const wu_sound_request *request) {
    return request->voicing.volume * request->bearing.gain;
}

// A crowd may ask for one sound a thousand times in a tick, which must not crowd out a save.
static bool is_needless(const wu_world *world, const wu_sound_request *wanted) {
    int count;
    const wu_request *requests = wu_requests(world, &count);
    if (count > WU_MOST_REQUESTS / 4) return true;
    for (int i = 0; i < count; i++) {
        if (requests[i].kind != wu_play_sound_request) continue;
        wu_sound_request other;
        memcpy(&other, requests[i].data, sizeof other);
        if (other.tick == wanted->tick && wu_is_same_sound(&other, wanted) &&
            loudness_of(&other) >= loudness_of(wanted))
            return true;
    }
    return false;
}

void wu_play_one_of(wu_world *world, wu_list sounds, const wu_voicing *voicing, wu_entity at) {
    if (!sounds.count || wu_is_hurried(world)) return;
    const wu_asset *const *all = sounds.items;
    uint64_t count = (uint64_t)sounds.count;
    wu_random random = {wu_hash_mix((uint64_t)wu_tick(world), at.generation)};
    uint64_t pick = wu_random_below(&random, count);
    uint64_t other = (pick + 1 + wu_random_below(&random, count - 1)) % count;
    wu_sound_request request = {all[pick], all[other], all[0],        *voicing,
                                at,        {1, 0},     wu_tick(world)};
    if (at.generation) {
        wu_ears ears = wu_ears_of(world);
        wu_bearing_of(world, &ears, at, voicing->reach, &request.bearing);
    }
    if (loudness_of(&request) > 0 && !is_needless(world, &request))
        wu_ask_for(world, wu_play_sound_request, &request, sizeof request);
}

void wu_play_sound(wu_world *world, const wu_asset *sound) {
    wu_voicing plain = {.volume = 1, .pitch = 1, .bus = "ui"};
    wu_play_one_of(world, (wu_list){&sound, sound != NULL}, &plain, WU_NOBODY);
}

typedef struct {
    wu_list sound;
    wu_name at;
    wu_voicing voicing;
} playing;

static const wu_field playing_fields[] = {
    WU_FIELD_OF(playing, sound, &wu_sounds_type, .required = true,
                .help = "Of a list, one is picked, and never the same one twice running."),
    WU_VOICING_FIELDS(playing, "0"),
    WU_FIELD_OF(playing, at, &wu_target_type,
                .help = "The entity that it comes from, such as \"self\"; else it has no place."),
};

static void run_play_sound(wu_world *world, wu_cast *cast, const void *data) {
    const playing *wanted = data;
    wu_play_one_of(world, wanted->sound, &wanted->voicing,
                   wanted->at ? wu_target(world, cast, wanted->at) : WU_NOBODY);
}

static const wu_field stop_fields[] = {
    WU_FIELD_OF(wu_sound_stop, bus, &wu_bus_name_type, .help = "Only those on this bus."),
    WU_FIELD(wu_sound_stop, seconds, .initial = "0.05", .range = {0, 600}, .unit = "s",
             .help = "How long they take to fade."),
};

static void run_stop_sounds(wu_world *world, wu_cast *cast, const void *data) {
    wu_ask_for(world, wu_stop_sounds_request, data, sizeof(wu_sound_stop));
}

void wu_add_sounds(wu_registry *registry) {
    static const wu_action play = {
        {WU_STRUCT("play_sound", playing, playing_fields), .help = "Plays a sound once."},
        run_play_sound};
    static const wu_action stop = {{WU_STRUCT("stop_sounds", wu_sound_stop, stop_fields),
                                    .help = "Ends the sounds that \"play_sound\" has started."},
                                   run_stop_sounds};
    wu_add_action(registry, &play);
    wu_add_action(registry, &stop);
}
