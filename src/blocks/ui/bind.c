#include "blocks/ui/bind.h"

#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "blocks/ui/widget.h"
#include "logic/listings.h"
#include "logic/source.h"

typedef struct {
    wu_field_path path;
    wu_source source; // or else
    wu_variant condition;
} binding;

typedef struct {
    wu_list all; // binding
    bool known;  // each has been worked out once
} bindings;

static bool read_binding(wu_reader *reader, const wu_node *node, binding *binding) {
    if (!wu_find_field(reader, wu_key_place(node), node->key, &binding->path)) return false;
    if (wu_member(node, "is").json)
        return wu_read(reader, node, &wu_condition_type, &binding->condition);
    if (!wu_read(reader, node, &wu_source_type, &binding->source)) return false;
    return binding->source.sort == WU_FROM_NAME || binding->source.sort == WU_FROM_FIELD ||
           wu_error(reader->problems, wu_node_place(node), "wrong-type",
                    "\"%s\" is bound to nothing that can change; write \"$name\", an object with "
                    "\"name\" or \"field\", or a condition",
                    node->key);
}

// Those that are inherited stay, unless they are named again; null removes one.
static bool read_bindings(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_list inherited = ((const bindings *)value)->all;
    binding *items = WU_NEW(reader->arena, binding, inherited.count + json_object_size(node->json));
    int count = 0;
    for (int i = 0; i < inherited.count; i++) {
        const binding *old = (const binding *)inherited.items + i;
        if (!json_object_get(node->json, old->path.text)) items[count++] = *old;
    }
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        wu_node member = wu_member(node, key);
        if (wu_equal(key, "note") || json_is_null(json)) continue;
        if (read_binding(reader, &member, &items[count])) count++;
        else read = false, items[count] = (binding){0};
    }
    *(bindings *)value = (bindings){{items, count}};
    return read;
}

static json_t *write_bindings(wu_registry *registry, const wu_type *type, const void *value) {
    wu_list all = ((const bindings *)value)->all;
    json_t *object = json_object();
    for (int i = 0; i < all.count; i++) {
        const binding *one = (const binding *)all.items + i;
        json_object_set_new(object, one->path.text,
                            one->condition.type
                                ? wu_write(registry, &wu_condition_type, &one->condition)
                                : wu_write(registry, &wu_source_type, &one->source));
    }
    return object;
}

// Like rules, they are not hashed: only what they do counts.
static uint64_t hash_bindings(wu_registry *registry, const wu_type *type, const void *value) {
    return 0;
}

static const wu_kind binding_kind = {WU_FORMS(&wu_source_type, &wu_condition_type)};
static const wu_type binding_type = {.kind = &binding_kind};
static const wu_type by_field_type = {WU_TABLE(&binding_type)};
static const wu_kind bindings_kind = {
    read_bindings,
    write_bindings,
    hash_bindings,
    "an object such as {\"bar.value\": \"$fuel\"}",
    WU_FORMS(&by_field_type),
    .fixed_schema = "{\"title\": \"sources or conditions by field\", \"type\": \"object\"}"};
static const wu_component bind_component = {
    {.name = "bind",
     .kind = &bindings_kind,
     .size = sizeof(bindings),
     .help = "Keeps its fields equal to values or conditions: {\"bar.value\": \"$fuel\"}. A "
             "control's value is also written back."},
};

bool wu_has_bindings(const wu_world *world) {
    return wu_pool_of(world, &bind_component)->count > 0;
}

// Whose blackboard or component a source reads: without "of", the nearest that has it.
static wu_entity owner_of(const wu_world *world, wu_entity entity, const wu_source *source) {
    if (source->of) return wu_target_widget(world, &(wu_cast){entity, entity}, source->of);
    if (source->sort == WU_FROM_NAME) return wu_keeper_of(world, entity, source->name);
    wu_entity nearest = wu_nearest_with(world, entity, source->field.component);
    return nearest.generation ? nearest : wu_game_entity(world);
}

// What bindings of one entity read is found by a walk over their descriptions, which either starts
// to observe each part or asks whether it has changed.
typedef struct {
    wu_world *world;
    wu_entity entity;
    const wu_changes *changes; // NULL to observe
    bool changed;
} walk;

static void reads(walk *walk, wu_entity owner, const wu_component *component) {
    if (!component) return;
    if (!walk->changes) wu_observe(walk->world, component);
    walk->changed |= wu_has_changed(walk->changes, owner, component);
}

static void reads_nearest_values(walk *walk) {
    wu_entity entity = walk->entity;
    for (int i = 0; entity.generation && i <= WU_MOST_GIVERS; i++) {
        reads(walk, entity, &wu_blackboard_component);
        entity = wu_giver_of(walk->world, entity);
    }
    reads(walk, wu_game_entity(walk->world), &wu_blackboard_component);
}

static void walk_source(walk *walk, const wu_source *source) {
    if (source->sort != WU_FROM_NAME && source->sort != WU_FROM_FIELD) return;
    if (source->of ? source->of[0] == '$' : source->sort == WU_FROM_NAME)
        reads_nearest_values(walk);
    reads(walk, owner_of(walk->world, walk->entity, source),
          source->sort == WU_FROM_NAME ? &wu_blackboard_component : source->field.component);
}

