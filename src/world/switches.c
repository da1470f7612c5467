// Systems that a scene, or the whole game, has switched off or on again.
#include "world/switches.h"

#include "base/hash.h"
#include "data/schema.h"

enum { MOST_SWITCHES = 32 };

typedef struct {
    int count;
    struct {
        const wu_system *system;
        bool on;
    } items[MOST_SWITCHES];
} switches;

static int index_of(const switches *all, const wu_system *system) {
    int index = 0;
    while (index < all->count && all->items[index].system != system) index++;
    return index;
}

static bool put(switches *all, const wu_system *system, bool on) {
    int index = index_of(all, system);
    if (index == MOST_SWITCHES) return false;
    all->count += index == all->count;
    all->items[index].system = system;
    all->items[index].on = on;
    return true;
}

static const wu_system *expect_system(wu_reader *reader, wu_place place, const char *name) {
    const wu_system *system = wu_lookup(reader->registry, "system", name);
    if (system && !system->essential) return system;
    wu_guess guess = {.word = name};
    wu_guess_in(&guess, reader->registry, "system");
    if (system)
        wu_error(reader->problems, place, "needed",
                 "no game can go on without the system \"%s\"; leave it alone", name);
    else
        wu_error(reader->problems, place, "unknown-block", "\"%s\" is not a system; %s", name,
                 wu_guess_advice(&guess, "there are none"));
    return NULL;
}

static bool read_system(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_string(node->json)) return wu_wrong_type(reader, node, type);
    const wu_system *system =
        expect_system(reader, wu_node_place(node), json_string_value(node->json));
    *(const wu_system **)value = system;
    return system != NULL;
}

static json_t *write_system(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_system *system = *(const wu_system *const *)value;
    return system ? json_string(system->name) : json_null();
}

static const wu_kind system_kind = {read_system, write_system, .looks = "a system's name in quotes",
                                    .schema = wu_word_schema};
const wu_type wu_system_name_type = {
    .kind = &system_kind, .size = sizeof(wu_system *), .family = "system"};

static bool read_switches(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    int errors = reader->problems->errors;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        if (wu_equal(key, "note")) continue;
        wu_node member = wu_member(node, key);
        const wu_system *system = expect_system(reader, wu_key_place(&member), key);
        bool on = true;
        if (system && wu_read(reader, &member, &wu_bool_type, &on) && !put(value, system, on))
            wu_error(reader->problems, wu_key_place(&member), "too-large",
                     "this is over the limit of %d switches; leave some out", MOST_SWITCHES);
    }
    return reader->problems->errors == errors;
}

static json_t *write_switches(wu_registry *registry, const wu_type *type, const void *value) {
    const switches *all = value;
    json_t *object = json_object();
    for (int i = 0; i < all->count; i++)
        json_object_set_new(object, all->items[i].system->name, json_boolean(all->items[i].on));
    return object;
}

static uint64_t hash_switches(wu_registry *registry, const wu_type *type, const void *value) {
    const switches *all = value;
    uint64_t sum = 0;
    for (int i = 0; i < all->count; i++)
        sum += wu_hash_mix(wu_hash_text(all->items[i].system->name), all->items[i].on);
    return sum;
}

static const wu_kind switches_kind = {read_switches, write_switches, hash_switches,
                                      "an object of systems, such as {\"drift\": false}",
                                      .schema = wu_table_schema};
const wu_component wu_systems_component = {
    {.name = "systems",
     .kind = &switches_kind,
     .size = sizeof(switches),
     .item = &wu_bool_type,
     .help = "Switches systems off or on by name, on the game or, with the last word, a scene."},
};

bool wu_system_is_on(const wu_world *world, const wu_system *system) {
    const wu_pool *pool = wu_pool_of(world, &wu_systems_component);
    if (!pool->count) return true;
    const wu_entity owners[] = {wu_scene_entity(world), wu_game_entity(world)};
    for (int i = 0; i < WU_COUNT(owners); i++) {
        const switches *all = wu_pool_get(pool, owners[i]);
        int index = all ? index_of(all, system) : 0;
        if (all && index < all->count) return all->items[index].on;
    }
    return true;
}

void wu_switch_system(wu_world *world, wu_entity owner, const wu_system *system, bool on) {
    switches *all = wu_add(world, owner, &wu_systems_component, NULL);
    if (all && !put(all, system, on))
        wu_fail(world, "over %d systems have been switched; switch fewer", MOST_SWITCHES);
}

static wu_entity switch_owner(const wu_world *world, int bit) {
    return bit < MOST_SWITCHES ? wu_scene_entity(world) : wu_game_entity(world);
}

uint64_t wu_switched_off(const wu_world *world) {
    const wu_pool *pool = wu_pool_of(world, &wu_systems_component);
    uint64_t bits = 0;
    for (int first = 0; pool->count && first < 2 * MOST_SWITCHES; first += MOST_SWITCHES) {
        const switches *all = wu_pool_get(pool, switch_owner(world, first));
        for (int i = 0; all && i < all->count; i++)
            bits |= (uint64_t)!all->items[i].on << (first + i);
    }
    return bits;
}

void wu_switch_back_on(wu_world *world, const wu_world *other, uint64_t which) {
    which &= wu_switched_off(other);
    for (int bit = 0; bit < 2 * MOST_SWITCHES; bit++) {
        if (!(which >> bit & 1)) continue;
        const switches *all = wu_get(other, switch_owner(other, bit), &wu_systems_component);
        const wu_system *system = wu_lookup(wu_world_registry(world), "system",
                                            all->items[bit % MOST_SWITCHES].system->name);
        if (system) wu_switch_system(world, switch_owner(world, bit), system, true);
    }
}
