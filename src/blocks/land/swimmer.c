#include "blocks/land/swimmer.h"

#include "blocks/land/land.h"
#include "blocks/stock.h"
#include "windup/actions.h"
#include "windup/physics.h"

static const char entered_liquid[] = "entered_liquid", left_liquid[] = "left_liquid";

// In a second it rises this many times as far as it is too deep, and no faster than the second.
static const wu_fixed springiness = 6, fastest_rise = 3 * WU_ONE;
static const wu_fixed braking = 90 * WU_ONE / WU_TICK_RATE;

static const wu_field swimmer_fields[] = {
    WU_FIELD(wu_swimmer, floats_at, .range = {0, WU_TALLEST_LAND}, .unit = "m",
             .help = "The depth at which a liquid holds it up; with 0 it sinks."),
    WU_FIELD(wu_swimmer, liquid, .state = true, .help = "The kind of cube that its feet are in."),
    WU_FIELD(wu_swimmer, depth, .state = true, .unit = "m",
             .help = "How far those are under the surface; 0 out of any liquid."),
};
const wu_component wu_swimmer_component = {
    {WU_STRUCT("swimmer", wu_swimmer, swimmer_fields), .short_for = "floats_at",
     .help = "Keeps which liquid of the land a body is in, and how deep; and has it float."},
    .needs = {&wu_body_component},
};

static bool is_liquid(const wu_cube_kind *kind) {
    return kind && kind->liquid;
}

static void sound(wu_world *world, wu_entity entity, wu_swimmer *self) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_cube_place place = wu_cube_place_of(transform->position);
    const wu_cube_kind *kind = wu_cube_kind_at(world, place);
    if (!kind) return;
    while (is_liquid(wu_cube_kind_at(world, place))) place.y++;
    wu_name liquid = kind->liquid ? kind->name : NULL;
    self->depth = liquid ? wu_whole(place.y) - transform->position.y : 0;
    if (liquid == self->liquid) return;
    if (self->liquid) wu_emit_event(world, (wu_event){left_liquid, entity, .detail = self->liquid});
    if (liquid) wu_emit_event(world, (wu_event){entered_liquid, entity, .detail = liquid});
    self->liquid = liquid;
}

// A jump is faster than any rise, and is left alone.
static bool is_held_up(const wu_swimmer *self, const wu_body *body) {
    return self->floats_at && self->depth >= self->floats_at && body->velocity.y <= fastest_rise;
}

// To its controller one that floats is on the ground, so it steers well and can jump.
static void sound_all(wu_world *world) {
    WU_EACH (it, world, &wu_swimmer_component) {
        wu_body *body = wu_get(world, it.entity, &wu_body_component);
        sound(world, it.entity, it.data);
        body->grounded |= is_held_up(it.data, body);
    }
}

static void buoy_all(wu_world *world) {
    WU_EACH (it, world, &wu_swimmer_component) {
        const wu_swimmer *self = it.data;
        wu_body *body = wu_get(world, it.entity, &wu_body_component);
        if (!is_held_up(self, body)) continue;
        wu_fixed rise = wu_min((self->depth - self->floats_at) * springiness, fastest_rise);
        body->velocity.y = wu_approach(body->velocity.y, rise, braking);
        body->floats = true;
        if (body->motion == WU_JUMPING || body->motion == WU_FALLING)
            body->motion = body->velocity.x || body->velocity.z ? WU_RUNNING : WU_IDLE;
    }
}

typedef struct {
    wu_name cube, target;
    wu_fixed deeper_than;
} question;

static const wu_field question_fields[] = {
    WU_FIELD_OF(question, cube, &wu_cube_name_type, .help = "Which liquid; else any."),
    WU_FIELD(question, deeper_than, .range = {0, WU_TALLEST_LAND}, .unit = "m",
             .help = "Its feet are more than this far under the surface."),
    WU_TARGET_FIELD(question, "self"),
};

static bool is_in_liquid(wu_world *world, const wu_cast *cast, const void *data) {
    const question *asked = data;
    const wu_swimmer *self =
        wu_get(world, wu_target(world, cast, asked->target), &wu_swimmer_component);
    return self && self->depth > asked->deeper_than &&
           (!asked->cube || asked->cube == self->liquid);
}

void wu_add_swimmer(wu_registry *registry) {
    static const wu_system buoying = {"buoy_swimmers", WU_PHASE_MOVE, buoy_all};
    static const wu_system sounding = {"sound_liquids", WU_PHASE_SENSE, sound_all};
    static const wu_condition condition = {{WU_STRUCT("in_liquid", question, question_fields),
                                            .short_for = "cube",
                                            .help = "A \"swimmer\" is in a liquid of the land."},
                                           is_in_liquid,
                                           &wu_swimmer_component};
    wu_add_component(registry, &wu_swimmer_component);
    wu_add_system(registry, &buoying);
    wu_add_system(registry, &sounding);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, entered_liquid, "A swimmer's feet are now in the detail, a liquid.");
    wu_add_event(registry, left_liquid, "A swimmer's feet are no longer in the detail, a liquid.");
}
