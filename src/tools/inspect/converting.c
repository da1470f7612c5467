// One block turned into another. Which fields carry over is left to the engine's own reader.
#include "tools/inspect/inside.h"

// Adds to `block`, which it takes over, each member of `old` that it is valid with.
static json_t *with_matching(const wu_slot *slot, const wu_type *type, json_t *block, json_t *old) {
    const char *key;
    json_t *json;
    json_object_foreach (old, key, json) {
        if (wu_equal(key, type->tag) || !json_is_object(block)) continue;
        json_t *trial = json_copy(block);
        json_object_set_new(trial, key, json_deep_copy(json));
        bool is_valid = wu_is_valid(slot->inspection, type, trial);
        json_decref(is_valid ? block : trial);
        if (is_valid) block = trial;
    }
    return block;
}

json_t *wu_converted_block(const wu_slot *slot, const char *name) {
    return with_matching(slot, slot->form.type, wu_starting_block(slot, &slot->form, name),
                         slot->value);
}

static json_t *converted_component(const wu_slot *slot, const wu_slot *other) {
    const wu_type *type = other->forms->type;
    json_t *old = slot->own, *fresh = wu_starting_value(other, other->forms);
    if (!type || !old) return fresh;
    const char *short_key = slot->members.type ? slot->members.type->short_for : NULL;
    if (!json_is_object(old) && short_key)
        old = wu_passing(slot->inspection, json_pack("{sO}", short_key, old));
    // A misspelt name has all its data right, in whatever form.
    if (!wu_is_valid(slot->inspection, type, old)) return with_matching(slot, type, fresh, old);
    json_decref(fresh);
    return json_deep_copy(old);
}

json_t *wu_with_converted_component(const wu_slot *slot, const char *name) {
    json_t *parts = json_object(), *json;
    json_t *converted = converted_component(slot, wu_slot_member(slot->parent, name));
    const char *key;
    json_object_foreach (slot->parent->own, key, json) {
        if (wu_equal(key, slot->key)) json_object_set(parts, name, converted);
        else if (!wu_equal(key, name)) json_object_set_new(parts, key, json_deep_copy(json));
    }
    json_object_set_new(parts, name, converted);
    if (wu_slot_origin(slot)) json_object_set_new(parts, slot->key, json_null());
    return parts;
}
