// Animations as they are written, in degrees and apart from the rest pose, baked into channels.
#include "assets/shapes/source.h"

#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum { INHERITED, LINEAR, STEP, SMOOTH };
enum { SMOOTH_STEPS = 10, DEGREES_A_STEP = 30 };

typedef struct {
    wu_list keys[3]; // by wu_channel_target; each key is a list of floats
    int32_t ease;
} track_source;

typedef struct {
    float seconds;
    bool loops;
    int32_t ease;
    wu_list nodes, events;
} animation_source;

typedef struct {
    float time;
    wu_point value;
} key;

static const char *const target_names[] = {"move", "rotate", "scale"};

static key key_of(wu_list keys, int index) {
    const wu_list *numbers = (const wu_list *)keys.items + index;
    const float *it = numbers->items;
    return (key){it[0], numbers->count == 2 ? wu_point_of(it[1], it[1], it[1])
                                            : wu_point_of(it[1], it[2], it[3])};
}

static void check_track(wu_reader *reader, const wu_node *node, void *value) {
    const track_source *track = value;
    for (int target = 0; target < 3; target++) {
        wu_node list = wu_member(node, target_names[target]);
        float before = -1;
        for (int i = 0; i < wu_length(&list); i++) {
            wu_node item = wu_item(&list, i);
            if (wu_length(&item) != 4 && !(wu_length(&item) == 2 && target == WU_SCALES)) {
                wu_error(reader->problems, wu_node_place(&item), "wrong-type",
                         "this key has %d numbers; write [seconds, x, y, z]", wu_length(&item));
                continue;
            }
            float time = key_of(track->keys[target], i).time;
            if (time < 0 || time <= before)
                wu_error(reader->problems, wu_node_place(&item), "out-of-range",
                         "this key is at %g seconds; let the times rise, from 0 on", (double)time);
            before = time;
        }
    }
}

static float last_time(const animation_source *animation) {
    float last = 0;
    for (int i = 0; i < animation->nodes.count; i++) {
        const track_source *track = ((const wu_entry *)animation->nodes.items)[i].value;
        for (int target = 0; target < 3; target++)
            if (track->keys[target].count)
                last = fmaxf(last, key_of(track->keys[target], track->keys[target].count - 1).time);
    }
    for (int i = 0; i < animation->events.count; i++) {
        const wu_list *times = ((const wu_entry *)animation->events.items)[i].value;
        for (int k = 0; k < times->count; k++) last = fmaxf(last, ((const float *)times->items)[k]);
    }
    return last;
}

static void check_animation(wu_reader *reader, const wu_node *node, void *value) {
    const animation_source *animation = value;
    if (animation->seconds > 0 && last_time(animation) > animation->seconds)
        wu_error(reader->problems, wu_node_place(node), "out-of-range",
                 "a key or event at %g seconds is after this animation's end; raise \"seconds\"",
                 (double)last_time(animation));
}

static const wu_type ease_type = {WU_ENUM("default", "linear", "step", "smooth")};
static const wu_type numbers_type = {WU_LIST(&wu_float_type)};
static const wu_type keys_type = {WU_LIST(&numbers_type)};

#define KEYS(target, its_name, its_help)                                                           \
    {                                                                                              \
        its_name, offsetof(track_source, keys[target]), &keys_type, .range = {-3600, 3600},        \
                                                                    .help = (its_help)             \
    }

static const wu_field track_fields[] = {
    KEYS(WU_MOVES, "move", "Keys [seconds, x, y, z]: how far it is from its place."),
    KEYS(WU_ROTATES, "rotate", "Keys [seconds, x, y, z]: degrees from its rest, about its pivot."),
    KEYS(WU_SCALES, "scale", "Keys [seconds, x, y, z] or [seconds, factor]."),
    WU_FIELD_OF(track_source, ease, &ease_type, .help = "If not as the whole animation."),
};
static const wu_type track_type = {WU_STRUCT("node's keys", track_source, track_fields),
                                   .check = check_track, .help = "How one node of a model moves."};
