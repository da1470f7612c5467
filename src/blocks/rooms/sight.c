#include "blocks/rooms/sight.h"

#include "blocks/rooms/plan_parts.h"

#include <math.h>

typedef struct {
    wu_sight *sight;
    const wu_plan *plan;
    const wu_draw_space *space;
    wu_pane pane; // that is being looked through
} looking;

static const wu_pane no_pane = {1e30f, -1e30f, 1e30f, -1e30f};

wu_sight wu_new_sight(wu_arena *arena, int room_count) {
    return (wu_sight){WU_NEW(arena, wu_glimpse, room_count + 1), WU_NEW(arena, int, room_count),
                      .waiting = WU_NEW(arena, int, room_count + 1)};
}

static wu_pane around(wu_pane a, wu_pane b) {
    return (wu_pane){fminf(a.left, b.left), fmaxf(a.right, b.right), fminf(a.bottom, b.bottom),
                     fmaxf(a.top, b.top)};
}

static bool is_empty(wu_pane pane) {
    return pane.left >= pane.right || pane.bottom >= pane.top;
}

static wu_extent extent_of(const wu_draw_space *space, const wu_box *box) {
    return (wu_extent){wu_from_eye(space, box->min), wu_from_eye(space, box->max)};
}

// What is this close may be cut by the screen itself, which lies a little ahead of the eye.
static bool is_at_eye(const looking *look, const wu_box *box) {
    const wu_eye *eye = &look->space->eye;
    return wu_sphere_overlaps_box(eye->position, wu_from_double(4 * eye->nearest), box);
}

static wu_pane with_point(wu_pane pane, wu_point point) {
    float x = point.x / point.z, y = point.y / point.z;
    return around(pane, (wu_pane){x, x, y, y});
}

// The part of the present pane that a box covers.
static wu_pane pane_of(const looking *look, const wu_box *box) {
    look->sight->looks++;
    if (is_at_eye(look, box)) return look->pane;
    const wu_eye *eye = &look->space->eye;
    wu_extent extent = extent_of(look->space, box);
    if (!wu_views_of(look->space, &extent, WU_SEEN)) return no_pane;
    wu_point corners[8];
    for (int i = 0; i < 8; i++) {
        wu_point at = extent.min;
        for (int axis = 0; axis < WU_AXES; axis++)
            if (i >> axis & 1) at.axis[axis] = extent.max.axis[axis];
        corners[i] =
            wu_point_of(wu_dot(at, eye->right), wu_dot(at, eye->up), wu_dot(at, eye->forward));
    }
    wu_pane pane = no_pane;
    float nearest = eye->nearest / 2;
    for (int i = 0; i < 8; i++) {
        if (corners[i].z < nearest) continue;
        pane = with_point(pane, corners[i]);
        for (int axis = 0; axis < WU_AXES; axis++) {
            wu_point other = corners[i ^ 1 << axis];
            if (other.z >= nearest) continue;
            wu_point cut = wu_point_mix(corners[i], other,
                                        (corners[i].z - nearest) / (corners[i].z - other.z));
            pane = with_point(pane, wu_point_of(cut.x, cut.y, nearest));
        }
    }
    return (wu_pane){fmaxf(pane.left, look->pane.left), fminf(pane.right, look->pane.right),
                     fmaxf(pane.bottom, look->pane.bottom), fminf(pane.top, look->pane.top)};
}

static void note(const looking *look, int room, unsigned matters) {
    wu_sight *sight = look->sight;
    if (!sight->glimpses[room].matters && room < look->plan->room_count)
        sight->found[sight->count++] = room;
    sight->glimpses[room].matters |= matters;
}

// A room is looked through again whenever its pane has grown.
static void reveal(const looking *look, int room, wu_pane pane) {
    if (is_empty(pane)) return;
    wu_glimpse *glimpse = &look->sight->glimpses[room];
    wu_pane old = glimpse->matters & WU_INSIDE_SHOWS ? glimpse->pane : no_pane;
    if (pane.left >= old.left && pane.right <= old.right && pane.bottom >= old.bottom &&
        pane.top <= old.top)
        return;
    note(look, room, WU_INSIDE_SHOWS);
    glimpse->pane = around(old, pane);
    if (!glimpse->waits) look->sight->waiting[look->sight->waiting_count++] = room;
    glimpse->waits = true;
}

