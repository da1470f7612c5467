#include "tools/exhibit/exhibit.h"

#include "blocks/kits/assembly.h"
#include "blocks/physics/physics.h"
#include "blocks/space/model.h"
#include "logic/scene.h"
#include "logic/tileset.h"
#include "tools/exhibit/rooms.h"
#include "tools/exhibit/samples.h"

static bool is_seen_on_samples(const char *family) {
    return wu_equal(family, "material") || wu_equal(family, "atmosphere");
}

bool wu_is_seen_from_inside(const char *family) {
    return wu_equal(family, "room") || is_seen_on_samples(family);
}

bool wu_is_seen_in_scene(const char *family) {
    return wu_equal(family, "scene") || wu_equal(family, "game") || wu_equal(family, "prefab") ||
           wu_equal(family, "tileset") || wu_equal(family, "plan") || wu_equal(family, "terrain") ||
           wu_is_seen_from_inside(family);
}

const wu_asset *wu_scene_around(wu_project *project, wu_arena *arena, const wu_asset *asset,
                                wu_problems *problems) {
    const char *family = wu_kind_of(project->catalogue, asset->path)->family;
    if (wu_equal(family, "scene")) return asset;
    if (wu_equal(family, "game")) return project->settings->scene;
    const int32_t *screen = project->settings->screen.items;
    json_t *scene;
    if (wu_equal(family, "room")) {
        scene = wu_scene_for_room(project->catalogue, asset, problems);
        if (!scene) return NULL;
    } else if (is_seen_on_samples(family)) {
        scene = wu_scene_of_samples(asset, wu_equal(family, "material"));
    } else if (wu_equal(family, "plan")) {
        scene = wu_scene_for_plan(asset);
    } else if (wu_equal(family, "terrain")) {
        scene = json_pack("{sss[{ss}]}", "extends", "stock/3d/scene.prefab.json", "pieces",
                          "terrain", asset->path);
    } else if (wu_equal(family, "prefab") && project->registry.units == WU_IN_METRES) {
        scene =
            json_pack("{sss[s]}", "extends", "stock/3d/scene.prefab.json", "entities", asset->path);
    } else if (wu_equal(family, "prefab")) {
        scene = json_pack("{s[{sss[ii]}]}", "entities", "prefab", asset->path, "at", screen[0] / 2,
                          screen[1] * 2 / 3);
    } else {
        wu_list symbols = ((const wu_tileset *)asset->data)->symbols;
        const char *row = "";
        for (int i = 0; i < symbols.count; i++)
            row = wu_arena_format(arena, "%s %s", row, ((const wu_entry *)symbols.items)[i].key);
        scene = json_pack("{sss[[sss]]}", "tileset", asset->path, "layers", "",
                          wu_arena_format(arena, "%s ", row), "");
    }
    return wu_load_made_up(project->catalogue,
                           wu_arena_format(arena, "(view of %s).scene.json", asset->path), scene,
                           problems);
}

wu_extent wu_extent_of_whole_box(wu_box box) {
    return (wu_extent){wu_to_point(box.min), wu_to_point(box.max)};
}

static void extend_by_entity(wu_extent *whole, const wu_world *world, wu_entity entity, wu_vec at) {
    const wu_shown_model *shown = wu_get(world, entity, &wu_model_component);
    wu_box box;
    if (wu_box_of(world, entity, &box)) {
        wu_extent extent = wu_extent_of_whole_box(box);
        wu_join_extents(whole, &extent);
    }
    if (!shown || !shown->model ||
        wu_is_empty_extent(&((const wu_model *)shown->model->data)->extent))
        return;
    wu_affine place = wu_affine_of(&(wu_pose){wu_to_point(wu_vec_add(at, shown->offset)),
                                              WU_UNTURNED, wu_to_point(shown->scale)});
    wu_extent extent = wu_extent_by(&place, &((const wu_model *)shown->model->data)->extent);
    wu_join_extents(whole, &extent);
}

wu_extent wu_extent_of_world(wu_world *world) {
    const wu_space *space = &wu_physics_now(world)->space;
    const wu_assembly *assembly = wu_scene_assembly(world);
    wu_extent whole = assembly && (assembly->scenery || assembly->terrain)
                          ? wu_extent_of_whole_box(assembly->bounds)
                          : WU_NO_EXTENT;
    for (int i = 0; i < space->fixture_count; i++) {
        if (space->fixtures[i]->pieces->heights) continue; // it has no bottom
        wu_extent extent = wu_extent_of_whole_box(space->fixtures[i]->nodes[1]);
        wu_join_extents(&whole, &extent);
    }
    // Beside a level, an entity that is far out is more likely a backdrop or a net for the fallen.
    if (!space->fixture_count)
        WU_EACH (it, world, &wu_transform_component)
            extend_by_entity(&whole, world, it.entity, ((const wu_transform *)it.data)->position);
    return whole;
}
