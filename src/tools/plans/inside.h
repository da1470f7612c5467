// What the changes to a plan share.
#ifndef WU_TOOLS_PLANS_INSIDE_H
#define WU_TOOLS_PLANS_INSIDE_H

#include "blocks/rooms/room_source.h"
#include "tools/diorama/diorama.h"
#include "tools/plans/plans.h"

WU_PRINTF(2) bool wu_refuse_plan(wu_replanning *work, const char *format, ...);

// From the scene's coordinates to those of the room's file.
wu_site wu_site_back(wu_site site);
const char *wu_entry_key(wu_replanning *work, const wu_room *room, const char *key);
wu_draft *wu_draft_of_room(wu_replanning *work, const wu_room *room);
bool wu_is_placed_once(const wu_plan *plan, const wu_room *room);
// False if its shape, accesses or pieces are inherited, or it cannot be written.
bool wu_can_reshape(wu_replanning *work, const wu_room *room);
// Its draft, which no other room shares afterwards.
wu_draft *wu_own_room_file(wu_replanning *work, const wu_room *room);
// An id that no room has, and a file for it, which is not there yet, beside the model's.
wu_draft *wu_fresh_room(wu_replanning *work, const char *stem, const wu_room *beside,
                        const char **id);
// A new file with all of a room's that is not shape or contents.
json_t *wu_likeness_of_room(const json_t *room);

// These are in a file's own coordinates.
json_t *wu_json_of_box(wu_box box, const json_t *other_keys);
json_t *wu_json_of_access(wu_box face, wu_side side, wu_vec grid, const json_t *other_keys);

// In every room of the plan, texts that are `from` become `to`. With a `key`, only
// those under it.
void wu_rename_in_rooms(wu_replanning *work, const char *key, const char *from, const char *to);
// The same for an entity that has gone from one room to another; with ids of "", for all.
void wu_follow_entity(wu_replanning *work, const char *from_room, const char *from_id,
                      const char *to_room, const char *to_id);

#endif
