// Where each manner wants to go. Every wish changes smoothly with the place, so none dithers.
#include "blocks/combat/search.h"
#include "blocks/crowds/members.h"
#include "blocks/steering/facing.h"

enum { TICKS_BETWEEN_LOOKS = 16, TICKS_TO_SETTLE = 6 };

static bool is_follower(const wu_world *world, const void *context, wu_entity entity) {
    const wu_crowd *crowd = wu_get(world, entity, &wu_crowd_component);
    return crowd && crowd->manner == WU_FOLLOW;
}

// They take turns, so that a crowd does not search all in one tick.
static void look_about(wu_world *world, wu_entity entity, wu_crowd *crowd, wu_vec from) {
    if ((wu_tick(world) + entity.generation) % TICKS_BETWEEN_LOOKS) return;
    bool follows = crowd->manner == WU_FOLLOW;
    wu_search search = {crowd->sight, follows ? WU_ALLIES : WU_FOES, .who = entity, .from = from,
                        .spares = follows ? is_follower : NULL};
    *(follows ? &crowd->leader : &crowd->quarry) = wu_search_for_one(world, search).entity;
}

static wu_entity goal_of(wu_world *world, wu_entity entity, wu_crowd *crowd, wu_vec from) {
    bool follows = crowd->manner == WU_FOLLOW;
    if (follows || crowd->hunts) look_about(world, entity, crowd, from);
    wu_entity chosen = follows ? crowd->leader : crowd->quarry;
    if (chosen.generation && wu_is_living(world, chosen)) return chosen;
    return crowd->goal ? wu_target(world, &(wu_cast){entity, entity}, crowd->goal) : WU_NOBODY;
}

static bool look_at(wu_throng *throng, wu_entity goal) {
    if (!wu_alive(throng->world, goal)) return false;
    if (wu_same(goal, throng->goal)) return true;
    throng->goal = goal;
    throng->goal_middle = wu_middle_of(throng->world, goal);
    return true;
}

// The speed from which it can still stop within a length; below 0 if that is.
static double pace_over(const wu_crowd *crowd, double length) {
    double left = fabs(length), pace = (double)crowd->speed;
    if (left * WU_TICK_RATE / TICKS_TO_SETTLE < pace) pace = left * WU_TICK_RATE / TICKS_TO_SETTLE;
    if ((double)crowd->acceleration * left < pace * pace)
        pace = sqrt((double)crowd->acceleration * left);
    return length < 0 ? -pace : pace;
}

static double pace_up_to(const wu_crowd *crowd, double length) {
    return length > 0 ? pace_over(crowd, length) : 0;
}

// In front of the goal it goes round at its distance. From just behind the goal's side it comes in.
static wu_flat flank(const wu_throng *throng, const wu_crowd *crowd, wu_flat inward, double away) {
    wu_flat round = {inward.y, -inward.x};
    wu_flat facing = wu_flat_of(wu_with_length(wu_facing_of(throng->world, throng->goal), WU_ONE),
                                throng->across);
    double in_front = -wu_flat_dot(inward, facing) / (double)WU_ONE;
    double share = fmin(fmax((in_front + 0.5) / 0.4, 0), 1), distance = (double)crowd->distance;
    double nearness = away > distance ? distance / away : 1;
    double sideways = (double)crowd->speed * share * nearness;
    if (wu_flat_dot(round, facing) > 0) sideways = -sideways;
    double closing = share * pace_over(crowd, away - distance) +
                     (1 - share) * pace_up_to(crowd, away - (double)crowd->until);
    return wu_flat_plus(wu_flat_times(inward, closing), round, sideways);
}

static wu_flat velocity_for(const wu_throng *throng, const wu_crowd *crowd, wu_flat inward,
                            double away) {
    double beyond = away - (double)crowd->distance;
    switch (crowd->manner) {
    case WU_SWARM: return wu_flat_times(inward, pace_up_to(crowd, away - (double)crowd->until));
    case WU_FLANK: return flank(throng, crowd, inward, away);
    case WU_CIRCLE:
        return wu_flat_plus(wu_flat_times(inward, pace_over(crowd, beyond)),
                            (wu_flat){inward.y, -inward.x},
                            (double)wu_multiply(crowd->speed, crowd->circling));
    case WU_FLEE: return wu_flat_times(inward, -pace_up_to(crowd, -beyond));
    case WU_FOLLOW: return wu_flat_times(inward, pace_up_to(crowd, beyond));
    default: return (wu_flat){0};
    }
}

wu_wish wu_wish_of(wu_throng *throng, wu_entity entity, wu_crowd *crowd, const wu_fellow *own) {
    wu_world *world = throng->world;
    wu_wish wish = {0};
    if (!wu_is_living(world, entity)) return wish;
    if (crowd->manner == WU_CHARGE) {
        wu_vec ahead = wu_with_length(wu_heading_of(world, entity), crowd->speed);
        return (wu_wish){wu_flat_of(ahead, throng->across)};
    }
    wish.goal = goal_of(world, entity, crowd, own->middle);
    if (!look_at(throng, wish.goal)) return wish;
    wu_vec place = wu_vec_add(throng->goal_middle, crowd->offset);
    wish.to_goal = wu_flat_of(wu_vec_subtract(place, own->middle), throng->across);
    double away = sqrt(wu_flat_dot(wish.to_goal, wish.to_goal));
    wu_flat inward = away > 0 ? wu_flat_times(wish.to_goal, 1 / away) : (wu_flat){1, 0};
    wish.velocity = wu_flat_within(velocity_for(throng, crowd, inward, away), (double)crowd->speed);
    return wish;
}
