// One member's move. Each neighbour limits how far it may step that way: to half of the gap between
// them. It takes the allowed step that is nearest to its wish, and so slides round others, and
// stands still where it is hemmed in. Nobody leans on anybody, so no pressure builds up in a
// throng, and nothing shakes. Those who overlap all the same, as after a knock, are eased apart.
#include "base/hash.h"
#include "blocks/crowds/members.h"
#include "blocks/steering/steering.h"

enum { MOST_NEIGHBOURS = 16, MOST_LIMITS = MOST_NEIGHBOURS + 8 };

// The share of two radii by which they may overlap in peace.
static const double slack = 1.0 / 64;
// And by which a heavy one presses into a light one. With no limit it would crush a throng.
static const double wading = 1.0 / 10;

// A step along `way`, whose length is 1, may be this long. It is never below 0.
typedef struct {
    wu_flat way;
    double room;
} limit;

typedef struct {
    limit items[MOST_LIMITS];
    int count;
} limits;

// The step on one limit's edge that is nearest to the wish, and within the limits before it.
static wu_flat slide_along(const limits *all, int index, wu_flat wish) {
    const limit *edge = &all->items[index];
    wu_flat base = wu_flat_times(edge->way, edge->room), along = {-edge->way.y, edge->way.x};
    double least = -HUGE_VAL, most = HUGE_VAL, best = wu_flat_dot(wish, along);
    for (int i = 0; i < index; i++) {
        double slope = wu_flat_dot(all->items[i].way, along);
        double left = all->items[i].room - wu_flat_dot(all->items[i].way, base);
        if (slope > 1e-9 && left < most * slope) most = left / slope;
        else if (slope < -1e-9 && left < least * slope) least = left / slope;
    }
    if (least > most + 1) return (wu_flat){0};
    return wu_flat_plus(base, along, best < least ? least : best > most ? most : best);
}

static wu_flat allowed_step(const limits *all, wu_flat wish) {
    wu_flat step = wish;
    for (int i = 0; i < all->count; i++)
        if (wu_flat_dot(step, all->items[i].way) > all->items[i].room + 1e-3)
            step = slide_along(all, i, wish);
    return step;
}

static void add_limit(limits *all, wu_flat way, double room, double length) {
    if (room < length) all->items[all->count++] = (limit){way, room > 0 ? room : 0};
}

// Gives the way from one to the other, and the gap between them; false if that is over `most`.
WU_HOT bool are_near(const wu_throng *throng, const wu_fellow *own, const wu_fellow *other,
                     double most, wu_flat *way, double *gap) {
    *way = wu_flat_of(wu_vec_subtract(other->middle, own->middle), throng->across);
    double radii = (double)(own->radius + other->radius), square = wu_flat_dot(*way, *way);
    if (square >= (radii + most) * (radii + most) || other == own ||
        (throng->across == WU_Z && (own->low >= other->high || other->low >= own->high)))
        return false;
    *gap = sqrt(square) - radii;
    if (square == 0) { // any way will do, if the other takes the opposite one
        uint64_t bits = wu_hash_mix((uint64_t)wu_min(own->generation, other->generation),
                                    (uint64_t)wu_max(own->generation, other->generation));
        *way = wu_flat_times((wu_flat){(double)(bits & 255) - 127.5, (double)(bits >> 56) - 127.5},
                             own->generation < other->generation ? 1 : -1);
        square = wu_flat_dot(*way, *way);
    }
    *way = wu_flat_times(*way, 1 / sqrt(square));
    return true;
}

// The sum of all overlaps would overshoot.
static wu_flat eased(wu_flat push, int overlaps) {
    return wu_flat_times(push, overlaps > 3 ? 1.5 / overlaps : 0.5);
}

WU_HOT bool add_push(const wu_fellow *own, const wu_fellow *other, wu_flat way, double gap,
                     wu_flat *push) {
    double overlap = -gap - slack * (double)(own->radius + other->radius);
    if (overlap <= 0 || own->mass == 0) return false;
    double share = other->mass == 0 ? 1 : (double)other->mass / (double)(own->mass + other->mass);
    *push = wu_flat_plus(*push, way, -overlap * share);
    return true;
}

wu_flat wu_push_on(const wu_throng *throng, const wu_fellow *own, wu_neighbours near) {
    wu_flat push = {0}, way;
    int overlaps = 0;
    double gap;
    for (int i = 0; i < near.count; i++) {
        const wu_fellow *other = &throng->members[near.indices[i]];
        if (other->steers && are_near(throng, own, other, 0, &way, &gap))
            overlaps += add_push(own, other, way, gap, &push);
    }
    return eased(push, overlaps);
}

// One member during its move.
typedef struct {
    const wu_throng *throng;
    const wu_fellow *own;
    wu_entity goal;
    bool charges;
    wu_flat step, push;
    limits limits;
} plan;

