// A player holds a pushable. The holder's own controller goes on steering, whichever it is, and
// what it asks for along the line between the two becomes the effort that moves them both.
#include "blocks/puzzles/pushable.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "blocks/story/interactable.h"
#include "world/hearing.h"

static const char grabbed[] = "grabbed", let_go[] = "let_go";

bool wu_is_gripping(const wu_world *world, wu_entity entity) {
    WU_EACH (it, world, &wu_pushable_component)
        if (wu_same(((const wu_pushable *)it.data)->holder, entity)) return true;
    return false;
}

static int player_of(const wu_pushable *box) {
    return (int)wu_clamp(box->player, 1, WU_PLAYERS) - 1;
}

static void release(wu_world *world, wu_entity entity, wu_pushable *box, bool slipped) {
    wu_emit(world, let_go, entity, box->holder);
    box->slipped = slipped;
    box->holder = WU_NOBODY;
    box->toward = box->steered = box->last_at = box->holder_last_at = (wu_vec){0};
    box->effort = 0;
}

// The gap to a box that is beside the holder in this direction, or -1 if it cannot be held there.
static wu_fixed gap_to(const wu_world *world, wu_entity entity, const wu_pushable *box,
                       wu_entity who, int axis, int direction) {
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    const wu_body *holder = wu_get(world, who, &wu_body_component);
    if (!body || !holder || !direction || !box->enabled || wu_same(entity, who)) return -1;
    bool falls = wu_falls(world, body);
    if (falls && (axis == WU_Y || !body->grounded || !holder->grounded)) return -1;
    wu_box own, other;
    wu_box_of(world, who, &own);
    wu_box_of(world, entity, &other);
    wu_fixed gap = wu_box_gap(&own, &other, axis, direction);
    bool abreast = wu_overlap_on(&own, &other, (axis + 1) % WU_AXES) &&
                   wu_overlap_on(&own, &other, (axis + 2) % WU_AXES);
    return abreast && gap >= 0 && gap <= box->reach ? gap : -1;
}

static bool are_parted(const wu_world *world, wu_entity entity, const wu_pushable *box) {
    int axis = wu_grip_axis(box);
    return gap_to(world, entity, box, box->holder, axis, wu_sign(box->toward.axis[axis])) < 0;
}

typedef struct {
    wu_entity entity, who;
    wu_vec toward;
    wu_fixed gap, distance;
} offer;

static void consider(wu_world *world, wu_entity entity, const wu_pushable *box, offer *nearest) {
    wu_entity who = wu_target(world, &(wu_cast){entity, entity}, box->who);
    wu_vec facing = wu_nearest_of_eight(wu_facing_of(world, who));
    for (int axis = 0; axis < WU_AXES; axis++) {
        int direction = wu_sign(facing.axis[axis]);
        wu_fixed gap = gap_to(world, entity, box, who, axis, direction);
        if (gap < 0 || wu_is_gripping(world, who)) continue;
        offer made = {entity, who, .gap = gap,
                      .distance = wu_vec_length(wu_way_between(world, who, entity))};
        made.toward.axis[axis] = direction * WU_ONE;
        if (!nearest->entity.generation || made.distance < nearest->distance) *nearest = made;
    }
}

static void grab(wu_world *world, wu_pushable *box, const offer *taken) {
    box->holder = taken->who;
    box->toward = box->steered = taken->toward;
    wu_movers movers = wu_movers_now(world);
    wu_mover holder;
    wu_mover_for(&movers, taken->who, wu_known(movers.bodies, taken->who), &holder);
    int axis = wu_grip_axis(box);
    wu_nudge(&holder, axis, wu_sign(box->toward.axis[axis]) * taken->gap);
    holder.body->velocity.axis[axis] = 0;
    box->holder_last_at = holder.transform->previous;
    box->last_at = ((const wu_transform *)wu_known(movers.transforms, taken->entity))->previous;
    wu_emit(world, grabbed, taken->entity, taken->who);
}

