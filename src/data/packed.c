// The mark, where the places start, the count of leaves, the leaves, the tree, and the places. Each
// number is written plus one, seven bits to a byte from the lowest, so that no byte is zero.
#include "data/packed.h"

#include <stdlib.h>

enum { NOTHING, NO, YES, TEXT, WHOLE, NEGATIVE, REAL };
enum { LEAF, LIST, OBJECT, SORTS };

typedef struct {
    wu_buffer leaves, tree, places, spelling;
    json_t *numbers; // of the leaves, by their packed form
    int line;
} packer;

static void put(wu_buffer *to, uint64_t number) {
    for (number++; number; number >>= 7)
        wu_buffer_add(to, &(uint8_t){(uint8_t)((number & 127) | (number > 127 ? 128 : 0))}, 1);
}

static void spell(wu_buffer *to, const json_t *json, const char *text) {
    if (text) {
        put(to, TEXT);
        put(to, strlen(text));
        wu_buffer_add(to, text, strlen(text));
    } else if (json_is_integer(json)) {
        int64_t whole = json_integer_value(json);
        put(to, whole < 0 ? NEGATIVE : WHOLE);
        put(to, (uint64_t)(whole < 0 ? ~whole : whole));
    } else if (json_is_real(json)) {
        uint64_t bits;
        memcpy(&bits, &(double){json_real_value(json)}, sizeof bits);
        put(to, REAL);
        put(to, bits); // never all ones, which is not a number
    } else {
        put(to, json_is_true(json) ? YES : json_is_false(json) ? NO : NOTHING);
    }
}

static uint64_t leaf_number(packer *packer, const json_t *json, const char *text) {
    packer->spelling.length = 0;
    spell(&packer->spelling, json, text);
    const json_t *known = json_object_get(packer->numbers, packer->spelling.bytes);
    if (known) return (uint64_t)json_integer_value(known);
    size_t number = json_object_size(packer->numbers);
    json_object_set_new_nocheck(packer->numbers, packer->spelling.bytes,
                                json_integer((json_int_t)number));
    wu_buffer_add(&packer->leaves, packer->spelling.bytes, packer->spelling.length);
    return number;
}

static void pack_place(packer *packer, const wu_node *node) {
    wu_place key = wu_key_place(node), value = wu_node_place(node);
    put(&packer->places, (uint32_t)(key.line - packer->line));
    put(&packer->places, (uint32_t)key.column);
    put(&packer->places, (uint32_t)(value.line - key.line));
    put(&packer->places, (uint32_t)value.column);
    packer->line = key.line;
}

static void pack(packer *packer, const wu_node *node) {
    pack_place(packer, node);
    json_t *json = node->json, *ignored;
    put(&packer->tree, json_is_object(json) ? json_object_size(json) * SORTS + OBJECT
                       : json_is_array(json)
                           ? json_array_size(json) * SORTS + LIST
                           : leaf_number(packer, json, json_string_value(json)) * SORTS + LEAF);
    const char *key;
    json_object_foreach (json, key, ignored) {
        wu_node member = wu_member(node, key);
        put(&packer->tree, leaf_number(packer, NULL, key));
        pack(packer, &member);
    }
    for (int i = 0; i < wu_length(node); i++) {
        wu_node item = wu_item(node, i);
        pack(packer, &item);
    }
}

void wu_pack_document(wu_document *document, wu_buffer *packed) {
    packer packer = {.numbers = json_object()};
    wu_node root = wu_root(document);
    pack(&packer, &root);
    wu_buffer count = {0};
    put(&count, json_object_size(packer.numbers));
    wu_buffer_add(packed, "\xFF", 1);
    put(packed, count.length + packer.leaves.length + packer.tree.length);
    wu_buffer *parts[] = {&count, &packer.leaves, &packer.tree, &packer.places};
    for (int i = 0; i < WU_COUNT(parts); i++) {
        if (parts[i]->length) wu_buffer_add(packed, parts[i]->bytes, parts[i]->length);
        free(parts[i]->bytes);
    }
    free(packer.spelling.bytes);
    json_decref(packer.numbers);
}

uint64_t wu_next_packed(const char **at) {
    uint64_t number = 0;
    for (int shift = 0; **at && shift < 64; shift += 7) {
        uint8_t byte = (uint8_t) * (*at)++;
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) return number - 1;
    }
    return UINT64_MAX;
}

const char *wu_packed_places(const char *packed) {
    const char *at = packed + 1;
    uint64_t offset = wu_next_packed(&at);
    return offset <= strlen(at) ? at + offset : "";
}

typedef struct {
    const char *at, *end;
    json_t **leaves; // each is shared by all the values that equal it
    size_t count;
} unpacker;

static json_t *unpack_leaf(unpacker *from) {
    uint64_t sort = wu_next_packed(&from->at);
    if (sort < TEXT) return sort == NOTHING ? json_null() : json_boolean(sort == YES);
    uint64_t number = wu_next_packed(&from->at);
    if (sort == REAL) {
        double real;
        memcpy(&real, &number, sizeof real);
        return json_real(real);
    }
    if ((sort == WHOLE || sort == NEGATIVE) && number <= INT64_MAX)
        return json_integer(sort == WHOLE ? (int64_t)number : ~(int64_t)number);
    if (sort != TEXT || number > (uint64_t)(from->end - from->at)) return NULL;
    from->at += number;
    return json_stringn(from->at - number, (size_t)number);
}

static json_t *leaf_at(const unpacker *from, uint64_t number) {
    return number < from->count ? from->leaves[number] : NULL;
}

static json_t *unpack_value(unpacker *from, int depth) {
    uint64_t number = wu_next_packed(&from->at), sort = number % SORTS;
    if (sort == LEAF) return json_incref(leaf_at(from, number / SORTS));
    if (depth == WU_DEEPEST_JSON) return NULL;
    json_t *whole = sort == LIST ? json_array() : json_object();
    for (uint64_t left = number / SORTS; left; left--) {
        const char *key =
            sort == OBJECT ? json_string_value(leaf_at(from, wu_next_packed(&from->at))) : NULL;
        json_t *part = unpack_value(from, depth + 1);
        if (sort == LIST ? json_array_append_new(whole, part)
                         : json_object_set_new_nocheck(whole, key, part)) {
            json_decref(whole);
            return NULL;
        }
    }
    return whole;
}

json_t *wu_unpack(const char *packed) {
    unpacker from = {packed + 1, packed + strlen(packed)};
    wu_next_packed(&from.at);
    uint64_t count = wu_next_packed(&from.at);
    if (count > (uint64_t)(from.end - from.at)) return NULL;
    from.leaves = (json_t **)wu_alloc(sizeof(json_t *) * (size_t)count);
    while (from.count < count && (from.leaves[from.count] = unpack_leaf(&from))) from.count++;
    json_t *root = from.count == count ? unpack_value(&from, 0) : NULL;
    for (size_t i = 0; i < from.count; i++) json_decref(from.leaves[i]);
    free((void *)from.leaves);
    return root;
}

json_t *wu_tree_of(const char *text) {
    return wu_is_packed(text) ? wu_unpack(text) : json_loads(text, JSON_DECODE_ANY, NULL);
}
