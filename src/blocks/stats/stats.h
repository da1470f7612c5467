// Stats are named numbers that modifiers change for a time. docs/stats.md is the manual.
//
// A value is never adjusted, only worked out again from its base and the modifiers that are there,
// so taking one away gives back the very same bits. It is then written to the entity's blackboard
// and to the fields that it drives, and reading it costs no more than reading those.
#ifndef WU_BLOCKS_STATS_H
#define WU_BLOCKS_STATS_H

#include "logic/source.h"

enum { WU_MOST_MODIFIERS = 4096 };

typedef struct {
    wu_name name;
    double base, least, most, value;
    wu_list drives; // wu_field_path
    bool has_base;  // else it takes that of the first field that it drives
} wu_stat;

typedef struct {
    wu_name stat, name;
    double add, percent, times;
    int32_t ticks; // how long it lasts, or 0 for good; out of date once it is on an entity
    int64_t ends;  // on the entity's clock, or 0
} wu_modifier;

// While a `capacity` is 0 the items are a file's, and are copied into the world before any change.
typedef struct {
    WU_ARRAY(wu_stat) stats;
    WU_ARRAY(wu_modifier) modifiers; // the oldest first
    int64_t clock;                   // runs only while a modifier is timed
    int64_t next_end;                // none ends before this; 0 if none is timed
    uint64_t revision;               // for observers
} wu_stats;

enum { WU_STACKS, WU_REFRESHES, WU_REPLACES };

// How a modifier meets those of its name on its stat.
typedef struct {
    int32_t way;  // WU_STACKS, ...
    int32_t most; // or 0
} wu_stacking;

extern const wu_component wu_stats_component;
extern const wu_type wu_stat_name_type, wu_modifier_name_type, wu_stacking_type;
extern const wu_kind wu_stats_kind;

// NULL if `stats`, which may be NULL too, has none of that name.
wu_stat *wu_stat_named(const wu_stats *stats, wu_name name);
// On the stat that has the most of them; of one stat, unless that is NULL.
int wu_count_stacks(const wu_stats *stats, wu_name name, wu_name stat);
// Whether it has the stat, and that would still be within its bounds with this modifier.
bool wu_takes_in_full(const wu_stats *stats, const wu_modifier *modifier);

// False if the entity lacks the stat. `cause` is the other party of the events.
bool wu_modify(wu_world *world, wu_entity entity, wu_entity cause, wu_modifier modifier,
               wu_stacking stacking);
// Takes off the modifiers with this name on this stat, where NULL stands for any: from each stat
// the `count` oldest, or all if that is 0.
void wu_unmodify(wu_world *world, wu_entity entity, wu_name name, wu_name stat, int count);
void wu_set_base(wu_world *world, wu_entity entity, wu_name name, double base);

void wu_add_stats_review(wu_registry *registry);

extern const wu_action wu_modify_action;
// What the action does, for a target that is known already.
void wu_run_modify_on(wu_world *world, const wu_cast *cast, const void *data, wu_entity target);

#endif
