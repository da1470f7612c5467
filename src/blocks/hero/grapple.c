// A grappling hook. Like a knock, it sets the body's velocity after any controller has, so the
// body's own sweeps stop it at whatever is in the way.
#include "blocks/hero/hero.h"

#include "blocks/hero/rope.h"
#include "blocks/stock.h"
#include "windup/combat.h"

#include <math.h>

static const char thrown_event[] = "grapple_thrown", caught_event[] = "grapple_caught",
                  ended_event[] = "grapple_ended";
static const char arrived[] = "arrived", broken[] = "broken";

enum { TICKS_OF_PATIENCE = 6, LONGEST_HOP = 90 };
static const wu_fixed arms_length = WU_ONE * 3 / 4, hop_speed = 5 * WU_ONE;

typedef struct {
    wu_vec landing;
    bool enabled;
} point;

static const wu_field point_fields[] = {
    WU_FIELD(
        point, landing, .range = {-100, 100}, .unit = "m",
        .help =
            "From it to where the hop is to end, turned as it is. Without this, a metre on and level with it."),
    WU_FIELD(point, enabled, .initial = "true", .help = "Without this it cannot be caught."),
};
static const wu_component point_component = {
    {WU_STRUCT("grapple_point", point, point_fields),
     .help = "A \"grapple\" can catch the middle of its box, or else its position."},
};

enum { READY, THROWING, PULLING, HOPPING };
static const wu_type stage_type = {WU_ENUM("ready", "throwing", "pulling", "hopping")};

typedef struct {
    int32_t player;
    bool enabled;
    wu_fixed range, least_range, angle, throw_speed, speed, hop;
    wu_color color, rope_color;
    int32_t stage, ticks;
    wu_entity target;
    wu_fixed rope, nearest;
    wu_vec landing;
} grapple;

static const wu_field grapple_fields[] = {
    WU_PLAYER_FIELD(grapple),
    WU_FIELD(grapple, enabled, .initial = "true", .help = "Without this it marks nothing."),
    WU_FIELD(grapple, range, .initial = "12", .range = {0, 1e4}, .unit = "m",
             .help = "How near a point must be."),
    WU_FIELD(grapple, least_range, .initial = "2", .range = {0, 1e4}, .unit = "m",
             .help = "One that is nearer than this is passed over."),
    WU_FIELD(grapple, angle, .initial = "80", .range = {0, 360}, .unit = "degrees",
             .help = "The width of what counts as in view."),
    WU_FIELD(grapple, throw_speed, .initial = "55", .range = {1, 1e5}, .unit = "m/s",
             .help = "How fast the rope flies."),
    WU_FIELD(grapple, speed, .initial = "17", .range = {1, 1e5}, .unit = "m/s",
             .help = "How fast it pulls."),
    WU_FIELD(grapple, hop, .initial = "0.5", .range = {0, 100}, .unit = "m",
             .help = "How high above its landing the last hop goes."),
    WU_FIELD(grapple, color, .initial = "\"#8fe8ff\"", .help = "Of the marker."),
    WU_FIELD(grapple, rope_color, .initial = "\"#d8b878\"", .help = "Of the rope."),
    WU_FIELD_OF(grapple, stage, &stage_type, .state = true, .help = "How far it has come."),
    WU_FIELD(grapple, target, .state = true, .help = "The point that is marked, or caught."),
    WU_FIELD(grapple, ticks, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "How long it has been stuck, or hopping."),
    WU_FIELD(grapple, rope, .state = true, .range = {0, 1e6}, .unit = "m",
             .help = "How much rope has been thrown."),
    WU_FIELD(grapple, nearest, .state = true, .range = {0, 1e6}, .unit = "m",
             .help = "The nearest that it has come to the point."),
    WU_FIELD(grapple, landing, .state = true, .help = "Where it is to land."),
};
static const wu_component grapple_component = {
    {WU_STRUCT("grapple", grapple, grapple_fields),
     .help =
         "Marks the best \"grapple_point\" in view. The action \"grapple\" pulls the body there, and it hops on to the ledge."},
    .needs = {&wu_body_component},
};

