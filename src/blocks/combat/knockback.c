// Knock-back sets a body's speed after its controller has, and before it moves, so no controller
// needs to know of it.
#include "blocks/combat/combat.h"
#include "blocks/crowds/crowd.h"
#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"

typedef struct {
    wu_fixed mass, time;
    wu_vec away;
    wu_fixed speed, lift;
    int32_t ticks_left;
} knockback;

static const wu_field knockback_fields[] = {
    WU_FIELD(knockback, mass, .initial = "1", .range = {0, 1e6},
             .help = "Divides the speed of every knock; at 0 nothing moves it."),
    WU_FIELD(knockback, time, .initial = "0.25", .range = {0, 60}, .unit = "s",
             .help = "How long a knock takes to fade, in which it cannot be steered."),
    WU_FIELD(knockback, away, .state = true, .range = {-1, 1}, .help = "Which way it is thrown."),
    WU_FIELD(knockback, speed, .state = true, .range = {0, WU_FASTEST}, .unit = "px/s",
             .help = "How fast, by now."),
    WU_FIELD(knockback, lift, .state = true, .range = {0, WU_FASTEST}, .unit = "px/s",
             .help = "The upward speed that its next move starts with."),
    WU_FIELD(knockback, ticks_left, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "How much longer the knock lasts."),
};
static const wu_component knockback_component = {
    {WU_STRUCT("knockback", knockback, knockback_fields),
     .help = "How a body takes knocks. One that lacks it gets it with its first."},
    .needs = {&wu_body_component},
};

void wu_knock_back(wu_world *world, wu_entity entity, wu_vec away, wu_fixed speed, wu_fixed lift) {
    wu_crowd *member = wu_get(world, entity, &wu_crowd_component);
    if (member) {
        if (!member->mass) return;
        speed = wu_min(wu_divide(speed, member->mass), wu_whole((int64_t)WU_FASTEST));
        lift = wu_min(wu_divide(lift, member->mass), wu_whole((int64_t)WU_FASTEST));
        if (speed && !wu_get(world, entity, &wu_body_component))
            wu_knock_member(world, entity, member, away, speed);
    }
    if ((!speed && !lift) || !wu_get(world, entity, &wu_body_component)) return;
    knockback *knock = wu_add(world, entity, &knockback_component, NULL);
    if (!knock || !knock->mass) return;
    const wu_fixed fastest = (wu_fixed)WU_FASTEST * WU_ONE;
    knock->away = wu_with_length(away, WU_ONE);
    knock->speed = wu_min(wu_divide(speed, knock->mass), fastest);
    knock->lift = wu_min(wu_divide(lift, knock->mass), fastest);
    knock->ticks_left = (int32_t)wu_max(wu_ticks(knock->time), 1) + 1; // one more, to stop it
}

bool wu_is_knocked_back(const wu_world *world, wu_entity entity) {
    const knockback *knock = wu_get(world, entity, &knockback_component);
    const wu_crowd *member = wu_get(world, entity, &wu_crowd_component);
    return (knock && knock->ticks_left) || (member && member->knock_left);
}

static void throw_back(const wu_world *world, knockback *knock, wu_body *body) {
    bool falls = !body->floats && wu_falls(world, body);
    wu_vec way = knock->away;
    if (falls) way.y = 0;
    if (wu_vec_is_zero(way)) way = wu_vec_negate(body->facing);
    wu_vec velocity = wu_with_length(way, knock->speed);
    if (falls) velocity.y = knock->lift ? -wu_down_in(world) * knock->lift : body->velocity.y;
    body->velocity = velocity;
    knock->lift = 0;
    if (--knock->ticks_left) knock->speed -= knock->speed / knock->ticks_left;
    else knock->away = (wu_vec){0};
}

static void throw_bodies_back(wu_world *world) {
    WU_EACH (it, world, &knockback_component)
        if (((knockback *)it.data)->ticks_left)
            throw_back(world, it.data, wu_get(world, it.entity, &wu_body_component));
}

void wu_add_knockback(wu_registry *registry) {
    static const wu_system system = {"knockback", WU_PHASE_MOVE, throw_bodies_back};
    wu_add_component(registry, &knockback_component);
    wu_add_system(registry, &system);
}
