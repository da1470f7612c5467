// Lock-on: the player picks something ahead, and the controller and the camera keep facing it.
#include "blocks/hero/hero.h"

#include "blocks/stock.h"
#include "logic/blackboard.h"
#include "windup/combat.h"

static const char locked_event[] = "locked", unlocked_event[] = "unlocked";
static const char target_key[] = "lock_target";

enum { FLICK_COUNTS = 120, TICKS_BETWEEN_FLICKS = 15 };

typedef struct {
    wu_vec offset;
    bool enabled;
} lock_target;

static const wu_field target_fields[] = {
    WU_FIELD(lock_target, offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "From the middle of its box to what is marked."),
    WU_FIELD(lock_target, enabled, .initial = "true", .help = "Without this a lock lets it go."),
};
static const wu_component target_component = {
    {WU_STRUCT("lock_target", lock_target, target_fields),
     .help = "A \"lock_on\" can pick it, for as long as it is not dead."},
};

typedef struct {
    int32_t player;
    bool enabled;
    wu_fixed range, keep_range, angle, patience;
    wu_color color;
    wu_entity target;
    int32_t hidden_for, flick, flick_in;
} lock;

static const wu_field lock_fields[] = {
    WU_PLAYER_FIELD(lock),
    WU_FIELD(lock, enabled, .initial = "true", .help = "Without this it lets go, and picks none."),
    WU_FIELD(lock, range, .initial = "12", .range = {0, 1e4}, .unit = "m",
             .help = "How near a target must be to be picked."),
    WU_FIELD(lock, keep_range, .initial = "1.4", .range = {1, 100},
             .help = "It lets go at this many times the range."),
    WU_FIELD(lock, angle, .initial = "100", .range = {0, 360}, .unit = "degrees",
             .help = "The width of what counts as in view."),
    WU_FIELD(lock, patience, .initial = "1.5", .range = {0, 600}, .unit = "s",
             .help = "It lets go of one that has been behind a wall for this long."),
    WU_FIELD(lock, color, .initial = "\"#ffd84f\"", .help = "Of the marker."),
    WU_FIELD(lock, target, .state = true, .help = "What it is locked on to."),
    WU_FIELD(lock, hidden_for, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "How long that has been behind a wall."),
    WU_FIELD(lock, flick, .state = true, .range = {-1e6, 1e6},
             .help = "How far the mouse has lately gone to the right."),
    WU_FIELD(lock, flick_in, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "Until the mouse can switch targets again."),
};
static const wu_component lock_component = {
    {WU_STRUCT("lock_on", lock, lock_fields),
     .help =
         "The action \"lock\" picks a \"lock_target\" or lets it go, and looking aside switches. Actions can aim at it as \"$lock_target\"."},
};

wu_entity wu_locked_target(const wu_world *world, wu_entity entity) {
    const lock *self = wu_get(world, entity, &lock_component);
    return self && wu_alive(world, self->target) ? self->target : WU_NOBODY;
}

wu_vec wu_lock_place(const wu_world *world, wu_entity target) {
    const lock_target *own = wu_get(world, target, &target_component);
    return wu_vec_add(wu_middle_of(world, target), own ? own->offset : (wu_vec){0});
}

static bool is_fit(const wu_world *world, wu_entity entity, wu_entity target, wu_fixed range) {
    const lock_target *own = wu_get(world, target, &target_component);
    const wu_health *health = wu_get(world, target, &wu_health_component);
    return own && own->enabled && !(health && health->dead) && !wu_same(entity, target) &&
           wu_vec_length(wu_way_between(world, entity, target)) <= range;
}

wu_entity wu_nearest_lock_target(wu_world *world, wu_entity entity, wu_vec way, wu_fixed range) {
    wu_entity nearest = WU_NOBODY;
    WU_EACH (it, world, &target_component) {
        if (!is_fit(world, entity, it.entity, range)) continue;
        wu_vec to = wu_way_between(world, entity, it.entity);
        bool is_behind = to.x * way.x + to.z * way.z < 0;
        if (is_behind ||
            !wu_has_clear_line(world, entity, it.entity, wu_lock_place(world, it.entity)))
            continue;
        nearest = it.entity;
        range = wu_vec_length(to);
    }
    return nearest;
}

