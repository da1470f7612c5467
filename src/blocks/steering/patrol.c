// Pacing to and fro, or going round some points. Both are measured from the entity's post: where it
// first patrolled. After a chase it goes back there.
#include "blocks/steering/steering.h"
#include "blocks/stock.h"
#include "collide/box.h"

typedef struct {
    wu_vec position;
    int32_t point;
} post;

static const wu_field post_fields[] = {
    WU_FIELD(post, position, .state = true, .help = "Where it first patrolled."),
    WU_FIELD(post, point, .state = true, .range = {0, 1e6}, .help = "Which point is next, from 0."),
};
static const wu_component post_component = {
    {WU_STRUCT("post", post, post_fields), .help = "What \"patrol\" remembers."},
    .engine_only = true,
};

typedef struct {
    wu_fixed speed, distance;
    wu_list points;
    bool turns_at_ledges;
    wu_name target;
} patrol;

static const wu_field patrol_fields[] = {
    WU_SPEED_FIELD(patrol),
    WU_FIELD(patrol, distance, .range = {0, 1e7}, .unit = "px",
             .help = "It turns round this far from its post; 0 sets no limit."),
    WU_FIELD(patrol, turns_at_ledges, .initial = "true",
             .help = "Whether it turns round instead of walking off."),
    WU_FIELD_OF(patrol, points, &wu_vec_list_type, .turns = WU_TURNS_AS_WAY, .range = {-1e7, 1e7},
                .unit = "px", .help = "In place of pacing: places to go round, from its post."),
    WU_TARGET_FIELD(patrol, "self"),
};

static bool has_gone_too_far(const patrol *patrol, wu_vec from_post, wu_vec way) {
    wu_vec along = wu_with_length(way, WU_ONE);
    wu_fixed gone = 0;
    for (int axis = 0; axis < WU_AXES; axis++)
        gone += wu_multiply(from_post.axis[axis], along.axis[axis]);
    return patrol->distance && gone >= patrol->distance;
}

static void run_patrol(wu_world *world, wu_cast *cast, const void *data) {
    const patrol *patrol = data;
    wu_entity target = wu_target(world, cast, patrol->target);
    const wu_transform *transform = wu_get(world, target, &wu_transform_component);
    post *own =
        transform ? wu_add(world, target, &post_component, &(post){transform->position}) : NULL;
    if (!own) return;
    const wu_body *body = wu_get(world, target, &wu_body_component);
    wu_vec from_post = wu_vec_subtract(transform->position, own->position);
    if (patrol->points.count) {
        int point = own->point % patrol->points.count;
        wu_vec way = wu_vec_subtract(((const wu_vec *)patrol->points.items)[point], from_post);
        own->point =
            (point + wu_steer_by(world, target, way, patrol->speed)) % patrol->points.count;
        return;
    }
    wu_vec way = wu_heading_of(world, target);
    if (wu_is_walled_in(world, body, way) || has_gone_too_far(patrol, from_post, way) ||
        (patrol->turns_at_ledges && wu_nears_ledge(world, target, way, patrol->speed)))
        way = wu_vec_negate(way);
    wu_steer(world, target, way, patrol->speed);
}

void wu_add_patrol(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("patrol", patrol, patrol_fields),
         .help = "Paces along the facing and turns round at walls, or goes round some points."},
        run_patrol};
    wu_add_component(registry, &post_component);
    wu_add_action(registry, &action);
}
