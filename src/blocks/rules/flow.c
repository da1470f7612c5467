// Actions and conditions that steer others: if, sequence, choose, wait, all, any, not, anyone.
#include "blocks/stock.h"
#include "logic/cue.h"
#include "logic/source.h"

typedef struct {
    wu_variant test;
    wu_list then, otherwise;
} branch;

static const wu_field branch_fields[] = {
    WU_FIELD_OF(branch, test, &wu_condition_type, .required = true, .help = "What decides."),
    WU_FIELD_OF(branch, then, &wu_actions_type, .help = "Run if it holds."),
    {"else", offsetof(branch, otherwise), &wu_actions_type, .help = "Run if it does not."},
};

static void run_branch(wu_world *world, wu_cast *cast, const void *data) {
    const branch *branch = data;
    wu_run_next(cast, wu_holds(world, cast, branch->test) ? branch->then : branch->otherwise);
}

typedef struct {
    wu_list run;
    int32_t weight;
} steps;

static const wu_field sequence_fields[] = {
    WU_FIELD_OF(steps, run, &wu_actions_type, .required = true, .help = "The actions."),
};

static void run_sequence(wu_world *world, wu_cast *cast, const void *data) {
    wu_run_next(cast, ((const steps *)data)->run);
}

static const wu_field option_fields[] = {
    WU_FIELD(steps, weight, .initial = "1", .range = {0, 1e4},
             .help = "One of weight 2 is taken twice as often as one of weight 1."),
    WU_FIELD_OF(steps, run, &wu_actions_type, .help = "What it does."),
};
static const wu_type option_type = {WU_STRUCT("option", steps, option_fields), .short_for = "run",
                                    .help = "One of the things that may be chosen."};
static const wu_type options_type = {WU_LIST(&option_type)};

typedef struct {
    wu_list of;
} choice;

static const wu_field choice_fields[] = {
    WU_FIELD_OF(choice, of, &options_type, .required = true, .help = "The options."),
};

static void run_choice(wu_world *world, wu_cast *cast, const void *data) {
    wu_list of = ((const choice *)data)->of;
    const steps *option = of.items;
    int64_t total = 0;
    for (int i = 0; i < of.count; i++) total += option[i].weight;
    if (!total) return;
    int64_t drawn = wu_chance(world, (uint32_t)wu_min(total, UINT32_MAX));
    for (; drawn >= option->weight; option++) drawn -= option->weight;
    wu_run_next(cast, option->run);
}

typedef struct {
    wu_source seconds;
} delay;

static const wu_field delay_fields[] = {
    WU_FIELD_OF(delay, seconds, &wu_number_source_type, .required = true, .range = {0, 1e6},
                .unit = "s", .help = "How long; at least one tick."),
};

static void run_delay(wu_world *world, wu_cast *cast, const void *data) {
    cast->ticks_to_wait = wu_evaluate_ticks(world, cast, &((const delay *)data)->seconds);
}

typedef struct {
    wu_list of;
} group;

static const wu_field group_fields[] = {
    WU_FIELD_OF(group, of, &wu_conditions_type, .required = true, .help = "The conditions."),
};

static bool has_one(wu_world *world, const wu_cast *cast, const group *group, bool that_holds) {
    for (int i = 0; i < group->of.count; i++)
        if (wu_holds(world, cast, ((const wu_variant *)group->of.items)[i]) == that_holds)
            return true;
    return false;
}

static bool all_hold(wu_world *world, const wu_cast *cast, const void *data) {
    return !has_one(world, cast, data, false);
}

static bool any_holds(wu_world *world, const wu_cast *cast, const void *data) {
    return has_one(world, cast, data, true);
}

typedef struct {
    wu_variant test;
} negation;

static const wu_field negation_fields[] = {
    WU_FIELD_OF(negation, test, &wu_condition_type, .required = true, .help = "The condition."),
};

static bool negation_holds(wu_world *world, const wu_cast *cast, const void *data) {
    return !wu_holds(world, cast, ((const negation *)data)->test);
}

typedef struct {
    const wu_component *with;
    wu_variant test;
    int32_t at_least;
} search;

static const wu_field search_fields[] = {
    WU_FIELD_OF(search, with, &wu_component_name_type, .required = true,
                .help = "The component that they have."),
    WU_FIELD_OF(search, test, &wu_condition_type, .required = true,
                .help = "Is asked of each, as \"other\"."),
    WU_FIELD(search, at_least, .initial = "1", .range = {1, 1e6}, .help = "How many must pass."),
};

static bool anyone_passes(wu_world *world, const wu_cast *cast, const void *data) {
    const search *search = data;
    wu_cast asking = *cast;
    int32_t passed = 0;
    WU_EACH (it, world, search->with) {
        asking.other = it.entity;
        if (wu_holds(world, &asking, search->test) && ++passed == search->at_least) return true;
    }
    return false;
}

void wu_add_flow(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("if", branch, branch_fields), .help = "Chooses between two lists of actions."},
         run_branch},
        {{WU_STRUCT("sequence", steps, sequence_fields), .help = "Runs a list as one action."},
         run_sequence},
        {{WU_STRUCT("choose", choice, choice_fields), .help = "Runs one list, drawn by weight."},
         run_choice},
        {{WU_STRUCT("wait", delay, delay_fields),
          .help =
              "Holds back the actions after it. They are dropped if their entity, state or scene ends first."},
         run_delay},
    };
    static const wu_condition conditions[] = {
        {{WU_STRUCT("all", group, group_fields), .help = "Every one holds."}, all_hold},
        {{WU_STRUCT("any", group, group_fields), .help = "At least one holds."}, any_holds},
        {{WU_STRUCT("not", negation, negation_fields), .help = "It does not hold."},
         negation_holds},
        {{WU_STRUCT("anyone", search, search_fields),
          .help = "Some entity with a component passes a test."},
         anyone_passes},
    };
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
}
