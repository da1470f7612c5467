#include "assets/archive/stored.h"

#include "assets/entries.h"
#include "data/packed.h"

#include <stdlib.h>

typedef struct {
    wu_catalogue *catalogue;
    wu_buffer names, values;
    json_t *name_numbers, *offsets; // by name; and by the address, mould and length of an array
    const char *fault;
} writer;

static void put(wu_buffer *to, uint64_t number) {
    do wu_buffer_add(to, &(uint8_t){(uint8_t)((number & 127) | (number > 127 ? 128 : 0))}, 1);
    while (number >>= 7);
}

static void pad(wu_buffer *to) {
    while (to->length % WU_STORED_ALIGNMENT) put(to, 0);
}

static void put_name(writer *writer, const char *name) {
    const json_t *known = json_object_get(writer->name_numbers, name);
    size_t number =
        known ? (size_t)json_integer_value(known) : json_object_size(writer->name_numbers);
    put(&writer->values, number);
    if (known) return;
    json_object_set_new_nocheck(writer->name_numbers, name, json_integer((json_int_t)number));
    wu_buffer_add(&writer->names, name, strlen(name) + 1);
}

static void put_tagged_name(writer *writer, int tag, const char *name) {
    put(&writer->values, (uint64_t)tag);
    put_name(writer, name);
}

static bool is_zero(const wu_mould_field *field, const char *owner) {
    const char *member = owner + field->offset;
    if (field->sort == WU_A_POINTER && wu_length_of_field(field, owner) <= 0) return true;
    if (field->sort == WU_A_STRUCT) { // its padding may hold anything
        for (int i = 0; i < field->mould->field_count; i++)
            if (!is_zero(&field->mould->fields[i], member)) return false;
        return true;
    }
    for (size_t i = 0; i < field->size; i++)
        if (member[i]) return false;
    return true;
}

static void put_record(writer *writer, const wu_mould *mould, const char *value);

static void put_rows(writer *writer, const wu_mould *mould, const char *items, size_t count) {
    wu_buffer *to = &writer->values;
    put(to, WU_TAG_ROWS);
    put(to, count);
    put(to, (uint64_t)mould->field_count);
    size_t row = 0;
    bool in_order = true;
    for (const wu_mould_field *it = mould->fields; it < mould->fields + mould->field_count; it++) {
        put_name(writer, it->name);
        put(to, it->sort);
        put(to, it->size);
        in_order &= it->offset == row;
        row += it->size;
    }
    pad(to);
    if (in_order && row == mould->size) wu_buffer_add(to, items, row * count);
    else
        for (const char *item = items; count--; item += mould->size)
            for (int i = 0; i < mould->field_count; i++)
                wu_buffer_add(to, item + mould->fields[i].offset, mould->fields[i].size);
}

static const wu_asset *asset_with(const writer *writer, const char *family, const void *data) {
    const wu_asset *asset = NULL;
    for (int i = 0; family && (asset = wu_next_loaded(writer->catalogue, family, &i));)
        if (asset->data == data) break;
    return asset;
}

static void put_array(writer *writer, const wu_mould *mould, const char *items, size_t count) {
    char identity[80];
    snprintf(identity, sizeof identity, "%p %p %zu", (const void *)items, (const void *)mould,
             count);
    const json_t *earlier = json_object_get(writer->offsets, identity);
    if (earlier) {
        put(&writer->values, WU_TAG_AGAIN);
        put(&writer->values, (uint64_t)json_integer_value(earlier));
        return;
    }
    const wu_asset *asset = count == 1 ? asset_with(writer, mould->family, items) : NULL;
    if (asset) {
        put_tagged_name(writer, WU_TAG_ASSET, asset->path);
        return;
    }
    json_object_set_new(writer->offsets, identity, json_integer((json_int_t)writer->values.length));
    if (wu_is_flat(mould)) {
        put_rows(writer, mould, items, count);
        return;
    }
    put(&writer->values, WU_TAG_LIST);
    put(&writer->values, count);
    for (size_t i = 0; i < count; i++) put_record(writer, mould, items + i * mould->size);
}

// The key, so that nothing tells where the game's folder lay.
static const char *key_of(const writer *writer, const char *path) {
    wu_paths roots = wu_roots(writer->catalogue);
    const char *key = path;
    for (int i = 0; i < roots.count; i++) {
        size_t length = strlen(roots.items[i]);
        if (length && !strncmp(path, roots.items[i], length) && path[length] == '/' &&
            path + length + 1 > key)
            key = path + length + 1;
    }
    return key;
}

static void put_described(writer *writer, const wu_type *type, const void *value) {
    wu_document document = {.root = wu_write(writer->catalogue->registry, type, value)};
    wu_buffer packed = {0};
    wu_pack_document(&document, &packed);
    put_tagged_name(writer, WU_TAG_NAME, packed.bytes);
    free(packed.bytes);
    wu_document_free(&document);
}

static void put_field(writer *writer, const wu_mould_field *field, const char *owner) {
    const char *member = owner + field->offset;
    put_name(writer, field->name);
    switch (field->sort) {
    case WU_A_NAME:
    case WU_A_TEXT: put_tagged_name(writer, WU_TAG_NAME, wu_pointer_at(member)); break;
    case WU_A_PATH:
        put_tagged_name(writer, WU_TAG_NAME, key_of(writer, wu_pointer_at(member)));
        break;
    case WU_A_STRUCT: put_record(writer, field->mould, member); break;
    case WU_A_POINTER:
        put_array(writer, field->mould, wu_pointer_at(member),
                  (size_t)wu_length_of_field(field, owner));
        break;
    case WU_A_VALUE: put_described(writer, field->type, member); break;
    case WU_NEVER_MADE: writer->fault = field->name; break;
    default:
        put(&writer->values, WU_TAG_NUMBERS);
        put(&writer->values, field->sort);
        put(&writer->values, field->size);
        wu_buffer_add(&writer->values, member, field->size);
    }
}

static void put_record(writer *writer, const wu_mould *mould, const char *value) {
    uint64_t count = 0;
    for (int i = 0; i < mould->field_count; i++) count += !is_zero(&mould->fields[i], value);
    put(&writer->values, WU_TAG_RECORD);
    put(&writer->values, count);
    for (int i = 0; i < mould->field_count; i++)
        if (!is_zero(&mould->fields[i], value)) put_field(writer, &mould->fields[i], value);
}

const char *wu_write_moulded(wu_catalogue *catalogue, const wu_mould *mould, const void *value,
                             wu_buffer *stored) {
    writer writer = {catalogue, .name_numbers = json_object(), .offsets = json_object()};
    put_record(&writer, mould, value);
    put(stored, json_object_size(writer.name_numbers));
    if (writer.names.length) wu_buffer_add(stored, writer.names.bytes, writer.names.length);
    pad(stored);
    wu_buffer_add(stored, writer.values.bytes, writer.values.length);
    free(writer.names.bytes);
    free(writer.values.bytes);
    json_decref(writer.name_numbers);
    json_decref(writer.offsets);
    return writer.fault;
}
