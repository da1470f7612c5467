#include "data/former_names.h"

#include "base/hash.h"
#include "data/kind.h"

#include <stdlib.h>

bool wu_next_former(wu_former *each) {
    if (!each->rest) return false;
    const char *start = each->rest + strspn(each->rest, " ");
    size_t length = strcspn(start, " ");
    each->rest = start + length;
    snprintf(each->name, sizeof each->name, "%.*s", (int)length, start);
    return length != 0;
}

bool wu_was_called(const char *formerly, const char *name) {
    for (wu_former each = {formerly}; formerly && wu_next_former(&each);)
        if (wu_equal(each.name, name)) return true;
    return false;
}

const char *wu_oldest_name(wu_registry *registry, const char *name, const char *formerly) {
    if (!formerly) return name;
    wu_former first = {formerly};
    return wu_next_former(&first) ? wu_intern(registry, first.name) : name;
}

uint64_t wu_hash_oldest_name(const char *name, const char *formerly) {
    return formerly ? wu_hash_bytes(formerly, strcspn(formerly, " ")) : wu_hash_text(name);
}

const wu_type *wu_type_named(const wu_registry *registry, const char *family, const char *name) {
    const wu_type *former = NULL;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, family, &i));) {
        const wu_type *type = entry->item;
        if (wu_equal(type->name, name)) return type;
        if (type->formerly && wu_was_called(type->formerly, name)) former = type;
    }
    return former;
}

const char *wu_key_of_field(const json_t *object, const wu_field *field) {
    if (json_object_get(object, field->name)) return field->name;
    const char *key = NULL;
    for (wu_former each = {field->formerly}; field->formerly && wu_next_former(&each);) {
        void *member = json_object_iter_at((json_t *)object, each.name);
        if (member) key = json_object_iter_key(member);
    }
    return key;
}

static bool read_formerly(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    bool alone = json_is_string(node->json), read = alone || json_is_array(node->json);
    wu_buffer all = {0};
    for (int i = 0; read && i < (alone ? 1 : wu_length(node)); i++) {
        const char *name = json_string_value(alone ? node->json : json_array_get(node->json, i));
        read = name && name[0] && !strchr(name, ' ');
        if (read) wu_buffer_format(&all, "%s%s", i ? " " : "", name);
    }
    if (read) *(wu_name *)value = wu_intern(reader->registry, all.bytes);
    free(all.bytes);
    return read || wu_error(reader->problems, wu_node_place(node), "wrong-type",
                            "\"formerly\" holds no names; write %s", type->kind->looks);
}

static const wu_kind formerly_kind = {read_formerly, wu_write_name, wu_hash_name,
                                      "a name, or a list of names with the oldest first"};
const wu_type wu_formerly_type = {.kind = &formerly_kind, .size = sizeof(wu_name)};
