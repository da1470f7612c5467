// A game's state as JSON, for scripts and for finding where two states differ.
#include "play/game.h"

#include "base/hash.h"
#include "script/script.h"
#include "windup/physics.h"
#include "world/state.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TICKS_PER_COLLECTION = 60 };

static json_t *entity_json(const wu_world *world, wu_entity entity) {
    json_t *json = wu_entity_json(world, entity);
    if (wu_same(entity, wu_game_entity(world)))
        json_object_set_new(json, "id", json_string("game"));
    if (wu_same(entity, wu_scene_entity(world)))
        json_object_set_new(json, "id", json_string("scene"));

    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_box box = {transform->position, transform->position};
    wu_box_of(world, entity, &box);
    json_t *corners = json_array();
    for (int i = 0; i < 6; i++)
        json_array_append_new(
            corners, wu_json_number(wu_to_double((i < 3 ? box.min : box.max).axis[i % 3])));
    json_t *ordered = json_pack("{sOso}", "name", json_object_get(json, "name"), "box", corners);
    json_object_update_new(ordered, json);
    return ordered;
}

json_t *wu_game_dump(const wu_game *game) {
    json_t *entities = json_array();
    WU_EACH (it, game->world, &wu_transform_component)
        json_array_append_new(entities, entity_json(game->world, it.entity));
    return json_pack("{sIsossso}", "tick", (json_int_t)wu_tick(game->world), "hash",
                     json_sprintf("%016" PRIx64, wu_game_hash(game)), "scene",
                     wu_scene_asset(game->world)->path, "entities", entities);
}

// The first key under which two objects differ.
static const char *differing_key(json_t *a, json_t *b) {
    const char *key;
    json_t *value;
    json_object_foreach (a, key, value)
        if (!json_equal(value, json_object_get(b, key))) return key;
    json_object_foreach (b, key, value)
        if (!json_object_get(a, key)) return key;
    return NULL;
}

static void write_side(wu_buffer *text, const json_t *value) {
    if (value) wu_json_write(text, value, 0);
    else wu_buffer_format(text, "its default");
}

static void describe_difference(wu_buffer *text, json_t *first, json_t *second) {
    for (size_t i = 0; i < json_array_size(first) && i < json_array_size(second); i++) {
        json_t *entity = json_array_get(first, i);
        json_t *a = json_object_get(entity, "components");
        json_t *b = json_object_get(json_array_get(second, i), "components");
        const char *component = differing_key(a, b);
        if (!component) continue;
        a = json_object_get(a, component), b = json_object_get(b, component);
        const char *field = a && b ? differing_key(a, b) : NULL;
        const char *name = json_string_value(json_object_get(entity, "name"));
        if (!name) name = json_string_value(json_object_get(entity, "id"));
        if (name) wu_buffer_format(text, "\"%s\"", name);
        else
            wu_buffer_format(text, "entity %d",
                             (int)json_integer_value(json_object_get(entity, "number")));
        wu_buffer_format(text, field ? " had %s" : " had the component %s only once", component);
        if (!field) return;
        wu_buffer_format(text, ".%s at ", field);
        write_side(text, json_object_get(a, field));
        wu_buffer_format(text, ", then at ");
        write_side(text, json_object_get(b, field));
        return;
    }
    wu_buffer_format(text, json_array_size(first) != json_array_size(second)
                               ? "there were more entities one time than the other"
                               : "the events, the random numbers or Lua's variables differed");
}

static uint64_t hash_with_events(const wu_game *game) {
    int count;
    const wu_event *events = wu_events(game->world, &count);
    uint64_t hash = wu_game_hash(game);
    for (int i = 0; i < count; i++) hash = wu_hash_mix(hash, wu_hash_event(&events[i]));
    return hash;
}

static bool report_difference(wu_game *game, const wu_snapshot *first_result,
                              wu_problems *problems) {
    json_t *second = wu_game_dump(game);
    wu_restore_snapshot(game->world, first_result);
    json_t *first = wu_game_dump(game);
    wu_buffer text = {0};
    describe_difference(&text, json_object_get(first, "entities"),
                        json_object_get(second, "entities"));
    wu_error(problems, (wu_place){.path = game->path}, "not-deterministic",
             "tick %lld ran twice with different results: %s; keep all state in components",
             (long long)wu_tick(game->world), text.bytes);
    free(text.bytes);
    json_decref(first);
    json_decref(second);
    return false;
}

// All state lies in the world, Lua's too, so equal bytes spare the hashes, which are slow.
static bool agrees(wu_game *game, const wu_snapshot *first, wu_snapshot *second) {
    wu_world *world = game->world;
    if (wu_equals_snapshot(world, first)) return true;
    wu_take_snapshot(world, second);
    wu_restore_snapshot(world, first);
    uint64_t hash = hash_with_events(game), lua_hash = wu_script_hash(world);
    wu_restore_snapshot(world, second);
    return hash_with_events(game) == hash && wu_script_hash(world) == lua_hash;
}

bool wu_game_step_twice(wu_game *game, const wu_input *input, wu_problems *problems) {
    wu_snapshot *before = &game->spares[0], *after = &game->spares[1];
    // Copying is most of the cost, and garbage would double what there is to copy.
    if (wu_tick(game->world) % TICKS_PER_COLLECTION == 0) wu_script_collect_garbage(game->world);
    wu_take_snapshot(game->world, before);
    wu_game_begin_step(game, input);
    bool well = wu_game_end_step(game, problems);
    if (well) {
        wu_take_snapshot(game->world, after);
        wu_restore_snapshot(game->world, before);
        wu_game_begin_step(game, input);
        well = wu_game_end_step(game, problems) &&
               (agrees(game, after, before) || report_difference(game, after, problems));
    }
    wu_game_tidy(game); // not before: the snapshots point into the old scene
    return well;
}
