#include "blocks/space/blob.h"

#include "blocks/physics/physics.h"
#include "world/orientation.h"
#include "world/world.h"

// A soft disc is half as dark at this share of its width from its middle.
static const float soft_edge = 0.354f;

typedef struct {
    bool found;
    wu_fixed height, height_before;
    wu_vec normal;
} footing;

const wu_component wu_footing_component = {
    {"footing", .kind = &wu_struct_kind, .size = sizeof(footing)}, .derived = true};

// Not wu_cast_ray, which would look at every body for each shadow.
static bool find_ground(wu_world *world, wu_entity entity, wu_vec from, float reach, wu_hit *hit) {
    wu_probe floors = {&wu_physics_now(world)->space, WU_LAYER_WORLD, WU_SOLID | WU_ONE_WAY,
                       entity};
    wu_box ray = {from, wu_vec_add(from, wu_vec_of(1, 1, 1))};
    wu_impact impact;
    if (!wu_cast_through(&floors, &ray, wu_vec_of(0, -wu_from_double(reach), 0), &impact,
                         &(wu_piece){0}))
        return false;
    *hit = (wu_hit){.position = wu_vec_add(from, impact.moved), .normal = impact.normal};
    return true;
}

void wu_find_footing(wu_world *world, wu_entity entity, float reach) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    wu_vec at = transform->position;
    wu_hit hit = {.position = at, .normal = {.y = WU_ONE}};
    // One who stands at an edge, with nothing under their middle, still has their shadow.
    bool found =
        (body && body->grounded && !body->on_ramp) ||
        find_ground(world, entity, wu_vec_add(at, wu_vec_of(0, WU_ONE / 8, 0)), reach, &hit);
    footing *own = wu_add(world, entity, &wu_footing_component, NULL);
    if (!own) return;
    bool glides = own->found && wu_abs(own->height - hit.position.y) < WU_ONE / 2;
    *own = (footing){found && hit.normal.y > 0, hit.position.y,
                     glides ? own->height : hit.position.y, hit.normal};
}

static float width_of(const wu_world *world, wu_entity entity) {
    wu_box box;
    if (!wu_box_of(world, entity, &box)) return 1;
    return 1.8f * (float)wu_to_double(wu_max(box.max.x - box.min.x, box.max.z - box.min.z));
}

void wu_draw_blob(const wu_world *world, wu_frame *frame, wu_entity entity, const wu_blob *blob) {
    const footing *own = blob->flat ? &(footing){true, blob->ground, blob->ground, {.y = WU_ONE}}
                                    : wu_get(world, entity, &wu_footing_component);
    if (!own || !own->found) return;
    wu_vec at = wu_drawn_position(frame, wu_get(world, entity, &wu_transform_component));
    wu_fixed ground =
        own->height_before + wu_multiply(own->height - own->height_before, frame->between);
    float height = (float)wu_to_double(wu_max(at.y - ground, 0)) / blob->reach;
    if (height >= 1 || (blob->flat && at.y < ground - WU_ONE / 2)) return;
    wu_pair size = blob->size;
    if (blob->radius > 0) size.x = size.y = blob->radius / soft_edge;
    else if (size.x <= 0) size.x = size.y = width_of(world, entity);
    float left = 0.5f + 0.5f / (1 + 8 * height);
    at.y = ground;
    wu_draw_space *space = &frame->list->space;
    // A soft disc is at its full strength only in its middle, so it is made darker.
    float opacity = blob->opacity * (2 - blob->opacity);
    if (space->sun_view.on) opacity *= 0.7f; // it has a real shadow beside it
    wu_point middle =
        wu_point_add(wu_from_eye(space, at), wu_point_of(blob->offset.x, 0, blob->offset.y));
    wu_draw_billboard(space, &(wu_billboard){
                                 .at = middle,
                                 .size = {size.x * left, size.y * left},
                                 .color = {.a = (uint8_t)(255 * opacity * (1 - height * height))},
                                 .normal = wu_to_point(own->normal),
                             });
}
