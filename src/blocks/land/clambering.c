// A body whose "step_height" is a whole cube walks up steps. To lift it a metre in one tick would
// be a jolt, so it starts to rise just before the step, as if on a steep ramp, and loses no speed.
#include "blocks/land/land.h"
#include "blocks/land/swimmer.h"
#include "blocks/physics/physics.h"
#include "blocks/stock.h"

enum { TICKS_FOR_A_CUBE = 6 };

static const wu_component clambering_component = {
    {"clambering", "Its body is on the way up a step of cubes.", .kind = &wu_struct_kind,
     .size = 1},
    .engine_only = true,
};

// How far a body must rise to get over the cubes that it is about to meet along an axis; or -1.
// One that has risen already still finds the step, by feeling a hair below its feet.
static wu_fixed rise_along(const wu_mover *mover, int axis, wu_fixed most, bool has_risen) {
    wu_fixed ahead = wu_per_tick(mover->body->velocity.axis[axis]) * TICKS_FOR_A_CUBE;
    wu_box box = mover->box;
    wu_piece step;
    box.min.y -= has_risen;
    if (!wu_sweep(&mover->probe, &box, axis, ahead, &step) || step.entity.generation) return -1;
    box.min.y += has_risen;
    for (wu_fixed top = step.box.max.y; top - mover->box.min.y <= most; top = step.box.max.y) {
        if (wu_sweep(&mover->probe, &box, WU_Y, top - box.min.y, NULL)) return -1;
        if (!wu_sweep(&mover->probe, &box, axis, wu_sign(ahead), &step))
            return top - mover->box.min.y;
        if (step.entity.generation || step.box.max.y <= top) return -1;
    }
    return -1;
}

static bool is_supported(const wu_mover *mover) {
    wu_box box = mover->box;
    return wu_sweep(&mover->probe, &box, WU_Y, -1, NULL);
}

static bool clamber(wu_world *world, wu_mover *mover) {
    wu_body *body = mover->body;
    const wu_swimmer *swimmer = wu_get(world, mover->entity, &wu_swimmer_component);
    wu_fixed depth = swimmer && swimmer->floats_at ? wu_min(swimmer->depth, WU_ONE * 2) : 0;
    bool has_risen = wu_get(world, mover->entity, &clambering_component) && !is_supported(mover);
    if (!depth && (!body->grounded || body->velocity.y > 0)) return false;
    wu_fixed rise = -1;
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z)
        rise = wu_max(rise, rise_along(mover, axis, body->step_height + depth, has_risen));
    // A lip is stepped over in the ordinary way.
    if (rise < 0 || (!has_risen && !depth && rise <= wu_step_of(mover))) return false;
    wu_nudge(mover, WU_Y, wu_min(rise, WU_ONE / TICKS_FOR_A_CUBE + 1));
    body->velocity.y = 0;
    body->floats = true;
    return true;
}

static void clamber_all(wu_world *world) {
    if (!wu_land_of(world)) return;
    wu_movers movers = wu_movers_now(world);
    WU_EACH (it, world, &wu_body_component) {
        wu_body *body = it.data;
        bool tries = body->step_height >= WU_ONE && body->gravity_scale > 0 &&
                     (body->velocity.x || body->velocity.z);
        wu_mover mover;
        if (tries) wu_mover_for(&movers, it.entity, body, &mover);
        if (tries && clamber(world, &mover)) wu_add(world, it.entity, &clambering_component, NULL);
        else wu_remove(world, it.entity, &clambering_component);
    }
}

// To its controller and its animations it has never left the ground.
static void keep_footing(wu_world *world) {
    WU_EACH (it, world, &clambering_component) {
        wu_body *body = wu_get(world, it.entity, &wu_body_component);
        if (body) body->grounded = true;
    }
}

void wu_add_clambering(wu_registry *registry) {
    static const wu_system system = {"clamber", WU_PHASE_MOVE, clamber_all};
    wu_add_component(registry, &clambering_component);
    wu_add_system(registry, &system);
}

void wu_add_footing(wu_registry *registry) {
    static const wu_system system = {"keep_footing", WU_PHASE_MOVE, keep_footing};
    wu_add_system(registry, &system);
}
