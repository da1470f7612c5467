// Where the rays of volumes end. It is a copy of the depth, since sprites go into it, and since
// WebGL 2 lets no shader read the one that is attached.
#include "render/space/inside.h"

static const wu_recipe recipe = {"space.billboard.vertex.glsl", {"space.billboard.depth.glsl"}};

static bool hides(const wu_billboard *billboard) {
    return billboard->image && !billboard->additive;
}

// Those that hide nothing are passed over by the shader, so that they do not end a run.
static bool add_sprites(wu_stage *stage) {
    const wu_billboard *all = stage->space->billboards.items;
    int count = stage->space->billboards.count;
    for (int first = 0, next = 0; first < count; first = next) {
        int end = ++next;
        if (!hides(&all[first])) continue;
        for (; next < count && (!hides(&all[next]) || all[next].image == all[first].image); next++)
            if (hides(&all[next])) end = next + 1;
        if (!wu_use_variant(stage, (wu_permutation){&recipe}) ||
            !wu_bind_space_image(stage, all[first].image, true, true))
            return false;
        stage->gl->DrawArrays(GL_TRIANGLES, 6 * first, 6 * (end - first));
        stage->counts.calls++;
    }
    return true;
}

bool wu_find_depth_behind(wu_stage *stage) {
    const wu_gl *gl = stage->gl;
    int width = stage->width, height = stage->height;
    wu_draw_into(stage, &stage->behind, GL_DEPTH_COMPONENT32F, width, height);
    gl->DepthMask(GL_TRUE);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, stage->lit_with_depth);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    gl->Disable(GL_CULL_FACE);
    gl->BindVertexArray(stage->no_vertices);
    bool drawn = add_sprites(stage);
    gl->DepthMask(GL_FALSE);
    gl->BindFramebuffer(GL_FRAMEBUFFER, stage->lit_with_depth);
    wu_bind_unit(stage, WU_SPACE_BEHIND, stage->behind.texture);
    return drawn;
}
