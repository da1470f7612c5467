// A body is a box that moves by its velocity and falls, and that tiles and solids stop. Bodies pass
// through each other.
#include "blocks/physics/physics.h"
#include "blocks/stock.h"
#include "collide/plain_move.h"

const char wu_landed_event[] = "landed", wu_bumped_event[] = "bumped",
           wu_crushed_event[] = "crushed";

const wu_type wu_motion_type = {
    WU_ENUM("idle", "run", "jump", "fall", "climb", "slide", "grip", "push", "pull", "dash",
            "grapple"),
    .name = "motion",
    .help = "What a body is doing.",
};

static const wu_field body_fields[] = {
    WU_FIELD(wu_body, size, .turns = WU_TURNS_AS_SIZE, .initial = "[10, 14]",
             .in_3d = "[0.6, 1.2, 0.6]", .range = {0, WU_LARGEST},
             .help = "Its width, height and, in 3D, depth."),
    WU_FIELD(wu_body, offset, .turns = WU_TURNS_AS_WAY, .range = {-WU_LARGEST, WU_LARGEST},
             .help = "From the entity's position to the middle of the box's base."),
    WU_FIELD(wu_body, velocity, .turns = WU_TURNS_AS_WAY, .range = {-WU_FASTEST, WU_FASTEST},
             .unit = "px/s", .help = "How fast it moves."),
    WU_FIELD(wu_body, gravity_scale, .initial = "1", .range = {-100, 100},
             .help = "How much of the scene's gravity pulls it."),
    WU_FIELD(wu_body, max_fall, .range = {0, WU_FASTEST}, .unit = "px/s",
             .help = "The fastest that it falls; 0 sets no limit."),
    WU_FIELD(
        wu_body, step_height, .initial = "1", .in_3d = "0.5", .range = {0, WU_LARGEST},
        .unit = "px",
        .help =
            "The highest lip that it walks over: under a tile, and a third of its height at most."),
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
    WU_FIELD(
        wu_body, facing, .initial = "[1, 0]", .range = {-1, 1},
        .help =
            "Which way it looks, as -1, 0 or 1 on each axis. In 3D it follows \"orientation\"."),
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
    if (piece.heights) { // there is nothing under the ground, so it comes up from any depth
        wu_vec up = {.y = -wu_height_above(&piece, &mover->box, solids.space->down)};
        wu_box lifted = wu_box_moved(mover->box, up);
        wu_place_mover(mover, &lifted);
        if (!wu_overlaps(&solids, &mover->box, &piece)) return !squeezed;
    }
    if (!squeezed) *culprit = piece.entity;
    squeezed |= mover->body->crushed && piece.entity.generation;

    wu_box box = mover->box;
    wu_fixed far = 8 * wu_max(wu_box_side(&box, WU_X), wu_box_side(&box, WU_Y));
    wu_vec reach;
    for (int axis = 0; axis < WU_AXES; axis++)
        reach.axis[axis] = squeezed ? wu_box_side(&box, axis) / 3 : far;
    if (!mover->body->size.z && solids.space->down > 0) reach.z = 0;
    if (!wu_put_out(&solids, &box, reach)) return false;
    wu_place_mover(mover, &box);
    return true;
}

// Changes the velocity, and gives this tick's move. That takes the mean of the speeds before and
// after, so that an arc has exactly the height and length that the school formulas give.
WU_HOT wu_vec accelerate(wu_body *body, const wu_vec *gravity, int down) {
    wu_vec before = body->velocity, pull = *gravity;
    wu_fixed scale = body->floats ? 0 : body->gravity_scale;
    if (scale != WU_ONE)
        pull = wu_vec_of(wu_multiply(pull.x, scale), wu_multiply(pull.y, scale),
                         wu_multiply(pull.z, scale));
    wu_vec after = wu_vec_add(before, pull);
    if (body->max_fall && !body->floats) {
        before.y = down * wu_min(down * before.y, body->max_fall);
        after.y = down * wu_min(down * after.y, body->max_fall);
    }
    body->velocity = after;
    const wu_fixed twice_the_rate = 2 * WU_TICK_RATE;
    return wu_vec_of((before.x + after.x) / twice_the_rate, (before.y + after.y) / twice_the_rate,
                     (before.z + after.z) / twice_the_rate);
}

// One body's move in one tick.
typedef struct {
    wu_world *world;
    wu_entity entity;
    wu_body *body;
    int down;
    bool falls;
    wu_vec by;
} stride;

WU_HOT void note_wall(const stride *step, const wu_stop *stop, int32_t *wall, wu_fixed *speed) {
    if (stop->direction) {
        if (*wall != stop->direction)
            wu_emit(step->world, wu_bumped_event, step->entity, stop->entity);
        *speed = 0;
    }
    *wall = stop->direction;
}

