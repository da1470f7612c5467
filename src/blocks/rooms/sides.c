#include "blocks/rooms/room_source.h"

const wu_type wu_side_type = {WU_ENUM("west", "east", "down", "up", "north", "south")};
const wu_type wu_sides_type = {WU_LIST(&wu_side_type)};

const char *wu_side_name(wu_side side) {
    return wu_side_type.choices[side];
}

wu_side wu_sited_side(wu_site site, wu_side side) {
    static const wu_side next[] = {WU_SOUTHWARD, WU_NORTHWARD, WU_DOWNWARD,
                                   WU_UPWARD,    WU_WESTWARD,  WU_EASTWARD};
    for (int i = 0; i < (site.quarters & 3); i++) side = next[side];
    return side;
}

wu_box wu_face_of_box(wu_box box, wu_side side) {
    int axis = wu_axis_of_side(side);
    box.min.axis[axis] = box.max.axis[axis] = wu_box_face(&box, axis, wu_direction_of_side(side));
    return box;
}

uint32_t wu_set_of_sides(wu_list sides) {
    uint32_t set = 0;
    for (int i = 0; i < sides.count; i++) set |= 1U << ((const int32_t *)sides.items)[i];
    return set;
}
