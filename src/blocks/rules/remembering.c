// Actions and conditions on blackboards. Counters and flags are the game's unless aimed elsewhere.
#include "blocks/stock.h"
#include "data/schema.h"
#include "logic/source.h"

#include <math.h>

#define GREATEST_COUNT 1e15 // whole numbers are exact up to here

typedef struct {
    wu_name name, target;
    wu_source value;
    double times;
} writing;

// "$opens" stands for the name that is kept under "opens", just as it would for a target's.
static bool read_name(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    return wu_read(reader, node, text && text[0] == '$' ? &wu_target_type : type->item, value);
}

static json_t *name_schema(wu_schema *schema, const wu_type *type) {
    return wu_schema_of(schema, type->item);
}

static const wu_kind name_kind = {read_name, wu_write_name, wu_hash_name, "a name in quotes",
                                  .schema = name_schema};
#define NAME_TYPE(plain)                                                                           \
    { .kind = &name_kind, .size = sizeof(wu_name), .family = "blackboard value", .item = (plain) }
static const wu_type declaration_type = NAME_TYPE(&wu_key_declaration_type),
                     mention_type = NAME_TYPE(&wu_key_mention_type);

static wu_name name_meant(const wu_world *world, const wu_cast *cast, wu_name name) {
    return name && name[0] == '$' ? wu_target_name(world, cast, name) : name;
}

static void write_value(wu_world *world, const wu_cast *cast, const writing *set, wu_value value) {
    wu_name name = name_meant(world, cast, set->name);
    if (name) wu_remember(world, wu_target(world, cast, set->target), name, value);
}

#define NAME_FIELD(owner, its_type)                                                                \
    WU_FIELD_OF(owner, name, its_type, .required = true,                                           \
                .help =                                                                            \
                    "Its name on the blackboard, or \"$key\" for the name kept under that key.")
#define VALUE_FIELD(key, ...)                                                                      \
    { key, offsetof(writing, value), __VA_ARGS__ }

static const wu_field count_fields[] = {
    NAME_FIELD(writing, &declaration_type),
    WU_FIELD(writing, times, .initial = "1", .range = {-1e9, 1e9}, .help = "Multiplies it first."),
    VALUE_FIELD("by", &wu_number_source_type, .help = "Is added; else 1, or 0 with \"times\"."),
    WU_TARGET_FIELD(writing, "game"),
};

static void run_count(wu_world *world, wu_cast *cast, const void *data) {
    const writing *count = data;
    wu_entity target = wu_target(world, cast, count->target);
    wu_name name = name_meant(world, cast, count->name);
    double by =
        count->value.sort ? wu_evaluate_number(world, cast, &count->value) : count->times == 1;
    double sum = wu_value_as_number(wu_recall(world, target, name)) * count->times + by;
    write_value(world, cast, count,
                (wu_value){WU_NUMBER, .number = fmin(fmax(sum, -GREATEST_COUNT), GREATEST_COUNT)});
}

static const wu_field set_counter_fields[] = {
    NAME_FIELD(writing, &declaration_type),
    VALUE_FIELD("to", &wu_number_source_type, .initial = "1", .help = "Its new value."),
    WU_TARGET_FIELD(writing, "game"),
};

static void run_set_counter(wu_world *world, wu_cast *cast, const void *data) {
    const writing *set = data;
    wu_value value = {WU_NUMBER, .number = wu_evaluate_number(world, cast, &set->value)};
    write_value(world, cast, set, value);
}

static const wu_field set_flag_fields[] = {
    NAME_FIELD(writing, &declaration_type),
    VALUE_FIELD("to", &wu_source_type, .initial = "true", .help = "False clears it."),
    WU_TARGET_FIELD(writing, "game"),
};

static void run_set_flag(wu_world *world, wu_cast *cast, const void *data) {
    const writing *set = data;
    wu_value value = {WU_BOOL,
                      .truth = wu_value_is_set(world, wu_evaluate(world, cast, &set->value))};
    write_value(world, cast, set, value);
}

