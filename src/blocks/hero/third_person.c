// Runs and jumps a body in 3D, the way that the player pushes as seen through the camera. The body
// itself takes stairs and ramps and rides lifts; this only hides a step's jolt.
#include "blocks/hero/third_person.h"

#include "blocks/iso/iso.h"
#include "blocks/stock.h"
#include "windup/combat.h"

#include <math.h>

#define SECONDS .range = {0, 60}, .unit = "s"
#define TICKS .state = true, .range = {0, 1e6}, .unit = "ticks"
#define SPEEDS .state = true, .range = {-WU_FASTEST, WU_FASTEST}, .unit = "m/s"
#define FIELD(...) WU_FIELD(wu_third_person, __VA_ARGS__)
static const wu_field third_person_fields[] = {
    WU_PLAYER_FIELD(wu_third_person),
    FIELD(listens, .initial = "true", .help = "Without this it moves as if nothing were held."),
    FIELD(directions, .range = {0, 360},
          .help = "It runs only so many ways, such as 8, of which up the screen is one; 0 is any."),
    FIELD(speed, .initial = "5.5", .range = {0, 1e4}, .unit = "m/s", .help = "How fast it runs."),
    FIELD(speed_scale, .initial = "1", .range = {0, 100},
          .help = "Multiplies its speed, and below 1 slows its turning too: for attacks and mud."),
    FIELD(strafe_speed, .initial = "0.75", .range = {0, 10},
          .help = "The share of its speed that it has while it is locked on."),
    FIELD(start_time, .initial = "0.14", SECONDS, .help = "How long it takes to reach full speed."),
    FIELD(stop_time, .initial = "0.08", SECONDS, .help = "How long it takes to stop."),
    FIELD(air_control, .initial = "0.6", .range = {0, 1},
          .help = "The share of its grip that it keeps in the air."),
    FIELD(turn_speed, .initial = "900", .range = {0, 1e5}, .unit = "degrees/s",
          .help = "The fastest that it turns."),
    FIELD(can_jump, .initial = "true", .help = "Whether \"jump\" does anything."),
    FIELD(jump_height, .initial = "1.3", .range = {0, 1e4}, .unit = "m",
          .help = "How high it jumps while the button is held."),
    FIELD(jump_cut, .initial = "0.5", .range = {0, 1},
          .help = "The share of a jump's speed that is left when the button is let go."),
    FIELD(fall_gravity, .initial = "1.25", .range = {1, 10},
          .help = "How many times stronger gravity is on the way down."),
    FIELD(fall_speed, .initial = "24", .range = {1, 1e4}, .unit = "m/s",
          .help = "The fastest fall, if the body sets none."),
    FIELD(coyote_time, .initial = "0.1", SECONDS,
          .help = "How long after running off a ledge it can still jump."),
    FIELD(jump_buffer, .initial = "0.12", SECONDS,
          .help = "How long before landing a press still counts."),
    FIELD(ledge_help, .initial = "0.15", .range = {0, 100}, .unit = "m",
          .help = "It is lifted on to a ledge that it would miss by this much."),
    FIELD(can_dash, .initial = "true", .help = "Whether \"dash\" does anything."),
    FIELD(dash_distance, .initial = "3.5", .range = {0, 1e5}, .unit = "m",
          .help = "How far a dash goes."),
    FIELD(dash_time, .initial = "0.2", SECONDS, .help = "How long it takes."),
    FIELD(dash_cooldown, .initial = "0.35", SECONDS, .help = "From its end until the next."),
    FIELD(air_dashes, .initial = "1", .range = {0, 1000},
          .help = "How many it can begin in the air before it lands."),
    FIELD(carried, SPEEDS, .help = "The velocity of the platform that it has jumped from."),
    FIELD(rush, SPEEDS, .help = "The velocity of its dash or lunge."),
    FIELD(coyote_left, TICKS, .help = "How much longer it can jump."),
    FIELD(buffer_left, TICKS, .help = "How much longer the last press of jump counts."),
    FIELD(dash_left, TICKS, .help = "How much longer it dashes."),
    FIELD(cooldown_left, TICKS, .help = "Until it can dash again."),
    FIELD(lunge_left, TICKS, .help = "How much longer it lunges."),
    FIELD(dashes_in_air, .state = true, .range = {0, 1000}, .help = "Since it last stood."),
    FIELD(rising, .state = true, .help = "It is in a jump that can be cut short."),
};

