// Billboards are read from a table, six corners each: a software renderer would run every instance
// as a call of its own. Lamps light each as a whole, here.
#include "render/space/inside.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

static const wu_recipe recipe = {"space.billboard.vertex.glsl",
                                 {"space.light.glsl", "space.billboard.glsl"}};

// As space.billboard.vertex.glsl reads it.
typedef struct {
    wu_point middle;
    float nearness; // scales its places; for an orthographic eye, metres nearer
    wu_point across;
    float hides;
    wu_point down;
    float sun_share;
    float paint[4];
    wu_point light;
    float emission;
    float source[4];
    wu_point foot;
    float width; // 0 unless it is a card for an orthographic eye
    float flash[4];
    float sunk, unused[3];
} item;

static wu_point light_at(const wu_draw_space *space, wu_point at) {
    wu_point sum = wu_point_mix(space->air.below, space->air.above, 0.7f);
    for (int i = 0; i < space->lights.count; i++) {
        const wu_point_light *lamp = &space->lights.items[i];
        wu_point way = wu_point_subtract(lamp->at, at);
        float left = 1 - wu_dot(way, way) / (lamp->range * lamp->range);
        if (left > 0) sum = wu_point_add(sum, wu_point_times(lamp->color, 0.7f * left * left));
    }
    return sum;
}

// A picture that is shown smaller than it was drawn has no whole pixels to keep.
static float in_whole_pixels(float metres, int texels, float pixel) {
    float each = roundf(metres / ((float)texels * pixel));
    return each >= 1 ? each * (float)texels * pixel : metres;
}

static void set_sides(const wu_eye *eye, const wu_billboard *billboard, item *item) {
    wu_point right = eye->right, down = wu_point_times(eye->up, -1), normal = billboard->normal;
    if (billboard->upright && eye->span <= 0) down = wu_point_of(0, -1, 0);
    if (wu_dot(normal, normal) > 0) {
        right = wu_unit(wu_cross(normal, fabsf(normal.z) < 0.9f ? wu_point_of(0, 0, 1)
                                                                : wu_point_of(0, -1, 0)));
        down = wu_cross(right, normal);
    }
    float sine = 0, cosine = 1;
    if (billboard->degrees != 0) {
        sine = (float)wu_sine(billboard->degrees);
        cosine = (float)wu_cosine(billboard->degrees);
    }
    wu_pair size = billboard->size;
    if (billboard->image && eye->pixel > 0 && wu_dot(normal, normal) == 0)
        size = (wu_pair){in_whole_pixels(size.x, billboard->source.width, eye->pixel),
                         in_whole_pixels(size.y, billboard->source.height, eye->pixel)};
    if (billboard->mirrored) size.x = -size.x;
    item->across =
        wu_point_add(wu_point_times(right, cosine * size.x), wu_point_times(down, sine * size.x));
    item->down =
        wu_point_add(wu_point_times(down, cosine * size.y), wu_point_times(right, -sine * size.y));
}

// How far along an axis of the screen its corner is from the nearest line of a grid that begins at
// the screen's edge. The hair keeps what lies just between two lines from going to either by turns.
static float way_to_grid(const item *item, wu_point axis, float edge, float step) {
    wu_point half = wu_point_times(wu_point_add(item->across, item->down), 0.5f);
    float at = wu_dot(wu_point_subtract(item->middle, half), axis) + edge;
    return floorf(at / step + 0.501f) * step - at;
}

static void stand_card(const wu_stage *stage, const wu_billboard *billboard, item *item) {
    const wu_eye *eye = &stage->space->eye;
    item->foot = billboard->at;
    item->width = fmaxf(billboard->size.x, 1e-6f);
    // The sun is looked for where the card's middle stands, not where it would lean to.
    float rise = wu_dot(wu_point_subtract(item->middle, item->foot), eye->up);
    wu_point shift = wu_point_times(eye->forward, rise * eye->forward.y / fmaxf(eye->up.y, 0.25f));
    for (int axis = 0; axis < 2 && billboard->image; axis++) {
        wu_point along = axis ? eye->up : eye->right;
        float side = eye->span * (axis ? 1 : stage->space->aspect);
        float step = fmaxf(eye->pixel, side / (float)(axis ? stage->height : stage->width));
        shift =
            wu_point_add(shift, wu_point_times(along, way_to_grid(item, along, side / 2, step)));
    }
    item->middle = wu_point_add(item->middle, shift);
}

