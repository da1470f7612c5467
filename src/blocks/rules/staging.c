// Actions that bring entities on, move them, tell them things and take them off, and change scene.
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "blocks/story/fade.h"
#include "data/renames.h"
#include "logic/scene.h"
#include "logic/source.h"

#include <stdlib.h>

static bool find_spot(const wu_world *world, const wu_cast *cast, wu_name target, wu_vec offset,
                      wu_vec *spot) {
    if (!wu_find_place(world, cast, target, spot)) return false;
    if (wu_is_3d(world)) offset = wu_as_it_faces(world, wu_target(world, cast, target), offset);
    for (int i = 0; i < 3; i++)
        spot->axis[i] = wu_clamp(spot->axis[i] + offset.axis[i], -WU_FARTHEST, WU_FARTHEST);
    return true;
}

// In 3D, what is put at a place that has an orientation takes its turn.
static void turn_as(wu_world *world, wu_entity entity, wu_entity place, wu_fixed further) {
    if (wu_is_3d(world) && wu_get(world, place, &wu_orientation_component))
        wu_snap_turn(world, entity, wu_turn_of(world, place) + further);
}

typedef struct {
    const wu_asset *prefab;
    wu_name near, name, remember_as;
    wu_vec offset;
    wu_list blackboard;
} spawning;

static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static const wu_type values_type = {WU_TABLE(&wu_source_type), .family = WU_FLAG_FAMILY};

static void declare_values(wu_reader *reader, const wu_node *node, void *value) {
    wu_list values = ((const spawning *)value)->blackboard;
    for (int i = 0; i < values.count; i++)
        wu_declare(reader->registry, wu_key_declaration_type.family,
                   ((const wu_entry *)values.items)[i].key);
}

static const wu_field spawning_fields[] = {
    WU_FIELD_OF(spawning, prefab, &prefab_type, .required = true, .help = "What to make."),
    WU_FIELD_OF(spawning, near, &wu_target_type, .initial = "\"self\"",
                .help = "At which entity or map object; the scene is at the origin."),
    WU_FIELD(spawning, offset, .unit = "px", .help = "From there; in 3D, turned as that is."),
    WU_FIELD_OF(spawning, name, &wu_entity_name_type, .help = "In place of the prefab's name."),
    WU_FIELD_OF(spawning, blackboard, &values_type,
                .help = "Values for its blackboard, which are there before it is built."),
    WU_FIELD_OF(spawning, remember_as, &wu_key_declaration_type,
                .help = "Keeps the new entity on self's blackboard under this name."),
};

static void run_spawn(wu_world *world, wu_cast *cast, const void *data) {
    const spawning *spawn = data;
    wu_vec spot;
    if (!find_spot(world, cast, spawn->near, spawn->offset, &spot)) return;
    wu_entity near = wu_target(world, cast, spawn->near), entity = wu_spawn(world, spot);
    wu_prefab prefab = *(const wu_prefab *)spawn->prefab->data;
    if (spawn->name) prefab.name = spawn->name;
    wu_blackboard values = {0};
    for (int i = 0; i < spawn->blackboard.count; i++) {
        const wu_entry *entry = (const wu_entry *)spawn->blackboard.items + i;
        *WU_PUSH(&values) = (wu_memo){entry->key, wu_evaluate(world, cast, entry->value)};
    }
    wu_apply_prefab_with(world, entity, &prefab, NULL, &values);
    free(values.items);
    // A box along the axes cannot follow, so one that stops others keeps its looks with it.
    if (!wu_get(world, entity, &wu_solid_component))
        turn_as(world, entity, near, wu_turn_of(world, entity));
    wu_remember(world, cast->self, spawn->remember_as, (wu_value){WU_ENTITY, .entity = entity});
    wu_build(world, entity, &prefab, cast);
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
                .help = "To which entity or map object; the scene is at the origin."),
    WU_FIELD(jump, offset, .unit = "px", .help = "From there; in 3D, turned as that is."),
    WU_TARGET_FIELD(jump, "self"),
};

static void run_teleport(wu_world *world, wu_cast *cast, const void *data) {
    const jump *jump = data;
    wu_vec spot;
    if (!find_spot(world, cast, jump->to, jump->offset, &spot)) return;
    wu_entity target = wu_target(world, cast, jump->target);
    wu_teleport(world, target, spot);
    wu_fixed turn;
    if (wu_is_3d(world) && !wu_get(world, target, &wu_solid_component) &&
        wu_find_turn(world, cast, jump->to, &turn))
        wu_snap_turn(world, target, turn);
}

typedef struct {
    wu_name event, detail, target;
    wu_source amount;
} sending;

static const wu_type event_type = {WU_DECLARATION("event")};

static const wu_field sending_fields[] = {
    WU_FIELD_OF(sending, event, &event_type, .required = true, .help = "Any name."),
    WU_FIELD(sending, detail, .help = "A word that goes with it."),
    WU_FIELD_OF(sending, amount, &wu_number_source_type, .help = "A number that goes with it."),
    WU_TARGET_FIELD(sending, "self"),
};

static void run_send(wu_world *world, wu_cast *cast, const void *data) {
    const sending *send = data;
    wu_entity target = wu_target(world, cast, send->target);
    wu_fixed amount = wu_from_double(wu_evaluate_number(world, cast, &send->amount));
    if (send->event && wu_alive(world, target))
        wu_emit_event(world, (wu_event){send->event, target, cast->self, send->detail, amount});
}

typedef struct {
    const wu_asset *scene;
    wu_name arrive_at, who;
    wu_fixed fade;
} journey;

static const wu_field journey_fields[] = {
    WU_FIELD_OF(journey, scene, &wu_scene_reference_type, .help = "Which; else this one, afresh."),
    WU_FIELD_OF(journey, arrive_at, &wu_target_type,
                .help = "An entity or map object there, to which the traveller is moved."),
    WU_FIELD_OF(journey, who, &wu_target_type, .initial = "\"player\"",
                .help = "The traveller's name in that scene."),
    WU_FIELD(journey, fade, .range = {0, 60}, .unit = "s",
             .help = "The world first stands still and fades out for this long; then it fades in."),
};

static void run_go_to_scene(wu_world *world, wu_cast *cast, const void *data) {
    const journey *journey = data;
    const wu_asset *scene = journey->scene ? journey->scene : wu_scene_asset(world);
    wu_name place = wu_target_name(world, cast, journey->arrive_at);
    wu_name who = wu_target_name(world, cast, journey->who);
    if (journey->fade) wu_travel_behind_fade(world, scene, place, who, journey->fade);
    else wu_travel(world, scene, place, who);
}

void wu_add_staging(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("spawn", spawning, spawning_fields), .check = declare_values,
          .help = "Makes an entity from a prefab."},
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