static bool shoves(const wu_fellow *own, const wu_fellow *other) {
    return other->mass > 0 && (own->mass == 0 || own->mass >= 2 * other->mass);
}

static void heed_neighbours(plan *plan, wu_neighbours near) {
    const wu_fellow *own = plan->own;
    double length = sqrt(wu_flat_dot(plan->step, plan->step)), gap;
    int overlaps = 0;
    for (int i = 0; i < near.count; i++) {
        const wu_fellow *other = &plan->throng->members[near.indices[i]];
        wu_flat way;
        if (!are_near(plan->throng, own, other, 2 * length, &way, &gap)) continue;
        overlaps += add_push(own, other, way, gap, &plan->push);
        if (shoves(own, other) && other->steers) {
            if (plan->charges) continue;
            gap += wading * (double)(own->radius + other->radius);
        }
        // One who is dead ahead would never be passed, so it is taken to be a little to one side.
        wu_flat aside = {-way.y, way.x};
        if (fabs(wu_flat_dot(aside, plan->step)) < length / 64 &&
            other->generation != plan->goal.generation)
            way = wu_flat_plus(wu_flat_times(way, 0.9968), aside, 0.08);
        if (plan->limits.count == MOST_NEIGHBOURS) near.are_too_many = true;
        else add_limit(&plan->limits, way, gap / 2, length);
    }
    plan->push = wu_flat_within(eased(plan->push, overlaps), (double)own->radius / 2);
    if (near.are_too_many && overlaps > 2) plan->step = (wu_flat){0};
}

static void heed_bounds(const wu_throng *throng, const wu_fellow *own, wu_flat step, limits *all) {
    const wu_arena_bounds *bounds = throng->bounds;
    if (!bounds) return;
    wu_flat at = wu_flat_of(wu_vec_subtract(own->middle, bounds->centre), throng->across);
    wu_flat half = wu_flat_times(wu_flat_of(bounds->size, throng->across), 0.5);
    double radius = (double)own->radius, length = fabs(step.x) + fabs(step.y);
    for (int sign = -1; sign <= 1; sign += 2) {
        if (half.x > 0) add_limit(all, (wu_flat){sign, 0}, half.x - radius - sign * at.x, length);
        if (half.y > 0) add_limit(all, (wu_flat){0, sign}, half.y - radius - sign * at.y, length);
    }
    double out = bounds->radius ? sqrt(wu_flat_dot(at, at)) : 0;
    // A step along the tangent leads outward a little, which is allowed for.
    if (out > 0)
        add_limit(all, wu_flat_times(at, 1 / out),
                  (double)bounds->radius - radius - out - length * length / (2 * out), length);
}

// The solids about one that has no body.
typedef struct {
    wu_probe probe;
    wu_box box;
    bool are_near;
} walls;

static walls walls_about(const wu_throng *throng, wu_entity entity, const wu_crowd *crowd,
                         const wu_vec *position) {
    const wu_space *space = &throng->movers.physics->space;
    walls near = {{space, crowd->mask, WU_SOLID, entity},
                  wu_box_of_member(crowd, position, space->down)};
    if (throng->across == WU_Z) near.box.min.y += wu_box_side(&near.box, WU_Y) / 8; // off the floor
    double reach =
        (double)(wu_margin_of(crowd) + crowd->radius +
                 wu_per_tick(wu_abs(crowd->knock.x) + wu_abs(crowd->knock.axis[throng->across])));
    wu_vec by = wu_vec_of_flat((wu_flat){reach, reach}, throng->across);
    wu_box region = {wu_vec_subtract(near.box.min, by), wu_vec_add(near.box.max, by)};
    near.are_near = crowd->mask && wu_overlaps(&near.probe, &region, NULL);
    return near;
}

static void heed_walls(plan *plan, const walls *near) {
    wu_vec step = wu_vec_of_flat(plan->step, plan->throng->across);
    for (int i = 0; i < 2; i++) {
        int axis = i ? plan->throng->across : WU_X, sign = wu_sign(step.axis[axis]);
        wu_box box = near->box;
        if (wu_sweep(&near->probe, &box, axis, step.axis[axis], NULL))
            add_limit(&plan->limits, (wu_flat){i ? 0 : sign, i ? sign : 0},
                      (double)wu_abs(box.min.axis[axis] - near->box.min.axis[axis]), HUGE_VAL);
    }
}

static void move_by(const walls *near, wu_vec *position, wu_vec by) {
    if (near->are_near) {
        wu_box box = near->box;
        wu_fixed far = 4 * wu_box_side(&box, WU_X);
        if (wu_overlaps(&near->probe, &box, NULL))
            wu_put_out(&near->probe, &box,
                       near->probe.space->down > 0 ? wu_vec_of(far, far, 0)
                                                   : wu_vec_of(far, 0, far));
        for (int axis = 0; axis < WU_AXES; axis++)
            wu_sweep(&near->probe, &box, axis, by.axis[axis], NULL);
        by = wu_vec_subtract(box.min, near->box.min);
    }
    *position = wu_within(wu_vec_add(*position, by), WU_FARTHEST);
}

