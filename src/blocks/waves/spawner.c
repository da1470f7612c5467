// A spawner goes through the waves of a file.
#include "blocks/stock.h"
#include "blocks/waves/waves.h"
#include "logic/texts.h"

static const char started_event[] = "wave_started", ended_event[] = "wave_ended",
                  done_event[] = "waves_done";

enum { PAUSE, WAVE, DONE };
// How long a wave waits for a place to come free.
enum { PATIENCE = 5 * WU_TICK_RATE };

typedef struct {
    const wu_asset *waves;
    bool active, held;
    double scale;
    int32_t phase, wave, ticks, clock, made, stuck;
    int32_t total, round, alive, left, seconds_left;
    wu_name name;
} spawner;

static const wu_type waves_type = {WU_REFERENCE("waves")};
static const wu_type phase_type = {WU_ENUM("pause", "wave", "done")};

#define COUNTED .state = true, .range = {0, 1e9}

static const wu_field spawner_fields[] = {
    WU_FIELD_OF(spawner, waves, &waves_type, .help = "What it sends."),
    WU_FIELD(spawner, active, .initial = "true", .help = "Without this it stands still."),
    WU_FIELD(spawner, held, .help = "The pause before a wave stands still."),
    WU_FIELD(spawner, scale, .initial = "1", .range = {0, 1000}, .help = "Multiplies each count."),
    WU_FIELD_OF(spawner, phase, &phase_type, .state = true, .help = "What it is doing."),
    WU_FIELD(spawner, wave, COUNTED, .help = "The number of the wave that began last, from 1."),
    WU_FIELD_OF(spawner, name, &wu_text_type, .state = true, .help = "That wave's name."),
    WU_FIELD(spawner, total, COUNTED, .help = "How many waves there are; 0 if they are endless."),
    WU_FIELD(spawner, round, COUNTED, .help = "How often they have come round again."),
    WU_FIELD(spawner, alive, COUNTED, .help = "How many of its spawns live."),
    WU_FIELD(spawner, left, COUNTED, .help = "Those, and all that this wave has yet to bring."),
    WU_FIELD(spawner, seconds_left, COUNTED, .help = "Of the pause or a timed wave, rounded up."),
    WU_FIELD(spawner, ticks, COUNTED, .unit = "ticks", .help = "Spent in this phase."),
    WU_FIELD(spawner, clock, COUNTED, .unit = "ticks", .help = "The same, less its waits."),
    WU_FIELD(spawner, made, COUNTED, .help = "How many of those due now it has sent for."),
    WU_FIELD(spawner, stuck, COUNTED, .unit = "ticks", .help = "Spent waiting for a place."),
};
static const wu_component spawner_component = {
    {WU_STRUCT("spawner", spawner, spawner_fields), .short_for = "waves",
     .help = "Spawns the waves of a file."},
};

// Whatever runs actions may move or remove it, so it is fetched afresh after that.
static spawner *spawner_of(const wu_world *world, wu_entity entity) {
    spawner *own = wu_get(world, entity, &spawner_component);
    return own && own->waves ? own : NULL;
}

static void enter_phase(spawner *own, int32_t phase) {
    own->phase = phase;
    own->ticks = own->clock = own->made = own->stuck = 0;
}

static void finish(wu_world *world, wu_entity entity, spawner *own) {
    enter_phase(own, DONE);
    wu_emit_event(world, (wu_event){done_event, entity, .amount = wu_whole(own->wave)});
}

static void end_wave(wu_world *world, wu_entity entity, spawner *own) {
    const wu_waves_file *file = own->waves->data;
    wu_emit_event(world,
                  (wu_event){ended_event, entity, WU_NOBODY, own->name, wu_whole(own->wave)});
    if (wu_wave_numbered(file, own->wave + 1).wave) {
        enter_phase(own, PAUSE);
        own->held |= file->holds;
    } else finish(world, entity, own);
    wu_cancel_arrivals(world, entity);
}

