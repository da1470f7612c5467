// The world: entities, their components, and the systems that step them.
//
// All of it lies in one block of memory, so keep no state anywhere else. A pointer to a component
// is good until the next spawn or wu_add; keep the `wu_entity` instead. Entities are always visited
// in the order in which they got the component, and may be despawned in the middle of a loop.
#ifndef WINDUP_WORLD_H
#define WINDUP_WORLD_H

#include "windup/input.h"
#include "windup/types.h"

typedef struct wu_world wu_world;
typedef struct wu_frame wu_frame;
typedef struct wu_component wu_component;

struct wu_component {
    wu_type type;
    const wu_component *needs[2]; // a prefab with this component gets these too
    const char *role; // such as "controller"; two with one role on an entity earn a warning
    bool scene_only;  // it works only on the scene, and earns a warning elsewhere
    bool game_only;   // the same for the game entity; with both, either will do
    bool derived;     // a cache that a system keeps: files cannot name it and the hash skips it
    bool engine_only; // files cannot add it, though actions may set its fields
    bool belongs;     // its first entity field names an owner, with whom it outlives a scene
    bool setting;     // the game's belongs with the player's settings, and to no save
    bool unsaved;     // the game's is left out of saves
    bool square;      // an entity with it can be placed only at quarter turns
    void (*start)(wu_world *world, wu_entity entity);   // the entity has all its components now
    void (*changed)(wu_world *world, wu_entity entity); // an action has set one of its fields
    void (*stop)(wu_world *world, wu_entity entity);    // this component is about to go
    // Its room has become active and is built: it takes at once the state that it would glide to.
    void (*settle)(wu_world *world, wu_entity entity);
};

// Systems run phase by phase, and within a phase in the order of their registration.
typedef enum {
    WU_PHASE_CONTROL, // players and enemies decide
    WU_PHASE_MOVE,    // solids, then bodies
    WU_PHASE_SENSE,   // triggers
    WU_PHASE_ANIMATE,
    WU_PHASE_REACT, // rules answer the tick's events
    WU_PHASE_CAMERA,
    WU_PHASES
} wu_phase;

typedef struct {
    const char *name;
    wu_phase phase;
    void (*step)(wu_world *world);
    void (*aim)(const wu_world *world, wu_frame *frame);  // sets the view, before any `draw`
    void (*draw)(const wu_world *world, wu_frame *frame); // only reads
    // After a hot reload: works out again what it remembers. The events that it raises are dropped.
    void (*resume)(wu_world *world);
    bool unpaused;  // it also steps in the ticks that the world sits out, and asks wu_is_running
    bool essential; // a game cannot switch it off
    void (*begin)(wu_world *world); // a scene has been placed and built, and is about to be drawn
} wu_system;

typedef struct {
    wu_name name;
    wu_entity entity; // to whom it happened
    wu_entity other;  // the other party, or nobody
    wu_name detail;   // these two mean what the event's help says
    wu_fixed amount;
} wu_event;

// Registration. The descriptions are not copied, so make them static. An event's name must be the
// very array that is later given to wu_emit, since names are compared by address.
void wu_add_component(wu_registry *registry, const wu_component *component);
void wu_add_system(wu_registry *registry, const wu_system *system);
void wu_add_event(wu_registry *registry, const char *name, const char *help);

// Every entity has one. Its position is the middle of its base: where its feet are.
typedef struct {
    wu_vec position;
    wu_vec previous; // at the start of the tick, for drawing between ticks
} wu_transform;

extern const wu_component wu_transform_component;

// Returns nobody, and fails the tick, if the world is full.
wu_entity wu_spawn(wu_world *world, wu_vec position);
// The entity is gone at once. Despawning it again does nothing.
void wu_despawn(wu_world *world, wu_entity entity);
bool wu_alive(const wu_world *world, wu_entity entity);
// Moves an entity with no glide on screen.
void wu_teleport(wu_world *world, wu_entity entity, wu_vec position);

// The oldest living entity with this name or id, or nobody.
wu_entity wu_find(const wu_world *world, const char *name);
// Two entities hold what belongs to no other: one lasts for the whole game, one for the scene.
wu_entity wu_game_entity(const wu_world *world);
wu_entity wu_scene_entity(const wu_world *world);

// NULL if the entity is gone or lacks the component.
void *wu_get(const wu_world *world, wu_entity entity, const wu_component *component);
// Gives the entity a copy of `value`, or the defaults if that is NULL, and starts the component. An
// entity that has it already keeps its own. NULL if the entity is gone or the world is full.
void *wu_add(wu_world *world, wu_entity entity, const wu_component *component, const void *value);
void wu_remove(wu_world *world, wu_entity entity, const wu_component *component);

