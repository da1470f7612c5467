// Entities and their components. Each type of component has one pool: a dense array in the order of
// adding, and a sparse index into it. Removal leaves a gap until the tick ends, so that a loop
// over a pool never skips or repeats an entity.
#include "world/inside.h"

#include "data/kind.h"

enum { ROWS_PER_STEP = 8, NAMES_PER_STEP = 64, STEPS_TO_ATTACH = 2, STEPS_TO_DETACH = 4 };

int64_t *wu_charge_to(wu_world *world, int64_t *steps_left) {
    int64_t *before = world->steps_left;
    world->steps_left = steps_left;
    return before;
}

void wu_charge(const wu_world *world, int64_t steps) {
    if (world->steps_left) *world->steps_left -= steps;
}

static size_t pool_slot(const wu_world *world, const wu_component *component) {
    size_t slot = (uintptr_t)component / 32 % WU_POOL_SLOTS;
    while (world->pool_slots[slot] && world->components[world->pool_slots[slot] - 1] != component)
        slot = (slot + 1) % WU_POOL_SLOTS;
    return slot;
}

void wu_open_pool(wu_world *world, const wu_component *component) {
    world->pools[world->component_count].stride = (size_t)wu_max((int64_t)component->type.size, 1);
    world->components[world->component_count++] = component;
    world->pool_slots[pool_slot(world, component)] = (uint16_t)world->component_count;
}

const wu_pool *wu_pool_of(const wu_world *world, const wu_component *component) {
    int number = world->pool_slots[pool_slot(world, component)];
    return &world->pools[number ? number - 1 : world->component_count];
}

const wu_pool *wu_pool_to_visit(const wu_world *world, const wu_component *component) {
    const wu_pool *pool = wu_pool_of(world, component);
    wu_charge(world, pool->count / ROWS_PER_STEP);
    return pool;
}

bool wu_alive(const wu_world *world, wu_entity entity) {
    return entity.generation && entity.index < (uint32_t)world->slots.count &&
           world->slots.items[entity.index].generation == entity.generation;
}

bool wu_is_leaving(const wu_world *world, wu_entity entity) {
    return wu_alive(world, entity) && world->slots.items[entity.index].leaving;
}

void *wu_get(const wu_world *world, wu_entity entity, const wu_component *component) {
    return wu_pool_get(wu_pool_of(world, component), entity);
}

static void stop(wu_world *world, wu_entity entity, const wu_component *component) {
    world->called_block = component;
    if (component->stop) component->stop(world, entity);
}

static bool make_room(wu_world *world, wu_pool *pool, uint32_t index) {
    int indices = (int)pool->indices, capacity = pool->capacity, needed = pool->count + 1;
    if ((int)index >= indices &&
        !wu_world_grow(world, &pool->rows, &indices, (int)index + 1, sizeof *pool->rows))
        return false;
    pool->indices = (uint32_t)indices;
    return needed <= pool->capacity ||
           (wu_world_grow(world, &pool->entities, &capacity, needed, sizeof *pool->entities) &&
            wu_world_grow(world, &pool->items, &pool->capacity, needed, pool->stride));
}

void *wu_attach(wu_world *world, wu_entity entity, const wu_component *component,
                const void *value) {
    wu_pool *pool = (wu_pool *)wu_pool_of(world, component);
    if (!pool->stride)
        wu_fail(world, "the component \"%s\" is not registered", component->type.name);
    if (!pool->stride || !wu_alive(world, entity)) return NULL;
    void *data = wu_pool_get(pool, entity);
    if (data || world->slots.items[entity.index].leaving) return data;

    // `value` may be another entity's, in the very pool that is about to move.
    uintptr_t offset = (uintptr_t)value - (uintptr_t)pool->items;
    bool in_pool = value && offset < (size_t)pool->count * pool->stride;
    if (!make_room(world, pool, entity.index)) return NULL;
    if (in_pool) value = pool->items + offset;
    else if (!value) value = wu_initial(world->registry, &component->type);

    data = pool->items + (size_t)pool->count * pool->stride;
    pool->entities[pool->count++] = entity;
    pool->rows[entity.index] = pool->count;
    wu_charge(world, STEPS_TO_ATTACH);
    world->namings += component == &wu_identity_component;
    memcpy(data, value, component->type.size);
    if (world->observes) wu_notice(world, pool, entity, wu_added_event);
    return data;
}

void wu_start(wu_world *world, wu_entity entity, const wu_component *component) {
    if (!component->start || !wu_get(world, entity, component)) return;
    world->called_block = component;
    component->start(world, entity);
    // What a component does to start itself is part of being added, and no change.
    if (world->observes) wu_notice(world, wu_pool_of(world, component), entity, NULL);
}

void *wu_add(wu_world *world, wu_entity entity, const wu_component *component, const void *value) {
    void *data = wu_get(world, entity, component);
    if (data || !wu_attach(world, entity, component, value)) return data;
    for (int i = 0; i < WU_COUNT(component->needs) && component->needs[i]; i++)
        wu_add(world, entity, component->needs[i], NULL);
    wu_start(world, entity, component);
    return wu_get(world, entity, component);
}