// Before the controllers.
static void take_grips(wu_world *world) {
    offer nearest[WU_PLAYERS] = {0};
    WU_EACH (it, world, &wu_pushable_component) {
        wu_pushable *box = it.data;
        bool held = wu_held(world, player_of(box), box->action);
        box->offered = false;
        box->slipped &= held;
        if (box->holder.generation && (!held || are_parted(world, it.entity, box)))
            release(world, it.entity, box, held);
        wu_body *holder = wu_get(world, box->holder, &wu_body_component);
        if (holder) holder->facing = box->steered;
        else if (!box->slipped && !wu_input_holder(world).generation)
            consider(world, it.entity, box, &nearest[player_of(box)]);
    }
    for (int player = 0; player < WU_PLAYERS; player++) {
        wu_pushable *box = wu_get(world, nearest[player].entity, &wu_pushable_component);
        if (!box) continue;
        box->offered = !wu_held(world, player, box->action);
        if (!box->offered) grab(world, box, &nearest[player]);
    }
}

// After the controllers, and before anything moves.
static void exert(wu_world *world) {
    WU_EACH (it, world, &wu_pushable_component) {
        wu_pushable *box = it.data;
        wu_body *holder = wu_get(world, box->holder, &wu_body_component);
        const wu_body *body = wu_get(world, it.entity, &wu_body_component);
        if (!holder || !body) continue;
        int axis = wu_grip_axis(box);
        box->effort = wu_clamp(wu_sign(box->toward.axis[axis]) * holder->velocity.axis[axis],
                               box->pulls ? -box->speed : 0, box->speed);
        holder->velocity = (wu_vec){.y = wu_falls(world, body) ? holder->velocity.y : 0};
        box->steered = holder->facing;
        holder->facing = box->toward;
        if (wu_is_3d(world)) wu_snap_turn(world, box->holder, wu_turn_toward(box->toward));
        holder->motion = box->effort > 0 ? WU_PUSHING : box->effort < 0 ? WU_PULLING : WU_GRIPPING;
    }
}

// After the move: the controller takes up from the speed that it had, even if that moved nothing.
static void keep_pace(wu_world *world) {
    WU_EACH (it, world, &wu_pushable_component) {
        const wu_pushable *box = it.data;
        wu_body *holder = wu_get(world, box->holder, &wu_body_component);
        int axis = wu_grip_axis(box);
        if (holder) holder->velocity.axis[axis] = wu_sign(box->toward.axis[axis]) * box->effort;
    }
}

static bool was_teleported(const wu_world *world, wu_entity entity, wu_vec *last_at) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!transform || !wu_vec_is_zero(wu_vec_subtract(transform->previous, *last_at))) return true;
    *last_at = transform->position;
    return false;
}

static void break_grips(wu_world *world) {
    WU_EACH (it, world, &wu_pushable_component) {
        wu_pushable *box = it.data;
        if (box->holder.generation && (was_teleported(world, it.entity, &box->last_at) ||
                                       was_teleported(world, box->holder, &box->holder_last_at) ||
                                       are_parted(world, it.entity, box)))
            release(world, it.entity, box, true);
    }
}

static void draw_prompts(const wu_world *world, wu_frame *frame) {
    WU_EACH (it, world, &wu_pushable_component) {
        const wu_pushable *box = it.data;
        if (box->offered && box->shows_prompt && !wu_input_holder(world).generation)
            wu_draw_use_prompt(
                world, frame, it.entity,
                (wu_use_prompt){box->action, box->prompt, box->prompt_offset, box->depth});
    }
}

void wu_add_grip(wu_registry *registry) {
    static const wu_system systems[] = {
        {"take_grips", WU_PHASE_CONTROL, take_grips, .draw = draw_prompts},
        {"exert_grips", WU_PHASE_MOVE, exert},
        {"pace_grips", WU_PHASE_SENSE, keep_pace},
    };
    for (int i = 0; i < WU_COUNT(systems); i++) wu_add_system(registry, &systems[i]);
    wu_add_event(registry, grabbed, "The other party has taken hold of this pushable.");
    wu_add_event(registry, let_go,
                 "The other party has let go of this pushable, or lost its grip.");
}

// It comes after bodies have been put out of solids, which is the last that moves them.
void wu_add_grip_breaking(wu_registry *registry) {
    static const wu_system system = {"break_grips", WU_PHASE_CAMERA, break_grips};
    wu_add_system(registry, &system);
}
