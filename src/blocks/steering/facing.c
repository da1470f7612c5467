#include "blocks/steering/facing.h"

#include "base/maths.h"
#include "blocks/stock.h"
#include "blocks/view/sprite.h"
#include "collide/box.h"

typedef struct {
    wu_vec direction;
    wu_fixed turn_speed, goal;
    bool turning;
} facing;

static const wu_field facing_fields[] = {
    WU_FIELD(facing, direction, .initial = "[1, 0]", .range = {-1, 1},
             .help = "As -1, 0 or 1 on each axis. In 3D its \"orientation\" says instead."),
    WU_FIELD(facing, turn_speed, .range = {0, 1e5}, .unit = "degrees/s",
             .help = "In 3D, how fast it turns to what it is told to face; at 0, at once."),
    WU_FIELD(facing, goal, .state = true, .unit = "degrees",
             .help = "The turn that it is making for."),
    WU_FIELD(facing, turning, .state = true, .help = "It is not there yet."),
};
static const wu_component facing_component = {
    {WU_STRUCT("facing", facing, facing_fields), .short_for = "direction",
     .help =
         "Which way an entity with no body looks. It gets one when it first turns. In 3D, how fast any entity turns."},
};

wu_vec wu_facing_of(const wu_world *world, wu_entity entity) {
    if (wu_is_3d(world)) return wu_turned(wu_vec_of(0, 0, WU_ONE), wu_turn_of(world, entity));
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    if (body) return body->facing;
    const facing *own = wu_get(world, entity, &facing_component);
    return own ? own->direction : wu_vec_of(WU_ONE, 0, 0);
}

// 12/29 is the tangent of a sixteenth of a turn.
wu_vec wu_nearest_of_eight(wu_vec way) {
    wu_fixed most = wu_max(wu_abs(way.x), wu_max(wu_abs(way.y), wu_abs(way.z)));
    for (int axis = 0; axis < WU_AXES; axis++)
        way.axis[axis] =
            wu_abs(way.axis[axis]) * 29 > most * 12 ? wu_sign(way.axis[axis]) * WU_ONE : 0;
    return way;
}

static void turn_to(wu_world *world, wu_entity entity, wu_fixed degrees) {
    wu_set_turn(world, entity, degrees);
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (body) body->facing = wu_facing_of(world, entity);
}

void wu_snap_turn(wu_world *world, wu_entity entity, wu_fixed degrees) {
    turn_to(world, entity, degrees);
    wu_cut_to_turn(world, entity, degrees);
    facing *own = wu_get(world, entity, &facing_component);
    if (own) own->turning = false;
}

static void face_on_the_level(wu_world *world, wu_entity entity, wu_vec way) {
    if (!way.x && !way.z) return;
    facing *own = wu_get(world, entity, &facing_component);
    wu_fixed goal = wu_turn_toward(way), turn = wu_turn_of(world, entity);
    // One that is told to go as it faces must not creep round by what is lost in rounding.
    if (wu_abs(wu_wrapped_degrees(goal - turn)) < WU_ONE / 128) goal = turn;
    if (own && own->turn_speed) {
        own->goal = goal;
        own->turning = goal != turn;
    } else {
        turn_to(world, entity, goal);
    }
}

wu_vec wu_heading_of(const wu_world *world, wu_entity entity) {
    const facing *own = wu_is_3d(world) ? wu_get(world, entity, &facing_component) : NULL;
    return own && own->turning ? wu_turned(wu_vec_of(0, 0, WU_ONE), own->goal)
                               : wu_facing_of(world, entity);
}

static void make_turns(wu_world *world) {
    if (!wu_is_3d(world)) return;
    WU_EACH (it, world, &facing_component) {
        facing *own = it.data;
        if (!own->turning) continue;
        wu_fixed turn = wu_turn_of(world, it.entity), left = wu_wrapped_degrees(own->goal - turn);
        wu_fixed step = wu_clamp(left, -wu_per_tick(own->turn_speed), wu_per_tick(own->turn_speed));
        own->turning = step && step != left;
        wu_set_turn(world, it.entity, wu_wrapped_degrees(turn + step));
    }
    WU_EACH (it, world, &wu_body_component)
        ((wu_body *)it.data)->facing = wu_facing_of(world, it.entity);
}

wu_vec wu_as_it_faces(const wu_world *world, wu_entity entity, wu_vec offset) {
    if (wu_is_3d(world)) return wu_turned(offset, wu_turn_of(world, entity));
    if (wu_facing_of(world, entity).x < 0) offset.x = -offset.x;
    return offset;
}