const wu_component wu_third_person_component = {
    {WU_STRUCT("third_person", wu_third_person, third_person_fields),
     .help =
         "Runs, jumps and dashes a body in 3D by a player's input, as seen through the camera."},
    .needs = {&wu_body_component, &wu_orientation_component},
    .role = "controller",
};

static wu_vec shortened(wu_vec way, wu_fixed most) {
    return wu_vec_length(way) > most ? wu_with_length(way, most) : way;
}

wu_vec wu_stick_of(const wu_world *world, const wu_third_person *self) {
    int player = wu_player_from_zero(self->player);
    wu_vec stick = wu_vec_of(wu_axis(world, player, WU_RIGHT, WU_LEFT), 0,
                             wu_axis(world, player, WU_DOWN, WU_UP));
    if (!self->listens || wu_vec_is_zero(stick)) return (wu_vec){0};
    if (self->directions) {
        wu_fixed step = wu_whole(360) / self->directions;
        wu_fixed turn = wu_divide_down(wu_turn_toward(stick) + step / 2, step) * step;
        stick = wu_along_turn(turn, wu_vec_length(stick));
    }
    return wu_turned(shortened(stick, WU_ONE), wu_view_turn(world, player));
}

void wu_turn_runner(wu_world *world, wu_entity entity, wu_fixed degrees) {
    wu_set_turn(world, entity, wu_wrapped_degrees(degrees));
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (body) body->facing = wu_along_turn(degrees, WU_ONE);
}

// It slows as it comes round, so that the turn does not end with a snap.
static void turn(wu_runner *hero, wu_entity locked) {
    wu_entity entity = hero->mover.entity;
    if (!locked.generation && wu_aim_turns(hero->world, entity)) return;
    wu_vec way = wu_level(wu_way_between(hero->world, entity, locked));
    if (wu_vec_is_zero(way)) way = hero->stick;
    if (wu_vec_is_zero(way)) return;
    wu_fixed now = wu_turn_of(hero->world, entity);
    wu_fixed left = wu_wrapped_degrees(wu_turn_toward(way) - now);
    wu_fixed most =
        wu_multiply(wu_per_tick(hero->self->turn_speed), wu_min(hero->self->speed_scale, WU_ONE));
    wu_fixed step = wu_min(wu_abs(left) / 3 + WU_ONE / 2, most);
    wu_turn_runner(hero->world, entity, wu_approach(now, now + left, step));
}

static void run(wu_runner *hero, bool strafes) {
    const wu_third_person *self = hero->self;
    wu_body *body = hero->body;
    wu_fixed speed = wu_multiply(self->speed, self->speed_scale);
    if (strafes) speed = wu_multiply(speed, self->strafe_speed);
    wu_vec wanted = wu_scaled(hero->stick, wu_to_double(speed));
    wu_vec own = wu_level(wu_vec_subtract(body->velocity, self->carried));
    bool goes_along = wu_dot(wu_to_point(own), wu_to_point(wanted)) >= 0 && !wu_vec_is_zero(wanted);
    wu_fixed ticks = wu_max(wu_ticks(goes_along ? self->start_time : self->stop_time), 1);
    wu_fixed grip = wu_max(self->speed, speed) / ticks + 2;
    if (!body->grounded) grip = wu_multiply(grip, self->air_control);
    body->velocity = wu_vec_add(body->velocity, shortened(wu_vec_subtract(wanted, own), grip));
}

