#include "blocks/rooms/cells.h"

// NULL beyond the bounds.
static wu_room_cell *find_cell(const wu_room_cells *cells, wu_spot spot) {
    int index = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        if (spot.axis[axis] < 0 || spot.axis[axis] >= cells->size.axis[axis]) return NULL;
        index = index * cells->size.axis[axis] + spot.axis[axis];
    }
    return &cells->cells[index];
}

// What lies far beyond the bounds is brought to just beyond them.
static wu_spot spot_at(const wu_room_cells *cells, wu_vec place) {
    wu_spot spot;
    for (int axis = 0; axis < WU_AXES; axis++)
        spot.axis[axis] = (int)wu_clamp(
            wu_divide_down(place.axis[axis] - cells->corner.axis[axis], cells->grid.axis[axis]), -1,
            cells->size.axis[axis] + 1);
    return spot;
}

// From `first` up to but not including `end`; start one before `first` along x.
static bool next_between(wu_spot *spot, wu_spot first, wu_spot end) {
    for (int axis = 0; axis < WU_AXES; axis++) {
        if (++spot->axis[axis] < end.axis[axis]) return true;
        spot->axis[axis] = first.axis[axis];
    }
    return false;
}

bool wu_next_spot(const wu_room_cells *cells, wu_spot *spot) {
    return next_between(spot, (wu_spot){{0}}, cells->size);
}

wu_room_cells wu_cells_of_room(wu_arena *arena, const wu_room_file *room) {
    wu_room_cells cells = {room->bounds.min, room->grid};
    int count = 1;
    for (int axis = 0; axis < WU_AXES; axis++) {
        cells.size.axis[axis] = (int)(wu_box_side(&room->bounds, axis) / room->grid.axis[axis]);
        count *= cells.size.axis[axis];
    }
    cells.cells = WU_NEW(arena, wu_room_cell, count);
    for (int i = 0; i < room->shape.count; i++) {
        const wu_room_box *part = (const wu_room_box *)room->shape.items + i;
        wu_spot first = spot_at(&cells, part->box.min), end = spot_at(&cells, part->box.max);
        for (wu_spot spot = wu_spot_beside(first, WU_WESTWARD); next_between(&spot, first, end);) {
            wu_room_cell *cell = find_cell(&cells, spot);
            if (cell) *cell = (wu_room_cell){true, (uint8_t)(cell->open | part->open)};
        }
    }
    return cells;
}

wu_room_cell wu_room_cell_at(const wu_room_cells *cells, wu_spot spot) {
    const wu_room_cell *cell = find_cell(cells, spot);
    return cell ? *cell : (wu_room_cell){0};
}

bool wu_is_room_edge(const wu_room_cells *cells, wu_spot spot, wu_side side) {
    return wu_room_cell_at(cells, spot).inside &&
           !wu_room_cell_at(cells, wu_spot_beside(spot, side)).inside;
}

wu_box wu_box_of_spot(const wu_room_cells *cells, wu_spot spot) {
    wu_vec least = cells->corner;
    for (int axis = 0; axis < WU_AXES; axis++)
        least.axis[axis] += spot.axis[axis] * cells->grid.axis[axis];
    return (wu_box){least, wu_vec_add(least, cells->grid)};
}

bool wu_pierce_room(wu_room_cells *cells, const wu_access *access, bool bare) {
    int axis = wu_axis_of_side(access->side);
    wu_box behind = access->face;
    if (wu_direction_of_side(access->side) > 0) behind.min.axis[axis] -= cells->grid.axis[axis];
    else behind.max.axis[axis] += cells->grid.axis[axis];
    wu_spot first = spot_at(cells, behind.min), end = spot_at(cells, behind.max);
    wu_spot spot = first;
    uint8_t bit = (uint8_t)(1U << access->side);
    do {
        wu_room_cell *cell = find_cell(cells, spot);
        if (!cell || !wu_is_room_edge(cells, spot, access->side) || cell->pierced & bit)
            return false;
        cell->pierced |= bit;
        if (bare) cell->bare |= bit;
    } while (next_between(&spot, first, end));
    return true;
}