wu_vec wu_as_it_sees(const wu_world *world, wu_entity entity, wu_vec way) {
    return wu_is_3d(world) ? wu_turned(way, -wu_turn_of(world, entity))
                           : wu_as_it_faces(world, entity, way);
}

bool wu_is_ahead(const wu_world *world, wu_entity entity, wu_vec way, double degrees) {
    if (degrees >= 360) return true;
    if (wu_is_3d(world)) way.y = 0;
    wu_vec ahead = wu_facing_of(world, entity);
    double along = 0;
    for (int axis = 0; axis < WU_AXES; axis++)
        along += (double)way.axis[axis] * (double)ahead.axis[axis];
    return along >=
           (double)wu_vec_length(way) * (double)wu_vec_length(ahead) * wu_cosine(degrees / 2);
}

void wu_face(wu_world *world, wu_entity entity, wu_vec way) {
    if (wu_vec_is_zero(way)) return;
    if (wu_is_3d(world)) {
        face_on_the_level(world, entity, way);
        return;
    }
    way = wu_nearest_of_eight(way);
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (body) body->facing = way;
    if (body || wu_vec_is_zero(wu_vec_subtract(way, wu_facing_of(world, entity)))) return;
    facing *own = wu_add(world, entity, &facing_component, NULL);
    if (own) own->direction = way;
    // With no body it has no animator to do this.
    wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    if (sprite && way.x) sprite->flip_x = way.x < 0;
}

wu_vec wu_middle_of_box(const wu_box *box) {
    return wu_vec_of(wu_box_middle(box, WU_X), wu_box_middle(box, WU_Y), wu_box_middle(box, WU_Z));
}

wu_vec wu_middle_of(const wu_world *world, wu_entity entity) {
    wu_box box;
    if (wu_box_of(world, entity, &box)) return wu_middle_of_box(&box);
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    return transform ? transform->position : (wu_vec){0};
}

wu_vec wu_way_between(const wu_world *world, wu_entity from, wu_entity to) {
    if (!wu_alive(world, from) || !wu_alive(world, to)) return (wu_vec){0};
    return wu_vec_subtract(wu_middle_of(world, to), wu_middle_of(world, from));
}

wu_vec wu_with_length(wu_vec way, wu_fixed length) {
    if (!way.y && !way.z) return wu_vec_of(wu_sign(way.x) * length, 0, 0);
    double own = (double)wu_vec_length(way);
    for (int axis = 0; axis < WU_AXES; axis++)
        way.axis[axis] = (wu_fixed)((double)way.axis[axis] * (double)length / own);
    return way;
}

typedef struct {
    wu_name target, who;
    wu_vec direction;
} turning;

static void check_face(wu_reader *reader, const wu_node *node, void *value) {
    const turning *face = value;
    if (!face->target == wu_vec_is_zero(face->direction))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "\"face\" takes either \"target\" or \"direction\"; give exactly one");
}

static const wu_field face_fields[] = {
    WU_FIELD_OF(turning, target, &wu_target_type, .help = "Toward whom."),
    WU_FIELD(turning, direction, .range = {-1e6, 1e6}, .help = "In place of a target: which way."),
    WU_WHO_FIELD(turning),
};

static void run_face(wu_world *world, wu_cast *cast, const void *data) {
    const turning *face = data;
    wu_entity who = wu_target(world, cast, face->who);
    wu_vec way = face->direction;
    if (face->target) {
        way = wu_way_between(world, who, wu_target(world, cast, face->target));
        if (wu_falls(world, wu_get(world, who, &wu_body_component))) way.y = 0;
    }
    wu_face(world, who, way);
}

static const wu_field turn_fields[] = {WU_TARGET_FIELD(turning, "self")};

static void run_turn(wu_world *world, wu_cast *cast, const void *data) {
    wu_entity target = wu_target(world, cast, ((const turning *)data)->target);
    wu_face(world, target, wu_vec_negate(wu_heading_of(world, target)));
}

void wu_add_facing(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("face", turning, face_fields), .check = check_face,
          .help = "Looks toward an entity, or in a direction."},
         run_face},
        {{WU_STRUCT("turn", turning, turn_fields), .help = "Looks the other way."}, run_turn},
    };
    static const wu_system system = {"make_turns", WU_PHASE_CONTROL, make_turns};
    wu_add_component(registry, &facing_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
