// What other blocks may ask about the rooms of the present scene. All of it is safe to call in a
// scene that has none.
#ifndef WU_BLOCKS_ROOMS_ROOMS_H
#define WU_BLOCKS_ROOMS_ROOMS_H

#include "blocks/rooms/plan.h"

// NULL in a scene with no "rooms".
const wu_plan *wu_plan_of(const wu_world *world);
// The room of the entity that "rooms" follows, or the last that it was in; or NULL.
const wu_room *wu_current_room(const wu_world *world);
// The room that an entity's feet are in, or NULL. For the followed one, it is the current room.
const wu_room *wu_room_of(const wu_world *world, wu_entity entity);
// Two that are in no room count as being in the same, so it always holds where there are no rooms.
bool wu_in_same_room(const wu_world *world, wu_entity one, wu_entity other);

bool wu_is_room_active(const wu_world *world, const wu_room *room);
bool wu_was_room_visited(const wu_world *world, const wu_room *room);

#endif
