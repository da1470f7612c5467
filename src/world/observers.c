// Events for components that come, change and go. Anything may write to a component, so a change
// is found by comparing it, once a tick, with what it was. Only observed types cost anything.
#include "world/inside.h"

#include "data/kind.h"

const char wu_added_event[] = "added", wu_changed_event[] = "changed",
           wu_removed_event[] = "removed";

static const char family[] = "observed component";

static size_t shadow_size(const wu_component *component) {
    return sizeof(uint64_t) + component->type.size;
}

// Brings an entity's shadow up to date, and says whether a described field differed from it.
static bool refresh(wu_world *world, int number, wu_entity entity) {
    const wu_component *component = world->components[number];
    wu_observer *observer = &world->observers[number];
    const void *data = wu_pool_get(&world->pools[number], entity);
    if (!data || ((int)entity.index >= observer->capacity &&
                  !wu_world_grow(world, &observer->shadows, &observer->capacity,
                                 (int)entity.index + 1, shadow_size(component))))
        return false;
    char *shadow = observer->shadows + entity.index * shadow_size(component);
    const wu_type *type = &component->type;
    uint64_t hash =
        type->kind->stamp ? type->kind->stamp(data) : wu_hash(world->registry, type, data);
    bool differs = memcmp(shadow, &hash, sizeof hash) != 0;
    memcpy(shadow, &hash, sizeof hash);
    memcpy(shadow + sizeof hash, data, component->type.size);
    return differs;
}

void wu_wipe_shadows(wu_world *world) {
    for (int number = 0; number < world->component_count; number++) {
        const wu_observer *observer = &world->observers[number];
        const wu_pool *pool = &world->pools[number];
        size_t size = shadow_size(world->components[number]);
        for (uint32_t index = 0; index < (uint32_t)observer->capacity; index++)
            if (index >= pool->indices || !pool->rows[index])
                memset(observer->shadows + index * size, 0, size);
    }
}

static void tell(wu_world *world, wu_name event, int number, wu_entity entity) {
    wu_emit_event(world, (wu_event){event, entity, .detail = world->observers[number].name});
}

void wu_notice(wu_world *world, const wu_pool *pool, wu_entity entity, wu_name event) {
    int number = (int)(pool - world->pools);
    if (!world->observers[number].name) return;
    if (event != wu_removed_event) refresh(world, number, entity);
    if (event) tell(world, event, number, entity);
}

void wu_observe(wu_world *world, const wu_component *component) {
    int number = (int)(wu_pool_of(world, component) - world->pools);
    bool is_undescribed = component->derived && !component->type.field_count;
    if (number == world->component_count || is_undescribed || world->observers[number].name) return;
    world->observers[number].name = wu_intern(world->registry, component->type.name);
    world->observes = true;
    WU_EACH (it, world, component) refresh(world, number, it.entity);
}

void wu_always_observe(wu_registry *registry, const wu_component *component) {
    if (!wu_lookup(registry, family, component->type.name))
        wu_register(registry, family, component->type.name, component);
}

void wu_open_observers(wu_world *world) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(world->registry, family, &i));) wu_observe(world, entry->item);
}

static void find_changes_of(wu_world *world, int number) {
    const wu_component *component = world->components[number];
    const wu_observer *observer = &world->observers[number];
    WU_EACH (it, world, component) {
        // Equal bytes settle it, except for a component with memory of its own to free.
        size_t bytes_at = it.entity.index * shadow_size(component) + sizeof(uint64_t);
        if (!component->stop && (int)it.entity.index < observer->capacity &&
            memcmp(observer->shadows + bytes_at, it.data, component->type.size) == 0)
            continue;
        if (refresh(world, number, it.entity)) tell(world, wu_changed_event, number, it.entity);
    }
}

void wu_find_changes(wu_world *world) {
    for (int i = 0; world->observes && i < world->component_count; i++)
        if (world->observers[i].name) find_changes_of(world, i);
}

void wu_add_observer_events(wu_registry *registry) {
    wu_add_event(registry, wu_added_event,
                 "The entity got an observed component, which the detail names.");
    wu_add_event(registry, wu_changed_event,
                 "A field changed in an observed component, which the detail names.");
    wu_add_event(registry, wu_removed_event,
                 "The entity lost an observed component, which the detail names.");
}
