#include "data/schema.h"

#include "data/former_names.h"

#include <stdlib.h>

void wu_schema_free(wu_schema *schema) {
    json_decref(schema->definitions);
    free(schema->structs.items);
    free((void *)schema->types.items);
    *schema = (wu_schema){0};
}

// A kind that passes on another type's schema is edited as that type.
static json_t *marked(wu_schema *schema, json_t *json, const wu_type *type) {
    if (!schema->keeps_types || json_object_get(json, "x-type")) return json;
    json_object_set_new(json, "x-type", json_integer(schema->types.count));
    *WU_PUSH(&schema->types) = type;
    return json;
}

static json_t *plain_schema(wu_schema *schema, const wu_type *type) {
    const wu_kind *kind = type->kind;
    if (schema->keeps_types && kind->forms) {
        json_t *forms = json_array();
        for (int i = 0; kind->forms[i]; i++)
            json_array_append_new(forms, wu_schema_of(schema, kind->forms[i]));
        return json_pack("{ssso}", "title", "value", "anyOf", forms);
    }
    if (kind->schema) return kind->schema(schema, type);
    json_t *json = kind->fixed_schema ? json_loads(kind->fixed_schema, 0, NULL) : NULL;
    return json ? json : json_pack("{ss}", "title", kind->looks);
}

json_t *wu_schema_of(wu_schema *schema, const wu_type *type) {
    return marked(schema, plain_schema(schema, type), type);
}

json_t *wu_schema_follow(const wu_schema *schema, json_t *json) {
    const char *reference = json_string_value(json_object_get(json, "$ref"));
    return reference ? json_object_get(schema->definitions, reference + strlen(WU_DEFINITIONS))
                     : json;
}

static const char *title_of(json_t *json) {
    return json_string_value(json_object_get(json, "title"));
}

static json_t *reference_to(const char *key, const char *title) {
    return json_pack("{soss}", "$ref", json_sprintf(WU_DEFINITIONS "%s", key), "title", title);
}

json_t *wu_number_schema(wu_schema *schema, const wu_type *type) {
    bool whole = type == &wu_int_type;
    json_t *json = json_pack("{ssss}", "title", whole ? "integer" : "number", "type",
                             whole ? "integer" : "number");
    const wu_field *field = schema->field;
    if (field && field->range.least < field->range.most)
        json_object_update_new(json,
                               json_pack("{soso}", "minimum", wu_json_number(field->range.least),
                                         "maximum", wu_json_number(field->range.most)));
    int axes = wu_count_axes(type);
    if (!axes) return json;
    json_t *sort =
        field && field->uniform ? json_pack("[ss]", "array", "number") : json_string("array");
    return json_pack("{sssososisi}", "title", axes == 3 ? "vector" : "pair", "type", sort, "items",
                     json, "minItems", 2, "maxItems", axes);
}

json_t *wu_list_schema(wu_schema *schema, const wu_type *type) {
    json_t *item = wu_schema_of(schema, type->item);
    return json_pack("{sossso}", "title", json_sprintf("list of %s", title_of(item)), "type",
                     "array", "items", item);
}

json_t *wu_table_schema(wu_schema *schema, const wu_type *type) {
    json_t *item = wu_schema_of(schema, type->item);
    return json_pack("{sosss{s{}}so}", "title", json_sprintf("%s by name", title_of(item)), "type",
                     "object", "properties", "note", "additionalProperties", item);
}

static json_t *words_of(const wu_schema *schema, const wu_type *type) {
    json_t *words = json_array();
    const wu_registered *entry;
    for (int i = 0; type->choices && type->choices[i]; i++)
        json_array_append_new(words, json_string(type->choices[i]));
    for (int i = 0; !type->choices && (entry = wu_next(schema->registry, type->family, &i));)
        json_array_append_new(words, json_string(entry->name));
    return words;
}

json_t *wu_word_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{ssssso}", "title", type->choices ? "choice" : type->family, "type", "string",
                     "enum", words_of(schema, type));
}

json_t *wu_word_set_schema(wu_schema *schema, const wu_type *type) {
    json_t *word = wu_word_schema(schema, type);
    return json_pack("{sos[o{sssO}]}", "title", json_sprintf("list of %s", type->family), "anyOf",
                     word, "type", "array", "items", word);
}

json_t *wu_name_schema(wu_schema *schema, const wu_type *type) {
    json_t *json =
        json_pack("{sos[ss]}", "title",
                  type->family ? json_sprintf("%s name", type->family) : json_string("text"),
                  "type", "string", "null");
    if (type->kind == &wu_mention_kind)
        json_object_set_new(json, "examples", words_of(schema, type));
    return json;
}

