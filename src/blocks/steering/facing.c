#include "blocks/steering/facing.h"

#include "blocks/stock.h"
#include "blocks/view/sprite.h"
#include "collide/box.h"

typedef struct {
    wu_vec direction;
} facing;

static const wu_field facing_fields[] = {
    WU_FIELD(facing, direction, .initial = "[1, 0]", .range = {-1, 1},
             .help = "As -1, 0 or 1 on each axis."),
};
static const wu_component facing_component = {
    {WU_STRUCT("facing", facing, facing_fields), .short_for = "direction",
     .help = "Which way an entity with no body looks. It gets one when it first turns."},
};

wu_vec wu_facing_of(const wu_world *world, wu_entity entity) {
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

void wu_face(wu_world *world, wu_entity entity, wu_vec way) {
    if (wu_vec_is_zero(way)) return;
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
    wu_face(world, target, wu_vec_negate(wu_facing_of(world, target)));
}

void wu_add_facing(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("face", turning, face_fields), .check = check_face,
          .help = "Looks toward an entity, or in a direction."},
         run_face},
        {{WU_STRUCT("turn", turning, turn_fields), .help = "Looks the other way."}, run_turn},
    };
    wu_add_component(registry, &facing_component);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
