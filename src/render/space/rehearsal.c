// Builds a scene's programs as it starts, so that none holds up a frame of play. A driver finishes
// a program only when it first draws with it, for the textures and blending of that moment. So this
// draws whole frames, of a few specks, in each light that the scene may come to have.
#include "render/space/inside.h"

#include "base/hash.h"
#include "platform/window.h"

#include <stdlib.h>

// After so long, only what cannot be done without is built. Drivers keep programs on disk, so a
// later start gets further.
static const double patience = 2;

static const wu_material plain = {.color = {255, 255, 255, 255}};
static const wu_material glass = {
    .color = {255, 255, 255, 128}, .emission = 1, .transparent = true};
static const wu_material water = {
    .color = {255, 255, 255, 128}, .reflection = 1, .transparent = true};

static const wu_mesh *speck(void) {
    static const wu_vertex vertices[3] = {0};
    static const uint32_t indices[] = {0, 1, 2};
    static const wu_mesh mesh = {vertices, indices, 3, 3, .material = &plain, .key = 1};
    return &mesh;
}

static void put_specks(wu_flocks *flocks, const wu_material *material, bool also_thinned) {
    *WU_PUSH(flocks) = (wu_flock){speck(), material, .count = 1};
    if (also_thinned) *WU_PUSH(flocks) = (wu_flock){speck(), material, false, WU_AS_SUBJECT, 0, 1};
}

// One face in each layer.
static wu_plot speck_of_land(void) {
    static const wu_plot_vertex vertices[4 * WU_PLOT_LAYERS] = {0};
    wu_plot plot = {{vertices, .key = 1}, NULL, 1, WU_UNMOVED, .views = WU_ALL_VIEWS};
    for (int i = 0; i < WU_PLOT_GROUPS; i++) plot.mesh.ends[i] = (i + 1) / WU_FACINGS;
    return plot;
}

// Specks have no area, so the pixel of a textured billboard is never read.
static void set_props(wu_draw_space *space, wu_arena *arena, const wu_prospects *prospects) {
    static const wu_color white = {255, 255, 255, 255};
    static const wu_image pixel = {1, 1, &white, 1};
    *WU_PUSH(&space->instances) = (wu_instance){WU_UNMOVED, WU_UNCHANGED, -1};
    put_specks(&space->casters, &plain, false);
    put_specks(&space->opaque, &plain, true);
    put_specks(&space->transparent, &glass, true);
    put_specks(&space->transparent, &water, false);
    wu_shading *values =
        wu_arena_alloc(arena, sizeof *values + sizeof(wu_uniform) * WU_MOST_PARAMETERS);
    values->enabled = true;
    for (int i = 0; i < prospects->shader_count; i++) {
        wu_material *shaded = wu_arena_copy(arena, &plain, sizeof plain);
        shaded->shader = (wu_variant){prospects->shaders[i], values};
        put_specks(&space->opaque, shaded, true);
    }
    for (int i = 0; i < prospects->volume_count; i++)
        *WU_PUSH(&space->volumes) =
            (wu_volume){prospects->volumes[i], values->values, WU_UNMOVED, 1};
    *WU_PUSH(&space->billboards) = (wu_billboard){.emission = 1};
    *WU_PUSH(&space->billboards) = (wu_billboard){.emission = 1, .image = &pixel};
}

static bool rehearse_in(wu_stage *stage, wu_draw_space *space, bool shadows,
                        const wu_cubemap *cubemap, const wu_cubemap *next) {
    space->sun_view =
        (wu_sun_view){shadows, .up = {{0, 1, 0}}, .forward = {{0, 0, 1}}, .radius = 1, .depth = 1};
    space->next_sun_view = space->air.drift.on ? space->sun_view : (wu_sun_view){0};
    space->air.cubemaps[0] = cubemap;
    space->air.cubemaps[1] = next;
    space->air.cubemap_share = 0.5f;
    return wu_draw_passes(stage, space);
}

static bool rehearse_mirrors(wu_stage *stage, wu_draw_space *space, bool shadows,
                             const wu_prospects *prospects) {
    const wu_cubemap *first = prospects->cubemaps[0], *second = prospects->cubemaps[1];
    return (!prospects->mirrors_sky || rehearse_in(stage, space, shadows, NULL, NULL)) &&
           (!first || rehearse_in(stage, space, shadows, first, first)) &&
           (!first || !prospects->mirrors_sky || rehearse_in(stage, space, shadows, first, NULL)) &&
           (!second || rehearse_in(stage, space, shadows, first, second));
}

static uint64_t key_of(const wu_draw_space *space) {
    const wu_prospects *its = &space->prospects;
    const wu_quality *quality = &space->quality;
    const int facts[] = {its->shadows,         its->no_shadows,      its->mirrors_sky,
                         !its->cubemaps[0],    !its->cubemaps[1],    its->shader_count,
                         (int)quality->preset, quality->shadow_size, quality->occlusion,
                         quality->bloom,       quality->reflections, space->eye.span > 0,
                         its->volume_count,    space->air.drift.on,  space->land.cache != NULL};
    return wu_hash_bytes(facts, sizeof facts);
}

bool wu_stage_will_rehearse(const wu_stage *stage, const wu_draw_space *space) {
    return space->eye.on && space->display.rehearses &&
           (!stage || stage->rehearsed != key_of(space));
}

bool wu_rehearse(wu_stage *stage, const wu_draw_space *real) {
    uint64_t key = real->display.rehearses ? key_of(real) : 0;
    if (key == stage->rehearsed) return true;
    stage->rehearsed = key;
    if (!key) return true;
    const wu_prospects *prospects = &real->prospects;
    wu_draw_space space = {
        .eye = real->eye, .air = real->air, .quality = real->quality, .aspect = real->aspect};
    wu_arena arena = {0};
    set_props(&space, &arena, prospects);
    if (real->land.plots.count) *WU_PUSH(&space.land.plots) = speck_of_land();
    bool shadows = prospects->shadows && real->quality.shadow_size > 0;
    stage->rehearsal_ends = wu_clock_seconds() + patience;
    const wu_cubemap *present = real->air.cubemaps[real->air.cubemap_share > 0];
    bool drawn = rehearse_in(stage, &space, real->sun_view.on, present, present) &&
                 ((shadows && !prospects->no_shadows) ||
                  rehearse_mirrors(stage, &space, false, prospects)) &&
                 (!shadows || rehearse_mirrors(stage, &space, true, prospects));
    stage->rehearsal_ends = 0;
    wu_free_space(&space);
    wu_arena_free(&arena);
    return drawn;
}
