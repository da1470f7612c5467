// What a *.room.json says, and its lining.
#ifndef WU_BLOCKS_ROOMS_ROOM_SOURCE_H
#define WU_BLOCKS_ROOMS_ROOM_SOURCE_H

#include "blocks/rooms/plan.h"

typedef struct {
    wu_name piece;
    int32_t every, shift;
    wu_list sides, storeys;
    bool replaces, see_through;
} wu_lining_pattern;

typedef struct {
    wu_name floor, wall, ceiling, post, lintel, doorway, railing;
    wu_list upper_walls, patterns;
    wu_place place;
} wu_lining;

typedef struct {
    wu_vec at, to;
    int32_t side;
    wu_name piece;
    bool outside, names_piece;
    wu_place place;
} wu_access_source;

typedef struct {
    wu_prefab prefab;
    wu_name title;
    wu_color color;
    wu_assembly_source parts;
    wu_list shape, open, accesses, entities, enter;
    wu_lining lining;
} wu_room_source;

typedef WU_ARRAY(wu_access) wu_accesses;

extern const wu_type wu_lining_type, wu_side_type, wu_sides_type;

void wu_add_room_files(wu_registry *registry);
void wu_add_plan_files(wu_registry *registry);

// Of a list of sides.
uint32_t wu_set_of_sides(wu_list sides);

// Builds `room->lining` round a room that has its shape and grid. `accesses` are the source's, in
// its order, and gain one for each piece that can be seen through. False after reporting why not.
bool wu_line_room(wu_loader *loader, const wu_room_source *source, wu_room_file *room,
                  wu_accesses *accesses);

#endif
