// Walks an entity to a place, and ends exactly there. A walk steers after controllers and machines
// have, and just before bodies move, so its word stands whatever else would move the walker.
#include "blocks/steering/steering.h"
#include "blocks/stock.h"
#include "blocks/view/sprite.h"
#include "collide/box.h"
#include "logic/errands.h"
#include "windup/paths.h"

enum { TICKS_OF_PATIENCE = 30, TICKS_BETWEEN_SEARCHES = 20 };

static const wu_fixed near_enough = WU_ONE / 1024;

typedef struct {
    wu_entity walker, target;
    wu_vec place, offset, corner, last_at;
    wu_fixed speed, until;
    int32_t ticks_left, stalled, search_in;
    bool is_straight, teleports;
    wu_name clip, clip_before;
} walk;

static void halt(wu_world *world, wu_entity entity);

static const wu_field walk_fields[] = {
    WU_FIELD(walk, walker, .state = true, .help = "Who walks."),
    WU_FIELD(walk, target, .state = true, .help = "The entity that it makes for, if any."),
    WU_FIELD(walk, place, .state = true, .help = "Where it is to end."),
    WU_FIELD(walk, offset, .state = true, .help = "From the target to there."),
    WU_FIELD(walk, corner, .state = true, .help = "The next corner of the way."),
    WU_FIELD(walk, speed, .state = true, .range = {0, 1e5}, .help = "How fast."),
    WU_FIELD(walk, until, .state = true, .help = "It ends this near."),
    WU_FIELD(walk, last_at, .state = true, .help = "Where the walker was before its last step."),
    WU_FIELD(walk, ticks_left, .state = true, .unit = "ticks", .help = "Until it gives up."),
    WU_FIELD(walk, stalled, .state = true, .unit = "ticks", .help = "Since it last got on."),
    WU_FIELD(walk, search_in, .state = true, .unit = "ticks", .help = "Until it searches again."),
    WU_FIELD(walk, is_straight, .state = true, .help = "There is no corner."),
    WU_FIELD(walk, teleports, .state = true, .help = "It ends there even if it gives up."),
    WU_FIELD(walk, clip, .state = true, .help = "What a walker with no animator plays."),
    WU_FIELD(walk, clip_before, .state = true, .help = "What it plays afterwards."),
};
static const wu_component walk_component = {
    {WU_STRUCT("walking", walk, walk_fields), .help = "A \"walk_to\" that is under way."},
    .engine_only = true,
    .stop = halt,
};

// A controller for play from above keeps gravity off from tick to tick.
static bool falls(const wu_world *world, const wu_body *body) {
    return wu_falls(world, body) && !body->floats;
}

static void set_off(wu_world *world, const walk *walk, wu_vec velocity, bool steps) {
    wu_body *body = wu_get(world, walk->walker, &wu_body_component);
    wu_transform *transform = wu_get(world, walk->walker, &wu_transform_component);
    if (body) {
        if (falls(world, body)) velocity.y = body->velocity.y;
        body->velocity = velocity;
        if (!falls(world, body) || body->grounded) body->motion = steps ? WU_RUNNING : WU_IDLE;
    }
    for (int axis = 0; !body && transform && axis < WU_AXES; axis++)
        transform->position.axis[axis] += wu_per_tick(velocity.axis[axis]);
    if (walk->clip) wu_play_clip(world, walk->walker, steps ? walk->clip : walk->clip_before);
}

static void halt(wu_world *world, wu_entity entity) {
    const walk *walk = wu_get(world, entity, &walk_component);
    if (wu_is_leaving(world, walk->walker)) return;
    // One that is done has no speed left, and one that is cut short is not to slide on.
    wu_body *body = wu_get(world, walk->walker, &wu_body_component);
    wu_fixed fall = body && body->motion != WU_RUNNING ? body->velocity.y : 0;
    set_off(world, walk, (wu_vec){0}, false);
    if (body) body->velocity.y = fall;
}

static wu_vec way_to(const wu_world *world, const walk *walk, wu_vec place) {
    const wu_transform *transform = wu_get(world, walk->walker, &wu_transform_component);
    wu_vec way = wu_vec_subtract(place, transform->position);
    if (falls(world, wu_get(world, walk->walker, &wu_body_component))) way.y = 0;
    return way;
}

