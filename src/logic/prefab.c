#include "logic/prefab.h"

#include "base/hash.h"
#include "data/former_names.h"
#include "data/renaming.h"
#include "data/schema.h"
#include "logic/action_review.h"
#include "logic/persistent.h"
#include "logic/prefab_checks.h"
#include "logic/tenants.h"
#include "logic/turning.h"

enum { DEEPEST_SPAWNING = 32 };

static const wu_type prefab_asset_type = {WU_ASSET("prefab")};
const wu_type wu_entity_name_type = {WU_DECLARATION("entity")};

// `base` is the prefab's first member, so `value` is the whole prefab.
static bool read_base(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_asset *base = NULL;
    if (!wu_read(reader, node, &prefab_asset_type, &base)) return false;
    wu_prefab *prefab = value;
    if (base) *prefab = *(const wu_prefab *)base->data;
    if (base) wu_declare(reader->registry, WU_BASE_FAMILY, base->path);
    prefab->base = base;
    return true;
}

static json_t *write_base(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &prefab_asset_type, value);
}

static const wu_kind base_kind = {read_base, write_base, .looks = "a file's path in quotes",
                                  .schema = wu_path_schema};
const wu_type wu_base_type = {.kind = &base_kind, .size = sizeof(wu_asset *), .family = "prefab"};

static const wu_part *find_part(wu_list parts, const wu_component *component) {
    for (int i = 0; i < parts.count; i++)
        if (((const wu_part *)parts.items)[i].component == component)
            return (const wu_part *)parts.items + i;
    return NULL;
}

const void *wu_part_of(const wu_prefab *prefab, const wu_component *component) {
    const wu_part *part = find_part(prefab->parts, component);
    return part ? part->value : NULL;
}

// The list may be an inherited one, so this makes another. A NULL value removes the part.
static void set_part(wu_reader *reader, wu_list *parts, wu_part part) {
    wu_part *items = WU_NEW(reader->arena, wu_part, parts->count + 1);
    int count = 0;
    for (int i = 0; i < parts->count; i++) {
        wu_part old = ((const wu_part *)parts->items)[i];
        if (old.component != part.component) items[count++] = old;
        else if (part.value) items[count++] = part;
    }
    if (part.value && !find_part(*parts, part.component)) items[count++] = part;
    *parts = (wu_list){items, count};
}

void *wu_own_part(wu_reader *reader, wu_list *parts, const wu_component *component) {
    const wu_part *old = find_part(*parts, component);
    void *value = old ? wu_arena_copy(reader->arena, old->value, component->type.size)
                      : wu_fresh(reader, &component->type);
    set_part(reader, parts, (wu_part){component, value});
    for (int i = 0; i < component->type.field_count; i++)
        reader->registry->has_persistent_fields |= component->type.fields[i].persistent;
    for (int i = 0; i < WU_COUNT(component->needs) && component->needs[i]; i++)
        if (!find_part(*parts, component->needs[i]))
            wu_own_part(reader, parts, component->needs[i]);
    return value;
}

static bool read_part(wu_reader *reader, const wu_node *node, wu_list *parts, wu_list inherited) {
    const wu_component *component =
        (const wu_component *)wu_expect_type(reader, wu_key_place(node), "component", node->key);
    if (!component) return false;
    if (component->engine_only)
        return wu_error(reader->problems, wu_key_place(node), "unknown-block",
                        "only the engine adds \"%s\"; remove it%s", node->key,
                        component == &wu_transform_component ? ", and place the entity with \"at\""
                                                             : "");
    reader->amendment = find_part(inherited, component) ? node->json : NULL;
    if (!json_is_null(node->json))
        return wu_read(reader, node, &component->type, wu_own_part(reader, parts, component));
    set_part(reader, parts, (wu_part){component});
    return true;
}

