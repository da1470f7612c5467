// Tells the renderer what the scene may come to need, from the atmospheres and shaders that are
// loaded with it.
#include "assets/usage.h"
#include "blocks/space/atmosphere.h"
#include "blocks/stock.h"
#include "logic/prefab.h"
#include "world/frame.h"
#include "world/orientation.h"
#include "world/shader.h"
#include "world/world.h"

static void expect_atmosphere(wu_prospects *prospects, const wu_atmosphere *atmosphere) {
    bool shadows = atmosphere->sun_strength > 0 && atmosphere->shadow_distance > 0;
    const wu_cubemap *cubemap = wu_cubemap_of(atmosphere);
    prospects->shadows |= shadows;
    prospects->no_shadows |= !shadows;
    prospects->mirrors_sky |= !cubemap;
    if (cubemap && cubemap != prospects->cubemaps[0])
        prospects->cubemaps[prospects->cubemaps[0] != NULL] = cubemap;
}

static bool is_in_a_prefab(const wu_registry *registry, const wu_component *component) {
    const wu_asset *asset;
    for (int i = 0; (asset = wu_next_loaded(registry->catalogue, "prefab", &i));)
        if (wu_part_of(asset->data, component)) return true;
    return false;
}

static void gather(const wu_world *world, wu_frame *frame) {
    wu_draw_space *space = &frame->list->space;
    if (!space->eye.on || !space->display.rehearses) return;
    const wu_registry *registry = wu_world_registry(world);
    wu_prospects *prospects = &space->prospects;
    *prospects = (wu_prospects){0};
    const wu_asset *asset;
    for (int i = 0; (asset = wu_next_loaded(registry->catalogue, "atmosphere", &i));)
        expect_atmosphere(prospects, asset->data);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, WU_SHADER_FAMILY, &i));) {
        const wu_shader *shader = entry->item;
        if (wu_is_for_materials(shader) && prospects->shader_count < WU_COUNT(prospects->shaders))
            prospects->shaders[prospects->shader_count++] = &shader->component.type;
    }
    for (int i = 0; (entry = wu_next(registry, WU_VOLUME_FAMILY, &i));) {
        const wu_shader *shader = entry->item;
        if (prospects->volume_count < WU_COUNT(prospects->volumes) &&
            is_in_a_prefab(registry, &shader->component))
            prospects->volumes[prospects->volume_count++] = shader;
    }
}

void wu_add_prospects(wu_registry *registry) {
    static const wu_system system = {"prospects", WU_PHASE_CAMERA, .draw = gather};
    wu_add_system(registry, &system);
}