static bool is_at(const wu_world *world, const walk *walk, wu_vec place) {
    return wu_vec_length(way_to(world, walk, place)) <= near_enough;
}

// Nobody is to stand in another's place, so a walk to a body or a solid ends beside it.
static bool is_beside_target(const wu_world *world, const walk *walk) {
    wu_box own, other;
    if (!wu_vec_is_zero(walk->offset) ||
        !(wu_get(world, walk->target, &wu_body_component) ||
          wu_get(world, walk->target, &wu_solid_component)) ||
        !wu_box_of(world, walk->target, &other))
        return false;
    bool has_box = wu_box_of(world, walk->walker, &own);
    if (!has_box) own.min = own.max = wu_middle_of(world, walk->walker);
    wu_fixed gap = has_box ? wu_box_side(&own, WU_X) / 2 : wu_box_side(&other, WU_X);
    for (int axis = 0; axis < WU_AXES; axis++)
        if (own.min.axis[axis] - gap > other.max.axis[axis] ||
            own.max.axis[axis] + gap < other.min.axis[axis])
            return false;
    return true;
}

// The search moves the middle of a box, and a walk thinks in positions.
static void search(wu_world *world, walk *walk) {
    const wu_body *body = wu_get(world, walk->walker, &wu_body_component);
    walk->search_in = TICKS_BETWEEN_SEARCHES;
    walk->is_straight = true;
    wu_fixed step = falls(world, body) && body->grounded ? wu_path_step_of(world, body) : 0;
    if (!body || (falls(world, body) && !step) || !wu_has_solids(world)) return;
    const wu_transform *transform = wu_get(world, walk->walker, &wu_transform_component);
    wu_vec up = wu_vec_subtract(wu_middle_of(world, walk->walker), transform->position), corners[2];
    wu_path_desc desc = {.to = wu_vec_add(walk->place, up),
                         .mask = body->mask,
                         .ignored = walk->walker,
                         .step_height = step};
    wu_box_of(world, walk->walker, &desc.box);
    wu_path path = wu_find_path(world, &desc, corners, WU_COUNT(corners));
    walk->corner = path.count ? wu_vec_subtract(corners[0], up) : transform->position;
    if (!wu_is_3d(world)) walk->corner.z = transform->position.z;
    walk->is_straight = path.reaches ? path.count < 2 : is_at(world, walk, walk->corner);
    // No way leads nearer, so it goes straight on for as long as it can.
    if (walk->is_straight && !path.reaches) walk->search_in = INT32_MAX;
}

static wu_vec next_leg(wu_world *world, walk *walk) {
    if (--walk->search_in <= 0 || (!walk->is_straight && is_at(world, walk, walk->corner)))
        search(world, walk);
    return way_to(world, walk, walk->is_straight ? walk->place : walk->corner);
}

// It keeps its stride until its waiter has gone on, in case that is to another walk.
static void end(wu_world *world, wu_entity entity, const walk *walk, bool arrived) {
    set_off(world, walk, (wu_vec){0}, true);
    if (!arrived && walk->teleports) wu_teleport(world, walk->walker, walk->place);
    wu_finish_errand(world, entity, (wu_value){WU_BOOL, .truth = arrived}, (wu_list){0});
}

static void advance(wu_world *world, wu_entity entity, walk *walk) {
    const wu_transform *target = wu_get(world, walk->target, &wu_transform_component);
    if (target) walk->place = wu_vec_add(target->position, walk->offset);
    wu_fixed left = wu_vec_length(way_to(world, walk, walk->place)) - walk->until;
    bool arrived = left <= near_enough || is_beside_target(world, walk);
    if (arrived || walk->stalled >= TICKS_OF_PATIENCE || walk->ticks_left-- <= 0) {
        end(world, entity, walk, arrived);
        return;
    }
    wu_vec way = next_leg(world, walk);
    wu_fixed length = wu_vec_length(way), step = wu_min(wu_per_tick(walk->speed), left);
    bool got_on = wu_vec_length(way_to(world, walk, walk->last_at)) > step / 8;
    walk->stalled = got_on ? 0 : walk->stalled + 1;
    walk->last_at =
        ((const wu_transform *)wu_get(world, walk->walker, &wu_transform_component))->position;
    if (length > near_enough) wu_face(world, walk->walker, way);
    if (length > step) way = wu_with_length(way, step);
    for (int axis = 0; axis < WU_AXES; axis++) way.axis[axis] *= WU_TICK_RATE;
    set_off(world, walk, way, true);
}

