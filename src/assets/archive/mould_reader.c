#include "assets/archive/stored.h"

#include "assets/catalogue.h"
#include "data/packed.h"

#include <stdlib.h>

enum { DEEPEST = 32, MOST_BYTES = 1 << 30 };

typedef struct {
    size_t offset, count;
    const wu_mould *mould;
    const void *items; // NULL until it has been read
} array;

typedef struct {
    wu_reader *reader;
    const char *start, *at, *end;
    const char **names;
    size_t name_count, allocated;
    WU_ARRAY(array) arrays; // by rising offset
    const char *fault;
} source;

// After the first fault there is nothing more to read, so every loop ends.
static bool fail(source *from, const char *fault) {
    if (!from->fault) from->fault = fault;
    from->at = from->end;
    return false;
}

static size_t take(source *from) {
    uint64_t number = 0;
    for (int shift = 0; from->at < from->end && shift < 32; shift += 7) {
        uint8_t byte = (uint8_t)*from->at++;
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128 && number <= INT32_MAX) return (size_t)number;
    }
    return fail(from, "it ends early");
}

// Of things that each take a byte at the least.
static size_t take_count(source *from) {
    size_t count = take(from);
    return count <= (size_t)(from->end - from->at) ? count : fail(from, "it ends early");
}

static const char *take_bytes(source *from, uint64_t size) {
    if (size > (uint64_t)(from->end - from->at)) fail(from, "it ends early");
    if (from->fault) return NULL;
    from->at += size;
    return from->at - size;
}

static void take_padding(source *from) {
    take_bytes(from, (uint64_t)(from->start - from->at) % WU_STORED_ALIGNMENT);
}

static const char *take_name(source *from) {
    size_t number = take(from);
    if (number < from->name_count) return from->names[number];
    fail(from, "a name is not in its table");
    return "";
}

static bool expect(source *from, size_t number) {
    return take(from) == number || fail(from, "a value is of the wrong sort");
}

static char *allocate(source *from, const wu_mould *mould, size_t count) {
    if (count > (MOST_BYTES - from->allocated) / mould->size) fail(from, "it is too large");
    if (from->fault) return NULL;
    from->allocated += count * mould->size;
    return wu_arena_alloc(from->reader->arena, count * mould->size);
}

// They mostly come in the mould's order, so the search starts at `next`. -1 if there is none.
static int field_named(const wu_mould *mould, const char *name, int next) {
    for (int i = 0, at = next; i < mould->field_count; i++, at++) {
        if (at >= mould->field_count) at = 0;
        if (name[0] == mould->fields[at].name[0] && !strcmp(name, mould->fields[at].name))
            return at;
    }
    return -1;
}

static void fail_in(source *from, const wu_mould *mould, const char *field, const char *fault) {
    if (!from->fault)
        fail(from, wu_arena_format(from->reader->arena, "the \"%s\" of a %s %s", field, mould->name,
                                   fault));
}

static void check_rows(source *from, const wu_mould *mould, const char *items, size_t count) {
    for (int i = 0; i < mould->field_count; i++)
        if (mould->fields[i].sort < WU_NUMBER_SORTS &&
            !wu_is_in_range(&mould->fields[i], items, mould->size, count))
            fail_in(from, mould, mould->fields[i].name, "is out of range");
    for (size_t i = 0; mould->check && i < count && !from->fault; i++) {
        const char *fault = mould->check(items + i * mould->size);
        if (fault) fail(from, fault);
    }
}

// A field that this release lacks is read with this, which keeps nothing.
static const wu_mould unknown = {"thing", 1};

