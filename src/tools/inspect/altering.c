// From a new value of a slot to the edit that a person would make.
#include "tools/inspect/inside.h"

// 3 and 3.0, [1, 2] and [1, 2, 0], and "#fff" and "#ffffff" are the same.
static bool is_same(const wu_slot *slot, json_t *a, json_t *b) {
    wu_color first, second;
    if (json_is_number(a) && json_is_number(b)) return json_number_value(a) == json_number_value(b);
    if (slot->form.shape == WU_AS_COLOR && json_is_string(a) && json_is_string(b) &&
        wu_parse_color(json_string_value(a), &first) &&
        wu_parse_color(json_string_value(b), &second))
        return memcmp(&first, &second, sizeof first) == 0;
    if (slot->form.shape != WU_AS_VECTOR || !json_is_array(a) || !json_is_array(b))
        return json_equal(a, b);
    for (size_t i = 0; i < 3; i++)
        if (json_number_value(json_array_get(a, i)) != json_number_value(json_array_get(b, i)))
            return false;
    return true;
}

static bool is_field(const wu_slot *slot) {
    return slot->parent && slot->parent->members.type && slot->key;
}

static bool goes_without_saying(const wu_slot *slot, json_t *value) {
    if (!slot->key || slot->is_borrowed) return false;
    if (slot->appends) return json_is_array(value) && !json_array_size(value);
    bool is_inherited = wu_slot_origin(slot) != NULL;
    bool may_be_left_out =
        is_field(slot) && !slot->is_explicit && slot->field && !slot->field->required;
    if (json_is_object(value) && slot->form.shape >= WU_AS_STRUCT) {
        bool is_removed = slot->layer_count && json_is_null(slot->layers[0].json);
        return !json_object_size(value) && !is_removed && (is_inherited || may_be_left_out);
    }
    if (!is_inherited && !may_be_left_out) return false;
    if (slot->base ? slot->bases_from : slot->layer_count)
        return is_same(slot, value, slot->layers[0].json);
    return json_is_null(value) || (json_is_array(value) && !json_array_size(value));
}

// The parent's own value, with this slot's changed.
static json_t *changed_parent(const wu_slot *slot, json_t *value) {
    const wu_slot *parent = slot->parent;
    const char *short_key = parent->members.type ? parent->members.type->short_for : NULL;
    json_t *old = slot->is_borrowed && !parent->own ? parent->value : parent->own;
    if (!slot->key) {
        json_t *list = json_is_array(old) ? json_deep_copy(old) : json_array();
        if (!value) json_array_remove(list, (size_t)slot->index);
        else if ((size_t)slot->index < json_array_size(list))
            json_array_set_new(list, (size_t)slot->index, value);
        else json_array_append_new(list, value);
        return list;
    }
    bool is_short = short_key && !json_is_object(old) && parent->form.shape == WU_AS_STRUCT;
    if (is_short && wu_equal(slot->key, short_key) && value && !json_is_object(value) &&
        !json_is_null(value))
        return value;
    json_t *object = json_is_object(old) ? json_deep_copy(old) : json_object();
    if (is_short && old && !json_is_null(old))
        json_object_set_new(object, short_key, json_deep_copy(old));
    if (value) json_object_set_new(object, slot->key, value);
    else json_object_del(object, slot->key);
    return object;
}

wu_alteration wu_alter_exactly(const wu_slot *slot, json_t *value) {
    const wu_slot *parent = slot->parent;
    if (!value && !slot->own && !slot->is_borrowed) return (wu_alteration){0};
    if (!parent) return (wu_alteration){"", value};
    bool is_there =
        slot->key ? json_is_object(parent->own) : json_is_array(parent->own) && slot->own;
    // A pointer does not lead through a short form.
    for (const wu_slot *at = parent; is_there && at->parent; at = at->parent)
        is_there = !at->key || json_is_object(at->parent->own);
    size_t count = slot->key ? json_object_size(parent->own) : json_array_size(parent->own);
    if (is_there && (value || count > 1)) return (wu_alteration){slot->pointer, value};
    json_t *changed = changed_parent(slot, value);
    return value ? wu_alter_exactly(parent, changed) : wu_alter(parent, changed);
}

wu_alteration wu_alter(const wu_slot *slot, json_t *value) {
    if (!value || !goes_without_saying(slot, value)) return wu_alter_exactly(slot, value);
    json_decref(value);
    return wu_alter_exactly(slot, NULL);
}

json_t *wu_altered_root(const wu_slot *slot, json_t *value) {
    return slot->parent ? wu_altered_root(slot->parent, changed_parent(slot, value)) : value;
}

bool wu_apply_alteration(wu_workspace *workspace, wu_draft *draft, wu_alteration alteration) {
    if (!alteration.pointer) return false;
    return alteration.value ? wu_edit_set(workspace, draft, alteration.pointer, alteration.value)
                            : wu_edit_remove(workspace, draft, alteration.pointer);
}