WU_HOT void note_stops(const stride *step, const wu_stop *stops) {
    wu_body *body = step->body;
    note_wall(step, &stops[WU_X], &body->wall, &body->velocity.x);
    note_wall(step, &stops[WU_Z], &body->wall_z, &body->velocity.z);

    const wu_stop *stop = &stops[WU_Y];
    bool grounded = stop->direction == step->down, ceiling = stop->direction == -step->down;
    if (stop->direction) {
        body->velocity.y = 0;
        if (!(grounded ? body->grounded : body->ceiling))
            wu_emit(step->world, grounded && step->falls ? wu_landed_event : wu_bumped_event,
                    step->entity, stop->entity);
    }
    body->grounded = grounded;
    body->ceiling = ceiling;
    body->on_ramp = grounded && stop->ramp;
    body->ground = grounded ? stop->entity : WU_NOBODY;
    body->material = grounded ? stop->material : NULL;
}

WU_HOT bool stands(const stride *step) {
    return step->body->grounded && step->falls && !step->body->drops;
}

WU_HOT bool clings(const stride *step) {
    return stands(step) && step->down * step->by.y > 0;
}

// Whether one that has walked off its ground may have a ramp or a lip to follow.
WU_HOT bool may_find_ground(const wu_physics *physics, const wu_body *body) {
    return physics->has_ramps || body->on_ramp || physics->space.fixed.count ||
           physics->space.loose.count || physics->space.fixture_count;
}

WU_HOT bool move_plainly(const wu_movers *movers, const stride *step) {
    wu_body *body = step->body;
    // Only 2D scenes have plain moves, and saying so here makes `down` a constant.
    if (step->down != 1 || body->ground.generation) return false;
    wu_vec *position = &((wu_transform *)wu_known(movers->transforms, step->entity))->position;
    wu_box from = wu_box_on(position, &body->offset, &body->size, step->down);
    wu_move move = {from, step->by};
    if (!wu_make_plain_move(&movers->physics->space, body->mask, &move)) return false;
    if (!move.stops[WU_Y].direction && clings(step) && may_find_ground(movers->physics, body))
        return false;
    position->x += move.box.min.x - from.min.x;
    position->y += move.box.min.y - from.min.y;
    body->crushed = false;
    note_stops(step, move.stops);
    return true;
}

WU_HOT uint32_t sorts_that_hold(const wu_body *body, bool falls) {
    return body->drops ? WU_SOLID : falls ? WU_FLOORS : WU_SOLID | WU_ONE_WAY;
}

// Once solids have carried and pushed the body, it is put out of any that it is in. This gives the
// move that it then makes itself.
WU_HOT wu_move plan_move(const stride *step, wu_mover *mover, bool squeezed, wu_entity culprit) {
    wu_body *body = step->body;
    body->crushed = !put_out(mover, squeezed, &culprit);
    if (body->crushed) wu_emit(step->world, wu_crushed_event, step->entity, culprit);

    // What falls for ever must stay within the range of numbers.
    body->velocity = wu_within(body->velocity, (wu_fixed)WU_FASTEST * WU_ONE);
    const wu_vec *position = &mover->transform->position;
    wu_vec by = wu_vec_subtract(wu_within(wu_vec_add(*position, step->by), WU_FARTHEST), *position);
    return (wu_move){mover->box,
                     by,
                     body->gravity_scale != 0,
                     clings(step),
                     body->on_ramp,
                     stands(step) ? wu_step_of(mover) : 0};
}

static void move_fully(const wu_movers *movers, stride step) {
    wu_mover mover;
    wu_mover_for(movers, step.entity, step.body, &mover);
    mover.probe.sorts = sorts_that_hold(step.body, step.falls);
    wu_entity culprit = WU_NOBODY, ridden = step.falls ? step.body->ground : WU_NOBODY;
    wu_box before = mover.box, pushed = mover.box;
    bool squeezed = wu_push(&mover.probe, &pushed, ridden, movers->physics->fastest, &culprit);
    wu_place_mover(&mover, &pushed);
    wu_move move = plan_move(&step, &mover, squeezed, culprit);
    mover.probe.before = &before;
    wu_make_move(&mover.probe, &move);
    wu_place_mover(&mover, &move.box);
    note_stops(&step, move.stops);
}

// The speed that one tick adds.
static wu_vec gravity_in(const wu_world *world) {
    wu_vec gravity = wu_environment_of(world)->gravity;
    return wu_vec_of(wu_per_tick(gravity.x), wu_per_tick(gravity.y), wu_per_tick(gravity.z));
}

WU_HOT bool is_pulled(const wu_body *body, const wu_vec *gravity) {
    return !body->floats && body->gravity_scale && gravity->y;
}

