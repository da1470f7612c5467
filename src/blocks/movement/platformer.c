// A platformer runs, jumps and climbs a body by a player's input, seen from the side.
//
// It is tuned by a jump's height and a running speed. All else is a time or a share of those, so
// another height, speed or gravity keeps the same feel.
#include "base/text.h"
#include "blocks/physics/physics.h"
#include "blocks/puzzles/pushable.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "logic/action_review.h"

#include <math.h>

const char wu_jumped_event[] = "jumped";

typedef struct {
    int32_t player;
    bool listens;
    wu_fixed speed, start_time, stop_time, air_control;
    wu_fixed jump_height, jump_cut, fall_gravity, fall_speed;
    wu_fixed coyote_time, jump_buffer, corner_correction;
    bool wall_jump;
    wu_name wall_material;
    wu_fixed wall_slide, wall_jump_time, climb_speed;

    wu_fixed carried;
    int32_t coyote_left, buffer_left, kick_left, drop_left; // in ticks
    bool rising, climbing;
} platformer;

static const wu_field platformer_fields[] = {
    WU_FIELD(platformer, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose input it follows."),
    WU_FIELD(platformer, listens, .initial = "true",
             .help = "Without this it moves as if no button were held."),
    WU_FIELD(platformer, speed, .initial = "110", .in_3d = "7", .range = {0, 1e5}, .unit = "px/s",
             .help = "How fast it runs."),
    WU_FIELD(platformer, start_time, .initial = "0.1", .range = {0, 60}, .unit = "s",
             .help = "How long it takes to reach full speed."),
    WU_FIELD(platformer, stop_time, .initial = "0.06", .range = {0, 60}, .unit = "s",
             .help = "How long it takes to stop from full speed."),
    WU_FIELD(platformer, air_control, .initial = "0.65", .range = {0, 1},
             .help = "The share of its grip that it keeps in the air."),
    WU_FIELD(platformer, jump_height, .initial = "54", .in_3d = "3.4", .range = {0, 1e5},
             .unit = "px", .help = "How high it jumps while the button is held."),
    WU_FIELD(platformer, jump_cut, .initial = "0.45", .range = {0, 1},
             .help = "The share of a jump's speed that is left when the button is let go."),
    WU_FIELD(platformer, fall_gravity, .initial = "1.5", .range = {1, 10},
             .help = "How many times stronger gravity is on the way down."),
    WU_FIELD(platformer, fall_speed, .initial = "1.15", .range = {0.1, 100},
             .help = "The fastest fall, as a share of a jump's speed, if the body sets none."),
    WU_FIELD(platformer, coyote_time, .initial = "0.1", .range = {0, 10}, .unit = "s",
             .help = "How long after running off a ledge it can still jump."),
    WU_FIELD(platformer, jump_buffer, .initial = "0.1", .range = {0, 10}, .unit = "s",
             .help = "How long before landing a press still counts."),
    WU_FIELD(platformer, corner_correction, .initial = "4", .in_3d = "0.25", .range = {0, 1e3},
             .unit = "px", .help = "How far it is moved aside to miss a corner over its head."),
    WU_FIELD(platformer, wall_jump, .initial = "true",
             .help = "Whether it slides down walls and jumps off them."),
    WU_FIELD(platformer, wall_material,
             .help = "If given, it slides down and jumps off only walls that are made of this."),
    WU_FIELD(platformer, wall_slide, .initial = "0.2", .range = {0, 100},
             .help = "How fast it slides down a wall, as a share of a jump's speed."),
    WU_FIELD(platformer, wall_jump_time, .initial = "0.15", .range = {0, 10}, .unit = "s",
             .help = "How long after a jump off a wall it cannot be steered."),
    WU_FIELD(platformer, climb_speed, .initial = "0.6", .range = {0, 100},
             .help = "How fast it climbs ladders, as a share of its running speed."),
    WU_FIELD(platformer, carried, .state = true, .range = {-WU_FASTEST, WU_FASTEST}, .unit = "px/s",
             .help = "The speed along x of the platform that it has jumped from."),
    WU_FIELD(platformer, coyote_left, .state = true, .unit = "ticks",
             .help = "How much longer it can jump from the ground."),
    WU_FIELD(platformer, buffer_left, .state = true, .unit = "ticks",
             .help = "How much longer the last press of jump counts."),
    WU_FIELD(platformer, kick_left, .state = true, .unit = "ticks",
             .help = "How much longer it cannot be steered."),
    WU_FIELD(platformer, drop_left, .state = true, .unit = "ticks",
             .help = "How much longer it falls through one-way platforms."),
    WU_FIELD(platformer, rising, .state = true, .help = "It is in a jump that can be cut short."),
    WU_FIELD(platformer, climbing, .state = true, .help = "It is on a ladder."),
};

static const wu_component platformer_component = {
    .type = {WU_STRUCT("platformer", platformer, platformer_fields),
             .help = "Runs, jumps and climbs a body by a player's input, seen from the side."},
    .needs = {&wu_body_component},
    .role = "controller",
};

enum { DROP_TICKS = 4 };

// One platformer during one tick.
typedef struct {
    wu_world *world;
    platformer *self;
    wu_mover mover;
    wu_body *body;
    int player, down;
    wu_fixed steer;   // from -1 to 1
    int climb;        // 1 is down, and -1 is up
    wu_fixed fall;    // the body's speed downward
    wu_fixed gravity; // what a tick adds to that
    wu_fixed jump_speed;
} turn;

static bool is_blocked(const turn *hero, uint32_t sorts, int axis, wu_fixed distance) {
    wu_probe probe = wu_only(hero->mover.probe, sorts);
    wu_box box = hero->mover.box;
    return wu_sweep(&probe, &box, axis, distance, NULL);
}

// Whether a wall that it can hold on to is near enough on this side.
static bool has_wall(const turn *hero, int side) {
    wu_probe solids = wu_only(hero->mover.probe, WU_SOLID);
    wu_fixed reach = wu_box_side(&hero->mover.box, WU_X) / 4 + 1;
    wu_box box = hero->mover.box;
    wu_piece wall;
    if (!wu_climb(&solids, &box, WU_X, side * reach, &wall)) return false;
    wu_name wanted = hero->self->wall_material;
    return !wanted || (wall.material && wu_equal(wall.material, wanted));
}

// The side on which a wall is near enough to kick, or 0.
static int wall_beside(const turn *hero) {
    int side = hero->body->facing.x < 0 ? -1 : 1;
    return has_wall(hero, side) ? side : has_wall(hero, -side) ? -side : 0;
}

// The middle half of the body, which must be on a ladder to hold on to it.
static wu_box spine_of(const turn *hero) {
    wu_box spine = hero->mover.box;
    wu_fixed margin = wu_box_side(&spine, WU_X) / 4;
    spine.min.x += margin;
    spine.max.x -= margin;
    return spine;
}

static bool ladder_in(const turn *hero, const wu_box *box, wu_piece *ladder) {
    wu_probe ladders = hero->mover.probe;
    ladders.sorts = WU_LADDER;
    return wu_overlaps(&ladders, box, ladder);
}

// A ladder that the body could hold if it were this much lower.
static bool find_ladder(const turn *hero, wu_fixed lower, wu_piece *ladder) {
    wu_box spine = spine_of(hero);
    wu_shift_box(&spine, WU_Y, hero->down * lower);
    return ladder_in(hero, &spine, ladder);
}

// Whether a ladder goes on under where the feet would be if they were this much lower.
static bool ladder_goes_on(const turn *hero, wu_fixed lower) {
    wu_box under = spine_of(hero);
    under.min.y = wu_box_face(&under, WU_Y, hero->down) + hero->down * lower - (hero->down < 0);
    under.max.y = under.min.y + 1;
    return ladder_in(hero, &under, NULL);
}

// How far along x the body is from being in line with a ladder.
static wu_fixed way_to_ladder(const turn *hero, const wu_piece *ladder) {
    const wu_box *box = &hero->mover.box;
    return wu_max(0, ladder->box.min.x - box->min.x) + wu_min(0, ladder->box.max.x - box->max.x);
}

// The edge of a hatch is not the foot: `climb` draws the body off it.
static bool is_at_foot(const turn *hero) {
    if (!ladder_goes_on(hero, 0)) return is_blocked(hero, WU_FLOORS, WU_Y, hero->down);
    if (!is_blocked(hero, WU_SOLID, WU_Y, hero->down)) return false;
    wu_piece ladder;
    if (hero->steer || !find_ladder(hero, 1, &ladder)) return true;
    wu_probe solids = wu_only(hero->mover.probe, WU_SOLID);
    wu_fixed aside = way_to_ladder(hero, &ladder);
    wu_fixed shift = wu_way_round(&solids, &hero->mover.box, WU_Y, hero->down, WU_X, wu_abs(aside));
    return !shift || wu_sign(shift) != wu_sign(aside);
}

static void take_or_leave_ladder(turn *hero) {
    platformer *self = hero->self;
    bool at_foot = hero->climb > 0 && is_at_foot(hero);
    bool was_climbing = self->climbing;
    if (was_climbing || (hero->climb && !self->rising))
        self->climbing = !at_foot && find_ladder(hero, hero->climb > 0, NULL);
    if (was_climbing && !self->climbing) hero->fall = wu_max(hero->fall, 0);
}

static void climb(turn *hero) {
    wu_fixed speed = wu_multiply(hero->self->speed, hero->self->climb_speed);
    wu_fixed step = wu_per_tick(speed);
    hero->body->floats = true;
    hero->body->drops = ladder_goes_on(hero, step);
    hero->body->velocity.x = wu_multiply(speed, hero->steer);
    hero->fall = hero->climb * speed;

    wu_piece ladder;
    if (!hero->climb || !find_ladder(hero, hero->climb > 0, &ladder)) return;
    // Draw it in line with a narrow ladder, or it would catch on the edge of the hatch.
    wu_box *box = &hero->mover.box;
    wu_fixed aside = way_to_ladder(hero, &ladder);
    if (!hero->steer && is_blocked(hero, WU_SOLID, WU_Y, hero->down * hero->climb * step))
        wu_nudge(&hero->mover, WU_X, wu_clamp(aside, -step, step));
    // End exactly on the top, not in a hop above it.
    if (hero->climb < 0 && !find_ladder(hero, -step, NULL)) {
        wu_fixed to_top = -wu_height_above(&ladder, box, hero->down);
        hero->fall = -wu_clamp(to_top, 0, step) * WU_TICK_RATE;
    }
}

static void run(turn *hero) {
    const platformer *self = hero->self;
    wu_fixed speed = hero->body->velocity.x - self->carried;
    wu_fixed wanted = wu_multiply(self->speed, hero->steer);
    bool speeds_up = wu_sign(wanted) == wu_sign(speed) || !speed;
    wu_fixed time = wanted && speeds_up ? self->start_time : self->stop_time;
    wu_fixed grip = self->speed / wu_max(wu_ticks(time), 1) + 1;
    if (!hero->body->grounded) grip = wu_multiply(grip, self->air_control);
    // Speed from a kick or a spring fades slowly while the player goes along with it.
    if (!hero->body->grounded && speeds_up && wu_abs(speed) > self->speed) grip /= 4;
    hero->body->velocity.x = self->carried + wu_approach(speed, wanted, grip);
}

static void jump(turn *hero) {
    platformer *self = hero->self;
    hero->fall = -hero->jump_speed;
    self->rising = true;
    self->climbing = false;
    self->carried = 0;
    self->buffer_left = self->coyote_left = 0;
    wu_emit(hero->world, wu_jumped_event, hero->mover.entity, hero->body->ground);
}

// How fast the ground is moving.
static wu_vec ground_velocity(const turn *hero) {
    const wu_solid *ground = wu_get(hero->world, hero->body->ground, &wu_solid_component);
    return ground ? ground->velocity : (wu_vec){0};
}

static void answer_jump_button(turn *hero) {
    platformer *self = hero->self;
    wu_vec ground = ground_velocity(hero);
    if (hero->body->grounded && hero->climb > 0 && !is_blocked(hero, WU_SOLID, WU_Y, hero->down)) {
        self->drop_left = DROP_TICKS;
        self->buffer_left = self->coyote_left = 0;
        hero->fall = wu_max(0, hero->down * ground.y);
    } else if (self->coyote_left) {
        jump(hero);
        hero->fall += wu_min(0, hero->down * ground.y);
        self->carried = ground.x;
        hero->body->velocity.x += ground.x;
        hero->body->ground = WU_NOBODY; // or it would be carried once more, on top of that
    } else if (self->wall_jump) {
        int side = wall_beside(hero);
        if (!side) return;
        jump(hero);
        hero->body->velocity.x =
            -side * hero->jump_speed / 2; // two up for one across is 63 degrees
        hero->body->facing.x = -side * WU_ONE;
        self->kick_left = (int32_t)wu_ticks(self->wall_jump_time);
    }
}

// The body adds plain gravity afterwards. Returns whether it slides down a wall.
static bool shape_fall(turn *hero) {
    platformer *self = hero->self;
    bool held = self->listens && wu_held(hero->world, hero->player, WU_JUMP);
    if (self->rising && hero->fall < 0 && !held) {
        // Only the jump's own part of the speed is cut, not what a rising platform gave.
        wu_fixed own = wu_min(-hero->fall, hero->jump_speed);
        hero->fall += own - wu_multiply(own, self->jump_cut);
        self->rising = false;
    }
    if (hero->fall >= 0) self->rising = false;
    if (hero->fall <= 0) return false;

    hero->fall += wu_multiply(hero->gravity, self->fall_gravity - WU_ONE);
    bool slides = self->wall_jump && hero->steer && hero->body->wall == wu_sign(hero->steer) &&
                  (!self->wall_material || has_wall(hero, hero->body->wall));
    if (hero->jump_speed && (slides || !hero->body->max_fall)) {
        wu_fixed most = wu_multiply(hero->jump_speed, slides ? self->wall_slide : self->fall_speed);
        hero->fall = wu_min(hero->fall, most - hero->gravity / 2);
    }
    return slides;
}

static void correct_corner(turn *hero) {
    wu_box box = hero->mover.box;
    wu_fixed along = wu_per_tick(hero->body->velocity.x);
    wu_sweep(&hero->mover.probe, &box, WU_X, along, NULL);
    wu_fixed shift =
        wu_way_round(&hero->mover.probe, &box, WU_Y, hero->down * wu_per_tick(hero->fall), WU_X,
                     hero->self->corner_correction);
    // Never against the way that it is going: that would feel like a wall.
    if (wu_sign(shift) != -wu_sign(along)) wu_nudge(&hero->mover, WU_X, shift);
}

static void count_down(int32_t *ticks) {
    *ticks = *ticks > 0 ? *ticks - 1 : 0;
}

static void keep_time(turn *hero) {
    platformer *self = hero->self;
    count_down(&self->coyote_left);
    count_down(&self->buffer_left);
    count_down(&self->kick_left);
    count_down(&self->drop_left);
    if (hero->body->grounded || self->climbing) {
        self->coyote_left = (int32_t)wu_ticks(self->coyote_time) + 1;
        self->kick_left = 0;
    }
    if (hero->body->grounded || hero->body->wall || self->climbing) {
        // A moving platform takes over the carrying.
        if (ground_velocity(hero).x) hero->body->velocity.x -= self->carried;
        self->carried = 0;
    }
    if (self->listens && wu_pressed(hero->world, hero->player, WU_JUMP))
        self->buffer_left = (int32_t)wu_ticks(self->jump_buffer) + 1;
}

static int32_t motion_of(const turn *hero, bool slides) {
    if (hero->self->climbing) return WU_CLIMBING;
    if (hero->fall < 0) return slides ? WU_SLIDING : WU_JUMPING;
    if (hero->body->grounded || is_blocked(hero, WU_FLOORS, WU_Y, hero->down))
        return hero->steer && hero->body->wall != wu_sign(hero->steer) ? WU_RUNNING : WU_IDLE;
    return slides ? WU_SLIDING : WU_FALLING;
}

static void control(turn *hero) {
    platformer *self = hero->self;
    keep_time(hero);
    if (wu_is_gripping(hero->world, hero->mover.entity)) self->buffer_left = hero->climb = 0;
    take_or_leave_ladder(hero);
    if (!self->kick_left) {
        if (hero->steer) hero->body->facing = wu_vec_of(wu_sign(hero->steer) * WU_ONE, 0, 0);
        if (!self->climbing) run(hero);
    }
    if (self->buffer_left) answer_jump_button(hero);

    bool slides = false;
    if (self->climbing) climb(hero);
    else slides = shape_fall(hero);
    if (hero->fall < 0 && !self->climbing) correct_corner(hero);
    hero->body->drops |= self->drop_left > 0;
    hero->body->velocity.y = hero->down * hero->fall;
    hero->body->motion = motion_of(hero, slides);
}

static void control_platformers(wu_world *world) {
    if (!wu_pool_of(world, &platformer_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    WU_EACH (it, world, &platformer_component) {
        turn hero = {world, it.data, .down = movers.physics->space.down};
        hero.body = wu_known(movers.bodies, it.entity);
        wu_mover_for(&movers, it.entity, hero.body, &hero.mover);
        hero.player = (int)wu_clamp(hero.self->player, 1, WU_PLAYERS) - 1;
        if (hero.self->listens) {
            hero.steer = wu_axis(world, hero.player, WU_LEFT, WU_RIGHT);
            hero.climb = wu_held(world, hero.player, WU_DOWN) - wu_held(world, hero.player, WU_UP);
        }
        hero.fall = hero.down * hero.body->velocity.y;
        wu_fixed gravity = wu_max(0, wu_multiply(hero.down * wu_environment_of(world)->gravity.y,
                                                 hero.body->gravity_scale));
        hero.gravity = wu_per_tick(gravity);
        hero.jump_speed =
            wu_from_double(sqrt(2 * wu_to_double(gravity) * wu_to_double(hero.self->jump_height)));
        control(&hero);
        if (hero.down < 0) wu_face(world, it.entity, wu_vec_of(hero.body->facing.x, 0, 0));
    }
}

static void review_gravity(const wu_prefab *self, const wu_prefab *scene, wu_place place,
                           wu_registry *registry, wu_problems *problems) {
    const wu_environment *around = scene ? wu_part_of(scene, &wu_environment_component) : NULL;
    const wu_body *body = wu_part_of(self, &wu_body_component);
    if (!around || !body) return;
    int down = around->up == WU_UP_IS_MINUS_Y ? 1 : -1;
    if (down * wu_sign(around->gravity.y) * (body->gravity_scale < 0 ? -1 : 1) > 0) return;
    wu_warn(
        problems, place, "no-gravity",
        "\"%s\" is a platformer, but nothing pulls it down here, so it cannot jump; mend the \"gravity\" of the scene's \"environment\", or use \"top_down\"",
        self->name   ? self->name
        : self->file ? self->file
                     : "an entity");
}

void wu_add_platformer(wu_registry *registry) {
    static const wu_part_review review = {&platformer_component, review_gravity};
    wu_add_part_review(registry, &review);
    static const wu_system system = {"control_platformers", WU_PHASE_CONTROL, control_platformers};
    wu_add_component(registry, &platformer_component);
    wu_add_system(registry, &system);
    wu_add_event(registry, wu_jumped_event, "A platformer has jumped from ground, wall or ladder.");
}
