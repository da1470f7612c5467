// The scene's "land": its seed and its age, and whom its chunks stream round.
#include "blocks/land/residents.h"
#include "blocks/land/stored.h"
#include "blocks/land/streaming.h"
#include "blocks/stock.h"
#include "data/renames.h"
#include "logic/tenants.h"
#include "world/orientation.h"
#include "world/state.h"
#include "world/tiles.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_ROUNDUPS = 8, LONGEST_NAME = 600 };

static void check_land(wu_reader *reader, const wu_node *node, void *value) {
    wu_land *land = value;
    if (!land->generator || !land->generator->data) return;
    land->cubes = wu_generator_cubes(land->generator->data);
    land->height = wu_generator_height(land->generator->data);
}

static void take_generator(wu_world *world, wu_entity entity) {
    wu_land *land = wu_get(world, entity, &wu_land_component);
    const wu_loaded_land *loaded = wu_loaded_land_of(world);
    if (loaded && land->generator != loaded->generator) {
        wu_fail(world, "a land's generator cannot change in play; go to a scene with other land");
        land->generator = loaded->generator;
    }
    check_land(NULL, NULL, land);
}

// Collision looks for land only when it is told that the scene's terrain has changed.
static void tell_physics(wu_world *world, wu_entity entity) {
    wu_tile_news_of(world)->complete = false;
}

static void start_land(wu_world *world, wu_entity entity) {
    take_generator(world, entity);
    tell_physics(world, entity);
}

static const wu_field land_fields[] = {
    WU_FIELD_OF(wu_land, generator, &wu_generator_type, .required = true,
                .help = "A .generator.json, which also gives the kinds of cube and the height."),
    WU_FIELD(wu_land, seed, .range = {0, INT32_MAX},
             .help = "With 0, each new game draws its own. A save keeps the one it began with."),
    WU_FIELD_OF(wu_land, seed_from, &wu_key_mention_type,
                .help = "A number or a text on the blackboard that is the seed, if it is set."),
    WU_FIELD(wu_land, reach, .initial = "3", .range = {1, WU_LONGEST_REACH}, .unit = "chunks",
             .help = "How far land is loaded on each side. A chunk is 16 m wide."),
    WU_FIELD_OF(wu_land, around, &wu_target_type, .initial = "\"player\"",
                .help = "Whom it is loaded round. The scene places or spawns it."),
    WU_FIELD(wu_land, find_start, .initial = "true",
             .help = "At the first visit, that one is moved to dry and level ground nearby."),
    WU_FIELD(wu_land, age, .state = true, .range = {0, INT32_MAX}, .unit = "ticks",
             .help =
                 "How long it has been played in. Add to it to let time pass for what is away."),
};
const wu_component wu_land_component = {
    {WU_STRUCT("land", wu_land, land_fields), .short_for = "generator", .check = check_land,
     .help = "Makes the scene an endless world of cubes, whose chunks and entities come and go."},
    .scene_only = true,
    .start = start_land,
    .stop = tell_physics,
    .changed = take_generator,
};

static wu_land *land_of(const wu_world *world) {
    wu_land *land = wu_get(world, wu_scene_entity(world), &wu_land_component);
    return land && land->cubes ? land : NULL;
}

const wu_land *wu_land_of(const wu_world *world) {
    return land_of(world);
}

const char *wu_land_name(const wu_world *world) {
    return wu_lasting_key(wu_world_registry(world), wu_scene_asset(world)->path);
}

wu_entity wu_followed_by_land(const wu_world *world) {
    const wu_land *land = land_of(world);
    wu_entity scene = wu_scene_entity(world);
    return land ? wu_target(world, &(wu_cast){scene, scene}, land->around) : WU_NOBODY;
}

// Its seed and age lie among its chunks, so that no save can have the one without the other.
typedef struct {
    char text[LONGEST_NAME];
} own_name;

static own_name name_of_own_record(const wu_world *world) {
    own_name name;
    snprintf(name.text, sizeof name.text, "%s (land)", wu_land_name(world));
    return name;
}

// A seed that a player has read and typed in again gives the same land.
static int32_t seed_of_text(const char *text) {
    long long number = text[strspn(text, "0123456789")] ? 0 : strtoll(text, NULL, 10);
    return number >= 1 && number <= INT32_MAX ? (int32_t)number
                                              : (int32_t)(wu_hash_text(text) % INT32_MAX) + 1;
}

