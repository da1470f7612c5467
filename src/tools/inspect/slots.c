// The way down from a file's root to each of its values.
#include "data/former_names.h"
#include "tools/inspect/inside.h"

#include <stdlib.h>

static void settle(wu_slot *slot) {
    slot->value = slot->own ? slot->own : slot->layer_count ? slot->layers[0].json : NULL;
    wu_choose_form(slot);
    if (slot->form.shape == WU_AS_STRUCT) wu_follow_bases(slot);
}

const wu_slot *wu_slot_holding(const wu_slot *slot, json_t *own) {
    wu_slot *other = wu_arena_copy(slot->inspection->arena, slot, sizeof *slot);
    other->own = own;
    settle(other);
    return other;
}

static const wu_slot *root_slot(wu_slot root, const wu_type *type) {
    root.pointer = "";
    root.help = type ? type->help : NULL;
    wu_find_forms(&root, type ? wu_kept_schema(root.inspection->project, type) : NULL);
    return wu_slot_holding(&root, root.own);
}

const wu_slot *wu_slot_of_draft(const wu_inspection *inspection, wu_draft *draft) {
    const wu_asset_kind *kind = wu_kind_of(inspection->project->catalogue, draft->path);
    return root_slot((wu_slot){inspection, .file = kind, .own = draft->root},
                     kind ? kind->type : NULL);
}

const wu_slot *wu_slot_of_value(const wu_inspection *inspection, const wu_type *type, json_t *own) {
    return root_slot((wu_slot){inspection, .own = own, .is_explicit = true}, type);
}

json_t *wu_member_in(const wu_slot *slot, json_t *json, const char *key) {
    const wu_type *type = slot->members.type;
    if (!json_is_object(json))
        return type && wu_equal(type->short_for, key) && !json_is_null(json) ? json : NULL;
    json_t *member = json_object_get(json, key);
    const wu_field *field = !member && type ? wu_field_named(type, key) : NULL;
    const char *former = field ? wu_key_of_field(json, field) : NULL;
    return former ? json_object_get(json, former) : member;
}

static bool is_replaced_whole(const wu_slot *slot) {
    return slot->form.shape < WU_AS_STRUCT;
}

static wu_slot *slot_within(const wu_slot *parent) {
    wu_arena *arena = parent->inspection->arena;
    wu_slot *slot = WU_NEW(arena, wu_slot, 1);
    *slot = (wu_slot){parent->inspection,
                      parent,
                      parent->file,
                      .layers = WU_NEW(arena, wu_layer, parent->layer_count + 1),
                      .is_explicit = parent->is_explicit,
                      .is_borrowed = parent->is_borrowed || (is_replaced_whole(parent) &&
                                                             !parent->own && !parent->appends)};
    return slot;
}

static void inherit_member(wu_slot *slot) {
    const wu_slot *parent = slot->parent;
    int count =
        is_replaced_whole(parent) ? !parent->own && parent->layer_count : parent->layer_count;
    if (wu_equal(slot->key, "note") && !slot->is_borrowed) return;
    if (parent->base && slot->field == parent->base) count = parent->bases_from;
    for (int i = 0; i < count && !json_is_null(parent->layers[i].json); i++) {
        json_t *json = wu_member_in(parent, parent->layers[i].json, slot->key);
        if (json) slot->layers[slot->layer_count++] = (wu_layer){json, parent->layers[i].origin};
    }
}

// What a field without a default is, where that can be written.
static json_t *zero_of(const wu_slot *slot) {
    const wu_form *form = &slot->forms[0];
    bool is_flat = slot->inspection->project->registry.units != WU_IN_METRES;
    if (slot->form_count > 1 || slot->field->required) return NULL;
    switch (form->shape) {
    case WU_AS_FLAG: return json_false();
    case WU_AS_NUMBER: return json_integer(0);
    case WU_AS_COLOR: return json_string("#00000000");
    case WU_AS_WORDS: return json_array();
    case WU_AS_VECTOR:
        if (!form->type || !wu_count_axes(form->type)) return NULL;
        return json_pack(is_flat || wu_count_axes(form->type) == 2 ? "[ii]" : "[iii]", 0, 0, 0);
    case WU_AS_CHOICE:
        if (form->type->kind != &wu_enum_kind && form->type->kind != &wu_word_kind) return NULL;
        return json_incref(json_array_get(json_object_get(form->schema, "enum"), 0));
    default: return NULL;
    }
}

