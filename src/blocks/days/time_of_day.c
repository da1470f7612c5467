// A clock on the game entity, so that it goes on from scene to scene and is in every save.
#include "blocks/days/time_of_day.h"

#include "blocks/stock.h"
#include "data/kind.h"
#include "windup/actions.h"

#include <math.h>

static const char hour_event[] = "hour_struck", day_event[] = "day_began",
                  period_event[] = "period_began";

typedef struct {
    double day_length, hour;
    int32_t day;
    bool running;
    wu_list periods;
    wu_name period;
    double stride; // the hours that the last running tick added, for drawing between ticks
} time_of_day;

#define HOUR .range = {0, WU_HOURS}, .unit = "h"
static const wu_type hours_type = {WU_TABLE(&wu_number_type)};
static const wu_field clock_fields[] = {
    WU_FIELD(time_of_day, day_length, .initial = "1200", .range = {1, 1e6}, .unit = "s",
             .help = "How long 24 hours take."),
    WU_FIELD(time_of_day, hour, .initial = "8", HOUR,
             .help = "With its fraction. Setting it strikes no hours; \"pass_time\" does."),
    WU_FIELD(time_of_day, day, .initial = "1", .range = {0, 1e9},
             .help = "It goes up by one at midnight."),
    WU_FIELD(time_of_day, running, .initial = "true", .help = "Whether time passes by itself."),
    WU_FIELD_OF(time_of_day, periods, &hours_type,
                .help = "Parts of the day by name, each with the hour at which it begins."),
    WU_FIELD(time_of_day, period, .state = true, .help = "The one that the hour is in."),
};

static void check_clock(wu_reader *reader, const wu_node *node, void *value) {
    const wu_list *periods = &((const time_of_day *)value)->periods;
    const wu_entry *entries = periods->items;
    wu_node given = wu_member(node, "periods");
    for (int i = 0; given.json && i < periods->count; i++) {
        double hour = *(const double *)entries[i].value;
        wu_node its = wu_member(&given, entries[i].key);
        if (its.json && !(hour >= 0 && hour < WU_HOURS))
            wu_error(reader->problems, wu_node_place(&its), "out-of-range",
                     "\"%s\" begins at %g, which is no hour; give one from 0 up to 24",
                     entries[i].key, hour);
    }
}

// Of two that begin together, the later in the file.
static wu_name period_at(const time_of_day *clock) {
    const wu_entry *entries = clock->periods.items;
    wu_name found = NULL;
    double least = WU_HOURS;
    for (int i = 0; i < clock->periods.count; i++) {
        double since = clock->hour - *(const double *)entries[i].value;
        if (since < 0) since += WU_HOURS;
        if (since > least) continue;
        least = since;
        found = entries[i].key;
    }
    return found;
}

static void start_clock(wu_world *world, wu_entity entity);

static const wu_component clock_component = {
    {WU_STRUCT("time_of_day", time_of_day, clock_fields), .short_for = "day_length",
     .check = check_clock, .help = "The game's hour and day, which its \"daylight\" follows."},
    .game_only = true,
    .start = start_clock,
};

static void start_clock(wu_world *world, wu_entity entity) {
    time_of_day *clock = wu_get(world, entity, &clock_component);
    clock->period = period_at(clock);
}

static time_of_day *clock_of(const wu_world *world) {
    return wu_get(world, wu_game_entity(world), &clock_component);
}

static void announce(wu_world *world, wu_name event, wu_name detail, int64_t amount) {
    wu_emit_event(world,
                  (wu_event){event, wu_game_entity(world), WU_NOBODY, detail, wu_whole(amount)});
}

// The first whole hour or beginning of a period that is still to come today.
static double next_mark(const time_of_day *clock) {
    const wu_entry *entries = clock->periods.items;
    double next = fmin(floor(clock->hour) + 1, WU_HOURS);
    for (int i = 0; i < clock->periods.count; i++) {
        double begins = *(const double *)entries[i].value;
        if (begins > clock->hour && begins < next) next = begins;
    }
    return next;
}

static void note_period(wu_world *world, time_of_day *clock) {
    wu_name period = period_at(clock);
    if (period != clock->period && period) announce(world, period_event, period, clock->day);
    clock->period = period;
}