static void start_wave(wu_world *world, const wu_cast *cause, wu_entity entity, int32_t number) {
    spawner *own = spawner_of(world, entity);
    wu_wave_turn turn = own ? wu_wave_numbered(own->waves->data, number) : (wu_wave_turn){0};
    if (!turn.wave) return;
    enter_phase(own, WAVE);
    own->wave = number;
    own->round = turn.round;
    own->name = turn.wave->name;
    wu_emit_event(world, (wu_event){started_event, entity, WU_NOBODY, own->name, wu_whole(number)});
    wu_run_within(world, cause, &(wu_cast){entity, entity}, turn.wave->run);
}

static int64_t pause_before(const wu_waves_file *file, const wu_wave *wave) {
    return wu_ticks(wave && wave->pause >= 0 ? wave->pause : file->pause);
}

static int due_in(const spawner *own, wu_wave_turn turn, int index, int64_t tick) {
    const wu_wave_group *group = (const wu_wave_group *)turn.wave->groups.items + index;
    int count = wu_group_count(own->waves->data, group, turn.round, own->scale);
    return tick == INT64_MAX ? count : wu_count_due(group, count, tick);
}

static int64_t count_unsent(const spawner *own, wu_wave_turn turn) {
    int64_t count = -own->made;
    for (int i = 0; i < turn.wave->groups.count; i++)
        count += due_in(own, turn, i, INT64_MAX) - due_in(own, turn, i, own->clock - 1);
    return wu_max(count, 0);
}

// Sends for those that are due at the clock's tick, and moves it on if that was all of them.
static void send_due(wu_world *world, wu_entity entity, wu_wave_turn turn, int present) {
    const spawner before = *spawner_of(world, entity);
    int most = ((const wu_waves_file *)before.waves->data)->most_alive;
    int64_t skipped = before.made;
    // That lasts for the rest of the wave, or each spawn of a group would wait as long again.
    bool cannot_wait = before.stuck >= PATIENCE;
    for (int i = 0; i < turn.wave->groups.count; i++) {
        int64_t due = due_in(&before, turn, i, before.clock) -
                      due_in(&before, turn, i, before.clock - 1) - skipped;
        for (skipped = wu_max(-due, 0); due > 0; due--, present++) {
            if ((most && present >= most) || wu_world_failure(world)) return;
            bool is_sent = wu_send_for(world, entity, before.waves, before.wave, i, cannot_wait);
            spawner *own = spawner_of(world, entity);
            // The spawn's own actions may have ended the wave.
            if (!own || own->ticks != before.ticks) return;
            if (!cannot_wait) own->stuck = is_sent ? 0 : own->stuck + 1;
            if (!is_sent) return;
            own->made++;
        }
    }
    spawner *own = spawner_of(world, entity);
    own->clock += own->clock < INT32_MAX;
    own->made = 0;
}

static void run_wave(wu_world *world, wu_entity entity, spawner *own) {
    wu_wave_turn turn = wu_wave_numbered(own->waves->data, own->wave);
    int present = wu_count_living(world, entity) + wu_count_arrivals(world, entity);
    bool is_over =
        !turn.wave ||
        (turn.wave->ends != WU_ENDS_CLEARED && own->ticks >= wu_ticks(turn.wave->seconds)) ||
        (turn.wave->ends != WU_ENDS_TIMED && !present && !count_unsent(own, turn));
    if (is_over) end_wave(world, entity, own);
    else {
        own->ticks += own->ticks < INT32_MAX;
        send_due(world, entity, turn, present);
    }
}

static void run_pause(wu_world *world, wu_entity entity, spawner *own) {
    const wu_wave *next = wu_wave_numbered(own->waves->data, own->wave + 1).wave;
    if (!next) finish(world, entity, own);
    else if (own->held) return;
    else if (own->ticks++ >= pause_before(own->waves->data, next))
        start_wave(world, &(wu_cast){entity}, entity, own->wave + 1);
}

