// Describe a type once. A block's data is a plain struct and one table of its fields; reading JSON,
// validation, the state hash, dumps and the reference manual all follow from that table.
//
//     typedef struct { wu_fixed speed; bool open; } door;
//     static const wu_field door_fields[] = {
//         WU_FIELD(door, speed, .initial = "48", .range = {0, 1000}, .help = "How fast it opens."),
//         WU_FIELD(door, open, .help = "Whether it is open."),
//     };
//     static const wu_type door_type = {WU_STRUCT("door", door, door_fields), .help = "A door."};
//
// A member with no field is never read, hashed or saved: keep only what can be worked out again.
#ifndef WINDUP_TYPES_H
#define WINDUP_TYPES_H

#include "windup/basics.h"

typedef struct wu_type wu_type;
typedef struct wu_kind wu_kind;
typedef struct wu_reader wu_reader;
typedef struct wu_node wu_node;
typedef struct wu_registry wu_registry;

// What a placed entity's "turn" does to a field.
typedef enum {
    WU_STAYS,
    WU_TURNS_AS_WAY,  // an offset or a speed, or a list of them
    WU_TURNS_AS_SIZE, // its x and z change places
    WU_TURNS_AS_SIDE, // an enum of five: none, +x, -x, +z, -z
} wu_turning;

typedef struct {
    const char *name;
    size_t offset;
    const wu_type *type;
    const char *initial; // the default, as JSON; without one, the type's own, which is mostly zero
    const char *in_3d;   // the default in a game whose lengths are metres, if that is another
    const char *help, *unit;
    const char *formerly; // its former names, oldest first: "rate pace". Files may still use them.
    const char *at_most;  // of an int: a setting in game.json that it earns a warning for exceeding
    struct {
        double least, most;
    } range;         // of a number, or of each number in a vector or list; {0, 0} allows any
    bool required;   // a file must give it
    bool state;      // the simulation keeps it; files seldom give it
    bool persistent; // a placed entity keeps it when its scene ends, and in saves
    bool uniform;    // of a vector or a pair: one number stands for all of its axes
    bool fitted;     // an object in a map gives it its size (a vector) or its points (a list)
    wu_turning turns;
} wu_field;

struct wu_type {
    const char *name, *help;
    const char *formerly; // as a field's
    const wu_kind *kind;  // how it is read, written and hashed
    size_t size;
    const wu_field *fields; // of a struct
    int field_count;
    const wu_type *item;        // of a list or table
    const char *const *choices; // of an enum, ended by NULL
    const char *family;         // which assets, words or variants it takes
    const char *tag;            // the key that names a variant
    const char *short_for;      // a struct may be given as the value of this one field alone
    // Reports what ranges cannot, such as fields that disagree. Runs after a struct is read well.
    void (*check)(wu_reader *reader, const wu_node *node, void *value);
};

// A file of the game. The pointer stays good while the game is open, so a component may hold it.
typedef struct {
    wu_name path;
    const void *data;
} wu_asset;

// One key of a table, which is a `wu_list` of these, read from a JSON object in the file's order.
typedef struct {
    wu_name key;
    const void *value;
} wu_entry;

// One of a family of registered types, chosen by a key: {"do": "despawn"}.
typedef struct {
    const wu_type *type;
    const void *data;
} wu_variant;

extern const wu_kind wu_struct_kind, wu_list_kind, wu_table_kind, wu_enum_kind, wu_variant_kind,
    wu_asset_field_kind, wu_word_kind, wu_word_set_kind, wu_declaration_kind, wu_mention_kind;

extern const wu_type wu_bool_type, wu_int_type, wu_fixed_type, wu_number_type, wu_vec_type,
    wu_float_type, wu_pair_type, wu_color_type, wu_name_type, wu_entity_type;
extern const wu_type wu_triple_type; // three floats; with a z of 0 it is written as a pair is
extern const wu_type wu_vec_list_type, wu_int_list_type, wu_name_list_type;

// clang-format off
#define WU_TYPE_OF(value) _Generic((value), \
    bool: &wu_bool_type, int32_t: &wu_int_type, wu_fixed: &wu_fixed_type, \
    double: &wu_number_type, wu_vec: &wu_vec_type, wu_color: &wu_color_type, \
    float: &wu_float_type, wu_pair: &wu_pair_type, \
    wu_name: &wu_name_type, wu_entity: &wu_entity_type)

// A field whose type follows from the member's, and one whose type is given.
#define WU_FIELD(owner, member, ...) \
    WU_FIELD_OF(owner, member, WU_TYPE_OF(((owner *)0)->member), __VA_ARGS__)
#define WU_FIELD_OF(owner, member, its_type, ...) \
    {.name = #member, .offset = offsetof(owner, member), .type = (its_type), __VA_ARGS__}

// The first members of a `wu_type`, with the C type that holds each.
#define WU_STRUCT(its_name, c_type, its_fields) \
    .name = (its_name), .kind = &wu_struct_kind, .size = sizeof(c_type), \
    .fields = (its_fields), .field_count = WU_COUNT(its_fields)
#define WU_LIST(its_item) .kind = &wu_list_kind, .size = sizeof(wu_list), .item = (its_item)
#define WU_TABLE(its_item) .kind = &wu_table_kind, .size = sizeof(wu_list), .item = (its_item)
#define WU_ENUM(...) .kind = &wu_enum_kind, .size = sizeof(int32_t), \
    .choices = (const char *const[]){__VA_ARGS__, NULL}
#define WU_ASSET(its_family) \
    .kind = &wu_asset_field_kind, .size = sizeof(const wu_asset *), .family = (its_family)
#define WU_VARIANT(its_family, its_tag) \
    .kind = &wu_variant_kind, .size = sizeof(wu_variant), .family = (its_family), .tag = (its_tag)
// One of the words that game.json declares, as its index; and any of them, as one bit each.
#define WU_WORD(its_family) .kind = &wu_word_kind, .size = sizeof(int32_t), .family = (its_family)
#define WU_WORD_SET(its_family) \
    .kind = &wu_word_set_kind, .size = sizeof(uint32_t), .family = (its_family)
// A name that this field brings into being, and one that some other field should have declared.
#define WU_DECLARATION(its_family) \
    .kind = &wu_declaration_kind, .size = sizeof(wu_name), .family = (its_family)
#define WU_MENTION(its_family) \
    .kind = &wu_mention_kind, .size = sizeof(wu_name), .family = (its_family)
// clang-format on

#endif