// Goes from mark to mark, so that all that is passed is raised, and in order. What ends within a
// hair of a mark ends on it: sums of ticks are not exact, and a day must not take one more.
static void pass(wu_world *world, time_of_day *clock, double hours) {
    const double hair = 1e-9;
    while (clock->hour + hours + hair >= next_mark(clock)) {
        double mark = next_mark(clock);
        hours -= mark - clock->hour;
        clock->hour = mark < WU_HOURS ? mark : 0;
        if (clock->hour == 0) announce(world, day_event, NULL, ++clock->day);
        if (clock->hour == floor(clock->hour))
            announce(world, hour_event, NULL, (int64_t)clock->hour);
        note_period(world, clock);
    }
    if (hours > hair) clock->hour += hours;
    note_period(world, clock);
}

static void tick(wu_world *world) {
    time_of_day *clock = clock_of(world);
    if (!clock) return;
    clock->stride =
        clock->running && wu_world_runs(world) ? WU_HOURS / (clock->day_length * WU_TICK_RATE) : 0;
    pass(world, clock, clock->stride);
}

double wu_hour_shown(const wu_world *world, wu_fixed between) {
    const time_of_day *clock = clock_of(world);
    if (!clock) return WU_HOURS / 2.0;
    return fmod(clock->hour - clock->stride * (1 - wu_to_double(between)) + WU_HOURS, WU_HOURS);
}

static time_of_day *expect_clock(wu_world *world) {
    time_of_day *clock = clock_of(world);
    if (!clock) wu_fail(world, "the game has no hours; give game.json a \"time_of_day\" component");
    return clock;
}

typedef struct {
    double by, to;
    bool is_to;
} passing;

static const wu_field passing_fields[] = {
    WU_FIELD(passing, by, .range = {0, 240}, .unit = "h", .help = "How many hours."),
    WU_FIELD(passing, to, HOUR, .help = "In place of that: until it is next this hour."),
};

static void check_passing(wu_reader *reader, const wu_node *node, void *value) {
    passing *order = value;
    order->is_to = wu_member(node, "to").json != NULL;
    if (order->is_to == (wu_member(node, "by").json != NULL))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "\"pass_time\" takes either \"by\" or \"to\"; give exactly one");
}

static void run_passing(wu_world *world, wu_cast *cast, const void *data) {
    const passing *order = data;
    time_of_day *clock = expect_clock(world);
    if (!clock) return;
    double until = fmod(order->to - clock->hour + WU_HOURS, WU_HOURS);
    pass(world, clock, order->is_to ? until : order->by);
    if (order->is_to && order->to < WU_HOURS) clock->hour = order->to;
}

typedef struct {
    double from, to;
} span;

static const wu_field span_fields[] = {
    WU_FIELD(span, from, HOUR, .required = true, .help = "It holds from this hour."),
    WU_FIELD(span, to, HOUR, .required = true,
             .help = "Until this one, which may be after midnight."),
};

static bool is_between(wu_world *world, const wu_cast *cast, const void *data) {
    const span *hours = data;
    const time_of_day *clock = expect_clock(world);
    if (!clock) return false;
    bool begun = clock->hour >= hours->from, ended = clock->hour >= hours->to;
    return hours->from <= hours->to ? begun && !ended : begun || !ended;
}

void wu_add_time_of_day(wu_registry *registry) {
    static const wu_system system = {"time_of_day", WU_PHASE_ANIMATE, tick, .unpaused = true};
    static const wu_action action = {
        {WU_STRUCT("pass_time", passing, passing_fields), .check = check_passing,
         .help = "Moves the time of day on at once, as sleep does, and raises all that it passes."},
        run_passing};
    static const wu_condition condition = {
        {WU_STRUCT("hour_between", span, span_fields), .help = "The time of day is in this span."},
        is_between};
    wu_add_component(registry, &clock_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, hour_event,
                 "On the game: the time of day has reached a whole hour, which is the amount.");
    wu_add_event(registry, day_event, "On the game: it is midnight. The amount is the new day.");
    wu_add_event(registry, period_event,
                 "On the game: one of the \"periods\" of its time of day, the detail, has begun.");
}
