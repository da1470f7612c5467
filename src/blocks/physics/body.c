// A body is a box that moves by its velocity and falls, and that tiles and solids stop. Bodies pass
// through each other.
#include "blocks/physics/physics.h"
#include "blocks/stock.h"

const char wu_landed_event[] = "landed", wu_bumped_event[] = "bumped",
           wu_crushed_event[] = "crushed";

const wu_type wu_motion_type = {
    WU_ENUM("idle", "run", "jump", "fall", "climb", "slide"),
    .name = "motion",
    .help = "What a body is doing.",
};

static const wu_field body_fields[] = {
    WU_FIELD(wu_body, size, .initial = "[10, 14]", .range = {0, WU_LARGEST},
             .help = "Its width, height and, in 3D, depth."),
    WU_FIELD(wu_body, offset, .range = {-WU_LARGEST, WU_LARGEST},
             .help = "From the entity's position to the middle of the box's base."),
    WU_FIELD(wu_body, velocity, .range = {-WU_FASTEST, WU_FASTEST}, .unit = "px/s",
             .help = "How fast it moves."),
    WU_FIELD(wu_body, gravity_scale, .initial = "1", .range = {-100, 100},
             .help = "How much of the scene's gravity pulls it."),
    WU_FIELD(wu_body, max_fall, .range = {0, WU_FASTEST}, .unit = "px/s",
             .help = "The fastest that it falls; 0 sets no limit."),
    WU_FIELD_OF(wu_body, layers, &wu_layers_type, .initial = "[\"bodies\"]",
                .help = "Triggers and queries notice it if their mask has one of these."),
    WU_FIELD_OF(wu_body, mask, &wu_layers_type, .initial = "[\"world\"]",
                .help = "The layers whose solids stop it; tiles are on \"world\"."),
    WU_FIELD(wu_body, floats, .state = true, .help = "Gravity spares it in its next move."),
    WU_FIELD(wu_body, drops, .state = true,
             .help = "One-way platforms let it through in its next move."),
    WU_FIELD(wu_body, grounded, .state = true, .help = "Its last move down was stopped."),
    WU_FIELD(wu_body, on_ramp, .state = true, .help = "Its ground is a ramp."),
    WU_FIELD(wu_body, ceiling, .state = true, .help = "Its last move up was stopped."),
    WU_FIELD(wu_body, crushed, .state = true, .help = "Solids left it no room in this tick."),
    WU_FIELD(wu_body, wall, .state = true, .range = {-1, 1},
             .help = "The direction along x in which its last move was stopped, or 0."),
    WU_FIELD(wu_body, wall_z, .state = true, .range = {-1, 1},
             .help = "The direction along z in which its last move was stopped, or 0."),
    WU_FIELD(wu_body, ground, .state = true, .help = "The solid that it stands on, if any."),
    WU_FIELD(wu_body, material, .state = true, .help = "The material that it stands on."),
    WU_FIELD_OF(wu_body, motion, &wu_motion_type, .state = true,
                .help = "What its controller has it doing."),
    WU_FIELD(wu_body, facing, .initial = "[1, 0]", .range = {-1, 1},
             .help = "Which way it looks, as -1, 0 or 1 on each axis."),
};

const wu_component wu_body_component = {
    .type = {WU_STRUCT("body", wu_body, body_fields),
             .help = "A box that moves and falls, and that tiles and solids stop."},
};

// Puts a body out of the solids that it is in, and returns whether it found room. A body that was
// placed there is taken a long way. One that is squeezed only slips off a corner: it must not
// escape through the floor.
static bool put_out(wu_mover *mover, bool squeezed, wu_entity *culprit) {
    wu_probe solids = wu_only(mover->probe, WU_SOLID);
    wu_piece piece;
    if (!wu_overlaps(&solids, &mover->box, &piece)) return !squeezed;
    if (!squeezed) *culprit = piece.entity;
    squeezed |= mover->body->crushed && piece.entity.generation;

    wu_box box = mover->box;
    wu_fixed far = 8 * wu_max(wu_box_side(&box, WU_X), wu_box_side(&box, WU_Y));
    wu_vec reach;
    for (int axis = 0; axis < WU_AXES; axis++)
        reach.axis[axis] = squeezed ? wu_box_side(&box, axis) / 3 : far;
    if (!mover->body->size.z) reach.z = 0;
    if (!wu_put_out(&solids, &box, reach)) return false;
    wu_place_mover(mover, &box);
    return true;
}

// Changes the velocity, and gives this tick's move. That takes the mean of the speeds before and
// after, so that an arc has exactly the height and length that the school formulas give.
static wu_vec accelerate(wu_body *body, const wu_vec *gravity, int down) {
    const wu_fixed fastest = (wu_fixed)WU_FASTEST * WU_ONE;
    wu_vec before = body->velocity, after = before;
    if (!body->floats) {
        if (body->gravity_scale == WU_ONE) after = wu_vec_add(after, *gravity);
        else
            for (int axis = 0; axis < WU_AXES; axis++)
                after.axis[axis] += wu_multiply(gravity->axis[axis], body->gravity_scale);
        if (body->max_fall) {
            before.y = down * wu_min(down * before.y, body->max_fall);
            after.y = down * wu_min(down * after.y, body->max_fall);
        }
    }
    body->velocity = after = wu_within(after, fastest);
    return wu_vec_of(wu_per_tick((before.x + after.x) / 2), wu_per_tick((before.y + after.y) / 2),
                     wu_per_tick((before.z + after.z) / 2));
}