static void detach(wu_world *world, wu_pool *pool, wu_entity entity) {
    if (!wu_pool_get(pool, entity)) return;
    if (world->observes) wu_notice(world, pool, entity, wu_removed_event);
    pool->entities[pool->rows[entity.index] - 1] = WU_NOBODY;
    pool->rows[entity.index] = 0;
    pool->has_gaps = true;
    wu_charge(world, STEPS_TO_DETACH);
}

void wu_remove(wu_world *world, wu_entity entity, const wu_component *component) {
    if (component == &wu_transform_component || !wu_get(world, entity, component)) return;
    if (world->slots.items[entity.index].leaving) return;
    // A system may count on what its component needs.
    for (int i = 0; i < world->component_count; i++)
        for (int j = 0; j < WU_COUNT(component->needs); j++)
            if (world->components[i]->needs[j] == component)
                wu_remove(world, entity, world->components[i]);
    stop(world, entity, component);
    detach(world, (wu_pool *)wu_pool_of(world, component), entity);
}

void wu_close_gaps(wu_world *world) {
    for (wu_pool *pool = world->pools; pool < world->pools + world->component_count; pool++) {
        if (!pool->has_gaps) continue;
        int kept = 0;
        for (int row = 0; row < pool->count; row++) {
            int first = row;
            for (; row < pool->count && pool->entities[row].generation; row++) {
                if (kept++ == row) continue;
                pool->entities[kept - 1] = pool->entities[row];
                pool->rows[pool->entities[row].index] = kept;
            }
            if (kept != row && row > first)
                memmove(pool->items + (size_t)(kept - (row - first)) * pool->stride,
                        pool->items + (size_t)first * pool->stride,
                        (size_t)(row - first) * pool->stride);
        }
        pool->count = kept;
        pool->has_gaps = false;
    }
}

static bool find_slot(wu_world *world, uint32_t *index) {
    int count = world->slots.count;
    if (world->spawns == UINT32_MAX || (!world->free_slots.count && count == WU_MOST_ENTITIES)) {
        wu_fail(world, "the world is at its limit of %d entities; despawn what is done with",
                WU_MOST_ENTITIES);
        return false;
    }
    if (world->free_slots.count) {
        *index = world->free_slots.items[--world->free_slots.count];
        return true;
    }
    if (!WU_WORLD_RESERVE(world, &world->slots, count + 1) ||
        !WU_WORLD_RESERVE(world, &world->free_slots, count + 1))
        return false;
    *index = (uint32_t)world->slots.count++;
    return true;
}

wu_entity wu_spawn(wu_world *world, wu_vec position) {
    wu_entity entity;
    if (!find_slot(world, &entity.index)) return WU_NOBODY;
    entity.generation = ++world->spawns;
    world->slots.items[entity.index] = (wu_slot){entity.generation};
    if (wu_attach(world, entity, &wu_transform_component, &(wu_transform){position, position}))
        return entity;
    wu_despawn(world, entity);
    return WU_NOBODY;
}

void wu_despawn(wu_world *world, wu_entity entity) {
    if (!wu_alive(world, entity) || world->slots.items[entity.index].leaving) return;
    if (wu_same(entity, world->game_entity) || wu_same(entity, world->scene_entity)) {
        wu_fail(world, "the game and the scene cannot be despawned; give \"despawn\" a target");
        return;
    }
    world->slots.items[entity.index].leaving = true;
    for (int i = world->component_count - 1; i >= 0; i--)
        if (world->components[i]->stop && wu_pool_get(&world->pools[i], entity))
            stop(world, entity, world->components[i]);
    for (int i = 0; i < world->component_count; i++) detach(world, &world->pools[i], entity);
    world->slots.items[entity.index] = (wu_slot){0};
    world->free_slots.items[world->free_slots.count++] = entity.index;
}

void wu_teleport(wu_world *world, wu_entity entity, wu_vec position) {
    wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (transform) *transform = (wu_transform){position, position};
}

wu_entity wu_find_name(const wu_world *world, wu_name name) {
    if (!name) return WU_NOBODY;
    // What is remembered depends on addresses, so the charge must not depend on it.
    const wu_pool *identities = wu_pool_of(world, &wu_identity_component);
    wu_charge(world, identities->count / NAMES_PER_STEP);
    wu_found *found = (wu_found *)&world->found[wu_hash_mix(0, (uintptr_t)name) % WU_FINDS];
    if (found->name == name && wu_get(world, found->entity, &wu_identity_component))
        return found->entity;
    if (found->name == name && !found->entity.generation && found->namings == world->namings)
        return WU_NOBODY;
    for (wu_each it = {identities}; wu_each_next(&it);) {
        const wu_identity *identity = it.data;
        if (identity->name != name && identity->id != name) continue;
        *found = (wu_found){name, it.entity};
        return it.entity;
    }
    *found = (wu_found){name, WU_NOBODY, world->namings};
    return WU_NOBODY;
}

wu_entity wu_find(const wu_world *world, const char *name) {
    return wu_find_name(world, wu_interned(world->registry, name));
}
