#include "render/space/inside.h"

#include <math.h>
#include <stdlib.h>

// What lighting takes of space.relay.glsl at the most. A driver need have room for only 60.
enum { RELAYED_NUMBERS = 120 };

static const wu_recipe gather = {"space.mesh.glsl", {"space.surface.glsl", "space.gather.glsl"}};

wu_stage *wu_stage_open(const wu_gl *gl, bool software) {
    wu_stage *stage = wu_alloc(sizeof *stage);
    stage->gl = gl;
    stage->software = software;
    GLint varyings = 0;
    gl->GetIntegerv(GL_MAX_VARYING_COMPONENTS, &varyings);
    stage->relaying = varyings >= RELAYED_NUMBERS ? WU_WITH_RELAYS : 0;
    gl->GenBuffers(1, &stage->outlook);
    gl->GenBuffers(1, &stage->instances);
    gl->GenVertexArrays(1, &stage->no_vertices);
    gl->GenFramebuffers(1, &stage->lit_with_depth);
    // WebGL 2 always has these on.
    gl->Enable(GL_PROGRAM_POINT_SIZE);
    gl->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return stage;
}

void wu_stage_close(wu_stage *stage) {
    if (!stage) return;
    const wu_gl *gl = stage->gl;
    wu_plate *plates[] = {
        &stage->shadow_map,  &stage->depth,          &stage->colors, &stage->normals,
        &stage->openness[0], &stage->openness[1],    &stage->lit,    &stage->finished,
        &stage->behind,      &stage->next_shadow_map};
    for (int i = 0; i < WU_COUNT(plates); i++) wu_free_plate(stage, plates[i]);
    for (int i = 0; i < WU_MOST_GLOW_STEPS; i++) {
        wu_free_plate(stage, &stage->falling[i]);
        wu_free_plate(stage, &stage->rising[i]);
    }
    for (int i = 0; i < stage->programs.count; i++)
        gl->DeleteProgram(stage->programs.items[i].name);
    wu_age_own_programs(stage, true);
    free(stage->own_programs.items);
    gl->DeleteTextures(2, (const GLuint[]){stage->billboards, stage->volumes});
    gl->DeleteTextures(2, stage->paving);
    wu_age_meshes(stage, 0);
    wu_age_plots(stage, true);
    wu_textures_free(&stage->textures, gl);
    wu_textures_free(&stage->cubemaps, gl);
    gl->DeleteTextures(2, (const GLuint[]){stage->skeleton, stage->more_lamps});
    gl->DeleteBuffers(2, (const GLuint[]){stage->outlook, stage->instances});
    gl->DeleteVertexArrays(1, &stage->no_vertices);
    gl->DeleteFramebuffers(1, &stage->lit_with_depth);
    free(stage->programs.items);
    free(stage->meshes.items);
    free(stage->survey.depths.items);
    free(stage->survey.normals.items);
    free(stage->survey.patches.items);
    free(stage);
}

void wu_stage_age(wu_stage *stage) {
    wu_age_own_programs(stage, false);
    wu_age_plots(stage, false);
    wu_age_meshes(stage, WU_TEXTURE_IDLE_FRAMES);
    wu_textures_age(&stage->textures, stage->gl);
    wu_textures_age(&stage->cubemaps, stage->gl);
}

wu_render_counts wu_stage_counts(const wu_stage *stage) {
    return stage->counts;
}

static bool draw_flocks(wu_stage *stage, const wu_flocks *flocks, int pass) {
    for (int i = 0; i < flocks->count; i++) {
        const wu_flock *flock = &flocks->items[i];
        int features = wu_features_of(stage, flock) | pass;
        if (pass == WU_WITH_CASTS && !(features & WU_WITH_CUT)) features &= ~WU_WITH_TEXTURED;
        const wu_space_program *program =
            wu_use_for_material(stage, (wu_permutation){&gather, features}, flock->material);
        if (!program || !wu_draw_flock(stage, program, flock)) return false;
    }
    return true;
}

static bool cast_shadows(wu_stage *stage, const wu_sun_view *sun, wu_plate *map, int unit) {
    wu_send_outlook(stage, sun);
    if (!sun->on) return true;
    int side = (int)wu_min(stage->space->quality.shadow_size, stage->gl->largest_texture);
    wu_draw_into(stage, map, GL_DEPTH_COMPONENT16, side, side);
    stage->gl->Clear(GL_DEPTH_BUFFER_BIT);
    if (!draw_flocks(stage, &stage->space->casters, WU_WITH_CASTS) || !wu_cast_plots(stage, sun))
        return false;
    wu_bind_unit(stage, unit, map->texture);
    return true;
}

