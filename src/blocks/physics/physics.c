#include "blocks/physics/physics.h"

#include "data/registry.h"

#include <string.h>

// A tree is built again once its pieces have changed this many times each, on average.
enum { CHANGES_BETWEEN_BUILDS = 64 };

static bool same_place(const wu_piece *a, const wu_piece *b) {
    return !memcmp(a->box.min.axis, b->box.min.axis, sizeof(wu_vec)) &&
           !memcmp(a->box.max.axis, b->box.max.axis, sizeof(wu_vec)) &&
           !memcmp(a->moved.axis, b->moved.axis, sizeof(wu_vec));
}

void wu_enrol(wu_world *world, wu_roster *roster, wu_tree *tree, const wu_piece *piece) {
    int index = piece->order - 1;
    if (index >= tree->count) {
        tree->count = 0;
        if (WU_WORLD_RESERVE(world, &roster->pieces, index + 1))
            roster->pieces.items[index] = *piece;
        return;
    }
    wu_piece *listed = &roster->pieces.items[index];
    bool changed = !same_place(listed, piece);
    *listed = *piece;
    if (!changed) return;
    wu_update_tree(tree, index);
    roster->changes++;
}

void wu_close_roster(wu_world *world, wu_roster *roster, wu_tree *tree, int count) {
    if (count == tree->count && roster->changes <= (int64_t)count * CHANGES_BETWEEN_BUILDS) return;
    *tree = (wu_tree){0};
    int capacity = roster->pieces.capacity;
    if (count > capacity) return; // the world is full
    if (count > roster->tree_capacity) {
        void *memory = wu_world_resize(world, roster->tree_memory, wu_tree_size(capacity));
        if (!memory) return;
        roster->tree_memory = memory;
        roster->tree_capacity = capacity;
    }
    roster->pieces.count = count;
    roster->changes = 0;
    wu_build_tree(tree, roster->pieces.items, count, roster->tree_memory);
}

void wu_free_roster(wu_world *world, wu_roster *roster) {
    wu_world_resize(world, roster->pieces.items, 0);
    wu_world_resize(world, roster->tree_memory, 0);
}

static void free_physics(wu_world *world, wu_entity entity) {
    wu_physics *physics = wu_get(world, entity, &wu_physics_component);
    wu_free_terrain(world, &physics->terrain);
    wu_free_roster(world, &physics->loose);
}

const wu_component wu_physics_component = {
    .type = {.name = "collision_space",
             .kind = &wu_struct_kind,
             .size = sizeof(wu_physics),
             .help = "The scene's tiles and solids, arranged for finding them."},
    .derived = true,
    .stop = free_physics,
};

static wu_piece piece_of_solid(const wu_solid *solid, const wu_transform *transform, int down) {
    wu_piece piece = {
        .box = wu_box_on(&transform->position, &solid->offset, &solid->size, down),
        .moved = wu_vec_subtract(transform->position, transform->previous),
        .material = solid->material,
        .layers = solid->layers,
        .sorts = solid->one_way ? WU_ONE_WAY : WU_SOLID,
        .ramp_axis = solid->ramp >= WU_RISES_FRONT ? WU_Z : WU_X,
    };
    bool low_at_max = solid->ramp == WU_RISES_LEFT || solid->ramp == WU_RISES_BACK;
    if (solid->ramp) piece.sunk[low_at_max] = wu_box_side(&piece.box, WU_Y);
    return piece;
}

static wu_piece piece_of_ladder(const wu_ladder *ladder, const wu_transform *transform, int down) {
    return (wu_piece){
        .box = wu_box_on(&transform->position, &ladder->offset, &ladder->size, down),
        .moved = wu_vec_subtract(transform->position, transform->previous),
        .layers = WU_LAYER_WORLD,
        .sorts = WU_LADDER | WU_LADDER_TOP,
    };
}

static void enrol_loose(wu_world *world, wu_physics *physics, wu_piece piece, wu_entity entity,
                        int order) {
    piece.entity = entity;
    piece.order = order;
    physics->has_ramps |= wu_is_ramp(&piece);
    wu_enrol(world, &physics->loose, &physics->space.loose, &piece);
    for (int axis = 0; axis < WU_AXES; axis++)
        physics->fastest.axis[axis] =
            wu_max(physics->fastest.axis[axis], wu_abs(piece.moved.axis[axis]));
}

WU_HOT wu_fixed bits_apart(const wu_vec *a, const wu_vec *b) {
    return (a->x ^ b->x) | (a->y ^ b->y) | (a->z ^ b->z);
}

// Most solids are plain boxes that never move, and the roster is renewed many times a tick.
WU_HOT bool is_listed_at_rest(const wu_physics *physics, int index, const wu_each *each,
                              const wu_transform *transform) {
    const wu_solid *solid = each->data;
    if (index >= physics->space.loose.count || solid->ramp) return false;
    const wu_piece *listed = &physics->loose.pieces.items[index];
    wu_box box = wu_box_on(&transform->position, &solid->offset, &solid->size, physics->space.down);
    return !(bits_apart(&box.min, &listed->box.min) | bits_apart(&box.max, &listed->box.max) |
             bits_apart(&transform->position, &transform->previous) | listed->moved.x |
             listed->moved.y | listed->moved.z | listed->sunk[0] | listed->sunk[1]) &&
           wu_same(listed->entity, each->entity) && listed->material == solid->material &&
           listed->layers == solid->layers &&
           listed->sorts == (solid->one_way ? WU_ONE_WAY : WU_SOLID);
}