static item item_of(const wu_stage *stage, const wu_billboard *billboard) {
    const wu_draw_space *space = stage->space;
    wu_color color = billboard->color, flash = billboard->flash;
    wu_rect source = billboard->source;
    item made = {
        .hides = !billboard->additive,
        .sun_share = billboard->additive ? 0 : 0.45f,
        .paint = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                  (float)color.a / 255},
        .light = billboard->additive ? wu_point_of(1, 1, 1) : light_at(space, billboard->at),
        .emission = billboard->emission,
        .sunk = billboard->sunk,
        .source = {(float)source.x, (float)source.y, (float)source.width, (float)source.height},
        .flash = {(float)flash.r / 255, (float)flash.g / 255, (float)flash.b / 255,
                  (float)flash.a / 255},
    };
    for (int axis = 0; axis < 3; axis++) made.light.axis[axis] += billboard->emission;
    set_sides(&space->eye, billboard, &made);
    made.middle = wu_point_subtract(billboard->at,
                                    wu_point_add(wu_point_times(made.across, billboard->pivot.x),
                                                 wu_point_times(made.down, billboard->pivot.y)));
    float pull = fminf(0.25f * fminf(billboard->size.x, billboard->size.y), 0.2f);
    made.nearness = 1 - fminf(pull / (wu_point_length(made.middle) + 1e-3f), 0.5f);
    if (space->eye.span <= 0) return made;
    made.nearness = pull;
    if (wu_dot(billboard->normal, billboard->normal) == 0) stand_card(stage, billboard, &made);
    return made;
}

void wu_send_billboards(wu_stage *stage) {
    const wu_draw_space *space = stage->space;
    int count = space->billboards.count;
    if (!count) return;
    item *items = wu_alloc(sizeof *items * count);
    for (int i = 0; i < count; i++) items[i] = item_of(stage, &space->billboards.items[i]);
    wu_send_table(stage, WU_SPACE_SOURCE, &stage->billboards, items, count,
                  sizeof(item) / sizeof(float[4]));
    free(items);
}

static bool draw_run(wu_stage *stage, int features, int first, int count) {
    if (!wu_use_variant(stage, (wu_permutation){&recipe, features})) return false;
    wu_blend_forward(stage, features & WU_WITH_GLOWS);
    stage->gl->DrawArrays(GL_TRIANGLES, 6 * first, 6 * count);
    stage->counts.calls++;
    return true;
}

static bool draw_runs(wu_stage *stage, int first, int end) {
    const wu_draw_space *space = stage->space;
    const wu_billboard *all = space->billboards.items;
    for (int next = first; first < end; first = next) {
        const wu_image *image = all[first].image;
        bool shines = false, is_lit = false;
        for (; next < end && all[next].image == image; next++) {
            shines |= all[next].emission > 0;
            is_lit |= !all[next].additive;
        }
        if (image && !wu_bind_space_image(stage, image, true, true)) return false;
        stage->gl->Disable(GL_CULL_FACE);
        stage->gl->BindVertexArray(stage->no_vertices);
        int features = image ? WU_WITH_TEXTURED : 0;
        int shadows = is_lit ? wu_shadow_features(stage) : 0;
        if (!draw_run(stage, features | shadows, first, next - first)) return false;
        if (shines && wu_has_glow(space) &&
            !draw_run(stage, features | WU_WITH_GLOWS, first, next - first))
            return false;
    }
    return true;
}

// For an orthographic eye the shader reads the depth, which then must not be what is drawn into.
bool wu_draw_billboards(wu_stage *stage, int first, int end) {
    if (stage->space->eye.span <= 0 || first >= end) return draw_runs(stage, first, end);
    stage->gl->BindFramebuffer(GL_FRAMEBUFFER, stage->lit.framebuffer);
    bool drawn = draw_runs(stage, first, end);
    stage->gl->BindFramebuffer(GL_FRAMEBUFFER, stage->lit_with_depth);
    return drawn;
}
