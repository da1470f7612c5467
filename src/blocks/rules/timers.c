// Timers that an entity keeps by name. Unlike a `wait`, one can be asked about and cancelled.
#include "blocks/stock.h"
#include "data/schema.h"
#include "logic/source.h"

enum { MOST_TIMERS = 16 };

static const char timer_ended[] = "timer_ended";

typedef struct {
    wu_name name;
    int32_t ticks, period;
} timer;

typedef struct {
    int count;
    timer items[MOST_TIMERS]; // in the order of starting, which is that of their events
} timers;

static const wu_type declaration_type = {WU_DECLARATION("timer")};
static const wu_type mention_type = {WU_MENTION("timer")};

static const wu_field timer_fields[] = {
    WU_FIELD_OF(timer, name, &declaration_type, .required = true, .help = "Any name."),
    WU_FIELD(timer, ticks, .required = true, .range = {1, INT32_MAX}, .help = "Until it ends."),
    WU_FIELD(timer, period, .range = {0, INT32_MAX}, .help = "The ticks that it then starts from."),
};
static const wu_type timer_type = {WU_STRUCT("running timer", timer, timer_fields),
                                   .help = "One of an entity's timers."};
static const wu_type list_type = {WU_LIST(&timer_type)};

static bool read_timers(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    timers *all = value;
    wu_list list = {0};
    if (!wu_read(reader, node, &list_type, &list)) return false;
    if (list.count > MOST_TIMERS)
        return wu_error(reader->problems, wu_node_place(node), "too-large",
                        "this is over one entity's limit of %d timers; give some to another",
                        MOST_TIMERS);
    all->count = list.count;
    for (int i = 0; i < list.count; i++) all->items[i] = ((const timer *)list.items)[i];
    return true;
}

static json_t *write_timers(wu_registry *registry, const wu_type *type, const void *value) {
    const timers *all = value;
    return wu_write(registry, &list_type, &(wu_list){all->items, all->count});
}

static uint64_t hash_timers(wu_registry *registry, const wu_type *type, const void *value) {
    const timers *all = value;
    return wu_hash(registry, &list_type, &(wu_list){all->items, all->count});
}

static const wu_kind timers_kind = {read_timers, write_timers, hash_timers, "a list, in [ ]",
                                    .schema = wu_list_schema};
static const wu_component timers_component = {
    {.name = "timers",
     .kind = &timers_kind,
     .size = sizeof(timers),
     .item = &timer_type,
     .help = "The timers that are running; \"start_timer\" adds it."},
};

static void count_down(wu_world *world) {
    WU_EACH (it, world, &timers_component) {
        if (!wu_is_running(world, it.entity)) continue;
        timers *all = it.data;
        int kept = 0;
        for (int i = 0; i < all->count; i++) {
            timer timer = all->items[i];
            if (!--timer.ticks) {
                wu_emit_event(world, (wu_event){timer_ended, it.entity, .detail = timer.name});
                timer.ticks = timer.period;
            }
            if (timer.ticks) all->items[kept++] = timer;
        }
        all->count = kept;
    }
}

static void take_out(timers *all, wu_name name) {
    int kept = 0;
    for (int i = 0; i < all->count; i++)
        if (all->items[i].name != name) all->items[kept++] = all->items[i];
    all->count = kept;
}

typedef struct {
    wu_name name, target;
    wu_source seconds;
    bool repeat;
} starting;

static const wu_field starting_fields[] = {
    WU_FIELD_OF(starting, name, &declaration_type, .required = true, .help = "Any name."),
    WU_FIELD_OF(starting, seconds, &wu_number_source_type, .required = true, .range = {0, 1e6},
                .unit = "s", .help = "How long; at least one tick."),
    WU_FIELD(starting, repeat, .help = "It starts again each time that it ends."),
    WU_TARGET_FIELD(starting, "self"),
};

static void run_start(wu_world *world, wu_cast *cast, const void *data) {
    const starting *start = data;
    int32_t ticks = wu_evaluate_ticks(world, cast, &start->seconds);
    timers *all = wu_add(world, wu_target(world, cast, start->target), &timers_component, NULL);
    if (!all) return;
    take_out(all, start->name);
    if (all->count < MOST_TIMERS)
        all->items[all->count++] = (timer){start->name, ticks, start->repeat ? ticks : 0};
    else
        wu_fail(world, "the timer \"%s\" is over one entity's limit of %d; give some to another",
                start->name, MOST_TIMERS);
}

typedef struct {
    wu_name name, target;
} naming;

static const wu_field naming_fields[] = {
    WU_FIELD_OF(naming, name, &mention_type, .required = true, .help = "Which timer."),
    WU_TARGET_FIELD(naming, "self"),
};

static void run_cancel(wu_world *world, wu_cast *cast, const void *data) {
    const naming *named = data;
    timers *all = wu_get(world, wu_target(world, cast, named->target), &timers_component);
    if (all) take_out(all, named->name);
}

static bool is_running(wu_world *world, const wu_cast *cast, const void *data) {
    const naming *named = data;
    const timers *all = wu_get(world, wu_target(world, cast, named->target), &timers_component);
    for (int i = 0; all && i < all->count; i++)
        if (all->items[i].name == named->name) return true;
    return false;
}

void wu_add_timers(wu_registry *registry) {
    static const wu_system system = {"timers", WU_PHASE_ANIMATE, count_down, .unpaused = true};
    static const wu_action actions[] = {
        {{WU_STRUCT("start_timer", starting, starting_fields),
          .help = "Starts a timer, or starts it afresh."},
         run_start},
        {{WU_STRUCT("cancel_timer", naming, naming_fields),
          .help = "Stops a timer, with no event."},
         run_cancel},
    };
    static const wu_condition condition = {
        {WU_STRUCT("timer", naming, naming_fields), .help = "The timer is running."}, is_running};
    wu_add_component(registry, &timers_component);
    wu_add_system(registry, &system);
    wu_add_event(registry, timer_ended, "The entity's timer that the detail names has run out.");
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &condition);
}
