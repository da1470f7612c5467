// Rooms that overlap, lie off the grid, or have accesses that meet none.
#include "blocks/rooms/review.h"

#include "blocks/rooms/tenancy.h"
#include "blocks/space/model.h"
#include "blocks/stock.h"
#include "logic/scene.h"
#include "windup/physics.h"

#include <stdlib.h>

const char *wu_spell_place(wu_arena *arena, wu_vec place) {
    return wu_arena_format(arena, "[%.8g, %.8g, %.8g]", (double)wu_round(place.x * 100) / 100,
                           (double)wu_round(place.y * 100) / 100,
                           (double)wu_round(place.z * 100) / 100);
}

const char *wu_spell_box(wu_arena *arena, wu_box box) {
    return wu_arena_format(arena, "from %s to %s", wu_spell_place(arena, box.min),
                           wu_spell_place(arena, box.max));
}

typedef struct {
    const wu_plan *plan;
    const wu_room *room;
    wu_arena *arena;
    wu_problems *problems;

    // Of the search in hand.
    wu_box region;
    const wu_access *access, *nearest;
    const wu_room *found;
    wu_box shared;
    wu_fixed distance;
} review;

static wu_box common_part(wu_box a, const wu_box *b) {
    for (int axis = 0; axis < WU_AXES; axis++) {
        a.min.axis[axis] = wu_max(a.min.axis[axis], b->min.axis[axis]);
        a.max.axis[axis] = wu_min(a.max.axis[axis], b->max.axis[axis]);
    }
    return a;
}

static void note_earlier_room(void *context, const wu_piece *piece) {
    review *it = context;
    const wu_room *other = &it->plan->rooms[piece->layers];
    if (other >= it->room || !wu_boxes_overlap(&piece->box, &it->region)) return;
    if (it->found && it->found <= other) return;
    it->found = other;
    it->shared = common_part(it->region, &piece->box);
}

static void review_overlaps(review *it) {
    const wu_room_box *boxes = it->room->shape.items;
    it->found = NULL;
    for (int i = 0; i < it->room->shape.count; i++) {
        it->region = boxes[i].box;
        wu_visit_tree(&it->plan->shapes, &it->region, note_earlier_room, it);
    }
    if (it->found)
        wu_error(it->problems, it->room->place, "rooms-overlap",
                 "\"%s\" overlaps \"%s\" %s; move one of them, or change its shape", it->room->id,
                 it->found->id, wu_spell_box(it->arena, it->shared));
}

static void review_grid(const review *it) {
    wu_vec at = it->room->site.at, nearest = at, grid = it->plan->grid;
    for (int axis = 0; axis < WU_AXES; axis++)
        if (grid.axis[axis] > 0)
            nearest.axis[axis] =
                wu_divide_down(at.axis[axis] + grid.axis[axis] / 2, grid.axis[axis]) *
                grid.axis[axis];
    if (!wu_vec_is_zero(wu_vec_subtract(at, nearest)))
        wu_error(it->problems, it->room->place, "room-off-grid",
                 "\"%s\" is at %s, off the plan's grid of %s; the nearest place on it is %s",
                 it->room->id, wu_spell_place(it->arena, at), wu_spell_place(it->arena, grid),
                 wu_spell_place(it->arena, nearest));
}

static bool is_loose(const wu_access *access) {
    return access->leads_to < 0 && !access->outside;
}

static void note_nearest_access(void *context, const wu_piece *piece) {
    review *it = context;
    const wu_room *other = &it->plan->rooms[piece->layers];
    const wu_access *accesses = other->accesses.items;
    for (int i = 0; other != it->room && i < other->accesses.count; i++) {
        const wu_access *access = &accesses[i];
        if (!is_loose(access) || access->side != wu_opposite_side(it->access->side)) continue;
        wu_fixed distance = wu_vec_length(wu_vec_subtract(access->face.min, it->access->face.min));
        if (distance > it->distance ||
            (distance == it->distance && it->nearest && other > it->found))
            continue;
        it->distance = distance;
        it->nearest = access;
        it->found = other;
    }
}

static const char *advice_for(review *it, const wu_access *access) {
    wu_fixed reach = 3 * wu_vec_length(it->room->file->grid);
    wu_vec margin = wu_vec_of(reach, reach, reach), beyond;
    it->region =
        (wu_box){wu_vec_subtract(access->face.min, margin), wu_vec_add(access->face.max, margin)};
    it->access = access;
    it->nearest = NULL;
    it->distance = reach;
    wu_visit_tree(&it->plan->shapes, &it->region, note_nearest_access, it);
    if (it->nearest)
        return wu_arena_format(
            it->arena, "does not line up with that of \"%s\" %s; make them cover the same face",
            it->found->id, wu_spell_box(it->arena, it->nearest->face));
    for (int axis = 0; axis < WU_AXES; axis++)
        beyond.axis[axis] = wu_box_middle(&access->face, axis);
    beyond.axis[wu_axis_of_side(access->side)] += wu_direction_of_side(access->side);
    const wu_room *behind = wu_room_at(it->plan, beyond);
    if (behind)
        return wu_arena_format(it->arena, "meets no access of \"%s\"; give that room one to the %s",
                               behind->id, wu_side_name(wu_opposite_side(access->side)));
    return "leads to no room; place one there, or give it \"outside\": true";
}

