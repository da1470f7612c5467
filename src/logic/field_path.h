// "body.velocity.x": a field of a component, found once at load so that a tick only adds an offset.
#ifndef WU_LOGIC_FIELD_PATH_H
#define WU_LOGIC_FIELD_PATH_H

#include "data/kind.h"
#include "world/world.h"

typedef struct {
    wu_name text;
    const wu_component *component;
    wu_field field; // its type and offset are those of the axis, if the path names one
} wu_field_path;

extern const wu_type wu_field_path_type;

bool wu_find_field(wu_reader *reader, wu_place place, const char *text, wu_field_path *path);

// NULL if the entity is gone or lacks the component.
void *wu_field_in(const wu_world *world, wu_entity entity, const wu_field_path *path);
// Call it after writing there.
void wu_field_changed(wu_world *world, wu_entity entity, const wu_field_path *path);

// Any type of number, through a double, which holds each of them exactly.
bool wu_is_number(const wu_type *type);
double wu_load_number(const wu_type *type, const void *value);
// Keeps it within the field's range.
void wu_store_number(const wu_field *field, void *value, double number);

#endif
