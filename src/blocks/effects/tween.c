// A tween takes a number, vector, pair or colour field from one value to another. Each that is
// under way is an entity of its own, so one target can have many.
#include "blocks/effects/easing.h"
#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "logic/actions.h"
#include "logic/field_path.h"

#include <math.h>

static const char tween_ended[] = "tween_ended";

enum { MOST_PARTS = 4 };

// Any value that can be tweened, as numbers.
typedef struct {
    double part[MOST_PARTS];
} parts;

static const wu_field parts_fields[] = {
    {"x", 0 * sizeof(double), &wu_number_type, .help = "A number, or x, or red."},
    {"y", 1 * sizeof(double), &wu_number_type, .help = "Y, or green."},
    {"z", 2 * sizeof(double), &wu_number_type, .help = "Z, or blue."},
    {"alpha", 3 * sizeof(double), &wu_number_type, .help = "Of a colour."},
};
static const wu_type parts_type = {WU_STRUCT("tweened value", parts, parts_fields),
                                   .help = "One end of a tween, as numbers."};

// The type of a value's numbers; NULL for a colour's bytes, and for what has none.
static const wu_type *part_type_of(const wu_type *type) {
    if (type == &wu_vec_type) return &wu_fixed_type;
    if (wu_count_axes(type)) return &wu_float_type;
    return wu_is_number(type) ? type : NULL;
}

static parts load(const wu_type *type, const void *value) {
    const wu_type *part = part_type_of(type);
    const uint8_t *bytes = value;
    size_t size = part ? part->size : 1;
    parts loaded = {{0}};
    for (size_t i = 0; i < type->size / size; i++)
        loaded.part[i] = part ? wu_load_number(part, bytes + i * size) : bytes[i];
    return loaded;
}

static void store(const wu_field *field, void *value, const parts *numbers) {
    wu_field part = {.type = part_type_of(field->type), .range = field->range};
    uint8_t *bytes = value;
    size_t size = part.type ? part.type->size : 1;
    for (size_t i = 0; i < field->type->size / size; i++) {
        if (part.type) wu_store_number(&part, bytes + i * size, numbers->part[i]);
        else bytes[i] = (uint8_t)round(fmin(fmax(numbers->part[i], 0), 255));
    }
}

enum { ONCE, LOOP, PING_PONG };
static const wu_type repeat_type = {WU_ENUM("once", "loop", "ping_pong")};

typedef struct {
    wu_field_path field;
    wu_fixed seconds;
    int32_t ease, repeat, times;
} course;

// The fields of a struct whose first member is a course.
#define COURSE_FIELDS                                                                              \
    WU_FIELD_OF(course, field, &wu_field_path_type, .required = true, .help = "Which field."),     \
        WU_FIELD(course, seconds, .initial = "1", .range = {0, 1e4}, .unit = "s",                  \
                 .help = "How long one way takes; at least one tick."),                            \
        WU_FIELD_OF(course, ease, &wu_easing_type, .help = "Its curve."),                          \
        WU_FIELD_OF(course, repeat, &repeat_type, .help = "What it does at the end."),             \
        WU_FIELD(course, times, .range = {0, 1000},                                                \
                 .help = "How many loops, or trips there and back; 0 is for ever.")

static int64_t one_way(const course *course) {
    return wu_max(wu_ticks(course->seconds), 1);
}

static int64_t one_round(const course *course) {
    return one_way(course) * (course->repeat == PING_PONG ? 2 : 1);
}

// In ticks; 0 is for ever.
static int64_t whole_length(const course *course) {
    return one_round(course) * (course->repeat == ONCE ? 1 : course->times);
}

typedef struct {
    course course;
    wu_entity target;
    parts from, to;
    int32_t age;
    bool awaited;
    wu_entity next; // of the same target
} tweening;

static void unchain(wu_world *world, wu_entity entity);

// On a target: the first of its tweens, so that none of another's need be looked at.
static const wu_component tweened_component = {
    {"tweened", .kind = &wu_struct_kind, .size = sizeof(wu_entity)},
    .derived = true,
};

