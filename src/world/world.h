// What the engine itself needs of the world, beyond the public windup/world.h.
#ifndef WU_WORLD_WORLD_H
#define WU_WORLD_WORLD_H

#include "assets/map.h"
#include "data/registry.h"
#include "windup/problems.h"
#include "windup/world.h"

enum { WU_WORLD_SIZE = 256 << 20, WU_MOST_ENTITIES = 1 << 20, WU_MOST_EVENTS = 1 << 20 };

// Registers what every world has. It comes before any other registration.
void wu_add_world_basics(wu_registry *registry);

// The registry must be complete, and must outlive the world. NULL if there is no memory for it.
wu_world *wu_world_open(wu_registry *registry, uint64_t seed);
wu_world *wu_world_open_within(wu_registry *registry, uint64_t seed, size_t bytes);
void wu_world_close(wu_world *world);
wu_registry *wu_world_registry(const wu_world *world);

// Lies outside the world, and so may read a clock. It is told of each system that has run.
typedef struct {
    void *context;
    void (*ran)(void *context, const wu_system *system);
} wu_step_observer;

// `observer` may be NULL.
void wu_world_step(wu_world *world, const wu_input *input, const wu_step_observer *observer);
// For a new world that takes the place of another. wu_world_succeed goes on with the other's ticks
// and entity numbers. Once it is filled, wu_world_resume goes on with its random numbers and with
// what was held, lets systems catch up, and forgets all events and requests.
void wu_world_succeed(wu_world *world, const wu_world *other);
void wu_world_resume(wu_world *world, const wu_world *other, const wu_input *held);
// For a callback that several blocks share, to ask before it does anything else: the component
// whose `start` or `stop` it is, or the system whose `step`.
const void *wu_called_block(const wu_world *world);
// Has wu_charge take from this count, or from none if it is NULL. Returns the one before.
int64_t *wu_charge_to(wu_world *world, int64_t *steps_left);
// Whether it is in the middle of being despawned.
bool wu_is_leaving(const wu_world *world, wu_entity entity);
// What wu_fail was first told, or NULL.
const char *wu_world_failure(const wu_world *world);
// Puts a file and a line before that, if there is one.
void wu_place_failure(wu_world *world, const char *file, int line);

// Memory in the world's block, like realloc: size 0 frees, and new bytes are zero. If the block is
// full it fails the tick, returns NULL and leaves the old memory as it was.
void *wu_world_resize(wu_world *world, void *memory, size_t size);
// Makes room for `needed` items in a WU_ARRAY that lies in the world. False if the block is full.
#define WU_WORLD_RESERVE(world, array, needed)                                                     \
    ((needed) <= (array)->capacity ||                                                              \
     wu_world_grow(world, &(array)->items, &(array)->capacity, needed, sizeof *(array)->items))
bool wu_world_grow(wu_world *world, void *items, int *capacity, int needed, size_t item_size);
// How many times the world has asked for memory.
int64_t wu_world_allocations(const wu_world *world);

// wu_add in two halves, so that a prefab can give all its components before any of them starts.
void *wu_attach(wu_world *world, wu_entity entity, const wu_component *component,
                const void *value);
void wu_start(wu_world *world, wu_entity entity, const wu_component *component);

// Who an entity is. Those placed in a scene have an id that stays the same when it is edited.
typedef struct {
    wu_name name, id;
} wu_identity;

extern const wu_component wu_identity_component;

// wu_find for a name that is interned already.
wu_entity wu_find_name(const wu_world *world, wu_name name);

// The scene entity's settings.
typedef struct {
    wu_vec gravity;
    int32_t up; // WU_UP_IS_...
    wu_color background;
    bool sort_by_y;
} wu_environment;

enum { WU_UP_IS_MINUS_Y, WU_UP_IS_PLUS_Y };

extern const wu_component wu_environment_component;

// Never NULL.
const wu_environment *wu_environment_of(const wu_world *world);

extern const wu_component wu_lasting_component;
// Whether it will outlive the scene: as the game, as a lasting entity, or as what belongs to one.
bool wu_lasts(const wu_world *world, wu_entity entity);

// Despawns all that does not last, and makes a new scene entity. `map` may be
// NULL.
void wu_begin_scene(wu_world *world, const wu_asset *scene, const wu_map *map);
// Tells the systems that the scene has been placed and built.
void wu_scene_is_ready(wu_world *world);
const wu_asset *wu_scene_asset(const wu_world *world);
const wu_map *wu_scene_map(const wu_world *world);

// Asks for a change of scene, which the game carries out after the tick.
void wu_request_scene(wu_world *world, const wu_asset *scene);
const wu_asset *wu_requested_scene(const wu_world *world);

// Where script/ keeps the world's Lua state.
struct wu_scripting **wu_world_script(const wu_world *world);

// The next event that no rule has answered yet. One that comes too late waits for the next tick.
bool wu_take_event(wu_world *world, wu_event *event);

// Has every world of this registry observe the component from its start.
void wu_always_observe(wu_registry *registry, const wu_component *component);
// Raises "changed" for what differs from the last call. The rules call it once a tick.
void wu_find_changes(wu_world *world);

uint64_t wu_hash_event(const wu_event *event);
// How many events have been raised since the step ended. The next step begins with them again.
int wu_count_late_events(const wu_world *world);

// Sets of the collision layers that game.json declares. Every game has these two.
extern const wu_type wu_layers_type;
enum { WU_LAYER_WORLD = 1 << 0, WU_LAYER_BODIES = 1 << 1 }; // "world" and "bodies"

// One of the game's input actions, as its index.
extern const wu_type wu_input_action_type;

// The scene's map, or else one screen from the origin.
wu_rect wu_scene_bounds(const wu_world *world);

// Whether the "debug" condition holds. It is fixed for a run, and is part of a replay's header.
void wu_set_debug(wu_world *world, bool debug);
bool wu_is_debug(const wu_world *world);

// The size of the game's screen, in pixels.
void wu_set_screen(wu_world *world, int width, int height);
wu_rect wu_screen(const wu_world *world);

// For messages: adds `entity 5 "frog"`, or `the scene`.
void wu_describe_entity(const wu_world *world, wu_entity entity, wu_buffer *text);

#endif
