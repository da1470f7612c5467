// What the physics and movement blocks share: the scene's collision space.
//
// The space is a cache in the world's block. Each system that needs it asks for it afresh, and it
// is then compared with the solids that there are, so it can hold no ghost and miss no newcomer,
// whoever made, moved or removed them.
#ifndef WU_BLOCKS_PHYSICS_PHYSICS_H
#define WU_BLOCKS_PHYSICS_PHYSICS_H

#include "collide/move.h"
#include "windup/physics.h"
#include "world/tiles.h"

// Limits that keep every sum and product in range.
#define WU_LARGEST 1e7
#define WU_FASTEST 1e7

// One piece for each of some entities, and the memory of a tree over them.
typedef struct {
    WU_ARRAY(wu_piece) pieces;
    void *tree_memory;
    int tree_capacity;
    int64_t changes; // since the tree was built
} wu_roster;

// Lists the pieces anew: wu_enrol for each, with orders from 1 up, and then wu_close_roster.
void wu_enrol(wu_world *world, wu_roster *roster, wu_tree *tree, const wu_piece *piece);
void wu_close_roster(wu_world *world, wu_roster *roster, wu_tree *tree, int count);
void wu_free_roster(wu_world *world, wu_roster *roster);

// What a scene's map becomes.
typedef struct {
    WU_ARRAY(wu_grid) grids;
    WU_ARRAY(wu_pattern) patterns;
    WU_ARRAY(wu_piece) pattern_pieces;
    wu_roster strays;              // the pieces that fit no grid
    WU_ARRAY(wu_cell) stray_cells; // where each is from, within its layer; layer -1 for an object
    uint32_t sorts;                // of all the pieces that it has had
    bool has_ramps;
} wu_terrain;

void wu_build_terrain(wu_world *world, const wu_map *map, wu_terrain *terrain, wu_space *space);
// Makes these cells agree with the map again.
void wu_mend_terrain(wu_world *world, const wu_map *map, wu_terrain *terrain, wu_space *space,
                     const wu_cell *cells, int count);
void wu_free_terrain(wu_world *world, wu_terrain *terrain);

typedef struct {
    wu_space space;
    wu_terrain terrain;
    wu_roster loose;
    wu_vec fastest; // the farthest that any solid has moved in this tick, along each axis
    bool has_ramps;
} wu_physics;

extern const wu_component wu_physics_component;

// A tree of pieces that lies outside the world, so that no snapshot copies it. `of` is asked once
// in each scene, when all of the scene's own components are there, and again after a hot reload.
// It gives NULL, or a tree in an asset that the scene needs. The description is not copied.
typedef struct {
    const char *name;
    const wu_tree *(*of)(const wu_world *world);
} wu_fixture;

void wu_add_fixture(wu_registry *registry, const wu_fixture *fixture);

// The same for an expanse, of which a scene has one at most. `of` gives a zeroed one for none.
typedef struct {
    const char *name;
    wu_expanse (*of)(const wu_world *world);
} wu_expanse_giver;

void wu_add_expanse_giver(wu_registry *registry, const wu_expanse_giver *giver);

// Up to date. It takes time in proportion to the number of solid and ladder entities, so ask once
// for a whole loop. Never NULL: in a full world it is empty.
const wu_physics *wu_physics_now(wu_world *world);

typedef struct {
    wu_vec size, offset;
} wu_ladder;

extern const wu_component wu_ladder_component, wu_fence_component;
extern const wu_type wu_ramp_type;

static inline int wu_down_in(const wu_world *world) {
    return wu_environment_of(world)->up == WU_UP_IS_MINUS_Y ? 1 : -1;
}

