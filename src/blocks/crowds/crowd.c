// What a member of a crowd is. spacing.c finds its neighbours, manners.c says where it wants to go,
// and stride.c takes it there.
#include "blocks/crowds/crowd.h"

#include "blocks/steering/facing.h"
#include "blocks/stock.h"

enum { KNOCK_TICKS = 15 };

static const wu_type manner_type = {
    WU_ENUM("swarm", "flank", "circle", "flee", "follow", "charge", "hold")};
static const wu_type faces_type = {WU_ENUM("way", "goal", "freely")};

static const wu_field crowd_fields[] = {
    WU_FIELD(wu_crowd, radius, .initial = "6", .in_3d = "0.4", .range = {0.01, 1e4}, .unit = "px",
             .help = "The room that it takes on the ground."),
    WU_FIELD(wu_crowd, height, .range = {0, 1e4}, .unit = "px",
             .help = "Of its box, if it has no body; else twice the radius."),
    WU_FIELD(wu_crowd, speed, .initial = "40", .in_3d = "2.5", .range = {0, 1e5}, .unit = "px/s",
             .help = "The fastest that it goes by itself."),
    WU_FIELD(wu_crowd, acceleration, .initial = "320", .in_3d = "20", .range = {0.01, 1e7},
             .unit = "px/s²", .help = "How fast it sets off, turns and stops."),
    WU_FIELD(
        wu_crowd, mass, .initial = "1", .range = {0, 1e6},
        .help =
            "Divides knocks. It shoves aside those of half its mass or less. At 0 nothing moves it but itself."),
    WU_FIELD_OF(wu_crowd, manner, &manner_type, .help = "What it does about its goal."),
    WU_FIELD_OF(wu_crowd, goal, &wu_target_type,
                .help = "Whom it steers by; with nobody, it stands."),
    WU_FIELD(wu_crowd, offset, .range = {-1e9, 1e9}, .unit = "px",
             .help = "From the goal to the place that counts; \"scene\" is at the origin."),
    WU_FIELD(wu_crowd, until, .range = {0, 1e7}, .unit = "px",
             .help = "One that swarms or flanks stops this near."),
    WU_FIELD(wu_crowd, distance, .initial = "80", .in_3d = "5", .range = {0, 1e7}, .unit = "px",
             .help =
                 "At which it circles or flanks, to which it flees, or within which it follows."),
    WU_FIELD(
        wu_crowd, circling, .initial = "0.5", .range = {-1, 1},
        .help =
            "The share of its speed at which it circles: clockwise from above, unless below 0."),
    WU_FIELD(wu_crowd, passes, .help = "Nobody is in its way, though it is still in theirs."),
    WU_FIELD(wu_crowd, hunts, .help = "It takes the nearest foe in sight for its quarry."),
    WU_FIELD(wu_crowd, sight, .initial = "160", .in_3d = "10", .range = {0, 1e7}, .unit = "px",
             .help = "How far it looks for a foe to hunt or an ally to follow."),
    WU_FIELD_OF(wu_crowd, faces, &faces_type, .help = "Which way it looks."),
    WU_FIELD_OF(wu_crowd, mask, &wu_layers_type, .initial = "[\"world\"]",
                .help = "The layers whose solids stop it, if it has no body."),
    WU_FIELD(wu_crowd, quarry, .state = true, .help = "Takes the goal's place while it lives."),
    WU_FIELD(wu_crowd, leader, .state = true, .help = "The ally whom it follows."),
    WU_FIELD(wu_crowd, velocity, .state = true, .range = {-WU_FASTEST, WU_FASTEST}, .unit = "px/s",
             .help = "How fast it goes by itself."),
    WU_FIELD(wu_crowd, knock, .state = true, .range = {-WU_FASTEST, WU_FASTEST}, .unit = "px/s",
             .help = "How fast a knock throws it, if it has no body."),
    WU_FIELD(wu_crowd, knock_left, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "How much longer that lasts."),
};
const wu_component wu_crowd_component = {
    {WU_STRUCT("crowd", wu_crowd, crowd_fields), .short_for = "goal",
     .help =
         "Steers over the ground by a goal, and keeps apart from those with this or \"spacing\"."},
};

static const wu_field bounds_fields[] = {
    WU_FIELD(wu_arena_bounds, centre, .range = {-1e9, 1e9}, .unit = "px", .help = "Their middle."),
    WU_FIELD(wu_arena_bounds, size, .range = {0, 1e9}, .unit = "px",
             .help = "Of a box about that; 0 sets no limit along an axis."),
    WU_FIELD(wu_arena_bounds, radius, .range = {0, 1e9}, .unit = "px",
             .help = "Of a circle about that; 0 sets no limit."),
};
const wu_component wu_crowd_bounds_component = {
    {WU_STRUCT("crowd_bounds", wu_arena_bounds, bounds_fields), .short_for = "radius",
     .help = "The ground that the scene's crowds do not leave, though they can come in."},
    .scene_only = true,
};

void wu_knock_member(wu_world *world, wu_entity entity, wu_crowd *crowd, wu_vec away,
                     wu_fixed speed) {
    away.axis[wu_is_3d(world) ? WU_Y : WU_Z] = 0;
    if (wu_vec_is_zero(away)) away = wu_vec_negate(wu_facing_of(world, entity));
    crowd->knock = wu_with_length(away, speed);
    crowd->knock_left = KNOCK_TICKS;
    crowd->velocity = (wu_vec){0};
}

void wu_add_crowd(wu_registry *registry) {
    wu_add_component(registry, &wu_crowd_component);
    wu_add_component(registry, &wu_crowd_bounds_component);
}