// A struct that stands beside other forms, as a source does, says what it is by the keys it gives.
static bool is_one_of_many(const wu_slot *slot) {
    int count = 0;
    for (int i = 0; i < slot->form_count; i++) count += slot->forms[i].shape != WU_AS_NULL;
    return count > 1 && slot->form.shape == WU_AS_STRUCT;
}

static void describe_field(wu_slot *slot, json_t *schema) {
    json_t *initial = json_object_get(schema, "x-default-in-3d");
    if (!initial || slot->inspection->project->registry.units != WU_IN_METRES)
        initial = json_object_get(schema, "default");
    slot->help = slot->field->help;
    slot->appends = slot->field->type->kind->appends;
    wu_find_forms(slot, schema);
    if (slot->field->type == &wu_dependent_type) wu_settle_dependent(slot);
    else if (!initial && !is_one_of_many(slot->parent))
        initial = wu_passing(slot->inspection, zero_of(slot));
    if (initial) slot->layers[slot->layer_count++] = (wu_layer){initial};
}

// NULL if the key takes any value, or does not belong.
static json_t *schema_of_key(wu_slot *slot) {
    const wu_slot *parent = slot->parent;
    wu_project *project = slot->inspection->project;
    json_t *schema = parent->form.schema;
    bool is_tag =
        parent->form.shape == WU_AS_VARIANT && wu_equal(slot->key, parent->form.type->tag);
    if (is_tag || (wu_equal(slot->key, "note") && (!slot->own || json_is_string(slot->own)))) {
        slot->help = is_tag ? NULL : "For people; Windup passes over it.";
        return wu_kept_schema(project, &wu_name_type);
    }
    if (wu_equal(slot->key, "format") && !parent->parent)
        return wu_kept_schema(project, &wu_int_type);
    if (parent->form.shape == WU_AS_TABLE) {
        slot->field = parent->field;
        return json_object_get(schema, "additionalProperties");
    }
    schema = parent->form.shape == WU_AS_COMPONENTS
                 ? json_object_get(json_object_get(schema, "properties"), slot->key)
                 : NULL;
    slot->help = json_string_value(json_object_get(schema, "description"));
    slot->is_unknown = !schema && !wu_equal(slot->key, "note");
    return schema;
}

const wu_slot *wu_slot_member(const wu_slot *parent, const char *key) {
    wu_slot *slot = slot_within(parent);
    const wu_type *type = parent->members.type;
    slot->field = type ? wu_field_named(type, key) : NULL;
    const char *former = slot->field ? wu_key_of_field(parent->own, slot->field) : NULL;
    if (former && !json_object_get(parent->own, key))
        key = wu_arena_format(parent->inspection->arena, "%s", former);
    slot->key = key;
    slot->pointer = wu_pointer_to_key(parent->inspection->arena, parent->pointer, key);
    slot->own = wu_member_in(parent, parent->own, key);
    slot->is_explicit |= is_one_of_many(parent);
    inherit_member(slot);
    json_t *properties = json_object_get(parent->members.schema, "properties");
    if (slot->field) describe_field(slot, json_object_get(properties, slot->field->name));
    else wu_find_forms(slot, schema_of_key(slot));
    settle(slot);
    return slot;
}

int wu_slot_length(const wu_slot *slot) {
    return (int)json_array_size(slot->appends && !slot->is_borrowed ? slot->own : slot->value);
}

