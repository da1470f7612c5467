// Dashes and lunges. Both only set the body's velocity, so its sweeps stop them at any speed.
#include "blocks/hero/third_person.h"

#include "blocks/stock.h"

static const char dashed_event[] = "dashed", dash_ended_event[] = "dash_ended";

static wu_vec velocity_for(wu_fixed turn, wu_fixed distance, int32_t ticks) {
    return wu_along_turn(turn, distance * WU_TICK_RATE / ticks);
}

static void begin_dash(wu_runner *hero) {
    wu_third_person *self = hero->self;
    wu_entity entity = hero->mover.entity;
    if (!self->coyote_left && self->dashes_in_air >= self->air_dashes) return;
    self->dashes_in_air += !self->coyote_left;
    wu_fixed turn =
        wu_vec_is_zero(hero->stick) ? wu_turn_of(hero->world, entity) : wu_turn_toward(hero->stick);
    wu_turn_runner(hero->world, entity, turn);
    self->dash_left = (int32_t)wu_max(wu_ticks(self->dash_time), 1);
    self->rush = velocity_for(turn, self->dash_distance, self->dash_left);
    self->lunge_left = 0;
    self->rising = false;
    self->carried = (wu_vec){0};
    wu_emit(hero->world, dashed_event, entity, WU_NOBODY);
}

void wu_end_rush(wu_runner *hero) {
    wu_third_person *self = hero->self;
    if (self->dash_left) {
        wu_vec left = wu_level(hero->body->velocity);
        if (wu_vec_length(left) > self->speed)
            hero->body->velocity = wu_with_length(left, self->speed);
        self->cooldown_left = (int32_t)wu_ticks(self->dash_cooldown);
        wu_emit(hero->world, dash_ended_event, hero->mover.entity, WU_NOBODY);
    }
    self->dash_left = self->lunge_left = 0;
    self->rush = (wu_vec){0};
}

// On the ground it keeps its weight, to follow stairs and ramps. Off it, it goes level.
static void dash(wu_runner *hero) {
    wu_box box = hero->mover.box;
    hero->body->floats |= !wu_sweep(&hero->mover.probe, &box, WU_Y, -WU_ONE / 64, NULL);
    hero->body->velocity = hero->self->rush;
}

// It slows evenly to a stand.
static void lunge(wu_runner *hero) {
    wu_third_person *self = hero->self;
    hero->body->velocity = wu_vec_of(self->rush.x, hero->body->velocity.y, self->rush.z);
    if (--self->lunge_left) self->rush = wu_scaled(self->rush, 1 - 1.0 / self->lunge_left);
}

bool wu_rush(wu_runner *hero) {
    wu_third_person *self = hero->self;
    self->cooldown_left -= self->cooldown_left > 0;
    if (self->dash_left == 1) wu_end_rush(hero);
    else if (self->dash_left) self->dash_left--;
    else if (hero->listens && self->can_dash && !self->cooldown_left &&
             wu_pressed(hero->world, hero->player, wu_action_named(hero->world, "dash")))
        begin_dash(hero);
    bool rushes = self->dash_left || self->lunge_left;
    if (self->dash_left) dash(hero);
    else if (self->lunge_left) lunge(hero);
    return rushes;
}

typedef struct {
    wu_fixed distance, seconds, until, seek;
    wu_name who;
} order;

static const wu_field order_fields[] = {
    WU_FIELD(order, distance, .initial = "0.8", .range = {-1e4, 1e4}, .unit = "m",
             .help = "How far; below 0 it steps back."),
    WU_FIELD(order, seconds, .initial = "0.2", .range = {0, 60}, .unit = "s",
             .help = "How long it takes."),
    WU_FIELD(order, until, .initial = "1", .range = {0, 1e4}, .unit = "m",
             .help = "It comes no nearer than this to what it is locked on to."),
    WU_FIELD(
        order, seek, .range = {0, 1e4}, .unit = "m",
        .help =
            "With no lock, it goes for the nearest \"lock_target\" within this, unless it is steered away."),
    WU_WHO_FIELD(order),
};

static void run_lunge(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    wu_entity who = wu_target(world, cast, order->who);
    wu_third_person *self = wu_get(world, who, &wu_third_person_component);
    if (!self || self->dash_left) return;
    wu_fixed distance = order->distance;
    wu_entity target = wu_locked_target(world, who);
    if (!target.generation && order->seek)
        target = wu_nearest_lock_target(world, who, wu_stick_of(world, self), order->seek);
    wu_vec way = wu_level(wu_way_between(world, who, target));
    if (wu_vec_is_zero(way)) way = wu_stick_of(world, self);
    else distance = wu_min(distance, wu_max(wu_vec_length(way) - order->until, 0));
    if (!wu_vec_is_zero(way)) wu_turn_runner(world, who, wu_turn_toward(way));
    int32_t ticks = (int32_t)wu_max(wu_ticks(order->seconds), 1);
    self->lunge_left = ticks + 1; // one more, to stop it
    self->rush = velocity_for(wu_turn_of(world, who), 2 * distance, ticks + 1);
}

void wu_add_rush(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("lunge", order, order_fields),
         .help =
             "A third_person turns at once to what it is locked on to, or else the way that it is steered, and steps forward."},
        run_lunge};
    wu_add_action(registry, &action);
    wu_add_event(registry, dashed_event, "A third_person has begun a dash.");
    wu_add_event(registry, dash_ended_event, "Its dash is over, or was cut short.");
}
