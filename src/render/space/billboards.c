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

static void set_sides(const wu_eye *eye, const wu_billboard *billboard, item *item) {
    wu_point right = eye->right, down = wu_point_times(eye->up, -1), normal = billboard->normal;
    if (billboard->upright) down = wu_point_of(0, -1, 0);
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
    item->across =
        wu_point_add(wu_point_times(right, cosine * size.x), wu_point_times(down, sine * size.x));
    item->down =
        wu_point_add(wu_point_times(down, cosine * size.y), wu_point_times(right, -sine * size.y));
}

static item item_of(const wu_draw_space *space, const wu_billboard *billboard) {
    wu_color color = billboard->color;
    wu_rect source = billboard->source;
    item made = {
        .hides = !billboard->additive,
        .sun_share = billboard->additive ? 0 : 0.45f,
        .paint = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                  (float)color.a / 255},
        .light = billboard->additive ? wu_point_of(1, 1, 1) : light_at(space, billboard->at),
        .emission = billboard->emission,
        .source = {(float)source.x, (float)source.y, (float)source.width, (float)source.height},
    };
    for (int axis = 0; axis < 3; axis++) made.light.axis[axis] += billboard->emission;
    set_sides(&space->eye, billboard, &made);
    made.middle = wu_point_subtract(billboard->at,
                                    wu_point_add(wu_point_times(made.across, billboard->pivot.x),
                                                 wu_point_times(made.down, billboard->pivot.y)));
    float pull = fminf(0.25f * fminf(billboard->size.x, billboard->size.y), 0.2f);
    made.nearness = 1 - fminf(pull / (wu_point_length(made.middle) + 1e-3f), 0.5f);
    if (space->eye.span > 0) made.nearness = pull;
    return made;
}

void wu_send_billboards(wu_stage *stage) {
    const wu_draw_space *space = stage->space;
    int count = space->billboards.count;
    if (!count) return;
    item *items = wu_alloc(sizeof *items * count);
    for (int i = 0; i < count; i++) items[i] = item_of(space, &space->billboards.items[i]);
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

bool wu_draw_billboards(wu_stage *stage, int first, int end) {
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
        int shadows = is_lit && space->sun_view.on ? WU_WITH_SHADOWED : 0;
        if (!draw_run(stage, features | shadows, first, next - first)) return false;
        if (shines && wu_has_glow(space) &&
            !draw_run(stage, features | WU_WITH_GLOWS, first, next - first))
            return false;
    }
    return true;
}
