// What outlasts its scene: the `persistent` component, and fields that are marked persistent.
//
// Their values go into the ledger when the scene ends or the game is saved. When the entity is next
// made, they are laid over its prefab before any component starts, as a scene's overrides are.
#ifndef WU_LOGIC_PERSISTENT_H
#define WU_LOGIC_PERSISTENT_H

#include "logic/prefab.h"

#define WU_GAME_HOME "game" // in the ledger, of what belongs to no scene

void wu_add_persistence(wu_registry *registry);

// The parts that a new entity is to get. If it is to stay gone, this despawns it.
wu_list wu_restored_parts(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_name id,
                          wu_arena *scratch);

// Brings the ledger up to date with all that lives.
void wu_note_persistent(wu_world *world);

// The same for one placed entity; true if its place is among what it keeps.
bool wu_note_placed(wu_world *world, wu_entity entity);
// The same into the ledger of another world.
void wu_note_placed_for(wu_world *keeper, const wu_world *world, wu_entity entity);
// The same for all that was spawned in play and belongs to a room (see tenants.h).
void wu_note_spawned(wu_world *world, wu_name room);
// The record that an entity of the present scene has left, for the caller; or NULL.
json_t *wu_left_by(const wu_world *world, const wu_placement *placed);

// Between these two a scene, or the game, is taken down and set up. That happens each time, so what
// is despawned meanwhile is not gone for good, and what is spawned counts as placed.
void wu_begin_setup(wu_world *world, wu_name home);
void wu_begin_room_setup(wu_world *world, wu_name room);
void wu_end_setup(wu_world *world);
// During a setup: brings back the persistent entities that were spawned in play.
void wu_respawn_persistent(wu_world *world);

// Whether an entity placed from this would lose values if its id changed.
bool wu_needs_steady_id(const wu_prefab *prefab);

// Forgets all that a scene has left. If it is the present one, it leaves nothing this time either.
void wu_forget_scene(wu_world *world, wu_name path);
// Whether it was made with values from the ledger.
bool wu_was_restored(const wu_world *world, wu_entity entity);

#endif
