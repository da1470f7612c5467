// What is stored of a resident: its prefab, its place, and all that differs from that prefab.
//
//     {"prefab": "chest.prefab.json", "left": 1200, "components": {"transform": ..., ...}}
#include "blocks/land/residents.h"

#include "blocks/effects/parent.h"
#include "data/former_names.h"
#include "data/renaming.h"
#include "logic/records.h"
#include "script/script.h"
#include "windup/physics.h"

static const wu_prefab *prefab_of(const wu_world *world, wu_entity entity) {
    static const wu_prefab none = {0};
    const wu_name *origin = wu_get(world, entity, &wu_origin_component);
    const wu_asset *asset =
        origin ? wu_known_asset(wu_world_registry(world)->catalogue, *origin) : NULL;
    return asset && asset->data ? asset->data : &none;
}

// Whether its script would come to the state that it is in just by starting.
static bool is_as_started(const wu_world *world, wu_entity entity, const wu_field *state) {
    const char *given = wu_part_of(prefab_of(world, entity), &wu_script_component);
    return wu_script_is_in_initial_state(world, entity) &&
           !(given && *(const wu_name *)(given + state->offset));
}

// The state of these is for show, or is found again within a tick. To store it would make every
// tree that sways, and every stone that rests on the ground, a change to its chunk.
static bool is_passing(const wu_world *world, wu_entity entity, const wu_component *component,
                       const wu_field *field) {
    static const char *const names[] = {"animation",    "body",    "facing",   "footsteps",
                                        "interactable", "model",   "resident", "screen_place",
                                        "swimmer",      "trigger", "volume"};
    if (component == &wu_body_component && field->offset == offsetof(wu_body, facing)) return true;
    if (component == &wu_script_component && field->state)
        return is_as_started(world, entity, field);
    for (int i = 0; field->state && i < WU_COUNT(names); i++)
        if (wu_equal(component->type.name, names[i])) return true;
    return false;
}

// Its children are made again by its prefab, and leave nothing of this component.
static bool is_recorded(const wu_component *component) {
    return !component->engine_only && !component->derived && component != &wu_children_component &&
           component != &wu_identity_component;
}

static uint64_t hash_kept(wu_registry *registry, const wu_type *type, const void *value) {
    if (!type->kind->keep) return wu_hash(registry, type, value);
    return wu_hash_as_oldest(registry, type, type->kind->keep(registry, type, value));
}

// Only differences count, so an edit of the prefab leaves it as it was.
static uint64_t hash_difference(const wu_world *world, wu_entity entity,
                                const wu_component *component, const char *value,
                                const char *base) {
    wu_registry *registry = wu_world_registry(world);
    const wu_type *type = &component->type;
    if (!memcmp(value, base, type->size)) return 0;
    if (type->kind != &wu_struct_kind) {
        uint64_t hash = hash_kept(registry, type, value);
        return hash == hash_kept(registry, type, base) ? 0 : hash;
    }
    uint64_t sum = 0;
    for (const wu_field *field = type->fields; field < type->fields + type->field_count; field++) {
        const char *own = value + field->offset, *given = base + field->offset;
        if (!memcmp(own, given, field->type->size) || field->type == &wu_entity_type ||
            is_passing(world, entity, component, field))
            continue;
        uint64_t hash = wu_hash(registry, field->type, own);
        if (hash != wu_hash(registry, field->type, given))
            sum += wu_hash_mix(wu_hash_oldest_name(field->name, field->formerly), hash);
    }
    return sum;
}

uint32_t wu_resident_digest(const wu_world *world, wu_entity entity) {
    wu_registry *registry = wu_world_registry(world);
    const wu_prefab *prefab = prefab_of(world, entity);
    uint64_t sum = 0;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "component", &i));) {
        const wu_component *component = entry->item;
        const void *value = wu_get(world, entity, component);
        if (!value || !is_recorded(component)) continue;
        const void *base = wu_part_of(prefab, component);
        uint64_t hash = hash_difference(world, entity, component, value,
                                        base ? base : wu_initial(registry, &component->type));
        if (hash || !base)
            sum += wu_hash_mix(wu_hash_oldest_name(entry->name, component->type.formerly), hash);
    }
    for (int i = 0; i < prefab->parts.count; i++) {
        const wu_component *component = ((const wu_part *)prefab->parts.items)[i].component;
        if (component->type.kind == &wu_struct_kind && !wu_get(world, entity, component))
            sum += wu_hash_oldest_name(component->type.name, component->type.formerly);
    }
    return (uint32_t)(sum >> 33);
}

static void leave_out_passing_state(const wu_world *world, wu_entity entity,
                                    const wu_component *component, json_t *parts) {
    json_t *part = json_object_get(parts, component->type.name);
    for (int i = 0; part && i < component->type.field_count; i++)
        if (is_passing(world, entity, component, &component->type.fields[i]))
            json_object_del(part, component->type.fields[i].name);
}