// `way` is the side toward which sight would pass through the face.
static void look_through(const looking *look, const wu_box *face, wu_side way, int room) {
    int axis = wu_axis_of_side(way);
    wu_fixed ahead = face->min.axis[axis] - look->space->eye.position.axis[axis];
    if (ahead * wu_direction_of_side(way) > 0 || is_at_eye(look, face))
        reveal(look, room, pane_of(look, face));
}

// From within the room, or into it from the outside.
static void try_openings(const looking *look, const wu_room *room, bool inward) {
    int beyond = inward ? room->index : look->plan->room_count;
    for (int i = 0; i < room->accesses.count; i++) {
        const wu_access *access = (const wu_access *)room->accesses.items + i;
        if (access->leads_to < 0)
            look_through(look, &access->face,
                         inward ? wu_opposite_side(access->side) : access->side, beyond);
        else if (!inward) look_through(look, &access->face, access->side, access->leads_to);
    }
    for (int i = 0; room->open && i < room->shape.count; i++) {
        const wu_room_box *part = (const wu_room_box *)room->shape.items + i;
        for (wu_side side = WU_WESTWARD; side < WU_BOX_SIDES; side++) {
            wu_box face = wu_face_of_box(part->box, side);
            if (part->open >> side & 1)
                look_through(look, &face, inward ? wu_opposite_side(side) : side, beyond);
        }
    }
}

static void try_from_outside(void *context, const wu_piece *piece) {
    const looking *look = context;
    const wu_room *room = &look->plan->rooms[piece->layers];
    if (is_empty(pane_of(look, &piece->box))) return;
    if (!wu_is_clad(look->plan, room)) note(look, room->index, WU_OUTSIDE_SHOWS);
    try_openings(look, room, true);
}

static wu_box box_of(const wu_draw_space *space, const wu_extent *extent) {
    return wu_box_moved((wu_box){wu_from_point(extent->min), wu_from_point(extent->max)},
                        space->eye.position);
}

static void look_outside(looking *look) {
    const wu_eye *eye = &look->space->eye;
    wu_extent cone = {{{-1, -1, -1}}, {{1, 1, 1}}};
    for (int i = 0; i < 4; i++) {
        wu_point aside =
            wu_point_add(wu_point_times(eye->right, i & 1 ? look->pane.left : look->pane.right),
                         wu_point_times(eye->up, i & 2 ? look->pane.bottom : look->pane.top));
        wu_extend(&cone, wu_point_times(wu_point_add(eye->forward, aside), eye->farthest));
    }
    wu_box region = box_of(look->space, &cone);
    look->sight->sees_outside = true;
    wu_visit_tree(&look->plan->drawn, &region, try_from_outside, look);
}

static void note_glow(void *context, const wu_piece *piece) {
    const looking *look = context;
    wu_extent extent = extent_of(look->space, &piece->box);
    look->sight->looks++;
    if (wu_views_of(look->space, &extent, WU_SEEN))
        note(look, (int)piece->layers,
             piece->sorts == WU_LAMPS_OF_PIECES ? WU_PIECES_SHINE : WU_ENTITIES_SHINE);
}

// What is in a room with no way to the outside lies in that room's own shade.
static void note_caster(void *context, const wu_piece *piece) {
    const looking *look = context;
    const wu_room *room = &look->plan->rooms[piece->layers];
    wu_extent extent = extent_of(look->space, &piece->box);
    look->sight->looks++;
    if (!wu_views_of(look->space, &extent, WU_CASTS)) return;
    if (wu_is_clad(look->plan, room)) return;
    bool is_sunlit = room->open;
    for (int i = 0; i < room->accesses.count; i++)
        is_sunlit |= ((const wu_access *)room->accesses.items)[i].leads_to < 0;
    note(look, room->index, is_sunlit ? WU_PIECES_SHADE | WU_ENTITIES_SHADE : WU_PIECES_SHADE);
}

static void find_casters(looking *look) {
    const wu_sun_view *sun = &look->space->sun_view;
    wu_point half;
    for (int axis = 0; axis < WU_AXES; axis++)
        half.axis[axis] = sun->radius * (fabsf(sun->right.axis[axis]) + fabsf(sun->up.axis[axis])) +
                          sun->depth * fabsf(sun->forward.axis[axis]);
    wu_extent extent = {wu_point_subtract(sun->middle, half), wu_point_add(sun->middle, half)};
    wu_box region = box_of(look->space, &extent);
    wu_visit_tree(&look->plan->drawn, &region, note_caster, look);
}

static void reveal_round_subject(void *context, const wu_piece *piece) {
    const looking *look = context;
    reveal(look, (int)piece->layers, look->pane);
}