static wu_vec ground_velocity(const wu_runner *hero) {
    const wu_solid *ground = wu_get(hero->world, hero->body->ground, &wu_solid_component);
    return ground ? ground->velocity : (wu_vec){0};
}

static wu_fixed gravity_on(const wu_runner *hero) {
    return wu_max(
        0, wu_multiply(-wu_environment_of(hero->world)->gravity.y, hero->body->gravity_scale));
}

static wu_fixed jump_speed(const wu_runner *hero) {
    return wu_from_double(
        sqrt(2 * wu_to_double(gravity_on(hero)) * wu_to_double(hero->self->jump_height)));
}

static void jump(wu_runner *hero) {
    wu_third_person *self = hero->self;
    wu_body *body = hero->body;
    wu_vec ground = ground_velocity(hero);
    wu_emit(hero->world, wu_jumped_event, hero->mover.entity, body->ground);
    self->carried = wu_level(ground);
    self->rising = true;
    self->buffer_left = self->coyote_left = 0;
    body->velocity = wu_vec_add(body->velocity, self->carried);
    body->velocity.y = jump_speed(hero) + wu_max(ground.y, 0);
    body->ground = WU_NOBODY; // or it would be carried once more, on top of that
}

// The body adds plain gravity afterwards.
static void shape_fall(wu_runner *hero) {
    wu_third_person *self = hero->self;
    wu_fixed *rise = &hero->body->velocity.y;
    if (self->rising && *rise > 0 &&
        !(hero->listens && wu_held(hero->world, hero->player, WU_JUMP))) {
        // Only the jump's own part of the speed is cut, not what a rising platform gave.
        wu_fixed own = wu_min(*rise, jump_speed(hero));
        *rise -= own - wu_multiply(own, self->jump_cut);
        self->rising = false;
    }
    self->rising &= *rise > 0;
    if (*rise >= 0) return;
    *rise -= wu_multiply(wu_per_tick(gravity_on(hero)), self->fall_gravity - WU_ONE);
    if (!hero->body->max_fall) *rise = wu_max(*rise, -self->fall_speed);
}

static void hide_step(wu_world *world, wu_entity entity, wu_fixed rise) {
    wu_orientation *orientation = wu_get(world, entity, &wu_orientation_component);
    if (orientation) orientation->sag += rise * 3 / 4;
}

// Whether the body would get somewhere along an axis from this box.
static bool gets_on(const wu_runner *hero, wu_box *box, int axis) {
    wu_fixed step = wu_per_tick(hero->body->velocity.axis[axis]);
    return !wu_sweep(&hero->mover.probe, box, axis, step, NULL);
}

static void help_on_to_ledge(wu_runner *hero) {
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z) {
        wu_box box = hero->mover.box, raised = box;
        if (gets_on(hero, &box, axis)) continue;
        wu_sweep(&hero->mover.probe, &raised, WU_Y, hero->self->ledge_help, NULL);
        wu_piece ledge;
        if (!gets_on(hero, &raised, axis) ||
            !wu_sweep(&hero->mover.probe, &raised, WU_Y, -hero->self->ledge_help, &ledge) ||
            wu_is_ramp(&ledge))
            continue;
        wu_fixed rise = raised.min.y - hero->mover.box.min.y;
        wu_nudge(&hero->mover, WU_Y, rise);
        hide_step(hero->world, hero->mover.entity, rise);
    }
}

static void keep_time(wu_runner *hero) {
    wu_third_person *self = hero->self;
    wu_body *body = hero->body;
    self->coyote_left -= self->coyote_left > 0;
    self->buffer_left -= self->buffer_left > 0;
    if (hero->listens && wu_pressed(hero->world, hero->player, WU_JUMP))
        self->buffer_left = (int32_t)wu_ticks(self->jump_buffer) + 1;
    if (body->wall) self->carried.x = 0;
    if (body->wall_z) self->carried.z = 0;
    if (!body->grounded) return;
    self->coyote_left = (int32_t)wu_ticks(self->coyote_time) + 1;
    self->dashes_in_air = 0;
    // A moving platform takes over the carrying.
    if (!wu_vec_is_zero(wu_level(ground_velocity(hero))))
        body->velocity = wu_vec_subtract(body->velocity, self->carried);
    self->carried = (wu_vec){0};
}

