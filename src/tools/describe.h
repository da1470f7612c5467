// What is generated from a project's descriptions, its own types included.
#ifndef WU_TOOLS_DESCRIBE_H
#define WU_TOOLS_DESCRIBE_H

#include "base/embedded.h"
#include "data/schema.h"
#include "play/project.h"

// Defines every kind of file as "file.NAME", and every component, action and condition.
wu_schema wu_describe_project(wu_project *project);

// Whether a key of a struct's "properties" is one of its fields, and no note, tag or former name.
static inline bool wu_is_field_schema(const json_t *property) {
    return json_object_get(property, "title") != NULL;
}

// "" if the schema has no text under that key.
static inline const char *wu_schema_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// The part of the Lua API that is not generated: src/script/*.d.lua.
extern const wu_embedded wu_lua_annotations[];

void wu_write_manual(wu_buffer *text, const wu_schema *schema);
void wu_write_annotations(wu_buffer *text, const wu_schema *schema);

// Writes the schemas, the annotations and the manual to the game's .windup folder, and points the
// settings of VS Code and of the Lua language server at them.
bool wu_set_up_editor(wu_project *project, wu_problems *problems);

#endif
