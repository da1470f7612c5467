// A scene may be made of rooms (blocks/rooms/), whose entities come and go while it lasts. This is
// the little that names, saves and hot reload must know of that.
//
// What a room places has an id such as "hall/chest", and the room's own entity has the id "hall".
#ifndef WU_LOGIC_TENANTS_H
#define WU_LOGIC_TENANTS_H

#include "logic/scene.h"

typedef struct {
    wu_name room; // that it belongs to
    wu_name id;   // as that room's file has it; NULL if it was spawned
    bool is_room; // it is the room's own entity, whose name is "room"
} wu_tenant;

extern const wu_component wu_tenant_component;

void wu_add_tenants(wu_registry *registry);

// NULL for an entity that belongs to the scene or the game.
wu_name wu_home_room_of(const wu_world *world, wu_entity entity);
// What an entity spawns belongs to its room.
void wu_inherit_room(wu_world *world, wu_entity entity, wu_entity from);

// Whether this is its name, its id, or its id within its room.
bool wu_answers_to(const wu_world *world, wu_entity entity, wu_name name);
// Whom an entity means by a name: one of its own room if that has any, and else anyone.
wu_entity wu_find_from(const wu_world *world, wu_entity asker, wu_name name);
// The same among what the scene's inactive rooms would place; or NULL.
const wu_placement *wu_find_absentee(const wu_world *world, wu_entity asker, wu_name name);

// A block that places entities later tells each scene of them as it loads. It is not copied.
typedef struct {
    const char *name;
    wu_list (*of)(const wu_prefab *scene); // wu_entry, sorted by their keys; or none
} wu_directory;

void wu_add_directory(wu_registry *registry, const wu_directory *directory);
wu_list wu_directory_of(const wu_registry *registry, const wu_prefab *scene);
// The value of the first entry with this key, in such a sorted list; or NULL.
const void *wu_look_up_sorted(wu_list entries, const char *key);

// Before a scene is entered: where an entity is going to be put, as by a save that is loaded.
void wu_expect_start(wu_world *world, wu_name who, wu_vec place);
// As the scene begins: whether that was said of this entity.
bool wu_expected_start(const wu_world *world, wu_entity entity, wu_vec *place);
void wu_forget_expected_start(wu_world *world);

#endif