// One that would come where land is not loaded waits, so that nothing falls through it.
static bool must_wait(const wu_space *space, const wu_body *body, const wu_vec *position) {
    wu_box box = wu_box_on(position, &body->offset, &body->size, space->down);
    box = wu_box_swept(box,
                       wu_vec_of(wu_per_tick(body->velocity.x), 0, wu_per_tick(body->velocity.z)));
    return !wu_is_known(space, &box);
}

wu_move wu_plan_own_move(wu_world *world, wu_mover *mover, bool squeezed, wu_entity culprit) {
    if (must_wait(mover->probe.space, mover->body, &mover->transform->position))
        return (wu_move){mover->box};
    wu_vec gravity = gravity_in(world);
    int down = mover->probe.space->down;
    bool falls = is_pulled(mover->body, &gravity);
    stride step = {world, mover->entity, mover->body,
                   down,  falls,         accelerate(mover->body, &gravity, down)};
    mover->probe.sorts = sorts_that_hold(mover->body, falls);
    return plan_move(&step, mover, squeezed, culprit);
}

void wu_end_own_move(wu_world *world, wu_mover *mover, const wu_move *move) {
    wu_vec gravity = gravity_in(world);
    wu_place_mover(mover, &move->box);
    note_stops(&(stride){world, mover->entity, mover->body, mover->probe.space->down,
                         is_pulled(mover->body, &gravity)},
               move->stops);
    mover->body->floats = mover->body->drops = false;
}

static void move_bodies(wu_world *world) {
    if (!wu_pool_of(world, &wu_body_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    int down = movers.physics->space.down;
    wu_vec gravity = gravity_in(world);
    const wu_pool *pushables = wu_pool_of(world, &wu_pushable_component);
    bool has_pushables = pushables->count, has_fences = movers.fences->count;
    bool has_expanse = movers.physics->space.expanse.source;
    WU_EACH (it, world, &wu_body_component) {
        wu_body *body = it.data;
        if (has_pushables && wu_pool_get(pushables, it.entity)) continue; // it has moved already
        if (has_expanse &&
            must_wait(&movers.physics->space, body,
                      &((wu_transform *)wu_known(movers.transforms, it.entity))->position))
            continue;
        bool falls = is_pulled(body, &gravity);
        stride step = {world, it.entity, body, down, falls, accelerate(body, &gravity, down)};
        bool fenced = has_fences && wu_pool_get(movers.fences, it.entity);
        if (fenced || !move_plainly(&movers, &step)) move_fully(&movers, step);
        body->floats = body->drops = false;
    }
}

static void free_body(wu_world *world, const wu_movers *movers, wu_entity entity, wu_body *body) {
    wu_mover mover;
    wu_mover_for(movers, entity, body, &mover);
    wu_entity culprit = WU_NOBODY;
    if (put_out(&mover, false, &culprit) || body->crushed) return;
    body->crushed = true;
    wu_emit(world, wu_crushed_event, entity, culprit);
}

// Since the bodies moved, rules may have put one in a wall, or a wall around one.
static void free_bodies(wu_world *world) {
    if (!wu_pool_of(world, &wu_body_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    const wu_space *space = &movers.physics->space;
    // These are in the way of the rest, so they go first.
    WU_EACH (it, world, &wu_pushable_component) {
        wu_body *body = wu_pool_get(movers.bodies, it.entity);
        const wu_transform *transform = wu_known(movers.transforms, it.entity);
        wu_vec before = transform->position;
        if (body) free_body(world, &movers, it.entity, body);
        if (!wu_vec_is_zero(wu_vec_subtract(transform->position, before))) wu_physics_now(world);
    }
    WU_EACH (it, world, &wu_body_component) {
        wu_body *body = it.data;
        const wu_transform *transform = wu_known(movers.transforms, it.entity);
        wu_box box = wu_box_on(&transform->position, &body->offset, &body->size, space->down);
        if (!wu_plainly_free(space, &box)) free_body(world, &movers, it.entity, body);
    }
}

void wu_add_body(wu_registry *registry) {
    static const wu_system moving = {"move_bodies", WU_PHASE_MOVE, move_bodies};
    static const wu_system freeing = {"free_bodies", WU_PHASE_CAMERA, free_bodies,
                                      .unpaused = true};
    wu_add_component(registry, &wu_body_component);
    wu_add_component(registry, &wu_physics_component);
    wu_add_system(registry, &moving);
    wu_add_system(registry, &freeing);
    wu_add_event(registry, wu_landed_event, "A falling body has come to stand on something.");
    wu_add_event(registry, wu_bumped_event,
                 "A body or a projectile has run into a wall or a ceiling.");
    wu_add_event(registry, wu_crushed_event,
                 "Solids leave a body no room; it comes in every tick for which that lasts.");
}