// With a `side` of 0, the nearest, where the edge of the view counts as farther. Else the next to
// the left (1) or right (-1) of the present one.
static wu_entity pick(wu_world *world, wu_entity entity, const lock *self, int side) {
    int player = wu_player_from_zero(self->player);
    wu_fixed from =
        side ? wu_bearing_in_view(world, entity, player, wu_lock_place(world, self->target)) : 0;
    wu_fixed least = INT64_MAX;
    wu_entity best = WU_NOBODY;
    WU_EACH (it, world, &target_component) {
        if (wu_same(it.entity, self->target) || !is_fit(world, entity, it.entity, self->range))
            continue;
        wu_vec place = wu_lock_place(world, it.entity);
        wu_fixed aside = wu_bearing_in_view(world, entity, player, place) - from;
        wu_fixed distance = wu_vec_length(wu_way_between(world, entity, it.entity));
        wu_fixed cost = side ? side * aside : distance + wu_abs(aside) / 30;
        if (cost < 0 || cost >= least || wu_abs(aside) > (side ? self->angle : self->angle / 2) ||
            !wu_has_clear_line(world, entity, it.entity, place))
            continue;
        least = cost;
        best = it.entity;
    }
    return best;
}

// The blackboard may be added, which moves no lock.
static void change_to(wu_world *world, wu_entity entity, lock *self, wu_entity target) {
    if (self->target.generation) wu_emit(world, unlocked_event, entity, self->target);
    if (target.generation) wu_emit(world, locked_event, entity, target);
    self->target = target;
    self->hidden_for = self->flick = 0;
    self->flick_in = target.generation ? TICKS_BETWEEN_FLICKS : 0;
    wu_remember(world, entity, wu_interned(wu_world_registry(world), target_key),
                (wu_value){target.generation ? WU_ENTITY : WU_NOTHING, .entity = target});
}

static int side_asked_for(const wu_world *world, lock *self, int player) {
    bool hears_mouse = !player && !self->flick_in && !wu_input_holder(world).generation;
    self->flick_in -= self->flick_in > 0;
    self->flick = self->flick * 3 / 4 + (hears_mouse ? wu_input_now(world)->mouse_x : 0);
    if (wu_abs(self->flick) > FLICK_COUNTS) return -wu_sign(self->flick);
    return wu_pressed(world, player, wu_action_named(world, "look_left")) -
           wu_pressed(world, player, wu_action_named(world, "look_right"));
}

static bool keeps(wu_world *world, wu_entity entity, lock *self) {
    if (!self->enabled ||
        !is_fit(world, entity, self->target, wu_multiply(self->range, self->keep_range)))
        return false;
    bool seen = wu_has_clear_line(world, entity, self->target, wu_lock_place(world, self->target));
    self->hidden_for = seen ? 0 : self->hidden_for + 1;
    return self->hidden_for <= wu_ticks(self->patience);
}

static void control(wu_world *world, wu_entity entity, lock *self) {
    int player = wu_player_from_zero(self->player);
    bool pressed = self->enabled && wu_pressed(world, player, wu_action_named(world, "lock"));
    wu_entity next = WU_NOBODY;
    if (!self->target.generation) {
        if (pressed) next = pick(world, entity, self, 0);
        if (pressed && !next.generation) wu_swing_camera_behind(world, player);
    } else if (pressed || !keeps(world, entity, self)) {
        change_to(world, entity, self, WU_NOBODY);
    } else {
        int side = side_asked_for(world, self, player);
        if (side) next = pick(world, entity, self, side);
    }
    if (next.generation) change_to(world, entity, self, next);
}

static void control_locks(wu_world *world) {
    WU_EACH (it, world, &lock_component) control(world, it.entity, it.data);
}

static void draw_markers(const wu_world *world, wu_frame *frame) {
    WU_EACH (it, world, &lock_component) {
        const lock *self = it.data;
        wu_draw_marker(world, frame, self->target, wu_lock_place(world, self->target), self->color,
                       false);
    }
}

typedef struct {
    wu_name target, who;
} question;

static const wu_field question_fields[] = {
    WU_FIELD_OF(question, target, &wu_target_type, .help = "To whom; else to anyone."),
    WU_WHO_FIELD(question),
};

static bool is_locked_on(wu_world *world, const wu_cast *cast, const void *data) {
    const question *asked = data;
    wu_entity locked = wu_locked_target(world, wu_target(world, cast, asked->who));
    return locked.generation &&
           (!asked->target || wu_same(locked, wu_target(world, cast, asked->target)));
}

void wu_add_lock_on(wu_registry *registry) {
    static const wu_system system = {"locks", WU_PHASE_CONTROL, control_locks,
                                     .draw = draw_markers};
    static const wu_condition condition = {{WU_STRUCT("locked_on", question, question_fields),
                                            .help = "Its \"lock_on\" has a target."},
                                           is_locked_on};
    wu_add_component(registry, &target_component);
    wu_add_component(registry, &lock_component);
    wu_add_system(registry, &system);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, locked_event, "It has locked on to the other.");
    wu_add_event(registry, unlocked_event, "It has let the other go, also to switch.");
    wu_declare(registry, wu_key_declaration_type.family, wu_intern(registry, target_key));
}
