// The eye and the air, as the shaders read them.
#include "render/space/inside.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>
#include <math.h>

// So that a float holds the time to a millisecond.
static const double time_repeats_at = 3600;
enum { WORLD_REPEATS = 8192 }; // metres; a float holds a place within that to half a millimetre

typedef struct {
    wu_point point;
    float unused;
} padded;

// The block wu_outlook of space.common.glsl.
typedef struct {
    mat4 to_screen, to_sun, to_next_sun;
    padded right, up, forward, ray_corner, ray_across, ray_down;
    float screen[4], depths[4];
    padded sun, toward_sun;
    float shadows[4];
    padded above, below, zenith, horizon, nadir, fog;
    float fog_reach[4], amounts[4];
    padded subject;
    float subject_size[4], drift[4];
} block;

// Up is turned over, which puts a picture's top in row 0.
static void look(mat4 projection, wu_point from, wu_point forward, wu_point up, mat4 result) {
    mat4 view;
    glm_look(from.axis, forward.axis, up.axis, view);
    projection[1][1] = -projection[1][1];
    glm_mat4_mul(projection, view, result);
}

static void aim(wu_stage *stage, block *to) {
    const wu_eye *eye = &stage->space->eye;
    bool is_parallel = eye->span > 0;
    float angle = glm_rad(eye->field_of_view), high = is_parallel ? eye->span / 2 : tanf(angle / 2);
    float wide = high * stage->space->aspect;
    mat4 projection;
    if (is_parallel) glm_ortho(-wide, wide, -high, high, eye->nearest, eye->farthest, projection);
    else glm_perspective(angle, stage->space->aspect, eye->nearest, eye->farthest, projection);
    look(projection, wu_point_of(0, 0, 0), eye->forward, eye->up, to->to_screen);
    wu_point corner =
        wu_point_add(wu_point_times(eye->right, -wide), wu_point_times(eye->up, high));
    to->ray_corner.point = stage->ray_corner =
        is_parallel ? corner : wu_point_add(eye->forward, corner);
    to->ray_across.point = stage->ray_across =
        wu_point_times(eye->right, 2 * wide / (float)stage->width);
    to->ray_down.point = stage->ray_down =
        wu_point_times(eye->up, -2 * high / (float)stage->height);
    to->screen[2] = (float)stage->height / (2 * high);
    to->depths[0] =
        is_parallel ? eye->farthest - eye->nearest : 1 / eye->farthest - 1 / eye->nearest;
    to->depths[1] = is_parallel ? eye->nearest : 1 / eye->nearest;
}

static void look_as_sun(const wu_sun_view *view, mat4 result) {
    float radius = view->radius;
    mat4 projection;
    glm_ortho(-radius, radius, -radius, radius, -view->depth, view->depth, projection);
    look(projection, view->middle, view->forward, view->up, result);
}

static void aim_sun(const wu_stage *stage, const wu_sun_view *view, block *to) {
    float radius = view->radius, side = (float)stage->space->quality.shadow_size;
    look_as_sun(view, to->to_sun);
    if (stage->space->next_sun_view.on) look_as_sun(&stage->space->next_sun_view, to->to_next_sun);
    to->shadows[0] = 2 * radius / side;
    to->shadows[1] = 1 / side;
    to->shadows[2] = 1 / (2 * view->depth);
    to->shadows[3] =
        stage->space->eye.span > 0 ? 2 * view->depth : stage->space->air.shadow_distance;
}

// The shaders' curve is not quite sRGB's near black. This is the light that they show as sRGB
// would show the one given, so that a night sky has the colour that was asked for.
static padded as_shown(wu_point light) {
    for (float *value = light.axis; value < light.axis + 3; value++) {
        if (*value >= 1) continue;
        float shown =
            *value < 0.0031308f ? *value * 12.92f : 1.055f * powf(*value, 1 / 2.4f) - 0.055f;
        float root = (1.14f - sqrtf(1.14f * 1.14f - 0.56f * shown)) / 0.28f;
        *value = root * root;
    }
    return (padded){light};
}

float wu_shader_time(const wu_draw_space *space) {
    return (float)fmod(space->seconds, time_repeats_at);
}

wu_point wu_shader_eye(const wu_draw_space *space) {
    wu_point eye;
    for (int axis = 0; axis < 3; axis++) {
        wu_fixed at = space->eye.position.axis[axis], span = wu_whole(WORLD_REPEATS);
        eye.axis[axis] = (float)wu_to_double(at - wu_divide_down(at + span / 2, span) * span);
    }
    return eye;
}

void wu_send_outlook(wu_stage *stage, const wu_sun_view *sun) {
    const wu_draw_space *space = stage->space;
    const wu_eye *eye = &space->eye;
    const wu_air *air = &space->air;
    // See wu_bind_cubemaps.
    float second_share = air->cubemaps[0] ? air->cubemap_share : 1 - air->cubemap_share;
    block values = {
        .right = {eye->right},
        .up = {eye->up},
        .forward = {eye->forward},
        .screen = {(float)stage->width, (float)stage->height, 0, wu_shader_time(space)},
        .sun = {air->sun},
        .toward_sun = {air->toward_sun},
        .above = {air->above},
        .below = {air->below},
        .zenith = as_shown(air->zenith),
        .horizon = as_shown(air->horizon),
        .nadir = as_shown(air->nadir),
        .fog = as_shown(air->fog),
        .fog_reach = {air->fog_start, air->fog_density},
        .amounts = {air->exposure, air->bloom, air->occlusion, second_share},
        .subject = {space->subject.middle},
        .subject_size = {space->subject.half.x, space->subject.half.y, space->subject.half.z,
                         space->subject.fade},
        .drift = {air->drift.share},
    };
    aim(stage, &values);
    if (sun->on) aim_sun(stage, sun, &values);
    stage->gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, stage->outlook);
    stage->gl->BufferData(GL_UNIFORM_BUFFER, sizeof values, &values, GL_STREAM_DRAW);
}
