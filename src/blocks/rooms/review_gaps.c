// Finds holes in a room. Each face of its shape is cut by all that closes or explains a part of it,
// and what is left is a gap.
#include "blocks/rooms/review.h"

#include <stdlib.h>

// Rounding leaves slivers between pieces that are meant to touch.
#define NARROWEST_GAP (WU_ONE / 200)

typedef struct {
    int axis;
    WU_ARRAY(wu_box) parts;
} leftover;

static bool is_sliver(const wu_box *part, int across) {
    for (int axis = 0; axis < WU_AXES; axis++)
        if (axis != across && wu_box_side(part, axis) < NARROWEST_GAP) return true;
    return false;
}

static void keep(leftover *left, wu_box part) {
    if (!is_sliver(&part, left->axis)) *WU_PUSH(&left->parts) = part;
}

// Takes away what the box covers, as seen along the face's axis.
static void cut(leftover *left, const wu_box *box) {
    int u = (left->axis + 1) % WU_AXES, v = (left->axis + 2) % WU_AXES;
    for (int i = left->parts.count - 1; i >= 0; i--) {
        wu_box part = left->parts.items[i];
        if (!wu_overlap_on(&part, box, u) || !wu_overlap_on(&part, box, v)) continue;
        left->parts.items[i] = left->parts.items[--left->parts.count];
        for (int step = 0; step < 2; step++) {
            int axis = step ? v : u;
            wu_box before = part, after = part;
            part.min.axis[axis] = before.max.axis[axis] =
                wu_max(part.min.axis[axis], box->min.axis[axis]);
            part.max.axis[axis] = after.min.axis[axis] =
                wu_min(part.max.axis[axis], box->max.axis[axis]);
            keep(left, before);
            keep(left, after);
        }
    }
}

static void cut_solids(leftover *left, const wu_assembly *assembly, wu_box slab) {
    const wu_piece *pieces = assembly->boxes.items;
    for (int i = 0; i < assembly->boxes.count && left->parts.count; i++)
        if (wu_boxes_overlap(&pieces[i].box, &slab)) cut(left, &pieces[i].box);
}

static void cut_all(leftover *left, const wu_room_file *room, wu_box face, wu_side side) {
    int axis = left->axis;
    wu_fixed level = face.min.axis[axis],
             beyond = level + (wu_direction_of_side(side) > 0 ? 0 : -1);
    const wu_room_box *boxes = room->shape.items;
    for (int i = 0; i < room->shape.count; i++) {
        const wu_box *other = &boxes[i].box;
        bool goes_on = other->min.axis[axis] <= beyond && beyond < other->max.axis[axis];
        bool is_open = boxes[i].open >> side & 1 &&
                       wu_box_face(other, axis, wu_direction_of_side(side)) == level;
        if (goes_on || is_open) cut(left, other);
    }
    const wu_access *accesses = room->accesses.items;
    for (int i = 0; i < room->accesses.count; i++)
        if (accesses[i].side == side && accesses[i].face.min.axis[axis] == level)
            cut(left, &accesses[i].face);
    wu_box slab = face;
    slab.min.axis[axis] -= room->grid.axis[axis] / 2;
    slab.max.axis[axis] += room->grid.axis[axis] / 2;
    cut_solids(left, &room->lining, slab);
    cut_solids(left, &room->furniture, slab);
}

static double area_of(const wu_box *part, int axis) {
    return wu_to_double(wu_box_side(part, (axis + 1) % WU_AXES)) *
           wu_to_double(wu_box_side(part, (axis + 2) % WU_AXES));
}

static void report(void *problems, const wu_room_box *box, wu_side side, wu_list gaps) {
    const wu_box *parts = gaps.items, *largest = parts;
    int axis = wu_axis_of_side(side);
    for (int i = 1; i < gaps.count; i++)
        if (area_of(&parts[i], axis) > area_of(largest, axis)) largest = &parts[i];
    wu_arena arena = {0};
    const char *what = side == WU_DOWNWARD ? "floor"
                       : side == WU_UPWARD ? "ceiling"
                                           : wu_arena_format(&arena, "%s wall", wu_side_name(side));
    wu_error(
        problems, box->place, "room-gap",
        "the %s has a gap %s%s; close it with a solid piece, make it an access, or put \"%s\" in \"open\"",
        what, wu_spell_box(&arena, *largest), gaps.count > 1 ? ", and more" : "",
        wu_side_name(side));
    wu_arena_free(&arena);
}

void wu_visit_gaps(const wu_room_file *room, wu_gap_visitor *visit, void *context) {
    const wu_room_box *boxes = room->shape.items;
    leftover left = {0};
    for (int i = 0; i < room->shape.count; i++)
        for (wu_side side = 0; side < WU_BOX_SIDES; side++) {
            wu_box face = wu_face_of_box(boxes[i].box, side);
            left.axis = wu_axis_of_side(side);
            left.parts.count = 0;
            keep(&left, face);
            cut_all(&left, room, face, side);
            if (left.parts.count)
                visit(context, &boxes[i], side, (wu_list){left.parts.items, left.parts.count});
        }
    free(left.parts.items);
}

void wu_review_gaps(const wu_room_file *room, wu_problems *problems) {
    wu_visit_gaps(room, report, problems);
}
