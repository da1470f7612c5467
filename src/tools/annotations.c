// Annotations for the Lua language server: each component as a field of entities, and each action
// and condition as a method.
#include "tools/describe.h"

static bool is_lua_name(const char *name) {
    static const char keywords[] =
        " and break do else elseif end false for function goto if in local nil not or repeat return then true until while ";
    char spaced[80];
    snprintf(spaced, sizeof spaced, " %s ", name);
    return !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] &&
           !strchr("0123456789", name[0]) && !strstr(keywords, spaced);
}

// `given`: as an argument, where a table will do for a vector and an entity for its name.
static void write_type(wu_buffer *text, json_t *field, bool given) {
    const char *title = wu_schema_text(field, "title"), *type = wu_schema_text(field, "type");
    json_t *choices = json_object_get(field, "enum");
    if (wu_equal(title, "vector") || wu_equal(title, "pair"))
        wu_buffer_format(text, given ? "Place" : "Vec|number[]");
    else if (wu_equal(title, "entity")) wu_buffer_format(text, "Entity?");
    else if (wu_equal(title, "target")) wu_buffer_format(text, "string|Entity");
    else if (json_array_size(choices))
        for (size_t i = 0; i < json_array_size(choices); i++)
            wu_buffer_format(text, "%s\"%s\"", i ? "|" : "",
                             json_string_value(json_array_get(choices, i)));
    else if (wu_equal(type, "array")) wu_buffer_format(text, "any[]");
    else if (wu_equal(type, "object")) wu_buffer_format(text, "table");
    else if (wu_equal(type, "integer") || wu_equal(type, "number") || wu_equal(type, "boolean") ||
             wu_equal(type, "string"))
        wu_buffer_format(text, "%s", type);
    else if (wu_equal(json_string_value(json_array_get(json_object_get(field, "type"), 1)), "null"))
        wu_buffer_format(text, "string");
    else wu_buffer_format(text, "any");
}

static void write_class(wu_buffer *text, const char *key, json_t *block, bool given) {
    wu_buffer_format(text, "\n---%s\n---@class %s\n", wu_schema_text(block, "description"), key);
    const char *name;
    json_t *field;
    json_object_foreach (json_object_get(block, "properties"), name, field) {
        if (!wu_is_field_schema(field)) continue;
        wu_buffer_format(text, is_lua_name(name) ? "---@field %s%s " : "---@field [\"%s\"]%s ",
                         name, given ? "?" : "");
        write_type(text, field, given);
        wu_buffer_format(text, " # %s\n", wu_schema_text(field, "description"));
    }
    if (!json_object_get(block, "properties")) wu_buffer_format(text, "---@field [string] any\n");
}

// The field that may come before the table: the first that is required, or else the first of all.
static const char *leading_field(json_t *block) {
    const char *name = json_string_value(json_array_get(json_object_get(block, "required"), 0));
    if (!name) name = json_string_value(json_object_get(block, "x-short-for"));
    return name ? name
                : json_object_iter_key(json_object_iter(json_object_get(block, "properties")));
}

static void write_method(wu_buffer *text, const char *key, json_t *block, bool is_condition) {
    const char *leading = leading_field(block);
    json_t *field = leading ? json_object_get(json_object_get(block, "properties"), leading) : NULL;
    wu_buffer_format(text, "\n---%s\n", wu_schema_text(block, "description"));
    if (wu_is_field_schema(field)) {
        leading = is_lua_name(leading) && !wu_equal(leading, "fields") ? leading : "first";
        wu_buffer_format(text, "---@param %s? ", leading);
        write_type(text, field, true);
        wu_buffer_format(text, "|%s # %s\n", key, wu_schema_text(field, "description"));
    }
    wu_buffer_format(text, "---@param fields? %s\n%sfunction Entity:%s(%s%sfields) end\n", key,
                     is_condition ? "---@return boolean\n" : "", strchr(key, '.') + 1,
                     wu_is_field_schema(field) ? leading : "",
                     wu_is_field_schema(field) ? ", " : "");
}

static const char *name_in(const char *key, const char *family) {
    size_t length = strlen(family);
    return strncmp(key, family, length) == 0 && key[length] == '.' ? key + length + 1 : NULL;
}

// A member that is written by hand wins over a component, that over an action, and that over a
// condition, as they do in the running game.
static bool claim(json_t *taken, const char *name) {
    if (!name || !is_lua_name(name) || json_object_get(taken, name)) return false;
    json_object_set_new(taken, name, json_true());
    char method[100], field[100];
    snprintf(method, sizeof method, "function Entity:%s(", name);
    snprintf(field, sizeof field, "---@field %s ", name);
    const char *fixed = wu_embedded_file(wu_lua_annotations, "api.d.lua")->bytes;
    const char *members = strstr(fixed, "---@class Entity\n"), *found = strstr(members, field);
    for (const wu_embedded *file = wu_lua_annotations; file->path; file++)
        if (strstr(file->bytes, method)) return false;
    return !found || found > strstr(members, "local Entity");
}

void wu_write_annotations(wu_buffer *text, const wu_schema *schema) {
    json_t *taken = json_object(), *block;
    const char *key;
    wu_buffer_format(text, "---@meta\n-- Generated by `windup describe`.\n\n---@class Entity\n");
    json_object_foreach (schema->definitions, key, block)
        if (claim(taken, name_in(key, "component")))
            wu_buffer_format(text, "---@field %s %s # %s\n", name_in(key, "component"), key,
                             wu_schema_text(block, "description"));
    wu_buffer_format(text, "local Entity = {}\n");
    json_object_foreach (schema->definitions, key, block)
        if (claim(taken, name_in(key, "action"))) write_method(text, key, block, false);
    json_object_foreach (schema->definitions, key, block)
        if (claim(taken, name_in(key, "condition"))) write_method(text, key, block, true);
    json_object_foreach (schema->definitions, key, block)
        if (name_in(key, "component") || name_in(key, "action") || name_in(key, "condition"))
            write_class(text, key, block, !name_in(key, "component"));
    json_decref(taken);
}
