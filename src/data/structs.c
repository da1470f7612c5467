// The visitors' entrances, and the kind that all blocks are: a struct with a table of fields.
#include "data/schema.h"

#include "base/hash.h"
#include "data/former_names.h"
#include "data/renaming.h"
#include "data/witness.h"

bool wu_read(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return type->kind->read(reader, node, type, value);
}

bool wu_read_field(wu_reader *reader, const wu_node *node, const wu_field *field, void *value) {
    const wu_field *outer = reader->field;
    reader->field = field;
    bool read = wu_read(reader, node, field->type, value);
    reader->field = outer;
    if (read && field->at_most && field->type == &wu_int_type)
        wu_note_demand(reader->registry,
                       (wu_demand){field->at_most, *(int32_t *)value, wu_node_place(node)});
    return read;
}

json_t *wu_write(wu_registry *registry, const wu_type *type, const void *value) {
    return type->kind->write(registry, type, value);
}

uint64_t wu_hash(wu_registry *registry, const wu_type *type, const void *value) {
    if (type->kind->hash) return type->kind->hash(registry, type, value);
    return wu_hash_as_oldest(registry, type, wu_write(registry, type, value));
}

wu_place wu_kept_place(wu_reader *reader, const wu_node *node) {
    wu_place place = wu_node_place(node);
    place.path = wu_intern(reader->registry, place.path);
    return place;
}

bool wu_wrong_type(wu_reader *reader, const wu_node *node, const wu_type *type) {
    const char *name = node->key ? node->key : reader->field ? reader->field->name : NULL;
    const char *text = json_string_value(node->json);
    bool quoted = text && type->kind != &wu_struct_kind &&
                  (wu_equal(text, "true") || wu_equal(text, "false") ||
                   (text[0] && !text[strspn(text, "-.0123456789")]));
    return wu_error(reader->problems, wu_node_place(node), "wrong-type", "%s%s%s is %s; write %s%s",
                    !name       ? "this"
                    : node->key ? "\""
                                : "an item of \"",
                    name ? name : "", name ? "\"" : "", wu_json_sort(node->json), type->kind->looks,
                    quoted ? ", without quotes" : "");
}

static void read_initial(wu_registry *registry, const wu_field *field, void *value) {
    const char *text =
        registry->units == WU_IN_METRES && field->in_3d ? field->in_3d : field->initial;
    if (!text) return;
    wu_problems problems = {0};
    wu_reader reader = {registry, &registry->arena, &problems};
    wu_document document = {.root = json_loads(text, JSON_DECODE_ANY, NULL)};
    wu_node root = wu_root(&document);
    if (!wu_read_field(&reader, &root, field, value) && !registry->mistake)
        registry->mistake = wu_arena_format(&registry->arena, "the default of \"%s\" is wrong: %s",
                                            field->name, problems.items[0].message);
    wu_document_free(&document);
    wu_problems_free(&problems);
}

const void *wu_initial(wu_registry *registry, const wu_type *type) {
    for (int i = 0; i < registry->initials.count; i++)
        if (registry->initials.items[i].type == type) return registry->initials.items[i].value;
    char *value = wu_arena_alloc(&registry->arena, type->size);
    registry->has_former_names |= type->formerly != NULL;
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        registry->has_former_names |= field->formerly != NULL;
        if (field->type->field_count)
            memcpy(value + field->offset, wu_initial(registry, field->type), field->type->size);
        read_initial(registry, field, value + field->offset);
    }
    *WU_PUSH(&registry->initials) = (wu_initial_value){type, value};
    return value;
}

void *wu_fresh(wu_reader *reader, const wu_type *type) {
    return wu_arena_copy(reader->arena, wu_initial(reader->registry, type), type->size);
}

const wu_field *wu_field_named(const wu_type *type, const char *name) {
    for (int i = 0; i < type->field_count; i++)
        if (wu_equal(type->fields[i].name, name) ||
            (type->fields[i].formerly && wu_was_called(type->fields[i].formerly, name)))
            return &type->fields[i];
    return NULL;
}

static const char *article(const char *noun) {
    return strchr("aeiou", noun[0]) ? "an" : "a";
}

