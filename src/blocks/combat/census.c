#include "blocks/combat/census.h"

#include "blocks/physics/physics.h"
#include "world/orientation.h"

static void free_census(wu_world *world, const wu_census *census) {
    void *arrays[] = {census->hurtboxes.items, census->items.items, census->found.items,
                      census->memory.items};
    for (int i = 0; i < WU_COUNT(arrays); i++) wu_world_resize(world, arrays[i], 0);
}

static void free_censuses(wu_world *world, wu_entity entity) {
    const wu_censuses *both = wu_get(world, entity, &wu_census_component);
    free_census(world, &both->main);
    free_census(world, &both->late);
}

const wu_component wu_census_component = {
    {.name = "census", .kind = &wu_struct_kind, .size = sizeof(wu_censuses)},
    .derived = true,
    .stop = free_censuses,
};

// Counts the hurtboxes from a row of their pool on.
static bool take(wu_world *world, wu_census *census, int first_row, bool is_late) {
    const wu_pool *pool = wu_pool_of(world, &wu_hurtbox_component);
    int most = pool->count - first_row, count = 0;
    census->lattice.tier_count = 0;
    if (!most) return true;
    if (!WU_WORLD_RESERVE(world, &census->hurtboxes, most) ||
        !WU_WORLD_RESERVE(world, &census->items, most) ||
        !WU_WORLD_RESERVE(world, &census->found, most) ||
        !WU_WORLD_RESERVE(world, &census->memory, (int)wu_lattice_size(most)))
        return false;
    census->across = wu_is_3d(world) ? WU_Z : WU_Y;
    const wu_pool *transforms = wu_pool_of(world, &wu_transform_component);
    for (wu_each it = {pool, first_row}; wu_each_next(&it);) {
        wu_hurtbox *hurtbox = it.data;
        const wu_transform *transform = wu_known(transforms, it.entity);
        wu_counted *own = &census->hurtboxes.items[count];
        *own = (wu_counted){wu_box_of_area(world, it.entity, &hurtbox->area),
                            wu_vec_subtract(transform->position, transform->previous), it.entity,
                            hurtbox->active};
        wu_box swept = wu_box_swept(own->box, wu_vec_negate(own->moved));
        census->items.items[count++] =
            (wu_lattice_item){wu_patch_of(&swept, census->across), wu_team_of(world, it.entity)};
        hurtbox->counted_as = it.entity.generation;
        hurtbox->counted_late = is_late;
    }
    wu_build_lattice(&census->lattice, census->items.items, count, census->memory.items);
    return true;
}

wu_census *wu_take_census(wu_world *world) {
    wu_censuses *both = wu_get(world, wu_scene_entity(world), &wu_census_component);
    if (!both && wu_pool_of(world, &wu_hurtbox_component)->count)
        both = wu_add(world, wu_scene_entity(world), &wu_census_component, &(wu_censuses){0});
    if (!both) return NULL;
    both->late.lattice.tier_count = 0;
    return take(world, &both->main, 0, false) ? &both->main : NULL;
}

void wu_take_late_census(wu_world *world) {
    wu_censuses *both = wu_get(world, wu_scene_entity(world), &wu_census_component);
    if (!both) {
        wu_take_census(world);
        return;
    }
    const wu_pool *pool = wu_pool_of(world, &wu_hurtbox_component);
    int first_row = pool->count;
    for (; first_row; first_row--) {
        const wu_hurtbox *hurtbox = (const wu_hurtbox *)pool->items + first_row - 1;
        uint32_t generation = pool->entities[first_row - 1].generation;
        if (generation && hurtbox->counted_as == generation && !hurtbox->counted_late) break;
    }
    take(world, &both->late, first_row, true);
}
