#include "logic/records.h"

#include "assets/substitutes.h"
#include "assets/usage.h"
#include "base/sort.h"
#include "data/former_names.h"
#include "data/renaming.h"
#include "world/requests.h"

#include <stdlib.h>

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

json_t *wu_sort_members(json_t *object) {
    WU_ARRAY(const char *) keys = {0};
    const char *key;
    json_t *value, *sorted = json_object();
    json_object_foreach (object, key, value) *WU_PUSH(&keys) = key;
    wu_sort((void *)keys.items, keys.count, sizeof *keys.items, compare_keys, NULL);
    for (int i = 0; i < keys.count; i++)
        json_object_set(sorted, keys.items[i], json_object_get(object, keys.items[i]));
    free((void *)keys.items);
    json_decref(object);
    return sorted;
}

static bool points_at_entities(const wu_type *type) {
    if (type->kind == &wu_list_kind || type->kind == &wu_table_kind)
        return points_at_entities(type->item);
    for (int i = 0; i < type->field_count; i++)
        if (points_at_entities(type->fields[i].type)) return true;
    return type == &wu_entity_type;
}

static void record_fields(wu_registry *registry, const wu_type *type, const char *value,
                          const char *base, const char *member, json_t *kept) {
    if (!base) base = wu_initial(registry, type);
    for (const wu_field *field = type->fields; field < type->fields + type->field_count; field++) {
        bool wanted = member ? field == wu_field_named(type, member)
                             : wu_hash(registry, field->type, value + field->offset) !=
                                   wu_hash(registry, field->type, base + field->offset);
        if (wanted && !points_at_entities(field->type))
            json_object_set_new(kept, field->name,
                                wu_write(registry, field->type, value + field->offset));
    }
}

// The ledger's hash sees the order, so that goes by the oldest names.
static json_t *sort_by_oldest(wu_registry *registry, const wu_type *type, json_t *object) {
    if (!registry->renames) return wu_sort_members(object);
    wu_renaming how = wu_renaming_to_oldest(registry);
    json_t *groups = json_object(), *sorted = json_object(), *item;
    const char *key;
    json_object_foreach (object, key, item) {
        json_t *one = json_pack("{sO}", key, item), *oldest = wu_renamed(&how, type, one);
        const char *name = json_object_iter_key(json_object_iter(oldest));
        if (json_object_get(groups, name))
            json_object_update_new(json_object_get(groups, name), one);
        else json_object_set_new(groups, name, one);
        json_decref(oldest);
    }
    groups = wu_sort_members(groups);
    json_object_foreach (groups, key, item) json_object_update(sorted, item);
    json_decref(groups);
    json_decref(object);
    return sorted;
}

// Null takes out a member that the prefab gives.
static void record_members(wu_registry *registry, const wu_type *type, const void *value,
                           const void *base, const char *member, json_t *kept) {
    json_t *now = type->kind->keep(registry, type, value), *item;
    json_t *before = base ? type->kind->keep(registry, type, base) : NULL;
    const char *key;
    json_object_foreach (before, key, item)
        if (!json_object_get(now, key)) json_object_set_new(now, key, json_null());
    now = sort_by_oldest(registry, type, now);
    json_object_foreach (now, key, item)
        if (!member || wu_equal(key, member)) json_object_set(kept, key, item);
    json_decref(now);
    json_decref(before);
}

static const char recorder_family[] = "recorder";

void wu_add_part_recorder(wu_registry *registry, const wu_component *component,
                          const wu_part_recorder *recorder) {
    wu_register(registry, recorder_family, component->type.name, recorder);
}

void wu_record_part(const wu_world *world, wu_entity entity, const wu_prefab *prefab,
                    const wu_component *component, const char *member, json_t *record) {
    wu_registry *registry = wu_world_registry(world);
    const wu_type *type = &component->type;
    const void *value = wu_get(world, entity, component), *base = wu_part_of(prefab, component);
    const wu_part_recorder *recorder =
        value ? NULL : wu_lookup(registry, recorder_family, type->name);
    if (recorder) {
        json_t *list = recorder->write(world, entity);
        if (base || json_array_size(list)) json_object_set(record, type->name, list);
        json_decref(list);
        return;
    }
    if (!value) {
        if (base && !member) json_object_set_new(record, type->name, json_null());
        return;
    }
    if (type->kind != &wu_struct_kind && !type->kind->keep) {
        json_object_set_new(record, type->name, wu_write(registry, type, value));
        return;
    }
    json_t *kept = json_incref(json_object_get(record, type->name));
    if (!kept) kept = json_object();
    if (type->kind->keep) record_members(registry, type, value, base, member, kept);
    else record_fields(registry, type, value, base, member, kept);
    if (json_object_size(kept) || (!base && !member)) json_object_set(record, type->name, kept);
    json_decref(kept);
}

void wu_report_misfits(wu_world *world, const char *whose, wu_problems *misfits) {
    for (int i = 0; i < misfits->count; i++)
        if (!misfits->items[i].warning)
            wu_warn_in_play(world, "save-misfit", "%s: %s", whose, misfits->items[i].message);
    wu_problems_free(misfits);
}

static wu_entity nobody(void *context, uint32_t number) {
    return WU_NOBODY;
}

static wu_reader reader_for(const wu_world *world, wu_problems *misfits) {
    static const wu_entity_numbers numbers = {NULL, nobody};
    wu_registry *registry = wu_world_registry(world);
    return (wu_reader){registry, wu_present_jotter(registry->catalogue)->arena, misfits,
                       registry->catalogue, .entities = &numbers};
}