// This tick's share of a knock, which fades evenly.
static wu_flat take_knock(wu_crowd *crowd, int across) {
    if (!crowd->knock_left) return (wu_flat){0};
    wu_flat step = wu_flat_times(wu_flat_of(crowd->knock, across), 1.0 / WU_TICK_RATE);
    for (int axis = 0; axis < WU_AXES; axis++)
        crowd->knock.axis[axis] -= crowd->knock.axis[axis] / crowd->knock_left;
    crowd->knock_left--;
    return step;
}

// A share of its wish keeps one that is hemmed in from looking about at every shuffle.
static void face(const wu_throng *throng, wu_entity entity, const wu_crowd *crowd,
                 const wu_wish *wish) {
    if (crowd->faces == WU_FACES_FREELY || crowd->manner == WU_CHARGE) return;
    wu_flat way = wu_flat_plus(wu_flat_of(crowd->velocity, throng->across), wish->velocity, 0.5);
    double least = (double)crowd->speed / 8;
    if (crowd->faces == WU_FACES_GOAL || wu_flat_dot(way, way) <= least * least) {
        double near = (double)crowd->radius / 4;
        bool looks = crowd->faces == WU_FACES_GOAL || crowd->manner != WU_HOLD;
        if (!looks || wu_flat_dot(wish->to_goal, wish->to_goal) < near * near) return;
        way = wish->to_goal;
    }
    wu_face(throng->world, entity, wu_vec_of_flat(way, throng->across));
}

wu_fixed wu_margin_of(const wu_crowd *crowd) {
    const wu_vec *velocity = &crowd->velocity;
    wu_fixed most = wu_max(wu_abs(velocity->x), wu_max(wu_abs(velocity->y), wu_abs(velocity->z)));
    return 2 * wu_per_tick(wu_max(crowd->speed, most));
}

static void drive_body(const plan *plan, wu_entity entity, wu_body *body, wu_vec velocity) {
    const wu_throng *throng = plan->throng;
    if (plan->own->falls) velocity.y = body->velocity.y;
    wu_steer_body(throng->world, entity, body, velocity);
    wu_vec push = wu_vec_of_flat(plan->push, throng->across);
    if (plan->own->falls) push.y = 0;
    wu_give_way(throng, entity, push, wu_vec_length(push));
}

void wu_stride(wu_throng *throng, wu_entity entity, const wu_fellow *own, wu_neighbours near) {
    int across = throng->across;
    wu_crowd *crowd = wu_get(throng->world, entity, &wu_crowd_component);
    wu_body *body = wu_pool_get(throng->movers.bodies, entity);
    wu_vec *position = &((wu_transform *)wu_known(throng->movers.transforms, entity))->position;
    wu_wish wish = crowd->knock_left ? (wu_wish){0} : wu_wish_of(throng, entity, crowd, own);
    wu_flat velocity = wu_flat_of(crowd->velocity, across);
    wu_flat change = wu_flat_within(wu_flat_plus(wish.velocity, velocity, -1),
                                    (double)crowd->acceleration / WU_TICK_RATE);
    plan plan; // not cleared, since its limits are large
    plan.throng = throng;
    plan.own = own;
    plan.goal = wish.goal;
    plan.charges = crowd->manner == WU_CHARGE;
    plan.step = wu_flat_times(wu_flat_plus(velocity, change, 1), 1.0 / WU_TICK_RATE);
    plan.push = (wu_flat){0};
    plan.limits.count = 0;
    if (!crowd->passes) heed_neighbours(&plan, near);
    heed_bounds(throng, own, plan.step, &plan.limits);
    walls solids = {0};
    if (!body) solids = walls_about(throng, entity, crowd, position);
    if (solids.are_near) heed_walls(&plan, &solids);
    wu_flat step = allowed_step(&plan.limits, plan.step);
    crowd->velocity = wu_vec_of_flat(wu_flat_times(step, WU_TICK_RATE), across);

    // What it does not do by itself must stay within the bounds too.
    wu_flat whole = wu_flat_plus(wu_flat_plus(step, plan.push, 1), take_knock(crowd, across), 1);
    plan.limits.count = 0;
    heed_bounds(throng, own, whole, &plan.limits);
    whole = allowed_step(&plan.limits, whole);
    plan.push = wu_flat_plus(whole, step, -1);
    if (body) drive_body(&plan, entity, body, crowd->velocity);
    else move_by(&solids, position, wu_vec_of_flat(whole, across));
    face(throng, entity, crowd, &wish);
}