static void take_stock(wu_world *world, wu_entity entity, spawner *own) {
    const wu_waves_file *file = own->waves->data;
    wu_wave_turn turn = wu_wave_numbered(file, own->wave + (own->phase == PAUSE));
    bool fights = own->phase == WAVE && turn.wave;
    int64_t length = own->phase == PAUSE ? pause_before(file, turn.wave)
                     : fights            ? wu_ticks(turn.wave->seconds)
                                         : 0;
    own->total = wu_count_waves(file);
    own->alive = wu_count_living(world, entity);
    own->left = (int32_t)wu_min(own->alive + wu_count_arrivals(world, entity) +
                                    (fights ? count_unsent(own, turn) : 0),
                                1000000000);
    own->seconds_left =
        (int32_t)((wu_max(length - own->ticks, 0) + WU_TICK_RATE - 1) / WU_TICK_RATE);
}

static void step_spawners(wu_world *world) {
    wu_bring_arrivals(world);
    WU_EACH (it, world, &spawner_component) {
        spawner *own = spawner_of(world, it.entity);
        if (own && own->active && own->phase == PAUSE) run_pause(world, it.entity, own);
        own = spawner_of(world, it.entity);
        if (own && own->active && own->phase == WAVE) run_wave(world, it.entity, own);
        own = spawner_of(world, it.entity);
        if (own) take_stock(world, it.entity, own);
    }
}

typedef struct {
    wu_source wave;
    wu_name target;
} order;

static const wu_field start_fields[] = {
    WU_FIELD_OF(order, wave, &wu_number_source_type, .range = {1, 1e9},
                .help = "Its number; else the next."),
    WU_TARGET_FIELD(order, "self"),
};
static const wu_field end_fields[] = {WU_TARGET_FIELD(order, "self")};

static void run_start(wu_world *world, wu_cast *cast, const void *data) {
    const order *given = data;
    wu_entity target = wu_target(world, cast, given->target);
    spawner *own = spawner_of(world, target);
    if (!own) return;
    int64_t number = given->wave.sort
                         ? wu_floor(wu_from_double(wu_evaluate_number(world, cast, &given->wave)))
                         : own->wave + 1;
    if (own->phase == WAVE) end_wave(world, target, own);
    own = spawner_of(world, target);
    if (own) own->held = false;
    start_wave(world, cast, target, (int32_t)wu_clamp(number, 0, 1000000000));
}

static void run_end(wu_world *world, wu_cast *cast, const void *data) {
    wu_entity target = wu_target(world, cast, ((const order *)data)->target);
    spawner *own = spawner_of(world, target);
    if (own && own->phase == WAVE) end_wave(world, target, own);
}

static void expand_field(const wu_world *world, wu_entity entity, const char *word,
                         wu_buffer *markup) {
    const wu_field *field = wu_field_named(&spawner_component.type, word);
    wu_each first = {.pool = wu_pool_of(world, &spawner_component)};
    if (!field || field->type != &wu_int_type) return;
    const char *data = wu_each_next(&first) ? first.data : NULL;
    wu_buffer_format(markup, "%d", data ? (int)*(const int32_t *)(data + field->offset) : 0);
}

void wu_add_spawner(wu_registry *registry) {
    static const wu_system system = {"waves", WU_PHASE_ANIMATE, step_spawners};
    static const wu_action actions[] = {
        {{WU_STRUCT("start_wave", order, start_fields),
          .help = "Has a spawner start a wave now, whatever its pause or hold."},
         run_start},
        {{WU_STRUCT("end_wave", order, end_fields),
          .help = "Ends a spawner's wave. Those that live stay; no more come."},
         run_end},
    };
    static const wu_placeholder placeholder = {
        "spawner", "That count of the oldest spawner, such as its wave.", "count of a spawner",
        expand_field};
    wu_add_component(registry, &spawner_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_placeholder(registry, &placeholder);
    for (const wu_field *field = spawner_fields; field < spawner_fields + WU_COUNT(spawner_fields);
         field++)
        if (field->type == &wu_int_type)
            wu_register(registry, placeholder.family, field->name, field);
    wu_add_event(registry, started_event,
                 "The spawner's wave has begun; the amount is its number, the detail its name.");
    wu_add_event(registry, ended_event,
                 "The spawner's wave is over; the amount is its number, the detail its name.");
    wu_add_event(registry, done_event, "The spawner's last wave is over.");
}
