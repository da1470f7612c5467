// Adding, moving and resizing rooms, and opening their walls.
#include "tools/plans/inside.h"

static int own_accesses(const wu_room *room) {
    return ((const wu_room_source *)room->file->source)->accesses.count;
}

static const wu_access *access_of(const wu_room *room, int number) {
    return (const wu_access *)room->accesses.items + number;
}

// A place just within the face, or just beyond it.
static wu_vec beside_face(wu_box face, wu_side side, bool beyond, bool far_corner) {
    int axis = wu_axis_of_side(side);
    wu_vec place = far_corner ? wu_vec_subtract(face.max, wu_vec_of(1, 1, 1)) : face.min;
    place.axis[axis] = face.min.axis[axis] - ((wu_direction_of_side(side) > 0) != beyond);
    return place;
}

static bool holds(const wu_room *room, wu_vec place) {
    wu_box point = {place, wu_vec_add(place, wu_vec_of(1, 1, 1))};
    for (int i = 0; i < room->shape.count; i++)
        if (wu_boxes_overlap(&((const wu_room_box *)room->shape.items)[i].box, &point)) return true;
    return false;
}

static bool is_edge_of(const wu_room *room, wu_box face, wu_side side) {
    for (int corner = 0; corner < 2; corner++)
        if (!holds(room, beside_face(face, side, false, corner)) ||
            holds(room, beside_face(face, side, true, corner)))
            return false;
    return true;
}

static bool faces_share(const wu_access *a, wu_box face, wu_side side) {
    int axis = wu_axis_of_side(side);
    return a->side == side && a->face.min.axis[axis] == face.min.axis[axis] &&
           wu_overlap_on(&a->face, &face, (axis + 1) % WU_AXES) &&
           wu_overlap_on(&a->face, &face, (axis + 2) % WU_AXES);
}

// -1 if it has none there.
static int access_at(const wu_room *room, wu_box face, wu_side side) {
    for (int i = 0; i < own_accesses(room); i++)
        if (faces_share(access_of(room, i), face, side)) return i;
    return -1;
}

// With a `number` of -1 it is a new one.
static void write_access(wu_replanning *work, wu_draft *draft, const wu_room *room, int number,
                         wu_box face, wu_side side) {
    wu_site back = wu_site_back(room->site);
    const char *pointer = wu_pointer_to_item(work->arena, "/accesses", number);
    json_t *json = wu_json_of_access(wu_sited_box(back, face), wu_sited_side(back, side),
                                     room->file->grid, wu_value_at(draft->root, pointer));
    if (number < 0) wu_edit_insert(work->workspace, draft, "/accesses", -1, json);
    else wu_edit_set(work->workspace, draft, pointer, json);
}

static bool is_whole_cells(wu_box box, wu_vec grid) {
    for (int axis = 0; axis < WU_AXES; axis++)
        if (box.min.axis[axis] % grid.axis[axis] || box.max.axis[axis] % grid.axis[axis] ||
            wu_box_side(&box, axis) <= 0)
            return false;
    return true;
}

bool wu_add_room(wu_replanning *work, wu_box box, const wu_room *like) {
    if (work->draft->read_only)
        return wu_refuse_plan(work, "%s cannot be changed.", work->draft->path);
    wu_vec at, grid = work->plan->grid;
    for (int axis = 0; axis < WU_AXES; axis++)
        at.axis[axis] = wu_divide_down(box.min.axis[axis], grid.axis[axis]) * grid.axis[axis];
    const char *id;
    wu_draft *draft = wu_fresh_room(work, "room", like, &id);
    json_t *room = like ? wu_likeness_of_room(wu_draft_of_room(work, like)->root)
                        : json_pack("{sis{ssssssss}}", "format", 1, "lining", "floor", "floor",
                                    "wall", "wall", "ceiling", "ceiling", "doorway", "doorway");
    json_object_set_new(
        room, "shape",
        json_pack("[o]", wu_json_of_box(wu_box_moved(box, wu_vec_negate(at)), NULL)));
    wu_edit_create(work->workspace, draft, room);
    return wu_edit_insert(
        work->workspace, work->draft, "/rooms", -1,
        json_pack("{ssssso}", "id", id, "file", draft->path, "at", wu_json_of_place(at)));
}

void wu_move_room(wu_replanning *work, const wu_room *room, wu_vec by, bool keeps_joins) {
    wu_edit_set(work->workspace, work->draft, wu_entry_key(work, room, "at"),
                wu_json_of_place(wu_vec_add(room->site.at, by)));
    for (int i = 0; keeps_joins && i < own_accesses(room); i++) {
        const wu_access *access = access_of(room, i);
        if (access->leads_to < 0) continue;
        const wu_room *other = &work->plan->rooms[access->leads_to];
        wu_side back = wu_opposite_side(access->side);
        wu_box face = wu_box_moved(access->face, by);
        int number = access_at(other, access->face, back);
        if (number >= 0 && is_edge_of(other, face, back) && wu_is_placed_once(work->plan, other) &&
            wu_can_reshape(work, other))
            write_access(work, wu_draft_of_room(work, other), other, number, face, back);
    }
}

