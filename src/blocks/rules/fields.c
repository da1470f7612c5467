// Setting, changing and testing any field of any component.
#include "blocks/stock.h"
#include "logic/source.h"

typedef struct {
    wu_field_path field;
    wu_variant to;
    wu_source from;
    wu_name target;
} setting;

static void read_as_field(wu_reader *reader, const wu_node *node, const wu_field_path *path,
                          wu_variant *value) {
    void *data = wu_fresh(reader, path->field.type);
    if (wu_read_field(reader, node, &path->field, data))
        *value = (wu_variant){path->field.type, data};
}

static void check_setting(wu_reader *reader, const wu_node *node, void *value) {
    setting *setting = value;
    wu_node to = wu_member(node, "to"), field = wu_member(node, "field");
    if (to.json && setting->from.sort)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this set has both \"to\" and \"from\"; keep one");
    else if (to.json) read_as_field(reader, &to, &setting->field, &setting->to);
    else if (setting->from.sort) wu_expect_plain_field(reader, &field, &setting->field);
    else
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this set has no \"to\"; add %s", setting->field.field.type->kind->looks);
}

static const wu_field setting_fields[] = {
    WU_FIELD_OF(setting, field, &wu_field_path_type, .required = true, .help = "Which field."),
    WU_FIELD_OF(setting, to, &wu_dependent_type, .help = "Its new value."),
    WU_FIELD_OF(setting, from, &wu_source_type,
                .help =
                    "Where to take the value from instead; one of another sort is passed over."),
    WU_TARGET_FIELD(setting, "self"),
};

static void run_setting(wu_world *world, wu_cast *cast, const void *data) {
    const setting *setting = data;
    wu_entity target = wu_target(world, cast, setting->target);
    void *value = wu_field_in(world, target, &setting->field);
    if (!value) return;
    if (setting->to.type) memcpy(value, setting->to.data, setting->to.type->size);
    else if (!wu_store_value(world, &setting->field.field, value,
                             wu_evaluate(world, cast, &setting->from)))
        return;
    wu_field_changed(world, target, &setting->field);
}

static void expect_number(wu_reader *reader, const wu_node *node, const wu_field_path *path) {
    wu_node field = wu_member(node, "field");
    if (!wu_is_number(path->field.type))
        wu_error(reader->problems, wu_node_place(&field), "wrong-type",
                 "\"%s\" is not a number; name one that is, or one axis of a vector, as in \".x\"",
                 path->text);
}

typedef struct {
    wu_field_path field;
    wu_source times, by;
    wu_name target;
} change;

static void check_change(wu_reader *reader, const wu_node *node, void *value) {
    expect_number(reader, node, &((const change *)value)->field);
}

static const wu_field change_fields[] = {
    WU_FIELD_OF(change, field, &wu_field_path_type, .required = true, .help = "Which number."),
    WU_FIELD_OF(change, times, &wu_number_source_type, .initial = "1", .range = {-1e9, 1e9},
                .help = "Multiplies it first."),
    WU_FIELD_OF(change, by, &wu_number_source_type, .initial = "0", .range = {-1e11, 1e11},
                .help = "Is added to it."),
    WU_TARGET_FIELD(change, "self"),
};

static void run_change(wu_world *world, wu_cast *cast, const void *data) {
    const change *change = data;
    const wu_field *field = &change->field.field;
    wu_entity target = wu_target(world, cast, change->target);
    void *value = wu_field_in(world, target, &change->field);
    if (!value) return;
    double times = wu_evaluate_number(world, cast, &change->times);
    double by = wu_evaluate_number(world, cast, &change->by);
    wu_store_number(field, value, wu_load_number(field->type, value) * times + by);
    wu_field_changed(world, target, &change->field);
}

typedef struct {
    wu_field_path field;
    wu_variant equals;
    double above, below;
    wu_name target;
} comparison;

static void check_comparison(wu_reader *reader, const wu_node *node, void *value) {
    comparison *comparison = value;
    wu_node equals = wu_member(node, "equals");
    if (equals.json) read_as_field(reader, &equals, &comparison->field, &comparison->equals);
    if (wu_member(node, "above").json || wu_member(node, "below").json)
        expect_number(reader, node, &comparison->field);
    else if (!equals.json)
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this compares the field with nothing; add \"equals\", \"above\" or \"below\"");
}

static const wu_field comparison_fields[] = {
    WU_FIELD_OF(comparison, field, &wu_field_path_type, .required = true, .help = "Which field."),
    WU_FIELD_OF(comparison, equals, &wu_dependent_type, .help = "It has this value."),
    WU_FIELD(comparison, above, .initial = "-1e300", .help = "It is greater than this."),
    WU_FIELD(comparison, below, .initial = "1e300", .help = "It is less than this."),
    WU_TARGET_FIELD(comparison, "self"),
};

static bool comparison_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const comparison *test = data;
    const wu_type *type = test->field.field.type;
    const void *value = wu_field_in(world, wu_target(world, cast, test->target), &test->field);
    wu_registry *registry = wu_world_registry(world);
    if (!value || (test->equals.type &&
                   wu_hash(registry, type, value) != wu_hash(registry, type, test->equals.data)))
        return false;
    if (!wu_is_number(type)) return true;
    double number = wu_load_number(type, value);
    return number > test->above && number < test->below;
}

void wu_add_fields(wu_registry *registry) {
    static const wu_action set_action = {
        {WU_STRUCT("set", setting, setting_fields), .check = check_setting,
         .help = "Gives a field a value, if the target has that component."},
        run_setting};
    static const wu_action change_action = {
        {WU_STRUCT("change", change, change_fields), .check = check_change,
         .help = "Multiplies and adds to a number, keeping it within its range."},
        run_change};
    static const wu_condition field_condition = {
        {WU_STRUCT("field", comparison, comparison_fields), .check = check_comparison,
         .help = "The target has the component, and the field passes each test that is given."},
        comparison_holds};
    wu_add_action(registry, &set_action);
    wu_add_action(registry, &change_action);
    wu_add_condition(registry, &field_condition);
}