static const char fixture_family[] = "fixture";

void wu_add_fixture(wu_registry *registry, const wu_fixture *fixture) {
    wu_register(registry, fixture_family, fixture->name, fixture);
}

static void find_fixtures(wu_world *world, wu_physics *physics) {
    wu_space *space = &physics->space;
    const wu_registered *entry;
    space->fixture_count = 0;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), fixture_family, &i));) {
        const wu_tree *tree = ((const wu_fixture *)entry->item)->of(world);
        if (!tree || !tree->count) continue;
        if (space->fixture_count == WU_MOST_FIXTURES) {
            wu_fail(world, "over %d blocks give this scene fixed pieces", WU_MOST_FIXTURES);
            return;
        }
        space->fixtures[space->fixture_count++] = tree;
        for (const wu_piece *piece = tree->pieces; piece < tree->pieces + tree->count; piece++) {
            physics->terrain.sorts |= piece->sorts;
            physics->terrain.has_ramps |= wu_is_ramp(piece);
        }
    }
}

static const char expanse_family[] = "expanse";

void wu_add_expanse_giver(wu_registry *registry, const wu_expanse_giver *giver) {
    wu_register(registry, expanse_family, giver->name, giver);
}

static void find_expanse(const wu_world *world, wu_physics *physics) {
    wu_expanse found = {0};
    const wu_registered *entry;
    for (int i = 0;
         !found.source && (entry = wu_next(wu_world_registry(world), expanse_family, &i));)
        found = ((const wu_expanse_giver *)entry->item)->of(world);
    physics->space.expanse = found;
    if (found.source) physics->terrain.sorts |= WU_SOLID;
}

static void renew_terrain(wu_world *world, wu_physics *physics) {
    wu_free_terrain(world, &physics->terrain);
    physics->terrain = (wu_terrain){0};
    physics->space.fixed = (wu_tree){0};
    find_fixtures(world, physics);
    find_expanse(world, physics);
    const wu_map *map = wu_scene_map(world);
    if (!map) return;
    wu_build_terrain(world, map, &physics->terrain, &physics->space);
    for (const wu_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        wu_charge(world,
                  16 + (int64_t)layer->area.width * layer->area.height / 8 + layer->shape_count);
}

static void follow_tiles(wu_world *world, wu_physics *physics, wu_tile_news *news) {
    const wu_map *map = wu_scene_map(world);
    // Each cell that is mended looks through the strays, so with many of both it pays to start
    // anew.
    int64_t looks = (int64_t)news->cells.count * physics->terrain.strays.pieces.count;
    if (!news->complete || looks > 64 * (int64_t)map->width * map->height) {
        renew_terrain(world, physics);
    } else {
        wu_mend_terrain(world, map, &physics->terrain, &physics->space, news->cells.items,
                        news->cells.count);
        wu_charge(world, 4 * (int64_t)news->cells.count + looks / 32);
    }
    news->cells.count = 0;
    news->complete = true;
}

const wu_physics *wu_physics_now(wu_world *world) {
    static const wu_physics empty = {.space.down = 1};
    wu_physics *physics = wu_get(world, wu_scene_entity(world), &wu_physics_component);
    wu_tile_news *news = wu_tile_news_of(world);
    if (!physics) {
        physics = wu_add(world, wu_scene_entity(world), &wu_physics_component, &empty);
        if (!physics) return &empty;
        news->complete = false;
    }
    if (!news->complete || news->cells.count) follow_tiles(world, physics, news);
    int down = physics->space.down = wu_down_in(world), count = 0;
    const wu_pool *transforms = wu_pool_of(world, &wu_transform_component);
    physics->fastest = (wu_vec){0};
    physics->has_ramps = physics->terrain.has_ramps;
    WU_EACH (it, world, &wu_solid_component) {
        const wu_transform *transform = wu_known(transforms, it.entity);
        if (is_listed_at_rest(physics, count++, &it, transform)) continue;
        enrol_loose(world, physics, piece_of_solid(it.data, transform, down), it.entity, count);
    }
    WU_EACH (it, world, &wu_ladder_component)
        enrol_loose(world, physics,
                    piece_of_ladder(it.data, wu_pool_get(transforms, it.entity), down), it.entity,
                    ++count);
    wu_close_roster(world, &physics->loose, &physics->space.loose, count);
    return physics;
}

wu_movers wu_movers_now(wu_world *world) {
    return (wu_movers){wu_physics_now(world), wu_pool_of(world, &wu_body_component),
                       wu_pool_of(world, &wu_transform_component),
                       wu_pool_of(world, &wu_fence_component)};
}