static int32_t motion_of(const wu_runner *hero) {
    if (hero->self->dash_left) return WU_DASHING;
    if (hero->body->velocity.y > 0) return WU_JUMPING;
    wu_box box = hero->mover.box;
    if (!hero->body->grounded && !wu_sweep(&hero->mover.probe, &box, WU_Y, -1, NULL))
        return WU_FALLING;
    return wu_vec_is_zero(hero->stick) || !hero->self->speed_scale ? WU_IDLE : WU_RUNNING;
}

static void control(wu_runner *hero) {
    wu_third_person *self = hero->self;
    wu_entity entity = hero->mover.entity;
    bool grapples = wu_is_grappling(hero->world, entity);
    if (grapples || wu_is_knocked_back(hero->world, entity)) {
        hero->listens = false;
        self->buffer_left = 0;
        wu_end_rush(hero);
    }
    if (hero->listens) hero->stick = wu_stick_of(hero->world, self);
    keep_time(hero);
    if (grapples) {
        self->coyote_left = self->dashes_in_air = 0;
        self->carried = (wu_vec){0};
        return;
    }
    if (!wu_rush(hero)) {
        bool aims = hero->listens && !wu_input_holder(hero->world).generation;
        wu_entity locked = aims ? wu_locked_target(hero->world, entity) : WU_NOBODY;
        turn(hero, locked);
        run(hero, locked.generation);
        if (self->buffer_left && self->coyote_left && self->can_jump) jump(hero);
    }
    shape_fall(hero);
    if (!hero->body->grounded && hero->body->velocity.y <= 0) help_on_to_ledge(hero);
    hero->body->motion = motion_of(hero);
}

static void control_runners(wu_world *world) {
    if (!wu_pool_of(world, &wu_third_person_component)->count || !wu_is_3d(world)) return;
    wu_movers movers = wu_movers_now(world);
    WU_EACH (it, world, &wu_third_person_component) {
        wu_third_person *self = it.data;
        wu_runner hero = {world, self, .body = wu_known(movers.bodies, it.entity),
                          .player = wu_player_from_zero(self->player), .listens = self->listens};
        wu_mover_for(&movers, it.entity, hero.body, &hero.mover);
        control(&hero);
        self->level = hero.mover.transform->position.y;
        self->stood = hero.body->grounded && !hero.body->on_ramp;
    }
}

// What a lift or a slope gives is smooth already.
static void smooth_steps(wu_world *world) {
    WU_EACH (it, world, &wu_third_person_component) {
        const wu_third_person *self = it.data;
        const wu_body *body = wu_get(world, it.entity, &wu_body_component);
        if (!self->stood || !body->grounded || body->on_ramp) continue;
        const wu_transform *own = wu_get(world, it.entity, &wu_transform_component);
        const wu_transform *ground = wu_get(world, body->ground, &wu_transform_component);
        wu_fixed rise = own->position.y - self->level;
        if (ground) rise -= ground->position.y - ground->previous.y;
        if (wu_abs(rise) <= body->size.y / 2) hide_step(world, it.entity, rise);
    }
}

void wu_add_third_person(wu_registry *registry) {
    static const wu_system control = {"control_third_persons", WU_PHASE_CONTROL, control_runners};
    static const wu_system smoothing = {"smooth_steps", WU_PHASE_SENSE, smooth_steps};
    wu_add_component(registry, &wu_third_person_component);
    wu_add_system(registry, &control);
    wu_add_system(registry, &smoothing);
}