json_t *wu_path_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{sos[ss]}", "title",
                     json_sprintf("%s file", type->family ? type->family : "any"), "type", "string",
                     "null");
}

// In draft 7 nothing counts beside "$ref", so a reference that needs company is wrapped.
static json_t *field_schema(wu_schema *schema, const wu_field *field) {
    const wu_field *outer = schema->field;
    schema->field = field;
    json_t *json = wu_schema_of(schema, field->type);
    schema->field = outer;
    if (json_object_get(json, "$ref"))
        json = json_pack("{sOs[o]}", "title", json_object_get(json, "title"), "allOf", json);
    json_object_update_new(
        json, json_pack("{ss*so*ss*so*}", "description", field->help, "default",
                        field->initial ? json_loads(field->initial, JSON_DECODE_ANY, NULL) : NULL,
                        "x-unit", field->unit, "x-state", field->state ? json_true() : NULL));
    if (field->in_3d)
        json_object_set_new(json, "x-default-in-3d",
                            json_loads(field->in_3d, JSON_DECODE_ANY, NULL));
    return json;
}

static void define_struct(wu_schema *schema, const char *key, const wu_type *type,
                          const char *tag) {
    json_t *properties = json_object(), *required = json_array();
    json_t *json = json_pack("{ssss*sssososb}", "title", type->name, "description", type->help,
                             "type", "object", "properties", properties, "required", required,
                             "additionalProperties", false);
    // It is entered before its fields are, since they may lead back to it.
    json_object_set_new(schema->definitions, key, marked(schema, json, type));
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        json_t *property = field_schema(schema, field);
        json_object_set_new(properties, field->name, property);
        if (field->required && !field->formerly)
            json_array_append_new(required, json_string(field->name));
        for (wu_former each = {field->formerly}; wu_next_former(&each);)
            if (!wu_equal(each.name, field->name))
                json_object_set_new(properties, each.name,
                                    json_pack("{so}", "deprecationMessage",
                                              json_sprintf("Now called \"%s\".", field->name)));
        if (!wu_equal(field->name, type->short_for)) continue;
        json_object_del(json, "type");
        json_object_update_new(json, json_pack("{s{ss}sOss}", "if", "type", "object", "else",
                                               property, "x-short-for", field->name));
    }
    json_object_set_new(properties, "note",
                        json_pack("{ss}", "description", "For people; Windup passes over it."));
    if (tag) json_object_set_new(properties, tag, json_object());
}

json_t *wu_struct_schema(wu_schema *schema, const wu_type *type) {
    for (int i = 0; i < schema->structs.count; i++)
        if (schema->structs.items[i].item == type)
            return reference_to(schema->structs.items[i].name, type->name);
    wu_arena *arena = &schema->registry->arena;
    char *key = wu_arena_format(arena, "%s", type->name);
    for (char *space; (space = strchr(key, ' '));) *space = '_';
    while (json_object_get(schema->definitions, key)) key = wu_arena_format(arena, "%s_", key);
    *WU_PUSH(&schema->structs) = (wu_registered){NULL, key, type};
    define_struct(schema, key, type, NULL);
    return reference_to(key, type->name);
}

json_t *wu_schema_of_block(wu_schema *schema, const char *family, const wu_type *type,
                           const char *tag) {
    const char *key = wu_arena_format(&schema->registry->arena, "%s.%s", family, type->name);
    if (json_object_get(schema->definitions, key)) return reference_to(key, type->name);
    if (type->kind == &wu_struct_kind) {
        define_struct(schema, key, type, tag);
    } else {
        json_t *json = wu_schema_of(schema, type);
        json_object_update_new(json, json_pack("{ss*}", "description", type->help));
        json_object_set_new(schema->definitions, key, json);
    }
    return reference_to(key, type->name);
}

json_t *wu_variant_schema(wu_schema *schema, const wu_type *type) {
    if (json_object_get(schema->definitions, type->family))
        return reference_to(type->family, type->family);
    json_t *names = json_array(), *helps = json_array(), *cases = json_array();
    json_object_set_new(schema->definitions, type->family,
                        json_pack("{sssss[s]s{s{soso}}so}", "title", type->family, "type", "object",
                                  "required", type->tag, "properties", type->tag, "enum", names,
                                  "enumDescriptions", helps, "allOf", cases));
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(schema->registry, type->family, &i));) {
        const wu_type *block = entry->item;
        json_array_append_new(names, json_string(block->name));
        json_array_append_new(helps, json_string(block->help ? block->help : ""));
        json_array_append_new(
            cases, json_pack("{s{s[s]s{s{ss}}}so}", "if", "required", type->tag, "properties",
                             type->tag, "const", block->name, "then",
                             wu_schema_of_block(schema, type->family, block, type->tag)));
    }
    return reference_to(type->family, type->family);
}
