// Waypoints move an entity along a path that nothing stops. On a solid they make a moving platform.
//
// The path runs from where the entity started through each of the points. Only the way along it is
// remembered, so an entity that is moved by other means takes its path with it.
#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"

enum { BACK_AND_FORTH, LOOP, ONCE };

typedef struct {
    wu_list points;
    wu_fixed speed, pause;
    int32_t route;
    wu_vec travelled;
    int32_t passed, pause_left;
} waypoints;

static const wu_type route_type = {
    WU_ENUM("back_and_forth", "loop", "once"),
    .name = "route",
    .help = "What follows a path's end: the same way back, a straight line to its start, or rest.",
};

static const wu_field waypoints_fields[] = {
    WU_FIELD_OF(waypoints, points, &wu_vec_list_type, .turns = WU_TURNS_AS_WAY, .fitted = true,
                .range = {-1e9, 1e9},
                .help = "The places that it visits, measured from where it started."),
    WU_FIELD(waypoints, speed, .initial = "40", .in_3d = "2", .range = {0, 1e6}, .unit = "px/s",
             .help = "How fast it moves."),
    WU_FIELD(waypoints, pause, .range = {0, 3600}, .unit = "s",
             .help = "How long it rests at each point."),
    WU_FIELD_OF(waypoints, route, &route_type, .help = "What it does after the last point."),
    WU_FIELD(waypoints, travelled, .state = true, .range = {-1e9, 1e9},
             .help = "Where it is, from where it started."),
    WU_FIELD(waypoints, passed, .state = true, .range = {0, 1e9},
             .help = "How many points it has reached in this round."),
    WU_FIELD(waypoints, pause_left, .state = true, .unit = "ticks",
             .help = "How much longer it rests."),
};

static const wu_component waypoints_component = {
    .type = {WU_STRUCT("waypoints", waypoints, waypoints_fields),
             .help = "Moves an entity along a path; with a solid, that is a moving platform."},
    .role = "controller",
};

// How many straight lines one round has.
static int legs_of(const waypoints *path) {
    int count = path->points.count;
    return path->route == BACK_AND_FORTH ? 2 * count : path->route == LOOP ? count + 1 : count;
}

static wu_vec end_of_leg(const waypoints *path, int leg) {
    int count = path->points.count, index = leg < count ? leg : 2 * count - 2 - leg;
    if (index < 0 || (path->route == LOOP && leg == count)) return (wu_vec){0};
    return ((const wu_vec *)path->points.items)[index];
}

static void advance(waypoints *path) {
    if (path->pause_left > 0) {
        path->pause_left--;
        return;
    }
    int legs = legs_of(path);
    wu_fixed left = wu_per_tick(path->speed);
    for (int tried = 0; tried < legs && left > 0; tried++) {
        if (path->passed >= legs && path->route == ONCE) return;
        if (path->passed >= legs) path->passed = 0;
        wu_vec end = end_of_leg(path, path->passed), way = wu_vec_subtract(end, path->travelled);
        wu_fixed length = wu_vec_length(way);
        if (length > left) {
            for (int axis = 0; axis < WU_AXES; axis++)
                path->travelled.axis[axis] +=
                    (wu_fixed)((double)way.axis[axis] / (double)length * (double)left);
            return;
        }
        path->travelled = end;
        path->passed++;
        left -= length;
        // A line drawn in a map begins with the start itself, which is no reason to rest twice.
        if (length && (path->pause_left = (int32_t)wu_ticks(path->pause))) return;
    }
}

static void follow_waypoints(wu_world *world) {
    WU_EACH (it, world, &waypoints_component) {
        waypoints *path = it.data;
        wu_vec before = path->travelled;
        advance(path);
        wu_vec step = wu_vec_subtract(path->travelled, before);
        wu_solid *solid = wu_get(world, it.entity, &wu_solid_component);
        wu_body *body = wu_get(world, it.entity, &wu_body_component);
        wu_transform *transform = wu_get(world, it.entity, &wu_transform_component);
        // A solid goes by its velocity, which a jump from it inherits.
        for (int axis = 0; axis < WU_AXES; axis++) {
            if (solid) solid->velocity.axis[axis] = step.axis[axis] * WU_TICK_RATE;
            else transform->position.axis[axis] += step.axis[axis];
        }
        if (!body) continue;
        body->floats = true;
        body->motion = wu_vec_is_zero(step) ? WU_IDLE : WU_RUNNING;
        if (wu_is_3d(world)) wu_face(world, it.entity, step);
        else if (step.x) body->facing.x = wu_sign(step.x) * WU_ONE;
    }
}

void wu_add_waypoints(wu_registry *registry) {
    static const wu_system system = {"follow_waypoints", WU_PHASE_CONTROL, follow_waypoints};
    wu_add_component(registry, &waypoints_component);
    wu_add_system(registry, &system);
}
