// The former names of types and fields. A `formerly` holds them oldest first, with spaces between,
// and may be NULL. It holds the present name too if that has been given back.
#ifndef WU_DATA_FORMER_NAMES_H
#define WU_DATA_FORMER_NAMES_H

#include "data/document.h"
#include "data/registry.h"

// for (wu_former each = {field->formerly}; wu_next_former(&each);) puts(each.name);
typedef struct {
    const char *rest;
    char name[64];
} wu_former;

bool wu_next_former(wu_former *each);
bool wu_was_called(const char *formerly, const char *name);

// What the state hash knows a type or a field by.
const char *wu_oldest_name(wu_registry *registry, const char *name, const char *formerly);
uint64_t wu_hash_oldest_name(const char *name, const char *formerly);

// By its present or a former name; NULL if there is none.
const wu_type *wu_type_named(const wu_registry *registry, const char *family, const char *name);
// The key under which an object has a field; NULL if it has not, or is no object.
const char *wu_key_of_field(const json_t *object, const wu_field *field);

// Reads a name, or a list of them, into a `wu_name` that can be a `formerly`.
extern const wu_type wu_formerly_type;

#endif
