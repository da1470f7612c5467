// Moves takes on by a tick. Each tick covers a stretch of a motion that begins where the last one
// ended, and raises what lies in it; so no rate, loop or blend can miss or double an event.
#include "blocks/characters/playback.h"
#include "blocks/sound/sound.h"

const char wu_motion_ended_event[] = "motion_ended";

enum { CYCLE = WU_TICK_RATE * WU_ONE, FRESH = -1 };

// One take during one tick.
typedef struct {
    wu_world *world;
    wu_entity entity;
    wu_rig rig;
    wu_motion_take *take;
    bool is_heard; // those that fade out are not
    int32_t windows;
    int steps; // below 0 if its motion has none at all
} reading;

static void raise_event(reading *reading, const wu_motion_event *event, bool is_due) {
    if (wu_equal(event->name, "step")) reading->steps = (int)wu_max(reading->steps, 0) + is_due;
    if (is_due)
        wu_emit_event(reading->world,
                      (wu_event){event->name, reading->entity, .detail = reading->take->name});
}

// Raises the motion's own events and the state's that lie after `from`, up to and including `to`.
static void raise_events(reading *reading, wu_act act, wu_fixed length, wu_fixed from,
                         wu_fixed to) {
    const wu_motion_event *marks = act.state->marks.items;
    const wu_motion *motion = act.motion;
    double stretch =
        motion->seconds > 0 ? wu_to_double(length) / WU_TICK_RATE / motion->seconds : 0;
    for (int own = 0, added = 0; own < motion->event_count || added < act.state->marks.count;) {
        wu_fixed own_time = own < motion->event_count
                                ? wu_motion_ticks(motion->events[own].seconds * stretch)
                                : INT64_MAX;
        wu_fixed added_time =
            added < act.state->marks.count ? wu_motion_ticks(marks[added].seconds) : INT64_MAX;
        wu_fixed time = wu_min(wu_min(own_time, added_time), length);
        raise_event(reading, own_time <= added_time ? &motion->events[own++] : &marks[added++],
                    time > from && time <= to);
    }
}

// Those that are open at any time after `from`, up to and including `to`.
static int32_t windows_in(const wu_graph_state *state, wu_fixed from, wu_fixed to) {
    int32_t open = 0;
    for (int i = 0; to > from && i < state->windows.count; i++) {
        const wu_list *list = ((const wu_entry *)state->windows.items)[i].value;
        const double *times = list->items;
        for (int j = 0; j + 1 < list->count; j += 2)
            if (to > wu_motion_ticks(times[j]) && from < wu_motion_ticks(times[j + 1]))
                open |= 1 << i;
    }
    return open;
}

static void cover(reading *reading, wu_act act, wu_fixed length, wu_fixed from, wu_fixed to) {
    if (!reading->is_heard) return;
    raise_events(reading, act, length, from, to);
    reading->windows |= windows_in(act.state, from, to);
}

// A take's first tick stays at its start, where no window is open yet. So one attack that cuts
// into another still makes a new contact.
static void play_motion(reading *reading, wu_act act, wu_fixed by) {
    wu_motion_take *take = reading->take;
    wu_fixed length = wu_act_length(act);
    wu_fixed from = take->begun ? take->time : FRESH, to = take->begun ? take->time + by : 0;
    for (; take->ends == WU_LOOPS && to >= length; to -= length, from = FRESH)
        cover(reading, act, length, from, length);
    take->time = wu_min(to, length);
    // A motion that holds keeps open the windows that reach past its end.
    if (take->ended) reading->windows |= windows_in(act.state, length, length + 1);
    else cover(reading, act, length, from, take->time);
    if (to < length || take->ended) return;
    take->ended = true;
    if (reading->is_heard)
        wu_emit_event(reading->world,
                      (wu_event){wu_motion_ended_event, reading->entity, .detail = take->name});
}

