// The plainest steering: move, stop, jump and push.
#include "blocks/steering/steering.h"

#include "blocks/land/land.h"
#include "blocks/steering/treading.h"
#include "blocks/stock.h"

#include <math.h>

static const wu_component steered_component = {
    {"steered", "Actions have moved its body, whose motion now follows from its velocity.",
     .kind = &wu_struct_kind, .size = 1},
    .needs = {&wu_body_component},
    .engine_only = true,
};

static void name_motion(const wu_world *world, wu_body *body) {
    if (wu_falls(world, body) && body->velocity.y)
        body->motion = wu_down_in(world) * body->velocity.y < 0 ? WU_JUMPING : WU_FALLING;
    else body->motion = wu_vec_is_zero(body->velocity) ? WU_IDLE : WU_RUNNING;
}

// It comes before the controllers, so that the word of a body's own controller stands.
static void name_motions(wu_world *world) {
    const wu_pool *bodies = wu_pool_of(world, &wu_body_component);
    WU_EACH (it, world, &steered_component) name_motion(world, wu_known(bodies, it.entity));
}

void wu_steer_body(wu_world *world, wu_entity entity, wu_body *body, wu_vec velocity) {
    body->velocity = wu_within(velocity, (wu_fixed)WU_FASTEST * WU_ONE);
    name_motion(world, body);
    wu_add(world, entity, &steered_component, NULL);
}

static void go(wu_world *world, wu_entity entity, wu_body *body, wu_vec way, wu_fixed speed) {
    bool falls = wu_falls(world, body);
    if (falls) way.y = 0;
    wu_vec velocity = wu_with_length(way, speed);
    if (body) {
        if (falls) velocity.y = body->velocity.y;
        wu_steer_body(world, entity, body, velocity);
        return;
    }
    wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    for (int axis = 0; transform && axis < WU_AXES; axis++)
        transform->position.axis[axis] += wu_per_tick(velocity.axis[axis]);
}

// One that takes time to turn sets off as it comes round, and does not walk backward.
static wu_fixed pace_of(const wu_world *world, wu_entity entity, wu_vec way, wu_fixed speed) {
    if (!wu_is_3d(world) || (!way.x && !way.z)) return speed;
    wu_vec ahead = wu_facing_of(world, entity), heading = wu_heading_of(world, entity);
    if (ahead.x == heading.x && ahead.z == heading.z) return speed;
    wu_fixed share = wu_multiply(ahead.x, heading.x) + wu_multiply(ahead.z, heading.z);
    return wu_multiply(speed, wu_max(share, 0));
}

void wu_steer(wu_world *world, wu_entity entity, wu_vec way, wu_fixed speed) {
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (wu_falls(world, body)) way.y = 0;
    bool turns_first = wu_is_3d(world);
    if (turns_first) wu_face(world, entity, way);
    go(world, entity, body, way, pace_of(world, entity, way, speed));
    if (!turns_first) wu_face(world, entity, way);
}

bool wu_steer_by(wu_world *world, wu_entity entity, wu_vec way, wu_fixed speed) {
    if (wu_falls(world, wu_get(world, entity, &wu_body_component))) way.y = 0;
    wu_fixed length = wu_vec_length(way);
    // What rounding has left over is no reason to turn round.
    if (length >= WU_ONE / 1024) wu_face(world, entity, way);
    speed = pace_of(world, entity, way, speed);
    bool arrives = length <= wu_per_tick(speed);
    go(world, entity, wu_get(world, entity, &wu_body_component), way,
       arrives ? length * WU_TICK_RATE : speed);
    return arrives;
}

bool wu_is_walled_in(const wu_world *world, const wu_body *body, wu_vec way) {
    if (!body) return false;
    // In 3D, one that only grazes a wall slides along it.
    wu_fixed grazing = wu_is_3d(world) ? wu_vec_length(way) / 3 : 0;
    int along_y = (body->grounded - body->ceiling) * wu_down_in(world);
    return body->wall * way.x > grazing || body->wall_z * way.z > grazing ||
           (!wu_falls(world, body) && along_y * way.y > 0);
}

bool wu_mover_nears_ledge(const wu_world *world, const wu_mover *mover, wu_vec way,
                          wu_fixed speed) {
    if (!wu_falls(world, mover->body) || !mover->body->grounded || !speed) return false;
    if (!wu_is_3d(world)) return way.x && wu_is_at_ledge(mover, wu_sign(way.x), wu_per_tick(speed));
    way.y = 0;
    wu_vec by = wu_with_length(way, wu_max(wu_per_tick(speed), WU_ONE / 64));
    return !wu_vec_is_zero(by) &&
           !wu_has_ground_ahead(&mover->probe, &mover->box, by,
                                wu_land_of(world) ? wu_path_step_of(world, mover->body)
                                                  : wu_step_of(mover));
}

