// What is drawn over the lit picture, from far to near: transparent meshes, and billboards.
#include "render/space/inside.h"

enum { LAMPS = 8 };

const wu_recipe wu_transparent_recipe = {
    "space.mesh.glsl", {"space.surface.glsl", "space.light.glsl", "space.transparent.glsl"}};

bool wu_has_glow(const wu_draw_space *space) {
    return space->quality.bloom && space->air.bloom > 0;
}

// A shader has one alpha, and it says how much is hidden. So glow takes a second call.
void wu_blend_forward(const wu_stage *stage, bool glow) {
    if (glow) stage->gl->BlendFuncSeparate(GL_ZERO, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    else
        stage->gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                                     GL_ONE_MINUS_SRC_ALPHA);
}

static wu_extent extent_of(const wu_draw_space *space, const wu_flock *flock) {
    wu_extent all = WU_NO_EXTENT;
    for (int i = flock->first; i < flock->first + flock->count; i++) {
        wu_extent one = wu_extent_by(&space->instances.items[i].place, &flock->mesh->extent);
        wu_join_extents(&all, &one);
    }
    return all;
}

static bool may_shine(const wu_draw_space *space, const wu_flock *flock) {
    bool shines = flock->material->emission > 0 || flock->material->shader.type;
    for (int i = flock->first; i < flock->first + flock->count; i++)
        shines |= space->instances.items[i].finish.emission > 0;
    return shines;
}

static bool draw_transparent(wu_stage *stage, const wu_flock *flock, const wu_extent *extent) {
    int features = WU_WITH_FORWARD | wu_features_of(stage, flock);
    int light = WU_WITH_CEL | wu_light_features(stage, flock->material->reflection > 0);
    const wu_space_program *program = wu_use_for_material(
        stage, (wu_permutation){&wu_transparent_recipe, features | light, LAMPS}, flock->material);
    if (!program) return false;
    wu_send_lamps_near(stage, program, wu_point_mix(extent->min, extent->max, 0.5f),
                       wu_point_length(wu_point_subtract(extent->max, extent->min)) / 2);
    wu_blend_forward(stage, false);
    if (!wu_draw_flock(stage, program, flock)) return false;
    if (!wu_has_glow(stage->space) || !may_shine(stage->space, flock)) return true;
    program = wu_use_for_material(
        stage, (wu_permutation){&wu_transparent_recipe, features | WU_WITH_GLOWS}, flock->material);
    wu_blend_forward(stage, true);
    return program && wu_draw_flock(stage, program, flock);
}

bool wu_draw_forward(wu_stage *stage) {
    const wu_draw_space *space = stage->space;
    stage->gl->Enable(GL_BLEND);
    wu_send_billboards(stage);
    int drawn = 0;
    for (int i = 0; i < space->transparent.count; i++) {
        const wu_flock *flock = &space->transparent.items[i];
        wu_extent extent = extent_of(space, flock);
        int end = space->billboards.count;
        while (end > drawn &&
               !wu_lies_behind(&space->eye, space->billboards.items[end - 1].at, &extent))
            end--;
        if (!wu_draw_billboards(stage, drawn, end) || !draw_transparent(stage, flock, &extent))
            return false;
        drawn = end;
    }
    return wu_draw_billboards(stage, drawn, space->billboards.count);
}