static const wu_field remember_fields[] = {
    NAME_FIELD(writing, &declaration_type),
    VALUE_FIELD("value", &wu_source_type, .required = true, .help = "What to keep."),
    WU_TARGET_FIELD(writing, "self"),
};

static const wu_field forget_fields[] = {
    NAME_FIELD(writing, &mention_type),
    WU_TARGET_FIELD(writing, "self"),
};

static void run_remember(wu_world *world, wu_cast *cast, const void *data) {
    const writing *set = data;
    write_value(world, cast, set, wu_evaluate(world, cast, &set->value));
}

typedef struct {
    wu_name name, target;
    double at_least, at_most;
} threshold;

static const wu_field flag_fields[] = {
    NAME_FIELD(threshold, &mention_type),
    WU_TARGET_FIELD(threshold, "game"),
};

static const wu_field counter_fields[] = {
    NAME_FIELD(threshold, &mention_type),
    WU_FIELD(threshold, at_least, .initial = "-1e300", .help = "The lowest value that passes."),
    WU_FIELD(threshold, at_most, .initial = "1e300", .help = "The highest value that passes."),
    WU_TARGET_FIELD(threshold, "game"),
};

static wu_value value_of(const wu_world *world, const wu_cast *cast, const threshold *test) {
    return wu_recall(world, wu_target(world, cast, test->target),
                     name_meant(world, cast, test->name));
}

static bool flag_holds(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_value_is_set(world, value_of(world, cast, data));
}

static bool counter_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const threshold *test = data;
    double value = wu_value_as_number(value_of(world, cast, test));
    return value >= test->at_least && value <= test->at_most;
}

typedef struct {
    wu_source value, equals, above, below;
} comparison;

static const wu_field comparison_fields[] = {
    WU_FIELD_OF(comparison, value, &wu_source_type, .required = true, .help = "What is tested."),
    WU_FIELD_OF(comparison, equals, &wu_source_type, .help = "It is the same as this."),
    WU_FIELD_OF(comparison, above, &wu_number_source_type, .help = "It is greater than this."),
    WU_FIELD_OF(comparison, below, &wu_number_source_type, .help = "It is less than this."),
};

static bool comparison_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const comparison *test = data;
    wu_value value = wu_evaluate(world, cast, &test->value);
    double number = wu_value_as_number(value);
    if (!test->equals.sort && !test->above.sort && !test->below.sort)
        return wu_value_is_set(world, value);
    return (!test->equals.sort ||
            wu_values_agree(world, value, wu_evaluate(world, cast, &test->equals))) &&
           (!test->above.sort || number > wu_evaluate_number(world, cast, &test->above)) &&
           (!test->below.sort || number < wu_evaluate_number(world, cast, &test->below));
}

void wu_add_remembering(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("count", writing, count_fields), .help = "Adds to a counter."}, run_count},
        {{WU_STRUCT("set_counter", writing, set_counter_fields), .help = "Sets a counter."},
         run_set_counter},
        {{WU_STRUCT("set_flag", writing, set_flag_fields), .help = "Raises or clears a flag."},
         run_set_flag},
        {{WU_STRUCT("remember", writing, remember_fields),
          .help = "Keeps any value on the target's blackboard."},
         run_remember},
        {{WU_STRUCT("forget", writing, forget_fields),
          .help = "Takes a value off the target's blackboard."},
         run_remember},
    };
    static const wu_condition conditions[] = {
        {{WU_STRUCT("flag", threshold, flag_fields),
          .help = "The value is true, a number other than 0, a text, or an entity that is there."},
         flag_holds},
        {{WU_STRUCT("counter", threshold, counter_fields), .help = "The counter is within bounds."},
         counter_holds},
        {{WU_STRUCT("compare", comparison, comparison_fields),
          .help = "A value passes each test that is given; with none, it is set as a flag is."},
         comparison_holds},
    };
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
}
