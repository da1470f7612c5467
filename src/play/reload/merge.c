#include "play/reload/merge.h"

#include "data/former_names.h"
#include "data/renaming.h"
#include "logic/field_path.h"

#include <stdlib.h>

// One value in its three versions. The old game's type is that of `base` and `live`.
typedef struct {
    const wu_type *old_type, *type;
    const char *base, *live;
    char *fresh;
    const char *initial; // of `type`, here
} triple;

typedef struct {
    wu_reader *reader;
    wu_registry *old_registry;
} merging;

static bool same_json(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

// Objects, such as a blackboard, are merged key by key. NULL stands for a key that is not there.
static json_t *merge_json(json_t *base, json_t *live, json_t *fresh) {
    if (same_json(base, fresh)) return json_incref(live);
    if (!json_is_object(live) || !json_is_object(fresh)) return json_incref(fresh);
    json_t *merged = json_copy(live), *value;
    json_object_update(merged, fresh);
    const char *key;
    void *next;
    json_object_foreach_safe(merged, next, key, value) {
        value = merge_json(json_object_get(base, key), json_object_get(live, key),
                           json_object_get(fresh, key));
        if (value) json_object_set_new(merged, key, value);
        else json_object_del(merged, key);
    }
    return merged;
}

// As the old game writes it, but in the new game's names.
static json_t *write_old(const merging *merge, const triple *value, const void *data) {
    json_t *json = data ? wu_write(merge->old_registry, value->old_type, data) : NULL;
    wu_registry *registry = merge->reader->registry;
    if (!json || !registry->has_former_names || registry == merge->old_registry) return json;
    json_t *stamp = wu_renames_stamp(merge->old_registry);
    wu_renaming how = wu_renaming_since(registry, stamp);
    how.types_too = true;
    json_t *renamed = wu_renamed(&how, value->type, json);
    json_decref(stamp);
    json_decref(json);
    return renamed;
}

// What `fresh` should become, or NULL if it is right already.
static json_t *merged_json(const merging *merge, const triple *value) {
    json_t *base = write_old(merge, value, value->base);
    json_t *live = write_old(merge, value, value->live);
    json_t *fresh = wu_write(merge->reader->registry, value->type, value->fresh), *merged = NULL;
    if (!base || same_json(base, fresh)) merged = json_incref(live);
    else if (value->type->kind != &wu_variant_kind) merged = merge_json(base, live, fresh);
    if (same_json(merged, fresh)) {
        json_decref(merged);
        merged = NULL;
    }
    json_decref(base);
    json_decref(live);
    json_decref(fresh);
    return merged;
}

// Over the default and not over `fresh`, which may hold memory of the world that is not a reader's.
static bool merge_whole(const merging *merge, const triple *value) {
    wu_document document = {.root = merged_json(merge, value)};
    if (!document.root) return false;
    wu_node root = wu_root(&document);
    void *result = memcpy(wu_alloc(value->type->size), value->initial, value->type->size);
    bool read = wu_read(merge->reader, &root, value->type, result);
    if (read) memcpy(value->fresh, result, value->type->size);
    free(result);
    wu_document_free(&document);
    return read;
}

static bool fields_agree(wu_reader *reader, const wu_type *type, void *value) {
    wu_document document = {.root = json_object()};
    wu_node root = wu_root(&document);
    int errors = reader->problems->errors;
    type->check(reader, &root, value);
    wu_document_free(&document);
    return reader->problems->errors == errors;
}

// JSON alone would let a list of numbers pass for one of entities.
static bool same_kind(const wu_type *old, const wu_type *type) {
    return type->kind == old->kind &&
           (type->kind != &wu_list_kind || same_kind(old->item, type->item));
}

// Whether it has changed `fresh`.
static bool merge_value(const merging *merge, const triple *value) {
    const wu_type *type = value->type;
    if (!same_kind(value->old_type, type)) return false;
    if (type->kind != &wu_struct_kind) return merge_whole(merge, value);
    char *result = memcpy(wu_alloc(type->size + 1), value->fresh, type->size);
    bool changed = false;
    for (const wu_field *field = type->fields; field < type->fields + type->field_count; field++) {
        const wu_field *old = wu_field_named(value->old_type, field->name);
        for (wu_former each = {field->formerly}; !old && wu_next_former(&each);)
            old = wu_field_named(value->old_type, each.name);
        if (!old) continue;
        changed |= merge_value(merge, &(triple){old->type, field->type,
                                                value->base ? value->base + old->offset : NULL,
                                                value->live + old->offset, result + field->offset,
                                                value->initial + field->offset});
    }
    changed = changed && (!type->check || fields_agree(merge->reader, type, result));
    if (changed) memcpy(value->fresh, result, type->size);
    free(result);
    return changed;
}

static void store(wu_version fresh, const wu_component *component, const void *value) {
    void *own = wu_get(fresh.world, fresh.entity, component);
    if (own && component->type.kind == &wu_struct_kind) {
        memcpy(own, value, component->type.size);
        if (component->changed) component->changed(fresh.world, fresh.entity);
        return;
    }
    // A component of its own kind may hold memory, which only stopping it gives back.
    wu_remove(fresh.world, fresh.entity, component);
    wu_add(fresh.world, fresh.entity, component, value);
}

// What a component holds beside a field's path, such as the ends of a tween, suits only the type
// that this field had. Gives the first path that leads to another type now, or to nothing.
static const wu_field *stale_path(const merging *merge, const wu_type *old, const char *live) {
    for (int i = 0; i < old->field_count; i++) {
        if (old->fields[i].type != &wu_field_path_type) continue;
        const wu_field_path *path = (const wu_field_path *)(live + old->fields[i].offset);
        wu_field_path now;
        if (!path->text) continue;
        if (!wu_find_field(merge->reader, (wu_place){0}, path->text, &now) ||
            (now.field.type != path->field.type &&
             !(wu_is_number(now.field.type) && wu_is_number(path->field.type))))
            return &old->fields[i];
    }
    return NULL;
}

static bool same_path(const wu_field *field, const char *a, const char *b) {
    return wu_equal(((const wu_field_path *)(a + field->offset))->text,
                    ((const wu_field_path *)(b + field->offset))->text);
}

static void merge_component(const merging *merge, const wu_component *old,
                            const wu_component *component, const wu_version versions[3]) {
    wu_version fresh = versions[2];
    const void *base = wu_get(versions[0].world, versions[0].entity, old);
    const void *live = wu_get(versions[1].world, versions[1].entity, old);
    const void *made = wu_get(fresh.world, fresh.entity, component);
    if (!live && base) wu_remove(fresh.world, fresh.entity, component);
    if (!live || (base && !made)) return;

    // Only C declares paths, so both games have one in the same place.
    const wu_field *stale = stale_path(merge, &old->type, live);
    if (stale && component->engine_only && !(made && same_path(stale, live, made)))
        wu_despawn(fresh.world, fresh.entity);
    if (stale) return;

    const wu_type *type = &component->type;
    const void *initial = wu_initial(merge->reader->registry, type);
    if (!base && !made) base = wu_initial(merge->old_registry, &old->type);
    char *value = memcpy(wu_alloc(type->size + 1), made ? made : initial, type->size);
    if (merge_value(merge, &(triple){&old->type, type, base, live, value, initial}) || !made)
        store(fresh, component, value);
    free(value);
}

void wu_merge_part(wu_reader *reader, const wu_component *component, wu_version base,
                   wu_version live, wu_version fresh) {
    merge_component(&(merging){reader, wu_world_registry(live.world)}, component, component,
                    (wu_version[]){base, live, fresh});
}

void wu_merge_entity(wu_reader *reader, wu_version base, wu_version live, wu_version fresh) {
    merging merge = {reader, wu_world_registry(live.world)};
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(reader->registry, "component", &i));) {
        const wu_component *component = entry->item;
        const wu_component *old = wu_lookup(merge.old_registry, "component", entry->name);
        for (wu_former each = {component->type.formerly}; !old && wu_next_former(&each);)
            old = wu_lookup(merge.old_registry, "component", each.name);
        if (old) merge_component(&merge, old, component, (wu_version[]){base, live, fresh});
    }
}