bool wu_is_grappling(const wu_world *world, wu_entity entity) {
    const grapple *self = wu_get(world, entity, &grapple_component);
    return self && self->stage != READY;
}

static bool can_be_caught(const wu_world *world, wu_entity target) {
    const point *own = wu_get(world, target, &point_component);
    return own && own->enabled;
}

// The one nearest to the middle of the view, where a metre counts as a degree.
static wu_entity best_point(wu_world *world, wu_entity entity, const grapple *self) {
    wu_entity best = WU_NOBODY;
    wu_fixed least = INT64_MAX;
    WU_EACH (it, world, &point_component) {
        wu_fixed distance = wu_vec_length(wu_way_between(world, entity, it.entity));
        if (distance > self->range || distance < self->least_range) continue;
        wu_vec place = wu_middle_of(world, it.entity);
        wu_fixed aside =
            wu_abs(wu_bearing_in_view(world, entity, wu_player_from_zero(self->player), place));
        if (!can_be_caught(world, it.entity) || aside > self->angle / 2 ||
            aside + distance >= least || !wu_has_clear_line(world, entity, it.entity, place))
            continue;
        least = aside + distance;
        best = it.entity;
    }
    return best;
}

// One grapple during one tick.
typedef struct {
    wu_world *world;
    wu_entity entity;
    grapple *self;
    wu_body *body;
    wu_vec feet, way; // the way is to the point
} haul;

static void end(haul *now, wu_name how) {
    grapple *self = now->self;
    wu_emit_event(now->world, (wu_event){ended_event, now->entity, self->target, how});
    now->body->velocity = wu_vec_of(0, wu_min(now->body->velocity.y, hop_speed), 0);
    self->stage = READY;
    self->target = WU_NOBODY;
    self->ticks = 0;
    self->rope = self->nearest = 0;
    self->landing = (wu_vec){0};
}

static void mark_and_listen(haul *now) {
    grapple *self = now->self;
    wu_world *world = now->world;
    bool able = self->enabled && !wu_is_knocked_back(world, now->entity);
    self->target = able ? best_point(world, now->entity, self) : WU_NOBODY;
    if (!self->target.generation ||
        !wu_pressed(world, wu_player_from_zero(self->player), wu_action_named(world, "grapple")))
        return;
    self->stage = THROWING;
    wu_emit(world, thrown_event, now->entity, self->target);
}

static void throw_rope(haul *now) {
    grapple *self = now->self;
    now->body->velocity = (wu_vec){0};
    self->rope += wu_per_tick(self->throw_speed);
    if (self->rope < wu_vec_length(now->way)) return;
    const point *caught = wu_get(now->world, self->target, &point_component);
    self->landing = wu_vec_is_zero(caught->landing)
                        ? wu_with_length(wu_level(now->way), WU_ONE)
                        : wu_turned(caught->landing, wu_turn_of(now->world, self->target));
    self->nearest = wu_vec_length(now->way);
    self->stage = PULLING;
    wu_emit(now->world, caught_event, now->entity, self->target);
}

static void begin_hop(haul *now) {
    grapple *self = now->self;
    self->landing = wu_vec_add(self->landing, wu_middle_of(now->world, self->target));
    double height = wu_to_double(wu_max(self->landing.y - now->feet.y + self->hop, self->hop / 2));
    double gravity = -wu_to_double(wu_environment_of(now->world)->gravity.y) *
                     wu_to_double(now->body->gravity_scale);
    now->body->velocity = wu_vec_of(0, wu_from_double(sqrt(2 * fmax(gravity, 0) * height)), 0);
    now->body->floats = false;
    self->stage = HOPPING;
    self->ticks = 0;
}

