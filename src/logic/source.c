#include "logic/source.h"

#include "data/renaming.h"
#include "data/schema.h"

enum { AMOUNT, DETAIL };
static const wu_type event_part_type = {WU_ENUM("amount", "detail")};

static wu_value_sort sort_of(const wu_type *type) {
    if (wu_is_number(type)) return WU_NUMBER;
    if (type == &wu_bool_type) return WU_BOOL;
    if (type == &wu_entity_type) return WU_ENTITY;
    bool is_name = type->kind->write == wu_write_name && type->size == sizeof(wu_name);
    return is_name ? WU_TEXT : WU_NOTHING;
}

bool wu_expect_plain_field(wu_reader *reader, const wu_node *node, const wu_field_path *path) {
    return sort_of(path->field.type) ||
           wu_error(
               reader->problems, wu_node_place(node), "wrong-type",
               "\"%s\" is no number, flag, text or entity; name one that is, or one axis of a vector, as in \".x\"",
               path->text);
}

static wu_value load_value(const wu_type *type, const void *data) {
    wu_value value = {sort_of(type)};
    if (value.sort == WU_NUMBER) value.number = wu_load_number(type, data);
    else memcpy(&value.number, data, type->size);
    return value;
}

bool wu_store_value(const wu_world *world, const wu_field *field, void *data, wu_value value) {
    wu_value_sort sort = sort_of(field->type);
    if (sort == WU_BOOL) *(bool *)data = wu_value_is_set(world, value);
    else if (value.sort != sort) return false;
    else if (sort == WU_NUMBER) wu_store_number(field, data, value.number);
    else memcpy(data, &value.number, field->type->size);
    return true;
}

// The first of these are in the order of wu_source_sort, from WU_FROM_NAME.
static const wu_field source_fields[] = {
    WU_FIELD_OF(wu_source, name, &wu_key_mention_type, .help = "A value on a blackboard."),
    WU_FIELD_OF(wu_source, field, &wu_field_path_type,
                .help = "A field of a component. A choice of words gives its word."),
    WU_FIELD_OF(wu_source, entity, &wu_target_type, .help = "A target itself."),
    WU_FIELD_OF(wu_source, event, &event_part_type, .help = "A part of the event being answered."),
    WU_FIELD(wu_source, between, .help = "A random number from the first up to the second."),
    WU_FIELD_OF(wu_source, of, &wu_target_type, .help = "Whose blackboard or field; else self's."),
};

static void check_source(wu_reader *reader, const wu_node *node, void *value) {
    wu_source *source = value;
    int given = 0;
    for (int sort = WU_FROM_NAME; sort <= WU_FROM_CHANCE; sort++) {
        if (!wu_member(node, source_fields[sort - WU_FROM_NAME].name).json) continue;
        source->sort = (wu_source_sort)sort;
        given++;
    }
    wu_node field = wu_member(node, "field");
    if (given != 1)
        wu_error(
            reader->problems, wu_node_place(node), "conflict",
            "this names %d places to take a value from; give one of \"name\", \"field\", \"entity\", \"event\" and \"between\"",
            given);
    else if (field.json && !source->field.field.type->choices)
        wu_expect_plain_field(reader, &field, &source->field);
}

static const wu_type long_form_type = {WU_STRUCT("source", wu_source, source_fields),
                                       .check = check_source,
                                       .help = "Where a value comes from when an action runs."};

static bool read_source(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_source *source = value;
    const char *text = json_string_value(node->json);
    *source = (wu_source){WU_FROM_CONSTANT};
    if (json_is_object(node->json)) return wu_read(reader, node, &long_form_type, source);
    if (text && text[0] == '$' && text[1]) {
        *source = (wu_source){WU_FROM_NAME, .name = wu_intern(reader->registry, text + 1)};
        wu_note_mention(reader->registry, wu_key_mention_type.family, source->name,
                        wu_node_place(node));
        return true;
    }
    if (json_is_array(node->json) || (type != &wu_source_type && !json_is_number(node->json)))
        return wu_wrong_type(reader, node, type);
    return wu_read(reader, node, &wu_value_type, &source->constant);
}

static json_t *write_source(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_source *source = value;
    if (source->sort <= WU_FROM_CONSTANT)
        return wu_write(registry, &wu_value_type, &source->constant);
    // The key that says which sort it is must be there even if its value is the default.
    const wu_field *key = &source_fields[source->sort - WU_FROM_NAME];
    json_t *object = wu_write(registry, &long_form_type, source);
    json_object_set_new(object, key->name,
                        wu_write(registry, key->type, (const char *)source + key->offset));
    return object;
}

static json_t *rename_source(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed(how, json_is_object(json) ? &long_form_type : &wu_value_type, json);
}

static json_t *source_schema(wu_schema *schema, const wu_type *type) {
    bool any = type == &wu_source_type;
    return json_pack("{sss[o{ssss}o]}", "title", any ? "value or source" : "number or source",
                     "anyOf", wu_schema_of(schema, any ? &wu_value_type : &wu_number_type), "type",
                     "string", "pattern", "^[$].", wu_schema_of(schema, &long_form_type));
}

static const wu_kind source_kind = {
    read_source, write_source,
    .looks = "a number, text, true, false, null, \"$name\" or a source in { }",
    .schema = source_schema, .rename = rename_source};
static const wu_kind number_source_kind = {read_source, write_source,
                                           .looks = "a number, \"$name\" or a source in { }",
                                           .schema = source_schema, .rename = rename_source};
const wu_type wu_source_type = {
    .kind = &source_kind, .size = sizeof(wu_source), .item = &long_form_type};
const wu_type wu_number_source_type = {
    .kind = &number_source_kind, .size = sizeof(wu_source), .item = &long_form_type};

static wu_value number(double value) {
    return (wu_value){WU_NUMBER, .number = value};
}

wu_value wu_evaluate(wu_world *world, const wu_cast *cast, const wu_source *source) {
    wu_entity owner = source->of ? wu_target(world, cast, source->of) : cast->self;
    switch (source->sort) {
    case WU_FROM_NAME:
        return (source->of ? wu_recall : wu_recall_nearest)(world, owner, source->name);
    case WU_FROM_FIELD: {
        const void *data = wu_field_in(world, owner, &source->field);
        const char *const *words = source->field.field.type->choices;
        if (data && words)
            return (wu_value){WU_TEXT, .text = wu_intern(wu_world_registry(world),
                                                         words[*(const int32_t *)data])};
        return data ? load_value(source->field.field.type, data) : (wu_value){WU_NOTHING};
    }
    case WU_FROM_ENTITY: {
        wu_entity entity = wu_target(world, cast, source->entity);
        return (wu_value){entity.generation ? WU_ENTITY : WU_NOTHING, .entity = entity};
    }
    case WU_FROM_EVENT:
        return source->event == DETAIL ? (wu_value){WU_TEXT, .text = cast->detail}
                                       : number(wu_to_double(cast->amount));
    case WU_FROM_CHANCE: {
        double least = source->between.x, most = source->between.y;
        return number(least + (most - least) * wu_to_double(wu_chance(world, (uint32_t)WU_ONE)));
    }
    default: return source->constant;
    }
}

int32_t wu_evaluate_ticks(wu_world *world, const wu_cast *cast, const wu_source *seconds) {
    int64_t ticks = wu_ticks(wu_from_double(wu_evaluate_number(world, cast, seconds)));
    return (int32_t)wu_clamp(ticks, 1, INT32_MAX);
}
