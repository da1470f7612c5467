// The visitors over described types. A kind of value (number, colour, list, ...) is one `wu_kind`
// that says how to read, write, hash and name it, so a new kind is written in one place.
#ifndef WU_DATA_KIND_H
#define WU_DATA_KIND_H

#include "data/document.h"
#include "data/registry.h"

struct wu_reader {
    wu_registry *registry;
    wu_arena *arena; // lists and variants are kept here
    wu_problems *problems;
    struct wu_catalogue *catalogue; // loads the assets that fields name
    const wu_field *field;          // the one being read, if any
    // Only when a running game is carried over: whom the numbers that wu_write gave stand for.
    const struct wu_entity_numbers *entities;
    const json_t
        *amendment; // an object that lies over an inherited value, and may leave out any key
};

typedef struct wu_schema wu_schema;
typedef struct wu_renaming wu_renaming;
typedef struct wu_entity_numbers {
    void *context;
    wu_entity (*entity_for)(void *context, uint32_t number);
} wu_entity_numbers;

struct wu_kind {
    // Lays the node over `value`. Reports all that is wrong with it before it returns false.
    bool (*read)(wu_reader *reader, const wu_node *node, const wu_type *type, void *value);
    json_t *(*write)(wu_registry *registry, const wu_type *type, const void *value);
    // Optional: without it, what `write` gives is hashed.
    uint64_t (*hash)(wu_registry *registry, const wu_type *type, const void *value);
    const char *looks; // for messages: "a colour such as \"#ff8800\""
    // Its JSON Schema (see schema.h), made or as text. With neither, editors accept any value.
    json_t *(*schema)(wu_schema *schema, const wu_type *type);
    const char *fixed_schema;
    // Optional, for a kind that reads an object's members one by one, and takes null to remove one:
    // those that are worth saving. Without it, a save has all that `write` gives.
    json_t *(*keep)(wu_registry *registry, const wu_type *type, const void *value);
    // Optional, and quicker than `hash`, for seeing that a value has changed. It may depend on
    // addresses, so it holds for one run only.
    uint64_t (*stamp)(const void *value);
    // Optional, where its schema says too little for the editor: the plainer types as which it may
    // be written, ended by NULL.
    const wu_type *const *forms;
    // Optional, if it writes the names of flags, fields or assets in a way of its own: a new
    // reference to the JSON in the names of another time. See renaming.h.
    json_t *(*rename)(const wu_renaming *how, const wu_type *type, json_t *json);
    bool appends; // it is a list whose items come after the inherited ones
};

#define WU_FORMS(...)                                                                              \
    .forms = (const wu_type *const[]) {                                                            \
        __VA_ARGS__, NULL                                                                          \
    }

// A struct keeps the values that the node does not name, which is how overrides work.
bool wu_read(wu_reader *reader, const wu_node *node, const wu_type *type, void *value);
bool wu_read_field(wu_reader *reader, const wu_node *node, const wu_field *field, void *value);

// A struct's fields that are at their defaults are neither written nor hashed.
json_t *wu_write(wu_registry *registry, const wu_type *type, const void *value);
uint64_t wu_hash(wu_registry *registry, const wu_type *type, const void *value);

// A value with every default. It belongs to the registry.
const void *wu_initial(wu_registry *registry, const wu_type *type);
// A copy of that in the reader's arena.
void *wu_fresh(wu_reader *reader, const wu_type *type);

// By its present or former name; NULL if there is none.
const wu_field *wu_field_named(const wu_type *type, const char *name);
// The same, with an error at `place` if there is none.
const wu_field *wu_expect_field(wu_reader *reader, wu_place place, const wu_type *type,
                                const char *name);
// The registered type of this family with that present or former name, or else an error.
const wu_type *wu_expect_type(wu_reader *reader, wu_place place, const char *family,
                              const char *name);

// A `wu_variant` whose type depends on other fields, so that the struct's `check` must read it.
extern const wu_type wu_dependent_type;

// 2 or 3 for a type of vector, and 0 for any other.
int wu_count_axes(const wu_type *type);

// Helpers for kinds. A name is written and hashed as its text.
bool wu_read_number(wu_reader *reader, const wu_node *node, double limit, double *number);
json_t *wu_write_name(wu_registry *registry, const wu_type *type, const void *value);
uint64_t wu_hash_name(wu_registry *registry, const wu_type *type, const void *value);
// Reads a list whose items come after those that `list` has.
bool wu_read_appending(wu_reader *reader, const wu_node *node, const wu_type *type, wu_list *list);
// A list that is always read in that way.
extern const wu_kind wu_growing_list_kind;
// Reads a struct's fields from an object that may also have the key `other_key`.
bool wu_read_struct(wu_reader *reader, const wu_node *node, const wu_type *type, void *value,
                    const char *other_key);

// A node's place, which outlasts the load.
wu_place wu_kept_place(wu_reader *reader, const wu_node *node);

// Reports that the node is not what the type looks like. Returns false.
bool wu_wrong_type(wu_reader *reader, const wu_node *node, const wu_type *type);

// "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
bool wu_parse_color(const char *text, wu_color *color);

#endif
