// From a declaration's "fields" to a struct: where each field lies, and its description.
#include "script/types/inside.h"

#include "data/former_names.h"
#include "logic/cue.h"

#include <stdlib.h>

enum { MOST_FIELDS = 256, ALIGNMENT = 8 };

// A choice, an asset and a record need more than a word, and get types of their own.
#define FIELD_TYPES(X)                                                                             \
    X("number", &wu_number_type)                                                                   \
    X("integer", &wu_int_type)                                                                     \
    X("vector", &wu_vec_type)                                                                      \
    X("bool", &wu_bool_type)                                                                       \
    X("text", &wu_name_type)                                                                       \
    X("color", &wu_color_type)                                                                     \
    X("entity", &wu_entity_type)                                                                   \
    X("target", &wu_target_type)                                                                   \
    X("event", &wu_event_mention_type)                                                             \
    X("actions", &wu_actions_type)                                                                 \
    X("condition", &wu_condition_type)                                                             \
    X("choice", NULL)                                                                              \
    X("asset", NULL)                                                                               \
    X("record", NULL)
#define ITS_WORD(word, type) word,
#define ITS_TYPE(word, type) type,

static const char *const type_words[] = {FIELD_TYPES(ITS_WORD) NULL};
static const wu_type *const plain_types[] = {FIELD_TYPES(ITS_TYPE)};

typedef struct {
    wu_name name, help, unit, formerly, kind;
    int32_t type;
    json_t *initial, *fields;
    wu_list range, choices;
    bool list, required, state, persistent, fitted;
} given;

static const wu_type word_type = {
    .kind = &wu_enum_kind, .size = sizeof(int32_t), .choices = type_words};
static const wu_type numbers_type = {WU_LIST(&wu_number_type)};

static const wu_field given_fields[] = {
    WU_FIELD(given, name, .required = true),
    WU_FIELD_OF(given, type, &word_type, .required = true),
    {"default", offsetof(given, initial), &wu_raw_type},
    WU_FIELD_OF(given, range, &numbers_type, .help = NULL),
    WU_FIELD_OF(given, choices, &wu_name_list_type, .help = NULL),
    WU_FIELD_OF(given, fields, &wu_raw_type, .help = NULL),
    WU_FIELD(given, kind, .help = NULL),
    WU_FIELD(given, list, .help = NULL),
    WU_FIELD(given, required, .help = NULL),
    WU_FIELD(given, state, .help = NULL),
    WU_FIELD(given, persistent, .help = NULL),
    WU_FIELD(given, fitted, .help = NULL),
    WU_FIELD(given, help, .help = NULL),
    WU_FIELD(given, unit, .help = NULL),
    WU_FIELD_OF(given, formerly, &wu_formerly_type, .help = NULL),
};
static const wu_type given_type = {WU_STRUCT("field", given, given_fields)};

bool wu_expect_identifier(wu_reader *reader, wu_place place, const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (name && !name[strspn(name, letters)] && name[0] > '9' && strlen(name) <= 40) return true;
    return wu_error(
        reader->problems, place, "bad-name",
        "\"%s\" cannot be a name; use up to 40 letters, digits and _, with no digit first",
        name ? name : "");
}

// Lua keeps no lines for a table's items, so this looks for the field's name, in quotes.
static wu_declaration narrowed_to(const wu_declaration *outer, json_t *field) {
    wu_declaration inner = {outer->sort, {outer->document.place, .root = field}, outer->source};
    const char *name = json_string_value(json_object_get(field, "name"));
    const char *end = strstr(outer->source, "\ndefine."), *at = strstr(outer->source, "fields");
    for (size_t length = name ? strlen(name) : 0; length && at && (at = strstr(at + 1, name));) {
        if (end && at > end) break;
        if ((at[-1] != '"' && at[-1] != '\'') || at[length] != at[-1]) continue;
        for (; inner.source < at; inner.source++)
            inner.document.place.line += *inner.source == '\n';
        break;
    }
    return inner;
}