json_t *wu_resident_record(const wu_world *world, wu_entity entity) {
    wu_registry *registry = wu_world_registry(world);
    const wu_prefab *prefab = prefab_of(world, entity);
    json_t *parts = json_object();
    wu_record_part(world, entity, prefab, &wu_transform_component, "position", parts);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "component", &i));) {
        const wu_component *component = entry->item;
        if (!is_recorded(component)) continue;
        const void *value = wu_get(world, entity, component), *base = wu_part_of(prefab, component);
        // One that is no struct may have turned into something else as it started.
        if (!value && !base && component->type.kind == &wu_struct_kind) continue;
        if (value && base && !hash_difference(world, entity, component, value, base)) continue;
        wu_record_part(world, entity, prefab, component, NULL, parts);
        leave_out_passing_state(world, entity, component, parts);
    }
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    wu_name name = identity && identity->name != prefab->name ? identity->name : NULL;
    return json_pack("{ssss*siso*so}", "prefab",
                     *(const wu_name *)wu_get(world, entity, &wu_origin_component), "name", name,
                     "left", (int)wu_land_of(world)->age, "renames", wu_renames_stamp(registry),
                     "components", parts);
}

static const wu_asset *load_prefab(wu_world *world, const char *path) {
    wu_catalogue *catalogue = wu_world_registry(world)->catalogue;
    wu_problems misfits = {0};
    const wu_asset *asset = wu_load(catalogue, path, "prefab", (wu_place){0}, &misfits);
    if (asset && !wu_load_whole(catalogue, asset, &misfits)) asset = NULL;
    wu_report_misfits(world, "an entity of a stored chunk", &misfits);
    return asset;
}

// Takes the blackboard out of a record's parts. What is read with the rest stays in memory until
// the scene ends, which would add up over all the trees of a long walk; these go into the world.
static wu_blackboard take_values(wu_registry *registry, json_t *parts, wu_arena *scratch) {
    wu_document document = {.root = json_object_get(parts, wu_blackboard_component.type.name)};
    wu_blackboard values = {0};
    if (!json_object_size(document.root)) return values;
    wu_problems unheard = {0};
    wu_reader reader = {registry, scratch, &unheard};
    wu_node root = wu_root(&document);
    values.items = WU_NEW(scratch, wu_memo, json_object_size(document.root));
    const char *key;
    json_t *json;
    json_object_foreach (document.root, key, json) {
        wu_memo *memo = &values.items[values.count];
        wu_node node = wu_member(&root, key);
        memo->name = wu_intern(registry, key);
        values.count += memo->name && wu_read(&reader, &node, &wu_value_type, &memo->value);
    }
    wu_problems_free(&unheard);
    json_object_del(parts, wu_blackboard_component.type.name);
    return values;
}

static void dress(wu_world *world, wu_entity entity, const wu_asset *asset, json_t *record,
                  const wu_renaming *how) {
    wu_registry *registry = wu_world_registry(world);
    wu_prefab prefab = *(const wu_prefab *)asset->data;
    const char *name = json_string_value(json_object_get(record, "name"));
    if (name) prefab.name = wu_intern(registry, name);
    wu_arena scratch = {0};
    json_t *parts = json_object_get(record, "components");
    parts = parts && registry->renames ? wu_renamed_components(how, parts) : json_incref(parts);
    wu_blackboard values = take_values(registry, parts, &scratch);
    prefab.parts = wu_parts_with_record(world, entity, &prefab, parts, asset->path, &scratch);
    wu_apply_prefab_with(world, entity, &prefab, NULL, &values);
    json_decref(parts);
    wu_arena_free(&scratch);
}

// It is not built again: what its `build` did to it is in the record, and what else that spawned is
// stored too.
void wu_bring_back(wu_world *world, json_t *record) {
    wu_registry *registry = wu_world_registry(world);
    wu_renaming how = wu_renaming_since(registry, json_object_get(record, "renames"));
    const char *path = json_string_value(json_object_get(record, "prefab"));
    const wu_asset *asset =
        load_prefab(world, path ? wu_renamed_text(&how, WU_PLAIN_TEXT, path) : "");
    wu_entity entity = asset ? wu_spawn(world, (wu_vec){0}) : WU_NOBODY;
    if (!entity.generation) return;
    dress(world, entity, asset, record, &how);

    wu_resident *resident = wu_add(world, entity, &wu_resident_component, NULL);
    const wu_land *land = wu_land_of(world);
    if (!resident || !land) return;
    int64_t left = wu_clamp(json_integer_value(json_object_get(record, "left")), 0, land->age);
    resident->came_back = true;
    resident->away = wu_whole(land->age - left) / WU_TICK_RATE;
    wu_emit_event(world, (wu_event){wu_came_back_event, entity, .amount = resident->away});
}
