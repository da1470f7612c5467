// Draws the rooms that are in sight, and tells the other systems which entities walls hide.
#include "blocks/rooms/stand_ins.h"
#include "blocks/rooms/tenancy.h"
#include "blocks/space/likeness.h"
#include "blocks/space/model.h"
#include "blocks/space/volume.h"
#include "blocks/stock.h"

#include <math.h>

// Round its feet: all that may show of an entity, however it is turned.
static wu_box reach_of(const wu_world *world, wu_entity entity) {
    static const wu_box figure = {{{-2 * WU_ONE, 0, -2 * WU_ONE}},
                                  {{2 * WU_ONE, 3 * WU_ONE, 2 * WU_ONE}}};
    const wu_shown_model *shown = wu_get(world, entity, &wu_model_component);
    const wu_model *model = shown && shown->model ? shown->model->data : NULL;
    if (!model || wu_is_empty_extent(&model->extent)) return figure;
    wu_point corner, scale = wu_to_point(shown->scale);
    for (int axis = 0; axis < WU_AXES; axis++)
        corner.axis[axis] = scale.axis[axis] * fmaxf(fabsf(model->extent.min.axis[axis]),
                                                     fabsf(model->extent.max.axis[axis]));
    wu_fixed radius =
        wu_from_double(wu_point_length(corner)) + wu_vec_length(shown->offset) + WU_ONE / 2;
    return (wu_box){wu_vec_of(-radius, -radius, -radius), wu_vec_of(radius, radius, radius)};
}

// Outdoors, an exterior still hides what is within rooms.
static bool shows_outdoors(const wu_plan *plan, wu_vec place) {
    return plan->cache->sight.sees_outside && !(plan->exterior.count && wu_room_at(plan, place));
}

static int views_of_entity(const wu_frame *frame, wu_entity entity) {
    const wu_world *world = frame->sight;
    const wu_plan *plan = wu_plan_of(world);
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!plan || !transform || shows_outdoors(plan, transform->position)) return WU_ALL_VIEWS;
    wu_box region = wu_box_moved(reach_of(world, entity), transform->position);
    if (wu_is_in_sight(&plan->cache->sight, plan, &region)) return WU_ALL_VIEWS;
    const wu_room *room = wu_room_at(plan, transform->position);
    return room && wu_is_clad(plan, room) ? 0 : WU_CASTS;
}

static void draw_room(wu_frame *frame, const wu_room *room, unsigned matters) {
    const wu_assembly *parts[] = {&room->file->lining, &room->file->furniture};
    int views = (matters & (WU_INSIDE_SHOWS | WU_OUTSIDE_SHOWS) ? WU_SEEN : 0) |
                (matters & WU_PIECES_SHADE ? WU_CASTS : 0);
    for (int i = 0; i < WU_COUNT(parts); i++) {
        if (views) wu_draw_assembly(frame, parts[i], room->site, views);
        if (!(views & WU_SEEN) && matters & WU_PIECES_SHINE)
            wu_draw_assembly_lamps(frame, parts[i], room->site);
    }
}

static void draw_stand_ins(const wu_world *stand_ins, const wu_frame *frame) {
    wu_frame still = *frame;
    still.between = WU_ONE;
    still.sight = stand_ins;
    still.subject_fade = 0;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(stand_ins), WU_LIKENESS_FAMILY, &i));)
        wu_draw_likenesses(stand_ins, &still, entry->item);
    wu_draw_volumes(stand_ins, &still);
}

static void draw_exterior(wu_frame *frame, const wu_plan *plan) {
    wu_stance stance = {WU_UNMOVED, plan->cache->sight.sees_outside ? WU_ALL_VIEWS : WU_CASTS};
    wu_point origin = wu_from_eye(&frame->list->space, (wu_vec){0});
    for (int axis = 0; axis < WU_AXES; axis++) stance.place.rows[axis][3] = origin.axis[axis];
    for (int i = 0; i < plan->exterior.count; i++)
        wu_draw_shown_model(frame, (const wu_shown_model *)plan->exterior.items + i, &stance);
}

static void draw_rooms(const wu_world *world, wu_frame *frame) {
    const wu_plan *plan = frame->list->space.eye.on ? wu_plan_of(world) : NULL;
    if (!plan) return;
    wu_sight *sight = &plan->cache->sight;
    wu_look_through_rooms(sight, plan, &frame->list->space);
    wu_open_vistas(sight, plan, &frame->list->space);
    frame->views_of = views_of_entity;
    frame->sight = world;
    for (int i = 0; i < sight->count; i++)
        draw_room(frame, &plan->rooms[sight->found[i]], sight->glimpses[sight->found[i]].matters);
    draw_exterior(frame, plan);
    const wu_world *stand_ins = wu_stand_ins_for(plan->cache, world);
    if (stand_ins) draw_stand_ins(stand_ins, frame);
}

static bool lights_what_shows(const wu_plan *plan, const wu_draw_space *space,
                              const wu_point_light *light) {
    const wu_sight *sight = &plan->cache->sight;
    wu_vec at = wu_vec_add(space->eye.position, wu_from_point(light->at));
    if (shows_outdoors(plan, at)) return true;
    for (int i = 0; i < sight->count; i++)
        if (sight->glimpses[sight->found[i]].matters & WU_INSIDE_SHOWS &&
            wu_sphere_overlaps_box(at, wu_from_double(light->range),
                                   &plan->rooms[sight->found[i]].drawn))
            return true;
    return false;
}

// A lamp costs as many pixels as it covers, even where a wall hides all that it lights.
static void drop_hidden_lamps(const wu_world *world, wu_frame *frame) {
    wu_draw_space *space = &frame->list->space;
    const wu_plan *plan = frame->sight ? wu_plan_of(world) : NULL;
    if (!plan) return;
    int kept = 0;
    for (int i = 0; i < space->lights.count; i++)
        if (lights_what_shows(plan, space, &space->lights.items[i]))
            space->lights.items[kept++] = space->lights.items[i];
    space->lights.count = kept;
}

void wu_add_room_drawing(wu_registry *registry) {
    static const wu_system first = {"draw_rooms", WU_PHASE_CONTROL, .draw = draw_rooms};
    static const wu_system last = {"drop_hidden_lamps", WU_PHASE_CAMERA, .draw = drop_hidden_lamps};
    wu_add_system(registry, &first);
    wu_add_system(registry, &last);
}