static const wu_field tweening_fields[] = {
    COURSE_FIELDS,
    WU_FIELD(tweening, target, .state = true, .help = "Whose field it is."),
    WU_FIELD_OF(tweening, from, &parts_type, .state = true, .help = "Where it starts."),
    WU_FIELD_OF(tweening, to, &parts_type, .state = true, .help = "Where it ends."),
    WU_FIELD(tweening, age, .state = true, .range = {0, 2e9}, .unit = "ticks",
             .help = "How far it has come."),
};
static const wu_component tweening_component = {
    {WU_STRUCT("tweening", tweening, tweening_fields),
     .help = "A tween that is under way, on an entity of its own."},
    .engine_only = true,
    .belongs = true,
    .stop = unchain,
};

// The link of the target's chain that leads to a tween, or else the last. NULL if there is no
// chain.
static wu_entity *link_to(const wu_world *world, wu_entity target, wu_entity entity) {
    wu_entity *link = wu_get(world, target, &tweened_component);
    for (tweening *tween; link && !wu_same(*link, entity); link = &tween->next)
        if (!(tween = wu_get(world, *link, &tweening_component))) break;
    return link;
}

static void chain(wu_world *world, wu_entity target, wu_entity entity) {
    if (wu_add(world, target, &tweened_component, &WU_NOBODY))
        *link_to(world, target, entity) = entity;
}

static void unchain(wu_world *world, wu_entity entity) {
    const tweening *tween = wu_get(world, entity, &tweening_component);
    wu_entity *link = link_to(world, tween->target, entity);
    if (link && wu_same(*link, entity)) *link = tween->next;
}

// A reload carries the tweens over, but not their chains.
static void chain_all(wu_world *world) {
    WU_EACH (it, world, &tweened_component) *(wu_entity *)it.data = WU_NOBODY;
    WU_EACH (it, world, &tweening_component) ((tweening *)it.data)->next = WU_NOBODY;
    WU_EACH (it, world, &tweening_component) chain(world, ((tweening *)it.data)->target, it.entity);
}

static void show(wu_world *world, const tweening *tween, double time) {
    const wu_field_path *path = &tween->course.field;
    double share = wu_ease(tween->course.ease, time);
    parts now = tween->to;
    for (int i = 0; share != 1 && i < MOST_PARTS; i++)
        now.part[i] = tween->from.part[i] + (tween->to.part[i] - tween->from.part[i]) * share;
    void *value = wu_field_in(world, tween->target, path);
    if (!value) return;
    store(&path->field, value, &now);
    // Setting a position is a teleport; this is a move, which glides, and carries what rides it.
    if (path->component != &wu_transform_component) wu_field_changed(world, tween->target, path);
    else wu_keep_place(world, tween->target);
}

static void advance(wu_world *world, wu_entity entity, tweening *own) {
    int64_t way = one_way(&own->course), round = one_round(&own->course);
    int64_t length = whole_length(&own->course), into = own->age % round + 1;
    own->age = (int32_t)(length ? own->age + 1 : into % round);
    tweening tween = *own; // what hears of the change may spawn
    show(world, &tween, (double)(into > way ? round - into : into) / (double)way);
    if (!length || tween.age < length) return;
    wu_despawn(world, entity);
    wu_emit_event(world, (wu_event){tween_ended, tween.target, WU_NOBODY, tween.course.field.text});
}

static void advance_tweens(wu_world *world) {
    WU_EACH (it, world, &tweening_component) {
        tweening *tween = it.data;
        if (!wu_field_in(world, tween->target, &tween->course.field)) wu_despawn(world, it.entity);
        else if (wu_is_running(world, tween->target)) advance(world, it.entity, tween);
    }
}

static bool overlap(const wu_field_path *a, const wu_field_path *b) {
    return a->component == b->component &&
           a->field.offset < b->field.offset + b->field.type->size &&
           b->field.offset < a->field.offset + a->field.type->size;
}

// Ends those of a field, or all. One that has not begun can be spared and returned, to be used
// again, so that a tick leaves few dead rows however many tweens it starts.
static wu_entity stop_tweens(wu_world *world, wu_entity target, const wu_field_path *path,
                             bool spares_one) {
    const wu_entity *first = wu_get(world, target, &tweened_component);
    wu_entity spared = WU_NOBODY, next = first ? *first : WU_NOBODY;
    for (const tweening *tween; (tween = wu_get(world, next, &tweening_component));) {
        wu_entity entity = next;
        next = tween->next;
        if (path->component && !overlap(path, &tween->course.field)) continue;
        if (spares_one && !spared.generation && !tween->age && !tween->awaited) spared = entity;
        else wu_despawn(world, entity);
    }
    return spared;
}