static void pull(haul *now) {
    grapple *self = now->self;
    wu_fixed left = wu_vec_length(now->way);
    self->ticks = left < self->nearest - WU_ONE / 64 ? 0 : self->ticks + 1;
    self->nearest = wu_min(self->nearest, left);
    bool stuck = self->ticks > TICKS_OF_PATIENCE;
    if (left <= arms_length || (stuck && left <= 2 * arms_length)) begin_hop(now);
    else if (stuck) end(now, broken);
    else now->body->velocity = wu_with_length(now->way, wu_min(self->speed, left * WU_TICK_RATE));
}

static void hop(haul *now) {
    grapple *self = now->self;
    wu_body *body = now->body;
    wu_vec way = wu_level(wu_vec_subtract(self->landing, now->feet));
    wu_vec velocity = wu_with_length(way, wu_min(hop_speed, wu_vec_length(way) * 12));
    body->velocity = wu_vec_of(velocity.x, body->velocity.y, velocity.z);
    body->motion = body->velocity.y > 0 ? WU_JUMPING : WU_FALLING;
    bool is_down = body->velocity.y <= 0 && (body->grounded || now->feet.y < self->landing.y);
    if (is_down || ++self->ticks > LONGEST_HOP) end(now, arrived);
}

static void advance(haul *now) {
    grapple *self = now->self;
    if (!self->enabled || wu_is_knocked_back(now->world, now->entity) ||
        (self->stage != HOPPING && !can_be_caught(now->world, self->target))) {
        end(now, broken);
    } else if (self->stage == HOPPING) {
        hop(now);
    } else {
        now->way = wu_way_between(now->world, now->entity, self->target);
        now->body->floats = true;
        now->body->motion = WU_GRAPPLING;
        if (self->stage == PULLING) pull(now);
        else throw_rope(now);
    }
}

static void move_grapples(wu_world *world) {
    WU_EACH (it, world, &grapple_component) {
        const wu_transform *transform = wu_get(world, it.entity, &wu_transform_component);
        haul now = {world, it.entity, it.data, wu_get(world, it.entity, &wu_body_component),
                    transform->position};
        if (!wu_is_3d(world)) return;
        if (now.self->stage == READY) mark_and_listen(&now);
        if (now.self->stage != READY) advance(&now);
        if (now.self->stage == THROWING) wu_face(world, it.entity, now.way);
    }
}

static wu_point drawn_middle(const wu_world *world, const wu_frame *frame, wu_entity entity) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_vec up = wu_vec_subtract(wu_middle_of(world, entity), transform->position);
    return wu_from_eye(&frame->list->space, wu_vec_add(wu_drawn_position(frame, transform), up));
}

static void draw_grapples(const wu_world *world, wu_frame *frame) {
    WU_EACH (it, world, &grapple_component) {
        const grapple *self = it.data;
        if (!wu_alive(world, self->target) || self->stage == HOPPING) continue;
        if (self->stage == READY) {
            wu_draw_marker(world, frame, self->target, wu_middle_of(world, self->target),
                           self->color, true);
            continue;
        }
        wu_point from = drawn_middle(world, frame, it.entity);
        wu_point way = wu_point_subtract(drawn_middle(world, frame, self->target), from);
        if (self->stage == THROWING)
            way = wu_point_times(wu_unit(way), (float)wu_to_double(self->rope));
        wu_draw_rope(&frame->list->space, from, way, self->rope_color);
    }
}

void wu_add_grapple(wu_registry *registry) {
    static const wu_system system = {"grapples", WU_PHASE_MOVE, move_grapples,
                                     .draw = draw_grapples};
    wu_add_component(registry, &point_component);
    wu_add_component(registry, &grapple_component);
    wu_add_system(registry, &system);
    wu_add_event(registry, thrown_event, "It has thrown its rope at the other.");
    wu_add_event(registry, caught_event, "The rope has caught the other, and begins to pull.");
    wu_add_event(registry, ended_event, "It is over; the detail is \"arrived\" or \"broken\".");
    wu_intern_static(registry, arrived);
    wu_intern_static(registry, broken);
}
