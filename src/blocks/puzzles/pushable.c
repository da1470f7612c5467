// Pushables move after solids and before other bodies, one at a time from the lowest up. Each is a
// body to what has moved before it and a solid to what moves after, so a stack rides as one.
#include "blocks/puzzles/pushable.h"

#include "base/sort.h"
#include "blocks/puzzles/room.h"
#include "blocks/stock.h"
#include "logic/actions.h"
#include "logic/texts.h"

#include <stdlib.h>

static const wu_field pushable_fields[] = {
    WU_FIELD(wu_pushable, speed, .initial = "45", .in_3d = "2", .range = {0, 1e5}, .unit = "px/s",
             .help = "The fastest that it is pushed or pulled."),
    WU_FIELD(wu_pushable, reach, .initial = "4", .in_3d = "0.3", .range = {0, 1e6}, .unit = "px",
             .help = "The widest gap across which it is grabbed or held."),
    WU_FIELD(wu_pushable, pulls, .initial = "true", .help = "Whether it can be pulled too."),
    WU_FIELD(wu_pushable, enabled, .initial = "true", .help = "Whether it can be grabbed."),
    WU_FIELD_OF(wu_pushable, action, &wu_input_action_type, .initial = "\"confirm\"",
                .help = "The input action that holds it."),
    WU_FIELD(wu_pushable, shows_prompt, .initial = "true",
             .help = "Shows that action's button while the player is near."),
    WU_FIELD_OF(wu_pushable, prompt, &wu_text_type, .help = "Shown after the button."),
    WU_FIELD(wu_pushable, prompt_offset, .unit = "px", .help = "From just above it."),
    WU_FIELD(wu_pushable, depth, .initial = "100", .help = "Of the prompt; higher is in front."),
    WU_FIELD_OF(wu_pushable, who, &wu_target_type, .initial = "\"player\"",
                .help = "The entity that can grab it."),
    WU_FIELD(wu_pushable, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose input it hears."),
    WU_FIELD(wu_pushable, offered, .state = true,
             .help = "It is the one that would be grabbed now."),
    WU_FIELD(wu_pushable, slipped, .state = true,
             .help = "The grip broke, and the button has not been let go since."),
    WU_FIELD(wu_pushable, holder, .state = true, .help = "Who holds it."),
    WU_FIELD(wu_pushable, toward, .state = true, .range = {-1, 1},
             .help = "The direction from the holder to it."),
    WU_FIELD(wu_pushable, steered, .state = true, .range = {-1, 1},
             .help = "Where the holder would look if it were free to."),
    WU_FIELD(wu_pushable, effort, .state = true, .range = {-1e5, 1e5}, .unit = "px/s",
             .help = "How fast the holder pushes; below 0 it pulls."),
    WU_FIELD(wu_pushable, last_at, .state = true, .help = "Where it ended the last tick, if held."),
    WU_FIELD(wu_pushable, holder_last_at, .state = true, .help = "Where its holder did."),
};

static void fit_solid(wu_world *world, wu_entity entity) {
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    wu_solid *solid = wu_get(world, entity, &wu_solid_component);
    if (!body || !solid) return;
    solid->size = body->size;
    solid->offset = body->offset;
}

const wu_component wu_pushable_component = {
    {WU_STRUCT("pushable", wu_pushable, pushable_fields), .short_for = "prompt",
     .help =
         "A box that falls, stacks and can be stood on, and that moves only while a player holds it. Its body gives its size."},
    .needs = {&wu_body_component, &wu_solid_component},
    .role = "controller",
    .start = fit_solid,
};

// One of them during one tick.
typedef struct {
    wu_entity entity, culprit;
    wu_fixed height;
    wu_box before;
    bool carried, squeezed, busy;
} turn;

typedef struct {
    wu_world *world;
    wu_movers movers;
    turn *turns;
    int count;
} round_of_turns;

static const int axes[] = {WU_X, WU_Z, WU_Y};

static wu_mover mover_of(const round_of_turns *all, wu_entity entity) {
    wu_mover mover;
    wu_mover_for(&all->movers, entity, wu_known(all->movers.bodies, entity), &mover);
    return mover;
}

// Takes those that have not moved out of the space, until it is next brought up to date.
static void hide_still_ones(const round_of_turns *all) {
    const wu_physics *physics = all->movers.physics;
    for (int i = 0; i < physics->space.loose.count; i++) {
        wu_piece *piece = &physics->loose.pieces.items[i];
        if (wu_vec_is_zero(piece->moved) &&
            wu_get(all->world, piece->entity, &wu_pushable_component))
            piece->sorts = 0;
    }
}

// What carries it slides on beneath, rather than have it crush someone.
static void spare_bodies(const round_of_turns *all, const turn *own, wu_mover *mover) {
    wu_advance advance = {own->entity, own->before, .shoves_all = true, .skips_pushables = true};
    // Neither a one-way platform nor its fence keeps it from going back to where it was.
    mover->probe = wu_only(mover->probe, WU_SOLID);
    mover->probe.fence = NULL;
    for (int i = 0; i < WU_AXES; i++) {
        int axis = axes[i];
        wu_fixed way = mover->box.min.axis[axis] - own->before.min.axis[axis];
        wu_fixed room = wu_room_among_bodies(all->world, &all->movers, &advance, axis, way, NULL);
        wu_nudge(mover, axis, room - way);
        wu_shift_box(&advance.box, axis, room);
    }
}

// Solids carry and push it. One that is pushed against others pushes those in turn.
static void ride(round_of_turns *all, turn *own) {
    wu_mover mover = mover_of(all, own->entity);
    wu_entity ridden = own->carried ? WU_NOBODY : mover.body->ground;
    wu_vec fastest = all->movers.physics->fastest;
    wu_box box = mover.box;
    own->carried = true;
    bool pressed = wu_push(&mover.probe, &box, ridden, fastest, &own->culprit);
    if (pressed) {
        hide_still_ones(all);
        box = mover.box;
        own->squeezed |= wu_push(&mover.probe, &box, ridden, fastest, &own->culprit);
    } else if (wu_vec_is_zero(wu_vec_subtract(box.min, mover.box.min))) {
        return;
    }
    wu_place_mover(&mover, &box);
    spare_bodies(all, own, &mover);
    wu_physics_now(all->world);
    own->busy = true;
    for (turn *other = all->turns; pressed && other < all->turns + all->count; other++) {
        wu_box theirs = mover_of(all, other->entity).box;
        if (!other->busy && wu_boxes_overlap(&mover.box, &theirs)) ride(all, other);
    }
    own->busy = false;
}

// A push goes no farther than the holder can follow, and stops over a hole that the box just fits.
static wu_fixed held_way(const round_of_turns *all, const wu_pushable *box, const wu_mover *mover,
                         const wu_move *move) {
    int axis = wu_grip_axis(box), down = mover->probe.space->down;
    wu_fixed way = move->by.axis[axis];
    if (box->effort > 0) {
        wu_mover holder = mover_of(all, box->holder);
        wu_move stride = {holder.box, .climbs = holder.body->grounded, .step = wu_step_of(&holder)};
        stride.by.axis[axis] = way;
        holder.probe.ignored = mover->entity;
        hide_still_ones(all);
        wu_make_move(&holder.probe, &stride);
        wu_physics_now(all->world);
        way = stride.box.min.axis[axis] - holder.box.min.axis[axis];
    }
    if (!move->clings) return way;
    wu_fixed hole =
        wu_way_round(&mover->probe, &mover->box, WU_Y, down * (move->step + 2), axis, wu_abs(way));
    return wu_sign(hole) == wu_sign(way) ? hole : way;
}

// Bodies stop it as solids do, but for its holder, whom a pull shoves along.
static void move_among_bodies(const round_of_turns *all, const turn *own, const wu_mover *mover,
                              wu_entity holder, wu_move *move) {
    wu_move planned = *move;
    wu_make_move(&mover->probe, move);
    wu_advance advance = {own->entity, own->before, .skips_pushables = true};
    wu_stop stops[WU_AXES] = {0};
    bool stopped = false;
    for (int i = 0; i < WU_AXES; i++) {
        int axis = axes[i];
        wu_fixed way = move->box.min.axis[axis] - mover->box.min.axis[axis];
        wu_fixed carried = mover->box.min.axis[axis] - own->before.min.axis[axis];
        wu_fixed room = way + carried;
        advance.shoved =
            axis == WU_Y && mover->body->gravity_scale && move->clings ? WU_NOBODY : holder;
        advance.shoves_all =
            !planned.by.axis[axis] || wu_sign(way) != wu_sign(planned.by.axis[axis]);
        if (way && wu_sign(room) == wu_sign(way))
            room = wu_room_among_bodies(all->world, &all->movers, &advance, axis, room,
                                        &stops[axis].entity);
        wu_shift_box(&advance.box, axis, room);
        if (room == way + carried) continue;
        stopped = true;
        if (advance.shoves_all) { // a ramp or a lip would take it into someone
            planned.by = (wu_vec){0};
            stops[WU_Y] = move->stops[WU_Y];
            break;
        }
        stops[axis].direction = wu_sign(way);
        planned.by.axis[axis] = wu_sign(way) * wu_max(wu_sign(way) * (room - carried), 0);
    }
    if (!stopped) return;
    *move = planned;
    move->clings &= !stops[WU_Y].direction;
    wu_make_move(&mover->probe, move);
    for (int axis = 0; axis < WU_AXES; axis++)
        if (stops[axis].direction && !move->stops[axis].direction) move->stops[axis] = stops[axis];
}

static void take_turn(round_of_turns *all, turn *own) {
    wu_world *world = all->world;
    if (!own->carried) ride(all, own);
    const wu_pushable *box = wu_get(world, own->entity, &wu_pushable_component);
    wu_body *holder = wu_get(world, box->holder, &wu_body_component);
    wu_mover mover = mover_of(all, own->entity);
    int axis = wu_grip_axis(box), toward = wu_sign(box->toward.axis[axis]);
    if (holder) mover.body->velocity.axis[axis] = toward * box->effort;
    wu_box start = mover.box;
    wu_move move = wu_plan_own_move(world, &mover, own->squeezed, own->culprit);
    bool falls = mover.probe.sorts == WU_FLOORS;
    mover.probe.before = &own->before;
    if (holder && box->effort) move.by.axis[axis] = held_way(all, box, &mover, &move);
    move_among_bodies(all, own, &mover, holder ? box->holder : WU_NOBODY, &move);
    // A push has the holder walk after it, and a pull shoves the holder as any solid would.
    if (holder)
        holder->velocity.axis[axis] =
            box->effort > 0 ? (move.box.min.axis[axis] - mover.box.min.axis[axis]) * WU_TICK_RATE
                            : 0;
    wu_end_own_move(world, &mover, &move);
    if (holder || mover.body->grounded || !falls)
        mover.body->velocity = (wu_vec){.y = falls ? mover.body->velocity.y : 0};
    if (!wu_vec_is_zero(wu_vec_subtract(mover.box.min, start.min))) wu_physics_now(world);
}

static int compare_heights(const void *first, const void *second) {
    return wu_sign(((const turn *)first)->height - ((const turn *)second)->height);
}

static void move_pushables(wu_world *world) {
    int most = wu_pool_of(world, &wu_pushable_component)->count, down = wu_down_in(world);
    if (!most) return;
    WU_EACH (it, world, &wu_pushable_component) fit_solid(world, it.entity);
    round_of_turns all = {world, wu_movers_now(world), wu_alloc(sizeof(turn) * (size_t)most)};
    WU_EACH (it, world, &wu_pushable_component) {
        if (!wu_pool_get(all.movers.bodies, it.entity)) continue;
        wu_box box = mover_of(&all, it.entity).box;
        all.turns[all.count++] =
            (turn){it.entity, .height = -down * wu_box_face(&box, WU_Y, down), .before = box};
    }
    wu_sort(all.turns, all.count, sizeof(turn), compare_heights, NULL);
    for (int i = 0; i < all.count; i++) take_turn(&all, &all.turns[i]);
    free(all.turns);
}

void wu_add_pushable(wu_registry *registry) {
    static const wu_system system = {"move_pushables", WU_PHASE_MOVE, move_pushables};
    wu_add_component(registry, &wu_pushable_component);
    wu_add_system(registry, &system);
}
