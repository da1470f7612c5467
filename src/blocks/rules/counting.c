// Actions and conditions on counters and flags.
#include "blocks/stock.h"
#include "logic/actions.h"
#include "logic/blackboard.h"

typedef struct {
    wu_name name, target;
    double by, to;
} counting;

#define NAME_FIELD(owner, its_type)                                                                \
    WU_FIELD_OF(owner, name, its_type, .required = true, .help = "Which counter or flag.")

static const wu_field count_fields[] = {
    NAME_FIELD(counting, &wu_key_declaration_type),
    WU_FIELD(counting, by, .initial = "1", .range = {-1e15, 1e15}, .help = "Is added to it."),
    WU_TARGET_FIELD(counting, "game"),
};

static void run_count(wu_world *world, wu_cast *cast, const void *data) {
    const counting *count = data;
    wu_entity target = wu_target(world, cast, count->target);
    double sum = wu_value_as_number(wu_recall(world, target, count->name)) + count->by;
    wu_remember(world, target, count->name, (wu_value){WU_NUMBER, .number = sum});
}

static const wu_field set_fields[] = {
    NAME_FIELD(counting, &wu_key_declaration_type),
    WU_FIELD(counting, to, .initial = "1", .help = "Its new value; 0 clears a flag."),
    WU_TARGET_FIELD(counting, "game"),
};

static void run_set(wu_world *world, wu_cast *cast, const void *data) {
    const counting *set = data;
    wu_remember(world, wu_target(world, cast, set->target), set->name,
                (wu_value){WU_NUMBER, .number = set->to});
}

typedef struct {
    wu_name name, target;
    double at_least, at_most;
} threshold;

static const wu_field flag_fields[] = {
    NAME_FIELD(threshold, &wu_key_mention_type),
    WU_TARGET_FIELD(threshold, "game"),
};

static const wu_field counter_fields[] = {
    NAME_FIELD(threshold, &wu_key_mention_type),
    WU_FIELD(threshold, at_least, .initial = "-1e300", .help = "The lowest value that passes."),
    WU_FIELD(threshold, at_most, .initial = "1e300", .help = "The highest value that passes."),
    WU_TARGET_FIELD(threshold, "game"),
};

static wu_value value_of(const wu_world *world, const wu_cast *cast, const threshold *test) {
    return wu_recall(world, wu_target(world, cast, test->target), test->name);
}

static bool flag_holds(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_value_is_set(world, value_of(world, cast, data));
}

static bool counter_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const threshold *test = data;
    double value = wu_value_as_number(value_of(world, cast, test));
    return value >= test->at_least && value <= test->at_most;
}

void wu_add_counting(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("count", counting, count_fields), .help = "Adds to a counter."}, run_count},
        {{WU_STRUCT("set_counter", counting, set_fields),
          .help = "Sets a counter, or raises a flag."},
         run_set},
    };
    static const wu_condition conditions[] = {
        {{WU_STRUCT("flag", threshold, flag_fields), .help = "The counter is not 0."}, flag_holds},
        {{WU_STRUCT("counter", threshold, counter_fields), .help = "The counter is within bounds."},
         counter_holds},
    };
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
}