// A box that stands on a place. No side is less than the least length, and a flat box is one unit
// deep; in 3D, as deep as it is wide.
WU_HOT wu_box wu_box_on(const wu_vec *position, const wu_vec *offset, const wu_vec *size,
                        int down) {
    wu_fixed width = wu_max(size->x, 1), height = wu_max(size->y, 1);
    wu_fixed depth = size->z > 0 ? size->z : down > 0 ? WU_ONE : width;
    wu_fixed x = position->x + offset->x - width / 2, z = position->z + offset->z - depth / 2;
    wu_fixed y = position->y + offset->y - (down > 0 ? height : 0);
    return (wu_box){wu_vec_of(x, y, z), wu_vec_of(x + width, y + height, z + depth)};
}

// An entity's component that it is known to have.
WU_HOT void *wu_known(const wu_pool *pool, wu_entity entity) {
    return pool->items + (size_t)(pool->rows[entity.index] - 1) * pool->stride;
}

// A body at the moment, with all that is needed to look around it.
typedef struct {
    wu_entity entity;
    wu_body *body;
    wu_transform *transform;
    wu_box box;
    wu_probe probe; // what holds it
} wu_mover;

// For loops over bodies.
typedef struct {
    const wu_physics *physics;
    const wu_pool *bodies, *transforms, *fences;
} wu_movers;

wu_movers wu_movers_now(wu_world *world);

static inline void wu_mover_for(const wu_movers *movers, wu_entity entity, wu_body *body,
                                wu_mover *mover) {
    const wu_space *space = &movers->physics->space;
    mover->entity = entity;
    mover->body = body;
    mover->transform = wu_known(movers->transforms, entity);
    mover->box = wu_box_on(&mover->transform->position, &body->offset, &body->size, space->down);
    mover->probe = (wu_probe){space, body->mask, WU_FLOORS, entity};
    mover->probe.fence = wu_pool_get(movers->fences, entity);
}

// Moves the entity so that this is its box.
static inline void wu_place_mover(wu_mover *mover, const wu_box *box) {
    wu_vec *position = &mover->transform->position;
    position->x += box->min.x - mover->box.min.x;
    position->y += box->min.y - mover->box.min.y;
    position->z += box->min.z - mover->box.min.z;
    mover->box = *box;
}

// Sweeps a body along an axis, with no change to its velocity.
static inline void wu_nudge(wu_mover *mover, int axis, wu_fixed distance) {
    wu_box box = mover->box;
    wu_sweep(&mover->probe, &box, axis, distance, NULL);
    wu_place_mover(mover, &box);
}

// The highest lip for a body. The share of its height keeps the default harmless in a scene that is
// measured in metres. A whole cell is never a lip, so plain moves need not look for any.
static inline wu_fixed wu_step_of(const wu_mover *mover) {
    const wu_space *space = mover->probe.space;
    wu_fixed step = wu_min(mover->body->step_height, mover->body->size.y / 3);
    for (int i = 0; i < space->grid_count; i++)
        step = wu_min(step, space->grids[i].cell_size.y - 1);
    if (space->expanse.source) step = wu_min(step, WU_ONE - 1);
    return wu_max(step, 0);
}

// A body with this component is not moved with the others. Its own system has solids push it, and
// then makes the move that the first of these gives, and hands the outcome to the second.
extern const wu_component wu_pushable_component;
wu_move wu_plan_own_move(wu_world *world, wu_mover *mover, bool squeezed, wu_entity culprit);
void wu_end_own_move(wu_world *world, wu_mover *mover, const wu_move *move);

// Whether there is nothing under where the body's toes will be after its next step.
bool wu_is_at_ledge(const wu_mover *mover, int direction, wu_fixed step);

WU_HOT wu_vec wu_within(wu_vec vec, wu_fixed most) {
    return wu_vec_of(wu_clamp(vec.x, -most, most), wu_clamp(vec.y, -most, most),
                     wu_clamp(vec.z, -most, most));
}

// Who was in which trigger, or went through it, when they were last sensed: the oldest trigger
// first, and then the oldest body. False once `index` is past the last.
bool wu_trigger_contact(const wu_world *world, int index, wu_entity *trigger, wu_entity *body);

#endif
