// The world's life: opening it, its memory, its scenes and its tick.
#include "world/inside.h"

#include "world/switches.h"

#include <stdlib.h>

void wu_add_component(wu_registry *registry, const wu_component *component) {
    wu_register(registry, component->derived ? "derived component" : "component",
                component->type.name, component);
    if (component->setting) wu_register(registry, "setting", component->type.name, component);
    for (int i = 0; i < component->type.field_count; i++)
        registry->has_persistent_fields |= component->type.fields[i].persistent;
}

void wu_add_system(wu_registry *registry, const wu_system *system) {
    wu_register(registry, "system", system->name, system);
}

void wu_add_event(wu_registry *registry, const char *name, const char *help) {
    wu_intern_static(registry, name);
    wu_register(registry, "event", name, help);
}

static void open_pools(wu_world *world, const char *family) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(world->registry, family, &i));) {
        if (world->component_count < WU_MOST_COMPONENTS) wu_open_pool(world, entry->item);
        else wu_fail(world, "there are over %d types of component", WU_MOST_COMPONENTS);
    }
}

static void list_systems(wu_world *world, wu_phase phase) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(world->registry, "system", &i));) {
        const wu_system *system = entry->item;
        if (system->phase != phase) continue;
        if (world->system_count < WU_MOST_SYSTEMS) world->systems[world->system_count++] = system;
        else wu_fail(world, "there are over %d systems", WU_MOST_SYSTEMS);
    }
}

wu_world *wu_world_open(wu_registry *registry, uint64_t seed) {
    return wu_world_open_within(registry, seed, WU_WORLD_SIZE);
}

wu_world *wu_world_open_within(wu_registry *registry, uint64_t seed, size_t bytes) {
    wu_world *world = wu_reserve_block(bytes);
    if (!world) return NULL;
    memset(world, 0, sizeof *world);
    wu_heap_start(&world->heap, bytes, sizeof *world);
    world->registry = registry;
    world->random.seed = seed;
    open_pools(world, "component");
    open_pools(world, "derived component");
    for (int i = 0; i < world->component_count; i++)
        if (world->components[i]->belongs) world->belonging[world->belonging_count++] = (uint8_t)i;
    wu_open_observers(world);
    for (int phase = 0; phase < WU_PHASES; phase++) list_systems(world, (wu_phase)phase);
    world->game_entity = wu_spawn(world, (wu_vec){0});
    return world;
}

void wu_world_close(wu_world *world) {
    if (world) wu_release_block(&world->heap);
}

wu_registry *wu_world_registry(const wu_world *world) {
    return world->registry;
}

struct wu_scripting **wu_world_script(const wu_world *world) {
    return (struct wu_scripting **)&world->script;
}

void *wu_world_resize(wu_world *world, void *memory, size_t size) {
    void *moved = wu_heap_resize(&world->heap, memory, size);
    if (size && !moved)
        wu_fail(world, "the world is at its limit of %d MB; use fewer entities or a smaller map",
                WU_WORLD_SIZE >> 20);
    return moved;
}

bool wu_world_grow(wu_world *world, void *items, int *capacity, int needed, size_t item_size) {
    uint64_t count = (uint64_t)wu_max(wu_max((int64_t)*capacity * 2, needed), 8);
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory =
        wu_world_resize(world, memory, (size_t)wu_min((int64_t)(count * item_size), INT32_MAX));
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = (int)count;
    return true;
}

int64_t wu_world_allocations(const wu_world *world) {
    return world->heap.allocations;
}

void wu_fail(wu_world *world, const char *format, ...) {
    if (world->failure[0]) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->failure, sizeof world->failure, format, arguments);
    va_end(arguments);
}

const void *wu_called_block(const wu_world *world) {
    return world->called_block;
}

const char *wu_world_failure(const wu_world *world) {
    return world->failure[0] ? world->failure : NULL;
}

void wu_place_failure(wu_world *world, const char *file, int line) {
    char cause[sizeof world->failure];
    memcpy(cause, world->failure, sizeof cause);
    world->failure[0] = 0;
    if (cause[0]) wu_fail(world, "%s:%d: %s", file, line, cause);
}