static bool needs_are_met(wu_reader *reader, const wu_node *node, wu_list parts) {
    for (int i = 0; i < parts.count; i++) {
        const wu_component *component = ((const wu_part *)parts.items)[i].component;
        for (int j = 0; j < WU_COUNT(component->needs) && component->needs[j]; j++) {
            wu_node removal = wu_member(node, component->needs[j]->type.name);
            if (!find_part(parts, component->needs[j]))
                return wu_error(reader->problems, wu_key_place(&removal), "needed",
                                "\"%s\" needs \"%s\"; keep it, or remove both",
                                component->type.name, component->needs[j]->type.name);
        }
    }
    return true;
}

static bool read_parts(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_prefab inherited = {.parts = *(wu_list *)value};
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        wu_node member = wu_member(node, key);
        if (!wu_equal(key, "note")) read &= read_part(reader, &member, value, inherited.parts);
    }
    reader->amendment = NULL;
    wu_check_roles(reader, node, &(wu_prefab){.parts = *(wu_list *)value}, &inherited);
    return needs_are_met(reader, node, *(wu_list *)value) && read;
}

static json_t *write_parts(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_list *parts = value;
    json_t *object = json_object();
    for (int i = 0; i < parts->count; i++) {
        const wu_part *part = (const wu_part *)parts->items + i;
        json_object_set_new(object, part->component->type.name,
                            wu_write(registry, &part->component->type, part->value));
    }
    return object;
}

static json_t *parts_schema(wu_schema *schema, const wu_type *type) {
    json_t *reference =
        json_pack("{ssss}", "$ref", WU_DEFINITIONS "components", "title", "components");
    if (json_object_get(schema->definitions, "components")) return reference;
    json_t *properties = json_pack("{s{}}", "note");
    json_object_set_new(schema->definitions, "components",
                        json_pack("{sssosb}", "type", "object", "properties", properties,
                                  "additionalProperties", false));
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(schema->registry, "component", &i));) {
        const wu_component *component = entry->item;
        if (!component->engine_only)
            json_object_set_new(
                properties, entry->name,
                json_pack("{ss*s[o{ss}]}", "description", component->type.help, "anyOf",
                          wu_schema_of_block(schema, "component", &component->type, NULL), "type",
                          "null"));
    }
    return reference;
}

static uint64_t hash_parts(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_list *parts = value;
    uint64_t sum = 0;
    for (int i = 0; i < parts->count; i++) {
        const wu_part *part = (const wu_part *)parts->items + i;
        const wu_type *own = &part->component->type;
        sum += wu_hash_mix(wu_hash_oldest_name(own->name, own->formerly),
                           wu_hash(registry, own, part->value));
    }
    return sum;
}

static json_t *rename_parts(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed_components(how, json);
}

static const wu_kind parts_kind = {read_parts,
                                   write_parts,
                                   hash_parts,
                                   "an object, in { }",
                                   .schema = parts_schema,
                                   .rename = rename_parts};
const wu_type wu_parts_type = {.kind = &parts_kind, .size = sizeof(wu_list), .family = "component"};

static bool read_build(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return wu_read_appending(reader, node, &wu_actions_type, value);
}

static json_t *write_build(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &wu_actions_type, value);
}

static json_t *build_schema(wu_schema *schema, const wu_type *type) {
    return wu_schema_of(schema, &wu_actions_type);
}

static uint64_t hash_build(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_hash(registry, &wu_actions_type, value);
}

static const wu_kind build_kind = {
    read_build, write_build, hash_build, "a list, in [ ]", .schema = build_schema, .appends = true};
const wu_type wu_build_type = {.kind = &build_kind, .size = sizeof(wu_list), .family = "action"};