static void advance_walks(wu_world *world) {
    WU_EACH (it, world, &walk_component) {
        const wu_errand *errand = wu_running_errand(world, it.entity);
        walk *walk = it.data;
        if (errand && !wu_alive(world, walk->walker)) end(world, it.entity, walk, false);
        else if (!wu_is_running(world, walk->walker)) continue;
        else if (errand && !wu_is_on_hold(world, errand->scope)) advance(world, it.entity, walk);
        else set_off(world, walk, (wu_vec){0}, false);
    }
}

enum { STOP, TELEPORT };
static const wu_type blocked_type = {WU_ENUM("stop", "teleport")};

typedef struct {
    wu_name to, who, clip;
    wu_vec offset;
    wu_fixed speed, until, give_up_after;
    int32_t if_blocked;
    bool wait;
} order;

static const wu_field order_fields[] = {
    WU_FIELD_OF(order, to, &wu_target_type, .required = true,
                .help = "An entity or a map object; the scene is at the origin."),
    WU_FIELD(order, offset, .range = {-1e9, 1e9}, .unit = "px",
             .help = "From there. With none, a walk to a body or a solid ends beside it."),
    WU_FIELD(order, speed, .initial = "48", .in_3d = "3", .range = {0.01, 1e4}, .unit = "px/s",
             .help = "How fast."),
    WU_FIELD(order, until, .range = {0, 1e7}, .unit = "px", .help = "It stops this near."),
    WU_FIELD(order, clip, .help = "For a walker with no animator; else \"run\", if it has that."),
    WU_FIELD_OF(order, if_blocked, &blocked_type,
                .help = "What it does after half a second of not getting on."),
    WU_FIELD(order, give_up_after, .initial = "60", .range = {0, 1e5}, .unit = "s",
             .help = "After this long it counts as blocked."),
    WU_FIELD(order, wait, .initial = "true", .help = "Holds back the actions after it."),
    WU_WHO_FIELD(order),
};

static void choose_clip(const wu_world *world, walk *walk, wu_name clip) {
    const wu_registry *registry = wu_world_registry(world);
    const wu_sprite *sprite = wu_get(world, walk->walker, &wu_sprite_component);
    if (!sprite || !sprite->sheet || wu_get(world, walk->walker, &wu_animator_component)) return;
    wu_name usual = wu_interned(registry, "run");
    walk->clip = clip ? clip : usual && wu_clip_named(sprite->sheet->data, usual) ? usual : NULL;
    walk->clip_before = walk->clip ? sprite->clip : NULL;
}

// The earlier walk is left with no walker, so that its end does not halt the new one.
static void call_off_walks(wu_world *world, wu_entity walker) {
    WU_EACH (it, world, &walk_component) {
        if (!wu_same(((const walk *)it.data)->walker, walker)) continue;
        halt(world, it.entity);
        ((walk *)it.data)->walker = WU_NOBODY;
        end(world, it.entity, it.data, false);
    }
}

static void run_walk(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    walk walk = {.walker = wu_target(world, cast, order->who),
                 .offset = order->offset,
                 .speed = order->speed,
                 .until = order->until,
                 .ticks_left = (int32_t)wu_ticks(order->give_up_after),
                 .is_straight = true,
                 .teleports = order->if_blocked == TELEPORT};
    if (!wu_alive(world, walk.walker) || !wu_find_place(world, cast, order->to, &walk.place))
        return;
    walk.place = wu_vec_add(walk.place, order->offset);
    walk.target = wu_target(world, cast, order->to);
    if (wu_same(walk.target, walk.walker)) walk.target = WU_NOBODY;
    call_off_walks(world, walk.walker);
    choose_clip(world, &walk, order->clip);
    wu_begin_errand(world, cast, order->wait, &walk_component, &walk);
}

void wu_add_walk(wu_registry *registry) {
    static const wu_system system = {"walks", WU_PHASE_MOVE, advance_walks, .unpaused = true,
                                     .essential = true};
    static const wu_action action = {
        {WU_STRUCT("walk_to", order, order_fields),
         .help =
             "Walks to a place, in place of any earlier walk. Lua is told whether it got there."},
        run_walk};
    wu_add_component(registry, &walk_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}