static void review_accesses(review *it) {
    const wu_access *accesses = it->room->accesses.items;
    for (const wu_access *access = accesses; access < accesses + it->room->accesses.count; access++)
        if (is_loose(access))
            wu_error(it->problems, access->place, "loose-access",
                     "in the plan, the %s access of \"%s\" %s %s", wu_side_name(access->side),
                     it->room->id, wu_spell_box(it->arena, access->face), advice_for(it, access));
}

// Triggers, lamps and viewpoints have their reasons to lie outside.
static bool is_seen(const wu_prefab *prefab) {
    return wu_part_of(prefab, &wu_model_component) || wu_part_of(prefab, &wu_body_component);
}

// A cell's leeway is for doors, and for what hangs outside a window. An open side is no bound.
static void review_entities(const wu_room_file *file, wu_problems *problems) {
    const wu_placement *placements = file->placements.items;
    wu_box near = {wu_vec_subtract(file->bounds.min, file->grid),
                   wu_vec_add(file->bounds.max, file->grid)};
    const wu_room_box *boxes = file->shape.items;
    for (int i = 0; i < file->shape.count; i++)
        for (wu_side side = 0; side < WU_BOX_SIDES; side++)
            if (boxes[i].open & 1u << side)
                (side % 2 ? &near.max : &near.min)->axis[wu_axis_of_side(side)] =
                    wu_direction_of_side(side) * INT64_MAX;
    for (int i = 0; i < file->placements.count; i++) {
        wu_vec at = placements[i].at;
        bool is_near = true;
        for (int axis = 0; axis < WU_AXES; axis++)
            is_near &= at.axis[axis] >= near.min.axis[axis] && at.axis[axis] <= near.max.axis[axis];
        if (is_near || !is_seen(&placements[i].prefab)) continue;
        wu_arena arena = {0};
        wu_warn(
            problems, file->place, "outside-room",
            "\"%s\" is at %s, outside this shape %s; places in a room count from its own origin, not the plan's",
            placements[i].id, wu_spell_place(&arena, at), wu_spell_box(&arena, file->bounds));
        wu_arena_free(&arena);
    }
}

static void review_plan(const wu_plan *plan, wu_registry *registry, wu_problems *problems) {
    WU_ARRAY(const wu_room_file *) reviewed = {0};
    for (const wu_room *room = plan->rooms; room < plan->rooms + plan->room_count; room++) {
        wu_arena arena = {0};
        review it = {plan, room, &arena, problems};
        review_grid(&it);
        review_overlaps(&it);
        review_accesses(&it);
        wu_arena_free(&arena);
        int known = 0;
        while (known < reviewed.count && reviewed.items[known] != room->file) known++;
        if (known < reviewed.count) continue;
        *WU_PUSH(&reviewed) = room->file;
        wu_review_gaps(room->file, problems);
        review_entities(room->file, problems);
    }
    free((void *)reviewed.items);
}

// Outside the rooms, only the scene's own pieces and solids give anything to stand on.
static void review_start(const wu_scene *scene, const wu_rooms *rooms, wu_problems *problems) {
    const wu_placement *placements = scene->placements.items, *hero = NULL;
    for (int i = 0; i < scene->placements.count; i++) {
        if (wu_part_of(&placements[i].prefab, &wu_solid_component)) return;
        if (rooms->follows && placements[i].prefab.name == rooms->follows) hero = &placements[i];
    }
    const wu_plan *plan = rooms->plan->data;
    if (!hero || !wu_part_of(&hero->prefab, &wu_body_component) || scene->assembly ||
        !plan->room_count)
        return;
    for (const wu_room *room = plan->rooms; room < plan->rooms + plan->room_count; room++) {
        wu_vec at = hero->at;
        if (room->open & 1u << WU_UPWARD) at.y = wu_min(at.y, room->bounds.max.y - 1);
        if (wu_room_at(plan, at)) return;
    }
    wu_arena arena = {0};
    wu_warn(problems, (wu_place){scene->file}, "outside-room",
            "\"%s\" starts at %s, which is in no room; the first room, \"%s\", lies %s",
            rooms->follows, wu_spell_place(&arena, hero->at), plan->rooms[0].id,
            wu_spell_box(&arena, plan->rooms[0].bounds));
    wu_arena_free(&arena);
}

static void review_scene(const wu_scene *scene, wu_registry *registry, wu_problems *problems) {
    const wu_rooms *rooms = wu_part_of(&scene->prefab, &wu_rooms_component);
    const wu_environment *environment = wu_part_of(&scene->prefab, &wu_environment_component);
    if (!rooms || !rooms->plan) return;
    if (environment && environment->up != WU_UP_IS_MINUS_Y) review_start(scene, rooms, problems);
    else
        wu_warn(problems, (wu_place){scene->file}, "not-in-3d",
                "has rooms, but is not in 3D; add \"extends\": \"stock/3d/scene.prefab.json\"");
}

void wu_add_room_review(wu_registry *registry) {
    static const wu_scene_review of_scene = {"start in rooms", review_scene};
    wu_add_scene_review(registry, &of_scene);
    static const wu_plan_review review = {"geometry", review_plan};
    wu_add_plan_review(registry, &review);
}
