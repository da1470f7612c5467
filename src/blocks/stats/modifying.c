// The actions, the condition and the listings for stats.
#include "blocks/stats/stats.h"
#include "blocks/stock.h"
#include "windup/listings.h"

const wu_type wu_stacking_type = {WU_ENUM("stack", "refresh", "replace")};
static const wu_type mention_type = {WU_MENTION("modifier")};

typedef struct {
    wu_name stat, name, target;
    wu_source add, percent, times, seconds;
    int32_t stacking, most;
} modifying;

static const wu_field modifying_fields[] = {
    WU_FIELD_OF(modifying, stat, &wu_stat_name_type, .required = true, .help = "Which."),
    WU_FIELD_OF(modifying, add, &wu_number_source_type, .help = "Added to the base."),
    WU_FIELD_OF(modifying, percent, &wu_number_source_type,
                .help = "Summed with the other percentages, and applied next."),
    WU_FIELD_OF(modifying, times, &wu_number_source_type, .help = "A factor, applied last."),
    WU_FIELD_OF(modifying, seconds, &wu_number_source_type, .range = {0, 1e6}, .unit = "s",
                .help = "How long it lasts; else until it is taken off."),
    WU_FIELD_OF(modifying, name, &wu_modifier_name_type,
                .help = "Its source, by which it stacks and is taken off."),
    WU_FIELD_OF(modifying, stacking, &wu_stacking_type,
                .help = "What it does to those of its name: joins them, starts their time afresh, "
                        "or takes their place."),
    WU_FIELD(modifying, most, .range = {0, WU_MOST_MODIFIERS},
             .help =
                 "How many of its name there can be; else any number stack, and one refreshes."),
    WU_TARGET_FIELD(modifying, "self"),
};

static void check_modifying(wu_reader *reader, const wu_node *node, void *value) {
    const modifying *given = value;
    if (!given->name && (given->stacking != WU_STACKS || given->most))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "modifiers stack by name, and this has none; add \"name\"");
}

void wu_run_modify_on(wu_world *world, const wu_cast *cast, const void *data, wu_entity target) {
    const modifying *given = data;
    wu_modifier modifier = {given->stat, given->name, .times = 1};
    if (given->add.sort) modifier.add = wu_evaluate_number(world, cast, &given->add);
    if (given->percent.sort) modifier.percent = wu_evaluate_number(world, cast, &given->percent);
    if (given->times.sort) modifier.times = wu_evaluate_number(world, cast, &given->times);
    if (given->seconds.sort) modifier.ticks = wu_evaluate_ticks(world, cast, &given->seconds);
    wu_modify(world, target, cast->self, modifier, (wu_stacking){given->stacking, given->most});
}

static void run_modify(wu_world *world, wu_cast *cast, const void *data) {
    wu_run_modify_on(world, cast, data, wu_target(world, cast, ((const modifying *)data)->target));
}

const wu_action wu_modify_action = {
    {WU_STRUCT("modify", modifying, modifying_fields), .check = check_modifying,
     .help = "Puts a modifier on a stat, if the target has that stat."},
    run_modify};

typedef struct {
    wu_name name, stat, target;
    int32_t count, at_least;
} naming;

static const wu_field unmodifying_fields[] = {
    WU_FIELD_OF(naming, name, &mention_type, .help = "Those with this name; else with any."),
    WU_FIELD_OF(naming, stat, &wu_stat_name_type, .help = "From this stat; else from all."),
    WU_FIELD(naming, count, .range = {0, WU_MOST_MODIFIERS},
             .help = "Only so many from each stat, the oldest first."),
    WU_TARGET_FIELD(naming, "self"),
};

static void run_unmodify(wu_world *world, wu_cast *cast, const void *data) {
    const naming *which = data;
    wu_unmodify(world, wu_target(world, cast, which->target), which->name, which->stat,
                which->count);
}

static const wu_field question_fields[] = {
    WU_FIELD_OF(naming, name, &mention_type, .required = true, .help = "The modifier's name."),
    WU_FIELD_OF(naming, stat, &wu_stat_name_type, .help = "On this stat; else on any."),
    WU_FIELD(naming, at_least, .initial = "1", .range = {1, WU_MOST_MODIFIERS},
             .help = "How many on one stat."),
    WU_TARGET_FIELD(naming, "self"),
};

static bool is_modified(wu_world *world, const wu_cast *cast, const void *data) {
    const naming *which = data;
    const wu_stats *stats =
        wu_get(world, wu_target(world, cast, which->target), &wu_stats_component);
    return wu_count_stacks(stats, which->name, which->stat) >= which->at_least;
}

typedef struct {
    wu_name stat, target;
    wu_source to, by;
} rebasing;

static const wu_field rebasing_fields[] = {
    WU_FIELD_OF(rebasing, stat, &wu_stat_name_type, .required = true, .help = "Which."),
    WU_FIELD_OF(rebasing, to, &wu_number_source_type, .help = "Its new base; else the old one."),
    WU_FIELD_OF(rebasing, by, &wu_number_source_type, .help = "Added to that."),
    WU_TARGET_FIELD(rebasing, "self"),
};

static void run_set_base(wu_world *world, wu_cast *cast, const void *data) {
    const rebasing *given = data;
    wu_entity target = wu_target(world, cast, given->target);
    const wu_stat *stat = wu_stat_named(wu_get(world, target, &wu_stats_component), given->stat);
    if (!stat) return;
    double base = given->to.sort ? wu_evaluate_number(world, cast, &given->to) : stat->base;
    wu_set_base(world, target, given->stat, base + wu_evaluate_number(world, cast, &given->by));
}

static void list_stats(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_stats *stats = wu_get(world, owner, &wu_stats_component);
    for (int i = 0; stats && i < stats->stats.count; i++) {
        const wu_stat *stat = &stats->stats.items[i];
        wu_list_row(rows, stat->name);
        wu_list_number(rows, "base", stat->base);
        wu_list_number(rows, "value", stat->value);
    }
}

static void list_modifiers(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_stats *stats = wu_get(world, owner, &wu_stats_component);
    for (int i = 0; stats && i < stats->modifiers.count; i++) {
        const wu_modifier *all = stats->modifiers.items;
        int first = 0;
        while (all[first].name != all[i].name) first++;
        if (!all[i].name || first < i) continue;
        wu_list_row(rows, all[i].name);
        wu_list_number(rows, "stacks", wu_count_stacks(stats, all[i].name, NULL));
        wu_list_flag(rows, "timed", all[i].ends != 0);
    }
}

void wu_add_modifying(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("unmodify", naming, unmodifying_fields), .help = "Takes modifiers off."},
         run_unmodify},
        {{WU_STRUCT("set_base", rebasing, rebasing_fields),
          .help = "Changes a stat's base for good."},
         run_set_base},
    };
    static const wu_condition condition = {
        {WU_STRUCT("modified", naming, question_fields), .help = "The target has this modifier."},
        is_modified,
        &wu_stats_component};
    static const wu_listing listings[] = {
        {"stats", "A row for each stat, whose name is the key: base, value.", &wu_stats_component,
         list_stats, "base value"},
        {"modifiers", "A row for each name of a modifier, which is the key: stacks, timed.",
         &wu_stats_component, list_modifiers, "stacks timed"},
    };
    wu_add_action(registry, &wu_modify_action);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &condition);
    for (int i = 0; i < WU_COUNT(listings); i++) wu_add_listing(registry, &listings[i]);
}
