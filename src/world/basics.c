// The components and words that every world has.
#include "world/inside.h"

#include "data/kind.h"
#include "world/clock.h"
#include "world/hearing.h"
#include "world/looks.h"
#include "world/options.h"
#include "world/orientation.h"
#include "world/switches.h"

static void cut_to_position(wu_world *world, wu_entity entity) {
    wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    transform->previous = transform->position;
}

static const wu_field transform_fields[] = {
    WU_FIELD(wu_transform, position, .state = true, .help = "The middle of the entity's base."),
};
const wu_component wu_transform_component = {
    {WU_STRUCT("transform", wu_transform, transform_fields),
     .help = "Where an entity is. Every entity has one, which a scene sets with \"at\"."},
    .engine_only = true,
    .changed = cut_to_position,
};

static const wu_field identity_fields[] = {
    WU_FIELD(wu_identity, name, .help = "What rules and cameras call it."),
    WU_FIELD(wu_identity, id, .help = "Sets it apart from all else that its scene places."),
};
// It counts as derived because it follows from the scene, and nothing may change it.
const wu_component wu_identity_component = {{WU_STRUCT("identity", wu_identity, identity_fields)},
                                            .derived = true};

static const wu_type up_type = {WU_ENUM("-y", "+y")};

static const wu_field environment_fields[] = {
    WU_FIELD(wu_environment, gravity, .initial = "[0, 900]", .in_3d = "[0, -30, 0]",
             .range = {-1e6, 1e6}, .unit = "px/s²", .help = "What bodies fall by."),
    WU_FIELD_OF(wu_environment, up, &up_type, .help = "Which way is up: -y in 2D, and +y in 3D."),
    WU_FIELD(wu_environment, background, .help = "Behind everything; else the map's, or black."),
    WU_FIELD(wu_environment, sort_by_y,
             .help = "Of sprites at one depth, the lower is in front, as seen from above."),
};
const wu_component wu_environment_component = {
    {WU_STRUCT("environment", wu_environment, environment_fields),
     .help = "A scene's settings. It belongs in the scene's own \"components\"."},
    .scene_only = true,
};

const wu_environment *wu_environment_of(const wu_world *world) {
    const wu_environment *own = wu_get(world, wu_scene_entity(world), &wu_environment_component);
    return own ? own : wu_initial(wu_world_registry(world), &wu_environment_component.type);
}

const wu_component wu_lasting_component = {
    {.name = "lasting",
     .kind = &wu_struct_kind,
     .size = 1,
     .help = "It outlives its scene, with its children, tweens and waits."},
};

const wu_type wu_layers_type = {WU_WORD_SET("layer")};
const wu_type wu_input_action_type = {WU_WORD("input action")};

void wu_add_world_basics(wu_registry *registry) {
    static const char *const actions[WU_STOCK_ACTIONS] = {
        "left",   "right", "up",    "down",      "jump",       "confirm",
        "cancel", "menu",  "click", "scroll_up", "scroll_down"};
    for (int i = 0; i < WU_STOCK_ACTIONS; i++)
        wu_register(registry, "input action", actions[i], NULL);
    wu_register(registry, "layer", "world", NULL);
    wu_register(registry, "layer", "bodies", NULL);
    wu_add_observer_events(registry);
    wu_add_component(registry, &wu_transform_component);
    wu_add_component(registry, &wu_identity_component);
    wu_add_component(registry, &wu_environment_component);
    wu_add_component(registry, &wu_clock_component);
    wu_add_component(registry, &wu_unpaused_component);
    wu_add_component(registry, &wu_hurried_component);
    wu_add_component(registry, &wu_systems_component);
    wu_add_component(registry, &wu_modal_component);
    wu_add_component(registry, &wu_lasting_component);
    wu_add_component(registry, &wu_options_component);
    wu_add_component(registry, &wu_look_component);
    wu_add_orientation(registry);
}