static void note_wall(wu_world *world, const wu_mover *mover, const wu_stop *stop, int32_t *wall,
                      wu_fixed *speed) {
    if (stop->direction) {
        if (*wall != stop->direction) wu_emit(world, wu_bumped_event, mover->entity, stop->entity);
        *speed = 0;
    }
    *wall = stop->direction;
}

static void note_stops(wu_world *world, const wu_mover *mover, const wu_stop *stops, bool falls) {
    wu_body *body = mover->body;
    note_wall(world, mover, &stops[WU_X], &body->wall, &body->velocity.x);
    note_wall(world, mover, &stops[WU_Z], &body->wall_z, &body->velocity.z);

    const wu_stop *stop = &stops[WU_Y];
    int down = mover->probe.space->down;
    bool grounded = stop->direction == down, ceiling = stop->direction == -down;
    if (grounded ? !body->grounded : ceiling && !body->ceiling)
        wu_emit(world, grounded && falls ? wu_landed_event : wu_bumped_event, mover->entity,
                stop->entity);
    if (stop->direction) body->velocity.y = 0;
    body->grounded = grounded;
    body->ceiling = ceiling;
    body->on_ramp = grounded && stop->ramp;
    body->ground = grounded ? stop->entity : WU_NOBODY;
    body->material = grounded ? stop->material : NULL;
}

// Returns whether the body was squeezed.
static bool push(wu_mover *mover, wu_vec fastest, bool falls, wu_entity *pusher) {
    wu_box box = mover->box;
    bool squeezed =
        wu_push(&mover->probe, &box, falls ? mover->body->ground : WU_NOBODY, fastest, pusher);
    wu_place_mover(mover, &box);
    return squeezed;
}

// `gravity` is the speed that it adds in one tick.
static void move_body(wu_world *world, const wu_physics *physics, wu_mover *mover,
                      const wu_vec *gravity) {
    wu_body *body = mover->body;
    int down = physics->space.down;
    bool falls = !body->floats && body->gravity_scale && gravity->y;
    mover->probe.sorts = body->drops ? WU_SOLID : falls ? WU_FLOORS : WU_SOLID | WU_ONE_WAY;
    wu_entity culprit = WU_NOBODY;
    bool squeezed =
        !wu_vec_is_zero(physics->fastest) && push(mover, physics->fastest, falls, &culprit);

    wu_move move;
    move.box = mover->box;
    move.by = accelerate(body, gravity, down);
    move.climbs = body->gravity_scale;
    move.clings = body->grounded && falls && !body->drops && down * move.by.y > 0;
    move.on_ramp = body->on_ramp;
    if (!squeezed && wu_make_plain_move(&mover->probe, &move)) {
        body->crushed = false;
    } else {
        body->crushed = !put_out(mover, squeezed, &culprit);
        if (body->crushed) wu_emit(world, wu_crushed_event, mover->entity, culprit);
        for (int axis = 0; axis < WU_AXES; axis++) {
            wu_fixed at = mover->transform->position.axis[axis];
            move.by.axis[axis] = wu_clamp(move.by.axis[axis], -WU_FARTHEST - at, WU_FARTHEST - at);
        }
        move.box = mover->box;
        wu_make_move(&mover->probe, &move);
    }
    wu_place_mover(mover, &move.box);
    note_stops(world, mover, move.stops, falls);
    body->floats = body->drops = false;
}

static void move_bodies(wu_world *world) {
    if (!wu_pool_of(world, &wu_body_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    wu_vec gravity = wu_environment_of(world)->gravity;
    for (int axis = 0; axis < WU_AXES; axis++) gravity.axis[axis] = wu_per_tick(gravity.axis[axis]);
    WU_EACH (it, world, &wu_body_component) {
        wu_mover mover;
        wu_mover_for(&movers, it.entity, it.data, &mover);
        move_body(world, movers.physics, &mover, &gravity);
    }
}

// Since the bodies moved, rules may have put one in a wall, or a wall around one.
static void free_bodies(wu_world *world) {
    if (!wu_pool_of(world, &wu_body_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    WU_EACH (it, world, &wu_body_component) {
        wu_mover mover;
        wu_mover_for(&movers, it.entity, it.data, &mover);
        if (wu_plainly_free(&movers.physics->space, &mover.box)) continue;
        wu_entity culprit = WU_NOBODY;
        if (put_out(&mover, false, &culprit) || mover.body->crushed) continue;
        mover.body->crushed = true;
        wu_emit(world, wu_crushed_event, it.entity, culprit);
    }
}

void wu_add_body(wu_registry *registry) {
    static const wu_system moving = {"move_bodies", WU_PHASE_MOVE, move_bodies};
    static const wu_system freeing = {"free_bodies", WU_PHASE_CAMERA, free_bodies};
    wu_add_component(registry, &wu_body_component);
    wu_add_component(registry, &wu_physics_component);
    wu_add_system(registry, &moving);
    wu_add_system(registry, &freeing);
    wu_add_event(registry, wu_landed_event, "A falling body has come to stand on something.");
    wu_add_event(registry, wu_bumped_event, "A body has run into a wall or a ceiling.");
    wu_add_event(registry, wu_crushed_event,
                 "Solids leave a body no room; it comes in every tick for which that lasts.");
}
