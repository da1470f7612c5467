// Jansson keeps no positions. The text is known to be valid and the tree keeps its order, so one
// walk over both finds them all.
#include "data/document.h"

#include "base/hash.h"
#include "data/packed.h"

typedef struct {
    uint64_t slot; // 0 if unused
    int key_line, key_column, line, column;
} position;

struct wu_positions {
    size_t size;
    position table[];
};

typedef struct {
    struct wu_positions *positions;
    const char *at;
    int line, column;
    bool is_packed;
} scanner;

static uint64_t slot_of(const json_t *parent, const char *key, int index) {
    return wu_hash_mix((uintptr_t)parent, key ? wu_hash_text(key) : (uint64_t)index) | 1;
}

static position *find(struct wu_positions *positions, uint64_t slot) {
    size_t at = (size_t)(slot >> 1) % positions->size;
    while (positions->table[at].slot && positions->table[at].slot != slot)
        at = (at + 1) % positions->size;
    return &positions->table[at];
}

static void advance(scanner *scanner) {
    char byte = *scanner->at;
    if (!byte) return;
    scanner->at++;
    scanner->line += byte == '\n';
    scanner->column = byte == '\n' ? 1 : scanner->column + ((byte & 0xC0) != 0x80);
}

// Stops at the start of the next key or value.
static void skip_punctuation(scanner *scanner) {
    while (*scanner->at && strchr(" \t\r\n,:]}", *scanner->at)) advance(scanner);
}

static void skip_token(scanner *scanner) {
    char first = *scanner->at;
    advance(scanner);
    if (first == '"') {
        for (; *scanner->at && *scanner->at != '"'; advance(scanner))
            if (*scanner->at == '\\') advance(scanner);
        advance(scanner);
    } else if (first != '[' && first != '{') {
        while (*scanner->at && !strchr(" \t\r\n,]}", *scanner->at)) advance(scanner);
    }
    skip_punctuation(scanner);
}

static position next_in_text(scanner *scanner, bool has_key) {
    position found = {0, scanner->line, scanner->column};
    if (has_key) skip_token(scanner);
    found.line = scanner->line;
    found.column = scanner->column;
    skip_token(scanner);
    return found;
}

static int packed_beyond(scanner *scanner, int start) {
    return (int)(((uint64_t)start + wu_next_packed(&scanner->at)) % (1U << 30));
}

static position next_packed(scanner *scanner) {
    position found = {0};
    found.key_line = scanner->line = packed_beyond(scanner, scanner->line);
    found.key_column = packed_beyond(scanner, 0);
    found.line = packed_beyond(scanner, found.key_line);
    found.column = packed_beyond(scanner, 0);
    return found;
}

static void scan(scanner *scanner, json_t *json, const json_t *parent, const char *key, int index) {
    position found = scanner->is_packed ? next_packed(scanner) : next_in_text(scanner, key);
    found.slot = slot_of(parent, key, index);
    *find(scanner->positions, found.slot) = found;

    const char *name;
    json_t *member;
    json_object_foreach (json, name, member) scan(scanner, member, json, name, 0);
    for (size_t i = 0; i < json_array_size(json); i++)
        scan(scanner, json_array_get(json, i), json, NULL, (int)i);
}

static size_t count_values(json_t *json) {
    size_t count = 1;
    const char *name;
    json_t *member;
    json_object_foreach (json, name, member) count += count_values(member);
    for (size_t i = 0; i < json_array_size(json); i++)
        count += count_values(json_array_get(json, i));
    return count;
}

static wu_place place_of(const wu_node *node, bool of_key) {
    wu_document *document = node->document;
    if (!document->text) return document->place;
    if (!document->positions) {
        size_t size = count_values(document->root) * 3 / 2 + 1;
        document->positions = wu_alloc(sizeof *document->positions + size * sizeof(position));
        document->positions->size = size;
        scanner scanner = {document->positions, document->text, 1, 1, wu_is_packed(document->text)};
        if (scanner.is_packed) scanner.at = wu_packed_places(document->text), scanner.line = 0;
        else skip_punctuation(&scanner);
        scan(&scanner, document->root, NULL, NULL, 0);
    }
    const position *at = find(document->positions, slot_of(node->parent, node->key, node->index));
    return of_key ? (wu_place){document->place.path, at->key_line, at->key_column}
                  : (wu_place){document->place.path, at->line, at->column};
}

wu_place wu_node_place(const wu_node *node) {
    return place_of(node, false);
}

wu_place wu_key_place(const wu_node *node) {
    return place_of(node, true);
}