bool wu_nears_ledge(wu_world *world, wu_entity entity, wu_vec way, wu_fixed speed) {
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (!body || !wu_falls(world, body) || !body->grounded) return false;
    wu_movers movers = wu_movers_now(world);
    wu_mover mover;
    wu_mover_for(&movers, entity, body, &mover);
    return wu_mover_nears_ledge(world, &mover, way, speed);
}

wu_fixed wu_path_step_of(const wu_world *world, const wu_body *body) {
    if (!wu_is_3d(world) || !wu_falls(world, body)) return 0;
    if (body->step_height >= WU_ONE && wu_land_of(world)) return body->step_height;
    return wu_max(wu_min(body->step_height, body->size.y / 3), 1);
}

typedef struct {
    wu_vec direction;
    wu_fixed speed;
    bool mirrors, stops_at_ledges;
    wu_name target;
} movement;

static const wu_field move_fields[] = {
    WU_FIELD(movement, direction, .range = {-1e6, 1e6},
             .help = "Which way; else along the facing."),
    WU_SPEED_FIELD(movement),
    WU_FIELD(movement, mirrors,
             .help = "The direction goes by its facing, as for \"push\", and it does not turn."),
    WU_FIELD(movement, stops_at_ledges, .help = "It waits at a ledge instead of walking off."),
    WU_TARGET_FIELD(movement, "self"),
};

static void run_move(wu_world *world, wu_cast *cast, const void *data) {
    const movement *move = data;
    wu_entity target = wu_target(world, cast, move->target);
    bool goes_ahead = wu_vec_is_zero(move->direction);
    wu_vec way = goes_ahead      ? wu_facing_of(world, target)
                 : move->mirrors ? wu_as_it_faces(world, target, move->direction)
                                 : move->direction;
    bool balks = move->stops_at_ledges && wu_nears_ledge(world, target, way, move->speed);
    wu_fixed speed = balks ? 0 : move->speed;
    if (!goes_ahead && !move->mirrors) wu_steer(world, target, way, speed);
    else go(world, target, wu_get(world, target, &wu_body_component), way, speed);
}

static const wu_field stop_fields[] = {WU_TARGET_FIELD(movement, "self")};

static void run_stop(wu_world *world, wu_cast *cast, const void *data) {
    wu_steer(world, wu_target(world, cast, ((const movement *)data)->target), (wu_vec){0}, 0);
}

typedef struct {
    wu_fixed height;
    bool in_air;
    wu_name target;
} leap;

static const wu_field leap_fields[] = {
    WU_FIELD(leap, height, .initial = "32", .in_3d = "1.2", .range = {0, 1e5}, .unit = "px",
             .help = "How high."),
    WU_FIELD(leap, in_air, .help = "It need not stand on anything, as for a bounce off an enemy."),
    WU_TARGET_FIELD(leap, "self"),
};

static void run_jump(wu_world *world, wu_cast *cast, const void *data) {
    const leap *jump = data;
    wu_entity target = wu_target(world, cast, jump->target);
    wu_body *body = wu_get(world, target, &wu_body_component);
    if (!body || !wu_falls(world, body) || !(body->grounded || jump->in_air)) return;
    wu_fixed gravity = wu_multiply(wu_environment_of(world)->gravity.y, body->gravity_scale);
    wu_vec velocity = body->velocity;
    velocity.y =
        -wu_sign(gravity) *
        wu_from_double(sqrt(2 * wu_to_double(wu_abs(gravity)) * wu_to_double(jump->height)));
    wu_steer_body(world, target, body, velocity);
}

typedef struct {
    wu_vec by;
    bool mirrors;
    wu_name target;
} shove;

static const wu_field shove_fields[] = {
    WU_FIELD(shove, by, .required = true, .range = {-1e6, 1e6}, .unit = "px/s",
             .help = "Is added to the body's velocity."),
    WU_FIELD(shove, mirrors,
             .help = "It goes by the target's facing, so that x, or in 3D z, is forward."),
    WU_TARGET_FIELD(shove, "self"),
};

static void run_push(wu_world *world, wu_cast *cast, const void *data) {
    const shove *push = data;
    wu_entity target = wu_target(world, cast, push->target);
    wu_body *body = wu_get(world, target, &wu_body_component);
    if (!body) return;
    wu_vec by = push->mirrors ? wu_as_it_faces(world, target, push->by) : push->by;
    wu_steer_body(world, target, body, wu_vec_add(body->velocity, by));
}

void wu_add_steering(wu_registry *registry) {
    static const wu_system system = {"name_motions", WU_PHASE_CONTROL, name_motions};
    static const wu_action actions[] = {
        {{WU_STRUCT("move", movement, move_fields), .help = "Goes in a direction."}, run_move},
        {{WU_STRUCT("stop", movement, stop_fields), .help = "Stops a body, but not its fall."},
         run_stop},
        {{WU_STRUCT("jump", leap, leap_fields), .help = "Makes a body that stands jump."},
         run_jump},
        {{WU_STRUCT("push", shove, shove_fields), .help = "Changes a body's velocity."}, run_push},
    };
    wu_add_component(registry, &steered_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