static bool expect_kind(wu_reader *reader, wu_place place, const char *family) {
    wu_guess guess = {.word = family};
    const char *last = NULL;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(reader->registry, "asset kind", &i));) {
        const char *offered = ((const wu_asset_kind *)entry->item)->family;
        if (wu_equal(offered, family)) return true;
        if (!wu_equal(offered, last)) wu_guess_offer(&guess, last = offered);
    }
    return wu_error(reader->problems, place, "unknown-kind", "\"%s\" is no kind of asset; %s",
                    family, wu_guess_advice(&guess, ""));
}

// Each of "choices", "kind" and "fields" is needed by one type, and of no use to the others.
static bool has_what_it_needs(wu_reader *reader, wu_place place, const given *given) {
    const struct {
        const char *type, *key, *example;
        bool present;
    } extras[] = {
        {"choice", "choices", "{ \"fire\", \"ice\" }", given->choices.count > 0},
        {"asset", "kind", "\"prefab\"", given->kind != NULL},
        {"record", "fields", "{ { name = \"count\", type = \"integer\" } }", given->fields != NULL},
    };
    for (int i = 0; i < WU_COUNT(extras); i++) {
        bool needed = wu_equal(type_words[given->type], extras[i].type);
        if (needed && !extras[i].present)
            return wu_error(reader->problems, place, "missing-key", "\"%s\" has no %s; add %s = %s",
                            given->name, extras[i].key, extras[i].key, extras[i].example);
        if (!needed && extras[i].present)
            return wu_error(reader->problems, place, "unknown-key",
                            "\"%s\" has no use for \"%s\"; remove that, or write type = \"%s\"",
                            given->name, extras[i].key, extras[i].type);
    }
    return true;
}

static const wu_type *type_of(wu_reader *reader, const wu_declaration *field, const given *given,
                              const wu_type *owner) {
    if (plain_types[given->type]) return plain_types[given->type];
    wu_type *type = WU_NEW(reader->arena, wu_type, 1);
    if (given->kind) {
        // Only referred to, so that a spell may name a prefab that names the spell.
        *type = (wu_type){WU_REFERENCE(given->kind)};
        expect_kind(reader, field->document.place, given->kind);
    } else if (given->fields) {
        type->name = wu_arena_format(reader->arena, "%s_%s", owner->name, given->name);
        type->help = given->help;
        wu_declare_fields(reader, field, given->fields, NULL, type);
    } else {
        const char **choices = WU_NEW(reader->arena, const char *, given->choices.count + 1);
        memcpy(choices, given->choices.items, (size_t)given->choices.count * sizeof *choices);
        *type = (wu_type){.kind = &wu_enum_kind, .size = sizeof(int32_t), .choices = choices};
        for (int i = 0; i < given->choices.count; i++)
            if (!choices[i])
                wu_error(reader->problems, field->document.place, "bad-name",
                         "a choice of \"%s\" is empty; give it a name", given->name);
    }
    return type;
}

static void take_range(wu_reader *reader, wu_place place, const given *given, wu_field *field) {
    const double *range = given->range.items;
    const wu_type *type = plain_types[given->type];
    if (type != &wu_number_type && type != &wu_int_type && type != &wu_vec_type)
        wu_error(reader->problems, place, "bad-range",
                 "\"%s\" holds no numbers, so it can have no range; remove that", given->name);
    else if (given->range.count != 2 || range[0] >= range[1])
        wu_error(reader->problems, place, "bad-range",
                 "the range of \"%s\" is wrong; write { least, most }", given->name);
    else if (!given->initial && !given->required && !given->list && (range[0] > 0 || range[1] < 0))
        wu_error(reader->problems, place, "bad-range",
                 "\"%s\" starts at 0, which is out of its range; give it a default", given->name);
    else field->range.least = range[0], field->range.most = range[1];
}

// Defaults are worked out before any asset can be loaded, and before all blocks are described.
static bool can_have_default(const wu_type *type) {
    if (type->kind == &wu_reference_kind || type->kind == &wu_variant_kind) return false;
    for (int i = 0; i < type->field_count; i++)
        if (!can_have_default(type->fields[i].type)) return false;
    return !type->item || can_have_default(type->item);
}

