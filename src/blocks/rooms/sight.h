// Which rooms a frame shows. Sight spreads from the eye's room through accesses, and narrows to
// each on its way. What is in no room counts as one more, the outside, which open sides and
// unjoined accesses lead to, and from which the outsides of all rooms can be seen.
#ifndef WU_BLOCKS_ROOMS_SIGHT_H
#define WU_BLOCKS_ROOMS_SIGHT_H

#include "blocks/rooms/plan.h"
#include "world/draw_space.h"

// What matters of a room.
enum {
    WU_INSIDE_SHOWS = 1 << 0,
    WU_OUTSIDE_SHOWS = 1 << 1,
    WU_PIECES_SHINE = 1 << 2,   // its pieces' lamps may light what shows
    WU_ENTITIES_SHINE = 1 << 3, // and its entities'
    WU_PIECES_SHADE = 1 << 4,   // the sun
    WU_ENTITIES_SHADE = 1 << 5,
};

typedef struct {
    unsigned matters;
    bool waits;   // to be looked through
    wu_pane pane; // through which its inside shows
} wu_glimpse;

// It is used again for each frame, at a cost that does not grow with the rooms that do not matter.
typedef struct {
    wu_glimpse *glimpses; // by room, and then one for the outside
    int *found, count;    // the rooms that matter
    int *waiting, waiting_count;
    bool sees_outside;
    int looks; // how many openings and rooms it has tried
} wu_sight;

// The plan's exterior is seen, and casts a shadow, in its place.
static inline bool wu_is_clad(const wu_plan *plan, const wu_room *room) {
    return plan->exterior.count && !room->open;
}

wu_sight wu_new_sight(wu_arena *arena, int room_count);
void wu_look_through_rooms(wu_sight *sight, const wu_plan *plan, const wu_draw_space *space);
// From then on, the space drops what is not behind the openings that its room is seen through.
void wu_open_vistas(const wu_sight *sight, const wu_plan *plan, wu_draw_space *space);
// Whether any of a region of the world is in a room whose inside shows.
bool wu_is_in_sight(const wu_sight *sight, const wu_plan *plan, const wu_box *region);

#endif