// The tick counts too, so that how long a player stays on a title screen makes a difference.
static int32_t choose_seed(wu_world *world, const wu_land *land) {
    wu_value given = land->seed_from
                         ? wu_recall_nearest(world, wu_scene_entity(world), land->seed_from)
                         : (wu_value){0};
    if (given.sort == WU_TEXT && given.text) return seed_of_text(given.text);
    if (given.sort == WU_NUMBER && given.number >= 1 && given.number <= INT32_MAX)
        return (int32_t)given.number;
    if (land->seed) return land->seed;
    uint64_t drawn = wu_hash_mix(wu_chance(world, INT32_MAX), (uint64_t)wu_tick(world));
    return (int32_t)(drawn % INT32_MAX) + 1;
}

static int32_t count_in(const json_t *record, const char *key) {
    return (int32_t)wu_clamp(json_integer_value(json_object_get(record, key)), 0, INT32_MAX);
}

wu_loaded_land *wu_open_land(wu_world *world) {
    wu_land *land = land_of(world);
    if (!land || wu_loaded_land_of(world)) return wu_loaded_land_of(world);
    json_t *record = wu_fetch_record(world, name_of_own_record(world).text, (wu_chunk_key){0});
    land->is_new = !record;
    land->seed = record ? count_in(record, "seed") : choose_seed(world, land);
    if (record) land->age = count_in(record, "age");
    json_decref(record);
    wu_add(world, wu_scene_entity(world), &wu_loaded_land_component, NULL);
    return wu_loaded_land_of(world);
}

static void store_land(wu_world *world) {
    const wu_land *land = wu_loaded_land_of(world) ? land_of(world) : NULL;
    if (!land) return;
    wu_store_record(world, name_of_own_record(world).text, (wu_chunk_key){0},
                    json_pack("{sisi}", "seed", (int)land->seed, "age", (int)land->age));
    wu_store_loaded_chunks(world);
}

// A scene places whom it follows without knowing where the ground will be.
static void begin(wu_world *world) {
    if (!land_of(world)) return;
    wu_keep_present_awake(world);
    if (!wu_is_3d(world))
        wu_fail(world, "\"land\" is for scenes in 3D; extend stock/3d/scene.prefab.json");
    // A hot reload brings the chunks and their entities along.
    if (wu_world_failure(world) || wu_is_succeeding(world) || !wu_open_land(world)) return;
    wu_land land = *land_of(world);
    wu_entity followed = wu_followed_by_land(world);
    const wu_transform *transform = wu_get(world, followed, &wu_transform_component);
    wu_vec at = transform ? transform->position : (wu_vec){0}, start;
    bool is_expected = wu_expected_start(world, followed, &at);
    if (!is_expected && land.is_new && land.find_start &&
        wu_find_start(land.generator->data, (uint64_t)land.seed, wu_floor(at.x), wu_floor(at.z),
                      &start))
        at = start;
    wu_teleport(world, followed, at);
    wu_load_around(world, wu_chunk_under(at), land.reach);
    int64_t ground;
    if (!is_expected && wu_find_ground(world, wu_cube_place_of(at), &ground) &&
        wu_whole(ground) > at.y)
        wu_teleport(world, followed, wu_vec_of(at.x, wu_whole(ground), at.z));
}

// After the seed was set, or the generator's file was edited. The edits stay where they are.
static void remake(wu_world *world) {
    wu_loaded_land *loaded = wu_loaded_land_of(world);
    if (!loaded) return;
    loaded->seed = land_of(world)->seed;
    wu_chunk_key key;
    for (int i = 0; wu_next_chunk(world, &i, &key);) wu_renew_natives(world, key);
}

static void stream(wu_world *world) {
    const wu_loaded_land *loaded = wu_open_land(world);
    if (!loaded) return;
    wu_land *land = land_of(world);
    land->age += wu_world_runs(world) && land->age < INT32_MAX;
    int reach = land->reach;
    if (loaded->seed != land->seed) remake(world);
    const wu_transform *transform =
        wu_get(world, wu_followed_by_land(world), &wu_transform_component);
    if (transform) wu_stream_around(world, wu_chunk_under(transform->position), reach);
    if (wu_tick(world) % TICKS_BETWEEN_ROUNDUPS == 0) wu_put_strays_away(world, 4);
}

void wu_add_land(wu_registry *registry) {
    static const wu_system system = {"stream_land",    WU_PHASE_CAMERA,  stream,
                                     .resume = remake, .unpaused = true, .essential = true,
                                     .begin = begin};
    static const wu_chunk_collector collector = {"land", store_land};
    static const wu_scene_ending ending = {"land", store_land};
    wu_add_land_cache(registry);
    wu_add_component(registry, &wu_land_component);
    wu_add_component(registry, &wu_loaded_land_component);
    wu_add_system(registry, &system);
    wu_add_chunk_collector(registry, &collector);
    wu_add_scene_ending(registry, &ending);
}
