#include "blocks/combat/census.h"

#include "blocks/physics/physics.h"
#include "world/orientation.h"

static void free_census(wu_world *world, wu_entity entity) {
    wu_census *census = wu_get(world, entity, &wu_census_component);
    void *arrays[] = {census->hurtboxes.items, census->items.items, census->found.items,
                      census->memory.items};
    for (int i = 0; i < WU_COUNT(arrays); i++) wu_world_resize(world, arrays[i], 0);
}

const wu_component wu_census_component = {
    {.name = "census", .kind = &wu_struct_kind, .size = sizeof(wu_census)},
    .derived = true,
    .stop = free_census,
};

wu_census *wu_take_census(wu_world *world) {
    int most = wu_pool_of(world, &wu_hurtbox_component)->count, count = 0;
    wu_census *census = wu_get(world, wu_scene_entity(world), &wu_census_component);
    if (!census && most)
        census = wu_add(world, wu_scene_entity(world), &wu_census_component, &(wu_census){0});
    if (!census) return NULL;
    census->lattice.tier_count = 0;
    if (!WU_WORLD_RESERVE(world, &census->hurtboxes, most) ||
        !WU_WORLD_RESERVE(world, &census->items, most) ||
        !WU_WORLD_RESERVE(world, &census->found, most) ||
        !WU_WORLD_RESERVE(world, &census->memory, (int)wu_lattice_size(most)))
        return NULL;
    census->across = wu_is_3d(world) ? WU_Z : WU_Y;
    const wu_pool *transforms = wu_pool_of(world, &wu_transform_component);
    WU_EACH (it, world, &wu_hurtbox_component) {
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
    }
    wu_build_lattice(&census->lattice, census->items.items, count, census->memory.items);
    return census;
}
