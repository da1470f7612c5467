// Works stats out when their modifiers come and go, and hands the values on.
#include "blocks/stats/stats.h"

#include "blocks/stock.h"

#include <math.h>

static const char changed_event[] = "stat_changed", added_event[] = "modifier_added",
                  ended_event[] = "modifier_ended";

wu_stat *wu_stat_named(const wu_stats *stats, wu_name name) {
    for (int i = 0; stats && i < stats->stats.count; i++)
        if (stats->stats.items[i].name == name) return &stats->stats.items[i];
    return NULL;
}

static bool is_among(const wu_modifier *modifier, wu_name name, wu_name stat) {
    return (!name || modifier->name == name) && (!stat || modifier->stat == stat);
}

int wu_count_stacks(const wu_stats *stats, wu_name name, wu_name stat) {
    int most = 0;
    for (int i = 0; stats && i < stats->stats.count; i++) {
        wu_name own = stats->stats.items[i].name;
        if (stat && stat != own) continue;
        int count = 0;
        for (int j = 0; j < stats->modifiers.count; j++)
            count += is_among(&stats->modifiers.items[j], name, own);
        most = (int)wu_max(most, count);
    }
    return most;
}

static double unbounded(const wu_stats *stats, const wu_stat *stat, const wu_modifier *further) {
    double value = stat->base + further->add, percent = further->percent, times = further->times;
    for (int i = 0; i < stats->modifiers.count; i++) {
        const wu_modifier *modifier = &stats->modifiers.items[i];
        if (modifier->stat != stat->name) continue;
        value += modifier->add;
        percent += modifier->percent;
        times *= modifier->times;
    }
    // In this order 100 and 10% give 110 exactly. Slows that add up to over 100% stop; they do not
    // reverse.
    if (percent != 0) value = value * fmax(100 + percent, 0) / 100;
    return value * times;
}

static double worked_out(const wu_stats *stats, const wu_stat *stat) {
    return fmin(fmax(unbounded(stats, stat, &(wu_modifier){.times = 1}), stat->least), stat->most);
}

bool wu_takes_in_full(const wu_stats *stats, const wu_modifier *modifier) {
    const wu_stat *stat = wu_stat_named(stats, modifier->stat);
    if (!stat) return false;
    double value = unbounded(stats, stat, modifier);
    return value >= stat->least && value <= stat->most;
}

static void hand_on(wu_world *world, wu_entity entity, wu_stat stat) {
    wu_value value = {WU_NUMBER, .number = stat.value};
    wu_remember(world, entity, stat.name, value);
    for (int i = 0; i < stat.drives.count; i++) {
        const wu_field_path *path = (const wu_field_path *)stat.drives.items + i;
        void *data = wu_field_in(world, entity, path);
        if (!data) continue;
        // Restored health, which may not have started yet, must not take this for news.
        char before[sizeof(double)];
        memcpy(before, data, path->field.type->size);
        wu_store_value(world, &path->field, data, value);
        if (memcmp(before, data, path->field.type->size) != 0)
            wu_field_changed(world, entity, path);
    }
}

static void update(wu_world *world, wu_entity entity, wu_entity cause, wu_name name) {
    wu_stats *stats = wu_get(world, entity, &wu_stats_component);
    wu_stat *stat = wu_stat_named(stats, name);
    if (!stat) return;
    stats->revision++;
    double value = worked_out(stats, stat);
    if (value == stat->value) return;
    stat->value = value;
    hand_on(world, entity, *stat);
    wu_emit_event(world, (wu_event){changed_event, entity, cause, name, wu_from_double(value)});
}

// Makes an array the world's, with room for `more`.
static bool own(wu_world *world, void *items, int count, int *capacity, int more, size_t size) {
    if (count + more <= *capacity) return true;
    void *before, *grown;
    memcpy((void *)&before, items, sizeof before);
    bool is_borrowed = !*capacity;
    int wanted = is_borrowed ? count + more : 2 * count + more;
    grown = wu_world_resize(world, is_borrowed ? NULL : before, size * (size_t)wanted);
    if (!grown) return false;
    if (is_borrowed && count) memcpy(grown, before, size * (size_t)count);
    memcpy(items, (void *)&grown, sizeof grown);
    *capacity = wanted;
    return true;
}

