// Going toward another entity, and away from it.
#include "blocks/steering/steering.h"
#include "blocks/stock.h"
#include "collide/box.h"
#include "windup/paths.h"

typedef struct {
    wu_name target, who;
    wu_fixed speed, until;
    bool stops_at_ledges, finds_path;
} pursuit;

#define PURSUIT_FIELDS                                                                             \
    WU_FIELD_OF(pursuit, target, &wu_target_type, .required = true, .help = "Whom."),              \
        WU_SPEED_FIELD(pursuit),                                                                   \
        WU_FIELD(pursuit, stops_at_ledges, .in_3d = "true",                                        \
                 .help = "It waits at a ledge instead of walking off."),                           \
        WU_WHO_FIELD(pursuit)

static const wu_field chase_fields[] = {
    PURSUIT_FIELDS,
    WU_FIELD(pursuit, until, .in_3d = "0.5", .range = {0, 1e7}, .unit = "px",
             .help = "It stops this near."),
    WU_FIELD(pursuit, finds_path, .in_3d = "true",
             .help = "It finds its way round solids; in 2D, only if it does not fall."),
};

static const wu_field flee_fields[] = {
    PURSUIT_FIELDS,
    WU_FIELD(pursuit, until, .initial = "10000000", .range = {0, 1e7}, .unit = "px",
             .help = "It stops this far away."),
};

// Only the next corner is kept: by the time that it is there, the target has moved.
typedef struct {
    wu_vec corner;
    bool goes_on, is_straight;
    int32_t ticks_left;
    wu_entity target;
} route;

static const wu_field route_fields[] = {
    WU_FIELD(route, target, .state = true, .help = "Whom it leads to."),
    WU_FIELD(route, corner, .state = true, .help = "Where the body's middle is making for."),
    WU_FIELD(route, goes_on, .state = true, .help = "There is more of the path after that."),
    WU_FIELD(route, is_straight, .state = true, .help = "Nothing was in the way."),
    WU_FIELD(route, ticks_left, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "Until it searches again."),
};
static const wu_component route_component = {
    {WU_STRUCT("route", route, route_fields), .help = "What \"chase\" remembers of a path."},
    .engine_only = true,
};

static route plan(wu_world *world, wu_entity who, const wu_body *body, wu_entity target) {
    wu_path_desc desc = {.to = wu_middle_of(world, target),
                         .mask = body->mask,
                         .ignored = who,
                         .step_height = wu_path_step_of(world, body)};
    wu_box_of(world, who, &desc.box);
    wu_vec corners[2] = {wu_middle_of_box(&desc.box)};
    wu_path path = wu_find_path(world, &desc, corners, WU_COUNT(corners));
    // One that walks comes as near as it can, which the middle of a cell is not.
    bool is_straight = path.reaches ? path.count == 1 : desc.step_height > 0;
    // The waits differ, so that a crowd does not search all in one tick.
    return (route){corners[0], path.count > 1, is_straight, (int32_t)(16 + who.generation % 16),
                   target};
}

static wu_vec way_by_path(wu_world *world, wu_entity who, wu_entity target, wu_vec straight) {
    const wu_body *body = wu_get(world, who, &wu_body_component);
    bool walks = wu_path_step_of(world, body) && body->grounded;
    bool can = walks || (body && !wu_falls(world, body));
    route *own = can ? wu_add(world, who, &route_component, NULL) : NULL;
    if (!own) return straight;
    wu_vec middle = wu_middle_of(world, who), left = wu_vec_subtract(own->corner, middle);
    if (walks) left.y = 0;
    bool is_at_corner = own->goes_on && wu_vec_length(left) <= (walks ? WU_ONE / 64 : 0);
    if (is_at_corner || --own->ticks_left <= 0 || !wu_same(own->target, target))
        *own = plan(world, who, body, target);
    return own->is_straight ? straight : wu_vec_subtract(own->corner, middle);
}

static bool balks(wu_world *world, const pursuit *pursuit, wu_entity who, wu_vec way) {
    return pursuit->stops_at_ledges && wu_nears_ledge(world, who, way, pursuit->speed);
}

// In 3D, the height of another's middle is nothing that a walker can change.
static wu_vec way_for(const wu_world *world, wu_entity who, wu_entity target) {
    wu_vec way = wu_way_between(world, who, target);
    if (wu_path_step_of(world, wu_get(world, who, &wu_body_component))) way.y = 0;
    return way;
}

static void run_chase(wu_world *world, wu_cast *cast, const void *data) {
    const pursuit *chase = data;
    wu_entity who = wu_target(world, cast, chase->who);
    wu_entity target = wu_target(world, cast, chase->target);
    wu_vec straight = way_for(world, who, target), way = straight;
    wu_fixed room = wu_room_between(world, who, target);
    if (room) room += wu_per_tick(chase->speed);
    bool waits = wu_vec_length(way) <= wu_max(chase->until, room);
    if (chase->finds_path && !waits) way = way_by_path(world, who, target, way);
    // A path keeps off ledges by itself.
    if (!waits && wu_vec_is_zero(wu_vec_subtract(way, straight)))
        waits = balks(world, chase, who, way);
    wu_steer_by(world, who, way, waits ? 0 : chase->speed);
}

static void run_flee(wu_world *world, wu_cast *cast, const void *data) {
    const pursuit *flee = data;
    wu_entity who = wu_target(world, cast, flee->who);
    wu_entity target = wu_target(world, cast, flee->target);
    wu_vec way = wu_vec_negate(way_for(world, who, target));
    bool is_safe = !wu_alive(world, target) || wu_vec_length(way) >= flee->until;
    if (wu_falls(world, wu_get(world, who, &wu_body_component))) way.y = 0;
    if (wu_vec_is_zero(way)) way = wu_facing_of(world, who);
    wu_steer(world, who, is_safe || balks(world, flee, who, way) ? (wu_vec){0} : way, flee->speed);
}

void wu_add_chase(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("chase", pursuit, chase_fields), .help = "Goes toward an entity."}, run_chase},
        {{WU_STRUCT("flee", pursuit, flee_fields), .help = "Goes straight away from an entity."},
         run_flee},
    };
    wu_add_component(registry, &route_component);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
