// How a moulded value lies in bytes, for the writer and the reader. A number is seven bits to a
// byte, from the lowest. First comes the table of names: their count, and each with a zero after
// it. Zeros pad that to a multiple of 8. Then comes one value, which starts with one of these tags.
#ifndef WU_ASSETS_ARCHIVE_STORED_H
#define WU_ASSETS_ARCHIVE_STORED_H

#include "assets/archive/mould.h"

enum {
    WU_TAG_NUMBERS, // their sort, their size in bytes, and those bytes
    WU_TAG_NAME,    // its place in the table
    WU_TAG_RECORD,  // a count, and that many pairs of a name and a value; zeros are left out
    WU_TAG_LIST,    // a count, and that many records
    // A list of records that are all numbers: the counts of rows and columns; each column's name,
    // sort and size in bytes; zeros up to a multiple of 8; and the rows.
    WU_TAG_ROWS,
    WU_TAG_AGAIN, // the offset of an earlier list or rows, from the start of the first value
    WU_TAG_ASSET, // the name that is its key
};

enum { WU_STORED_ALIGNMENT = 8 };

int64_t wu_length_of_field(const wu_mould_field *field, const void *owner);
// Whether it has nothing but numbers.
bool wu_is_flat(const wu_mould *mould);

static inline const void *wu_pointer_at(const void *member) {
    const void *pointer;
    memcpy((void *)&pointer, member, sizeof pointer);
    return pointer;
}

// Whether the field's numbers are in their range, in each of `count` structs that are `stride`
// apart.
bool wu_is_in_range(const wu_mould_field *field, const char *first, size_t stride, size_t count);

#endif