// NULL if it has none, or the world is full.
static wu_stats *own_stats(wu_world *world, wu_entity entity, int more_modifiers) {
    wu_stats *all = wu_get(world, entity, &wu_stats_component);
    bool owned = all &&
                 own(world, (void *)&all->stats.items, all->stats.count, &all->stats.capacity, 0,
                     sizeof(wu_stat)) &&
                 own(world, (void *)&all->modifiers.items, all->modifiers.count,
                     &all->modifiers.capacity, more_modifiers, sizeof(wu_modifier));
    return owned ? all : NULL;
}

static void expect_end(wu_stats *stats, int64_t ends) {
    if (ends && (!stats->next_end || ends < stats->next_end)) stats->next_end = ends;
}

static void take_out(wu_stats *stats, int index) {
    wu_modifier *at = stats->modifiers.items + index;
    memmove(at, at + 1, sizeof *at * (size_t)(--stats->modifiers.count - index));
}

// Leaves the newest `kept` of the `count` that are like this one.
static void thin_out(wu_stats *stats, const wu_modifier *like, int count, int kept) {
    for (int i = 0; count > kept;) {
        if (!is_among(&stats->modifiers.items[i], like->name, like->stat)) i++;
        else take_out(stats, i), count--;
    }
}

bool wu_modify(wu_world *world, wu_entity entity, wu_entity cause, wu_modifier modifier,
               wu_stacking stacking) {
    if (!wu_stat_named(wu_get(world, entity, &wu_stats_component), modifier.stat)) return false;
    wu_stats *stats = own_stats(world, entity, 1);
    if (!stats) return true;
    wu_charge(world, 1 + stats->modifiers.count / 32);
    modifier.ends = modifier.ticks ? stats->clock + modifier.ticks : 0;
    expect_end(stats, modifier.ends);
    int count = 0, most = stacking.most ? stacking.most : stacking.way == WU_STACKS ? INT32_MAX : 1;
    for (int i = 0; modifier.name && i < stats->modifiers.count; i++) {
        wu_modifier *old = &stats->modifiers.items[i];
        if (!is_among(old, modifier.name, modifier.stat)) continue;
        if (stacking.way == WU_REFRESHES) old->ends = modifier.ends;
        count++;
    }
    if (stacking.way == WU_REFRESHES && count >= most) return true;
    int kept = stacking.way == WU_REPLACES ? 0 : (int)wu_min(count, most - 1);
    thin_out(stats, &modifier, count, kept);
    if (stats->modifiers.count >= WU_MOST_MODIFIERS) {
        wu_fail(world,
                "a modifier of \"%s\" is over one entity's limit of %d; give it a \"name\", and a "
                "\"most\" or another \"stacking\"",
                modifier.stat, WU_MOST_MODIFIERS);
        return true;
    }
    stats->modifiers.items[stats->modifiers.count++] = modifier;
    if (modifier.name && kept >= count)
        wu_emit_event(world,
                      (wu_event){added_event, entity, cause, modifier.name, wu_whole(kept + 1)});
    update(world, entity, cause, modifier.stat);
    return true;
}

// Takes off those whose time is up.
static void sweep(wu_world *world, wu_entity entity, wu_stats *stats) {
    stats->next_end = 0;
    for (int i = 0; i < stats->modifiers.count;) {
        wu_modifier one = stats->modifiers.items[i];
        if (!one.ends || one.ends > stats->clock) {
            expect_end(stats, one.ends);
            i++;
            continue;
        }
        take_out(stats, i);
        if (one.name && !wu_count_stacks(stats, one.name, NULL))
            wu_emit_event(world, (wu_event){ended_event, entity, .detail = one.name});
    }
    for (int i = 0; stats && i < stats->stats.count; i++) {
        update(world, entity, WU_NOBODY, stats->stats.items[i].name);
        stats = wu_get(world, entity, &wu_stats_component);
    }
}