// Whatever hides the subject is seen through, a wall too.
static void look_at_subject(looking *look) {
    const wu_silhouette *subject = &look->space->subject;
    if (subject->half.y <= 0) return;
    wu_box box = box_of(look->space, &(wu_extent){wu_point_subtract(subject->middle, subject->half),
                                                  wu_point_add(subject->middle, subject->half)});
    look->pane = pane_of(look, &box);
    wu_visit_tree(&look->plan->shapes, &box, reveal_round_subject, look);
}

static void note_on_screen(void *context, const wu_piece *piece) {
    const looking *look = context;
    wu_extent extent = extent_of(look->space, &piece->box);
    look->sight->looks++;
    if (!wu_views_of(look->space, &extent, WU_SEEN)) return;
    note(look, (int)piece->layers, WU_INSIDE_SHOWS);
    look->sight->glimpses[piece->layers].pane = look->pane;
}

// An orthographic eye is in no room, and sees into each that is on the screen.
static void look_from_above(looking *look) {
    const wu_eye *eye = &look->space->eye;
    wu_point half;
    for (int axis = 0; axis < WU_AXES; axis++)
        half.axis[axis] = look->pane.right * fabsf(eye->right.axis[axis]) +
                          look->pane.top * fabsf(eye->up.axis[axis]) +
                          eye->farthest * fabsf(eye->forward.axis[axis]);
    wu_box region = box_of(look->space, &(wu_extent){wu_point_times(half, -1), half});
    look->sight->sees_outside = true;
    look->sight->glimpses[look->plan->room_count].pane = look->pane;
    wu_visit_tree(&look->plan->drawn, &region, note_on_screen, look);
}

void wu_open_vistas(const wu_sight *sight, const wu_plan *plan, wu_draw_space *space) {
    // A material's shader may sway what it draws, and a billboard is pulled toward the eye.
    static const wu_point slack = {{0.25f, 0.25f, 0.25f}};
    static const wu_extent everywhere = {{{-1e30f, -1e30f, -1e30f}}, {{1e30f, 1e30f, 1e30f}}};
    for (int i = 0; i < sight->count; i++) {
        const wu_glimpse *glimpse = &sight->glimpses[sight->found[i]];
        if (!(glimpse->matters & WU_INSIDE_SHOWS)) continue;
        wu_extent extent = extent_of(space, &plan->rooms[sight->found[i]].drawn);
        extent = (wu_extent){wu_point_subtract(extent.min, slack), wu_point_add(extent.max, slack)};
        wu_open_vista(space, &extent, glimpse->pane);
    }
    if (sight->sees_outside)
        wu_open_vista(space, &everywhere, sight->glimpses[plan->room_count].pane);
}

void wu_look_through_rooms(wu_sight *sight, const wu_plan *plan, const wu_draw_space *space) {
    int outside = plan->room_count;
    for (int i = 0; i < sight->count; i++) sight->glimpses[sight->found[i]] = (wu_glimpse){0};
    sight->glimpses[outside] = (wu_glimpse){0};
    sight->count = sight->looks = 0;
    sight->sees_outside = false;

    looking look = {sight, plan, space};
    float up = wu_half_height_at(&space->eye, 1), aside = up * space->aspect;
    look.pane = (wu_pane){-aside, aside, -up, up};
    if (space->eye.span > 0) {
        look_from_above(&look);
    } else {
        const wu_room *first = wu_room_at(plan, space->eye.position);
        reveal(&look, first ? first->index : outside, look.pane);
        look_at_subject(&look);
    }
    while (sight->waiting_count) {
        int room = sight->waiting[--sight->waiting_count];
        sight->glimpses[room].waits = false;
        look.pane = sight->glimpses[room].pane;
        if (room == outside) look_outside(&look);
        else try_openings(&look, &plan->rooms[room], false);
    }
    for (int i = 0, shown = sight->count; i < shown; i++)
        wu_visit_tree(&plan->glows, &plan->rooms[sight->found[i]].drawn, note_glow, &look);
    if (space->sun_view.on) find_casters(&look);
}

typedef struct {
    const wu_sight *sight;
    bool shows;
} inquiry;

static void ask_room(void *context, const wu_piece *piece) {
    inquiry *asked = context;
    asked->shows |= asked->sight->glimpses[piece->layers].matters & WU_INSIDE_SHOWS;
}

bool wu_is_in_sight(const wu_sight *sight, const wu_plan *plan, const wu_box *region) {
    inquiry asked = {sight};
    wu_visit_tree(&plan->shapes, region, ask_room, &asked);
    return asked.shows;
}
