// A room's shape as cells of its kit's grid, for laying its lining.
#ifndef WU_BLOCKS_ROOMS_CELLS_H
#define WU_BLOCKS_ROOMS_CELLS_H

#include "blocks/rooms/plan.h"

// Counted from the least corner of the room's bounds.
typedef struct {
    int axis[WU_AXES];
} wu_spot;

// The sets are of sides.
typedef struct {
    bool inside;
    uint8_t open;    // to the sky
    uint8_t pierced; // by an access
    uint8_t bare;    // by an access in which nothing stands
} wu_room_cell;

typedef struct {
    wu_vec corner, grid;
    wu_spot size;
    wu_room_cell *cells;
} wu_room_cells;

wu_room_cells wu_cells_of_room(wu_arena *arena, const wu_room_file *room);

// Beyond the bounds, a cell that is not inside.
wu_room_cell wu_room_cell_at(const wu_room_cells *cells, wu_spot spot);
// Whether the cell is the room's, and the next on that side is not.
bool wu_is_room_edge(const wu_room_cells *cells, wu_spot spot, wu_side side);
wu_box wu_box_of_spot(const wu_room_cells *cells, wu_spot spot);
// Goes through all spots, from (wu_spot){{-1}}.
bool wu_next_spot(const wu_room_cells *cells, wu_spot *spot);

// Marks the cells behind an access. False unless all of its face is an edge that is still whole.
bool wu_pierce_room(wu_room_cells *cells, const wu_access *access, bool bare);

static inline wu_spot wu_spot_beside(wu_spot spot, wu_side side) {
    spot.axis[wu_axis_of_side(side)] += wu_direction_of_side(side);
    return spot;
}

#endif