// Rows that are laid out as the struct is stay where they are.
static const char *take_rows(source *from, const wu_mould *mould, size_t count) {
    size_t columns = take_count(from), starts[WU_MOST_MOULD_FIELDS] = {0}; // each plus one
    uint64_t row = 0;
    bool as_it_is = columns == (size_t)mould->field_count;
    for (int i = 0; i < (int)columns && !from->fault; i++) {
        int index = field_named(mould, take_name(from), i);
        size_t sort = take(from), size = take_count(from);
        const wu_mould_field *field = index < 0 ? NULL : &mould->fields[index];
        if (field && (field->sort != sort || field->size != size))
            fail_in(from, mould, field->name, "is of the wrong sort");
        as_it_is &= index == i && field && field->offset == row;
        if (field) starts[index] = (size_t)row + 1;
        row += size;
    }
    if (!wu_is_flat(mould) || !row || row > MOST_BYTES) fail(from, "a value is of the wrong sort");
    take_padding(from);
    const char *rows = take_bytes(from, row * count);
    if (as_it_is && row == mould->size) return rows;
    char *items = allocate(from, mould, count);
    for (int i = 0; items && i < mould->field_count; i++)
        for (size_t j = 0; starts[i] && j < count; j++)
            memcpy(items + j * mould->size + mould->fields[i].offset,
                   rows + j * row + starts[i] - 1, mould->fields[i].size);
    return items;
}

static array earlier_array(source *from, const wu_mould *mould) {
    size_t offset = take(from);
    for (int low = 0, high = from->arrays.count; low < high;) {
        int middle = low + (high - low) / 2;
        array found = from->arrays.items[middle];
        if (found.offset == offset && found.items && (found.mould == mould || mould == &unknown))
            return found;
        if (found.offset < offset) low = middle + 1;
        else high = middle;
    }
    fail(from, "a pointer leads nowhere");
    return (array){0};
}

static array lent_by_asset(source *from, const wu_mould *mould) {
    const char *key = take_name(from);
    if (mould == &unknown) return (array){0};
    const wu_asset *asset = mould->family && !from->fault
                                ? wu_load(from->reader->catalogue, key, mould->family,
                                          (wu_place){0}, from->reader->problems)
                                : NULL;
    if (!asset) fail(from, "an asset that it needs cannot be loaded");
    return (array){.count = 1, .items = asset ? asset->data : NULL};
}

static void take_record(source *from, const wu_mould *mould, char *value, size_t count, int depth);

static array take_array(source *from, size_t tag, const wu_mould *mould, int depth) {
    if (tag == WU_TAG_AGAIN) return earlier_array(from, mould);
    if (tag == WU_TAG_ASSET) return lent_by_asset(from, mould);
    int slot = from->arrays.count;
    array read = {(size_t)(from->at - 1 - from->start), .mould = mould};
    read.count = take_count(from);
    *WU_PUSH(&from->arrays) = read;
    if (tag == WU_TAG_ROWS) {
        read.items = take_rows(from, mould, read.count);
        if (!from->fault) check_rows(from, mould, read.items, read.count);
    } else if (tag == WU_TAG_LIST) {
        char *items = allocate(from, mould, read.count);
        for (size_t i = 0; i < read.count && expect(from, WU_TAG_RECORD) && !from->fault; i++)
            take_record(from, mould, items + i * mould->size, take_count(from), depth + 1);
        read.items = items;
    } else {
        fail(from, "a value is of the wrong sort");
    }
    return from->arrays.items[slot] = read;
}

static void pass_over(source *from, int depth) {
    size_t tag = take(from);
    if (tag == WU_TAG_NUMBERS) {
        take(from);
        take_bytes(from, take(from));
    } else if (tag == WU_TAG_NAME) take_name(from);
    else if (tag == WU_TAG_RECORD) take_record(from, &unknown, NULL, take_count(from), depth + 1);
    else take_array(from, tag, &unknown, depth);
}

static void take_described(source *from, const wu_type *type, const char *packed, void *value) {
    wu_document document = {.root = wu_is_packed(packed) ? wu_unpack(packed) : NULL};
    wu_node root = wu_root(&document);
    if (!root.json || !wu_read(from->reader, &root, type, value)) fail(from, "a value is wrong");
    wu_document_free(&document);
}

static const char *text_for(source *from, wu_mould_sort sort, const char *name) {
    wu_reader *reader = from->reader;
    if (sort == WU_A_PATH) {
        wu_arena scratch = {0};
        name = wu_intern(reader->registry, wu_file_of(reader->catalogue, &scratch, name));
        wu_arena_free(&scratch);
        return name;
    }
    if (!wu_is_utf8(name)) fail(from, "a text is not UTF-8");
    return sort == WU_A_NAME ? wu_intern(reader->registry, name) : name;
}