const wu_slot *wu_slot_item(const wu_slot *parent, int index) {
    wu_slot *slot = slot_within(parent);
    json_t *json =
        index < wu_slot_length(parent) ? json_array_get(parent->value, (size_t)index) : NULL;
    slot->index = index;
    slot->pointer = wu_pointer_to_item(parent->inspection->arena, parent->pointer, index);
    slot->field = parent->field;
    if (parent->own) slot->own = json;
    else if (json) slot->layers[slot->layer_count++] = (wu_layer){json, parent->layers[0].origin};
    json_t *schema = parent->form.schema;
    wu_find_forms(slot,
                  parent->form.shape == WU_AS_WORDS ? schema : json_object_get(schema, "items"));
    if (parent->form.shape == WU_AS_VECTOR)
        wu_find_forms(slot, wu_kept_schema(slot->inspection->project, &wu_number_type));
    settle(slot);
    slot->help = slot->members.type ? slot->members.type->help : NULL;
    return slot;
}

static const wu_slot *step_into(const wu_slot *slot, const char *key) {
    const wu_type *type = slot->members.type;
    char *end;
    long index = strtol(key, &end, 10);
    if (json_is_array(slot->value) && type && type->short_for && !*end)
        return step_into(wu_slot_member(slot, type->short_for), key);
    if (slot->form.shape >= WU_AS_VARIANT) return wu_slot_member(slot, key);
    bool is_item = *key && !*end && index >= 0 && index < wu_slot_length(slot);
    return is_item ? wu_slot_item(slot, (int)index) : NULL;
}

const wu_slot *wu_slot_at(const wu_slot *slot, const char *pointer) {
    while (slot && *pointer == '/') {
        char *key = wu_arena_text(slot->inspection->arena, pointer + 1, strcspn(pointer + 1, "/"));
        char *to = key;
        for (pointer++; *pointer && *pointer != '/'; pointer++)
            if (*pointer == '~' && pointer[1]) *to++ = *++pointer == '1' ? '/' : '~';
            else *to++ = *pointer;
        *to = 0;
        slot = step_into(slot, key);
    }
    return slot;
}

static void add_keys(const wu_slot *slot, json_t *object, json_t *keys) {
    const char *key;
    json_t *json;
    json_object_foreach (object, key, json) {
        bool is_tag = slot->form.shape == WU_AS_VARIANT && wu_equal(key, slot->form.type->tag);
        if (is_tag || (!slot->parent && wu_equal(key, "format"))) continue;
        if (wu_equal(key, "note") && object != slot->own) continue;
        if (!slot->members.type || !wu_field_named(slot->members.type, key))
            json_object_set_new(keys, key, json_null());
    }
}

wu_paths wu_slot_keys(const wu_slot *slot) {
    json_t *keys = wu_passing(slot->inspection, json_object()), *json;
    const wu_type *type = slot->members.type;
    if (json_object_get(slot->own, "note")) json_object_set_new(keys, "note", json_null());
    for (int i = 0; type && i < type->field_count; i++)
        json_object_set_new(keys, type->fields[i].name, json_null());
    int count = 0;
    while (count < slot->layer_count && !json_is_null(slot->layers[count].json)) count++;
    while (slot->form.shape >= WU_AS_TABLE && count--)
        add_keys(slot, slot->layers[count].json, keys);
    add_keys(slot, slot->own, keys);
    wu_paths all = {WU_NEW(slot->inspection->arena, const char *, json_object_size(keys) + 1)};
    const char *key;
    json_object_foreach (keys, key, json) all.items[all.count++] = key;
    return all;
}

const char *wu_slot_origin(const wu_slot *slot) {
    bool has_layers = slot->base ? slot->bases_from : slot->layer_count;
    return has_layers ? slot->layers[0].origin : NULL;
}

const char *wu_slot_family(const wu_slot *slot) {
    if (slot->form.type && slot->form.type->family) return slot->form.type->family;
    return slot->file && wu_equal(slot->key, "extends") ? slot->file->family : NULL;
}
