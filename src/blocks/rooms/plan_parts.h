// The steps by which a plan is worked out, once its rooms are in their places.
#ifndef WU_BLOCKS_ROOMS_PLAN_PARTS_H
#define WU_BLOCKS_ROOMS_PLAN_PARTS_H

#include "blocks/rooms/plan.h"

#define WU_ROOM_IDS "room id" // a family of names
#define WU_OWN_ROOM "room"    // the name of every room's own entity

// The `sorts` of the pieces in a plan's `glows`.
enum { WU_LAMPS_OF_PIECES = 1 << 0, WU_LAMPS_OF_ENTITIES = 1 << 1 };

// Of one of its placements, as its file has it; NULL for the first, which is the room's own entity.
static inline wu_name wu_id_within_room(const wu_room *room, int index) {
    return index ? ((const wu_placement *)room->file->placements.items)[index - 1].id : NULL;
}

void wu_join_rooms(wu_arena *arena, wu_room *rooms, int count);
void wu_plant_room_trees(wu_arena *arena, wu_plan *plan, wu_room *rooms);
// False after reporting ids that are used twice.
bool wu_index_rooms(wu_loader *loader, wu_plan *plan);
struct wu_plan_cache *wu_new_plan_cache(wu_arena *arena, int room_count);

#endif