// The gaits share one cycle. Their events may lie at different shares of it, so one of them leads
// for a whole cycle.
static void play_blend(reading *reading, const wu_graph_state *state, wu_fixed speed, wu_fixed by) {
    static const wu_graph_state unmarked = {0};
    wu_motion_take *take = reading->take;
    wu_gait_mix blend = wu_blend_at(reading->rig, state, speed);
    if (blend.still) {
        bool is_heard = reading->is_heard;
        reading->is_heard &= blend.moving < WU_ONE / 2;
        play_motion(reading, (wu_act){&unmarked, blend.still}, by);
        reading->is_heard = is_heard;
    }
    if (!blend.moving) {
        take->leader = NULL;
        take->cycle = 0;
    }
    if (!blend.cycles) return;
    const wu_motion *heaviest = blend.share < WU_ONE / 2 ? blend.slower : blend.faster;
    const wu_motion *leader = wu_rig_motion(reading->rig, take->leader);
    wu_fixed from = leader ? take->cycle : FRESH;
    wu_fixed to = take->cycle + wu_multiply(blend.cycles, by);
    if (!leader) leader = heaviest;
    for (; to >= CYCLE; to -= CYCLE, from = FRESH, leader = heaviest)
        cover(reading, (wu_act){state, leader}, CYCLE, from, CYCLE);
    cover(reading, (wu_act){state, leader}, CYCLE, from, to);
    take->leader = leader->name;
    take->cycle = to;
}

static void drop_oldest(wu_takes *takes, int count) {
    takes->count -= count;
    for (int i = 0; count && i < WU_MOST_TAKES; i++)
        takes->items[i] = i < takes->count ? takes->items[i + count] : (wu_motion_take){0};
}

static int32_t ending_of(wu_act act, int32_t given, bool is_asked) {
    if (!act.motion) return WU_LOOPS;
    if (given || act.state->ends) return given ? given : act.state->ends;
    return act.motion->loops && !is_asked ? WU_LOOPS : WU_RETURNS;
}

void wu_cross_fade(wu_motion_layer *layer, wu_rig rig, const wu_motion_order *order) {
    wu_takes *takes = &layer->takes;
    wu_act act = wu_act_named(rig, order->name);
    wu_fixed fade = order->fade >= 0                    ? order->fade
                    : act.state && act.state->fade >= 0 ? act.state->fade
                                                        : rig.graph->fade;
    int64_t ticks = wu_max(wu_ticks(fade), 1);
    // One that has no weight yet was never seen.
    if (takes->count && !takes->items[takes->count - 1].weight) takes->count--;
    if (takes->count == WU_MOST_TAKES) {
        drop_oldest(takes, 1);
        takes->items[0].weight = WU_ONE;
    }
    takes->items[takes->count++] =
        (wu_motion_take){order->name, .rise = (WU_ONE + ticks - 1) / ticks, .rate = order->rate,
                         .ends = ending_of(act, order->ends, layer->asked)};
    layer->windows = 0;
}

static void fade_on(wu_takes *takes) {
    int covered = 0;
    for (int i = 0; i < takes->count; i++) {
        wu_motion_take *take = &takes->items[i];
        take->weight = wu_min(take->weight + take->rise, WU_ONE);
        if (take->weight == WU_ONE) covered = i;
    }
    drop_oldest(takes, covered);
    if (takes->count == 1 && !takes->items[0].name) drop_oldest(takes, 1);
}

void wu_advance_motions(wu_world *world, wu_entity entity, const wu_character *character,
                        wu_motions *moment) {
    wu_rig rig = wu_rig_of(character);
    for (wu_motion_layer *layer = moment->layers; layer < moment->layers + WU_MOTION_LAYERS;
         layer++) {
        fade_on(&layer->takes);
        layer->windows = 0;
        for (int i = 0; i < layer->takes.count; i++) {
            wu_motion_take *take = &layer->takes.items[i];
            wu_act act = wu_act_named(rig, take->name);
            if (!act.state) continue;
            reading reading = {world, entity, rig, take, i == layer->takes.count - 1, .steps = -1};
            wu_fixed by =
                wu_min(wu_multiply(wu_multiply(take->rate, act.state->rate), character->rate),
                       wu_whole(100));
            if (act.motion) play_motion(&reading, act, by);
            else play_blend(&reading, act.state, moment->speed, by);
            take->begun = true;
            layer->windows = reading.windows;
            if (reading.steps >= 0) wu_cue_footsteps(world, entity, reading.steps > 0);
        }
    }
}
