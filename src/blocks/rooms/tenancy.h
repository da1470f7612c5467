// Making rooms active and putting them away. A room is active for as long as its own entity lives.
#ifndef WU_BLOCKS_ROOMS_TENANCY_H
#define WU_BLOCKS_ROOMS_TENANCY_H

#include "blocks/rooms/rooms.h"

// The scene's component.
typedef struct {
    const wu_asset *plan;
    wu_name follows, current;
    wu_fixed linger;
} wu_rooms;

// That of a room's own entity.
typedef struct {
    wu_name id;
    int32_t ticks_unwanted;
} wu_active_room;

extern const wu_component wu_rooms_component, wu_active_room_component;

// Nobody if there is none.
wu_entity wu_followed_by_rooms(const wu_world *world);
wu_entity wu_entity_of_room(const wu_world *world, const wu_room *room);

// Places and builds the room's entities, but for those that have strayed and live on in `living`,
// which is mostly `world` itself.
void wu_activate_room(wu_world *world, const wu_room *room, const wu_world *living);
// Has the entities from this number on take at once the state that they would glide to.
void wu_settle_newcomers(wu_world *world, uint32_t first);
// Notes what is persistent, and despawns whatever no longer belongs to or stands in an active room.
void wu_put_room_away(wu_world *world, const wu_room *room);

#endif
