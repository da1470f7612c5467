#include "logic/homes.h"

#include "logic/tenants.h"

const wu_component wu_home_component = {{.name = "home", .size = sizeof(wu_home)}, .derived = true};

const wu_placement *wu_placement_in(const wu_asset *scene, const char *id) {
    wu_list placements = ((const wu_scene *)scene->data)->placements;
    for (int i = 0; i < placements.count; i++) {
        const wu_placement *placed = (const wu_placement *)placements.items + i;
        if (wu_equal(placed->id, id)) return placed;
    }
    const wu_placement *in_room = wu_look_up_sorted(((const wu_scene *)scene->data)->directory, id);
    return in_room && wu_equal(in_room->id, id) ? in_room : NULL;
}

static wu_home home_of(const wu_world *world, wu_entity entity, const wu_asset *scene) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    const wu_placement *placed =
        scene && identity && identity->id ? wu_placement_in(scene, identity->id) : NULL;
    if (placed) return (wu_home){scene, placed->prefab.base};
    const wu_name *origin = wu_get(world, entity, &wu_origin_component);
    return (wu_home){NULL,
                     origin ? wu_known_asset(wu_world_registry(world)->catalogue, *origin) : NULL};
}

void wu_note_homes(wu_world *world, const wu_asset *scene) {
    WU_EACH (it, world, &wu_transform_component) {
        if (wu_get(world, it.entity, &wu_home_component)) continue;
        wu_home home = home_of(world, it.entity, scene);
        if (home.scene || home.prefab) wu_add(world, it.entity, &wu_home_component, &home);
    }
}

// Two scenes may each place the same lasting entity, so that the game can start in either.
bool wu_is_here_already(const wu_world *world, const wu_asset *scene, const wu_placement *placed) {
    WU_EACH (it, world, &wu_home_component) {
        const wu_asset *home = ((const wu_home *)it.data)->scene;
        const wu_identity *identity = wu_get(world, it.entity, &wu_identity_component);
        if (home && identity && identity->id == placed->id &&
            (home == scene || wu_part_of(&placed->prefab, &wu_lasting_component)))
            return true;
    }
    return false;
}
