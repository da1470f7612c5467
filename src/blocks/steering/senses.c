// Conditions on where things are: distance, sight, contact, ground and obstacles. None holds for an
// entity that is gone.
#include "blocks/physics/physics.h"
#include "blocks/steering/steering.h"
#include "blocks/stock.h"

#define OBJECT_FIELD(owner)                                                                        \
    WU_FIELD_OF(owner, target, &wu_target_type, .required = true, .help = "Whom it is about.")

typedef struct {
    wu_name target, who;
    wu_fixed at_least, at_most;
    bool level;
} range;

static const wu_field range_fields[] = {
    OBJECT_FIELD(range),
    WU_FIELD(range, at_least, .unit = "px", .help = "The least that passes."),
    WU_FIELD(range, at_most, .initial = "68719476736", .unit = "px",
             .help = "The most that passes."),
    WU_FIELD(range, level, .help = "Leaves out the difference in height."),
    WU_WHO_FIELD(range),
};

static bool is_in_range(wu_world *world, const wu_cast *cast, const void *data) {
    const range *test = data;
    wu_entity who = wu_target(world, cast, test->who);
    wu_entity target = wu_target(world, cast, test->target);
    wu_vec way = wu_way_between(world, who, target);
    if (test->level) way.y = 0;
    wu_fixed distance = wu_vec_length(way);
    return wu_alive(world, who) && wu_alive(world, target) && distance >= test->at_least &&
           distance <= test->at_most;
}

typedef struct {
    wu_name target, who;
    wu_fixed radius;
    double angle;
    uint32_t mask;
} sight;

static const wu_field sight_fields[] = {
    OBJECT_FIELD(sight),
    WU_FIELD(sight, radius, .initial = "128", .in_3d = "10", .range = {0, WU_LARGEST}, .unit = "px",
             .help = "How far it sees."),
    WU_FIELD(sight, angle, .initial = "360", .range = {0, 360}, .unit = "degrees",
             .help = "The whole width of its view, about its facing."),
    WU_FIELD_OF(sight, mask, &wu_layers_type, .initial = "[\"world\"]",
                .help = "The layers whose solids block its view."),
    WU_WHO_FIELD(sight),
};

// Not wu_cast_ray, which would look at every body too. The ray stops a hair short, and is a hair
// high, since either party may be a bare point on the floor.
static bool is_clear(const wu_probe *walls, wu_vec eye, wu_vec way, wu_entity target) {
    eye.y -= walls->space->down > 0;
    wu_box ray = {eye, wu_vec_add(eye, wu_vec_of(1, 1, 1))};
    wu_impact impact;
    wu_piece wall;
    return !wu_cast_through(walls, &ray, way, &impact, &wall) || wu_same(wall.entity, target) ||
           wu_vec_length(wu_vec_subtract(way, impact.moved)) < WU_ONE / 1024;
}

static wu_vec head_of(const wu_world *world, wu_entity entity) {
    wu_vec head = wu_middle_of(world, entity);
    wu_box box;
    if (wu_box_of(world, entity, &box)) head.y = box.max.y - wu_box_side(&box, WU_Y) / 8;
    return head;
}

static bool is_in_sight(wu_world *world, const wu_cast *cast, const void *data) {
    const sight *test = data;
    wu_entity who = wu_target(world, cast, test->who);
    wu_entity target = wu_target(world, cast, test->target);
    wu_vec way = wu_way_between(world, who, target);
    if (!wu_alive(world, who) || !wu_alive(world, target) || wu_vec_length(way) > test->radius ||
        !wu_is_ahead(world, who, way, test->angle))
        return false;
    wu_probe walls = {&wu_physics_now(world)->space, test->mask, WU_SOLID, who};
    if (is_clear(&walls, wu_middle_of(world, who), way, target)) return true;
    // In 3D a room is full of things that reach to the waist.
    wu_vec eye = head_of(world, who);
    return wu_is_3d(world) &&
           is_clear(&walls, eye, wu_vec_subtract(head_of(world, target), eye), target);
}

typedef struct {
    wu_name target, who;
} meeting;

static const wu_field meeting_fields[] = {OBJECT_FIELD(meeting), WU_WHO_FIELD(meeting)};

static bool is_in_contact(wu_world *world, const wu_cast *cast, const void *data) {
    const meeting *test = data;
    wu_box own, other;
    if (!wu_box_of(world, wu_target(world, cast, test->who), &own) ||
        !wu_box_of(world, wu_target(world, cast, test->target), &other))
        return false;
    wu_vec hair = wu_vec_of(1, 1, 1);
    own = (wu_box){wu_vec_subtract(own.min, hair), wu_vec_add(own.max, hair)};
    return wu_boxes_overlap(&own, &other);
}

typedef struct {
    wu_name target;
    int32_t by;
} footing;

static const wu_field grounded_fields[] = {WU_TARGET_FIELD(footing, "self")};

// One that has just been told to jump has not moved yet, but no longer counts.
static bool is_grounded(wu_world *world, const wu_cast *cast, const void *data) {
    const wu_body *body =
        wu_get(world, wu_target(world, cast, ((const footing *)data)->target), &wu_body_component);
    return body && body->grounded && wu_down_in(world) * body->velocity.y >= 0;
}

enum { WALL, LEDGE, CEILING };
static const wu_type obstacle_type = {WU_ENUM("wall", "ledge", "ceiling")};

static const wu_field blocked_fields[] = {
    WU_FIELD_OF(footing, by, &obstacle_type, .help = "By what; a wall or ledge must be ahead."),
    WU_TARGET_FIELD(footing, "self"),
};

static bool is_blocked(wu_world *world, const wu_cast *cast, const void *data) {
    const footing *test = data;
    wu_entity target = wu_target(world, cast, test->target);
    const wu_body *body = wu_get(world, target, &wu_body_component);
    if (!body) return false;
    wu_vec facing = wu_facing_of(world, target);
    if (test->by == WALL) return wu_is_walled_in(world, body, facing);
    if (test->by == CEILING) return body->ceiling;
    wu_fixed speed = wu_vec_length(wu_vec_of(body->velocity.x, 0, body->velocity.z));
    return wu_nears_ledge(world, target, facing, wu_max(speed, WU_ONE));
}

void wu_add_senses(wu_registry *registry) {
    static const wu_condition conditions[] = {
        {{WU_STRUCT("distance", range, range_fields),
          .help = "The distance between the two's middles is within bounds."},
         is_in_range},
        {{WU_STRUCT("sight", sight, sight_fields),
          .help =
              "The target's middle is in view, with no solid in between; in 3D its head will do."},
         is_in_sight},
        {{WU_STRUCT("contact", meeting, meeting_fields),
          .help = "The two's bodies, solids or triggers touch or overlap."},
         is_in_contact},
        {{WU_STRUCT("grounded", footing, grounded_fields), .help = "Its body stands on something."},
         is_grounded},
        {{WU_STRUCT("blocked", footing, blocked_fields), .help = "Its body has met an obstacle."},
         is_blocked},
    };
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
}
