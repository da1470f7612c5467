// The world's own struct, for the files of this folder alone.
#ifndef WU_WORLD_INSIDE_H
#define WU_WORLD_INSIDE_H

#include "base/hash.h"
#include "world/heap.h"
#include "world/requests.h"
#include "world/tiles.h"
#include "world/world.h"

enum { WU_MOST_COMPONENTS = 256, WU_MOST_SYSTEMS = 256, WU_POOL_SLOTS = 1024, WU_FINDS = 64 };

typedef struct {
    uint32_t generation; // 0 when free
    bool leaving;        // its components are being stopped
} wu_slot;

typedef struct {
    wu_name name;
    wu_entity entity;
    uint32_t namings; // for nobody: the world's count when the search failed
} wu_found;

typedef struct {
    wu_name name;  // the component's, if it is observed
    char *shadows; // by entity index: the hash and the bytes that it had when last seen
    int capacity;
} wu_observer;

// What the clock has made of the present tick.
typedef struct {
    bool slowed, sits_out;
    wu_fixed unshown_before, unshown_after; // shares of the world's last step
    int64_t ticks_sat_out;
} wu_world_pace;

// What the world has yet to hear, with a bit for each action.
typedef struct {
    uint32_t presses[WU_PLAYERS], releases[WU_PLAYERS];
} wu_kept_input;

// Who has the input in this tick, and what the rest do not hear, with a bit for each action.
typedef struct {
    wu_entity holder;
    bool pauses;
    uint32_t muted[WU_PLAYERS], muted_before[WU_PLAYERS];
} wu_hearing;

struct wu_world {
    wu_heap heap;
    wu_registry *registry;
    int64_t tick;
    wu_random random;
    wu_input input, input_before;
    wu_kept_input kept;
    wu_hearing hearing;
    wu_world_pace pace;
    const struct wu_controls *controls;
    wu_rect screen;
    bool debug;
    char failure[256];
    struct wu_scripting *script; // or NULL
    int64_t *steps_left;         // of the script that runs now, or NULL

    const wu_asset *scene, *requested_scene;
    const wu_map *map;
    wu_tile_news tile_news;
    wu_entity game_entity, scene_entity;

    bool succeeds;            // it is being filled, to take the place of another
    uint32_t spawns, namings; // how many entities were made, and how many got an identity
    WU_ARRAY(wu_slot) slots;
    WU_ARRAY(uint32_t) free_slots;
    wu_found found[WU_FINDS]; // by a hash of the name; spares a search and changes no answer

    WU_ARRAY(wu_event) events;
    int events_taken, events_of_earlier_ticks, events_at_tick_end;

    WU_ARRAY(wu_request) requests;
    int requests_handed_over;

    int component_count, system_count;
    const wu_component *components[WU_MOST_COMPONENTS + 1];
    int belonging_count;
    uint8_t belonging[WU_MOST_COMPONENTS]; // the components that name an owner
    wu_pool pools[WU_MOST_COMPONENTS + 1]; // the one after the last stays empty
    uint16_t pool_slots[WU_POOL_SLOTS];    // by a hash of the component's address: its index + 1
    wu_observer observers[WU_MOST_COMPONENTS + 1]; // one for each pool
    bool observes;                                 // any component at all
    const wu_system *systems[WU_MOST_SYSTEMS];
    const void *called_block;
};

void wu_open_pool(wu_world *world, const wu_component *component);
// Closes the gaps that this tick's removals left, keeping the order.
void wu_close_gaps(wu_world *world);

void wu_add_observer_events(wu_registry *registry);
void wu_open_observers(wu_world *world);
// Zeroes the shadows of components that are gone.
void wu_wipe_shadows(wu_world *world);
// If the pool is observed, raises "added" or "removed"; with no event, takes the value as seen.
void wu_notice(wu_world *world, const wu_pool *pool, wu_entity entity, wu_name event);

// At the start of a tick.
void wu_drop_taken_events(wu_world *world);
void wu_drop_handed_requests(wu_world *world);
void wu_find_listener(wu_world *world);

// Keeps this tick's presses and releases until the world next runs.
void wu_keep_presses(wu_world *world);
void wu_begin_clock_tick(wu_world *world);
void wu_end_clock_tick(wu_world *world);
// A moment between two ticks, as a moment of the world's last step.
wu_fixed wu_stretched(const wu_world *world, wu_fixed between);

#endif
