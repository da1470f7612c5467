// Actions that bring entities on, move them, tell them things and take them off, and change scene.
#include "blocks/stock.h"
#include "logic/scene.h"

// Where a target is, plus an offset. The scene and the game are at the origin.
static bool find_spot(const wu_world *world, wu_entity entity, wu_vec offset, wu_vec *spot) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    for (int i = 0; transform && i < 3; i++)
        spot->axis[i] =
            wu_clamp(transform->position.axis[i] + offset.axis[i], -WU_FARTHEST, WU_FARTHEST);
    return transform != NULL;
}

typedef struct {
    const wu_asset *prefab;
    wu_name near;
    wu_vec offset;
} spawning;

static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static const wu_field spawning_fields[] = {
    WU_FIELD_OF(spawning, prefab, &prefab_type, .required = true, .help = "What to make."),
    WU_FIELD_OF(spawning, near, &wu_target_type, .initial = "\"self\"",
                .help = "At whose place; the scene's is the origin."),
    WU_FIELD(spawning, offset, .unit = "px", .help = "From there."),
};

static void run_spawn(wu_world *world, wu_cast *cast, const void *data) {
    const spawning *spawn = data;
    wu_vec spot;
    if (!find_spot(world, wu_target(world, cast, spawn->near), spawn->offset, &spot)) return;
    wu_entity entity = wu_spawn(world, spot);
    wu_apply_prefab(world, entity, spawn->prefab->data, NULL);
    wu_build(world, entity, spawn->prefab->data, cast);
}

typedef struct {
    wu_name target;
} removal;

static const wu_field removal_fields[] = {WU_TARGET_FIELD(removal, "self")};

static void run_despawn(wu_world *world, wu_cast *cast, const void *data) {
    wu_despawn(world, wu_target(world, cast, ((const removal *)data)->target));
}

typedef struct {
    wu_name to, target;
    wu_vec offset;
} jump;

static const wu_field jump_fields[] = {
    WU_FIELD_OF(jump, to, &wu_target_type, .required = true,
                .help = "To whose place; the scene's is the origin."),
    WU_FIELD(jump, offset, .unit = "px", .help = "From there."),
    WU_TARGET_FIELD(jump, "self"),
};

static void run_teleport(wu_world *world, wu_cast *cast, const void *data) {
    const jump *jump = data;
    wu_vec spot;
    if (find_spot(world, wu_target(world, cast, jump->to), jump->offset, &spot))
        wu_teleport(world, wu_target(world, cast, jump->target), spot);
}

typedef struct {
    wu_name event, detail, target;
    wu_fixed amount;
} sending;

static const wu_type event_type = {WU_DECLARATION("event")};

static const wu_field sending_fields[] = {
    WU_FIELD_OF(sending, event, &event_type, .required = true, .help = "Any name."),
    WU_FIELD(sending, detail, .help = "A word that goes with it."),
    WU_FIELD(sending, amount, .help = "A number that goes with it."),
    WU_TARGET_FIELD(sending, "self"),
};

static void run_send(wu_world *world, wu_cast *cast, const void *data) {
    const sending *send = data;
    wu_entity target = wu_target(world, cast, send->target);
    if (send->event && wu_alive(world, target))
        wu_emit_event(world,
                      (wu_event){send->event, target, cast->self, send->detail, send->amount});
}

typedef struct {
    const wu_asset *scene;
} journey;

static const wu_field journey_fields[] = {
    WU_FIELD_OF(journey, scene, &wu_scene_reference_type, .help = "Which; else this one, afresh."),
};

static void run_go_to_scene(wu_world *world, wu_cast *cast, const void *data) {
    const wu_asset *scene = ((const journey *)data)->scene;
    wu_request_scene(world, scene ? scene : wu_scene_asset(world));
}

void wu_add_staging(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("spawn", spawning, spawning_fields), .help = "Makes an entity from a prefab."},
         run_spawn},
        {{WU_STRUCT("despawn", removal, removal_fields), .help = "Takes an entity away at once."},
         run_despawn},
        {{WU_STRUCT("teleport", jump, jump_fields),
          .help = "Moves an entity with no glide; a camera that follows it cuts."},
         run_teleport},
        {{WU_STRUCT("send", sending, sending_fields),
          .help = "Raises an event on the target, with self as the other party."},
         run_send},
        {{WU_STRUCT("go_to_scene", journey, journey_fields),
          .help = "Changes scene when this tick ends."},
         run_go_to_scene},
    };
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