static void take_default(wu_reader *reader, wu_place place, json_t *initial, wu_field *field) {
    if (!can_have_default(field->type)) {
        wu_error(
            reader->problems, place, "bad-default",
            "assets, actions and conditions have no defaults; give \"%s\" in a prefab, or make it required",
            field->name);
        return;
    }
    wu_document document = {place, .root = initial};
    wu_node root = wu_root(&document);
    if (!wu_read_field(reader, &root, field, wu_fresh(reader, field->type))) return;
    wu_buffer text = {0};
    wu_json_write(&text, initial, 0);
    field->initial = wu_arena_adopt(reader->arena, text.bytes, text.length + 1);
}

static bool name_is_free(wu_reader *reader, wu_place place, const wu_type *owner, const char *name,
                         const char *reserved) {
    if (!wu_expect_identifier(reader, place, name)) return false;
    if (wu_equal(name, reserved) || wu_equal(name, "note"))
        return wu_error(reader->problems, place, "bad-name",
                        "\"%s\" has a meaning of its own in files; choose another name", name);
    return !wu_field_named(owner, name) ||
           wu_error(reader->problems, place, "name-taken",
                    "%s has a field \"%s\" already; choose another name", owner->name, name);
}

static bool read_field(wu_reader *reader, wu_declaration *declaration, const wu_type *owner,
                       const char *reserved, wu_field *field) {
    wu_place place = declaration->document.place;
    wu_node root = wu_root(&declaration->document);
    given given = {0};
    int errors = reader->problems->errors;
    if (!json_is_object(root.json))
        return wu_error(reader->problems, place, "wrong-type",
                        "this is no field; write { name = \"speed\", type = \"number\" }");
    if (!wu_read(reader, &root, &given_type, &given) ||
        !name_is_free(reader, place, owner, given.name, reserved) ||
        !has_what_it_needs(reader, place, &given))
        return false;
    for (wu_former each = {given.formerly}; wu_next_former(&each);)
        if (!name_is_free(reader, place, owner, each.name, reserved)) return false;
    reader->registry->has_former_names |= given.formerly != NULL;
    *field = (wu_field){given.name,
                        .type = type_of(reader, declaration, &given, owner),
                        .help = given.help,
                        .unit = given.unit,
                        .formerly = given.formerly,
                        .required = given.required,
                        .state = given.state,
                        .persistent = given.persistent,
                        .fitted = given.fitted};
    if (given.fitted && field->type != &wu_vec_type)
        return wu_error(reader->problems, place, "conflict",
                        "only a vector or a list of them can be \"fitted\"; leave that out");
    reader->registry->has_persistent_fields |= given.persistent;
    if (given.list)
        field->type =
            wu_arena_copy(reader->arena, &(wu_type){WU_LIST(field->type)}, sizeof(wu_type));
    if (given.range.items) take_range(reader, place, &given, field);
    if (given.initial && errors == reader->problems->errors)
        take_default(reader, place, given.initial, field);
    return true;
}

void wu_declare_fields(wu_reader *reader, const wu_declaration *declaration, const json_t *fields,
                       const char *reserved, wu_type *type) {
    type->kind = &wu_struct_kind;
    size_t count = json_array_size(fields);
    if ((fields && !json_is_array(fields)) || count > MOST_FIELDS) {
        wu_error(
            reader->problems, declaration->document.place, "wrong-type",
            "\"fields\" must be a list of up to %d; write fields = { { name = \"speed\", type = \"number\" } }",
            MOST_FIELDS);
        return;
    }
    wu_field *described = WU_NEW(reader->arena, wu_field, count + 1);
    type->fields = described;
    for (size_t i = 0; i < count; i++) {
        wu_declaration narrowed = narrowed_to(declaration, json_array_get(fields, i));
        wu_field field;
        if (!read_field(reader, &narrowed, type, reserved, &field)) continue;
        field.offset = type->size;
        type->size += (field.type->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        described[type->field_count++] = field;
    }
}
