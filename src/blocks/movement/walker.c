// A walker paces to and fro by itself: the simplest enemy.
#include "blocks/steering/steering.h"
#include "blocks/stock.h"

typedef struct {
    wu_fixed speed, hop_every, hop_speed;
    int32_t direction;
    int32_t since_hop;
    bool turns_at_ledges;
} walker;

static const wu_field walker_fields[] = {
    WU_FIELD(walker, speed, .initial = "30", .in_3d = "2", .range = {0, 1e5}, .unit = "px/s",
             .help = "How fast it walks."),
    WU_FIELD(
        walker, direction, .initial = "1", .range = {-1, 1},
        .help =
            "-1 is to the left and 1 to the right; at 0 it stays where it is. In 3D it goes as it is turned."),
    WU_FIELD(walker, turns_at_ledges, .help = "Whether it turns round instead of walking off."),
    WU_FIELD(walker, hop_every, .range = {0, 3600}, .unit = "s",
             .help = "How long after one hop it is ready for the next; at 0 it never hops."),
    WU_FIELD(walker, hop_speed, .initial = "200", .in_3d = "7", .range = {0, 1e5}, .unit = "px/s",
             .help = "How fast it leaves the ground."),
    WU_FIELD(walker, since_hop, .state = true, .range = {0, 3600 * WU_TICK_RATE}, .unit = "ticks",
             .help = "How long it has waited for its next hop."),
};

static const wu_component walker_component = {
    .type = {WU_STRUCT("walker", walker, walker_fields),
             .help = "Walks a body along, turns it round at walls, and may make it hop."},
    .needs = {&wu_body_component},
    .role = "controller",
};

bool wu_is_at_ledge(const wu_mover *mover, int direction, wu_fixed step) {
    int down = mover->probe.space->down;
    wu_box toes = mover->box;
    toes.min.x = wu_box_face(&mover->box, WU_X, direction) + direction * step - (direction > 0);
    toes.max.x = toes.min.x + 1;
    wu_box below = toes;
    wu_shift_box(&below, WU_Y, down);
    if (wu_overlaps(&mover->probe, &below, NULL)) return false;
    wu_box lower = toes;
    if (wu_sweep(&mover->probe, &lower, WU_Y, down * (wu_step_of(mover) + 1), NULL)) return false;
    // On the way down a ramp a box rests on its heel, with its toes in the air.
    wu_fixed most = WU_STEEPEST * (wu_box_side(&mover->box, WU_X) + step);
    wu_piece ground;
    return !wu_sweep(&mover->probe, &toes, WU_Y, down * most, &ground) ||
           !(mover->body->on_ramp || wu_is_ramp(&ground));
}

// In 3D it goes the way that it is turned.
static void pace_on_the_level(wu_world *world, const wu_movers *movers, wu_entity entity,
                              const walker *self, wu_body *body) {
    wu_mover mover;
    wu_mover_for(movers, entity, body, &mover);
    wu_vec way = self->direction ? wu_heading_of(world, entity) : (wu_vec){0};
    if (wu_is_walled_in(world, body, way) ||
        (self->turns_at_ledges && wu_mover_nears_ledge(world, &mover, way, self->speed)))
        way = wu_vec_negate(way);
    wu_steer(world, entity, way, self->speed);
}

static void pace(const wu_movers *movers, wu_entity entity, walker *self, wu_body *body) {
    if (body->wall == self->direction) {
        self->direction = -self->direction;
    } else if (self->turns_at_ledges && body->grounded && self->direction) {
        wu_mover mover;
        wu_mover_for(movers, entity, body, &mover);
        if (wu_is_at_ledge(&mover, self->direction, wu_per_tick(self->speed)))
            self->direction = -self->direction;
    }
    body->velocity.x = self->direction * self->speed;
    if (self->direction) body->facing.x = self->direction * WU_ONE;
}

static void walk(wu_world *world, const wu_movers *movers, wu_entity entity, walker *self,
                 wu_body *body) {
    int down = movers->physics->space.down;
    if (down > 0) pace(movers, entity, self, body);
    else pace_on_the_level(world, movers, entity, self, body);
    int64_t wait = wu_ticks(self->hop_every);
    self->since_hop += self->since_hop < wait;
    if ((self->since_hop >= wait) & body->grounded && self->hop_every) {
        self->since_hop = 0;
        body->velocity.y = -down * self->hop_speed;
    }
    // A table, since in a crowd a branch on this would often be guessed wrong.
    const int32_t motions[] = {
        WU_JUMPING, body->velocity.x | body->velocity.z ? WU_RUNNING : WU_IDLE, WU_FALLING};
    body->motion = motions[1 + wu_sign(down * body->velocity.y)];
}

static void control_walkers(wu_world *world) {
    if (!wu_pool_of(world, &walker_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    WU_EACH (it, world, &walker_component)
        walk(world, &movers, it.entity, it.data, wu_known(movers.bodies, it.entity));
}

void wu_add_walker(wu_registry *registry) {
    static const wu_system system = {"control_walkers", WU_PHASE_CONTROL, control_walkers};
    wu_add_component(registry, &walker_component);
    wu_add_system(registry, &system);
}