bool wu_resize_room(wu_replanning *work, const wu_room *room, int box_number, wu_box box) {
    wu_box old = ((const wu_room_box *)room->shape.items)[box_number].box,
           local = wu_sited_box(wu_site_back(room->site), box);
    if (!wu_can_reshape(work, room)) return false;
    if (!is_whole_cells(local, room->file->grid))
        return wu_refuse_plan(work, "A room is made of whole cells of its kit.");
    wu_draft *draft = wu_own_room_file(work, room);
    const char *pointer = wu_pointer_to_item(work->arena, "/shape", box_number);
    wu_edit_set(work->workspace, draft, pointer,
                wu_json_of_box(local, wu_value_at(draft->root, pointer)));
    for (int i = 0; i < own_accesses(room); i++) {
        wu_access access = *access_of(room, i);
        int axis = wu_axis_of_side(access.side), way = wu_direction_of_side(access.side);
        wu_fixed by = wu_box_face(&box, axis, way) - wu_box_face(&old, axis, way);
        if (!by || !faces_share(&access, wu_face_of_box(old, access.side), access.side)) continue;
        wu_shift_box(&access.face, axis, by);
        write_access(work, draft, room, i, access.face, access.side);
    }
    return true;
}

bool wu_extend_room(wu_replanning *work, const wu_room *room, wu_box box) {
    wu_box local = wu_sited_box(wu_site_back(room->site), box);
    if (!wu_can_reshape(work, room)) return false;
    if (!is_whole_cells(local, room->file->grid))
        return wu_refuse_plan(work, "A room is made of whole cells of its kit.");
    return wu_edit_insert(work->workspace, wu_own_room_file(work, room), "/shape", -1,
                          wu_json_of_box(local, NULL));
}

bool wu_edge_near(const wu_plan *plan, const wu_room *room, wu_vec place, bool level,
                  wu_access *edge) {
    wu_vec local = wu_sited_place(wu_site_back(room->site), place), grid = room->file->grid;
    wu_box cell;
    for (int axis = 0; axis < WU_AXES; axis++)
        cell.min.axis[axis] = wu_divide_down(local.axis[axis], grid.axis[axis]) * grid.axis[axis];
    cell.max = wu_vec_add(cell.min, grid);
    cell = wu_sited_box(room->site, cell);
    wu_fixed nearest = WU_FARTHEST;
    for (wu_side side = 0; side < WU_BOX_SIDES; side++) {
        int axis = wu_axis_of_side(side);
        wu_box face = wu_face_of_box(cell, side);
        wu_fixed distance = wu_abs(place.axis[axis] - face.min.axis[axis]);
        if ((level ? side != WU_DOWNWARD : axis == WU_Y) || distance >= nearest ||
            !is_edge_of(room, face, side))
            continue;
        const wu_room *behind = wu_room_at(plan, beside_face(face, side, true, false));
        *edge = (wu_access){face, side, .leads_to = behind ? behind->index : -1};
        nearest = distance;
    }
    return nearest < WU_FARTHEST;
}

static void set_access(wu_replanning *work, const wu_room *room, wu_box face, wu_side side,
                       bool open) {
    int number = access_at(room, face, side);
    if (open == (number >= 0)) return;
    wu_draft *draft = wu_own_room_file(work, room);
    if (open) write_access(work, draft, room, -1, face, side);
    else
        wu_edit_remove(work->workspace, draft,
                       wu_pointer_to_item(work->arena, "/accesses", number));
}

bool wu_toggle_access(wu_replanning *work, const wu_room *room, const wu_access *edge) {
    const wu_room *other = edge->leads_to < 0 ? NULL : &work->plan->rooms[edge->leads_to];
    if (!wu_can_reshape(work, room) || (other && !wu_can_reshape(work, other))) return false;
    wu_side back = wu_opposite_side(edge->side);
    int own = access_at(room, edge->face, edge->side),
        theirs = other ? access_at(other, edge->face, back) : -1;
    // Where only one side is open, the other is opened to match it.
    bool open = own < 0 || (other && theirs < 0);
    wu_box face = own >= 0      ? access_of(room, own)->face
                  : theirs >= 0 ? access_of(other, theirs)->face
                                : edge->face;
    set_access(work, room, face, edge->side, open);
    if (other) set_access(work, other, face, back, open);
    return true;
}
