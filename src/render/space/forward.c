// What is drawn over the lit picture, from far to near: transparent meshes, billboards, volumes.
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

// A volume is large, so it may be covered though its middle is not.
static bool is_volume_behind(const wu_eye *eye, const wu_volume *volume, const wu_extent *extent) {
    wu_point middle = wu_along_volume(volume, 0.5f), furthest;
    for (int axis = 0; axis < 3; axis++)
        furthest.axis[axis] = (eye->forward.axis[axis] > 0 ? extent->max : extent->min).axis[axis];
    return wu_dot(wu_point_subtract(middle, furthest), eye->forward) > 0 ||
           wu_lies_behind(eye, middle, extent);
}

// As far as the last of each that lies behind the extent.
static wu_strewn strewn_behind(const wu_draw_space *space, wu_strewn drawn,
                               const wu_extent *extent) {
    const wu_eye *eye = &space->eye;
    wu_strewn end = {space->billboards.count, space->volumes.count};
    while (end.billboards > drawn.billboards &&
           !wu_lies_behind(eye, space->billboards.items[end.billboards - 1].at, extent))
        end.billboards--;
    while (end.volumes > drawn.volumes &&
           !is_volume_behind(eye, &space->volumes.items[end.volumes - 1], extent))
        end.volumes--;
    // Each sort takes along those of the other that are further still.
    while (end.volumes > drawn.volumes && end.billboards < space->billboards.count &&
           wu_billboard_ahead(eye, &space->billboards.items[end.billboards]) >=
               space->volumes.items[end.volumes - 1].ahead)
        end.billboards++;
    while (end.billboards > drawn.billboards && end.volumes < space->volumes.count &&
           space->volumes.items[end.volumes].ahead >
               wu_billboard_ahead(eye, &space->billboards.items[end.billboards - 1]))
        end.volumes++;
    return end;
}

bool wu_draw_forward(wu_stage *stage) {
    const wu_draw_space *space = stage->space;
    stage->gl->Enable(GL_BLEND);
    if (!wu_draw_clear_plots(stage)) return false;
    wu_send_billboards(stage);
    if (space->volumes.count && !wu_find_depth_behind(stage)) return false;
    wu_strewn drawn = {0};
    for (int i = 0; i < space->transparent.count; i++) {
        const wu_flock *flock = &space->transparent.items[i];
        wu_extent extent = extent_of(space, flock);
        wu_strewn end = strewn_behind(space, drawn, &extent);
        if (!wu_draw_strewn(stage, drawn, end) || !draw_transparent(stage, flock, &extent))
            return false;
        drawn = end;
    }
    return wu_draw_strewn(stage, drawn, (wu_strewn){space->billboards.count, space->volumes.count});
}
