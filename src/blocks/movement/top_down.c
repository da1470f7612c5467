// Walks a body in any direction by a player's input, seen from above. In a flat scene it walks in x
// and y, and gravity spares it; in a 3D scene it walks in x and z, and falls as any body does.
#include "blocks/physics/physics.h"
#include "blocks/puzzles/pushable.h"
#include "blocks/steering/facing.h"
#include "blocks/steering/steering.h"
#include "blocks/stock.h"

typedef struct {
    int32_t player;
    wu_fixed speed, start_time, stop_time, corner_correction, grid;
    bool stepping;
} top_down;

static const wu_field top_down_fields[] = {
    WU_FIELD(top_down, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose input it follows."),
    WU_FIELD(top_down, speed, .initial = "90", .in_3d = "5", .range = {0, 1e5}, .unit = "px/s",
             .help = "How fast it walks, in any direction."),
    WU_FIELD(top_down, start_time, .initial = "0.06", .range = {0, 60}, .unit = "s",
             .help = "How long it takes to reach full speed."),
    WU_FIELD(top_down, stop_time, .initial = "0.05", .range = {0, 60}, .unit = "s",
             .help = "How long it takes to stop from full speed."),
    WU_FIELD(top_down, corner_correction, .initial = "5", .in_3d = "0.3", .range = {0, 1e3},
             .unit = "px",
             .help = "How far it slips aside to get round a corner that it walks into."),
    WU_FIELD(top_down, grid, .range = {0, 1e5}, .unit = "px",
             .help =
                 "Keeps it to the middles of cells of this size, in four directions; 0 is free."),
    WU_FIELD(top_down, stepping, .state = true,
             .help = "A press has sent it to the next cell, which it has not yet entered."),
};

static const wu_component top_down_component = {
    .type = {WU_STRUCT("top_down", top_down, top_down_fields),
             .help = "Walks a body in any direction by a player's input, seen from above."},
    .needs = {&wu_body_component},
    .role = "controller",
};

// The same direction, and no longer than `most`.
static wu_vec shortened(wu_vec vec, wu_fixed most) {
    wu_fixed length = wu_vec_length(vec);
    for (int axis = 0; axis < WU_AXES && length > most; axis++)
        vec.axis[axis] = (wu_fixed)((double)vec.axis[axis] * (double)most / (double)length);
    return vec;
}

static void slip_round_corner(const top_down *self, wu_mover *mover, wu_vec wanted, int axis,
                              int side) {
    if (!mover->body->facing.axis[axis] || mover->body->facing.axis[side]) return;
    wu_fixed step = wu_per_tick(wanted.axis[axis]);
    wu_fixed shift =
        wu_way_round(&mover->probe, &mover->box, axis, step, side, self->corner_correction);
    wu_nudge(mover, side, wu_clamp(shift, -wu_abs(step), wu_abs(step)));
}

// One of four directions, or none. Of two that are pushed alike the newer wins, so that a thumb
// that rolls from one to the next turns once.
static wu_vec heading_of(wu_vec stick, int toward, wu_vec fresh, wu_vec facing) {
    wu_fixed lead = wu_abs(stick.x) - wu_abs(stick.axis[toward]);
    if (!lead) lead = wu_abs(fresh.x) - wu_abs(fresh.axis[toward]);
    int axis = lead > 0 || (!lead && facing.x) ? WU_X : toward;
    wu_vec heading = {0};
    if (wu_abs(stick.axis[axis]) >= WU_ONE / 2)
        heading.axis[axis] = wu_sign(stick.axis[axis]) * WU_ONE;
    return heading;
}

// Across its heading, or with none, it makes for the middle of the cell that it is in. So it enters
// no cell but the one ahead.
static void walk_on_grid(wu_world *world, top_down *self, wu_mover *mover, wu_vec stick,
                         int toward) {
    wu_body *body = mover->body;
    int player = (int)wu_clamp(self->player, 1, WU_PLAYERS) - 1;
    wu_vec fresh = {.x = wu_pressed(world, player, WU_LEFT) || wu_pressed(world, player, WU_RIGHT)};
    fresh.axis[toward] = wu_pressed(world, player, WU_UP) || wu_pressed(world, player, WU_DOWN);
    if (wu_is_walled_in(world, body, body->facing)) self->stepping = false;
    wu_vec heading = self->stepping ? body->facing : heading_of(stick, toward, fresh, body->facing);
    bool walks = !wu_vec_is_zero(heading);
    self->stepping |= walks && !wu_vec_is_zero(fresh);
    if (walks) wu_face(world, mover->entity, heading);
    body->motion = walks ? WU_RUNNING : WU_IDLE;

    wu_vec middle = wu_middle_of_box(&mover->box);
    for (int axis = WU_X; axis <= toward; axis += toward) {
        wu_fixed off = (middle.axis[axis] % self->grid + self->grid) % self->grid - self->grid / 2;
        wu_fixed way = wu_sign(heading.axis[axis]);
        body->velocity.axis[axis] =
            way ? way * self->speed : wu_clamp(-off * WU_TICK_RATE, -self->speed, self->speed);
        wu_fixed next = off + wu_per_tick(body->velocity.axis[axis]);
        if (next < -self->grid / 2 || next >= self->grid / 2) self->stepping = false;
    }
}

static void walk(wu_world *world, top_down *self, wu_mover *mover) {
    wu_body *body = mover->body;
    int player = (int)wu_clamp(self->player, 1, WU_PLAYERS) - 1;
    int toward = mover->probe.space->down > 0 ? WU_Y : WU_Z; // the bottom of the screen
    wu_vec stick = {.x = wu_axis(world, player, WU_LEFT, WU_RIGHT)};
    stick.axis[toward] = wu_axis(world, player, WU_UP, WU_DOWN);
    body->floats |= toward == WU_Y;
    if (self->grid > 0) {
        walk_on_grid(world, self, mover, stick, toward);
        return;
    }
    self->stepping = false;
    stick = shortened(stick, WU_ONE);
    bool walks = !wu_vec_is_zero(stick);

    wu_vec wanted = {.x = wu_multiply(self->speed, stick.x)};
    wanted.axis[toward] = wu_multiply(self->speed, stick.axis[toward]);
    wu_fixed grip = self->speed / wu_max(wu_ticks(walks ? self->start_time : self->stop_time), 1);
    wu_vec change = {.x = wanted.x - body->velocity.x};
    change.axis[toward] = wanted.axis[toward] - body->velocity.axis[toward];
    body->velocity = wu_vec_add(body->velocity, shortened(change, grip + 1));

    body->motion = walks ? WU_RUNNING : WU_IDLE;
    if (!walks) return;
    body->facing = wu_nearest_of_eight(stick);
    if (wu_is_gripping(world, mover->entity)) return;
    mover->probe.sorts = WU_SOLID | WU_ONE_WAY;
    slip_round_corner(self, mover, wanted, WU_X, toward);
    slip_round_corner(self, mover, wanted, toward, WU_X);
    if (toward == WU_Z) wu_face(world, mover->entity, stick);
}

static void control_top_downs(wu_world *world) {
    if (!wu_pool_of(world, &top_down_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    WU_EACH (it, world, &top_down_component) {
        wu_mover mover;
        wu_mover_for(&movers, it.entity, wu_known(movers.bodies, it.entity), &mover);
        walk(world, it.data, &mover);
    }
}

void wu_add_top_down(wu_registry *registry) {
    static const wu_system system = {"control_top_downs", WU_PHASE_CONTROL, control_top_downs};
    wu_add_component(registry, &top_down_component);
    wu_add_system(registry, &system);
}