// Returns the length of a pointer's array.
static size_t take_field(source *from, const wu_mould_field *field, char *member, int depth) {
    array read = {0};
    if (field->sort < WU_NUMBER_SORTS) {
        if (expect(from, WU_TAG_NUMBERS) && expect(from, field->sort) &&
            expect(from, field->size) && take_bytes(from, field->size))
            memcpy(member, from->at - field->size, field->size);
    } else if (field->sort == WU_A_STRUCT) {
        if (expect(from, WU_TAG_RECORD))
            take_record(from, field->mould, member, take_count(from), depth + 1);
    } else if (field->sort == WU_A_POINTER) {
        read = take_array(from, take(from), field->mould, depth);
        memcpy(member, (const void *)&read.items, sizeof read.items);
    } else if (field->sort == WU_NEVER_MADE || !expect(from, WU_TAG_NAME)) {
        fail(from, "a value is of the wrong sort");
    } else if (field->sort == WU_A_VALUE) {
        take_described(from, field->type, take_name(from), member);
    } else {
        const char *text = text_for(from, field->sort, take_name(from));
        memcpy(member, (const void *)&text, sizeof text);
    }
    return read.count;
}

static void check_field(source *from, const wu_mould *mould, const wu_mould_field *field,
                        char *value, size_t length) {
    if (field->sort < WU_A_NAME || field->sort == WU_A_STRUCT || field->sort > WU_A_POINTER) return;
    int64_t wanted = field->sort == WU_A_POINTER ? wu_length_of_field(field, value) : 1;
    const void *pointer = wu_pointer_at(value + field->offset);
    if (wanted < 0 || (pointer && field->sort == WU_A_POINTER && wanted != (int64_t)length))
        fail_in(from, mould, field->name, "is of the wrong length");
    if (pointer || field->optional) return;
    if (wanted) fail_in(from, mould, field->name, "is missing");
    memcpy(value + field->offset, (const void *)&from->start, sizeof pointer); // an empty array
}

static void take_record(source *from, const wu_mould *mould, char *value, size_t count, int depth) {
    uint32_t lengths[WU_MOST_MOULD_FIELDS] = {0};
    uint64_t given = 0;
    if (depth > DEEPEST) fail(from, "it is nested too deep");
    for (int index = -1; count-- && !from->fault;) {
        index = field_named(mould, take_name(from), index + 1);
        if (index < 0) pass_over(from, depth);
        else if (given >> index & 1) fail(from, "a field is given twice");
        if (index < 0 || from->fault) continue;
        const wu_mould_field *field = &mould->fields[index];
        given |= (uint64_t)1 << index;
        lengths[index] = (uint32_t)take_field(from, field, value + field->offset, depth);
    }
    for (int i = 0; i < mould->field_count && !from->fault; i++) {
        const wu_mould_field *field = &mould->fields[i];
        if (field->sort == WU_A_STRUCT && !(given >> i & 1))
            take_record(from, field->mould, value + field->offset, 0, depth + 1);
        check_field(from, mould, field, value, lengths[i]);
    }
    if (!from->fault) check_rows(from, mould, value, 1);
}

const char *wu_read_moulded(wu_reader *reader, const wu_mould *mould, wu_bytes stored,
                            void *value) {
    source from = {reader, stored.bytes, stored.bytes, stored.bytes + stored.size};
    size_t count = take_count(&from);
    if (count > WU_LARGEST_FILE) return "it is too large";
    from.names = (const char **)wu_alloc(sizeof *from.names * count);
    while (from.name_count < count && !from.fault)
        from.names[from.name_count++] = take_bytes(&from, strlen(from.at) + 1);
    take_padding(&from);
    from.start = from.at;
    if (!from.fault && expect(&from, WU_TAG_RECORD))
        take_record(&from, mould, value, take_count(&from), 0);
    free((void *)from.names);
    free(from.arrays.items);
    return from.fault;
}