static void walk_condition(walk *walk, wu_variant condition) {
    const wu_type *type = condition.type;
    const wu_field *aim = type ? wu_field_named(type, "target") : NULL;
    wu_entity target = walk->entity;
    if (aim && aim->type == &wu_target_type) {
        wu_name name = *(const wu_name *)((const char *)condition.data + aim->offset);
        target = wu_target(walk->world, &(wu_cast){target, target}, name);
    }
    walk->changed |= wu_any_has_changed(walk->changes, target);
    if (type) reads(walk, target, ((const wu_condition *)type)->reads);
    for (int i = 0; type && i < type->field_count; i++) {
        const wu_type *its = type->fields[i].type;
        const void *value = (const char *)condition.data + type->fields[i].offset;
        if (its == &wu_field_path_type)
            reads(walk, target, ((const wu_field_path *)value)->component);
        if (its == &wu_source_type || its == &wu_number_source_type) walk_source(walk, value);
        if (its == &wu_condition_type) walk_condition(walk, *(const wu_variant *)value);
        for (int j = 0; its == &wu_conditions_type && j < ((const wu_list *)value)->count; j++)
            walk_condition(walk, ((const wu_variant *)((const wu_list *)value)->items)[j]);
    }
}

// A condition need not say what it reads, so it also hears of the player's progress: the game's
// blackboard, and all that listings are made from.
static void walk_binding(walk *walk, const binding *binding) {
    if (!binding->condition.type) {
        walk_source(walk, &binding->source);
        return;
    }
    walk_condition(walk, binding->condition);
    reads_nearest_values(walk);
    walk->changed |= wu_any_has_changed(walk->changes, wu_game_entity(walk->world));
    const wu_registered *entry;
    for (int i = 0;
         !walk->changes && (entry = wu_next(wu_world_registry(walk->world), "listing", &i));)
        reads(walk, WU_NOBODY, ((const wu_listing *)entry->item)->watched);
}

// For what a value cannot simply be copied into, such as a sheet, a colour or a choice of words.
static void read_into(wu_world *world, const wu_field_path *path, void *data, wu_value value) {
    wu_registry *registry = wu_world_registry(world);
    wu_problems problems = {0};
    bool is_empty = !value.sort || (value.sort == WU_TEXT && !value.text);
    wu_document document = {.root = is_empty ? json_null()
                                             : wu_write(registry, &wu_value_type, &value)};
    wu_node root = wu_root(&document);
    wu_reader reader = {registry, &registry->arena, &problems, registry->catalogue};
    if (!wu_read_field(&reader, &root, &path->field, data) && !is_empty)
        wu_fail(world, "the value that is bound to \"%s\" does not fit it: %s", path->text,
                problems.count ? problems.items[0].message : "its file has errors");
    wu_document_free(&document);
    wu_problems_free(&problems);
}

static void store(wu_world *world, wu_entity entity, const wu_field_path *path, wu_value value) {
    void *data = wu_field_in(world, entity, path);
    if (!data) return;
    const wu_type *type = path->field.type;
    char scratch[32];
    if (wu_is_number(type)) value = (wu_value){WU_NUMBER, .number = wu_value_as_number(value)};
    if (type->kind->write == wu_write_name && value.sort != WU_TEXT)
        value = (wu_value){
            WU_TEXT, .text = wu_intern(wu_world_registry(world),
                                       value.sort ? wu_show_value(world, value, scratch) : NULL)};
    if (type == &wu_value_type) *(wu_value *)data = value;
    else if (!wu_store_value(world, &path->field, data, value)) read_into(world, path, data, value);
    wu_field_changed(world, entity, path);
}

static wu_value value_of(wu_world *world, wu_entity entity, const binding *binding) {
    if (binding->condition.type)
        return (wu_value){WU_BOOL,
                          .truth = wu_holds(world, &(wu_cast){entity, entity}, binding->condition)};
    wu_source source = binding->source;
    wu_entity owner = owner_of(world, entity, &source);
    if (source.sort == WU_FROM_NAME) return wu_recall(world, owner, source.name);
    source.of = NULL;
    return wu_evaluate(world, &(wu_cast){owner}, &source);
}

void wu_follow_bindings(wu_world *world, const wu_changes *changes) {
    WU_EACH (it, world, &bind_component) {
        bindings own = *(const bindings *)it.data;
        if (own.known && (!changes || !changes->count)) continue;
        ((bindings *)it.data)->known = true;
        for (int i = 0; i < own.all.count; i++) {
            const binding *one = (const binding *)own.all.items + i;
            walk walk = {world, it.entity, own.known ? changes : NULL, !own.known};
            walk_binding(&walk, one);
            if (walk.changed) store(world, it.entity, &one->path, value_of(world, it.entity, one));
        }
    }
}

void wu_rebind_within(wu_world *world, wu_entity entity) {
    WU_EACH (it, world, &bind_component)
        if (wu_is_within(world, it.entity, entity)) ((bindings *)it.data)->known = false;
}

void wu_give_value_back(wu_world *world, wu_entity entity, const wu_component *control) {
    const bindings *own = wu_get(world, entity, &bind_component);
    wu_list all = own ? own->all : (wu_list){0};
    for (int i = 0; i < all.count; i++) {
        const binding *one = (const binding *)all.items + i;
        if (one->path.component != control || !wu_equal(one->path.field.name, "value") ||
            one->condition.type)
            continue;
        wu_value value = one->path.field.type == &wu_value_type
                             ? *(const wu_value *)wu_field_in(world, entity, &one->path)
                             : wu_evaluate(world, &(wu_cast){entity},
                                           &(wu_source){WU_FROM_FIELD, .field = one->path});
        wu_entity owner = owner_of(world, entity, &one->source);
        if (one->source.sort == WU_FROM_NAME) wu_remember(world, owner, one->source.name, value);
        else store(world, owner, &one->source.field, value);
    }
}

void wu_add_bind(wu_registry *registry) {
    wu_add_component(registry, &bind_component);
}
