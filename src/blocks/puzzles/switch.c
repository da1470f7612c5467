// A switch is on or off. Interacting with it turns it over, and a plate holds it on. Whoever else
// sets the field has the same events follow.
#include "blocks/puzzles/switch.h"

#include "blocks/physics/physics.h"
#include "blocks/stock.h"
#include "blocks/story/interactable.h"
#include "blocks/view/sprite.h"
#include "logic/actions.h"
#include "logic/persistent.h"
#include "logic/tenants.h"

static const char switched_on[] = "switched_on", switched_off[] = "switched_off";

typedef struct {
    bool on, latches, was_on;
    wu_fixed seconds;
    int32_t ticks_left;
    wu_name on_clip, off_clip;
    wu_entity user; // who has worked it in this tick
} toggle;

static const wu_field toggle_fields[] = {
    WU_FIELD(toggle, on, .persistent = true, .help = "Whether it is on."),
    WU_FIELD(toggle, seconds, .range = {0, 3600}, .unit = "s",
             .help = "It goes off this long after it was last used or stood on; 0 is untimed."),
    WU_FIELD(toggle, latches, .help = "Once it is on, it stays on."),
    WU_FIELD(toggle, on_clip, .initial = "\"on\"",
             .help = "What its sprite plays while it is on, if the sheet has that."),
    WU_FIELD(toggle, off_clip, .initial = "\"off\"", .help = "The same while it is off."),
    WU_FIELD(toggle, ticks_left, .state = true, .persistent = true, .range = {0, 1e6},
             .unit = "ticks", .help = "Until a timed one goes off."),
    WU_FIELD(toggle, was_on, .state = true, .help = "What its last event told."),
};

static void show(wu_world *world, wu_entity entity) {
    toggle *self = wu_get(world, entity, &wu_switch_component);
    const wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    wu_name clip = self->on ? self->on_clip : self->off_clip;
    self->was_on = self->on;
    if (sprite && sprite->sheet && clip && wu_clip_named(sprite->sheet->data, clip))
        wu_play_clip(world, entity, clip);
}

const wu_component wu_switch_component = {
    {WU_STRUCT("switch", toggle, toggle_fields),
     .help = "Is on or off, and is kept in saves. With an \"interactable\" it is a lever."},
    .start = show,
};

typedef struct {
    wu_name who;
    bool pushables, others, pressed;
} plate;

static const wu_field plate_fields[] = {
    WU_FIELD_OF(plate, who, &wu_target_type, .initial = "\"player\"",
                .help = "An entity that presses it."),
    WU_FIELD(plate, pushables, .initial = "true", .help = "Whether pushables do."),
    WU_FIELD(plate, others, .help = "Whether all other bodies that its trigger notices do."),
    WU_FIELD(plate, pressed, .state = true, .help = "Something is on it."),
};
static const wu_component plate_component = {
    {WU_STRUCT("plate", plate, plate_fields),
     .help = "Holds its switch on while something is in its trigger."},
    .needs = {&wu_switch_component, &wu_trigger_component},
};

static void turn_on(toggle *self, wu_entity user) {
    self->on = true;
    self->ticks_left = (int32_t)wu_ticks(self->seconds);
    self->user = user;
}

static void hear_users(wu_world *world) {
    int count;
    const wu_event *events = wu_events(world, &count);
    for (const wu_event *event = events; count && event < events + count; event++) {
        toggle *self = event->name == wu_interacted_event
                           ? wu_get(world, event->entity, &wu_switch_component)
                           : NULL;
        if (!self) continue;
        bool was_on = self->on;
        turn_on(self, event->other);
        self->on = !was_on || self->seconds || self->latches;
    }
}

static void press_plates(wu_world *world) {
    if (!wu_pool_of(world, &plate_component)->count) return;
    WU_EACH (it, world, &plate_component) ((plate *)it.data)->pressed = false;
    wu_entity entity, body;
    for (int i = 0; wu_trigger_contact(world, i, &entity, &body); i++) {
        plate *under = wu_get(world, entity, &plate_component);
        toggle *self = wu_get(world, entity, &wu_switch_component);
        if (!under || !self || under->pressed) continue;
        under->pressed =
            wu_get(world, body, &wu_pushable_component)
                ? under->pushables
                : under->others ||
                      wu_same(body, wu_target(world, &(wu_cast){entity, entity}, under->who));
        if (under->pressed) turn_on(self, body);
    }
}

static void run_down(const wu_world *world, wu_entity entity, toggle *self) {
    if (self->user.generation || self->latches) return;
    if (!self->seconds) self->on = !wu_get(world, entity, &plate_component);
    else if (!self->ticks_left) self->ticks_left = (int32_t)wu_max(wu_ticks(self->seconds), 1);
    else self->on = --self->ticks_left > 0;
}

static void work_switches(wu_world *world) {
    if (!wu_pool_of(world, &wu_switch_component)->count) return;
    hear_users(world);
    press_plates(world);
    WU_EACH (it, world, &wu_switch_component) {
        toggle *self = it.data;
        if (self->on) run_down(world, it.entity, self);
        if (!self->on) self->ticks_left = 0;
        wu_entity user = self->user;
        self->user = WU_NOBODY;
        if (self->on == self->was_on) continue;
        wu_emit(world, self->on ? switched_on : switched_off, it.entity, user);
        show(world, it.entity);
    }
}

// A switch in an inactive room is as it was left.
static bool was_left_on(const wu_world *world, const wu_placement *placed) {
    const toggle *first = placed ? wu_part_of(&placed->prefab, &wu_switch_component) : NULL;
    if (!first) return false;
    json_t *record = wu_left_by(world, placed);
    json_t *kept = json_object_get(json_object_get(record, wu_switch_component.type.name), "on");
    bool on = kept ? json_is_true(kept) : first->on;
    json_decref(record);
    return on;
}

// All that have the name count, within the room of the one that the asker would find.
bool wu_is_switched_on(const wu_world *world, const wu_cast *cast, wu_name target) {
    wu_entity meant = wu_target(world, cast, target);
    if (!meant.generation) return was_left_on(world, wu_find_absentee(world, cast->self, target));
    wu_name room = wu_home_room_of(world, meant);
    bool found = false;
    WU_EACH (it, world, &wu_switch_component) {
        if (!wu_answers_to(world, it.entity, target) || wu_home_room_of(world, it.entity) != room)
            continue;
        if (!((const toggle *)it.data)->on) return false;
        found = true;
    }
    const toggle *one = found ? NULL : wu_get(world, meant, &wu_switch_component);
    return found || (one && one->on);
}

typedef struct {
    wu_name target;
} question;

static const wu_field question_fields[] = {WU_TARGET_FIELD(question, "self")};

static bool is_on(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_is_switched_on(world, cast, ((const question *)data)->target);
}

void wu_add_switch(wu_registry *registry) {
    static const wu_system system = {"switches", WU_PHASE_SENSE, work_switches};
    static const wu_condition condition = {
        {WU_STRUCT("switch_is_on", question, question_fields), .short_for = "target",
         .help = "The switch is on; if several have that name, all are."},
        is_on,
        &wu_switch_component};
    wu_add_component(registry, &wu_switch_component);
    wu_add_component(registry, &plate_component);
    wu_add_system(registry, &system);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, switched_on, "A switch has gone on; the other party, if any, did it.");
    wu_add_event(registry, switched_off, "A switch has gone off; the other party, if any, did it.");
}