static const wu_type tracks_type = {WU_TABLE(&track_type)};
static const wu_type events_type = {WU_TABLE(&numbers_type)};

static const wu_field animation_fields[] = {
    WU_FIELD(animation_source, seconds, .range = {0, 3600}, .unit = "s",
             .help = "How long it lasts, if not until its last key."),
    WU_FIELD(animation_source, loops, .help = "Keys that end early lead back to the first."),
    WU_FIELD_OF(animation_source, ease, &ease_type, .initial = "\"linear\"",
                .help = "How it goes from key to key."),
    WU_FIELD_OF(animation_source, nodes, &tracks_type, .help = "Keys, by the name of a node."),
    WU_FIELD_OF(animation_source, events, &events_type, .range = {0, 3600}, .unit = "s",
                .help = "The times at which each is raised."),
};
static const wu_type animation_type = {
    WU_STRUCT("model animation", animation_source, animation_fields), .check = check_animation,
    .help = "Key frames for a model's nodes."};
const wu_type wu_animations_type = {WU_TABLE(&animation_type)};

typedef struct {
    WU_ARRAY(key) keys;
    bool wraps; // its last key is its first again
} curve;

static float slope_of(const curve *curve, int from, int axis) {
    const key *keys = curve->keys.items + from;
    return (keys[1].value.axis[axis] - keys[0].value.axis[axis]) / (keys[1].time - keys[0].time);
}

// It rests where it turns back, so that it never overshoots a key.
static float speed_at(const curve *curve, int at, int axis) {
    int last = curve->keys.count - 1;
    if (!curve->wraps && (at == 0 || at == last)) return 0;
    float before = slope_of(curve, at ? at - 1 : last - 1, axis);
    float after = slope_of(curve, at < last ? at : 0, axis);
    return before * after > 0 && isfinite(before * after) ? 2 * before * after / (before + after)
                                                          : 0;
}

static key key_between(const curve *curve, int from, float t, bool smooth) {
    key a = curve->keys.items[from];
    if (t == 0) return a;
    key b = curve->keys.items[from + 1];
    float span = b.time - a.time;
    key mixed = {fminf(a.time + span * t, b.time),
                 wu_point_mix(a.value, b.value, smooth ? t * t * (3 - 2 * t) : t)};
    for (int axis = 0; smooth && axis < 3; axis++)
        mixed.value.axis[axis] +=
            span * t * (1 - t) *
            ((1 - t) * speed_at(curve, from, axis) - t * speed_at(curve, from + 1, axis));
    return mixed;
}

// A rotation takes the shorter way between two keys, so a long turn needs many.
static int steps_after(const curve *curve, int from, wu_channel_target target, int ease) {
    if (ease == STEP || from == curve->keys.count - 1) return 1;
    const key *keys = curve->keys.items + from;
    float degrees = wu_point_length(wu_point_subtract(keys[1].value, keys[0].value));
    return (ease == SMOOTH ? SMOOTH_STEPS : 1) +
           (target == WU_ROTATES ? (int)degrees / DEGREES_A_STEP : 0);
}

static void write_value(float *out, wu_channel_target target, const wu_pose *rest, wu_point value) {
    if (target == WU_ROTATES) {
        wu_quaternion it = wu_rotation_after(rest->rotation, wu_rotation_of(value));
        out[0] = it.x, out[1] = it.y, out[2] = it.z, out[3] = it.w;
        return;
    }
    for (int axis = 0; axis < 3; axis++)
        out[axis] = target == WU_MOVES ? rest->translation.axis[axis] + value.axis[axis]
                                       : rest->scale.axis[axis] * value.axis[axis];
}

static curve curve_of(wu_list keys, const wu_motion *motion) {
    curve curve = {.wraps = motion->loops};
    key first = key_of(keys, 0), last = key_of(keys, keys.count - 1);
    if (motion->loops && first.time > 0)
        *WU_PUSH(&curve.keys) = (key){last.time - motion->seconds, last.value};
    for (int i = 0; i < keys.count; i++) *WU_PUSH(&curve.keys) = key_of(keys, i);
    if (motion->loops && last.time < motion->seconds)
        *WU_PUSH(&curve.keys) = (key){first.time + motion->seconds, first.value};
    return curve;
}