// Reads over `start`, and changes `value` only if that goes well.
static void read_or_leave(wu_reader *reader, json_t *json, const wu_field *field, const void *start,
                          void *value) {
    wu_document document = {.root = json};
    wu_node node = wu_root(&document);
    void *result = memcpy(wu_alloc(field->type->size + 1), start, field->type->size);
    if (wu_read_field(reader, &node, field, result)) memcpy(value, result, field->type->size);
    free(result);
}

static void lay_fields_over(wu_reader *reader, const wu_type *type, json_t *json, char *value) {
    wu_document document = {.root = json};
    wu_node node = wu_root(&document);
    char *result = memcpy(wu_alloc(type->size + 1), value, type->size);
    const char *key;
    json_t *item;
    if (!json_is_object(json)) wu_wrong_type(reader, &node, type);
    json_object_foreach (json, key, item) {
        const wu_field *field = wu_expect_field(reader, (wu_place){0}, type, key);
        if (field)
            read_or_leave(reader, item, field, wu_initial(reader->registry, field->type),
                          result + field->offset);
    }
    int errors = reader->problems->errors;
    if (type->check) type->check(reader, &node, result);
    if (reader->problems->errors == errors) memcpy(value, result, type->size);
    free(result);
}

// One member that does not fit costs none of the others.
static void lay_over(wu_reader *reader, const wu_type *type, json_t *json, void *value) {
    const wu_field whole = {type->name, .type = type};
    const char *key;
    json_t *item;
    if (type->kind == &wu_struct_kind) {
        lay_fields_over(reader, type, json, value);
    } else if (type->kind->keep && json_is_object(json)) {
        json_object_foreach (json, key, item) {
            json_t *one = json_pack("{sO}", key, item);
            read_or_leave(reader, one, &whole, value, value);
            json_decref(one);
        }
    } else {
        read_or_leave(reader, json, &whole, wu_initial(reader->registry, type), value);
    }
    wu_load_referred(reader->catalogue, reader->problems);
}

static const wu_component *component_named(wu_reader *reader, const char *name) {
    return (const wu_component *)wu_expect_type(reader, (wu_place){0}, "component", name);
}

json_t *wu_unknown_parts(const wu_world *world, json_t *record) {
    wu_registry *registry = wu_world_registry(world);
    if (!registry->catalogue || !wu_excused(registry->catalogue)->count) return NULL;
    json_t *unknown = NULL, *json;
    const char *name;
    json_object_foreach (record, name, json) {
        if (wu_type_named(registry, "component", name)) continue;
        if (!unknown) unknown = json_object();
        json_object_set(unknown, name, json);
    }
    return unknown;
}

static wu_list without(wu_list parts, const wu_component *component, wu_arena *scratch) {
    const wu_part *items = parts.items;
    wu_part *kept = WU_NEW(scratch, wu_part, parts.count + 1);
    wu_list rest = {kept};
    for (int i = 0; i < parts.count; i++)
        if (items[i].component != component) kept[rest.count++] = items[i];
    for (int i = 0; i < parts.count; i++)
        for (int j = 0; j < WU_COUNT(component->needs); j++)
            if (items[i].component->needs[j] == component && rest.count < parts.count)
                rest = without(rest, items[i].component, scratch);
    return rest;
}

wu_list wu_parts_with_record(wu_world *world, wu_entity entity, const wu_prefab *prefab,
                             json_t *record, const char *whose, wu_arena *scratch) {
    wu_problems misfits = {0};
    wu_reader reader = reader_for(world, &misfits), copier = {reader.registry, scratch, &misfits};
    wu_list parts = prefab->parts;
    const char *name;
    json_t *json;
    json_object_foreach (record, name, json) {
        const wu_component *component = component_named(&reader, name);
        if (component == &wu_transform_component) {
            wu_transform *transform = wu_get(world, entity, component);
            lay_over(&reader, &component->type, json, transform);
            transform->previous = transform->position;
        } else if (component && json_is_null(json)) {
            parts = without(parts, component, scratch);
        } else if (component) {
            lay_over(&reader, &component->type, json, wu_own_part(&copier, &parts, component));
        }
    }
    wu_report_misfits(world, whose, &misfits);
    return parts;
}

static void store(wu_world *world, wu_entity entity, const wu_component *component,
                  const char *value) {
    const wu_type *type = &component->type;
    char *own = wu_get(world, entity, component);
    if (own && type->kind == &wu_struct_kind) {
        for (const wu_field *field = type->fields; field < type->fields + type->field_count;
             field++)
            memcpy(own + field->offset, value + field->offset, field->type->size);
        if (component->changed) component->changed(world, entity);
        return;
    }
    // A component of its own kind may hold memory, which only stopping it gives back.
    wu_remove(world, entity, component);
    wu_add(world, entity, component, value);
}

void wu_restore_record(wu_world *world, wu_entity entity, const wu_prefab *prefab, json_t *record,
                       const char *whose) {
    wu_problems misfits = {0};
    wu_reader reader = reader_for(world, &misfits);
    const char *name;
    json_t *json;
    json_object_foreach (record, name, json) {
        const wu_component *component = component_named(&reader, name);
        if (component && json_is_null(json)) wu_remove(world, entity, component);
        if (!component || json_is_null(json)) continue;
        const wu_type *type = &component->type;
        const void *base = wu_part_of(prefab, component);
        char *value = memcpy(wu_alloc(type->size + 1),
                             base ? base : wu_initial(reader.registry, type), type->size);
        lay_over(&reader, type, json, value);
        store(world, entity, component, value);
        free(value);
    }
    wu_report_misfits(world, whose, &misfits);
}