void wu_begin_scene(wu_world *world, const wu_asset *scene, const wu_map *map) {
    // The scene entity goes last, since others may tell its caches that they are leaving.
    wu_entity old = world->scene_entity;
    WU_EACH (it, world, &wu_transform_component)
        if (!wu_same(it.entity, old) && !wu_lasts(world, it.entity)) wu_despawn(world, it.entity);
    world->scene_entity = WU_NOBODY;
    wu_despawn(world, old);
    wu_close_gaps(world);
    world->events_taken = world->events.count;
    world->kept = (wu_kept_input){0};
    world->scene = scene;
    world->requested_scene = NULL;
    world->map = map;
    world->scene_entity = wu_spawn(world, (wu_vec){0});
}

void wu_scene_is_ready(wu_world *world) {
    for (int i = 0; i < world->system_count && !world->failure[0]; i++)
        if (world->systems[i]->begin) world->systems[i]->begin(world);
}

wu_entity wu_game_entity(const wu_world *world) {
    return world->game_entity;
}

wu_entity wu_scene_entity(const wu_world *world) {
    return world->scene_entity;
}

const wu_asset *wu_scene_asset(const wu_world *world) {
    return world->scene;
}

const wu_map *wu_scene_map(const wu_world *world) {
    return world->map;
}

wu_rect wu_scene_bounds(const wu_world *world) {
    wu_rect bounds = world->map ? wu_map_bounds(world->map) : (wu_rect){0};
    return bounds.width && bounds.height ? bounds : world->screen;
}

void wu_request_scene(wu_world *world, const wu_asset *scene) {
    world->requested_scene = scene;
}

const wu_asset *wu_requested_scene(const wu_world *world) {
    return world->requested_scene;
}

void wu_set_debug(wu_world *world, bool debug) {
    world->debug = debug;
}

bool wu_is_debug(const wu_world *world) {
    return world->debug;
}

void wu_set_screen(wu_world *world, int width, int height) {
    world->screen = (wu_rect){0, 0, width, height};
}

wu_rect wu_screen(const wu_world *world) {
    return world->screen;
}

int64_t wu_tick(const wu_world *world) {
    return world->tick;
}

uint32_t wu_chance(wu_world *world, uint32_t limit) {
    return (uint32_t)wu_random_below(&world->random, limit);
}

void wu_world_succeed(wu_world *world, const wu_world *other) {
    world->tick = other->tick;
    world->spawns = other->spawns;
    world->succeeds = true;
}

void wu_world_resume(wu_world *world, const wu_world *other, const wu_input *held) {
    world->input = *held;
    world->succeeds = false;
    for (int i = 0; i < world->system_count; i++)
        if (world->systems[i]->resume) world->systems[i]->resume(world);
    wu_close_gaps(world);
    world->random = other->random;
    world->requested_scene = NULL;
    world->requests.count = world->requests_handed_over = 0;
    world->events_taken = world->events_at_tick_end = world->events.count;
}

void wu_world_step(wu_world *world, const wu_input *input, const wu_step_observer *observer) {
    world->input_before = world->input;
    world->input = *input;
    wu_drop_taken_events(world);
    wu_drop_handed_requests(world);
    wu_find_listener(world);
    wu_begin_clock_tick(world);
    bool runs = wu_world_runs(world);
    const wu_pool *pool = wu_pool_of(world, &wu_transform_component);
    wu_transform *transforms = (wu_transform *)pool->items;
    for (int i = 0, count = runs ? pool->count : 0; i < count; i++)
        transforms[i].previous = transforms[i].position;

    for (int i = 0; i < world->system_count && !world->failure[0]; i++) {
        world->called_block = world->systems[i];
        if (world->systems[i]->step && (runs || world->systems[i]->unpaused) &&
            wu_system_is_on(world, world->systems[i]))
            world->systems[i]->step(world);
        if (observer) observer->ran(observer->context, world->systems[i]);
    }

    wu_end_clock_tick(world);
    wu_close_gaps(world);
    world->events_at_tick_end = world->events.count;
    world->tick++;
}
