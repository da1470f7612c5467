#include "logic/field_path.h"

#include "data/renaming.h"
#include "data/schema.h"

#include <math.h>

static bool narrow_to_axis(wu_reader *reader, wu_place place, const char *axis, wu_field *field) {
    bool is_vec = field->type == &wu_vec_type;
    int axes = wu_count_axes(field->type);
    int index = axis[0] && !axis[1] ? axis[0] - 'x' : -1;
    if (index < 0 || index >= axes)
        return wu_error(reader->problems, place, "unknown-key", "\"%s\" has no part \"%s\"; %s",
                        field->name, axis, axes ? "use x or y" : "leave that out");
    field->type = is_vec ? &wu_fixed_type : &wu_float_type;
    field->offset += (size_t)index * field->type->size;
    return true;
}

bool wu_find_field(wu_reader *reader, wu_place place, const char *text, wu_field_path *path) {
    char component[200];
    snprintf(component, sizeof component, "%s", text);
    char *name = strchr(component, '.');
    if (!name)
        return wu_error(reader->problems, place, "unknown-key",
                        "\"%s\" names no field; write component.field, as in \"body.size\"", text);
    *name++ = 0;
    char *axis = strchr(name, '.');
    if (axis) *axis++ = 0;
    const wu_type *type = wu_expect_type(reader, place, "component", component);
    const wu_field *field = type ? wu_expect_field(reader, place, type, name) : NULL;
    if (!field) return false;
    *path = (wu_field_path){wu_intern(reader->registry, text), (const wu_component *)type, *field};
    return !axis || narrow_to_axis(reader, place, axis, &path->field);
}

static bool read_path(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    return text ? wu_find_field(reader, wu_node_place(node), text, value)
                : wu_wrong_type(reader, node, type);
}

static json_t *path_schema(wu_schema *schema, const wu_type *type) {
    json_t *reference = json_pack("{ssss}", "$ref", WU_DEFINITIONS "field", "title", "field");
    if (json_object_get(schema->definitions, "field")) return reference;
    json_t *paths = json_array();
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(schema->registry, "component", &i));) {
        const wu_type *component = entry->item;
        for (int j = 0; j < component->field_count; j++)
            json_array_append_new(
                paths, json_sprintf("%s.%s", component->name, component->fields[j].name));
    }
    json_object_set_new(schema->definitions, "field",
                        json_pack("{ssso}", "type", "string", "examples", paths));
    return reference;
}

static const wu_kind path_kind = {read_path,
                                  wu_write_name,
                                  wu_hash_name,
                                  "a field, such as \"body.velocity.x\"",
                                  .schema = path_schema,
                                  .rename = wu_rename_part};
const wu_type wu_field_path_type = {.kind = &path_kind, .size = sizeof(wu_field_path)};

void *wu_field_in(const wu_world *world, wu_entity entity, const wu_field_path *path) {
    char *data = wu_get(world, entity, path->component);
    return data ? data + path->field.offset : NULL;
}

void wu_field_changed(wu_world *world, wu_entity entity, const wu_field_path *path) {
    if (path->component->changed) path->component->changed(world, entity);
}

bool wu_is_number(const wu_type *type) {
    return type == &wu_int_type || type == &wu_fixed_type || type == &wu_float_type ||
           type == &wu_number_type;
}

double wu_load_number(const wu_type *type, const void *value) {
    if (type == &wu_int_type) return *(const int32_t *)value;
    if (type == &wu_fixed_type) return wu_to_double(*(const wu_fixed *)value);
    return type == &wu_float_type ? *(const float *)value : *(const double *)value;
}

void wu_store_number(const wu_field *field, void *value, double number) {
    const wu_type *type = field->type;
    if (field->range.least < field->range.most)
        number = fmin(fmax(number, field->range.least), field->range.most);
    if (type == &wu_int_type)
        *(int32_t *)value =
            (int32_t)wu_clamp(wu_round(wu_from_double(number)), -INT32_MAX, INT32_MAX);
    else if (type == &wu_fixed_type) *(wu_fixed *)value = wu_from_double(number);
    else if (type == &wu_float_type) *(float *)value = (float)fmin(fmax(number, -1e30), 1e30);
    else *(double *)value = number;
}
