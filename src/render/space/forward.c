// What is drawn over the lit picture, from far to near.
#include "render/space/inside.h"

enum { LAMPS = 8 };

static const wu_recipe transparent = {
    "space.mesh.glsl", {"space.surface.glsl", "space.light.glsl", "space.transparent.glsl"}};

static bool draw_transparent(wu_stage *stage, const wu_flock *flock) {
    int features = WU_WITH_FORWARD | WU_WITH_CEL | wu_features_of(stage, flock) |
                   wu_light_features(stage, flock->material->reflection > 0);
    const wu_space_program *program =
        wu_use_variant(stage, (wu_permutation){&transparent, features, LAMPS});
    if (!program) return false;
    wu_extent all = WU_NO_EXTENT;
    for (int i = flock->first; i < flock->first + flock->count; i++) {
        wu_extent one = wu_extent_by(&stage->space->instances.items[i].place, &flock->mesh->extent);
        wu_join_extents(&all, &one);
    }
    wu_send_lamps_near(stage, program, wu_point_mix(all.min, all.max, 0.5f),
                       wu_point_length(wu_point_subtract(all.max, all.min)) / 2);
    return wu_draw_flock(stage, program, flock);
}

bool wu_draw_forward(wu_stage *stage) {
    stage->gl->Enable(GL_BLEND);
    stage->gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = 0; i < stage->space->transparent.count; i++)
        if (!draw_transparent(stage, &stage->space->transparent.items[i])) return false;
    return true;
}