static void attach(const wu_stage *stage, GLenum attachment, const wu_plate *plate) {
    stage->gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, plate->texture, 0);
}

static bool bind_g_buffer(wu_stage *stage) {
    const wu_gl *gl = stage->gl;
    int width = stage->width, height = stage->height;
    if (stage->colors.width == width && stage->colors.height == height) {
        wu_draw_into(stage, &stage->colors, GL_RGBA8, width, height);
        return true;
    }
    wu_draw_into(stage, &stage->depth, GL_DEPTH_COMPONENT32F, width, height);
    wu_draw_into(stage, &stage->normals, GL_RGBA8, width, height);
    wu_draw_into(stage, &stage->lit, GL_RGBA8, width, height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, stage->lit_with_depth);
    attach(stage, GL_COLOR_ATTACHMENT0, &stage->lit);
    attach(stage, GL_DEPTH_ATTACHMENT, &stage->depth);
    wu_draw_into(stage, &stage->colors, GL_RGBA8, width, height);
    attach(stage, GL_COLOR_ATTACHMENT1, &stage->normals);
    attach(stage, GL_DEPTH_ATTACHMENT, &stage->depth);
    gl->DrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
    stage->colors.width = 0;
    return wu_error(stage->problems, (wu_place){0}, "too-large",
                    "this graphics card cannot draw %dx%d pixels in 3D; lower the quality's scale",
                    width, height);
}

// Colours and normals are not cleared: where the depth is, they do not count.
static bool gather_surfaces(wu_stage *stage) {
    if (!bind_g_buffer(stage)) return false;
    stage->gl->Clear(GL_DEPTH_BUFFER_BIT);
    if (!draw_flocks(stage, &stage->space->opaque, 0) || !wu_draw_pavings(stage) ||
        !wu_gather_plots(stage))
        return false;
    wu_bind_unit(stage, WU_SPACE_DEPTH, stage->depth.texture);
    wu_bind_unit(stage, WU_SPACE_COLORS, stage->colors.texture);
    wu_bind_unit(stage, WU_SPACE_NORMALS, stage->normals.texture);
    return true;
}

static void draw_flat(const wu_gl *gl) {
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->Disable(GL_BLEND);
    gl->DepthMask(GL_TRUE);
}

bool wu_draw_passes(wu_stage *stage, const wu_draw_space *space) {
    const wu_gl *gl = stage->gl;
    stage->space = space;
    stage->counts = (wu_render_counts){.lamps = space->lights.count, .meshes = stage->meshes.count};
    wu_send_instances(stage);
    draw_flat(gl);
    gl->Enable(GL_DEPTH_TEST);
    // The first view comes last, which leaves its outlook for the other passes.
    if (space->next_sun_view.on && !cast_shadows(stage, &space->next_sun_view,
                                                 &stage->next_shadow_map, WU_SPACE_NEXT_SHADOW_MAP))
        return false;
    if (!cast_shadows(stage, &space->sun_view, &stage->shadow_map, WU_SPACE_SHADOW_MAP) ||
        !gather_surfaces(stage))
        return false;
    draw_flat(gl);
    bool occluded = space->quality.occlusion && space->air.occlusion > 0;
    if ((occluded && !wu_find_occlusion(stage)) || !wu_light_surfaces(stage, occluded))
        return false;
    if (wu_smooths_early(space) && !wu_smooth_surfaces(stage)) return false;
    gl->BindFramebuffer(GL_FRAMEBUFFER, stage->lit_with_depth);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthMask(GL_FALSE);
    return wu_draw_forward(stage);
}

static int scaled(const wu_stage *stage, int side) {
    return (int)wu_clamp(lroundf((float)side * stage->space->quality.scale), 1,
                         stage->gl->largest_texture);
}

bool wu_stage_draw(wu_stage *stage, const wu_draw_space *space, wu_outlet outlet,
                   wu_problems *problems) {
    stage->space = space;
    stage->problems = problems;
    stage->width = scaled(stage, outlet.area.width);
    stage->height = scaled(stage, outlet.area.height);
    stage->program_in_use = 0;
    bool drawn = wu_rehearse(stage, space) && wu_draw_passes(stage, space);
    draw_flat(stage->gl);
    return drawn && wu_finish_picture(stage, outlet);
}
