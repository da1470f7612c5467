// A model on the turntable, with its animations and its collision boxes.
#include "base/text.h"
#include "cli/turntable.h"
#include "world/draw_text.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const wu_model *model;
    int motion; // or -1, at rest
    int64_t ticks;
    bool paused, captioned;
    wu_pose *poses;
    wu_affine *places;
} showing;

static float seconds_of(const showing *show) {
    const wu_motion *motion = &show->model->motions[show->motion];
    float seconds = (float)show->ticks / WU_TICK_RATE;
    // One that does not loop rests at its end for a moment.
    float round = motion->seconds + (motion->loops ? 0 : 0.6f);
    return round > 0 && (motion->loops || show->captioned) ? fmodf(seconds, round) : seconds;
}

static void pose(showing *show) {
    wu_rest_poses(show->model, show->poses);
    if (show->motion >= 0)
        wu_sample_motion(&show->model->motions[show->motion], seconds_of(show), show->poses);
    wu_place_nodes(show->model, show->poses, show->places);
}

static void draw_caption(const showing *show, wu_draw_list *list) {
    const wu_model *model = show->model;
    wu_buffer text = {0};
    if (show->motion >= 0)
        wu_buffer_format(&text, "%s (%d of %d), %.2f s\n", model->motions[show->motion].name,
                         show->motion + 1, model->motion_count, (double)seconds_of(show));
    wu_buffer_format(&text, "Drag or arrows: orbit   Wheel: zoom%s",
                     model->motion_count ? "   Enter: next animation   Space: pause" : "");
    wu_text_style style = {WU_WHITE, {0, 0, 0, 160}, .scale = 2};
    int top = list->height - 12 - wu_measure_text(&style, text.bytes).height;
    wu_draw_text(list, &(wu_draw_style){0}, &style, 12, (float)top, text.bytes);
    free(text.bytes);
}

static void draw(void *context, wu_draw_list *list) {
    showing *show = context;
    const wu_model *model = show->model;
    pose(show);
    wu_pose origin = WU_AT_REST;
    origin.translation = wu_from_eye(&list->space, (wu_vec){0});
    wu_affine place = wu_affine_of(&origin);
    wu_draw_model(&list->space, model, show->places, &place, WU_UNCHANGED, NULL, WU_ALL_VIEWS);
    for (int i = 0; i < model->node_count; i++)
        for (int m = 0; model->nodes[i].collides && m < model->nodes[i].mesh_count; m++)
            cli_outline(list, &show->places[i], &model->nodes[i].meshes[m].extent,
                        (wu_color){90, 255, 130, 200});
    if (show->captioned) draw_caption(show, list);
}

static void step(void *context, uint32_t pressed) {
    showing *show = context;
    if (pressed & 1U << WU_JUMP) {
        show->paused = !show->paused;
    } else if (pressed & 1U << WU_CONFIRM) {
        show->motion = show->motion + 1 < show->model->motion_count ? show->motion + 1 : -1;
        show->ticks = 0;
    }
    show->ticks += !show->paused;
}

static bool choose_motion(cli_call *call, showing *show) {
    const char *name = cli_text(call, "--animation");
    const wu_model *model = show->model;
    if (!name && !cli_text(call, "--frame")) return true;
    wu_guess guess = {.word = name ? name : ""};
    for (int i = 0; i < model->motion_count; i++) {
        show->motion = i;
        if (!name || wu_equal(name, model->motions[i].name)) return true;
        wu_guess_offer(&guess, model->motions[i].name);
    }
    if (!name && !show->ticks) return true;
    return wu_error(&call->problems, (wu_place){.path = call->operand}, "unknown-animation",
                    "has no animation%s; %s",
                    name ? wu_arena_format(&call->arena, " \"%s\"", name) : "s",
                    wu_guess_advice(&guess, "leave out --animation and --frame"));
}

// A pose may reach beyond the model at rest.
static wu_extent extent_of(showing *show) {
    const wu_model *model = show->model;
    wu_extent extent = model->extent;
    pose(show);
    for (int i = 0; i < model->node_count; i++)
        for (int m = 0; m < model->nodes[i].mesh_count; m++) {
            const wu_mesh *mesh = &model->nodes[i].meshes[m];
            for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
                wu_extend(&extent, wu_posed_vertex(model, i, mesh, vertex, show->places));
        }
    return extent;
}

void cli_view_model(cli_call *call, const wu_model *model, uint64_t frame) {
    showing show = {model,
                    -1,
                    (int64_t)frame,
                    .captioned = !cli_text(call, "--screenshot"),
                    .poses = WU_NEW(&call->arena, wu_pose, model->node_count),
                    .places = WU_NEW(&call->arena, wu_affine, model->node_count)};
    if (choose_motion(call, &show))
        cli_turntable(call, &(cli_exhibit){&show, extent_of(&show), .draw = draw, .step = step});
}
