// A mould describes a plain struct that a loader has made, pointers and all, so that an archive can
// hold it. What is stored is values under their fields' names: a later release passes over a field
// that it has dropped, and finds zero in one that it has added. So a field keeps its name and its
// sort for good, and an enum only grows at its end.
//
// What is read has every number in its range and every array as long as it should be. A mould's
// `check` sees to the rest, so that no archive can make the engine read out of bounds.
#ifndef WU_ASSETS_ARCHIVE_MOULD_H
#define WU_ASSETS_ARCHIVE_MOULD_H

#include "data/kind.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Archives hold their numbers with the low byte first."
#endif

typedef struct wu_mould wu_mould;

// Archives hold these numbers.
typedef enum {
    // A member of these sorts is as many numbers as fill it.
    WU_BYTES,
    WU_BOOLS,
    WU_INTS,
    WU_UINTS,
    WU_LONGS,
    WU_ULONGS,
    WU_FLOATS,
    WU_DOUBLES,
    WU_NUMBER_SORTS,
    WU_A_NAME = WU_NUMBER_SORTS,
    WU_A_TEXT,
    WU_A_PATH, // of one of the game's files, as wu_file_of gives it
    WU_A_STRUCT,
    WU_A_POINTER,  // to one struct or an array; what several point to is stored once
    WU_A_VALUE,    // of a described type
    WU_NEVER_MADE, // it is zero in all that is stored
} wu_mould_sort;

typedef struct {
    const char *name;
    size_t offset, size;
    wu_mould_sort sort;
    const wu_mould *mould; // of a struct, or of what a pointer points to
    const wu_type *type;   // of a value
    // An array's length is the int at this offset less one, or else what `length` gives, or 1.
    size_t count_at;
    int64_t (*length)(const void *owner);
    bool optional; // a pointer, name or text may be NULL
    struct {
        double least, most;
    } range; // {0, 0} allows any finite number
} wu_mould_field;

struct wu_mould {
    const char *name;
    size_t size;
    const wu_mould_field *fields;
    int field_count;
    // Optional: what is wrong with a value whose fields are each sound, or NULL.
    const char *(*check)(const void *value);
    // Optional: the family of assets whose data starts with one of these. A pointer to such data
    // is stored as the asset's key.
    const char *family;
};

enum { WU_MOST_MOULD_FIELDS = 48 };

// clang-format off
#define WU_MOULD(its_name, c_type, its_fields) \
    .name = (its_name), .size = sizeof(c_type), .fields = (its_fields), \
    .field_count = WU_COUNT(its_fields)
// A member and its sort, and then any more of a wu_mould_field.
#define WU_MEMBER(owner, member, ...) \
    {.name = #member, .offset = offsetof(owner, member), .size = sizeof(((owner *)0)->member), \
     .sort = __VA_ARGS__}
#define WU_POINTER(owner, member, ...) \
    {.name = #member, .offset = offsetof(owner, member), .size = sizeof(void *), \
     .sort = WU_A_POINTER, .mould = __VA_ARGS__}
// Two fields: the count and the pointer.
#define WU_COUNTED(owner, member, count, ...) \
    WU_MEMBER(owner, count, WU_INTS), \
    WU_POINTER(owner, member, __VA_ARGS__, .count_at = offsetof(owner, count) + 1)
// clang-format on

// For arrays of bare numbers.
extern const wu_mould wu_int_mould, wu_uint_mould, wu_float_mould;
extern const wu_mould wu_place_mould, wu_image_mould, wu_sheet_mould, wu_model_mould, wu_map_mould;

// NULL, or why it cannot be stored.
const char *wu_write_moulded(struct wu_catalogue *catalogue, const wu_mould *mould,
                             const void *value, wu_buffer *stored);
// Fills in a zeroed value. Gives NULL, or what is wrong. The bytes must be aligned for any type and
// last as long as the reader's arena, since the value points into them.
const char *wu_read_moulded(wu_reader *reader, const wu_mould *mould, wu_bytes stored, void *value);

#endif