static const wu_field placement_fields[] = {
    WU_PREFAB_FIELDS("prefab"),
    WU_FIELD_OF(wu_placement, id, &wu_entity_name_type,
                .help =
                    "Sets it apart in its scene; else made of its name or prefab, and its place."),
    WU_FIELD(wu_placement, at, .unit = "px", .help = "Where the middle of its base is."),
    WU_FIELD(wu_placement, turn, .range = {-3600, 3600}, .unit = "degrees",
             .help = "In 3D: turns it about y, with its boxes and all else that has a direction."),
};
const wu_type wu_placement_type = {WU_STRUCT("entity", wu_placement, placement_fields),
                                   .short_for = "prefab", .check = wu_finish_placement,
                                   .help = "An entity that a scene places."};

static const wu_field prefab_fields[] = {WU_PREFAB_FIELDS("extends")};
static const wu_type prefab_type = {WU_STRUCT("prefab", wu_prefab, prefab_fields),
                                    .help = "An entity, ready to be placed or spawned."};

static const void *load_prefab(wu_loader *loader) {
    wu_node root;
    wu_prefab *prefab = wu_load_described(loader, &prefab_type, &root);
    if (prefab) prefab->file = loader->path;
    return prefab;
}

static void describe_prefab(const void *data, json_t *facts) {
    const wu_prefab *prefab = data;
    json_t *names = json_array();
    for (int i = 0; i < prefab->parts.count; i++)
        json_array_append_new(
            names, json_string(((const wu_part *)prefab->parts.items)[i].component->type.name));
    json_object_update_new(facts, json_pack("{ss?sosi}", "extends",
                                            prefab->base ? prefab->base->path : NULL, "components",
                                            names, "rules", prefab->rules.count));
}

static void review_prefab(const void *data, wu_registry *registry, wu_problems *problems) {
    wu_review_prefab(data, registry, problems);
    wu_review_actions(data, registry, problems);
    wu_review_parts_alone(data, registry, problems);
}

const wu_component wu_origin_component = {{.name = "origin", .size = sizeof(wu_name)},
                                          .derived = true};

void wu_add_prefabs(wu_registry *registry) {
    static const wu_asset_kind kind = {"prefab",
                                       "prefab",
                                       {".prefab.json"},
                                       .load = load_prefab,
                                       .describe = describe_prefab,
                                       .type = &prefab_type,
                                       .review = review_prefab};
    wu_add_asset_kind(registry, &kind);
    wu_add_component(registry, &wu_origin_component);
}

void wu_apply_prefab(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_name id) {
    wu_apply_prefab_with(world, entity, prefab, id, NULL);
}

void wu_apply_prefab_with(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_name id,
                          const wu_blackboard *values) {
    wu_arena scratch = {0};
    wu_list restored = wu_restored_parts(world, entity, prefab, id, &scratch);
    const wu_part *parts = restored.items;
    if (prefab->name || id)
        wu_attach(world, entity, &wu_identity_component, &(wu_identity){prefab->name, id});
    if (prefab->file && !id) wu_attach(world, entity, &wu_origin_component, &prefab->file);
    for (int i = 0; i < restored.count; i++)
        wu_attach(world, entity, parts[i].component, parts[i].value);
    wu_give_rules(world, entity, prefab->rules);
    for (int i = 0; values && i < values->count; i++)
        wu_remember(world, entity, values->items[i].name, values->items[i].value);
    for (int i = 0; i < restored.count && !wu_world_failure(world); i++)
        wu_start(world, entity, parts[i].component);
    wu_arena_free(&scratch);
}

void wu_build(wu_world *world, wu_entity entity, const wu_prefab *prefab, const wu_cast *cause) {
    if (cause) wu_inherit_room(world, entity, cause->self);
    if (!prefab->build.count || !wu_alive(world, entity)) return;
    wu_cast cast = {entity, entity, cause ? cause->self : WU_NOBODY,
                    .spawn_depth = cause ? cause->spawn_depth + 1 : 0};
    if (cast.spawn_depth < DEEPEST_SPAWNING) wu_run(world, &cast, prefab->build);
    else
        wu_fail(
            world,
            "\"build\" actions have spawned %d prefabs, each from the last; look for one that spawns itself",
            DEEPEST_SPAWNING);
}
