// The kinds of value that hold others: lists, tables and variants.
#include "data/schema.h"

#include "base/hash.h"
#include "data/former_names.h"
#include "data/renaming.h"
#include "data/unknown_blocks.h"
#include "data/witness.h"

bool wu_read_appending(wu_reader *reader, const wu_node *node, const wu_type *type, wu_list *list) {
    if (!json_is_array(node->json)) return wu_wrong_type(reader, node, type);
    size_t size = type->item->size, kept = size * (size_t)list->count;
    int count = wu_length(node);
    const void *initial = wu_initial(reader->registry, type->item);
    char *items = wu_arena_alloc(reader->arena, kept + size * (size_t)count);
    if (kept) memcpy(items, list->items, kept);
    bool read = true;
    for (int i = 0; i < count; i++) {
        wu_node item = wu_item(node, i);
        read &= wu_read(reader, &item, type->item, memcpy(items + kept + size * i, initial, size));
    }
    *list = (wu_list){items, list->count + count};
    return read;
}

static bool read_list(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    *(wu_list *)value = (wu_list){0};
    return wu_read_appending(reader, node, type, value);
}

static const void *item_at(const wu_type *type, const wu_list *list, int index) {
    return (const char *)list->items + type->item->size * (size_t)index;
}

static json_t *write_list(wu_registry *registry, const wu_type *type, const void *value) {
    json_t *list = json_array();
    for (int i = 0; i < ((const wu_list *)value)->count; i++)
        json_array_append_new(list, wu_write(registry, type->item, item_at(type, value, i)));
    return list;
}

static uint64_t hash_list(wu_registry *registry, const wu_type *type, const void *value) {
    uint64_t hash = 0;
    for (int i = 0; i < ((const wu_list *)value)->count; i++)
        hash = wu_hash_mix(hash, wu_hash(registry, type->item, item_at(type, value, i)));
    return hash;
}

const wu_kind wu_list_kind = {read_list, write_list, hash_list, "a list, in [ ]",
                              .schema = wu_list_schema};

static bool read_more(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return wu_read_appending(reader, node, type, value);
}

const wu_kind wu_growing_list_kind = {
    read_more, write_list, hash_list, "a list, in [ ]", .schema = wu_list_schema, .appends = true};

const wu_type wu_vec_list_type = {WU_LIST(&wu_vec_type)};
const wu_type wu_int_list_type = {WU_LIST(&wu_int_type)};
const wu_type wu_name_list_type = {WU_LIST(&wu_name_type)};

// Only files have remarks. In a save, or a value from Lua, "note" is a name like any other.
static bool is_remark(const wu_node *table, const char *key, const json_t *json) {
    return wu_equal(key, "note") && table->document->place.path && !json_is_number(json) &&
           !json_is_boolean(json);
}

// Like a struct, a table keeps the keys that the node does not name.
static bool read_table(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_list *table = value;
    int inherited = table->count, count = inherited;
    wu_entry *entries = WU_NEW(reader->arena, wu_entry, inherited + json_object_size(node->json));
    if (inherited) memcpy(entries, table->items, (size_t)inherited * sizeof *entries);
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        if (is_remark(node, key, json)) continue;
        wu_node member = wu_member(node, key);
        wu_name name = wu_intern(reader->registry, key);
        if (!name) {
            read = wu_error(reader->problems, wu_key_place(&member), "unknown-key",
                            "this key is empty; give it a name");
            continue;
        }
        if (reader->registry->witness && wu_text_sort_of(type) == WU_FLAG_NAME)
            wu_tell_witness(reader->registry, (wu_sighting){WU_SAW_NAME, type->family, name, name,
                                                            wu_key_place(&member)});
        int at = 0;
        while (at < inherited && entries[at].key != name) at++;
        void *item = at < inherited
                         ? wu_arena_copy(reader->arena, entries[at].value, type->item->size)
                         : wu_fresh(reader, type->item);
        read &= wu_read(reader, &member, type->item, item);
        entries[at < inherited ? at : count++] = (wu_entry){name, item};
    }
    *table = (wu_list){entries, count};
    return read;
}

static json_t *write_table(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_list *table = value;
    const wu_entry *entries = table->items;
    json_t *object = json_object();
    for (int i = 0; i < table->count; i++)
        json_object_set_new(object, entries[i].key,
                            wu_write(registry, type->item, entries[i].value));
    return object;
}

static uint64_t hash_table(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_list *table = value;
    const wu_entry *entries = table->items;
    uint64_t sum = 0;
    for (int i = 0; i < table->count; i++)
        sum += wu_hash_mix(
            wu_hash_text(wu_oldest_text(registry, wu_text_sort_of(type), entries[i].key)),
            wu_hash(registry, type->item, entries[i].value));
    return sum;
}

const wu_kind wu_table_kind = {read_table, write_table, hash_table, "an object, in { }",
                               .schema = wu_table_schema};

static bool read_block(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_node tag = wu_member(node, type->tag);
    if (!json_is_string(tag.json))
        return wu_error(reader->problems, wu_node_place(&tag), "missing-key",
                        "this does not say which %s it is; add \"%s\" and the name in quotes",
                        type->family, type->tag);
    const wu_type *chosen =
        wu_expect_type(reader, wu_node_place(&tag), type->family, json_string_value(tag.json));
    if (!chosen) return false;
    void *data = wu_fresh(reader, chosen);
    *(wu_variant *)value = (wu_variant){chosen, data};
    return wu_read_struct(reader, node, chosen, data, type->tag);
}

static bool read_variant(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return wu_read_or_substitute(reader, node, type, value, read_block);
}

static json_t *write_variant(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_variant *variant = value;
    if (!variant->type) return json_null();
    json_t *data = wu_write(registry, variant->type, variant->data);
    if (!type->tag) return data;
    json_t *object = json_pack("{ss}", type->tag, variant->type->name);
    json_object_update_new(object, data);
    return object;
}

static uint64_t hash_variant(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_variant *variant = value;
    const wu_type *chosen = variant->type;
    if (!chosen) return 0;
    return wu_hash_mix(wu_hash_oldest_name(chosen->name, chosen->formerly),
                       wu_hash(registry, chosen, variant->data));
}

const wu_kind wu_variant_kind = {read_variant, write_variant, hash_variant, "an object, in { }",
                                 .schema = wu_variant_schema};

static bool read_later(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return true;
}

static const wu_kind dependent_kind = {read_later, write_variant, hash_variant, "a value"};
const wu_type wu_dependent_type = {.kind = &dependent_kind, .size = sizeof(wu_variant)};
