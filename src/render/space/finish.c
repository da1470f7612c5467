// The passes that go from one picture to another: occlusion, glow and anti-aliasing.
#include "render/space/inside.h"

// The glow is blurred down to about so many rows, so that it has one size on every screen.
enum { FEWEST_GLOW_ROWS = 16 };

static const wu_recipe occlusion = {"space.cover.glsl",
                                    {"space.relay.glsl", "space.occlusion.glsl"}};
static const wu_recipe soften = {"space.cover.glsl", {"space.relay.glsl", "space.soften.glsl"}};
static const wu_recipe glow = {"space.cover.glsl", {"space.relay.glsl", "space.glow.glsl"}};
static const wu_recipe finish = {"space.cover.glsl", {"space.relay.glsl", "space.finish.glsl"}};

// Into what is bound.
static bool pass(wu_stage *stage, wu_permutation variant, const wu_plate *source,
                 const float step[4]) {
    variant.features |= stage->relaying;
    const wu_space_program *program = wu_use_variant(stage, variant);
    if (!program) return false;
    wu_bind_unit(stage, WU_SPACE_SOURCE, source->texture);
    stage->gl->Uniform4fv(program->step, 1, step);
    wu_cover_viewport(stage);
    return true;
}

bool wu_find_occlusion(wu_stage *stage) {
    int width = (stage->width + 1) / 2, height = (stage->height + 1) / 2;
    wu_plate *plates = stage->openness;
    wu_draw_into(stage, &plates[0], GL_RGBA8, width, height);
    if (!wu_use_variant(stage, (wu_permutation){&occlusion, stage->relaying})) return false;
    wu_cover_viewport(stage);
    for (int axis = 0; axis < 2; axis++) {
        wu_draw_into(stage, &plates[!axis], GL_RGBA8, width, height);
        if (!pass(stage, (wu_permutation){&soften}, &plates[axis],
                  (float[4]){axis == 0, axis == 1}))
            return false;
    }
    wu_bind_unit(stage, WU_SPACE_OPENNESS, plates[0].texture);
    return true;
}

// `aside` is in pixels of the source.
static bool blur_into(wu_stage *stage, const wu_plate *to, const wu_plate *from, int features,
                      float aside) {
    return pass(stage, (wu_permutation){&glow, features}, from,
                (float[]){1 / (float)to->width, 1 / (float)to->height, aside / (float)from->width,
                          aside / (float)from->height});
}

static bool spread_glow(wu_stage *stage) {
    const wu_plate *from = &stage->lit;
    int steps = 0;
    do {
        int shrink = steps ? 2 : 4;
        wu_plate *to = &stage->falling[steps++];
        wu_draw_into(stage, to, GL_RGBA8, (from->width + shrink - 1) / shrink,
                     (from->height + shrink - 1) / shrink);
        if (!blur_into(stage, to, from, 0, 1)) return false;
        from = to;
    } while (steps < WU_MOST_GLOW_STEPS && from->height > FEWEST_GLOW_ROWS);
    for (int i = steps - 2; i >= 0; from = &stage->rising[i--]) {
        const wu_plate *finer = &stage->falling[i];
        wu_draw_into(stage, &stage->rising[i], GL_RGBA8, finer->width, finer->height);
        wu_bind_unit(stage, WU_SPACE_FINER, finer->texture);
        if (!blur_into(stage, &stage->rising[i], from, WU_WITH_RISES, 0.7f)) return false;
    }
    wu_bind_unit(stage, WU_SPACE_GLOW, from->texture);
    return true;
}

static bool put_out(wu_stage *stage, const wu_plate *source, int features, wu_outlet outlet) {
    wu_rect area = outlet.area;
    bool fits = area.width == source->width && area.height == source->height;
    if (!fits && stage->space->eye.pixel == 0) features |= WU_WITH_STRETCHES;
    stage->gl->BindFramebuffer(GL_FRAMEBUFFER, outlet.framebuffer);
    stage->gl->Viewport(area.x, area.y, area.width, area.height);
    float across = 1 / (float)area.width,
          down = (outlet.upside_down ? -1.f : 1) / (float)area.height;
    return pass(stage, (wu_permutation){&finish, features}, source,
                (float[]){across, down, -(float)area.x * across,
                          (float)outlet.upside_down - (float)area.y * down});
}

bool wu_smooth_surfaces(wu_stage *stage) {
    wu_outlet lit = {stage->lit.framebuffer, {0, 0, stage->width, stage->height}};
    int sparing = stage->space->land.plots.count ? WU_WITH_SPARES_FACES : 0;
    return put_out(stage, &stage->finished, WU_WITH_SMOOTHS | sparing, lit);
}

bool wu_finish_picture(wu_stage *stage, wu_outlet outlet) {
    const wu_draw_space *space = stage->space;
    bool glows = space->quality.bloom && space->air.bloom > 0;
    if (glows && !spread_glow(stage)) return false;
    bool smooths = space->quality.antialiasing && !wu_smooths_early(space);
    int features = (glows ? WU_WITH_GLOWS : 0) | (smooths ? WU_WITH_SMOOTHS : 0);
    if (!features || (outlet.area.width == stage->width && outlet.area.height == stage->height))
        return put_out(stage, &stage->lit, features, outlet);
    // Edges are found among the pixels that were drawn, before those are stretched.
    wu_draw_into(stage, &stage->finished, GL_RGBA8, stage->width, stage->height);
    wu_outlet between = {stage->finished.framebuffer, {0, 0, stage->width, stage->height}};
    return put_out(stage, &stage->lit, features, between) &&
           put_out(stage, &stage->finished, 0, outlet);
}
