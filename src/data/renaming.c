#include "data/renaming.h"

#include "base/hash.h"
#include "data/former_names.h"

#include <stdlib.h>

static const char *name_of(const wu_renaming *how, const char *written, const char *name,
                           const char *formerly) {
    if (!how->types_too) return written;
    return how->back ? wu_oldest_name(how->registry, name, formerly) : name;
}

// What was renamed wins over a leftover that has the same name.
static void put(json_t *object, const char *old_key, const char *key, json_t *value) {
    if (wu_equal(key, old_key) && json_object_get(object, key)) json_decref(value);
    else json_object_set_new_nocheck(object, key, value);
}

json_t *wu_renamed_table(const wu_renaming *how, wu_key_renamer *rename_key, const wu_type *item,
                         json_t *json) {
    if (!json_is_object(json)) return wu_renamed(how, NULL, json);
    json_t *made = json_object(), *value;
    const char *key;
    json_object_foreach (json, key, value)
        put(made, key, rename_key(how, key), wu_renamed(how, item, value));
    return made;
}

json_t *wu_renamed_components(const wu_renaming *how, json_t *json) {
    if (!json_is_object(json)) return wu_renamed(how, NULL, json);
    json_t *made = json_object(), *value;
    const char *key;
    json_object_foreach (json, key, value) {
        const wu_type *type = wu_type_named(how->registry, "component", key);
        put(made, key, type ? name_of(how, key, type->name, type->formerly) : key,
            wu_renamed(how, type, value));
    }
    return made;
}

static json_t *renamed_struct(const wu_renaming *how, const wu_type *type, json_t *json) {
    if (!json_is_object(json)) {
        const wu_field *only = wu_field_named(type, type->short_for);
        return wu_renamed(how, only ? only->type : NULL, json);
    }
    json_t *made = json_object(), *value;
    const char *key;
    json_object_foreach (json, key, value) {
        const wu_field *field = wu_field_named(type, key);
        put(made, key, field ? name_of(how, key, field->name, field->formerly) : key,
            wu_renamed(how, field ? field->type : NULL, value));
    }
    return made;
}

static json_t *renamed_variant(const wu_renaming *how, const wu_type *type, json_t *json) {
    const char *tag = json_string_value(json_object_get(json, type->tag));
    const wu_type *chosen = tag ? wu_type_named(how->registry, type->family, tag) : NULL;
    if (!chosen) return wu_renamed(how, NULL, json);
    json_t *made = renamed_struct(how, chosen, json);
    json_object_set_new(made, type->tag,
                        json_string(name_of(how, tag, chosen->name, chosen->formerly)));
    return made;
}

static const char *plain_key(const wu_renaming *how, const char *key) {
    return wu_renamed_text(how, WU_PLAIN_TEXT, key);
}

const char *wu_renamed_flag(const wu_renaming *how, const char *name) {
    return wu_renamed_text(how, WU_FLAG_NAME, name);
}

json_t *wu_renamed(const wu_renaming *how, const wu_type *type, json_t *json) {
    if (!json_is_string(json) && !json_is_array(json) && !json_is_object(json))
        return json_incref(json);
    const wu_kind *kind = type ? type->kind : NULL;
    if (kind && kind->rename) return kind->rename(how, type, json);
    if (kind == &wu_struct_kind) return renamed_struct(how, type, json);
    if (kind == &wu_variant_kind) return renamed_variant(how, type, json);
    bool has_flags = wu_text_sort_of(type) == WU_FLAG_NAME;
    if (json_is_object(json))
        return wu_renamed_table(how, has_flags ? wu_renamed_flag : plain_key,
                                kind == &wu_table_kind ? type->item : NULL, json);
    if (json_is_string(json))
        return json_string_nocheck(
            wu_renamed_text(how, wu_text_sort_of(type), json_string_value(json)));
    json_t *made = json_array();
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_append_new(made,
                              wu_renamed(how, type ? type->item : NULL, json_array_get(json, i)));
    return made;
}

json_t *wu_rename_part(const wu_renaming *how, const wu_type *type, json_t *json) {
    const char *text = json_string_value(json);
    return text ? json_string_nocheck(wu_renamed_part(how, text)) : json_incref(json);
}

uint64_t wu_hash_as_oldest(wu_registry *registry, const wu_type *type, json_t *json) {
    if (registry->has_former_names) {
        wu_renaming how = wu_renaming_to_oldest(registry);
        json_t *oldest = wu_renamed(&how, type, json);
        json_decref(json);
        json = oldest;
    }
    wu_buffer text = {0};
    wu_json_write(&text, json, 0);
    uint64_t hash = wu_hash_bytes(text.bytes, text.length);
    free(text.bytes);
    json_decref(json);
    return hash;
}
