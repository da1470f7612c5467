// The kinds of value that are written as text. All are hashed by their text, never by a number
// that depends on the order of a list.
#include "data/schema.h"

#include "base/hash.h"
#include "data/renaming.h"
#include "data/witness.h"

static bool read_name(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_string(node->json) && !json_is_null(node->json))
        return wu_wrong_type(reader, node, type);
    *(wu_name *)value = wu_intern(reader->registry, json_string_value(node->json));
    return true;
}

json_t *wu_write_name(wu_registry *registry, const wu_type *type, const void *value) {
    wu_name name = *(const wu_name *)value;
    return name ? json_string(name) : json_null();
}

uint64_t wu_hash_name(wu_registry *registry, const wu_type *type, const void *value) {
    wu_name name = *(const wu_name *)value;
    if (!name || !registry->has_former_names) return wu_hash_text(name);
    if (!type->kind->rename)
        return wu_hash_text(wu_oldest_text(registry, wu_text_sort_of(type), name));
    wu_renaming how = wu_renaming_to_oldest(registry);
    json_t *json = json_string_nocheck(name), *oldest = type->kind->rename(&how, type, json);
    uint64_t hash = wu_hash_text(json_string_value(oldest));
    json_decref(oldest);
    json_decref(json);
    return hash;
}

static const wu_kind name_kind = {read_name, wu_write_name, wu_hash_name, "text in quotes",
                                  .schema = wu_name_schema};
const wu_type wu_name_type = {.kind = &name_kind, .size = sizeof(wu_name)};
const wu_type wu_any_name_type = {.kind = &name_kind, .size = sizeof(wu_name)};

static bool read_present_name(wu_reader *reader, const wu_node *node, const wu_type *type,
                              wu_name *name) {
    if (!read_name(reader, node, type, (void *)name)) return false;
    if (reader->registry->renames && wu_equal(type->family, WU_FLAG_FAMILY))
        *name = wu_present_flag(reader->registry, *name);
    return true;
}

static bool read_declaration(wu_reader *reader, const wu_node *node, const wu_type *type,
                             void *value) {
    if (!read_present_name(reader, node, type, value)) return false;
    wu_declare(reader->registry, type->family, *(wu_name *)value);
    if (reader->registry->witness)
        wu_tell_witness(reader->registry,
                        (wu_sighting){WU_SAW_NAME, type->family, json_string_value(node->json),
                                      *(wu_name *)value, wu_node_place(node)});
    return true;
}

const wu_kind wu_declaration_kind = {read_declaration, wu_write_name, wu_hash_name,
                                     "a name in quotes", .schema = wu_name_schema};

static bool read_mention(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!read_present_name(reader, node, type, value)) return false;
    wu_note_mention(reader->registry, type->family, *(wu_name *)value, wu_node_place(node));
    return true;
}

const wu_kind wu_mention_kind = {read_mention, wu_write_name, wu_hash_name, "a name in quotes",
                                 .schema = wu_name_schema};

// An enum's words are its type's own choices; any other word's are a family in the registry.
static const char *word_at(const wu_registry *registry, const wu_type *type, int index) {
    if (!type->choices) return wu_word_at(registry, type->family, index);
    for (int i = 0; type->choices[i]; i++)
        if (i == index) return type->choices[i];
    return NULL;
}

static bool read_word(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_guess guess = {.word = json_string_value(node->json)};
    if (!guess.word) return wu_wrong_type(reader, node, type);
    const char *word;
    for (int i = 0; (word = word_at(reader->registry, type, i)); i++) {
        if (wu_equal(word, guess.word)) {
            *(int32_t *)value = i;
            return true;
        }
    }
    for (int i = 0; (word = word_at(reader->registry, type, i)); i++) wu_guess_offer(&guess, word);
    const char *advice = wu_guess_advice(&guess, "there are none");
    if (type->choices)
        return wu_error(reader->problems, wu_node_place(node), "unknown-word",
                        "\"%s\" is not one of the choices here; %s", guess.word, advice);
    return wu_error(reader->problems, wu_node_place(node), "unknown-word",
                    "game.json declares no %s \"%s\"; %s", type->family, guess.word, advice);
}

static json_t *write_word(wu_registry *registry, const wu_type *type, const void *value) {
    wu_name word = word_at(registry, type, *(const int32_t *)value);
    return wu_write_name(registry, type, &word);
}

static uint64_t hash_word(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_hash_text(word_at(registry, type, *(const int32_t *)value));
}

const wu_kind wu_enum_kind = {read_word, write_word, hash_word, "one of its choices, in quotes",
                              .schema = wu_word_schema};
const wu_kind wu_word_kind = {read_word, write_word, hash_word, "a name in quotes",
                              .schema = wu_word_schema};

static bool read_word_set(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    bool alone = !json_is_array(node->json), read = true;
    uint32_t bits = 0;
    for (int i = 0; i < (alone ? 1 : wu_length(node)); i++) {
        wu_node item = alone ? *node : wu_item(node, i);
        int32_t index = 0;
        read &= read_word(reader, &item, type, &index);
        bits |= 1U << index;
    }
    if (read) *(uint32_t *)value = bits;
    return read;
}

static json_t *write_word_set(wu_registry *registry, const wu_type *type, const void *value) {
    json_t *list = json_array();
    for (int32_t i = 0; i < WU_MOST_WORDS; i++)
        if (*(const uint32_t *)value >> i & 1 && word_at(registry, type, i))
            json_array_append_new(list, write_word(registry, type, &i));
    return list;
}

static uint64_t hash_word_set(wu_registry *registry, const wu_type *type, const void *value) {
    uint64_t sum = 0;
    for (int32_t i = 0; i < WU_MOST_WORDS; i++)
        if (*(const uint32_t *)value >> i & 1) sum += hash_word(registry, type, &i);
    return sum;
}

const wu_kind wu_word_set_kind = {read_word_set, write_word_set, hash_word_set,
                                  "a list of names in quotes", .schema = wu_word_set_schema};