void wu_unmodify(wu_world *world, wu_entity entity, wu_name name, wu_name stat, int count) {
    wu_stats *stats = own_stats(world, entity, 0);
    if (!stats || !wu_count_stacks(stats, name, stat)) return;
    for (int i = 0; i < stats->stats.count; i++) {
        wu_name own_name = stats->stats.items[i].name;
        int left = stat && stat != own_name ? 0 : count ? count : INT32_MAX;
        for (int j = 0; left && j < stats->modifiers.count; j++)
            if (is_among(&stats->modifiers.items[j], name, own_name))
                stats->modifiers.items[j].ends = -1, left--;
    }
    sweep(world, entity, stats);
}

void wu_set_base(wu_world *world, wu_entity entity, wu_name name, double base) {
    wu_stat *stat = wu_stat_named(own_stats(world, entity, 0), name);
    if (!stat) return;
    stat->base = fmin(fmax(base, -1e15), 1e15);
    stat->has_base = true;
    update(world, entity, WU_NOBODY, name);
}

static void wear_off(wu_world *world) {
    bool all_run = wu_world_runs(world);
    WU_EACH (it, world, &wu_stats_component) {
        wu_stats *stats = it.data;
        if (!stats->next_end || !(all_run || wu_is_running(world, it.entity))) continue;
        if (++stats->clock >= stats->next_end) sweep(world, it.entity, stats);
    }
}

static double driven_value(const wu_world *world, wu_entity entity, const wu_stat *stat) {
    const wu_field_path *path = stat->drives.items;
    const void *data = stat->drives.count ? wu_field_in(world, entity, path) : NULL;
    if (!data) return 0;
    return wu_is_number(path->field.type) ? wu_load_number(path->field.type, data)
                                          : *(const bool *)data;
}

static void start_stats(wu_world *world, wu_entity entity) {
    wu_stats *stats = own_stats(world, entity, 0);
    for (int i = 0; stats && i < stats->modifiers.count; i++)
        expect_end(stats, stats->modifiers.items[i].ends);
    for (int i = 0; stats && i < stats->stats.count; i++) {
        wu_stat *stat = &stats->stats.items[i];
        if (!stat->has_base) stat->base = driven_value(world, entity, stat);
        stat->has_base = true;
        stat->value = worked_out(stats, stat);
        hand_on(world, entity, *stat);
        stats = wu_get(world, entity, &wu_stats_component);
    }
}

// Driven fields stay as they are: a load or a reload takes the component off only to put it back.
static void stop_stats(wu_world *world, wu_entity entity) {
    wu_stats *stats = wu_get(world, entity, &wu_stats_component);
    if (stats->stats.capacity) wu_world_resize(world, stats->stats.items, 0);
    if (stats->modifiers.capacity) wu_world_resize(world, stats->modifiers.items, 0);
    *stats = (wu_stats){0};
}

const wu_component wu_stats_component = {
    {.name = "stats",
     .kind = &wu_stats_kind,
     .size = sizeof(wu_stats),
     .help = "Numbers that modifiers change, by name: {\"speed\": 4}. Each value is kept on the "
             "entity's blackboard."},
    .start = start_stats,
    .stop = stop_stats,
};

void wu_add_stats(wu_registry *registry) {
    static const wu_system system = {"modifiers", WU_PHASE_ANIMATE, wear_off, .unpaused = true};
    wu_add_component(registry, &wu_stats_component);
    wu_add_system(registry, &system);
    wu_add_stats_review(registry);
    wu_add_event(registry, changed_event,
                 "The stat that the detail names has a new value, which is the amount.");
    wu_add_event(registry, added_event,
                 "The other party has put on one more of the modifier that the detail names; the "
                 "amount is how many that stat has.");
    wu_add_event(registry, ended_event,
                 "The last modifier that the detail names has run out or been taken off.");
}
