// A *.room.json describes a room in its own coordinates, and a *.plan.json places rooms and joins
// their accesses. All of this is worked out as the files load, and lies outside the world.
#ifndef WU_BLOCKS_ROOMS_PLAN_H
#define WU_BLOCKS_ROOMS_PLAN_H

#include "blocks/kits/assembly.h"

enum { WU_MOST_ROOMS = 1 << 16, WU_MOST_ROOM_CELLS = 1 << 18 };

// -x, +x, -y, +y, -z, +z. A set of sides has the bit `1 << side` for each.
typedef enum {
    WU_WESTWARD,
    WU_EASTWARD,
    WU_DOWNWARD,
    WU_UPWARD,
    WU_NORTHWARD,
    WU_SOUTHWARD,
    WU_BOX_SIDES
} wu_side;

static inline int wu_axis_of_side(wu_side side) {
    return (int)side / 2;
}

static inline int wu_direction_of_side(wu_side side) {
    return side % 2 ? 1 : -1;
}

static inline wu_side wu_opposite_side(wu_side side) {
    return (wu_side)(side ^ 1);
}

// As files spell it.
const char *wu_side_name(wu_side side);
wu_side wu_sited_side(wu_site site, wu_side side);
// A box with no thickness.
wu_box wu_face_of_box(wu_box box, wu_side side);

// One box of a room's shape. Those of one room may overlap. Its edges lie on the kit's grid.
typedef struct {
    wu_box box;
    uint32_t open; // the sides on which it is open to the sky, as far as they are the room's edge
    wu_place place;
} wu_room_box;

// An opening in a room's boundary.
typedef struct {
    wu_box face;  // it has no thickness along its side's axis
    wu_side side; // the way out
    bool outside; // it is meant to join nothing, as a window is
    int leads_to; // in a plan: the index of the room whose access has the same face; else -1
    wu_place place;
} wu_access;

// A room file. One with no shape is only a base for others.
typedef struct {
    wu_name title;
    wu_list shape;    // wu_room_box
    wu_list accesses; // wu_access; the lining's see-through pieces are among them, as `outside`
    wu_box bounds;    // of its shape
    wu_vec grid;      // its kit's
    wu_assembly lining, furniture;
    wu_prefab prefab;   // of the entity that stands for the room while it is active
    wu_list placements; // wu_placement, with ids: its markers, and then its "entities"
    wu_list enter;      // actions
    wu_place place;     // of its "shape"
    wu_color color;     // on a map
    const void *source; // for the files that extend it
} wu_room_file;

// A room as a plan places it. All but `file` is in the scene's coordinates.
typedef struct {
    wu_name id, title;
    int index;
    const wu_room_file *file;
    wu_site site;
    wu_list shape, accesses; // in the file's order
    wu_box bounds;           // of its shape
    wu_box drawn;            // of its shape and pieces
    uint32_t open;           // the sides on which any of its boxes is open
    wu_list boxes;           // wu_piece: its part of the plan's `solids`
    wu_list placements;      // wu_placement, with ids such as "hall/chest"; the room's own is first
    wu_list neighbours;      // int: the rooms that its accesses lead to, each once
    wu_place place;          // of its entry in the plan
} wu_room;

// In the trees over rooms, a piece's `layers` is the index of its room.
typedef struct {
    wu_name path;
    wu_vec grid; // the room grid
    const wu_room *rooms;
    int room_count;
    wu_list exterior; // wu_shown_model: what is drawn where sight leaves the rooms

    wu_tree shapes; // every box of every room's shape
    wu_tree drawn;  // each room's `drawn`
    wu_tree glows;  // as far as each room's lamps reach
    wu_tree solids; // what there is to collide with

    wu_list by_id;               // wu_entry: a wu_room for each id, sorted
    wu_list directory;           // wu_entry: a wu_placement for each id and name, sorted
    struct wu_plan_cache *cache; // what drawing keeps from frame to frame
} wu_plan;

extern const wu_type wu_room_file_type, wu_plan_file_type; // for fields that name such files

// The room that a point is in, or NULL. A box holds its `min` faces and not its `max` ones, and
// where rooms overlap by mistake, the first in the plan has the point.
const wu_room *wu_room_at(const wu_plan *plan, wu_vec point);
// NULL if there is none.
const wu_room *wu_room_named(const wu_plan *plan, const char *id);

// For `check`: looks at a whole plan. It is not copied.
typedef struct {
    const char *name;
    void (*review)(const wu_plan *plan, wu_registry *registry, wu_problems *problems);
} wu_plan_review;

static inline void wu_add_plan_review(wu_registry *registry, const wu_plan_review *review) {
    wu_register(registry, "plan review", review->name, review);
}

#endif
