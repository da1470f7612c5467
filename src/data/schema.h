// The visitor that gives a type's JSON Schema (draft 7). The manual and the Lua annotations are
// made from the schema in turn, so a kind of value describes itself only once.
//
// Each schema has a "title" that names the type for people. A field's also has "description",
// "default", and where they apply "x-unit" and "x-state".
#ifndef WU_DATA_SCHEMA_H
#define WU_DATA_SCHEMA_H

#include "data/kind.h"

#define WU_DEFINITIONS "#/definitions/"

// Start with (wu_schema){registry, json_object()}.
struct wu_schema {
    wu_registry *registry;
    json_t *definitions;             // structs by name, blocks as "family.name", and families
    const wu_field *field;           // whose range applies
    WU_ARRAY(wu_registered) structs; // those in `definitions`, with their keys
    // For the editor: each schema's "x-type" is then an index of `types`, and kinds give their
    // forms.
    bool keeps_types;
    WU_ARRAY(const wu_type *) types;
};

void wu_schema_free(wu_schema *schema);

json_t *wu_schema_of(wu_schema *schema, const wu_type *type);

// Defines a registered block, and gives a reference to it. `tag` is the key that names it, if any.
json_t *wu_schema_of_block(wu_schema *schema, const char *family, const wu_type *type,
                           const char *tag);

// The definition that a reference leads to; any other schema as it is.
json_t *wu_schema_follow(const wu_schema *schema, json_t *json);

// For kinds: a number within the field's range; a list of an item; an object of any keys; and one
// of the names registered in a family, which is only a suggestion if `open`.
json_t *wu_number_schema(wu_schema *schema, const wu_type *type);
json_t *wu_list_schema(wu_schema *schema, const wu_type *type);
json_t *wu_table_schema(wu_schema *schema, const wu_type *type);
json_t *wu_struct_schema(wu_schema *schema, const wu_type *type);
json_t *wu_variant_schema(wu_schema *schema, const wu_type *type);
json_t *wu_word_schema(wu_schema *schema, const wu_type *type);
json_t *wu_word_set_schema(wu_schema *schema, const wu_type *type);
json_t *wu_name_schema(wu_schema *schema, const wu_type *type);
json_t *wu_path_schema(wu_schema *schema, const wu_type *type);

#endif