typedef struct {
    course course;
    wu_variant from, to, by;
    bool wait;
    wu_name target;
} order;

static void read_end(wu_reader *reader, const wu_node *node, const char *key, const wu_field *field,
                     wu_variant *end) {
    wu_node member = wu_member(node, key);
    if (!member.json) return;
    void *data = wu_fresh(reader, field->type);
    if (wu_read_field(reader, &member, field, data)) *end = (wu_variant){field->type, data};
}

static void check_order(wu_reader *reader, const wu_node *node, void *value) {
    order *order = value;
    const wu_field *field = &order->course.field.field;
    wu_node name = wu_member(node, "field");
    if (!part_type_of(field->type) && field->type != &wu_color_type) {
        wu_error(reader->problems, wu_node_place(&name), "wrong-type",
                 "\"%s\" cannot be tweened; name a number, a vector, a pair or a colour",
                 order->course.field.text);
        return;
    }
    if (!wu_member(node, "to").json == !wu_member(node, "by").json)
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "a tween takes either \"to\" or \"by\"; give exactly one");
    if (order->wait && !whole_length(&order->course))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this waits for a tween that never ends; add \"times\", or remove \"wait\"");
    read_end(reader, node, "from", field, &order->from);
    read_end(reader, node, "to", field, &order->to);
    // A difference need not be within the field's range.
    read_end(reader, node, "by", &(wu_field){field->name, .type = field->type}, &order->by);
}

static const wu_field order_fields[] = {
    COURSE_FIELDS,
    WU_FIELD_OF(order, to, &wu_dependent_type, .help = "Its value at the end."),
    WU_FIELD_OF(order, by, &wu_dependent_type, .help = "In place of \"to\": what is added."),
    WU_FIELD_OF(order, from, &wu_dependent_type, .help = "Its first value; else the one it has."),
    WU_FIELD(order, wait, .help = "Holds back the actions after it until it ends or is stopped."),
    WU_TARGET_FIELD(order, "self"),
};

static void run_tween(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    const wu_type *type = order->course.field.field.type;
    tweening tween = {order->course, wu_target(world, cast, order->target)};
    const void *value = wu_field_in(world, tween.target, &order->course.field);
    if (!value) return;
    tween.from = load(type, order->from.type ? order->from.data : value);
    tween.to = load(type, order->to.type ? order->to.data : order->by.data);
    for (int i = 0; order->by.type && i < MOST_PARTS; i++) tween.to.part[i] += tween.from.part[i];
    tween.awaited = order->wait;
    wu_entity entity = stop_tweens(world, tween.target, &order->course.field, true);
    tweening *spared = wu_get(world, entity, &tweening_component);
    if (spared) {
        tween.next = spared->next;
        *spared = tween;
    } else {
        entity = wu_spawn(world, (wu_vec){0});
        if (wu_add(world, entity, &tweening_component, &tween)) chain(world, tween.target, entity);
    }
    if (order->from.type) {
        show(world, &tween, 0);
        if (order->course.field.component == &wu_transform_component)
            wu_field_changed(world, tween.target, &order->course.field);
    }
    if (!order->wait) return;
    // The waiter may keep another time than the target does, so it cannot count the ticks.
    cast->ticks_to_wait = 1;
    cast->awaited = entity;
}

static const wu_field stop_fields[] = {
    WU_FIELD_OF(course, field, &wu_field_path_type, .help = "Of which field; else of all."),
    WU_TARGET_FIELD(order, "self"),
};

static void run_stop(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    stop_tweens(world, wu_target(world, cast, order->target), &order->course.field, false);
}

void wu_add_tween(wu_registry *registry) {
    static const wu_system system = {"tweens", WU_PHASE_MOVE, advance_tweens, .unpaused = true,
                                     .resume = chain_all};
    static const wu_action actions[] = {
        {{WU_STRUCT("tween", order, order_fields), .check = check_order,
          .help = "Changes a field over time, in place of any tween that it has."},
         run_tween},
        {{WU_STRUCT("stop_tween", order, stop_fields), .help = "Ends tweens where they are."},
         run_stop},
    };
    wu_add_component(registry, &tweening_component);
    wu_add_component(registry, &tweened_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_event(registry, tween_ended, "A tween of its field, the detail, has come to its end.");
}
