// Bodies pass through each other. Those with "spacing" drift apart again, so that a crowd stays a
// crowd and does not become one figure.
#include "base/sort.h"
#include "blocks/physics/physics.h"
#include "blocks/steering/steering.h"
#include "blocks/stock.h"

#include <stdlib.h>

typedef struct {
    wu_fixed gap, speed;
} spacing;

static const wu_field spacing_fields[] = {
    WU_FIELD(spacing, gap, .range = {0, 1e4}, .unit = "px",
             .help = "The room that it wants beyond its body's width."),
    WU_FIELD(spacing, speed, .initial = "60", .in_3d = "4", .range = {0, 1e5}, .unit = "px/s",
             .help = "How fast it gives way; at 0 only the others do."),
};
static const wu_component spacing_component = {
    {WU_STRUCT("spacing", spacing, spacing_fields), .short_for = "gap",
     .help = "Its body keeps apart from the others that have this, but never steps off a ledge."},
    .needs = {&wu_body_component},
};

static wu_fixed radius_of(const wu_world *world, wu_entity entity) {
    const spacing *own = wu_get(world, entity, &spacing_component);
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    return own && body ? wu_max(body->size.x, body->size.z) / 2 + own->gap : 0;
}

wu_fixed wu_room_between(const wu_world *world, wu_entity a, wu_entity b) {
    wu_fixed first = radius_of(world, a), second = radius_of(world, b);
    return first && second ? first + second : 0;
}

typedef struct {
    wu_mover mover;
    wu_vec middle, push;
    wu_fixed radius, speed;
    bool falls;
} member;

static int compare_lefts(const void *first, const void *second) {
    const member *a = first, *b = second;
    return wu_sign(a->middle.x - a->radius - (b->middle.x - b->radius));
}

static void repel(member *a, member *b) {
    wu_vec way = wu_vec_subtract(b->middle, a->middle);
    if (a->falls || b->falls) {
        if (!wu_overlap_on(&a->mover.box, &b->mover.box, WU_Y)) return;
        way.y = 0;
    }
    wu_fixed short_by = a->radius + b->radius - wu_vec_length(way);
    if (short_by <= 0) return;
    if (wu_vec_is_zero(way)) way.x = WU_ONE;
    way = wu_with_length(way, a->speed && b->speed ? short_by / 2 : short_by);
    a->push = wu_vec_subtract(a->push, way);
    b->push = wu_vec_add(b->push, way);
}

static void give_way(wu_world *world, member *own) {
    wu_fixed length = wu_min(wu_vec_length(own->push), wu_per_tick(own->speed));
    if (!length || wu_mover_nears_ledge(world, &own->mover, own->push, length * WU_TICK_RATE))
        return;
    wu_vec by = wu_with_length(own->push, length);
    for (int axis = 0; axis < WU_AXES; axis++) wu_nudge(&own->mover, axis, by.axis[axis]);
}

static void keep_apart(wu_world *world) {
    int most = wu_pool_of(world, &spacing_component)->count, count = 0;
    if (most < 2) return;
    wu_movers movers = wu_movers_now(world);
    member *crowd = wu_alloc(sizeof(member) * (size_t)most);
    WU_EACH (it, world, &spacing_component) {
        wu_body *body = wu_pool_get(movers.bodies, it.entity);
        if (!body) continue;
        member *own = &crowd[count++];
        *own = (member){.radius = radius_of(world, it.entity),
                        .speed = ((const spacing *)it.data)->speed,
                        .falls = wu_falls(world, body) && !body->floats};
        wu_mover_for(&movers, it.entity, body, &own->mover);
        own->middle = wu_middle_of_box(&own->mover.box);
    }
    wu_sort(crowd, count, sizeof(member), compare_lefts, NULL);
    for (member *a = crowd; a < crowd + count; a++)
        for (member *b = a + 1;
             b < crowd + count && b->middle.x - b->radius < a->middle.x + a->radius; b++)
            repel(a, b);
    for (int i = 0; i < count; i++) give_way(world, &crowd[i]);
    free(crowd);
}

void wu_add_spacing(wu_registry *registry) {
    static const wu_system system = {"keep_apart", WU_PHASE_MOVE, keep_apart};
    wu_add_component(registry, &spacing_component);
    wu_add_system(registry, &system);
}