const wu_field *wu_expect_field(wu_reader *reader, wu_place place, const wu_type *type,
                                const char *name) {
    const wu_field *field = wu_field_named(type, name);
    if (field) {
        wu_tell_witness(reader->registry,
                        (wu_sighting){WU_SAW_FIELD, type->name, name, field->name, place});
        return field;
    }
    wu_guess guess = {.word = name};
    for (int i = 0; i < type->field_count; i++) wu_guess_offer(&guess, type->fields[i].name);
    wu_error(reader->problems, place, "unknown-key", "\"%s\" is not a field of %s; %s", name,
             type->name, wu_guess_advice(&guess, "it has none"));
    return NULL;
}

const wu_type *wu_expect_type(wu_reader *reader, wu_place place, const char *family,
                              const char *name) {
    const wu_type *type = wu_type_named(reader->registry, family, name);
    wu_tell_witness(reader->registry,
                    (wu_sighting){WU_SAW_TYPE, family, name, type ? type->name : name, place});
    if (type) return type;
    wu_guess guess = {.word = name};
    wu_guess_in(&guess, reader->registry, family);
    wu_error(reader->problems, place, "unknown-block", "\"%s\" is not %s %s; %s", name,
             article(family), family, wu_guess_advice(&guess, "there are none"));
    return NULL;
}

static bool keys_are_known(wu_reader *reader, const wu_node *node, const wu_type *type,
                           const char *other_key) {
    bool known = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        if (wu_equal(key, other_key)) continue;
        // A witness hears of each key by its being expected.
        if (wu_field_named(type, key) ? !reader->registry->witness : wu_equal(key, "note"))
            continue;
        wu_node member = wu_member(node, key);
        known &= wu_expect_field(reader, wu_key_place(&member), type, key) != NULL;
    }
    return known;
}

// Fields are read in the table's order, so that one may build on those above it.
bool wu_read_struct(wu_reader *reader, const wu_node *node, const wu_type *type, void *value,
                    const char *other_key) {
    bool is_short = !json_is_object(node->json);
    if (is_short && !type->short_for) return wu_wrong_type(reader, node, type);
    bool known = keys_are_known(reader, node, type, other_key), read = true;
    bool amends = node->json == reader->amendment;
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        wu_node member = wu_member(node, field->name);
        if (is_short && wu_equal(field->name, type->short_for)) member = *node;
        const char *former =
            !member.json && field->formerly ? wu_key_of_field(node->json, field) : NULL;
        if (former) member = wu_member(node, former);
        if (!member.json && amends) continue;
        if (member.json && !(field->required && json_is_null(member.json)))
            read &= wu_read_field(reader, &member, field, (char *)value + field->offset);
        else if (field->required && !known) read = false; // it is probably the misspelt one
        else if (field->required)
            read = wu_error(reader->problems, wu_node_place(node), "missing-key",
                            "this %s has no \"%s\"; add %s", type->name, field->name,
                            field->type->kind->looks);
    }
    int errors = reader->problems->errors;
    if (read && type->check) type->check(reader, node, value);
    return known && read && reader->problems->errors == errors;
}

static bool read_struct(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return wu_read_struct(reader, node, type, value, NULL);
}

static bool is_initial(wu_registry *registry, const wu_field *field, const char *value,
                       const char *initial) {
    value += field->offset;
    initial += field->offset;
    return memcmp(value, initial, field->type->size) == 0 ||
           wu_hash(registry, field->type, value) == wu_hash(registry, field->type, initial);
}

static json_t *write_struct(wu_registry *registry, const wu_type *type, const void *value) {
    const void *initial = wu_initial(registry, type);
    json_t *object = json_object();
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        if (!is_initial(registry, field, value, initial))
            json_object_set_new(
                object, field->name,
                wu_write(registry, field->type, (const char *)value + field->offset));
    }
    return object;
}

// A sum, under each field's oldest name: adding, renaming or reordering fields changes no hash.
static uint64_t hash_struct(wu_registry *registry, const wu_type *type, const void *value) {
    const void *initial = wu_initial(registry, type);
    uint64_t sum = 0;
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        if (!is_initial(registry, field, value, initial))
            sum += wu_hash_mix(wu_hash_oldest_name(field->name, field->formerly),
                               wu_hash(registry, field->type, (const char *)value + field->offset));
    }
    return sum;
}

const wu_kind wu_struct_kind = {read_struct, write_struct, hash_struct, "an object, in { }",
                                .schema = wu_struct_schema};
