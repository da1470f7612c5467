#include "assets/archive/stored.h"

#define LARGEST_FLOAT 2e30 // an empty extent is within this

static const wu_mould_field int_fields[] = {{"value", 0, sizeof(int32_t), WU_INTS}};
static const wu_mould_field uint_fields[] = {{"value", 0, sizeof(uint32_t), WU_UINTS}};
static const wu_mould_field float_fields[] = {
    {"value", 0, sizeof(float), WU_FLOATS, .range = {-1e13, 1e13}}};
const wu_mould wu_int_mould = {WU_MOULD("number", int32_t, int_fields)};
const wu_mould wu_uint_mould = {WU_MOULD("number", uint32_t, uint_fields)};
const wu_mould wu_float_mould = {WU_MOULD("number", float, float_fields)};

static const wu_mould_field place_fields[] = {
    WU_MEMBER(wu_place, path, WU_A_PATH, .optional = true),
    WU_MEMBER(wu_place, line, WU_INTS, .range = {0, 1e9}),
    WU_MEMBER(wu_place, column, WU_INTS, .range = {0, 1e9}),
};
const wu_mould wu_place_mould = {WU_MOULD("place", wu_place, place_fields)};

int64_t wu_length_of_field(const wu_mould_field *field, const void *owner) {
    if (field->count_at) return *(const int *)((const char *)owner + field->count_at - 1);
    return field->length ? field->length(owner) : 1;
}

bool wu_is_flat(const wu_mould *mould) {
    for (int i = 0; i < mould->field_count; i++)
        if (mould->fields[i].sort >= WU_NUMBER_SORTS) return false;
    return true;
}

// A loop of its own for each type, since every vertex of a game comes through here.
#define RETURN_WHETHER_BETWEEN(type, least, most)                                                  \
    do {                                                                                           \
        bool between = true;                                                                       \
        for (size_t at = 0; at < field->size; at += sizeof(type))                                  \
            for (size_t i = 0; i < count; i++) {                                                   \
                type number = *(const type *)(first + field->offset + at + i * stride);            \
                between &= (number >= (type)(least)) & (number <= (type)(most));                   \
            }                                                                                      \
        return between;                                                                            \
    } while (0)

bool wu_is_in_range(const wu_mould_field *field, const char *first, size_t stride, size_t count) {
    double least = field->range.least, most = field->range.most;
    if (least == 0 && most == 0) {
        if (field->sort == WU_BOOLS) most = 1;
        else if (field->sort >= WU_FLOATS) least = -(most = LARGEST_FLOAT);
        else return true;
    }
    switch (field->sort) {
    case WU_BYTES:
    case WU_BOOLS: RETURN_WHETHER_BETWEEN(uint8_t, least, most);
    case WU_INTS: RETURN_WHETHER_BETWEEN(int32_t, least, most);
    case WU_UINTS: RETURN_WHETHER_BETWEEN(uint32_t, least, most);
    case WU_LONGS: RETURN_WHETHER_BETWEEN(int64_t, least, most);
    case WU_ULONGS: RETURN_WHETHER_BETWEEN(uint64_t, least, most);
    case WU_FLOATS: RETURN_WHETHER_BETWEEN(float, least, most);
    default: RETURN_WHETHER_BETWEEN(double, least, most);
    }
}
