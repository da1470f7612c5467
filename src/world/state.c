#include "world/state.h"

#include "data/former_names.h"
#include "data/renaming.h"
#include "world/hearing.h"
#include "world/inside.h"

uint64_t wu_world_seed(const wu_world *world) {
    return world->random.seed;
}

bool wu_is_succeeding(const wu_world *world) {
    return world->succeeds;
}

static bool is_among(const wu_component *component, const wu_component *const *list) {
    for (; *list; list++)
        if (*list == component) return true;
    return false;
}

static uint64_t hash_entity(const wu_world *world, wu_entity entity,
                            const wu_component *const *left_out) {
    uint64_t sum = 0;
    for (int i = 0; i < world->component_count; i++) {
        const wu_type *type = &world->components[i]->type;
        const void *data = wu_pool_get(&world->pools[i], entity);
        if (!data || world->components[i]->derived || is_among(world->components[i], left_out))
            continue;
        uint64_t hash = wu_hash(world->registry, type, data);
        // Like a field, a setting at its defaults does not count.
        if (hash || !world->components[i]->setting)
            sum += wu_hash_mix(wu_hash_oldest_name(type->name, type->formerly), hash);
    }
    return wu_hash_mix(wu_hash_mix(0, entity.generation), sum);
}

// What is held or kept now decides what counts as pressed in the next tick.
static uint64_t hash_held_actions(const wu_world *world) {
    uint64_t sum = 0;
    for (int player = 0; player < WU_PLAYERS; player++) {
        for (int action = 0; action < WU_MOST_ACTIONS; action++) {
            bool states[] = {
                wu_held(world, player, action), world->kept.presses[player] >> action & 1,
                world->kept.releases[player] >> action & 1,
                wu_held_anyway(world, player, action) && !wu_held(world, player, action)};
            for (int i = 0; i < WU_COUNT(states); i++)
                if (states[i])
                    sum += wu_hash_mix(
                        wu_hash_text(wu_word_at(world->registry, "input action", action)),
                        (uint64_t)player + (uint64_t)i * WU_PLAYERS);
        }
    }
    return sum;
}

uint64_t wu_world_hash(const wu_world *world) {
    return wu_world_hash_without(world, (const wu_component *const[]){NULL});
}

uint64_t wu_world_hash_without(const wu_world *world, const wu_component *const *left_out) {
    uint64_t hash = wu_hash_mix(0, (uint64_t)world->tick);
    hash =
        wu_hash_mix(hash, wu_hash_text(wu_oldest_text(world->registry, WU_PLAIN_TEXT,
                                                      world->scene ? world->scene->path : NULL)));
    hash = wu_hash_mix(wu_hash_mix(hash, world->random.seed), world->random.drawn);
    hash = wu_hash_mix(hash, hash_held_actions(world));
    WU_EACH (it, world, &wu_transform_component)
        hash = wu_hash_mix(hash, hash_entity(world, it.entity, left_out));
    for (int i = world->events_taken; i < world->events.count; i++) {
        wu_event event = world->events.items[i];
        event.detail = wu_oldest_detail(world->registry, event.detail);
        hash = wu_hash_mix(hash, wu_hash_event(&event));
    }
    return hash;
}

json_t *wu_entity_json(const wu_world *world, wu_entity entity) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    json_t *components = json_object();
    for (int i = 0; i < world->component_count; i++) {
        const wu_type *type = &world->components[i]->type;
        const void *data = wu_pool_get(&world->pools[i], entity);
        if (data && !world->components[i]->derived)
            json_object_set_new(components, type->name, wu_write(world->registry, type, data));
    }
    return json_pack("{ss?ss?sIso}", "name", identity ? identity->name : NULL, "id",
                     identity ? identity->id : NULL, "number", (json_int_t)entity.generation,
                     "components", components);
}

void wu_size_snapshot(wu_snapshot *snapshot, size_t size) {
    snapshot->size = size;
    if (size <= snapshot->capacity) return;
    snapshot->capacity = size + (snapshot->capacity ? size / 8 : 0);
    snapshot->bytes = wu_realloc(snapshot->bytes, snapshot->capacity);
}

void wu_take_snapshot(const wu_world *world, wu_snapshot *snapshot) {
    wu_size_snapshot(snapshot, world->heap.used);
    wu_heap_save(&world->heap, snapshot->bytes);
}

void wu_restore_snapshot(wu_world *world, const wu_snapshot *snapshot) {
    wu_heap_restore(&world->heap, snapshot->bytes);
}

bool wu_equals_snapshot(const wu_world *world, const wu_snapshot *snapshot) {
    return wu_heap_equals(&world->heap, snapshot->bytes);
}

void wu_visit_world(const wu_world *world, wu_memory_visitor *visit, void *context) {
    wu_heap_visit(&world->heap, visit, context);
}

static void wipe_tail(void *items, int count, int capacity, size_t item_size) {
    if (capacity > count)
        memset((char *)items + (size_t)count * item_size, 0,
               (size_t)(capacity - count) * item_size);
}

void wu_wipe_leftovers(wu_world *world) {
    for (int i = 0; i < world->component_count; i++) {
        const wu_pool *pool = &world->pools[i];
        wipe_tail(pool->items, pool->count, pool->capacity, pool->stride);
    }
    wipe_tail(world->requests.items, world->requests.count, world->requests.capacity,
              sizeof(wu_request));
    wu_wipe_shadows(world);
}