void wu_emit(wu_world *world, wu_name name, wu_entity entity, wu_entity other);
void wu_emit_event(wu_world *world, wu_event event);
// The events of this tick so far. They can still be read after the step.
const wu_event *wu_events(const wu_world *world, int *count);

// From now on, raises these events for a type of component, with its name as their detail.
// "changed" comes at most once a tick for each entity, whatever wrote to it.
void wu_observe(wu_world *world, const wu_component *component);
extern const char wu_added_event[], wu_changed_event[], wu_removed_event[];

// How many ticks have been finished.
int64_t wu_tick(const wu_world *world);
// In a pause, a hit-stop or slow motion, the world sits some ticks out. The scene, the game and
// entities with "unpaused" run in all of them.
bool wu_world_runs(const wu_world *world);
bool wu_is_unpaused(const wu_world *world, wu_entity entity);
// Whether time passes for this entity in this tick.
bool wu_is_running(const wu_world *world, wu_entity entity);
// From 0 up to but not including `limit`, from the world's seeded stream.
uint32_t wu_chance(wu_world *world, uint32_t limit);
// Stops the game with an error after this tick.
WU_PRINTF(2) void wu_fail(wu_world *world, const char *format, ...);

// If a script has asked for the work in hand, charges it that many steps, of about 100 ns each, so
// that an endless loop soon meets its limit. Spawns and loops by WU_EACH are charged already.
void wu_charge(const wu_world *world, int64_t steps);

// Players count from 0 here, and from 1 in files.
const wu_input *wu_input_now(const wu_world *world);
bool wu_held(const wu_world *world, int player, int action);
// These two include what happened in a hit-stop or slow motion since the world last ran.
bool wu_pressed(const wu_world *world, int player, int action);
bool wu_released(const wu_world *world, int player, int action);
// From -1 to 1.
wu_fixed wu_axis(const wu_world *world, int player, int negative, int positive);
// Those four hear nothing while an entity is "modal". These are for an entity that may be that one;
// or that may be unpaused, and has then heard the presses of a hit-stop already.
bool wu_held_for(const wu_world *world, wu_entity entity, int player, int action);
bool wu_pressed_for(const wu_world *world, wu_entity entity, int player, int action);
bool wu_released_for(const wu_world *world, wu_entity entity, int player, int action);
wu_fixed wu_axis_for(const wu_world *world, wu_entity entity, int player, int negative,
                     int positive);

// An entity with this takes the input from the rest of the world, as a menu or a cutscene does.
typedef struct {
    bool pauses;
} wu_modal;

extern const wu_component wu_modal_component;

// The newest modal entity as this tick began, or nobody. So the press that opens a menu is not
// heard by that menu, nor the press that closes it by the one below.
wu_entity wu_input_holder(const wu_world *world);

// All components of one type, side by side. In a loop, fetch the pool once and use wu_pool_get.
// The pool's own address never changes.
typedef struct {
    char *items;
    wu_entity *entities; // nobody in a row that was removed during this tick
    int32_t *rows;       // by entity index: the row plus 1, or 0
    size_t stride;
    int count, capacity;
    uint32_t indices;
    bool has_gaps;
} wu_pool;

const wu_pool *wu_pool_of(const wu_world *world, const wu_component *component);

static inline void *wu_pool_get(const wu_pool *pool, wu_entity entity) {
    int32_t row = entity.index < pool->indices ? pool->rows[entity.index] : 0;
    if (!row || !wu_same(pool->entities[row - 1], entity)) return NULL;
    return pool->items + (size_t)(row - 1) * pool->stride;
}

// The same pool, with a charge for going through it.
const wu_pool *wu_pool_to_visit(const wu_world *world, const wu_component *component);

typedef struct {
    const wu_pool *pool;
    int next;
    wu_entity entity;
    void *data;
} wu_each;

static inline bool wu_each_next(wu_each *each) {
    while (each->next < each->pool->count) {
        int row = each->next++;
        each->entity = each->pool->entities[row];
        each->data = each->pool->items + (size_t)row * each->pool->stride;
        if (each->entity.generation) return true;
    }
    return false;
}

// WU_EACH (it, world, &door_component) { door *door = it.data; ... it.entity ... }
#define WU_EACH(it, world, component)                                                              \
    for (wu_each it = {.pool = wu_pool_to_visit(world, component)}; wu_each_next(&(it));)

#endif
