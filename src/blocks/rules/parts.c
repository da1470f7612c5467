// Actions that change what an entity or a scene is made of: components, environment and systems.
#include "blocks/stock.h"
#include "data/former_names.h"
#include "data/kind.h"
#include "logic/cue.h"
#include "world/switches.h"

typedef struct {
    const wu_component *component;
    wu_variant with;
    wu_name target;
    const bool *given; // by field
} part;

static bool check_component(wu_reader *reader, const wu_node *node, const part *part) {
    wu_node name = wu_member(node, "component");
    return !part->component->engine_only ||
           wu_error(reader->problems, wu_node_place(&name), "unknown-block",
                    "only the engine adds and removes \"%s\"; name another component",
                    part->component->type.name);
}

static void read_value(wu_reader *reader, const wu_node *node, part *part) {
    const wu_type *type = &part->component->type;
    void *value = wu_fresh(reader, type);
    bool *given = WU_NEW(reader->arena, bool, type->field_count);
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        given[i] =
            wu_key_of_field(node->json, field) ||
            (node->json && !json_is_object(node->json) && wu_equal(field->name, type->short_for));
    }
    // An empty object stands in for no value, so that a required field is missed.
    wu_document empty = {.place = wu_node_place(node), .root = json_object()};
    wu_node root = wu_root(&empty);
    if (node->json || type->field_count) wu_read(reader, node->json ? node : &root, type, value);
    wu_document_free(&empty);
    part->with = (wu_variant){type, value};
    part->given = given;
}

static void check_addition(wu_reader *reader, const wu_node *node, void *value) {
    wu_node with = wu_member(node, "with");
    if (check_component(reader, node, value)) read_value(reader, &with, value);
}

#define COMPONENT_FIELD                                                                            \
    WU_FIELD_OF(part, component, &wu_component_name_type, .required = true, .help = "Which one.")

static const wu_field addition_fields[] = {
    COMPONENT_FIELD,
    WU_FIELD_OF(part, with, &wu_dependent_type, .help = "Its fields, as in a prefab."),
    WU_TARGET_FIELD(part, "self"),
};

static void give(wu_world *world, wu_entity entity, const part *part) {
    const wu_component *component = part->component;
    char *data = wu_get(world, entity, component);
    if (!data) {
        wu_add(world, entity, component, part->with.data);
        return;
    }
    bool changed = false;
    for (int i = 0; i < component->type.field_count; i++) {
        const wu_field *field = &component->type.fields[i];
        if (!part->given[i]) continue;
        memcpy(data + field->offset, (const char *)part->with.data + field->offset,
               field->type->size);
        changed = true;
    }
    if (changed && component->changed) component->changed(world, entity);
}

static void run_add(wu_world *world, wu_cast *cast, const void *data) {
    give(world, wu_target(world, cast, ((const part *)data)->target), data);
}

static const wu_field naming_fields[] = {COMPONENT_FIELD, WU_TARGET_FIELD(part, "self")};

static void check_removal(wu_reader *reader, const wu_node *node, void *value) {
    check_component(reader, node, value);
}

static void run_remove(wu_world *world, wu_cast *cast, const void *data) {
    const part *part = data;
    wu_remove(world, wu_target(world, cast, part->target), part->component);
}

static bool has_component(wu_world *world, const wu_cast *cast, const void *data) {
    const part *part = data;
    return wu_get(world, wu_target(world, cast, part->target), part->component) != NULL;
}

static const wu_field environment_fields[] = {
    {"to", offsetof(part, with), &wu_dependent_type, .required = true,
     .help = "Fields of the \"environment\" component; the others stay."},
};

static void check_environment(wu_reader *reader, const wu_node *node, void *value) {
    wu_node to = wu_member(node, "to");
    ((part *)value)->component = &wu_environment_component;
    read_value(reader, &to, value);
}

static void run_set_environment(wu_world *world, wu_cast *cast, const void *data) {
    give(world, wu_scene_entity(world), data);
}

typedef struct {
    const wu_system *system;
    bool on, whole_game;
} switching;

static const wu_field switching_fields[] = {
    WU_FIELD_OF(switching, system, &wu_system_name_type, .required = true, .help = "Which one."),
    WU_FIELD(switching, on, .initial = "true", .help = "Whether it steps and draws."),
    WU_FIELD(switching, whole_game, .help = "It stays so when the scene ends."),
};

static void run_switch(wu_world *world, wu_cast *cast, const void *data) {
    const switching *change = data;
    wu_switch_system(world, wu_scene_entity(world), change->system, change->on);
    if (change->whole_game)
        wu_switch_system(world, wu_game_entity(world), change->system, change->on);
}

void wu_add_parts(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("add", part, addition_fields), .check = check_addition,
          .help = "Gives the target a component; if it has one, sets the fields that are given."},
         run_add},
        {{WU_STRUCT("remove", part, naming_fields), .check = check_removal,
          .help = "Takes a component away, and those that need it."},
         run_remove},
        {{WU_STRUCT("set_environment", part, environment_fields), .check = check_environment,
          .help = "Changes the scene's gravity, background and the like."},
         run_set_environment},
        {{WU_STRUCT("switch_system", switching, switching_fields),
          .help = "Switches a system on or off until the scene ends."},
         run_switch},
    };
    static const wu_condition condition = {{WU_STRUCT("has", part, naming_fields),
                                            .help = "The target is there and has the component."},
                                           has_component};
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &condition);
}
