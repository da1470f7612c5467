// Going toward another entity, and away from it.
#include "blocks/steering/steering.h"
#include "blocks/stock.h"
#include "collide/box.h"

typedef struct {
    wu_name target, who;
    wu_fixed speed, until;
    bool stops_at_ledges;
} pursuit;

#define PURSUIT_FIELDS                                                                             \
    WU_FIELD_OF(pursuit, target, &wu_target_type, .required = true, .help = "Whom."),              \
        WU_SPEED_FIELD(pursuit),                                                                   \
        WU_FIELD(pursuit, stops_at_ledges, .help = "It waits at a ledge instead of walking off."), \
        WU_WHO_FIELD(pursuit)

static const wu_field chase_fields[] = {
    PURSUIT_FIELDS,
    WU_FIELD(pursuit, until, .range = {0, 1e7}, .unit = "px", .help = "It stops this near."),
};

static const wu_field flee_fields[] = {
    PURSUIT_FIELDS,
    WU_FIELD(pursuit, until, .initial = "10000000", .range = {0, 1e7}, .unit = "px",
             .help = "It stops this far away."),
};

static bool balks(wu_world *world, const pursuit *pursuit, wu_entity who, wu_vec way) {
    return pursuit->stops_at_ledges && wu_nears_ledge(world, who, wu_sign(way.x) * pursuit->speed);
}

static void run_chase(wu_world *world, wu_cast *cast, const void *data) {
    const pursuit *chase = data;
    wu_entity who = wu_target(world, cast, chase->who);
    wu_entity target = wu_target(world, cast, chase->target);
    wu_vec way = wu_way_between(world, who, target);
    bool waits = wu_vec_length(way) <= chase->until || balks(world, chase, who, way);
    wu_steer_by(world, who, way, waits ? 0 : chase->speed);
}

static void run_flee(wu_world *world, wu_cast *cast, const void *data) {
    const pursuit *flee = data;
    wu_entity who = wu_target(world, cast, flee->who);
    wu_entity target = wu_target(world, cast, flee->target);
    wu_vec way = wu_way_between(world, target, who);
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
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
