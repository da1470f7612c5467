// Keeps apart all who have "crowd", which steer by themselves, and the bodies with "spacing", which
// something else steers. Each looks at a bounded number of neighbours.
#include "blocks/crowds/members.h"
#include "blocks/steering/steering.h"
#include "blocks/stock.h"
#include "collide/lattice.h"

#include <stdlib.h>

// A cell is at most four radii wide, so it is never so full unless its members overlap.
enum { MOST_TRIED_IN_A_CELL = 16 };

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
     .help =
         "Its body keeps apart from the others that have this or \"crowd\", but never steps off a ledge."},
    .needs = {&wu_body_component},
};

static wu_fixed radius_of(const wu_world *world, wu_entity entity) {
    const wu_crowd *crowd = wu_get(world, entity, &wu_crowd_component);
    if (crowd) return crowd->radius;
    const spacing *own = wu_get(world, entity, &spacing_component);
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    return own && body ? wu_max(body->size.x, body->size.z) / 2 + own->gap : 0;
}

wu_fixed wu_room_between(const wu_world *world, wu_entity a, wu_entity b) {
    wu_fixed first = radius_of(world, a), second = radius_of(world, b);
    return first && second ? first + second : 0;
}

typedef struct {
    wu_throng throng;
    wu_fellow *members;
    wu_entity *entities;
    wu_lattice_item *items;
    int count;
} roll;

static void enlist(roll *all, wu_entity entity, const wu_crowd *crowd, wu_fixed mass) {
    const wu_throng *throng = &all->throng;
    const wu_body *body = wu_pool_get(throng->movers.bodies, entity);
    const wu_vec *position =
        &((wu_transform *)wu_known(throng->movers.transforms, entity))->position;
    int down = throng->movers.physics->space.down;
    wu_box box = body ? wu_box_on(position, &body->offset, &body->size, down)
                      : wu_box_of_member(crowd, position, down);
    wu_fellow *own = &all->members[all->count];
    *own = (wu_fellow){wu_middle_of_box(&box),
                       crowd ? crowd->radius : radius_of(throng->world, entity),
                       box.min.y,
                       box.max.y,
                       (float)wu_to_double(mass),
                       entity.generation,
                       crowd != NULL,
                       body && wu_falls(throng->world, body) && !body->floats};
    wu_vec corner = wu_vec_of(own->radius, own->radius, own->radius);
    wu_box room = {wu_vec_subtract(own->middle, corner), wu_vec_add(own->middle, corner)};
    if (!crowd) room = wu_box_around(&room, &box);
    all->entities[all->count] = entity;
    all->items[all->count++] = (wu_lattice_item){wu_patch_of(&room, throng->across)};
}

// The push that one with "spacing" gets from another.
static wu_vec repulsion(const wu_fellow *own, const wu_fellow *other) {
    wu_vec way = wu_vec_subtract(own->middle, other->middle);
    if (own->falls || other->falls) {
        if (own->low >= other->high || other->low >= own->high) return (wu_vec){0};
        way.y = 0;
    }
    wu_fixed short_by = own->radius + other->radius - wu_vec_length(way);
    if (short_by <= 0) return (wu_vec){0};
    bool goes_left = own->radius != other->radius ? own->radius > other->radius : own < other;
    if (wu_vec_is_zero(way)) way.x = goes_left ? -WU_ONE : WU_ONE;
    return wu_with_length(way, other->mass > 0 ? short_by / 2 : short_by);
}

void wu_give_way(const wu_throng *throng, wu_entity entity, wu_vec way, wu_fixed length) {
    if (!length) return;
    wu_mover mover;
    wu_mover_for(&throng->movers, entity, wu_known(throng->movers.bodies, entity), &mover);
    if (wu_mover_nears_ledge(throng->world, &mover, way, length * WU_TICK_RATE)) return;
    wu_vec by = wu_with_length(way, length);
    for (int axis = 0; axis < WU_AXES; axis++) wu_nudge(&mover, axis, by.axis[axis]);
}

static void drift_apart(const wu_throng *throng, wu_entity entity, const wu_fellow *own,
                        wu_neighbours near) {
    wu_vec push = wu_vec_of_flat(wu_push_on(throng, own, near), throng->across);
    if (own->falls) push.y = 0;
    for (int i = 0; i < near.count; i++) {
        const wu_fellow *other = &throng->members[near.indices[i]];
        if (other != own && !other->steers) push = wu_vec_add(push, repulsion(own, other));
    }
    const spacing *room = wu_get(throng->world, entity, &spacing_component);
    wu_give_way(throng, entity, push, wu_min(wu_vec_length(push), wu_per_tick(room->speed)));
}

static void move_one(roll *all, const wu_lattice *lattice, int index, int32_t *found) {
    wu_entity entity = all->entities[index];
    const wu_fellow *own = &all->members[index];
    const wu_crowd *crowd = wu_get(all->throng.world, entity, &wu_crowd_component);
    wu_fixed margin = crowd ? wu_margin_of(crowd) : 0;
    wu_patch region = all->items[index].patch;
    for (int axis = 0; axis < 2; axis++) {
        region.min[axis] -= margin;
        region.max[axis] += margin;
    }
    wu_sampling sampling = {MOST_TRIED_IN_A_CELL,
                            (entity.generation + (uint32_t)wu_tick(all->throng.world)) * 40503U};
    int count = 0;
    for (int i = 0; i < lattice->tier_count; i++)
        count += wu_gather_tier(lattice, &lattice->tiers[i], &region, &sampling, found + count);
    wu_neighbours near = {found, count, sampling.cut_short};
    if (crowd) wu_stride(&all->throng, entity, own, near);
    else drift_apart(&all->throng, entity, own, near);
}

static void keep_apart(wu_world *world) {
    const wu_pool *crowds = wu_pool_of(world, &wu_crowd_component);
    int most = crowds->count + wu_pool_of(world, &spacing_component)->count;
    if (most < 2 && !crowds->count) return;
    size_t each = sizeof(wu_fellow) + sizeof(wu_lattice_item) + sizeof(wu_entity);
    size_t lattice_size = wu_lattice_size(most);
    roll all = {{world, wu_movers_now(world), wu_is_3d(world) ? WU_Z : WU_Y,
                 wu_get(world, wu_scene_entity(world), &wu_crowd_bounds_component)},
                wu_realloc(NULL, (each + sizeof(int32_t)) * (size_t)most + lattice_size)};
    all.throng.members = all.members;
    all.items = (wu_lattice_item *)(all.members + most);
    all.entities = (wu_entity *)(all.items + most);
    char *memory = (char *)(all.entities + most);
    WU_EACH (it, world, &spacing_component)
        if (wu_pool_get(all.throng.movers.bodies, it.entity) && !wu_pool_get(crowds, it.entity))
            enlist(&all, it.entity, NULL, ((const spacing *)it.data)->speed ? WU_ONE : 0);
    WU_EACH (it, world, &wu_crowd_component)
        enlist(&all, it.entity, it.data, ((const wu_crowd *)it.data)->mass);
    wu_lattice lattice;
    wu_build_lattice(&lattice, all.items, all.count, memory);
    for (int i = 0; i < all.count; i++)
        move_one(&all, &lattice, i, (int32_t *)(memory + lattice_size));
    free(all.members);
}

void wu_add_spacing(wu_registry *registry) {
    static const wu_system system = {"keep_apart", WU_PHASE_MOVE, keep_apart};
    wu_add_component(registry, &spacing_component);
    wu_add_system(registry, &system);
}
