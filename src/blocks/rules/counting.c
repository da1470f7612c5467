// Actions and conditions on counters and flags.
#include "blocks/stock.h"
#include "logic/actions.h"
#include "logic/counters.h"

typedef struct {
    wu_name name, target;
    wu_fixed by, to;
} counting;

#define NAME_FIELD(owner, its_type)                                                                \
    WU_FIELD_OF(owner, name, its_type, .required = true, .help = "Which counter or flag.")

static const wu_field count_fields[] = {
    NAME_FIELD(counting, &wu_counter_declaration_type),
    WU_FIELD(counting, by, .initial = "1", .help = "Is added to it."),
    WU_TARGET_FIELD(counting, "game"),
};

static void run_count(wu_world *world, wu_cast *cast, const void *data) {
    const counting *count = data;
    wu_entity target = wu_target(world, cast, count->target);
    wu_set_counter(world, target, count->name, wu_counter(world, target, count->name) + count->by);
}

static const wu_field set_fields[] = {
    NAME_FIELD(counting, &wu_counter_declaration_type),
    WU_FIELD(counting, to, .initial = "1", .help = "Its new value; 0 clears a flag."),
    WU_TARGET_FIELD(counting, "game"),
};

static void run_set(wu_world *world, wu_cast *cast, const void *data) {
    const counting *set = data;
    wu_set_counter(world, wu_target(world, cast, set->target), set->name, set->to);
}

typedef struct {
    wu_name name, target;
    wu_fixed at_least, at_most;
} threshold;

static const wu_field flag_fields[] = {
    NAME_FIELD(threshold, &wu_counter_mention_type),
    WU_TARGET_FIELD(threshold, "game"),
};

static const wu_field counter_fields[] = {
    NAME_FIELD(threshold, &wu_counter_mention_type),
    WU_FIELD(threshold, at_least, .initial = "-68719476736",
             .help = "The lowest value that passes."),
    WU_FIELD(threshold, at_most, .initial = "68719476736",
             .help = "The highest value that passes."),
    WU_TARGET_FIELD(threshold, "game"),
};

static wu_fixed value_of(const wu_world *world, const wu_cast *cast, const threshold *test) {
    return wu_counter(world, wu_target(world, cast, test->target), test->name);
}

static bool flag_holds(wu_world *world, const wu_cast *cast, const void *data) {
    return value_of(world, cast, data) != 0;
}

static bool counter_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const threshold *test = data;
    wu_fixed value = value_of(world, cast, test);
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