static void bake(wu_arena *arena, wu_list keys, int ease, const wu_motion *motion,
                 const wu_pose *rest, wu_channel *channel) {
    curve curve = curve_of(keys, motion);
    for (int i = 0; i < curve.keys.count && channel->count <= WU_MOST_BAKED_KEYS; i++)
        channel->count += steps_after(&curve, i, channel->target, ease);
    int width = channel->target == WU_ROTATES ? 4 : 3;
    float *times = WU_NEW(arena, float, channel->count);
    float *values = WU_NEW(arena, float, channel->count *width);
    channel->times = times, channel->values = values;
    for (int i = 0; times < channel->times + channel->count; i++)
        for (int step = 0, steps = steps_after(&curve, i, channel->target, ease); step < steps;
             step++, values += width) {
            key it = key_between(&curve, i, (float)step / (float)steps, ease == SMOOTH);
            *times++ = it.time;
            write_value(values, channel->target, rest, it.value);
        }
    free(curve.keys.items);
}

static int by_time(const void *one, const void *other) {
    const wu_motion_event *a = one, *b = other;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

static void list_events(wu_arena *arena, wu_list table, wu_motion *motion) {
    WU_ARRAY(wu_motion_event) events = {0};
    for (int i = 0; i < table.count; i++) {
        const wu_entry *entry = (const wu_entry *)table.items + i;
        const wu_list *times = entry->value;
        for (int k = 0; k < times->count; k++)
            *WU_PUSH(&events) = (wu_motion_event){((const float *)times->items)[k], entry->key};
    }
    wu_sort(events.items, events.count, sizeof *events.items, by_time, NULL);
    motion->event_count = events.count;
    motion->events = WU_KEEP(arena, &events);
}

// Adds to the count of keys, and stops once that is over the limit.
static wu_motion motion_of(wu_arena *arena, const wu_entry *entry, const wu_model *model,
                           int *baked) {
    const animation_source *animation = entry->value;
    wu_channel *channels = WU_NEW(arena, wu_channel, 3 * animation->nodes.count);
    wu_motion motion = {entry->key, fmaxf(animation->seconds, last_time(animation)),
                        animation->loops, channels};
    for (int i = 0; i < animation->nodes.count; i++) {
        const wu_entry *named = (const wu_entry *)animation->nodes.items + i;
        const track_source *track = named->value;
        int node = wu_node_named(model, named->key);
        int ease = track->ease != INHERITED ? track->ease : animation->ease;
        for (int target = 0; target < 3 && *baked <= WU_MOST_BAKED_KEYS; target++) {
            if (!track->keys[target].count) continue;
            wu_channel *channel = &channels[motion.channel_count++];
            *channel = (wu_channel){node, target, ease == STEP ? WU_STEPPED : WU_LINEAR};
            bake(arena, track->keys[target], ease, &motion, &model->nodes[node].rest, channel);
            *baked += channel->count;
        }
    }
    list_events(arena, animation->events, &motion);
    return motion;
}

bool wu_build_motions(wu_reader *reader, wu_place file, const wu_model_source *source,
                      wu_model *model) {
    const wu_entry *entries = source->animations.items;
    wu_motion *motions = WU_NEW(reader->arena, wu_motion, source->animations.count);
    int baked = 0;
    for (int i = 0; i < source->animations.count; i++)
        motions[i] = motion_of(reader->arena, &entries[i], model, &baked);
    model->motions = motions;
    model->motion_count = source->animations.count;
    return baked <= WU_MOST_BAKED_KEYS ||
           wu_error(reader->problems, file, "too-large",
                    "these animations come to over %d keys; use fewer, or shorter turns",
                    WU_MOST_BAKED_KEYS);
}
